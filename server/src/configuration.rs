//! Keeps each document's configuration in step with the editor's settings and with the files on disk.

use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use shaderd_project::{Configured, Settings, SettingsFile, watched_files};
use shaderd_syntax::Encoding;

use crate::context::range;
use crate::editor::{folders, uri_of};
use crate::features::diagnostics::plain_diagnostic;
use crate::lsp::{self, Uri};
use crate::server::{Routes, Server, State, on_notification};

const SECTION: &str = "shaderd";
const DID_CHANGE_CONFIGURATION: &str = "workspace/didChangeConfiguration";
const DID_CHANGE_WATCHED_FILES: &str = "workspace/didChangeWatchedFiles";

pub(crate) fn capability() -> lsp::WorkspaceOptions {
    let folders =
        lsp::WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(true.into()) };
    let file_operations = Some(crate::features::modules::file_operations());
    lsp::WorkspaceOptions { workspace_folders: Some(folders), file_operations, ..Default::default() }
}

pub(crate) fn route(routes: Routes) -> Routes {
    let reconfigure = |server: &Server, state: &mut State, _: Value| {
        state.project.look_again();
        server.reconfigure(state);
    };
    let routes = on_notification(routes, "workspace/didChangeWorkspaceFolders", |server, state, params: Value| {
        let removed = folders(&params["event"]["removed"]);
        state.roots.retain(|root| !removed.contains(root));
        state.roots.extend(folders(&params["event"]["added"]));
        server.reconfigure(state);
    });
    let routes = on_notification(routes, DID_CHANGE_WATCHED_FILES, reconfigure);
    let routes = on_notification(routes, "textDocument/didSave", reconfigure);
    on_notification(routes, DID_CHANGE_CONFIGURATION, |server, state, params: Value| {
        // Editors send their whole settings, our section alone, or nothing, which means that we should ask.
        let is_ours = |key: &String| key == SECTION || Settings::is_key(key);
        if params["settings"].as_object().is_some_and(|settings| settings.keys().any(is_ours)) {
            server.set_section(state, params["settings"].clone());
        } else {
            server.ask_for_section(state, |section| !section.is_null());
        }
    })
}

impl Server {
    /// Asks for the editor's settings, and to be told when they or the files on disk change.
    pub fn follow_configuration(&self) {
        let state = self.state();
        // An editor that has no such section may have given `initializationOptions`.
        self.ask_for_section(&state, |section| section.as_object().is_some_and(|keys| !keys.is_empty()));
        let watchers: Vec<_> = watched_files().map(|name| json!({ "globPattern": format!("**/{name}") })).collect();
        let wanted = [
            (DID_CHANGE_CONFIGURATION, json!({ "section": SECTION })),
            (DID_CHANGE_WATCHED_FILES, json!({ "watchers": watchers })),
        ];
        for (method, options) in wanted {
            if state.editor.supports(&format!("/{method}/dynamicRegistration")) {
                let registration =
                    lsp::Registration { id: method.into(), method: method.into(), register_options: Some(options) };
                // Without it, changes are still seen at the next pause in typing.
                self.spawn(|server| async move { _ = server.client.register_capability(vec![registration]).await });
            }
        }
    }

    fn ask_for_section(&self, state: &State, is_an_answer: fn(&Value) -> bool) {
        if !state.editor.supports("/workspace/configuration") {
            return;
        }
        self.spawn(|server| async move {
            let item = lsp::ConfigurationItem { scope_uri: None, section: Some(SECTION.into()) };
            let sections = server.client.configuration(vec![item]).await.unwrap_or_default();
            if let Some(section) = sections.into_iter().next().filter(is_an_answer) {
                server.set_section(&mut server.state(), section);
            }
        });
    }

    /// Takes the `shaderd` section, or settings that hold it.
    pub fn set_section(&self, state: &mut State, mut settings: Value) {
        let mut section = settings.get_mut(SECTION).map(Value::take).unwrap_or(settings);
        remove_nulls(&mut section);
        if section == state.section {
            return;
        }
        let (settings, wrong_keys) = section.as_object().map(Settings::read).unwrap_or_default();
        for key in wrong_keys {
            self.warn(format!("In the editor's `{SECTION}` settings, {key}"));
        }
        (state.section, state.settings) = (section, Arc::new(settings));
        self.reconfigure(state);
    }

    /// Reads the settings files and manifests again, and applies what has changed.
    pub fn reconfigure(&self, state: &mut State) {
        let Configured { changed, settings_files } = state.project.configure(state.settings.clone(), &state.roots);
        let changed: Vec<_> = changed.iter().map(|source| state.uris[source].clone()).collect();
        let settings_diagnostics = settings_diagnostics(state, &settings_files);
        let settings_changed = self.report_settings_files(state, settings_diagnostics);
        changed.iter().for_each(|uri| self.changed(state, uri));
        if settings_changed || !changed.is_empty() {
            self.refresh_diagnostics(state);
        }
        if !changed.is_empty() {
            self.refresh_hints(state);
        }
        self.link(state);
    }

    pub fn refresh_hints(&self, state: &State) {
        if state.editor.supports("/workspace/inlayHint/refreshSupport") {
            self.spawn(|server| async move { _ = server.client.inlay_hint_refresh().await });
        }
    }

    /// Tells whether any differ from before.
    fn report_settings_files(&self, state: &mut State, new: FxHashMap<Uri, Vec<lsp::Diagnostic>>) -> bool {
        let old = mem::replace(&mut state.settings_diagnostics, new.clone());
        for uri in old.keys().filter(|uri| !new.contains_key(uri)) {
            self.push_diagnostics(state, uri);
        }
        for (uri, diagnostics) in new.iter().filter(|&(uri, diagnostics)| old.get(uri) != Some(diagnostics)) {
            self.push_diagnostics(state, uri);
            // An editor that pulls never asks about a file that it has not opened with us.
            if let (true, false, lsp::Message::String(message)) =
                (state.editor.pulls_diagnostics, state.open_settings.contains_key(uri), &diagnostics[0].message)
            {
                self.warn(format!("{uri}, line {}: {message}", diagnostics[0].range.start.line + 1));
            }
        }
        old != new
    }
}

/// An open settings file is judged by its buffer, though it takes effect only when saved.
fn settings_diagnostics(state: &State, on_disk: &[SettingsFile]) -> FxHashMap<Uri, Vec<lsp::Diagnostic>> {
    let closed = on_disk.iter().filter(|file| state.open_settings.values().all(|open| open.path != file.path));
    let closed = closed.filter_map(|file| Some((uri_of(&file.path)?, file)));
    let files = closed.chain(state.open_settings.iter().map(|(uri, file)| (uri.clone(), file)));
    let wrong = files.filter(|(_, file)| !file.problems.is_empty());
    wrong.map(|(uri, file)| (uri, problems(file, state.editor.encoding))).collect()
}

fn problems(file: &SettingsFile, encoding: Encoding) -> Vec<lsp::Diagnostic> {
    let problems = file.problems.iter();
    problems
        .map(|it| plain_diagnostic(it.rule, it.severity, it.message.clone(), range(&file.text, it.range, encoding)))
        .collect()
}

/// Editors write null for a setting that is not set.
fn remove_nulls(value: &mut Value) {
    if let Value::Object(table) = value {
        table.retain(|_, value| !value.is_null());
        table.values_mut().for_each(remove_nulls);
    }
}
