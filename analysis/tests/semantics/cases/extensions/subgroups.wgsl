enable subgroups;
@compute @workgroup_size(64) fn types(@builtin(subgroup_invocation_id) lane: u32) {
    let ballot = subgroupBallot(lane > 3); //~ type vec4u
    let sum = subgroupInclusiveAdd(vec2f(1)); //~ type vec2f
    _ = subgroupBroadcast(1, lane); //~ error[not-constant]
    _ = subgroupBroadcast(1, 128); //~ error[invalid-argument]
    _ = quadBroadcast(1, 4); //~ error[invalid-argument]
    _ = subgroupShuffleUp(1, lane); //~ error[subgroup-uniformity]
}
@compute @workgroup_size(64) fn divergent(@builtin(subgroup_invocation_id) lane: u32) {
    if lane > 3 { _ = subgroupAdd(1); } //~ error[subgroup-uniformity]
}
// What is uniform in a subgroup need not be so in its workgroup.
@compute @workgroup_size(64) fn scopes(@builtin(subgroup_id) id: u32) {
    if id == 0 { _ = subgroupAdd(1); }
    if subgroupAdd(1) > 3 { _ = subgroupAdd(1); }
    if subgroupAdd(1) > 3 { workgroupBarrier(); } //~ error[barrier-uniformity]
}
@compute @workgroup_size(64) fn sized(@builtin(subgroup_size) size: u32) {
    if size > 16 { workgroupBarrier(); }
}
@vertex fn vertex() -> @builtin(position) vec4f { return subgroupAdd(vec4f()); } //~ error[stage]
// ---
enable subgroups, subgroup_size_control;
@compute @workgroup_size(64) @subgroup_size(32) fn fixed() {}
@compute @workgroup_size(64) @subgroup_size(24) fn odd() {} //~ error[invalid-argument]
