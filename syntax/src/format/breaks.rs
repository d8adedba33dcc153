//! The style: where spaces go, where a line may and must break, and how far it is indented.

use super::piece::{Piece, next_code};
use crate::SyntaxKind::*;

/// Sets the spaces, and takes out the author's line breaks where the style has none.
pub(super) fn join(text: &str, pieces: &mut [Piece]) {
    for index in 1..pieces.len() {
        let (before, piece) = (&pieces[index - 1], &pieces[index]);
        // The parser reads `--x` and `&&x` as two operators each, which other lexers do not.
        let is_doubled = is_doubled(before, piece) && before.range.end() == piece.range.start();
        if piece.frozen || is_doubled {
            pieces[index].frozen = true;
            continue;
        }
        let is_trailing_comment = index > 1 && piece.kind.is_comment() && pieces[index + 1].breaks > 0;
        let spaces = u32::from(is_trailing_comment || is_spaced(before, piece));
        let breaks = piece.breaks.min(most_breaks(before, piece));
        let in_margin = piece.column == 0 && piece.kind == Directive;
        if piece.kind == Comma && breaks < piece.breaks && pieces[index + 1].is_code() {
            pieces[index + 1].set_breaks(1);
        }
        let piece = &mut pieces[index];
        (piece.spaces, piece.breaks, piece.in_margin) = (spaces, breaks, in_margin);
        if piece.starts.is_some() && breaks == 0 {
            start_item(text, pieces, index);
        }
    }
}

fn is_doubled(before: &Piece, piece: &Piece) -> bool {
    before.kind == piece.kind && matches!(piece.kind, Minus | Amp)
}

pub(super) fn is_spaced(before: &Piece, piece: &Piece) -> bool {
    match (before.kind, piece.kind) {
        (Eof, _) | (_, Eof | Comma | Semicolon) => false,
        (Number, Dot) | (_, LineComment | Directive) => true,
        _ if before.is_opener() || piece.is_closer() => false,
        _ if is_doubled(before, piece) || !before.is_code() || !piece.is_code() => true,
        (Dot | ColonColon | At, _) | (LBrace, RBrace) => false,
        (_, Dot | Colon | ColonColon | LBracket | TemplateStart | PlusPlus | MinusMinus) => false,
        (_, LParen) if matches!(piece.parent, Call | Arguments | ParameterList) => false,
        _ => !matches!(before.parent, Unary | ModuleAttribute) || before.kind == Semicolon,
    }
}

/// 0 where lines are joined, 1 where they may break, and 2 where a blank line may stand too.
fn most_breaks(before: &Piece, piece: &Piece) -> u8 {
    match (before.kind, piece.kind) {
        (Eof, _) => 0,
        (LBrace, RBrace) => 0,
        _ if before.opens_block() || piece.closes_block() || piece.is_closer() || piece.kind == Eof => 1,
        _ if before.is_opener() => 1,
        _ if !before.is_code() || !piece.is_code() => 2,
        (RBrace | Semicolon, Semicolon) => 0,
        _ if piece.starts.is_some() || before.is_separator() => 2,
        (_, Comma | Semicolon) => 0,
        (Comma, _) | (_, Dot | Arrow | ElseKw) if !piece.opens_block() => 1,
        _ => u8::from(
            before.ends_attribute
                || before.assigns()
                || before.parent == TypeAnnotation
                || before.parent == Binary
                || piece.parent == Binary,
        ),
    }
}

/// Gives a line to a declaration or statement that shared one.
fn start_item(text: &str, pieces: &mut [Piece], index: usize) {
    let (piece, previous) = (&pieces[index], &pieces[pieces[index].previous as usize]);
    let goes_on = match (previous.kind, piece.kind) {
        (Eof, _) | (RBrace | Semicolon, Semicolon) => true,
        (RBrace, At) => matches!(&text[pieces[index + 1].range], "elif" | "else"),
        _ => piece.inline && previous.inline && previous.opens_block(),
    };
    if !goes_on {
        let stands_apart =
            piece.depth == 0 && (previous.kind == RBrace || matches!(piece.starts, Some(Function | Struct)));
        break_before(pieces, index, 1 + u8::from(stands_apart && !piece.closes_block()));
    }
}

