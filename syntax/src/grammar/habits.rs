//! Code that is not WGSL but is easy to recognise: habits from GLSL, HLSL, C and Rust, and misspelt keywords.
//! Each rule gives the WGSL form, and builds the tree that was meant so that nothing else is reported.

use super::declarations::initializer;
use super::expressions::{at_expression, expression, unary};
use super::statements::statement;
use super::*;
use crate::words::{closest, foreign_type};
use crate::{TextLen, TextSize};

const KEYWORDS: &[&str] = &[
    "alias",
    "break",
    "const",
    "const_assert",
    "continue",
    "discard",
    "else",
    "enable",
    "fn",
    "for",
    "if",
    "let",
    "loop",
    "override",
    "return",
    "struct",
    "switch",
    "var",
    "while",
];

fn wgsl_type(word: &str) -> String {
    foreign_type(word).unwrap_or_else(|| word.to_owned())
}

/// Reports the next word if it is close to a keyword.
fn misspelt_keyword(p: &mut Parser) -> bool {
    let (range, word) = (p.range(), p.nth_text(0));
    let keyword = match word {
        _ if word.starts_with('#') => {
            closest(word, ["#ifdef", "#ifndef", "#else", "#endif", "#define", "#import", "#include"])
        }
        "type" | "typedef" => Some("alias"),
        "func" | "function" | "def" | "fun" => Some("fn"),
        "static_assert" => Some("const_assert"),
        _ => closest(word, KEYWORDS.iter().copied()).filter(|_| foreign_type(word).is_none()),
    };
    if let Some(keyword) = keyword {
        p.error(range, format!("unexpected `{word}`; did you mean `{keyword}`?"), Some(Fix::replace(range, keyword)));
    }
    keyword.is_some()
}

/// `vec3 normal`
pub(super) fn at_type_before_name(p: &mut Parser) -> bool {
    p.at(Ident) && p.nth(1) == Ident
}

/// Takes `vec3 normal`, with any qualifiers before it, and suggests `{keyword}normal: vec3f`.
pub(super) fn type_before_name(p: &mut Parser, keyword: &str) {
    let start = p.range().start();
    let mut qualified = false;
    while p.nth(2) == Ident && p.nth(1) == Ident {
        p.bump();
        qualified = true;
    }
    let (ty, name) = (p.nth_text(0), p.nth_text(1));
    p.bump();
    p.bump_as(Name);
    let range = p.since(start);
    if p.at(Colon) {
        p.error(TextRange::at(start, ty.text_len()), format!("unexpected `{ty}`"), None);
        return type_annotation(p);
    }
    let form = format!("{keyword}{name}: {}", wgsl_type(ty));
    let fix = (!qualified && !p.at(LBracket)).then(|| Fix::replace(range, &form));
    p.error(range, format!("in WGSL the type follows the name: `{form}`"), fix);
}

/// `const float PI`, `let mut x`
pub(super) fn before_name(p: &mut Parser) -> bool {
    if !at_type_before_name(p) || p.at_line_start() || !matches!(p.nth(2), Eq | Colon) {
        return false;
    }
    if p.nth_text(0) == "mut" {
        p.error_here("WGSL has no `mut`; declare a variable with `var`");
    }
    type_before_name(p, "");
    true
}

/// `vec3 normal = …`, `uniform float time;`
pub(super) fn at_variable(p: &mut Parser) -> bool {
    at_type_before_name(p)
        && (2..5).find(|&ahead| p.nth(ahead) != Ident).is_some_and(|ahead| {
            matches!(p.nth(ahead), Eq | Semicolon | Colon | LBracket | Comma) && p.on_one_line(ahead)
        })
}

pub(super) fn variable(p: &mut Parser) {
    if p.nth_text(0) == "uniform" {
        p.error_here("a uniform is declared as `@group(0) @binding(0) var<uniform> name: Type;`");
    }
    misspelt_keyword(p);
    type_before_name(p, if p.end() == 0.into() { "var<private> " } else { "var " });
    if p.at(Eq) {
        initializer(p);
    }
}

