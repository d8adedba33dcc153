fn loops(x: i32) {
  var sum = 0;
  for (var i = 0; i < 4; i++) { //~ known Exactly(4)
    let each = i; //~ known nothing
    for (var j = 0; j < i; j++) {} //~ known nothing
    for (var j = 64u; j > 0u; j >>= 1u) {} //~ known Exactly(7)
    sum += i;
  }
  let total = sum; //~ known = 6i
  for (var i = 0u; i < 1000000u; i += 3u) { sum += x; } //~ known Exactly(333334)
  for (var i = 0; i < 8; i++) { if x == i { break; } } //~ known AtMost(8)
  for (var i = 0; i < 8; i++) { if i == 2 { break; } } //~ known Exactly(3)
  for (var i = 0; i < 8; i++) { i += x; } //~ known nothing
  for (var i = 0; i < x; i++) {} //~ known nothing
  for (var i = 0u; i < 4294967295u; i += 2u) {} //~ known nothing
  for (var t = 0.0; t < 1.0; t += 0.25) {} //~ known Exactly(4)
  for (var t = 0.0; t < 1.0; t += 0.1) {} //~ known nothing
  var n = 0;
  loop { //~ known Exactly(5)
    if n >= 5 { break; }
    n++;
  }
  let p = &n;
  while x > 0 { *p = 9; }
  let through = n; //~ known nothing
}
