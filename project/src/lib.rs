//! What surrounds a shader: its file, its settings and what it imports. This crate knows nothing of LSP.

mod config;
mod diagnostics;
mod disk;
mod files;
mod finder;
mod grouping;
mod header;
mod hosting;
mod listing;
mod manifest;
mod memo;
pub mod moves;
mod preludes;
mod project;
mod resolve;
mod settings;
mod settings_file;
mod view;

pub use config::Config;
pub use diagnostics::{diagnostics, is_spare_name, naga_job};
pub use disk::real_path;
pub use files::{Contents, Unreadable, read, read_from, shaders};
pub use finder::Finder;
pub use grouping::Grouping;
pub use hosting::Hosting;
pub use project::{Answers, Batch, Configured, Job, Loader, Project};
pub use resolve::is_dependency;
pub use settings::{PROFILES, Settings, flag, override_value};
pub use settings_file::{SETTINGS_FILE, SettingsFile};
pub use shaderd_host::Language;
pub use view::{View, readable};

use shaderd_analysis::{Rule, Severity};
use shaderd_syntax::TextRange;

/// Patterns for the names of the files whose changes can change a [`Project`].
pub fn watched_files() -> impl Iterator<Item = &'static str> {
    let names = [SETTINGS_FILE, manifest::CARGO_LOCK, manifest::WESL_TOML, "*.wgsl", "*.wesl"];
    names.into_iter().chain(manifest::MANIFESTS.iter().map(|&(name, _)| name))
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
