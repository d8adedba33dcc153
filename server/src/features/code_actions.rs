//! Code actions: the repairs that diagnostics carry, views of what an entry point compiles to, and refactorings.

use rustc_hash::FxHashMap;
use serde_json::json;
use shaderd_analysis::{Diagnostic, Location, Rule, Workspace};
use shaderd_project::{SETTINGS_FILE, SettingsFile, is_spare_name, real_path};
use shaderd_syntax::Fix;
use tower_lsp_server::jsonrpc::Result;

use super::{compile, diagnostics};
use crate::context::{Context, text_edit};
use crate::editor::{Editor, uri_of};
use crate::imports::Wait;
use crate::lsp::{self, CodeActionKind, Uri};
use crate::server::Server;

/// Each is tried before it is offered, which costs about two keystrokes.
const MOST_FIXES: usize = 8;

pub(super) fn capability(editor: &Editor) -> Option<lsp::CodeActionProvider> {
    use CodeActionKind::{QuickFix, RefactorExtract, RefactorInline, RefactorRewrite};
    let kinds = vec![QuickFix, RefactorExtract, RefactorInline, RefactorRewrite, CodeActionKind::new(compile::ACTION)];
    let options = lsp::CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() };
    Some(match editor.supports("/textDocument/codeAction/codeActionLiteralSupport") {
        true => lsp::CodeActionProvider::CodeActionOptions(options),
        false => lsp::CodeActionProvider::Bool(true),
    })
}

impl Server {
    pub(super) async fn code_actions(&self, params: lsp::CodeActionParams) -> Result<Option<Vec<lsp::CodeAction>>> {
        let lsp::CodeActionParams { text_document, range, context, .. } = params.clone();
        let only = context.only.unwrap_or_default();
        let mut actions = Vec::new();
        if is_wanted(&only, CodeActionKind::QuickFix.as_str()) {
            let Some(fixes) = self.quick_fixes(&text_document, range).await? else { return Ok(None) };
            actions = fixes;
        }
        actions.extend(self.refactorings(params).await?.into_iter().flatten());
        if is_wanted(&only, compile::ACTION) {
            actions.extend(self.views(&text_document.uri, range).await?.unwrap_or_default());
        }
        Ok(Some(actions))
    }

    async fn quick_fixes(
        &self,
        text_document: &lsp::TextDocumentIdentifier,
        range: lsp::Range,
    ) -> Result<Option<Vec<lsp::CodeAction>>> {
        let uri = &text_document.uri;
        let Some(mut candidates) = self.candidates(Wait::Briefly, uri, range).await? else { return Ok(None) };
        // A file that a host joins it with may use the name. That search is too dear for a hint, but not for a removal.
        if candidates.iter().any(|(_, it)| is_spare_name(it)) {
            candidates.iter().for_each(|(_, it)| self.state().project.seek_contexts(it.location.source));
            candidates = self.candidates(Wait::Fully, uri, range).await?.unwrap_or_default();
        }
        let mut actions = Vec::new();
        for (action, diagnostic) in candidates {
            let (source, has_fix) = (diagnostic.location.source, diagnostic.fix.is_some());
            let repairs = move |workspace: &mut Workspace, source| {
                workspace
                    .repairs(&Diagnostic { location: Location { source, ..diagnostic.location }, ..diagnostic.clone() })
            };
            if !has_fix || self.try_out(uri, source, repairs).await? {
                actions.push(action);
            }
        }
        Ok(Some(actions))
    }

    /// The fixes that touch a range, not yet tried.
    async fn candidates(
        &self,
        wait: Wait,
        uri: &Uri,
        range: lsp::Range,
    ) -> Result<Option<Vec<(lsp::CodeAction, Diagnostic)>>> {
        let open_settings = self.state().open_settings.clone();
        let find = move |cx: &Context| {
            let range = cx.text_range(range);
            let touched = diagnostics::all(cx).into_iter().filter(|it| it.location.range.intersect(range).is_some());
            let with_action = |it| Some((quick_fix(cx, &it).or_else(|| record_grouping(cx, &it, &open_settings))?, it));
            Some(touched.filter_map(with_action).take(MOST_FIXES).collect())
        };
        self.request_each(wait, uri, Some(range), find).await
    }
}

pub(super) fn is_wanted(only: &[CodeActionKind], kind: &str) -> bool {
    only.is_empty() || only.iter().any(|wanted| kind.starts_with(wanted.as_str()))
}

fn quick_fix(cx: &Context, diagnostic: &Diagnostic) -> Option<lsp::CodeAction> {
    let fix = diagnostic.fix.as_ref()?;
    Some(action(cx, diagnostic, fix.title.clone(), workspace_edit(cx, fix)))
}

fn workspace_edit(cx: &Context, fix: &Fix) -> lsp::WorkspaceEdit {
    let changes = [(cx.uri().clone(), fix.edits.iter().map(|edit| cx.text_edit(edit)).collect())];
    lsp::WorkspaceEdit { changes: Some(changes.into()), ..Default::default() }
}

/// For the note on the files that a host joins.
fn record_grouping(
    cx: &Context,
    note: &Diagnostic,
    open_settings: &FxHashMap<Uri, SettingsFile>,
) -> Option<lsp::CodeAction> {
    let grouping = cx.hosting.grouping().filter(|_| note.rule == Rule::Dialect)?;
    let saved = grouping.settings_file();
    let open = open_settings.iter().find(|(_, file)| real_path(&file.path) == saved.path);
    let (uri, file) = open.map(|(uri, file)| (uri.clone(), file)).or_else(|| Some((uri_of(&saved.path)?, &saved)))?;
    let edit = grouping.record(&SettingsFile { path: saved.path.clone(), ..file.clone() })?;
    let edits = [text_edit(&file.text, edit.range, &edit.text, cx.editor.encoding)];
    let edit = match open.is_some() || saved.path.exists() {
        true => json!({ "changes": { &uri.0: edits } }),
        false if cx.editor.lists("/workspace/workspaceEdit/resourceOperations", "create") => {
            let fill = json!({ "textDocument": { "uri": uri, "version": null }, "edits": edits });
            json!({ "documentChanges": [{ "kind": "create", "uri": uri }, fill] })
        }
        false => return None,
    };
    Some(action(cx, note, format!("Record these files in `{SETTINGS_FILE}`"), serde_json::from_value(edit).ok()?))
}

fn action(cx: &Context, diagnostic: &Diagnostic, title: String, edit: lsp::WorkspaceEdit) -> lsp::CodeAction {
    lsp::CodeAction {
        title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostics::convert(cx, diagnostic.clone())]),
        is_preferred: Some(true),
        edit: Some(edit),
        ..Default::default()
    }
}
