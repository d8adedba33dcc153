//! The targets that are text.

use naga::back::{glsl, hlsl, msl};
use naga::valid::ModuleInfo;
use naga::{Module, ResourceBinding, ShaderStage};

use super::{Slot, Version, Written};

fn binding(slot: &Slot) -> ResourceBinding {
    ResourceBinding { group: slot.group, binding: slot.binding }
}

pub(super) fn msl(module: &Module, info: &ModuleInfo, version: Version, slots: &[Slot]) -> Written {
    let buffers = slots.iter().filter(|slot| slot.msl_table() == "buffer").count();
    let mut resources = msl::EntryPointResources {
        immediates_buffer: buffers.try_into().ok(),
        sizes_buffer: (buffers + 1).try_into().ok(),
        ..Default::default()
    };
    for slot in slots {
        let (target, index) = (resources.resources.entry(binding(slot)).or_default(), slot.msl.try_into().ok());
        target.mutable |= slot.is_writable;
        match slot.msl_table() {
            "buffer" => target.buffer = index,
            "texture" => target.texture = index,
            _ => target.sampler = index.map(msl::BindSamplerTarget::Resource),
        }
    }
    let options = msl::Options {
        lang_version: (version.major, version.minor),
        per_entry_point_map: module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone())).collect(),
        fake_missing_bindings: false,
        ..Default::default()
    };
    let (text, written) = msl::write_string(module, info, &options, &Default::default())?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
    Ok(text.into())
}

pub(super) fn hlsl(module: &Module, info: &ModuleInfo, version: Version) -> Written {
    use hlsl::ShaderModel::*;
    /// naga's sampler tables are in space 255, so this is as far from the bind groups.
    const IMMEDIATES_SPACE: u8 = 254;
    let shader_model = match version.major {
        5 => [V5_0, V5_1][usize::from(version.minor)],
        _ => [V6_0, V6_1, V6_2, V6_3, V6_4, V6_5, V6_6, V6_7, V6_8, V6_9][usize::from(version.minor)],
    };
    let immediates_target = Some(hlsl::BindTarget { space: IMMEDIATES_SPACE, ..Default::default() });
    let (options, mut text) = (hlsl::Options { shader_model, immediates_target, ..Default::default() }, String::new());
    let written = hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;
    written.entry_point_names.into_iter().try_for_each(|name| name.map(drop))?;
    Ok(text.into())
}

pub(super) fn glsl(
    module: &Module,
    info: &ModuleInfo,
    version: Version,
    slots: &[Slot],
    (shader_stage, name): (ShaderStage, &str),
) -> Written {
    let entry =
        module.entry_points.iter().position(|entry| entry.name == name).map(|index| info.get_entry_point(index));
    let mut used = module.global_variables.iter().filter(|&(handle, _)| entry.is_some_and(|it| !it[handle].is_empty()));
    used.try_for_each(|(_, buffer)| crate::packing::check(module, buffer, true))?;
    let number = u16::from(version.major) * 100 + u16::from(version.minor) * 10;
    let options = glsl::Options {
        version: if version.is_embedded { glsl::Version::new_gles(number) } else { glsl::Version::Desktop(number) },
        writer_flags: glsl::WriterFlags::TEXTURE_SHADOW_LOD,
        binding_map: slots.iter().filter_map(|slot| Some((binding(slot), slot.glsl.try_into().ok()?))).collect(),
        ..Default::default()
    };
    let (entry, mut text) =
        (glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None }, String::new());
    glsl::Writer::new(&mut text, module, info, &options, &entry, Default::default())?.write()?;
    // Only an output can be invariant, but WGSL shares one structure between the stages.
    Ok(text.replace("invariant gl_FragCoord;\n", "").into())
}
