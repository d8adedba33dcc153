//! What waits for a pause in typing: a look at the disk, the importers of what was edited, and naga.

use std::io;
use std::time::Duration;

use rustc_hash::FxHashMap;
use shaderd_compile::{Job, Process, Refusal};
use tokio::task::AbortHandle;
use tokio::time::Instant;

use crate::imports::Wait;
use crate::lsp::Uri;
use crate::schedule::on_thread;
use crate::server::{Server, State};

const PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Settling {
    /// Set while the task waits for the pause, so that a keystroke only has to move it.
    due: Option<Instant>,
    task: Option<AbortHandle>,
}

impl Settling {
    pub fn is_waiting(&self) -> bool {
        self.due.is_some()
    }

    /// Also kills naga, if it is running.
    pub fn stop(&mut self) {
        self.due = None;
        if let Some(task) = self.task.take() {
            task.abort();
        }
    }
}

impl Server {
    /// Starts the wait for a pause anew.
    pub fn settle(&self, state: &mut State) {
        if state.settling.due.is_none() {
            state.settling.stop();
            state.settling.task = Some(self.spawn(Self::after_pause));
        }
        state.settling.due = Some(Instant::now() + PAUSE);
    }

    async fn after_pause(self) {
        while let Some(due) = self.due() {
            tokio::time::sleep_until(due).await;
        }
        // Not every editor reports changes on disk.
        self.reconfigure(&mut self.state());
        self.state().project.settle_hosts();
        self.link(&mut self.state());
        self.watch_disk();
        self.update_importers(&mut self.state());
        self.state().tidy();
        self.settled.notify_waiters();
        while let Some(uri) = self.uncompiled() {
            self.compile(&uri).await;
        }
    }

    fn due(&self) -> Option<Instant> {
        let settling = &mut self.state().settling;
        settling.due.take_if(|due| *due <= Instant::now());
        settling.due
    }

    /// The one that changed last.
    fn uncompiled(&self) -> Option<Uri> {
        let state = self.state();
        let waiting = state.documents.iter().filter(|(_, document)| document.refusals.is_none());
        let waiting = waiting.filter(|_| state.settling.due.is_none());
        waiting.max_by_key(|(_, document)| document.revision).map(|(uri, _)| uri.clone())
    }

    async fn compile(&self, uri: &Uri) {
        let revision = self.revision(uri);
        let jobs = self.request_each(Wait::Briefly, uri, None, |cx| {
            let job = shaderd_project::naga_job(cx.analysis, cx.config).filter(|_| !cx.config.excluded)?;
            Some(vec![(cx.analysis.source(), job)])
        });
        let mut refusals = FxHashMap::default();
        for (shader, job) in jobs.await.ok().flatten().unwrap_or_default() {
            match run(job).await {
                Ok(found) if found.is_empty() => {}
                Ok(found) => _ = refusals.insert(shader, found.into()),
                Err(cause) => self.log(format!("cannot start naga: {cause}")),
            }
        }
        let state = &mut *self.state();
        let Some(document) = state.documents.get_mut(uri).filter(|it| Some(it.revision) == revision) else { return };
        if !document.refusals.insert(refusals).is_empty() {
            self.push_diagnostics(state, uri);
            self.refresh_diagnostics(state);
        }
    }
}

/// A child for each job costs about a millisecond, and leaves an idle server without one.
async fn run(job: Job) -> io::Result<Vec<Refusal>> {
    let (_killed_on_drop, mut channel) = Process::start()?;
    Ok(on_thread(move || channel.check(&job)).await)
}
