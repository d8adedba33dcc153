//! Statements.

use super::declarations::binding;
use super::expressions::{at_expression, expression, unary};
use super::*;

/// A function's block. If the header is broken, looks for it a little further on.
pub(super) fn body(p: &mut Parser) {
    if !p.at(LBrace) && (!p.at(At) || p.in_first_column() && p.nth(1) != DiagnosticKw) {
        if p.at(Semicolon) {
            p.error_here("a function needs a body; it can be called before it is declared, without a prototype");
        }
        p.expected("`{`");
        p.skip_until(|p| p.at(LBrace) || at_declaration(p));
        if !p.at(LBrace) {
            return;
        }
    }
    let start = p.range().start();
    block(p);
    habits::after_body(p, start);
}

/// `@diagnostic(off, rule) { … }`
fn block(p: &mut Parser) {
    if !matches!(p.peek(), At | LBrace) {
        if !p.is_recovering() && (at_expression(p) || is_statement_keyword(p.peek())) && !at_boundary(p) {
            return habits::statement_for_block(p);
        }
        p.expected("`{`");
        p.skip_until(|p| matches!(p.peek(), LBrace | RBrace | Semicolon) || at_boundary(p));
        if !p.at(LBrace) {
            p.eat(Semicolon);
            return;
        }
    }
    let mark = p.mark();
    attributes(p);
    if p.at(LBrace) {
        statements(p)
    } else {
        p.expected("`{`")
    }
    p.finish(mark, Block);
}

fn statements(p: &mut Parser) {
    p.nested(|p| braces(p, statement));
}

/// Always takes at least one token.
pub(super) fn statement(p: &mut Parser) {
    if dialects::lone_hole(p) {
        return;
    } else if p.reuse_statement().is_some() {
        return p.settle();
    }
    let mark = p.mark();
    let has_attributes = attributes(p);
    let kind = match p.peek() {
        LBrace => {
            statements(p);
            Block
        }
        IfKw => if_statement(p),
        SwitchKw => switch(p),
        ForKw => for_loop(p),
        WhileKw => {
            p.bump();
            condition(p);
            block(p);
            While
        }
        LoopKw | ContinuingKw => {
            let kind = if p.at(LoopKw) { Loop } else { Continuing };
            p.bump();
            block(p);
            kind
        }
        Semicolon => {
            p.bump();
            Empty
        }
        ElseKw => {
            if !p.follows_an_error() {
                p.error_here("this `else` does not follow the block of an `if`");
            }
            p.bump();
            Error
        }
        Ident if p.nth(1) == LBrace && p.nth_text(0) == "do" => habits::do_while(p),
        _ => match simple_statement(p) {
            Some(kind) => {
                semicolon(p, matches!(kind, Binding | Return | Assignment));
                kind
            }
            None => {
                habits::not_a_statement(p, has_attributes);
                if !has_attributes {
                    p.bump();
                }
                skip_statement(p);
                Error
            }
        },
    };
    p.finish(mark, kind);
    p.settle();
}

/// A statement that ends in `;`, without that.
fn simple_statement(p: &mut Parser) -> Option<SyntaxKind> {
    let kind = match p.peek() {
        ReturnKw => Return,
        BreakKw if p.nth(1) == IfKw => BreakIf,
        BreakKw => Break,
        ContinueKw => Continue,
        DiscardKw => Discard,
        ConstAssertKw => ConstAssert,
        _ => return declaration_or_update(p),
    };
    p.bump();
    if kind == BreakIf {
        p.bump();
    }
    if matches!(kind, BreakIf | ConstAssert)
        || (kind == Return && (at_expression(p) || p.at(LBracket) || p.at(IfKw) && !p.at_line_start()))
    {
        expression(p);
    }
    Some(kind)
}

fn declaration_or_update(p: &mut Parser) -> Option<SyntaxKind> {
    if matches!(p.peek(), VarKw | LetKw | ConstKw | OverrideKw) {
        binding(p);
        Some(Binding)
    } else if habits::at_variable(p) {
        habits::variable(p);
        Some(Binding)
    } else {
        update(p)
    }
}

