//! A scanned host file, and ways to move through its tokens.

use std::iter::successors;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::bindings::Bindings;
use crate::scan::scan;
use crate::tokens::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// TypeScript and JSX too.
    JavaScript,
    Html,
    Rust,
}

impl Language {
    /// Each with the extensions of its files.
    pub const ALL: [(Self, &[&str]); 3] = [
        (Self::JavaScript, &["ts", "js", "tsx", "jsx", "mts", "mjs", "cts", "cjs"]),
        (Self::Html, &["html", "htm", "vue", "svelte"]),
        (Self::Rust, &["rs"]),
    ];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL
            .iter()
            .find(|(_, known)| known.iter().any(|it| extension.eq_ignore_ascii_case(it)))
            .map(|&(language, _)| language)
    }

    /// From the name that editors know it by.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "javascript" | "javascriptreact" | "typescript" | "typescriptreact" => Some(Self::JavaScript),
            "html" | "vue" | "svelte" => Some(Self::Html),
            "rust" => Some(Self::Rust),
            _ => None,
        }
    }

    /// A quick test that every file with a shader passes, and few others.
    pub fn may_hold_shaders(self, text: &str) -> bool {
        let is_marker = |(at, _): (usize, &str)| !text[..at].ends_with('.') || text[at + 4..].starts_with('`');
        ["wgsl", "WGSL", "Wgsl"].iter().any(|word| text.match_indices(word).any(is_marker))
            || self != Self::Rust && text.contains("createShaderModule")
            || self == Self::Html && text.contains("shader")
    }
}

pub struct HostFile {
    pub path: PathBuf,
    pub text: String,
    pub language: Language,
    pub(crate) tokens: Vec<Token>,
    /// The tokens that open strings.
    pub(crate) quotes: Vec<usize>,
    marks: Vec<usize>,
    bindings: OnceLock<Bindings>,
}

impl HostFile {
    /// The text must be shorter than 4 GiB.
    pub fn new(path: PathBuf, text: String, language: Language) -> Self {
        let scanned = scan(&text, language);
        let (tokens, marks) = (scanned.tokens, scanned.marks);
        let quotes = (0..tokens.len()).filter(|&token| tokens[token].kind == Kind::Quote).collect();
        Self { path, text, language, tokens, quotes, marks, bindings: OnceLock::new() }
    }

    /// The text between the quotes of every string, as it is written.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.quotes().map(|quote| &self.text[self.contents(quote)])
    }

    /// The paths and packages that it imports.
    pub fn imported(&self) -> impl Iterator<Item = &str> {
        self.bindings().modules.iter().filter_map(|&module| self.string(module))
    }

    pub(crate) fn mentions_shaders(&self) -> bool {
        self.text.contains(".wgsl") || self.language.may_hold_shaders(&self.text)
    }

    pub(crate) fn quotes(&self) -> impl Iterator<Item = usize> {
        self.quotes.iter().copied()
    }

    /// How many strings open before this one.
    pub(crate) fn number(&self, quote: usize) -> usize {
        self.quotes.partition_point(|&other| other < quote)
    }

    pub(crate) fn bindings(&self) -> &Bindings {
        self.bindings.get_or_init(|| Bindings::new(self))
    }

    pub(crate) fn is_rust(&self) -> bool {
        self.language == Language::Rust
    }

    /// A token outside the file is like its last, so that looking around one needs no test.
    fn token(&self, token: usize) -> Token {
        self.tokens[token.min(self.tokens.len() - 1)]
    }

    pub(crate) fn kind(&self, token: usize) -> Kind {
        self.token(token).kind
    }

    pub(crate) fn range(&self, token: usize) -> Range<usize> {
        self.token(token).range()
    }

    pub(crate) fn at(&self, token: usize) -> &str {
        &self.text[self.range(token)]
    }

    /// The text of the token `steps` before this one.
    pub(crate) fn before(&self, token: usize, steps: usize) -> &str {
        self.at(token.saturating_sub(steps))
    }

    pub(crate) fn parent(&self, token: usize) -> usize {
        self.token(token).parent()
    }

    pub(crate) fn partner(&self, token: usize) -> usize {
        self.token(token).partner()
    }

    /// The token after this one, or after the group that it opens.
    pub(crate) fn next(&self, token: usize) -> usize {
        self.partner(token).max(token) + 1
    }

    /// This token and those after it in its group.
    pub(crate) fn siblings(&self, first: usize) -> impl Iterator<Item = usize> {
        successors(Some(first), |&token| Some(self.next(token))).take_while(|&token| self.kind(token) != Kind::Close)
    }

    /// The first token of each item of a list in brackets.
    pub(crate) fn items(&self, open: usize) -> impl Iterator<Item = usize> {
        self.siblings(open + 1).filter(move |&token| token == open + 1 || self.before(token, 1) == ",")
    }

    /// The bytes between a group's ends.
    pub(crate) fn contents(&self, open: usize) -> Range<usize> {
        self.range(open).end..self.range(self.partner(open)).start
    }

    /// The text of the string at this token, as it is written.
    pub(crate) fn string(&self, token: usize) -> Option<&str> {
        (self.kind(token) == Kind::Quote).then(|| &self.text[self.contents(token)])
    }

    pub(crate) fn starts_line(&self, token: usize) -> bool {
        self.text[self.range(token.saturating_sub(1)).end..self.range(token).start].contains(['\n', '\r'])
    }

    /// Whether a comment or a tag says that this string is WGSL.
    pub(crate) fn is_marked(&self, quote: usize) -> bool {
        let lead = match [3, 2, 1].map(|steps| self.before(quote, steps)) {
            [_, _, "wgsl"] if self.at(quote) == "`" => return true,
            ["String", ".", "raw"] | [_, "!", "(" | "{"] => 3,
            [_, _, "(" | "&"] => 1,
            _ => 0,
        };
        [quote, quote.saturating_sub(lead)].iter().any(|token| self.marks.binary_search(token).is_ok())
    }
}
