use shaderd_ide::rename::rename;

use crate::fixture::{self, at, outlined};

#[track_caller]
fn renames(fixture: &str, new: &str) {
    fixture::check(fixture, false, |analysis, at| {
        let mut places = rename(analysis, at, new, &[analysis]).unwrap();
        places.sort_by_key(|place| place.range.start());
        outlined(analysis, places.iter().map(|place| place.range))
    });
}

#[track_caller]
fn refuses(fixture: &str, new: &str, why: &str) {
    let refusal = at(fixture, |analysis, at| rename(analysis, at, new, &[analysis])).unwrap_err();
    assert!(refusal.contains(why), "{refusal}");
}

#[test]
fn attribute_arguments_but_not_their_words() {
    renames("const ‹flat$0› = 1; struct S { @location(‹flat›) @interpolate(flat) flat: u32 }", "slot");
    renames("struct S { @builtin(position) ‹position›: vec4f } fn f(s: S) { _ = s.‹position$0›; }", "length");
}

#[test]
fn in_code_that_does_not_parse() {
    renames("const ‹a$0› = 1; fn f() { let b = 1 2 ‹a› x.a; let c = max(‹a›, ", "z");
}

#[test]
fn a_body_whose_head_is_in_a_branch_is_no_name() {
    renames("#ifdef A\nfn ‹f$0›() {\n#endif\n  return;\n}", "g");
    refuses("#ifdef A\nfn f() -> u32 {\n#endif\n  return a();\n return$0 a();\n}", "g", "no declared name");
}

#[test]
fn not_the_second_name_of_a_body() {
    refuses("#ifdef A\nfn a() {\n#else\nfn b$0() {\n#endif\n}\nfn c() { b(); }", "z", "under other flags");
}

#[test]
fn shadowing_that_captures_nothing() {
    renames("const a = 1; fn f() { _ = a; let ‹b$0› = a; _ = ‹b›; }", "a");
    renames("fn f() { { let a = 1; } let ‹b$0› = step(1, 2); }", "step");
    renames("const ‹a$0› = 1; fn f() { let b = ‹a›; }", "b");
    renames("fn f(‹a$0›: f32) {}", "f32");
    renames("const ‹a$0› = 1;", "größe");
}

#[test]
fn words_that_cannot_be_names() {
    for (new, why) in [
        ("loop", "keyword"),
        ("true", "keyword"),
        ("static", "reserved"),
        ("__x", "underscores"),
        ("sin", "predeclared"),
    ] {
        refuses("const a$0 = 1;", new, why);
    }
    for new in ["", "_", "1a", "a b", " b", "a.b", "b//", "a-b"] {
        refuses("const a$0 = 1;", new, "not an identifier");
    }
}

#[test]
fn what_the_user_did_not_declare() {
    for fixture in
        ["const a = si$0n(1);", "const a = vec2(1).x$0;", "@comp$0ute fn f() {}", "const a = modf(1.5).fr$0act;"]
    {
        refuses(fixture, "b", "part of WGSL");
    }
    refuses("con$0st a = 1;", "b", "no declared name");
    refuses("const a = miss$0ing;", "b", "no declared name");
}

#[test]
fn a_name_that_is_taken() {
    refuses("const a$0 = 1; fn b() {}", "b", "already declared");
    refuses("struct S { a$0: f32, b: f32 }", "b", "already a member");
    refuses("fn f(a$0: f32, b: f32) {}", "b", "already a parameter");
    refuses("fn f(a$0: f32) { let b = 1; }", "b", "in this scope, in `fn f(a: f32) { let b = 1; }`");
    refuses("fn f(b: f32) { let a$0 = 1; }", "b", "in this scope");
}

#[test]
fn a_name_that_would_capture_or_be_captured() {
    for fixture in [
        "const a$0 = 1; fn f(b: i32) { _ = a; }",
        "const a$0 = 1; fn f() { _ = b; }",
        "const b = 1; fn f() { let a$0 = 1; _ = b; }",
        "alias b = f32; fn f(a$0: f32) { var c: b; }",
        "fn f(a$0: f32) { { let b = 1; _ = a; } }",
        "fn f(b: f32) { { let a$0 = 1; _ = b; } }",
        "fn f(b: bool) { loop { let a$0 = true; continuing { break if b; } } }",
    ] {
        refuses(fixture, "b", "would mean another declaration");
    }
    refuses("fn f() { let a$0 = 1; _ = min(a, 2); }", "min", "would mean another declaration");
}

