//! The last check of any edit: analysis of the edited text.

use std::collections::BTreeSet;

use shaderd_analysis::{Analysis, Name, Severity, Source, Workspace};
use shaderd_syntax::Fix;

use crate::Refactoring;
use crate::edits::tighten;
use crate::program::Program;

/// Tries edits on a source, and leaves it as it was.
pub struct Guard<'a> {
    workspace: &'a mut Workspace,
    source: Source,
    original: String,
    /// The one function whose `let`s may change, and the faults of the original, once they are needed.
    function: Option<Name>,
    faults: Option<[usize; 3]>,
}

/// The errors, the warnings that some compiler takes for errors, and the errors once each `let` of a constant is a `const`.
/// naga folds such a `let`, and would refuse `let zero = 0; x / zero`.
fn faults(workspace: &mut Workspace, source: Source, function: Option<&Name>) -> [usize; 3] {
    let count = |analysis: Analysis| {
        let mut found = analysis.mistakes();
        found.retain(|it| it.severity == Severity::Error || it.rule.severity() == Severity::Error);
        (found.iter().filter(|it| it.severity == Severity::Error).count(), found.len())
    };
    let analysis = workspace.analyze(source);
    let ((errors, all), text) = (count(analysis), analysis.text().to_string());
    let folded = tighten::every_constant(&Program::new(analysis), function).apply(&text);
    workspace.set_text(source, folded);
    let (once_folded, _) = count(workspace.analyze(source));
    workspace.set_text(source, text);
    [errors, all, once_folded]
}

impl<'a> Guard<'a> {
    pub fn new(workspace: &'a mut Workspace, source: Source) -> Self {
        Self { original: workspace.text(source).to_string(), workspace, source, function: None, faults: None }
    }

    /// Whether a refactoring raises no error, and leaves its function with the bindings that it uses.
    pub fn admits(&mut self, refactoring: &Refactoring) -> bool {
        let bindings = |analysis: Analysis| -> Option<BTreeSet<Name>> {
            Some(Program::new(analysis).bindings(analysis.resolve(refactoring.declaration.as_ref()?).item()?))
        };
        if self.function != refactoring.declaration {
            (self.function, self.faults) = (refactoring.declaration.clone(), None);
        }
        let before = bindings(self.workspace.analyze(self.source));
        let is_safe = self.accepts(&refactoring.fix) && bindings(self.workspace.analyze(self.source)) == before;
        self.workspace.set_text(self.source, self.original.clone());
        is_safe
    }

    /// Leaves the edited text in the workspace.
    pub(crate) fn accepts(&mut self, fix: &Fix) -> bool {
        let function = self.function.as_ref();
        let before = *self.faults.get_or_insert_with(|| faults(self.workspace, self.source, function));
        self.workspace.set_text(self.source, fix.apply(&self.original));
        faults(self.workspace, self.source, function).into_iter().zip(before).all(|(after, before)| after <= before)
    }
}
