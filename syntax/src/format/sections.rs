//! Cuts a text into parts that are laid out each on its own, so that a range costs little and a long text uses all cores.

use std::sync::atomic::AtomicUsize;

use rowan::{TextLen, TextRange, TextSize};

use super::link::switch;
use super::write::first_ending;
use crate::DirectiveKind;
use crate::SyntaxKind::*;
use crate::lexer::{Lexeme, lexemes};
use crate::markup::directive_kind;

const LEAST_BYTES: TextSize = TextSize::new(4 << 10);

/// What a section needs to know of the others.
pub(super) struct Whole {
    /// Whether some `#define` may take arguments or stand for some, where a trailing comma would be one too many.
    pub has_macros: bool,
    pub usual_ending: &'static str,
    /// The bytes of the sections that are done.
    pub written: AtomicUsize,
}

/// Between two sections lies one blank line, after a `}` that ends a declaration under all flags. No alignment or table
/// reaches across that.
pub(super) fn cut(text: &str) -> (Vec<TextRange>, Whole) {
    let (mut sections, mut start, mut has_macros) = (Vec::new(), TextSize::new(0), false);
    let (mut nesting, mut is_off, mut previous, mut blank_line) = (Nesting::default(), false, Eof, None);
    for Lexeme { kind, range } in lexemes(text, 0) {
        match kind {
            Whitespace if previous == RBrace && nesting.is_outermost() && !is_off => {
                let ending = ["\n\n", "\r\n\r\n"].contains(&&text[range]).then_some(u32::from(range.len()) / 2);
                blank_line = ending.map(|ending| TextRange::new(range.end() - TextSize::new(ending), range.end()));
            }
            Directive => {
                let directive = directive_kind(&text[range]);
                has_macros |= is_macro(&directive, &text[range]);
                nesting.pass(&directive);
            }
            LineComment | BlockComment => is_off = switch(&text[range]).map_or(is_off, |is_on| !is_on),
            LBrace => nesting.depth += 1,
            RBrace => nesting.close(),
            _ => {}
        }
        // An import goes on after its `}`, and a section would take a byte order mark for that of the file.
        if let Some(blank) = blank_line.take_if(|_| !kind.is_trivia())
            && !matches!(kind, Semicolon | Comma)
            && !text[blank.end().into()..].starts_with('\u{feff}')
            && blank.start() - start >= LEAST_BYTES
        {
            sections.push(TextRange::new(start, blank.start()));
            start = blank.end();
        }
        previous = kind;
    }
    sections.push(TextRange::new(start, text.text_len()));
    (sections, Whole { has_macros, usual_ending: first_ending(text).unwrap_or("\n"), written: AtomicUsize::new(0) })
}

fn is_macro(directive: &DirectiveKind, line: &str) -> bool {
    matches!(directive, DirectiveKind::Define(name, _) if line.contains(&format!("{name}(")) || line.contains(','))
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    /// The depth at which each open conditional began.
    conditionals: Vec<usize>,
    /// Whether braces or conditionals have failed to match, so that the depth says nothing.
    is_lost: bool,
}

impl Nesting {
    fn is_outermost(&self) -> bool {
        self.depth == 0 && self.conditionals.is_empty() && !self.is_lost
    }

    fn close(&mut self) {
        self.is_lost |= self.depth == 0;
        self.depth = self.depth.saturating_sub(1);
    }

    fn pass(&mut self, directive: &DirectiveKind) {
        match directive {
            DirectiveKind::If(..) => self.conditionals.push(self.depth),
            DirectiveKind::Else(..) => self.is_lost |= self.conditionals.last() != Some(&self.depth),
            DirectiveKind::End(_) => self.is_lost |= self.conditionals.pop() != Some(self.depth),
            _ => {}
        }
    }
}
