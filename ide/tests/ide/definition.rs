use shaderd_analysis::Analysis;
use shaderd_ide::definition::{Link, definition, type_definition};
use shaderd_syntax::TextSize;

use crate::fixture::{self, outlined};

#[track_caller]
fn check(find: fn(Analysis, TextSize) -> Option<Link>, fixture: &str) {
    fixture::check(fixture, false, |analysis, at| {
        outlined(analysis, find(analysis, at).map(|link| link.to.name.range))
    });
}

#[test]
fn every_kind_of_name() {
    check(definition, "fn f() { g$0(); } fn ‹g›() {}");
    check(definition, "struct ‹S› { a: f32 } var<private> v: array<$0S, 2>;");
    check(definition, "alias ‹A› = f32; const c = A$0(1);");
    check(definition, "override ‹N› = 1; @compute @workgroup_size(N$0) fn f() {}");
    check(definition, "fn f(‹a›: f32) -> f32 { return a$0; }");
    check(definition, "struct S { a: f32, ‹b›: f32 } fn f(p: ptr<function, S>) { p.b$0 = 1; }");
    check(definition, "const ‹ü$0ber› = 1;");
}

#[test]
fn the_innermost_declaration_wins() {
    check(definition, "const x = 1; fn f() { let ‹x› = 2; { let x = x$0; } }");
    check(definition, "fn ‹min›() {} fn f() { min$0(); }");
    check(definition, "fn f() { loop { let ‹x› = true; continuing { break if x$0; } } }");
}

#[test]
fn nothing_for_what_the_user_did_not_declare() {
    check(definition, "const c = mi$0n(1, 2);");
    check(definition, "const x = 1; const c = vec2(1).x$0;");
    check(definition, "const x = 1; // x$0");
    check(definition, "const position = 1; struct S { @builtin(posi$0tion) p: vec4f }");
}

#[test]
fn in_half_typed_code() {
    check(definition, "const ‹N› = 1; fn f() { let a = max(N$0, ");
    check(definition, "fn f(‹a›: f32) { let b = 1 2 a$0; }");
}

#[test]
fn types() {
    check(type_definition, "struct ‹S› { a: f32 } var<private> v: array<S, 2>; fn f() { let p$0 = &v; }");
    check(type_definition, "struct ‹S› { a: f32 } fn f$0() -> S { return S(); }");
    check(type_definition, "alias ‹Color› = vec4f; fn f() { var c: Color; _ = c$0; }");
    check(type_definition, "const c$0 = 1u;");
}
