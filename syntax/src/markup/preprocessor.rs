//! Lines that start with `#`, as naga_oil and C-like preprocessors write them.

use rowan::{TextLen, TextRange, TextSize};

use super::{Directive, DirectiveKind, Style, imports};
use crate::lexer::{hole_length, lexeme_at, words};
use crate::{Condition, Name, SyntaxKind, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    If,
    Else,
    End,
    Import,
    Other,
}

/// The word after the `#` that `text` starts with, and what follows it.
fn split(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches('#').trim_start_matches([' ', '\t']);
    rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()))
}

impl Keyword {
    /// Of the directive that `text` starts with.
    pub fn of(text: &str) -> Option<Self> {
        Some(match split(text).0 {
            "if" | "ifdef" | "ifndef" => Self::If,
            "else" | "elif" | "elifdef" | "elifndef" => Self::Else,
            "endif" => Self::End,
            "import" => Self::Import,
            "include" | "define" | "undef" | "define_import_path" | "enable" | "pragma" | "error" => Self::Other,
            _ => return None,
        })
    }
}

/// The kind and length of the token at the start of `text`, which starts with `#`.
pub fn lex_hash(text: &str) -> (SyntaxKind, usize) {
    let line = || text.find(['\n', '\r']).unwrap_or(text.len());
    match Keyword::of(text) {
        Some(Keyword::Import) => (SyntaxKind::Directive, import_length(text, line())),
        Some(_) => (SyntaxKind::Directive, continued_length(text, line())),
        None => match hole_length(text) {
            0 => (SyntaxKind::Unknown, 1),
            length => (SyntaxKind::Ident, length),
        },
    }
}

/// A `\` at the end of a line joins the next to it.
fn continued_length(text: &str, mut end: usize) -> usize {
    while text[..end].ends_with('\\') && end < text.len() {
        let next = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        end = next + text[next..].find(['\n', '\r']).unwrap_or(text.len() - next);
    }
    end
}

/// An import goes on past its line while a brace is open, but not into anything that is plainly code.
fn import_length(text: &str, line: usize) -> usize {
    use SyntaxKind::*;
    let code = text[..line].split("//").next().unwrap_or("");
    let (mut open, mut end) = (code.matches('{').count().saturating_sub(code.matches('}').count()), line);
    while open > 0 && !text[end..].starts_with('#') {
        let token = lexeme_at(text, end);
        match token.kind {
            LBrace => open += 1,
            RBrace => open -= 1,
            Ident | ColonColon | Comma | Whitespace | LineComment | BlockComment => {}
            _ => break,
        }
        end = token.range.end().into();
    }
    end + usize::from(end > line && text[end..].starts_with(';'))
}

pub(super) fn directive(token: Token) -> Directive {
    let (text, range) = (token.text(), token.range());
    let (word, rest) = split(text);
    let kind = match word {
        "import" if !rest.trim_start().starts_with('<') => {
            match imports::read(text, TextRange::new(text.text_len() - rest.text_len(), text.text_len())) {
                Ok(mut imports) => {
                    let ranges = imports.iter_mut().flat_map(|import| import.path.iter_mut().chain(&mut import.alias));
                    ranges.for_each(|(_, part)| *part += range.start());
                    DirectiveKind::Import(imports)
                }
                Err((at, message)) => {
                    return Directive { range: at + range.start(), kind: DirectiveKind::Malformed(message.into()) };
                }
            }
        }
        "import" | "include" => include(rest.trim()),
        _ => directive_kind(text),
    };
    Directive { range, kind }
}

/// Whether a directive is of a kind that can bring in the text of another file.
pub fn may_paste(directive: &str) -> bool {
    matches!(split(directive).0, "include" | "import")
}

/// What a directive says. An import or an include is `Other`.
pub fn directive_kind(text: &str) -> DirectiveKind {
    let (word, rest) = split(text);
    other(word, without_comment(rest))
}

fn without_comment(text: &str) -> &str {
    let end = words(text).last().map_or(TextSize::new(0), |last| last.range.end());
    text[..end.into()].trim()
}

fn include(text: &str) -> DirectiveKind {
    let path = match text.chars().next() {
        Some('<') => text[1..].split('>').next(),
        Some(quote @ ('"' | '\'')) => text[1..].split(quote).next(),
        _ => text.split([' ', '\t', ';']).next(),
    };
    match path {
        None | Some("") => DirectiveKind::Malformed("expected the path of a file".into()),
        Some(path) => DirectiveKind::Include(path.into()),
    }
}

fn other(word: &str, rest: &str) -> DirectiveKind {
    let names =
        || words(rest).filter(|token| token.kind == SyntaxKind::Ident).map(|token| Name::new(&rest[token.range]));
    // `#ifdef 0` names no flag, and is written to switch code off.
    let is_set = || names().next().map_or(Condition::Always.negated(), Condition::IsSet);
    let test = |word: &str| match word {
        "ifdef" => is_set(),
        "ifndef" => is_set().negated(),
        _ => Condition::parse(rest, true),
    };
    match (word, split(rest)) {
        ("if" | "ifdef" | "ifndef", _) => DirectiveKind::If(Style::Preprocessor, test(word)),
        ("elif" | "elifdef" | "elifndef", _) => DirectiveKind::Else(Style::Preprocessor, test(&word[2..])),
        ("else", (word @ ("if" | "ifdef" | "ifndef"), rest)) => other(&format!("el{word}"), rest.trim()),
        ("else", _) => DirectiveKind::Else(Style::Preprocessor, Condition::Always),
        ("endif", _) => DirectiveKind::End(Style::Preprocessor),
        ("define", ("", _)) => DirectiveKind::Malformed("expected the name to define".into()),
        ("define", (name, value)) => {
            DirectiveKind::Define(name.into(), value.replace("\\\r\n", " ").replace("\\\n", " ").trim().into())
        }
        ("undef", (name, _)) => DirectiveKind::Undefine(name.into()),
        ("enable", _) => DirectiveKind::Enable(names().collect()),
        ("define_import_path", _) if let Some(path) = rest.split_whitespace().next() => {
            DirectiveKind::Module(path.trim_end_matches(';').split("::").map(Name::new).collect())
        }
        _ => DirectiveKind::Other,
    }
}

/// The [`DirectiveKind::Module`] of a text that has not been parsed.
pub fn declared_module(text: &str) -> Option<Vec<Name>> {
    let path = |line| if let DirectiveKind::Module(path) = directive_kind(line) { Some(path) } else { None };
    directive_lines(text).find_map(path)
}

/// The lines that start with a `#`, from there on. Those in comments are among them.
pub fn directive_lines(text: &str) -> impl Iterator<Item = &str> {
    let starts_line = |&at: &usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    memchr::memchr_iter(b'#', text.as_bytes())
        .filter(starts_line)
        .filter_map(|at| text[at..].split(['\n', '\r']).next())
}
