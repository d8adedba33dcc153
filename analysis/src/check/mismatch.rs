//! What to say, and to offer, when types do not fit.

use shaderd_syntax::{Edit, Fix, TextRange};

use super::{Checker, Part, Role, View};
use crate::builtins::{Call, Overload};
use crate::hir::{BinaryOp, ExprId, ExprKind};
use crate::types::{AddressSpace, Scalar};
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

    /// The pointer that `&` would make of a checked expression.
    fn address(&self, id: ExprId) -> Option<Type> {
        let Role::Reference(View { space, access, part: Part::Whole }) = self[id].role else { return None };
        (space != AddressSpace::Handle).then(|| Type::pointer(space, self[id].ty, access))
    }

    /// The edit that makes a checked expression a `target`, if there is an obvious one.
    pub(super) fn conversion(&self, id: ExprId, target: Type) -> Option<Fix> {
        let (ty, range) = (self[id].ty, self.range(id));
        let prefix = |title, operator| Some(Fix::new(title, [Edit::insert(range.start(), operator)]));
        let converts =
            target.scalar().is_some_and(|scalar| ty.with_scalar(scalar) == target && !matches!(ty, Type::Array(_)));
        match (ty, target) {
            (_, Type::Pointer(_)) if self.address(id) == Some(target) => prefix("Take the address with `&`", "&"),
            (Type::Pointer(pointer), _) if pointer.pointee == target => prefix("Follow the pointer with `*`", "*"),
            (Type::Vector(_, Scalar::Bool), Type::BOOL) => None,
            (Type::Scalar(scalar), Type::Vector(_, component)) if scalar.converts_to(component) => {
                Some(Fix::wrap(format!("Make a `{target}` of it"), range, &format!("{target}("), ")"))
            }
            _ => converts.then(|| Fix::wrap(format!("Convert to `{target}`"), range, &format!("{target}("), ")")),
        }
    }

    pub(super) fn type_mismatch(&mut self, id: ExprId, expected: Type, what: &str) {
        let (fix, found) = (self.conversion(id, expected), self[id].ty);
        let message = format!("{what} must be `{expected}`, but this is {}", self.described(id));
        let finding = self.error(Rule::TypeMismatch, id, message).fix(fix);
        match (found, expected) {
            (Type::Vector(_, Scalar::Bool), Type::BOOL) => {
                finding.note("combine its components with `all(…)` or `any(…)`")
            }
            (Type::Vector(from, _), Type::Vector(to, _)) if from > to => {
                finding.note(format!("take some of its components, as with `.{}`", &"xyzw"[..to.into()]))
            }
            _ => finding,
        };
    }

    pub(super) fn operator_mismatch(&mut self, operator: BinaryOp, left: ExprId, right: ExprId, is_assignment: bool) {
        let (a, b) = (self[left].ty, self[right].ty);
        let fits = |a, b| operator.accepts(a, b);
        let (fix, note) = match (a.scalar(), b.scalar()) {
            (Some(_), Some(_)) if operator.is_shift() && fits(a, b.with_scalar(Scalar::U32)) => {
                (self.conversion(right, b.with_scalar(Scalar::U32)), Some("the amount of a shift is always `u32`"))
            }
            (Some(first), Some(second)) if first != second => {
                // Towards the float, which loses the least.
                let converts_left = !is_assignment && !first.is_float() && (second.is_float() || first == Scalar::Bool);
                let (first, second) = (first.concrete(), second.concrete());
                let fix = match converts_left {
                    true => fits(a.with_scalar(second), b).then(|| self.conversion(left, a.with_scalar(second))),
                    false => fits(a, b.with_scalar(first)).then(|| self.conversion(right, b.with_scalar(first))),
                };
                let note = fix.is_some().then_some("WGSL never converts between concrete types by itself");
                (fix.flatten(), note)
            }
            (Some(Scalar::Bool), _) if operator.short_circuits() => (None, Some("for vectors, use `&` and `|`")),
            (Some(Scalar::Bool), _) if operator == BinaryOp::Xor => (None, Some("for booleans, use `!=`")),
            (Some(scalar), _) if scalar.is_float() && operator == BinaryOp::Xor => {
                (None, Some("for a power, use `pow`"))
            }
            (Some(_), _) if fits(a, a) && fits(b, b) && matches!((a, b), (Type::Vector(..), Type::Scalar(_))) => {
                (self.conversion(right, a.concrete()), Some("only arithmetic mixes a vector with a scalar"))
            }
            _ => match (a, b) {
                (Type::Pointer(to), _) if fits(to.pointee, b) => (self.conversion(left, to.pointee), None),
                (_, Type::Pointer(to)) if fits(a, to.pointee) => (self.conversion(right, to.pointee), None),
                _ => (None, None),
            },
        };
        let symbol = format!("{operator}{}", if is_assignment { "=" } else { "" });
        let message = format!("`{symbol}` cannot be applied to {} and {}", self.described(left), self.described(right));
        let finding = self.report.add(Rule::NoOverload, self.between(left, right), message).fix(fix);
        note.into_iter().for_each(|note| _ = finding.note(note));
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
        arguments: &[ExprId],
    ) {
        const SHOWN: usize = 3;
        if self.code.is_damaged(self.range(id)) {
            return;
        }
        let mismatches = call.mismatches(overloads);
        let Some(closest) = mismatches.first() else {
            let ty = call.explicit.unwrap_or_default();
            self.error(Rule::NoOverload, id, format!("`{name}` cannot give `{ty}`"));
            return;
        };
        let fits = |argument: usize, ty| {
            let mut types = call.arguments.to_vec();
            types[argument] = ty;
            Call { arguments: &types, ..call }.resolve(overloads).is_some()
        };
        let arity = closest.overload.arity();
        let finding = match closest.wrong.first().filter(|_| arity.contains(&arguments.len())) {
            Some(wrong) => {
                let (index, argument) = (wrong.argument, arguments[wrong.argument]);
                let pointee = if let Type::Pointer(pointer) = self[argument].ty { Some(pointer.pointee) } else { None };
                let splat = call.arguments.iter().find(|ty| matches!(ty, Type::Vector(..))).map(|ty| ty.concrete());
                let mut repairs = [wrong.conversion, self.address(argument), pointee, splat].into_iter().flatten();
                let fix = repairs.find_map(|ty| fits(index, ty).then(|| self.conversion(argument, ty))?);
                let (parameter, found) = (closest.overload.parameters[index].name, self.described(argument));
                let message = format!(
                    "argument {} of `{name}` (`{parameter}`) must be {}, but this is {found}",
                    index + 1,
                    wrong.expected
                );
                self.error(Rule::NoOverload, argument, message).fix(fix)
            }
            None => {
                let from = if arity.start() == arity.end() { String::new() } else { format!("{} or ", arity.start()) };
                let here = if overloads.iter().any(|other| other.arity() != arity) { " here" } else { "" };
                let expected = counted(*arity.end(), "argument");
                self.error(
                    Rule::ArgumentCount,
                    id,
                    format!("`{name}` takes {from}{expected}{here}, not {}", arguments.len()),
                )
            }
        };
        finding.note(if mismatches.len() == 1 { "it is declared as:" } else { "the closest overloads are:" });
        for mismatch in mismatches.iter().take(SHOWN) {
            finding.note(format!("  {}", mismatch.overload.signature(name)));
        }
    }
}
