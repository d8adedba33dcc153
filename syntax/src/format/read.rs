//! Reads a text into pieces.

use std::ops::Range;

use rowan::{NodeOrToken, TextLen, TextRange, TextSize};

use super::Refusal;
use super::piece::{Piece, is_line_break, next_code};
use super::variants::Variants;
use crate::SyntaxKind::{self, *};
use crate::lexer::lexemes;
use crate::{Chunk, DirectiveKind, Node, SyntaxErrorKind, Tree};

pub(super) struct Reading {
    pub pieces: Vec<Piece>,
    error: Option<Refusal>,
}

impl Reading {
    pub fn parsed(mut self) -> Result<Self, Refusal> {
        self.error.take().map_or(Ok(self), Err)
    }
}

pub(super) fn read(text: &str) -> Reading {
    let start = text.text_len() - text.trim_start_matches('\u{feff}').text_len();
    let lexemes: Vec<_> = lexemes(text, start.into()).filter(|it| it.kind != Whitespace).collect();
    let directives: Vec<_> = lexemes.iter().filter(|it| it.kind == Directive).map(|it| it.range).collect();

    let mut pieces = Vec::with_capacity(lexemes.len() + lexemes.len() / 16 + 2);
    pieces.push(Piece::new(TextRange::empty(start), Eof, Root));
    let mut reader = Reader { pieces, is_read: vec![false; text.len() + 1], errors: Vec::new() };
    let mut variants = Variants::new(text, &directives);
    variants.each(|variant| reader.variant(variant));
    let mut broken: Vec<_> = reader.errors.iter().map(|(_, declaration)| *declaration).collect();
    broken.sort_by_key(|declaration| declaration.start());
    variants.each_alone(&broken, |variant| reader.variant(variant));
    let Reader { mut pieces, is_read, errors } = reader;

    // An error is none if its place parses with another choice of branches. An empty one is just after its token.
    let is_certain = |(Refusal { range, .. }, declaration): &(Refusal, TextRange)| {
        let place = usize::from(range.start()).saturating_sub(range.is_empty().into());
        !is_read[place.max(declaration.start().into())]
    };
    let error = errors.into_iter().find(is_certain).map(|(error, _)| error);

    pieces.extend(lexemes.iter().filter(|it| !is_read[usize::from(it.range.start())]).map(|it| match it.kind {
        LineComment | Directive => Piece::new(TextRange::at(it.range.start(), trimmed(&text[it.range])), it.kind, Gap),
        kind => Piece::new(it.range, kind, if kind.is_trivia() { Gap } else { Error }),
    }));
    pieces.sort_by_key(|piece| piece.range.start());
    pieces.push(Piece::new(TextRange::empty(text.text_len()), Eof, Root));
    absorb_trailing_commas(&mut pieces);
    Reading { pieces, error }
}

/// The length without blanks at the end, unless that would leave a backslash to join the next line.
pub(super) fn trimmed(line: &str) -> TextSize {
    Some(line.trim_end_matches([' ', '\t', '\n', '\r'])).filter(|rest| !rest.ends_with('\\')).unwrap_or(line).text_len()
}

/// Makes each a part of the gap that follows it.
fn absorb_trailing_commas(pieces: &mut Vec<Piece>) {
    for index in 1..pieces.len() {
        if pieces[index].kind == Comma && pieces[index - 1].is_code() {
            let next = next_code(pieces, index + 1);
            if pieces[next].may_follow_trailing_comma() && pieces[index..next].iter().all(|it| it.kind != Directive) {
                pieces[index].kind = Whitespace;
                pieces[index + 1].comma = true;
            }
        }
    }
    pieces.retain(|piece| piece.kind != Whitespace);
}

struct Reader {
    pieces: Vec<Piece>,
    /// For each byte, whether it is in a token of a declaration that parses.
    is_read: Vec<bool>,
    /// The first of each declaration in each variant, with the declaration's range.
    errors: Vec<(Refusal, TextRange)>,
}

