//! Completion, with its documentation sent on demand to editors that can ask for it.

use serde_json::json;
use shaderd_ide::Kind;
use shaderd_ide::completion::{self, Completion};
use shaderd_syntax::Edit;
use tower_lsp_server::jsonrpc::Result;

use crate::context::{Context, place};
use crate::lsp::{self, CompletionItemKind, Uri};
use crate::server::Server;

const SNIPPETS: &str = "/textDocument/completion/completionItem/snippetSupport";
const FORMATS: &str = "/textDocument/completion/completionItem/documentationFormat";
const LAZY: &str = "/textDocument/completion/completionItem/resolveSupport/properties";

pub(super) fn capability() -> Option<lsp::CompletionOptions> {
    let trigger_characters = Some([".", "@", "<", "(", ":"].map(String::from).into());
    Some(lsp::CompletionOptions { trigger_characters, resolve_provider: Some(true), ..Default::default() })
}

impl Server {
    pub(super) async fn complete(&self, params: lsp::CompletionParams) -> Result<Option<lsp::CompletionList>> {
        let trigger = params.context.and_then(|it| it.trigger_character).unwrap_or_default();
        let after_bracket = trigger == "<" || trigger == "(";
        self.seek_catalog(&params.text_document_position_params.text_document.uri);
        self.request_at(params.text_document_position_params, move |cx, offset| {
            if trigger == ":" && !cx.analysis.text()[..offset.into()].ends_with("::") {
                return None;
            }
            let found = completion::completions(cx.analysis, offset, cx.editor.supports(SNIPPETS) && cx.takes("{\n}"))?;
            // A bracket opens the list only where no expression can follow, so not in a call or a comparison.
            if after_bracket && found.items.iter().any(|item| matches!(item.kind, Kind::Function | Kind::Keyword)) {
                return None;
            }
            let range = cx.range(found.typed);
            let knows_all = cx.editor.supports("/textDocument/completion/completionItemKind/valueSet");
            let data = cx.editor.lists(LAZY, "documentation").then(|| json!([cx.uri(), range.start]));
            let items = found.items.iter().enumerate().map(|(place, item)| lsp::CompletionItem {
                label: item.label.to_string(),
                kind: Some(kind(item.kind, knows_all)),
                detail: item.detail(cx.analysis),
                documentation: data.is_none().then(|| documentation(cx, item)).flatten(),
                sort_text: Some(format!("{place:03}")),
                insert_text_format: item.snippet.as_ref().map(|_| lsp::InsertTextFormat::Snippet),
                text_edit: Some(
                    cx.text_edit(&Edit::replace(found.typed, item.snippet.as_deref().unwrap_or(&item.label))).into(),
                ),
                additional_text_edits: item.import.as_ref().map(|(_, edit)| vec![cx.text_edit(edit)]),
                data: data.clone(),
                ..Default::default()
            });
            Some(lsp::CompletionList {
                is_incomplete: found.is_incomplete,
                items: items.collect(),
                ..Default::default()
            })
        })
        .await
    }

    fn seek_catalog(&self, uri: &Uri) {
        let state = &mut *self.state();
        if let Some(document) = state.documents.get(uri) {
            state.project.seek_catalog(document.source);
        }
    }

    pub(super) async fn resolve_completion(&self, item: lsp::CompletionItem) -> Result<lsp::CompletionItem> {
        let Ok((uri, start)) = serde_json::from_value::<(Uri, lsp::Position)>(item.data.clone().unwrap_or_default())
        else {
            return Ok(item);
        };
        let label = item.label.clone();
        let documentation = self.request_at(place(&uri, start), move |cx, offset| {
            Some(cx.documentation(&completion::resolve(cx.analysis, offset, &label)?, FORMATS))
        });
        Ok(lsp::CompletionItem { documentation: documentation.await?, ..item })
    }
}

fn documentation(cx: &Context, item: &Completion) -> Option<lsp::Documentation> {
    Some(cx.documentation(&item.documentation(cx.analysis)?, FORMATS))
}

/// An editor that lists no kinds knows only those of the protocol's first version.
fn kind(kind: Kind, knows_all: bool) -> CompletionItemKind {
    match kind {
        Kind::Struct if !knows_all => CompletionItemKind::Class,
        Kind::Const | Kind::Override | Kind::Enumerant if !knows_all => CompletionItemKind::Value,
        Kind::Function => CompletionItemKind::Function,
        Kind::Struct => CompletionItemKind::Struct,
        Kind::Type => CompletionItemKind::Class,
        Kind::Const | Kind::Override => CompletionItemKind::Constant,
        Kind::Resource | Kind::Variable | Kind::Let | Kind::Parameter => CompletionItemKind::Variable,
        Kind::Member => CompletionItemKind::Field,
        Kind::Enumerant => CompletionItemKind::EnumMember,
        Kind::Attribute => CompletionItemKind::Property,
        Kind::Module => CompletionItemKind::Module,
        Kind::Keyword => CompletionItemKind::Keyword,
        Kind::Snippet => CompletionItemKind::Snippet,
    }
}
