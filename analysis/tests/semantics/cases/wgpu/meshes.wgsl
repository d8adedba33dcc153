//! profile wgpu
enable wgpu_mesh_shader;

struct Vertex { @builtin(position) position: vec4f }
struct Primitive {
    @builtin(triangle_indices) indices: vec3u,
    @builtin(cull_primitive) culled: bool,
    @per_primitive @location(0) @interpolate(flat) material: u32,
}
struct Output {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}

var<task_payload> visible: u32;
var<workgroup> output: Output;

@task @payload(visible) @workgroup_size(1)
fn cull() -> @builtin(mesh_task_size) vec3u {
    visible = 1;
    return vec3(1);
}

@mesh(output) @payload(visible) @workgroup_size(3)
fn build(@builtin(local_invocation_index) index: u32) {
    output.vertices[index].position = vec4f(f32(visible));
    workgroupBarrier();
}

@fragment fn shade(@per_primitive @location(0) material: u32) {}

@task @payload(visible) @workgroup_size(1) fn silent() {} //~ error[entry-point] `@builtin(mesh_task_size)`
@mesh(output) fn shapeless() {} //~ error[entry-point] needs `@workgroup_size`
@mesh(visible) @workgroup_size(1) fn misplaced() {} //~ error[entry-point] `var<workgroup>`
