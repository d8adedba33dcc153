use expect_test::{Expect, expect};
use shaderd_ide::signature::signature_help;

use crate::fixture::at;

/// One signature a line, with the cursor's parameter marked.
#[track_caller]
fn check(fixture: &str, expected: Expect) {
    let lines = at(fixture, signature_help).map(|help| {
        let marked = help.signatures.into_iter().map(|mut signature| {
            if let Some(range) = signature.parameters.get(help.argument) {
                signature.label.insert(range.end, '›');
                signature.label.insert(range.start, '‹');
            }
            signature.label
        });
        marked.collect::<Vec<_>>().join("\n")
    });
    expected.assert_eq(&lines.unwrap_or_default());
}

#[test]
fn the_arguments_so_far_narrow_the_overloads() {
    check(
        "fn f() { _ = mix($0",
        expect![[r#"
        mix(‹a: T | vecN<T>›, b: T | vecN<T>, t: T | vecN<T>) -> T | vecN<T>, where T is f32 or f16
        mix(‹a: vecN<T>›, b: vecN<T>, t: T) -> vecN<T>, where T is f32 or f16"#]],
    );
    check(
        "fn f(v: vec3f) { _ = mix(v, v, $00.5); }",
        expect![[r#"
        mix(a: vec3f, b: vec3f, ‹t: f32›) -> vec3f
        mix(a: vec3f, b: vec3f, ‹t: vec3f›) -> vec3f"#]],
    );
    check("fn f(x: f32) { _ = mix(x, $0\n let y = 1; }", expect!["mix(a: f32, ‹b: f32›, t: f32) -> f32"]);
    check(
        "var t: texture_2d<f32>; fn f() { _ = textureSample(t, $0) }",
        expect!["textureSample(t: texture_2d<f32>, ‹s: sampler›, coords: vec2f, [offset: vec2i]) -> vec4f"],
    );
    check(
        "fn f() { _ = cross(true, $0) }",
        expect!["cross(a: vec3<T>, ‹b: vec3<T>›) -> vec3<T>, where T is f32 or f16"],
    );
}

#[test]
fn constructors() {
    check(
        "fn f(v: vec2f) { _ = vec4f(v, $0",
        expect![[r#"
        vec4f(xy: vec2f, ‹zw: vec2f›) -> vec4f
        vec4f(xy: vec2f, ‹z: f32›, w: f32) -> vec4f"#]],
    );
    check("struct S { a: f32, b: vec2u } const c = S(1, $0);", expect!["S(a: f32, ‹b: vec2u›)"]);
    check("const c = array<f32, 3>(1, 2, $0);", expect!["array<f32, 3>(‹elements: f32…›)"]);
}

#[test]
fn the_innermost_call_that_is_open() {
    let declared = "fn g(a: f32, b: vec2f) -> f32 { return a; } fn f(v: vec2f) {";
    check(&format!("{declared} g(max(1, 2), $0"), expect!["g(a: f32, ‹b: vec2f›) -> f32"]);
    check(&format!("{declared} g((v[$0"), expect!["g(‹a: f32›, b: vec2f) -> f32"]);
    check(&format!("{declared} g(1, v)$0"), expect![[""]]);
    check(&format!("{declared} g(1, /* $0 */"), expect![[""]]);
    check("@compute @workgroup_size(8, $0", expect!["workgroup_size(x, ‹[y]›, [z])"]);
}
