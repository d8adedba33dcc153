//! Habits in expressions.

use super::super::expressions::{at_expression, expression, unary};
use super::super::*;
use super::wgsl_type;
use crate::TextSize;
use crate::words::foreign_type;

const READ_AS_TEMPLATE: &str =
    "this `<` and the `>` after it are read as a template list; put the comparison in parentheses";

/// Adds a node for an expression that is missing, or is not WGSL.
pub fn not_an_expression(p: &mut Parser) {
    let message = match p.peek() {
        Quoted => return string(p),
        LBracket => "an array is built by a call, as in `array(1, 2, 3)`",
        LBrace if before(p).ends_with('=') => {
            "a value is built by calling its type, as in `array(1, 2, 3)` or `Light(color, range)`"
        }
        IfKw if !p.at_line_start() => "`if` has no value; write `select(if_false, if_true, condition)`",
        _ => {
            p.expected("an expression");
            return p.empty(Missing);
        }
    };
    p.error_here(message);
    let mark = p.mark();
    skip_value(p);
    p.finish(mark, Missing);
}

/// The text of the declaration so far.
fn before<'a>(p: &Parser<'a>) -> &'a str {
    p.slice(p.since(0.into()))
}

/// `"text"`, which only wgpu's `debugPrintf` takes.
fn string(p: &mut Parser) {
    if !before(p).strip_suffix('(').is_some_and(|callee| callee.trim_end().ends_with("debugPrintf")) {
        p.error_here("WGSL has no strings");
    }
    p.bump_as(Missing);
}

/// `a[i++]`, `x as f32`, `a and b`, `p->x`. But `a--b` is a subtraction.
pub fn after_operand(p: &mut Parser) {
    let (range, word) = (p.range(), p.nth_text(0));
    let (message, replacement) = match word {
        "--" if !matches!(p.nth(1), Semicolon | RParen | RBracket | Comma) => return p.split(Minus),
        "++" | "--" => (format!("`{word}` is a statement of its own, and cannot be part of an expression"), None),
        _ if p.at_line_start() => return,
        "as" => (format!("a conversion is written as a call: `{}(value)`", p.nth_text(1)), None),
        "and" => ("write `&&`".into(), Some("&&")),
        "or" => ("write `||`".into(), Some("||")),
        "->" => ("a member follows `.`, even after a pointer".into(), Some(".")),
        "<" => (READ_AS_TEMPLATE.into(), None),
        _ => return,
    };
    p.error(range, message, replacement.map(|text| Fix::replace(range, text)));
}

/// Takes a binary operator, which may be the start of `===` or `**`.
pub fn operator(p: &mut Parser) {
    let (kind, range) = (p.peek(), p.range());
    p.bump();
    match (kind, p.peek()) {
        (EqEq | BangEq, Eq) => {
            let (whole, operator) = (range.cover(p.range()), p.slice(range));
            p.error(whole, format!("write `{operator}`"), Some(Fix::replace(whole, operator)));
            p.bump();
        }
        // `a * *p` is WGSL, but no pointer is a number.
        (Star, Star) if p.nth(1) == Number => p.error_here("WGSL has no `**`; write `pow(base, exponent)`"),
        _ => {}
    }
}

/// `vec2(a < b, c > d)`, at the `d`.
pub fn in_list(p: &mut Parser) {
    if before(p).ends_with('>') && at_expression(p) && !p.at_line_start() {
        p.error_here("the `<` and `>` before this are read as a template list; put each comparison in parentheses");
    }
}

/// `v.length()`, at the `(`.
pub fn method(p: &mut Parser) {
    let example = match before(p).rsplit('.').next().unwrap_or_default() {
        "Sample" | "sample" => "textureSample(texture, sampler, coords)",
        "length" | "len" => "length(vector)` or `arrayLength(&array)",
        _ => "normalize(v)",
    };
    p.error_here(format!("WGSL has no methods; pass the value to a function, as in `{example}`"));
}

/// `if x = 1`
pub fn assignment_as_condition(p: &mut Parser) {
    let range = p.range();
    p.error(range, "`=` assigns, and is not an expression; compare with `==`", Some(Fix::replace(range, "==")));
    let mark = p.mark();
    p.bump();
    expression(p);
    p.finish(mark, Error);
}

/// `a ? b : c`, from the `?` on.
pub fn ternary(p: &mut Parser, start: TextSize) {
    let (condition, range) = (p.since(start), p.range());
    let error = p.error(range, "WGSL has no `? :`; write `select(if_false, if_true, condition)`", None);
    let mut branch = |separator| {
        if !p.eat(separator) {
            return None;
        }
        let start = p.range().start();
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
pub fn at_cast(p: &mut Parser) -> bool {
    p.nth(1) == Ident && p.nth(2) == RParen && matches!(p.nth(3), Ident | Number | LParen) && p.on_one_line(4) && {
        let word = p.nth_text(1);
        matches!(word, "f32" | "i32" | "u32" | "f16") || foreign_type(word).is_some()
    }
}

pub fn cast(p: &mut Parser) -> SyntaxKind {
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
