//! Diagnostics as text, in each format.

pub mod diff;
mod github;
mod human;
mod json;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use clap::ValueEnum;
use shaderd_analysis::{Diagnostic, Location, Rule, Severity, Source};
use shaderd_project::{Finder, Problem, Project};
use shaderd_syntax::{Encoding, Position, Text, TextRange};

pub use human::{failure, failure_in};

use crate::arguments::shortened;
use crate::tell;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// With excerpts of the source
    #[default]
    Human,
    /// One array of objects
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub struct File<'a> {
    name: Cow<'a, str>,
    text: &'a Text,
}

impl<'a> File<'a> {
    pub fn new(path: &'a Path, text: &'a Text) -> Self {
        Self { name: path.to_string_lossy(), text }
    }
}

#[derive(Clone, Copy)]
struct Place<'a> {
    file: &'a File<'a>,
    range: TextRange,
}

impl Place<'_> {
    /// Its start and its end, counted from 1 and in characters.
    fn bounds(self) -> [Position; 2] {
        let positions =
            [self.range.start(), self.range.end()].map(|offset| self.file.text.position(offset, Encoding::Utf32));
        positions.map(|Position { line, column }| Position { line: line + 1, column: column + 1 })
    }
}

struct Entry<'a> {
    rule: Rule,
    severity: Severity,
    message: &'a str,
    place: Place<'a>,
    related: Vec<(Place<'a>, &'a str)>,
    fix: Option<&'a str>,
}

pub struct Report {
    format: Format,
    text: String,
    pub errors: usize,
    pub warnings: usize,
}

impl Report {
    pub fn new(format: Format) -> Self {
        Self { format, text: String::new(), errors: 0, warnings: 0 }
    }

    pub fn add_problems(&mut self, file: &File, problems: &[Problem]) {
        for &Problem { rule, severity, ref message, range } in problems {
            self.add(&Entry { rule, severity, message, place: Place { file, range }, related: Vec::new(), fix: None });
        }
    }

    /// What is wrong with the settings files that have been read.
    pub fn add_settings(&mut self, finder: &Finder) {
        for file in finder.settings_files() {
            self.add_problems(&File::new(shortened(&file.path), &file.text), &file.problems);
        }
    }

    /// `names` are for the sources that the user has named. The others go by their paths.
    pub fn add_diagnostics(&mut self, project: &Project, names: &[(Source, &Path)], diagnostics: &[Diagnostic]) {
        let file = |source: Source| {
            let named = names.iter().find(|named| named.0 == source).map(|named| named.1);
            let path = named.or_else(|| project.paths().get(&source).map(|path| shortened(path)));
            File::new(path.unwrap_or(Path::new("<bundled module>")), project.text(source))
        };
        let mut files = HashMap::new();
        for location in diagnostics.iter().flat_map(|it| it.related.iter().map(|it| it.location).chain([it.location])) {
            files.entry(location.source).or_insert_with(|| file(location.source));
        }
        let place = |&Location { source, range }| Place {
            file: &files[&source],
            range: project.view(source).map_or(range, |view| view.to_file(range)),
        };
        for Diagnostic { rule, severity, message, location, related, fix } in diagnostics {
            self.add(&Entry {
                rule: *rule,
                severity: *severity,
                message,
                place: place(location),
                related: related.iter().map(|related| (place(&related.location), &*related.message)).collect(),
                fix: fix.as_ref().map(|fix| &*fix.title),
            });
        }
    }

    fn add(&mut self, entry: &Entry) {
        self.errors += usize::from(entry.severity == Severity::Error);
        self.warnings += usize::from(entry.severity == Severity::Warning);
        self.text += &match self.format {
            // Hints are for an editor, where they take no room.
            Format::Human | Format::Github if entry.severity == Severity::Hint => return,
            Format::Human => human::entry(entry),
            Format::Json => json::entry(entry),
            Format::Github => github::entry(entry),
        };
    }

    pub fn append(&mut self, other: Self) {
        self.text += &other.text;
        self.errors += other.errors;
        self.warnings += other.warnings;
    }

    pub fn summary(&self, files: usize) -> String {
        match files {
            0 => "Found no shaders.\n".into(),
            _ => format!(
                "Checked {}: {}, {}.\n",
                count(files, "file"),
                count(self.errors, "error"),
                count(self.warnings, "warning")
            ),
        }
    }

    pub fn finish(self) -> String {
        if self.format == Format::Json { json::array(&self.text) } else { self.text }
    }
}

/// Tells what is wrong with them. With a misspelled key, every file would be rewritten in a style that nobody chose.
pub fn are_settings_right(finder: &Finder) -> bool {
    let mut report = Report::new(Format::Human);
    report.add_settings(finder);
    let are_right = report.errors == 0;
    tell(&report.finish());
    are_right
}

pub fn tell_problems(path: &Path, text: &Text, problems: &[Problem]) {
    let mut report = Report::new(Format::Human);
    report.add_problems(&File::new(path, text), problems);
    tell(&report.finish());
}

pub fn count(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

pub fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Information => "information",
        Severity::Hint => "hint",
    }
}

/// Characters that a terminal or a log viewer would act on, or that reorder or hide the text around them.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// One line of the user's text, safe to show, and cut short if it is huge.
fn visible(line: &str) -> String {
    const LONGEST: usize = 1000;
    let mut shown = String::new();
    for (index, character) in line.chars().take(LONGEST + 1).enumerate() {
        match character {
            _ if index == LONGEST => shown.push('…'),
            '\t' => shown.push_str("    "),
            _ if is_unsafe(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}