/// `float area(`
pub(super) fn at_function(p: &mut Parser) -> bool {
    at_type_before_name(p) && p.nth(2) == LParen
}

pub(super) fn function_start(p: &mut Parser) {
    if !misspelt_keyword(p) {
        let (ty, name) = (p.nth_text(0), p.nth_text(1));
        let result = if ty == "void" { String::new() } else { format!(" -> {}", wgsl_type(ty)) };
        p.error_here(format!("a function is declared as `fn {name}(name: Type){result}`"));
    }
    p.bump();
    p.bump_as(Name);
}

pub(super) fn not_a_declaration(p: &mut Parser, after_attributes: bool) {
    match p.peek() {
        Ident if misspelt_keyword(p) => {}
        LBracket if p.nth(1) == LBracket => p.error_here("`[[name]]` is from an early draft of WGSL; write `@name`"),
        kind if after_attributes || kind == Unknown => p.expected("a declaration"),
        _ => {
            let found = p.nth_text(0);
            p.error_here(format!("expected a declaration such as `fn`, `struct`, `const` or `var`, found `{found}`"));
        }
    }
}

pub(super) fn not_a_statement(p: &mut Parser, after_attributes: bool) {
    if after_attributes || p.at(Unknown) {
        p.expected("a statement");
    }
    let found = p.nth_text(0);
    p.error_here(format!("expected a statement, found `{found}`"));
}

/// `x;`, `a + b;`, `retrun 1;`
pub(super) fn unused_expression(p: &mut Parser, start: TextSize) {
    let range = p.since(start);
    let word = p.slice(range);
    if let Some(keyword) = closest(word, KEYWORDS.iter().copied()).filter(|_| word.len() > 3) {
        p.error(range, format!("unexpected `{word}`; did you mean `{keyword}`?"), Some(Fix::replace(range, keyword)));
    } else if p.at(EqEq) {
        let operator = p.range();
        p.error(operator, "`==` compares; assign with `=`", Some(Fix::replace(operator, "=")));
    } else if word == "fallthrough" {
        p.error(range, "WGSL has no `fallthrough`; list several values in one `case`", None);
    }
    p.error(range, "this is not a statement: expected an assignment or a call", None);
}

/// `= { 1, 2, 3 }`
pub(super) fn brace_initializer(p: &mut Parser) {
    p.error_here("values are built by calling their type, as in `array(1, 2, 3)` or `Light(position, color)`");
    let mark = p.mark();
    p.skip_until(|p| p.at(Semicolon) || is_statement_keyword(p.peek()));
    p.finish(mark, Missing);
}

/// `if (done) return;`
pub(super) fn statement_for_block(p: &mut Parser) {
    let (mark, range) = (p.mark(), p.range());
    let error = p.error(range, "expected `{`: WGSL needs braces even around one statement", None);
    p.nested(statement);
    p.finish(mark, Block);
    p.attach_fix(error, Fix::wrap("Add braces", p.since(range.start()), "{ ", " }"));
}

/// `case 1: x = 2; break;`
pub(super) fn case_without_braces(p: &mut Parser) {
    let at_end = |p: &mut Parser| matches!(p.peek(), CaseKw | DefaultKw | RBrace) || at_boundary(p);
    if at_end(p) {
        let range = TextRange::empty(p.end());
        p.error(range, "expected `{`: cases do not fall through, so list their values together: `case 1, 2`", None);
        return;
    }
    let (mark, range) = (p.mark(), p.range());
    let error = if p.has_errors() { None } else { p.error(range, "expected `{`: each case needs braces", None) };
    while !at_end(p) {
        statement(p);
    }
    p.finish(mark, Block);
    p.attach_fix(error, Fix::wrap("Add braces", p.since(range.start()), "{ ", " }"));
}

/// `do { … } while (x);`
pub(super) fn do_while(p: &mut Parser) -> SyntaxKind {
    p.error_here("WGSL has no `do`; write `loop { … continuing { break if !condition; } }`");
    p.bump();
    statement(p);
    if p.eat(WhileKw) {
        skip_statement(p);
    }
    Error
}

