//! Writes the pieces with their new gaps.

use std::iter::repeat_n;
use std::sync::atomic::Ordering::Relaxed;

use rowan::{TextLen, TextRange, TextSize};

use super::imports::{self, Gap};
use super::piece::{Piece, gap};
use super::sections::Whole;
use super::{Indent, Options, Refusal};
use crate::{Edit, SyntaxKind};

/// Indenting deeply nested code can multiply its size.
const MAX_BYTES: usize = 64 << 20;

pub(super) fn write(
    text: &str,
    pieces: &[Piece],
    whole: &Whole,
    options: Options,
    mut changed: impl FnMut(TextRange, &str),
) -> Result<String, Refusal> {
    let break_line = |written: &mut String, old: TextRange, breaks: usize, levels: u32| {
        written.extend(repeat_n(first_ending(&text[old]).unwrap_or(whole.usual_ending), breaks));
        written.extend(match options.indent {
            Indent::Spaces(_) => repeat_n(' ', options.columns(levels) as usize),
            Indent::Tab => repeat_n('\t', levels as usize),
        });
    };
    let mut written = String::with_capacity(text.len() + text.len() / 8);
    written += &text[..pieces[0].range.end().into()];
    for (index, piece) in pieces.iter().enumerate().skip(1) {
        let (old, start) = (gap(pieces, index), written.len());
        let levels = if piece.in_margin { 0 } else { piece.indent };
        if piece.frozen {
            written += &text[old];
        } else {
            written.extend(piece.comma.then_some(','));
            if piece.breaks > 0 {
                break_line(&mut written, old, piece.breaks.into(), levels);
            }
            written.extend(repeat_n(' ', if piece.breaks > 0 { piece.offset } else { piece.spaces } as usize));
        }
        if written[start..] != text[old] {
            changed(old, &written[start..]);
        }
        let mut rest = piece.range;
        if piece.kind == SyntaxKind::Directive && !piece.frozen {
            for (old, gap) in imports::gaps(text, piece) {
                written += &text[TextRange::new(rest.start(), old.start())];
                let start = written.len();
                match gap {
                    Gap::Spaces(spaces) => written.extend(repeat_n(' ', spaces)),
                    Gap::Breaks(breaks, level) => break_line(&mut written, old, breaks, levels + level),
                }
                changed(old, &written[start..]);
                rest = TextRange::new(old.end(), rest.end());
            }
        }
        written += &text[rest];
        if whole.written.load(Relaxed) + written.len() > MAX_BYTES {
            let message = format!("the formatted text would be larger than {} MiB", MAX_BYTES >> 20);
            return Err(Refusal { range: piece.range, message });
        }
    }
    whole.written.fetch_add(written.len(), Relaxed);
    Ok(written)
}

pub(super) fn first_ending(text: &str) -> Option<&'static str> {
    let rest = &text[memchr::memchr2(b'\n', b'\r', text.as_bytes())?..];
    ["\r\n", "\r", "\n"].into_iter().find(|ending| rest.starts_with(ending))
}

/// The end of one line and the indentation of the next get an edit each, so that a range of lines can take its own.
pub(super) fn edits(text: &str, gap: TextRange, new: &str) -> impl Iterator<Item = Edit> {
    let last_line = |text: &str| text.rfind(['\n', '\r']).map(|ending| ending + 1);
    let (old_split, new_split) = last_line(&text[gap]).zip(last_line(new)).unwrap_or((0, 0));
    let middle = gap.start() + TextSize::new(old_split as u32);
    let halves = [
        (TextRange::new(gap.start(), middle), &new[..new_split]),
        (TextRange::new(middle, gap.end()), &new[new_split..]),
    ];
    halves.into_iter().filter(|&(old, new)| &text[old] != new).map(|(old, new)| shrunk(text, old, new))
}

/// Leaves out what both texts start and end with, without parting a `\r\n`.
fn shrunk(text: &str, range: TextRange, mut new: &str) -> Edit {
    let (mut old, mut start) = (&text[range], range.start());
    let units = ["\r\n", "\n", " ", "\t", ","];
    while let Some(unit) = units.iter().find(|unit| old.starts_with(**unit) && new.starts_with(**unit)) {
        (old, new, start) = (&old[unit.len()..], &new[unit.len()..], start + unit.text_len());
    }
    let ends = |text: &str, unit: &str| text.ends_with(unit) && (unit != "\n" || !text.ends_with("\r\n"));
    while let Some(unit) = units.iter().find(|unit| ends(old, unit) && ends(new, unit)) {
        (old, new) = (&old[..old.len() - unit.len()], &new[..new.len() - unit.len()]);
    }
    Edit::replace(TextRange::at(start, old.text_len()), new)
}
