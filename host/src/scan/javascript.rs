//! JavaScript and TypeScript, with or without JSX.

use std::ops::Range;

use super::{end_of_line, unescaped};
use crate::tokens::{Builder, Kind, is_word, length_of};

/// The words that an expression may follow directly.
const KEYWORDS: [&str; 15] = [
    "await",
    "case",
    "default",
    "delete",
    "do",
    "else",
    "from",
    "import",
    "in",
    "instanceof",
    "of",
    "return",
    "throw",
    "typeof",
    "yield",
];

pub(super) fn scan(builder: &mut Builder, range: Range<usize>) {
    let whole = builder.text;
    let text = &whole[..range.end];
    builder.text = text;
    // A line on which one regular expression found no end is not searched again.
    let (mut at, mut no_regex_before) = (range.start, 0);
    while at < text.len() {
        if builder.tokens[builder.group].kind == Kind::Quote {
            at = template_text(builder, at);
            continue;
        }
        at = match text.as_bytes()[at..] {
            [b'/', b'/', ..] => builder.comment(at..end_of_line(text, at)),
            [b'/', b'*', ..] => builder.comment(at..text[at + 2..].find("*/").map_or(text.len(), |it| at + it + 4)),
            [b'/', ..] if at >= no_regex_before && starts_regex(builder, at) => match regex_end(text, at) {
                Some(end) => builder.push(Kind::Regex, at..end),
                None => {
                    no_regex_before = end_of_line(text, at);
                    builder.common(at)
                }
            },
            [b'`', ..] => builder.push(Kind::Quote, at..at + 1),
            [quote @ (b'"' | b'\''), ..] if !is_apostrophe(builder, at) => {
                builder.push(Kind::Quote, at..at + 1);
                let end = unescaped(text, at + 1, |rest| rest[0] == quote || matches!(rest[0], b'\n' | b'\r'));
                builder.push(Kind::Close, end..end + usize::from(text.as_bytes().get(end) == Some(&quote)))
            }
            _ => builder.common(at),
        };
    }
    builder.close_all(range.end);
    builder.text = whole;
}

/// Up to the next hole, or the closing quote.
fn template_text(builder: &mut Builder, at: usize) -> usize {
    let end = unescaped(builder.text, at, |rest| matches!(rest, [b'`', ..] | [b'$', b'{', ..]));
    match builder.text.as_bytes().get(end) {
        Some(b'`') => builder.push(Kind::Close, end..end + 1),
        Some(_) => builder.push(Kind::Open, end..end + 2),
        None => end,
    }
}

/// As in the JSX text `<p>don't</p>`.
fn is_apostrophe(builder: &Builder, at: usize) -> bool {
    let last = builder.tokens.len() - 1;
    let token = builder.tokens[last];
    token.kind == Kind::Word && token.range().end == at && !KEYWORDS.contains(&builder.text_of(last))
}

fn starts_regex(builder: &Builder, at: usize) -> bool {
    let last = builder.tokens.len() - 1;
    match (builder.tokens[last].kind, builder.text_of(last)) {
        (Kind::Word, word) => KEYWORDS.contains(&word),
        (Kind::Close, ")") => matches!(builder.text_of(builder.tokens[last].partner() - 1), "if" | "while" | "for"),
        (Kind::Close, "}") => !builder.text[at + 1..].starts_with(['>', ' ']),
        // TypeScript's `a! / b`, against `!/b/.test(c)`.
        (Kind::Punctuation, "!") => !matches!(builder.tokens[last - 1].kind, Kind::Word | Kind::Close),
        (Kind::Punctuation, operator) => !matches!(operator, "<" | "++" | "--"),
        (kind, _) => kind == Kind::Open,
    }
}

fn regex_end(text: &str, start: usize) -> Option<usize> {
    let (mut at, mut in_class) = (start, false);
    loop {
        at = unescaped(text, at + 1, |rest| matches!(rest[0], b'/' | b'[' | b']' | b'\n' | b'\r'));
        match text.as_bytes().get(at)? {
            b'/' if in_class => {}
            b'/' => return Some(at + 1 + length_of(&text[at + 1..], is_word)),
            bracket @ (b'[' | b']') => in_class = *bracket == b'[',
            _ => return None,
        }
    }
}
