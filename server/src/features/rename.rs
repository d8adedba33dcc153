//! Rename. A refusal is an error reply, whose message editors show.

use std::collections::HashMap;

use shaderd_ide::rename::{Refusal, prepare, rename};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};

use crate::editor::Editor;
use crate::lsp;
use crate::server::Server;

const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

pub(super) fn capability(editor: &Editor) -> Option<lsp::RenameProvider> {
    Some(match editor.supports("/textDocument/rename/prepareSupport") {
        true => lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        false => true.into(),
    })
}

impl Server {
    pub(super) async fn check_rename(&self, at: lsp::TextDocumentPositionParams) -> Result<Option<lsp::Range>> {
        let range = self.request_at(at, |cx, offset| Some(prepare(cx.analysis, offset).map(|range| cx.range(range))));
        range.await?.transpose().map_err(refused)
    }

    pub(super) async fn apply_rename(&self, params: lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>> {
        let new = params.new_name;
        let edit = self.search_at(params.text_document_position_params, move |cx, offset, modules| {
            Some(rename(cx.analysis, offset, &new, &cx.own(modules)).and_then(|places| {
                let mut changes = HashMap::<_, Vec<_>>::new();
                for place in places {
                    let lsp::Location { uri, range } = cx
                        .location(place)
                        .filter(|_| cx.is_verbatim(place))
                        .ok_or("It is used in text that cannot be edited.")?;
                    changes.entry(uri).or_default().push(lsp::TextEdit { range, new_text: new.clone() });
                }
                Ok(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
            }))
        });
        edit.await?.transpose().map_err(refused)
    }
}

fn refused(refusal: Refusal) -> Error {
    Error { code: REQUEST_FAILED, message: refusal.into(), data: None }
}
