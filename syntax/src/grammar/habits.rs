//! Code that is not WGSL but is easy to recognise: habits from GLSL, HLSL, C and Rust, and misspelt keywords.
//! Each rule gives the WGSL form, and builds the tree that was meant so that nothing else is reported.

mod values;

pub(super) use values::*;

use super::declarations::initializer;
use super::expressions::unary;
use super::statements::statement;
use super::*;
use crate::words::{closest, foreign_type};
use crate::{TextLen, TextSize};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "alias", "break", "const", "const_assert", "continue", "discard", "else", "enable", "fn", "for", "if", "let", "loop",
    "override", "return", "struct", "switch", "var", "while",
];

/// Whether a word is more likely to name a type than a value.
fn looks_like_type(word: &str) -> bool {
    let is_own =
        matches!(word, "f32" | "i32" | "u32" | "f16" | "array" | "atomic" | "sampler") || word.starts_with("texture_");
    let is_title = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    is_own
        || is_title
        || foreign_type(word.strip_suffix(['f', 'i', 'u', 'h']).unwrap_or(word)).or(foreign_type(word)).is_some()
}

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
        suggest_keyword(p, range, keyword);
    }
    keyword.is_some()
}

fn suggest_keyword(p: &mut Parser, range: TextRange, keyword: &str) {
    let message = format!("unexpected `{}`; did you mean `{keyword}`?", p.slice(range));
    p.error(range, message, Some(Fix::replace(range, keyword)));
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
    if keyword.is_empty() && looks_like_type(name) && !looks_like_type(ty) {
        p.bump_as(Name);
        let fix = Fix::new("Add `:`", [Edit::insert(p.end(), ":")]);
        p.error(TextRange::empty(p.end()), "expected `:` before the type", Some(fix));
        return type_specifier(p);
    }
    p.bump();
    p.bump_as(Name);
    let range = p.since(start);
    if p.at(Colon) && matches!(ty, "out" | "inout") {
        p.error(range, format!("to change an argument, take a pointer: `{name}: ptr<function, Type>`"), None);
        p.bump();
        return p.skip_until(|p| matches!(p.peek(), Comma | RParen | LBrace));
    } else if p.at(Colon) {
        p.error(TextRange::at(start, ty.text_len()), format!("unexpected `{ty}`"), None);
        return type_annotation(p);
    }
    let ty = if p.at(LBracket) { format!("array<{}, N>", wgsl_type(ty)) } else { wgsl_type(ty) };
    let form = format!("{keyword}{name}: {ty}");
    let mut fix = (!qualified && !p.at(LBracket)).then(|| Fix::replace(range, &form));
    if let (Some(fix), "", true) = (&mut fix, keyword, p.at(Semicolon)) {
        // It is a member, as C writes them.
        fix.edits.push(Edit::replace(p.range(), ","));
    }
    p.error(range, format!("in WGSL the type follows the name: `{form}`"), fix);
}