#[test]
fn in_every_conditional_branch() {
    let branches = |a: &str, b: &str| format!("\n#ifdef A\n{a}\n#else\n{b}\n#endif\n");
    renames(&format!("{} const y = ‹x›;", branches("const ‹x$0› = 1;", "const ‹x› = 2;")), "z");
    renames(&format!("{} fn f() {{ ‹g$0›(); }}", branches("fn ‹g›() {}", "fn ‹g›() {}")), "z");
    renames(&format!("fn f() {{ {} _ = ‹x›; }}", branches("let ‹x$0› = 1;", "let ‹x› = 2;")), "z");
    renames(&format!("struct S {{ {} }} const c = S().‹x›;", branches("‹x›: f32,", "‹x$0›: u32,")), "z");
    renames(&format!("{} const c = S().‹x›;", branches("struct S { ‹x›: f32 }", "struct S { ‹x$0›: u32 }")), "z");
    refuses(&format!("const a$0 = 1; fn f() {{ {} _ = a; }}", branches("", "let b = 1;")), "b", "would mean");
}

#[test]
fn one_of_two_declarations_that_clash() {
    renames("const a = 1; const ‹a$0› = 2; const b = a;", "c");
}

#[test]
fn a_declaration_outside_the_modules_given() {
    let refusal = at("const a = 1; const b = a$0;", |analysis, at| rename(analysis, at, "c", &[])).unwrap_err();
    assert_eq!(refusal, "`a` is declared in a file that rename cannot change.");
}

#[test]
fn in_a_branch_that_cannot_be_active() {
    renames("const ‹a$0› = 1;\n#if 0\nconst b = ‹a› + c.a;\n#endif\nfn f() {\n#if 0\n_ = ‹a›;\n#endif\n}", "z");
}

#[test]
fn in_macros_that_mean_it_wherever_they_are_used() {
    renames(
        "#define A (‹n› + v.n) // n\n#define B A\n#define F(n) n\nconst ‹n$0› = 1; fn f() { _ = B + F(‹n›); }",
        "z",
    );
    renames("#define UNUSED ‹n›\nconst ‹n$0› = 1;", "z");
    renames("#define A n\nconst ‹n$0› = 1; fn f(n: i32) { _ = A; }", "z");
    renames("#define A ‹n›\nconst n = 1; fn f(‹n$0›: i32) { _ = A; }", "z");
    renames("#define G s.‹gain›\n#define S s\nstruct T { ‹gain$0›: f32 } fn f(s: T) { _ = G + S.‹gain›; }", "z");
}

#[test]
fn a_macro_that_would_change_its_meaning() {
    for fixture in [
        "#define A n\nconst n$0 = 1; const m = A; fn f(n: i32) { _ = A; }",
        "#define A n\nconst n$0 = 1; fn f(z: i32) { _ = A; }",
        "#define A z\nconst z = 1; fn f(n$0: i32) { _ = A; }",
        "#define A(z) z + n\nconst n$0 = 1; const m = A(1);",
        "#define A let n = 2; _ = n\nconst n$0 = 1; fn f() { A; }",
        "#define z 2\nconst n$0 = 1;",
        "#define z 2\nstruct T { n$0: f32 }",
        "#define M n\nstruct T { n$0: f32 } fn f(s: T) { _ = s.M; }",
        "#define GET(s, m) s.m\nstruct T { n$0: f32 } fn f(s: T) { _ = GET(s, n); }",
    ] {
        refuses(fixture, "z", "the meaning of the macro in `#define");
    }
}

#[test]
fn a_member_of_a_value_of_unknown_type() {
    refuses(
        "#define S s\nstruct T { n$0: f32 } struct U { n: f32 } fn f(s: T) { _ = S.n; }",
        "z",
        "which `n` is meant",
    );
    refuses("#define S s\nstruct T { x$0: f32 } fn f(s: T) { _ = S.x; }", "z", "which `x` is meant");
}
