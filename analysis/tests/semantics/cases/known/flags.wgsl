#ifdef WIDE
const SIZE = 8;
#else
const SIZE = 4;
#endif
fn f(c: bool) {
  let one = 1;
  let size = one * SIZE; //~ known nothing
  var a = 1;
  var b = 1;
#ifdef MORE
  a = 2;
  let inside = a; //~ known = 2i
#endif
  let after = a; //~ known nothing
  if c {
    b = 2;
#ifdef EARLY
    return;
#endif
  }
  let joined = b; //~ known nothing
  let apart = one + 1; //~ known = 2i
}
// ---
fn hole() {
  var a = 1;
  _ = …;
  let b = a; //~ known nothing
}
// ---
virtual fn replaceable() -> i32 { return 1; }
fn caller() -> i32 {
  let a = replaceable(); //~ known nothing
  return a;
}
