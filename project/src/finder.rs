//! Finds the settings and the manifest above a shader.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::manifest::Manifest;
use crate::{Config, SETTINGS_FILE, Settings, SettingsFile};

/// Looks at each folder once, so it sees no later changes on disk.
#[derive(Default)]
pub struct Finder {
    /// From the editor or the command line. They win over `shaderd.toml`.
    user: Arc<Settings>,
    /// What the user's paths and patterns are relative to.
    roots: Vec<PathBuf>,
    manifests: Seen<Manifest>,
    /// Indices into `files`.
    settings: Seen<usize>,
    files: Vec<SettingsFile>,
}

/// What is nearest to each folder.
type Seen<T> = FxHashMap<PathBuf, Option<T>>;

impl Finder {
    pub fn new(user: Arc<Settings>, roots: Vec<PathBuf>) -> Self {
        Self { user, roots, ..Self::default() }
    }

    pub(crate) fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    pub(crate) fn forget(&mut self) {
        *self = Self::new(self.user.clone(), std::mem::take(&mut self.roots));
    }

    /// The path must be absolute, without `..`, and need not exist. A text without one belongs to the first root.
    pub fn config(&mut self, path: Option<&Path>) -> Config {
        let holds = |root: &&PathBuf| path.is_some_and(|path| path.starts_with(root));
        let root = self.roots.iter().find(holds).or(self.roots.first()).cloned();
        let folder = path.map_or(root.as_deref(), Path::parent);
        let manifest = folder.and_then(|folder| nearest(&mut self.manifests, folder, Manifest::in_folder));
        let file = folder.and_then(|folder| self.settings_file(folder)).map(|index| &self.files[index]);
        let excluded = path.and_then(|path| self.excludes(file, path)).unwrap_or(false);
        let unset = Settings::default();
        let layers = [file.map_or(&unset, |file| &file.settings), &self.user];
        let bases = [file.and_then(|file| file.path.parent()), root.as_deref().or(folder)];
        Config::new(
            layers,
            bases.map(|base| base.unwrap_or(Path::new(""))),
            manifest.unwrap_or(Manifest::NONE),
            excluded,
        )
    }

    /// Those that the configurations so far came from.
    pub fn settings_files(&self) -> &[SettingsFile] {
        &self.files
    }

    fn excludes(&self, file: Option<&SettingsFile>, path: &Path) -> Option<bool> {
        let (patterns, relative) = match &self.user.exclude {
            Some(patterns) => (patterns, self.roots.iter().find_map(|root| path.strip_prefix(root).ok())?),
            None => (file?.settings.exclude.as_ref()?, path.strip_prefix(file?.path.parent()?).ok()?),
        };
        Some(patterns.matched_path_or_any_parents(relative, false).is_ignore())
    }

    /// Reads a `shaderd.toml` only once a shader needs it, so that one which a nearer file hides is never reported.
    fn settings_file(&mut self, folder: &Path) -> Option<usize> {
        nearest(&mut self.settings, folder, |folder| {
            let path = Some(folder.join(SETTINGS_FILE)).filter(|path| path.is_file())?;
            self.files.push(SettingsFile::load(path));
            Some(self.files.len() - 1)
        })
    }
}

/// What `look` finds in the folder, or else in the nearest one above it.
fn nearest<T: Copy>(seen: &mut Seen<T>, folder: &Path, mut look: impl FnMut(&Path) -> Option<T>) -> Option<T> {
    if let Some(&found) = seen.get(folder) {
        return found;
    }
    let found = look(folder).or_else(|| nearest(seen, folder.parent()?, look));
    *seen.entry(folder.to_owned()).or_insert(found)
}
