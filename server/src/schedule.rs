//! Where a request runs.
//!
//! Handing a request to another thread costs more than most requests do, so each starts on the main thread. If it is
//! still running after a few milliseconds, a watchdog cancels it and it continues on a worker, where the next edit can
//! cancel it in turn. Finished queries are remembered, so little is done twice.

use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use shaderd_analysis::{CancellationToken, Cancelled, Snapshot};
use shaderd_project::lacks_names;
use shaderd_syntax::TextSize;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::context::{Context, Surroundings};
use crate::imports::Wait;
use crate::lsp::{self, Uri};
use crate::server::Server;

/// A request may keep the main thread for between one and two of these.
const TICK: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(crate) struct Scheduler {
    inline: Arc<Mutex<Inline>>,
    watchdog: OnceLock<Thread>,
    /// Each request on a worker holds a clone.
    busy: Arc<()>,
}

/// The requests on the main thread.
#[derive(Default)]
struct Inline {
    started: u64,
    running: Option<CancellationToken>,
}

impl Server {
    /// Answers a request about a document, as it is now. The answer is `None` if the document is not open, and the
    /// error `ContentModified` if it changes first. The handler may be started more than once, and on any thread.
    ///
    /// If it has no answer and the document lacks names, it runs again once their files have been looked for.
    pub async fn request<T: Send + 'static>(
        &self,
        uri: &Uri,
        handler: impl Fn(&Context) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        self.request_after(Wait::Briefly, uri, handler).await
    }

    pub async fn request_after<T: Send + 'static>(
        &self,
        wait: Wait,
        uri: &Uri,
        handler: impl Fn(&Context) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        let Some((revision, mut slow)) = self.state().documents.get(uri).map(|it| (it.revision, it.slow)) else {
            return Ok(None);
        };
        let handler = Arc::new(handler);
        // A change to another document also cancels a request, which then starts again.
        loop {
            self.wait_for_imports(uri, wait).await;
            let (snapshot, surroundings) = self.snapshot(uri, revision).ok_or_else(Error::content_modified)?;
            let (handler, token) = (handler.clone(), snapshot.cancellation_token());
            let work = move || {
                snapshot.run(|analysis| {
                    let cx = surroundings.context(analysis);
                    handler(&cx).ok_or_else(|| !cx.has_sought_contexts && lacks_names(&analysis.diagnostics()))
                })
            };
            // The main thread could not be freed from waiting for a query that a worker is computing.
            let answer = if slow || Arc::strong_count(&self.scheduler.busy) > 1 {
                let (answer, time) = self.scheduler.on_worker(token, work).await;
                if let Some(document) = self.state().documents.get_mut(uri) {
                    document.slow = answer.is_err() || time > TICK;
                }
                answer
            } else {
                self.scheduler.inline(token, work)
            };
            match answer {
                _ if self.revision(uri) != Some(revision) => return Err(Error::content_modified()),
                Ok(Err(true)) => self.seek_contexts(uri),
                Ok(answer) => return Ok(answer.ok()),
                Err(_) => slow = true,
            }
        }
    }

    /// [`Self::request`], about a place in a document.
    pub async fn request_at<T: Send + 'static>(
        &self,
        at: lsp::TextDocumentPositionParams,
        handler: impl Fn(&Context, TextSize) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        self.request(&at.text_document.uri, move |cx| handler(cx, cx.offset(at.position))).await
    }

    pub fn revision(&self, uri: &Uri) -> Option<u64> {
        self.state().documents.get(uri).map(|document| document.revision)
    }

    /// A write to the workspace blocks until every snapshot is gone, so none may wait on the main thread.
    fn snapshot(&self, uri: &Uri, revision: u64) -> Option<(Snapshot, Surroundings)> {
        let state = &mut *self.state();
        let document = state.documents.get(uri).filter(|document| document.revision == revision)?;
        Some((
            state.project.workspace.analyze(document.source).snapshot(),
            Surroundings::new(state, document.source, document.refusals.clone()),
        ))
    }
}

type Outcome<T> = std::result::Result<T, Cancelled>;

impl Scheduler {
    fn inline<T>(&self, token: CancellationToken, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let mut inline = self.inline.lock();
        *inline = Inline { started: inline.started + 1, running: Some(token) };
        drop(inline);
        let start_watchdog = || {
            let inline = self.inline.clone();
            thread::spawn(move || watch(&inline)).thread().clone()
        };
        self.watchdog.get_or_init(start_watchdog).unpark();
        let _finished = OnDrop(|| self.inline.lock().running = None);
        work()
    }

    /// Dropping the future, as `$/cancelRequest` does, stops the work.
    pub async fn on_worker<T: Send + 'static>(
        &self,
        token: CancellationToken,
        work: impl FnOnce() -> Outcome<T> + Send + 'static,
    ) -> (Outcome<T>, Duration) {
        let (_abandoned, busy) = (OnDrop(move || token.cancel()), self.busy.clone());
        let timed = move || {
            let (_busy, start) = (busy, Instant::now());
            (work(), start.elapsed())
        };
        tokio::task::spawn_blocking(timed).await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
    }
}

/// Ticks while requests come, and sleeps for good once they stop.
fn watch(inline: &Mutex<Inline>) {
    loop {
        let started = inline.lock().started;
        thread::sleep(TICK);
        let now = inline.lock();
        match &now.running {
            _ if now.started != started => {}
            Some(token) => token.cancel(),
            None => {
                drop(now);
                thread::park();
            }
        }
    }
}

pub(crate) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
