// Without a value, an override is never at fault.
override columns: u32;
override cells = 64 / columns; //~ type u32
var<workgroup> tile: array<f32, cells>;
@compute @workgroup_size(columns) fn main() { tile[100] = 1; }
// ---
override columns = 0u;
@compute @workgroup_size(64 / columns) fn main() {} //~ warning[pipeline] unless the host sets
// ---
//! override columns 0
override columns = 8u;
@compute @workgroup_size(64 / columns) fn main() {} //~ error[pipeline] the values given
// ---
//! override 7 4
@id(7) override cells = 16u;
var<workgroup> tile: array<f32, cells>;
@compute @workgroup_size(1) fn main() {
    tile[3] = 1;
    tile[4] = 1; //~ error[pipeline] index 4
}
// ---
// A pipeline evaluates only what its entry point uses.
//! override columns 0
override columns = 8u;
override cells = 64 / columns;
@compute @workgroup_size(1) fn main() {}
// ---
//! override count -1
override count = 1u; //~ error[pipeline]
@compute @workgroup_size(1) fn main() { _ = count; }
// ---
override size = 4;
override color = vec3f(); //~ error[invalid-declaration]
const twice = size * 2; //~ error[not-constant] `size`
//~ fix override twice
var<private> list: array<f32, size>; //~ error[address-space]
@id(1) override first = 1;
@id(1) override second = 2; //~ error[attribute] `first` already has
@id(65536) override third = 3; //~ error[invalid-argument]
// ---
//! lints
//! override side 32
override side = 8u;
var<workgroup> tile: array<vec4f, side * side * 2>;
@compute @workgroup_size(side, side) //~ warning[default-limit] maxComputeInvocationsPerWorkgroup
fn main() { _ = tile[0]; } //~ warning[default-limit] maxComputeWorkgroupStorageSize
