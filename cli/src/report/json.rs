//! One array, with an object a line.

use serde::Serialize;

use super::{Entry, Place, is_unsafe, severity_name};

#[derive(Serialize)]
struct Span<'a> {
    path: &'a str,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

#[derive(Serialize)]
struct Object<'a> {
    #[serde(flatten)]
    span: Span<'a>,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<Related<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    #[serde(flatten)]
    span: Span<'a>,
    message: &'a str,
}

/// Starts with the comma that separates it from the one before.
pub fn entry(entry: &Entry) -> String {
    let object = Object {
        span: span(entry.place),
        severity: severity_name(entry.severity),
        code: entry.rule.code(),
        message: entry.message,
        related: entry.related.iter().map(|&(place, message)| Related { span: span(place), message }).collect(),
    };
    let mut line = ",\n".to_owned();
    for character in serde_json::to_string(&object).expect("strings and numbers are JSON").chars() {
        match is_unsafe(character) {
            true => line += &format!("\\u{:04x}", u32::from(character)),
            false => line.push(character),
        }
    }
    line
}

pub fn array(entries: &str) -> String {
    entries.strip_prefix(',').map_or("[]\n".into(), |entries| format!("[{entries}\n]\n"))
}

fn span(place: Place<'_>) -> Span<'_> {
    let [start, end] = place.bounds();
    Span { path: &place.file.name, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}
