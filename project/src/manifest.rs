//! What a package's manifest says about the compiler that will see its shaders.

use std::fs;
use std::path::Path;

use shaderd_analysis::Profile;
use shaderd_compile::NAGA_VERSION;

/// In a folder that has several, the first decides.
pub(crate) const MANIFESTS: &[(&str, Profile)] =
    &[(CARGO_TOML, Profile::Wgpu), (PACKAGE_JSON, Profile::WebGpu), ("deno.json", Profile::WebGpu)];
pub(crate) const CARGO_TOML: &str = "Cargo.toml";
pub(crate) const PACKAGE_JSON: &str = "package.json";
pub(crate) const WESL_TOML: &str = "wesl.toml";
pub(crate) const CARGO_LOCK: &str = "Cargo.lock";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifest {
    pub profile: Profile,
    pub locked_naga: Option<u32>,
    pub is_javascript: bool,
}

impl Manifest {
    pub const NONE: Self = Self { profile: Profile::WebGpu, locked_naga: None, is_javascript: false };

    pub fn in_folder(folder: &Path) -> Option<Self> {
        let &(_, profile) = MANIFESTS.iter().find(|(name, _)| folder.join(name).is_file())?;
        let mut locks = folder.ancestors().map(|folder| folder.join(CARGO_LOCK));
        let lock = if profile == Profile::Wgpu { locks.find(|lock| lock.is_file()) } else { None };
        let locked_naga = lock.and_then(|lock| locked_naga(&fs::read_to_string(lock).ok()?));
        Some(Self { profile, locked_naga, is_javascript: profile == Profile::WebGpu })
    }
}

/// Ours if the lock file has it, else the oldest, whose spellings then need translating.
///
/// Cargo writes a package's version on the line after its name. Parsing all of a large lock file would take longer
/// than checking a shader.
fn locked_naga(lock: &str) -> Option<u32> {
    let major = |package: &str| package.trim_start().strip_prefix("version = \"")?.split('.').next()?.parse().ok();
    lock.split("\nname = \"naga\"").skip(1).filter_map(major).min_by_key(|&major| (major != NAGA_VERSION, major))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locked_version_is_ours_or_else_the_oldest() {
        let lock = |packages: &[(&str, &str)]| {
            let entry =
                |&(name, version): &(_, _)| format!("[[package]]\r\nname = \"{name}\"\r\nversion = \"{version}\"\r\n");
            locked_naga(&packages.iter().map(entry).collect::<String>())
        };
        assert_eq!(lock(&[("naga_oil", "0.23.0")]), None);
        assert_eq!(lock(&[("naga", "0.14.2")]), Some(0));
        assert_eq!(lock(&[("naga", "24.0.0"), ("naga", "29.0.3")]), Some(24));
        assert_eq!(lock(&[("naga", "24.0.0"), ("naga", "31.0.1")]), Some(31));
    }
}
