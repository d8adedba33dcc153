//! `shaderd compile`.

use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::Status;
use crate::arguments::SettingsArguments;
use crate::shader::{Shader, deliver};

#[derive(Args)]
pub struct Compile {
    /// A shader of any dialect
    file: PathBuf,
    /// What to write
    #[arg(long, value_parser = ["wgsl"])]
    to: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArguments,
}

impl Compile {
    pub fn run(self) -> io::Result<Status> {
        Ok(self.compile().err().unwrap_or(Status::Fine))
    }

    fn compile(self) -> Result<(), Status> {
        let module = Shader::open(&self.file, self.settings.settings())?.link()?;
        deliver(module.linked.code.text().as_bytes(), self.output.as_deref())
    }
}
