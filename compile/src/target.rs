//! naga's back ends.

mod disassembly;
pub(crate) mod lets;
mod renames;
mod slots;
mod spirv;
mod text;

use std::error::Error;
use std::fmt;

use naga::back::{glsl, hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo};
use naga::{EntryPoint, Module};
pub(crate) use renames::Renamed;
use serde::{Deserialize, Serialize};
pub(crate) use slots::{Slot, slots};

use crate::task::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    Spirv,
    Msl,
    Hlsl,
    Glsl,
}

/// Of a target's language. GLSL's 450 is 4.50.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    major: u8,
    minor: u8,
    /// Whether it is GLSL ES.
    is_embedded: bool,
}

type Written = Result<Vec<u8>, Box<dyn Error>>;

impl Target {
    pub const ALL: &[Self] = &[Self::Spirv, Self::Msl, Self::Hlsl, Self::Glsl];

    /// As written in settings and on the command line.
    pub fn name(self) -> &'static str {
        ["spirv", "msl", "hlsl", "glsl"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|target| target.name() == name)
    }

    /// As written in prose.
    pub fn title(self) -> &'static str {
        ["SPIR-V", "MSL", "HLSL", "GLSL"][self as usize]
    }

    fn versions(self) -> &'static [&'static str] {
        match self {
            Self::Spirv => &["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"],
            Self::Msl => &["1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "2.3", "2.4", "3.0", "3.1", "3.2", "4.0"],
            Self::Hlsl => &["5.0", "5.1", "6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8", "6.9"],
            Self::Glsl => &["330", "400", "410", "420", "430", "440", "450", "460", "300es", "310es", "320es"],
        }
    }

    /// Reads a version as the target's users write it, or says which there are.
    pub fn version(self, text: &str) -> Result<Version, String> {
        if !self.versions().contains(&text) {
            return Err(format!(
                "{} has no version `{text}`; choose from {}",
                self.title(),
                self.versions().join(", ")
            ));
        }
        let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        Ok(Version { major: digits[0], minor: digits[1], is_embedded: text.ends_with("es") })
    }

    fn default_version(self, module: &Module) -> Version {
        use naga::ShaderStage::{Compute, Fragment, Vertex};
        let is_classic = module.entry_points.iter().all(|entry| matches!(entry.stage, Vertex | Fragment | Compute));
        let (major, minor) = match self {
            Self::Spirv if is_classic => (1, 3),
            Self::Spirv => (1, 4),
            Self::Msl => (3, 2),
            Self::Hlsl => (6, 6),
            Self::Glsl => (4, 5),
        };
        Version { major, minor, is_embedded: false }
    }

    pub(crate) fn capabilities(self) -> Capabilities {
        match self {
            Self::Spirv => spv::supported_capabilities(),
            Self::Msl => msl::supported_capabilities(),
            Self::Hlsl => hlsl::supported_capabilities(),
            Self::Glsl => glsl::supported_capabilities(),
        }
    }

    /// The module must have no overrides left, and for GLSL just one entry point.
    pub(crate) fn write(self, module: &Module, info: &ModuleInfo, task: &Task) -> Written {
        let write = |module: &Module| self.code(module, info, task);
        let lists_renames = task.output.as_ref().is_some_and(|output| output.lists_renames);
        if lists_renames { renames::list(module, self, write) } else { write(module) }
    }

    fn code(self, module: &Module, info: &ModuleInfo, task: &Task) -> Written {
        let version = task.output.as_ref().and_then(|output| output.version).unwrap_or(self.default_version(module));
        match (self, &module.entry_points[..]) {
            (Self::Spirv, _) => spirv::write(module, info, version, task),
            (Self::Msl, _) => text::msl(module, info, version, &task.slots),
            (Self::Hlsl, _) => text::hlsl(module, info, version, &task.slots),
            (Self::Glsl, [EntryPoint { name, stage, .. }]) => {
                text::glsl(module, info, version, &task.slots, (*stage, name))
            }
            (Self::Glsl, _) => Err("GLSL needs exactly one entry point".into()),
        }
    }
}

/// What `compile` can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Wgsl,
    /// The disassembly of SPIR-V.
    Spvasm,
    Of(Target),
}

impl Format {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Wgsl, Self::Spvasm].into_iter().chain(Target::ALL.iter().copied().map(Self::Of))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::Spvasm => "spvasm",
            Self::Of(target) => target.name(),
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|format| format.name() == name)
    }

    pub fn target(self) -> Option<Target> {
        match self {
            Self::Wgsl => None,
            Self::Spvasm => Some(Target::Spirv),
            Self::Of(target) => Some(target),
        }
    }
}

/// As written in prose.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.target().map_or("WGSL", Target::title))
    }
}
