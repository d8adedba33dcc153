//! Finds an npm package by the name that WESL gives it.

use std::path::{Path, PathBuf};

use super::Resolver;
use super::crates::entries;
use crate::manifest::PACKAGE_JSON;

pub(super) const NODE_MODULES: &str = "node_modules";

/// `@a/b-c` is `a__b_c`.
pub(super) fn wesl_name(package: &str) -> String {
    package.trim_start_matches('@').replace('-', "_").replace('/', "__")
}

impl Resolver {
    /// The package that a folder is in, if that has the name, or else the nearest installed one.
    pub(super) fn find_npm_package(&self, from: &Path, name: &str) -> Option<PathBuf> {
        let child = |folder: &Path, name: &str| {
            let is_named = |it: &&PathBuf| it.file_name().is_some_and(|own| wesl_name(&own.to_string_lossy()) == name);
            self.disk.children(folder).iter().find(is_named).cloned()
        };
        let installed = |folder: &Path| {
            let scoped = |(scope, rest)| child(&child(folder, scope)?, rest);
            child(folder, name).or_else(|| name.split_once("__").and_then(scoped))
        };
        let is_own = |folder: &Path| {
            self.disk.document(&folder.join(PACKAGE_JSON))["name"].as_str().is_some_and(|own| wesl_name(own) == name)
        };
        let found = from.ancestors().find_map(|folder| match is_own(folder) {
            true => Some(folder.to_owned()),
            false => installed(&folder.join(NODE_MODULES)),
        });
        found.map(|folder| self.disk.real_path(&folder))
    }

    /// Whether a `package.json` asks for it, installed or not.
    pub(super) fn depends_on_npm_package(&self, from: &Path, name: &str) -> bool {
        from.ancestors().map(|folder| self.disk.document(&folder.join(PACKAGE_JSON))).any(|manifest| {
            let tables = ["dependencies", "devDependencies", "peerDependencies"].map(|key| &manifest[key]);
            tables.into_iter().flat_map(entries).any(|(package, _)| wesl_name(package) == name)
        })
    }
}
