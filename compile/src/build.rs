//! Turns a module into what the user asked for.

use std::io;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Diagnostic, Item, Rule};

use crate::digest::{self, Edits};
use crate::target::lets;
use crate::task::Task;
use crate::{Compiler, Format, Job, Linked, Module, Target, Version, job, misplaced, packing, padding};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    pub format: Format,
    /// Without one, all are written.
    pub entry: Option<String>,
    pub version: Option<Version>,
    /// Whether SPIR-V goes without names.
    pub strip: bool,
    /// Whether to write, in place of a target's text, the names that change in it. [`crate::reflect`] reads that.
    pub lists_renames: bool,
}

#[derive(Debug)]
pub enum BuildError {
    /// The request does not fit the shader.
    Usage(String),
    /// Each is located in the root.
    Shader(Vec<Diagnostic>),
    /// No child can be started.
    Process(io::Error),
}

/// All that needs analysis is done, so any thread can run it.
pub struct Build(Plan);

enum Plan {
    Done(String),
    /// The text as it is written, which keeps the most of the author's names; and then its digest.
    Try(Vec<Job>),
}

impl Output {
    pub fn new(format: Format, entry: Option<String>) -> Self {
        Self { format, entry, version: None, strip: false, lists_renames: false }
    }
}

impl Build {
    pub fn new(module: &Module, output: Output) -> Result<Self, BuildError> {
        let (linked, analysis) = (&module.linked, module.analysis());
        let entry_points = chosen(analysis, &output).map_err(BuildError::Usage)?;
        let Some(target) = output.format.target() else {
            let mut edits = digest::given_overrides(analysis);
            if output.entry.is_some() {
                edits.extend(digest::unused(analysis, &entry_points));
            }
            return Ok(Self(Plan::Done(linked.edited(edits).code.text().into())));
        };
        let missing = missing_overrides(linked, analysis, &entry_points);
        if !missing.is_empty() && !output.lists_renames {
            return Err(BuildError::Shader(missing));
        }
        let padding = if target == Target::Glsl { padding::for_glsl(analysis, &entry_points) } else { Edits::new() };
        // The pads are written with the names of builtin types, which the shader may hide.
        let padded = (!padding.is_empty()).then(|| Module::checked(linked.edited(padding), analysis.options()).ok());
        Self::attempts(padded.flatten().as_ref().unwrap_or(module), target, output)
    }

    fn attempts(module: &Module, target: Target, output: Output) -> Result<Self, BuildError> {
        let (linked, analysis) = (&module.linked, module.analysis());
        let entry_points = chosen(analysis, &output).map_err(BuildError::Usage)?;
        let moved = (target == Target::Glsl).then(|| packing::failure(analysis, entry_points.iter().copied()));
        if let Some(failure) = moved.flatten() {
            return Err(BuildError::Shader(vec![job::refusal(linked, failure)]));
        }
        let let_prefix = (target == Target::Spirv && !output.strip).then(|| absent_word(linked.code.text()));
        let mut needed = misplaced::alignments(analysis);
        needed.extend(let_prefix.iter().flat_map(|prefix| lets::mark(analysis, prefix)));
        let job = |edits: Edits| {
            let linked = linked.edited([needed.clone(), edits].concat());
            // The oldest naga asks for the fewest directives, and analysis has seen to the ones that WGSL wants.
            let task = Task::new(analysis, &linked, &[target], Some(0));
            let task = Task { output: Some(output.clone()), let_prefix: let_prefix.clone(), ..task };
            Job::of(task, linked)
        };
        let forms = [Edits::new()].into_iter().chain(digest::digest(analysis, &entry_points));
        Ok(Self(Plan::Try(forms.map(job).collect())))
    }

    pub fn run(self, compiler: &mut Compiler) -> Result<Vec<u8>, BuildError> {
        let (jobs, mut refusals) = match self.0 {
            Plan::Done(text) => return Ok(text.into()),
            Plan::Try(jobs) => (jobs, Vec::new()),
        };
        for job in jobs {
            match compiler.compile(&job).map_err(BuildError::Process)? {
                Ok(bytes) => return Ok(bytes),
                Err(found) => refusals = found,
            }
        }
        Err(BuildError::Shader(refusals))
    }
}

pub(crate) fn name_of<'db>(analysis: Analysis<'db>, item: Item) -> &'db str {
    analysis.label(item).name.as_deref().unwrap_or_default()
}

/// A word that no name in the text starts with.
fn absent_word(text: &str) -> String {
    const STEM: &str = "shaderd";
    let runs = text.split(STEM).skip(1).map(|rest| rest.len() - rest.trim_start_matches('X').len());
    format!("{STEM}{}", "X".repeat(runs.max().unwrap_or(0) + 1))
}

/// The one of this name, or else all.
pub(crate) fn entry_points(analysis: Analysis, entry: Option<&str>) -> Result<Vec<Item>, String> {
    let Some(entry) = entry else { return Ok(analysis.entry_points().collect()) };
    let found = analysis.entry_points().find(|&item| name_of(analysis, item) == entry);
    found.map(|item| vec![item]).ok_or_else(|| format!("there is no entry point `{entry}`; {}", choices(analysis)))
}

fn chosen(analysis: Analysis, output: &Output) -> Result<Vec<Item>, String> {
    let chosen = entry_points(analysis, output.entry.as_deref())?;
    if output.format == Format::Of(Target::Glsl) && chosen.len() != 1 {
        return Err(format!("GLSL holds one entry point, which `--entry` names; {}", choices(analysis)));
    }
    Ok(chosen)
}

fn choices(analysis: Analysis) -> String {
    let names: Vec<_> = analysis.entry_points().map(|item| format!("`{}`", name_of(analysis, item))).collect();
    if names.is_empty() { "this shader has none".into() } else { format!("choose from {}", names.join(", ")) }
}

fn missing_overrides(linked: &Linked, analysis: Analysis, entry_points: &[Item]) -> Vec<Diagnostic> {
    let unset: FxHashSet<_> = analysis.unset_overrides().into_iter().map(|unset| unset.0).collect();
    let missing = |item| {
        let (name, (head, checked)) = (name_of(analysis, item), analysis.head(item));
        let Signature::Override { id, .. } = checked.signature else { return None };
        let key = id.map_or_else(|| name.into(), |id| id.to_string());
        if !unset.contains(&key) {
            return None;
        }
        let message = format!(
            "the override `{name}` has no value\ngive it one with `--override {name}=VALUE`, or in the `overrides` setting"
        );
        let mut error =
            Diagnostic::new(Rule::Pipeline, linked.origin(head.name_range + analysis.start_of(item)), message);
        error.severity = shaderd_analysis::Severity::Error;
        linked.bring_home(&mut error);
        Some(error)
    };
    analysis.footprint(entry_points.iter().copied()).overrides.into_iter().filter_map(missing).collect()
}
