//! The parent's side of the child process.

use std::borrow::Cow;
use std::env;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::task::{Failure, Order, Outcome};
use crate::worker::{Answer, TIME_LIMIT, write_line};
use crate::{Foreign, Job, Refusal, Unread, WORKER_COMMAND};

/// A running child. Dropping it kills the child, which ends the [`Channel::check`] that waits for it.
pub struct Process(Child);

pub struct Channel {
    orders: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Process {
    pub fn start() -> io::Result<(Self, Channel)> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (orders, answers) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        Ok((Self(child), Channel { orders, answers: BufReader::new(answers) }))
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
        let order = Order::Compile(Cow::Borrowed(&job.task));
        job.placed(outcome(&order, self.ask(&order))).err().unwrap_or_default()
    }

    fn ask(&mut self, order: &Order) -> io::Result<Answer> {
        write_line(&mut self.orders, order)?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

/// Runs many jobs in one child, which is started for the first of them, and again after a crash. Its methods fail if no
/// child can be started.
#[derive(Default)]
pub struct Compiler(Option<(Process, Channel)>);

impl Compiler {
    pub fn check(&mut self, job: &Job) -> io::Result<Vec<Refusal>> {
        Ok(self.compile(job)?.err().unwrap_or_default())
    }

    pub(crate) fn compile(&mut self, job: &Job) -> io::Result<Result<Vec<u8>, Vec<Refusal>>> {
        Ok(job.placed(self.run(&Order::Compile(Cow::Borrowed(&job.task)))?))
    }

    /// Gives WGSL.
    pub fn import(&mut self, shader: Foreign) -> io::Result<Result<String, Vec<Unread>>> {
        let unread =
            |Failure { message, labels }| Unread { message, range: labels.into_iter().next().map(|it| it.range) };
        Ok(match self.run(&Order::Import(shader))? {
            Ok(bytes) => Ok(String::from_utf8(bytes).map_err(io::Error::other)?),
            Err(failures) => Err(failures.into_iter().map(unread).collect()),
        })
    }

    fn run(&mut self, order: &Order) -> io::Result<Outcome> {
        let is_used = self.0.is_some();
        let (process, mut channel) = self.0.take().map_or_else(Process::start, Ok)?;
        let answer = channel.ask(order);
        match answer {
            Ok(Answer::Done(_)) => self.0 = Some((process, channel)),
            // What earlier jobs left in the child's memory must not decide the verdict.
            Err(_) if is_used => return self.run(order),
            _ => {}
        }
        Ok(outcome(order, answer))
    }
}

fn outcome(order: &Order, answer: io::Result<Answer>) -> Outcome {
    let reason = match answer {
        Ok(Answer::Done(outcome)) => return outcome,
        Ok(Answer::TooSlow) => format!("it does not finish in {} seconds", TIME_LIMIT.as_secs()),
        Err(_) => "it runs out of memory or stack".to_owned(),
    };
    Err(vec![order.failure(&reason)])
}
