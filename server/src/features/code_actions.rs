//! Quick fixes: the repairs that diagnostics carry.

use shaderd_analysis::Diagnostic;
use tower_lsp_server::jsonrpc::Result;

use super::diagnostics;
use crate::context::Context;
use crate::editor::Editor;
use crate::lsp::{self, CodeActionKind};
use crate::server::Server;

/// Each is tried before it is offered, which costs the main thread about two keystrokes.
const MOST_FIXES: usize = 8;

pub(super) fn capability(editor: &Editor) -> Option<lsp::CodeActionProvider> {
    let options =
        lsp::CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    Some(match editor.supports("/textDocument/codeAction/codeActionLiteralSupport") {
        true => lsp::CodeActionProvider::CodeActionOptions(options),
        false => lsp::CodeActionProvider::Bool(true),
    })
}

impl Server {
    pub(super) async fn code_actions(&self, params: lsp::CodeActionParams) -> Result<Option<Vec<lsp::CodeAction>>> {
        let lsp::CodeActionParams { text_document, range, context, .. } = params;
        let covers_fixes = |kind: &CodeActionKind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
        if context.only.is_some_and(|kinds| !kinds.is_empty() && !kinds.iter().any(covers_fixes)) {
            return Ok(Some(Vec::new()));
        }
        let candidates = self.request(&text_document.uri, move |cx| {
            let range = cx.text_range(range);
            let touched = diagnostics::all(cx).into_iter().filter(|it| it.location.range.intersect(range).is_some());
            Some(touched.filter_map(|it| Some((quick_fix(cx, &it)?, it))).take(MOST_FIXES).collect::<Vec<_>>())
        });
        let Some(mut candidates) = candidates.await? else { return Ok(None) };
        let workspace = &mut self.state().project.workspace;
        candidates.retain(|(_, diagnostic)| workspace.repairs(diagnostic));
        Ok(Some(candidates.into_iter().map(|(action, _)| action).collect()))
    }
}

fn quick_fix(cx: &Context, diagnostic: &Diagnostic) -> Option<lsp::CodeAction> {
    let fix = diagnostic.fix.as_ref()?;
    let changes = [(cx.uri().clone(), fix.edits.iter().map(|edit| cx.text_edit(edit)).collect())];
    Some(lsp::CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostics::convert(cx, diagnostic.clone())]),
        is_preferred: Some(true),
        edit: Some(lsp::WorkspaceEdit { changes: Some(changes.into()), ..Default::default() }),
        ..Default::default()
    })
}
