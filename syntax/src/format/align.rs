//! Lines up again what the author had lined up on neighbouring lines.

use std::ops::Range;

use super::Options;
use super::piece::{Piece, lines, without_comments};
use crate::SyntaxKind::*;

/// What can be lined up, from left to right, going by a piece and the one before it.
const ANCHORS: [fn(&Piece, &Piece) -> bool; 4] = [
    |before, piece| before.ends_attribute && piece.kind != At,
    |before, _| before.parent == TypeAnnotation,
    |_, piece| piece.inline && piece.opens_block(),
    |_, piece| piece.assigns(),
];

#[derive(Clone, Copy)]
struct Anchor {
    index: usize,
    line_start: usize,
}

pub(super) fn align(pieces: &mut [Piece], options: Options) {
    let mut columns: [Vec<Option<Anchor>>; ANCHORS.len() + 1] = Default::default();
    for line in lines(pieces) {
        let code = without_comments(pieces, line.clone());
        let is_measured = pieces[line.clone()].iter().all(|piece| !piece.unmeasured);
        if pieces[line.start].breaks > 1 || !is_measured {
            columns.iter_mut().for_each(|column| column.push(None));
        }
        if is_measured && !code.is_empty() {
            for (column, index) in columns.iter_mut().zip(anchors(pieces, code, line.end)) {
                column.push(index.map(|index| Anchor { index, line_start: line.start }));
            }
        }
    }
    for column in columns {
        let written_at = |anchor: &Option<Anchor>| anchor.map(|anchor| pieces[anchor.index].column);
        let runs = column.chunk_by(|above, below| written_at(above) == written_at(below));
        let is_deliberate =
            |run: &&[Option<Anchor>]| run.len() > 1 && run.iter().flatten().any(|it| is_padded(pieces, it.index));
        for run in runs.filter(is_deliberate).collect::<Vec<_>>() {
            let natural: Vec<_> = run.iter().flatten().map(|&anchor| natural_column(pieces, anchor, options)).collect();
            let shared = natural.iter().copied().max().unwrap_or(0);
            run.iter().flatten().zip(natural).for_each(|(anchor, own)| pieces[anchor.index].spaces += shared - own);
        }
    }
}

/// One for each of [`ANCHORS`], and then the comment at the end of the line.
fn anchors(pieces: &[Piece], code: Range<usize>, end: usize) -> impl Iterator<Item = Option<usize>> {
    let mut rest = code.start + 1..code.end;
    let comment = Some(code.end).filter(|&comment| comment < end);
    let next = move |is_anchor: fn(&Piece, &Piece) -> bool| {
        let index = rest.clone().find(|&index| is_anchor(&pieces[index - 1], &pieces[index]))?;
        rest.start = index + 1;
        Some(index).filter(|&index| !pieces[index].frozen && pieces[index].spaces > 0)
    };
    ANCHORS.into_iter().map(next).chain([comment])
}

/// Whether the author put several blanks before it, or before its colon.
fn is_padded(pieces: &[Piece], index: usize) -> bool {
    let has_blanks =
        |index: usize| pieces[index].column > pieces[index - 1].end_column() + 1 + u32::from(pieces[index].comma);
    has_blanks(index) || (pieces[index - 1].kind == Colon && has_blanks(index - 1))
}

fn natural_column(pieces: &[Piece], Anchor { index, line_start }: Anchor, options: Options) -> u32 {
    let first = &pieces[line_start];
    let margin = if first.in_margin { 0 } else { options.columns(first.indent) + first.offset };
    margin + first.width + pieces[line_start + 1..=index].iter().map(Piece::advance).sum::<u32>() - pieces[index].width
}
