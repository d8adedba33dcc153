//! What the dialects add to WGSL: conditions, imports and includes. Each dialect's spelling is read into the same form.

mod imports;
mod preprocessor;
mod wesl;

pub use imports::Import;
pub(crate) use preprocessor::{Keyword, directive_kind, lex_hash};
pub use preprocessor::{declared_module, directive_lines, may_paste};
use rowan::TextRange;

use crate::lexer::words;
use crate::{Condition, FlagValue, Name, Node, SyntaxKind};

/// A run of this character stands for text that cannot be known, such as `${…}` in a template string. It lexes as part
/// of an identifier.
pub const HOLE: char = '\u{1f}';

/// Whether an identifier is a [`HOLE`], or a substitution such as `#{COUNT}u`.
pub fn is_hole(identifier: &str) -> bool {
    identifier.contains([HOLE, '#'])
}

/// The markup in one chunk, with ranges relative to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    /// In the order of the text.
    pub directives: Vec<Directive>,
    /// The module part of each qualified path in any branch: `a::b` of `a::b::c`.
    pub qualifiers: Vec<Vec<Name>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive {
    pub range: TextRange,
    pub kind: DirectiveKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    /// Starts conditional code, at the start of its range.
    If(Style, Condition),
    /// Starts another branch, which for a plain `else` has the condition `Always`.
    Else(Style, Condition),
    /// Ends conditional code, at the end of its range.
    End(Style),
    Import(Vec<Import>),
    /// With the text between its delimiters.
    Include(String),
    /// With the text that replaces the name.
    Define(Name, String),
    Undefine(Name),
    Enable(Vec<Name>),
    /// `#define_import_path`, with the path that the module gives itself.
    Module(Vec<Name>),
    /// It has no effect on analysis.
    Other,
    Malformed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `#if`: `#else` ends one branch as it starts the next.
    Preprocessor,
    /// `@if`: each branch ends with what it is attached to.
    Attribute,
}

impl DirectiveKind {
    /// The flag that a `#define` sets.
    pub fn flag(&self) -> Option<(&Name, FlagValue)> {
        let Self::Define(name, text) = self else { return None };
        Some((name, FlagValue::parse(text).unwrap_or(FlagValue::Bool(true))))
    }
}

impl Markup {
    /// `node` starts at 0, and `text` is its text.
    pub(crate) fn read(node: Node, text: &str) -> Self {
        let mut directives = wesl::directives(node, text);
        let hashes = node.descendants().filter_map(|element| element.into_token());
        directives.extend(hashes.filter(|token| token.kind() == SyntaxKind::Directive).map(preprocessor::directive));
        directives.sort_by_key(|directive| directive.range.start());
        let mut qualifiers = Vec::new();
        if text.contains("::") && node.kind() != SyntaxKind::Import {
            qualifiers.extend(mentions(text).filter(|path| path.len() > 1).map(|path| path[..path.len() - 1].to_vec()));
            qualifiers.sort();
            qualifiers.dedup();
        }
        Self { directives, qualifiers }
    }
}

/// Every name or path that some branch of `text` may use, going by its tokens alone.
pub fn mentions(text: &str) -> impl Iterator<Item = Vec<Name>> {
    use SyntaxKind::*;
    let (mut tokens, mut previous) = (words(text).peekable(), Eof);
    std::iter::from_fn(move || {
        loop {
            let token = tokens.next()?;
            let before = std::mem::replace(&mut previous, token.kind);
            if token.kind != Ident || matches!(before, Dot | At | LetKw | VarKw | ConstKw | StructKw) {
                continue;
            }
            let mut path = vec![text[token.range].into()];
            while tokens.next_if(|next| next.kind == ColonColon).is_some() {
                path.push(tokens.next_if(|next| next.kind == Ident).map_or("", |next| &text[next.range]).into());
            }
            if path.len() > 1
                || (before != FnKw && tokens.peek().is_none_or(|next| next.kind != Colon))
                || is_case(text, token.range)
            {
                return Some(path);
            }
        }
    })
}

/// Whether a name before a `:` is a case's value rather than something being declared.
fn is_case(text: &str, name: TextRange) -> bool {
    words(&text[name.end().into()..])
        .nth(1)
        .is_some_and(|next| matches!(next.kind, SyntaxKind::LBrace | SyntaxKind::At))
}

/// The tokens of `text` that are not trivia, each taken on its own.
pub fn tokens(text: &str) -> impl Iterator<Item = (SyntaxKind, TextRange)> {
    words(text).map(|token| (token.kind, token.range))
}

/// The names that some branch of `text` declares: locals, members and parameters.
pub fn declarations(text: &str) -> impl Iterator<Item = &str> {
    use SyntaxKind::*;
    let mut tokens: Vec<_> = words(text).collect();
    // Without its template list, the name of a `var` follows the keyword.
    let (mut previous, mut is_in_list) = (Eof, false);
    tokens.retain(|token| {
        let is_dropped = is_in_list || (previous, token.kind) == (VarKw, Less);
        is_in_list = is_dropped && matches!(token.kind, Less | Ident | Comma);
        previous = token.kind;
        !is_dropped
    });
    (0..tokens.len()).filter_map(move |index| {
        let kind_at = |index: Option<usize>| index.and_then(|index| tokens.get(index)).map(|token| token.kind);
        let is_declared = matches!(kind_at(index.checked_sub(1)), Some(LetKw | VarKw | ConstKw))
            || kind_at(Some(index + 1)) == Some(Colon);
        (tokens[index].kind == Ident && is_declared).then(|| &text[tokens[index].range])
    })
}
