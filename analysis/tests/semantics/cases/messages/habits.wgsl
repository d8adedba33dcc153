fn names(a: f32, uv: vec2f) {
    var position: float3; //~ error[unresolved-name] `vec3f`
    //~ fix position: vec3f
    var transform: mat4f; //~ error[unresolved-name] `mat4x4f`
    _ = lerp(a, 1.0, 0.5); //~ error[unresolved-name] `mix`
    //~ fix mix(a
    _ = inverse(mat2x2f()); //~ error[unresolved-name] no matrix inverse
    _ = gl_FragCoord; //~ error[unresolved-name] `@builtin(position)`
    _ = atan(uv.y, uv.x); //~ error[argument-count]
    //~ fix atan2(
    _ = a ^ 2; //~ error[no-overload] use `pow`
    _ = uv.st; //~ error[unknown-member]
    //~ fix uv.xy
    _ = mat3x3f(mat4x4f()); //~ error[no-overload] build it from columns
}
// ---
// The code around a habit is still typed.
fn syntax(a: f32) {
    let level = a > 0 ? 1.0 : 0.0; //~ error[syntax] `select(
    //~ fix select(0.0, 1.0, a > 0)
    vec3 normal = vec3f(level); //~ error[syntax] the type follows the name
    //~ fix var normal: vec3f =
    if a > 1 return; //~ error[syntax] braces
    //~ fix { return; }
    let doubled = a * 2; //~ type f32
}
// ---
@fragment fn main() @location(0) -> vec4f { return vec4f(); } //~ error[syntax] follow `->`
//~ fix -> @location(0) vec4f {
// ---
struct Camera { zoom: f32 }
@group(0) @binding(0) var<uniform> camera = Camera; //~ error[wrong-kind] `Camera` is a type
// ---
var<shared> tile: f32; //~ error[unresolved-name] did you mean `workgroup`
alias Image = texture_storage_2d<rgba16f, write>; //~ error[unresolved-name] did you mean `rgba16float`