/// `a[i] += 1`, `i++`, `_ = f()` or `f()`
fn update(p: &mut Parser) -> Option<SyntaxKind> {
    let start = p.range().start();
    if p.eat(Underscore) {
        if p.expect(Eq, "`=`") {
            expression(p);
        }
        return Some(Assignment);
    }
    if matches!(p.peek(), PlusPlus | MinusMinus) {
        habits::prefix_increment(p);
        return Some(Increment);
    }
    if !matches!(p.peek(), Ident | LParen | Star | Amp | AmpAmp) {
        return None;
    }
    let target = unary(p);
    let operator = p.peek();
    if operator == Eq || operator.is_compound_assignment() {
        p.bump();
        expression(p);
        Some(Assignment)
    } else if p.eat(PlusPlus) || p.eat(MinusMinus) {
        Some(Increment)
    } else {
        if target != Call {
            habits::unused_expression(p, start);
        }
        Some(ExprStatement)
    }
}

fn condition(p: &mut Parser) {
    expression(p);
    if p.at(Eq) {
        habits::assignment_as_condition(p);
    }
}

/// `if a { … } else if b { … } else { … }`
fn if_statement(p: &mut Parser) -> SyntaxKind {
    p.bump();
    condition(p);
    block(p);
    if p.at(Ident) && matches!(p.nth_text(0), "elif" | "elseif") && !matches!(p.nth(1), Eq | Dot) {
        let range = p.range();
        p.error(range, "write `else if`", Some(Fix::replace(range, "else if")));
    } else if !p.eat(ElseKw) {
        return If;
    } else if !p.at(IfKw) {
        block(p);
        return If;
    }
    let mark = p.mark();
    p.nested(|p| _ = if_statement(p));
    p.finish(mark, If);
    If
}

/// `switch x { case 1, 2: { … } default { … } }`
fn switch(p: &mut Parser) -> SyntaxKind {
    p.bump();
    expression(p);
    if !matches!(p.peek(), At | LBrace) {
        p.expected("`{`");
        return Switch;
    }
    let mark = p.mark();
    attributes(p);
    if p.at(LBrace) {
        p.nested(|p| braces(p, case))
    } else {
        p.expected("`{`")
    }
    p.finish(mark, SwitchBody);
    Switch
}

fn case(p: &mut Parser) {
    if dialects::lone_hole(p) {
        return;
    }
    let mark = p.mark();
    attributes(p);
    if p.eat(CaseKw) {
        loop {
            if !p.eat(DefaultKw) {
                expression(p);
            }
            if !p.eat(Comma) || !(p.at(DefaultKw) || at_expression(p)) {
                break;
            }
        }
    } else if !p.eat(DefaultKw) {
        p.error_here("expected `case` or `default`");
        if !p.at(RBrace) && !at_boundary(p) {
            statement(p);
        }
        return p.finish(mark, Error);
    }
    p.eat(Colon);
    if matches!(p.peek(), At | LBrace) {
        block(p)
    } else {
        habits::case_without_braces(p)
    }
    p.finish(mark, Case);
    p.settle();
}

/// `for (var i = 0; i < 4; i++) { … }`
fn for_loop(p: &mut Parser) -> SyntaxKind {
    p.bump();
    if !p.eat(LParen) {
        p.error_here("a `for` loop is written `for (var i = 0; i < n; i++) { … }`");
    }
    for_part(p, ForInit, declaration_or_update);
    p.expect(Semicolon, "`;`");
    if at_expression(p) {
        condition(p);
    }
    p.expect(Semicolon, "`;`");
    for_part(p, ForUpdate, update);
    if !p.expect(RParen, "`)`") {
        p.skip_until(|p| matches!(p.peek(), LBrace | RBrace) || p.at_line_start());
    }
    block(p);
    For
}

fn for_part(p: &mut Parser, part: SyntaxKind, rule: fn(&mut Parser) -> Option<SyntaxKind>) {
    if !matches!(p.peek(), Semicolon | RParen) && !at_boundary(p) {
        let mark = p.mark();
        if let Some(kind) = rule(p) {
            p.finish(mark, kind);
            p.finish(mark, part);
        }
    }
}
