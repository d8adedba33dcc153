//! `shaderd fmt`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use shaderd_analysis::{Rule, Severity};
use shaderd_project::{Config, Contents, Finder, Language, Problem, read, read_from, real_path};
use shaderd_syntax::Text;
use shaderd_syntax::format::{Options, Refusal, format};

use crate::files::{Gathered, gather, replace};
use crate::report::{are_settings_right, count, diff, tell_problems};
use crate::{Status, fail, print, print_verbatim, tell};

const STANDARD_INPUT: &str = "<stdin>";

#[derive(Args)]
pub struct Fmt {
    /// Files, and folders to search for .wgsl and .wesl files; `-` formats standard input to standard output
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing, but print a diff and exit with status 1 if anything would change
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self) -> io::Result<Status> {
        match self.paths.iter().any(|path| path.as_os_str() == "-") {
            true if self.paths.len() > 1 => Err(io::Error::other("`-` cannot be given with other paths")),
            true => self.filter(),
            false => self.files(),
        }
    }

    fn filter(&self) -> io::Result<Status> {
        let mut finder = Finder::default();
        let config = finder.config(Some(&real_path(Path::new(".")).join(STANDARD_INPUT)));
        let (name, contents) = (Path::new(STANDARD_INPUT), read_from(io::stdin().lock(), 0)?);
        let formatted = if are_settings_right(&finder) { formatted(name, &contents, &config) } else { None };
        let Contents::Text(text) = &contents else { return Ok(Status::Errors) };
        match &formatted {
            Some(new) if self.check => print_diff(name, text, new)?,
            None if self.check => {}
            // An editor may replace its buffer with whatever is printed.
            _ => print_verbatim(formatted.as_ref().unwrap_or(text))?,
        }
        Ok(if formatted.is_some_and(|new| !self.check || new == *text) { Status::Fine } else { Status::Errors })
    }

    fn files(&self) -> io::Result<Status> {
        let mut finder = Finder::default();
        let Gathered { inputs, mut failures, .. } = gather(&self.paths, &mut finder, |_| false);
        if !are_settings_right(&finder) {
            return Ok(Status::Errors);
        }
        let (mut changed, mut unchanged, mut refused) = (0, 0, 0);
        for input in &inputs {
            let path = &input.path;
            if Language::of(path).is_some() {
                failures.push(format!("cannot format `{}`: it is a program, not a shader file", path.display()));
                continue;
            }
            let contents = match read(path) {
                Ok(contents) => contents,
                Err(unreadable) => {
                    failures.push(unreadable.to_string());
                    continue;
                }
            };
            match (&contents, formatted(path, &contents, &input.config)) {
                (Contents::Text(old), Some(new)) if *old == new => unchanged += 1,
                (Contents::Text(old), Some(new)) if self.check => {
                    print_diff(path, old, &new)?;
                    changed += 1;
                }
                (_, Some(new)) => match replace(path, &new) {
                    Ok(()) => changed += 1,
                    Err(cause) => failures.push(format!("cannot write `{}`: {cause}", path.display())),
                },
                (_, None) => refused += 1,
            }
        }
        let status = failures.iter().map(fail).max();
        if changed + unchanged + refused > 0 {
            let verb = if self.check { "Would change" } else { "Changed" };
            let left = if refused > 0 { format!("; could not format {refused}") } else { String::new() };
            tell(&format!("{verb} {changed} of {}{left}.\n", count(changed + unchanged + refused, "file")));
        } else if status.is_none() {
            tell("Found no shaders.\n");
        }
        Ok(status.unwrap_or(if refused > 0 || self.check && changed > 0 { Status::Errors } else { Status::Fine }))
    }
}

/// Tells why, if it cannot be formatted.
fn formatted(path: &Path, contents: &Contents, config: &Config) -> Option<String> {
    match contents {
        Contents::Refused(text, problem) => tell_problems(path, text, std::slice::from_ref(problem)),
        Contents::Text(text) => match format(text, config.format_options(Options::default().indent)) {
            Ok(formatted) => return Some(formatted),
            Err(Refusal { range, message }) => {
                let message = format!("{message}\nthe file is left as it is");
                let problem = Problem { rule: Rule::Syntax, severity: Severity::Error, message, range };
                tell_problems(path, &Text::new(text.clone()), &[problem]);
            }
        },
    }
    None
}

/// Anywhere but on a terminal, it is a patch that applies.
fn print_diff(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let patch = diff::patch(path, old, new);
    if io::stdout().is_terminal() { print(&diff::for_terminal(&patch)) } else { print_verbatim(&patch) }
}
