const a = round(2.5); //~ value 2.0
const b = fract(-0.25); //~ value 0.75
const c = mix(vec2(0.0), vec2(4, 8), 0.25); //~ value vec2(1.0, 2.0)
const d = smoothstep(0.0, 2.0, 1.0); //~ value 0.5
const e = length(vec2(3.0, 4.0)); //~ value 5.0
const f = cross(vec3f(1, 0, 0), vec3f(0, 1, 0)); //~ value vec3f(0.0, 0.0, 1.0)
const g = determinant(mat2x2(1.0, 2, 3, 4)); //~ value -2.0
const h = transpose(mat2x2f(1, 2, 3, 4))[0]; //~ value vec2f(1.0, 3.0)
const i = frexp(12f).exp; //~ value 4i
const j = modf(-1.5).whole; //~ value -1.0
const k = ldexp(1.5, 3); //~ value 12.0
const l = select(vec2(1), vec2(2), vec2(true, false)); //~ value vec2(2, 1)
const m = dot(vec2i(1, 2), vec2i(3, 4)); //~ value 11i
const n = clamp(7u, 1, 5); //~ value 5u
// ---
const a = countLeadingZeros(1u); //~ value 31u
const b = firstLeadingBit(-1i); //~ value -1i
const c = extractBits(0xf0i, 4, 4); //~ value -1i
const d = insertBits(0u, 0xffu, 8, 4); //~ value 3840u
const e = reverseBits(1u); //~ value 2147483648u
const f = pack4x8unorm(vec4(1, 0, 0.5, 2)); //~ value 4286578943u
const g = unpack2x16float(0x3c00u); //~ value vec2f(1.0, 0.0)
const h = dot4I8Packed(0xffu, 2u); //~ value -2i
const i = quantizeToF16(2049f); //~ value 2048.0f
// ---
const a = sqrt(-1.0); //~ error[constant-error]
const b = log(0.0); //~ error[constant-error]
const c = acos(2.0); //~ error[constant-error]
const d = pow(-2.0, 0.5); //~ error[constant-error]
const e = normalize(vec2(0.0)); //~ error[constant-error]
const f = pack2x16float(vec2(1e6, 0)); //~ error[constant-error]
const g = dpdx(1.0); //~ error[not-constant]
fn ranges(x: f32, bits: u32) {
    _ = clamp(x, 1, 0); //~ error[invalid-argument]
    _ = smoothstep(1, 1, x); //~ error[invalid-argument]
    _ = extractBits(bits, 30, 3); //~ error[invalid-argument]
    _ = ldexp(x, 129); //~ error[invalid-argument]
}
