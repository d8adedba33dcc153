//! Looks for the changes on disk that the editor does not report, while the user is at work.

use std::time::Duration;

use tokio::task::{AbortHandle, spawn_blocking};
use tokio::time::{Instant, sleep};

use crate::server::Server;

/// The least time between two looks.
const POLL: Duration = Duration::from_secs(1);
/// How long after the editor last showed any life they go on.
const WATCHED: Duration = Duration::from_secs(10);
/// Looking takes no more than one part in this many of the time.
const POLL_RATIO: u32 = 100;

#[derive(Default)]
pub(crate) struct Watching {
    task: Option<AbortHandle>,
    /// Whether the task has stopped because nothing was happening.
    is_asleep: bool,
}

impl Server {
    /// Looks for changes now, and then from time to time for a while, if any document has imports.
    pub fn watch_disk(&self) {
        let task = self.spawn(|server| async move {
            let end = Instant::now() + WATCHED;
            while Instant::now() < end {
                let (start, Some(detect)) = (Instant::now(), server.state().project.change_detector()) else { return };
                if spawn_blocking(detect).await.unwrap_or(false) {
                    let state = &mut *server.state();
                    state.project.look_again();
                    server.link(state);
                }
                sleep(POLL.max(start.elapsed() * POLL_RATIO)).await;
            }
            server.state().watching.is_asleep = true;
        });
        let watching = &mut self.state().watching;
        watching.is_asleep = false;
        if let Some(old) = watching.task.replace(task) {
            old.abort();
        }
    }

    /// The first request after a rest sees what has changed meanwhile.
    pub fn resume_watching(&self) {
        if self.state().watching.is_asleep {
            self.state().project.look_again();
            self.watch_disk();
        }
    }
}
