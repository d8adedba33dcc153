//! Turns a module into what the user asked for.

use std::io;

use serde::{Deserialize, Serialize};
use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Diagnostic, Item, Rule};

use crate::digest::{self, Edits};
use crate::task::Task;
use crate::{Compiler, Format, Job, Linked, Mapped, Module, Target, Version};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    pub format: Format,
    /// Without one, all are written.
    pub entry: Option<String>,
    pub version: Option<Version>,
    /// Whether SPIR-V goes without names.
    pub strip: bool,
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
        Self { format, entry, version: None, strip: false }
    }
}

impl Build {
    pub fn new(module: &mut Module, output: Output) -> Result<Self, BuildError> {
        let (linked, analysis) = module.parts();
        let entry_points = chosen(analysis, &output).map_err(BuildError::Usage)?;
        let edited = |edits: Edits| {
            let mut code = Mapped::default();
            code.append(&linked.code, edits);
            linked.with_code(code)
        };
        let Some(target) = output.format.target() else {
            let mut edits = digest::given_overrides(analysis);
            edits.extend(output.entry.iter().flat_map(|_| digest::unused(analysis, &entry_points)));
            return Ok(Self(Plan::Done(edited(edits).code.text().into())));
        };
        let missing = missing_overrides(linked, analysis, &entry_points);
        if !missing.is_empty() {
            return Err(BuildError::Shader(missing));
        }
        let job = |linked: Linked| {
            // The oldest naga asks for the fewest directives, and analysis has seen to the ones that WGSL wants.
            let task = Task::new(analysis, &linked, &[target], Some(0));
            Job { task: Task { output: Some(output.clone()), ..task }, linked, excused: Vec::new() }
        };
        let forms = [Edits::new()].into_iter().chain(digest::digest(analysis, &entry_points));
        let forms = forms.map(|edits| edited([edits, digest::alignments(analysis)].concat()));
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

fn chosen(analysis: Analysis, output: &Output) -> Result<Vec<Item>, String> {
    let all: Vec<_> = analysis.entry_points().collect();
    let names: Vec<_> = all.iter().map(|&item| format!("`{}`", name_of(analysis, item))).collect();
    let choices =
        if all.is_empty() { "this shader has none".into() } else { format!("choose from {}", names.join(", ")) };
    match &output.entry {
        Some(entry) => {
            let found = all.iter().find(|&&item| name_of(analysis, item) == entry);
            found.map(|&item| vec![item]).ok_or_else(|| format!("there is no entry point `{entry}`; {choices}"))
        }
        None if output.format == Format::Of(Target::Glsl) && all.len() != 1 => {
            Err(format!("GLSL holds one entry point, which `--entry` names; {choices}"))
        }
        None => Ok(all),
    }
}

fn missing_overrides(linked: &Linked, analysis: Analysis, entry_points: &[Item]) -> Vec<Diagnostic> {
    let unset = analysis.unset_overrides();
    let missing = |item| {
        let (name, (head, checked)) = (name_of(analysis, item), analysis.head(item));
        let Signature::Override { id, .. } = checked.signature else { return None };
        let key = id.map_or_else(|| name.into(), |id| id.to_string());
        unset.iter().find(|unset| unset.0 == key)?;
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