impl Reader {
    fn variant(&mut self, text: &str) {
        let tree = Tree::parse(text);
        let mut groups = Vec::new();
        for chunk in tree.chunks() {
            let is_stray = chunk.kind() == GroupEnd && groups.pop().is_none();
            let stray = || Refusal { range: chunk.range(), message: "this `}` closes nothing".into() };
            match error(chunk).or_else(|| is_stray.then(stray)) {
                Some(error) => self.errors.push((error, chunk.range())),
                None => {
                    let mut walk = Walk {
                        text,
                        reader: self,
                        depth: groups.len() as u32,
                        starts: Some(chunk.kind()),
                        inline: false,
                    };
                    walk.node(chunk.node(), Root);
                }
            }
            if chunk.kind() == GroupStart {
                groups.push(chunk.range());
            }
        }
        let unclosed = |range| Refusal { range, message: "this `{` is never closed".into() };
        self.errors.extend(groups.pop().map(|range| (unclosed(range), TextRange::empty(text.text_len()))));
    }
}

fn error(chunk: &Chunk) -> Option<Refusal> {
    let of_grammar = chunk.errors.iter().find(|error| error.kind != SyntaxErrorKind::Encoding).map(|error| {
        (
            error.range,
            if error.kind == SyntaxErrorKind::Hole { "this is a placeholder, not code" } else { &error.message },
        )
    });
    let mut directives = chunk.markup.iter().flat_map(|markup| &markup.directives);
    let (range, message) = of_grammar.or_else(|| {
        directives.find_map(|directive| match &directive.kind {
            DirectiveKind::Malformed(message) => Some((directive.range, message.as_str())),
            _ => None,
        })
    })?;
    Some(Refusal { range: range + chunk.start, message: message.into() })
}

struct Walk<'a> {
    text: &'a str,
    reader: &'a mut Reader,
    depth: u32,
    /// What the next token starts, and whether that is in a block of one line.
    starts: Option<SyntaxKind>,
    inline: bool,
}

impl Walk<'_> {
    fn node(&mut self, node: Node, around: SyntaxKind) {
        let parent = if (node.kind(), around) == (Arguments, Call) { Call } else { node.kind() };
        let has_items = matches!(parent, Block | SwitchBody | MemberList);
        let is_inline = parent == Block && self.is_one_liner(node, around == Function);
        let mut is_inside = false;
        for element in node.elements() {
            match element {
                NodeOrToken::Node(child) => {
                    if is_inside {
                        (self.starts, self.inline) = (Some(child.kind()), is_inline);
                    }
                    self.node(child, parent);
                    if child.kind() == Attribute
                        && parent != ReturnType
                        && let Some(last) = self.reader.pieces.last_mut()
                        && last.range.end() == child.range().end()
                    {
                        last.ends_attribute = true;
                    }
                }
                NodeOrToken::Token(token) if token.kind().is_trivia() => {}
                NodeOrToken::Token(token) => {
                    let is_brace = has_items && matches!(token.kind(), LBrace | RBrace);
                    self.depth -= u32::from(is_brace && is_inside);
                    self.token(Piece::new(token.range(), token.kind(), parent), is_brace && is_inline);
                    is_inside ^= is_brace;
                    self.depth += u32::from(is_brace && is_inside);
                }
            }
        }
    }

    fn token(&mut self, piece: Piece, is_inline_brace: bool) {
        let (starts, inline) = (self.starts.take(), std::mem::take(&mut self.inline) || is_inline_brace);
        let is_read = &mut self.reader.is_read[Range::<usize>::from(piece.range)];
        if !is_read[0] {
            is_read.fill(true);
            self.reader.pieces.push(Piece { starts, inline, depth: self.depth, ..piece });
        }
    }

    /// Whether the author wrote a block with one simple statement on one line. For a function's body it must be a
    /// `return`, and not minified.
    fn is_one_liner(&self, block: Node, is_body: bool) -> bool {
        let mut statements = block.children().filter(|child| child.kind() != Attribute);
        let (Some(only), None, Some(open)) = (statements.next(), statements.next(), block.token(LBrace)) else {
            return false;
        };
        only.token(Semicolon).is_some()
            && only.kind() != For
            && (!is_body || (only.kind() == Return && only.range().start() > open.range().end()))
            && !self.text[TextRange::new(open.range().start(), block.range().end())].contains(is_line_break)
    }
}
