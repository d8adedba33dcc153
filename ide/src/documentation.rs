//! What is shown about something, as Markdown or as plain text.

use crate::layout::Table;

/// Some code, and then paragraphs about it.
#[derive(Debug, Default)]
pub struct Documentation {
    /// WGSL, or something close to it.
    pub(crate) code: String,
    /// Markdown of our own, with no other markup than code spans.
    pub(crate) notes: Vec<String>,
    /// Its cells are like the notes.
    pub(crate) table: Option<Table>,
    /// The author's words, which are text and never markup.
    pub(crate) comment: Option<String>,
    /// Into the specification.
    pub(crate) link: Option<String>,
}

impl Documentation {
    pub(crate) fn of(code: String) -> Self {
        Self { code, ..Self::default() }
    }

    /// Adds the name of the file that it is about.
    pub fn in_file(&mut self, name: &str) {
        self.notes.push(format!("In `{}`", name.replace(|it: char| it == '`' || it.is_control(), "\u{fffd}")));
    }

    pub fn markdown(&self) -> String {
        let code = (!self.code.is_empty()).then(|| format!("```wgsl\n{}\n```", self.code));
        let comment = self.comment.iter().flat_map(|comment| comment.split("\n\n"));
        let comment = comment.map(|paragraph| paragraph.lines().map(escape).collect::<Vec<_>>().join("  \n"));
        let link = self.link.as_ref().map(|link| format!("[Specification]({link})"));
        let table = self.table.as_ref().map(|table| drawn(table.clone()));
        paragraphs(code.into_iter().chain(comment).chain(self.notes.iter().cloned()).chain(table).chain(link))
    }

    pub fn plain(&self) -> String {
        let unmarked = |texts: &Vec<String>| texts.iter().map(|text| text.replace('`', "")).collect::<Vec<_>>();
        let table = self.table.as_ref().map(|table| drawn(table.iter().map(unmarked).collect()));
        let notes = unmarked(&self.notes).into_iter().chain(table);
        paragraphs([self.code.clone()].into_iter().chain(self.comment.clone()).chain(notes).chain(self.link.clone()))
    }
}

/// With its columns lined up, since many editors show the Markdown as it is.
fn drawn(mut table: Table) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).max(3);
    let widths: Vec<_> = (0..table[0].len()).map(width).collect();
    table.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} ")).collect::<String>() + "|"
    };
    table.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn paragraphs(parts: impl Iterator<Item = String>) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Escapes only what Markdown would act on, since some editors show the backslashes.
fn escape(line: &str) -> String {
    let line = line.trim();
    let mut escaped = String::with_capacity(line.len());
    let number = line.bytes().take_while(u8::is_ascii_digit).count();
    for (at, character) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '~' | '$' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => after.trim_start_matches(|it: char| it.is_alphanumeric() || it == '#').starts_with(';'),
            '#' | '>' | '-' | '+' | '=' | ':' => at == 0,
            '.' | ')' => at > 0 && at == number && !after.starts_with(|it: char| !it.is_whitespace()),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
