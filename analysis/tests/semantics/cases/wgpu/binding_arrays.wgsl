//! profile wgpu
enable wgpu_binding_array;

struct Mesh { count: u32, positions: array<vec3f> }
struct Tint { color: vec4f }

@group(0) @binding(0) var textures: binding_array<texture_2d<f32>>; //~ type binding_array<texture_2d<f32>>
@group(0) @binding(1) var samplers: binding_array<sampler, 4>; //~ type binding_array<sampler, 4>
@group(0) @binding(2) var<storage> meshes: binding_array<Mesh>;
@group(0) @binding(3) var<uniform> tints: binding_array<Tint, 8>;
@group(0) @binding(4) var<storage> numbers: binding_array<u32>; //~ error[invalid-type] textures, samplers or structures
var<private> own: binding_array<Tint, 2>; //~ error[address-space] not in `private`

fn shade(index: u32, uv: vec2f) {
    let color = textureSample(textures[index], samplers[3], uv); //~ type vec4f
    let first = meshes[index].positions[0]; //~ type vec3f
    let length = arrayLength(&meshes[index].positions); //~ type u32
    let tint = tints[index].color; //~ type vec4f
    _ = textureSample(textures[0], samplers[4], uv); //~ error[invalid-index] has 4 elements
    _ = textureSample(textures, samplers[0], uv); //~ error[no-overload] argument 1
}
