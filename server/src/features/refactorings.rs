//! Refactorings. They are worked out only when code actions are asked for, and each is tried before it is offered.

use shaderd_analysis::Name;
use shaderd_transform::{Guard, Kind, Refactoring, refactorings};
use tower_lsp_server::jsonrpc::Result;

use super::code_actions::{is_wanted, workspace_edit};
use crate::context::{Context, place};
use crate::imports::Wait;
use crate::lsp::{self, CodeActionKind};
use crate::server::Server;

impl Server {
    pub(super) async fn refactorings(&self, params: lsp::CodeActionParams) -> Result<Option<Vec<lsp::CodeAction>>> {
        let lsp::CodeActionParams { text_document, range, context, .. } = params;
        // A change of signature takes a search of the project, which a moving cursor should not start.
        let is_automatic = context.trigger_kind == Some(lsp::CodeActionTriggerKind::Automatic);
        let only = context.only.unwrap_or_default();
        let found = self.request(&text_document.uri, move |cx| {
            let mut found = refactorings(cx.analysis, cx.text_range(range));
            found.retain(|it| {
                is_wanted(&only, kind_of(it.kind).as_str()) && !(is_automatic && it.kind == Kind::Signature)
            });
            let found: Vec<_> = found.into_iter().map(|it| (action(cx, &it), it)).collect();
            Some((cx.analysis.source(), found))
        });
        let Some((source, mut found)) = found.await?.filter(|(_, found)| !found.is_empty()) else { return Ok(None) };
        {
            let mut state = self.state();
            let mut guard = Guard::new(&mut state.project.workspace, source);
            found.retain(|(_, refactoring)| guard.admits(refactoring));
        }
        let changed =
            found.iter().find(|(_, it)| it.kind == Kind::Signature).and_then(|(_, it)| it.declaration.clone());
        if let Some(name) = changed {
            let search = self.request_at_after(Wait::Project, place(&text_document.uri, range.start), move |cx, _| {
                Some(is_private(cx, &name))
            });
            if search.await? != Some(true) {
                found.retain(|(_, it)| it.kind != Kind::Signature);
            }
        }
        Ok(Some(found.into_iter().map(|(action, _)| action).collect()))
    }
}

fn action(cx: &Context, refactoring: &Refactoring) -> lsp::CodeAction {
    lsp::CodeAction {
        title: refactoring.fix.title.clone(),
        kind: Some(kind_of(refactoring.kind)),
        edit: Some(workspace_edit(cx, &refactoring.fix)),
        ..Default::default()
    }
}

fn kind_of(kind: Kind) -> CodeActionKind {
    match kind {
        Kind::Extract => CodeActionKind::RefactorExtract,
        Kind::Inline => CodeActionKind::RefactorInline,
        Kind::Rewrite | Kind::Signature => CodeActionKind::RefactorRewrite,
    }
}

/// Whether no other shader can be calling a function of this one.
fn is_private(cx: &Context, name: &Name) -> bool {
    let mut others = cx.modules().into_iter().filter(|other| other.source() != cx.analysis.source());
    others.all(|other| !other.text().contains(name.as_str()) || other.is_plain())
}
