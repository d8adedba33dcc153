//! A host file's tokens. Every bracket and quote has a partner, whatever the text.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    Regex,
    Punctuation,
    /// A bracket, or the `${` of a template.
    Open,
    /// What opens a string. Its children are the holes of a template.
    Quote,
    /// Empty where the text lacks it.
    Close,
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
    /// The other end of a group. Any other token is its own partner.
    partner: u32,
    parent: u32,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn partner(self) -> usize {
        self.partner as usize
    }

    /// The group around it. The whole file is the group at 0.
    pub fn parent(self) -> usize {
        self.parent as usize
    }
}

pub(crate) struct Builder<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    /// The tokens that follow a `/* wgsl */` or a `// wgsl`.
    pub marks: Vec<usize>,
    /// The innermost group that is still open.
    pub group: usize,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut builder = Self { text, tokens: Vec::new(), marks: Vec::new(), group: 0 };
        builder.push(Kind::Open, 0..0);
        builder
    }

    pub fn text_of(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token].range()]
    }

    /// Returns the offset after it.
    pub fn push(&mut self, kind: Kind, range: Range<usize>) -> usize {
        let index = self.tokens.len();
        let (start, end) = (range.start as u32, range.end as u32);
        let mut token = Token { kind, start, end, partner: index as u32, parent: self.group as u32 };
        match kind {
            Kind::Open | Kind::Quote => self.group = index,
            Kind::Close => {
                let open = &mut self.tokens[self.group];
                (open.partner, token.partner, token.parent) = (index as u32, self.group as u32, open.parent);
                self.group = token.parent();
            }
            _ => {}
        }
        self.tokens.push(token);
        range.end
    }

    pub fn comment(&mut self, range: Range<usize>) -> usize {
        if self.text[range.clone()].trim_matches(['/', '*']).trim().eq_ignore_ascii_case("wgsl") {
            self.marks.push(self.tokens.len());
        }
        range.end
    }

    /// A word, a number, a bracket or an operator: what JavaScript and Rust write alike.
    pub fn common(&mut self, at: usize) -> usize {
        const OPERATORS: [&str; 17] =
            ["...", "===", "!==", "==", "!=", "<=", ">=", "=>", "->", "+=", "++", "--", "&&", "||", "??", "?.", "::"];
        let rest = &self.text[at..];
        let Some(first) = rest.chars().next() else { return at };
        match first {
            _ if first.is_whitespace() || first == '\u{feff}' => at + first.len_utf8(),
            '0'..='9' => self.push(Kind::Number, at..at + length_of(rest, |c| is_word(c) || c == '.')),
            _ if is_word(first) => self.push(Kind::Word, at..at + length_of(rest, is_word)),
            '(' | '[' | '{' => self.push(Kind::Open, at..at + 1),
            ')' | ']' | '}' => self.close(first, at),
            _ => {
                let operator = OPERATORS.iter().find(|&operator| rest.starts_with(operator));
                self.push(Kind::Punctuation, at..at + operator.map_or(first.len_utf8(), |it| it.len()))
            }
        }
    }

    /// A brace also ends the brackets left open in its block, so a half-typed line spoils no more than that.
    fn close(&mut self, bracket: char, at: usize) -> usize {
        while bracket == '}' && matches!(self.text_of(self.group), "(" | "[") {
            self.push(Kind::Close, at..at);
        }
        let fits = matches!((self.text_of(self.group), bracket), ("(", ')') | ("[", ']') | ("{" | "${", '}'));
        self.push(if fits { Kind::Close } else { Kind::Punctuation }, at..at + 1)
    }

    /// Closes every group but the file's own.
    pub fn close_all(&mut self, at: usize) {
        while self.group != 0 {
            self.push(Kind::Close, at..at);
        }
    }
}

pub(crate) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Of the longest start of `text` whose characters all pass.
pub(crate) fn length_of(text: &str, passes: impl Fn(char) -> bool) -> usize {
    text.find(|character| !passes(character)).unwrap_or(text.len())
}
