//! Call hierarchy.

use shaderd_analysis::Location;
use shaderd_ide::calls::{Calls, find_again, function, incoming, outgoing};
use shaderd_ide::outline::Entry;
use shaderd_syntax::TextSize;
use tower_lsp_server::jsonrpc::Result;

use crate::context::{Context, place};
use crate::editor::path_of;
use crate::imports::Wait;
use crate::lsp::{self, CallHierarchyIncomingCall, CallHierarchyItem, CallHierarchyOutgoingCall};
use crate::server::Server;

impl Server {
    pub(super) async fn function(&self, at: lsp::TextDocumentPositionParams) -> Result<Option<[CallHierarchyItem; 1]>> {
        self.request_at(at, |cx, offset| Some([item(cx, function(cx.analysis, offset)?)?])).await
    }

    pub(super) async fn callers(
        &self,
        lsp::CallHierarchyIncomingCallsParams { item: callee, .. }: lsp::CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        self.follow_up(Wait::Project, callee, |cx, offset| {
            let convert = |Calls { function, sites }| {
                let source = function.declared.name.source;
                let sites = sites.into_iter().filter_map(|range| Some(cx.location(Location { source, range })?.range));
                Some(CallHierarchyIncomingCall { from: item(cx, function)?, from_ranges: sites.collect() })
            };
            let calls = incoming(cx.analysis, offset, &cx.modules())?;
            Some(calls.into_iter().filter_map(convert).collect())
        })
        .await
    }

    pub(super) async fn callees(
        &self,
        lsp::CallHierarchyOutgoingCallsParams { item: caller, .. }: lsp::CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        self.follow_up(Wait::Briefly, caller, |cx, offset| {
            let convert = |Calls { function, sites }| {
                let from_ranges = sites.into_iter().map(|site| cx.range(site)).collect();
                Some(CallHierarchyOutgoingCall { to: item(cx, function)?, from_ranges })
            };
            let calls = outgoing(cx.analysis, offset)?;
            Some(calls.into_iter().filter_map(convert).collect())
        })
        .await
    }

    /// The item's file may be closed, or have been edited since the item was made.
    async fn follow_up<T: Send + 'static>(
        &self,
        wait: Wait,
        CallHierarchyItem { name, uri, selection_range, .. }: CallHierarchyItem,
        handler: fn(&Context, TextSize) -> Option<T>,
    ) -> Result<Option<T>> {
        let position = selection_range.start;
        let handler = move |cx: &Context, offset| handler(cx, find_again(cx.analysis, offset, &name)?);
        if self.revision(&uri).is_some() {
            return self.request_at_after(wait, place(&uri, position), handler).await;
        }
        let Some(path) = path_of(&uri.0) else { return Ok(None) };
        let in_file = move |cx: &Context| {
            let is_there = cx.path_of(cx.analysis.source()) == Some(&path) && cx.holds(position);
            is_there.then(|| handler(cx, cx.offset(position)))?
        };
        Ok(self.search_each(in_file).await.pop())
    }
}

fn item(cx: &Context, function: Entry) -> Option<CallHierarchyItem> {
    let lsp::Location { uri, range } = cx.location(function.declared.whole)?;
    Some(CallHierarchyItem {
        name: function.name.into(),
        kind: lsp::SymbolKind::Function,
        tags: None,
        detail: function.detail,
        uri,
        range,
        selection_range: cx.location(function.declared.name)?.range,
        data: None,
    })
}
