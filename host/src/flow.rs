//! What text an expression of the host can produce.

mod expressions;
mod names;
mod value;

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
pub(crate) use value::{Piece, Run, Value};

use crate::shaders::Cooked;
use crate::{HostFile, Language};

/// How deep one value may lead into others.
const MAX_DEPTH: usize = 48;
/// How much work each token of the files read so far pays for. Past that, every value is unknown.
const FUEL_PER_TOKEN: usize = 32;
const SPARE_FUEL: usize = 100_000;

/// The files around a host file. Paths are as absolute as its own, and hold no `..`.
pub trait Files {
    fn host(&self, path: &Path) -> Option<Arc<HostFile>>;
    fn exists(&self, path: &Path) -> bool;
}

/// A token of one of the reader's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub file: usize,
    pub token: usize,
}

impl Site {
    pub fn to(self, token: usize) -> Self {
        Self { token, ..self }
    }
}

/// Remembers what it has read, so it takes a new one to see a change.
pub struct Reader<'a> {
    outside: &'a dyn Files,
    pub(crate) files: Vec<Arc<HostFile>>,
    indices: FxHashMap<PathBuf, Option<usize>>,
    /// Of variables by the name of their definition, and of functions by the end of their parameters.
    values: FxHashMap<Site, Value>,
    /// By file and name.
    fields: FxHashMap<(usize, Box<str>), Value>,
    /// None while it is being made.
    pub(crate) cooked: FxHashMap<Site, Option<Rc<Cooked>>>,
    depth: usize,
    fuel: usize,
}

impl<'a> Reader<'a> {
    pub fn new(outside: &'a dyn Files) -> Self {
        Self {
            outside,
            files: Vec::new(),
            indices: FxHashMap::default(),
            values: FxHashMap::default(),
            fields: FxHashMap::default(),
            cooked: FxHashMap::default(),
            depth: 0,
            fuel: SPARE_FUEL,
        }
    }

    pub(crate) fn file(&self, site: Site) -> Arc<HostFile> {
        self.files[site.file].clone()
    }

    /// The start of a host file.
    pub(crate) fn open(&mut self, path: &Path) -> Option<Site> {
        if !self.indices.contains_key(path) {
            let index = self.outside.host(path).map(|file| {
                self.fuel += FUEL_PER_TOKEN * file.tokens.len();
                self.files.push(file);
                self.files.len() - 1
            });
            self.indices.insert(path.to_owned(), index);
        }
        self.indices[path].map(|file| Site { file, token: 0 })
    }

    /// The file that the string of a relative import names.
    pub(crate) fn module(&mut self, specifier: Site) -> Option<Site> {
        let file = self.file(specifier);
        let name = file.string(specifier.token).filter(|name| name.starts_with("./") || name.starts_with("../"))?;
        let path = joined(file.path.parent()?, name);
        let bare = if Language::of(&path).is_some() { path.with_extension("") } else { path.clone() };
        let extended = Language::ALL[0].1.iter().map(|extension| bare.with_added_extension(extension));
        let indexed = ["index.ts", "index.js"].map(|index| path.join(index));
        let mut candidates = [path].into_iter().chain(extended).chain(indexed);
        candidates.find_map(|path| self.open(&path))
    }

    /// The shader file that a string names: from the host's folder, or else from one that a bundler or server maps.
    pub(crate) fn shader_file(&self, string: Site) -> Option<PathBuf> {
        let file = &self.files[string.file];
        let name = file.string(string.token)?.split('?').next().filter(|name| name.ends_with(".wgsl"))?;
        let name = name.trim_start_matches(['@', '~']).trim_start_matches('/');
        let folders = file.path.ancestors().skip(1).flat_map(|folder| ["", "src", "public"].map(|it| folder.join(it)));
        folders.map(|folder| joined(&folder, name)).find(|path| self.outside.exists(path))
    }

    /// Keeps recursion shallow, and all work in proportion to the files.
    pub(crate) fn nested<T>(&mut self, cost: usize, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.fuel = self.fuel.saturating_sub(cost);
        if self.fuel == 0 || self.depth >= MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }
}

fn joined(folder: &Path, relative: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for component in Path::new(relative).components() {
        match component {
            Component::ParentDir => _ = path.pop(),
            Component::Normal(name) => path.push(name),
            _ => {}
        }
    }
    path
}
