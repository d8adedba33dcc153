//! What crosses declarations: who names whom, and what a call may do.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Item, ItemKind, Name, Target};

use crate::effects::Effects;
use crate::flags::Steadiness;
use crate::unit::Unit;

/// What a call of each function does. An edit that keeps meaning leaves them true.
pub type Summaries = RefCell<FxHashMap<Item, Effects>>;

pub struct Program<'a> {
    pub analysis: Analysis<'a>,
    /// Other sources, whose declarations and macros a new name avoids.
    pub modules: &'a [Analysis<'a>],
    /// The most that a function may spend on running calls and loops.
    pub steps: usize,
    pub summaries: Rc<Summaries>,
    /// The names in one function that may mean another declaration in a branch that is not looked at.
    pub contested: Option<(Item, FxHashSet<Name>)>,
    pub heads: RefCell<FxHashMap<Item, Rc<Steadiness>>>,
}

impl<'a> Program<'a> {
    pub fn new(analysis: Analysis<'a>) -> Self {
        Self {
            analysis,
            modules: &[],
            steps: usize::MAX,
            summaries: Rc::default(),
            contested: None,
            heads: RefCell::default(),
        }
    }

    pub fn name(&self, item: Item) -> Option<&'a Name> {
        self.analysis.label(item).name.as_ref()
    }

    pub fn signature(&self, item: Item) -> &'a Signature {
        &self.analysis.head(item).1.signature
    }

    pub fn is_entry_point(&self, item: Item) -> bool {
        self.analysis.stage_of(item).is_some()
    }

    /// Whether it is a variable that the host supplies.
    pub fn is_binding(&self, item: Item) -> bool {
        matches!(self.signature(item), Signature::Variable(it) if it.is_binding())
    }

    /// An item of each declaration in this source that has a name.
    pub fn declared_as(&self, name: &Name) -> impl Iterator<Item = Item> {
        let analysis = self.analysis;
        let declared = analysis.candidates(analysis.source(), name).iter().filter_map(move |it| match it.target {
            Target::Decl(decl) => Some(analysis.chunk_of(decl)).filter(|&(source, _)| source == analysis.source()),
            _ => None,
        });
        declared.filter_map(move |(_, chunk)| analysis.items_at(chunk.start).next_back())
    }

    pub fn is_function(&self, item: Item) -> bool {
        self.analysis.label(item).kind == ItemKind::Function
    }

    pub fn named_by(&self, item: Item) -> impl Iterator<Item = Item> {
        self.analysis.codes(item).flat_map(|code| &code.globals).filter_map(|global| global.definition.item())
    }

    /// The bindings that a function uses, which an automatic layout rests on.
    pub fn bindings(&self, function: Item) -> BTreeSet<Name> {
        let bindings = self.analysis.footprint([function]).bindings;
        bindings.iter().filter_map(|&(item, _)| self.name(item).cloned()).collect()
    }

    /// What a call does under any flags, as its caller sees it.
    pub fn summary(&self, function: Item) -> Effects {
        // Callees come first, on a stack of our own, since a chain of them can be far longer than the call stack allows.
        let mut pending = vec![(function, false)];
        while let Some((next, is_ready)) = pending.pop() {
            if is_ready {
                let summary = self.summarize(next).unwrap_or_else(Effects::anything);
                self.summaries.borrow_mut().insert(next, summary);
            } else if !self.summaries.borrow().contains_key(&next) {
                // This stands for a function that calls itself.
                self.summaries.borrow_mut().insert(next, Effects::anything());
                pending.push((next, true));
                let named = self.analysis.variants(next).into_iter().flatten().flat_map(|it| self.named_by(it.item));
                pending.extend(named.filter(|&it| self.is_function(it)).map(|callee| (callee, false)));
            }
        }
        self.summaries.borrow()[&function].clone()
    }

    fn summarize(&self, function: Item) -> Option<Effects> {
        let mut all = Effects::default();
        for variant in self.analysis.variants(function).filter(|_| !self.analysis.is_virtual(function))? {
            let unit = Unit::body(self, variant.item)?;
            all.add(unit.effects_within(unit.block?.range).without_locals());
        }
        Some(all)
    }
}
