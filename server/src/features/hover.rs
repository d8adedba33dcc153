//! Hover.

use shaderd_ide::hover::hover;
use tower_lsp_server::jsonrpc::Result;

use crate::lsp;
use crate::server::Server;

pub(super) const FORMATS: &str = "/textDocument/hover/contentFormat";

impl Server {
    pub(super) async fn describe(&self, at: lsp::TextDocumentPositionParams) -> Result<Option<lsp::Hover>> {
        self.request_at(at, |cx, offset| {
            let mut hover = hover(cx.analysis, offset)?;
            if let Some(name) = hover.module.and_then(|module| cx.path_of(module)?.file_name()) {
                hover.documentation.in_file(&name.to_string_lossy());
            }
            let contents = cx.markup(&hover.documentation, FORMATS).into();
            Some(lsp::Hover { contents, range: Some(cx.range(hover.range)) })
        })
        .await
    }
}
