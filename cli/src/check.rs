//! `shaderd check`.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use clap::Args;
use clap::builder::PossibleValuesParser;
use shaderd_analysis::{Diagnostic, Rule, Severity};
use shaderd_compile::{Compiler, Refusal, Target};
use shaderd_project::{Batch, Contents, Finder, Language, Loader, diagnostics, is_spare_name, naga_job, read};
use shaderd_syntax::in_parallel;

use crate::arguments::SettingsArguments;
use crate::files::{Gathered, Input, gather};
use crate::report::{File, Format, Report};
use crate::{Status, fail, print, tell};

#[derive(Args)]
pub struct Check {
    /// Files, and folders to search for shaders and for the programs that hold them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Require that naga compiles to this; `none` leaves naga out [default: try spirv]
    #[arg(long = "target", value_name = "TARGET")]
    #[arg(value_parser = PossibleValuesParser::new(Target::ALL.iter().map(|target| target.name()).chain(["none"])))]
    targets: Vec<String>,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    settings: SettingsArguments,
}

/// No report for a host file that turns out to hold no shader.
type Outcome = Result<Option<Report>, String>;

impl Check {
    pub fn run(self) -> io::Result<Status> {
        let mut settings = self.settings.settings();
        if !self.targets.is_empty() {
            settings.set_targets(self.targets.iter().map(String::as_str)).map_err(io::Error::other)?;
        }
        let settings = Arc::new(settings);
        let mut finder = Finder::new(settings.clone(), Vec::new());
        let Gathered { inputs, folders, mut failures } =
            gather(&self.paths, &mut finder, |path| Language::of(path).is_some());
        let (mut report, mut checked) = (Report::new(self.format), 0);
        report.add_settings(&finder);
        let batch = Batch::new(settings, folders, inputs.iter().map(|input| &*input.full));
        for outcome in check_all(&batch, &inputs, self.format) {
            match outcome {
                Ok(None) => {}
                Ok(Some(of_input)) => {
                    report.append(of_input);
                    checked += 1;
                }
                Err(failure) => failures.push(failure),
            }
        }
        let failed = report.errors > 0 || self.deny_warnings && report.warnings > 0;
        let summary = report.summary(checked);
        print(&report.finish())?;
        let status = failures.iter().map(fail).max();
        if self.format == Format::Human && (checked > 0 || failures.is_empty()) {
            tell(&summary);
        }
        Ok(status.unwrap_or(if failed { Status::Errors } else { Status::Fine }))
    }
}

/// In parallel, with the outcomes in the order of the inputs.
fn check_all(batch: &Batch, inputs: &[Input], format: Format) -> Vec<Outcome> {
    let outcomes: Vec<_> = inputs.iter().map(|_| OnceLock::new()).collect();
    // A large file at the end would leave the other cores idle. Small ones stay beside those that share their imports.
    let mut queue: Vec<_> = inputs.iter().zip(&outcomes).collect();
    queue.sort_by_key(|(input, _)| Reverse(input.bytes / (8 << 10)));
    let worker = || {
        // A loader is left to the end of the process, which frees it faster.
        let (mut loader, mut compiler) = (ManuallyDrop::new(batch.loader()), Compiler::default());
        move |&(input, outcome): &(&Input, &OnceLock<Outcome>)| {
            outcome.get_or_init(|| check(input, format, &mut loader, &mut compiler));
        }
    };
    in_parallel(&queue, worker(), worker);
    outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
}

fn check(input: &Input, format: Format, loader: &mut Loader, compiler: &mut Compiler) -> Outcome {
    let Input { path, full, is_named, config, .. } = input;
    let mut report = Report::new(format);
    let sources = match (read(path), Language::of(path)) {
        (Ok(Contents::Text(text)), None) => vec![loader.load(full, text, config.clone())],
        (Ok(Contents::Text(text)), Some(language)) if language.may_hold_shaders(&text) => loader.load_host(full),
        (Ok(Contents::Refused(text, _)), Some(language)) if language.may_hold_shaders(&text) => loader.load_host(full),
        (Ok(Contents::Text(_)), Some(_)) => Vec::new(),
        (_, Some(_)) if !is_named => return Ok(None),
        (Ok(Contents::Refused(text, problem)), _) => {
            report.add_problems(&File::new(path, &text), &[problem]);
            return Ok(Some(report));
        }
        (Err(unreadable), _) => return Err(unreadable.to_string()),
    };
    let mut all = Vec::new();
    for &source in &sources {
        let judge = |loader: &mut Loader, refusals: &[Refusal]| {
            let hosting = loader.project.hosting(source);
            diagnostics(loader.project.workspace.analyze(source), config, &hosting, refusals)
        };
        let mut found = judge(loader, &[]);
        let has_more_names = loader.supply_names(source, &found);
        let refusals = naga_job(loader.project.workspace.analyze(source), config).map(|job| compiler.check(&job));
        let refusals =
            refusals.transpose().map_err(|cause| format!("cannot start naga for `{}`: {cause}", path.display()))?;
        let refusals = refusals.unwrap_or_default();
        if has_more_names || !refusals.is_empty() {
            found = judge(loader, &refusals);
        }
        // The search is not worth it for a hint that is not printed.
        let is_printed =
            |it: &Diagnostic| is_spare_name(it) && (format == Format::Json || it.severity != Severity::Hint);
        if found.iter().any(is_printed) && loader.has_users(source) {
            found.retain(|it| !is_spare_name(it));
        }
        all.extend(found);
    }
    let mut notes = HashSet::new();
    all.retain(|diagnostic| diagnostic.rule != Rule::Dialect || notes.insert(diagnostic.message.clone()));
    let names: Vec<_> = sources.iter().map(|&source| (source, &**path)).collect();
    report.add_diagnostics(&loader.project, &names, &all);
    Ok((*is_named || !sources.is_empty()).then_some(report))
}
