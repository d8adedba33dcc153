//! What a request handler works with, and the conversions between the editor's positions and our offsets.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_analysis::{Analysis, Diagnostic, Location, Source};
use shaderd_compile::Refusal;
use shaderd_ide::Documentation;
use shaderd_project::{Config, Hosting, View, is_dependency, readable};
use shaderd_syntax::{Edit, Encoding, Position, Text, TextRange, TextSize};

use crate::documents::Document;
use crate::editor::{Editor, uri_of};
use crate::lsp::{self, Uri};
use crate::server::State;

/// What a request needs of the server's state, as it was when the request arrived.
pub(crate) struct Surroundings {
    editor: Arc<Editor>,
    config: Arc<Config>,
    /// The source of the document that the shader is, or is in.
    document: Source,
    refusals: Option<Arc<[Refusal]>>,
    hosting: Hosting,
    hostings: Arc<FxHashMap<Source, Hosting>>,
    uris: Arc<FxHashMap<Source, Uri>>,
    paths: Arc<FxHashMap<Source, PathBuf>>,
    has_sought_contexts: bool,
    has_sought_users: bool,
}

impl Surroundings {
    pub fn new(state: &State, source: Source, document: Option<&Document>) -> Self {
        Self {
            editor: state.editor.clone(),
            config: state.project.config(source).clone(),
            document: document.map_or(source, |document| document.source),
            refusals: document.and_then(|document| document.refusals.as_ref()?.get(&source).cloned()),
            hosting: state.project.hosting(source),
            hostings: state.project.hostings().clone(),
            uris: state.uris.clone(),
            paths: state.project.paths().clone(),
            has_sought_contexts: state.project.has_sought_contexts(source),
            has_sought_users: state.project.has_sought_users(source),
        }
    }

    pub fn context<'a>(&'a self, analysis: Analysis<'a>) -> Context<'a> {
        Context {
            analysis,
            editor: &self.editor,
            config: &self.config,
            refusals: self.refusals.as_deref().unwrap_or_default(),
            has_sought_contexts: self.has_sought_contexts,
            hosting: &self.hosting,
            around: self,
            document: self.hosting.view.as_ref().map_or(analysis.text(), |view| &view.text),
            line: Cell::default(),
        }
    }
}

/// One shader: an open document, or a string in one. Offsets and ranges are the shader's own, unless they come in a
/// [`Location`], while the editor's positions are those of the document.
pub(crate) struct Context<'a> {
    pub analysis: Analysis<'a>,
    pub editor: &'a Editor,
    pub config: &'a Config,
    pub refusals: &'a [Refusal],
    /// Whether the files that may supply the names it lacks have been looked for.
    pub has_sought_contexts: bool,
    pub hosting: &'a Hosting,
    around: &'a Surroundings,
    document: &'a Text,
    /// That of the last range, since most answers list theirs in order.
    line: Cell<u32>,
}

/// A search of the project that diagnostics wait for.
pub(crate) enum Search {
    Contexts,
    Users,
}

