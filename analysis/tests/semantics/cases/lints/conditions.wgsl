//! lints
const DEBUG = false;
const COUNT = 0;
override FAST = true;
fn uses_fog() -> bool { return false; }
fn switches(x: i32) -> i32 {
  var n = x;
  if DEBUG { n += 1; } //~ hint[dead-branch] `DEBUG` is always `false`
  if COUNT > 2 { n += 1; } //~ hint[dead-branch] `0 > 2`
  if !FAST { n += 1; }
  if uses_fog() { n += 1; } //~ hint[dead-branch]
  if true { n += 1; } //~ hint[constant-condition]
  let enabled = true;
  if enabled { n += 1; }
  for (var i = 0; i < COUNT; i++) { n += i; } //~ hint[dead-branch]
  switch COUNT {
    case 0 { n += 1; }
    default { n += 2; } //~ hint[dead-branch] `COUNT` is always `0i`
  }
  while true { n += 1; if n > 9 { break; } }
  return n;
}
// ---
//! lints
//! override FAST 0
override FAST = true;
fn f() -> i32 {
  if FAST { return 1; } //~ hint[dead-branch] as configured
  return 2;
}
// ---
//! lints
fn next(p: ptr<function, u32>) -> u32 { *p += 1u; return *p; }
fn accidents(x: u32) -> u32 {
  var n = x;
  if x >= 0u { n += 1u; } else { n += 2u; } //~ warning[constant-condition] always true, for every `u32`
  //~ fix ⏎  { n += 1u; }⏎
  //~ hint[dead-branch]
  if next(&n) < 0u { n += 1u; } //~ warning[constant-condition] always false
  //~ no fix
  //~ hint[dead-branch]
  for (var i = 0; i > 4; i++) { n += 1u; } //~ warning[loop-never-runs] `0i > 4i`
  //~ hint[dead-branch]
  for (var j = 0u; j < x; n++) {} //~ warning[endless-loop] once it starts
  for (var i = 3u; i >= 0u; i--) { n += i; } //~ warning[endless-loop] never ends
  return n; //~ hint[dead-branch] never gets past
}
fn for_naga(x: u32) -> u32 {
  loop { return x; }
  return 0u; //~ warning[unreachable-code]
  //~ no fix
}
fn after(x: u32) -> u32 {
  return x;
  return x + 1u; //~ warning[unreachable-code]
  //~ fix return x;⏎
}
// ---
//! lints
fn flags(x: i32) -> i32 {
  var mode = 0;
#ifdef OTHER
  mode = 1;
#endif
  if mode == 1 { return x; }
  return 0;
}
// ---
//! lints
fn divisions(x: u32, y: u32, index: u32) -> f32 {
  let half: f32 = 1 / 2; //~ warning[integer-division] gives `0`
  let scaled = half * (2 / 3 * 4); //~ warning[integer-division]
  let exact: f32 = 4 / 2;
  let ratio = f32(x / y); //~ information[integer-division]
  let cell = vec2f(f32(index % y), f32(index / y));
  return scaled + exact + ratio + cell.x;
}
