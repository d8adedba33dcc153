//! Finds shaders on disk, and reads them.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};
use shaderd_analysis::{MAX_SOURCE_BYTES, Rule};
use shaderd_syntax::{Text, TextRange, TextSize};

use crate::Problem;

#[derive(Debug)]
pub struct Unreadable {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot read `{}`: {}", self.path.display(), self.cause)
    }
}

pub enum Contents {
    Text(String),
    /// The file is too large, or not UTF-8. The text is just enough to show the problem in.
    Refused(Text, Problem),
}

pub fn read(path: &Path) -> Result<Contents, Unreadable> {
    let contents = File::open(path).and_then(|file| read_from(&file, file.metadata()?.len()));
    contents.map_err(|cause| Unreadable { path: path.to_owned(), cause })
}

/// Stops one byte past the limit, since a pipe or a device may never end.
pub fn read_from(reader: impl Read, expected_length: u64) -> io::Result<Contents> {
    let limit = MAX_SOURCE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected_length.min(limit) as usize);
    reader.take(limit).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_SOURCE_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
        return Ok(Contents::Refused(Text::default(), Problem::new(Rule::Limit, TextRange::default(), message)));
    }
    Ok(String::from_utf8(bytes).map(Contents::Text).unwrap_or_else(|error| {
        let at = error.utf8_error().valid_up_to();
        let message =
            format!("this file is not UTF-8: byte 0x{:02X} is invalid here\nsave it as UTF-8", error.as_bytes()[at]);
        let range = TextRange::at(TextSize::new(at as u32), TextSize::of(char::REPLACEMENT_CHARACTER));
        let text = Text::new(String::from_utf8_lossy(error.as_bytes()).into_owned());
        Contents::Refused(text, Problem::new(Rule::Encoding, range, message))
    }))
}

/// The shader files under a folder, and any others that `also` asks for, in order of their names.
pub fn shaders(folder: &Path, also: fn(&Path) -> bool) -> impl Iterator<Item = Result<PathBuf, Unreadable>> {
    walker(folder).build().filter_map(move |entry| match entry {
        Ok(entry) => {
            let is_wanted = is_shader(entry.path()) || also(entry.path());
            (is_wanted && is_file(&entry)).then(|| Ok(entry.into_path()))
        }
        Err(error) => unreadable(error, folder).map(Err),
    })
}

/// Leaves out what is hidden, ignored by git, in `node_modules` or built by Cargo, and follows no links to folders.
pub(crate) fn walker(folder: &Path) -> WalkBuilder {
    // Outside a repository `.gitignore` still counts, but nothing marks where those of the folders above would end.
    let in_repository =
        folder.canonicalize().is_ok_and(|full| full.ancestors().any(|above| above.join(".git").exists()));
    let is_built = |entry: &DirEntry| entry.file_name() == "target" && entry.path().join("CACHEDIR.TAG").exists();
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(in_repository).parents(in_repository).git_global(false).ignore(false);
    walk.filter_entry(move |entry| entry.file_name() != "node_modules" && !is_built(entry));
    walk.sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()));
    walk
}

/// By its name alone.
pub(crate) fn is_shader(path: &Path) -> bool {
    has_extension(path, &["wgsl", "wesl"])
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// A broken link counts, so that it is reported. A pipe does not, since reading it would block.
fn is_file(entry: &DirEntry) -> bool {
    match entry.path_is_symlink() {
        true => entry.path().metadata().ok().is_none_or(|target| target.is_file()),
        false => entry.file_type().is_some_and(|kind| kind.is_file()),
    }
}

/// Nothing for a `.gitignore` line that does not parse, which git skips too.
fn unreadable(error: ignore::Error, path: &Path) -> Option<Unreadable> {
    match error {
        ignore::Error::WithPath { path, err } => unreadable(*err, &path),
        other => other.io_error().map(|cause| Unreadable { path: path.to_owned(), cause: cause.kind().into() }),
    }
}
