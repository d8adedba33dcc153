//! lints
struct Out { @builtin(position) at: vec4f, @location(0) uv: vec2f, @location(1) shade: f32 }
@vertex fn vertex() -> Out { return Out(); }
@fragment fn same(_in: Out) {}
@fragment fn fewer(@location(1) _shade: f32) {}
@fragment fn more(@location(2) _extra: f32) {} //~ warning[unmatched-input] matches no output
@fragment fn other(@location(0) _uv: vec3f) {} //~ warning[unmatched-input] is `vec3f`
// ---
//! lints
@fragment fn alone(@location(2) _extra: f32) {}
// ---
//! lints
var<workgroup> tile: array<vec4f, 1024>;
var<workgroup> flag: u32;
fn touch() { flag = 1u; }
@compute @workgroup_size(16, 16) fn fits() { _ = tile[0]; }
@compute @workgroup_size(1) fn large() { _ = tile[0]; touch(); } //~ warning[default-limit] 16400 bytes
@compute @workgroup_size(32, 32) fn wide() {} //~ warning[default-limit] 1024 invocations
@compute @workgroup_size(1, 1, 128) fn deep() {} //~ warning[default-limit] along z
