//! The integer arithmetic of a C-like preprocessor.

use std::iter::Peekable;

use crate::FlagValue;
use crate::SyntaxKind::{self, *};
use crate::grammar::precedence;
use crate::lexer::words;

/// Nothing if the text is no such expression, overflows, or names a flag for which `flag` gives nothing.
pub fn integer(text: &str, flag: &dyn Fn(&str) -> Option<FlagValue>) -> Option<i64> {
    let tokens = words(text).map(|token| (token.kind, &text[token.range])).peekable();
    let mut reader = Reader { tokens, flag };
    reader.binary(0, 0).filter(|_| reader.tokens.peek().is_none())
}

struct Reader<'a, I: Iterator> {
    tokens: Peekable<I>,
    flag: &'a dyn Fn(&str) -> Option<FlagValue>,
}

impl<'a, I: Iterator<Item = (SyntaxKind, &'a str)>> Reader<'a, I> {
    fn eat(&mut self, kind: SyntaxKind) -> Option<&'a str> {
        self.tokens.next_if(|token| token.0 == kind).map(|(_, text)| text)
    }

    /// Takes the operators that bind more tightly than `weakest`.
    fn binary(&mut self, weakest: u8, depth: u8) -> Option<i64> {
        let mut left = self.unary(depth.checked_add(1)?)?;
        while let Some((operator, _)) = self.tokens.next_if(|token| precedence(token.0) > Some(weakest)) {
            left = apply(operator, left, self.binary(precedence(operator)?, depth)?)?;
        }
        Some(left)
    }

    fn unary(&mut self, depth: u8) -> Option<i64> {
        match self.tokens.next()? {
            (Minus, _) => self.unary(depth.checked_add(1)?)?.checked_neg(),
            (Bang, _) => Some((self.unary(depth.checked_add(1)?)? == 0).into()),
            (LParen, _) => {
                let inner = self.binary(0, depth)?;
                self.eat(RParen)?;
                Some(inner)
            }
            (Ident, "defined") => {
                let is_open = self.eat(LParen).is_some();
                let name = self.eat(Ident)?;
                if is_open {
                    self.eat(RParen)?;
                }
                Some(((self.flag)(name)? != FlagValue::UNSET).into())
            }
            (Ident, name) => Some((self.flag)(name)?.number()),
            (_, text) => match text.strip_prefix("0x") {
                Some(digits) => i64::from_str_radix(digits.trim_end_matches(['u', 'i']), 16).ok(),
                None => Some(FlagValue::parse(text)?.number()),
            },
        }
    }
}

fn apply(operator: SyntaxKind, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        PipePipe => (left != 0 || right != 0).into(),
        AmpAmp => (left != 0 && right != 0).into(),
        Pipe => left | right,
        Caret => left ^ right,
        Amp => left & right,
        EqEq => (left == right).into(),
        BangEq => (left != right).into(),
        Less => (left < right).into(),
        LessEq => (left <= right).into(),
        Greater => (left > right).into(),
        GreaterEq => (left >= right).into(),
        Shl => left.checked_shl(right.try_into().ok()?)?,
        Shr => left.checked_shr(right.try_into().ok()?)?,
        Plus => left.checked_add(right)?,
        Minus => left.checked_sub(right)?,
        Star => left.checked_mul(right)?,
        Slash => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}
