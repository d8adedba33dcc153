//! What to say when types do not fit.

use shaderd_syntax::{Fix, TextRange};

use super::Checker;
use crate::builtins::{Call, Mismatch, Overload};
use crate::finding::Finding;
use crate::hir::{BinaryOp, ExprId, ExprKind};
use crate::types::Scalar;
use crate::words::counted;
use crate::{Rule, Type};

impl Checker<'_> {
    /// The type of a checked expression, as a phrase.
    pub(super) fn described(&self, id: ExprId) -> String {
        match self[id].ty {
            Type::Scalar(Scalar::AbstractInt) => "an integer".into(),
            Type::Scalar(Scalar::AbstractFloat) => "a float".into(),
            ty => format!("`{}`", ty.concrete()),
        }
    }

    pub(super) fn type_mismatch(&mut self, id: ExprId, expected: Type, what: &str) {
        let found = self[id].ty;
        // Only a constant is likely to be meant for every component.
        let is_splat = matches!((found, expected), (Type::Scalar(_), Type::Vector(..)));
        let fix = self.conversion(id, expected).filter(|_| !is_splat || self[id].value.is_some());
        if fix.is_none() && self.is_unloaded_atomic(id) {
            return;
        }
        self.guess(id, expected.without_pointer().scalar());
        let message = format!("{what} must be `{expected}`, but this is {}", self.described(id));
        self.error(Rule::TypeMismatch, id, message).fix(fix).advise(resizing(found, expected));
    }

    /// Reports an atomic where its value was meant, and returns whether it is one.
    fn is_unloaded_atomic(&mut self, id: ExprId) -> bool {
        matches!(self[id].ty, Type::Atomic(..)) && self.load(id).is_unknown()
    }

    pub(super) fn operator_mismatch(&mut self, operator: BinaryOp, left: ExprId, right: ExprId, is_assignment: bool) {
        let (a, b) = (self[left].ty, self[right].ty);
        self.guess(left, b.scalar());
        self.guess(right, a.scalar());
        let meant = meant_operands(operator, a, b, is_assignment);
        let fix = meant.and_then(|types| self.conversions(&[left, right], &types));
        let advice = match (a, b) {
            _ if operator.is_shift() && meant.is_some() => "the amount of a shift is a `u32` for each component",
            (Type::Pointer(_), _) | (_, Type::Pointer(_)) => "follow a pointer with `*` to get its value",
            _ if operator == BinaryOp::Xor && a.scalar() == Some(Scalar::Bool) => "for booleans, use `!=`",
            _ if operator == BinaryOp::Xor && a.scalar().is_some_and(Scalar::is_float) => "for a power, use `pow`",
            (Type::Vector(_, Scalar::Bool), _) if operator.short_circuits() => {
                "reduce a vector with `all(…)` or `any(…)`, or use `&` and `|`"
            }
            (Type::Matrix { columns, .. }, Type::Vector(size, _)) if size + 1 == columns => {
                "add a component to the vector: 1 for a position, 0 for a direction"
            }
            (Type::Matrix { .. }, Type::Scalar(_)) if operator == BinaryOp::Divide => "multiply by the reciprocal",
            _ if a.scalar() != b.scalar()
                && operator.accepts(a.with_scalar(Scalar::I32), b.with_scalar(Scalar::I32)) =>
            {
                "WGSL never converts between concrete types by itself"
            }
            _ if meant.is_some() => "only arithmetic mixes a vector with a scalar",
            _ => "",
        };
        let symbol = format!("{operator}{}", if is_assignment { "=" } else { "" });
        let message = format!("`{symbol}` cannot be applied to {} and {}", self.described(left), self.described(right));
        let finding = self.report.add(Rule::NoOverload, self.between(left, right), message);
        finding.fix(fix).advise(Some(advice).filter(|advice| !advice.is_empty()));
    }

    /// The whole of a binary expression if it is short. Else the part around its operator.
    pub(super) fn between(&self, left: ExprId, right: ExprId) -> TextRange {
        let nearest = |id: ExprId, is_left| match self.code[id].kind {
            ExprKind::Binary(_, _, inner) if is_left => inner,
            ExprKind::Binary(_, inner, _) => inner,
            _ => id,
        };
        self.range(nearest(left, true)).cover(self.range(nearest(right, false)))
    }

    /// Reports a call that no overload fits, on the argument that keeps the closest one from fitting.
    pub(super) fn call_mismatch(
        &mut self,
        id: ExprId,
        name: &str,
        call: Call,
        overloads: &'static [Overload],
        ids: &[ExprId],
    ) {
        const SHOWN: usize = 3;
        if self.code.is_damaged(self.range(id)) {
            return;
        }
        let mismatches = call.mismatches(overloads);
        let Some(closest) = mismatches.first() else {
            self.error(Rule::NoOverload, id, format!("`{name}` cannot give `{}`", call.explicit.unwrap_or_default()));
            return;
        };
        let finding = match closest.overload.arity().contains(&ids.len()) {
            true => self.wrong_argument(name, call, overloads, closest, ids),
            false => Some(self.wrong_count(id, name, overloads, closest.overload, ids.len())),
        };
        // The one overload of `f32(…)` says nothing.
        if let Some(finding) = finding.filter(|_| overloads.len() > 1 || call.explicit.is_none()) {
            if name == "select" && call.arguments.first().and_then(|ty| ty.scalar()) == Some(Scalar::Bool) {
                finding.note("the condition comes last: `select(if_false, if_true, condition)`");
            } else if let ([Type::Matrix { .. }], true) = (call.arguments, name.starts_with("mat")) {
                finding.note("to resize a matrix, build it from columns: `mat3x3f(m[0].xyz, m[1].xyz, m[2].xyz)`");
            }
            finding.note(if mismatches.len() == 1 { "it is declared as:" } else { "the closest overloads are:" });
            for mismatch in mismatches.iter().take(SHOWN) {
                finding.note(format!("  {}", mismatch.overload.signature(name)));
            }
        }
    }

    fn wrong_argument(
        &mut self,
        name: &str,
        call: Call,
        overloads: &'static [Overload],
        closest: &Mismatch,
        ids: &[ExprId],
    ) -> Option<&mut Finding> {
        let (wrong, meant) = (closest.wrong.first()?, self.meant_types(call, overloads, ids));
        let changed = meant.as_ref().and_then(|meant| (0..ids.len()).find(|&at| meant[at] != call.arguments[at]));
        let (index, expected) = match changed.zip(meant.as_ref()) {
            Some((index, meant)) if index < wrong.argument => (index, format!("`{}`", meant[index])),
            None if self.is_unloaded_atomic(ids[wrong.argument]) => return None,
            _ => (wrong.argument, wrong.expected.clone()),
        };
        self.guess(ids[index], meant.as_ref().map(|meant| meant[index]).or(wrong.conversion).and_then(Type::scalar));
        let fix = meant.and_then(|meant| self.conversions(ids, &meant));
        let (parameter, found) = (closest.overload.parameters[index].name, self.described(ids[index]));
        let message =
            format!("argument {} of `{name}` (`{parameter}`) must be {expected}, but this is {found}", index + 1);
        Some(self.error(Rule::NoOverload, ids[index], message).fix(fix))
    }

    fn wrong_count(
        &mut self,
        id: ExprId,
        name: &str,
        all: &[Overload],
        closest: &Overload,
        count: usize,
    ) -> &mut Finding {
        let arity = closest.arity();
        let from = if arity.start() == arity.end() { String::new() } else { format!("{} or ", arity.start()) };
        let here = if all.iter().any(|other| other.arity() != arity) { " here" } else { "" };
        let message = format!("`{name}` takes {from}{}{here}, not {count}", counted(*arity.end(), "argument"));
        let callee = self.code.operands(id).next().map(|callee| self.range(callee));
        let finding = self.error(Rule::ArgumentCount, id, message);
        if (name, count) == ("atan", 2) {
            finding
                .note("the angle of a point is `atan2(y, x)`")
                .fix(callee.map(|callee| Fix::replace(callee, "atan2")));
        }
        finding
    }
}

