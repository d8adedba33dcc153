//! Finds, reads and writes the files that the user names.

use std::collections::HashSet;
use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use shaderd_project::{Config, Contents, Finder, read, real_path, shaders};
use tempfile::NamedTempFile;

use crate::arguments::Resolver;
use crate::report::tell_problems;
use crate::{Status, fail, print_verbatim};

/// A file to work on.
pub struct Input {
    /// As the user wrote it, or below a folder that they wrote.
    pub path: PathBuf,
    pub full: PathBuf,
    pub is_named: bool,
    pub bytes: u64,
    pub config: Config,
}

pub struct Gathered {
    /// Each once, in the order given. One that the user names is there even if it is excluded.
    pub inputs: Vec<Input>,
    /// The real paths of those that the user names.
    pub folders: Vec<PathBuf>,
    pub failures: Vec<String>,
}

pub fn gather(paths: &[PathBuf], finder: &mut Finder, also: fn(&Path) -> bool) -> Gathered {
    let (mut found, mut folders, mut failures, mut seen) = (Vec::new(), Vec::new(), Vec::new(), HashSet::new());
    let mut resolver = Resolver::default();
    let mut add = |path: &Path, metadata: io::Result<Metadata>, named: bool| {
        let full = resolver.resolve(path);
        let config = finder.config(Some(&full));
        if (named || !config.excluded) && seen.insert(full.clone()) {
            found.push(Input {
                path: path.strip_prefix(".").unwrap_or(path).to_owned(),
                full,
                is_named: named,
                bytes: metadata.map_or(0, |it| it.len()),
                config,
            });
        }
    };
    for path in paths {
        let metadata = path.metadata();
        if metadata.as_ref().is_ok_and(Metadata::is_dir) {
            folders.push(real_path(path));
            for file in shaders(path, also) {
                match file {
                    Ok(file) => add(&file, file.metadata(), false),
                    Err(unreadable) => failures.push(unreadable.to_string()),
                }
            }
        } else {
            add(path, metadata, true);
        }
    }
    Gathered { inputs: found, folders, failures }
}

/// Refuses to write over the file that is read.
pub fn keep_apart(file: &Path, output: Option<&Path>) -> Result<(), Status> {
    match output.is_some_and(|output| real_path(output) == real_path(file)) {
        true => Err(fail("the output would replace the shader; name another file with `-o`")),
        false => Ok(()),
    }
}

pub fn read_text(path: &Path) -> Result<String, Status> {
    match read(path).map_err(fail)? {
        Contents::Text(text) => Ok(text),
        Contents::Refused(text, problem) => {
            tell_problems(path, &text, &[problem]);
            Err(Status::Errors)
        }
    }
}

/// Writes a result byte for byte, to standard output if there is no path. A file is replaced whole or not at all.
pub fn deliver(bytes: &[u8], path: Option<&Path>) -> Result<(), Status> {
    let Some(path) = path.filter(|&path| path != "-") else { return print_verbatim(bytes).map_err(fail) };
    let written = if path.is_file() { replace(path, bytes) } else { fs::write(path, bytes) };
    written.map_err(|cause| fail(format!("cannot write `{}`: {cause}", path.display())))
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
