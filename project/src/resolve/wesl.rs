//! WESL, where a module's path is a path of files from the root of its package. Bevy uses it from 0.20.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use shaderd_analysis::Name;

use super::bundle::{bundle_of, bundles_for};
use super::crates::{BEVY, Lookup, entries, family};
use super::npm::wesl_name;
use super::oil::unanswered;
use super::{Found, Importer, Origin, Resolver, leading_string, relative};
use crate::manifest::{CARGO_TOML, WESL_TOML};
use crate::moves::segments;

/// The folder that `package::` starts from.
struct Root {
    folder: PathBuf,
    is_guessed: bool,
}

impl Resolver {
    pub(super) fn find_wesl_modules(&self, importer: &Importer, modules: &mut BTreeMap<&[Name], Found>) {
        let root = LazyCell::new(|| self.root_of(importer));
        let mut packages = BTreeMap::new();
        for (path, found) in modules.iter_mut() {
            let Some((first, rest)) = path.split_first() else { continue };
            *found = match first.as_str() {
                "package" => Found::module(self.module_in_own_package(&root.folder, rest)),
                "super" => Found::module(self.relative_module(importer, &root, path)),
                name => match packages.entry(name).or_insert_with(|| self.find_package(importer, name)) {
                    // A program may register the file that has its crate's name as the package's own module.
                    Ok(package) => Found::module(
                        self.module_in_package(package, rest)
                            .or_else(|| self.module_in_package(package, path).filter(|_| rest.is_empty())),
                    ),
                    Err(otherwise) => otherwise.clone(),
                },
            };
            if *found == Found::Missing && !matches!(first.as_str(), "package" | "super") {
                *found = Found::module(importer.config.include_paths.iter().find_map(|it| self.module_in(it, path)));
            }
        }
        for path in unanswered(modules).into_iter().filter(|path| path.len() > 1) {
            if self.is_named_by_host(self.project_folder(importer.folder()), path) {
                modules.insert(path, Found::External);
            }
        }
    }

    /// Those of the importer's package, by `package` and then by `super`, and those of the packages that it can reach.
    pub(super) fn wesl_modules(&self, importer: &Importer) -> Vec<(Vec<Name>, Origin)> {
        let mut roots =
            vec![("package".into(), self.root_of(importer).folder), ("super".into(), importer.folder().into())];
        for name in self.package_names(importer).into_iter().filter(|name| name != "package" && name != "super") {
            let Ok(package) = self.find_package(importer, &name) else { continue };
            let root = self.roots_of_package(&package).into_iter().find(|root| !self.shaders_in(root).is_empty());
            roots.extend(root.map(|root| (name, root)));
        }
        let below = |(name, root): &(String, PathBuf)| -> Vec<_> {
            let module = |file: &PathBuf| {
                let path = segments(&format!("{name}/{}", relative(root, &file.with_extension(""))))?;
                self.module_in(root, &path[1..]).map(|origin| (path, origin))
            };
            self.shaders_in(root).iter().filter_map(module).collect()
        };
        roots.iter().flat_map(below).collect()
    }

    fn module_in(&self, root: &Path, module: &[Name]) -> Option<Origin> {
        let file = |path: PathBuf| match bundle_of(&path) {
            Some(_) => self.bundled_text(&path).map(|_| Origin::Bundled(path)),
            None => self.shader(&path),
        };
        let with_extensions = |stem: PathBuf| ["wesl", "wgsl"].map(|extension| stem.with_added_extension(extension));
        // wesl-rs keeps a package's own module beside its folder.
        let stems = match module {
            [] => vec![root.join("package"), root.join("lib"), root.to_owned()],
            _ => vec![module.iter().fold(root.to_owned(), |folder, name| folder.join(name))],
        };
        stems.into_iter().flat_map(with_extensions).find_map(file)
    }

    /// A package may be spread over many bundles.
    fn module_in_own_package(&self, root: &Path, module: &[Name]) -> Option<Origin> {
        self.module_in(root, module).or_else(|| self.module_in_package(self.package_folder(bundle_of(root)?)?, module))
    }

    fn module_in_package(&self, package: &Path, module: &[Name]) -> Option<Origin> {
        let mut roots = self.roots_of_package(package).into_iter().chain(bundles_for(package, module));
        roots.find_map(|root| self.module_in(&root, module))
    }

    /// The likeliest first.
    fn roots_of_package(&self, package: &Path) -> Vec<PathBuf> {
        let usual = ["shaders", "src", "src/shaders", "assets", ""].map(|folder| package.join(folder));
        self.declared_root(package).map_or_else(|| self.hinted_roots(package, usual), |it| vec![it])
    }

