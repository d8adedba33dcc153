//! What an entry point uses, and so what the host has to provide for it.

use crate::check::{Signature, Variable};
use crate::order::reachable;
use crate::types::AddressSpace;
use crate::vocabulary::Stage;
use crate::{Analysis, Item, ItemKind};

#[derive(Debug, Default)]
pub struct Footprint {
    /// Resources by group and binding, and then immediates.
    pub bindings: Vec<(Item, Variable)>,
    pub overrides: Vec<Item>,
    pub workgroup: Vec<(Item, Variable)>,
}

impl Footprint {
    /// As WebGPU counts it against `maxComputeWorkgroupStorageSize`. Nothing if an override without a value sizes it.
    pub fn workgroup_bytes(&self) -> Option<u64> {
        let size = |(_, variable): &(_, Variable)| match variable.ty.elements() {
            Some((_, count)) if count.value().is_none() => None,
            _ => Some(variable.ty.layout().size.next_multiple_of(16)),
        };
        self.workgroup.iter().map(size).sum()
    }
}

impl Analysis<'_> {
    pub fn stage_of(self, item: Item) -> Option<Stage> {
        let is_function = self.label(item).kind == ItemKind::Function;
        if let Signature::Function(function) = &is_function.then(|| self.head(item))?.1.signature {
            function.stage
        } else {
            None
        }
    }

    /// In the order of the text. One with conditions comes once for each configuration.
    pub fn entry_points(self) -> impl Iterator<Item = Item> {
        self.items().filter(move |&item| self.stage_of(item).is_some())
    }

    /// These items, and all that they use at any distance.
    pub fn used_by(self, items: impl IntoIterator<Item = Item>) -> impl Iterator<Item = Item> {
        reachable(self.db, items).into_iter().map(|(item, _)| item)
    }

    pub fn footprint(self, items: impl IntoIterator<Item = Item>) -> Footprint {
        let mut footprint = Footprint::default();
        for item in self.used_by(items) {
            match self.head(item).1.signature {
                Signature::Override { .. } => footprint.overrides.push(item),
                Signature::Variable(it) if it.space == AddressSpace::Workgroup => footprint.workgroup.push((item, it)),
                Signature::Variable(it) if it.space.is_resource() || it.space.is_host_shared() => {
                    footprint.bindings.push((item, it));
                }
                _ => {}
            }
        }
        footprint.bindings.sort_by_key(|(_, variable)| (variable.slot.is_none(), variable.slot));
        footprint
    }
}
