//! The diagnostics of the project's shaders that are not open.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};
use shaderd_analysis::Location;
use shaderd_project::is_dependency;
use shaderd_syntax::TextRange;
use tower_lsp_server::jsonrpc::Result;

use super::diagnostics::{all, convert};
use crate::lsp;
use crate::server::Server;

impl Server {
    /// An editor asks again as soon as it has the answer, so the request stays open until there is news.
    pub(super) async fn pull_workspace_diagnostics(&self, params: lsp::WorkspaceDiagnosticParams) -> Result<Value> {
        let known: BTreeMap<_, _> = params.previous_result_ids.into_iter().map(|it| (it.uri.0, it.value)).collect();
        loop {
            let changed = self.settled.notified();
            let mut found = self.diagnostics_of_closed_files().await;
            // What is gone, or has been opened, has its diagnostics taken back.
            known.keys().for_each(|uri| _ = found.entry(uri.clone()).or_default());
            let news = found.into_iter().filter_map(|(uri, items)| {
                let id = FxBuildHasher.hash_one(json!(items).to_string()).to_string();
                let is_news = known.get(&uri).map_or(!items.is_empty(), |known| *known != id);
                is_news.then(|| json!({ "kind": "full", "uri": uri, "version": null, "resultId": id, "items": items }))
            });
            let news: Vec<_> = news.collect();
            let is_first = !std::mem::replace(&mut self.state().has_reported_workspace, true);
            if is_first || !news.is_empty() {
                return Ok(json!({ "items": news }));
            }
            changed.await;
        }
    }

    async fn diagnostics_of_closed_files(&self) -> BTreeMap<String, Vec<lsp::Diagnostic>> {
        let found = self.search_each(|cx| {
            let source = cx.analysis.source();
            cx.path_of(source).filter(|path| !is_dependency(path) && cx.hosting.view.is_none())?;
            let uri = cx.location(Location { source, range: TextRange::default() })?.uri;
            Some((uri, all(cx).into_iter().map(|diagnostic| convert(cx, diagnostic)).collect()))
        });
        let found = found.await.into_iter();
        let state = self.state();
        found.filter(|(uri, _)| !state.documents.contains_key(uri)).map(|(uri, items)| (uri.0, items)).collect()
    }
}