impl Context<'_> {
    /// What has yet to be looked for before these diagnostics can be trusted.
    pub fn search_for(&self, found: &[Diagnostic]) -> Option<Search> {
        if !self.has_sought_contexts && self.hosting.calls_for_context(self.analysis.text(), found) {
            Some(Search::Contexts)
        } else {
            (!self.around.has_sought_users && found.iter().any(shaderd_project::is_spare_name)).then_some(Search::Users)
        }
    }

    pub fn uri(&self) -> &Uri {
        &self.around.uris[&self.around.document]
    }

    /// Nothing for a source that is no file.
    pub fn path_of(&self, source: Source) -> Option<&Path> {
        self.around.paths.get(&source).map(PathBuf::as_path)
    }

    fn view(&self) -> Option<&View> {
        self.hosting.view.as_ref()
    }

    fn view_of(&self, source: Source) -> Option<&View> {
        self.around.hostings.get(&source)?.view.as_ref()
    }

    /// Whether the file has that very text there, which it has not in place of a hole or an escape.
    pub fn is_verbatim(&self, Location { source, range }: Location) -> bool {
        self.view_of(source).is_none_or(|view| view.is_verbatim(self.analysis.text_of(source), range))
    }

    /// See [`View::has_host_value`].
    pub fn has_host_value(&self, Location { source, range }: Location) -> bool {
        self.view_of(source).is_some_and(|view| view.has_host_value(self.analysis.text_of(source), range))
    }

    /// Whether text can go into the document as it is, which in a host's string some characters cannot.
    pub fn takes(&self, text: &str) -> bool {
        self.view().is_none_or(|view| view.takes(text))
    }

    /// [`Self::takes`], for any source.
    pub fn takes_in(&self, source: Source, text: &str) -> bool {
        self.view_of(source).is_none_or(|view| view.takes(text))
    }

    /// What a [search](crate::search) covers: the project's shaders and all that they import. No other request may ask.
    pub fn modules(&self) -> Vec<Analysis<'_>> {
        let Surroundings { uris, paths, .. } = self.around;
        let unsaved = uris.keys().filter(|source| !paths.contains_key(source));
        let mut sources: Vec<_> = paths.keys().chain(unsaved).collect();
        sources.sort_by_key(|source| paths.get(source));
        sources.into_iter().map(|&source| self.analysis.of(source)).collect()
    }

    /// The modules that are the user's to change.
    pub fn own<'m>(&self, modules: &[Analysis<'m>]) -> Vec<Analysis<'m>> {
        let is_own =
            |module: &Analysis| self.around.paths.get(&module.source()).is_none_or(|path| !is_dependency(path));
        modules.iter().copied().filter(is_own).collect()
    }

    /// Whether a position of the file is in the shader.
    pub fn holds(&self, position: lsp::Position) -> bool {
        self.view().is_none_or(|view| view.range.contains_inclusive(offset(&view.text, position, self.editor.encoding)))
    }

    /// Whether a host may join a shader with text that supplies the names it lacks.
    pub fn is_joined(&self, module: Analysis) -> bool {
        self.view_of(module.source()).is_some() || module.links().is_open
    }

    pub fn offset(&self, position: lsp::Position) -> TextSize {
        self.text_range(lsp::Range { start: position, end: position }).start()
    }

    pub fn position(&self, offset: TextSize) -> lsp::Position {
        self.analysis.stop_if_cancelled();
        position(self.document, in_file(self.view(), TextRange::empty(offset)).start(), self.editor.encoding)
    }

    /// The part of it that lies in the shader.
    pub fn text_range(&self, range: lsp::Range) -> TextRange {
        let range = text_range(self.document, range, self.editor.encoding);
        self.view().map_or(range, |view| view.to_source(range).unwrap_or_default())
    }

    pub fn range(&self, text_range: TextRange) -> lsp::Range {
        self.next_range(self.document, in_file(self.view(), text_range))
    }

    /// Nothing for a source that has no URI.
    pub fn location(&self, Location { source, range: own }: Location) -> Option<lsp::Location> {
        let (Surroundings { uris, paths, .. }, view) = (self.around, self.view_of(source));
        let text = view.map_or_else(|| self.analysis.text_of(source), |view| &view.text);
        let open = uris.get(&self.around.document).filter(|_| std::ptr::eq(text, self.document));
        let uri = open.or(uris.get(&source)).cloned().or_else(|| uri_of(paths.get(&source)?))?;
        Some(lsp::Location { uri, range: self.next_range(text, in_file(view, own)) })
    }

    fn next_range(&self, text: &Text, range: TextRange) -> lsp::Range {
        self.analysis.stop_if_cancelled();
        let range = range_from(text, self.line.get(), range, self.editor.encoding);
        self.line.set(range.start.line);
        range
    }

    /// As Markdown if the capability `formats` lists that, else as plain text.
    pub fn markup(&self, documentation: &Documentation, formats: &str) -> lsp::MarkupContent {
        match self.editor.lists(formats, "markdown") {
            true => lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: readable(&documentation.markdown()) },
            false => lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: readable(&documentation.plain()) },
        }
    }

    pub fn documentation(&self, documentation: &Documentation, formats: &str) -> lsp::Documentation {
        match self.markup(documentation, formats) {
            lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value } => value.into(),
            markdown => markdown.into(),
        }
    }

    pub fn text_edit(&self, edit: &Edit) -> lsp::TextEdit {
        text_edit(self.document, in_file(self.view(), edit.range), &edit.text, self.editor.encoding)
    }
}

pub(crate) fn place(uri: &Uri, position: lsp::Position) -> lsp::TextDocumentPositionParams {
    lsp::TextDocumentPositionParams { text_document: lsp::TextDocumentIdentifier { uri: uri.clone() }, position }
}

fn in_file(view: Option<&View>, range: TextRange) -> TextRange {
    view.map_or(range, |view| view.to_file(range))
}

/// New lines end as the text's first line does.
pub(crate) fn text_edit(text: &Text, replaced: TextRange, new: &str, encoding: Encoding) -> lsp::TextEdit {
    let new_text = new.replace("\r\n", "\n").replace('\n', text.line_ending());
    lsp::TextEdit { range: range(text, replaced, encoding), new_text }
}

/// A position outside the text is the nearest one inside.
pub(crate) fn offset(text: &Text, position: lsp::Position, encoding: Encoding) -> TextSize {
    text.offset(Position { line: position.line, column: position.character }, encoding)
}

pub(crate) fn text_range(text: &Text, range: lsp::Range, encoding: Encoding) -> TextRange {
    let (start, end) = (offset(text, range.start, encoding), offset(text, range.end, encoding));
    TextRange::new(start.min(end), start.max(end))
}

pub(crate) fn position(text: &Text, offset: TextSize, encoding: Encoding) -> lsp::Position {
    converted(text.position(offset, encoding))
}

fn converted(Position { line, column }: Position) -> lsp::Position {
    lsp::Position { line, character: column }
}

pub(crate) fn range(text: &Text, range: TextRange, encoding: Encoding) -> lsp::Range {
    range_from(text, 0, range, encoding)
}

fn range_from(text: &Text, line: u32, range: TextRange, encoding: Encoding) -> lsp::Range {
    let start = text.position_from(line, range.start(), encoding);
    lsp::Range { start: converted(start), end: converted(text.position_from(start.line, range.end(), encoding)) }
}
