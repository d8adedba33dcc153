//! naga_oil, where a module says its own name with `#define_import_path`. Bevy uses it up to 0.19.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_analysis::Name;

use super::catalog::relative;
use super::crates::{BEVY, Crate, Lookup, family};
use super::{Found, Importer, Origin, Resolver, distance};

/// The files under one folder, by the name that they claim.
pub(super) type Index = FxHashMap<Vec<Name>, Vec<PathBuf>>;
type Modules<'a> = BTreeMap<&'a [Name], Found>;

impl Resolver {
    /// Searches ever more widely, for as long as an import has no module.
    pub(super) fn find_oil_modules(&self, importer: &Importer, modules: &mut Modules) {
        if unanswered(modules).is_empty() {
            return;
        }
        let (own, project) = (self.crate_around(importer.folder()), self.project_folder(importer.folder()));
        for (&path, found) in modules.iter_mut().filter(|(_, found)| **found == Found::Missing) {
            let quoted = path[0].strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            *found = match (quoted, path.len()) {
                (Some(asset), 1) => self.find_asset(importer, own.as_ref(), asset),
                (Some(_), _) => Found::Missing,
                (None, _) => self.find_likely(importer, own.as_ref(), project, path),
            };
        }
        for path in unanswered(modules) {
            if let Some(shared) = self.find_shared(importer, path) {
                modules.insert(path, Found::Pasted(shared));
            }
        }
        let folders = |crates: Vec<Arc<Crate>>| crates.iter().map(|it| it.folder.clone()).collect::<Vec<_>>();
        let wider: [&dyn Fn() -> Vec<PathBuf>; 3] = [
            &|| importer.config.include_paths.clone(),
            &|| own.as_ref().map_or_else(|| self.focus.roots.clone(), |own| folders(self.local_crates(own))),
            &|| own.as_ref().map(|own| folders(self.shader_crates(own))).unwrap_or_default(),
        ];
        for folders in wider {
            let paths = unanswered(modules);
            if paths.is_empty() {
                return;
            }
            let folders = folders();
            modules.extend(paths.into_iter().map(|path| (path, self.claimants(importer, &folders, path))));
        }
        for path in unanswered(modules) {
            let is_absent = match own.as_ref().map(|own| self.find_crate(own, &path[0])) {
                Some(lookup) => matches!(lookup, Lookup::Absent),
                None => family(&path[0]) == BEVY && !self.index(project).keys().any(|known| known[0] == path[0]),
            };
            if is_absent || self.is_named_by_host(project, path) {
                modules.insert(path, Found::External);
            }
        }
    }

    /// Each name once, and then the files under `assets` that have none, by their quoted paths.
    pub(super) fn oil_modules(&self, importer: &Importer) -> Vec<(Vec<Name>, Origin)> {
        let (own, project) = (self.crate_around(importer.folder()), self.project_folder(importer.folder()));
        let crates = own.iter().flat_map(|own| [self.local_crates(own), self.shader_crates(own)]).flatten();
        let mut folders = vec![project.to_owned()];
        folders.extend(importer.config.include_paths.iter().cloned().chain(crates.map(|it| it.folder.clone())));
        let mut named = BTreeMap::new();
        for folder in &folders {
            for path in self.index(folder).keys().filter(|&path| !named.contains_key(path)).collect::<Vec<_>>() {
                if let Found::Module(origins) = self.claimants(importer, &[folder], path) {
                    named.insert(path.clone(), origins[0].clone());
                }
            }
        }
        let assets = project.join("assets");
        let unnamed = self.shaders_in(project).into_iter().filter(|file| self.header(file).module.is_none());
        let quoted = unnamed
            .filter(|file| file.starts_with(&assets))
            .filter_map(|file| Some((vec![format!("\"{}\"", relative(&assets, &file)).into()], self.shader(&file)?)));
        named.into_iter().chain(quoted).collect()
    }

