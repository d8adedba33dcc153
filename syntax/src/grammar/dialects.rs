//! The declarations that WESL and naga_oil add, and holes that stand for whole pieces of code.

use super::*;
use crate::HOLE;

/// Takes a word such as `public` or `virtual`, which changes nothing for us.
pub(super) fn modifier(p: &mut Parser) {
    let is_modifier = match p.peek() {
        Ident => {
            matches!(p.nth_text(0), "public" | "private" | "virtual")
                && (p.nth(1).is_keyword() || p.nth_text(1) == "import")
        }
        OverrideKw => p.nth(1) == FnKw && p.nth(2) == Ident && p.nth(3) == ColonColon,
        _ => false,
    };
    if is_modifier {
        let mark = p.mark();
        p.bump();
        p.finish(mark, Modifier);
    }
}

pub(super) fn at_import(p: &mut Parser) -> bool {
    p.at(Ident) && p.nth_text(0) == "import"
}

/// `import a::{b, c as d};`. Its tokens stay flat, and are read with the other markup.
pub(super) fn import(p: &mut Parser) {
    p.has_markup = true;
    p.bump();
    let mut open = 0;
    loop {
        match p.peek() {
            LBrace => open += 1,
            RBrace if open > 0 => open -= 1,
            Ident if at_import(p) => return,
            Ident | ColonColon | Comma | Star => {}
            kind if kind.is_keyword() && !p.at_line_start() => {}
            _ => return,
        }
        p.bump();
    }
}

/// `@!wildcardable`
pub(super) fn module_attribute(p: &mut Parser) {
    p.bump();
    p.bump();
    if p.expect(Ident, "an attribute's name") && p.at(LParen) {
        expressions::arguments(p);
    }
}

/// Takes a hole that is not the start of anything longer, and so may be any number of statements, members or
/// declarations.
pub(super) fn lone_hole(p: &mut Parser) -> bool {
    let is_lone = p.at(Ident) && p.nth_text(0).starts_with(HOLE) && {
        let next = p.nth(1);
        let goes_on = matches!(next, Eq | Dot | LBracket | LParen | Colon | PlusPlus | MinusMinus)
            || next.is_compound_assignment();
        !goes_on || !p.on_one_line(2)
    };
    if is_lone {
        let (mark, range) = (p.mark(), p.range());
        p.bump();
        p.finish(mark, Error);
        p.hole(range);
    }
    is_lone
}
