//! Work that tries edits out, and so changes the workspace for a while.

use std::time::Instant;

use shaderd_analysis::{Source, Workspace};
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::lsp::Uri;
use crate::schedule::{OnDrop, TICK};
use crate::server::Server;

impl Server {
    /// `trial` must leave the text of its source as it was. It starts on the main thread, where it costs about as much
    /// as its edits. If that takes too long, it starts again on a mirror, on another thread. The document keeps that
    /// mirror for its next trials, until one is quick.
    pub async fn try_out<T: Send + 'static>(
        &self,
        uri: &Uri,
        source: Source,
        trial: impl Fn(&mut Workspace, Source) -> T + Send + 'static,
    ) -> Result<T> {
        let kept = self.state().documents.get(uri).map(|document| document.mirror.clone()).unwrap_or_default();
        let mirror = kept.lock().take();
        if mirror.is_none()
            && let Some(answer) = self.try_in_place(source, &trial)
        {
            return Ok(answer);
        }
        let (mut mirror, fill) = (mirror.unwrap_or_default(), self.state().project.workspace.copier(source));
        mirror.workspace.resume();
        let token = mirror.workspace.cancellation_token();
        let _abandoned = OnDrop(move || token.cancel());
        let work = move || {
            let (start, source) = (Instant::now(), fill(&mut mirror));
            let outcome = mirror.workspace.attempt(|copy| trial(copy, source));
            *kept.lock() = (outcome.is_err() || start.elapsed() > TICK).then_some(mirror);
            outcome
        };
        self.beside(uri, work).await?.map_err(|_| Error::content_modified())
    }

    fn try_in_place<T>(&self, source: Source, trial: impl Fn(&mut Workspace, Source) -> T) -> Option<T> {
        let workspace = &mut self.state().project.workspace;
        let (original, token) = (workspace.text(source).to_string(), workspace.cancellation_token());
        let outcome = self.scheduler.inline(token, || workspace.attempt(|it| trial(it, source)));
        workspace.resume();
        outcome.inspect_err(|_| workspace.set_text(source, original)).ok()
    }
}
