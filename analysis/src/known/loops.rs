//! Loops. One pass that forgets what the loop writes finds what holds in every iteration. Running it, where that is
//! possible, finds how often it repeats and what it leaves behind.

use std::mem::{replace, take};

use super::Iterations;
use super::data::Data;
use super::machine::Machine;
use super::memory::{Memory, Root};
use crate::check::{Role, Usage, View};
use crate::hir::{Behavior, BinaryOp, BindingKind, ExprId, ExprKind, Loop, Stmt, StmtKind};
use crate::types::AddressSpace;
use crate::{Definition, Type};

impl Machine<'_> {
    pub fn repeat(&mut self, statement: &Stmt, repeat: &Loop) {
        repeat.init.iter().for_each(|init| self.statement(init));
        let outer = (take(&mut self.frame.breaks), take(&mut self.frame.continues));
        let iterations = self.all_iterations(repeat);
        (self.frame.breaks, self.frame.continues) = outer;
        if let Some(iterations) = iterations
            && !self.is_trying
        {
            self.facts.loops.push((statement.range, iterations));
        }
    }

    fn all_iterations(&mut self, repeat: &Loop) -> Option<Iterations> {
        if let Some(condition) = repeat.condition
            && self.peek(|this| this.value(condition).decision()) == Some(false)
        {
            self.value(condition);
            self.rule_out(repeat.body.range, Some(condition));
            repeat.continuing.iter().for_each(|update| self.skip(update.range));
            return Some(Iterations::Exactly(0));
        }
        let (mut counted, mut ran) = (None, None);
        if self.budget.runs_loops || self.is_trying {
            counted = self
                .peek(|this| this.count_by_stride(repeat))
                .or_else(|| self.peek(|this| this.count_by_header(repeat)));
            let size = repeat.exprs_of_body().len();
            let can_leave = repeat.body.behavior.intersects(Behavior::BREAK | Behavior::RETURN);
            if can_leave || counted.is_none_or(|count| count.saturating_mul(size as u64) < self.steps_left() as u64) {
                ran = self.run_loop(repeat);
            }
        }
        if let Some((iterations, memory)) = ran.take_if(|_| self.is_trying) {
            self.memory = memory;
            return Some(iterations);
        }
        let returns = self.frame.return_count;
        self.forget_writes(repeat.exprs_of_header(self.frame.code).chain(repeat.exprs_of_body()));
        let (left_by_header, _) = self.iterate(repeat);
        let is_left_inside = self.frame.breaks.is_live || self.frame.return_count > returns;
        self.memory = take(&mut self.frame.breaks);
        self.memory.join(left_by_header);
        match (ran, counted) {
            (Some((iterations, memory)), _) => {
                self.memory = memory;
                Some(iterations)
            }
            _ if !self.memory.is_live && !is_left_inside => Some(Iterations::Endless),
            (_, Some(count)) if is_left_inside => Some(Iterations::AtMost(count)),
            (_, count) => count.map(Iterations::Exactly),
        }
    }

    /// One iteration. Returns the memory with which the loop is left at its start, by its condition or by an `if` that
    /// stands for one, and whether control gets past that.
    fn iterate(&mut self, repeat: &Loop) -> (Memory, bool) {
        let earlier = take(&mut self.frame.breaks);
        let (test, rest) = repeat.body.statements.split_at(usize::from(starts_with_test(repeat)));
        if let Some(condition) = repeat.condition {
            self.break_when(condition, false);
        }
        test.iter().for_each(|test| self.statement(test));
        let left = replace(&mut self.frame.breaks, earlier);
        let is_entered = self.memory.is_live;
        self.sequence(rest);
        self.memory.join(take(&mut self.frame.continues));
        match &repeat.continuing {
            Some(continuing) if self.memory.is_live => self.statement(continuing),
            Some(continuing) => self.skip(continuing.range),
            None => {}
        }
        (left, is_entered)
    }

    /// Runs a loop to its end. Returns the memory after it, and leaves the machine's as it was.
    fn run_loop(&mut self, repeat: &Loop) -> Option<(Iterations, Memory)> {
        let frame = &self.frame;
        let before = (frame.returns.clone(), frame.result.clone(), frame.return_count);
        let outcome = self.peek(|this| {
            let (mut after, mut may_have_left, mut count) = (Memory::default(), false, 0);
            loop {
                let (start, decisions, returns) = (this.fork(), this.decisions, this.frame.return_count);
                let (mut left, is_entered) = this.iterate(repeat);
                count += u64::from(is_entered);
                may_have_left |= left.is_live && is_entered;
                let is_header_unknown = left.is_live && this.memory.is_live;
                left.join(take(&mut this.frame.breaks));
                let leaves = left.is_live || this.frame.return_count > returns;
                after.join(left);
                if !this.memory.is_live {
                    return Some((
                        if may_have_left { Iterations::AtMost(count) } else { Iterations::Exactly(count) },
                        after,
                    ));
                }
                this.spend(1);
                let is_blind = leaves && this.decisions == decisions;
                if is_blind
                    || (is_header_unknown && repeat.condition.is_some())
                    || this.memory == start
                    || this.is_exhausted()
                {
                    return None;
                }
                may_have_left |= leaves;
            }
        });
        (self.frame.breaks, self.frame.continues) = Default::default();
        if outcome.is_none() || !self.is_trying {
            (self.frame.returns, self.frame.result, self.frame.return_count) = before;
        }
        outcome
    }

    /// How often the condition of `for (…; i < end; i += stride)` holds, without running it.
    fn count_by_stride(&mut self, repeat: &Loop) -> Option<u64> {
        let (code, checked) = (self.frame.code, self.frame.checked);
        let ExprKind::Binary(comparison, counter, end) = code[code.without_parentheses(repeat.condition?)].kind else {
            return None;
        };
        let (target, operator, stride) = match repeat.continuing.as_ref()?.kind {
            StmtKind::Increment(target, operator) => (target, operator, None),
            StmtKind::Assign { target, operator, value } => (target, operator?, Some(value)),
            _ => return None,
        };
        let scalar =
            checked[counter].ty.scalar().filter(|it| it.is_integer() && checked[counter].ty == Type::Scalar(*it))?;
        if !matches!(code[counter].kind, ExprKind::Local(_)) || code[counter].kind != code[target].kind {
            return None;
        }
        self.forget_writes(repeat.exprs_of_body().chain(repeat.exprs_of_header(code).filter(|&id| id != target)));
        let start = self.value(counter).exact()?.as_int();
        self.forget_root(target);
        let end = self.value(end).exact()?.as_int();
        let stride = stride.map_or(Some(1), |stride| Some(self.value(stride).exact()?.as_int()))?;
        let stride = match operator {
            BinaryOp::Add => stride,
            BinaryOp::Subtract => -stride,
            _ => return None,
        };
        let distance = match comparison {
            BinaryOp::Less if stride > 0 => end - start,
            BinaryOp::LessEqual if stride > 0 => end - start + 1,
            BinaryOp::Greater if stride < 0 => start - end,
            BinaryOp::GreaterEqual if stride < 0 => start - end + 1,
            BinaryOp::NotEqual if (end - start).checked_rem(stride) == Some(0) => (end - start) * stride.signum(),
            _ => return None,
        };
        let count = u64::try_from(u128::try_from(distance).ok()?.div_ceil(stride.unsigned_abs())).ok()?;
        // A counter that wraps around goes on.
        scalar.range().contains(&(start + i128::from(count) * stride)).then_some(count)
    }

    /// How often the condition of a `for` holds, by running only that and its update.
    fn count_by_header(&mut self, repeat: &Loop) -> Option<u64> {
        const MAX_COUNT: u64 = 1024;
        let (condition, update) = repeat.condition.zip(repeat.continuing.as_ref())?;
        for count in 0..=MAX_COUNT {
            if !self.value(condition).decision()? {
                return Some(count);
            }
            self.forget_writes(repeat.exprs_of_body());
            self.statement(update);
        }
        None
    }

    /// Forgets the variables that some code may write.
    fn forget_writes(&mut self, exprs: impl Iterator<Item = ExprId>) {
        let (code, checked) = (self.frame.code, self.frame.checked);
        for (position, id) in exprs.enumerate() {
            self.spend(usize::from(position % 8 == 0));
            match code[id].kind {
                ExprKind::Call(callee, arguments) => {
                    let may_be_pointer = |&&it: &&ExprId| matches!(checked[it].ty, Type::Pointer(_) | Type::Unknown);
                    code[arguments].iter().filter(may_be_pointer).for_each(|&pointer| self.forget_root(pointer));
                    if checked[callee].role != Role::Type
                        && !matches!(code.definition(callee), Some(Definition::Predeclared(_)))
                    {
                        self.memory.forget_privates();
                    }
                }
                _ if checked[id].usage.contains(Usage::WRITE) => self.forget_root(id),
                _ => {}
            }
        }
    }

    /// Forgets the variable that a reference or a pointer leads into, without evaluating it.
    pub fn forget_root(&mut self, id: ExprId) {
        let (code, checked) = (self.frame.code, self.frame.checked);
        let root = code.root_of(id);
        match (code[root].kind, checked[root].role) {
            (ExprKind::Local(local), _) if code[local].kind == BindingKind::Var => {
                self.memory.set(Root::Local(self.frame.level, local), Data::Unknown);
            }
            (ExprKind::Local(local), _) => {
                self.forget_target(&self.frame.locals[local.index()].clone());
                if !matches!(checked[root].ty, Type::Pointer(to) if to.get().space != AddressSpace::Private) {
                    self.memory.forget_privates();
                }
            }
            (_, Role::Reference(View { space, .. })) if space != AddressSpace::Private => {}
            _ => self.memory.forget_privates(),
        }
    }
}

/// Whether it is a `loop` that starts with `if … { break; }`, or with an `else` that does.
fn starts_with_test(repeat: &Loop) -> bool {
    let only_breaks = |statements: &[Stmt]| matches!(statements, [] | [Stmt { kind: StmtKind::Break, .. }]);
    repeat.condition.is_none()
        && repeat.body.statements.first().is_some_and(|first| match &first.kind {
            StmtKind::If { then, otherwise, .. } => {
                let is_bare =
                    |otherwise: &Stmt| matches!(&otherwise.kind, StmtKind::Block(it) if only_breaks(&it.statements));
                only_breaks(&then.statements) && otherwise.as_deref().is_none_or(is_bare)
            }
            _ => false,
        })
}
