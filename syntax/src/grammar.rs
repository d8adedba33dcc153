//! The WGSL grammar, by recursive descent. It accepts a little more than WGSL does, such as attributes on any
//! statement and operators mixed without parentheses, and leaves those mistakes for analysis to explain.

mod declarations;
mod dialects;
mod expressions;
mod habits;
mod statements;

pub(crate) use declarations::declaration;
pub(crate) use expressions::precedence;

use crate::SyntaxKind::{self, *};
use crate::parser::Parser;
use crate::{Edit, Fix, TextRange};

/// Keywords that can only start a top-level declaration.
fn is_module_keyword(kind: SyntaxKind) -> bool {
    matches!(kind, FnKw | StructKw | AliasKw | EnableKw | RequiresKw)
}

fn is_statement_keyword(kind: SyntaxKind) -> bool {
    kind.is_keyword() && !matches!(kind, TrueKw | FalseKw | DiagnosticKw)
}

/// Whether a top-level declaration starts here, going by indentation where the keyword leaves doubt.
fn at_declaration(p: &mut Parser) -> bool {
    match p.peek() {
        At | VarKw | ConstKw | OverrideKw | ConstAssertKw | DiagnosticKw => p.in_first_column(),
        Ident => dialects::at_import(p) && p.in_first_column(),
        kind => is_module_keyword(kind) && (p.at_line_start() || p.nth(1) == Ident),
    }
}

/// Whether whatever is open has to end here.
fn at_boundary(p: &mut Parser) -> bool {
    let kind = p.peek();
    kind == Eof || ((p.trusts_indentation || is_module_keyword(kind)) && at_declaration(p))
}

pub(crate) fn skip_to_declaration(p: &mut Parser) {
    p.skip_until(at_declaration);
}

/// Like [`skip_to_declaration`], from within `open` blocks, whose variables are no declarations.
pub(crate) fn skip_blocks(p: &mut Parser, mut open: i64) {
    p.skip_until(|p| {
        let is_over = if open > 0 { at_boundary(p) } else { at_declaration(p) };
        open += opens(p.peek());
        is_over
    });
}

/// How a token changes the number of open blocks.
pub(crate) fn opens(kind: SyntaxKind) -> i64 {
    i64::from(kind == LBrace) - i64::from(kind == RBrace)
}

/// Parses `{ item* }`.
fn braces(p: &mut Parser, mut item: impl FnMut(&mut Parser)) {
    let open = p.range();
    p.bump();
    p.settle();
    while !p.at(RBrace) && !at_boundary(p) {
        item(p);
    }
    if !p.eat(RBrace) {
        // An earlier error may be why the brace was missed, and the inner blocks end for the same reason.
        if !p.follows_an_error() {
            p.error(open, "this `{` is never closed", None);
        }
        p.unclosed = true;
    }
}

/// Ends a statement or declaration, skipping whatever is left of it.
fn semicolon(p: &mut Parser, has_value: bool) {
    if !p.eat(Semicolon) {
        if !p.is_recovering() && (p.at_line_start() || p.at(RBrace)) && !matches!(p.peek(), Unknown | RParen) {
            let fix = Fix::new("Add `;`", [Edit::insert(p.end(), ";")]);
            p.error(TextRange::empty(p.end()), "expected `;`", Some(fix));
        } else {
            if has_value && p.at(LBrace) {
                p.error_here("expected `;`, found `{`: a structure is built by a call, as in `Light(color, range)`");
            }
            p.expected("`;`");
            if has_value {
                skip_value(p);
            }
            skip_statement(p);
        }
    }
    p.settle();
}

/// Skips the rest of a value, with any braces that other languages have in theirs.
fn skip_value(p: &mut Parser) {
    let mut open = 0;
    p.skip_until(|p| match p.peek() {
        LBrace if open > 0 || !p.at_line_start() => {
            open += 1;
            false
        }
        RBrace if open > 0 => {
            open -= 1;
            false
        }
        Semicolon | LBrace | RBrace | At => open == 0 || at_boundary(p),
        kind => is_statement_keyword(kind) && ((open == 0 && p.at_line_start()) || at_boundary(p)),
    });
}

fn skip_statement(p: &mut Parser) {
    p.skip_until(|p| match p.peek() {
        Semicolon | LBrace | RBrace => true,
        At => p.at_line_start(),
        kind => is_statement_keyword(kind) && (p.at_line_start() || at_boundary(p)),
    });
    p.eat(Semicolon);
}

/// Parses a declared name.
fn name(p: &mut Parser) {
    let kind = p.peek();
    if kind == Ident {
        p.bump_as(Name);
    } else if (kind.is_keyword() || kind == Underscore) && matches!(p.nth(1), Colon | Eq | LParen | LBrace) {
        let word = p.nth_text(0);
        p.error_here(format!("`{word}` is a keyword, so it cannot be a name"));
        p.bump();
    } else {
        p.expected("a name");
    }
}

/// Returns whether there were any.
fn attributes(p: &mut Parser) -> bool {
    let any = p.at(At);
    while p.at(At) {
        let mark = p.mark();
        p.bump();
        if p.at(Ident) || (matches!(p.peek(), ConstKw | DiagnosticKw | IfKw | ElseKw) && !p.at_line_start()) {
            let word = p.nth_text(0);
            p.has_markup |= matches!(word, "if" | "elif" | "else");
            p.bump();
            if matches!(word, "if" | "elif") && !p.at(LParen) {
                p.expected("a condition in parentheses");
            } else if p.at(LParen) && word != "else" {
                expressions::arguments(p);
            }
        } else {
            p.expected("an attribute's name");
        }
        p.finish(mark, Attribute);
    }
    any
}

/// Parses `: type`.
fn type_annotation(p: &mut Parser) {
    let mark = p.mark();
    p.bump();
    type_specifier(p);
    p.finish(mark, TypeAnnotation);
}

fn type_specifier(p: &mut Parser) {
    if !p.at(Ident) {
        p.expected("a type");
        return p.empty(Missing);
    }
    let mark = p.mark();
    expressions::path(p, true);
    if p.at(LBracket) {
        p.error_here("an array type is written `array<T, N>`");
        p.finish(mark, Missing);
    }
}
