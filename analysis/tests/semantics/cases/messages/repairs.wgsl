fn bump(counter: ptr<function, u32>) { *counter += 1; }
fn conversions(index: u32, scale: f32, color: vec3f, flags: u32, pointer: ptr<function, f32>) {
    _ = index * scale; //~ error[no-overload] never converts
    //~ fix f32(index) * scale
    _ = max(color, 0.0); //~ error[no-overload] argument 2 of `max`
    //~ on 0.0
    //~ fix max(color, vec3f(0.0))
    _ = pointer + 1; //~ error[no-overload] follow a pointer
    //~ fix *pointer + 1
    var count = 0u;
    bump(count); //~ error[type-mismatch] argument 1 of `bump` (`counter`)
    //~ fix bump(&count)
    let whole: u32 = 2.0; //~ error[type-mismatch]
    //~ fix u32 = 2;
    if flags & 1 {} //~ error[type-mismatch] a condition
    //~ fix bool(flags & 1)
    _ = flags << 2 | 1; //~ error[mixed-operators]
    //~ fix (flags << 2) | 1
}
// ---
// A fix that would compile but change what was meant is not offered.
fn doubtful(color: vec4f, scale: f32) {
    let whole: u32 = 2.5; //~ error[type-mismatch]
    //~ no fix
    let rgb: vec3f = color; //~ error[type-mismatch] `.xyz`
    //~ no fix
    if scale {} //~ error[type-mismatch]
    //~ no fix
    _ = select(scale > 0, 1.0, 2.0); //~ error[no-overload] the condition comes last
    //~ no fix
}
