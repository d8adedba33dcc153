//! The script elements of HTML. One that holds WGSL becomes a marked string with empty quotes.

use super::javascript;
use crate::tokens::{Builder, Kind, length_of};
use crate::wgsl::has_entry_point;

pub(super) fn scan(builder: &mut Builder) {
    let text = builder.text.to_ascii_lowercase();
    let find = |needle: &str, from: usize| text[from..].find(needle).map_or(text.len(), |length| from + length);
    let mut at = find("<", 0);
    while at < text.len() {
        if text[at..].starts_with("<!--") {
            at = find("-->", at);
        } else if text[at..].strip_prefix("<script").is_some_and(|rest| rest.starts_with(ends_name)) {
            let (kind, start) = script_type(&text, at + "<script".len());
            at = find("</script", start);
            if kind.contains("wgsl") || kind.contains("shader") && has_entry_point(&builder.text[start..at]) {
                builder.marks.push(builder.tokens.len());
                builder.push(Kind::Quote, start..start);
                builder.push(Kind::Close, at..at);
            } else if matches!(kind, "" | "module" | "text/babel") || kind.ends_with("script") {
                javascript::scan(builder, start..at);
            }
            builder.push(Kind::Punctuation, at..at);
        } else {
            at += 1;
        }
        at = find("<", at);
    }
}

fn ends_name(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, '>' | '=')
}

/// The value of `type` among the attributes that start at `at`, and the offset after the tag.
fn script_type(text: &str, at: usize) -> (&str, usize) {
    let (mut kind, mut rest) = ("", text[at..].trim_ascii_start());
    while !rest.is_empty() && !rest.starts_with('>') {
        let (name, after) = rest.split_at(length_of(rest, |character| !ends_name(character)));
        rest = after.trim_ascii_start();
        let Some(after) = rest.strip_prefix('=').map(str::trim_ascii_start) else { continue };
        let (value, after) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote).unwrap_or_default(),
            _ => after.split_at(length_of(after, |character| !ends_name(character))),
        };
        if name == "type" {
            kind = value.trim();
        }
        rest = after.trim_ascii_start();
    }
    (kind, text.len() - rest.len().saturating_sub(1))
}
