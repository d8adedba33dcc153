//! Tokens on demand, with template lists told from comparisons.
//!
//! Whether a `<` opens a template list depends on what follows it, but never on anything past the next token that
//! cannot be part of an expression. So the text is lexed in runs that end at such a token.

use logos::Logos;
use rowan::{TextRange, TextSize};

use crate::HOLE;
use crate::SyntaxKind::{self, *};
use crate::markup::{Keyword, lex_hash};

/// How many bytes past its end can change what a token is.
pub(crate) const LOOKAHEAD: TextSize = TextSize::new(2);

#[derive(Clone, Copy)]
pub(crate) struct Lexeme {
    pub kind: SyntaxKind,
    pub range: TextRange,
}

pub(crate) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    /// Every token so far that is not trivia.
    pub tokens: Vec<Lexeme>,
    pub trivia: Vec<Lexeme>,
    /// The index and bracket depth of each `<` that may yet turn out to open a template list.
    candidates: Vec<(usize, u32)>,
}

/// The token at `offset`, taken on its own.
#[inline]
pub(crate) fn lexeme_at(text: &str, offset: usize) -> Lexeme {
    // Half of all tokens are these, and starting logos costs more than they do.
    let kind = match text.as_bytes()[offset..] {
        [b' ', b'!'..=b'~', ..] => Whitespace,
        [b'(', ..] => LParen,
        [b')', ..] => RParen,
        [b',', ..] => Comma,
        [b';', ..] => Semicolon,
        _ => return any_lexeme_at(text, offset),
    };
    Lexeme { kind, range: TextRange::at(TextSize::new(offset as u32), 1.into()) }
}

fn any_lexeme_at(text: &str, offset: usize) -> Lexeme {
    let mut lexer = SyntaxKind::lexer(&text[offset..]);
    let kind = lexer.next().map_or(Eof, |kind| kind.unwrap_or(Unknown));
    let (kind, length) = match lexer.remainder().as_bytes() {
        _ if kind == Unknown => dialect_token(&text[offset..], lexer.span().end),
        [HOLE_BYTE, ..] | [b'#', b'{', ..] if matches!(kind, Ident | Number | Underscore) => {
            (Ident, lexer.span().end + hole_length(lexer.remainder()))
        }
        // naga_oil lets a module be called `struct`.
        [b':', b':', ..] if kind.is_keyword() => (Ident, lexer.span().end),
        _ => (kind, lexer.span().end),
    };
    Lexeme { kind, range: TextRange::at(TextSize::new(offset as u32), TextSize::new(length as u32)) }
}

const HOLE_BYTE: u8 = HOLE as u8;

#[cold]
fn dialect_token(text: &str, length: usize) -> (SyntaxKind, usize) {
    match text.as_bytes()[0] {
        // Bevy's host code replaces `##NAME##`.
        b'#' if text.starts_with("##") => {
            let rest = text[2..].trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
            (Ident, text.len() - rest.trim_start_matches('#').len())
        }
        b'#' => lex_hash(text),
        HOLE_BYTE => (Ident, hole_length(text)),
        _ => (Unknown, length),
    }
}

/// The length of the holes, substitutions, letters and digits that `text` starts with.
pub(crate) fn hole_length(text: &str) -> usize {
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == HOLE;
    let mut rest = text;
    loop {
        rest = match rest.as_bytes() {
            [b'#', b'{', ..] => {
                let after = rest[2..].trim_start_matches(is_part);
                after.strip_prefix('}').unwrap_or(after)
            }
            [b'#', b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] if rest.len() == text.len() => &rest[1..],
            // `#{N}.0` is a number, but `${v}.x` is an access.
            [b'.', next, ..] if !next.is_ascii_alphabetic() && *next != b'_' => &rest[1..],
            _ if rest.starts_with(is_part) => rest.trim_start_matches(is_part),
            _ => return text.len() - rest.len(),
        };
    }
}

