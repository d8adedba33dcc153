//! The options that several subcommands share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use shaderd_analysis::Name;
use shaderd_project::{PROFILES, Settings, flag, override_value, real_path};
use shaderd_syntax::FlagValue;

/// They win over `shaderd.toml`.
#[derive(Args)]
pub struct SettingsArguments {
    /// Whose rules apply [default: wgpu under a Cargo.toml, else webgpu]
    #[arg(long, value_parser = PossibleValuesParser::new(PROFILES.iter().map(|profile| profile.0)))]
    profile: Option<String>,
    /// Set a flag, and check exactly that configuration [default: check every branch]
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = |text: &str| flag(text).map_err(|reason| format!("it {reason}")))]
    defines: Vec<(Name, FlagValue)>,
    /// Give a value to an `override`, by name or @id
    #[arg(long = "override", value_name = "NAME=VALUE", value_parser = parse_override)]
    overrides: Vec<(String, f64)>,
}

impl SettingsArguments {
    pub fn settings(self) -> Settings {
        let profile = PROFILES.iter().find(|profile| Some(profile.0) == self.profile.as_deref());
        Settings {
            profile: profile.map(|profile| profile.1),
            defines: (!self.defines.is_empty()).then(|| self.defines.into_iter().collect()),
            overrides: self.overrides.into_iter().collect(),
            ..Settings::default()
        }
    }
}

fn parse_override(argument: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = argument.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.into(), override_value(value).ok_or("the value must be a finite number, `true` or `false`")?))
}

/// The paths at which settings are looked up. It asks the system once for each folder.
#[derive(Default)]
pub struct Resolver(HashMap<PathBuf, PathBuf>);

impl Resolver {
    /// The file's own name is kept, even if it is a link.
    pub fn resolve(&mut self, file: &Path) -> PathBuf {
        let folder = self.0.entry(Path::new(".").join(file.parent().unwrap_or(file)));
        let folder = folder.or_insert_with_key(|folder| real_path(folder));
        folder.join(file.file_name().unwrap_or_default())
    }
}

/// A resolved path as the user would type it.
pub fn shortened(path: &Path) -> &Path {
    path.strip_prefix(real_path(Path::new("."))).unwrap_or(path)
}
