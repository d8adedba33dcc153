use shaderd_analysis::{Options, Profile};
use shaderd_ide::completion::{completions, resolve};

use crate::fixture::{at, configured};

fn labels_with(options: Options, fixture: &str) -> Vec<String> {
    let found = configured(options, fixture, |analysis, offset| completions(analysis, offset, false));
    found.iter().flat_map(|found| &found.items).map(|item| item.label.to_string()).collect()
}

fn labels(fixture: &str) -> Vec<String> {
    labels_with(Options::default(), fixture)
}

#[track_caller]
fn exactly(fixture: &str, expected: &str) {
    assert_eq!(labels(fixture).join(" "), expected);
}

/// A label with `!` before it must be absent.
#[track_caller]
fn offers(fixture: &str, expected: &str) {
    let labels = labels(fixture);
    for label in expected.split(' ') {
        assert_eq!(
            labels.iter().any(|it| it == label.trim_start_matches('!')),
            !label.starts_with('!'),
            "{label} in {labels:?}"
        );
    }
}

#[track_caller]
fn first(fixture: &str, expected: &str) {
    assert_eq!(labels(fixture)[0], expected);
}

fn snippet(fixture: &str, label: &str) -> Option<String> {
    let found = at(fixture, |analysis, offset| completions(analysis, offset, true)).unwrap();
    found.items.into_iter().find(|item| item.label == label).unwrap().snippet.map(String::from)
}

#[test]
fn names_in_scope() {
    offers(
        "const C = 1; fn f(p: f32) { let a = 1; { let b = 2; } let c = $0; let d = 3; }",
        "C p a !b !c !d !f sin vec3f true !let",
    );
    offers("fn f() { let a = 1; for (var i = 0; i < $0", "a i");
    offers("fn f() { let a = 1; for (var i = 0; ; ) { let b = 1; } $0", "a !i !b");
    offers("fn f() { let a = 1\n $0 }", "a let");
    offers("fn f() { let a = 1; } const b = $0", "!a !f !b");
    exactly("const value = 1; fn f(value: f32) { let value = 2; _ = valu$0", "value");
}

#[test]
fn the_prefix_filters() {
    exactly("const light_dir = 1; const daylight = 2; const SUN_LIGHT = 3; const x = light$0s;", "light_dir SUN_LIGHT");
    exactly("const last_light = 1; const lying_hat = 2; const x = ligh$0", "last_light");
    offers("fn f() { _ = tsl$0", "textureSampleLevel !textureLoad");
}

#[test]
fn constants_where_only_they_can_be() {
    let declared = "const C = 1; override O = 1; var<private> v = 1;";
    offers(&format!("{declared} const x = $0"), "C !O !v max !dpdx");
    offers(&format!("{declared} @compute @workgroup_size($0) fn f() {{}}"), "C O !v");
    offers(&format!("{declared} fn f() {{ var a: array<f32, $0"), "C !v");
    offers(&format!("{declared} fn f() {{ switch v {{ case $0"), "C !v !O");
}

#[test]
fn members_and_swizzles() {
    exactly("struct S { b: f32, a: u32 } fn f(p: ptr<function, S>) { p.$0 }", "b a");
    exactly("struct S { b: f32, a: u32 } fn f(s: array<S, 2>) { if s[0].$0\n return; }", "b a");
    exactly("fn f(x: f32) { _ = max(1, modf(x).$0", "fract whole");
    exactly("fn f(v: vec2f) { let a = v.$0\n g(); }", "x y xy r g rg");
    exactly("fn f(v: vec3f) { let a = v.z$0; }", "z zx zy zz");
    exactly("fn f(v: f32) { let a = v.$0; }", "");
}