/// How to make a vector of another size.
fn resizing(found: Type, expected: Type) -> Option<String> {
    Some(match (found, expected.as_sized()?) {
        (Type::Vector(_, Scalar::Bool), (1, Scalar::Bool)) => "combine its components with `all(…)` or `any(…)`".into(),
        (Type::Vector(from, _), (to, _)) if from > to => {
            format!("take some of its components, as with `.{}`", &"xyzw"[..to.into()])
        }
        (Type::Vector(from, _), (to, _)) if from < to => {
            format!("add the missing components, as in `{expected}(value{})`", ", 1".repeat((to - from).into()))
        }
        _ => return None,
    })
}

/// The types that the operands were most likely meant to have.
fn meant_operands(operator: BinaryOp, a: Type, b: Type, is_assignment: bool) -> Option<[Type; 2]> {
    let meant = match (a.scalar(), b.scalar()) {
        (Some(_), Some(amount)) if operator.is_shift() && amount.is_integer() => match b {
            Type::Scalar(_) if amount.converts_to(Scalar::U32) => [a, a.with_scalar(Scalar::U32)],
            _ => [a, b.with_scalar(Scalar::U32)],
        },
        (Some(first), Some(second)) if first.converts_to(second) || second.converts_to(first) => match (a, b) {
            (Type::Vector(..), Type::Scalar(_)) => [a, a.concrete()],
            (Type::Scalar(_), Type::Vector(..)) if !is_assignment => [b.concrete(), b],
            _ => return None,
        },
        // Towards the float, which loses the least.
        (Some(first), Some(second)) if !first.is_float() && (second.is_float() || first == Scalar::Bool) => {
            [Some(a.with_scalar(second.concrete())).filter(|_| !is_assignment)?, b]
        }
        (Some(first), Some(_)) => [a, b.with_scalar(first.concrete())],
        _ => [a.without_pointer(), b.without_pointer()],
    };
    operator.accepts(meant[0], meant[1]).then_some(meant)
}
