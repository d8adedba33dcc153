//! Conversions between types of the same shape.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::{Constant, Outcome, Value, compose, round_float};
use crate::types::{Scalar, Type};

pub fn convert(from: Constant, to: Type) -> Outcome {
    match (from.ty, to) {
        _ if from.ty == to => Ok(from.value.clone()),
        (Type::Scalar(source), Type::Scalar(target)) => scalar(source, from.value, target),
        _ if from.value.parts().len() > 16 => table(from, to),
        _ => parts(from, to),
    }
}

fn parts(from: Constant, to: Type) -> Outcome {
    compose(from.value.parts().len(), |index| convert(from.part(index), to.part(index)))
}

/// An abstract array is converted wherever it is indexed at run time, so the last few results are remembered.
fn table(from: Constant, to: Type) -> Outcome {
    const REMEMBERED: usize = 8;
    thread_local! {
        static RECENT: RefCell<VecDeque<(Value, Type, Outcome)>> = RefCell::default();
    }
    let is_same =
        |(value, ty, _): &&(Value, Type, Outcome)| std::ptr::eq(value.parts(), from.value.parts()) && *ty == to;
    RECENT.with_borrow(|recent| recent.iter().find(is_same).map(|known| known.2.clone())).unwrap_or_else(|| {
        let outcome = parts(from, to);
        RECENT.with_borrow_mut(|recent| {
            recent.truncate(REMEMBERED - 1);
            recent.push_front((from.value.clone(), to, outcome.clone()));
        });
        outcome
    })
}

pub const LARGEST_F32: &str = "the largest `f32` is `0x1.fffffep+127`, a little above `3.40282346e38`";

/// Whether a value that is too large for a type made of `f32` is so close that it would round to the largest.
pub fn rounds_into(ty: Type, value: &Value) -> bool {
    ty.scalar() == Some(Scalar::F32)
        && match value {
            Value::Composite(parts) => parts.iter().all(|part| rounds_into(ty, part)),
            _ => (value.as_float() as f32).is_finite(),
        }
}

fn scalar(source: Scalar, value: &Value, target: Scalar) -> Outcome {
    let converted = if target == Scalar::Bool {
        Some(Value::Bool(value.as_float() != 0.0))
    } else if target == Scalar::F32 && source.is_integer() {
        // By way of an `f64` it would be rounded twice.
        Some(Value::Float((value.as_int() as f32).into()))
    } else if target.is_float() {
        round_float(target, value.as_float()).map(Value::Float)
    } else if source.is_float() {
        Some(Value::int(saturate(source, value.as_float(), target)))
    } else if source.is_abstract() {
        target.range().contains(&value.as_int()).then(|| value.clone())
    } else {
        Some(target.wrap(value.as_int()))
    };
    converted.ok_or_else(|| format!("`{}` does not fit in `{target}`", source.show(value)))
}

/// Truncates, to the nearest integer that both types can hold.
fn saturate(source: Scalar, value: f64, target: Scalar) -> i128 {
    let precision = match source {
        Scalar::F16 => 11,
        Scalar::F32 => f32::MANTISSA_DIGITS,
        _ => f64::MANTISSA_DIGITS,
    };
    let (min, max) = target.range().into_inner();
    let lost = max.count_ones().saturating_sub(precision);
    (value as i128).clamp(min, max >> lost << lost)
}
