//! The types and values of numeric literals.

use shaderd_syntax::Token;

use super::Lowerer;
use crate::Rule;
use crate::eval::{LARGEST_F32, Outcome, Value, round_float};
use crate::types::{Scalar, ScalarSet};

impl Lowerer<'_> {
    pub(super) fn number(&mut self, token: Token) -> Option<(Scalar, Value)> {
        let problem = match number(token.text()) {
            Ok(number) => return Some(number),
            Err(problem) => problem,
        };
        let finding = self.report.add(Rule::InvalidLiteral, token.range(), problem);
        if token.text().strip_suffix('f')?.parse() != Ok(f32::MAX) {
            return None;
        }
        finding.note(LARGEST_F32).naga_accepts();
        Some((Scalar::F32, Value::Float(f32::MAX.into())))
    }
}

/// The type and the value of a literal, or why it has none.
pub fn number(text: &str) -> Outcome<(Scalar, Value)> {
    let hex = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let (radix, marker) = if hex.is_some() { (16, ['p', 'P']) } else { (10, ['e', 'E']) };
    let body = hex.unwrap_or(text);
    let (significand, rest) = body.split_at(body.find(|c: char| !c.is_digit(radix) && c != '.').unwrap_or(body.len()));
    let (exponent, suffix) = split_exponent(rest, marker);
    let is_float = significand.contains('.') || exponent.is_some();
    let malformed = |problem: &str| Err(format!("`{text}` is not a number: {problem}"));

    let scalar = match suffix {
        "" if is_float => Scalar::AbstractFloat,
        _ => match ScalarSet::NUMERIC.iter().find(|scalar| scalar.suffix() == Some(suffix)) {
            Some(scalar) if is_float && scalar.is_integer() => {
                return malformed("only whole numbers can end in `i` or `u`");
            }
            Some(scalar) => scalar,
            None => return malformed("it can only end in `i`, `u`, `f` or `h`"),
        },
    };
    if significand.is_empty() || significand == "." {
        return malformed("it has no digits");
    } else if hex.is_some() && scalar.is_float() && !suffix.is_empty() && exponent.is_none() {
        return malformed("a hexadecimal float needs an exponent, such as `p0`, before its suffix");
    } else if hex.is_none() && scalar.is_integer() && significand.len() > 1 && significand.starts_with('0') {
        return malformed("a whole number cannot start with `0`");
    }

    let too_large = || format!("`{text}` does not fit in `{scalar}`");
    if scalar.is_integer() {
        let value = i128::from_str_radix(significand, radix).ok().filter(|value| scalar.range().contains(value));
        return value.map(|value| (scalar, Value::int(value))).ok_or_else(too_large);
    }
    let digits = &text[..text.len() - suffix.len()];
    let (wide, is_exact) = match hex {
        Some(_) => hexadecimal(significand, exponent.unwrap_or(0)),
        None => (digits.parse().unwrap_or(f64::INFINITY), true),
    };
    let value = round_float(scalar, wide).ok_or_else(too_large)?;
    match hex {
        Some(_) if scalar.bits() < 64 && (!is_exact || value != wide) => {
            Err(format!("`{scalar}` cannot hold `{text}` exactly"))
        }
        // Parsed again, so that it is rounded only once.
        None if scalar == Scalar::F32 => Ok((scalar, Value::Float(digits.parse::<f32>().map_or(value, f64::from)))),
        _ => Ok((scalar, Value::Float(value))),
    }
}

/// The exponent at the start of `text`, if there is one, and what follows it.
fn split_exponent(text: &str, marker: [char; 2]) -> (Option<i64>, &str) {
    let Some(signed) = text.strip_prefix(marker) else { return (None, text) };
    let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let suffix = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    if suffix.len() == unsigned.len() {
        return (None, text);
    }
    let size = unsigned[..unsigned.len() - suffix.len()].parse().unwrap_or(u32::MAX);
    (Some(if signed.starts_with('-') { -i64::from(size) } else { size.into() }), suffix)
}

/// The nearest `f64`, and whether that is exact.
fn hexadecimal(significand: &str, mut exponent: i64) -> (f64, bool) {
    let fraction_digits = significand.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    exponent -= 4 * fraction_digits as i64;
    let mut bits = 0u128;
    for digit in significand.chars().filter_map(|c| c.to_digit(16)) {
        if bits >> 120 == 0 {
            bits = bits << 4 | u128::from(digit);
        } else {
            // Too far down to matter, except that it may break a tie.
            (bits, exponent) = (bits | u128::from(digit != 0), exponent + 4);
        }
    }
    let exponent = exponent.clamp(-4096, 4096) as i32;
    let value = libm::ldexp(bits as f64, exponent);
    (value, libm::ldexp(value, -exponent) as u128 == bits)
}
