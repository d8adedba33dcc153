//! A rough look at text that may be WGSL, a part of some, or a template for it.

use std::iter::from_fn;

use shaderd_syntax::HOLE;
use shaderd_syntax::words::closest;

use crate::tokens::length_of;

/// Those that start a declaration.
const KEYWORDS: [&str; 7] = ["fn", "struct", "alias", "override", "enable", "var", "const"];
/// Apart from a call and an assignment.
const STATEMENT_STARTS: [&str; 18] = [
    "let",
    "var",
    "if",
    "else",
    "for",
    "while",
    "loop",
    "switch",
    "case",
    "default",
    "return",
    "break",
    "continue",
    "continuing",
    "discard",
    "{",
    "(",
    "*",
];

/// What a string holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Declarations,
    Statements,
    Members,
    /// An expression, or text that ends in the middle of something.
    Other,
}

impl Shape {
    /// One sure declaration decides, so that a mistake elsewhere cannot make a module look like something else.
    pub(crate) fn of(text: &str) -> Self {
        let words: Vec<_> = outermost(text).collect();
        let mut starts = (0..words.len()).filter(|&at| at == 0 || matches!(words[at - 1], ";" | "}"));
        let could_declare = |at: usize| match words[at..] {
            ["const" | "const_assert" | "diagnostic" | "import" | ";", ..] | ["@"] | ["@", _] => true,
            [typed] => typed.starts_with(HOLE) || KEYWORDS.iter().any(|keyword| keyword.starts_with(typed)),
            [first, second, ..] => first.starts_with(HOLE) && is_name(second),
            [] => true,
        };
        let name = words.iter().zip(&words[1.min(words.len())..]).position(|(&it, &next)| is_name(it) && next == ":");
        if has_sure_declaration(&words) || starts.all(could_declare) || is_damaged_module(text) {
            Self::Declarations
        } else if name.is_some_and(|name| name == 0 || words[0] == "@") && !words.contains(&";") {
            Self::Members
        } else if matches!(words.last(), Some(&(";" | "}"))) || words.contains(&";") {
            Self::Statements
        } else {
            Self::Other
        }
    }

    /// What makes a module of such text, before and after it.
    pub fn wrapper(self) -> (&'static str, &'static str) {
        match self {
            Self::Declarations => ("", ""),
            Self::Statements => ("fn \u{1f}(\u{1f}) -> \u{1f} { ", "\n}"),
            Self::Members => ("struct \u{1f} { ", "\n}"),
            Self::Other => ("fn \u{1f}(\u{1f}) { _ = ", "\n; }"),
        }
    }
}

fn has_sure_declaration(words: &[&str]) -> bool {
    (0..words.len()).any(|at| match words[at..] {
        ["fn" | "struct" | "alias" | "override" | "enable" | "requires", name, ..] => is_name(name),
        ["@", "vertex" | "fragment" | "compute" | "group" | "binding", ..] => true,
        ["var", "<", space, ..] => space != "function",
        ["var", _, ":", kind, ..] => kind.starts_with("texture") || kind.starts_with("sampler"),
        _ => false,
    })
}

/// Whether a stray bracket hides a declaration, or there is a `const` or a misspelled keyword and no statement.
/// A piece that does not parse is not checked, so a slip must not make one of a module.
fn is_damaged_module(text: &str) -> bool {
    if has_sure_declaration(&Vec::from_iter(placed(text).map(|it| it.word))) {
        return true;
    }
    // No statement is ever inside square brackets, so they need not match.
    let text = &text.replace(['[', ']'], ".");
    let words: Vec<_> = outermost(text).collect();
    let starts_statement = |part: &[&str]| match *part {
        [first, ..] if STATEMENT_STARTS.contains(&first) || first.contains(HOLE) => true,
        [_, "(" | "." | "=" | "+" | "-", ..] | [_, _, "=", ..] if !is_name(part[1]) => true,
        _ => false,
    };
    let has_const = |part: &[&str]| part.windows(3).any(|it| matches!(it, ["const", _, ":" | "="]));
    let has_misspelled_keyword = |part: &[&str]| match *part {
        [keyword, name, "(" | "{" | ":" | "=", ..] => is_name(name) && closest(keyword, KEYWORDS).is_some(),
        _ => false,
    };
    let parts = || words.split_inclusive(|&word| matches!(word, ";" | "}"));
    is_balanced(text)
        && parts().any(|part| has_const(part) || has_misspelled_keyword(part))
        && parts().all(|part| has_const(part) || !starts_statement(part))
}

pub(crate) fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == HOLE
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| is_name_part(first) && !first.is_ascii_digit())
}

