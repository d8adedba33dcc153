//! Breaks the lines that are too long.

use std::ops::Range;

use super::Options;
use super::breaks::break_before;
use super::piece::{Piece, lines, next_code, without_comments};
use crate::SyntaxKind::*;
use crate::grammar::precedence;

/// Up to this many operands or numbers get a line each. More fill their lines, as factors always do.
const FEW: usize = 8;

/// Breaks each long line at its outermost places. Returns whether any was broken.
pub(super) fn wrap(text: &str, pieces: &mut [Piece], options: Options) -> bool {
    let mut wrapped = false;
    for line in lines(pieces) {
        let line = without_comments(pieces, line);
        let margin = options.columns(pieces[line.start].indent);
        // With no room left, more lines would only be more indentation.
        if line.is_empty() || margin >= options.line_width * 3 / 4 {
            continue;
        }
        let mut line = Line { text, pieces, options, range: line, margin };
        let is_fixed = |line: &Line| line.pieces[line.range.clone()].iter().any(|it| it.frozen || it.unmeasured);
        if !line.fits(margin, line.range.clone()) && !is_fixed(&line) {
            wrapped |= line.wrap();
        }
    }
    wrapped
}

struct Line<'a> {
    text: &'a str,
    pieces: &'a mut [Piece],
    options: Options,
    range: Range<usize>,
    margin: u32,
}

