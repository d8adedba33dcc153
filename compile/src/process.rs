//! The parent's side of the child process.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::task::Failure;
use crate::worker::{Answer, TIME_LIMIT, write_line};
use crate::{Job, Refusal, WORKER_COMMAND};

/// A running child. Dropping it kills the child, which ends the [`Channel::check`] that waits for it.
pub struct Process(Child);

pub struct Channel {
    jobs: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Process {
    pub fn start() -> io::Result<(Self, Channel)> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (jobs, answers) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok((Self(child), Channel { jobs, answers: BufReader::new(answers) }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the child is gone already.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Channel {
    /// Blocks until the child has answered, or ended.
    pub fn check(&mut self, job: &Job) -> Vec<Refusal> {
        refusals(job, self.ask(job))
    }

    fn ask(&mut self, job: &Job) -> io::Result<Answer> {
        write_line(&mut self.jobs, &job.task)?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

/// Runs many jobs in one child, which is started for the first of them, and again after a crash.
#[derive(Default)]
pub struct Compiler(Option<(Process, Channel)>);

impl Compiler {
    /// Fails if no child can be started.
    pub fn check(&mut self, job: &Job) -> io::Result<Vec<Refusal>> {
        let is_used = self.0.is_some();
        let (process, mut channel) = self.0.take().map_or_else(Process::start, Ok)?;
        let answer = channel.ask(job);
        match answer {
            Ok(Answer::Done(_)) => self.0 = Some((process, channel)),
            // What earlier jobs left in the child's memory must not decide the verdict.
            Err(_) if is_used => return self.check(job),
            _ => {}
        }
        Ok(refusals(job, answer))
    }
}

fn refusals(job: &Job, answer: io::Result<Answer>) -> Vec<Refusal> {
    let reason = match answer {
        Ok(Answer::Done(failures)) => return failures.into_iter().map(|failure| job.refusal(failure)).collect(),
        Ok(Answer::TooSlow) => format!("it does not finish in {} seconds", TIME_LIMIT.as_secs()),
        Err(_) => "it runs out of memory or stack".to_owned(),
    };
    vec![job.refusal(Failure::new(&job.task.targets, &reason, Vec::new()))]
}
