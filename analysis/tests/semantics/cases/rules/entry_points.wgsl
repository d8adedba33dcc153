@compute fn no_size() {} //~ error[entry-point] `@workgroup_size`
@compute @workgroup_size(0) fn empty() {} //~ error[invalid-argument]
@compute @workgroup_size(1i, 1u) fn mixed() {} //~ error[type-mismatch]
@vertex fn no_position() -> @location(0) vec4f { return vec4f(); } //~ error[entry-point] position
@fragment fn callee() {}
fn caller() { callee(); } //~ error[entry-point] cannot be called
fn helper(@location(0) x: f32) {} //~ error[interface] only for an entry point
// ---
@fragment fn bare(x: f32) {} //~ error[interface] `@location`
@fragment fn twice(@location(0) a: f32, @location(0) b: f32) {} //~ error[interface]
@fragment fn matrix(@location(0) m: mat2x2f) {} //~ error[interface]
@fragment fn typed(@builtin(position) p: vec3f) {} //~ error[interface] `vec4f`
@fragment fn staged(@builtin(vertex_index) i: u32) {} //~ error[interface]
@fragment fn integer(@location(0) id: u32) {} //~ error[interface] flat
//~ fix @interpolate(flat)
@fragment fn sampling(@location(0) @interpolate(flat, centroid) x: f32) {} //~ error[attribute]
@fragment fn invariant(@location(0) @invariant x: f32) {} //~ error[interface] `@invariant`
@compute @workgroup_size(1) fn located(@location(0) x: f32) {} //~ error[interface]
@vertex fn fetched(@location(0) id: u32) -> @builtin(position) vec4f { return vec4f(); }
// ---
@group(0) @binding(0) var<storage, read_write> output: f32;
var<workgroup> tile: f32;
fn edge(x: f32) -> f32 { return fwidth(x); } //~ error[stage] `fwidth`
@compute @workgroup_size(1) fn derives() { _ = edge(1); }
@compute @workgroup_size(1) fn discards() { discard; } //~ error[stage]
@fragment fn waits() { workgroupBarrier(); } //~ error[stage]
@fragment fn shares() { _ = tile; } //~ error[stage]
@vertex fn writes() -> @builtin(position) vec4f { return vec4f(output); } //~ error[stage]
// ---
// Two resources can share a binding until one entry point uses both.
@group(0) @binding(0) var<uniform> a: f32;
@group(0) @binding(0) var<uniform> b: f32;
@fragment fn first() { _ = a; }
@fragment fn second() { _ = b; }
// ---
@group(0) @binding(0) var<uniform> a: f32;
@group(0) @binding(0) var<uniform> b: f32; //~ error[binding] `a`
@fragment fn both() { _ = a + b; }
