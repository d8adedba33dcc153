//! Hover.

use shaderd_ide::hover::hover;
use tower_lsp_server::jsonrpc::Result;

use crate::lsp;
use crate::server::Server;

pub(super) const FORMATS: &str = "/textDocument/hover/contentFormat";

impl Server {
    pub(super) async fn describe(&self, at: lsp::TextDocumentPositionParams) -> Result<Option<lsp::Hover>> {
        self.request_at(at, |cx, offset| {
            let hover = hover(cx.analysis, offset)?;
            let contents = cx.markup(&hover.documentation, FORMATS).into();
            Some(lsp::Hover { contents, range: Some(cx.range(hover.range)) })
        })
        .await
    }
}
