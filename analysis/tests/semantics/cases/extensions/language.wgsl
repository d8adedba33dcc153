requires swizzle_assignment;
fn swizzles(pointer: ptr<function, vec4f>) {
    var color = vec4f();
    color.rgb = vec3(1);
    color.zx *= 2;
    pointer.xy.y = 1;
    color.xx = vec2(1); //~ error[immutable]
    color.xy = vec3(1); //~ error[type-mismatch]
    _ = &color.xy; //~ error[invalid-pointer]
}
// ---
requires linear_indexing;
@compute @workgroup_size(64)
fn linear(@builtin(global_invocation_index) index: u32, @builtin(workgroup_index) group: u32) {
    if index > 0 { workgroupBarrier(); } //~ error[barrier-uniformity]
}
@fragment fn pixel(@builtin(workgroup_index) group: u32) {} //~ error[interface]
// ---
requires fragment_depth;
@fragment fn nearer() -> @builtin(frag_depth, less) f32 { return 0; }
@fragment fn farther() -> @builtin(frag_depth, greater) f32 { return 1; }
@fragment fn unknown() -> @builtin(frag_depth, nearer) f32 { return 0; } //~ error[attribute]
@fragment fn other() -> @builtin(sample_mask, less) u32 { return 0; } //~ error[attribute]
// ---
requires immediate_address_space;
var<immediate> scale: f32;
@fragment fn main() {
    if scale > 0 { _ = dpdx(1.0); }
    scale = 1; //~ error[immutable]
}
// ---
requires texture_and_sampler_let, uniform_buffer_standard_layout, unrestricted_pointer_parameters;
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<uniform> weights: array<f32, 4>;
fn first(list: ptr<uniform, array<f32, 4>>) -> f32 { return list[0]; }
fn main() {
    let same = image; //~ type texture_2d<f32>
    let weight = first(&weights); //~ type f32
}
// ---
requires buffer_view;
@group(0) @binding(0) var<storage, read_write> bytes: buffer;
@group(0) @binding(1) var<uniform> small: buffer<16>;
fn second_half(data: ptr<uniform, buffer<8>>) -> u32 { return *bufferView<u32>(data, 4); }
fn views(offset: u32) {
    let one = bufferView<vec4f>(&bytes, offset); //~ type ptr<storage, vec4f, read_write>
    let many = bufferArrayView<array<u32>>(&bytes, 0, 16); //~ type ptr<storage, array<u32>, read_write>
    let size = bufferLength(&small); //~ type u32
    _ = second_half(&small);
    _ = bufferView<vec4f>(&bytes, 4); //~ error[invalid-argument]
    _ = bufferView<vec4f>(&small, 16); //~ error[invalid-argument]
    _ = bufferView<bool>(&bytes, 0); //~ error[invalid-argument] host-shareable
}
