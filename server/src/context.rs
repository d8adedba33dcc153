//! What a request handler works with, and the conversions between the editor's positions and our offsets.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_analysis::{Analysis, Location, Source};
use shaderd_compile::Refusal;
use shaderd_ide::Documentation;
use shaderd_project::{Config, Locator, is_dependency};
use shaderd_syntax::{Edit, Encoding, Position, Text, TextRange, TextSize};

use crate::editor::{Editor, uri_of};
use crate::lsp::{self, Uri};
use crate::server::State;

/// What a request needs of the server's state, as it was when the request arrived.
pub(crate) struct Surroundings {
    editor: Arc<Editor>,
    config: Arc<Config>,
    refusals: Option<Arc<[Refusal]>>,
    uris: Arc<FxHashMap<Source, Uri>>,
    paths: Arc<FxHashMap<Source, PathBuf>>,
    has_sought_contexts: bool,
}

impl Surroundings {
    pub fn new(state: &State, source: Source, refusals: Option<Arc<[Refusal]>>) -> Self {
        Self {
            editor: state.editor.clone(),
            config: state.project.config(source).clone(),
            refusals,
            uris: state.uris.clone(),
            paths: state.project.paths().clone(),
            has_sought_contexts: state.project.has_sought_contexts(source),
        }
    }

    pub fn context<'a>(&'a self, analysis: Analysis<'a>) -> Context<'a> {
        Context {
            analysis,
            editor: &self.editor,
            config: &self.config,
            refusals: self.refusals.as_deref().unwrap_or_default(),
            has_sought_contexts: self.has_sought_contexts,
            uris: &self.uris,
            paths: &self.paths,
            locator: Locator::new(analysis.text(), self.editor.encoding),
        }
    }
}

/// One open document. Offsets and ranges are its own, unless they come in a [`Location`].
pub(crate) struct Context<'a> {
    pub analysis: Analysis<'a>,
    pub editor: &'a Editor,
    pub config: &'a Config,
    pub refusals: &'a [Refusal],
    /// Whether the files that may supply the names it lacks have been looked for.
    pub has_sought_contexts: bool,
    uris: &'a FxHashMap<Source, Uri>,
    paths: &'a FxHashMap<Source, PathBuf>,
    locator: Locator<'a>,
}

impl Context<'_> {
    pub fn uri(&self) -> &Uri {
        &self.uris[&self.analysis.source()]
    }

    /// What a [search](crate::search) covers: the project's shaders and all that they import. No other request may ask.
    pub fn modules(&self) -> Vec<Analysis<'_>> {
        let unsaved = self.uris.keys().filter(|source| !self.paths.contains_key(source));
        let mut sources: Vec<_> = self.paths.keys().chain(unsaved).collect();
        sources.sort_by_key(|source| self.paths.get(source));
        sources.into_iter().map(|&source| self.analysis.of(source)).collect()
    }

    /// The modules that are the user's to change.
    pub fn own<'m>(&self, modules: &[Analysis<'m>]) -> Vec<Analysis<'m>> {
        let is_own = |module: &Analysis| self.paths.get(&module.source()).is_none_or(|path| !is_dependency(path));
        modules.iter().copied().filter(is_own).collect()
    }

    pub fn offset(&self, position: lsp::Position) -> TextSize {
        offset(self.locator.text, position, self.editor.encoding)
    }

    pub fn position(&self, offset: TextSize) -> lsp::Position {
        position(&self.locator, offset)
    }

    pub fn text_range(&self, range: lsp::Range) -> TextRange {
        text_range(self.locator.text, range, self.editor.encoding)
    }

    pub fn range(&self, text_range: TextRange) -> lsp::Range {
        range(&self.locator, text_range)
    }

    /// Nothing for a source that has no URI.
    pub fn location(&self, location: Location) -> Option<lsp::Location> {
        let uri = self.uris.get(&location.source).cloned().or_else(|| uri_of(self.paths.get(&location.source)?))?;
        let range = match location.source == self.analysis.source() {
            true => self.range(location.range),
            false => range(&Locator::new(self.analysis.text_of(location.source), self.editor.encoding), location.range),
        };
        Some(lsp::Location { uri, range })
    }

    /// As Markdown if the capability `formats` lists that, else as plain text.
    pub fn markup(&self, documentation: &Documentation, formats: &str) -> lsp::MarkupContent {
        match self.editor.lists(formats, "markdown") {
            true => lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: documentation.markdown() },
            false => lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: documentation.plain() },
        }
    }

    pub fn documentation(&self, documentation: &Documentation, formats: &str) -> lsp::Documentation {
        match self.markup(documentation, formats) {
            lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value } => value.into(),
            markdown => markdown.into(),
        }
    }

    /// New lines end as the document's first line does.
    pub fn text_edit(&self, edit: &Edit) -> lsp::TextEdit {
        let text = self.locator.text;
        let ending = if text[text.line_range(0).end().into()..].starts_with("\r\n") { "\r\n" } else { "\n" };
        lsp::TextEdit { range: self.range(edit.range), new_text: edit.text.replace("\r\n", "\n").replace('\n', ending) }
    }
}

/// A position outside the text is the nearest one inside.
pub(crate) fn offset(text: &Text, position: lsp::Position, encoding: Encoding) -> TextSize {
    text.offset(Position { line: position.line, column: position.character }, encoding)
}

pub(crate) fn text_range(text: &Text, range: lsp::Range, encoding: Encoding) -> TextRange {
    let (start, end) = (offset(text, range.start, encoding), offset(text, range.end, encoding));
    TextRange::new(start.min(end), start.max(end))
}

pub(crate) fn position(locator: &Locator, offset: TextSize) -> lsp::Position {
    let Position { line, column } = locator.position(offset);
    lsp::Position { line, character: column }
}

pub(crate) fn range(locator: &Locator, range: TextRange) -> lsp::Range {
    lsp::Range { start: position(locator, range.start()), end: position(locator, range.end()) }
}
