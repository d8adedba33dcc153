struct Settings { scale: f32 }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage> data: array<f32>;
@must_use fn measure() -> f32 { return 1; }
fn write(parameter: f32) {
    let total = 0.0;
    total += 1; //~ error[immutable]
    //~ fix var total
    parameter = 1; //~ error[immutable] parameter
    settings.scale = 1; //~ error[immutable] uniform
    data[0] = 1; //~ error[immutable] read_write
    var position = vec2f();
    position.x++; //~ error[type-mismatch] only for integers
    _ = &position.x; //~ error[invalid-pointer]
    _ = &parameter; //~ error[invalid-pointer]
    measure(); //~ error[unused-result]
    abs(1); //~ error[unused-result]
    _ = measure(1); //~ error[argument-count] takes 0 arguments
}
// ---
fn jumps(x: i32) {
    if x > 0 { break; } //~ error[control-flow]
    switch x { default { continue; } } //~ error[control-flow]
    loop { if x > 0 { break; } continuing { return; } } //~ error[control-flow]
}
fn endless() {
    loop {} //~ error[control-flow]
}
fn skips(x: i32) {
    loop { if x > 0 { continue; } let done = true; continuing { break if done; } } //~ error[control-flow] `done`
}
fn cases(x: i32, y: i32) {
    switch x { case 1 {} } //~ error[invalid-switch] `default`
    switch x { case 1, 2 - 1 {} default {} } //~ error[invalid-switch]
    switch x { case 1u {} default {} } //~ error[type-mismatch]
    switch x { case y {} default {} } //~ error[not-constant]
}
// ---
fn partial(x: bool) -> f32 { if x { return 1; } } //~ error[missing-return]
fn bare() -> f32 { return; } //~ error[missing-return]
fn dropped() -> f32 { discard; } //~ error[missing-return]
fn looping() -> f32 { loop { return 1; } }
fn both(x: bool) -> f32 { if x { return 1; } else { return 2; } }
fn after() {
    return;
    _ = 1; //~ warning[unreachable-code]
}
// ---
var<private> total: f32;
fn add(sum: ptr<function, f32>, term: ptr<function, f32>) { *sum += *term; }
fn read(a: ptr<function, f32>, b: ptr<function, f32>) -> f32 { return *a + *b; }
fn reset(value: ptr<private, f32>) { *value = total; }
fn restart() { total = 0; }
fn pass_on() { restart(); }
fn peek_and_restart(value: ptr<private, f32>) -> f32 { pass_on(); return *value; }
fn peek_twice(value: ptr<private, f32>) -> f32 { return *value + total; }
var<private> apart: f32;
fn aliases_through_calls() {
    _ = peek_and_restart(&total); //~ error[aliasing] `total`
    _ = peek_and_restart(&apart);
    _ = peek_twice(&total);
}
fn aliases() {
    var pair = array(1f, 2f);
    var single = 0f;
    let second = &pair[1];
    add(&pair[0], second); //~ error[aliasing]
    add(&single, second);
    _ = read(&single, &single);
    reset(&total); //~ error[aliasing] `total`
}