/// Of the comment that the text starts with. Rust nests them as WGSL does.
pub(crate) fn block_comment_length(text: &str) -> usize {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// The names, numbers and single marks outside comments, with their offsets.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            match rest.as_bytes() {
                [b'/', b'/', ..] => at += rest.find(['\n', '\r']).unwrap_or(rest.len()),
                [b'/', b'*', ..] => at += block_comment_length(rest),
                _ if first.is_whitespace() => at += first.len_utf8(),
                _ => {
                    at += length_of(rest, is_name_part).max(first.len_utf8());
                    return Some((start, &text[start..at]));
                }
            }
        }
    })
}

/// A word, and where it stands.
pub(crate) struct Placed<'a> {
    pub offset: usize,
    pub word: &'a str,
    /// How many brackets are around it, not counting its own. Below 0 if the text closes more than it opens.
    pub depth: isize,
    pub is_conditional: bool,
}

/// The words that are not part of a `#` line.
pub(crate) fn placed(text: &str) -> impl Iterator<Item = Placed<'_>> {
    const DIRECTIVES: [&str; 8] = ["#if", "#el", "#endif", "#define", "#undef", "#include", "#import", "#enable"];
    let (mut depth, mut conditions, mut line_end) = (0, 0, 0);
    words(text).filter_map(move |(offset, word)| {
        let rest = &text[offset..];
        if word == "#" && offset >= line_end && DIRECTIVES.iter().any(|directive| rest.starts_with(directive)) {
            conditions += isize::from(rest.starts_with("#if")) - isize::from(rest.starts_with("#endif"));
            line_end = offset + rest.find(['\n', '\r']).unwrap_or(rest.len());
        }
        (offset >= line_end).then(|| {
            let opens = isize::from(matches!(word, "(" | "[" | "{"));
            depth += opens - isize::from(matches!(word, ")" | "]" | "}"));
            Placed { offset, word, depth: depth - opens, is_conditional: conditions > 0 }
        })
    })
}

fn outermost(text: &str) -> impl Iterator<Item = &str> {
    placed(text).filter(|it| it.depth <= 0).map(|it| it.word)
}

/// The runs of holes that stand where a declaration could.
pub(crate) fn declaration_holes(text: &str) -> Vec<Placed<'_>> {
    let mut is_start = true;
    let holes = placed(text).filter(|it| it.depth == 0).filter(|it| {
        let is_hole = is_start && it.word.starts_with(HOLE);
        is_start = is_hole || matches!(it.word, ";" | "}");
        is_hole
    });
    holes.collect()
}

pub(crate) fn is_balanced(text: &str) -> bool {
    placed(text).last().is_none_or(|last| last.depth == 0 && !matches!(last.word, "(" | "[" | "{"))
}

/// Whether it closes what it opens, and ends where a declaration can.
pub(crate) fn is_complete(text: &str) -> bool {
    let mut words = placed(text);
    let last = words.try_fold(None, |_, it| (it.depth >= 0).then_some(Some(it)));
    let is_hole = |last: &Placed| declaration_holes(text).last().is_some_and(|hole| hole.offset == last.offset);
    last.is_some_and(|last| {
        last.is_none_or(|last| last.depth == 0 && (matches!(last.word, ";" | "}") || is_hole(&last)))
    })
}

pub fn has_entry_point(text: &str) -> bool {
    words(text).any(|(at, word)| matches!(word, "vertex" | "fragment" | "compute") && text[..at].ends_with('@'))
}

/// The names that a text declares outside any function. One that the host completes holds a [`HOLE`].
pub fn declared_names(text: &str) -> Vec<&str> {
    let words: Vec<_> = outermost(text).collect();
    let declared = (0..words.len()).filter_map(|at| match words[at..] {
        ["var", "<", _, ">", name, ..] | ["var", "<", _, ",", _, ">", name, ..] => Some(name),
        ["fn" | "struct" | "alias" | "const" | "override" | "var", name, ..] => Some(name),
        _ => None,
    });
    declared.filter(|name| is_name(name)).collect()
}

/// The text with a hole wherever it has one of the placeholders, and in luma.gl's `@binding(auto)`.
pub fn mask(text: &str, placeholders: &[String]) -> String {
    let mut masked = text.replace("@binding(auto)", &format!("@binding({})", holes("auto".len())));
    for (at, placeholder) in placeholders.iter().flat_map(|placeholder| text.match_indices(placeholder)) {
        masked.replace_range(at..at + placeholder.len(), &holes(placeholder.len()));
    }
    masked
}

pub(crate) fn holes(length: usize) -> String {
    HOLE.to_string().repeat(length)
}
