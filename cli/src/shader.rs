//! One shader that a subcommand links and turns into something else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderd_analysis::{Diagnostic, Source};
use shaderd_compile::{Build, BuildError, Compiler, Module, Output, without_errors};
use shaderd_project::{Batch, Finder, Language, Project, Settings, real_path};

use crate::arguments::Resolver;
use crate::files::read_text;
use crate::report::{Format, Report, are_settings_right};
use crate::{Status, fail, tell};

pub struct Shader {
    pub project: Project,
    pub source: Source,
    /// As the user wrote it.
    path: PathBuf,
    /// Those on the command line, where one that the shader lacks is a slip.
    overrides: Vec<String>,
}

impl Shader {
    /// Loads a file and all that it imports. Like the methods below, it tells the user why it fails.
    pub fn open(path: &Path, settings: Settings) -> Result<Self, Status> {
        Self::with_entry(path, settings, None)
    }

    /// Of several shaders in a host file, takes the one that has this entry point, or else the only one that has any.
    pub fn with_entry(path: &Path, settings: Settings, entry: Option<&str>) -> Result<Self, Status> {
        let overrides = settings.overrides.keys().cloned().collect();
        let (settings, full) = (Arc::new(settings), Resolver::default().resolve(path));
        let mut finder = Finder::new(settings.clone(), Vec::new());
        let config = finder.config(Some(&full));
        if !are_settings_right(&finder) {
            return Err(Status::Errors);
        }
        let text = read_text(path)?;
        // Imports are searched for as if the current folder were open, if the file is in it.
        let roots = Some(real_path(Path::new("."))).filter(|folder| full.starts_with(folder));
        let batch = Batch::new(settings, roots.into_iter().collect(), [&*full]);
        let mut loader = batch.loader();
        let sources =
            if Language::of(path).is_some() { loader.load_host(&full) } else { vec![loader.load(&full, text, config)] };
        let source = choose(&mut loader.project, &sources, entry)
            .map_err(|problem| fail(format!("`{}` holds {} shaders{problem}", path.display(), sources.len())))?;
        let found = loader.project.workspace.analyze(source).diagnostics();
        loader.supply_names(source, &found);
        // From here on it is only read.
        loader.project.workspace.analyze(source);
        Ok(Self { project: loader.project, source, path: path.into(), overrides })
    }

    /// Under the flags that the user has set, and no others.
    pub fn link(&self) -> Result<Module<'_>, Status> {
        let module = without_errors(self.project.workspace.unprepared(self.source)).and_then(Module::configured);
        let module = module.map_err(|errors| self.refuse(&errors))?;
        let declared = module.override_keys();
        match self.overrides.iter().find(|&key| !declared.contains(key)) {
            Some(key) => Err(fail(format!("this shader has no override `{key}`"))),
            None => Ok(module),
        }
    }

    pub fn build(&self, module: &Module, output: Output) -> Result<Vec<u8>, Status> {
        Build::new(module, output).and_then(|build| build.run(&mut Compiler::default())).map_err(|error| match error {
            BuildError::Usage(message) => fail(message),
            BuildError::Shader(errors) => self.refuse(&errors),
            BuildError::Process(cause) => fail(format!("cannot start naga: {cause}")),
        })
    }

    pub fn refuse(&self, errors: &[Diagnostic]) -> Status {
        let mut report = Report::new(Format::Human);
        report.add_diagnostics(&self.project, &[(self.source, &self.path)], errors);
        tell(&report.finish());
        Status::Errors
    }
}

/// The error ends a sentence.
fn choose(project: &mut Project, sources: &[Source], entry: Option<&str>) -> Result<Source, String> {
    let (mut fitting, mut names) = (Vec::new(), BTreeSet::new());
    for &source in sources {
        let analysis = project.workspace.analyze(source);
        let own: Vec<_> = analysis.entry_points().filter_map(|item| analysis.label(item).name.as_deref()).collect();
        if sources.len() == 1 || own.iter().any(|&name| entry.is_none_or(|entry| entry == name)) {
            fitting.push(source);
        }
        names.extend(own.iter().map(|name| format!("`{name}`")));
    }
    match (&fitting[..], entry) {
        (&[source], _) => Ok(source),
        _ if names.is_empty() => Err(", and no entry point".into()),
        ([_, ..], Some(entry)) => Err(format!(", and several have an entry point `{entry}`")),
        _ => Err(format!("; `compile` and `reflect` take the one with `--entry` {}", Vec::from_iter(names).join(", "))),
    }
}
