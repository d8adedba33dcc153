//! The active text of a declaration, with macros and substitutions applied.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use shaderd_analysis::{Diagnostic, Location, Name, Rule, Target};
use shaderd_syntax::{HOLE, SyntaxKind, TextLen, TextRange, TextSize, is_hole, tokens};

use super::preprocess::{Macro, Preprocessor};
use crate::Mapped;

pub(super) struct Expansion {
    pub code: Mapped,
    /// The bytes that were written on the way. Past the budget, there is no code.
    pub cost: usize,
    pub errors: Vec<Diagnostic>,
}

pub(super) fn expand(preprocessor: &Preprocessor, whole: Location, budget: usize) -> Expansion {
    let (source, text) = (whole.source, preprocessor.analysis.text_of(whole.source));
    let mut expander = Expander {
        preprocessor,
        at: whole,
        open: Vec::new(),
        known: FxHashMap::default(),
        blocked: 0,
        budget,
        cost: 0,
        errors: Vec::new(),
    };
    let mut code = Mapped::default();
    for part in kept(&preprocessor.file(source).dropped, whole.range) {
        if code.text().ends_with(is_in_word) && text[part].starts_with(is_in_word) {
            code.insert(" ", Location { source, range: TextRange::empty(part.start()) });
        }
        let mut done = part.start();
        for (range, replacement) in expander.replacements(&text[part], Some(part.start())) {
            let range = range + part.start();
            code.copy(source, text, TextRange::new(done, range.start()));
            code.insert(&replacement, Location { source, range });
            done = range.end();
        }
        code.copy(source, text, TextRange::new(done, part.end()));
    }
    let cost = expander.cost.max(code.text().len());
    Expansion { cost, code: if cost > budget { Mapped::default() } else { code }, errors: expander.errors }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The parts of `whole` that are in none of the sorted ranges.
fn kept(dropped: &[TextRange], whole: TextRange) -> Vec<TextRange> {
    let (mut parts, mut start) = (Vec::new(), whole.start());
    let inside = dropped[dropped.partition_point(|range| range.end() <= start)..].iter();
    for range in inside.take_while(|range| range.start() < whole.end()).chain([&TextRange::empty(whole.end())]) {
        if start < range.start() {
            parts.push(TextRange::new(start, range.start()));
        }
        start = range.end();
    }
    parts
}

struct Expander<'a> {
    preprocessor: &'a Preprocessor<'a>,
    /// The token of the source that is being replaced.
    at: Location,
    /// The macros that are being expanded, which are plain names within their own text.
    open: Vec<Name>,
    /// What each macro has made of a body since `at` last moved, so that macros that double cost only their result.
    known: FxHashMap<(Name, String), String>,
    /// How often an open macro was left as it is. Such a result holds only where it was made.
    blocked: usize,
    budget: usize,
    cost: usize,
    errors: Vec<Diagnostic>,
}

impl<'a> Expander<'a> {
    /// `start` is where `text` is in the source, unless it is a macro's.
    fn replacements(&mut self, text: &str, start: Option<TextSize>) -> Vec<(TextRange, String)> {
        let (mut found, mut done) = (Vec::new(), TextSize::new(0));
        for (_, range) in tokens(text).filter(|token| token.0 == SyntaxKind::Ident) {
            if range.start() < done || self.cost > self.budget {
                continue;
            }
            if let Some(start) = start {
                (self.at.range, self.known) = (range + start, FxHashMap::default());
            }
            let (word, rest) = (&text[range], &text[range.end().into()..]);
            let replacement = match is_hole(word) {
                true => Some((self.substituted(word), 0.into())),
                false => self.macro_named(word).and_then(|definition| self.call(word, definition, rest)),
            };
            if let Some((replacement, taken)) = replacement {
                done = range.end() + taken;
                self.cost += replacement.len() + word.len();
                found.push((TextRange::new(range.start(), done), replacement));
            }
        }
        found
    }

    fn expanded(&mut self, text: &str) -> String {
        let replacements = self.replacements(text, None);
        if self.cost > self.budget { String::new() } else { replaced(text, replacements) }
    }

