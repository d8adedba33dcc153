//! Tokens on demand, with template lists told from comparisons.
//!
//! Whether a `<` opens a template list depends on what follows it, but never on anything past the next token that
//! cannot be part of an expression. So the text is lexed in runs that end at such a token.

use logos::Logos;
use rowan::{TextRange, TextSize};

use crate::SyntaxKind::{self, *};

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
pub(crate) fn lexeme_at(text: &str, offset: usize) -> Lexeme {
    let mut lexer = SyntaxKind::lexer(&text[offset..]);
    let kind = lexer.next().map_or(Eof, |kind| kind.unwrap_or(Unknown));
    Lexeme { kind, range: TextRange::at(TextSize::new(offset as u32), TextSize::new(lexer.span().end as u32)) }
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
        TextSize::new(self.offset as u32 + u32::from(last_could_grow))
    }

    /// Adds at least one token.
    pub fn lex_run(&mut self) {
        self.candidates.clear();
        let mut depth = 0u32;
        loop {
            let mut token = lexeme_at(self.text, self.offset);
            if token.kind.is_trivia() {
                self.offset = token.range.end().into();
                self.trivia.push(token);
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
}

fn ends_run(kind: SyntaxKind) -> bool {
    matches!(kind, Semicolon | LBrace | RBrace | Colon | Eq | At | Eof)
        || kind.is_compound_assignment()
        || (kind.is_keyword() && !matches!(kind, TrueKw | FalseKw))
}
