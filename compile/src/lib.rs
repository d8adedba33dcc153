//! Compiles WGSL through naga. This crate is naga's only user, and knows nothing of the disk or of LSP.
//!
//! Small inputs can overflow naga's stack or exhaust memory, which no thread survives. So naga runs in a child of our
//! own binary, which must call [`work`] when its only argument is [`WORKER_COMMAND`].

mod legacy;
mod locate;
mod pipeline;
mod process;
mod target;
mod worker;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use process::{Channel, Compiler, Process};
pub use target::Target;
pub use worker::work;

/// The major version of the naga that we link.
pub const NAGA_VERSION: u32 = 31;

pub const WORKER_COMMAND: &str = "naga-worker";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Job {
    pub text: String,
    pub targets: Vec<Target>,
    /// The user's values, by name or `@id`. Those that the module does not declare are ignored.
    pub overrides: BTreeMap<String, f64>,
    /// Values for the overrides that only the host knows. They never cause a refusal.
    pub stand_ins: BTreeMap<String, f64>,
    /// The major version of the naga that the text is written for, if known.
    pub written_for: Option<u32>,
}

/// Why a module does not compile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The first line names naga's version and the target; further lines are notes.
    pub message: String,
    /// The most precise comes first.
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// Bytes of the job's text.
    pub range: Range<u32>,
    pub message: String,
}

impl Refusal {
    fn new(targets: &[Target], reason: &str, labels: Vec<Label>) -> Self {
        let targets = targets.iter().map(|target| target.title()).collect::<Vec<_>>().join(" or ");
        Self { message: format!("naga {NAGA_VERSION} cannot compile this to {targets}: {reason}"), labels }
    }
}
