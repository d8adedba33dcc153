//! The sources that Cargo has downloaded.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Resolver;
use super::lock::{Locked, same_name, series};
use crate::real_path;

const REGISTRIES: &str = "registry/src";
const CHECKOUTS: &str = "git/checkouts";

static CARGO_HOME: LazyLock<PathBuf> = LazyLock::new(|| real_path(&home::cargo_home().unwrap_or_default()));

pub(super) fn is_in_cache(path: &Path) -> bool {
    path.strip_prefix(&*CARGO_HOME).is_ok_and(|inside| inside.starts_with(REGISTRIES) || inside.starts_with(CHECKOUTS))
}

impl Resolver {
    /// The folder of exactly this package.
    pub(super) fn downloaded(&self, package: &Locked) -> Option<PathBuf> {
        let source = package.source.as_ref()?;
        if source.starts_with("git+") {
            return self.checked_out(&package.name, source.rsplit_once('#')?.1);
        }
        let name = format!("{}-{}", package.name, package.version);
        let registries = self.disk.children(&CARGO_HOME.join(REGISTRIES));
        registries.iter().map(|registry| registry.join(&name)).find(|folder| self.disk.is_folder(folder))
    }

    /// The newest download within a [`series`].
    pub(super) fn downloaded_in_series(&self, name: &str, wanted: &str) -> Option<PathBuf> {
        let rank = |folder: &PathBuf| {
            let (package, version) = folder.file_name()?.to_str()?.split_at_checked(name.len())?;
            let version =
                version.strip_prefix('-').filter(|it| it.starts_with(wanted) && series(it) == Some(wanted))?;
            let numbers: Vec<u64> = version.split(['.', '-', '+']).take(3).flat_map(str::parse).collect();
            same_name(package, name).then(|| (numbers, !version.contains('-'), folder.clone()))
        };
        let registries = self.disk.children(&CARGO_HOME.join(REGISTRIES));
        let newest = |registry: &PathBuf| self.disk.children(registry).iter().filter_map(rank).max();
        registries.iter().filter_map(newest).max().map(|(.., folder)| folder)
    }

    /// A checkout is named after the start of its commit, and may hold many crates.
    fn checked_out(&self, name: &str, commit: &str) -> Option<PathBuf> {
        let is_commit =
            |it: &&PathBuf| it.file_name().is_some_and(|start| commit.starts_with(&*start.to_string_lossy()));
        let repositories = self.disk.children(&CARGO_HOME.join(CHECKOUTS));
        let checkout = repositories.iter().find_map(|it| self.disk.children(it).iter().find(is_commit).cloned())?;
        let found = self.crates_in(&checkout).into_iter().find(|it| same_name(&it.name, name));
        found.map(|found| found.folder.clone())
    }
}
