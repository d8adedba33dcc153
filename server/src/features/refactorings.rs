//! Refactorings. They are worked out only when code actions are asked for, and each is tried before it is offered.

use std::collections::HashMap;

use shaderd_analysis::{Analysis, Location, Source};
use shaderd_syntax::Edit;
use shaderd_transform::{Guard, Kind, Reordering, may_reorder, refactorings, reorderings};
use tokio::time::timeout;
use tower_lsp_server::jsonrpc::{Error, Result};

use super::code_actions::is_wanted;
use crate::context::{Context, place};
use crate::imports::{BRIEF, Wait};
use crate::lsp::{self, CodeActionKind};
use crate::server::Server;

impl Server {
    pub(super) async fn refactorings(&self, params: lsp::CodeActionParams) -> Result<Option<Vec<lsp::CodeAction>>> {
        let lsp::CodeActionParams { text_document, range, context, .. } = params;
        let (at, only) = (place(&text_document.uri, range.start), context.only.unwrap_or_default());
        if ![Kind::Extract, Kind::Inline, Kind::Rewrite].iter().any(|&kind| is_wanted(&only, kind_of(kind).as_str())) {
            return Ok(None);
        }
        // A moving cursor should not look for the callers of each function that it passes.
        let is_asked = context.trigger_kind != Some(lsp::CodeActionTriggerKind::Automatic);
        let may_search = is_asked && is_wanted(&only, kind_of(Kind::Rewrite).as_str());
        let find = move |cx: &Context, modules: &[Analysis]| {
            let (source, selection) = (cx.analysis.source(), cx.text_range(range));
            let wanted = refactorings(cx.analysis, selection, modules).into_iter();
            let found = wanted
                .filter(|it| is_wanted(&only, kind_of(it.kind).as_str()))
                // Analysis has the present value of a host's constant in place of its hole.
                .filter(|it| it.copied.is_none_or(|copied| cx.is_verbatim(copied)))
                .filter(|it| !it.rests_on.iter().any(|&place| cx.has_host_value(place)))
                .filter_map(|it| Some((action(cx, &it.fix.title, it.kind, [(source, &it.fix.edits[..])])?, it)));
            Some((source, found.collect::<Vec<_>>(), may_search && may_reorder(cx.analysis, selection)))
        };
        let (alone, revision) = (find.clone(), self.revision(&text_document.uri));
        let mut found = self.request_at(at.clone(), move |cx, _| alone(cx, &[])).await?;
        // A new name must not be one that an includer has.
        if found.iter().flat_map(|(_, found, _)| found).any(|(_, it)| it.coins_names()) {
            let search = self.request_at_after(Wait::Project, at.clone(), move |cx, _| find(cx, &cx.modules()));
            match if is_asked { Ok(search.await) } else { timeout(BRIEF, search).await } {
                Ok(among_all) => found = among_all?,
                Err(_) if self.revision(&text_document.uri) != revision => return Err(Error::content_modified()),
                Err(_) => found.iter_mut().for_each(|(_, found, _)| found.retain(|(_, it)| !it.coins_names())),
            }
        }
        let Some((source, found, searches)) = found else { return Ok(None) };
        let is_empty = found.is_empty();
        let admitted = move |workspace: &mut shaderd_analysis::Workspace, source| {
            let mut guard = Guard::new(workspace, source);
            found.iter().filter(|(_, it)| guard.admits(it)).map(|(action, _)| action.clone()).collect()
        };
        let mut actions =
            if is_empty { Vec::new() } else { self.try_out(&text_document.uri, source, admitted).await? };
        if searches {
            let search = self.request_at_after(Wait::Project, at, move |cx, _| Some(changes_of_signature(cx, range)));
            for (action, Reordering { function, edits, .. }) in search.await?.into_iter().flatten() {
                let shaders: Vec<_> = edits.iter().map(|&(source, _)| source).collect();
                let names = [function.to_string(), function.to_string()];
                if self.use_in_fragment(&text_document.uri, &shaders, names).await?.is_none() {
                    actions.push(action);
                }
            }
        }
        Ok(Some(actions))
    }
}

/// None that would change a dependency.
fn changes_of_signature(cx: &Context, range: lsp::Range) -> Vec<(lsp::CodeAction, Reordering)> {
    let modules = cx.modules();
    let own: Vec<Source> = cx.own(&modules).iter().map(|module| module.source()).collect();
    let found = reorderings(cx.analysis, cx.text_range(range), &modules).into_iter();
    found
        .filter(|it| it.edits.iter().all(|(source, _)| own.contains(source)))
        .filter_map(|it| {
            let edits = it.edits.iter().map(|(source, edits)| (*source, &edits[..]));
            Some((action(cx, &it.title, Kind::Rewrite, edits)?, it))
        })
        .collect()
}

/// Nothing if an edit would mean something else in a host's string.
fn action<'a>(
    cx: &Context,
    title: &str,
    kind: Kind,
    edits: impl IntoIterator<Item = (Source, &'a [Edit])>,
) -> Option<lsp::CodeAction> {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for (source, edits) in edits {
        let ending = cx.analysis.text_of(source).line_ending();
        for edit in edits {
            let place = Location { source, range: edit.range };
            let lsp::Location { uri, range } =
                cx.location(place).filter(|_| cx.is_verbatim(place) && cx.takes_in(source, &edit.text))?;
            let new_text = edit.text.replace("\r\n", "\n").replace('\n', ending);
            changes.entry(uri).or_default().push(lsp::TextEdit { range, new_text });
        }
    }
    let edit = lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() };
    Some(lsp::CodeAction { title: title.into(), kind: Some(kind_of(kind)), edit: Some(edit), ..Default::default() })
}

fn kind_of(kind: Kind) -> CodeActionKind {
    match kind {
        Kind::Extract => CodeActionKind::RefactorExtract,
        Kind::Inline => CodeActionKind::RefactorInline,
        Kind::Rewrite | Kind::Evaluate => CodeActionKind::RefactorRewrite,
    }
}
