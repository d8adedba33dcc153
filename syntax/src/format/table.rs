//! Keeps the spacing of a matrix or table whose columns the author has lined up.

use std::ops::Range;

use super::breaks::is_spaced;
use super::piece::{Piece, gap, lines, without_comments};
use crate::SyntaxKind::*;

/// A row that starts further than this from the leftmost is only indented differently.
const MAX_OFFSET: u32 = 8;

type Row = Range<usize>;

pub(super) fn keep_tables(text: &str, pieces: &mut [Piece]) {
    let lines = lines(pieces);
    let mut seen = 0;
    for line in &lines {
        let opener = pieces[line.start].opener as usize;
        if opener > seen && pieces[opener].parent == Call {
            seen = opener;
            if let Some(rows) = argument_rows(pieces, opener) {
                keep_arguments(text, pieces, &rows);
            }
        }
    }
    keep_statements(text, pieces, lines);
}

/// The lines of a call, if each holds whole arguments.
fn argument_rows(pieces: &[Piece], opener: usize) -> Option<Vec<Row>> {
    let (mut starts, closer) = (vec![opener + 1], pieces[opener].closer as usize);
    for (index, piece) in pieces.iter().enumerate().take(closer).skip(opener + 1) {
        let starts_cell = piece.opener as usize == opener && pieces[piece.previous as usize].precedes_cell();
        let parts_cell = piece.breaks > 0 && !starts_cell && index <= pieces[closer].previous as usize;
        if piece.kind == Directive || piece.unmeasured || parts_cell {
            return None;
        }
        if piece.breaks > 0 {
            starts.push(index);
        }
    }
    starts.push(closer);
    let rows = starts.windows(2).map(|row| without_comments(pieces, row[0]..row[1]));
    Some(rows.filter(|row| !row.is_empty()).collect())
}

fn keep_arguments(text: &str, pieces: &mut [Piece], rows: &[Row]) {
    let starts = || rows.iter().map(|row| pieces[row.start].column);
    let (left, right) = (starts().min().unwrap_or(0), starts().max().unwrap_or(0));
    let offsets: Vec<_> = starts().map(|start| if right - left > MAX_OFFSET { 0 } else { start - left }).collect();
    let columns: Vec<_> =
        rows.iter().zip(&offsets).map(|(row, &offset)| last_cell(text, &pieces[row.clone()], offset)).collect();
    let aligned = columns.windows(2).filter(|pair| lines_up(pair[0], pair[1])).count();
    let is_padded = offsets.iter().any(|&offset| offset > 0) || rows.iter().any(|row| is_padded(&pieces[row.clone()]));
    // Tabs line up differently in each editor.
    let is_tabbed = rows.len() > 1 && rows.iter().all(|row| has_tabs(text, pieces, row));
    if is_tabbed
        || (is_padded
            && aligned > 0
            && 2 * aligned + 1 >= rows.len()
            && !rows.iter().any(|row| has_tabs(text, pieces, row)))
    {
        for (row, offset) in rows.iter().zip(offsets) {
            pieces[row.start].offset = offset;
            pieces[row.start].unmeasured = is_tabbed;
            keep_row(pieces, row);
        }
    }
}

/// Statements on neighbouring lines are a table if their arguments are padded, each in its own way, so as to line up.
fn keep_statements(text: &str, pieces: &mut [Piece], lines: Vec<Row>) {
    let as_row = |line: Row| {
        let row = without_comments(pieces, line);
        let follows = &pieces[row.end];
        let (first, rest) = pieces[row.clone()].split_first()?;
        let is_one_statement = first.starts.is_some()
            && rest.last()?.kind == Semicolon
            && follows.kind != Semicolon
            && rest.iter().all(|piece| piece.starts.is_none() && !piece.unmeasured && piece.kind != LBrace);
        (is_one_statement && is_tidy(&pieces[row.clone()]) && !has_tabs(text, pieces, &row)).then_some(row)
    };
    let rows: Vec<_> = lines.into_iter().map(as_row).collect();
    let columns = |row: &Option<Row>| last_cell(text, &pieces[row.clone()?], 0).map(|[comma, cell, ..]| [comma, cell]);
    let is_table = |run: &Vec<Row>| {
        let spacing = |row: &Row| blanks(&pieces[row.clone()]);
        let arguments = |row: &Row| pieces[row.clone()].split_inclusive(|piece| piece.opener == 0).any(is_padded);
        run.windows(2).any(|pair| !spacing(&pair[0]).eq(spacing(&pair[1]))) && run.iter().any(arguments)
    };
    let runs = rows.chunk_by(|above, below| lines_up(columns(above), columns(below))).filter(|run| run.len() > 1);
    let tables: Vec<_> = runs.map(|run| run.iter().flatten().cloned().collect()).filter(is_table).collect();
    tables.iter().flatten().for_each(|row| keep_row(pieces, row));
}

fn keep_row(pieces: &mut [Piece], row: &Row) {
    for index in row.start + 1..row.end {
        let room = pieces[index].column - pieces[index - 1].end_column();
        (pieces[index].frozen, pieces[index].spaces) = (true, room - u32::from(pieces[index].comma));
    }
}

fn has_tabs(text: &str, pieces: &[Piece], row: &Row) -> bool {
    (row.start + 1..row.end).any(|index| text[gap(pieces, index)].contains('\t'))
}

/// The widths of the gaps in a row.
fn blanks(row: &[Piece]) -> impl Iterator<Item = u32> {
    row.windows(2).map(|pair| pair[1].column - pair[0].end_column())
}

fn is_padded(row: &[Piece]) -> bool {
    row.iter().zip(blanks(row)).any(|(before, blanks)| blanks > u32::from(before.kind != LParen))
}

/// Whether it departs from the style only to make room for arguments and their signs.
fn is_tidy(row: &[Piece]) -> bool {
    row.windows(2).zip(blanks(row)).all(|(pair, blanks)| match is_spaced(&pair[0], &pair[1]) {
        true => blanks > 0 || (pair[0].kind, pair[1].kind) == (Comma, Minus),
        false => blanks == 0 || pair[0].is_opener() || matches!(pair[1].kind, Comma | RParen),
    })
}

fn lines_up<const N: usize>(above: Option<[u32; N]>, below: Option<[u32; N]>) -> bool {
    above.zip(below).is_some_and(|(above, below)| above.iter().zip(below).any(|(above, below)| *above == below))
}

/// The columns of the last comma inside a row, of the start and the point of what follows it, and of the row's end.
fn last_cell(text: &str, row: &[Piece], offset: u32) -> Option<[u32; 4]> {
    let row = &row[..row.len() - usize::from(row.last()?.kind == Comma)];
    let comma = row.iter().rposition(|piece| piece.kind == Comma)?;
    let end = row.last()?.end_column();
    let point = row[comma..].iter().find_map(|piece| Some(piece.column + text[piece.range].find('.')? as u32));
    let columns = [row[comma].column, row.get(comma + 1)?.column, point.unwrap_or(end), end];
    Some(columns.map(|column| column - row[0].column + offset))
}
