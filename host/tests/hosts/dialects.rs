use shaderd_host::Dialect::{self, *};

#[test]
fn each_is_told_by_its_first_sign() {
    for (text, dialect, sign) in [
        ("{%- include \"a.wgsl\" -%}", Template, "{%"),
        ("{$ include 'a.wgsl' $}", Template, "{$"),
        ("fn f() {\n  $$ if lit\n}", Template, "$$ if"),
        ("const a = {{ size.x | int }};", Template, "{{ size"),
        ("const a = ${size};", Template, "${size}"),
        ("const a = {SIZE};", Template, "{SIZE}"),
        ("fn load{name}() {}", Template, "{name}"),
        ("varying uv: vec2f;", Engine, "varying uv"),
        ("fn f() { return 1 > uniform.time; }", Engine, "uniform"),
        ("#include<lights>[0..n]", Engine, "#include<lights>"),
        ("#include \"fogPS\"", Engine, "#include \"fogPS\""),
        ("@in uv: vec2f;", Pixi, "@in"),
        ("(a: f32) -> f32 { return a; }", TypeGpu, "("),
        ("use './a'::{ b };", UseGpu, "use"),
        ("@link fn f() -> f32;", UseGpu, "@link"),
    ] {
        assert_eq!(Dialect::of(text).map(|(found, range)| (found, &text[range])), Some((dialect, sign)));
    }
}

#[test]
fn wgsl_and_slips_in_it_are_none() {
    for text in [
        "// {{ a }} uniform x: f32;",
        "fn f() {{ a = 1; }} fn g() {{ return }} fn h() {{ f() }}",
        "fn f() -> f32 { PI }",
        "@group(0) @binding(0) uniform x: f32;",
        "uniform x: f32; @fragment fn f() -> @location(0) vec4f {}",
        "struct S { varying: f32 } fn f(vertexInputs: S) { _ = vertexInputs.varying; }",
        "import a::{SIZE};",
        "fn f(@in a: f32) {}",
        "#include \"common.wgsl\"\n#include <common>\nconst a = #{SIZE};",
    ] {
        assert_eq!(Dialect::of(text), None, "{text}");
    }
}
