//! The last check of any edit: analysis of the edited text.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, Item, Name, Rule, Severity, Source, Workspace};
use shaderd_syntax::TextRange;

use crate::Refactoring;
use crate::edits::eager;
use crate::program::Program;
use crate::rewrite::{origin, rewrite};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    Error,
    /// A warning that some compiler, or some choice of flags, makes an error.
    Warning,
    /// Either, once each `let` of a constant is a `const`. naga folds such a `let`, and would refuse `let zero = 0; x / zero`.
    OnceFolded,
}

/// Where a source has faults, by their kind and by the name of the declaration that they are in.
#[derive(Default)]
pub(crate) struct Faults(FxHashMap<(Fault, Option<Name>), Vec<TextRange>>);

impl Faults {
    /// Only the `let`s of `functions` are folded.
    pub fn of(workspace: &mut Workspace, source: Source, functions: &[Item]) -> Self {
        let (mut faults, analysis) = (Self::default(), workspace.analyze(source));
        for (is_error, name, range) in found(analysis) {
            faults.0.entry((if is_error { Fault::Error } else { Fault::Warning }, name)).or_default().push(range);
        }
        let names: BTreeSet<_> = functions.iter().map(|&item| analysis.label(item).name.clone()).collect();
        let folds = eager::lets_as_constants(&Program::new(analysis), functions.iter().copied()).edits;
        let undo = rewrite(workspace, source, &folds);
        let analysis = workspace.analyze(source);
        let mut once_folded = if folds.is_empty() { Vec::new() } else { found(analysis) };
        for (&item, (body, checked)) in functions.iter().filter_map(|item| Some((item, analysis.body(*item)?))) {
            let ranges = eager::bad_components(body, checked).into_iter();
            once_folded
                .extend(ranges.map(|it| (true, analysis.label(item).name.clone(), it + analysis.start_of(item))));
        }
        rewrite(workspace, source, &undo);
        let known: FxHashSet<TextRange> = faults.0.values().flatten().copied().collect();
        for (_, name, range) in once_folded.into_iter().filter(|(_, name, _)| names.contains(name)) {
            let range = origin(&folds, &undo, range);
            if !known.contains(&range) {
                faults.0.entry((Fault::OnceFolded, name)).or_default().push(range);
            }
        }
        faults
    }

    /// Those of each kind and declaration that has more than it had.
    pub fn beyond(self, before: &Self) -> Vec<TextRange> {
        let grown = self.0.into_iter().filter(|(key, now)| now.len() > before.0.get(key).map_or(0, Vec::len));
        grown.flat_map(|(_, ranges)| ranges).collect()
    }
}

/// Whether each is an error, its declaration and its range.
fn found(analysis: Analysis) -> Vec<(bool, Option<Name>, TextRange)> {
    let faults = analysis.mistakes().into_iter().filter(|it| {
        [it.severity, it.rule.severity()].contains(&Severity::Error)
            || matches!(it.rule, Rule::Portability | Rule::ConditionalName)
    });
    let name = |range| analysis.items_touching(range).next_back().and_then(|item| analysis.label(item).name.clone());
    faults.map(|it| (it.severity == Severity::Error, name(it.location.range), it.location.range)).collect()
}

/// Tries refactorings on a source, and leaves it as it was.
pub struct Guard<'a> {
    workspace: &'a mut Workspace,
    source: Source,
    /// How the source is, for the declaration that was last asked about.
    original: Option<(Option<Name>, State)>,
}

struct State {
    faults: Faults,
    /// In all the choices of the declaration's branches, though other flags may excuse them.
    errors: usize,
    /// Those that it uses, in any of those choices.
    bindings: BTreeSet<Name>,
}

impl<'a> Guard<'a> {
    pub fn new(workspace: &'a mut Workspace, source: Source) -> Self {
        Self { workspace, source, original: None }
    }

    /// Whether a refactoring raises no error, and leaves its function with the bindings that it uses.
    pub fn admits(&mut self, Refactoring { fix, declaration, .. }: &Refactoring) -> bool {
        let kept = self.original.take().filter(|(name, _)| name == declaration);
        let before = kept.map_or_else(|| self.state(declaration.as_ref()), |(_, state)| state);
        let undo = rewrite(self.workspace, self.source, &fix.edits);
        let after = self.state(declaration.as_ref());
        rewrite(self.workspace, self.source, &undo);
        let is_safe = after.errors <= before.errors
            && after.bindings == before.bindings
            && after.faults.beyond(&before.faults).is_empty();
        self.original = Some((declaration.clone(), before));
        is_safe
    }

    fn state(&mut self, name: Option<&Name>) -> State {
        let analysis = self.workspace.analyze(self.source);
        let program = Program::new(analysis);
        let versions = name.into_iter().flat_map(|name| program.declared_as(name));
        let items: Vec<Item> = versions.flat_map(|it| analysis.variants(it)).flatten().map(|it| it.item).collect();
        let errors = items.iter().map(|&item| analysis.error_count(item)).sum();
        let bindings = items.iter().flat_map(|&item| program.bindings(item)).collect();
        State { faults: Faults::of(self.workspace, self.source, &items), errors, bindings }
    }
}