/// Starts a line at a token, or at the comments that lead up to it. Returns whether there was none.
pub(super) fn break_before(pieces: &mut [Piece], index: usize, breaks: u8) -> bool {
    let first = pieces[..index].iter().rposition(Piece::is_code).map_or(index, |code| code + 1);
    let is_new = pieces[first..=index].iter().all(|piece| piece.breaks == 0 && !piece.frozen);
    if is_new {
        pieces[first].breaks = breaks;
    }
    is_new
}

/// Adds what follows from the line breaks so far: further breaks, trailing commas and indentation.
pub(super) fn settle(pieces: &mut [Piece], has_macros: bool) {
    for index in 1..pieces.len() {
        let piece = &pieces[index];
        if piece.breaks > 0 && piece.opener > 0 {
            let opens = match piece.is_closer() {
                true => !pieces[index - 1].is_code(),
                false => pieces[piece.previous as usize].precedes_cell(),
            };
            let opener = piece.opener as usize;
            pieces[opener].opened |= opens;
        }
    }
    for index in 1..pieces.len() {
        if pieces[index].is_code() {
            settle_break(pieces, index);
        }
        if pieces[index].ends_list && !has_macros {
            settle_comma(pieces, index);
        }
    }
    let (mut level, mut token) = (0, 0);
    for index in 1..pieces.len() {
        if pieces[index].breaks > 0 {
            token = next_code(pieces, token.max(index));
            level = indent(pieces, index, token);
        }
        pieces[index].indent = level;
    }
}

fn settle_break(pieces: &mut [Piece], index: usize) {
    let (before, piece) = (&pieces[index - 1], &pieces[index]);
    let (previous, opener) = (&pieces[piece.previous as usize], &pieces[piece.opener as usize]);
    if piece.kind == Eof {
        pieces[index].set_breaks(u8::from(index > 1));
    } else if piece.is_closer() && (before.is_code() || opener.opened) {
        let breaks = u8::from(opener.opened);
        pieces[index].set_breaks(breaks);
    } else if piece.closes_block() {
        let is_empty =
            previous.opens_block() && pieces[piece.previous as usize + 1..=index].iter().all(|it| it.breaks == 0);
        if !piece.inline && !is_empty {
            pieces[index].set_breaks(1);
        }
    } else if piece.kind == ElseKw && before.closes_block() && !before.inline {
        pieces[index].set_breaks(0);
    } else if ends_line(previous, opener) {
        break_before(pieces, index, 1);
    }
}

/// Whether the line must break after a token, given the bracket around what follows it.
fn ends_line(token: &Piece, opener: &Piece) -> bool {
    match token.kind {
        Comma => opener.opened && opener.parent == ParameterList,
        Semicolon => opener.opened,
        _ => (token.is_opener() && token.opened) || (token.opens_block() && !token.inline),
    }
}

fn settle_comma(pieces: &mut [Piece], closer: usize) {
    let last = pieces[closer].previous as usize;
    let is_wanted = !matches!(pieces[closer].parent, Arguments | TemplateList)
        && !matches!(pieces[last].kind, Comma | LParen | LBrace)
        && pieces[last].parent != Error;
    let is_broken = pieces[closer].breaks > 0;
    let next = &mut pieces[last + 1];
    if !next.frozen {
        next.comma = is_broken && (next.comma || is_wanted);
    }
}

/// The level of the line that a piece starts. A comment or a directive is level with the token after it.
fn indent(pieces: &[Piece], index: usize, token: usize) -> u32 {
    let (piece, token) = (&pieces[index], &pieces[token]);
    let (previous, opener) = (&pieces[piece.previous as usize], &pieces[piece.opener as usize]);
    if piece.is_closer() {
        opener.indent
    } else if piece.opener > 0 {
        let starts_cell =
            previous.precedes_cell() || previous.ends_attribute || token.is_closer() || token.kind == Comma;
        opener.indent + 1 + u32::from(opener.opened && opener.has_cells && !starts_cell)
    } else {
        let is_level = token.starts.is_some() || matches!(token.kind, LBrace | RBrace | ElseKw | Eof);
        let is_inside = token.closes_block() && !piece.is_code();
        token.depth + u32::from(is_inside || !(is_level || previous.ends_attribute))
    }
}
