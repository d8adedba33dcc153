//! One shader that a subcommand links and turns into something else.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderd_analysis::{Diagnostic, Severity, Source};
use shaderd_compile::Module;
use shaderd_project::{Batch, Contents, Finder, Project, Settings, read, real_path};

use crate::arguments::{Resolver, shortened};
use crate::report::{File, Format, Report};
use crate::{Status, fail, tell};

pub struct Shader {
    pub project: Project,
    pub source: Source,
    /// As the user wrote it.
    path: PathBuf,
}

impl Shader {
    /// Loads a file and all that it imports. Like the methods below, it tells the user why it fails.
    pub fn open(path: &Path, settings: Settings) -> Result<Self, Status> {
        let (settings, full) = (Arc::new(settings), Resolver::default().resolve(path));
        let mut finder = Finder::new(settings.clone(), Vec::new());
        let config = finder.config(Some(&full));
        let mut report = Report::new(Format::Human);
        for file in finder.settings_files() {
            report.add_problems(&File::new(shortened(&file.path), &file.text), &file.problems);
        }
        let contents = read(path).map_err(fail)?;
        if let Contents::Refused(text, problem) = &contents {
            report.add_problems(&File::new(path, text), std::slice::from_ref(problem));
        }
        tell(&report.finish());
        let Contents::Text(text) = contents else { return Err(Status::Errors) };
        // Imports are searched for as if the current folder were open, if the file is in it.
        let roots = Some(real_path(Path::new("."))).filter(|folder| full.starts_with(folder));
        let batch = Batch::new(settings, roots.into_iter().collect(), [&*full]);
        let mut loader = batch.loader();
        let source = loader.load(&full, text, config);
        let found = loader.project.workspace.analyze(source).diagnostics();
        loader.supply_names(source, &found);
        Ok(Self { project: loader.project, source, path: path.into() })
    }

    /// Under the flags that the user has set, and no others.
    pub fn link(&mut self) -> Result<Module, Status> {
        let analysis = self.project.workspace.analyze(self.source);
        let mut errors = analysis.diagnostics();
        errors.retain(|error| error.severity == Severity::Error);
        let module = if errors.is_empty() { Module::configured(analysis) } else { Err(errors) };
        module.map_err(|errors| self.refuse(&errors))
    }

    pub fn refuse(&self, errors: &[Diagnostic]) -> Status {
        let mut report = Report::new(Format::Human);
        report.add_diagnostics(&self.project, &[(self.source, &self.path)], errors);
        tell(&report.finish());
        Status::Errors
    }
}

/// Writes a result byte for byte, to standard output if there is no path. A file is replaced whole or not at all.
pub fn deliver(bytes: &[u8], path: Option<&Path>) -> Result<(), Status> {
    match path.filter(|&path| path != "-") {
        Some(path) => replace(path, bytes).map_err(|cause| fail(format!("cannot write `{}`: {cause}", path.display()))),
        None => match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(fail(cause)),
            _ => Ok(()),
        },
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(old) = fs::metadata(path).ok().filter(|old| old.is_file()) else { return fs::write(path, bytes) };
    let real = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(old.permissions())?;
    new.persist(real).map(drop).map_err(|failure| failure.error)
}
