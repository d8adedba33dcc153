//! The outline, folding, selection and semantic tokens.

use expect_test::expect;
use shaderd_ide::folding::folds;
use shaderd_ide::outline::{outline, search};
use shaderd_ide::selection::selections;
use shaderd_ide::tokens::tokens;

use crate::fixture::{self, at, everything, outlined};

const SHADER: &str = "struct Light { light_color: vec3f } const N = 1u; override o = 1.0; const_assert true;
    @group(0) @binding(0) var<uniform> u: Light; @group(0) @binding(1) var<storage, read_write> s: f32;
    @compute @workgroup_size(N) fn shade(@builtin(workgroup_id) p: vec3u) { var v = sin(o); let l = p.x; s = v; } fn";

#[test]
fn the_outline() {
    let entries = at(SHADER, |analysis, _| outline(analysis));
    let lines = entries.iter().flat_map(|it| [it].into_iter().chain(&it.children));
    let lines = lines.map(|it| format!("{:?} {} {}", it.kind, it.name, it.detail.as_deref().unwrap_or("-")) + "\n");
    expect![[r#"
        Struct Light -
        Member light_color vec3f
        Const N u32
        Override o f32
        Resource u Light
        Resource s f32
        Function shade @compute fn(vec3u)
    "#]]
    .assert_eq(&lines.collect::<String>());
}

#[test]
fn a_search_finds_members_too() {
    let hits = at(SHADER, |analysis, _| search(analysis, "lig"));
    let hits: Vec<_> = hits.iter().map(|hit| (hit.entry.name.as_str(), hit.container.as_deref())).collect();
    assert_eq!(hits, [("Light", None), ("light_color", Some("Light"))]);
}

#[test]
fn what_each_name_is() {
    let lines = at(SHADER, |analysis, _| {
        let lines =
            tokens(analysis, everything(analysis)).into_iter().filter(|it| it.range.start() > 205.into()).map(|it| {
                let flags = [(it.is_builtin, " builtin"), (it.is_mutable, " mutable"), (it.is_global, " global")];
                let flags: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
                format!("{} {:?} {:?}{flags}\n", &analysis.text()[it.range], it.kind, it.access)
            });
        lines.collect::<String>()
    });
    expect![[r#"
        N Const Read global
        shade Function Declaration global
        builtin Attribute Read builtin
        workgroup_id Enumerant Read builtin
        p Parameter Declaration
        vec3u Type Read builtin
        v Variable Declaration mutable
        sin Function Read builtin
        o Override Read global
        l Let Declaration
        p Parameter Read
        x Member Read builtin
        s Resource Write mutable global
        v Variable Read mutable
    "#]]
    .assert_eq(&lines);
}

#[test]
fn folding() {
    for fixture in [
        "‹// a\r\n// b›\r\n\r\n// c\r\nstruct S ‹{\r\n a: f32, // d\r\n // e›\r\n}",
        "fn f‹(\n a: f32,›\n) {} ‹/* a\n b */› const c = array‹(\n 1, 2›); fn g() ‹{\n let a = 1;›",
    ] {
        fixture::check(fixture, false, |analysis, _| outlined(analysis, folds(analysis).iter().map(|fold| fold.range)));
    }
    assert_eq!(at("fn f() {\n if true {\n  return;\n } else {\n }\n}", |analysis, _| folds(analysis).len()), 2);
}

#[test]
fn selection_grows_by_the_tree() {
    let steps = at("const b = 1; fn f() { let a = max(b$0 * 2, 3); _ = a; }", |analysis, offset| {
        selections(analysis, offset)
            .into_iter()
            .map(|range| analysis.text()[range].to_owned() + "\n")
            .collect::<String>()
    });
    expect![[r#"
        b
        b * 2
        b * 2, 3
        (b * 2, 3)
        max(b * 2, 3)
        let a = max(b * 2, 3);
        let a = max(b * 2, 3); _ = a;
        { let a = max(b * 2, 3); _ = a; }
        fn f() { let a = max(b * 2, 3); _ = a; }
        const b = 1; fn f() { let a = max(b * 2, 3); _ = a; }
    "#]]
    .assert_eq(&steps);
}
