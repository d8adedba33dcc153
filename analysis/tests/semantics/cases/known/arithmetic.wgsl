fn integers(x: u32) {
  let most = 2147483647;
  let zero = 0;
  let wide = 33u;
  let wrapped = most + 1; //~ known = i32(-2147483648)
  let quotient = most / zero; //~ known = 2147483647i
  let rest = most % zero; //~ known = 0i
  let overflow = wrapped / (zero - 1); //~ known = i32(-2147483648)
  let left = most << wide; //~ known = -2i
  let right = wide >> wide; //~ known = 16u
  let field = extractBits(wide, wide, wide); //~ known = 0u
  let below = x < 0u; //~ known = false
  let above = x > 0u; //~ known nothing
  let either = x > 3u || wide > 3u; //~ known = true
}
// ---
fn floats(x: f32) {
  let one = 1.0;
  let tenth = 0.1;
  let exact = one * 3.0 + 0.5; //~ known = 3.5f
  let rounded = tenth * 3.0; //~ known ≈ 0.3f
  let half = one / 2.0; //~ known ≈ 0.5f
  let lost = one + 1e-30; //~ known ≈ 1.0f
  let infinite = one / (one - 1.0); //~ known nothing
  let undefined = sqrt(-one); //~ known nothing
  let overflow = one * 3e38 * 2.0; //~ known nothing
  let edge = floor(half * 2.0); //~ known nothing
  let inside = floor(half * 3.0); //~ known = 1.0f
  let close = half == 0.5; //~ known nothing
  let clear = half < 0.6; //~ known = true
  let whole = i32(half * 4.0); //~ known nothing
  let noise = fract(sin(one) * 43758.5453); //~ known nothing
  let sign = bitcast<u32>(one - 1.0); //~ known nothing
  let bits = bitcast<u32>(one); //~ known = 1065353216u
  let product = mat2x2(one, 2.0, 3.0, 4.0) * vec2(one, 10.0); //~ known = vec2f(31.0, 42.0)
  let size = length(vec2(3.0, 4.0) * one); //~ known ≈ 5.0f
  let alpha = (vec4(vec3(x), one) * 2.0).w; //~ known = 2.0f
}
