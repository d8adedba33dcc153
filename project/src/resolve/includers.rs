//! The files that paste a shader, whose names it may therefore use, and those that may use its own.

use std::path::{Path, PathBuf};

use shaderd_analysis::Request;

use super::{Found, Importer, Origin, Resolver, distance};

/// Each one is loaded, and the shader is checked in it.
const MOST_CONTEXTS: usize = 8;
/// The search upwards ends after this many files.
const MOST_INCLUDERS: usize = 256;

impl Resolver {
    /// Those that nothing else includes, the nearest first.
    pub(super) fn outermost_includers(&self, shader: &Importer) -> Vec<Origin> {
        let (folder, files) = (shader.folder(), self.shaders_around(shader));
        let (mut reached, mut outermost, mut next) = (vec![shader.path.clone()], Vec::new(), 0);
        while let Some(included) = reached.get(next).cloned() {
            let is_includer = |file: &&PathBuf| **file != shader.path && self.pastes(shader, file, &included);
            let includers: Vec<_> = files.iter().filter(is_includer).take(MOST_INCLUDERS).collect();
            outermost.extend((next > 0 && includers.is_empty()).then_some(included));
            for includer in includers {
                if reached.len() < MOST_INCLUDERS && !reached.contains(includer) {
                    reached.push(includer.clone());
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
        let [stem, folder] =
            [shader.path.file_stem(), shader.folder().file_name()].map(|it| it.unwrap_or_default().to_string_lossy());
        let names: &[&str] = if matches!(&*stem, "mod" | "lib" | "package") { &[&folder, "package"] } else { &[&stem] };
        self.shaders_around(shader).iter().filter(|file| **file != shader.path).any(|file| {
            names.iter().any(|&name| self.header(file).modules.contains(name))
                || self.pastes(shader, file, &shader.path)
        })
    }

    fn shaders_around(&self, shader: &Importer) -> Vec<PathBuf> {
        let folder = shader.folder();
        // Without a sign of where the project begins, a folder of shared files is taken to be just inside it.
        self.shaders_in(match self.project_folder(folder) {
            own if own == folder && is_for_shared_files(folder) => folder.parent().unwrap_or(folder),
            project => project,
        })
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
