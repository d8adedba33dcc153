//! profile wgpu
enable wgpu_per_vertex, draw_index, wgpu_debug_printf;

@coherent @volatile @group(0) @binding(0) var<storage, read_write> flags: array<u32>;
@coherent var<private> own: u32; //~ error[attribute] only for a storage buffer

@vertex
fn place(@builtin(draw_index) draw: u32, @builtin(view_index) view: u32) -> @builtin(position) vec4f {
    debugPrintf("draw %u of \"view\" %u // still text", draw, view);
    _ = abs("text"); //~ error[syntax] WGSL has no strings
    return vec4f();
}

@fragment @early_depth_test(less_equal)
fn blend(@builtin(barycentric) weights: vec3f, @location(0) @interpolate(per_vertex) ids: array<u32, 3>) {}

@fragment fn single(@location(0) @interpolate(per_vertex) id: u32) {} //~ error[interface] an array of three
@fragment @early_depth_test(forse) fn misspelt() {} //~ error[attribute] did you mean `force`?
@compute @workgroup_size(1) @early_depth_test(force) fn depthless() {} //~ error[entry-point] takes no `@early_depth_test`
@compute @workgroup_size(1) fn wait() { subgroupBarrier(); }
