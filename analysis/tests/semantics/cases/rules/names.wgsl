struct Light { color: vec3f, range: f32 }
fn shade(light: Light, normal: vec3f) {
    _ = nromal; //~ error[unresolved-name] did you mean `normal`
    //~ fix _ = normal;
    _ = light.colour; //~ error[unknown-member] did you mean `color`
    //~ fix light.color;
    _ = light.brightness; //~ error[unknown-member] it has `color` and `range`
    _ = normal.w; //~ error[unknown-member] no component `w`
    _ = normal.xg; //~ error[unknown-member] all come from
    //~ fix normal.xy;
    _ = light.range.xx; //~ error[unknown-member] constructor
    _ = Light; //~ error[wrong-kind] `Light` is a type
    var copy: normal; //~ error[wrong-kind] expected a type
    { let inner = 1; }
    _ = inner; //~ error[unresolved-name]
}
// ---
var<unifrom> time: f32; //~ error[unresolved-name] did you mean `uniform`
@fragmnet fn main() {} //~ error[attribute] did you mean `fragment`
// ---
const size = 1;
fn size() {} //~ error[duplicate-name] no overloading
//~ related first declared here
struct Pair { a: f32, a: f32 } //~ error[duplicate-name]
fn twice(x: f32) {
    { let x = x * 2; }
    let x = 1; //~ error[duplicate-name]
}
// ---
const later = earlier + 1; //~ value 2
const earlier = 1;
fn hides() {
    let step = 0.5;
    _ = step(1.0, 2.0); //~ error[wrong-kind] `step`
    //~ related hides the predeclared name
}
const target = 1; //~ error[reserved-word]
const __hidden = 1; //~ error[reserved-word]
// ---
fn ping() { pong(); } //~ error[cycle] by way of `pong`
fn pong() { ping(); }
// ---
struct Node { next: array<Node, 2> } //~ error[cycle]
