//! Rust.

use super::{end_of_line, unescaped};
use crate::tokens::{Builder, Kind, length_of};
use crate::wgsl::block_comment_length;

pub(super) fn scan(builder: &mut Builder) {
    let (text, mut at) = (builder.text, 0);
    while at < text.len() {
        at = match text.as_bytes()[at..] {
            [b'/', b'/', ..] => builder.comment(at..end_of_line(text, at)),
            [b'/', b'*', ..] => builder.comment(at..at + block_comment_length(&text[at..])),
            [b'"', ..] => {
                builder.push(Kind::Quote, at..at + 1);
                let end = unescaped(text, at + 1, |rest| rest[0] == b'"');
                builder.push(Kind::Close, end..text.len().min(end + 1))
            }
            [b'r', b'"' | b'#', ..] => raw_string(builder, at, 1),
            [b'b' | b'c', b'r', b'"' | b'#', ..] => raw_string(builder, at, 2),
            [b'\'', ..] => builder.push(Kind::Punctuation, at..at + character_length(&text[at..])),
            _ => builder.common(at),
        };
    }
}

/// Or else the raw name that starts alike.
fn raw_string(builder: &mut Builder, at: usize, prefix: usize) -> usize {
    let text = builder.text;
    let quote = at + prefix + length_of(&text[at + prefix..], |character| character == '#');
    if !text[quote..].starts_with('"') {
        return builder.common(at);
    }
    let closing = format!("\"{}", &text[at + prefix..quote]);
    let start = builder.push(Kind::Quote, at..quote + 1);
    let end = text[start..].find(&closing).map_or(text.len(), |length| start + length);
    builder.push(Kind::Close, end..text.len().min(end + closing.len()))
}

/// Of a character literal, or 1 for the quote of a lifetime.
fn character_length(text: &str) -> usize {
    let mut characters = text.char_indices().skip(1);
    let closing = match characters.next() {
        Some((_, '\\')) => characters.skip(1).take("u{10ffff}".len()).find(|&(_, it)| it == '\''),
        _ => characters.next().filter(|&(_, it)| it == '\''),
    };
    closing.map_or(1, |(at, _)| at + 1)
}
