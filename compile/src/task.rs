//! What travels between us and the child process.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{NAGA_VERSION, Target};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Task {
    pub text: String,
    pub targets: Vec<Target>,
    /// The user's values, by name or `@id`. Those that the module does not declare are ignored.
    pub overrides: BTreeMap<String, f64>,
    /// Values for the overrides that only the host knows. They never cause a failure.
    pub stand_ins: BTreeMap<String, f64>,
    /// The major version of the naga that the text is written for, if known.
    pub written_for: Option<u32>,
}

/// Why a module does not compile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// The first line names naga's version and the target; further lines are notes.
    pub message: String,
    /// The most precise comes first.
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// Bytes of the task's text.
    pub range: Range<u32>,
    pub message: String,
}

impl Failure {
    pub fn new(targets: &[Target], reason: &str, labels: Vec<Label>) -> Self {
        let targets = targets.iter().map(|target| target.title()).collect::<Vec<_>>().join(" or ");
        Self { message: format!("naga {NAGA_VERSION} cannot compile this to {targets}: {reason}"), labels }
    }
}
