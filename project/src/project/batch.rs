//! Files that are read once, as on the command line.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderd_analysis::{Diagnostic, Source};

use super::Project;
use crate::resolve::{Focus, Origin, Resolver};
use crate::{Config, Finder, Settings, real_path};

/// Loaded modules are kept for the next file while they have less text than this.
const KEPT_BYTES: usize = 4 << 20;
/// Files that import nothing share a database too, since making one costs as much as checking a small file.
const KEPT_LONE_BYTES: usize = 32 << 10;
const KEPT_FILES: usize = 256;

/// What the threads of one run share. A file gets the same links whichever files a thread has had before.
pub struct Batch {
    settings: Arc<Settings>,
    roots: Vec<PathBuf>,
    resolver: Arc<Resolver>,
}

impl Batch {
    /// `roots` are the folders that the user named, and `files` all that will be read. Both have real paths.
    pub fn new<'a>(settings: Arc<Settings>, roots: Vec<PathBuf>, files: impl IntoIterator<Item = &'a Path>) -> Self {
        let resolver = Arc::new(Resolver::new(Arc::default(), Focus::on_files(roots.clone(), files)));
        Self { settings, roots, resolver }
    }

    pub fn loader(&self) -> Loader<'_> {
        Loader {
            project: self.project(Finder::new(self.settings.clone(), self.roots.clone())),
            batch: self,
            last: None,
            loads: 0,
        }
    }

    fn project(&self, finder: Finder) -> Project {
        Project { finder, roots: self.roots.clone(), resolver: Some(self.resolver.clone()), ..Project::default() }
    }
}

/// One thread's part of a [`Batch`].
pub struct Loader<'a> {
    pub project: Project,
    batch: &'a Batch,
    last: Option<Source>,
    /// How many files the project was asked for.
    loads: usize,
}

impl Loader<'_> {
    /// Links a file that has been read, and whose folder has a real path. The one before it may be dropped.
    pub fn load(&mut self, path: &Path, text: String, config: Config) -> Source {
        let is_link = path.is_symlink();
        // A link is resolved from its own folder too, so it must not stand in for the file that it leads to.
        let meets_link = self.last.is_some_and(|last| is_link || self.project.alias(last).is_some());
        if meets_link || self.is_full() || !self.project.hostings.is_empty() {
            self.restart();
        }
        let project = &mut self.project;
        if let Some(last) = self.last.filter(|&last| mem::take(&mut project.entry(last).lacks_names)) {
            project.queue(last);
        }
        self.loads += 1;
        let origin = Origin::File(if is_link { real_path(path) } else { path.to_owned() });
        let loaded = project.by_origin.get(&origin).copied();
        let source = loaded.unwrap_or_else(|| project.add(Some(origin), Some(path.to_owned()), text, config));
        project.link();
        *self.last.insert(source)
    }

    /// Like [`Self::load`], for the shaders in a host file.
    pub fn load_host(&mut self, path: &Path) -> Vec<Source> {
        self.restart();
        let shaders = self.project.load_shaders(path);
        self.project.link();
        shaders
    }

    fn is_full(&self) -> bool {
        let Project { entries, workspace, .. } = &self.project;
        let bytes: usize = entries.keys().map(|&source| workspace.text(source).len()).sum();
        self.loads == KEPT_FILES || bytes > if entries.len() > self.loads { KEPT_BYTES } else { KEPT_LONE_BYTES }
    }

    fn restart(&mut self) {
        self.project = self.batch.project(mem::take(&mut self.project.finder));
        (self.last, self.loads) = (None, 0);
    }

    /// Whether another shader imports or includes a source.
    pub fn has_users(&mut self, source: Source) -> bool {
        self.project.seek_users(source);
        self.project.link();
        self.project.workspace.links(source).has_users
    }

    /// Looks for the names that the diagnostics of a source miss, and tells whether it should be checked again.
    pub fn supply_names(&mut self, source: Source, diagnostics: &[Diagnostic]) -> bool {
        let is_lacking =
            self.project.hosting(source).calls_for_context(self.project.workspace.text(source), diagnostics);
        if is_lacking {
            self.project.seek_contexts(source);
            self.project.link();
        }
        is_lacking
    }
}
