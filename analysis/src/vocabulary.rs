//! Words that have a meaning only in one place: attributes, built-in values, extensions and diagnostic filters.

mod attributes;
mod extensions;
mod interface;

pub use attributes::{AttributeKind, EarlyDepthTest, Place};
pub use extensions::{Extension, Gate, LanguageExtension};
pub use interface::{BuiltinValue, DepthMode, Interpolation, Sampling, Stage};

use crate::Severity;
use crate::words::words;

words! {
    FilterSeverity, "severity" {
        /// Refuses the shader.
        Error = "error",
        /// Reports a warning, and accepts the shader.
        Warning = "warning",
        /// Reports a note, and accepts the shader.
        Info = "info",
        /// Reports nothing.
        Off = "off",
    }
}

impl FilterSeverity {
    /// `None` for `off`.
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning => Some(Severity::Warning),
            Self::Info => Some(Severity::Information),
            Self::Off => None,
        }
    }
}

words! {
    FilterRule, "diagnostic rule" {
        /// Derivatives, and sampling that needs them, outside uniform control flow.
        DerivativeUniformity = "derivative_uniformity",
        /// Subgroup and quad functions outside uniform control flow.
        SubgroupUniformity = "subgroup_uniformity",
        /// Code that control never reaches. Chrome warns of it.
        UnreachableCode = "chromium.unreachable_code",
    }
}
