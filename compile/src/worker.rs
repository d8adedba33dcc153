//! The child process. It reads an [`Order`] a line, and answers each with a line of JSON.

use std::io::{self, BufRead, BufWriter, Write};
use std::process::exit;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::pipeline;
use crate::task::{Order, Outcome};

pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(10);
const STACK_LIMIT: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) enum Answer {
    Done(Outcome),
    /// The worker has given up, and exited.
    TooSlow,
}

/// Serves tasks until standard input closes, which it also does when the parent dies.
pub fn work() -> io::Result<()> {
    #[cfg(unix)]
    limit_memory()?;
    // Panics become refusals, and nobody reads our standard error.
    std::panic::set_hook(Box::new(|_| ()));
    let (tasks, queue) = mpsc::channel::<Order>();
    let (results, finished) = mpsc::channel();
    let (starts, started) = mpsc::channel();
    let compile = move || queue.iter().try_for_each(|order| results.send(pipeline::run(&order)));
    thread::Builder::new().stack_size(STACK_LIMIT).spawn(compile)?;
    thread::Builder::new().spawn(move || {
        for () in started {
            let answer = finished.recv_timeout(TIME_LIMIT).map_or(Answer::TooSlow, Answer::Done);
            if write_line(&mut io::stdout(), &answer).is_err() || matches!(answer, Answer::TooSlow) {
                exit(1);
            }
        }
    })?;
    for line in io::stdin().lock().lines() {
        tasks.send(serde_json::from_str(&line?)?).map_err(io::Error::other)?;
        starts.send(()).map_err(io::Error::other)?;
    }
    Ok(())
}

pub(crate) fn write_line(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut to = BufWriter::new(to);
    serde_json::to_writer(&mut to, message)?;
    to.write_all(b"\n")?;
    to.flush()
}

#[cfg(unix)]
fn limit_memory() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let lower = |resource, limit: u64| {
        let Rlimit { current, maximum } = getrlimit(resource);
        setrlimit(resource, Rlimit { current: Some(current.map_or(limit, |current| current.min(limit))), maximum })
    };
    // A crash here is an answer, and must leave no core file in the user's project.
    lower(Resource::Core, 0)?;
    // Other systems reserve more address space than this before `main`, or do not enforce the limit.
    if cfg!(target_os = "linux") {
        lower(Resource::As, 4 << 30)?;
    }
    Ok(())
}
