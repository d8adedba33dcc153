//! Finds where the author put each piece, what it follows, and which brackets it is in.

use super::piece::{Piece, TAB_WIDTH, gap, is_line_break};
use crate::SyntaxKind::*;
use crate::markup::Keyword;

pub(super) fn link(text: &str, pieces: &mut [Piece]) {
    measure(text, pieces);
    freeze(text, pieces);
    connect(text, pieces);
}

fn measure(text: &str, pieces: &mut [Piece]) {
    let mut column = 0;
    for index in 1..pieces.len() {
        let (mut breaks, mut last) = (0u8, ' ');
        for character in text[gap(pieces, index)].chars() {
            column = match character {
                '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
                _ if is_line_break(character) => {
                    breaks = breaks.saturating_add(u8::from((last, character) != ('\r', '\n')));
                    0
                }
                _ => column + 1,
            };
            last = character;
        }
        let piece = &mut pieces[index];
        let own = &text[piece.range];
        (piece.breaks, piece.column, piece.width) = (breaks.min(2), column, own.chars().count() as u32);
        piece.unmeasured =
            matches!(piece.kind, BlockComment | Quoted) && own.contains(|c| c == '\t' || is_line_break(c));
        column += piece.width;
    }
}

/// Keeps the gaps after `fmt: off`, and those in code that does not parse.
fn freeze(text: &str, pieces: &mut [Piece]) {
    let mut is_unparsed = false;
    for piece in pieces.iter_mut().rev() {
        is_unparsed = if piece.is_code() { piece.parent == Error } else { is_unparsed };
        piece.frozen = is_unparsed;
    }
    let (mut is_off, mut follows_unparsed) = (false, false);
    for piece in pieces {
        let switch = if piece.kind.is_comment() { switch(&text[piece.range]) } else { None };
        piece.frozen |= (is_off && switch != Some(true)) || (follows_unparsed && piece.breaks == 0);
        piece.unmeasured |= piece.frozen;
        is_off = switch.map_or(is_off, |is_on| !is_on);
        follows_unparsed = piece.parent == Error;
    }
}

/// Whether a comment turns formatting on or off.
pub(super) fn switch(comment: &str) -> Option<bool> {
    match comment.trim_matches(['/', '*']).trim_start().strip_prefix("fmt:")?.split_whitespace().next()? {
        "on" => Some(true),
        "off" => Some(false),
        _ => None,
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    previous: u32,
    opener: u32,
}

struct Conditional {
    before: Place,
    after_first_branch: Option<Place>,
    outer_branch: usize,
}

/// Each branch of a conditional goes on from the code before it, and the code after it goes on from the first branch.
fn connect(text: &str, pieces: &mut [Piece]) {
    let (mut place, mut conditionals) = (Place::default(), Vec::<Conditional>::new());
    // A branch is known by the index of its directive.
    let (mut branch, mut branches, mut last_directive) = (0, vec![0; pieces.len()], 0);
    for index in 1..pieces.len() {
        let piece = &mut pieces[index];
        if piece.kind == Directive {
            last_directive = index;
            match (Keyword::of(&text[piece.range]), conditionals.last_mut()) {
                (Some(Keyword::If), _) => {
                    conditionals.push(Conditional { before: place, after_first_branch: None, outer_branch: branch });
                    branch = index;
                }
                (Some(Keyword::Else), Some(open)) => {
                    open.after_first_branch.get_or_insert(place);
                    (place, branch) = (open.before, index);
                }
                (Some(Keyword::End), Some(open)) => {
                    (place, branch) = (open.after_first_branch.unwrap_or(place), open.outer_branch);
                    conditionals.pop();
                }
                _ => {}
            }
        } else if piece.starts.is_some() || piece.opens_block() || piece.closes_block() {
            place.opener = 0;
        }
        (piece.previous, piece.opener, branches[index]) = (place.previous, place.opener, branch);
        let opener = place.opener as usize;
        piece.ends_list = piece.may_follow_trailing_comma()
            && last_directive < place.previous as usize
            && (piece.parent == MemberList || branches[opener] == branch);
        if piece.is_code() {
            place.previous = index as u32;
        }
        if piece.is_opener() {
            place.opener = index as u32;
        } else if piece.is_closer() {
            pieces[opener].closer = index as u32;
            place.opener = pieces[opener].opener;
        } else if piece.is_separator() {
            pieces[opener].has_cells = true;
        }
    }
}
