//! Finds a crate by its name, as the crate that imports from it would.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use shaderd_syntax::words::closest;

use super::lock::{Lock, Locked, same_name, series};
use super::{Resolver, distance, is_dependency};
use crate::manifest::{CARGO_LOCK, CARGO_TOML};

/// A folder with more entries than this is no project, so its crates are not taken for siblings.
const MOST_SIBLINGS: usize = 128;

pub(super) struct Crate {
    pub folder: PathBuf,
    /// Empty for a workspace that is no package.
    pub name: String,
    version: Option<String>,
    /// The folder of its workspace, or else its own.
    pub workspace: PathBuf,
    pub dependencies: Vec<Dependency>,
}

pub(super) struct Dependency {
    /// What code calls it.
    pub key: String,
    package: String,
    requirement: Option<String>,
    folder: Option<PathBuf>,
}

#[derive(Clone)]
pub(super) enum Lookup {
    Found(Arc<Crate>),
    /// It exists, but not on this machine.
    Absent,
    Unknown,
}

impl Crate {
    pub fn uses_bevy(&self) -> bool {
        let packages = self.dependencies.iter().map(|dependency| &dependency.package);
        packages.chain([&self.name]).any(|name| family(name) == BEVY)
    }

    fn is_in(&self, wanted: Option<&str>) -> bool {
        wanted.zip(self.version.as_deref().and_then(series)).is_none_or(|(wanted, own)| wanted == own)
    }

    /// The series of a package that no lock file names: as required, or else as the rest of its family.
    fn expected_series(&self, name: &str) -> Option<&str> {
        let required = |name: &str| {
            let dependency = self.dependencies.iter().find(|dependency| same_name(&dependency.package, name));
            dependency?.requirement.as_deref()
        };
        let own = || self.version.as_deref().filter(|_| family(&self.name) == family(name));
        series(required(name).or_else(|| required(family(name))).or_else(own)?)
    }
}

pub(super) const BEVY: &str = "bevy";

/// What the names of an engine's crates start with.
pub(super) fn family(name: &str) -> &str {
    name.split(['_', '-']).next().unwrap_or(name)
}

impl Resolver {
    /// The crate that a folder is in.
    pub(super) fn crate_around(&self, folder: &Path) -> Option<Arc<Crate>> {
        folder.ancestors().find_map(|folder| self.crate_at(folder))
    }

    pub(super) fn crates_in(&self, folder: &Path) -> Vec<Arc<Crate>> {
        self.listing(folder).crates.iter().filter_map(|folder| self.crate_at(folder)).collect()
    }

    fn crate_at(&self, folder: &Path) -> Option<Arc<Crate>> {
        let read = || self.disk.is_file(&folder.join(CARGO_TOML)).then(|| Arc::new(self.read_crate(folder)));
        self.crates.get(folder, read)
    }

    fn read_crate(&self, folder: &Path) -> Crate {
        let manifest_in = |folder: &Path| self.disk.document(&folder.join(CARGO_TOML));
        let workspace = folder.ancestors().find(|above| manifest_in(above)["workspace"].is_object()).unwrap_or(folder);
        let (own, shared) = (manifest_in(folder), manifest_in(workspace));
        let string = |value: &Value| value.as_str().map(String::from);
        let dependency = |key: &String, value: &Value, base: &Path| Dependency {
            key: key.clone(),
            package: string(&value["package"]).unwrap_or_else(|| key.clone()),
            requirement: string(value).or_else(|| string(&value["version"])),
            folder: value["path"].as_str().map(|path| self.disk.real_path(&base.join(path))),
        };
        let sections = entries(&own["target"]).map(|(_, section)| section).chain([&*own]);
        let tables =
            sections.flat_map(|it| ["dependencies", "dev-dependencies", "build-dependencies"].map(|key| &it[key]));
        let declared = tables.flat_map(entries).map(|(key, value)| match value["workspace"] == true {
            true => dependency(key, &shared["workspace"]["dependencies"][key], workspace),
            false => dependency(key, value, folder),
        });
        let patches = entries(&shared["patch"]).flat_map(|(_, table)| entries(table));
        Crate {
            folder: folder.to_owned(),
            name: string(&own["package"]["name"]).unwrap_or_default(),
            version: string(&own["package"]["version"]).or_else(|| string(&shared["workspace"]["package"]["version"])),
            workspace: workspace.to_owned(),
            dependencies: declared.chain(patches.map(|(key, value)| dependency(key, value, workspace))).collect(),
        }
    }

