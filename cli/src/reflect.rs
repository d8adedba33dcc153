//! `shaderd reflect`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use shaderd_compile::reflect::{Host, to_host, to_json};
use shaderd_compile::{Format, Output, Target};

use crate::arguments::{SettingsArguments, shortened};
use crate::files::{deliver, keep_apart};
use crate::shader::Shader;
use crate::{Status, fail};

#[derive(Args)]
pub struct Reflect {
    /// A shader of any dialect
    file: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t)]
    to: Language,
    /// In JSON, also list the names that change in this target
    #[arg(long, value_parser = ["msl", "hlsl", "glsl"])]
    target: Option<String>,
    /// Take the shader of a host file that has this entry point, and list names as `compile --entry` writes them
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArguments,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Language {
    /// Entry points, bindings, overrides and memory layouts
    #[default]
    Json,
    /// Structures for bytemuck
    Rust,
    /// Typed-array views, and bind group layout entries
    Typescript,
    /// A header with structures
    C,
}

impl Reflect {
    pub fn run(self) -> Result<(), Status> {
        keep_apart(&self.file, self.output.as_deref())?;
        let shader =
            ManuallyDrop::new(Shader::with_entry(&self.file, self.settings.settings(), self.entry.as_deref())?);
        let module = &ManuallyDrop::new(shader.link()?);
        let entry_points = module.entry_points(self.entry.as_deref()).map_err(fail)?;
        let text = match self.to {
            Language::Json => {
                let target = self.target.as_deref().and_then(Target::from_name);
                // In GLSL each entry point is a text of its own.
                let entries = if target == Some(Target::Glsl) {
                    entry_points.into_iter().map(Some).collect()
                } else {
                    vec![self.entry]
                };
                let outputs = entries.into_iter().filter_map(|entry| {
                    Some(Output { lists_renames: true, ..Output::new(Format::Of(target?), entry) })
                });
                let renames: Vec<_> = outputs
                    .map(|output| Ok((output.clone(), shader.build(module, output)?)))
                    .collect::<Result<_, Status>>()?;
                let path_of = |source| Some(shortened(shader.project.paths().get(&source)?).display().to_string());
                to_json(module, &renames, &path_of)
            }
            Language::Rust => to_host(module, Host::Rust),
            Language::Typescript => to_host(module, Host::TypeScript),
            Language::C => to_host(module, Host::C),
        };
        deliver(text.as_bytes(), self.output.as_deref())
    }
}
