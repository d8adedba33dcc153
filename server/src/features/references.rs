//! References and highlights.

use shaderd_ide::Access;
use shaderd_ide::references::{highlights, references};
use tower_lsp_server::jsonrpc::Result;

use crate::lsp::{self, DocumentHighlight, DocumentHighlightKind};
use crate::server::Server;

impl Server {
    pub(super) async fn find_references(&self, params: lsp::ReferenceParams) -> Result<Option<Vec<lsp::Location>>> {
        let with_declaration = params.context.include_declaration;
        self.search_at(params.text_document_position_params, move |cx, offset, modules| {
            let found = references(cx.analysis, offset, modules)?.into_iter();
            let wanted = found.filter(|it| with_declaration || it.access != Access::Declaration);
            Some(wanted.filter_map(|it| cx.location(it.location)).collect())
        })
        .await
    }

    pub(super) async fn highlight(
        &self,
        at: lsp::TextDocumentPositionParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.request_at(at, |cx, offset| {
            let highlight = |(range, access)| {
                let kind = match access {
                    Access::Declaration => DocumentHighlightKind::Text,
                    Access::Read => DocumentHighlightKind::Read,
                    Access::Write => DocumentHighlightKind::Write,
                };
                DocumentHighlight { range: cx.range(range), kind: Some(kind) }
            };
            Some(highlights(cx.analysis, offset)?.into_iter().map(highlight).collect())
        })
        .await
    }
}
