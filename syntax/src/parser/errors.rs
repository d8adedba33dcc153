//! After an error the parser is *recovering*, and reports nothing more until the grammar calls [`Parser::settle`] at
//! the end of the statement or header. One mistake thus gives one error.

use rowan::{TextRange, TextSize};

use super::Parser;
use crate::SyntaxKind::{self, *};
use crate::kind::block_comment_length;
use crate::lexer::Lexeme;
use crate::{Fix, HOLE, SyntaxError, SyntaxErrorKind};

impl Parser<'_> {
    /// Whether a comment that is never closed has swallowed the rest of the text.
    pub(super) fn at_open_comment(&mut self) -> bool {
        self.at(Eof) && self.lexer.trivia.last().is_some_and(|&last| is_open_comment(last, &self.text[last.range]))
    }

    pub fn is_recovering(&self) -> bool {
        self.recovering.is_some() || self.too_deep
    }

    /// For a mistake that an earlier one may have caused, and that is then not reported.
    pub fn follows_an_error(&mut self) -> bool {
        self.hides_errors |= !self.errors.is_empty();
        !self.errors.is_empty()
    }

    /// Returns the error's index, unless it only follows from an earlier one and was dropped.
    pub fn error(&mut self, range: TextRange, message: impl Into<String>, fix: Option<Fix>) -> Option<usize> {
        if self.is_recovering() {
            return None;
        }
        if let Some(last) = self.errors.last().filter(|last| self.is_aftermath(last, range)) {
            (self.settled_at, self.recovering) = (last.damage.start(), Some(self.errors.len() - 1));
            return None;
        }
        self.recovering = Some(self.errors.len());
        // The comment has the error, and what it hides is unknown.
        let kind = if self.at_open_comment() { SyntaxErrorKind::Hole } else { SyntaxErrorKind::Grammar };
        self.errors.push(SyntaxError { kind, range, message: message.into(), fix, damage: range });
        self.recovering
    }

    /// Whether an error comes straight after the code that `last` has damaged, on the same line.
    fn is_aftermath(&self, last: &SyntaxError, range: TextRange) -> bool {
        let end = last.damage.end();
        last.kind == SyntaxErrorKind::Grammar
            && end == self.settled_at
            && end <= range.start()
            && !self.text[TextRange::new(end, range.start())].contains(['\n', '\r'])
    }

    /// Makes the error that is being recovered from cast doubt on all code from `start` on.
    pub fn doubt_from(&mut self, start: TextSize) {
        self.settled_at = start;
    }

    /// Records that some code cannot be known, without recovering from it.
    pub fn hole(&mut self, range: TextRange) {
        self.errors.push(SyntaxError {
            kind: SyntaxErrorKind::Hole,
            range,
            message: String::new(),
            fix: None,
            damage: range,
        });
    }

    pub fn attach_fix(&mut self, error: Option<usize>, fix: Fix) {
        if let Some(error) = error {
            self.errors[error].fix = Some(fix);
        }
    }

    pub fn error_here(&mut self, message: impl Into<String>) {
        let range = self.range();
        self.error(range, message, None);
    }

    /// Reports that `what` should come next: on the token found instead, unless that is on a later line.
    pub fn expected(&mut self, what: &str) {
        let (range, found) = (self.range(), self.nth_text(0));
        if self.at(Unknown) {
            let code = found.chars().next().map_or(0, u32::from);
            let shown = found.escape_debug();
            self.error(range, format!("the character `{shown}` (U+{code:04X}) has no meaning in WGSL"), None);
        } else if self.at_line_start() {
            self.error(TextRange::empty(self.end()), format!("expected {what}"), None);
        } else {
            self.error(range, format!("expected {what}, found `{found}`"), None);
        }
    }

    pub fn expect(&mut self, kind: SyntaxKind, what: &str) -> bool {
        let found = self.eat(kind);
        if !found {
            self.expected(what);
        }
        found
    }

    /// Marks a point where the parser is sure of its place again.
    pub fn settle(&mut self) {
        if let Some(error) = self.recovering.take() {
            let damage = self.since(self.settled_at);
            let error = &mut self.errors[error];
            error.damage = damage;
            if error.kind == SyntaxErrorKind::Grammar && self.text[damage.cover(error.range)].contains(HOLE) {
                error.kind = SyntaxErrorKind::Hole;
            }
        }
        self.settled_at = self.end();
    }

    /// Puts the tokens up to `stop` in an error node.
    pub fn skip_until(&mut self, mut stop: impl FnMut(&mut Self) -> bool) {
        if !self.at(Eof) && !stop(self) {
            let mark = self.mark();
            self.bump();
            while !self.at(Eof) && !stop(self) {
                self.bump();
            }
            self.finish(mark, Error);
        }
    }
}

fn is_open_comment(trivia: Lexeme, text: &str) -> bool {
    trivia.kind == BlockComment && block_comment_length(&text[2..]).is_none()
}

pub(super) fn trivia_error(trivia: Lexeme, text: &str) -> Option<SyntaxError> {
    let part = |at: usize, length: u32| TextRange::at(trivia.range.start() + TextSize::new(at as u32), length.into());
    let error =
        |kind, range, message: &str, fix| SyntaxError { kind, range, message: message.into(), fix, damage: range };
    if trivia.kind == ByteOrderMark {
        let fix = Fix::new("Remove the byte-order mark", [crate::Edit::replace(trivia.range, "")]);
        let message = "WGSL does not allow a byte-order mark; save the file as UTF-8 without one";
        Some(error(SyntaxErrorKind::Encoding, trivia.range, message, Some(fix)))
    } else if is_open_comment(trivia, text) {
        let message = "this comment is never closed; comments nest, so each `/*` needs its own `*/`";
        Some(SyntaxError { damage: trivia.range, ..error(SyntaxErrorKind::Grammar, part(0, 2), message, None) })
    } else {
        let null = text.find('\0')?;
        Some(error(SyntaxErrorKind::Encoding, part(null, 1), "WGSL does not allow a null character", None))
    }
}
