//! `shaderd eval`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use shaderd_analysis::Workspace;
use shaderd_project::{Contents, Finder, read};

use crate::arguments::{Resolver, SettingsArguments, shortened};
use crate::report::{File, Format, Report};
use crate::{Status, fail, print, tell};

#[derive(Args)]
pub struct Eval {
    /// A WGSL constant expression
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
        let settings = self.settings.settings();
        let mut finder = Finder::new(&settings, &[]);
        let options = finder.config(Some(&Resolver::default().resolve(path))).options;
        let mut report = Report::new(Format::Human);
        for file in finder.settings_files() {
            report.add_problems(&File::new(shortened(&file.path), &file.text), &file.problems);
        }
        let value = match self.file.as_deref().map_or(Ok(Contents::Text(String::new())), read) {
            Err(unreadable) => return Ok(fail(unreadable)),
            Ok(Contents::Refused(text, problem)) => {
                report.add_problems(&File::new(path, &text), &[problem]);
                None
            }
            Ok(Contents::Text(text)) => {
                let mut workspace = Workspace::default();
                let shader = workspace.add(text, options);
                let outcome = workspace.evaluate(&self.expression, Some(shader));
                let explain = |diagnostics: Vec<shaderd_analysis::Diagnostic>| {
                    let file = |source| {
                        let name = if source == shader { path } else { Path::new("<expression>") };
                        (source, File::new(name, workspace.text(source)))
                    };
                    let files: Vec<_> =
                        diagnostics.iter().map(|it| it.location.source).chain([shader]).map(file).collect();
                    report.add_diagnostics(&files, &diagnostics);
                };
                outcome.map_err(explain).ok()
            }
        };
        tell(&report.finish());
        value.map_or(Ok(Status::Errors), |value| print(&format!("{value}\n")).map(|()| Status::Fine))
    }
}
