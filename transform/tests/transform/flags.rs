//! Refactorings in conditional code. `|` stands for a line break.

use crate::fixture::{check_bodies, refactored};
use crate::words;

const CONTEXT: &str = "var<private> g: i32;
#ifdef A|alias T = f32; const N = 1;|#else|alias T = i32; const N = 2u;|#endif
struct S { always: i32,|#ifdef A|some: i32, either: i32,|#else|either: f32,|#endif|}
fn touch(p: ptr<function, i32>) -> i32 {|#ifdef A|g++; *p = 1;|#endif|return 0; }
virtual fn open() -> i32 { return 1; }
fn f(n: i32, t: T, s: S) {|";

#[track_caller]
fn check(title: &str, cases: &[(&str, &str)]) {
    check_bodies(title, &CONTEXT.replace('|', "\n"), cases, |body| body.replace('|', "\n") + "\n");
}

#[test]
fn an_edit_must_suit_every_choice_of_branches() {
    check(
        "Inline",
        &[
            ("let $a = n + 1;|#ifdef B|g = a;|#else|g = -a;|#endif", "#ifdef B g = n + 1; #else g = -(n + 1); #endif"),
            ("#ifdef B|let $a = n;|g = a;|#endif", "#ifdef B g = n; #endif"),
            ("let $a = g;|#ifdef B|g++;|#endif|_ = a;", ""),
            ("#ifdef B|let $a = n;|#else|let a = 2;|#endif|g = a;", ""),
            ("let $a = n; {|#ifdef B|let n = 2;|#endif|g = a; }", ""),
            ("let $a = n; @if(B) g = a; g += a;", "@if(B) g = n; g += n;"),
        ],
    );
    check("Change", &[("var $v = n;|#ifdef B|v++;|#endif|g = v;", "")]);
    check("Remove", &[("let $a = n;|#ifdef B|g = a;|#endif", "")]);
    check(
        "Replace",
        &[
            ("var v = 1;|#ifdef B|v = 2;|#endif|g = $v;", ""),
            ("let a = 1;|#ifdef B|g = $a;|#endif", "let a = 1; #ifdef B g = 1i; #endif"),
        ],
    );
}

#[test]
fn conditions_stay_whole() {
    check("Invert", &[("$if n < 1 {|#ifdef B|g++;|#endif|} else {}", "if n >= 1 {} else { #ifdef B g++; #endif }")]);
    check("Extract into a f", &[("#ifdef B|$g++;|#endif|g--;$", "")]);
    check(
        "Extract into a v",
        &[
            (
                "g = $n * 2$;|#ifdef B|let value = 1;|#endif",
                "let value_2 = n * 2; g = value_2; #ifdef B let value = 1; #endif",
            ),
            ("@if(B) g = $n * 2$;", ""),
        ],
    );
}

#[test]
fn nothing_rests_on_a_type_or_a_body_that_a_flag_changes() {
    check(
        "Add the type",
        &[
            ("let $a = s.always;", "let a: i32 = s.always;"),
            ("let $a = s;", "let a: S = s;"),
            ("let $a = s.either;", ""),
            ("let $a = t;", ""),
            ("let $a = N;", ""),
        ],
    );
    check("Invert", &[("$if t < t {} else { g++; }", "if !(t < t) { g++; } else {}")]);
    check(
        "Inline",
        &[
            ("var v = 0; let $a = g; touch(&v); _ = a;", ""),
            ("var v = 0; let $a = v; touch(&v); _ = a;", ""),
            ("var v = 0; let $a = n; touch(&v); _ = a;", "var v = 0; touch(&v); _ = n;"),
            ("var v = 0; _ = $touch(&v);", ""),
            ("let $a = N; _ = a;", ""),
            ("_ = $open();", ""),
        ],
    );
    check("Replace", &[("_ = $S();", ""), ("var z: S; _ = $z;", ""), ("_ = $open();", "")]);
}

#[test]
fn among_many_branches_only_what_one_statement_decides_is_offered() {
    let branches: String = (0..8).map(|flag| format!("#ifdef F{flag}|g++;|#endif|")).collect();
    let start = format!("{branches}#ifdef B|let two = 1;|#else|let two = 1.0;|#endif|let one = n;|");
    for (title, body, expected) in [
        ("Add the type", "let $a = one;", Some("let a: i32 = one;")),
        ("Add the type", "let $a = two;", None),
        ("Add the type", "var<function> v = n; let $a = v;", Some("var<function> v = n; let a: i32 = v;")),
        ("Add the type", "#ifdef B|var< function > v = 1;|#else|var< function > v = 1.0;|#endif|let $a = v;", None),
        ("Swap", "g = one $* 2;", Some("g = 2 * one;")),
        ("Swap", "g = one $+ n|#ifdef C|* 2|#endif|;", None),
        ("Extract into a v", "g = $one * 2$;", Some("let value = one * 2; g = value;")),
        ("Inline", "let $a = n; g = a;", None),
    ] {
        let result = refactored(title, &format!("{CONTEXT}{start}{body}|}}").replace('|', "\n"));
        let result = result.map(|text| words(&text[CONTEXT.len() + start.len()..text.len() - 1]));
        assert_eq!(result.as_deref(), expected, "{body}");
    }
}

#[test]
fn parameters_move_in_every_branch() {
    let moved = |calls: &str| {
        let text = format!("fn f($a: i32, b: i32) {{}} fn u() {{|{calls}|}}").replace('|', "\n");
        refactored("Move", &text).map(|text| words(text.split_once("fn u()").unwrap().1))
    };
    assert_eq!(
        moved("#ifdef A|f(1, 2);|#else|f(3, 4);|#endif").unwrap(),
        "{ #ifdef A f(2, 1); #else f(4, 3); #endif }"
    );
    assert_eq!(moved("f(|#ifdef A|1,|#else|2,|#endif|3);"), None);
    let two_heads = "#ifdef A|fn f($a: i32, b: i32) {|#else|fn f(a: u32, b: u32) {|#endif|} fn u() { f(1, 2); }";
    assert_eq!(refactored("Move", &two_heads.replace('|', "\n")), None);
    assert_eq!(moved("#define BOTH f(1, 2)"), None);
}
