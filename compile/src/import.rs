//! Reads GLSL and SPIR-V, and writes them as WGSL.

mod glsl;
mod layout;
mod sampling;
mod spirv;
mod wgsl;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use shaderd_analysis::Flags;
use shaderd_syntax::FlagValue;

use crate::NAGA_VERSION;
use crate::task::{Failure, Outcome};

/// A shader in another language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Foreign(Language);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Language {
    Glsl { text: String, extension: String, defines: Vec<(String, String)> },
    Spirv(Vec<u8>),
}

/// Why a [`Foreign`] shader cannot be read.
pub struct Unread {
    pub message: String,
    /// In the text, if it is GLSL.
    pub range: Option<Range<u32>>,
}

impl Foreign {
    /// Whether a file with this extension is GLSL.
    pub fn is_glsl(extension: &str) -> bool {
        glsl::stage(extension).is_some()
    }

    pub fn glsl(text: String, extension: &str, flags: &Flags) -> Self {
        let set = flags.iter().filter(|&(_, &value)| value != FlagValue::UNSET);
        let defines = set.map(|(name, value)| (name.to_string(), value.number().to_string())).collect();
        Self(Language::Glsl { text, extension: extension.into(), defines })
    }

    pub fn spirv(bytes: Vec<u8>) -> Self {
        Self(Language::Spirv(bytes))
    }

    /// Runs in the child.
    pub(crate) fn translate(&self) -> Outcome {
        let text = match &self.0 {
            Language::Glsl { text, extension, defines } => glsl::translate(text, extension, defines),
            Language::Spirv(bytes) => spirv::translate(bytes).map_err(|reason| vec![unreadable(&reason)]),
        };
        text.map(String::into_bytes)
    }
}

pub(crate) fn unreadable(reason: &str) -> Failure {
    Failure { message: format!("naga {NAGA_VERSION} cannot read this: {reason}"), labels: Vec::new() }
}
