//! module engine::view
#define_import_path engine::view
struct View {
    size: vec2f,
#ifdef JITTER
    jitter: vec2f,
#endif
}
@group(0) @binding(0) var<uniform> view: View;
fn wait() { workgroupBarrier(); }
// ---
#import engine::view::{
    View,
    view as camera,
}
#import engine::view as views

fn aspect(other: View) -> f32 {
    let size = camera.size + views::view.size + engine::view::view.size; //~ type vec2f
#ifdef TEMPORAL
    let jitter = other.jitter; //~ hint[conditional-name] `JITTER`
#endif
#ifndef JITTER
    _ = other.jitter; //~ error[unknown-member] declared only under `JITTER`
#endif
    return size.x / size.y;
}
// ---
// What crosses functions also crosses modules.
#import engine::view::wait
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {
    if index == 0 { wait(); } //~ error[barrier-uniformity]
}
// ---
#import "absent.wgsl" first, second //~ error[unresolved-import] cannot find `"absent.wgsl"`
const SUM = first + second;
// ---
//! module struct
struct Pair { a: f32, b: f32 }
// ---
#import struct
fn first(pair: struct::Pair) -> f32 { return pair.a; }
