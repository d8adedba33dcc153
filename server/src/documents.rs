//! The texts that the editor has open.

use std::any::TypeId;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use shaderd_analysis::{Mirror, Source, free_unused};
use shaderd_compile::Refusal;
use shaderd_project::{Language, SETTINGS_FILE, SettingsFile};
use shaderd_syntax::{Text, TextLen, TextRange};

use crate::context::text_range;
use crate::editor::path_of;
use crate::features::tokens;
use crate::lsp::{self, Uri};
use crate::server::{Routes, Server, State, on_notification};

/// An open shader file, or an open host file.
pub(crate) struct Document {
    pub source: Source,
    /// For a host file.
    language: Option<Language>,
    pub version: i32,
    /// New after each change of text or of configuration. A result holds only for the revision it was made from.
    pub revision: u64,
    /// What naga says about each shader of this revision, once it has had its turn.
    pub refusals: Option<FxHashMap<Source, Arc<[Refusal]>>>,
    /// Whether a task that will push its diagnostics is waiting to start.
    pub push_queued: bool,
    /// For each handler that has run, whether it was then too slow for the main thread.
    pub slow: FxHashMap<TypeId, bool>,
    /// Where its edits are tried out, while that is too slow for the main thread.
    pub mirror: Arc<Mutex<Option<Mirror>>>,
    /// The revision whose diagnostics were last pulled.
    pub pulled: Option<u64>,
    pub tokens: tokens::Sent,
}

/// The protocol's own type reads a change with a malformed range as the whole new text.
#[derive(Deserialize)]
struct Change {
    range: Option<lsp::Range>,
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DidChange {
    text_document: Versioned,
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Versioned {
    uri: Uri,
    version: Option<i32>,
}

pub(crate) fn capability() -> lsp::TextDocumentSync {
    lsp::TextDocumentSync::Options(lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::Incremental),
        save: Some(lsp::Save::Bool(true)),
        ..Default::default()
    })
}

pub(crate) fn route(routes: Routes) -> Routes {
    let routes = on_notification(routes, "textDocument/didOpen", did_open);
    let routes = on_notification(routes, "textDocument/didChange", did_change);
    on_notification(routes, "textDocument/didClose", |server, state, params: lsp::DidCloseTextDocumentParams| {
        close(server, state, &params.text_document.uri);
    })
}

fn did_open(server: &Server, state: &mut State, params: lsp::DidOpenTextDocumentParams) {
    let lsp::TextDocumentItem { uri, version, text, language_id } = params.text_document;
    close(server, state, &uri);
    let path = path_of(&uri.0);
    if let Some(path) = path.clone().filter(|path| path.ends_with(SETTINGS_FILE)) {
        state.open_settings.insert(uri, SettingsFile::parse(path, Text::new(text)));
        return server.reconfigure(state);
    }
    state.project.look_again();
    let language = path.as_deref().and_then(Language::of).or_else(|| Language::named(&String::from(language_id)));
    let source = load(state, &uri, language, text);
    let document = Document {
        source,
        language,
        version,
        revision: 0,
        refusals: None,
        push_queued: false,
        slow: FxHashMap::default(),
        mirror: Default::default(),
        pulled: None,
        tokens: Default::default(),
    };
    state.documents.insert(uri.clone(), document);
    server.changed(state, &uri);
    renew_if_old(server, state);
}

fn load(state: &mut State, uri: &Uri, language: Option<Language>, text: String) -> Source {
    let path = path_of(&uri.0);
    let unsaved = || state.roots.first().cloned().unwrap_or_default().join(uri.0.replace(['/', '\\', ':'], "-"));
    let source = match language {
        Some(language) => state.project.open_host(&path.unwrap_or_else(unsaved), language, text),
        None => state.project.open(path.as_deref(), text),
    };
    Arc::make_mut(&mut state.uris).insert(source, uri.clone());
    source
}

/// Analysis remembers each name and type that it has seen, and the project each path. So now and then both start afresh:
/// the more text there is, the more that costs, and the less often it is done.
fn renew_if_old(server: &Server, state: &mut State) {
    const FEWEST_CHANGES: usize = 2000;
    const BYTES_A_CHANGE: usize = 64;
    let bytes = || state.project.sources().iter().map(|&it| state.project.workspace.text(it).len()).sum::<usize>();
    state.age += 1;
    if !state.age.is_multiple_of(FEWEST_CHANGES)
        || state.age < bytes() / BYTES_A_CHANGE
        || Arc::strong_count(&state.linking.loading) > 1
    {
        return;
    }
    let old = std::mem::take(&mut state.project);
    (state.age, state.uris) = Default::default();
    state.project.configure(state.settings.clone(), &state.roots);
    for (uri, document) in std::mem::take(&mut state.documents) {
        let source = load(state, &uri, document.language, old.text(document.source).to_string());
        state.documents.insert(uri.clone(), Document { source, mirror: Default::default(), ..document });
        server.changed(state, &uri);
    }
    tokio::task::spawn_blocking(|| {
        drop(old);
        free_unused();
    });
}

fn did_change(server: &Server, state: &mut State, params: DidChange) {
    let (Versioned { uri, version }, encoding) = (params.text_document, state.editor.encoding);
    if let Some(document) = state.documents.get_mut(&uri) {
        document.version = version.unwrap_or(document.version);
        for Change { range, text } in params.content_changes {
            let range = range.map(|range| text_range(state.project.text(document.source), range, encoding));
            state.project.edit(document.source, range, text);
        }
        server.changed(state, &uri);
        renew_if_old(server, state);
    } else if let Some(SettingsFile { path, mut text, .. }) = state.open_settings.remove(&uri) {
        for change in params.content_changes {
            let whole = TextRange::up_to(text.text_len());
            text.replace(change.range.map_or(whole, |range| text_range(&text, range, encoding)), &change.text);
        }
        state.open_settings.insert(uri, SettingsFile::parse(path, text));
        server.reconfigure(state);
    } else {
        server.log(format!("ignored a change to {uri}, which is not open"));
    }
}

fn close(server: &Server, state: &mut State, uri: &Uri) {
    if let Some(document) = state.documents.remove(uri) {
        state.project.look_again();
        state.project.close(document.source);
        Arc::make_mut(&mut state.uris).remove(&document.source);
        server.changed(state, uri);
    } else if state.open_settings.remove(uri).is_some() {
        server.reconfigure(state);
    }
}

impl Server {
    /// Drops what was known about a document that has been opened, edited, configured anew or closed.
    pub fn changed(&self, state: &mut State, uri: &Uri) {
        if let Some(document) = state.documents.get_mut(uri) {
            state.revisions += 1;
            document.revision = state.revisions;
            document.refusals = None;
        }
        self.edited.notify_waiters();
        self.link(state);
        self.push_diagnostics(state, uri);
        self.settle(state);
    }
}
