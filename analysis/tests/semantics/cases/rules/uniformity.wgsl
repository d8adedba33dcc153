@group(0) @binding(0) var<uniform> enabled: u32;
fn slope(x: f32) -> f32 { return dpdx(x); } //~ error[derivative-uniformity]
//~ related `slope`
fn slope_if(condition: bool) { if condition { _ = dpdx(1.0); } } //~ error[derivative-uniformity]
//~ related `slope_if`
@fragment fn branches(@location(0) x: f32) {
    if enabled == 1 { _ = dpdx(x); }
    if x > 0 { discard; }
    _ = dpdx(x);
    let is_lit = x > 0;
    if is_lit { _ = dpdx(x); } //~ error[derivative-uniformity] `dpdx`
    //~ related `x`
}
@fragment fn short_circuit(@location(0) x: f32) {
    _ = x > 0 && slope(x) > 0;
}
@fragment fn argument(@location(0) x: f32) {
    slope_if(enabled == 1);
    slope_if(x > 0);
}
// ---
// Filters set the severity, and the innermost wins.
diagnostic(warning, derivative_uniformity);
@fragment fn warned(@location(0) x: f32) {
    if x > 0 { _ = dpdx(x); } //~ warning[derivative-uniformity]
}
@diagnostic(info, derivative_uniformity) @fragment fn told(@location(0) x: f32) {
    if x > 0 { _ = dpdx(x); } //~ information[derivative-uniformity]
}
@fragment fn silent(@location(0) x: f32) {
    @diagnostic(off, derivative_uniformity) if x > 0 { _ = dpdx(x); }
}
// ---
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> count: u32;
fn store(destination: ptr<function, u32>, value: u32) { *destination = value; }
@compute @workgroup_size(64)
fn uniform_values(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    if group.x < arrayLength(&data) { workgroupBarrier(); }
    if workgroupUniformLoad(&count) > 0 { workgroupBarrier(); }
    var overwritten = index;
    overwritten = 1;
    if overwritten > 0 { workgroupBarrier(); }
}
@compute @workgroup_size(64) fn early_return(@builtin(local_invocation_index) index: u32) {
    if index > 9 { return; }
    workgroupBarrier(); //~ error[barrier-uniformity]
}
@compute @workgroup_size(64) fn shared_memory() {
    if count > 0 { storageBarrier(); } //~ error[barrier-uniformity]
    //~ related `count`
}
@compute @workgroup_size(64) fn next_iteration(@builtin(local_invocation_index) index: u32) {
    for (var i = 0u; i < 64; i += index) { workgroupBarrier(); } //~ error[barrier-uniformity]
}
@compute @workgroup_size(64) fn through_pointer(@builtin(local_invocation_index) index: u32) {
    var copy = 0u;
    store(&copy, index);
    if copy > 0 { workgroupBarrier(); } //~ error[barrier-uniformity]
}
@compute @workgroup_size(64) fn partly_overwritten(@builtin(local_invocation_id) id: vec3u) {
    var copy = id;
    copy.x = 0;
    if copy.x > 0 { workgroupBarrier(); } //~ error[barrier-uniformity]
}
