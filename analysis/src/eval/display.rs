//! Values as WGSL that reads back as the same value of the same type.

use std::fmt::{self, Display, Formatter};

use super::{Constant, Value, round_float};
use crate::types::{Origin, Scalar, Type};

impl Display for Constant<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

impl Constant<'_> {
    /// Inside a constructor that `is_typed`, a number needs no suffix.
    fn write(self, f: &mut Formatter<'_>, is_typed: bool) -> fmt::Result {
        let is_abstract = self.ty.is_abstract();
        match self.ty {
            Type::Scalar(scalar) => return write_scalar(f, scalar, self.value, is_typed),
            Type::Struct(result) if let origin @ (Origin::Frexp | Origin::Modf) = result.get().origin => {
                return self.write_split(f, origin);
            }
            Type::Vector(size, _) if is_abstract => write!(f, "vec{size}(")?,
            Type::Matrix { columns, rows, .. } if is_abstract => write!(f, "mat{columns}x{rows}(")?,
            Type::Array(_) if is_abstract || self.ty.to_string().contains("__") => write!(f, "array(")?,
            Type::Array(_) if self.part_count() > self.value.parts().len() => return write!(f, "{}()", self.ty),
            ty => write!(f, "{ty}(")?,
        }
        for index in 0..self.part_count() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            self.part(index).write(f, !is_abstract && !matches!(self.ty, Type::Struct(_)))?;
        }
        f.write_str(")")
    }

    /// The results of `frexp` and `modf` have no constructor, so they are written as the call that gives them.
    fn write_split(self, f: &mut Formatter<'_>, origin: Origin) -> fmt::Result {
        let joined = super::each([self.value.part(0), self.value.part(1)], &|[fraction, rest]| {
            Ok(Value::Float(match origin {
                Origin::Frexp => libm::ldexp(fraction.as_float(), rest.as_int() as i32),
                _ => fraction.as_float() + rest.as_float(),
            }))
        });
        let argument = Constant { ty: self.ty.part(0), value: &joined.map_err(|_| fmt::Error)? };
        write!(f, "{}({argument})", if origin == Origin::Frexp { "frexp" } else { "modf" })
    }
}

fn write_scalar(f: &mut Formatter<'_>, scalar: Scalar, value: &Value, is_typed: bool) -> fmt::Result {
    let suffix = if is_typed && !matches!(value, Value::Large(_)) { Some("") } else { scalar.suffix() };
    match (value, suffix) {
        (Value::Bool(value), _) => write!(f, "{value}"),
        (Value::Float(value), suffix) => write!(f, "{}{}", shortest(scalar, *value), suffix.unwrap_or("")),
        // A literal has no sign, and the most negative integer has no positive twin.
        (Value::Int(i64::MIN), Some(suffix)) => write!(f, "({}{suffix} - 1{suffix})", i64::MIN + 1),
        (_, Some(suffix)) if suffix.is_empty() || scalar.range().contains(&value.as_int().abs()) => {
            write!(f, "{}{suffix}", value.as_int())
        }
        _ => write!(f, "{scalar}({})", value.as_int()),
    }
}

/// The fewest digits that round to `value` in its type.
fn shortest(scalar: Scalar, value: f64) -> String {
    let is_small_whole = value.fract() == 0.0 && value.abs() < 1e10;
    let rounded = |digits: usize| format!("{value:.digits$e}").parse::<f64>().ok();
    let reads_back = |&candidate: &f64| round_float(scalar, candidate) == Some(value);
    let shorter = (scalar.bits() < 64 && !is_small_whole).then(|| (0..17).filter_map(rounded).find(reads_back));
    format!("{:?}", shorter.flatten().unwrap_or(value))
}
