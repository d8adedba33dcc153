//! `shaderd fmt`.

use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use shaderd_analysis::{Rule, Severity};
use shaderd_project::{Config, Contents, Finder, Language, Problem, read, read_from, real_path};
use shaderd_syntax::Text;
use shaderd_syntax::format::{Options, Refusal, format};
use tempfile::NamedTempFile;

use crate::arguments::shortened;
use crate::check::{Gathered, gather};
use crate::report::{File, Format, Report, count, diff};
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
        let formatted = are_settings_right(&finder).then(|| formatted(name, &contents, &config)).flatten();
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
        let Gathered { shaders, mut failures, .. } = gather(&self.paths, &mut finder, |_| false);
        if !are_settings_right(&finder) {
            return Ok(Status::Errors);
        }
        let (mut changed, mut unchanged, mut refused) = (0, 0, 0);
        for shader in &shaders {
            let path = &shader.path;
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
            match (&contents, formatted(path, &contents, &shader.config)) {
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

/// Tells what is wrong with them. With a misspelled key, every file would be rewritten in a style that nobody chose.
pub fn are_settings_right(finder: &Finder) -> bool {
    let files = finder.settings_files();
    files.iter().for_each(|file| tell_problems(shortened(&file.path), &file.text, &file.problems));
    files.iter().flat_map(|file| &file.problems).all(|problem| problem.severity != Severity::Error)
}

pub fn tell_problems(path: &Path, text: &Text, problems: &[Problem]) {
    let mut report = Report::new(Format::Human);
    report.add_problems(&File::new(path, text), problems);
    tell(&report.finish());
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

/// A reader sees the old text or the new, never a part. A link stays a link.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    let folder = path.parent().filter(|_| metadata.is_file()).ok_or_else(|| io::Error::other("not a regular file"))?;
    // Renaming asks only the folder's permission.
    OpenOptions::new().write(true).open(&path)?;
    let mut file = NamedTempFile::with_prefix_in(".shaderd", folder)?;
    file.write_all(text.as_ref())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, and anyone may keep a group that they are in.
        _ = fchown(file.as_file(), None, Some(metadata.gid()));
        _ = fchown(file.as_file(), Some(metadata.uid()), None);
    }
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|refused| refused.error)
}
