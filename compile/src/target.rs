//! naga's back ends.

use std::error::Error;

use naga::Module;
use naga::back::spv;
use naga::valid::{Capabilities, ModuleInfo};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    Spirv,
}

impl Target {
    pub const ALL: &[Self] = &[Self::Spirv];

    /// As written in settings and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spirv => "spirv",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|target| target.name() == name)
    }

    /// As written in prose.
    pub fn title(self) -> &'static str {
        match self {
            Self::Spirv => "SPIR-V",
        }
    }

    pub(crate) fn capabilities(self) -> Capabilities {
        match self {
            Self::Spirv => spv::supported_capabilities(),
        }
    }

    /// The module must have no overrides left.
    pub(crate) fn write(self, module: &Module, info: &ModuleInfo) -> Result<Vec<u8>, Box<dyn Error>> {
        match self {
            Self::Spirv => {
                let mut options = spv::Options { lang_version: (1, 6), ..Default::default() };
                options.flags.insert(spv::WriterFlags::DEBUG);
                Ok(spv::write_vec(module, info, &options, None)?.into_iter().flat_map(u32::to_le_bytes).collect())
            }
        }
    }
}
