//! lints
@group(0) @binding(0) var<uniform> scale: f32;
fn next(p: ptr<function, i32>) -> i32 { *p += 1; return *p; }
fn stub(ignored: f32) {}
fn f(x: i32, y: i32, _z: i32) -> i32 { //~ hint[unused-parameter] `y`
  //~ fix _y: i32
  var n = x;
  let pure = x * 2; //~ hint[unused-variable] `pure` is never used
  //~ fix var n = x;⏎
  let effect = next(&n); //~ hint[unused-variable]
  //~ fix _ = next(&n);
  let bound = scale * 2.0; //~ hint[unused-variable]
  //~ fix _ = scale * 2.0;
  let _quiet = 1;
  var written = 1; //~ hint[unused-variable] never read
  written += 2;
  return n;
}
// ---
//! lints
struct Out { color: vec4f, depth: f32 }
fn stores(x: f32, i: u32) -> Out {
  var out: Out;
  out.color.a = x; //~ hint[unused-assignment] this part of `out`
  out.color.r = x;
  out.depth = x; //~ hint[unused-assignment]
  out.color.a = 1.0;
  out.depth = 0.0;
  out.color[i] = 2.0;
  var fallback = 0.0;
  var computed: f32 = x * 2.0; //~ hint[unused-assignment] that initializes
  //~ fix var computed: f32;
  fallback = x;
  computed = fallback;
  var carried = 0.0;
  for (var j = 0u; j < i; j++) {
    out.depth += carried + computed;
    if x > 0.0 { carried = 1.0; continue; }
    carried = x;
  }
  carried = 3.0; //~ hint[unused-assignment]
  var list = array(1.0, 2.0);
  list[0] = x;
  list[1] = x;
  var pointed = 0.0;
  let p = &pointed;
  pointed = list[i];
  out.depth += *p;
  return out;
}
// ---
//! lints
fn branches(x: f32, y: f32) -> f32 {
  let shared_by_none = x; //~ hint[unused-variable]
  var color = x * 2.0;
  let tint = x;
#ifdef TINT
  color = tint;
#endif
#ifdef SHADE
  color *= y;
  let stray = y; //~ hint[unused-variable]
#endif
  return color;
}
fn wrong(unused: f32) { let a: u32 = 1.5; } //~ error[type-mismatch]
