// What is missing is reported once.
const a = 1h; //~ error[extension] enable f16
//~ fix enable f16;
const b = vec2h();
// ---
fn sum() { _ = subgroupAdd(1); } //~ error[extension] enable subgroups
// ---
@fragment fn main(@builtin(primitive_index) index: u32) {} //~ error[extension] enable primitive_index
// ---
enable primitive_index;
@fragment fn main(@builtin(primitive_index) index: u32) {}
@fragment fn signed(@builtin(primitive_index) index: i32) {} //~ error[interface] `u32`
@compute @workgroup_size(1) fn work(@builtin(primitive_index) index: u32) {} //~ error[interface]
// ---
enable clip_distances;
struct Clipped { @builtin(position) position: vec4f, @builtin(clip_distances) distances: array<f32, 8> }
struct TooMany { @builtin(clip_distances) distances: array<f32, 9> } //~ error[interface]
@vertex fn main() -> Clipped { return Clipped(); }
// ---
enable dual_source_blending;
struct Blended { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) factor: vec4f }
struct Lone { @location(0) @blend_src(0) color: vec4f } //~ error[interface]
@fragment fn main() -> Blended { return Blended(); }
// ---
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> nearest: atomic<vec2u>;
fn record(depth: u32, id: u32) {
    atomicStoreMin(&nearest, vec2(id, depth));
    _ = atomicAdd(&nearest, vec2u()); //~ error[no-overload]
}
