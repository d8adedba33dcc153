// A local with the wrong type is one mistake, however often it is used.
fn average(a: f32, b: f32) -> f32 {
    var sum = 0;
    sum += a; //~ error[no-overload] `sum` is `i32`, like its initial value
    //~ fix var sum: f32 = 0;
    sum += b;
    return sum / 2;
}
fn total(weights: array<f32, 4>) {
    for (var tap = 0.0; tap < 4; tap++) {
        _ = weights[tap]; //~ error[type-mismatch] is used as `i32`
        //~ related also here
    }
}
// ---
// So is a wrong or missing return type, however often the function is called.
fn tonemap(color: vec3f) -> f32 { return color / (color + 1); } //~ error[type-mismatch] the value returned
fn luminance(color: vec3f) { return color.g; } //~ error[type-mismatch] declared to return nothing
//~ fix -> f32 {
fn shade(color: vec3f) -> vec4f { return vec4f(tonemap(color), luminance(color)); }
fn unrelated(color: vec3f) -> u32 { _ = tonemap(color); return 1.5; } //~ error[type-mismatch] must be `u32`
// ---
// And a missing member, a constant that is written to, and a name that is not there.
struct Light { color: vec3f }
fn uses(light: Light) {
    _ = light.power + light.power; //~ error[unknown-member]
    let level = 0;
    level += 1; //~ error[immutable]
    level += 2;
    let lost = missing * missing; //~ error[unresolved-name]
    _ = lost.x + vec2(lost, 1);
}
// ---
// A parameter with the wrong type is reported in its function, not at each call.
fn wrap(cell: vec2u) -> vec2i { return cell + vec2i(1); } //~ error[no-overload]
fn neighbours(cell: vec2i) -> vec2i { return wrap(cell) + wrap(-cell); }
// ---
// One fix respells a name in every declaration.
struct Varying { uv: vec2f }
fn first(a: Varyings) {} //~ error[unresolved-name]
//~ fix second(b: Varying)
fn second(b: Varyings) {} //~ error[unresolved-name]
// ---
// A comment that is never closed hides the end of its function, and what is declared below.
fn shade() -> f32 {
var sum = later() + 1.0 /* and then //~ error[syntax]
    return sum;
}
fn later() -> f32 { return 1; }
