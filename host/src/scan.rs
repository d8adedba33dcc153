//! Turns a host file into tokens, in one pass and without recursion.

mod html;
mod javascript;
mod rust;

use crate::Language;
use crate::tokens::{Builder, Kind};

pub(crate) fn scan(text: &str, language: Language) -> Builder<'_> {
    let mut builder = Builder::new(text);
    match language {
        Language::JavaScript => javascript::scan(&mut builder, 0..text.len()),
        Language::Html => html::scan(&mut builder),
        Language::Rust => rust::scan(&mut builder),
    }
    builder.close_all(text.len());
    builder.push(Kind::Close, text.len()..text.len());
    builder
}

/// The offset of the first byte from `at` on that passes and that no backslash escapes, or else the end.
fn unescaped(text: &str, mut at: usize, passes: impl Fn(&[u8]) -> bool) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() && !passes(&bytes[at..]) {
        at += match bytes[at..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    at.min(bytes.len())
}

fn end_of_line(text: &str, at: usize) -> usize {
    text[at..].find(['\n', '\r']).map_or(text.len(), |length| at + length)
}
