//! Statements.

use rustc_hash::FxHashMap;
use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use super::{Checker, Part, Phase, Role, Signature, Typed, Usage, View};
use crate::hir::{BinaryOp, BindingKind, Block, Case, ExprId, ExprKind, Stmt, StmtKind, UnaryOp};
use crate::names::Definition;
use crate::predeclared::{Meaning, Predeclared};
use crate::types::{Access, AddressSpace, Contents};
use crate::{Rule, Type};

impl Checker<'_> {
    pub(super) fn block(&mut self, block: &Block) {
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
                    self.locals[local.index()] = typed;
                }
            }
            &StmtKind::Assign { target, operator: None, value } => {
                let ty = self.target(target, Usage::WRITE);
                self.expect(value, ty, || "the value assigned".into());
            }
            &StmtKind::Assign { target, operator: Some(operator), value } => {
                self.compound_assignment(target, operator, value)
            }
            &StmtKind::Increment(target, operator) => self.increment(target, operator),
            &StmtKind::Ignore(value) => _ = self.concrete(value),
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

    /// Checks what is written to, and returns its type.
    fn target(&mut self, target: ExprId, usage: Usage) -> Type {
        let ty = self.place(target);
        self.exprs[target.index()].usage = usage;
        let (rule, problem) = match self[target].role {
            _ if ty.is_unknown() => return ty,
            Role::Reference(View { access: Access::Read, space, .. }) => (
                Rule::Immutable,
                match space {
                    AddressSpace::Storage => {
                        "this storage buffer is read-only; to write to it, declare it `<storage, read_write>`".into()
                    }
                    AddressSpace::Handle => "a texture or sampler cannot be assigned to".into(),
                    _ => format!("`{space}` memory is read-only"),
                },
            ),
            Role::Reference(View { part: Part::Swizzle(packed), .. }) if repeats_a_component(ty, packed) => {
                (Rule::Immutable, "a swizzle that is assigned to cannot repeat a component".into())
            }
            Role::Reference(_) if ty.is_constructible() => return ty,
            Role::Reference(_) if matches!(ty, Type::Atomic(..)) => (
                Rule::TypeMismatch,
                "an atomic cannot be written directly; use `atomicStore`, `atomicAdd` or the like".into(),
            ),
            Role::Reference(_) => {
                let why = if ty.holds(Contents::ATOMIC) { "holds an atomic" } else { "has no fixed size" };
                (Rule::TypeMismatch, format!("`{ty}` {why}, so it cannot be assigned as a whole"))
            }
            _ => {
                self.not_a_variable(target, Rule::Immutable, "assign to");
                return Type::Unknown;
            }
        };
        let declared = self.declaration_of(self.root(target)).map(|span| (span, "declared here".into()));
        self.error(rule, target, problem).related.extend(declared);
        Type::Unknown
    }

    /// The expression that a chain of accesses starts from.
    fn root(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Paren(base)
        | ExprKind::Index(base, _)
        | ExprKind::Member(base, _)
        | ExprKind::Unary(UnaryOp::Dereference, base) = self.code[id].kind
        {
            id = base;
        }
        id
    }

    /// Reports a checked value where `action` needs a variable.
    pub(super) fn not_a_variable(&mut self, id: ExprId, rule: Rule, action: &str) {
        let root = self.root(id);
        let (Some((name, _)), Some(kind), Some(declared)) =
            (self.code.word(root), self.kind_of(root), self.declaration_of(root))
        else {
            self.error(rule, id, format!("cannot {action} this, since it is a value and not a variable"));
            return;
        };
        // Every further use has the same cause.
        if let Some(first) = self
            .report
            .findings
            .iter_mut()
            .rev()
            .take(64)
            .find(|it| it.rule == rule && it.related.first().is_some_and(|it| it.0 == declared))
        {
            first.see(self.code[id].range, "and here");
            return;
        }
        let (advice, fix) = match (self.code[root].kind, self[id].ty) {
            (_, Type::Pointer(_)) if rule == Rule::Immutable => (
                format!("to write through the pointer, use `*{name}`"),
                Some(Fix::new("Follow the pointer with `*`", [Edit::insert(self.range(id).start(), "*")])),
            ),
            (_, Type::Pointer(_)) => ("it is a pointer already".into(), None),
            (ExprKind::Local(local), _) if self.code[local].kind == BindingKind::Parameter => {
                (format!("copy it into a variable first, as in `var copy = {name};`, or take a pointer"), None)
            }
            (ExprKind::Local(local), _) => {
                let keyword =
                    TextRange::at(self.code[local].range.start(), TextSize::of(&self.code[local].kind.to_string()));
                (
                    "declare it with `var`".into(),
                    Some(Fix::new(format!("Declare `{name}` with `var`"), [Edit::replace(keyword, "var")])),
                )
            }
            _ => ("only a `var` is a place in memory".into(), None),
        };
        let finding = self.error(rule, id, format!("cannot {action} `{name}`, since it is {kind}"));
        finding.note(advice).fix(fix).related(declared, "declared here");
    }

    fn compound_assignment(&mut self, target: ExprId, operator: BinaryOp, value: ExprId) {
        let types = [self.target(target, Usage::READ | Usage::WRITE), self.value(value)];
        let result = self.apply(target, operator, [target, value], types).ty;
        if !result.converts_to(types[0]) {
            let message = format!(
                "`{} {operator} {}` gives `{result}`, which cannot be stored back",
                types[0],
                types[1].concrete()
            );
            self.report.add(Rule::TypeMismatch, self.range(target).cover(self.range(value)), message);
        }
    }

    fn increment(&mut self, target: ExprId, operator: BinaryOp) {
        let ty = self.target(target, Usage::READ | Usage::WRITE);
        let is_swizzle = matches!(self[target].role, Role::Reference(View { part: Part::Swizzle(_), .. }));
        if !ty.is_unknown() && (is_swizzle || !matches!(ty, Type::Scalar(scalar) if scalar.is_integer())) {
            let what = if is_swizzle { "a swizzle".into() } else { format!("`{ty}`") };
            self.error(
                Rule::TypeMismatch,
                target,
                format!("`{operator}{operator}` is only for integers; for {what}, write `{operator}= 1`"),
            );
        }
    }

    fn call_statement(&mut self, call: ExprId) {
        self.infer(call);
        let ExprKind::Call(callee, _) = self.code[call].kind else { return };
        let ExprKind::Global(global, _) = self.code[callee].kind else { return };
        let must_use = match (self.code[global].definition, self.signatures[global.index()]) {
            (Definition::Predeclared(&Predeclared { meaning: Meaning::Function(builtin), .. }), _) => {
                builtin.family().must_use
            }
            (_, Signature::Function(function)) => function.must_use,
            _ => true,
        };
        if must_use && !self[call].ty.is_unknown() {
            let fix = Fix::new("Discard the result with `_ =`", [Edit::insert(self.range(call).start(), "_ = ")]);
            self.error(Rule::UnusedResult, call, format!("the result of `{}` must be used", self.code[global].name))
                .fix(fix);
        }
    }

    fn return_statement(&mut self, statement: &Stmt, value: Option<ExprId>) {
        let Some(function) = self.function else { return };
        match (value, function.result) {
            (Some(value), Some(ty)) => _ = self.expect(value, ty, || "the value returned".into()),
            (Some(value), None) => {
                let ty = self.value(value).concrete();
                if !function.incomplete {
                    let example = if ty.is_unknown() { "Type".into() } else { ty.to_string() };
                    self.error(
                        Rule::TypeMismatch,
                        value,
                        format!("this function returns nothing; to return a value, declare it with `-> {example}`"),
                    );
                }
            }
            (None, Some(ty)) => {
                _ = self.report.add(Rule::MissingReturn, statement.range, format!("this function must return `{ty}`"))
            }
            (None, None) => {}
        }
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) {
        let code = self.code;
        let values = || cases.iter().flat_map(|case| &code[case.values]).copied();
        let types: Vec<Type> = std::iter::once(selector).chain(values()).map(|id| self.value(id)).collect();
        let mut ty = types.iter().copied().find(|&ty| ty == Type::I32 || ty == Type::U32).unwrap_or(Type::I32);
        if types[0].is_unknown()
            || self.coerce(selector, ty, || "a `switch`'s selector".into()).phase != self[selector].phase
        {
            ty = Type::Unknown;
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

fn repeats_a_component(ty: Type, packed: u8) -> bool {
    let size = ty.as_sized().map_or(1, |(size, _)| size);
    (0..size).fold(0u8, |chosen, index| chosen | 1 << (packed >> (2 * index) & 3)).count_ones() < size.into()
}
