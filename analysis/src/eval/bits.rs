//! Values as bits: reinterpreting, packing and counting.

use half::f16;

use super::{Constant, Outcome, Value, compose, convert, round_float};
use crate::builtins::Builtin;
use crate::types::{Scalar, Type};

fn mask(count: u32) -> u128 {
    (1 << count) - 1
}

fn to_bits(scalar: Scalar, value: &Value) -> u128 {
    match scalar {
        Scalar::F16 => f16::from_f64(value.as_float()).to_bits().into(),
        Scalar::F32 => (value.as_float() as f32).to_bits().into(),
        Scalar::F64 => value.as_float().to_bits().into(),
        _ => value.as_int() as u128 & mask(scalar.bits()),
    }
}

fn from_bits(scalar: Scalar, bits: u128) -> Outcome {
    let float = match scalar {
        Scalar::F16 => f16::from_bits(bits as u16).to_f64(),
        Scalar::F32 => f32::from_bits(bits as u32).into(),
        Scalar::F64 => f64::from_bits(bits as u64),
        _ => return Ok(scalar.wrap(bits as i128)),
    };
    let what = if float.is_nan() { "NaN" } else { "infinity" };
    let bits = bits & mask(scalar.bits());
    round_float(scalar, float)
        .map(Value::Float)
        .ok_or_else(|| format!("the bits {bits:#x} are {what} in `{scalar}`, which no constant can be"))
}

pub(super) fn bitcast(from: Constant, to: Type) -> Outcome {
    let (source, (size, target)) = (from.scalar(), to.as_sized().unwrap_or((1, Scalar::U32)));
    if source.is_abstract() {
        // Chrome takes a negative value as an `i32`.
        let is_negative = from.value.parts().iter().any(|part| part.as_int() < 0);
        let ty = from.ty.with_scalar(if is_negative { Scalar::I32 } else { Scalar::U32 });
        return bitcast(Constant { ty, value: &convert(from, ty)? }, to);
    }
    if source.bits() == target.bits() {
        return super::each([from.value], &|[part]| from_bits(target, to_bits(source, part)));
    }
    let bits = from.value.parts().iter().rev().fold(0, |bits, part| bits << source.bits() | to_bits(source, part));
    let part = |index: usize| from_bits(target, bits >> (index as u32 * target.bits()));
    if size == 1 { part(0) } else { compose(size.into(), part) }
}

/// The functions that take the bits of one integer and nothing else.
pub(super) fn inspect(builtin: Builtin, scalar: Scalar, value: &Value) -> Value {
    let (bits, width) = (to_bits(scalar, value), scalar.bits());
    let highest = |bits: u128| bits.checked_ilog2().map_or(-1, i128::from);
    scalar.wrap(match builtin {
        Builtin::CountLeadingZeros => i128::from(width) - 1 - highest(bits),
        Builtin::CountOneBits => bits.count_ones().into(),
        Builtin::CountTrailingZeros => bits.trailing_zeros().min(width).into(),
        Builtin::FirstLeadingBit => highest(if value.as_int() < 0 { !bits & mask(width) } else { bits }),
        Builtin::FirstTrailingBit => highest(bits & bits.wrapping_neg()),
        _ => (bits.reverse_bits() >> (128 - width)) as i128,
    })
}

pub(super) fn extract(signed: bool, value: i128, offset: u32, count: u32) -> i128 {
    let field = (value >> offset) & mask(count) as i128;
    if signed && count > 0 && field >> (count - 1) == 1 { field - (1 << count) } else { field }
}

pub(super) fn insert(value: i128, bits: i128, offset: u32, count: u32) -> i128 {
    let field = (mask(count) << offset) as i128;
    value & !field | (bits << offset) & field
}

/// Fills 32 bits with the components of `vector`, the first lowest.
pub(super) fn pack(vector: &Value, encode: impl Fn(&Value, u32) -> Outcome<i128>) -> Outcome {
    let width = 32 / vector.parts().len() as u32;
    let mut parts = vector.parts().iter().rev();
    parts.try_fold(0, |packed, part| Ok(packed << width | encode(part, width)? & mask(width) as i128)).map(Value::int)
}

pub(super) fn unpack(packed: &Value, count: usize, signed: bool, decode: impl Fn(i128, u32) -> Outcome) -> Outcome {
    let width = 32 / count as u32;
    compose(count, |index| decode(extract(signed, packed.as_int(), index as u32 * width, width), width))
}

/// The integer that stands for 1.0 in a normalized field.
fn unit(signed: bool, width: u32) -> f64 {
    mask(width - u32::from(signed)) as f64
}

pub(super) fn pack_normalized(vector: &Value, signed: bool) -> Outcome {
    let low = if signed { -1.0 } else { 0.0 };
    pack(vector, |part, width| Ok((0.5 + unit(signed, width) * part.as_float().clamp(low, 1.0)).floor() as i128))
}

pub(super) fn unpack_normalized(packed: &Value, count: usize, signed: bool) -> Outcome {
    unpack(packed, count, signed, |field, width| Scalar::F32.float((field as f64 / unit(signed, width)).max(-1.0)))
}

pub(super) fn to_half(value: &Value) -> Outcome {
    convert(Constant { ty: Type::F32, value }, Type::Scalar(Scalar::F16))
}

pub(super) fn pack_halves(vector: &Value) -> Outcome {
    pack(vector, |part, _| Ok(to_bits(Scalar::F16, &to_half(part)?) as i128))
}

pub(super) fn unpack_halves(packed: &Value) -> Outcome {
    unpack(packed, 2, false, |field, _| from_bits(Scalar::F16, field as u128))
}