    fn own_lock(&self, of: &Crate) -> Arc<Lock> {
        let paths = [&of.workspace, &of.folder].map(|folder| folder.join(CARGO_LOCK));
        let path = paths.iter().find(|path| self.disk.is_file(path)).unwrap_or(&paths[0]);
        self.locks.get(path, || Arc::new(Lock::parse(&self.disk.read(path).unwrap_or_default())))
    }

    /// The crate whose build includes this one, and its lock file. A download's own lock file is not what is built.
    fn build_of(&self, of: &Arc<Crate>) -> (Arc<Crate>, Arc<Lock>) {
        let focused = || {
            let folders = self.focus.folders.iter().chain(&self.focus.roots).filter(|it| !is_dependency(it));
            let mut crates: Vec<_> = folders.filter_map(|folder| self.crate_around(folder)).collect();
            crates.dedup_by(|a, b| Arc::ptr_eq(a, b));
            crates
        };
        let users = if is_dependency(&of.folder) { &self.focused_crates.get_or_init(focused)[..] } else { &[] };
        let builds = |user: &&Arc<Crate>| entry_of(&self.own_lock(user), of).is_some();
        let user = users.iter().find(builds).unwrap_or(of);
        (user.clone(), self.own_lock(user))
    }

    pub(super) fn find_crate(&self, from: &Arc<Crate>, name: &str) -> Lookup {
        self.found_crates.get(&from.folder.join(name), || {
            let declared = from.dependencies.iter().find(|dependency| same_name(&dependency.key, name));
            match declared.and_then(|dependency| self.crate_at(dependency.folder.as_ref()?)) {
                _ if same_name(&from.name, name) => Lookup::Found(from.clone()),
                Some(found) => Lookup::Found(found),
                None => self.search_crate(from, declared.map_or(name, |it| &it.package), declared.is_some()),
            }
        })
    }

    fn search_crate(&self, from: &Arc<Crate>, name: &str, is_declared: bool) -> Lookup {
        let (user, lock) = self.build_of(from);
        let locked = lock.nearest(entry_of(&lock, from), name);
        let wanted = locked.map_or_else(|| from.expected_series(name), |locked| series(&locked.version));
        let local = |wanted| self.find_local(&user, name, wanted);
        let downloaded = || {
            let exact = locked.and_then(|locked| self.downloaded(locked));
            self.crate_at(&exact.or_else(|| self.downloaded_in_series(name, wanted?))?)
        };
        // A published crate's lock file lacks the crates of its family that depend on it.
        let may_lack = lock.packages.is_empty() || self.disk.is_file(&user.folder.join("Cargo.toml.orig"));
        let is_known = locked.is_some() || is_declared;
        let found = local(wanted).or_else(|| (is_known || may_lack).then(downloaded)?);
        let is_slip = || closest(name, lock.packages.iter().map(|package| &*package.name)).is_some();
        match found.or_else(|| locked.is_none().then(|| local(None))?) {
            Some(found) => Lookup::Found(found),
            None if is_known || may_lack && family(name) == BEVY && from.uses_bevy() && !is_slip() => Lookup::Absent,
            None => Lookup::Unknown,
        }
    }

