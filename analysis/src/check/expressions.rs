//! The ways of asking for an expression: as anything, as a value, as a value of some type, as a constant.

use shaderd_syntax::{Edit, Fix};

use super::{Checker, Operand, Phase, Role, Typed, Usage};
use crate::hir::{ExprId, ExprKind};
use crate::types::{Contents, Scalar};
use crate::{Rule, Type, eval};

impl Checker<'_> {
    /// Checks an expression, whatever it denotes.
    pub(super) fn infer(&mut self, id: ExprId) {
        self.exprs[id.index()] = match self.code[id].kind {
            ExprKind::Missing(pieces) => self.unknown(&self.code[pieces]),
            ExprKind::Literal(scalar, value) => {
                self.require(scalar.gate(), scalar, self.range(id));
                Typed::constant_of(Type::Scalar(scalar), self.code[value].clone())
            }
            ExprKind::Local(local) => self.locals[local.index()].clone(),
            ExprKind::Global(global, template) => self.global(id, global, &self.code[template]),
            ExprKind::Paren(inner) => {
                self.infer(inner);
                self[inner].clone()
            }
            ExprKind::Unary(operator, operand) => self.unary(id, operator, operand),
            ExprKind::Binary(operator, left, right) => self.binary(id, operator, left, right),
            ExprKind::Call(callee, arguments) => self.call(id, callee, &self.code[arguments]),
            ExprKind::Index(base, index) => self.indexing(id, base, index),
            ExprKind::Member(base, member) => self.member(id, base, &self.code[member]),
        };
    }

    /// Checks the parts of an expression that cannot be checked as a whole.
    pub(super) fn unknown(&mut self, parts: &[ExprId]) -> Typed {
        parts.iter().for_each(|&part| self.infer(part));
        Typed::UNKNOWN
    }

    /// Checks a value or a reference, without loading from the reference.
    pub(super) fn place(&mut self, id: ExprId) -> Type {
        self.infer(id);
        if !matches!(self[id].role, Role::Value | Role::Reference(_)) {
            self.wrong_kind(id, "a value");
            self.exprs[id.index()] = Typed::UNKNOWN;
        }
        self[id].ty
    }

    pub(super) fn places(&mut self, ids: &[ExprId]) {
        for &id in ids {
            self.place(id);
        }
    }

    pub(super) fn value(&mut self, id: ExprId) -> Type {
        self.place(id);
        self.load(id)
    }

    /// Applies the load rule to a checked expression.
    pub(super) fn load(&mut self, id: ExprId) -> Type {
        let typed = &mut self.exprs[id.index()];
        let (ty, Role::Reference(_)) = (typed.ty, typed.role) else { return typed.ty };
        typed.usage |= Usage::READ;
        if ty.is_passable() {
            return ty;
        }
        let message = match ty {
            Type::Atomic(..) => "an atomic cannot be read directly; use `atomicLoad(&…)`".into(),
            _ if ty.holds(Contents::ATOMIC) => format!("`{ty}` holds an atomic, so it cannot be read as a whole"),
            _ => format!(
                "`{ty}` has no fixed size, so it cannot be read as a whole\nindex it, or take its address with `&`"
            ),
        };
        let range = self.range(id);
        let fix = matches!(ty, Type::Atomic(1, _)).then(|| Fix::wrap("Use `atomicLoad`", range, "atomicLoad(&", ")"));
        let finding = self.error(Rule::TypeMismatch, id, message).fix(fix);
        let Type::Atomic(1, scalar) = ty else { return Type::Unknown };
        finding.accepted_by("an older wgpu");
        self.exprs[id.index()].ty = Type::Scalar(scalar);
        Type::Scalar(scalar)
    }

    /// Checks a value and makes it concrete.
    pub(super) fn concrete(&mut self, id: ExprId) -> Operand {
        let ty = self.value(id).concrete();
        let operand = self.operand(id, ty);

        // Only a failed conversion takes a value away. naga goes on to try `u32`, then `f32`.
        if let (None, Some(constant), Some(Scalar::I32)) = (&operand.value, self[id].constant(), ty.scalar())
            && self.evaluates(operand.phase)
        {
            let fits = eval::convert(constant, ty.with_scalar(Scalar::U32)).is_ok();
            let is_literal = matches!(self.code[id].kind, ExprKind::Literal(..));
            let fix =
                (is_literal && fits).then(|| Fix::new("Make it a `u32`", [Edit::insert(self.range(id).end(), "u")]));
            self.report.last().note("a whole number without a suffix becomes `i32`").fix(fix).naga_accepts();
            return self.operand(id, ty.with_scalar(if fits { Scalar::U32 } else { Scalar::F32 }));
        }
        operand
    }

    /// Checks a value that has to be a `ty`. `what` names it in the error.
    pub(super) fn expect(&mut self, id: ExprId, ty: Type, what: impl FnOnce() -> String) -> Operand {
        self.place(id);
        self.coerce(id, ty, what)
    }

    /// [`Self::expect`] for an expression that is already checked.
    pub(super) fn coerce(&mut self, id: ExprId, ty: Type, what: impl FnOnce() -> String) -> Operand {
        if !self[id].ty.without_atomic().converts_to(ty) && !self[id].ty.converts_to(ty) {
            self.type_mismatch(id, ty, &what());
            return Operand { id, ty, phase: Phase::Const, value: None };
        }
        if !ty.is_unknown() {
            self.load(id);
        }
        self.operand(id, ty)
    }

    /// Checks an `i32` or a `u32`.
    pub(super) fn integer(&mut self, id: ExprId, what: &str) -> Operand {
        let ty = self.value(id).concrete();
        if matches!(ty, Type::Unknown | Type::Scalar(Scalar::I32 | Scalar::U32)) {
            return self.operand(id, ty);
        }
        self.guess(id, Some(Scalar::I32));
        let fix = matches!(ty, Type::Scalar(_)).then(|| self.conversion(id, Type::U32)).flatten();
        let found = self.described(id);
        self.error(Rule::TypeMismatch, id, format!("{what} must be `i32` or `u32`, but this is {found}")).fix(fix);
        Operand { id, ty: Type::Unknown, phase: Phase::Const, value: None }
    }

    /// Reports a checked expression that is not known by `phase`, and returns whether it is.
    pub(super) fn require_phase(&mut self, id: ExprId, phase: Phase, what: impl std::fmt::Display) -> bool {
        if self[id].phase <= phase || self[id].ty.is_unknown() {
            return true;
        }
        let mut culprit = id;
        while let Some(operand) = self.code.operands(culprit).find(|&operand| self[operand].phase > phase) {
            culprit = operand;
        }
        let expected = if phase == Phase::Const { "constant" } else { "made of constants and overrides" };
        let (reason, declared) = self.why_not_constant(culprit);
        let finding = self.error(Rule::NotConstant, culprit, format!("{what} must be {expected}, but {reason}"));
        finding.declared(declared);
        false
    }

    /// The value of a const-expression of type `i32` or `u32` that is at least `min`.
    pub(super) fn constant_integer(&mut self, id: ExprId, min: u32, what: &str) -> Option<u32> {
        let value = self.integer(id, what).int();
        if !self.require_phase(id, Phase::Const, what) {
            return None;
        }
        let value = value?;
        if value < min.into() {
            self.error(Rule::InvalidArgument, id, format!("{what} must be at least {min}, but this is {value}"));
            return None;
        }
        Some(value as u32)
    }
}
