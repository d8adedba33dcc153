//! An `#import` of several lines. It is one piece, so the gaps inside it are decided here. Its rows stay as they are.

use rowan::TextRange;

use super::piece::{Piece, is_line_break};
use crate::SyntaxKind::*;
use crate::lexer::{Lexeme, lexemes};
use crate::markup::Keyword;

/// An import that nests deeper is an error, and must not grow with the square of its length.
const MAX_LEVELS: u32 = 64;

pub(super) enum Gap {
    Spaces(usize),
    /// With the level of the next line, counted from the directive's.
    Breaks(usize, u32),
}

/// The tokens and comments from the first brace on. None for any other piece.
fn list(text: &str, piece: &Piece) -> Vec<Lexeme> {
    let own = &text[piece.range];
    if piece.kind != Directive || !own.contains(is_line_break) || Keyword::of(own) != Some(Keyword::Import) {
        return Vec::new();
    }
    let text = &text[..piece.range.end().into()];
    let after_hash = usize::from(piece.range.start()) + "#".len();
    lexemes(text, after_hash).skip_while(|it| it.kind != LBrace).filter(|it| it.kind != Whitespace).collect()
}

/// Each with its range in the text.
pub(super) fn gaps(text: &str, piece: &Piece) -> Vec<(TextRange, Gap)> {
    // The level of the line that each open brace is on.
    let (mut open, mut level) = (Vec::new(), 0);
    let gap = |pair: &[Lexeme]| {
        let (before, next) = (pair[0], pair[1]);
        if before.kind == LBrace {
            open.push(level);
        }
        let next_level = if next.kind == RBrace { open.pop() } else { open.last().map(|outer| outer + 1) };
        let end = before.range.start() + super::read::trimmed(&text[before.range]);
        let range = TextRange::new(end, next.range.start());
        let breaks = text[range].matches(is_line_break).count() - text[range].matches("\r\n").count();
        let gap = match (before.kind, next.kind) {
            _ if breaks > 0 => {
                level = next_level.unwrap_or(0).min(MAX_LEVELS);
                Gap::Breaks(breaks.min(if before.kind == LBrace || next.kind == RBrace { 1 } else { 2 }), level)
            }
            (_, LineComment) => Gap::Spaces(1),
            (LBrace | ColonColon, _) | (_, RBrace | ColonColon | Comma | Semicolon) => Gap::Spaces(0),
            _ => Gap::Spaces(usize::from(before.kind == Comma || !range.is_empty())),
        };
        (range, gap)
    };
    list(text, piece).windows(2).map(gap).collect()
}

/// The text of a piece, apart from the gaps inside it.
pub(super) fn parts<'a>(text: &'a str, piece: &Piece) -> impl Iterator<Item = &'a str> {
    let (mut start, end) = (piece.range.start(), TextRange::empty(piece.range.end()));
    let gaps = gaps(text, piece).into_iter().map(|(range, _)| range).chain([end]);
    gaps.map(move |gap| &text[TextRange::new(std::mem::replace(&mut start, gap.end()), gap.start())])
}
