use shaderd_syntax::{SyntaxErrorKind, SyntaxKind, Tree, large_stack};

/// Checks that `text` has one error, whose message contains `message`, and returns the text as its fix leaves it.
#[track_caller]
fn one_error(text: &str, message: &str) -> Option<String> {
    let tree = Tree::parse(text);
    let errors: Vec<_> = tree.chunks().iter().flat_map(|c| c.errors.iter().map(|error| (c.start, error))).collect();
    let [(start, error)] = errors[..] else { panic!("{errors:#?}") };
    assert!(error.message.contains(message), "{}", error.message);
    error.fix.clone().map(|fix| fix.shifted(start).apply(text))
}

#[track_caller]
fn fixes(statement: &str, message: &str, fixed: &str) {
    let function = |body| format!("fn f() {{\n  {body}\n  g();\n}}");
    assert_eq!(one_error(&function(statement), message), Some(function(fixed)));
}

#[test]
fn habits_from_other_languages_are_repaired() {
    fixes("let a = b > 0 ? 1.0 : 2.0;", "select", "let a = select(2.0, 1.0, b > 0);");
    fixes("vec3 a = b;", "follows the name", "var a: vec3f = b;");
    fixes("const float A = 1.0;", "follows the name", "const A: f32 = 1.0;");
    fixes("if (a) return;", "braces", "if (a) { return; }");
    fixes("if (a = 1) {}", "==", "if (a == 1) {}");
    fixes("if a {} elif b {}", "else if", "if a {} else if b {}");
    fixes("for (int i = 0; i < 4; i++) {}", "follows the name", "for (var i: i32 = 0; i < 4; i++) {}");
    fixes("++i;", "follows", "i++;");
    fixes("let a = (float)b.x + 1;", "call", "let a = f32(b.x) + 1;");
    fixes("let a = +1;", "unary", "let a = 1;");
    fixes("retrun a;", "`return`", "return a;");
    fixes("let a = 1", "`;`", "let a = 1;");
    assert_eq!(one_error("struct S { a: f32; b: f32; }", "`,`").unwrap(), "struct S { a: f32, b: f32, }");
}

#[test]
fn select_is_not_offered_where_it_would_run_both_calls() {
    assert_eq!(one_error("fn f() { let a = b ? next() : 0; }", "select"), None);
}

#[test]
fn one_mistake_gives_one_error() {
    for (text, message) in [
        ("float area(float r) { return r; }", "fn area(name: Type) -> f32"),
        ("fn f() { let a = g(1 2); }", "`,` or `)`"),
        ("fn f() { let a = (1 + ; g(); }", "an expression"),
        ("fn f() { let a = {1, 2}; }", "calling its type"),
        ("fn f() { do { g(); } while (a); }", "no `do`"),
        ("fn f() { switch a { case 1: g(); break; default: g(); } }", "braces"),
        ("fn f() { a[i++] = 1; }", "statement of its own"),
        ("fn f() {\n  }\n  var a = 1;\n  return a;\n}\nfn g() {}", "one `}` too many"),
        ("fn f(a: f32 b: f32) {}", "`,` or `)`"),
        ("var<uniform a: f32;", "`>`"),
        ("const a = 1; /* /* */", "never closed"),
        ("\u{feff}const a = 1;", "byte-order mark"),
        ("const a = 1 \u{2212} 2;", "U+2212"),
    ] {
        one_error(text, message);
    }
}

#[test]
fn an_open_bracket_ends_before_the_next_declaration() {
    for open in ["fn f() { if a {", "fn f() { g(a[", "fn f(a: f32,", "struct S { a: f32,", "const a = (1 +"] {
        let tree = Tree::parse(&format!("{open}\nconst b = 1;\n@group(0) var c: sampler;\nfn g() {{}}"));
        let intact = tree.chunks().iter().skip(1).filter(|chunk| chunk.kind() != SyntaxKind::Gap);
        let texts: Vec<_> = intact.filter(|chunk| chunk.errors.is_empty()).map(|c| c.node().to_string()).collect();
        assert_eq!(texts, ["const b = 1;", "@group(0) var c: sampler;", "fn g() {}"], "after {open}");
    }
}

#[test]
fn deep_nesting_is_refused_with_one_error() {
    let check = || {
        for (start, repeated) in [
            ("const a = ", "("),
            ("const a = ", "-"),
            ("const a = ", "1 + "),
            ("const a = b", ".x"),
            ("const a = ", "b ? c : "),
            ("const a = ", "f("),
            ("fn f() ", "{"),
            ("fn f() {\nvar a = 1;\n", "{\nvar b = a;\n"),
            ("fn f() { if a {} ", "else if a {} "),
            ("fn f() { ", "switch a { default { "),
        ] {
            let tree = Tree::parse(&format!("{start}{}\nfn g() {{}}", repeated.repeat(20_000)));
            let kinds: Vec<_> = tree.chunks().iter().flat_map(|c| c.errors.iter().map(|error| error.kind)).collect();
            assert_eq!(kinds, [SyntaxErrorKind::TooDeep], "{start}{repeated}");
            assert_eq!(tree.chunks().last().unwrap().node().to_string(), "fn g() {}");
        }
    };
    large_stack().spawn(check).unwrap().join().unwrap();
}
