//! The linker.

use expect_test::{Expect, expect};
use shaderd_analysis::Links;
use shaderd_compile::Module;
use shaderd_syntax::{TextRange, TextSize};

use crate::fixture::Fixture;

#[track_caller]
fn links(files: &[(&str, &str)], flags: &[&str], expected: Expect) {
    expected.assert_eq(&Fixture::new(files).link(flags));
}

#[test]
fn a_plain_source_is_its_own_text() {
    let text = "// é\r\nenable f16;\r\n\r\nconst unused = 1h;  ";
    assert_eq!(Fixture::new(&[("main", text)]).link(&["A"]), text);
}

#[test]
fn only_what_is_reached_is_taken_with_its_assertions_and_directives() {
    let main = "import package::a::{f as g};\nenable f16;\nfn main() { g(); _ = package::b::B; }\n";
    let a = "enable f16;\ndiagnostic(off, derivative_uniformity);\nconst N = 2;\nconst_assert N > 1;\nfn f() {}\nfn unused() {}";
    let b = "requires pointer_composite_access;\npublic const B = 1;\n@compute @workgroup_size(1) fn other() {}";
    links(
        &[("main", main), ("a", a), ("b", b)],
        &[],
        expect![[r#"
        diagnostic(off, derivative_uniformity);
        requires pointer_composite_access;
        enable f16;
        fn main() { f(); _ = B; }

        fn f() {}

        const B = 1;

        const_assert N > 1;

        const N = 2;
    "#]],
    );
}

#[test]
fn wesl_conditions_leave_no_trace() {
    let main = "struct S {\n  @if(A) a: f32,\n  @else b: f32,\n}\n@if(!A) const C = 1;\n@elif(B) const C = 2;\n@else {\nconst C = 3;\n}\n\
                fn f(@if(B) x: f32, y: f32) -> i32 {\n  @if(A) {\n    let v = C;\n  } @else {\n    let v = 0;\n  }\n  return v - constants::N;\n}\n";
    links(
        &[("main", main)],
        &["A", "N=-2"],
        expect![[r#"
        struct S {
          a: f32,
        }
        const C = 3;
        fn f( y: f32) -> i32 {
            let v = C;
          return v - (-2);
        }
    "#]],
    );
}

#[test]
fn preprocessor_branches_may_be_unbalanced() {
    let main = "#define TAPS 4\r\n#enable f16\r\nconst TAPS = #{TAPS}u + #SIZE;\r\nconst v =\r\n#if TAPS > 4\r\n  abs(\r\n#else ifdef FAST\r\n  sign(\r\n#else\r\n  sqrt(\r\n#endif\r\n  1h);\r\n";
    let linked = Fixture::new(&[("main", main)]).link(&["FAST", "SIZE=2"]);
    assert_eq!(linked, "enable f16;\nconst TAPS = 4u + 2;\r\nconst v =\r\n  sign(\r\n  1h);\r\n");
}

#[test]
fn macros_and_include_guards_work_in_the_order_of_the_text() {
    let main = "#define N 2\n#include \"a\"\n#include \"a\"\nconst x = TWICE(N + k) -MINUS;\n#undef N\n#define N 5\nconst y = N;\n";
    let a = "#ifndef A\n#define A\n#ifndef N\n#define N 9\n#endif\n#define TWICE(v) ((v) * 2)\n#define MINUS -1\nconst k = N;\noverride kept = 1;\nconst dropped = 1;\n#endif\n";
    links(
        &[("main", main), ("a", a)],
        &[],
        expect![[r#"
        const x = ((2 + k) * 2) - -1;
        const y = 5;

        override kept = 1;

        const k = 2;
    "#]],
    );
}

#[test]
fn names_change_only_where_they_must() {
    let main = "fn hash() -> f32 { let noise = 1.0; return noise + package::a::noise() + package::b::noise(); }\n\
                @fragment fn main(@builtin(position) p: vec4f) { _ = step(p, p); }\n";
    let a = "fn hash() -> f32 { let hash_2 = 1.0; return hash_2; }\nfn noise() -> f32 { return hash(); }";
    let b = "const position = 1.0;\nfn step() -> f32 { return position; }\nfn noise() -> f32 { return step(); }";
    let files = [("main", main), ("a", a), ("b", b)];
    links(
        &files,
        &[],
        expect![[r#"
        fn hash() -> f32 { let noise_3 = 1.0; return noise_3 + noise() + noise_2(); }
        @fragment fn main(@builtin(position) p: vec4f) { _ = step(p, p); }

        fn noise() -> f32 { return hash_3(); }

        fn noise_2() -> f32 { return step_2(); }

        fn hash_3() -> f32 { let hash_2 = 1.0; return hash_2; }

        fn step_2() -> f32 { return position; }

        const position = 1.0;
    "#]],
    );
    let renames = Fixture::new(&files).module(&[]).unwrap().linked.renames;
    expect!["noise>noise_2 hash>hash_3 step>step_2 noise>noise_3 "]
        .assert_eq(&renames.iter().map(|it| format!("{}>{} ", it.from, it.to)).collect::<String>());
}

#[test]
fn the_root_cannot_hide_a_builtin_from_a_module() {
    let a = ("a", "fn f() { _ = saturate(1.0); }");
    links(
        &[("main", "fn saturate() { package::a::f(); }\n"), a],
        &[],
        expect![[r#"
        fn saturate_2() { f(); }

        fn f() { _ = saturate(1.0); }
    "#]],
    );
    links(
        &[("main", "@fragment fn saturate() { package::a::f(); }\n"), a],
        &[],
        expect![[r#"
        ["saturate"]: `saturate` would hide the builtin that an imported module uses; rename it
    "#]],
    );
}

#[test]
fn an_override_replaces_a_virtual_function_everywhere_but_in_itself() {
    let main = "#import a\noverride fn a::seed() -> f32 { return a::seed() * 2; }\nfn main() { _ = a::noise(); }\n";
    let a = "#define_import_path a\nvirtual fn seed() -> f32 { return 1; }\nfn noise() -> f32 { return seed(); }";
    links(
        &[("main", main), ("a", a)],
        &[],
        expect![[r#"
        fn seed() -> f32 { return seed_2() * 2; }
        fn main() { _ = noise(); }

        fn seed_2() -> f32 { return 1; }

        fn noise() -> f32 { return seed(); }
    "#]],
    );
}

#[test]
fn a_member_of_a_group_takes_names_and_directives_from_the_others() {
    let mut fixture =
        Fixture::new(&[("main", "const a = b;\n"), ("first", "enable f16;\nconst b = 1h;\n"), ("group", "")]);
    let [main, first, group] = fixture.sources[..] else { unreachable!() };
    fixture.workspace.set_links(group, Links { preludes: vec![first, main], ..Links::default() });
    fixture.workspace.set_links(main, Links { contexts: vec![group], ..Links::default() });
    assert_eq!(fixture.link(&[]), "enable f16;\nconst a = b;\n\nconst b = 1h;\n");
}

#[test]
fn what_only_the_host_knows_is_named_at_the_use_that_leads_to_it() {
    let main = "const x = package::a::A + \u{1f}\u{1f} + constants::K;";
    links(
        &[("main", main), ("a", "const A = #{SIZE}u;\nconst B = #OTHER;")],
        &[],
        expect![[r##"
        ["\u{1f}\u{1f}"]: only the host knows the text that goes here
        ["package::a::A", "#{SIZE}u"]: `SIZE` has no value
        give it one with `-D SIZE=VALUE`, or in the `defines` setting
        ["constants::K"]: `K` has no value
        give it one with `-D K=VALUE`, or in the `defines` setting
    "##]],
    );
}

#[test]
fn an_error_in_a_module_shows_at_its_use() {
    links(
        &[("main", "import package::a::A;\nconst x = A;"), ("a", "const A = B;\nconst B: u32 = 1.5;")],
        &[],
        expect![[r#"
        ["A", "1.5"]: the value of this `const` must be `u32`, but this is a float
    "#]],
    );
}

#[test]
fn every_word_maps_back_to_its_source() {
    let mut fixture =
        Fixture::new(&[("main", "#import a::f as g\n#define N 7\nconst x = g + N;"), ("a", "/* é */ const f = 3;")]);
    let linked = fixture.module(&[]).unwrap().linked;
    for (word, origin) in [("x", "x"), ("f + 7", "g + N"), ("f = 3", "f = 3")] {
        let range = TextRange::at(TextSize::new(linked.code.text().find(word).unwrap() as u32), TextSize::of(word));
        assert_eq!(fixture.text(linked.origin(range)), origin);
    }
}

#[test]
fn other_flags_are_found_when_none_do_not_work() {
    let mut fixture =
        Fixture::new(&[("main", "#ifdef A\nconst N = 1;\n#endif\n@compute @workgroup_size(N) fn f() {}")]);
    assert!(fixture.module(&[]).is_err());
    let module = Module::likeliest(fixture.workspace.analyze(fixture.sources[0])).unwrap();
    assert!(module.linked.code.text().starts_with("const N"));
}

#[test]
fn macros_that_explode_are_refused() {
    let levels = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1));
    let main = format!("#define M0 {}\n{}const x = M39;", "1".repeat(1 << 16), levels.collect::<String>());
    links(
        &[("main", &main)],
        &[],
        expect![[r#"
        [""]: the linked module is larger than 16 MiB
    "#]],
    );
}
