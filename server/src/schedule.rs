//! Where a request runs.
//!
//! Handing a request to another thread costs more than most requests do, so each starts on the main thread. If it is
//! still running after a few milliseconds, a watchdog cancels it and it continues on a worker, where the next edit can
//! cancel it in turn. Finished queries are remembered, so little is done twice. The next such request about that
//! document starts on a worker, until one is quick again.

use std::any::TypeId;
use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use shaderd_analysis::{CancellationToken, Cancelled, Snapshot, Source};
use shaderd_syntax::{TextRange, TextSize};
use tokio::sync::Semaphore;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::context::{self, Context, Search, Surroundings};
use crate::features::diagnostics;
use crate::imports::Wait;
use crate::lsp::{self, Uri};
use crate::server::{Server, State};

/// A request may keep the main thread for between one and two of these.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// A first request about more text than this would outlast that.
const QUICK_BYTES: usize = 256 << 10;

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

/// Why a run of a handler gave nothing.
enum Lack {
    /// The main thread has to follow the plan that the run has made.
    Plan,
    Search(Search),
    Answer,
}

impl Server {
    /// Answers a request about a document, as it is now. The answer is `None` if the document is not open, and the
    /// error `ContentModified` if it changes first. The handler may be started more than once, and on any thread.
    ///
    /// If it has no answer and the document lacks names, it runs again once their files have been looked for.
    ///
    /// A host file is another server's as a whole, so it gets no answer.
    pub async fn request<T: Send + 'static>(
        &self,
        uri: &Uri,
        handler: impl Fn(&Context) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        let whole = |state: &State, source| Vec::from_iter((!state.project.is_host(source)).then_some(source));
        Ok(self.request_of(Wait::Briefly, uri, whole, handler).await?.and_then(|mut answers| answers.pop()))
    }

    /// [`Self::request`], about a place in a document. In a host file, only a place in a shader gets an answer.
    pub async fn request_at<T: Send + 'static>(
        &self,
        at: lsp::TextDocumentPositionParams,
        handler: impl Fn(&Context, TextSize) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        self.request_at_after(Wait::Briefly, at, handler).await
    }

    pub async fn request_at_after<T: Send + 'static>(
        &self,
        wait: Wait,
        at: lsp::TextDocumentPositionParams,
        handler: impl Fn(&Context, TextSize) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<T>> {
        let shader = |state: &State, source| {
            let offset = context::offset(state.project.text(source), at.position, state.editor.encoding);
            Vec::from_iter(state.project.shader_at(source, offset))
        };
        let handler = move |cx: &Context| handler(cx, cx.offset(at.position));
        Ok(self.request_of(wait, &at.text_document.uri, shader, handler).await?.and_then(|mut all| all.pop()))
    }

    /// [`Self::request`], for a list that each shader of a document adds to, or each that touches a range.
    pub async fn request_each<T: Send + 'static>(
        &self,
        wait: Wait,
        uri: &Uri,
        range: Option<lsp::Range>,
        handler: impl Fn(&Context) -> Option<Vec<T>> + Send + Sync + 'static,
    ) -> Result<Option<Vec<T>>> {
        let shaders = |State { project, editor, .. }: &State, source| {
            let range = range.map(|range| context::text_range(project.text(source), range, editor.encoding));
            let touches =
                |shader, range: TextRange| project.view(shader).is_none_or(|it| it.to_source(range).is_some());
            project.shaders_of(source).into_iter().filter(|&it| range.is_none_or(|range| touches(it, range))).collect()
        };
        Ok(self.request_of(wait, uri, shaders, handler).await?.map(|lists| lists.into_iter().flatten().collect()))
    }

    /// The answers for some of a document's shaders.
    async fn request_of<T: Send + 'static>(
        &self,
        wait: Wait,
        uri: &Uri,
        choose: impl FnOnce(&State, Source) -> Vec<Source>,
        handler: impl Fn(&Context) -> Option<T> + Send + Sync + 'static,
    ) -> Result<Option<Vec<T>>> {
        let Some((revision, source)) = self.state().documents.get(uri).map(|it| (it.revision, it.source)) else {
            return Ok(None);
        };
        self.resume_watching();
        let (shaders, handler, mut answers) = (choose(&self.state(), source), Arc::new(handler), Vec::new());
        for shader in shaders {
            answers.extend(self.answer(wait, uri, revision, shader, &handler).await?);
        }
        Ok(Some(answers))
    }

    async fn answer<T: Send + 'static, H: Fn(&Context) -> Option<T> + Send + Sync + 'static>(
        &self,
        wait: Wait,
        uri: &Uri,
        revision: u64,
        shader: Source,
        handler: &Arc<H>,
    ) -> Result<Option<T>> {
        let (mut slow, mut spent, mut must_plan) = (self.is_slow(uri, TypeId::of::<H>()), Duration::ZERO, false);
        // A change to another document also cancels a request, which then starts again.
        loop {
            self.wait_for_imports(uri, wait).await;
            let (snapshot, surroundings) =
                self.snapshot(uri, revision, shader, must_plan).ok_or_else(Error::content_modified)?;
            let (handler, token) = (handler.clone(), snapshot.cancellation_token());
            let work = move || {
                snapshot.run(|analysis| {
                    if !must_plan && !analysis.is_planned() {
                        return Err(Lack::Plan);
                    }
                    analysis.check_long_chains();
                    let cx = surroundings.context(analysis);
                    handler(&cx).ok_or_else(|| cx.search_for(&diagnostics::all(&cx)).map_or(Lack::Answer, Lack::Search))
                })
            };
            let start = Instant::now();
            // The main thread could not be freed from waiting for a query that a worker is computing.
            let answer = match slow || Arc::strong_count(&self.scheduler.busy) > 1 {
                true => self.scheduler.on_worker(token, work).await,
                false => self.scheduler.inline(token, work),
            };
            spent += start.elapsed();
            if let Some(document) = self.state().documents.get_mut(uri) {
                document.slow.insert(TypeId::of::<H>(), answer.is_err() || spent > TICK);
            }
            must_plan = matches!(answer, Ok(Err(Lack::Plan)));
            match answer {
                _ if self.revision(uri) != Some(revision) => return Err(Error::content_modified()),
                Ok(Err(Lack::Plan)) => {}
                Ok(Err(Lack::Search(Search::Contexts))) => self.state().project.seek_contexts(shader),
                Ok(Err(Lack::Search(Search::Users))) => self.state().project.seek_users(shader),
                Ok(answer) => return Ok(answer.ok()),
                Err(_) => slow = true,
            }
        }
    }

    fn is_slow(&self, uri: &Uri, handler: TypeId) -> bool {
        let State { documents, project, .. } = &*self.state();
        let is_large = |source| project.text(source).len() > QUICK_BYTES;
        documents.get(uri).is_some_and(|it| it.slow.get(&handler).copied().unwrap_or_else(|| is_large(it.source)))
    }

    /// Runs work that holds no snapshot on another thread, and stops waiting for it if the document changes.
    pub async fn beside<T: Send + 'static>(&self, uri: &Uri, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let revision = self.revision(uri);
        let outdated = async {
            while self.revision(uri) == revision {
                self.edited.notified().await;
            }
        };
        tokio::select! {
            biased;
            () = outdated => Err(Error::content_modified()),
            answer = on_thread(work) => Ok(answer),
        }
    }

    pub fn revision(&self, uri: &Uri) -> Option<u64> {
        self.state().documents.get(uri).map(|document| document.revision)
    }

    /// A write to the workspace blocks until every snapshot is gone, so none may wait on the main thread.
    fn snapshot(&self, uri: &Uri, revision: u64, shader: Source, must_plan: bool) -> Option<(Snapshot, Surroundings)> {
        let state = &mut *self.state();
        let document = state.documents.get(uri).filter(|document| document.revision == revision)?;
        if !state.project.shaders_of(document.source).contains(&shader) {
            return None;
        }
        if must_plan {
            state.project.workspace.follow_plan(shader);
        }
        Some((state.project.workspace.unprepared(shader).snapshot(), Surroundings::new(state, shader, Some(document))))
    }
}