#[test]
fn the_expected_type_comes_first() {
    let start = "struct S { a: f32, b: vec3f, c: u32 } fn g(a: f32, b: u32) {} var t: texture_2d<f32>; var m: sampler;
        var<workgroup> w: atomic<u32>; fn f(u: u32, ok: bool, v: vec3f, s: S, x: f32) -> vec3f {";
    for (code, best) in [
        ("let a: u32 = ", "u"),
        ("return ", "v"),
        ("if ", "ok"),
        ("g(x, ", "u"),
        ("_ = S(1, ", "v"),
        ("_ = v[", "u"),
        ("_ = u + (", "u"),
        ("var y = 0u; y = s.", "c"),
        ("return s.", "b"),
        ("return v.", "xyz"),
        ("_ = dot(v, -", "v"),
        ("_ = textureSample(", "t"),
        ("_ = textureSample(t, ", "m"),
        ("atomicAdd(&", "w"),
        ("_ = 1 << ", "u"),
    ] {
        first(&format!("{start} {code}$0 }}"), best);
    }
    first("@fragment fn f(@builtin(position) p: $0", "vec4f");
}

#[test]
fn types() {
    let declared = "struct S { a: f32 } alias A = u32; const C = 1;";
    for code in [
        "fn f(a: ",
        "fn f() -> ",
        "fn f() -> @location(0) ",
        "alias B = ",
        "struct T { a: ",
        "var<private> a: array<",
        "fn f() { let a = array<",
        "fn f(p: ptr<function, ",
    ] {
        offers(&format!("{declared} {code}$0"), "S A f32 vec3 array !C !sin !true !private");
    }
    exactly(&format!("{declared} const v = vec3<$0"), "A bool f32 i32 u32");
    exactly("var t: texture_2d<$0>;", "f32 i32 u32");
}

#[test]
fn enumerants() {
    exactly("var<$0", "immediate private storage uniform workgroup");
    exactly("var<storage, $0> a: f32;", "read read_write");
    exactly("fn f() { var<$0", "function");
    offers("fn f(p: ptr<$0", "function storage !f32");
    offers("var t: texture_storage_2d<$0", "rgba8unorm !r64uint !f32");
    exactly("var t: texture_storage_2d<r32float, $0>;", "read read_write write");
}

#[test]
fn attributes_and_their_arguments() {
    offers("@$0\nfn f() {}", "vertex group id !location");
    offers("@group(0) @$0", "binding !group");
    exactly("struct S { @$0 }", "align builtin interpolate invariant location size");
    exactly("fn f(@$0", "builtin interpolate invariant location");
    exactly("fn f() { @$0 }", "diagnostic");
    exactly("@vertex fn f(@builtin($0", "instance_index vertex_index");
    exactly("@fragment fn f() -> @builtin($0) f32 {}", "frag_depth sample_mask");
    exactly("struct S { @interpolate(flat, $0) a: u32 }", "either first");
    exactly("diagnostic(off, $0", "chromium.unreachable_code derivative_uniformity subgroup_uniformity");
    exactly("@compute $0", "fn override var");
}

#[test]
fn keywords() {
    offers("$0", "fn enable struct !let !f32");
    offers("const a = 1;\n$0", "fn !enable !a");
    offers("fn f() {}\nst$0\nfn g() {}", "struct !step");
    offers("fn f() { $0 }", "let return workgroupBarrier !break !else !fn !f32");
    offers("fn f() { loop { if true {} $0 } }", "else break continue continuing");
    offers("@compute fn f() { if true {} else {} $0 }", "!else !discard !dpdx");
    exactly("fn f() { switch 1 { case 1: {} $0 } }", "case default");
    exactly("fn f() { if true {} else $0 }", "if");
    offers("enable f16, $0", "subgroups !f32");
    offers("requires $0", "pointer_composite_access");
}

#[test]
fn only_what_is_enabled() {
    offers("fn f() { _ = $0", "!f16 !vec2h !subgroupAdd !u64");
    offers("enable f16, subgroups; fn f() { _ = $0", "f16 vec2h subgroupAdd");
    assert_eq!(labels_with(Options { profile: Profile::Wgpu, ..Options::default() }, "alias A = u6$0")[0], "u64");
}

#[test]
fn nothing_in_comments_numbers_or_new_names() {
    for fixture in [
        "// $0",
        "fn f(v: vec2f) { // v.$0\n }",
        "/* $0 */",
        "/* open $0",
        "const a = 1.$0",
        "fn $0",
        "fn f(a: f32, $0",
        "fn f() { let a$0",
        "struct S { a: f32, $0 }",
        "var<private> $0",
        "fn f() { _ = 1 $0",
    ] {
        exactly(fixture, "");
    }
    offers("/* closed */$0", "fn");
}

#[test]
fn many_declarations_are_capped() {
    let declarations: String = (0..500).map(|index| format!("const c{index} = 1;")).collect();
    let found = at(&format!("{declarations} const x = $0"), |it, offset| completions(it, offset, false)).unwrap();
    assert!(found.is_incomplete && found.items.len() < 400 && found.items.iter().any(|item| item.label == "sin"));
    exactly(&format!("{declarations} const x = c499$0"), "c499");
}

#[test]
fn snippets() {
    assert_eq!(snippet("const a = si$0", "sin").unwrap(), "sin($0)");
    assert_eq!(snippet("const a = si$0(1);", "sin"), None);
    assert_eq!(snippet("alias A = $0", "array").unwrap(), "array<$0>");
    assert!(snippet("@comp$0", "compute entry point").unwrap().starts_with("compute @workgroup_size"));
    let bound = "@group(0) @binding(7) var a: sampler; @group(1) @binding(0) var b: sampler;\n$0\n@group(1) @binding(2) var c: sampler;";
    assert_eq!(snippet(bound, "sampler binding").unwrap(), "@group(${1:1}) @binding(${2:3}) var ${3:name}: sampler;");
}

#[test]
fn every_template_is_valid_wgsl() {
    for (before, after) in [("", ""), ("fn f(condition: bool, count: u32, selector: i32) {\n", "\n}")] {
        let templates = at(&format!("{before}$0{after}"), |analysis, offset| {
            let items = completions(analysis, offset, true).unwrap().items.into_iter();
            let templates = items.filter(|item| item.kind == shaderd_ide::Kind::Snippet);
            templates.map(|item| item.documentation(analysis).unwrap().plain()).collect::<Vec<_>>()
        });
        assert!(templates.len() >= 5);
        for template in templates {
            let found = at(&format!("{before}{template}{after}"), |it, _| it.diagnostics());
            assert!(found.iter().all(|it| it.rule.is_lint()), "{template}: {found:?}");
        }
    }
}

#[test]
fn documentation_is_found_again_from_the_label() {
    let found = at("// Half.\nconst HALF = 0.5f; const x = $0HA", |it, start| resolve(it, start, "HALF"));
    assert_eq!(found.unwrap().plain(), "const HALF: f32 = 0.5f\n\nHalf.");
}

#[test]
fn anything_may_follow_a_condition() {
    offers("fn f() { var out = 1; @if(A)\n o$0 = 2; }", "out");
    offers("fn f() { var out = 1; @if(A) out = 2; @else $0 }", "out let return");
    offers("fn f() { switch 1 { @if(A) $0 } }", "case !let");
    offers("@if(A) $0", "const struct alias fn");
}