/// `const float PI`, `let mut x`
pub(super) fn before_name(p: &mut Parser, keyword: TextRange) -> bool {
    if !at_type_before_name(p) || p.at_line_start() || !matches!(p.nth(2), Eq | Colon | Semicolon | TemplateStart) {
        return false;
    }
    if p.nth_text(0) == "mut" {
        let range = p.range();
        p.error(
            range,
            "WGSL has no `mut`; declare a variable with `var`",
            Some(Fix::replace(keyword.cover(range), "var")),
        );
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

/// `fn f() @location(0) -> vec4f`. Returns whether that is what follows.
pub(super) fn attribute_before_arrow(p: &mut Parser) -> bool {
    const LONGEST: usize = 6;
    let Some(ahead) = (2..=LONGEST).find(|&ahead| !p.on_one_line(ahead) || p.nth(ahead) == Arrow) else { return false };
    if p.nth(ahead) != Arrow {
        return false;
    }
    let (mark, start) = (p.mark(), p.range().start());
    let arrow = TextRange::new(p.nth_range(ahead - 1).end(), p.nth_range(ahead).end());
    let fix = Fix::new("Move `->`", [Edit::insert(start, "-> "), Edit::replace(arrow, "")]);
    p.error(TextRange::new(start, arrow.start()), "the attributes of a result follow `->`", Some(fix));
    attributes(p);
    p.eat(Arrow);
    type_specifier(p);
    p.finish(mark, ReturnType);
    true
}

pub(super) fn not_a_declaration(p: &mut Parser, after_attributes: bool) {
    match p.peek() {
        Ident if misspelt_keyword(p) => {}
        LBracket if p.nth(1) == LBracket => p.error_here("`[[name]]` is from an early draft of WGSL; write `@name`"),
        Comma if after_attributes => remove(p, "attributes are not separated by `,`"),
        Ident if p.nth(1).is_keyword() && p.on_one_line(2) => {
            let word = p.nth_text(0);
            remove(p, &format!("unexpected `{word}`; WGSL has no such qualifier"));
        }
        Ident if p.nth_text(0) == "layout" => p.error_here("a resource is placed with `@group(0) @binding(0)`"),
        Ident
            if matches!(p.nth_text(0), "group" | "binding" | "vertex" | "fragment" | "compute" | "workgroup_size") =>
        {
            let range = p.range();
            p.error(
                range,
                "an attribute starts with `@`",
                Some(Fix::new("Add `@`", [Edit::insert(range.start(), "@")])),
            );
        }
        kind if after_attributes || kind == Unknown => p.expected("a declaration"),
        _ => {
            let found = p.nth_text(0);
            p.error_here(format!("expected a declaration such as `fn`, `struct`, `const` or `var`, found `{found}`"));
        }
    }
}

/// Reports the next token, and offers to remove it.
fn remove(p: &mut Parser, message: &str) {
    let (range, word) = (p.range(), p.nth_text(0));
    let end = if p.at(Ident) { p.nth_range(1).start() } else { range.end() };
    let edit = Edit::replace(TextRange::new(range.start(), end), "");
    p.error(range, message, Some(Fix::new(format!("Remove `{word}`"), [edit])));
}

/// Takes the statements that one `}` too many has left outside the body that began at `start`.
pub(super) fn after_body(p: &mut Parser, start: TextSize) {
    let body = p.slice(p.since(start));
    // Looking past a body that ends as usual would tie it to the next declaration.
    if !body.ends_with('}') || body.ends_with("\n}") || !body.contains('\n') || p.in_first_column() {
        return;
    }
    let is_statement = match p.peek() {
        ReturnKw | IfKw | ElseKw | ForKw | WhileKw | LoopKw | SwitchKw | BreakKw | ContinueKw | DiscardKw | LetKw => {
            true
        }
        VarKw => p.nth(1) == Ident,
        Ident => matches!(p.nth(1), Eq | Dot | LBracket | LParen) || p.nth(1).is_compound_assignment(),
        _ => false,
    };
    if is_statement {
        if !p.follows_an_error() {
            let brace = TextRange::new(p.end() - TextSize::of('}'), p.end());
            p.error(brace, "this `}` ends the function, but statements follow; there is one `}` too many", None);
            p.doubt_from(start);
        }
        skip_to_declaration(p);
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
        suggest_keyword(p, range, keyword);
    } else if p.at(EqEq) {
        let operator = p.range();
        p.error(operator, "`==` compares; assign with `=`", Some(Fix::replace(operator, "=")));
    } else if p.at(Ident) && word.ends_with('>') && p.on_one_line(2) {
        let (whole, form) = (range.cover(p.range()), format!("var {}: {word}", p.nth_text(0)));
        p.error(whole, format!("in WGSL the type follows the name: `{form}`"), Some(Fix::replace(whole, &form)));
    } else if word == "fallthrough" {
        p.error(range, "WGSL has no `fallthrough`; list several values in one `case`", None);
    }
    p.error(range, "this is not a statement: assign it to something, or `return` it", None);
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
    let error = if p.follows_an_error() { None } else { p.error(range, "expected `{`: each case needs braces", None) };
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

/// `++i`
pub(super) fn prefix_increment(p: &mut Parser) {
    let (range, operator) = (p.range(), p.nth_text(0));
    p.bump();
    unary(p);
    let fix = Fix::new(format!("Move `{operator}`"), [Edit::replace(range, ""), Edit::insert(p.end(), operator)]);
    p.error(range, format!("`{operator}` follows the variable: `i{operator}`"), Some(fix));
}
