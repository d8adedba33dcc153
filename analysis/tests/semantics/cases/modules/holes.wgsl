// In an expression or a name, a hole silences only what depends on it.
@compute @workgroup_size(…)
fn main() {
    let count = … + 1;
    let sum = count * vec2(1.0) + weight_…;
    let wrong: u32 = 1.5; //~ error[type-mismatch]
    _ = misspelt; //~ error[unresolved-name]
}
// ---
// As a statement, it may declare any local and may return.
fn shade() -> f32 {
    …
    let copy = declared_in_the_hole;
    let wrong: u32 = 1.5; //~ error[type-mismatch]
}
fn other() { _ = misspelt; } //~ error[unresolved-name]
// ---
// As a declaration, it may declare anything.
…
fn shade() -> f32 { return noise(SEED); }
const WRONG: u32 = 1.5; //~ error[type-mismatch]
// ---
@group(0) @binding(0) var mip: texture_storage_2d<##FORMAT##, write>;
const WRONG: u32 = 1.5; //~ error[type-mismatch]
