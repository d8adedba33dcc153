//! Unary and binary operators.

use super::{Checker, Part, Phase, Role, Typed, View};
use crate::builtins::Call;
use crate::hir::{BinaryOp, ExprId, UnaryOp};
use crate::types::{AddressSpace, Scalar};
use crate::{Rule, Type, Value, eval};

impl Checker<'_> {
    pub(super) fn unary(&mut self, id: ExprId, operator: UnaryOp, operand: ExprId) -> Typed {
        if operator == UnaryOp::AddressOf {
            return self.address_of(operand);
        }
        let ty = self.value(operand);
        let call = Call { arguments: &[ty], explicit: None, all_const: self[operand].phase == Phase::Const };
        match (ty, call.resolve(operator.overloads())) {
            (Type::Unknown, _) => Typed::UNKNOWN,
            (Type::Pointer(to), _) if operator == UnaryOp::Dereference => {
                let to = to.get();
                Typed::reference(to.pointee, to.space, to.access)
            }
            (_, Some(_)) => {
                let operands = [self.operand(operand, ty)];
                self.fold(id, ty, &operands, |values| eval::unary(operator, values[0]))
            }
            _ => {
                let found = self.described(operand);
                let advice = match (operator, ty.scalar()) {
                    (UnaryOp::Dereference, _) => Some("only a pointer can be followed"),
                    (UnaryOp::Not, Some(Scalar::I32 | Scalar::U32)) => {
                        Some("compare it with zero, or flip its bits with `~`")
                    }
                    (UnaryOp::Negate, Some(Scalar::U32)) => Some("convert it to a signed type first"),
                    (UnaryOp::Negate, _) if matches!(ty, Type::Matrix { .. }) => Some("multiply it by -1"),
                    _ => None,
                };
                self.error(Rule::NoOverload, id, format!("`{operator}` cannot be applied to {found}")).advise(advice);
                Typed::UNKNOWN
            }
        }
    }

    fn address_of(&mut self, operand: ExprId) -> Typed {
        let ty = self.place(operand);
        let problem = match self[operand].role {
            _ if ty.is_unknown() => return Typed::UNKNOWN,
            Role::Reference(View { space: AddressSpace::Handle, .. }) => {
                "a texture or sampler has no address; pass it as it is"
            }
            Role::Reference(View { space, access, part: Part::Whole }) => {
                return Typed::runtime(Type::pointer(space, ty, access));
            }
            Role::Reference(_) => "the components of a vector have no address; take that of the whole vector",
            _ => {
                self.not_a_variable(operand, Rule::InvalidPointer, "take the address of");
                return Typed::UNKNOWN;
            }
        };
        self.error(Rule::InvalidPointer, operand, problem);
        Typed::UNKNOWN
    }

    pub(super) fn binary(&mut self, id: ExprId, operator: BinaryOp, left: ExprId, right: ExprId) -> Typed {
        let left_type = self.value(left);
        let (phase, decisive) = (self[left].phase, Value::Bool(operator == BinaryOp::LogicalOr));
        let is_decided = operator.short_circuits() && self[left].value.as_ref() == Some(&decisive);
        let evaluates = self.evaluates;
        if is_decided || (operator.short_circuits() && phase == Phase::Override && self[left].value.is_none()) {
            self.evaluates = evaluates.min((phase == Phase::Override).then_some(Phase::Const));
        }
        let right_type = self.value(right);
        self.evaluates = evaluates;
        if !operator.is_arithmetic() && !self.check_mixing(operator, left, right) {
            return Typed::UNKNOWN;
        }
        if is_decided && right_type.converts_to(Type::BOOL) {
            // As in Chrome, a side that is never evaluated need not be constant.
            return Typed { value: Some(decisive), phase, ..Typed::runtime(Type::BOOL) };
        }
        self.apply(id, operator, [left, right], [left_type, right_type])
    }

    /// Applies an operator to checked operands. In a compound assignment, `id` is the left one.
    pub(super) fn apply(
        &mut self,
        id: ExprId,
        operator: BinaryOp,
        [left, right]: [ExprId; 2],
        types: [Type; 2],
    ) -> Typed {
        if types.iter().any(|ty| ty.is_unknown()) {
            return Typed::UNKNOWN;
        }
        let all_const = self[left].phase.max(self[right].phase) == Phase::Const;
        let Some(resolved) = Call { arguments: &types, explicit: None, all_const }.resolve(operator.overloads()) else {
            self.operator_mismatch(operator, left, right, id == left);
            return Typed::UNKNOWN;
        };
        let mut operands = [self.operand(left, resolved.parameters[0]), self.operand(right, resolved.parameters[1])];
        if let Some(Err(problem)) =
            operands[1].value.as_ref().map(|value| eval::binary_precondition(operator, operands[0].ty, value))
        {
            operands[1].value = self.evaluated(Err(problem), Rule::ConstantError, operands[1].phase, self.range(right));
        }
        self.fold(id, resolved.result.unwrap_or_default(), &operands, |values| {
            eval::binary(operator, values[0], values[1])
        })
    }
}
