//! Directives that paste a file, as in vello, re_renderer, lygia and vite-plugin-glsl.

use std::path::{Path, PathBuf};

use shaderd_analysis::Name;

use super::npm::{NODE_MODULES, wesl_name};
use super::{Found, Importer, Origin, Resolver};

impl Resolver {
    pub(super) fn find_include(&self, importer: &Importer, written: &str) -> Found {
        let written = &written.replace('\\', "/");
        let from = importer.folder();
        let file = |path: PathBuf| {
            let shader = self.shader(&path).or_else(|| self.shader(&path.with_added_extension("wgsl")));
            // Any other kind of file is never read, so what it declares is unknown.
            shader.map(Found::Pasted).or_else(|| self.disk.is_file(&path).then_some(Found::External))
        };
        let elsewhere = || {
            let (is_rooted, is_relative) = (written.starts_with('/'), written.starts_with('.'));
            let project = self.project_folder(from);
            let is_base = |folder: &&Path| {
                is_rooted
                    || folder.ends_with("shader")
                    || folder.ends_with("shaders")
                    || *folder == project && !is_relative
            };
            let bases = self.folders_up(from).into_iter().filter(is_base).map(Path::to_owned);
            let packages = from.ancestors().filter(|_| !is_relative).map(|folder| folder.join(NODE_MODULES));
            let mut folders = importer.config.include_paths.iter().cloned().chain(bases).chain(packages);
            folders.find_map(|folder| file(folder.join(written.trim_start_matches('/'))))
        };
        file(from.join(written)).or_else(elsewhere).unwrap_or_else(|| {
            let parts: Vec<_> = written.split('/').take(1 + usize::from(written.starts_with('@'))).collect();
            let package = wesl_name(&parts.join("/"));
            let is_absent =
                self.depends_on_npm_package(from, &package) && self.find_npm_package(from, &package).is_none();
            if is_absent { Found::External } else { Found::Missing }
        })
    }

    /// vello's `#import config`, which looks like naga_oil's.
    pub(super) fn find_shared(&self, importer: &Importer, path: &[Name]) -> Option<Origin> {
        let [name] = path else { return None };
        let shared = self.folders_up(importer.folder()).into_iter().map(|folder| folder.join("shared"));
        let mut folders = shared.chain(importer.config.include_paths.iter().cloned());
        let file = folders.find_map(|folder| self.shader(&folder.join(format!("{name}.wgsl"))));
        file.filter(|file| self.header(file.path()).module.is_none())
    }
}
