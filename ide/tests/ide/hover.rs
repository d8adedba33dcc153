use expect_test::{Expect, expect};
use shaderd_analysis::Options;
use shaderd_ide::hover::hover;

use crate::fixture::{at, configured};

fn markdown(fixture: &str) -> String {
    at(fixture, |analysis, offset| hover(analysis, offset).map(|it| it.documentation.markdown()).unwrap_or_default())
}

/// The paragraphs of the plain text, between bars.
#[track_caller]
fn check(fixture: &str, expected: Expect) {
    let text = at(fixture, |analysis, offset| hover(analysis, offset).map(|it| it.documentation.plain()));
    expected.assert_eq(&text.unwrap_or_default().replace("\n\n", " | ").replace("https://www.w3.org/TR/WGSL/", ""));
}

#[test]
fn a_constant() {
    let expected = "```wgsl\nconst TILE: u32 = 16u\n```\n\nOne side.\n\nHexadecimal: `0x10`";
    assert_eq!(markdown("/// One side.\nconst TILE = 1u << 4u; const B = TI$0LE;"), expected);
    check("const A$0 = vec2i(-1, 255);", expect!["const A: vec2i = vec2i(-1, 255) | Hexadecimal: 0xFFFFFFFF, 0xFF"]);
    check(
        "const A = 1 + 2; fn f(x: f32) { _ = x * A$0; }",
        expect!["const A = 3 | Type: abstract-int | Hexadecimal: 0x3 | Used here as 3.0f"],
    );
    check("const A$0 = missing;", expect!["const A"]);
}

#[test]
fn an_override_has_only_a_default() {
    check(
        "@id(3) override gain$0 = 0.5 * 3;",
        expect!["override gain: f32 = 1.5f | This is its default. The host can set another value under the id 3."],
    );
    check("override n$0: u32;", expect!["override n: u32 | The host sets its value."]);
    check(
        "override n = 1u; fn f() { let m$0 = n + 1; }",
        expect![
            "let m: u32 = 2u | Hexadecimal: 0x2 | This value depends on the default of an override, which the host can replace."
        ],
    );
    let options = Options { overrides: [("n".into(), 2.0)].into(), ..Options::default() };
    let text = configured(options, "override n$0 = 1.0;", |it, at| hover(it, at).unwrap().documentation.plain());
    assert_eq!(text, "override n: f32 = 2.0f\n\nThis is its configured value. The host can set another.");
}

