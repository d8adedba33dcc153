//! Go to definition, and to the definition of the type.

use shaderd_ide::definition::{Link, definition, type_definition};
use tower_lsp_server::jsonrpc::Result;

use crate::context::Context;
use crate::lsp::{self, DefinitionResponse, TextDocumentPositionParams};
use crate::server::Server;

impl Server {
    pub(super) async fn definition(&self, at: TextDocumentPositionParams) -> Result<Option<DefinitionResponse>> {
        let links = "/textDocument/definition/linkSupport";
        self.request_at(at, |cx, offset| convert(cx, definition(cx.analysis, offset)?, links)).await
    }

    pub(super) async fn type_definition(&self, at: TextDocumentPositionParams) -> Result<Option<DefinitionResponse>> {
        let links = "/textDocument/typeDefinition/linkSupport";
        self.request_at(at, |cx, offset| convert(cx, type_definition(cx.analysis, offset)?, links)).await
    }
}

fn convert(cx: &Context, link: Link, link_support: &str) -> Option<DefinitionResponse> {
    let name = cx.location(link.to.name)?;
    if !cx.editor.supports(link_support) {
        return Some(DefinitionResponse::Definition(name.into()));
    }
    Some(DefinitionResponse::DefinitionLinkList(vec![lsp::LocationLink {
        origin_selection_range: Some(cx.range(link.from)),
        target_uri: name.uri,
        target_range: cx.location(link.to.whole)?.range,
        target_selection_range: name.range,
    }]))
}
