//! How far a GPU may be from the true result of each operation on floats, as the specification's table has it.

use std::f64::consts::PI;

use super::interval::Interval;
use crate::builtins::Builtin::{self, *};
use crate::hir::BinaryOp;
use crate::types::Scalar;

pub(super) fn arithmetic(operator: BinaryOp, a: Interval, b: Interval) -> Interval {
    match operator {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        _ => a - b * (a / b).map(f64::trunc),
    }
}

/// A function that works on each component alone. Arguments that it lacks repeat the last.
pub(super) fn component(builtin: Builtin, [x, y, z]: [Interval; 3]) -> Option<Interval> {
    let [zero, half, one, two, three] = [0.0, 0.5, 1.0, 2.0, 3.0].map(|number| x.number(number));
    let by_type = |single: f64, half: f64| if x.scalar == Scalar::F16 { half } else { single };
    let clamp = |x: Interval, low, high| x.zip(low, f64::max).zip(high, f64::min);
    let (sinh, cosh) = (|| (exp(x) - exp(-x)) * half, || (exp(x) + exp(-x)) * half);
    let arc = |function: fn(f64) -> f64| {
        // Near the ends, the error of `1 - x * x` outgrows the rest.
        let bound = x.map(function).ulps(by_type(4096.0, 5.0)).widened(by_type(6.81e-5, 3.91e-3));
        bound.provided(x.magnitude() < by_type(0.999, 0.9))
    };
    Some(match builtin {
        Abs => x.abs(),
        Ceil => x.map(f64::ceil),
        Floor => x.map(f64::floor),
        Round => x.map(f64::round_ties_even),
        Trunc => x.map(f64::trunc),
        Sign => x.map(|x| if x == 0.0 { 0.0 } else { x.signum() }),
        Fract => x - x.map(f64::floor),
        Min => x.zip(y, f64::min),
        Max => x.zip(y, f64::max),
        Clamp => clamp(x, y, z).provided(y.high <= z.low),
        Saturate => clamp(x, zero, one),
        Step => Interval::around(x.scalar, [(x.high <= y.low).into(), (x.low <= y.high).into()]),
        Fma => x * y + z,
        Mix => (x * (one - z) + y * z).hull(x + (y - x) * z),
        Smoothstep => {
            let t = clamp((z - x) / (y - x), zero, one);
            (t * t * (three - two * t)).provided(x.high < y.low)
        }
        Degrees => x * x.number(180.0 / PI),
        Radians => x * x.number(PI / 180.0),
        QuantizeToF16 => Interval { scalar: x.scalar, ..Interval::around(Scalar::F16, [x.low, x.high]) },
        Sqrt => sqrt(x),
        InverseSqrt => inverse_sqrt(x),
        Exp => exp(x),
        Exp2 => power(x, libm::exp2),
        Log => logarithm(x, libm::log),
        Log2 => logarithm(x, libm::log2),
        Pow => power(y * logarithm(x, libm::log2), libm::exp2),
        Sin => wave(x, libm::sin),
        Cos => wave(x, libm::cos),
        Tan => wave(x, libm::sin) / wave(x, libm::cos),
        Asin => arc(libm::asin),
        Acos => arc(libm::acos),
        Atan => x.map(libm::atan).ulps(by_type(4096.0, 5.0)),
        Atan2 => {
            let corners = [x.low, x.high].map(|above| y.map(|along| libm::atan2(above, along)));
            corners[0].hull(corners[1]).ulps(by_type(4096.0, 5.0)).provided(x.abs().low > 0.0 && y.abs().low > 0.0)
        }
        Sinh => sinh(),
        Cosh => cosh(),
        Tanh => (sinh() / cosh()).widened(1e-5),
        Asinh => logarithm(x + sqrt(x * x + one), libm::log),
        Acosh => logarithm(x + sqrt(x * x - one), libm::log),
        Atanh => logarithm((one + x) / (one - x), libm::log) * half,
        _ => return None,
    })
}

/// A function of whole vectors.
pub(super) fn geometry(builtin: Builtin, [a, b, c]: [&[Interval]; 3]) -> Option<Vec<Interval>> {
    let each = |component: &dyn Fn(usize) -> Interval| (0..a.len()).map(component).collect::<Vec<_>>();
    let one = a[0].number(1.0);
    Some(match builtin {
        Dot => vec![dot(a, b)],
        Length => vec![length(a)],
        Distance => vec![length(&each(&|i| a[i] - b[i]))],
        Normalize => each(&|i| a[i] / length(a)),
        Cross => each(&|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]),
        Reflect => each(&|i| a[i] - (one + one) * dot(a, b) * b[i]),
        FaceForward => {
            let side = dot(b, c);
            each(&|i| if side.high < 0.0 { a[i] } else { (-a[i]).provided(side.low >= 0.0) })
        }
        Refract => {
            let (cosine, ratio) = (dot(a, b), c[0]);
            let k = one - ratio * ratio * (one - cosine * cosine);
            each(&|i| if k.high < 0.0 { one.number(0.0) } else { ratio * a[i] - (ratio * cosine + sqrt(k)) * b[i] })
        }
        _ => return None,
    })
}

pub(super) fn dot(a: &[Interval], b: &[Interval]) -> Interval {
    Interval::sum(&a.iter().zip(b).map(|(&a, &b)| a * b).collect::<Vec<_>>())
}

fn length(v: &[Interval]) -> Interval {
    sqrt(dot(v, v))
}

fn inverse_sqrt(x: Interval) -> Interval {
    x.map(|x| x.sqrt().recip()).ulps(2.0)
}

fn sqrt(x: Interval) -> Interval {
    if x.magnitude() == 0.0 { x } else { x.number(1.0) / inverse_sqrt(x) }
}

fn exp(x: Interval) -> Interval {
    power(x, libm::exp)
}

fn power(x: Interval, function: fn(f64) -> f64) -> Interval {
    x.map(function).ulps(3.0 + 2.0 * x.magnitude())
}

fn logarithm(x: Interval, function: fn(f64) -> f64) -> Interval {
    let absolute = libm::exp2(if x.scalar == Scalar::F16 { -7.0 } else { -21.0 });
    x.map(function).ulps(3.0).widened(if x.low <= 2.0 && x.high >= 0.5 { absolute } else { 0.0 })
}

/// The specification promises nothing beyond half a turn, but every GPU reduces a few turns well.
fn wave(x: Interval, function: fn(f64) -> f64) -> Interval {
    let absolute = libm::exp2(if x.scalar == Scalar::F16 { -7.0 } else { -11.0 });
    let turns = if x.scalar == Scalar::F16 { 0.5 } else { 8.0 };
    let middle = x.number(function(x.low.midpoint(x.high)));
    middle.widened((x.high - x.low) / 2.0 + absolute).provided(x.magnitude() <= turns * 2.0 * PI + absolute)
}
