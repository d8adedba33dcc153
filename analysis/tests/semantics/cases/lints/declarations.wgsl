//! lints
struct Used { a: f32 }
struct Idle { a: f32 } //~ hint[unused-declaration] `Idle` is never used
//~ fix struct Used { a: f32 }⏎
const ASSERTED = 1;
const_assert ASSERTED == 1;
const INDIRECT = 2; //~ hint[unused-declaration] only by unused code
//~ no fix
override KNOB = 1; //~ hint[unused-declaration]
//~ no fix
const _KEPT = 3;
const IN_A_BRANCH = 4;
@group(0) @binding(0) var<uniform> used: Used;
@group(0) @binding(1) var idle: sampler; //~ information[unused-binding] automatic layout
fn helper() -> i32 { return INDIRECT; } //~ hint[unused-declaration]
@compute @workgroup_size(1) fn main() {
  _ = used;
#ifdef RARE
  _ = IN_A_BRANCH;
#endif
}
// ---
//! lints
//! module package::util
const A = 1;
const B = 2;
const C = 3;
@group(0) @binding(0) var for_others: sampler;
// ---
//! lints
import package::util::{A, B}; //~ hint[unused-import] `B`
//~ fix import package::util::{A};
import package::util::C as D; //~ hint[unused-import] `D`
const E = A;
// ---
//! lints
#define_import_path effects::blur
fn for_others() {}
@compute @workgroup_size(1) fn main() {}
// ---
//! file part.wgsl
fn part() -> f32 { return GIVEN; } //~ error[unresolved-name]
// ---
//! lints
#include "part.wgsl"
const GIVEN = 1.0;
@compute @workgroup_size(1) fn main() { _ = part(); }
// ---
//! lints
const IDLE = 1; //~ hint[unused-declaration]
@/* stage */fragment fn main(
#ifdef A
  @location(0) _a: f32,
#endif
) {}
// ---
//! lints
const FOR_OTHERS = 1;
fn helper( // for a @fragment shader
#ifdef A
  _a: f32,
#endif
) {}
