//! Formatting of a document, or of some of its lines.

use shaderd_syntax::format::{self, Indent, Options, Refusal};
use shaderd_syntax::{Edit, TextRange};
use tower_lsp_server::jsonrpc::Result;

use crate::context::Context;
use crate::lsp;
use crate::server::Server;

pub(super) const DOCUMENT: &str = "textDocument/formatting";
pub(super) const RANGE: &str = "textDocument/rangeFormatting";

impl Server {
    pub(super) async fn format(&self, params: lsp::DocumentFormattingParams) -> Result<Option<Vec<lsp::TextEdit>>> {
        let handler = move |cx: &Context| convert(cx, format::edits(cx.file_text(), options(cx, &params.options)));
        self.request(&params.text_document.uri, handler).await
    }

    pub(super) async fn format_range(
        &self,
        params: lsp::DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<lsp::TextEdit>>> {
        self.request(&params.text_document.uri, move |cx| {
            let lines = whole_lines(cx, params.range);
            convert(cx, format::edits_within(cx.file_text(), lines, options(cx, &params.options)))
        })
        .await
    }
}

/// The settings win over the editor's own indentation.
fn options(cx: &Context, editor: &lsp::FormattingOptions) -> Options {
    let spaces = Indent::Spaces(editor.tab_size.clamp(1, Indent::MOST_SPACES.into()) as u8);
    cx.config.format_options(if editor.insert_spaces { spaces } else { Indent::Tab })
}

/// A selection that ends at the start of a line leaves that line out.
fn whole_lines(cx: &Context, lsp::Range { start, end }: lsp::Range) -> TextRange {
    let text = cx.file_text();
    let last = end.line - u32::from(end.character == 0 && end.line > start.line);
    text.line_range(start.line).cover(text.line_range(last))
}

/// Code that does not parse has its diagnostics already, so a refusal needs no message on each save.
fn convert(cx: &Context, edits: std::result::Result<Vec<Edit>, Refusal>) -> Option<Vec<lsp::TextEdit>> {
    let convert = |edit: Edit| lsp::TextEdit { range: cx.range(edit.range), new_text: edit.text };
    Some(edits.unwrap_or_default().into_iter().map(convert).collect())
}
