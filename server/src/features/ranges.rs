//! Folding ranges and selection ranges.

use shaderd_ide::folding::folds;
use shaderd_ide::selection::selections;
use tower_lsp_server::jsonrpc::Result;

use crate::lsp::{self, FoldingRange, SelectionRange};
use crate::server::Server;

/// The reply nests once for each step, and JSON parsers limit nesting, some to 128 levels.
const MOST_STEPS: usize = 100;

impl Server {
    pub(super) async fn folds(&self, params: lsp::FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.request(&params.text_document.uri, |cx| {
            let folds = folds(cx.analysis).into_iter().map(|fold| {
                let lsp::Range { start, end } = cx.range(fold.range);
                let kind = fold.is_comment.then_some(lsp::FoldingRangeKind::Comment);
                FoldingRange { start_line: start.line, end_line: end.line, kind, ..Default::default() }
            });
            let limit = cx.editor.capability("/textDocument/foldingRange/rangeLimit").as_u64();
            Some(folds.take(limit.map_or(usize::MAX, |limit| limit as usize)).collect())
        })
        .await
    }

    pub(super) async fn selections(&self, params: lsp::SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        self.request(&params.text_document.uri, move |cx| {
            let chain = |&position: &lsp::Position| {
                let steps = selections(cx.analysis, cx.offset(position)).into_iter().take(MOST_STEPS).rev();
                steps.fold(None, |parent, step| {
                    Some(SelectionRange { range: cx.range(step), parent: parent.map(Box::new) })
                })
            };
            params.positions.iter().map(chain).collect()
        })
        .await
    }
}
