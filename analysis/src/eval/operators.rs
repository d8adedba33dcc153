//! Unary and binary operators.

use std::cmp::Ordering;

use super::{Constant, Outcome, Value, compose, each};
use crate::hir::{BinaryOp, UnaryOp};
use crate::types::{Scalar, Type};

pub fn unary(operator: UnaryOp, operand: Constant) -> Outcome {
    let scalar = operand.scalar();
    each([operand.value], &|[value]| {
        Ok(match (operator, value) {
            (_, Value::Bool(value)) => Value::Bool(!value),
            (_, Value::Float(value)) => Value::Float(-value),
            (UnaryOp::Negate, _) => scalar.wrap(-value.as_int()),
            _ => scalar.wrap(!value.as_int()),
        })
    })
}

/// The errors that follow from the right operand alone, whatever the left one is.
pub fn binary_precondition(operator: BinaryOp, left: Type, right: &Value) -> Outcome<()> {
    let Some(scalar) = left.scalar().filter(|scalar| scalar.is_integer()) else { return Ok(()) };
    let mut amounts = right.parts().iter().map(Value::as_int);
    match operator {
        BinaryOp::Divide | BinaryOp::Remainder if amounts.any(|divisor| divisor == 0) => Err("division by zero".into()),
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight if !scalar.is_abstract() => {
            let Some(amount) = amounts.find(|&amount| amount >= scalar.bits().into()) else { return Ok(()) };
            Err(format!("`{scalar}` has {} bits, so it cannot be shifted by {amount}", scalar.bits()))
        }
        _ => Ok(()),
    }
}

pub fn binary(operator: BinaryOp, left: Constant, right: Constant) -> Outcome {
    use BinaryOp::*;
    let (scalar, a, b) = (left.scalar(), left.value, right.value);
    let compare = |holds: fn(Ordering) -> bool| each([a, b], &|[a, b]| Ok(Value::Bool(holds(order(a, b)))));
    let bitwise = |combine: fn(i128, i128) -> i128| {
        each([a, b], &|[a, b]| {
            let bits = combine(a.as_int(), b.as_int());
            Ok(if scalar == Scalar::Bool { Value::Bool(bits != 0) } else { Value::int(bits) })
        })
    };
    match (operator, left.ty, right.ty) {
        (Multiply, Type::Matrix { .. }, Type::Vector(..)) => scalar.transform(a, b),
        (Multiply, Type::Vector(..), Type::Matrix { .. }) => {
            compose(b.parts().len(), |column| scalar.dot(a, b.part(column)))
        }
        (Multiply, Type::Matrix { .. }, Type::Matrix { .. }) => {
            compose(b.parts().len(), |column| scalar.transform(a, b.part(column)))
        }
        (Add | Subtract | Multiply | Divide | Remainder, ..) => scalar.each(operator, a, b),
        (Equal, ..) => compare(Ordering::is_eq),
        (NotEqual, ..) => compare(Ordering::is_ne),
        (Less, ..) => compare(Ordering::is_lt),
        (LessEqual, ..) => compare(Ordering::is_le),
        (Greater, ..) => compare(Ordering::is_gt),
        (GreaterEqual, ..) => compare(Ordering::is_ge),
        (And | LogicalAnd, ..) => bitwise(|a, b| a & b),
        (Or | LogicalOr, ..) => bitwise(|a, b| a | b),
        (Xor, ..) => bitwise(|a, b| a ^ b),
        (ShiftRight, ..) => bitwise(|a, b| a >> b.min(64)),
        (ShiftLeft, ..) => each([a, b], &|[a, b]| {
            let shifted =
                a.as_int().checked_mul(1 << b.as_int().min(64)).filter(|shifted| scalar.range().contains(shifted));
            shifted
                .map(Value::int)
                .ok_or_else(|| format!("`{} << {}` overflows `{scalar}`", scalar.show(a), b.as_int()))
        }),
    }
}

pub fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Float(a), Value::Float(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
        _ => a.as_int().cmp(&b.as_int()),
    }
}
