//! Statements.

use rustc_hash::FxHashMap;
use shaderd_syntax::{Edit, Fix};

use super::{Checker, Phase, Signature, Typed};
use crate::hir::{BindingKind, Block, Case, ExprId, ExprKind, Stmt, StmtKind};

use crate::{Rule, Type};

impl Checker<'_> {
    pub(super) fn body(&mut self, body: &Block) {
        let parameters = self.function.iter().flat_map(|function| &function.parameters);
        self.locals.iter_mut().zip(parameters).for_each(|(local, parameter)| *local = Typed::runtime(parameter.ty));
        self.body_start = body.range.start();
        self.block(body);
    }

    fn block(&mut self, block: &Block) {
        self.db.unwind_if_revision_cancelled();
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declare(local, binding) => {
                let typed = match binding.kind {
                    BindingKind::Const => self.constant(binding),
                    BindingKind::Var => {
                        let variable = self.variable(binding);
                        Typed::reference(variable.ty, variable.space, variable.access)
                    }
                    _ => self.immutable(binding),
                };
                if let Some(local) = local {
                    let assumed = self.assumed.filter(|guess| guess.local == *local);
                    self.locals[local.index()] = Typed { ty: assumed.map_or(typed.ty, |guess| guess.ty), ..typed };
                }
            }
            &StmtKind::Assign { target, operator, value } => self.assignment(target, operator, value),
            &StmtKind::Increment(target, operator) => self.increment(target, operator),
            &StmtKind::Ignore(value) => {
                let ty = self.value(value);
                self.check_length(ty, self.range(value));
            }
            &StmtKind::Call(call) => self.call_statement(call),
            StmtKind::If { condition, then, otherwise } => {
                self.condition(*condition);
                self.block(then);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
            }
            StmtKind::Switch { selector, cases } => self.switch(*selector, cases),
            StmtKind::Loop(repeat) => {
                repeat.init.iter().for_each(|init| self.statement(init));
                repeat.condition.iter().for_each(|&condition| self.condition(condition));
                self.block(&repeat.body);
                repeat.continuing.iter().for_each(|continuing| self.statement(continuing));
            }
            &StmtKind::BreakIf(condition) => self.condition(condition),
            &StmtKind::Return(value) => self.return_statement(statement, value),
            &StmtKind::ConstAssert(condition) => self.const_assert(condition),
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {}
        }
    }

    fn condition(&mut self, condition: ExprId) {
        self.expect(condition, Type::BOOL, || "a condition".into());
    }

    pub(super) fn const_assert(&mut self, condition: ExprId) {
        let holds = self.expect(condition, Type::BOOL, || "an assertion".into()).value;
        if self.require_phase(condition, Phase::Const, "an assertion") && holds.is_some_and(|holds| !holds.as_bool()) {
            let sides = match self.code[self.code.without_parentheses(condition)].kind {
                ExprKind::Binary(operator, left, right) if operator.is_comparison() => self[left]
                    .constant()
                    .zip(self[right].constant())
                    .map(|(left, right)| format!(": `{left} {operator} {right}`")),
                _ => None,
            };
            self.error(Rule::ConstAssert, condition, format!("this assertion is false{}", sides.unwrap_or_default()));
        }
    }

    fn call_statement(&mut self, call: ExprId) {
        self.infer(call);
        let ExprKind::Call(callee, _) = self.code[call].kind else { return };
        let ExprKind::Global(global, _) = self.code[callee].kind else { return };
        let (must_use, is_pure) = match (self.code[global].definition.builtin(), self.signatures[global.index()]) {
            (Some(builtin), _) => (builtin.family().must_use, builtin.family().collective.is_none()),
            (_, Signature::Function(function)) => (function.must_use, false),
            _ => (true, true),
        };
        if must_use && !self[call].ty.is_unknown() {
            let (name, start) = (&self.code[global].name, self.range(call).start());
            let finding = self.error(Rule::UnusedResult, call, format!("the result of `{name}` must be used"));
            match is_pure {
                true => finding.note("it changes nothing, and only gives a value"),
                false => finding.fix(Fix::new("Discard the result with `_ =`", [Edit::insert(start, "_ = ")])),
            };
        }
    }

    fn return_statement(&mut self, statement: &Stmt, value: Option<ExprId>) {
        let Some(function) = self.function else { return };
        match (value, function.result) {
            (Some(value), Some(ty)) => _ = self.expect(value, ty, || "the value returned".into()),
            (Some(value), None) if function.incomplete => _ = self.value(value),
            (Some(value), None) => self.unexpected_result(value),
            (None, Some(Type::Unknown) | None) => {}
            (None, Some(ty)) => {
                self.report.add(Rule::MissingReturn, statement.range, format!("this function must return `{ty}`"));
            }
        }
    }

    fn unexpected_result(&mut self, value: ExprId) {
        let (ty, at) = (self.value(value).concrete(), self.body_start);
        let finding = self.error(Rule::TypeMismatch, value, "this function is declared to return nothing");
        if !ty.is_unknown() {
            let fix = Fix::new(format!("Declare it to return `{ty}`"), [Edit::insert(at, format!("-> {ty} "))]);
            finding.note(format!("to return this, write `-> {ty}` after its parameters")).fix(fix);
        }
        self.report.merge_last();
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) {
        const MAX_CASES: usize = 16_383;
        let code = self.code;
        let values = || cases.iter().flat_map(|case| &code[case.values]).copied();
        let types: Vec<Type> = std::iter::once(selector).chain(values()).map(|id| self.value(id)).collect();
        let mut ty = types.iter().copied().find(|&ty| ty == Type::I32 || ty == Type::U32).unwrap_or(Type::I32);
        if types[0].is_unknown()
            || self.coerce(selector, ty, || "a `switch`'s selector".into()).phase != self[selector].phase
        {
            ty = Type::Unknown;
        }
        if cases.len() > MAX_CASES {
            self.error(Rule::Limit, selector, format!("a `switch` can have at most {MAX_CASES} cases")).naga_accepts();
        }
        let mut taken = FxHashMap::default();
        for id in values() {
            let value = self.coerce(id, ty, || "like the selector, a `case`".into()).int();
            if self.require_phase(id, Phase::Const, "a `case`")
                && let Some((value, first)) =
                    value.and_then(|value| Some((value, taken.insert(value, self.range(id))?)))
            {
                self.error(Rule::InvalidSwitch, id, format!("there is already a `case` for {value}"))
                    .see(first, "the first is here");
            }
        }
        cases.iter().for_each(|case| self.block(&case.body));
    }
}
