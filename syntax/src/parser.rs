//! What the grammar is written with: looking at tokens and building nodes.

mod errors;

use rowan::{TextRange, TextSize};

use crate::SyntaxKind::{self, *};
use crate::cache::{Cache, Element};
use crate::lexer::{LOOKAHEAD, Lexeme, Lexer, lexeme_at};
use crate::markup::Keyword;
use crate::reuse::{Intact, LONGEST};
use crate::{Chunk, MAX_DEPTH, Markup, Node, SyntaxError, SyntaxErrorKind, grammar};

pub(crate) struct Parser<'a> {
    /// From the start of the chunk to the end of the file.
    text: &'a str,
    lexer: Lexer<'a>,
    cache: &'a mut Cache,
    next_token: usize,
    next_trivia: usize,
    /// Finished elements that have no parent yet, each with the depth of the expression that it holds.
    elements: Vec<(Element, u16)>,
    errors: Vec<SyntaxError>,
    depth: u16,
    too_deep: bool,
    settled_at: TextSize,
    /// The error that is being recovered from.
    recovering: Option<usize>,
    /// Whether a brace was still open when the declaration had to end.
    pub unclosed: bool,
    /// Whether a declaration that starts in the first column ends any open block.
    pub trusts_indentation: bool,
    /// Whether the chunk has anything that WGSL itself does not.
    pub has_markup: bool,
    hides_errors: bool,
    /// Where the chunk starts in the file.
    start: TextSize,
    pub intact: Intact,
}

/// Where a node starts.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

impl<'a> Parser<'a> {
    pub fn new(cache: &'a mut Cache) -> Self {
        Self {
            text: "",
            lexer: Lexer::new(""),
            cache,
            next_token: 0,
            next_trivia: 0,
            elements: Vec::new(),
            errors: Vec::new(),
            depth: 0,
            too_deep: false,
            settled_at: 0.into(),
            recovering: None,
            unclosed: false,
            trusts_indentation: false,
            has_markup: false,
            hides_errors: false,
            start: 0.into(),
            intact: Intact::new(),
        }
    }

    /// Parses the chunk at `start`. The result depends on no text before it.
    pub fn chunk(&mut self, file: &'a str, start: TextSize) -> Chunk {
        self.text = &file[start.into()..];
        self.errors.clear();
        (self.start, self.has_markup, self.hides_errors) = (start, false, false);
        let reach = if lexeme_at(self.text, 0).kind.is_trivia() { self.gap() } else { self.declaration() };
        self.errors.sort_by_key(|error| error.range.start());
        let green = self.elements.pop().and_then(|(element, _)| element.into_node()).expect("a chunk is one node");
        let text = &self.text[..green.text_len().into()];
        let markup = self.has_markup.then(|| Markup::read(Node::new(&green, 0.into()), text).into());
        let (length, hides_errors, errors) = (green.text_len(), self.hides_errors, self.errors.drain(..).collect());
        Chunk { start, reach, length, hides_errors, green, errors, markup }
    }

    fn gap(&mut self) -> TextSize {
        let mut next = lexeme_at(self.text, 0);
        while next.kind.is_trivia() {
            self.push_trivia(next);
            next = lexeme_at(self.text, next.range.end().into());
        }
        self.finish(Mark(0), Gap);
        // A lone `#` starts a directive once the word after it is finished.
        if &self.text[next.range] == "#" {
            next = lexeme_at(self.text, self.text.len() - self.text[next.range.end().into()..].trim_start().len());
        }
        next.range.end() + LOOKAHEAD
    }

    fn declaration(&mut self) -> TextSize {
        let reach = self.attempt(false);
        // A block that is never closed has swallowed the constants and variables after it.
        if self.unclosed && !self.at_open_comment() { self.attempt(true).max(reach) } else { reach }
    }

