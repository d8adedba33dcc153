//! What surrounds a shader: its settings, its manifests and its file. This crate knows nothing of LSP.

mod config;
mod diagnostics;
mod files;
mod finder;
mod locator;
mod manifest;
mod settings;
mod settings_file;

pub use config::Config;
pub use diagnostics::{diagnostics, naga_job};
pub use files::{Contents, Unreadable, read, shaders};
pub use finder::Finder;
pub use locator::Locator;
pub use settings::{PROFILES, Settings, override_value};
pub use settings_file::{SETTINGS_FILE, SettingsFile};

use shaderd_analysis::{Rule, Severity};
use shaderd_syntax::TextRange;

/// Files whose changes can change a [`Config`].
pub fn watched_files() -> impl Iterator<Item = &'static str> {
    [SETTINGS_FILE, manifest::CARGO_LOCK].into_iter().chain(manifest::MANIFESTS.iter().map(|&(name, _)| name))
}

/// A diagnostic on a text that analysis never sees, such as a settings file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub range: TextRange,
}

impl Problem {
    fn new(rule: Rule, range: TextRange, message: String) -> Self {
        Self { rule, severity: rule.severity(), message, range }
    }
}
