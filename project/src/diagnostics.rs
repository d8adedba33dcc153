//! A shader's diagnostics, the same in the editor and on the command line.
//!
//! naga is slow, so its part takes two steps: the caller runs the [`naga_job`] when it suits, and hands the refusals
//! to [`diagnostics`] for as long as the text and the configuration stay the same.

use shaderd_analysis::{Analysis, Diagnostic, Location, Profile, Related, Rule, Severity, Source};
use shaderd_compile::{Job, Label, NAGA_VERSION, Refusal};
use shaderd_syntax::TextRange;

use crate::Config;

/// In the order of the text.
pub fn diagnostics(analysis: Analysis, config: &Config, refusals: &[Refusal]) -> Vec<Diagnostic> {
    let mut diagnostics = analysis.diagnostics();
    if let (Some(severity), [_, ..]) = (naga_severity(config), refusals) {
        diagnostics.extend(refusals.iter().map(|refusal| diagnostic(analysis.source(), severity, refusal)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.location.range.start());
    }
    diagnostics
}

/// Whether the shader may be a part of a larger text.
pub fn lacks_names(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.rule == Rule::UnresolvedName)
}

/// What naga should compile: nothing if the shader has errors or is not plain WGSL, or nobody would see the result.
pub fn naga_job(analysis: Analysis, config: &Config) -> Option<Job> {
    naga_severity(config).filter(|_| !config.targets.is_empty() && analysis.is_plain())?;
    analysis.diagnostics().iter().all(|diagnostic| diagnostic.severity != Severity::Error).then(|| Job {
        text: analysis.text().to_string(),
        targets: config.targets.clone(),
        overrides: config.options.overrides.clone(),
        stand_ins: analysis.unset_overrides().into_iter().collect(),
        written_for: config.locked_naga,
    })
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

fn diagnostic(source: Source, severity: Severity, refusal: &Refusal) -> Diagnostic {
    let location =
        |label: &Label| Location { source, range: TextRange::new(label.range.start.into(), label.range.end.into()) };
    let (main, others) = refusal.labels.split_first().unzip();
    let explained = |label: &&Label| !label.message.is_empty();
    let mut message = refusal.message.clone();
    if let Some(label) = main.filter(explained) {
        message = format!("{message}\n{}", label.message);
    }
    let related = |label: &Label| Related { location: location(label), message: label.message.clone() };
    Diagnostic {
        rule: Rule::Naga,
        severity,
        message,
        location: main.map_or(Location { source, range: TextRange::default() }, location),
        related: others.unwrap_or_default().iter().filter(explained).map(related).collect(),
        fix: None,
    }
}
