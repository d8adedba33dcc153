use shaderd_analysis::{Options, Workspace};
use shaderd_ide::Access;
use shaderd_ide::calls::{Calls, incoming, outgoing};
use shaderd_ide::references::{highlights, references};

use crate::fixture::{self, at, outlined};

#[track_caller]
fn check(fixture: &str) {
    fixture::check(fixture, false, |analysis, at| {
        outlined(analysis, references(analysis, at, &[analysis]).into_iter().flatten().map(|it| it.location.range))
    });
}

fn accesses(fixture: &str) -> Vec<Access> {
    at(fixture, |analysis, at| highlights(analysis, at).unwrap().into_iter().map(|(_, access)| access).collect())
}

#[test]
fn only_the_same_declaration() {
    check("const ‹N$0› = 1; @compute @workgroup_size(‹N›) fn f() { var a: array<u32, ‹N›>; let N = ‹N›; _ = N; }");
    check("fn f(‹x›: f32) { { let x = ‹x$0›; _ = x; } } fn g(x: f32) {}");
    check(
        "struct S { ‹x›: f32 } struct T { x: f32 } fn f(s: S, t: T, v: vec2f) { _ = s.‹x$0› + t.x + v.x + S().‹x›; }",
    );
    check("const a = ‹sin$0›(1); fn f(sin: f32) { _ = sin; } fn g() { _ = ‹sin›(2); }");
    check("fn f(v: vec2f) { _ = v.x$0 + v.y; }");
}

#[test]
fn once_however_many_modules_share_the_source() {
    let mut workspace = Workspace::default();
    let source = workspace.add("const a = 1; const b = a;".into(), Options::default());
    let analysis = workspace.analyze(source);
    assert_eq!(references(analysis, 6.into(), &[analysis, analysis]).unwrap().len(), 2);
}

#[test]
fn reads_and_writes() {
    use Access::*;
    assert_eq!(
        accesses("fn f() { var v$0: vec2i; v.x = v.y; v[v.x]++; (v) += 1; }"),
        [Declaration, Write, Read, Write, Read, Write]
    );
    assert_eq!(
        accesses("var<workgroup> a$0: atomic<u32>; fn f() { atomicAdd(&a, atomicLoad(&a)); }"),
        [Declaration, Write, Read]
    );
    assert_eq!(accesses("fn f(p$0: ptr<function, u32>) { *p = 1; }"), [Declaration, Read]);
    assert_eq!(accesses("struct S { m$0: vec2u } fn f() { var s: S; s.m.x = s.m.y; }"), [Declaration, Write, Read]);
}

#[test]
fn callers_and_callees() {
    let shader = "fn leaf() {} fn mid$0dle() -> f32 { leaf(); leaf(); return sin(C); } const C = 1;
        fn a() { _ = middle() + middle(); } fn b() { middle(); }";
    let counts = |calls: Option<Vec<Calls>>| {
        calls.unwrap().iter().map(|it| format!("{} {}", it.function.name, it.sites.len())).collect::<Vec<_>>()
    };
    assert_eq!(at(shader, |analysis, at| counts(incoming(analysis, at, &[analysis]))), ["a 2", "b 1"]);
    assert_eq!(at(shader, |analysis, at| counts(outgoing(analysis, at))), ["leaf 2"]);
}
