//! `shaderd eval`.

use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use shaderd_analysis::Diagnostic;
use shaderd_project::{Batch, Contents, Finder, read};

use crate::arguments::{Resolver, SettingsArguments};
use crate::report::{File, Format, Report};
use crate::{Status, fail, print, tell};

#[derive(Args)]
pub struct Eval {
    /// A WGSL expression, which may call the functions of FILE
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A shader whose declarations the expression may use
    #[arg(long = "in", value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArguments,
}

impl Eval {
    pub fn run(self) -> io::Result<Status> {
        // Without a file, the expression stands in an empty one in the current folder.
        let path = self.file.as_deref().unwrap_or(Path::new("<expression>"));
        let (settings, full) = (Arc::new(self.settings.settings()), Resolver::default().resolve(path));
        let mut finder = Finder::new(settings.clone(), Vec::new());
        let config = finder.config(Some(&full));
        let mut report = Report::new(Format::Human);
        report.add_settings(&finder);
        let value = match self.file.as_deref().map_or(Ok(Contents::Text(String::new())), read) {
            Err(unreadable) => return Ok(fail(unreadable)),
            Ok(Contents::Refused(text, problem)) => {
                report.add_problems(&File::new(path, &text), &[problem]);
                None
            }
            Ok(Contents::Text(text)) => {
                let batch = Batch::new(settings, Vec::new(), [&*full]);
                let mut loader = batch.loader();
                let shader = loader.load(&full, text, config);
                let found = loader.project.workspace.analyze(shader).diagnostics();
                loader.supply_names(shader, &found);
                let mut project = ManuallyDrop::new(loader.project);
                let outcome = project.workspace.evaluate(&self.expression, Some(shader));
                let explain = |diagnostics: Vec<Diagnostic>| {
                    let located = diagnostics.iter().map(|it| it.location.source);
                    let typed = located.filter(|source| !project.paths().contains_key(source));
                    let names = typed.map(|source| (source, Path::new("<expression>"))).chain([(shader, path)]);
                    report.add_diagnostics(&project, &names.collect::<Vec<_>>(), &diagnostics);
                };
                outcome.map_err(explain).ok()
            }
        };
        tell(&report.finish());
        let Some(value) = value else { return Ok(Status::Errors) };
        print(&format!("{}\n", value.text))?;
        if !value.is_exact {
            tell("≈ a GPU may round this differently\n");
        }
        Ok(Status::Fine)
    }
}
