//! Conditions on flags, as `#if` and `@if` write them.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use crate::Name;
use crate::SyntaxKind::{self, *};
use crate::lexer::words;

/// What a flag is set to. A flag that is `false` is the same as one that is not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FlagValue {
    Bool(bool),
    Int(i64),
}

impl FlagValue {
    pub const UNSET: Self = Self::Bool(false);

    pub fn number(self) -> i64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value,
        }
    }

    /// The value of a macro with this text, if that is empty, a literal, or arithmetic on flags that are known.
    pub fn of_text(text: &str, flag: &dyn Fn(&str) -> Option<Self>) -> Option<Self> {
        match text {
            "" => Some(Self::Bool(true)),
            _ => Self::parse(text).or_else(|| crate::arithmetic::integer(text, flag).map(Self::Int)),
        }
    }

    /// Reads `true`, `false` or an integer.
    pub fn parse(text: &str) -> Option<Self> {
        let number = || text.strip_suffix(['u', 'i']).unwrap_or(text).parse().ok().map(Self::Int);
        text.parse().map(Self::Bool).ok().or_else(number)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Condition {
    #[default]
    Always,
    IsSet(Name),
    /// Whether the flag's number is less than, equal to or greater than this one.
    Compares(Name, Ordering, i64),
    Not(Arc<Condition>),
    All(Arc<[Condition]>),
    Any(Arc<[Condition]>),
}

impl Condition {
    pub fn and(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Always, only) | (only, Self::Always) => only.clone(),
            _ => Self::All([self.clone(), other.clone()].into()),
        }
    }

    /// The parts that all have to hold.
    pub fn conjuncts(&self) -> Vec<&Self> {
        if let Self::All(parts) = self { parts.iter().flat_map(Self::conjuncts).collect() } else { vec![self] }
    }

    pub fn negated(&self) -> Self {
        if let Self::Not(inner) = self { Self::clone(inner) } else { Self::Not(self.clone().into()) }
    }

    /// `Err` names a flag that the answer waits for, one for which `value` gave `None`.
    pub fn evaluate(&self, value: &impl Fn(&Name) -> Option<FlagValue>) -> Result<bool, &Name> {
        let (parts, decisive) = match self {
            Self::Always => return Ok(true),
            Self::IsSet(flag) => return value(flag).map(|value| value != FlagValue::UNSET).ok_or(flag),
            Self::Compares(flag, order, to) => return value(flag).map(|it| it.number().cmp(to) == *order).ok_or(flag),
            Self::Not(inner) => return inner.evaluate(value).map(|holds| !holds),
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
        };
        let mut outcome = Ok(!decisive);
        for part in parts.iter() {
            match part.evaluate(value) {
                Ok(holds) if holds == decisive => return Ok(decisive),
                other => outcome = outcome.and(other),
            }
        }
        outcome
    }

    /// [`Self::evaluate`], which also works out the arithmetic that [`Self::parse`] has made a flag of.
    pub fn calculate(&self, value: &dyn Fn(&str) -> Option<FlagValue>) -> Option<bool> {
        let value = |flag: &Name| match words(flag).nth(1) {
            Some(_) => Some(FlagValue::Bool(FlagValue::of_text(flag, value)?.number() != 0)),
            None => value(flag),
        };
        self.evaluate(&value).ok()
    }

    /// Calls `visit` with each flag, and the number that it is compared with.
    pub fn each_flag<'a>(&'a self, visit: &mut impl FnMut(&'a Name, Option<i64>)) {
        match self {
            Self::Always => {}
            Self::IsSet(flag) => visit(flag, None),
            Self::Compares(flag, _, to) => visit(flag, Some(*to)),
            Self::Not(inner) => inner.each_flag(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_flag(visit)),
        }
    }

    /// Reads a condition. In C's style, a bare flag must also be other than 0. What we cannot read, such as arithmetic,
    /// becomes one flag named by its text, so that both of its branches are still checked.
    pub(crate) fn parse(text: &str, is_c: bool) -> Self {
        let tokens: Vec<_> = words(text).map(|token| (token.kind, &text[token.range])).collect();
        let mut reader = Reader { tokens: &tokens, is_c };
        reader.any(0).filter(|_| reader.tokens.is_empty()).unwrap_or_else(|| Self::IsSet(text.trim().into()))
    }
}

