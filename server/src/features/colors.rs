//! Colour swatches and the picker.

use shaderd_analysis::Location;
use shaderd_ide::colors::{colors, recolored};
use tower_lsp_server::jsonrpc::Result;

use crate::context::place;
use crate::imports::Wait;
use crate::lsp::{self, Color, ColorInformation, ColorPresentation};
use crate::server::Server;

/// The protocol has no null for these replies.
impl Server {
    pub(super) async fn swatches(&self, params: lsp::DocumentColorParams) -> Result<Vec<ColorInformation>> {
        let swatches = self.request_each(Wait::Briefly, &params.text_document.uri, None, |cx| {
            let swatches = colors(cx.analysis)
                .into_iter()
                .filter(|&(range, _)| cx.is_verbatim(Location { source: cx.analysis.source(), range }))
                .map(|(range, [red, green, blue, alpha])| ColorInformation {
                    range: cx.range(range),
                    color: Color { red, green, blue, alpha },
                });
            Some(swatches.collect())
        });
        Ok(swatches.await?.unwrap_or_default())
    }

    pub(super) async fn recolor(&self, params: lsp::ColorPresentationParams) -> Result<Vec<ColorPresentation>> {
        let (range, Color { red, green, blue, alpha }) = (params.range, params.color);
        let presentation = self.request_at(place(&params.text_document.uri, range.start), move |cx, _| {
            let new_text = recolored(cx.analysis, cx.text_range(range), [red, green, blue, alpha])?;
            let (label, text_edit) = (new_text.clone(), Some(lsp::TextEdit { range, new_text }));
            Some(ColorPresentation { label, text_edit, additional_text_edits: None })
        });
        Ok(presentation.await?.into_iter().collect())
    }
}
