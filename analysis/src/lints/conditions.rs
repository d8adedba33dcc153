//! Conditions whose outcome is known, the code that they rule out, and loops that never run or never end.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use shaderd_syntax::{Edit, Fix, TextRange};

use super::Linter;
use super::removal::uses_a_binding;
use crate::check::{Phase, Role, Usage};
use crate::hir::{Behavior, BindingKind, Block, ExprId, ExprKind, Loop, Stmt, StmtKind, UnaryOp};
use crate::known::{Budget, Dead, Facts, Iterations, Trust, survey};
use crate::predeclared::Meaning;
use crate::types::Access;
use crate::{Constant, Definition, Rule, Severity, Type};

impl Linter<'_> {
    pub(super) fn conditions(&mut self) {
        let decides = |it: &&Stmt| {
            matches!(it.kind, StmtKind::If { .. } | StmtKind::Switch { .. } | StmtKind::Loop(_) | StmtKind::BreakIf(_))
        };
        let statements: Vec<_> = self.body.block.walk().filter(decides).collect();
        if statements.is_empty() {
            return;
        }
        let (db, item) = (self.db, self.item);
        let facts = survey(db, item, Trust::Constants, Budget::LINTS);
        let literal = LazyCell::new(|| survey(db, item, Trust::Literals, Budget::LINTS));
        // Where a named constant decides, the author has made a switch.
        let accident = |this: &Self, condition| {
            facts.decision(condition).filter(|_| !this.is_switch(condition) && literal.decision(condition).is_some())
        };
        let elses = LazyCell::new(|| -> FxHashSet<TextRange> {
            statements
                .iter()
                .filter_map(|it| {
                    if let StmtKind::If { otherwise, .. } = &it.kind { Some(otherwise.as_ref()?.range) } else { None }
                })
                .collect()
        });
        for &statement in statements.iter().filter(|it| facts.is_reachable(it.range)) {
            match &statement.kind {
                StmtKind::If { condition, then, otherwise } if let Some(outcome) = accident(self, *condition) => {
                    let fix = self.without_test(
                        statement,
                        outcome,
                        then,
                        otherwise.as_deref(),
                        elses.contains(&statement.range),
                    );
                    self.constant_condition(&facts, *condition, fix.filter(|_| self.is_dispensable(*condition)));
                }
                &StmtKind::BreakIf(condition) if accident(self, condition).is_some() => {
                    self.constant_condition(&facts, condition, None)
                }
                StmtKind::Loop(repeat) => {
                    let outcome = repeat.condition.and_then(|condition| accident(self, condition));
                    self.repetition(&facts, statement, repeat, outcome);
                }
                _ => {}
            }
        }
        facts.dead().iter().for_each(|dead| self.dead_branch(&facts, dead, ""));
        if !item.source(db).options(db).overrides.is_empty() {
            let configured = survey(db, item, Trust::Configured, Budget::LINTS);
            let news = configured.dead().iter().filter(|dead| facts.is_reachable(dead.range));
            news.for_each(|dead| self.dead_branch(&configured, dead, " with the overrides as configured"));
        }
    }

    /// Whether a condition is just the name of a `let`.
    fn is_switch(&self, condition: ExprId) -> bool {
        match self.code[condition].kind {
            ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Not, inner) => self.is_switch(inner),
            ExprKind::Local(local) => self.code[local].kind == BindingKind::Let,
            _ => false,
        }
    }

    /// Such as "the condition is always false: `4i > 8i`".
    fn reason(&self, facts: &Facts, condition: ExprId) -> String {
        let show = |id: ExprId| {
            let (known, typed) = (facts.value(id).filter(|it| it.is_exact()), &self.checked[id]);
            let value = known.map(|it| it.value.clone()).or_else(|| typed.used_value())?;
            Some(Constant { ty: typed.used_type(), value: &value }.to_string())
        };
        let (inner, value) = (self.code.without_parentheses(condition), show(condition).unwrap_or_default());
        match (self.code[inner].kind, self.code.word(inner)) {
            (ExprKind::Local(_) | ExprKind::Global(..), Some((name, _))) => {
                format!("`{name}` is always `{value}` here")
            }
            _ if self.checked[condition].ty != Type::BOOL => format!("the selector is always `{value}`"),
            (ExprKind::Binary(operator, left, right), _) if operator.is_comparison() => match (show(left), show(right))
            {
                (Some(left), Some(right)) => {
                    format!("the condition is always {value}: it is `{left} {operator} {right}`")
                }
                _ if self.checked[left].used_type() == Type::U32 => {
                    format!("the condition is always {value}, for every `u32`")
                }
                _ => format!("the condition is always {value}"),
            },
            _ => format!("the condition is always {value}"),
        }
    }

    fn constant_condition(&mut self, facts: &Facts, condition: ExprId, fix: Option<Fix>) {
        let reason = self.reason(facts, condition);
        let is_toggle = self.is_literal(condition);
        let finding = self.report.add(Rule::ConstantCondition, self.code[condition].range, reason).fix(fix);
        // Nobody writes `if false` by accident.
        if is_toggle {
            finding.severity = Severity::Hint;
        }
    }

    fn is_literal(&self, id: ExprId) -> bool {
        matches!(self.code[self.code.without_parentheses(id)].kind, ExprKind::Literal(..))
    }

    /// Leaves only the branch that is taken, in its braces, since they are its scope.
    fn without_test(
        &self,
        whole: &Stmt,
        outcome: bool,
        then: &Block,
        otherwise: Option<&Stmt>,
        follows_else: bool,
    ) -> Option<Fix> {
        let (start, end) = (whole.range.start(), whole.range.end());
        // An attribute of the statement would be lost.
        if self.code.filters.iter().any(|filter| filter.range.start() == start) {
            return None;
        }
        let kept = if outcome { Some(then.range) } else { otherwise.map(|it| it.range) };
        let edits = match kept {
            Some(kept) => [TextRange::new(start, kept.start()), TextRange::new(kept.end(), end)]
                .into_iter()
                .filter(|it| !it.is_empty())
                .map(|it| Edit::replace(it, ""))
                .collect(),
            None => vec![Edit::replace(whole.range, if follows_else { "{}" } else { "" })],
        };
        let is_safe = edits.iter().all(|edit| !uses_a_binding(self.db, self.item, self.code, edit.range));
        is_safe.then(|| {
            Fix::new(if kept.is_some() { "Keep only the branch that is taken" } else { "Remove the `if`" }, edits)
        })
    }

    fn dead_branch(&mut self, facts: &Facts, &Dead { range, cause }: &Dead, caveat: &str) {
        let reason =
            cause.map_or("control never gets past the statement before it".into(), |cause| self.reason(facts, cause));
        let cause = cause.map(|cause| self.code[cause].range);
        let finding = self.report.add(Rule::DeadBranch, range, format!("this never runs{caveat}, since {reason}"));
        if let Some(cause) = cause {
            finding.see(cause, "decided here");
        }
    }

    /// `outcome` is that of the loop's condition, if it is always the same by accident.
    fn repetition(&mut self, facts: &Facts, statement: &Stmt, repeat: &Loop, outcome: Option<bool>) {
        let keyword = TextRange::at(statement.range.start(), 4.into());
        let range = repeat.condition.map_or(keyword, |condition| self.code[condition].range);
        // A discarded fragment may be stopped at any time.
        let discards = || repeat.body.walk().any(|it| matches!(it.kind, StmtKind::Discard));
        match (facts.iterations(statement), repeat.condition, outcome) {
            (_, Some(condition), Some(false)) => {
                let reason = self.reason(facts, condition).replacen("always ", "", 1);
                let has_idle_start = repeat.init.as_ref().is_none_or(|init| match &init.kind {
                    StmtKind::Declare(_, binding) => binding.initializer.is_none_or(|it| self.is_dispensable(it)),
                    _ => false,
                });
                let is_removable = has_idle_start
                    && self.is_dispensable(condition)
                    && !uses_a_binding(self.db, self.item, self.code, statement.range);
                let fix = is_removable.then(|| Fix::new("Remove the loop", [Edit::replace(statement.range, "")]));
                self.report
                    .add(Rule::LoopNeverRuns, range, format!("this loop never runs, since at its start {reason}"))
                    .fix(fix);
            }
            (Some(Iterations::Endless), condition, _) if !discards() => {
                let reason =
                    condition.map_or("control never gets to a way out of it".into(), |it| self.reason(facts, it));
                self.report.add(Rule::EndlessLoop, range, format!("this loop never ends, since {reason}"));
            }
            (_, Some(condition), Some(true)) if !self.is_literal(condition) => {
                self.constant_condition(facts, condition, None);
            }
            (None, Some(condition), _) if self.is_stuck(repeat, condition) && !discards() => {
                self.report.add(
                    Rule::EndlessLoop,
                    range,
                    "once it starts, this loop never ends, since nothing in it changes its condition",
                );
            }
            _ => {}
        }
    }

    /// Whether only its condition can end a loop, and that reads nothing which can change.
    fn is_stuck(&self, repeat: &Loop, condition: ExprId) -> bool {
        let (code, checked) = (self.code, self.checked);
        let may_change = |variable: ExprKind| {
            let is_of_it = |id: ExprId| code[code.root_of(id)].kind == variable;
            let may_write = |id: ExprId| {
                checked[id].usage.contains(Usage::WRITE)
                    || matches!(checked[id].ty, Type::Pointer(_))
                    || matches!(code[id].kind, ExprKind::Unary(UnaryOp::AddressOf, _))
            };
            repeat.exprs_of_header(code).chain(repeat.exprs_of_body()).any(|id| may_write(id) && is_of_it(id))
        };
        let is_fixed = |id: ExprId| match (code[id].kind, code.definition(id), checked[id].role) {
            (_, Some(Definition::Predeclared(it)), _) => {
                !matches!(it.meaning, Meaning::Function(builtin) if !builtin.family().is_const)
            }
            _ if matches!(checked[id].ty, Type::Pointer(_) | Type::Unknown) => false,
            (kind @ ExprKind::Local(_), _, Role::Reference(_)) => !may_change(kind),
            (ExprKind::Global(..), _, Role::Reference(view)) => view.access == Access::Read,
            _ => true,
        };
        !repeat.body.behavior.intersects(Behavior::BREAK | Behavior::RETURN)
            && checked[condition].phase == Phase::Runtime
            && code.subtree(condition).all(is_fixed)
    }
}
