//! profile wgpu
@group(0) @binding(0) var depths: texture_depth_2d;
@group(0) @binding(1) var nearest: sampler;
var<workgroup> counter: atomic<u32>;

const LARGEST = 3.4028235e38f; //~ warning[portability] wgpu accepts this, but browsers do not
const CLOSE: f32 = 3.40282347e38; //~ warning[portability] the largest `f32`
const FAR: f32 = 1e39; //~ error[constant-error] does not fit

struct Instance { @location(0) transform: mat4x4f } //~ warning[portability] `@location` is for numbers
struct Used { @location(0) transform: mat4x4f } //~ error[interface] `@location` is for numbers
@fragment fn uses(used: Used) {}

@compute @workgroup_size(8i, 8u) fn mixed() {} //~ warning[portability] a workgroup's size
@workgroup_size(1) fn stageless() {} //~ warning[portability] only for a `@compute` entry point
@fragment @workgroup_size(1) fn staged() {} //~ error[entry-point] only for a `@compute` entry point

fn cut(alpha: f32) -> f32 { if alpha > 0.5 { return alpha; } else { discard; } } //~ warning[portability] after `discard`
fn open(alpha: f32) -> f32 { if alpha > 0.5 { return alpha; } } //~ error[missing-return]

fn expressions(a: u32, x: f32) {
    let packed = a << 16 | a; //~ warning[portability] without parentheses
    //~ type u32
    let is_clear = a & 1u == 0u; //~ error[mixed-operators]
    let mask = 0xffffffff; //~ warning[portability] does not fit in `i32`
    //~ type u32
    let gathered = textureGather(0, depths, nearest, vec2(x)); //~ warning[portability] argument
    //~ type vec4f
    _ = smoothstep(1.0, 1.0, x); //~ warning[portability] both edges
    _ = extractBits(a, 16, 17); //~ error[invalid-argument] reach past
    counter = 0; //~ warning[portability] use `atomicStore`
}

@compute @workgroup_size(64)
fn diverge(@builtin(local_invocation_index) index: u32) {
    if index == 0 { workgroupBarrier(); } //~ warning[portability] uniform control flow
}
// ---
//! profile wgpu
fn sum(x: f32) -> f32 {
    return subgroupAdd(x); //~ warning[portability] needs `enable subgroups;`
    //~ no fix
}
// ---
//! profile wgpu
@fragment fn main(@location(0) id: u32) {} //~ warning[portability] wgpu before version 30 accepts this
//~ fix @location(0) @interpolate(flat) id
// ---
//! profile wgpu
var<workgroup> total: atomic<u32>;
fn take(n: u32) {}
fn spellings_of_older_versions() {
    let next = total + 1; //~ warning[portability] cannot be read directly
    //~ type u32
    _ = min(total, 4u); //~ warning[portability] cannot be read directly
    take(total); //~ warning[portability] cannot be read directly
    let infinity = bitcast<f32>(0x7f800000u); //~ warning[portability] infinity
    //~ type f32
}
struct Blended {
    @location(0) first: vec4f,
    @location(0) @second_blend_source second: vec4f, //~ warning[portability] `@blend_src(1)`
}
@fragment fn blend() -> Blended { return Blended(); }
// ---
//! profile wgpu
fn wide() {
    let far = 10000000000; //~ warning[portability] `i32`
    //~ type f32
}
// ---
//! profile wgpu
@group(0) @binding(0) var depths: texture_depth_2d;
@group(0) @binding(1) var nearest: sampler;
fn more_of_them(m: mat2x3f, color: vec4f) {
    let column = m.y; //~ warning[portability] select a column with `[1]`
    //~ fix m[1]
    //~ type vec3f
    _ = m.z; //~ error[unknown-member]
    let mixed = color.rgbw; //~ warning[portability] must all come from
    //~ type vec4f
    _ = textureSampleLevel(depths, nearest, vec2f(), 0.0); //~ warning[portability] an older wgpu
}
let A = 1u; //~ warning[portability] use `const`
let B = A; //~ warning[portability] use `const`
let C = B; //~ warning[portability] use `const`
//~ related also here
let D = C + 1; //~ value 2u
