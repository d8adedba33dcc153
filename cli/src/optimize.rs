//! `shaderd optimize`.

use std::path::PathBuf;

use clap::Args;
use shaderd_project::Language;
use shaderd_syntax::format::Options;
use shaderd_transform::{Style, optimize};

use crate::arguments::SettingsArguments;
use crate::files::{deliver, keep_apart};
use crate::shader::Shader;
use crate::{Status, report, tell};

#[derive(Args)]
pub struct Optimize {
    /// A shader of any dialect
    file: PathBuf,
    /// Shorten names, and leave out comments and blank space
    #[arg(long)]
    minify: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArguments,
}

impl Optimize {
    pub fn run(self) -> Result<(), Status> {
        // A shader file can be optimized in place, but a program would be lost.
        if Language::of(&self.file).is_some() {
            keep_apart(&self.file, self.output.as_deref())?;
        }
        let shader = Shader::open(&self.file, self.settings.settings())?;
        let layout = shader.project.config(shader.source).format_options(Options::default().indent);
        let style = if self.minify { Style::Minified } else { Style::Readable(layout) };
        let module = shader.link()?;
        let (text, options) = (module.analysis().text().to_string(), module.analysis().options().clone());
        // The optimizer has an analysis of its own, and can use the memory of these.
        drop(module);
        drop(shader);
        let optimized = optimize(&text, &options, style).map_err(|reason| {
            tell(&report::failure(reason));
            Status::Errors
        })?;
        deliver(optimized.as_bytes(), self.output.as_deref())
    }
}
