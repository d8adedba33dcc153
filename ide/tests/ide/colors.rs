use shaderd_ide::colors::{Color, colors, recolored};

use crate::fixture::{self, at, outlined};

#[track_caller]
fn check(fixture: &str) {
    fixture::check(fixture, false, |analysis, _| {
        outlined(analysis, colors(analysis).into_iter().map(|(range, _)| range))
    });
}

fn picked(literal: &str, color: Color) -> String {
    at(&format!("const COLOR = {literal};"), |analysis, _| recolored(analysis, colors(analysis)[0].0, color).unwrap())
}

#[test]
fn by_name() {
    check("const skyColor = ‹vec3f(0.1, 0.5, 1)›; const UP = vec3f(0, 1, 0); const COLUMN = vec3f(1, 0, 0);");
    check("const PALETTE = array(‹vec4(1.0)›, ‹vec4(0.5, 0, 0, 1)›); const RGB_TO_LUMA = vec3f(0.2, 0.7, 0.1);");
    check("const RED = vec3f(255, 0, 0); const GREEN = vec3u(0, 1, 0); const BLUE = vec3f(0, 0, 1.0 / 2);");
}

#[test]
fn by_use() {
    check(
        "@fragment fn f() -> @location(0) vec4f { return vec4(‹vec3(0.5)›, 1); } fn g() -> vec3f { return vec3(0.5); }",
    );
    check(
        "struct L { dir: vec3f, tint: vec3f } fn f() { var l = L(vec3(1), ‹vec3(1)›); l.tint = ‹vec3(0)›; l.dir = vec3(0); }",
    );
    check("fn f(color: vec3f) { _ = mix(color, ‹vec3(1)›, vec3(0.5)); _ = dot(color, vec3(0.3)); f(‹vec3(1)›); }");
    check("alias Color = vec3f; const a = ‹Color(1, 0, 0)›; const b: Color = ‹vec3(0, 1, 0)›;");
}

#[test]
fn the_channels() {
    assert_eq!(at("const COLOR = vec3f(0.25, 0.5, 1);", |analysis, _| colors(analysis)[0].1), [0.25, 0.5, 1.0, 1.0]);
}

#[test]
fn the_picker_changes_only_what_it_must() {
    assert_eq!(
        picked("vec3<f32>(1, /* g */ .5f,0.12345)", [1.0, 0.25, 0.1234, 0.5]),
        "vec3<f32>(1, /* g */ 0.25f,0.12345)"
    );
    assert_eq!(picked("vec4(0.5)", [1.0, 0.0, 0.5, 1.0]), "vec4(1.0, 0.0, 0.5, 1.0)");
    assert_eq!(picked("vec3f(0.5)", [0.2, 0.2, 0.2, 1.0]), "vec3f(0.2)");
}
