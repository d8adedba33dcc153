//! The partial evaluator: what is known of a function before it runs, for hints, lints and transformations.
//!
//! It walks a body once, with the values of its variables as far as they are known, and notes the [`Facts`] that hold
//! each time that control gets there. Within a budget of steps it also runs loops, and calls whose arguments are known.
//! To find out what a fact depends on, ask again with less [`Trust`].

mod accuracy;
mod certainty;
mod data;
mod expressions;
mod interval;
mod liveness;
mod loops;
mod machine;
mod memory;
mod runtime;
mod shown;
mod statements;
mod trust;

pub use certainty::Variant;
pub use liveness::{Locals, Unused};
pub(crate) use machine::{Budget, survey};
use shaderd_syntax::TextRange;
pub use shown::{Knowledge, Shown};
pub(crate) use trust::{has_settled_names, is_settled, is_sound, variants};

use crate::hir::{ExprId, Stmt};
use crate::inputs::Db;
use crate::{Analysis, Item, Value};

/// Which names are taken at their value. Each level includes those before it. A name whose meaning depends on a flag of
/// conditional code never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trust {
    /// Only what the function spells out itself, without any `const` or call.
    Literals,
    /// All that holds whatever the host does.
    Constants,
    /// The overrides that the settings give values.
    Configured,
    /// The defaults of the other overrides.
    Defaults,
}

/// A value, in the type that its expression is used as.
#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub value: Value,
    /// How far from it each number that a GPU computes may be.
    pub error: f64,
}

impl Known {
    pub fn is_exact(&self) -> bool {
        self.error == 0.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iterations {
    Exactly(u64),
    /// It may be left sooner.
    AtMost(u64),
    Endless,
}

/// Code that never runs because of a value. What follows a plain `return` or `break` is not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dead {
    pub range: TextRange,
    /// The condition or selector that rules it out, or `None` if control never gets past the statement before it.
    pub cause: Option<ExprId>,
}

/// What holds whenever control gets to each part of one body, as its conditional code stands in that item. Ranges are
/// relative to the declaration. Nothing is known of a function that has errors.
#[derive(Debug, Default, PartialEq)]
pub struct Facts {
    values: Vec<Option<Known>>,
    /// By where each loop starts, in order.
    loops: Vec<(TextRange, Iterations)>,
    dead: Vec<Dead>,
    /// All that control never gets to, in order.
    skipped: Vec<TextRange>,
    /// Whether more trust in overrides may tell more.
    meets_override: bool,
}

impl Facts {
    /// The expression may still have side effects. The operands of a const-expression have their values in `Checked`.
    pub fn value(&self, id: ExprId) -> Option<&Known> {
        self.values.get(id.index())?.as_ref()
    }

    /// The outcome of a condition that is always the same.
    pub fn decision(&self, condition: ExprId) -> Option<bool> {
        self.value(condition).map(|known| known.value.as_bool())
    }

    pub fn iterations(&self, repeat: &Stmt) -> Option<Iterations> {
        let position = self.loops.binary_search_by_key(&repeat.range.start(), |(range, _)| range.start());
        position.ok().map(|position| self.loops[position].1)
    }

    /// In the order of the text.
    pub fn dead(&self) -> &[Dead] {
        &self.dead
    }

    /// Whether the statement or block at `range` may run.
    pub fn is_reachable(&self, range: TextRange) -> bool {
        let before = self.skipped.partition_point(|skipped| skipped.start() <= range.start());
        self.skipped[..before].last().is_none_or(|skipped| !skipped.contains_range(range))
    }
}

#[salsa::tracked(no_eq)]
fn facts(db: &dyn Db, item: Item, trust: Trust) -> Facts {
    survey(db, item, trust, Budget::EDITOR)
}

impl<'db> Analysis<'db> {
    pub fn facts(self, item: Item, trust: Trust) -> &'db Facts {
        facts(self.db, item, trust)
    }

    /// [`Self::facts`] with at most this many steps for calls and loops. They are not remembered.
    pub fn facts_within(self, item: Item, trust: Trust, steps: usize) -> Facts {
        survey(self.db, item, trust, Budget { steps: steps.min(Budget::EDITOR.steps), ..Budget::EDITOR })
    }

    pub fn locals(self, item: Item) -> Locals {
        Locals::of(self.db, item)
    }
}
