//! Refactorings in plain code.

use shaderd_analysis::{Options, Rule, Workspace};

use crate::fixture::{check_bodies, refactored};
use crate::words;

const CONTEXT: &str = "var<private> g: i32; override O = 1;
fn bump() -> i32 { g++; return g; }
fn twice(x: i32) -> i32 { return x * 2; }
fn half(x: f32) -> f32 { return x / 2; }
fn set_to(p: ptr<function, i32>, n: i32) { let t = n + 1; *p = t; }
fn f(n: i32, x: f32, b: bool) {";

#[track_caller]
fn check(title: &str, cases: &[(&str, &str)]) {
    check_bodies(title, CONTEXT, cases, |body| format!(" {body} "));
}

#[test]
fn values() {
    check(
        "Replace with",
        &[
            ("g = $twice(3) + 1;", "g = 7i;"),
            ("let a = -2; g = n-$a;", "let a = -2; g = n- -2i;"),
            ("let a = 2147483647; g = a $+ 1;", "let a = 2147483647; g = i32(-2147483648);"),
            ("let a = 0; g = n / $a;", ""),
            ("let a = 2; g = O * $a;", ""),
            ("let a = 2u; g = (1 << $a) / n;", "let a = 2u; g = 4i / n;"),
            ("g = $O + 1;", ""),
            ("g = $bump() * 0;", ""),
            ("g = 1 $+ /* why */ 2;", ""),
        ],
    );
}

#[test]
fn inlining_a_variable() {
    check(
        "Inline",
        &[
            ("let $a = n + 1; g = a * a;", "g = (n + 1) * (n + 1);"),
            ("let $a = n - 1; g = 5 - a;", "g = 5 - (n - 1);"),
            ("let $a = 7; _ = f32(a / 2);", "_ = f32(7i / 2);"),
            ("let $a: f32 = 1 + 2; _ = a / 2;", "_ = f32(1 + 2) / 2;"),
            ("let $a = n < 1; _ = vec2(a, n > 2);", "_ = vec2((n < 1), n > 2);"),
            ("let $a = bump(); g = a;", "g = bump();"),
            ("let $a = bump(); g += a;", ""),
            ("let $a = bump(); _ = g + a;", ""),
            ("let $a = bump(); _ = b && a > 0;", ""),
            ("let $a = bump(); _ = a + a;", ""),
            ("let $a = g; bump(); _ = a;", ""),
            ("var v = 1; let p = &v; let $a = v; *p = 2; g = a;", ""),
            ("var v = 1; let $a = v; for (; v < 9; v++) { g = a; }", ""),
            ("var v = array(1, 2); let $a = v; v[0] = 3; g = a[n];", ""),
            ("let $a = n; { let n = 2; g = a + n; }", ""),
            ("let $a = 3u; _ = (1 << a) * 1000000000 / 7;", ""),
            ("let $a = O - 1; g = n / a;", ""),
            ("let $a = dpdx(x); if b { g = i32(a); }", ""),
        ],
    );
}

#[test]
fn inlining_a_function() {
    check(
        "Inline",
        &[
            ("g = $twice(n + 1) * 3;", "g = (n + 1) * 2 * 3;"),
            ("_ = $half(1);", "_ = 1.0f / 2;"),
            ("g = $twice(bump());", "let x_2 = bump(); let twice_result = x_2 * 2; g = twice_result;"),
            ("var t = 0; $set_to(&t, 1);", "var t = 0; let p = &t; let n_2: i32 = 1; let t_2 = n_2 + 1; *p = t_2;"),
            ("_ = g + $bump();", ""),
            ("while $bump() < 3 {}", ""),
            ("let g = 1; _ = $bump();", ""),
        ],
    );
}

#[test]
fn inlining_a_function_that_returns_early() {
    for (body, expected) in [
        (
            "if a > 0 { return 1; } if a < 0 { return -1; } return 0;",
            "if a > 0 { h_result = 1; } else if a < 0 { h_result = -1; } else { h_result = 0; }",
        ),
        (
            "switch a { case 0 { return 5; } default { if a > 9 { return 6; } return a; } }",
            "switch a { case 0 { h_result = 5; } default { if a > 9 { h_result = 6; break; } h_result = a; } }",
        ),
        (
            "while g < 9 { if g == a { return g; } g++; } return 0;",
            "var h_done = false; while g < 9 { if g == a { h_result = g; h_done = true; break; } g++; } \
             if !h_done { h_result = 0; }",
        ),
        (
            "loop { while g < a { return 1; } g--; }",
            "var h_done = false; loop { while g < a { h_result = 1; h_done = true; break; } if h_done { break; } g--; }",
        ),
    ] {
        let text = format!("var<private> g: i32; fn h(a: i32) -> i32 {{ {body} }}\nfn f(n: i32) {{ _ = $h(n); }}");
        let result = words(refactored("Inline", &text).unwrap().split_once("fn f(n: i32)").unwrap().1);
        assert_eq!(result, format!("{{ let a = n; var h_result: i32; {expected} _ = h_result; }}"));
    }
    let guards = "if g > 0 { return; } g++; ".repeat(4);
    assert_eq!(refactored("Inline", &format!("var<private> g: i32; fn h() {{ {guards} }} fn f() {{ $h(); }}")), None);
}

#[test]
fn inlined_code_keeps_its_layout_and_comments() {
    let callee = "var<private> g: i32;\nfn h() {\n\tif g > 0 {\n\t\treturn; // done\n\t}\n\t// Count.\n\tg++;\n}\n";
    let expected = "fn f() {\n\tif g > 0 {\n\t\t// done\n\t} else {\n\t\t// Count.\n\t\tg++;\n\t}\n}\n";
    assert_eq!(
        refactored("Inline", &format!("{callee}fn f() {{\n\t$h();\n}}\n")).unwrap(),
        format!("{callee}{expected}")
    );
}

#[test]
fn a_comment_after_an_early_return_stays_out_of_the_else() {
    let text = "var<private> g: i32; fn h() {\n  if g > 0 { return; } // enough\n  g++;\n} fn f() { $h(); }";
    assert!(words(&refactored("Inline", text).unwrap()).ends_with("{ if g > 0 { } // enough else { g++; } }"));
}

#[test]
fn extracting_a_name() {
    check(
        "Extract into a v",
        &[
            ("let value = 1; g = $n * 2$ + value;", "let value = 1; let value_2 = n * 2; g = value_2 + value;"),
            ("_ = bump() + $g$;", ""),
            ("_ = b || $bump() > 0$;", ""),
            ("while $g < 3$ { g++; }", ""),
            ("$g$ = 1;", ""),
        ],
    );
    check("Extract into a c", &[("_ = x * $(1 + 2)$;", "const VALUE = 1 + 2; _ = x * VALUE;")]);
}

#[test]
fn extracting_a_function() {
    let text = "fn f(n: i32) -> i32 {\n  var s = 0;\n  $s += n; // more\n  let d = s * 2;$\n  return d;\n}\n";
    let expected = "fn f(n: i32) -> i32 {\n  var s = 0;\n  let d = extracted(n, &s);\n  return d;\n}\n
fn extracted(n: i32, s: ptr<function, i32>) -> i32 {\n  *s += n; // more\n  let d = *s * 2;\n  return d;\n}\n";
    assert_eq!(refactored("Extract into a f", text).unwrap(), expected);
    check("Extract into a f", &[("$if b { return; }$ g = 1;", "")]);
}

#[test]
fn declarations() {
    check(
        "Change",
        &[
            ("var $a = n; g = a;", "let a = n; g = a;"),
            ("var $a = 0; g = n / a;", ""),
            ("var $a = 1u; let c = a + 31; g = n << c;", ""),
            ("var $a = n; set_to(&a, 1);", ""),
            ("let $a = 7; g = a;", "const a: i32 = 7; g = a;"),
            ("let $a = 0; g = n / a;", ""),
        ],
    );
    check("Add the type", &[("let $a = vec2(x);", "let a: vec2f = vec2(x);"), ("const $a = 1;", "")]);
}

#[test]
fn conditions_and_operands() {
    check(
        "Invert",
        &[
            ("$if n < 1 { g = 1; } else { /* two */ }", "if n >= 1 { /* two */ } else { g = 1; }"),
            ("$if x < 1 { g = 1; } else {}", "if !(x < 1) {} else { g = 1; }"),
        ],
    );
    check(
        "Swap",
        &[
            ("_ = n + 1 $< g;", "_ = g > n + 1;"),
            ("_ = x + 1 $+ x;", "_ = x + (x + 1);"),
            ("_ = g $+ bump();", ""),
            ("_ = mat2x2f() $* vec2(x);", ""),
            ("_ = n $- 1;", ""),
        ],
    );
    check("Remove", &[("$if 1 > 2 { g = 1; } else { g = 2; }", "{ g = 2; }"), ("$if O > 2 { g = 1; }", "")]);
}

#[test]
fn loops() {
    check(
        "Change to",
        &[
            (
                "$for (var i = 0; i < n; i++) { g += i; }",
                "{ var i = 0; loop { if i >= n { break; } g += i; continuing { i++; } } }",
            ),
            ("$while b { bump(); }", "loop { if !b { break; } bump(); }"),
            ("$for (var i = 0; i < n; i++) { var i = 2; }", ""),
            ("$loop { if !b { break; } bump(); }", "while b { bump(); }"),
            (
                "var i = 0; $loop { if i >= n { break; } g += i; continuing { i++; } }",
                "for (var i = 0; i < n; i++) { g += i; }",
            ),
            ("$loop { if b { break; } let n = 2; continuing { g += n; } }", ""),
        ],
    );
}

#[test]
fn parameters() {
    let text = "var<private> g: i32; fn h() -> i32 { g++; return 1; } fn f($a: i32, b: i32) {} fn u() { f(g, 2); }";
    assert!(refactored("Move", text).unwrap().ends_with("fn f(b: i32, a: i32) {} fn u() { f(2, g); }"));
    assert_eq!(refactored("Move", &text.replace("g, 2)", "g, h())")), None);
    let nested = "fn f($a: bool, b: bool) -> bool { return a; } fn u(n: i32) { f(f(n > 1, n < 2), true); }";
    assert!(refactored("Move", nested).unwrap().ends_with("{ f(true, f((n < 2), (n > 1))); }"));
}

#[test]
fn nothing_rests_on_a_flag_or_drops_a_binding() {
    let flagged = "#ifdef A\nconst N = 1;\n#else\nconst N = 2;\n#endif\nconst M = 3;\nfn f() -> i32 { return $N + 1; }";
    assert_eq!(refactored("", flagged), None);
    assert!(refactored("Replace", &flagged.replace("$N", "$M")).unwrap().ends_with("return 4; }"));
    assert_eq!(refactored("Remove", "@group(0) @binding(0) var<uniform> u: f32; fn f() { $_ = u; }"), None);
}

#[test]
fn moved_code_keeps_its_filters() {
    const OFF: &str = "@diagnostic(off, derivative_uniformity)";
    let inlined = |callee: &str, caller: &str| {
        refactored(
            "Inline",
            &format!("{callee} fn d(x: f32) -> f32 {{ return dpdx(x); }} {caller} fn f(x: f32) {{ _ = $d(x); }}"),
        )
    };
    assert_eq!([(OFF, ""), ("", OFF), (OFF, OFF)].map(|(a, b)| inlined(a, b).is_some()), [false, false, true]);
    for (function, statement) in [(OFF, ""), ("@diagnostic(error, derivative_uniformity)", OFF)] {
        let text = format!("{function} fn f(c: bool, x: f32) {{ {statement} if c {{ $_ = dpdx(x);$ }} }}");
        assert!(refactored("Extract into a f", &text).unwrap().contains(&format!("{OFF}\nfn extracted(")));
    }
    let early = format!("fn h(c: bool, x: f32) {{ {OFF} if c {{ return; }} _ = dpdx(x); }} fn f() {{ $h(true, 1); }}");
    assert_eq!(refactored("Inline", &early), None);
    check("Extract into a v", &[(&format!("{OFF} if $dpdx(x)$ > 0 {{ g = 1; }}"), "")]);
    check("Remove the code", &[(&format!("$switch 1 {OFF} {{ default {{ g = i32(dpdx(x)); }} }}"), "")]);
}

#[test]
fn a_new_name_is_no_macro() {
    let text = "#define VALUE 3\n#define value f(1)\nfn f(n: i32) -> i32 { return n * (1 + 2) * (n + 2); }";
    let extracted = |part: &str| refactored("Extract into a", &text.replace(part, &format!("${part}$"))).unwrap();
    assert!(extracted("(1 + 2)").contains("const VALUE_2 ="));
    assert!(extracted("(n + 2)").contains("let value_2 ="));
}

#[test]
fn parameters_do_not_move_away_from_comments() {
    for (parameters, arguments) in [
        ("/* m */ $a: i32, b: i32", "1, 2"),
        ("$a: i32, b: i32, // s\n", "1, 2"),
        ("$a: i32, b: i32", "/* a */ 1, 2"),
        ("$a: i32, b: i32", "1, 2 /* b */"),
    ] {
        assert_eq!(refactored("Move", &format!("fn f({parameters}) {{}} fn u() {{ f({arguments}); }}")), None);
    }
}

#[test]
fn the_branch_that_is_kept_keeps_its_comments() {
    check(
        "Remove the code",
        &[
            ("$if true /* always */ { g = 1; } // note\n else { g = 2; }", "/* always */ { g = 1; } // note"),
            ("$if false { g = 1; }\n// slow\nelse { g = 2; }", "// slow { g = 2; }"),
            (
                "$switch 1 {\n// none\ncase 0 {}\n// fast\ncase 1 { g = 1; }\n// rest\ndefault {} }",
                "// fast { g = 1; }",
            ),
        ],
    );
}

#[test]
fn the_fix_of_a_constant_condition_cuts_no_comment_of_the_branch() {
    let has_fix = |body: &str| {
        let mut workspace = Workspace::default();
        let source = workspace.add(format!("fn f() {{ {body} }}"), Options::default());
        let found = workspace.analyze(source).diagnostics();
        found.iter().find(|it| it.rule == Rule::ConstantCondition).unwrap().fix.is_some()
    };
    let bodies = ["if 1 < 2 {} // note\nelse {}", "if 1 > 2 {} /* note */ else {}", "if 1 < 2 {} else { /* gone */ }"];
    assert_eq!(bodies.map(has_fix), [false, false, true]);
}
