struct Pair { a: i32, b: vec2i }
var<workgroup> shared_count: i32;
var<private> seed = 7;

fn bump(p: ptr<function, i32>, by: i32) -> i32 { *p += by; return *p; }
fn advance() -> i32 { seed *= 2; return seed; }

fn variables(x: i32) {
  var pair = Pair(x, vec2(1, 2));
  pair.b.y = 5;
  let part = pair.b.yx; //~ known = vec2i(5, 1)
  let whole = pair; //~ known nothing
  var same = 1;
  var differs = 1;
  if x > 0 { same = 1; differs = 2; }
  let a = same; //~ known = 1i
  let b = differs; //~ known nothing
  var list = array(1, 2, 3);
  list[x] = 0;
  let c = list[0]; //~ known nothing
  shared_count = 1;
  let d = shared_count; //~ known nothing
  let e = seed; //~ known nothing
}

fn pointers(x: i32) {
  var n = 1;
  let p = &n;
  *p = 2;
  let ordered = n + bump(&n, 10) + n; //~ known = 26i
  _ = x > 0 && bump(p, 1) > 0;
  let maybe = n; //~ known nothing
  n = 1;
  bump(&n, x);
  let after = n; //~ known nothing
}

@compute @workgroup_size(1)
fn main() {
  let first = advance(); //~ known = 14i
  let second = advance(); //~ known = 28i
}
// ---
fn gaussian(x: f32, sigma: f32) -> f32 { return exp(-x * x / (2.0 * sigma * sigma)); }
fn factorial(n: u32) -> u32 {
  var product = 1u;
  for (var i = 2u; i <= n; i++) { product *= i; }
  return product;
}
fn spin(start: u32) -> u32 {
  var n = start;
  loop { n += 2u; if n == 1u { return n; } }
}
fn broken() -> i32 { return true; } //~ error[type-mismatch]
fn calls() {
  let w = gaussian(2.0, 1.5); //~ known ≈ 0.41111228f
  let f = factorial(5u); //~ known = 120u
  let s = spin(0u); //~ known nothing
  let g = factorial(6u); //~ known = 720u
  let b = broken(); //~ known nothing
}
// ---
//! override GIVEN 3
override GIVEN: i32;
override UNSET: i32;
override FAST = true;
fn overrides() {
  var steps = 1;
  if FAST { steps = 2; }
  let decided = steps; //~ known = 2i by default
  let two = 2;
  let free = two + 1; //~ known = 3i
  let given = two * GIVEN; //~ known = 6i by default
  let unset = two * UNSET; //~ known nothing
}
