//! SPIR-V, with the author's names.

use naga::Module;
use naga::back::spv::{self, WriterFlags};
use naga::valid::ModuleInfo;
use rspirv::binary::Assemble;

use super::{Format, Version, Written, disassembly, lets};
use crate::task::Task;

pub(super) fn write(module: &Module, info: &ModuleInfo, version: Version, task: &Task) -> Written {
    let output = task.output.as_ref();
    let has_names = output.is_some_and(|output| !output.strip);
    let names = if has_names { WriterFlags::DEBUG | WriterFlags::LABEL_VARYINGS } else { WriterFlags::empty() };
    let (lang_version, flags) = ((version.major, version.minor), names | WriterFlags::CLAMP_FRAG_DEPTH);
    let options = spv::Options { lang_version, flags, ..Default::default() };
    let mut words = spv::write_vec(module, info, &options, None)?;
    if let Some(output) = output {
        let mut parsed = rspirv::dr::load_words(&words)?;
        if let Some(prefix) = &task.let_prefix {
            lets::name(&mut parsed, prefix);
        }
        if output.strip {
            parsed.debug_names.clear();
        }
        if output.format == Format::Spvasm {
            return Ok(disassembly::disassemble(&parsed).into());
        }
        // The header names the generator, which rspirv would replace.
        words.splice(5.., parsed.assemble().into_iter().skip(5));
    }
    Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
}
