//! Folded values in words.

use std::fmt::{self, Display, Write};

use shaderd_analysis::check::{Role, Typed};
use shaderd_analysis::{Analysis, Constant, Type};

/// The most that a hover or a tooltip shows of a value.
pub(crate) const MOST_CHARACTERS: usize = 8000;

/// At most `limit` characters, the last of them `…` if there were more. The rest is never formatted.
pub(crate) fn shortened(whole: impl Display, limit: usize) -> String {
    struct Limited {
        text: String,
        room: usize,
    }

    impl Write for Limited {
        fn write_str(&mut self, part: &str) -> fmt::Result {
            for character in part.chars() {
                self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
                self.text.push(character);
            }
            Ok(())
        }
    }

    let mut limited = Limited { text: String::new(), room: limit };
    if write!(limited, "{whole}").is_err() {
        limited.text.pop();
        limited.text.push('…');
    }
    limited.text
}

/// An expression's value, in the type that it is used as.
pub(crate) fn used_value(typed: &Typed) -> Option<String> {
    let value = typed.used_value().filter(|_| typed.role == Role::Value)?;
    Some(shortened(Constant { ty: typed.used_type(), value: &value }, MOST_CHARACTERS))
}

/// The bits of an integer, or of each in a vector.
pub(crate) fn hexadecimal(constant: Constant) -> Option<String> {
    let (_, scalar) = constant.ty.as_sized().filter(|(_, scalar)| scalar.is_integer())?;
    let digits = constant.value.parts().iter().map(|part| match part.as_int() {
        value @ ..0 if scalar.is_abstract() => format!("`-{:#X}`", -value),
        value => format!("`{:#X}`", value.rem_euclid(1 << scalar.bits())),
    });
    Some(format!("Hexadecimal: {}", digits.collect::<Vec<_>>().join(", ")))
}

/// What qualifies a value that depends on an override: a few words for a hint, and a sentence.
pub(crate) fn override_caveat(analysis: Analysis) -> (&'static str, &'static str) {
    match analysis.options().overrides.is_empty() {
        true => ("by default", "This value depends on the default of an override, which the host can replace."),
        false => (
            "as configured",
            "This value depends on an override, as it is configured or else by default. The host can replace it.",
        ),
    }
}

/// `: f32`, or nothing for a type that is unknown or that WGSL cannot spell.
pub(crate) fn annotation(ty: Type) -> String {
    if ty.is_unknown() || ty.is_abstract() { String::new() } else { format!(": {ty}") }
}