impl Line<'_> {
    fn width(&self, range: Range<usize>) -> u32 {
        let Some((first, rest)) = self.pieces[range.clone()].split_first() else { return 0 };
        first.width + rest.iter().map(Piece::advance).sum::<u32>() + u32::from(self.pieces[range.end].comma)
    }

    fn fits(&self, column: u32, range: Range<usize>) -> bool {
        column + self.width(range) <= self.options.line_width
    }

    /// The tokens of a range that are in no brackets which close within it.
    fn outermost(&self, range: Range<usize>) -> Vec<usize> {
        let step = |&index: &usize| {
            let closer = self.pieces[index].closer as usize;
            Some(if closer > index && closer < range.end { closer } else { index + 1 }).filter(|&next| next < range.end)
        };
        std::iter::successors(Some(range.start), step).filter(|&index| self.pieces[index].is_code()).collect()
    }

    fn after(&self, index: usize) -> usize {
        next_code(self.pieces, index + 1)
    }

    fn break_at(&mut self, places: impl IntoIterator<Item = usize>) -> bool {
        places.into_iter().fold(false, |any, place| break_before(self.pieces, place, 1) | any)
    }

    fn wrap(&mut self) -> bool {
        if self.expand_blocks() {
            return true;
        }
        let mut tokens = self.outermost(self.range.clone());
        tokens.pop_if(|last| *last + 1 == self.range.end);
        let last = |test: fn(&Piece) -> bool| tokens.iter().copied().rfind(|&index| test(&self.pieces[index]));
        let (assignment, colon) = (last(Piece::assigns), last(|it| it.parent == TypeAnnotation));
        if let Some(&separator) = tokens.iter().find(|&&index| self.pieces[index].is_separator()) {
            return self.split_row(self.pieces[separator].opener as usize);
        }
        let value = assignment.map(|assignment| self.after(assignment));
        let value_fits = |&value: &usize| {
            self.pieces[self.range.end - 1].kind == Semicolon
                && self.fits(self.margin + self.options.columns(1), value..self.range.end)
        };
        let first_choice = value.filter(value_fits);
        let last_choice = value.or(colon.map(|colon| self.after(colon)));
        self.split_attributes(&tokens)
            || self.break_at(first_choice)
            || self.split_expression(&tokens)
            || self.break_at(last_choice)
    }

    fn expand_blocks(&mut self) -> bool {
        let line = &mut self.pieces[self.range.clone()];
        line.iter_mut().fold(false, |any, piece| std::mem::take(&mut piece.inline) | any)
    }

    fn split_attributes(&mut self, tokens: &[usize]) -> bool {
        let ends = tokens.iter().filter(|&&index| self.pieces[index].ends_attribute);
        let mut places: Vec<_> = ends.map(|&end| self.after(end)).collect();
        let Some(last) = places.pop() else { return false };
        self.break_at([last]) | (!places.is_empty() && self.fill(self.range.start..last, self.margin, &places))
    }

    /// One of several rows that the author laid out stays whole.
    fn split_row(&mut self, opener: usize) -> bool {
        let Piece { opened, parent, closer, .. } = self.pieces[opener];
        let is_only_row = self.after(opener) >= self.range.start && self.after(self.range.end - 1) == closer as usize;
        opener > 0 && (!opened || parent != Call || is_only_row) && self.open(opener)
    }

    fn split_expression(&mut self, tokens: &[usize]) -> bool {
        let groups = self.groups(tokens);
        let rank =
            |group: &&Range<usize>| (self.pieces[group.start].parent == ParameterList, self.width((*group).clone()));
        let widest = groups.iter().max_by_key(rank).cloned();
        let operators = self.weakest_operators(tokens);
        let dominates = |group: &Range<usize>| {
            self.width(group.clone()) * 5 > self.width(self.range.clone()) * 3
                && self.fits(self.margin, self.range.start..group.start + 1)
        };
        let is_product = |&place: &usize| {
            [place - 1, place]
                .iter()
                .any(|&it| matches!(self.pieces[it].kind, Star | Slash) && self.pieces[it].parent == Binary)
        };
        match widest {
            _ if operators.is_empty() && groups.len() > FEW => {
                groups.iter().fold(false, |any, group| self.open(group.start) | any)
            }
            Some(group) if operators.is_empty() || dominates(&group) => self.open(group.start),
            _ if operators.len() < FEW && !operators.iter().any(is_product) => self.break_at(operators),
            _ => self.fill(self.range.clone(), self.margin, &operators),
        }
    }

    /// The brackets that hold enough to be worth their own lines, each from its opener up to its closer.
    fn groups(&self, tokens: &[usize]) -> Vec<Range<usize>> {
        let groups = tokens.iter().map(|&index| index..self.pieces[index].closer as usize);
        let is_worthy = |group: &Range<usize>| {
            let opener = &self.pieces[group.start];
            let least = if opener.parent == ParameterList { 1 } else { 12 };
            group.len() > 1
                && group.end < self.range.end
                && opener.parent != TemplateList
                && self.width(group.clone()) > least
        };
        groups.filter(is_worthy).collect()
    }

    /// The places at the operators that bind least. They are after them if the author breaks there too.
    fn weakest_operators(&self, tokens: &[usize]) -> Vec<usize> {
        let strength = |&index: &usize| match &self.pieces[index] {
            Piece { kind: Comma, .. } => Some(0),
            Piece { parent: Binary, kind, .. } if index != tokens[0] => precedence(*kind),
            _ => None,
        };
        let Some(weakest) = tokens.iter().filter_map(strength).min() else { return Vec::new() };
        let around = [self.pieces[self.range.start].previous as usize, self.range.end - 1];
        let trails = weakest == 0 || around.iter().any(|&index| self.pieces[index].parent == Binary);
        let operators = tokens.iter().filter(|index| strength(index) == Some(weakest));
        operators.map(|&index| if trails { self.after(index) } else { index }).collect()
    }

    /// Gives lines of their own to the contents of brackets.
    fn open(&mut self, opener: usize) -> bool {
        let inside = opener + 1..(self.pieces[opener].closer as usize).max(opener + 1);
        let starts_cell = |&index: &usize| self.pieces[self.pieces[index].previous as usize].precedes_cell();
        let is_own = |&index: &usize| self.pieces[index].opener as usize == opener && !self.pieces[index].is_closer();
        let cells: Vec<_> = self.outermost(inside.clone()).into_iter().filter(is_own).filter(starts_cell).collect();
        let are_numbers = self.pieces[inside.clone()].iter().all(|piece| matches!(piece.kind, Number | Minus | Comma));
        match self.matrix_rows(opener, cells.len()) {
            None if are_numbers && cells.len() > FEW => {
                let margin = self.options.columns(self.pieces[opener].indent + 1);
                self.break_at([cells[0]]) | self.fill(inside, margin, &cells[1..])
            }
            per_line => self.break_at(cells.into_iter().step_by(per_line.unwrap_or(1))),
        }
    }

    /// How many of a call's arguments make one column, if they are the components of a matrix.
    fn matrix_rows(&self, opener: usize, arguments: usize) -> Option<usize> {
        let before = &self.pieces[opener - 1];
        let name = if before.kind == TemplateEnd { (before.opener as usize).checked_sub(1)? } else { opener - 1 };
        let [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4', ..] =
            *self.text[self.pieces[name].range].as_bytes()
        else {
            return None;
        };
        let (columns, rows) = (usize::from(columns - b'0'), usize::from(rows - b'0'));
        (columns * rows == arguments).then_some(rows)
    }

    /// Breaks at as few of the places as make `range` fit, if it starts at `column`.
    fn fill(&mut self, range: Range<usize>, column: u32, places: &[usize]) -> bool {
        let first = &self.pieces[range.start];
        let hangs = first.starts.is_some() || (range == self.range && self.pieces[first.opener as usize].has_cells);
        let margin = column + self.options.columns(hangs.into());
        let (mut column, mut any) = (column + self.width(range.start..places[0]), false);
        for (&start, end) in places.iter().zip(places[1..].iter().copied().chain([range.end])) {
            let width = self.width(start..end) + u32::from(end == range.end && !self.pieces[end].comma);
            column += self.pieces[start].spaces + width;
            if column > self.options.line_width {
                any |= self.break_at([start]);
                column = margin + width;
            }
        }
        any
    }
}
