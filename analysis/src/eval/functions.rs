//! The builtin functions that can be part of a const-expression.

use std::f64::consts::PI;

use super::operators::order;
use super::{Constant, Outcome, Value, bits, each, geometry};
use crate::builtins::Builtin::{self, *};
use crate::types::{Scalar, Type};

/// The errors that follow from some arguments alone, whatever the others are. `ty` is that of the first argument.
pub fn call_precondition(builtin: Builtin, ty: Type, known: &[Option<&Value>]) -> Outcome<()> {
    let Some(scalar) = ty.scalar() else { return Ok(()) };
    let any_pair = |a: &Value, b: &Value, wrong: fn(std::cmp::Ordering) -> bool| {
        a.parts().iter().zip(b.parts()).find(|(a, b)| wrong(order(a, b))).map(|(a, b)| (scalar.show(a), scalar.show(b)))
    };
    let problem = match (builtin, known) {
        (Clamp, [_, Some(low), Some(high)]) => any_pair(low, high, |order| order.is_gt())
            .map(|(low, high)| format!("the low limit `{low}` is above the high limit `{high}`")),
        (Smoothstep, [Some(first), Some(second), _]) => any_pair(first, second, |order| order.is_eq())
            .map(|(edge, _)| format!("both edges are `{edge}`, so `smoothstep` would divide by zero")),
        (ExtractBits | InsertBits, [.., Some(offset), Some(count)]) => {
            let (offset, count, bits) = (offset.as_int(), count.as_int(), scalar.bits());
            (offset + count > bits.into())
                .then(|| format!("{count} bits from bit {offset} on reach past the {bits} bits of `{scalar}`"))
        }
        (Ldexp, [_, Some(exponent)]) => {
            let limit = match scalar {
                Scalar::F16 => 16,
                Scalar::F32 => 128,
                _ => 1024,
            };
            exponent
                .parts()
                .iter()
                .any(|part| part.as_int() > limit)
                .then(|| format!("the exponent can be at most {limit} for `{scalar}`"))
        }
        _ => None,
    };
    problem.map_or(Ok(()), Err)
}

/// Expects [`call_precondition`] to hold.
pub fn call(builtin: Builtin, arguments: &[Constant], result: Type) -> Outcome {
    let scalar = arguments[0].scalar();
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| arguments[index.min(arguments.len() - 1)].value);
    let smaller = |a: &Value, b: &Value| if order(b, a).is_lt() { b } else { a }.clone();
    let larger = |a: &Value, b: &Value| if order(a, b).is_lt() { b } else { a }.clone();
    let bytes = |packed, signed| bits::unpack(packed, 4, signed, |byte, _| Ok(Value::int(byte)));
    if let Some(function) = float_function(builtin) {
        return each([a], &|[x]| real(builtin, scalar, &[x], function(x.as_float())));
    }
    match builtin {
        All => Ok(Value::Bool(a.parts().iter().all(Value::as_bool))),
        Any => Ok(Value::Bool(a.parts().iter().any(Value::as_bool))),
        Select => each([a, b, c], &|[a, b, condition]| Ok(if condition.as_bool() { b } else { a }.clone())),
        Bitcast => bits::bitcast(arguments[0], result),
        CountLeadingZeros | CountOneBits | CountTrailingZeros | FirstLeadingBit | FirstTrailingBit | ReverseBits => {
            each([a], &|[x]| Ok(bits::inspect(builtin, scalar, x)))
        }
        ExtractBits => each([a], &|[x]| {
            Ok(scalar.wrap(bits::extract(scalar.is_signed(), x.as_int(), b.as_int() as u32, c.as_int() as u32)))
        }),
        InsertBits => each([a, b], &|[x, new]| {
            Ok(scalar.wrap(bits::insert(x.as_int(), new.as_int(), c.as_int() as u32, d.as_int() as u32)))
        }),

        Abs if scalar.is_float() => each([a], &|[x]| Ok(Value::Float(x.as_float().abs()))),
        Abs => each([a], &|[x]| Ok(scalar.wrap(x.as_int().abs()))),
        Sign if scalar.is_float() => each([a], &|[x]| Ok(Value::Float((order(x, &Value::Float(0.0)) as i8).into()))),
        Sign => each([a], &|[x]| Ok(Value::int(x.as_int().signum()))),
        Min => each([a, b], &|[a, b]| Ok(smaller(a, b))),
        Max => each([a, b], &|[a, b]| Ok(larger(a, b))),
        Clamp => each([a, b, c], &|[x, low, high]| Ok(smaller(&larger(x, low), high))),
        Pow => each([a, b], &|[x, y]| {
            let (base, exponent) = (x.as_float(), y.as_float());
            let is_defined = base > 0.0 || (base == 0.0 && exponent > 0.0);
            real(builtin, scalar, &[x, y], if is_defined { libm::pow(base, exponent) } else { f64::NAN })
        }),
        Atan2 => each([a, b], &|[y, x]| scalar.float(libm::atan2(y.as_float(), x.as_float()))),
        Fma => scalar.add(&scalar.multiply(a, b)?, c),
        Mix => scalar.add(&scalar.multiply(a, &scalar.subtract(&Value::Float(1.0), c)?)?, &scalar.multiply(b, c)?),
        Step => each([a, b], &|[edge, x]| Ok(Value::Float(order(edge, x).is_le().into()))),
        Smoothstep => {
            let along = scalar.divide(&scalar.subtract(c, a)?, &scalar.subtract(b, a)?)?;
            each([&along], &|[along]| {
                let t = along.as_float().clamp(0.0, 1.0);
                scalar.float(t * t * (3.0 - 2.0 * t))
            })
        }
        Modf => split(a, |x| [Value::Float(x - x.trunc()), Value::Float(x.trunc())]),
        Frexp => split(a, |x| [Value::Float(libm::frexp(x).0), Value::Int(libm::frexp(x).1.into())]),
        Ldexp => {
            each([a, b], &|[x, exponent]| scalar.float(libm::ldexp(x.as_float(), exponent.as_int().max(-4096) as i32)))
        }
        QuantizeToF16 => each([a], &|[x]| bits::to_half(x)),

        Dot => scalar.dot(a, b),
        Cross => scalar.cross(a, b),
        Length => scalar.length(a),
        Distance => scalar.length(&scalar.subtract(a, b)?),
        Normalize => scalar.normalize(a),
        FaceForward => scalar.multiply(a, &Value::Float(if scalar.dot(b, c)?.as_float() < 0.0 { 1.0 } else { -1.0 })),
        Reflect => scalar.reflect(a, b),
        Refract => scalar.refract(a, b, c),
        Determinant => scalar.determinant(a.parts(), &[0, 1, 2, 3][..a.parts().len()]),
        Transpose => Ok(geometry::transpose(a)),

        Pack4x8snorm | Pack2x16snorm => bits::pack_normalized(a, true),
        Pack4x8unorm | Pack2x16unorm => bits::pack_normalized(a, false),
        Pack2x16float => bits::pack_halves(a),
        Pack4xI8 | Pack4xU8 => bits::pack(a, |part, _| Ok(part.as_int())),
        Pack4xI8Clamp => bits::pack(a, |part, _| Ok(part.as_int().clamp(-128, 127))),
        Pack4xU8Clamp => bits::pack(a, |part, _| Ok(part.as_int().min(255))),
        Unpack4x8snorm | Unpack4x8unorm => bits::unpack_normalized(a, 4, builtin == Unpack4x8snorm),
        Unpack2x16snorm | Unpack2x16unorm => bits::unpack_normalized(a, 2, builtin == Unpack2x16snorm),
        Unpack2x16float => bits::unpack_halves(a),
        Unpack4xI8 | Unpack4xU8 => bytes(a, builtin == Unpack4xI8),
        Dot4I8Packed | Dot4U8Packed => {
            let signed = builtin == Dot4I8Packed;
            Scalar::I32.dot(&bytes(a, signed)?, &bytes(b, signed)?)
        }
        _ => Err(format!("`{builtin}` has no value until the shader runs")),
    }
}

