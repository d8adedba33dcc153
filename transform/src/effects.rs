//! What code reads and writes, and so whether it may be dropped, repeated or moved.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use shaderd_analysis::builtins::{Builtin, Collective};
use shaderd_analysis::check::Role;
use shaderd_analysis::hir::{BindingKind, ExprId, ExprKind, LocalId, Stmt, StmtKind, UnaryOp};

use shaderd_analysis::types::{Access, Type};
use shaderd_syntax::{TextRange, TextSize};

use crate::unit::{Site, Unit};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Memory {
    Variable(LocalId),
    /// All that outlives the call. A barrier and a `discard` count as writes to it.
    Outside,
}

#[derive(Clone, Default)]
pub struct Effects {
    pub reads: BTreeSet<Memory>,
    pub writes: BTreeSet<Memory>,
    /// Whether a result depends on which other invocations get there.
    pub is_collective: bool,
}

impl Effects {
    pub fn anything() -> Self {
        Self { reads: [Memory::Outside].into(), writes: [Memory::Outside].into(), is_collective: true }
    }

    pub fn add(&mut self, other: Self) {
        self.reads.extend(other.reads);
        self.writes.extend(other.writes);
        self.is_collective |= other.is_collective;
    }

    pub fn without_locals(mut self) -> Self {
        self.reads.retain(|&memory| memory == Memory::Outside);
        self.writes.retain(|&memory| memory == Memory::Outside);
        self
    }

    /// Whether it must run exactly as often as it does, and under the same conditions.
    pub fn is_pinned(&self) -> bool {
        !self.writes.is_empty() || self.is_collective
    }

    /// Whether the two may run in either order.
    pub fn commutes_with(&self, other: &Self) -> bool {
        self.writes.is_disjoint(&other.reads)
            && self.writes.is_disjoint(&other.writes)
            && self.reads.is_disjoint(&other.writes)
    }
}

