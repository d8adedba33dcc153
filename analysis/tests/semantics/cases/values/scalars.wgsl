enable f16;
// Literals.
const a = 0x10; //~ value 16
//~ type abstract-int
const b = 1e3; //~ value 1000.0
//~ type abstract-float
const c = 0x1.8p1f; //~ value 3.0f
const d = 0.1h; //~ type f16
const e = 2147483648i; //~ error[invalid-literal] `i32`
const f = 1e39f; //~ error[invalid-literal] `f32`
const g = 010; //~ error[invalid-literal]
const h = 9223372036854775808; //~ error[invalid-literal]
// ---
// Concrete integers wrap, and abstract ones do not.
const a = 2147483647i + 1; //~ value i32(-2147483648)
const b = 0u - 1; //~ value 4294967295u
const c = 9223372036854775807 + 1; //~ error[constant-error]
const d = -7 / 2; //~ value -3
const e = -7 % 2; //~ value -1
const f = 1 / 0; //~ error[constant-error] zero
const g = i32(-2147483648) / -1; //~ error[constant-error]
const h = -8i >> 1; //~ value -4i
const i = 1u << 32; //~ error[constant-error]
const j = 1i << 31; //~ error[constant-error]
const k = ~0u ^ 0xff; //~ value 4294967040u
// ---
// Each float operation rounds to its type.
enable f16;
const a = 16777216f + 1; //~ value 16777216.0f
const b = 2048h + 1; //~ value 2048.0h
const c = 0.1 + 0.2; //~ value 0.30000000000000004
const d = 3e38f * 2; //~ error[constant-error]
const e = 65504h + 32; //~ error[constant-error]
const f = -5.5 % 2; //~ value -1.5
const g = 1 + 0.5; //~ value 1.5
const h = 1.0 / 0.0; //~ error[constant-error]
// ---
// Conversions.
const a = i32(-1.9); //~ value -1i
const b = u32(-1f); //~ value 0u
const c = u32(-1i); //~ value 4294967295u
const d = u32(-1); //~ error[constant-error]
const e = f32(true); //~ value 1.0f
const f = bool(0.0); //~ value false
const g = bitcast<u32>(1f); //~ value 1065353216u
const h = bitcast<f32>(0x7f800000u); //~ error[constant-error]
const i: f32 = 1; //~ value 1.0f
// ---
// The right side is not evaluated if the left decides.
const a = false && 1 / 0 == 0; //~ value false
const b = true || 1 / 0 == 0; //~ value true
const c = true && 1 / 0 == 0; //~ error[constant-error]
// ---
// One constant operand can be enough to fail.
fn f(x: u32) {
    let a = x / 0; //~ error[constant-error]
    let b = x << 32; //~ error[constant-error]
    let c = 1 << x; //~ type i32
    let d = 2.5; //~ type f32
}
const_assert 1 + 1 == 3; //~ error[const-assert] `2 == 3`