    fn attempt(&mut self, trusts_indentation: bool) -> TextSize {
        self.lexer.restart(self.text);
        self.elements.clear();
        self.errors.clear();
        (self.next_token, self.next_trivia, self.settled_at, self.recovering) = (0, 0, 0.into(), None);
        (self.too_deep, self.unclosed, self.trusts_indentation) = (false, false, trusts_indentation);
        let kind = grammar::declaration(self);
        if self.too_deep {
            (self.too_deep, self.unclosed, self.hides_errors) = (false, false, true);
            let open = self.lexer.tokens[..self.next_token].iter().map(|token| grammar::opens(token.kind)).sum();
            grammar::skip_blocks(self, open);
            self.errors.retain(|error| error.kind == SyntaxErrorKind::TooDeep);
            (self.recovering, self.settled_at) = (Some(0), 0.into());
        }
        self.settle();
        if self.has_markup {
            self.take_other_endings();
        }
        self.finish(Mark(0), kind);
        self.lexer.reach()
    }

    /// Where a declaration ends with the first branch of a conditional that began inside it, the others end it too.
    fn take_other_endings(&mut self) {
        let text = self.text;
        let keyword = |trivia: &Lexeme| Keyword::of(&text[trivia.range]).filter(|_| trivia.kind == Directive);
        let nest = |open: u32, trivia: &Lexeme| match keyword(trivia) {
            Some(Keyword::If) => open + 1,
            Some(Keyword::End) => open.saturating_sub(1),
            _ => open,
        };
        let mut open = self.lexer.trivia[..self.next_trivia].iter().fold(0, nest);
        while open > 0 {
            let next = self.range().start();
            let pending = self.lexer.trivia[self.next_trivia..].iter().take_while(|it| it.range.start() < next);
            let mut depth = 1;
            let Some(last) = pending.clone().position(|trivia| {
                depth = nest(depth, trivia);
                depth == 0
            }) else {
                return;
            };
            if !matches!(pending.clone().find_map(keyword), Some(Keyword::Else | Keyword::End)) {
                return;
            }
            for index in self.next_trivia..=self.next_trivia + last {
                self.push_trivia(self.lexer.trivia[index]);
            }
            self.next_trivia += last + 1;
            open -= 1;
        }
    }

    #[inline]
    fn lexeme(&mut self, ahead: usize) -> Lexeme {
        while self.lexer.tokens.len() <= self.next_token + ahead {
            self.lexer.lex_run();
        }
        self.lexer.tokens[self.next_token + ahead]
    }

    #[inline]
    pub fn peek(&mut self) -> SyntaxKind {
        self.nth(0)
    }

    #[inline]
    pub fn nth(&mut self, ahead: usize) -> SyntaxKind {
        if self.too_deep { Eof } else { self.lexeme(ahead).kind }
    }

    pub fn at(&mut self, kind: SyntaxKind) -> bool {
        self.peek() == kind
    }

    pub fn range(&mut self) -> TextRange {
        self.lexeme(0).range
    }

    pub fn nth_range(&mut self, ahead: usize) -> TextRange {
        self.lexeme(ahead).range
    }

