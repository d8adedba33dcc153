//! Arithmetic on one scalar type, with its rounding and its overflow.

use super::{Constant, Outcome, Value};
use crate::hir::BinaryOp;
use crate::types::{Scalar, Type};

/// The nearest value of a floating-point type, or `None` if `value` is beyond its finite range.
pub fn round_float(scalar: Scalar, value: f64) -> Option<f64> {
    match scalar {
        Scalar::F32 => (value.abs() <= f32::MAX.into()).then_some(value as f32 as f64),
        Scalar::F16 => (value.abs() <= 65504.0).then(|| {
            let spacing = libm::ldexp(1.0, libm::frexp(value).1.max(-13) - 11);
            (value / spacing).round_ties_even() * spacing
        }),
        _ => value.is_finite().then_some(value),
    }
}

impl Scalar {
    /// The exact result of an operation as a value of this type.
    pub(super) fn float(self, exact: f64) -> Outcome {
        // Chrome computes `f32` in that type, so a result a little past the largest rounds down to it.
        let exact = if self == Self::F32 { exact as f32 as f64 } else { exact };
        round_float(self, exact).map(Value::Float).ok_or_else(|| format!("the result is too large for `{self}`"))
    }

    /// Concrete integers wrap. Abstract ones must fit.
    pub(super) fn integer(self, exact: i128) -> Outcome {
        if self == Self::AbstractInt && !self.range().contains(&exact) {
            return Err("the result is too large for a 64-bit abstract integer".into());
        }
        Ok(self.wrap(exact))
    }

    pub(crate) fn wrap(self, bits: i128) -> Value {
        let unused = 128 - self.bits();
        Value::int(if self.is_signed() {
            bits << unused >> unused
        } else {
            ((bits << unused) as u128 >> unused) as i128
        })
    }

    pub(super) fn show(self, value: &Value) -> String {
        Constant { ty: Type::Scalar(self), value }.to_string()
    }

    pub(super) fn arithmetic(self, operator: BinaryOp, left: &Value, right: &Value) -> Outcome {
        let outcome = if self.is_float() {
            let (a, b) = (left.as_float(), right.as_float());
            match operator {
                BinaryOp::Add => self.float(a + b),
                BinaryOp::Subtract => self.float(a - b),
                BinaryOp::Multiply => self.float(a * b),
                _ if b == 0.0 => return Err("division by zero".into()),
                BinaryOp::Divide => self.float(a / b),
                _ => self.float(a % b),
            }
        } else {
            let (a, b) = (left.as_int(), right.as_int());
            match operator {
                BinaryOp::Add => self.integer(a + b),
                BinaryOp::Subtract => self.integer(a - b),
                BinaryOp::Multiply => self.integer(a.wrapping_mul(b)),
                _ if b == 0 => return Err("division by zero".into()),
                _ if !self.range().contains(&(a / b)) => Err(String::new()),
                BinaryOp::Divide => self.integer(a / b),
                _ => self.integer(a % b),
            }
        };
        outcome.map_err(|_| format!("`{} {operator} {}` overflows `{self}`", self.show(left), self.show(right)))
    }

    // These work on scalars, vectors and matrices alike, component by component.

    pub(super) fn add(self, a: &Value, b: &Value) -> Outcome {
        self.each(BinaryOp::Add, a, b)
    }

    pub(super) fn subtract(self, a: &Value, b: &Value) -> Outcome {
        self.each(BinaryOp::Subtract, a, b)
    }

    pub(super) fn multiply(self, a: &Value, b: &Value) -> Outcome {
        self.each(BinaryOp::Multiply, a, b)
    }

    pub(super) fn divide(self, a: &Value, b: &Value) -> Outcome {
        self.each(BinaryOp::Divide, a, b)
    }

    pub(super) fn each(self, operator: BinaryOp, a: &Value, b: &Value) -> Outcome {
        super::each([a, b], &|[a, b]| self.arithmetic(operator, a, b))
    }
}
