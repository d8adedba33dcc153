let gravity = 9.81; //~ error[invalid-declaration]
//~ fix const gravity
var seed: u32; //~ error[address-space]
var<function> local: u32; //~ error[address-space]
var<workgroup> counter = 0u; //~ error[invalid-declaration] initial value
var<private, read> fixed: u32; //~ error[address-space]
var<private> shared_count: atomic<u32>; //~ error[address-space]
var<uniform> time: f32; //~ error[binding]
@group(0) @binding(0) var<uniform> flag: bool; //~ error[address-space]
@group(0) @binding(1) var<uniform> list: array<vec4f>; //~ error[address-space]
@group(0) @binding(2) var<storage, write> sink: u32; //~ error[address-space]
@group(0) @binding(3) var<uniform> image: texture_2d<f32>; //~ error[address-space]
//~ fix var image
@group(0) @group(0) @binding(4) var linear: sampler; //~ error[attribute]
fn inside() {
    var nothing; //~ error[invalid-declaration] a type or a value
    var<private> other: u32; //~ error[address-space]
    var runtime = 1;
    const folded = runtime; //~ error[not-constant]
    //~ fix let folded
}
// ---
alias A = vec3; //~ error[invalid-type]
alias B = mat2x2<i32>; //~ error[invalid-type]
alias C = atomic<bool>; //~ error[invalid-type]
alias D = array<f32, 0>; //~ error[invalid-argument]
alias E = array<sampler, 2>; //~ error[invalid-type]
alias F = texture_2d<vec4f>; //~ error[invalid-type]
alias G = ptr<storage, u32>; //~ type ptr<storage, u32, read>
struct H { list: array<f32>, after: u32 } //~ error[invalid-type]
struct I {} //~ error[invalid-declaration]
struct J { @size(2) a: f32 } //~ error[memory-layout]
struct K { @align(24) a: f32 } //~ error[memory-layout]
struct L { @align(4) a: vec4f } //~ error[memory-layout]
@group(0) @binding(0) var<uniform> l: L;
// ---
var<private> large: array<f32, 65536>; //~ error[limit]
@group(0) @binding(0) var<storage> stored: array<f32, 65536>;
@group(0) @binding(1) var<storage> vast: array<vec4f, 300000000>; //~ error[limit]
// ---
enable f17; //~ error[directive] did you mean `f16`
requires pointer_composite_access;
requires telepathy; //~ error[directive]
diagnostic(off, derivative_uniformity);
diagnostic(info, derivative_uniformity); //~ error[directive] already set
diagnostic(off, loudness); //~ warning[unknown-filter]
diagnostic(off, other.loudness);
const a = 1;
enable subgroups; //~ error[directive] before every declaration
