use shaderd_analysis::{Analysis, Options};
use shaderd_ide::hints::{Hints, hints};
use shaderd_syntax::TextRange;

use crate::fixture::{self, at, configured, everything, marked};

pub const NONE: Hints = Hints {
    values: false,
    known_values: false,
    iterations: false,
    types: false,
    parameters: false,
    offsets: false,
    max_length: 40,
};
const VALUES: Hints = Hints { values: true, ..NONE };
const TYPES: Hints = Hints { types: true, ..NONE };
const PARAMETERS: Hints = Hints { parameters: true, ..NONE };
pub const ALL: Hints = Hints { values: true, types: true, parameters: true, ..NONE };

fn shown(analysis: Analysis, range: TextRange, settings: Hints) -> String {
    marked(
        analysis,
        hints(analysis, range, settings).into_iter().map(|hint| (TextRange::empty(hint.offset), hint.label)),
    )
}

#[track_caller]
pub fn check(settings: Hints, fixture: &str) {
    fixture::check(fixture, true, |analysis, _| shown(analysis, everything(analysis), settings));
}

#[test]
fn the_largest_constant_expressions() {
    check(ALL, "const TILE = 1u << 4u‹= 16u›; const SAME = TILE‹= 16u›;");
    check(VALUES, "const N = 4; var<private> a: array<f32, N * N‹= 16i›>; @compute @workgroup_size(N‹= 4i›) fn f() {}");
    check(VALUES, "fn f(x: f32) -> f32 { return x * (1.0 / 4.0)‹= 0.25f› + sqrt(16.0) * 2‹= 8.0f›; }");
    check(VALUES, "const V = vec3f(1, 2, 3) * 2‹= vec3f(2.0, 4.0, 6.0)›; const I = i32(2.7)‹= 2i›;");
}

#[test]
fn a_value_is_in_the_type_that_it_is_used_as() {
    check(VALUES, "const A = 1 + 1‹= 2›; const B: f32 = 1 + 1‹= 2.0f›; fn f(x: u32) { _ = x + A‹= 2u›; }");
}

#[test]
fn no_value_that_is_written_out() {
    check(VALUES, "const A = -1.0; const B = vec3f(0.0); const C = array(vec2(1, -2), vec2()); const D = (f32(1));");
    check(VALUES, "struct S { a: u32 } const E = S(0xFFu); const F = 1 / 0;");
}

#[test]
fn a_name_in_a_body_is_explained_once_and_a_table_never() {
    check(VALUES, "const N = 2u; const T = array(1, 2); fn f(x: u32) { _ = x * N‹= 2u›; _ = T[x * N]; }");
    check(VALUES, "const LONG = vec4u(1234567890); fn f(x: u32) { _ = x * LONG; }");
}

#[test]
fn an_assertion_shows_what_it_compares() {
    check(VALUES, "const N = 4u; const_assert N * N‹= 16u› <= 256u && N‹= 4u› > 1;");
}

#[test]
fn overrides_are_qualified() {
    check(VALUES, "override a = 2u; override b = a * 2‹= 4u by default›; override c: u32; override d = c + 1;");
    let options = Options { overrides: [("a".into(), 3.0)].into(), ..Options::default() };
    let text = configured(options, "override a = 2u; override b = a * 2;", |it, _| shown(it, everything(it), VALUES));
    assert_eq!(text, "override a = 2u‹= 3u as configured›; override b = a * 2‹= 6u as configured›;");
}

#[test]
fn a_long_value_is_whole_in_the_tooltip() {
    let settings = Hints { max_length: 12, ..VALUES };
    let hint = at("const V = vec4f(1) / 8;", |it, _| hints(it, everything(it), settings).remove(0));
    assert_eq!(hint.label, "= vec4f(0.1…");
    assert_eq!(hint.tooltip.unwrap().plain(), "vec4f(0.125, 0.125, 0.125, 0.125)");
}

#[test]
fn a_huge_value_is_cut_short_in_the_tooltip_too() {
    let doubled = (1..17).map(|level| format!("const A{level} = array(A{0}, A{0});", level - 1));
    let text = format!("const A0 = 0.1f; {}", doubled.collect::<String>());
    let hint =
        at(&text, |it, end| hints(it, TextRange::new(end - shaderd_syntax::TextSize::new(1), end), VALUES).remove(0));
    assert_eq!(hint.tooltip.unwrap().plain().chars().count(), 8000);
}

#[test]
fn types_that_the_code_does_not_spell() {
    check(TYPES, "fn f(v: vec3f) { let a‹: f32› = v.x; var i‹: i32› = 0; let b‹: vec2f› = vec2(a); let c: f32 = a; }");
    check(
        TYPES,
        "fn f(x: f32) { let a = vec3f(x); var i = 0u; let b = bitcast<u32>(x); let c = missing; const d = 1; }",
    );
}

#[test]
fn parameter_names_that_the_arguments_do_not_say() {
    let shade = "fn shade(normal: f32, light_dir: f32) {} struct Ray { origin: f32, dir: f32 }";
    check(
        PARAMETERS,
        &format!("{shade} fn f(r: Ray, n: f32) {{ shade(‹normal:›n, -r.dir); _ = Ray(r.origin, ‹dir:›1); }}"),
    );
    check(PARAMETERS, "fn f(x: f32) { _ = select(‹if_false:›max(x, 0), ‹if_true:›vec2f(x, 1).y, x > 0); }");
    check(PARAMETERS, "fn g(a: f32, b: f32) {} fn h(value: f32) {} fn f(x: f32) { g(x, ‹b:›1); h(x); h(‹value:›1); }");
    check(PARAMETERS, "var t: texture_2d<f32>; fn f() { _ = textureLoad(t, vec2(0), ‹level:›0); }");
}

#[test]
fn only_in_the_range() {
    let text = at("const A = 1 + 1; $0const B = 2 + 2;", |it, start| {
        shown(it, everything(it).intersect(TextRange::at(start, 99.into())).unwrap(), ALL)
    });
    assert_eq!(text, "const A = 1 + 1; const B = 2 + 2‹= 4›;");
}

#[test]
fn offsets_follow_the_members_of_what_a_buffer_can_hold() {
    let offsets = Hints { offsets: true, ..NONE };
    check(offsets, "struct S { a: f32‹offset 0, then 12 bytes of padding›, b: vec4f‹offset 16› } struct T { a: bool }");
}
