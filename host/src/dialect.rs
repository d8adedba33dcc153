//! Languages built on WGSL that we recognise but do not model.

use std::ops::Range;

use crate::wgsl::{is_name, words};

/// What follows an attribute of use.gpu.
const DECLARATIONS: [&str; 6] = ["fn", "var", "struct", "const", "type", "@"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Template,
    /// Babylon.js and PlayCanvas share their forms.
    Engine,
    Pixi,
    TypeGpu,
    UseGpu,
}

impl Dialect {
    /// With the first text that shows it. Each sign is one that neither WGSL nor a slip in it looks like.
    pub fn of(text: &str) -> Option<(Self, Range<usize>)> {
        let (offsets, words): (Vec<_>, Vec<_>) = words(text).unzip();
        let is_undeclared = |name: &str| {
            let declares = |at: &[&str]| {
                at[1] == name && at[2] != "." && (at[2] == ":" || matches!(at[0], "var" | "let" | ">" | "struct"))
            };
            !words.windows(3).any(declares)
        };
        let mut implicit = vec!["uniform", "vertexInputs", "vertexOutputs", "fragmentInputs", "fragmentOutputs"];
        implicit.retain(|name| is_undeclared(name));
        // Someone who writes `uniform x: f32;` by mistake numbers their other bindings and locations.
        let numbers_slots = words.windows(2).any(|pair| matches!(pair, ["@", "group" | "location"]));
        (0..words.len()).find_map(|at| {
            let (rest, previous) = (&text[offsets[at]..], if at == 0 { ";" } else { words[at - 1] });
            let starts_line = || text[..offsets[at]].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) || at == 0;
            let (dialect, length) = match words[at..] {
                ["{", "%" | "$", ..] if is_tag(rest) => (Self::Template, 2),
                ["$", "$", "if" | "for" | "set", ..] if starts_line() => (Self::Template, 3),
                ["$", "{", name, "}", ..] if is_name(name) => (Self::Template, 4),
                ["{", "{", name, ref after @ ..] if rest.starts_with("{{") && is_slot(name, after) => {
                    (Self::Template, 3)
                }
                ["{", name, "}", ref after @ ..] if is_substitution(previous, name, after.first().copied(), rest) => {
                    (Self::Template, 3)
                }
                ["varying", "@", ..] if starts_line() => (Self::Engine, 1),
                ["uniform" | "varying" | "attribute", name, ":", ..]
                    if is_name(name) && !numbers_slots && (matches!(previous, ";" | "}") || starts_line()) =>
                {
                    (Self::Engine, 2)
                }
                [name, ".", ..] if previous != "." && implicit.contains(&name) => (Self::Engine, 1),
                ["#", "include", "<", _, ">", "(" | "[", ..] => (Self::Engine, 5),
                ["#", "include", "\"", name, "\"" | ",", ..]
                    if ["PS", "VS", "CS"].iter().any(|it| name.ends_with(it)) =>
                {
                    (Self::Engine, 5)
                }
                ["@", "in" | "out", name, next, ..] if name == "@" || is_name(name) && next == ":" => {
                    if !matches!(previous, ";" | "}") {
                        return None;
                    }
                    (Self::Pixi, 2)
                }
                ["(", ..] if at == 0 && is_nameless_function(&words) => (Self::TypeGpu, 1),
                [".", "$", ".", ..] => (Self::TypeGpu, 3),
                ["use", "'" | "\"", ..] if starts_line() => (Self::UseGpu, 1),
                ["@", "link" | "export" | "infer" | "optional" | "global", next, ..]
                    if DECLARATIONS.contains(&next) =>
                {
                    (Self::UseGpu, 2)
                }
                _ => return None,
            };
            let last = at + length - 1;
            Some((dialect, offsets[at]..offsets[last] + words[last].len()))
        })
    }

    /// What to call it after "this is".
    pub fn description(self) -> &'static str {
        match self {
            Self::Template => "a template for WGSL",
            Self::Engine => "the shader language of Babylon.js or PlayCanvas",
            Self::Pixi => "a PixiJS shader template",
            Self::TypeGpu => "TypeGPU's form of WGSL",
            Self::UseGpu => "use.gpu's form of WGSL",
        }
    }
}

/// `{% … %}` or `{$ … $}`.
fn is_tag(text: &str) -> bool {
    let near = &text[..text.floor_char_boundary(512)];
    near.starts_with("{%") && near.contains("%}") || near.starts_with("{$") && near.contains("$}")
}

/// `{{ name }}`, `{{ a.b }}` or `{{ name | filter }}`, unlike two blocks around a statement without its `;`.
fn is_slot(name: &str, after: &[&str]) -> bool {
    let inside = after.iter().take(16).take_while(|word| !matches!(**word, "{" | "}" | ";" | "=" | "(" | "+" | "-"));
    is_name(name)
        && !matches!(name, "return" | "break" | "continue" | "discard" | "var" | "let" | "const")
        && after[inside.count()..].starts_with(&["}", "}"])
}

/// `{NAME}`, or `{name}` where no block or list of imports can be.
fn is_substitution(previous: &str, name: &str, next: Option<&str>, text: &str) -> bool {
    let is_loud = name.len() > 2 && name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_in_name = previous == "var" || is_name(previous) && matches!(next, Some("(" | ":"));
    is_name(name)
        && text.as_bytes()[name.len() + 1] == b'}'
        && (is_in_name || is_loud && !matches!(previous, "#" | ":"))
}

/// `(a: f32) -> f32 { … }`.
fn is_nameless_function(words: &[&str]) -> bool {
    let mut depth = 0;
    let close = words.iter().position(|&word| {
        depth += i32::from(word == "(") - i32::from(word == ")");
        depth == 0
    });
    close.is_some_and(|close| matches!(words[close + 1..], ["{", ..] | ["-", ">", ..]))
}
