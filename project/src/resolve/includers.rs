//! The files that paste a shader, whose names it may therefore use, and those that may use its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use shaderd_analysis::{Name, Request};

use super::{Found, Importer, Origin, Resolver, distance};
use crate::header::module_names;

/// Each one is loaded, and the shader is checked in it.
const MOST_CONTEXTS: usize = 8;
/// The search upwards ends after this many files.
const MOST_INCLUDERS: usize = 256;

/// The shaders of a project, by the files that each may use.
#[derive(Default)]
pub(super) struct Users {
    all: Vec<PathBuf>,
    /// The first of those that no thread has started to read.
    unread: AtomicUsize,
    by_name: OnceLock<FxHashMap<Name, Vec<PathBuf>>>,
}

impl Users {
    fn of(&self, name: &str) -> &[PathBuf] {
        self.by_name.get().and_then(|index| index.get(name)).map_or(&[], Vec::as_slice)
    }
}

impl Resolver {
    /// Those that nothing else includes, the nearest first.
    pub(super) fn outermost_includers(&self, shader: &Importer) -> Vec<Origin> {
        let folder = shader.folder();
        let (mut reached, mut outermost, mut next) = (vec![shader.path.clone()], Vec::new(), 0);
        while let Some(included) = reached.get(next).cloned() {
            let includers = self.includers(shader, &included);
            if next > 0 && includers.is_empty() {
                outermost.push(included);
            }
            for includer in includers {
                if reached.len() < MOST_INCLUDERS && !reached.contains(&includer) {
                    reached.push(includer);
                }
            }
            next += 1;
        }
        // In a cycle, any will do.
        if outermost.is_empty() {
            outermost.extend(reached.into_iter().skip(1).take(1));
        }
        outermost.sort_by_key(|file| distance(folder, file));
        outermost.iter().filter_map(|file| self.shader(file)).take(MOST_CONTEXTS).collect()
    }

    /// Whether another shader may import or paste this one. An import is told by the module's name alone.
    pub(super) fn has_users(&self, shader: &Importer) -> bool {
        let users = self.users_around(shader);
        let is_imported = module_names(&shader.path).iter().map(String::as_str).any(|name| {
            users.of(name).iter().any(|file| *file != shader.path && self.header(file).modules.contains(name))
        });
        is_imported || !self.includers(shader, &shader.path).is_empty()
    }

    /// Those around `shader` that paste `included`.
    fn includers(&self, shader: &Importer, included: &Path) -> Vec<PathBuf> {
        let users = self.users_around(shader);
        let suspects = match shader.config.preludes.names(included) {
            true => &users.all,
            false => users.of(&included.file_stem().unwrap_or_default().to_string_lossy()),
        };
        let is_includer = |file: &&PathBuf| **file != shader.path && self.pastes(shader, file, included);
        suspects.iter().filter(is_includer).take(MOST_INCLUDERS).cloned().collect()
    }

    fn users_around(&self, shader: &Importer) -> Arc<Users> {
        let folder = shader.folder();
        // Without a sign of where the project begins, a folder of shared files is taken to be just inside it.
        let project = match self.project_folder(folder) {
            own if own == folder && is_for_shared_files(folder) => folder.parent().unwrap_or(folder),
            project => project,
        };
        let users = self.users.get(project, || Arc::new(Users { all: self.shaders_in(project), ..Users::default() }));
        // Threads that need the index at the same time share the reading.
        while let Some(file) = users.all.get(users.unread.fetch_add(1, Ordering::Relaxed)) {
            self.header(file);
        }
        users.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<Name, Vec<PathBuf>>::default();
            for file in &users.all {
                for name in BTreeSet::from_iter(self.header(file).mentions()) {
                    by_name.entry(name.into()).or_default().push(file.clone());
                }
            }
            by_name
        });
        users
    }

    /// `file` is taken to have the settings of `shader`.
    fn pastes(&self, shader: &Importer, file: &Path, included: &Path) -> bool {
        let stem = included.file_stem().unwrap_or_default().to_string_lossy();
        let importer = || Importer { path: file.to_owned(), ..shader.clone() };
        let is_it = |origin: Origin| origin.path() == included;
        let pastes = |request: &Request| match request {
            Request::Module(path) => path[0] == *stem && self.find_shared(&importer(), path).is_some_and(is_it),
            Request::Include(path) => {
                path.contains(&*stem)
                    && self.find_include(&importer(), path) == Found::Pasted(Origin::File(included.into()))
            }
        };
        self.header(file).includes.iter().any(pastes)
            || shader.config.preludes.of(Some(file)).iter().any(|it| it == included)
    }
}

fn is_for_shared_files(folder: &Path) -> bool {
    ["shared", "common", "include", "includes", "chunks", "utils"].iter().any(|name| folder.ends_with(name))
}