/// `if x = 1`
pub(super) fn assignment_as_condition(p: &mut Parser) {
    let range = p.range();
    p.error(range, "`=` assigns, and is not an expression; compare with `==`", Some(Fix::replace(range, "==")));
    let mark = p.mark();
    p.bump();
    expression(p);
    p.finish(mark, Error);
}

/// `++i`
pub(super) fn prefix_increment(p: &mut Parser) {
    let (range, operator) = (p.range(), p.nth_text(0));
    p.bump();
    unary(p);
    let fix = Fix::new(format!("Move `{operator}`"), [Edit::replace(range, ""), Edit::insert(p.end(), operator)]);
    p.error(range, format!("`{operator}` follows the variable: `i{operator}`"), Some(fix));
}

/// `a[i++]`. But `a--b` is a subtraction.
pub(super) fn increment_in_expression(p: &mut Parser) {
    let operator = p.nth_text(0);
    if operator == "--" && !matches!(p.nth(1), Semicolon | RParen | RBracket | Comma) {
        return p.split(Minus);
    }
    p.error_here(format!("`{operator}` is a statement of its own, and cannot be part of an expression"));
}

/// `a ? b : c`, from the `?` on.
pub(super) fn ternary(p: &mut Parser, start: TextSize) {
    let (condition, range) = (p.since(start), p.range());
    let error = p.error(range, "WGSL has no `? :`; write `select(if_false, if_true, condition)`", None);
    let mut branch = |separator| {
        let start = p.eat(separator).then(|| p.range().start())?;
        p.nested(expression);
        Some(p.since(start)).filter(|range| !range.is_empty())
    };
    if let (Some(if_true), Some(if_false)) = (branch(Question), branch(Colon)) {
        let [condition, if_true, if_false] = [condition, if_true, if_false].map(|range| p.slice(range));
        // `select` evaluates both sides, so a call in either could change what the code does.
        let calls = |branch: &str| branch.split('(').rev().skip(1).any(ends_in_function_name);
        if error.is_some() && !p.slice(p.since(range.end())).contains('?') && !calls(if_true) && !calls(if_false) {
            let call = format!("select({if_false}, {if_true}, {condition})");
            p.attach_fix(error, Fix::new("Use `select`", [Edit::replace(p.since(start), call)]));
        }
    }
}

fn ends_in_function_name(text: &str) -> bool {
    let word = text.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    !word.is_empty() && !word.starts_with("vec") && !matches!(word, "f32" | "i32" | "u32")
}

/// `(float)x`
pub(super) fn at_cast(p: &mut Parser) -> bool {
    p.nth(1) == Ident && p.nth(2) == RParen && matches!(p.nth(3), Ident | Number) && p.on_one_line(4) && {
        let word = p.nth_text(1);
        matches!(word, "f32" | "i32" | "u32" | "f16") || foreign_type(word).is_some()
    }
}

pub(super) fn cast(p: &mut Parser) -> SyntaxKind {
    let (mark, start, ty) = (p.mark(), p.range().start(), wgsl_type(p.nth_text(1)));
    (0..3).for_each(|_| p.bump());
    let range = p.since(start);
    if at_expression(p) {
        p.nested(|p| _ = unary(p));
    }
    let fix = Fix::new(format!("Call `{ty}`"), [Edit::replace(range, format!("{ty}(")), Edit::insert(p.end(), ")")]);
    p.error(range, format!("a conversion is written as a call: `{ty}(value)`"), Some(fix));
    p.finish(mark, Missing);
    Missing
}

/// `"text"`, which only wgpu's `debugPrintf` takes.
pub(super) fn string(p: &mut Parser) {
    let callee = p.slice(p.since(0.into())).strip_suffix('(').map(str::trim_end);
    if !callee.is_some_and(|callee| callee.ends_with("debugPrintf")) {
        p.error_here("WGSL has no strings");
    }
    p.bump_as(Missing);
}