/// The tokens from `offset` on, each taken on its own.
pub(crate) fn lexemes(text: &str, offset: usize) -> impl Iterator<Item = Lexeme> {
    let next = |last: &Lexeme| Some(lexeme_at(text, last.range.end().into()));
    std::iter::successors(Some(lexeme_at(text, offset)), next).take_while(|token| token.kind != Eof)
}

/// The [`lexemes`] of a text that are not trivia.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Lexeme> {
    lexemes(text, 0).filter(|token| !token.kind.is_trivia())
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, tokens: Vec::new(), trivia: Vec::new(), candidates: Vec::new() }
    }

    pub fn restart(&mut self, text: &'a str) {
        (self.text, self.offset) = (text, 0);
        self.tokens.clear();
        self.trivia.clear();
    }

    /// No text at or after this offset has had any effect on the tokens so far.
    pub fn reach(&self) -> TextSize {
        let last_could_grow = !self.tokens.last().is_some_and(|last| matches!(last.kind, Semicolon | RBrace));
        TextSize::new(self.offset as u32) + if last_could_grow { LOOKAHEAD } else { 0.into() }
    }

    /// Keeps so many tokens and trivia, and goes on after a statement at `range`, for which one `;` stands. Nothing if
    /// it has looked past that already.
    pub fn skip(&mut self, tokens: usize, trivia: usize, range: TextRange) -> Option<()> {
        self.offset = Some(range.end().into()).filter(|&end| self.offset <= end)?;
        self.tokens.truncate(tokens);
        self.trivia.truncate(trivia);
        self.tokens.push(Lexeme { kind: Semicolon, range });
        Some(())
    }

    /// Adds at least one token.
    #[inline(never)]
    pub fn lex_run(&mut self) {
        self.candidates.clear();
        let mut depth = 0u32;
        loop {
            let mut token = lexeme_at(self.text, self.offset);
            if token.kind.is_trivia() {
                self.offset = token.range.end().into();
                self.trivia.push(token);
                if token.kind == Directive && Keyword::of(&self.text[token.range]) == Some(Keyword::Else) {
                    self.skip_branches();
                }
                continue;
            }
            match token.kind {
                Less if self.tokens.last().is_some_and(|last| matches!(last.kind, Ident | VarKw)) => {
                    self.candidates.push((self.tokens.len(), depth));
                }
                Greater | GreaterEq | Shr | ShrEq => {
                    if let Some((start, _)) = self.candidates.pop_if(|candidate| candidate.1 == depth) {
                        self.tokens[start].kind = TemplateStart;
                        token = Lexeme { kind: TemplateEnd, range: TextRange::at(token.range.start(), 1.into()) };
                    }
                }
                LParen | LBracket => depth += 1,
                RParen | RBracket | AmpAmp | PipePipe => {
                    while self.candidates.pop_if(|candidate| candidate.1 >= depth).is_some() {}
                    depth = depth.saturating_sub(matches!(token.kind, RParen | RBracket).into());
                }
                _ => {}
            }
            self.offset = token.range.end().into();
            self.tokens.push(token);
            if ends_run(token.kind) {
                return;
            }
        }
    }

    /// Makes trivia of everything up to the `#endif` of the conditional that is open.
    fn skip_branches(&mut self) {
        let (mut open, mut start) = (1, TextSize::new(self.offset as u32));
        while open > 0 {
            let token = lexeme_at(self.text, self.offset);
            self.offset = token.range.end().into();
            if matches!(token.kind, Directive | Eof) {
                let skipped = Lexeme { kind: Inactive, range: TextRange::new(start, token.range.start()) };
                self.trivia.extend([skipped, token].into_iter().filter(|trivia| !trivia.range.is_empty()));
                start = token.range.end();
                open += match Keyword::of(&self.text[token.range]) {
                    Some(Keyword::If) => 1,
                    Some(Keyword::End) => -1,
                    Some(_) => 0,
                    None => -open,
                };
            }
        }
    }
}

fn ends_run(kind: SyntaxKind) -> bool {
    matches!(kind, Semicolon | LBrace | RBrace | Colon | Eq | At | Eof)
        || kind.is_compound_assignment()
        || (kind.is_keyword() && !matches!(kind, TrueKw | FalseKw))
}