    /// naga_oil's `const N = #N;` has a declaration and a macro of one name, and the declaration wins.
    fn macro_named(&mut self, name: &str) -> Option<&'a Macro> {
        const MAX_DEPTH: usize = 256;
        let definition = self.preprocessor.macro_at(self.at.source, self.at.range.start(), name)?;
        let candidates = self.preprocessor.analysis.candidates(self.at.source, &name.into());
        let is_declared = candidates.iter().any(|it| {
            matches!(it.target, Target::Decl(_)) && self.preprocessor.holds(self.at.source, &it.guard) == Some(true)
        });
        let is_blocked = self.open.len() >= MAX_DEPTH || self.open.iter().any(|open| open == name);
        self.blocked += usize::from(is_blocked);
        (!is_declared && !is_blocked).then_some(definition)
    }

    /// The text that a macro gives, and how much of `rest` its arguments take.
    fn call(&mut self, name: &str, definition: &Macro, rest: &str) -> Option<(String, TextSize)> {
        let (mut body, mut taken) = (Cow::from(&definition.text), 0.into());
        if let Some(parameters) = &definition.parameters {
            let written;
            (written, taken) = arguments(rest).filter(|(written, _)| written.len() == parameters.len())?;
            self.open.push(Name::default());
            let values: Vec<_> = written.into_iter().map(|argument| self.expanded(argument)).collect();
            self.open.pop();
            let filled = tokens(&body).filter_map(|(_, range)| {
                let value = &values[parameters.iter().position(|parameter| *parameter == body[range])?];
                self.cost += value.len();
                (self.cost <= self.budget).then(|| (range, value.clone()))
            });
            body = replaced(&body, filled.collect()).into();
        }
        let (key, blocked) = ((Name::from(name), body.into_owned()), self.blocked);
        let text = self.known.get(&key).cloned().unwrap_or_else(|| {
            self.open.push(name.into());
            let text = self.expanded(&key.1);
            self.open.pop();
            if self.blocked == blocked {
                self.known.insert(key, text.clone());
            }
            text
        });
        // A sign must not join the one before it.
        Some((if text.starts_with('-') { format!(" {text}") } else { text }, taken))
    }

    /// A word such as `#COUNT` or `vec#{SIZE}f`.
    fn substituted(&mut self, word: &str) -> String {
        if word.contains(HOLE) {
            return self.missing("only the host knows the text that goes here".into());
        }
        let mut parts = word.split('#');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let braced = part.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (flag, rest) = braced.unwrap_or(part.split_at(part.find('.').unwrap_or(part.len())));
            let defined = self.preprocessor.macro_at(self.at.source, self.at.range.start(), flag);
            let value = defined.map(|it| it.text.clone()).filter(|text| !text.is_empty());
            let value = value.map_or_else(|| self.preprocessor.value(self.at.source, flag), Ok);
            text += &value.unwrap_or_else(|message| self.missing(message));
            text += rest;
        }
        text
    }

    /// Returns a stand-in that brings on no second error.
    fn missing(&mut self, message: String) -> String {
        self.errors.push(Diagnostic::new(Rule::UnresolvedName, self.at, message));
        "0".into()
    }
}

/// The replacements are in order.
pub(crate) fn replaced(text: &str, replacements: Vec<(TextRange, String)>) -> String {
    let (mut result, mut done) = (String::new(), 0.into());
    for (range, replacement) in replacements {
        result.extend([&text[TextRange::new(done, range.start())], &replacement]);
        done = range.end();
    }
    result + &text[TextRange::new(done, text.text_len())]
}

/// The arguments in the parentheses that `text` starts with, and where those end.
fn arguments(text: &str) -> Option<(Vec<&str>, TextSize)> {
    let mut tokens = tokens(text);
    let (mut found, mut depth) = (Vec::new(), 0);
    let mut written = TextRange::empty(tokens.next().filter(|first| first.0 == SyntaxKind::LParen)?.1.end());
    for (kind, range) in tokens {
        if depth == 0 && matches!(kind, SyntaxKind::Comma | SyntaxKind::RParen) {
            if !written.is_empty() {
                found.push(text[written].trim_start());
            }
            written = TextRange::empty(range.end());
            if kind == SyntaxKind::RParen {
                return Some((found, range.end()));
            }
        } else {
            depth += i32::from(kind == SyntaxKind::LParen) - i32::from(kind == SyntaxKind::RParen);
            written = written.cover(range);
        }
    }
    None
}
