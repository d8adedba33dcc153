//! `shaderd reflect`.

use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use shaderd_compile::reflect::{Host, to_host, to_json};
use shaderd_compile::{Format, Module, Output, Target};

use crate::Status;
use crate::arguments::{SettingsArguments, shortened};
use crate::shader::{Shader, deliver};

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
    /// List those names as they are when only this entry point is compiled
    #[arg(long, value_name = "NAME", requires = "target")]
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
    pub fn run(self) -> io::Result<Status> {
        Ok(self.reflect().err().unwrap_or(Status::Fine))
    }

    fn reflect(self) -> Result<(), Status> {
        let mut shader = Shader::open(&self.file, self.settings.settings())?;
        let module = &mut shader.link()?;
        let text = match self.to {
            Language::Json => {
                let target = self.target.as_deref().and_then(Target::from_name);
                let renames = target.map(|target| renames(&shader, module, target, self.entry)).transpose()?;
                let path_of = |source| Some(shortened(shader.project.paths().get(&source)?).display().to_string());
                to_json(module, &renames.unwrap_or_default(), &path_of)
            }
            Language::Rust => to_host(module, Host::Rust),
            Language::Typescript => to_host(module, Host::TypeScript),
            Language::C => to_host(module, Host::C),
        };
        deliver(text.as_bytes(), self.output.as_deref())
    }
}

/// In GLSL each entry point is a text of its own.
fn renames(
    shader: &Shader,
    module: &mut Module,
    target: Target,
    entry: Option<String>,
) -> Result<Vec<(Output, Vec<u8>)>, Status> {
    let analysis = module.analysis();
    let names = analysis.entry_points().map(|item| analysis.label(item).name.as_deref().map(String::from));
    let names: Vec<_> = names.collect();
    let entries = if target == Target::Glsl && entry.is_none() { names } else { vec![entry] };
    let outputs =
        entries.into_iter().map(|entry| Output { lists_renames: true, ..Output::new(Format::Of(target), entry) });
    outputs.map(|output| Ok((output.clone(), shader.build(module, output)?))).collect()
}
