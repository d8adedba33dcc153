//! Syntax errors, and the edits that repair them.

use rowan::{TextRange, TextSize};

/// Its ranges are relative to the start of its chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: SyntaxErrorKind,
    pub range: TextRange,
    pub message: String,
    pub fix: Option<Fix>,
    /// The code that the parser may have misread because of this error.
    pub damage: TextRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    Grammar,
    /// A character that may not be in the text.
    Encoding,
    TooDeep,
    /// No error at all: a hole stands for code here, or may be why the code does not parse.
    Hole,
}

/// A repair that is certainly what the author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// In order, and without overlap.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: TextRange,
    pub text: String,
}

impl SyntaxError {
    pub fn shifted(self, offset: TextSize) -> Self {
        let fix = self.fix.map(|fix| fix.shifted(offset));
        Self { range: self.range + offset, damage: self.damage + offset, fix, ..self }
    }
}

impl Edit {
    pub fn replace(range: TextRange, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(offset: TextSize, text: impl Into<String>) -> Self {
        Self::replace(TextRange::empty(offset), text)
    }
}

impl Fix {
    pub fn new(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title: title.into(), edits: edits.into_iter().collect() }
    }

    pub fn replace(range: TextRange, text: &str) -> Self {
        Self::new(format!("Replace with `{text}`"), [Edit::replace(range, text)])
    }

    pub fn wrap(title: impl Into<String>, range: TextRange, before: &str, after: &str) -> Self {
        Self::new(title, [Edit::insert(range.start(), before), Edit::insert(range.end(), after)])
    }

    pub fn shifted(mut self, offset: TextSize) -> Self {
        self.edits.iter_mut().for_each(|edit| edit.range += offset);
        self
    }

    pub fn apply(&self, text: &str) -> String {
        let (mut edited, mut done) = (String::with_capacity(text.len()), 0);
        for edit in &self.edits {
            edited.extend([&text[done..done.max(edit.range.start().into())], &edit.text]);
            done = edit.range.end().into();
        }
        edited + &text[done..]
    }
}
