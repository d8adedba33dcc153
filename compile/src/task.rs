//! What travels between us and the child process.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use shaderd_analysis::Analysis;
use shaderd_syntax::TextRange;

use crate::target::{Slot, slots};
use crate::{Foreign, Linked, NAGA_VERSION, Output, Target, import};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Order<'a> {
    Compile(Cow<'a, Task>),
    Import(Foreign),
}

/// A task without an output gives no bytes.
pub(crate) type Outcome = Result<Vec<u8>, Vec<Failure>>;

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
    pub slots: Vec<Slot>,
    /// Without one, the task only asks whether the targets take the text.
    pub output: Option<Output>,
    /// What starts the names of the variables that stand for `let`s, if the text has any.
    pub let_prefix: Option<String>,
}

impl Task {
    /// `analysis` is of the linked text, or of one with the same resources and overrides.
    pub fn new(analysis: Analysis, linked: &Linked, targets: &[Target], written_for: Option<u32>) -> Self {
        Self {
            text: linked.code.text().into(),
            targets: targets.into(),
            overrides: analysis.options().overrides.clone(),
            stand_ins: analysis.unset_overrides().into_iter().collect(),
            written_for,
            slots: if targets == [Target::Spirv] { Vec::new() } else { slots(analysis) },
            output: None,
            let_prefix: None,
        }
    }
}

impl Order<'_> {
    pub fn failure(&self, reason: &str) -> Failure {
        match self {
            Self::Compile(task) => Failure::new(&task.targets, reason, Vec::new()),
            Self::Import(_) => import::unreadable(reason),
        }
    }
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

impl Label {
    pub fn at(range: TextRange) -> Self {
        Self { range: range.start().into()..range.end().into(), message: String::new() }
    }
}

impl Failure {
    pub fn new(targets: &[Target], reason: &str, labels: Vec<Label>) -> Self {
        let targets = targets.iter().map(|target| target.title()).collect::<Vec<_>>().join(" or ");
        Self { message: format!("naga {NAGA_VERSION} cannot compile this to {targets}: {reason}"), labels }
    }
}
