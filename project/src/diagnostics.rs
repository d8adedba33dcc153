//! A shader's diagnostics, the same in the editor and on the command line.
//!
//! naga is slow, so its part takes two steps: the caller runs the [`naga_job`] when it suits, and hands the refusals
//! to [`diagnostics`] for as long as the text and the configuration stay the same.

use shaderd_analysis::{Analysis, Diagnostic, Profile, Rule, Severity};
use shaderd_compile::{Job, NAGA_VERSION, Refusal};

use crate::{Config, Hosting};

/// In the order of the text.
pub fn diagnostics(analysis: Analysis, config: &Config, hosting: &Hosting, refusals: &[Refusal]) -> Vec<Diagnostic> {
    let mut diagnostics = analysis.diagnostics();
    hosting.adjust(analysis, config, &mut diagnostics);
    if let (Some(severity), [_, ..]) = (naga_severity(config), refusals) {
        diagnostics.extend(refusals.iter().map(|refusal| Diagnostic { severity, ..refusal.clone() }));
        diagnostics.sort_by_key(|diagnostic| diagnostic.location.range.start());
    }
    diagnostics
}

/// Whether a diagnostic is wrong if another shader imports or includes this one.
pub fn is_spare_name(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.rule, Rule::UnusedDeclaration | Rule::UnusedBinding)
}

/// What naga should compile: nothing if the shader has errors or cannot be linked, or nobody would see the result.
pub fn naga_job(analysis: Analysis, config: &Config) -> Option<Job> {
    if naga_severity(config).is_none() || config.targets.is_empty() {
        return None;
    }
    Job::new(analysis, &config.targets, config.locked_naga)
}

/// Follows what will happen to the user.
fn naga_severity(config: &Config) -> Option<Severity> {
    let default = match config.options.profile {
        _ if config.targets_named || config.locked_naga == Some(NAGA_VERSION) => Severity::Error,
        Profile::Wgpu => Severity::Warning,
        Profile::WebGpu => Severity::Information,
    };
    config.options.severity(Rule::Naga, default)
}
