use shaderd_analysis::Options;
use shaderd_transform::{Style, optimize};

use crate::words;

fn optimized(text: &str, overrides: &[(&str, f64)], style: Style) -> String {
    let overrides = overrides.iter().map(|&(name, value)| (name.into(), value)).collect();
    words(&optimize(text, &Options { overrides, ..Options::default() }, style).unwrap())
}

fn readable(text: &str) -> String {
    optimized(text, &[], Style::Readable(Default::default()))
}

const BUFFER: &str = "@group(0) @binding(0) var<storage, read_write> o: array<i32>;";
const MAIN: &str = "@compute @workgroup_size(1) fn main() {";

#[test]
fn bodies() {
    let functions = "fn sq(x: i32) -> i32 { return x * x; } fn next() -> i32 { o[9]++; return o[9]; }";
    for (body, expected) in [
        ("var s = 0; for (var i = 0; i < 4; i++) { s += sq(i); } o[0] = sq(3);", "o[0] = 9i;"),
        ("let a = o[1]; let b = a + 1; o[0] = b * 2;", "o[0] = (o[1] + 1) * 2;"),
        ("let a = o[1]; o[1] = 2; o[0] = a;", "let a = o[1]; o[1] = 2; o[0] = a;"),
        ("if sq(2) > 5 { o[0] = 1; } else if o[1] > 0 { o[0] = 2; }", "if o[1] > 0 { o[0] = 2; }"),
        ("switch sq(2) { case 4 { o[0] = 1; break; } default { o[0] = 2; } }", "o[0] = 1;"),
        ("for (var i = 5; i < 4; i++) { o[i] = 1; } o[0] = 2;", "o[0] = 2;"),
        ("let unused = next();", "o[9]++;"),
        ("let zero = 0; o[0] = o[1] / zero;", "let zero = 0; o[0] = o[1] / zero;"),
        ("var a = o[1]; var b = a; b += a; a = b; o[0] = 1;", "o[0] = 1;"),
        ("let z = 0; o[0] = o[1] / z + sq(2);", "let z = 0; o[0] = o[1] / z + 4i;"),
        ("var z = 0; o[0] = (vec2(o[1]) / vec2(z, o[2])).y;", "var z = 0; o[0] = (vec2(o[1]) / vec2(z, o[2])).y;"),
        ("if false { o[0] = 1; }", "_ = &o;"),
        ("/* why */ o[0] = 1 + 2;", "/* why */ o[0] = 3;"),
    ] {
        let result = readable(&format!("{BUFFER}\n{functions}\n{MAIN} {body} }}"));
        assert_eq!(result, format!("{BUFFER} {MAIN} {expected} }}"), "{body}");
    }
}

#[test]
fn a_function_that_returns_early_is_inlined() {
    let text = format!("{BUFFER} fn put(i: i32) {{ if i < 0 {{ return; }} o[i] = 1; }} {MAIN} put(o[0]); }}");
    assert_eq!(readable(&text), format!("{BUFFER} {MAIN} let i = o[0]; if i >= 0 {{ o[i] = 1; }} }}"));
}

#[test]
fn calls_that_double_are_not_all_written_out() {
    let link = |n| format!("fn f{}(x: i32) -> i32 {{ return f{n}(x) + f{n}(x + 1); }}\n", n + 1);
    let chain: String = (0..60).map(link).collect();
    let text = format!("{BUFFER} fn f0(x: i32) -> i32 {{ return x * o[0]; }} {chain} {MAIN} o[1] = f60(o[2]); }}");
    assert!(readable(&text).len() < 2 * text.len());
}

#[test]
fn no_constant_is_left_in_a_let_that_naga_would_fold_along_with_an_override() {
    let text = format!("{BUFFER} override N = 1; {MAIN} var v = vec2(1, 2); o[0] = v.x * N; }}");
    assert_eq!(readable(&text), text);
    let text = format!("{BUFFER} override N = 1; {MAIN} let b = false; o[0] = select(N, 2, !b); }}");
    assert_eq!(readable(&text), text.replace("let", "var"));
}

#[test]
fn the_return_that_naga_needs_after_a_loop_stays() {
    let text = "fn f(n: i32) -> i32 { var i = n; loop { i /= 2; if i < 9 { return i; } } return 0; }";
    assert_eq!(readable(text), text);
}

#[test]
fn only_the_overrides_that_are_given_are_specialized() {
    let text = format!(
        "{BUFFER} @id(7) override A = false; override B = 2; override C = 3; {MAIN} if A {{ o[0] = B + 1; }} }}"
    );
    let expected = format!("{BUFFER} override B = 2; override C = 3; {MAIN} o[0] = B + 1; }}");
    assert_eq!(optimized(&text, &[("7", 1.0)], Style::Readable(Default::default())), expected);
}

#[test]
fn a_library_keeps_its_declarations_and_their_names() {
    let text = "const N = 2 * 3; fn unused(value: i32) -> i32 { return value - -N; }";
    assert_eq!(readable(text), "const N = 6; fn unused(value: i32) -> i32 { return value - -6; }");
    assert_eq!(optimized(text, &[], Style::Minified), "const N=6;fn unused(a:i32)->i32{return a- -6;}");
}

#[test]
fn minifying_keeps_the_names_that_the_host_uses() {
    let text = "struct Data { count: i32 } override a = 1; // note
        @group(0) @binding(0) var<storage, read_write> data: Data; var<private> total: i32;
        @compute @workgroup_size(1) fn main() { let old = data.count; total += a; data.count = old * old + total; }";
    let expected = "struct b{count:i32}override a=1;@group(0)@binding(0)var<storage,read_write>data:b;var<private>c:i32;\
        @compute@workgroup_size(1)fn main(){let b=data.count;c+=a;data.count=b*b+c;}";
    assert_eq!(optimized(text, &[], Style::Minified), expected);
}

#[test]
fn removing_a_declaration_puts_no_code_into_a_comment() {
    for before in ["override A = 1; // kept\nconst B = 2; ", "override A = 1; const B = 2; // gone\r"] {
        let result = optimized(&format!("{before}{MAIN} }}"), &[], Style::Minified);
        assert_eq!(result, "override A=1;@compute@workgroup_size(1)fn main(){}");
    }
}

#[test]
fn too_many_uses_of_bindings_are_refused() {
    let each = |piece: fn(u32) -> String| (0..501).map(piece).collect::<String>();
    let bindings = each(|i| format!("@group(0) @binding({i}) var s{i}: sampler;"));
    let entries = each(|i| format!("@fragment fn main{i}() {{ touch(); }}"));
    let text = format!("{bindings} fn touch() {{ {} }} {entries}", each(|i| format!("_ = s{i};")));
    let refusal = optimize(&text, &Options::default(), Style::Minified).unwrap_err();
    assert_eq!(refusal, "the entry points use over 250,000 bindings between them");
}
