//! MSL and GLSL have no bind groups. They number each kind of resource from 0, which we do by group and binding.

use serde::{Deserialize, Serialize};
use shaderd_analysis::check::Variable;
use shaderd_analysis::types::{Access, AddressSpace, Texture, TextureClass};
use shaderd_analysis::{Analysis, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Kind {
    Uniform,
    Storage,
    Texture,
    StorageTexture,
    Sampler,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub group: u32,
    pub binding: u32,
    pub kind: Kind,
    pub is_array: bool,
    pub is_writable: bool,
    /// Then it is three textures and a buffer.
    pub is_external: bool,
    pub msl: usize,
    pub glsl: usize,
}

impl Slot {
    /// Its attribute in MSL, which passes a binding array in a buffer.
    pub fn msl_table(&self) -> &'static str {
        match self.kind {
            _ if self.is_array => "buffer",
            Kind::Uniform | Kind::Storage => "buffer",
            Kind::Texture | Kind::StorageTexture => "texture",
            Kind::Sampler => "sampler",
        }
    }

    pub fn of(variable: &Variable) -> Option<Self> {
        let (kind, access) = match (variable.space, variable.ty.bound()) {
            (AddressSpace::Uniform, _) => (Kind::Uniform, Access::Read),
            (_, Type::Texture(Texture { class: TextureClass::Storage(_, access), .. })) => {
                (Kind::StorageTexture, access)
            }
            (_, Type::Texture(_)) => (Kind::Texture, Access::Read),
            (_, Type::Sampler { .. }) => (Kind::Sampler, Access::Read),
            _ => (Kind::Storage, variable.access),
        };
        let ((group, binding), is_array) = (variable.slot?, matches!(variable.ty, Type::BindingArray(_)));
        let is_external = matches!(variable.ty, Type::Texture(Texture { class: TextureClass::External, .. }));
        Some(Self { group, binding, kind, is_array, is_external, is_writable: access != Access::Read, msl: 0, glsl: 0 })
    }

    pub fn key(&self) -> (u32, u32, Kind) {
        (self.group, self.binding, self.kind)
    }
}

/// For the whole module, so that its entry points agree when they are compiled apart.
pub(crate) fn slots(analysis: Analysis) -> Vec<Slot> {
    let bindings = analysis.footprint(analysis.items()).bindings;
    let mut slots: Vec<_> = bindings.iter().filter_map(|(_, variable)| Slot::of(variable)).collect();
    slots.sort_by_key(|slot| (slot.key(), !slot.is_writable, !slot.is_external));
    slots.dedup_by_key(|slot| slot.key());
    let (mut in_msl, mut in_glsl) = (std::collections::BTreeMap::new(), [0; 5]);
    for slot in &mut slots {
        let (next_msl, next_glsl) = (in_msl.entry(slot.msl_table()).or_insert(0), &mut in_glsl[slot.kind as usize]);
        (slot.msl, slot.glsl) = (*next_msl, *next_glsl);
        *next_msl += if slot.is_external { 3 } else { 1 };
        *next_glsl += 1;
    }
    slots
}
