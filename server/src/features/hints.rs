//! Inlay hints.

use shaderd_ide::hints::{Hint, HintKind, hints};
use tower_lsp_server::jsonrpc::Result;

use super::hover;
use crate::context::Context;
use crate::imports::Wait;
use crate::lsp;
use crate::server::Server;

impl Server {
    pub(super) async fn hints(&self, params: lsp::InlayHintParams) -> Result<Option<Vec<lsp::InlayHint>>> {
        self.request_each(Wait::Briefly, &params.text_document.uri, Some(params.range), move |cx| {
            let hints = hints(cx.analysis, cx.text_range(params.range), cx.config.hints);
            Some(hints.into_iter().map(|hint| convert(cx, hint)).collect())
        })
        .await
    }
}

fn convert(cx: &Context, hint: Hint) -> lsp::InlayHint {
    lsp::InlayHint {
        position: cx.position(hint.offset),
        label: hint.label.into(),
        kind: match hint.kind {
            HintKind::Type => Some(lsp::InlayHintKind::Type),
            HintKind::Parameter => Some(lsp::InlayHintKind::Parameter),
            HintKind::Value | HintKind::Offset => None,
        },
        text_edits: None,
        // Tooltips have no capability of their own.
        tooltip: hint.tooltip.map(|tooltip| cx.markup(&tooltip, hover::FORMATS).into()),
        padding_left: matches!(hint.kind, HintKind::Value | HintKind::Offset).then_some(true),
        padding_right: (hint.kind == HintKind::Parameter).then_some(true),
        data: None,
    }
}
