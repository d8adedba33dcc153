//! The evaluator: values, and every operation on them that can run before the shader does.
//!
//! Operands arrive already converted to the types of the chosen overload. An error is the message to report.

mod bits;
mod convert;
mod display;
mod functions;
mod geometry;
mod number;
mod operators;

use std::sync::Arc;

pub(crate) use convert::{LARGEST_F32, convert, rounds_into};
pub(crate) use functions::{call, call_precondition};
pub(crate) use number::round_float;
pub(crate) use operators::{binary, binary_precondition, order, unary};

use crate::types::{Count, Scalar, Type};

pub(crate) type Outcome<T = Value> = Result<T, String>;

/// A value without its type, which is kept beside it.
#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    /// A `u64` that no `i64` can hold.
    Large(u64),
    /// Finite, and exactly representable in its type.
    Float(f64),
    /// Components, columns, elements or members. An array of equal elements may hold just one.
    Composite(Arc<[Value]>),
}

/// A value with its type. It displays as WGSL that reads back as the same value of the same type.
#[derive(Clone, Copy, Debug)]
pub struct Constant<'a> {
    pub ty: Type,
    pub value: &'a Value,
}

impl Value {
    /// Larger composites are not folded, since a few lines that each double the last could fill any memory.
    pub(crate) const MAX_BYTES: u64 = 1 << 20;

    pub fn int(value: i128) -> Self {
        i64::try_from(value).map_or(Self::Large(value as u64), Self::Int)
    }

    /// The zero value, if the type has one that we can know.
    pub fn zero(ty: Type) -> Option<Self> {
        Some(match ty {
            Type::Scalar(Scalar::Bool) => Self::Bool(false),
            Type::Scalar(scalar) if scalar.is_float() => Self::Float(0.0),
            Type::Scalar(_) => Self::Int(0),
            Type::Struct(_) if ty.layout().size > Self::MAX_BYTES => return None,
            Type::Struct(structure) => Self::Composite(
                structure.get().members.iter().map(|member| Self::zero(member.ty)).collect::<Option<_>>()?,
            ),
            Type::Array(array) => Self::Composite([Self::zero(array.get().element)?].into()),
            _ => {
                let (element, count) = ty.elements()?;
                std::iter::repeat_n(Self::zero(element)?, count.value()? as usize).collect()
            }
        })
    }

    pub fn as_bool(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn as_int(&self) -> i128 {
        match *self {
            Self::Int(value) => value.into(),
            Self::Large(value) => value.into(),
            Self::Bool(value) => value.into(),
            Self::Float(_) | Self::Composite(_) => 0,
        }
    }

    pub fn as_float(&self) -> f64 {
        if let Self::Float(value) = *self { value } else { self.as_int() as f64 }
    }

    /// The stored parts of a composite. A scalar is its own only part.
    pub fn parts(&self) -> &[Value] {
        if let Self::Composite(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// A composite's part. Every part of a scalar is that scalar, which is how one mixes with a vector.
    pub fn part(&self, index: usize) -> &Value {
        let parts = self.parts();
        &parts[index.min(parts.len() - 1)]
    }

    pub(crate) fn is_composite(&self) -> bool {
        matches!(self, Self::Composite(_))
    }

    /// Builds a value of `ty` from a constructor's arguments.
    pub(crate) fn construct(ty: Type, arguments: &[Constant]) -> Outcome {
        let scalars = || arguments.iter().flat_map(|argument| argument.value.parts()).cloned();
        Ok(match (ty, arguments) {
            (Type::Array(_) | Type::Struct(_), _) => arguments.iter().map(|argument| argument.value.clone()).collect(),
            (Type::Vector(size, _), [only]) if !only.value.is_composite() => {
                std::iter::repeat_n(only.value.clone(), size.into()).collect()
            }
            (_, [only]) => convert(*only, ty)?,
            (Type::Matrix { rows, .. }, _) => {
                scalars().collect::<Vec<_>>().chunks(rows.into()).map(|column| Self::Composite(column.into())).collect()
            }
            _ => scalars().collect(),
        })
    }
}

impl<'a> Constant<'a> {
    pub fn part(self, index: usize) -> Constant<'a> {
        Constant { ty: self.ty.part(index), value: self.value.part(index) }
    }

    /// How many parts a composite has, or 0 for a scalar.
    pub fn part_count(self) -> usize {
        match self.ty.elements() {
            Some((_, Count::Fixed(count))) => count as usize,
            _ if self.value.is_composite() => self.value.parts().len(),
            _ => 0,
        }
    }

    fn scalar(self) -> Scalar {
        self.ty.scalar().unwrap_or(Scalar::Bool)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(parts: I) -> Self {
        Self::Composite(parts.into_iter().collect())
    }
}

/// Equal bit for bit, so that a change from `0.0` to `-0.0` reaches whatever depends on it.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Large(a), Self::Large(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Composite(a), Self::Composite(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Value {}

/// Applies `operation` to the matching scalars of the operands.
fn each<const N: usize>(operands: [&Value; N], operation: &impl Fn([&Value; N]) -> Outcome) -> Outcome {
    match operands.iter().find(|operand| operand.is_composite()) {
        Some(widest) => {
            compose(widest.parts().len(), |index| each(operands.map(|operand| operand.part(index)), operation))
        }
        None => operation(operands),
    }
}

fn compose(count: usize, part: impl Fn(usize) -> Outcome) -> Outcome {
    let parts: smallvec::SmallVec<[Value; 4]> = (0..count).map(part).collect::<Outcome<_>>()?;
    Ok(parts.into_iter().collect())
}
