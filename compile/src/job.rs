//! Asks whether naga takes a shader as its author wrote it, and puts the answer in the author's source.

use shaderd_analysis::{Analysis, Diagnostic, Flags, Location, Related, Rule};
use shaderd_syntax::TextRange;

use crate::task::{Failure, Label, Outcome, Task};
use crate::{Linked, Module, NAGA_VERSION, Target, link, misplaced, packing, without_errors};

/// A diagnostic of [`Rule::Naga`].
pub type Refusal = Diagnostic;

pub struct Job {
    pub(crate) task: Task,
    pub(crate) linked: Linked,
    /// In the linked text, what the older naga that it is written for accepts, although ours may not.
    excused: Vec<TextRange>,
    /// What we know that naga gets wrong.
    foreseen: Vec<Failure>,
}

impl Job {
    /// Nothing if the shader has errors, or needs what only the host knows.
    pub fn new(analysis: Analysis, targets: &[Target], written_for: Option<u32>) -> Option<Self> {
        without_errors(analysis).ok().filter(|_| !analysis.links().is_open)?;
        let job = |linked: &Linked, analysis: Analysis| {
            let mut job = Self::of(Task::new(analysis, linked, targets, written_for), linked.clone());
            if let Some(..NAGA_VERSION) = written_for {
                let warnings = analysis.diagnostics().into_iter().filter(|it| it.rule == Rule::Portability);
                job.excused.extend(warnings.map(|warning| warning.location.range));
            }
            job.foresee(targets, || misplaced::failures(analysis, targets));
            job.foresee(&[Target::Glsl], || Vec::from_iter(packing::failure(analysis, analysis.entry_points())));
            job
        };
        if analysis.is_plain() {
            return Some(job(&link(analysis, &Flags::new()).ok()?, analysis));
        }
        let module = Module::likeliest(analysis).ok()?;
        Some(job(&module.linked, module.analysis()))
    }

    pub(crate) fn of(task: Task, linked: Linked) -> Self {
        Self { task, linked, excused: Vec::new(), foreseen: Vec::new() }
    }

    /// If there are failures, naga is not asked about those targets.
    fn foresee(&mut self, targets: &[Target], failures: impl FnOnce() -> Vec<Failure>) {
        if self.task.targets.iter().any(|target| targets.contains(target)) {
            let failures = failures();
            self.task.targets.retain(|target| failures.is_empty() || !targets.contains(target));
            self.foreseen.extend(failures);
        }
    }

    pub(crate) fn placed(&self, outcome: Outcome) -> Result<Vec<u8>, Vec<Refusal>> {
        let outcome = match &self.foreseen[..] {
            [] => outcome,
            foreseen => Err([foreseen, &outcome.err().unwrap_or_default()].concat()),
        };
        let is_excused = |label: &Label| self.excused.iter().any(|range| range.intersect(range_of(label)).is_some());
        let counts = |failure: &Failure| !failure.labels.first().is_some_and(is_excused);
        outcome.map_err(|failures| {
            failures.into_iter().filter(counts).map(|failure| refusal(&self.linked, failure)).collect()
        })
    }
}

pub(crate) fn refusal(linked: &Linked, failure: Failure) -> Refusal {
    let location = |label: &Label| linked.origin(range_of(label));
    let (main, others) = failure.labels.split_first().unzip();
    let explained = |label: &&Label| !label.message.is_empty();
    let mut message = failure.message;
    if let Some(label) = main.filter(explained) {
        message = format!("{message}\n{}", label.message);
    }
    let at = main.map_or(Location { source: linked.root, range: TextRange::default() }, location);
    let mut refusal = Diagnostic::new(Rule::Naga, at, message);
    let related = |label: &Label| Related { location: location(label), message: label.message.clone() };
    refusal.related.extend(others.unwrap_or_default().iter().filter(explained).map(related));
    linked.bring_home(&mut refusal);
    refusal
}

fn range_of(label: &Label) -> TextRange {
    TextRange::new(label.range.start.into(), label.range.end.into())
}
