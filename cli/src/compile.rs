//! `shaderd compile`.

use std::fs;
use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shaderd_analysis::{Rule, Severity};
use shaderd_compile::{Compiler, Foreign, Format, Output, Target, Unread};
use shaderd_project::{Finder, Problem, Settings, real_path};
use shaderd_syntax::format::{Options, format};
use shaderd_syntax::{Text, TextRange};

use crate::arguments::SettingsArguments;
use crate::files::{deliver, keep_apart, read_text};
use crate::report::tell_problems;
use crate::shader::Shader;
use crate::{Status, fail, report, tell};

#[derive(Args)]
pub struct Compile {
    /// A shader of any dialect; for `--to wgsl`, also GLSL (.vert, .frag, .comp) or SPIR-V (.spv)
    file: PathBuf,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = PossibleValuesParser::new(Format::all().map(Format::name)).try_map(|it| Format::from_name(&it).ok_or("unknown")))]
    to: Format,
    /// Write only this entry point
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The target's version [default: SPIR-V 1.3, MSL 3.2, HLSL 6.6, GLSL 450]
    #[arg(long, value_name = "VERSION")]
    target_version: Option<String>,
    /// Leave the names out of SPIR-V
    #[arg(long)]
    strip: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArguments,
}

impl Compile {
    pub fn run(self) -> Result<(), Status> {
        let Self { file, to, entry, target_version, strip, output, settings } = self;
        let version = |text: String| to.target().ok_or("WGSL has no versions")?.version(&text);
        let version = target_version.map(version).transpose().map_err(fail)?;
        if to == Format::Of(Target::Spirv) && output.is_none() && io::stdout().is_terminal() {
            return Err(fail("SPIR-V is binary; name a file with `-o`, or read it with `--to spvasm`"));
        }
        keep_apart(&file, output.as_deref())?;
        let settings = settings.settings();
        let extension = file.extension().and_then(|it| it.to_str()).unwrap_or_default().to_lowercase();
        let bytes = match extension == "spv" || Foreign::is_glsl(&extension) {
            true if entry.is_some() || !settings.overrides.is_empty() => {
                return Err(fail("GLSL and SPIR-V are imported whole; use `--entry` and `--override` on the result"));
            }
            true if to == Format::Wgsl => import(&file, &extension, settings)?.into(),
            true => return Err(fail("GLSL and SPIR-V can only be compiled `--to wgsl`")),
            false => {
                let shader = ManuallyDrop::new(Shader::with_entry(&file, settings, entry.as_deref())?);
                shader.build(&ManuallyDrop::new(shader.link()?), Output { version, strip, ..Output::new(to, entry) })?
            }
        };
        deliver(&bytes, output.as_deref())
    }
}

fn import(path: &Path, extension: &str, settings: Settings) -> Result<String, Status> {
    let (text, shader) = if Foreign::is_glsl(extension) {
        let text = read_text(path)?;
        (text.clone(), Foreign::glsl(text, extension, &settings.defines.clone().unwrap_or_default()))
    } else {
        let bytes = fs::read(path).map_err(|cause| fail(format!("cannot read `{}`: {cause}", path.display())))?;
        (String::new(), Foreign::spirv(bytes))
    };
    let imported = Compiler::default().import(shader).map_err(|cause| fail(format!("cannot start naga: {cause}")))?;
    let reasons = match imported {
        Ok(wgsl) => {
            let config = Finder::new(settings.into(), Vec::new()).config(Some(&real_path(path)));
            return Ok(format(&wgsl, config.format_options(Options::default().indent)).unwrap_or(wgsl));
        }
        Err(reasons) => reasons,
    };
    let text = Text::new(text);
    for Unread { message, range } in reasons {
        match range.filter(|range| text.get(range.start as usize..range.end as usize).is_some()) {
            Some(range) => {
                let range = TextRange::new(range.start.into(), range.end.into());
                tell_problems(path, &text, &[Problem { rule: Rule::Naga, severity: Severity::Error, message, range }]);
            }
            None => tell(&report::failure_in(path, &message)),
        }
    }
    Err(Status::Errors)
}
