//! The targets that are text.

use naga::back::{glsl, hlsl, msl};
use naga::common::wgsl::TryToWgsl;
use naga::valid::ModuleInfo;
use naga::{Module, ResourceBinding, ShaderStage};

use super::{Slot, Version, Written};
use crate::explain::Fault;
use crate::locate;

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
    for (slot, parameters) in slots.iter().filter(|slot| slot.is_external).zip(buffers + 2..) {
        let first = u8::try_from(slot.msl + 2)? - 2;
        let target =
            msl::BindExternalTextureTarget { planes: [first, first + 1, first + 2], params: parameters.try_into()? };
        resources.resources.entry(binding(slot)).or_default().external_texture = Some(target);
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

pub(super) fn hlsl(module: &Module, info: &ModuleInfo, version: Version, slots: &[Slot]) -> Written {
    use hlsl::ShaderModel::*;
    /// naga's sampler tables are in space 255, so this is as far from the bind groups.
    const IMMEDIATES_SPACE: u8 = 254;
    const PLANES_SPACE: u8 = 253;
    let shader_model = match version.major {
        5 => [V5_0, V5_1][usize::from(version.minor)],
        _ => [V6_0, V6_1, V6_2, V6_3, V6_4, V6_5, V6_6, V6_7, V6_8, V6_9][usize::from(version.minor)],
    };
    let immediates_target = Some(hlsl::BindTarget { space: IMMEDIATES_SPACE, ..Default::default() });
    let (mut options, mut text) =
        (hlsl::Options { shader_model, immediates_target, ..Default::default() }, String::new());
    for (slot, number) in slots.iter().filter(|slot| slot.is_external).zip(0..) {
        let at = |space, register| hlsl::BindTarget { space, register, ..Default::default() };
        let own = at(slot.group.try_into()?, slot.binding);
        let planes = [own, at(PLANES_SPACE, 2 * number), at(PLANES_SPACE, 2 * number + 1)];
        options
            .external_texture_binding_map
            .insert(binding(slot), hlsl::ExternalTextureBindTarget { planes, params: own });
    }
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
    one_sampler_each(module, info)?;
    let number = u16::from(version.major) * 100 + u16::from(version.minor) * 10;
    let options = glsl::Options {
        version: if version.is_embedded { glsl::Version::new_gles(number) } else { glsl::Version::Desktop(number) },
        writer_flags: glsl::WriterFlags::TEXTURE_SHADOW_LOD,
        binding_map: slots.iter().filter_map(|slot| Some((binding(slot), slot.glsl.try_into().ok()?))).collect(),
        ..Default::default()
    };
    let (entry, mut text) =
        (glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None }, String::new());
    let written =
        glsl::Writer::new(&mut text, module, info, &options, &entry, Default::default()).and_then(|mut it| it.write());
    if let Err(glsl::Error::UnsupportedScalar(scalar)) = written {
        let name = scalar.to_wgsl_for_diagnostics();
        return Err(Fault::new(
            format!("the GLSL that it writes has no `{name}`"),
            locate::of_scalar(scalar, module, info),
        )
        .into());
    }
    written?;
    // Only an output can be invariant, but WGSL shares one structure between the stages.
    Ok(text.replace("invariant gl_FragCoord;\n", "").into())
}

/// GLSL joins a texture and its sampler into one uniform.
fn one_sampler_each(module: &Module, info: &ModuleInfo) -> Result<(), Fault> {
    let mut pairs: Vec<_> = info.get_entry_point(0).sampling_set.iter().map(|it| (it.image, it.sampler)).collect();
    pairs.sort();
    let Some(&[(texture, first), (_, second)]) = pairs.array_windows().find(|[one, other]| one.0 == other.0) else {
        return Ok(());
    };
    let [name, first, second] =
        [texture, first, second].map(|it| module.global_variables[it].name.as_deref().unwrap_or_default());
    let reason = format!(
        "`{name}` is sampled with both `{first}` and `{second}`, and GLSL gives a texture one sampler\n\
         bind the texture a second time, under another name, for `{second}`"
    );
    Err(Fault { reason, span: module.global_variables.get_span(texture) })
}