#[test]
fn declarations() {
    check(
        "@group(0) @binding(1 + 1) var<storage> b$0: array<vec3f>;",
        expect!["@group(0) @binding(2) var<storage, read> b: array<vec3f> | 16 bytes an element, aligned to 16"],
    );
    check(
        "struct S$0 { a : f32, /* x */ @align(16) b: vec2f }",
        expect![[r#"
            struct S {
                a: f32,
                @align(16) b: vec2f,
            } | 32 bytes, aligned to 16 | | Member | Offset | Size | Alignment | Padding | Stride |
            | ------ | ------ | ---- | --------- | ------- | ------ |
            | a      | 0      | 4    | 4         | 12      |        |
            | b      | 16     | 8    | 16        | 8       |        |"#]],
    );
    check(
        "struct S { a: f32, b: vec3f } const c = S(1, vec3(2)).b$0;",
        expect![[r#"
            b: vec3f | Value: vec3f(2.0, 2.0, 2.0) | At offset 16 of S, 12 bytes | | Member | Offset | Size | Alignment | Padding | Stride |
            | ------ | ------ | ---- | --------- | ------- | ------ |
            | b      | 16     | 12   | 16        | 4       |        |"#]],
    );
    check("alias A$0 = vec4<f32>;", expect!["alias A = vec4f"]);
    check(
        "@must_use fn f$0(a: f32,\n  b: u32) -> f32 { return a; }",
        expect![[r#"
        @must_use
        fn f(a: f32, b: u32) -> f32"#]],
    );
    check("fn f(a: f32) { var v$0 = 1.0; }", expect!["var v: f32"]);
    check("fn f(a: f32) { let l$0 = 1.0 / 4; }", expect!["let l: f32 = 0.25f"]);
    check("fn f(a: vec3u) { _ = a.xy$0; }", expect!["xy: vec2u"]);
}

#[test]
fn a_builtin_shows_the_overload_chosen() {
    check(
        "fn f(v: vec3f) { _ = mi$0x(v, v, 0.5); }",
        expect![
            "fn mix(a: vec3f, b: vec3f, t: f32) -> vec3f | The blend that is a when t is 0 and b when t is 1. | #mix-builtin"
        ],
    );
    check(
        "const c = ma$0x(1u, 17);",
        expect![
            "fn max(a: u32, b: u32) -> u32 | Value: 17u | Hexadecimal: 0x11 | The larger of a and b. | #max-float-builtin"
        ],
    );
    check(
        "fn f() { _ = dp$0dx(",
        expect![
            "fn dpdx(x: f32 | vecNf) -> f32 | vecNf | How much x changes from one pixel to the next on the right. | Only in fragment shaders. | #dpdx-builtin"
        ],
    );
    check(
        "fn f(v: vec2f) { _ = vec$03(v, 1); }",
        expect![
            "fn vec3(xy: vec2f, z: f32) -> vec3f | A vector of scalars, whose components are xyzw or rgba. | #vector-types"
        ],
    );
    check(
        "var<private> a: arr$0ay<f32, 2 * 2>;",
        expect![
            "array<f32, 4> | array<T, N> holds N elements. array<T> fills the storage buffer bound to it. | #array-types"
        ],
    );
}

#[test]
fn words() {
    check(
        "$0@compute fn f() {}",
        expect!["@compute | Makes the function the entry point of a compute shader. | #compute-attr"],
    );
    check(
        "struct S { @builtin(subgroup_id$0) a: u32 }",
        expect![
            "@builtin(subgroup_id): u32 | The subgroup's position within its workgroup. | Input of compute shaders. | Needs enable subgroups;. | #subgroup-id-builtin-value"
        ],
    );
    check("enable f1$06;", expect!["f16 | The 16-bit floating-point type f16."]);
    check(
        "var<pri$0vate> a: f32;",
        expect!["private | Module-scope memory of which each invocation has its own copy. | #address-space"],
    );
}

#[test]
fn any_expression() {
    check("fn f(v: vec3f) { _ = v$0*2; }", expect!["vec3f"]);
    check("const c: u32 = 3 $0* 7;", expect!["u32 | Value: 21u | Hexadecimal: 0x15"]);
    check("fn f(x: f32) { _ = x + $01; }", expect!["f32 | Value: 1.0f"]);
    check("const c = 1 + /* $0 */ 2;", expect![[""]]);
}

#[test]
fn the_comment_above_or_beside() {
    let comment = |fixture: &str| markdown(fixture).split_once("\n```").unwrap().1.trim().to_owned();
    assert_eq!(comment("// Licence.\r\n\r\n// One,\r\n// two.\r\nfn f$0() {}"), "One,  \ntwo.");
    assert_eq!(comment("/**\n * Block.\n */\nfn f$0() {}"), "Block.");
    assert_eq!(comment("const a = 1f; // Of a.\nconst b$0 = 2f;"), "");
    assert_eq!(comment("const a$0 = 1f; // Of a.\nconst b = 2f;"), "Of a.");
    assert_eq!(comment("struct S {\n a: bool, // Of a.\n // Of b.\n b$0: bool }"), "Of b.");
    assert_eq!(comment("fn f() {\n // Twice.\n var x = 2; x$0++; }"), "Twice.");
}

#[test]
fn comments_stay_text() {
    let text = markdown("// # a*b*c <b> ![x](y) `z` _w_ a_b &amp; a && b\n// 1. one\n// ```\nfn f$0() {}");
    expect![[r#"
        ```wgsl
        fn f()
        ```

        \# a\*b\*c \<b> !\[x\](y) \`z\` \_w\_ a_b \&amp; a && b  
        1\. one  
        \`\`\`"#]]
    .assert_eq(&text);
}