pub(crate) type Outcome<T> = std::result::Result<T, Cancelled>;

impl Scheduler {
    pub fn inline<T>(&self, token: CancellationToken, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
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
    ) -> Outcome<T> {
        let (_abandoned, busy) = (OnDrop(move || token.cancel()), self.busy.clone());
        in_pool(move || {
            let _busy = busy;
            work()
        })
        .await
    }
}

/// For work that no edit can cancel. It never fills the pool, where an edit would have to wait for a queued snapshot.
pub(crate) async fn on_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    static TURNS: Semaphore = Semaphore::const_new(3);
    let turn = TURNS.acquire().await;
    in_pool(move || {
        let _turn = turn;
        work()
    })
    .await
}

async fn in_pool<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WORKER_THREADS;

    #[test]
    fn work_that_cannot_be_cancelled_leaves_workers_free() {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_time().max_blocking_threads(WORKER_THREADS).build().unwrap();
        let gate = Arc::new(Mutex::new(()));
        let _closed = gate.lock();
        let answer = runtime.block_on(async {
            for gate in vec![gate.clone(); 2 * WORKER_THREADS] {
                tokio::spawn(on_thread(move || drop(gate.lock())));
            }
            tokio::task::yield_now().await;
            let scheduler = Scheduler::default();
            let request = scheduler.on_worker(CancellationToken::default(), || Ok(1));
            tokio::time::timeout(Duration::from_secs(60), request).await
        });
        assert!(matches!(answer, Ok(Ok(1))));
    }
}
