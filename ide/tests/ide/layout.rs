use expect_test::{Expect, expect};
use shaderd_ide::hover::hover;

use crate::fixture::at;

#[track_caller]
fn table(fixture: &str, expected: Expect) {
    let text = at(fixture, |analysis, offset| hover(analysis, offset).unwrap().documentation.markdown());
    expected.assert_eq(
        &text.lines().filter(|line| line.starts_with('|')).map(|line| format!("{line}\n")).collect::<String>(),
    );
}

#[test]
fn a_structure_or_a_member_shows_its_layout() {
    table(
        "struct S$0 { a: f32, @size(20) b: vec3f, m: mat2x3f, rest: array<vec3u> }",
        expect![[r#"
        | Member | Offset | Size | Alignment | Padding | Stride |
        | ------ | ------ | ---- | --------- | ------- | ------ |
        | `a`    | 0      | 4    | 4         | 12      |        |
        | `b`    | 16     | 12   | 16        | 20      |        |
        | `m`    | 48     | 32   | 16        |         | 16     |
        | `rest` | 80     |      | 16        |         | 16     |
    "#]],
    );
    table(
        "struct S { a$0: f32, b: vec2f }",
        expect![[r#"
        | Member | Offset | Size | Alignment | Padding | Stride |
        | ------ | ------ | ---- | --------- | ------- | ------ |
        | `a`    | 0      | 4    | 4         | 4       |        |
    "#]],
    );
    table("struct S$0 { a: bool }", expect![""]);
}

#[test]
fn an_entry_point_lists_what_it_really_uses() {
    let shader =
        "@group(1) @binding(0) var<uniform> b: f32; @group(0) @binding(0) var<uniform> unused: f32; override n = 3;
        var<workgroup> tile: array<f32, n>; var<workgroup> sum: f32; fn f() { tile[0] = b + sum; }
        @compute @workgroup_size(1) fn main$0() { f(); }";
    table(
        shader,
        expect![[r#"
        | Uses   | As                         | Type            |
        | ------ | -------------------------- | --------------- |
        | `b`    | group 1, binding 0         | `f32`           |
        | `n`    | override                   | `i32`           |
        | `tile` | workgroup, 12 bytes        | `array<f32, n>` |
        | `sum`  | workgroup, 4 bytes         | `f32`           |
        |        | workgroup, 32 bytes in all |                 |
    "#]],
    );
}
