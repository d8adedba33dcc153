//! Formatting of a document, or of some of its lines.

use shaderd_syntax::format::{self, Indent};
use shaderd_syntax::{Edit, Text, TextRange};
use tower_lsp_server::jsonrpc::Result;

use crate::context::range;
use crate::lsp::{self, Uri};
use crate::server::Server;

pub(super) const DOCUMENT: &str = "textDocument/formatting";
pub(super) const RANGE: &str = "textDocument/rangeFormatting";
/// A few milliseconds' worth.
const QUICK_BYTES: usize = 16 << 10;

impl Server {
    pub(super) async fn format(&self, params: lsp::DocumentFormattingParams) -> Result<Option<Vec<lsp::TextEdit>>> {
        self.format_lines(&params.text_document.uri, None, params.options).await
    }

    pub(super) async fn format_range(
        &self,
        params: lsp::DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<lsp::TextEdit>>> {
        self.format_lines(&params.text_document.uri, Some(params.range), params.options).await
    }

    /// The formatter cannot be cancelled, so it works on a copy of the text.
    async fn format_lines(
        &self,
        uri: &Uri,
        lines: Option<lsp::Range>,
        editor: lsp::FormattingOptions,
    ) -> Result<Option<Vec<lsp::TextEdit>>> {
        let (text, options, encoding) = {
            let state = self.state();
            let source = state.documents.get(uri).map(|document| document.source);
            let Some(source) = source.filter(|&source| !state.project.is_host(source)) else { return Ok(None) };
            // The settings win over the editor's own indentation.
            let options = state.project.config(source).format_options(indent(&editor));
            (state.project.text(source).clone(), options, state.editor.encoding)
        };
        let is_quick = text.len() < QUICK_BYTES;
        let work = move || {
            let edits = match lines {
                Some(lines) => format::edits_within(&text, whole_lines(&text, lines), options),
                None => format::edits(&text, options),
            };
            let convert = |edit: Edit| lsp::TextEdit { range: range(&text, edit.range, encoding), new_text: edit.text };
            // Code that does not parse has its diagnostics already, so a refusal needs no message on each save.
            Some(edits.unwrap_or_default().into_iter().map(convert).collect())
        };
        if is_quick { Ok(work()) } else { self.beside(uri, work).await }
    }
}

fn indent(editor: &lsp::FormattingOptions) -> Indent {
    let spaces = Indent::Spaces(editor.tab_size.clamp(1, Indent::MOST_SPACES.into()) as u8);
    if editor.insert_spaces { spaces } else { Indent::Tab }
}

/// A selection that ends at the start of a line leaves that line out.
fn whole_lines(text: &Text, lsp::Range { start, end }: lsp::Range) -> TextRange {
    let last = end.line - u32::from(end.character == 0 && end.line > start.line);
    text.line_range(start.line).cover(text.line_range(last))
}
