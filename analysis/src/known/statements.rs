//! Statements. Where a condition is not known, both ways are taken and their memories joined.

use std::mem::{replace, take};

use shaderd_syntax::TextRange;

use super::data::Data;
use super::machine::Machine;
use super::memory::{Memory, Place, Root};
use super::runtime::{self, Operand};
use super::{Dead, Trust};
use crate::Value;
use crate::check::{Role, View};
use crate::hir::{Behavior, BinaryOp, Binding, BindingKind, Block, Case, ExprId, LocalId, Stmt, StmtKind};
use crate::types::AddressSpace;

impl Machine<'_> {
    pub fn block(&mut self, block: &Block) {
        self.sequence(&block.statements);
    }

    pub fn sequence(&mut self, statements: &[Stmt]) {
        self.depth += 1;
        for (index, statement) in statements.iter().enumerate() {
            if !self.memory.is_live {
                let range = statement.range.cover(statements[statements.len() - 1].range);
                match statements[..index].last() {
                    Some(before) if before.behavior.contains(Behavior::NEXT) => self.rule_out(range, None),
                    _ => self.skip(range),
                }
                break;
            }
            self.statement(statement);
        }
        self.depth -= 1;
    }

    pub fn skip(&mut self, range: TextRange) {
        if !self.is_trying {
            self.facts.skipped.push(range);
        }
    }

    pub fn rule_out(&mut self, range: TextRange, cause: Option<ExprId>) {
        self.skip(range);
        if !self.is_trying {
            self.facts.dead.push(Dead { range, cause });
        }
    }

    pub fn decide(&mut self, condition: ExprId) -> Option<bool> {
        let decision = self.value(condition).decision();
        self.decisions += usize::from(decision.is_some());
        decision
    }

    /// Leaves the loop if `condition` is `leaves`.
    pub fn break_when(&mut self, condition: ExprId, leaves: bool) {
        let leaving = match self.decide(condition) {
            Some(outcome) if outcome == leaves => take(&mut self.memory),
            Some(_) => return,
            None => self.fork(),
        };
        self.frame.breaks.join(leaving);
    }

    pub fn statement(&mut self, statement: &Stmt) {
        self.db.unwind_if_revision_cancelled();
        self.spend(1);
        if self.is_exhausted() {
            self.memory = Memory::default();
            return;
        }
        match &statement.kind {
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declare(Some(local), binding) => self.declare(*local, binding),
            &StmtKind::Assign { target, operator, value } => self.assign(target, operator, |this| this.operand(value)),
            &StmtKind::Increment(target, operator) => {
                let ty = self.frame.checked[target].ty;
                self.assign(target, Some(operator), |_| Operand { ty, data: Some(Value::Int(1)).into() });
            }
            &StmtKind::Ignore(value) | &StmtKind::Call(value) => _ = self.value(value),
            StmtKind::If { condition, then, otherwise } => self.branch(*condition, then, otherwise.as_deref()),
            StmtKind::Switch { selector, cases } => self.switch(*selector, cases),
            StmtKind::Loop(repeat) => self.repeat(statement, repeat),
            StmtKind::Break => self.frame.breaks.join(take(&mut self.memory)),
            &StmtKind::BreakIf(condition) => self.break_when(condition, true),
            StmtKind::Continue => self.frame.continues.join(take(&mut self.memory)),
            StmtKind::Return(value) => {
                let result = value.map_or(Data::Unknown, |value| self.value(value));
                self.leave_with(result);
            }
            // An invocation goes on after `discard`, as a helper.
            StmtKind::Declare(None, _) | StmtKind::Discard | StmtKind::ConstAssert(_) => {}
        }
    }

    fn declare(&mut self, local: LocalId, binding: &Binding) {
        let typed = &self.frame.checked[local];
        let is_type_sure =
            !typed.ty.is_unknown() && (self.frame.is_plain || binding.ty.is_none_or(|ty| self.trusts_expression(ty)));
        let place = Place::of(Root::Local(self.frame.level, local), typed.ty);
        let data = match (binding.kind, binding.initializer) {
            (BindingKind::Const, Some(initializer)) => {
                let is_trusted = self.trust > Trust::Literals && self.trusts_expression(initializer);
                typed.value.clone().filter(|_| is_trusted).into()
            }
            (_, Some(initializer)) => self.value(initializer),
            (_, None) => place.as_ref().and_then(|_| Value::zero(typed.ty)).into(),
        };
        // Writes through a pointer must be followed, whatever its type is called.
        let data = if is_type_sure || matches!(data, Data::Pointer(_)) { data } else { Data::Unknown };
        match (binding.kind, place) {
            (BindingKind::Var, Some(place)) => self.store(&place, data),
            (BindingKind::Var, None) => {}
            _ => self.frame.locals[local.index()] = data,
        }
    }

    fn assign(&mut self, target: ExprId, operator: Option<BinaryOp>, value: impl FnOnce(&mut Self) -> Operand) {
        let typed = &self.frame.checked[target];
        let Some(place) = self.place(target) else {
            value(self);
            match typed.role {
                Role::Reference(View { space: AddressSpace::Private, .. }) => self.memory.forget_privates(),
                Role::Reference(_) => {}
                _ => self.forget_root(target),
            }
            return;
        };
        let before = operator.map(|_| self.load(&place));
        let value = value(self);
        let new = match operator.zip(before) {
            None => value.data,
            // Compilers disagree on whether the target is read before a call on the right writes to it.
            Some((_, before)) if before != self.load(&place) => Data::Unknown,
            Some((operator, data)) => runtime::binary(operator, [Operand { ty: typed.ty, data }, value], typed.ty),
        };
        self.store(&place, new);
    }

    fn branch(&mut self, condition: ExprId, then: &Block, otherwise: Option<&Stmt>) {
        self.depth += 1;
        match self.decide(condition) {
            Some(true) => {
                self.block(then);
                if let Some(otherwise) = otherwise {
                    self.rule_out(otherwise.range, Some(condition));
                }
            }
            Some(false) => {
                self.rule_out(then.range, Some(condition));
                if let Some(otherwise) = otherwise {
                    self.statement(otherwise);
                }
            }
            None => {
                let before = self.fork();
                self.block(then);
                let after = replace(&mut self.memory, before);
                if let Some(otherwise) = otherwise {
                    self.statement(otherwise);
                }
                self.memory.join(after);
            }
        }
        self.depth -= 1;
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) {
        let (code, selected) = (self.frame.code, self.value(selector));
        let mut is_sure = !selected.is_unknown();
        let mut matching = None;
        for (index, case) in cases.iter().enumerate().filter(|_| !selected.is_unknown()) {
            for &value in &code[case.values] {
                let value = self.value(value);
                is_sure &= !value.is_unknown();
                matching = matching.or((value == selected).then_some(index));
            }
        }
        let taken = matching.or_else(|| cases.iter().position(|case| case.is_default && is_sure));
        self.decisions += usize::from(taken.is_some());
        let (before, outer) = (take(&mut self.memory), take(&mut self.frame.breaks));
        for (index, case) in cases.iter().enumerate() {
            if taken.is_some_and(|taken| taken != index) {
                self.rule_out(case.body.range, Some(selector));
            } else {
                self.spend(before.len());
                self.memory = before.clone();
                self.block(&case.body);
                self.frame.breaks.join(take(&mut self.memory));
            }
        }
        self.memory = replace(&mut self.frame.breaks, outer);
    }
}
