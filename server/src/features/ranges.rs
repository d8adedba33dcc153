//! Folding ranges and selection ranges.

use shaderd_ide::folding::folds;
use shaderd_ide::selection::selections;
use tower_lsp_server::jsonrpc::Result;

use crate::context::place;
use crate::imports::Wait;
use crate::lsp::{self, FoldingRange, SelectionRange};
use crate::server::Server;

/// The reply nests once for each step, and JSON parsers limit nesting, some to 128 levels.
const MOST_STEPS: usize = 100;

impl Server {
    pub(super) async fn folds(&self, params: lsp::FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.request_each(Wait::Briefly, &params.text_document.uri, None, |cx| {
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
        let mut chains = Vec::new();
        for position in params.positions {
            let chain = self.request_at(place(&params.text_document.uri, position), |cx, offset| {
                let steps = selections(cx.analysis, offset).into_iter().take(MOST_STEPS).rev();
                steps.fold(None, |parent, step| {
                    Some(SelectionRange { range: cx.range(step), parent: parent.map(Box::new) })
                })
            });
            chains.push(chain.await?);
        }
        Ok(chains.into_iter().collect())
    }
}
