use shaderd_ide::hints::Hints;
use shaderd_ide::hover::hover;

use crate::fixture::at;
use crate::hints::{NONE, check};

const KNOWN: Hints = Hints { values: true, known_values: true, iterations: true, ..NONE };

#[test]
fn a_known_value_replaces_the_constants_in_it() {
    check(KNOWN, "const N = 4; fn f(x: i32) -> i32 { let a = 2; let b = a * N‹= 8i›; return x + (N + 1)‹= 5i›; }");
}

#[test]
fn a_call_is_shown_where_the_rest_is_not_known() {
    check(
        KNOWN,
        "fn g(x: f32) -> f32 { return x / 4.0; } fn f(y: f32) { let a = y * g(1.0)‹≈ 0.25f›; let b = g(g(8.0))‹≈ 0.5f›; }",
    );
}

#[test]
fn loops_and_overrides() {
    check(KNOWN, "fn f(b: bool) { for (var i = 0; i < 3; i++) {‹at most 3 iterations› if b { break; } } }");
    let only_known = Hints { values: false, ..KNOWN };
    check(
        only_known,
        "override N = 2; fn f() { var s = 0; while s < N {‹2 iterations by default› s++; } let t = s‹= 2i by default›; }",
    );
}

#[test]
fn each_has_a_switch() {
    check(Hints { known_values: false, ..KNOWN }, "fn f() { var s = 0; while s < 1 {‹1 iteration› s++; } let t = s; }");
    check(Hints { iterations: false, ..KNOWN }, "fn f() { var s = 0; while s < 1 { s++; } let t = s‹= 1i›; }");
}

#[test]
fn hover_has_the_value_at_that_point() {
    let shown = |fixture| at(fixture, hover).unwrap().documentation.markdown();
    assert!(shown("fn f() { let a = 3.0; let $0b = a * 2.0; }").contains("let b: f32 = 6.0f"));
    assert!(shown("fn f() { var a = 3; a *= 2; _ = $0a; a = 0; }").contains("Value here: `6i`"));
    assert!(!shown("fn f() { var a = 3; $0a = 2; }").contains("Value"));
    assert!(shown("fn g(x: f32) -> f32 { return x / 2; } fn f() { _ = $0g(1); }").contains("Value: `≈ 0.5f`"));
}
