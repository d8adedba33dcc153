//! `Cargo.lock`. Cargo writes one key a line, and parsing it as TOML would take longer than checking a shader.

use super::leading_string;

#[derive(Default)]
pub(super) struct Lock {
    pub packages: Vec<Locked>,
}

pub(super) struct Locked {
    pub name: String,
    pub version: String,
    /// Nothing for a member of the workspace, or a path dependency.
    pub source: Option<String>,
    /// The inside of the list.
    dependencies: String,
}

impl Lock {
    pub fn parse(text: &str) -> Self {
        let package = |table: &str| {
            let value = |key: &str| Some(table.split_once(key)?.1);
            let string = |key| value(key).and_then(leading_string).map(String::from);
            Some(Locked {
                name: string("\nname =")?,
                version: string("\nversion =")?,
                source: string("\nsource ="),
                dependencies: value("\ndependencies =").and_then(|list| list.split(']').next()).unwrap_or("").into(),
            })
        };
        Self { packages: text.split("[[package]]").skip(1).filter_map(package).collect() }
    }

    /// Every version of a package.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Locked> {
        self.packages.iter().filter(move |package| same_name(&package.name, name))
    }

    /// The version that is the fewest steps from `from` in the graph of dependencies, or else any.
    pub fn nearest<'a>(&'a self, from: Option<&'a Locked>, name: &str) -> Option<&'a Locked> {
        let versions: Vec<_> = self.packages.iter().filter(|package| same_name(&package.name, name)).collect();
        let mut reached: Vec<_> = from.filter(|_| versions.len() > 1).into_iter().collect();
        let mut next = 0;
        while let Some(&package) = reached.get(next) {
            if same_name(&package.name, name) {
                return Some(package);
            }
            for (name, version) in package.dependencies() {
                let is_meant = |it: &&Locked| it.name == name && version.is_none_or(|version| it.version == version);
                let is_new = |it: &&Locked| !reached.iter().any(|known| std::ptr::eq(*known, *it));
                let dependency = self.packages.iter().find(is_meant).filter(is_new);
                reached.extend(dependency);
            }
            next += 1;
        }
        // An engine's crates import from those that depend on them, and share one version.
        let in_step = versions.iter().find(|package| from.is_some_and(|from| from.version == package.version));
        in_step.or(versions.last()).copied()
    }
}

impl Locked {
    /// Names, with a version where the lock file has several.
    pub fn dependencies(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let entries = self.dependencies.split('"').skip(1).step_by(2).map(|entry| entry.split(' '));
        entries.filter_map(|mut words| Some((words.next()?, words.next())))
    }
}

/// Code writes `_` for a `-` in a package's name.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let plain = |byte| if byte == b'-' { b'_' } else { byte };
    a.len() == b.len() && a.bytes().map(plain).eq(b.bytes().map(plain))
}

/// What compatible versions share, from a version or a requirement: `0.20` of `^0.20.1`, and `2` of `2.1`.
pub(super) fn series(version: &str) -> Option<&str> {
    let version = &version[version.find(|c: char| c.is_ascii_digit())?..];
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let end = version.strip_prefix("0.").map_or(digits(version), |minor| 2 + digits(minor));
    Some(&version[..end])
}
