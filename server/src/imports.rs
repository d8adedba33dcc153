//! Keeps the documents' imports loaded, and their importers up to date. The disk is searched on a worker.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout, timeout_at};

use crate::lsp::{self, Uri};
use crate::schedule::OnDrop;
use crate::server::{Server, State};

/// Past this, linking shows its progress, and requests are answered with what is known.
pub(crate) const BRIEF: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct Linking {
    /// When the task began, if it is running.
    since: Option<Instant>,
    /// Each search that is loading the project holds a clone.
    pub loading: Arc<()>,
    /// When a search last needed the whole project.
    pub searched: Option<Instant>,
}

/// How long a request waits for a document's imports.
#[derive(Clone, Copy)]
pub(crate) enum Wait {
    Briefly,
    /// For an answer that would be wrong without them.
    Fully,
    /// Also for every other shader of the project.
    Project,
}

impl Server {
    /// Starts on the project's work, if it has any.
    pub fn link(&self, state: &mut State) {
        if state.linking.since.is_none() && state.project.has_work() {
            state.linking.since = Some(Instant::now());
            self.spawn(Self::run_jobs);
        }
    }

    async fn run_jobs(self) {
        let (_until_done, done) = oneshot::channel();
        self.spawn(|server| server.show_progress(done));
        // Also after a panic, or requests would wait for ever.
        let _finished = OnDrop(|| {
            self.state().linking.since = None;
            self.linked.notify_waiters();
        });
        loop {
            let Some(job) = self.state().project.job() else { break };
            match spawn_blocking(|| job.run()).await {
                Ok(answers) => self.state().project.apply(answers),
                Err(cause) => self.log(format!("internal error in shaderd: {cause}")),
            }
            self.linked.notify_waiters();
        }
        let state = &mut *self.state();
        // While the user types, this waits for the pause.
        if !state.settling.is_waiting() {
            self.update_importers(state);
        }
    }

    async fn show_progress(self, mut done: oneshot::Receiver<()>) {
        if timeout(BRIEF, &mut done).await.is_ok() || !self.state().editor.supports("/window/workDoneProgress") {
            return;
        }
        let token = lsp::ProgressToken::String(format!("shaderd/{}", self.client.next_request_id()));
        if self.client.create_work_done_progress(token.clone()).await.is_ok() {
            let progress = self.client.progress(token, "Indexing shaders").begin().await;
            _ = done.await;
            progress.finish().await;
        }
    }

    pub async fn wait_for_imports(&self, uri: &Uri, wait: Wait) {
        if let Wait::Project = wait {
            return self.load_project().await;
        }
        while let Some(since) = self.unlinked_since(uri) {
            match wait {
                Wait::Fully | Wait::Project => self.linked.notified().await,
                Wait::Briefly if timeout_at(since + BRIEF, self.linked.notified()).await.is_err() => return,
                Wait::Briefly => {}
            }
        }
    }

    fn unlinked_since(&self, uri: &Uri) -> Option<Instant> {
        let state = &mut *self.state();
        state.documents.get(uri).filter(|document| !state.project.is_linked(document.source))?;
        self.link(state);
        state.linking.since
    }

    /// Renews the diagnostics of the documents whose imports have changed. While linking runs, its end does this.
    pub fn update_importers(&self, state: &mut State) {
        let affected = if state.project.has_work() { Vec::new() } else { state.project.take_affected() };
        for uri in affected.iter().map(|source| state.uris[source].clone()).collect::<Vec<_>>() {
            state.documents.entry(uri.clone()).and_modify(|document| document.refusals = None);
            self.push_diagnostics(state, &uri);
        }
        if !affected.is_empty() {
            self.refresh_diagnostics(state);
            self.refresh_hints(state);
            self.settle(state);
        }
    }
}
