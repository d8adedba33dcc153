//! The floats that a GPU may compute, under any rounding and with or without subnormals.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::types::Scalar;

#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
    /// `f32` or `f16`
    pub scalar: Scalar,
}

impl Interval {
    /// The floats nearest to some real numbers, and all between. It is unbounded if any is out of range or NaN.
    pub fn around<const N: usize>(scalar: Scalar, numbers: [f64; N]) -> Self {
        let (smallest, largest) = match scalar {
            Scalar::F16 => (1.0 / 16384.0, 65504.0),
            _ => (f32::MIN_POSITIVE.into(), f32::MAX.into()),
        };
        if !numbers.iter().all(|number| number.abs() <= largest) {
            return Self { low: f64::NEG_INFINITY, high: f64::INFINITY, scalar };
        }
        let down = |x: f64| if 0.0 < x && x < smallest { 0.0 } else { (x / ulp(scalar, x)).floor() * ulp(scalar, x) };
        let (low, high) = (numbers.into_iter().fold(largest, f64::min), numbers.into_iter().fold(-largest, f64::max));
        Self { low: down(low), high: -down(-high), scalar }
    }

    /// A number of the same type.
    pub fn number(self, number: f64) -> Self {
        Self::around(self.scalar, [number])
    }

    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    pub fn hull(self, other: Self) -> Self {
        Self::around(self.scalar, [self.low, self.high, other.low, other.high])
    }

    /// Unbounded unless `holds`.
    pub fn provided(self, holds: bool) -> Self {
        if holds { self } else { self.number(f64::NAN) }
    }

    /// Applies a function that only rises or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::around(self.scalar, [function(self.low), function(self.high)]).provided(self.magnitude().is_finite())
    }

    /// Applies a function that only rises with each argument.
    pub fn zip(self, other: Self, function: fn(f64, f64) -> f64) -> Self {
        Self::around(self.scalar, [function(self.low, other.low), function(self.high, other.high)])
    }

    pub fn widened(self, error: f64) -> Self {
        Self::around(self.scalar, [self.low - error, self.high + error])
    }

    pub fn ulps(self, count: f64) -> Self {
        self.widened(count * ulp(self.scalar, self.magnitude()))
    }

    pub fn abs(self) -> Self {
        if self.low < 0.0 && 0.0 < self.high { self.map(f64::abs).hull(self.number(0.0)) } else { self.map(f64::abs) }
    }

    /// The sum in any order.
    pub fn sum(terms: &[Self]) -> Self {
        let (sum, bound) =
            terms[1..].iter().fold((terms[0], terms[0].abs()), |(sum, bound), &term| (sum + term, bound + term.abs()));
        let unit = ulp(sum.scalar, bound.high);
        let never_rounds = terms.iter().all(|term| term.is_exact() && term.low % unit == 0.0);
        if never_rounds { sum } else { sum.widened((terms.len() - 1) as f64 * unit) }
    }
}

/// The distance from a float of this size to the next.
fn ulp(scalar: Scalar, x: f64) -> f64 {
    let (digits, least) = if scalar == Scalar::F16 { (11, -13) } else { (24, -125) };
    libm::ldexp(1.0, if x == 0.0 { least } else { libm::frexp(x).1.max(least) } - digits)
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // Even 64 bits can lose a small term.
        let sum = |a: f64, b: f64, outward: fn(f64) -> f64| match a + b {
            sum if sum - a == b && sum - b == a => sum,
            sum => outward(sum),
        };
        Self::around(self.scalar, [sum(self.low, other.low, f64::next_down), sum(self.high, other.high, f64::next_up)])
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, Self { low, high, .. }: Self) -> Self {
        Self::around(self.scalar, [self.low * low, self.low * high, self.high * low, self.high * high])
    }
}

impl Div for Interval {
    type Output = Self;

    fn div(self, divisor @ Self { low, high, .. }: Self) -> Self {
        let quotient = Self::around(self.scalar, [self.low / low, self.low / high, self.high / low, self.high / high]);
        let has_reciprocal = divisor.abs().low > 0.0 && divisor.abs().map(f64::recip).low > 0.0;
        quotient.ulps(2.5).provided(has_reciprocal)
    }
}