    fn relative_module(&self, importer: &Importer, root: &Root, path: &[Name]) -> Option<Origin> {
        let steps = path.iter().take_while(|name| *name == "super").count();
        let (folder, rest) = (importer.path.ancestors().nth(steps)?, &path[steps..]);
        match folder.strip_prefix(&root.folder) {
            Ok(inside) => {
                let names = inside.iter().map(|name| name.to_string_lossy().into()).chain(rest.iter().cloned());
                self.module_in_own_package(&root.folder, &names.collect::<Vec<_>>())
            }
            Err(_) => self.module_in(folder, rest).filter(|_| root.is_guessed),
        }
    }

    /// As its manifests say, or else the folder that resolves most of its imports.
    fn root_of(&self, importer: &Importer) -> Root {
        let (folder, holds) = (importer.folder(), |root: &PathBuf| importer.path.starts_with(root));
        let declared = || folder.ancestors().filter_map(|above| self.declared_root(above));
        let of_bevy = || {
            let package = self.crate_around(folder).filter(|it| it.uses_bevy())?;
            ["assets", "src"].map(|name| package.folder.join(name)).into_iter().find(holds)
        };
        let certain = bundle_of(folder).map(Path::to_owned).or_else(of_bevy).or_else(|| declared().find(holds));
        if let Some(folder) = certain {
            return Root { folder, is_guessed: false };
        }
        let package = self.package_folder(folder);
        let mut candidates: Vec<_> = declared().collect();
        candidates.extend(package.map(|it| self.hinted_roots(it, [])).unwrap_or_default());
        candidates.extend(self.folders_up(folder).into_iter().map(Path::to_owned));
        candidates.extend(package.into_iter().flat_map(|it| ["shaders", "assets"].map(|name| it.join(name))));
        candidates.extend(importer.config.include_paths.iter().cloned());
        let own: Vec<_> = importer.modules().filter_map(|path| path.strip_prefix(&["package".into()])).collect();
        let score = |root: &PathBuf| own.iter().filter(|module| self.module_in(root, module).is_some()).count();
        let best = candidates.into_iter().min_by_key(|root| Reverse(score(root)));
        Root { folder: best.unwrap_or_default(), is_guessed: true }
    }

    fn declared_root(&self, package: &Path) -> Option<PathBuf> {
        let manifest = Some(package.join(WESL_TOML)).filter(|path| self.disk.is_file(path))?;
        let root = package.join(self.disk.document(&manifest)["root"].as_str().unwrap_or("shaders"));
        Some(self.disk.real_path(&root))
    }

    /// What `Cargo.toml` tells another language server and the build script tells wesl-rs, and then the others.
    fn hinted_roots(&self, package: &Path, others: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let manifest = self.disk.document(&package.join(CARGO_TOML));
        let hint = manifest["package"]["metadata"]["wgsl-analyzer"]["root"].as_str().map(String::from);
        let scanned = ["scan_root(", "scan_directory(", "Wesl::new("].map(|call| self.build_argument(package, call));
        let roots = scanned.into_iter().chain([hint]).flatten().map(|root| package.join(root));
        roots.chain(others).collect()
    }

    fn build_argument(&self, package: &Path, call: &str) -> Option<String> {
        leading_string(self.disk.text(&package.join("build.rs"))?.split_once(call)?.1).map(String::from)
    }

    /// Its folder, or else what its modules are.
    fn find_package(&self, importer: &Importer, name: &str) -> Result<PathBuf, Found> {
        let from = importer.folder();
        let manifest = from.ancestors().map(|above| above.join(WESL_TOML)).find(|path| self.disk.is_file(path));
        let document = manifest.as_ref().map(|path| self.disk.document(path)).unwrap_or_default();
        let entry = entries(&document["dependencies"]).find(|(key, _)| *key == name).map(|(_, entry)| entry);
        if let Some((manifest, path)) = manifest.zip(entry.and_then(|entry| entry["path"].as_str())) {
            return Ok(self.disk.real_path(&manifest.with_file_name("").join(path)));
        }
        let name = entry.and_then(|entry| entry["package"].as_str()).map_or_else(|| name.into(), wesl_name);
        let own_crate = self.crate_around(from).filter(|_| document["package-manager"] != "npm");
        let lookup = own_crate.as_ref().map(|own| self.find_crate(own, &name));
        if let Some(Lookup::Found(found)) = &lookup {
            return Ok(found.folder.clone());
        }
        // A build script may give a package another name than its crate's.
        let renamed = || {
            let own = own_crate.as_ref().filter(|own| own.dependencies.iter().any(|it| it.key == "wesl"))?;
            own.dependencies.iter().find_map(|dependency| match self.find_crate(own, &dependency.key) {
                Lookup::Found(it) if self.build_argument(&it.folder, "PkgBuilder::new(")? == name => {
                    Some(it.folder.clone())
                }
                _ => None,
            })
        };
        self.find_npm_package(from, &name).or_else(renamed).ok_or_else(|| {
            let is_real = lookup.map_or(family(&name) == BEVY, |lookup| matches!(lookup, Lookup::Absent));
            let is_external = is_real || entry.is_some() || self.depends_on_npm_package(from, &name);
            if is_external { Found::External } else { Found::Missing }
        })
    }
}
