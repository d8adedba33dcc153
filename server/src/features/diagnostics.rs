//! Diagnostics, pulled or pushed as the editor prefers, and never both.

use shaderd_analysis::{Diagnostic, Related, Rule, Severity};
use tower_lsp_server::jsonrpc::Result;

use crate::context::Context;
use crate::editor::Editor;
use crate::imports::Wait;
use crate::lsp::{self, Uri};
use crate::server::{Server, State};
use rustc_hash::FxHashSet;

pub(super) fn capability(editor: &Editor) -> Option<lsp::DiagnosticProvider> {
    let options =
        lsp::DiagnosticOptions { inter_file_dependencies: true, workspace_diagnostics: true, ..Default::default() };
    editor.pulls_diagnostics.then_some(lsp::DiagnosticProvider::DiagnosticOptions(options))
}

impl Server {
    pub(super) async fn pull_diagnostics(
        &self,
        params: lsp::DocumentDiagnosticParams,
    ) -> Result<lsp::FullDocumentDiagnosticReport> {
        self.look_if_asked_again(&params.text_document.uri);
        Ok(lsp::FullDocumentDiagnosticReport {
            result_id: None,
            items: self.diagnostics(&params.text_document.uri).await?,
        })
    }

    /// An editor that asks twice about one text expects something else to have changed.
    fn look_if_asked_again(&self, uri: &Uri) {
        let state = &mut *self.state();
        if state.documents.get_mut(uri).is_some_and(|it| it.pulled.replace(it.revision) == Some(it.revision)) {
            state.project.look_again();
        }
    }

    /// Sends them to an editor that does not pull. Edits that arrive together share one push.
    pub fn push_diagnostics(&self, state: &mut State, uri: &Uri) {
        let is_queued = |it: &mut crate::documents::Document| std::mem::replace(&mut it.push_queued, true);
        if state.editor.pulls_diagnostics || state.documents.get_mut(uri).is_some_and(is_queued) {
            return;
        }
        let uri = uri.clone();
        self.spawn(|server| async move {
            let version = server.state().documents.get_mut(&uri).map(|document| {
                document.push_queued = false;
                document.version
            });
            // The change that makes this fail has queued another push.
            if let Ok(diagnostics) = server.diagnostics(&uri).await {
                server.client.publish_diagnostics(uri, diagnostics, version).await;
            }
        });
    }

    /// Tells an editor that pulls to ask again, though no text has changed.
    pub fn refresh_diagnostics(&self, state: &State) {
        if state.editor.pulls_diagnostics && state.editor.supports("/workspace/diagnostics/refreshSupport") {
            self.spawn(|server| async move { _ = server.client.workspace_diagnostic_refresh().await });
        }
    }

    /// Empty for a document that is closed.
    async fn diagnostics(&self, uri: &Uri) -> Result<Vec<lsp::Diagnostic>> {
        let of_shaders = self.request_each(Wait::Fully, uri, None, |cx| {
            let found = all(cx);
            let is_final = cx.search_for(&found).is_none();
            is_final.then(|| found.into_iter().map(|it| (it.rule, convert(cx, it))).collect())
        });
        let mut notes = FxHashSet::default();
        // The strings of one file share a note.
        let is_new = |(rule, it): &(Rule, lsp::Diagnostic)| *rule != Rule::Dialect || notes.insert(it.message.clone());
        let of_shader = of_shaders.await?.map(|all| all.into_iter().filter(is_new).map(|(_, it)| it).collect());
        Ok(of_shader.or_else(|| self.state().settings_diagnostics.get(uri).cloned()).unwrap_or_default())
    }
}

pub(crate) fn all(cx: &Context) -> Vec<Diagnostic> {
    if cx.config.excluded {
        Vec::new()
    } else {
        shaderd_project::diagnostics(cx.analysis, cx.config, cx.hosting, cx.refusals)
    }
}

pub(super) fn convert(cx: &Context, diagnostic: Diagnostic) -> lsp::Diagnostic {
    let Diagnostic { rule, severity, message, location, related, .. } = diagnostic;
    let convert_related = |Related { location, message }| {
        Some(lsp::DiagnosticRelatedInformation { location: cx.location(location)?, message })
    };
    lsp::Diagnostic {
        related_information: (!related.is_empty()).then(|| related.into_iter().filter_map(convert_related).collect()),
        tags: rule.dims().then(|| vec![lsp::DiagnosticTag::Unnecessary]),
        ..plain_diagnostic(rule, severity, message, cx.range(location.range))
    }
}

pub(crate) fn plain_diagnostic(rule: Rule, severity: Severity, message: String, range: lsp::Range) -> lsp::Diagnostic {
    lsp::Diagnostic {
        range,
        severity: Some(match severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            Severity::Information => lsp::DiagnosticSeverity::Information,
            Severity::Hint => lsp::DiagnosticSeverity::Hint,
        }),
        code: Some(lsp::Code::String(rule.code().into())),
        source: Some("shaderd".into()),
        message: lsp::Message::String(message),
        ..Default::default()
    }
}