impl Unit<'_> {
    pub fn effects(&self, id: ExprId) -> Effects {
        self.effects_of(self.code.subtree(id))
    }

    /// Whether nothing changes if an expression is not evaluated.
    pub fn is_droppable(&self, id: ExprId) -> bool {
        self.effects(id).writes.is_empty()
    }

    /// Of the expressions and statements that lie wholly in a range.
    pub fn effects_within(&self, range: TextRange) -> Effects {
        let mut effects = self.effects_of(self.code.exprs_within(range));
        effects.writes.extend(self.sites_within(range).filter_map(|site| self.written_by(site.statement)));
        effects
    }

    /// Apart from its expressions.
    fn written_by(&self, statement: &Stmt) -> Option<Memory> {
        match statement.kind {
            StmtKind::Assign { target, .. } | StmtKind::Increment(target, _) => Some(self.memory(target)),
            StmtKind::Discard => Some(Memory::Outside),
            _ => None,
        }
    }

    /// Whether something that starts in a range may write to some memory. Its cost does not grow with the range.
    pub fn is_written_within(&self, memory: Memory, range: TextRange) -> bool {
        let writers = self.writers.get_or_init(|| {
            let mut writers = FxHashMap::<Memory, Vec<TextSize>>::default();
            let mut note = |memory, range: TextRange| writers.entry(memory).or_default().push(range.start());
            for id in self.code.expr_ids() {
                self.effects_of([id].into_iter()).writes.into_iter().for_each(|memory| note(memory, self.range(id)));
            }
            for statement in self.sites.iter().map(|site| site.statement) {
                if let Some(memory) = self.written_by(statement) {
                    note(memory, statement.range);
                }
            }
            writers.values_mut().for_each(|starts| starts.sort_unstable());
            writers
        });
        let starts = writers.get(&memory).map_or(&[][..], Vec::as_slice);
        starts.get(starts.partition_point(|&start| start < range.start())).is_some_and(|&start| start < range.end())
    }

    /// Whether something commutes with the part of a statement that may be evaluated before an expression.
    pub fn can_overtake(&self, effects: &Effects, id: ExprId) -> bool {
        /// Each element of a larger table would look at all those before it.
        const MAX_EXPRS: usize = 512;
        let Some(site) = self.owner(id) else { return true };
        let range = self.range(id);
        // Compilers differ on which side of an assignment comes first.
        let whole = match site.statement.kind {
            StmtKind::Assign { target, .. } if self.range(target).contains_range(range) => site.statement.range,
            _ => TextRange::new(site.statement.range.start(), range.start()),
        };
        let is_apart = |&other: &ExprId| self.range(other).intersect(range).is_none_or(TextRange::is_empty);
        self.code.exprs_within(whole).nth(MAX_EXPRS).is_none()
            && effects.commutes_with(&self.effects_of(self.code.exprs_within(whole).filter(is_apart)))
    }

    /// Whether an expression is evaluated just once each time that its statement, which is in a block, starts.
    pub fn runs_once(&self, id: ExprId) -> bool {
        let may_skip = |outer: ExprId| match self.code[outer].kind {
            ExprKind::Binary(operator, _, right) => {
                operator.short_circuits() && self.range(right).contains_range(self.range(id))
            }
            _ => false,
        };
        self.owner(id).is_some_and(|site| site.place.is_some() && site.as_loop().is_none())
            && !self.ancestors(id).any(may_skip)
    }

    /// Whether an expression may be evaluated just before its statement instead.
    pub fn can_hoist(&self, id: ExprId) -> bool {
        let is_filtered =
            |site: Site| self.code.filters.iter().any(|it| it.range.start() == site.statement.range.start());
        self.runs_once(id) && self.can_overtake(&self.effects(id), id) && !self.owner(id).is_some_and(is_filtered)
    }

    /// Whether it is the `a` of `a[f()]`. A variable in its place would be read after the call, not before.
    pub fn is_indexed_with_effects(&self, id: ExprId) -> bool {
        self.ancestors(id).any(|outer| match self.code[outer].kind {
            ExprKind::Index(base, index) => {
                self.range(base).contains_range(self.range(id)) && !self.is_droppable(index)
            }
            _ => false,
        })
    }

    /// Whether an expression stands for a value, rather than a type, a name or a place.
    pub fn is_value(&self, id: ExprId) -> bool {
        let is_target = || {
            self.owner(id).is_some_and(|site| {
                matches!(site.statement.kind, StmtKind::Assign { target, .. } | StmtKind::Increment(target, _) if target == id)
            })
        };
        // Under other flags, this could go on to be a place.
        let may_extend = || {
            self.parent(id).is_some_and(|outer| {
                matches!(self.code[outer].kind, ExprKind::Paren(base) | ExprKind::Member(base, _) | ExprKind::Index(base, _) if base == id)
                    && !self.is_steady(outer)
            })
        };
        self.is_steady(id)
            && (self.checked[id].role == Role::Value || (self.is_load(id) && !is_target() && !may_extend()))
    }

    /// The whole reference that starts with an expression, such as `v[i].x` for `v`.
    pub fn whole_reference(&self, id: ExprId) -> ExprId {
        let extension = |&inner: &ExprId| self.parent(inner).filter(|&outer| self.extends(outer, inner));
        std::iter::successors(Some(id), extension).last().unwrap_or(id)
    }

    fn extends(&self, outer: ExprId, inner: ExprId) -> bool {
        matches!(self.checked[outer].role, Role::Reference(_)) && self.code.operands(outer).next() == Some(inner)
    }

    fn is_load(&self, id: ExprId) -> bool {
        let is_place = match self.parent(id) {
            Some(outer) => {
                self.extends(outer, id) || matches!(self.code[outer].kind, ExprKind::Unary(UnaryOp::AddressOf, _))
            }
            None => self.owner(id).is_some_and(
                |site| matches!(site.statement.kind, StmtKind::Assign { target, operator: None, .. } if target == id),
            ),
        };
        matches!(self.checked[id].role, Role::Reference(_)) && !is_place
    }

    /// What a reference or a pointer leads to.
    fn memory(&self, id: ExprId) -> Memory {
        match self.code[self.code.root_of(id)].kind {
            ExprKind::Local(local) if self.code[local].kind == BindingKind::Var => Memory::Variable(local),
            _ => Memory::Outside,
        }
    }

    pub fn builtin(&self, call: ExprId) -> Option<Builtin> {
        let ExprKind::Call(callee, _) = self.code[call].kind else { return None };
        self.code.definition(callee)?.builtin()
    }

    fn effects_of(&self, exprs: impl Iterator<Item = ExprId>) -> Effects {
        let is_pointer = |id: &ExprId| matches!(self.checked[*id].ty, Type::Pointer(_));
        let mut effects = Effects::default();
        for id in exprs {
            let is_read = match self.checked[id].role {
                _ if !self.is_steady(id) => matches!(self.code[id].kind, ExprKind::Local(_) | ExprKind::Global(..)),
                Role::Reference(view) => {
                    let is_cut_short = self.parent(id).is_some_and(|outer| !self.is_steady(outer));
                    view.access != Access::Read && (is_cut_short || self.is_load(id))
                }
                // What it points to may be read by an access that is not understood.
                _ => is_pointer(&id) && self.parent(id).is_some_and(|outer| !self.is_steady(outer)),
            };
            if is_read {
                effects.reads.insert(self.memory(id));
            }
            if matches!(self.code[id].kind, ExprKind::Global(..)) && self.hides_code(self.range(id)) {
                let variables = || self.code.local_ids().map(Memory::Variable);
                effects.reads.extend(variables());
                effects.writes.extend(variables());
                effects.add(Effects::anything());
            }
            let Some(call) = self.effects_of_callee(id) else { continue };
            for pointer in self.code.operands(id).skip(1).filter(|it| is_pointer(it) || !self.is_steady(*it)) {
                effects.reads.insert(self.memory(pointer));
                if !call.writes.is_empty() {
                    effects.writes.insert(self.memory(pointer));
                }
            }
            effects.add(call);
        }
        effects
    }

    fn effects_of_callee(&self, id: ExprId) -> Option<Effects> {
        let ExprKind::Call(callee, _) = self.code[id].kind else { return None };
        if !self.is_steady(callee) {
            return Some(Effects::anything());
        } else if let Some((function, _)) = self.call(id) {
            return Some(self.program.summary(function));
        }
        let family = self.builtin(id)?.family();
        let writes = !family.must_use || family.collective == Some(Collective::Barrier);
        (!family.is_const).then(|| Effects {
            reads: [Memory::Outside].into(),
            writes: writes.then_some(Memory::Outside).into_iter().collect(),
            is_collective: family.collective.is_some(),
        })
    }
}
