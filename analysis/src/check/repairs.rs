//! The edits that give an expression another type, where that is what its author most likely meant.

use shaderd_syntax::{Edit, Fix, TextRange};

use super::{Checker, Part, Role, View};
use crate::builtins::{Call, Overload};
use crate::hir::{ExprId, ExprKind, UnaryOp};
use crate::types::{AddressSpace, Scalar};
use crate::{Constant, Type, Value, eval};

impl Checker<'_> {
    /// The pointer that `&` would make of a checked expression.
    fn address(&self, id: ExprId) -> Option<Type> {
        let Role::Reference(View { space, access, part: Part::Whole }) = self[id].role else { return None };
        (space != AddressSpace::Handle).then(|| Type::pointer(space, self[id].ty, access))
    }

    /// The edit that makes a checked expression a `target`, if there is an obvious one.
    pub(super) fn conversion(&self, id: ExprId, target: Type) -> Option<Fix> {
        let (ty, range, kind) = (self[id].ty, self.range(id), self.code[id].kind);
        let operator = |title, symbol, opposite| {
            let edit = match kind {
                ExprKind::Unary(written, operand) if written == opposite => {
                    Edit::replace(TextRange::new(range.start(), self.range(operand).start()), "")
                }
                _ => Edit::insert(range.start(), symbol),
            };
            Some(Fix::new(title, [edit]))
        };
        match (ty, target) {
            (_, Type::Pointer(_)) if self.address(id) == Some(target) => {
                operator("Pass the address", "&", UnaryOp::Dereference)
            }
            (Type::Pointer(to), _) if to.get().pointee == target => operator("Use the value", "*", UnaryOp::AddressOf),
            (Type::Scalar(scalar), Type::Vector(_, component)) if scalar.converts_to(component) => {
                Some(Fix::wrap(format!("Make a `{target}` of it"), range, &format!("{target}("), ")"))
            }
            _ if ty.with_scalar(target.scalar()?) == target && !matches!(ty, Type::Array(_)) => self.cast(id, target),
            _ => None,
        }
    }

    /// Changes the scalar of a checked expression, unless that is more likely to hide a mistake.
    fn cast(&self, id: ExprId, target: Type) -> Option<Fix> {
        let (from, to, kind) = (self[id].ty.scalar()?, target.scalar()?, self.code[id].kind);
        let is_named = !matches!(kind, ExprKind::Literal(..) | ExprKind::Binary(..));
        let is_meant = match (from, to) {
            (Scalar::Bool, _) => is_named,
            // As C reads a condition.
            (_, Scalar::Bool) => from.is_integer() && target == Type::BOOL && self[id].value.is_none(),
            _ => true,
        };
        if let Some(constant) = self[id].constant() {
            let value = eval::convert(constant, target).ok()?;
            let is_kept = |(a, b): (&Value, &Value)| (a.as_float() - b.as_float()).abs() <= a.as_float().abs() * 1e-3;
            if !value.parts().iter().zip(constant.value.parts()).all(is_kept) {
                return None;
            }
            if is_meant && matches!(kind, ExprKind::Literal(..)) {
                let literal = Constant { ty: target, value: &value }.to_string();
                return Some(Fix::replace(self.range(id), literal.strip_suffix(to.suffix()?)?));
            }
        }
        is_meant.then(|| Fix::wrap(format!("Convert to `{target}`"), self.range(id), &format!("{target}("), ")"))
    }

    /// The types that the arguments of a call were most likely meant to have, if some overload takes those.
    pub(super) fn meant_types(&self, call: Call, overloads: &'static [Overload], ids: &[ExprId]) -> Option<Vec<Type>> {
        let types = || call.arguments.iter().copied();
        let float = call.explicit.into_iter().chain(types()).filter_map(Type::scalar).find(|it| it.is_float());
        let resolves = |arguments: &[Type]| Call { arguments, ..call }.resolve(overloads).is_some();
        // A scalar stands for a vector only in a function that works on each component.
        let scalars: Vec<_> = types().map(|ty| ty.scalar().map_or(ty, Type::Scalar)).collect();
        let vector = types().find(|ty| matches!(ty, Type::Vector(..)) && resolves(&scalars)).map(Type::concrete);
        let mut converted = call.arguments.to_vec();
        for wrong in call.mismatches(overloads).into_iter().take(1).flat_map(|closest| closest.wrong) {
            let (id, ty) = (ids[wrong.argument], call.arguments[wrong.argument]);
            // Only a constructor or a literal says that losing the fraction is meant.
            let may_truncate = call.explicit.is_some() || matches!(self.code[id].kind, ExprKind::Literal(..));
            let conversion = wrong.conversion.filter(|_| may_truncate || !ty.scalar().is_some_and(Scalar::is_float));
            let pointee = ty.as_pointer().map(|to| to.pointee);
            converted[wrong.argument] = conversion.or(pointee).or(self.address(id)).unwrap_or(ty);
        }
        let to_float = |ty: Type| match (ty.scalar(), float) {
            (Some(scalar), Some(float)) if !scalar.converts_to(float) && scalar.is_integer() => {
                ty.with_scalar(float.concrete())
            }
            _ => ty,
        };
        let to_vector = |ty: Type| vector.filter(|_| matches!(ty, Type::Scalar(_))).unwrap_or(ty);
        let mut guesses = [types().map(to_float).collect(), converted, types().map(to_vector).collect()].into_iter();
        guesses.find(|guess: &Vec<Type>| resolves(guess))
    }

    /// One edit that gives each of some expressions its type.
    pub(super) fn conversions(&self, ids: &[ExprId], types: &[Type]) -> Option<Fix> {
        let changed = ids.iter().zip(types).filter(|&(&id, &ty)| self[id].ty != ty);
        let fixes: Vec<Fix> = changed.map(|(&id, &ty)| self.conversion(id, ty)).collect::<Option<_>>()?;
        fixes.into_iter().reduce(|a, b| Fix::new("Convert the arguments", a.edits.into_iter().chain(b.edits)))
    }
}