struct Reader<'a> {
    tokens: &'a [(SyntaxKind, &'a str)],
    is_c: bool,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, kind: SyntaxKind) -> Option<&'a str> {
        self.tokens.first().filter(|first| first.0 == kind)?;
        self.tokens.split_off_first().map(|token| token.1)
    }

    fn list(
        &mut self,
        separator: SyntaxKind,
        join: fn(Arc<[Condition]>) -> Condition,
        part: impl Fn(&mut Self) -> Option<Condition>,
    ) -> Option<Condition> {
        let mut parts = vec![part(self)?];
        while self.eat(separator).is_some() {
            parts.push(part(self)?);
        }
        if parts.len() == 1 { parts.pop() } else { Some(join(parts.into())) }
    }

    fn any(&mut self, depth: u8) -> Option<Condition> {
        self.list(PipePipe, Condition::Any, |this| this.list(AmpAmp, Condition::All, |this| this.term(depth)))
    }

    fn term(&mut self, depth: u8) -> Option<Condition> {
        let depth = depth.checked_add(1)?;
        match *self.tokens.split_off_first()? {
            (Bang, _) => Some(self.term(depth)?.negated()),
            (LParen, _) => {
                let inner = self.any(depth)?;
                self.eat(Comma);
                self.eat(RParen)?;
                Some(inner)
            }
            (Ident, "defined") if self.is_c => {
                let is_open = self.eat(LParen).is_some();
                let flag = self.eat(Ident)?;
                if is_open {
                    self.eat(RParen)?;
                }
                Some(Condition::IsSet(flag.into()))
            }
            (Ident, flag) => self.comparison(flag.into()),
            (_, text) if FlagValue::parse(text)?.number() == 0 => Some(Condition::Always.negated()),
            _ => Some(Condition::Always),
        }
    }

    fn comparison(&mut self, flag: Name) -> Option<Condition> {
        let (order, holds) = match self.tokens.first().map(|token| token.0) {
            Some(kind @ (EqEq | BangEq)) => (Ordering::Equal, kind == EqEq),
            Some(kind @ (Less | GreaterEq)) => (Ordering::Less, kind == Less),
            Some(kind @ (Greater | LessEq)) => (Ordering::Greater, kind == Greater),
            _ if self.is_c => return Some(Condition::Compares(flag, Ordering::Equal, 0).negated()),
            _ => return Some(Condition::IsSet(flag)),
        };
        self.tokens.split_off_first();
        let sign = if self.eat(Minus).is_some() { -1 } else { 1 };
        let comparison =
            Condition::Compares(flag, order, sign * FlagValue::parse(self.tokens.split_off_first()?.1)?.number());
        Some(if holds { comparison } else { comparison.negated() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut join = |parts: &[Self], separator| {
            parts.iter().enumerate().try_for_each(|(index, part)| {
                f.write_str(if index == 0 { "" } else { separator })?;
                if matches!(part, Self::Any(_)) { write!(f, "({part})") } else { write!(f, "{part}") }
            })
        };
        match self {
            Self::All(parts) => join(parts, " && "),
            Self::Any(parts) => join(parts, " || "),
            Self::Always => write!(f, "true"),
            Self::IsSet(flag) => write!(f, "{flag}"),
            Self::Compares(flag, Ordering::Less, to) => write!(f, "{flag} < {to}"),
            Self::Compares(flag, Ordering::Equal, to) => write!(f, "{flag} == {to}"),
            Self::Compares(flag, Ordering::Greater, to) => write!(f, "{flag} > {to}"),
            Self::Not(inner) => match &**inner {
                Self::Compares(flag, Ordering::Less, to) => write!(f, "{flag} >= {to}"),
                Self::Compares(flag, Ordering::Equal, to) => write!(f, "{flag} != {to}"),
                Self::Compares(flag, Ordering::Greater, to) => write!(f, "{flag} <= {to}"),
                Self::All(_) | Self::Any(_) => write!(f, "!({inner})"),
                _ => write!(f, "!{inner}"),
            },
        }
    }
}
