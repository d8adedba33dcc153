//! The state of a walk over a body, its budget, and calls.

use std::mem::{replace, take};

use super::data::Data;
use super::memory::{Memory, Place, Root};
use super::trust::is_virtual;
use super::{Facts, Trust, is_settled, is_sound};
use crate::check::{Checked, Signature, check_body, check_head};
use crate::conditions::is_plain;
use crate::hir::{Body, Code, Declaration};
use crate::inputs::Db;
use crate::{Item, Value, lower};

/// How much work is spent on calls and loops. A step is about one expression.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(super) steps: usize,
    /// Whether the loops of the function itself are counted and run.
    pub(super) runs_loops: bool,
    /// Whether the function counts as the start of an invocation, even without a stage.
    pub(super) is_entry: bool,
}

impl Budget {
    /// For every function of a file, on every keystroke.
    pub const LINTS: Self = Self { steps: 2_000, runs_loops: false, is_entry: false };
    pub const EDITOR: Self = Self { steps: 100_000, runs_loops: true, is_entry: false };
    pub const COMMAND: Self = Self { steps: 20_000_000, runs_loops: true, is_entry: true };
}

pub(super) struct Machine<'db> {
    pub db: &'db dyn Db,
    pub trust: Trust,
    pub budget: Budget,
    pub frame: Frame<'db>,
    pub memory: Memory,
    pub facts: Facts,
    /// Whether this is one call or iteration among several, so that what is found need not always hold.
    pub is_trying: bool,
    /// How deep the recursion is.
    pub depth: usize,
    /// How many conditions have had a known outcome.
    pub decisions: usize,
}

/// One call of a function.
pub(super) struct Frame<'db> {
    pub item: Item,
    pub code: &'db Code,
    pub checked: &'db Checked,
    /// Whether no flag can change it.
    pub is_plain: bool,
    /// How many calls are under way.
    pub level: usize,
    /// The value of each local that is not a `var`.
    pub locals: Vec<Data>,
    /// The memory at the jumps that have yet to land.
    pub breaks: Memory,
    pub continues: Memory,
    pub returns: Memory,
    pub result: Data,
    /// How many times control has got to a `return`.
    pub return_count: usize,
}

impl<'db> Frame<'db> {
    fn new(db: &'db dyn Db, item: Item, body: &'db Body, level: usize) -> Self {
        let (code, checked, is_plain) = (&body.code, check_body(db, item), is_plain(db, item.decl(db)));
        Self {
            item,
            code,
            checked,
            is_plain,
            level,
            locals: vec![Data::Unknown; code.locals.len()],
            breaks: Memory::default(),
            continues: Memory::default(),
            returns: Memory::default(),
            result: Data::Unknown,
            return_count: 0,
        }
    }
}

pub(crate) fn survey(db: &dyn Db, item: Item, trust: Trust, budget: Budget) -> Facts {
    let Some(body) = lower::body_of(db, item).filter(|_| is_sound(db, item)) else { return Facts::default() };
    let has_stage = matches!(&check_head(db, item).signature, Signature::Function(it) if it.stage.is_some());
    let mut machine = Machine {
        db,
        trust,
        budget,
        frame: Frame::new(db, item, body, 0),
        memory: Memory::new((has_stage || budget.is_entry) && trust > Trust::Literals),
        facts: Facts { values: vec![None; body.code.exprs.len()], ..Facts::default() },
        is_trying: false,
        depth: 0,
        decisions: 0,
    };
    machine.block(&body.block);
    let mut facts = machine.facts;
    facts.loops.sort_by_key(|(range, _)| range.start());
    facts.dead.sort_by_key(|dead| dead.range.start());
    facts.skipped.sort_by_key(|range| range.start());
    facts
}