    pub fn nth_text(&mut self, ahead: usize) -> &'a str {
        &self.text[self.lexeme(ahead).range]
    }

    pub fn slice(&self, range: TextRange) -> &'a str {
        &self.text[range]
    }

    /// The end of the last token taken.
    pub fn end(&self) -> TextSize {
        self.next_token.checked_sub(1).map_or(0.into(), |last| self.lexer.tokens[last].range.end())
    }

    pub fn since(&self, start: TextSize) -> TextRange {
        TextRange::new(start, self.end().max(start))
    }

    fn blank_before(&mut self) -> &'a str {
        &self.text[TextRange::new(self.end(), self.range().start())]
    }

    pub fn at_line_start(&mut self) -> bool {
        self.at(Eof) || self.blank_before().contains(['\n', '\r'])
    }

    /// Whether the next `count` tokens share a line.
    pub fn on_one_line(&mut self, count: usize) -> bool {
        !self.text[self.range().cover(self.lexeme(count - 1).range)].contains(['\n', '\r'])
    }

    pub fn in_first_column(&mut self) -> bool {
        self.blank_before().ends_with(['\n', '\r'])
    }

    pub fn bump(&mut self) {
        let token = self.take();
        let green = self.cache.token(token.kind, &self.text[token.range]);
        self.elements.push((green.into(), 0));
    }

    /// Makes a node of the next token alone.
    pub fn bump_as(&mut self, kind: SyntaxKind) {
        let token = self.take();
        let green = self.cache.leaf(kind, token.kind, &self.text[token.range]);
        self.elements.push((green.into(), 0));
    }

    fn take(&mut self) -> Lexeme {
        self.mark();
        self.next_token += 1;
        self.lexer.tokens[self.next_token - 1]
    }

    /// Takes the next statement from the tree before the edit, if it would be parsed just as it was.
    pub fn reuse_statement(&mut self) -> Option<()> {
        let start = self.range().start();
        let found = self.intact.binary_search_by_key(&(self.start + start), |&(start, _)| start).ok()?;
        let (green, previous) = (self.intact[found].1.clone(), self.lexer.tokens[..self.next_token].last()?);
        let is_ordinary = matches!(previous.kind, Semicolon | LBrace | RBrace)
            && !(self.is_recovering() || self.trusts_indentation || self.depth >= LONGEST);
        let range = is_ordinary.then(|| TextRange::at(start, green.text_len()))?;
        self.mark();
        self.lexer.skip(self.next_token, self.next_trivia, range)?;
        self.next_token += 1;
        self.elements.push((green.into(), 0));
        Some(())
    }

    pub fn eat(&mut self, kind: SyntaxKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Reads a doubled operator, such as `--`, as two of `half`.
    pub fn split(&mut self, half: SyntaxKind) {
        let range = self.range();
        let middle = range.start() + TextSize::new(1);
        let halves = [TextRange::new(range.start(), middle), TextRange::new(middle, range.end())];
        self.lexer.tokens.splice(self.next_token..=self.next_token, halves.map(|range| Lexeme { kind: half, range }));
    }

    /// Starts a node at the next token. The trivia before it stays outside.
    pub fn mark(&mut self) -> Mark {
        let start = self.range().start();
        while let Some(&trivia) = self.lexer.trivia.get(self.next_trivia).filter(|t| t.range.start() < start) {
            self.next_trivia += 1;
            self.push_trivia(trivia);
        }
        Mark(self.elements.len())
    }

    pub fn finish(&mut self, mark: Mark, kind: SyntaxKind) {
        let below = self.elements[mark.0..].iter().map(|(_, depth)| *depth).max().unwrap_or(0);
        let depth = below + u16::from(kind.is_expression());
        let node = self.cache.node(kind, self.elements.drain(mark.0..));
        self.elements.push((node.into(), depth));
        if depth > MAX_DEPTH && kind.is_expression() {
            self.give_up();
        }
    }

    /// Adds a node without text, straight after the last token.
    pub fn empty(&mut self, kind: SyntaxKind) {
        self.finish(Mark(self.elements.len()), kind);
    }

    /// Runs a rule that may recurse.
    pub fn nested(&mut self, rule: impl FnOnce(&mut Self)) {
        if self.depth > MAX_DEPTH {
            self.give_up();
        }
        self.depth += 1;
        rule(self);
        self.depth -= 1;
    }

    /// Makes the rest of the declaration look like the end of the file, so that every open rule returns.
    fn give_up(&mut self) {
        if !std::mem::replace(&mut self.too_deep, true) {
            let range = TextRange::empty(self.end());
            let message = format!("this code nests more than {MAX_DEPTH} levels deep");
            self.errors.push(SyntaxError { kind: SyntaxErrorKind::TooDeep, range, message, fix: None, damage: range });
        }
    }

    fn push_trivia(&mut self, trivia: Lexeme) {
        let text = &self.text[trivia.range];
        if trivia.kind != Whitespace {
            self.has_markup |= trivia.kind == Directive;
            self.errors.extend(errors::trivia_error(trivia, text));
        }
        self.elements.push((self.cache.token(trivia.kind, text).into(), 0));
    }
}
