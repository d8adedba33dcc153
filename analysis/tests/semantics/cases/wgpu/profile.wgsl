enable wgpu_binding_array; //~ error[extension] only the `wgpu` profile has
//~ no fix
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>>;
var<push_constant> scale: u64;
// ---
@group(0) @binding(0) var scene: acceleration_structure; //~ error[extension] `profile = "wgpu"`
// ---
@fragment @early_depth_test(force) fn main() {} //~ error[extension] `@early_depth_test` is an extension of wgpu
// ---
// A module's own names hide wgpu's.
struct RayDesc { length: f32 }
const RAY_FLAG_NONE = 7;
fn traceRay(ray: RayDesc) -> f32 { return ray.length * RAY_FLAG_NONE; }
// ---
//! profile wgpu
alias Small = u16; //~ error[extension] needs `enable wgpu_int16;`
//~ fix enable wgpu_int16;
// ---
//! profile wgpu
// Older versions of wgpu have these without an `enable`.
@group(0) @binding(0) var textures: binding_array<texture_2d<f32>>;
@group(0) @binding(1) var scene: acceleration_structure;
var<push_constant> scale: f64; //~ type f64