    /// Looks in the cheapest places first.
    fn find_local(&self, from: &Arc<Crate>, name: &str, wanted: Option<&str>) -> Option<Arc<Crate>> {
        let pick = |crates: Vec<Arc<Crate>>| {
            let fitting = crates.into_iter().filter(|it| same_name(&it.name, name) && it.is_in(wanted));
            fitting.min_by_key(|it| distance(&from.folder, &it.folder))
        };
        let is_named = |folder: &str| folder.get(..name.len()).is_some_and(|start| same_name(start, name));
        pick(self.siblings(from, is_named))
            .or_else(|| pick(self.path_dependencies(from)))
            .or_else(|| pick(self.opened_crates(from)))
            .or_else(|| pick(self.siblings(from, |_| true)))
    }

    fn siblings(&self, of: &Crate, is_wanted: impl Fn(&str) -> bool) -> Vec<Arc<Crate>> {
        let parent = of.folder.parent().filter(|_| !is_dependency(&of.folder));
        let folders =
            parent.map(|it| self.disk.children(it)).filter(|it| it.len() <= MOST_SIBLINGS).unwrap_or_default();
        let wanted = folders.iter().filter(|it| it.file_name().is_some_and(|name| is_wanted(&name.to_string_lossy())));
        wanted.filter_map(|folder| self.crate_at(folder)).collect()
    }

    /// The crate itself, and those that paths lead to from it.
    fn path_dependencies(&self, of: &Arc<Crate>) -> Vec<Arc<Crate>> {
        let (mut reached, mut next) = (vec![of.clone()], 0);
        while let Some(current) = reached.get(next).cloned() {
            for found in current.dependencies.iter().filter_map(|it| self.crate_at(it.folder.as_ref()?)) {
                if !reached.iter().any(|known| known.folder == found.folder) {
                    reached.push(found);
                }
            }
            next += 1;
        }
        reached
    }

    /// Those in the crate's workspace, and under the opened folders.
    fn opened_crates(&self, from: &Crate) -> Vec<Arc<Crate>> {
        let roots = self.focus.roots.iter().chain([&from.workspace]).filter(|root| !is_dependency(root));
        roots.flat_map(|root| self.crates_in(root)).collect()
    }

    /// The user's own crates that may hold modules for this one, each in the version that it would get.
    pub(super) fn local_crates(&self, from: &Arc<Crate>) -> Vec<Arc<Crate>> {
        let (user, _) = self.build_of(from);
        let mut kin = self.siblings(&user, |folder| family(folder) == family(&user.name));
        kin.extend(self.path_dependencies(&user).into_iter().chain(self.opened_crates(&user)));
        let names: Vec<_> = kin.iter().map(|it| &*it.name).filter(|name| !name.is_empty()).collect();
        self.crates_named(from, names)
    }

    /// The locked crates that may hold naga_oil modules, which only those near a graphics library do.
    pub(super) fn shader_crates(&self, from: &Arc<Crate>) -> Vec<Arc<Crate>> {
        let (_, lock) = self.build_of(from);
        let draws = |(name, _): (&str, _)| matches!(name, BEVY | "bevy_render" | "bevy_shader" | "naga_oil" | "wgpu");
        let locked = lock.packages.iter().filter(|package| package.dependencies().any(draws));
        let declared = from.dependencies.iter().map(|dependency| &*dependency.key);
        // Bevy's lowest crates depend on none of those, and without a lock file only the names are known.
        let core = ["bevy_render", "bevy_core_pipeline", "bevy_pbr"].into_iter().filter(|_| from.uses_bevy());
        let drawing = locked.map(|package| &*package.name);
        self.crates_named(from, drawing.chain(core).chain(declared.filter(|_| lock.packages.is_empty())).collect())
    }

    fn crates_named(&self, from: &Arc<Crate>, mut names: Vec<&str>) -> Vec<Arc<Crate>> {
        names.sort();
        names.dedup();
        let found = |name| match self.find_crate(from, name) {
            Lookup::Found(found) => Some(found),
            Lookup::Absent | Lookup::Unknown => None,
        };
        names.into_iter().filter_map(found).collect()
    }
}

fn entry_of<'a>(lock: &'a Lock, of: &'a Crate) -> Option<&'a Locked> {
    lock.named(&of.name).find(|locked| of.version.as_ref().is_none_or(|version| *version == locked.version))
}

pub(super) fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}