/// The functions of one float, which are computed in 64 bits and rounded once.
fn float_function(builtin: Builtin) -> Option<fn(f64) -> f64> {
    Some(match builtin {
        Saturate => |x| x.clamp(0.0, 1.0),
        Ceil => f64::ceil,
        Floor => f64::floor,
        Round => f64::round_ties_even,
        Trunc => f64::trunc,
        Fract => |x| x - x.floor(),
        Sqrt => f64::sqrt,
        InverseSqrt => |x| if x > 0.0 { 1.0 / x.sqrt() } else { f64::NAN },
        Exp => libm::exp,
        Exp2 => libm::exp2,
        Log => |x| if x > 0.0 { libm::log(x) } else { f64::NAN },
        Log2 => |x| if x > 0.0 { libm::log2(x) } else { f64::NAN },
        Degrees => |x| x * (180.0 / PI),
        Radians => |x| x * (PI / 180.0),
        Sin => libm::sin,
        Cos => libm::cos,
        Tan => libm::tan,
        Asin => libm::asin,
        Acos => libm::acos,
        Atan => libm::atan,
        Sinh => libm::sinh,
        Cosh => libm::cosh,
        Tanh => libm::tanh,
        Asinh => libm::asinh,
        Acosh => |x| if x >= 1.0 { libm::acosh(x) } else { f64::NAN },
        Atanh => |x| if x.abs() < 1.0 { libm::atanh(x) } else { f64::NAN },
        _ => return None,
    })
}

/// Rounds the result of a function, in which NaN means that the arguments were outside its domain.
fn real(builtin: Builtin, scalar: Scalar, arguments: &[&Value], exact: f64) -> Outcome {
    scalar.float(exact).map_err(|_| {
        let arguments: Vec<_> = arguments.iter().map(|argument| scalar.show(argument)).collect();
        let problem = if exact.is_nan() { "is not defined".into() } else { format!("overflows `{scalar}`") };
        format!("`{builtin}({})` {problem}", arguments.join(", "))
    })
}

/// A structure of two members, each shaped like `value`.
fn split(value: &Value, halves: impl Fn(f64) -> [Value; 2]) -> Outcome {
    super::compose(2, |half| each([value], &|[x]| Ok(halves(x.as_float())[half].clone())))
}
