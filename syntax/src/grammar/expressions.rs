//! Expressions. Types are expressions too.

use super::*;

pub(super) fn at_expression(p: &mut Parser) -> bool {
    matches!(p.peek(), Ident | Number | TrueKw | FalseKw | LParen) || is_prefix_operator(p.peek())
}

fn is_prefix_operator(kind: SyntaxKind) -> bool {
    matches!(kind, Minus | MinusMinus | Bang | Tilde | Star | Amp | AmpAmp)
}

/// C's precedence, which agrees with WGSL's wherever WGSL lets operators be mixed.
pub(crate) fn precedence(operator: SyntaxKind) -> Option<u8> {
    Some(match operator {
        PipePipe => 1,
        AmpAmp => 2,
        Pipe => 3,
        Caret => 4,
        Amp => 5,
        EqEq | BangEq => 6,
        Less | LessEq | Greater | GreaterEq => 7,
        Shl | Shr => 8,
        Plus | Minus => 9,
        Star | Slash | Percent => 10,
        _ => return None,
    })
}

/// Always adds one expression node.
pub(super) fn expression(p: &mut Parser) {
    if !at_expression(p) && !p.at(Plus) {
        return habits::not_an_expression(p);
    }
    let (mark, start) = (p.mark(), p.range().start());
    p.nested(|p| binary(p, 0));
    if p.at(Question) {
        habits::ternary(p, start);
        p.finish(mark, Missing);
    }
}

fn binary(p: &mut Parser, weakest: u8) {
    let mark = p.mark();
    unary(p);
    loop {
        if matches!(p.peek(), PlusPlus | MinusMinus | Ident | Arrow | TemplateStart) {
            habits::after_operand(p);
        }
        let Some(precedence) = precedence(p.peek()).filter(|&precedence| precedence > weakest) else { return };
        habits::operator(p);
        if at_expression(p) || p.at(Plus) {
            binary(p, precedence)
        } else {
            expression(p)
        }
        p.finish(mark, Binary);
    }
}

/// Returns the kind of the node that it adds.
pub(super) fn unary(p: &mut Parser) -> SyntaxKind {
    match p.peek() {
        MinusMinus => p.split(Minus),
        AmpAmp => p.split(Amp),
        Plus => {
            let range = p.range();
            p.error(range, "WGSL has no unary `+`", Some(Fix::new("Remove `+`", [Edit::replace(range, "")])));
        }
        kind if is_prefix_operator(kind) => {}
        _ => return postfix(p),
    }
    let (mark, kind) = (p.mark(), if p.at(Plus) { Missing } else { Unary });
    p.bump();
    p.nested(|p| _ = unary(p));
    p.finish(mark, kind);
    kind
}

fn postfix(p: &mut Parser) -> SyntaxKind {
    if !at_expression(p) {
        p.expected("an expression");
        p.empty(Missing);
        return Missing;
    }
    let mark = p.mark();
    let mut kind = primary(p);
    loop {
        kind = match p.peek() {
            LParen if kind == Path => {
                arguments(p);
                Call
            }
            LParen if kind == Field && !p.at_line_start() => {
                habits::method(p);
                arguments(p);
                Missing
            }
            LBracket => {
                p.bump();
                expression(p);
                p.expect(RBracket, "`]`");
                Index
            }
            Dot => {
                p.bump();
                p.expect(Ident, "a member's name");
                Field
            }
            _ => return kind,
        };
        p.finish(mark, kind);
    }
}

fn primary(p: &mut Parser) -> SyntaxKind {
    match p.peek() {
        Ident => {
            let is_type = p.nth(1) == Less && p.nth_text(0) == "array" && p.nth(3) == Semicolon;
            path(p, is_type);
            Path
        }
        LParen if habits::at_cast(p) => habits::cast(p),
        LParen => {
            let mark = p.mark();
            p.bump();
            expression(p);
            if p.at(Eq) {
                habits::assignment_as_condition(p);
            }
            if p.at(Comma) {
                p.error_here("expected `)`, found `,`: a vector is built by a call, as in `vec2(x, y)`");
            }
            p.expect(RParen, "`)`");
            p.finish(mark, Paren);
            Paren
        }
        _ => {
            p.bump_as(Literal);
            Literal
        }
    }
}

/// `x`, `module::x` or `array<f32, 4>`. In a type, a `<` can only be a template list that is still open.
pub(super) fn path(p: &mut Parser, is_type: bool) {
    let opens_list = |kind| kind == TemplateStart || (is_type && kind == Less);
    if !opens_list(p.nth(1)) && p.nth(1) != ColonColon {
        return p.bump_as(Path);
    }
    let mark = p.mark();
    p.bump();
    while p.eat(ColonColon) {
        p.has_markup = true;
        p.expect(Ident, "a name");
    }
    if opens_list(p.peek()) {
        template_list(p);
    }
    p.finish(mark, Path);
}

pub(super) fn template_list(p: &mut Parser) {
    let mark = p.mark();
    p.bump();
    if p.at(TemplateEnd) {
        p.expected("a template argument");
    }
    list(p, TemplateEnd, "`,` or `>`");
    p.finish(mark, TemplateList);
}

pub(super) fn arguments(p: &mut Parser) {
    let mark = p.mark();
    p.bump();
    list(p, RParen, "`,` or `)`");
    p.finish(mark, Arguments);
}

fn list(p: &mut Parser, close: SyntaxKind, separator: &str) {
    while !p.eat(close) {
        expression(p);
        if !p.eat(Comma) && !p.at(close) {
            habits::in_list(p);
            p.expected(separator);
            // A forgotten comma, unless the next line is more likely a new statement.
            if !at_expression(p) || p.at_line_start() || close == TemplateEnd {
                return;
            }
        }
    }
}
