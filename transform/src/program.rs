//! What crosses declarations: who names whom, and what a call may do.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Item, Name};

use crate::effects::Effects;
use crate::unit::Unit;

pub struct Program<'a> {
    pub analysis: Analysis<'a>,
    summaries: RefCell<FxHashMap<Item, Effects>>,
}

impl<'a> Program<'a> {
    pub fn new(analysis: Analysis<'a>) -> Self {
        Self { analysis, summaries: RefCell::default() }
    }

    pub fn name(&self, item: Item) -> Option<&'a Name> {
        self.analysis.label(item).name.as_ref()
    }

    pub fn signature(&self, item: Item) -> &'a Signature {
        &self.analysis.head(item).1.signature
    }

    pub fn is_entry_point(&self, item: Item) -> bool {
        matches!(self.signature(item), Signature::Function(function) if function.stage.is_some())
    }

    pub fn entry_points(&self) -> impl Iterator<Item = Item> {
        self.analysis.items().filter(|&item| self.is_entry_point(item))
    }

    /// Whether it is a variable that the host supplies.
    pub fn is_binding(&self, item: Item) -> bool {
        matches!(self.signature(item), Signature::Variable(it) if it.space.is_resource() || it.space.is_host_shared())
    }

    /// The roots, and all that they name at any remove.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Item>) -> FxHashSet<Item> {
        let (mut pending, mut seen) = (Vec::from_iter(roots), FxHashSet::default());
        while let Some(item) = pending.pop() {
            if seen.insert(item) {
                pending.extend(
                    self.analysis.codes(item).flat_map(|code| &code.globals).filter_map(|it| it.definition.item()),
                );
            }
        }
        seen
    }

    /// The bindings that a function uses, which an automatic layout rests on.
    pub fn bindings(&self, function: Item) -> BTreeSet<Name> {
        let used = self.reachable([function]).into_iter().filter(|&item| self.is_binding(item));
        used.filter_map(|item| self.name(item).cloned()).collect()
    }

    /// What a call does, as its caller sees it.
    pub fn summary(&self, function: Item) -> Effects {
        if let Some(known) = self.summaries.borrow().get(&function) {
            return known.clone();
        }
        // This stands for a function that calls itself, or that cannot be read.
        self.summaries.borrow_mut().insert(function, Effects::anything());
        let summary = Unit::body(self, function).and_then(|unit| Some(unit.effects_within(unit.block?.range)));
        let summary = summary.map_or_else(Effects::anything, Effects::without_locals);
        self.summaries.borrow_mut().insert(function, summary.clone());
        summary
    }
}