impl Machine<'_> {
    /// The walk itself is free. Only what is tried on the way costs steps.
    pub fn spend(&mut self, steps: usize) {
        if self.is_trying {
            self.budget.steps = self.budget.steps.saturating_sub(steps);
        }
    }

    pub fn steps_left(&self) -> usize {
        self.budget.steps
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_trying && self.budget.steps == 0
    }

    pub fn fork(&mut self) -> Memory {
        self.spend(self.memory.len());
        self.memory.clone()
    }

    /// Runs code without noting facts, and undoes its effects on memory if it fails or runs out of steps.
    pub fn attempt<T>(&mut self, run: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        // A hopeless attempt leaves steps for the next.
        let reserve = if self.is_trying { 0 } else { self.budget.steps / 2 };
        self.budget.steps -= reserve;
        let (memory, was_trying) = (self.fork(), replace(&mut self.is_trying, true));
        let outcome = run(self).filter(|_| !self.is_exhausted());
        if outcome.is_none() {
            self.memory = memory;
        }
        self.is_trying = was_trying;
        self.budget.steps += reserve;
        outcome
    }

    /// Like [`Self::attempt`], but it never changes the memory.
    pub fn peek<T>(&mut self, run: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut outcome = None;
        self.attempt(|this| {
            outcome = run(this).filter(|_| !this.is_exhausted());
            None::<()>
        });
        outcome
    }

    /// Runs one of the user's functions, if its arguments are known.
    pub fn call(&mut self, callee: Item, arguments: &[Data]) -> Option<Data> {
        const MAX_DEPTH: usize = 256;
        const COST: usize = 8;
        let db = self.db;
        let is_known = |argument: &Data| match argument {
            Data::Pointer(place) => self.memory.get(place.root) != Ok(Data::Unknown),
            _ => argument.known().is_some(),
        };
        let is_possible = self.trust > Trust::Literals && self.depth < MAX_DEPTH && self.budget.steps > COST;
        if !is_possible || !arguments.iter().all(is_known) || callee.is_cyclic(db) {
            return None;
        }
        let body = lower::body_of(db, callee).filter(|_| is_sound(db, callee) && !is_virtual(db, callee))?;
        self.attempt(|this| {
            let mut frame = Frame::new(db, callee, body, this.frame.level + 1);
            this.spend(COST + frame.locals.len() + body.code.globals.len());
            frame.locals.iter_mut().zip(arguments).for_each(|(local, argument)| *local = argument.clone());
            let caller = replace(&mut this.frame, frame);
            this.block(&body.block);
            let frame = replace(&mut this.frame, caller);
            this.memory.join(frame.returns);
            this.memory.leave(frame.level);
            this.memory.is_live.then_some(frame.result)
        })
    }

    pub fn leave_with(&mut self, result: Data) {
        let frame = &mut self.frame;
        frame.result = if frame.returns.is_live { frame.result.join(&result) } else { result };
        frame.returns.join(take(&mut self.memory));
        frame.return_count += 1;
    }

    fn variable(&mut self, root: Root) -> Data {
        self.memory.get(root).unwrap_or_else(|item| self.initial_value(item).into())
    }

    fn initial_value(&mut self, item: Item) -> Option<Value> {
        let (head, checked) = (lower::head(self.db, item), check_head(self.db, item));
        let (Declaration::Binding(binding), Signature::Variable(variable)) = (&head.declaration, &checked.signature)
        else {
            return None;
        };
        let is_trusted = head.code.damage.is_empty()
            && head.code.globals.iter().all(|it| is_settled(self.db, item, it) && self.trusts(it.definition));
        match binding.initializer {
            _ if !is_trusted => None,
            Some(initializer) => checked.checked[initializer].used_value(),
            None => Value::zero(variable.ty),
        }
    }

    pub fn load(&mut self, place: &Place) -> Data {
        place.path.iter().fold(self.variable(place.root), |data, step| data.get(step))
    }

    pub fn store(&mut self, place: &Place, new: Data) {
        let old = if place.path.is_empty() { Data::Unknown } else { self.variable(place.root) };
        self.spend(if place.path.is_empty() { 0 } else { place.ty.layout().size as usize / 16 });
        self.memory.store(place, &old, new);
    }
}