    /// In the importer's package, or in the crate that the name starts with.
    fn find_likely(&self, importer: &Importer, own: Option<&Arc<Crate>>, project: &Path, path: &[Name]) -> Found {
        let named = || match own.filter(|_| path.len() > 1).map(|own| self.find_crate(own, &path[0])) {
            Some(Lookup::Found(found)) => self.claimants(importer, &[&found.folder], path),
            _ => Found::Missing,
        };
        self.claimants(importer, &[project], path).or_else(named)
    }

    /// The nearest first, and a stub after the real module.
    fn claimants(&self, importer: &Importer, folders: &[impl AsRef<Path>], path: &[Name]) -> Found {
        let claims = folders.iter().filter_map(|folder| self.index(folder.as_ref()).get(path).cloned());
        let mut origins: Vec<_> = claims.flatten().filter_map(|file| self.shader(&file)).collect();
        origins.sort_by_cached_key(|origin| {
            let file = origin.path();
            (distance(importer.folder(), file), Reverse(self.disk.length(file)), origin.clone())
        });
        origins.dedup();
        if origins.is_empty() { Found::Missing } else { Found::Module(origins) }
    }

    fn index(&self, folder: &Path) -> Arc<Index> {
        self.indices.get(folder, || {
            let mut index = Index::default();
            for file in self.shaders_in(folder) {
                if let Some(module) = &self.header(&file).module {
                    index.entry(module.clone()).or_default().push(file);
                }
            }
            Arc::new(index)
        })
    }

    /// A path as Bevy's asset server takes it.
    fn find_asset(&self, importer: &Importer, own: Option<&Arc<Crate>>, asset: &str) -> Found {
        let Some((source, path)) = asset.split_once("://") else {
            let mut bases = self.folders_up(importer.folder());
            bases.extend(own.map(|own| &*own.workspace));
            let folders = bases.iter().map(|base| base.join("assets")).chain(bases.iter().map(PathBuf::from));
            let mut folders = folders.chain(importer.config.include_paths.iter().cloned());
            return Found::module(folders.find_map(|folder| self.shader(&folder.join(asset.trim_start_matches('/')))));
        };
        let embedded = path.split_once('/').filter(|_| source == "embedded").zip(own);
        let file = embedded.and_then(|((name, path), own)| match self.find_crate(own, name) {
            Lookup::Found(found) => self.shader(&found.folder.join("src").join(path)),
            _ => None,
        });
        // Only the program knows its other sources of assets.
        Found::module(file).or_else(|| Found::External)
    }

    /// Whether the program has the module in a string or in GLSL, or gives the name to a file.
    pub(super) fn is_named_by_host(&self, project: &Path, path: &[Name]) -> bool {
        let name = path.join("::");
        let declares = |rest: &str| {
            let after = rest.trim_start().strip_prefix(&name);
            after.is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == ':'))
        };
        let literal = format!("\"{}\"", name.trim_matches('"'));
        let assigns =
            |call: &str| call.split([')', ',', ';']).next().is_some_and(|argument| argument.contains(&literal));
        let hosts = &self.listing(project).hosts;
        hosts.iter().filter(|host| crate::files::has_extension(host, &["rs", "glsl"])).any(|host| {
            let text = self.disk.text(host).unwrap_or_default();
            text.split("#define_import_path").skip(1).any(declares)
                || path.len() > 1 && text.contains(&literal)
                || ["_import_path(", "as_name:"].iter().any(|call| text.split(call).skip(1).any(assigns))
        })
    }
}

/// An import asks for its whole path, and for that less its last name. Either may be the module.
pub(super) fn unanswered<'a>(modules: &Modules<'a>) -> Vec<&'a [Name]> {
    let is_found = |path: &[Name]| modules.get(path).is_some_and(|found| *found != Found::Missing);
    let mut paths = Vec::new();
    for &path in modules.keys().filter(|path| !is_found(path)) {
        let longer = modules.range(path..).skip(1).map(|(&other, _)| other).take_while(|other| other.starts_with(path));
        let children: Vec<_> = longer.filter(|other| other.len() == path.len() + 1).collect();
        let is_needed = match &children[..] {
            [] => !is_found(&path[..path.len() - 1]),
            children => children.iter().any(|child| !is_found(child)),
        };
        if is_needed {
            paths.push(path);
        }
    }
    paths
}
