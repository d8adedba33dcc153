//! The files of a project that bear on its shaders.

use std::path::{Path, PathBuf};

use shaderd_host::Language;

use crate::files::{has_extension, is_shader, walker};
use crate::manifest::CARGO_TOML;

/// A walk ends here, since an editor may be opened on a whole disk.
const MOST_ENTRIES: usize = 200_000;

/// Each list is in the order of the paths.
#[derive(Default)]
pub(crate) struct Listing {
    pub folders: Vec<PathBuf>,
    pub shaders: Vec<PathBuf>,
    /// Programs that may hold shaders, load them or name them, and shaders that naga_oil can import and we cannot read.
    pub hosts: Vec<PathBuf>,
    /// The folders that have a `Cargo.toml`.
    pub crates: Vec<PathBuf>,
}

impl Listing {
    /// Leaves out what `check` does, and Cargo's output. All of a dependency counts, whatever git would ignore.
    pub fn of(folder: &Path, is_dependency: bool) -> Self {
        let mut listing = Self { folders: vec![folder.to_owned()], ..Self::default() };
        let mut walk = walker(folder);
        if is_dependency {
            walk.standard_filters(false).hidden(true);
        }
        for entry in walk.build().skip(1).take(MOST_ENTRIES).flatten() {
            match entry.path() {
                _ if entry.file_type().is_some_and(|kind| kind.is_dir()) => listing.folders.push(entry.into_path()),
                path if is_shader(path) => listing.shaders.push(entry.into_path()),
                path if Language::of(path).is_some() || has_extension(path, &["glsl"]) => {
                    listing.hosts.push(entry.into_path())
                }
                path if path.ends_with(CARGO_TOML) => listing.crates.extend(path.parent().map(Path::to_owned)),
                _ => {}
            }
        }
        listing
    }
}
