//! What an entry point uses, and so what the host has to provide for it.

use salsa::plumbing::AsId;

use crate::check::{Signature, Variable, check_head};
use crate::effects::is_restricted;
use crate::inputs::Db;
use crate::item_set::{Gathering, ItemSet};
use crate::lints::entry_points;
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

/// What bears on a pipeline, of an item and all that it uses: overrides, variables that are not private, and functions
/// that some stage cannot call. It spares a walk for each entry point.
pub(crate) const NOTABLE: Gathering =
    Gathering { own: |db, item| is_notable(db, item).then_some(item).into_iter().collect(), query: notable };

#[salsa::tracked]
fn notable(db: &dyn Db, item: Item) -> Option<ItemSet> {
    NOTABLE.set(db, item)
}

fn is_notable(db: &dyn Db, item: Item) -> bool {
    match &check_head(db, item).signature {
        Signature::Override { .. } => true,
        Signature::Variable(variable) => variable.space != AddressSpace::Private,
        Signature::Function(_) => is_restricted(db, item),
        _ => false,
    }
}

impl Analysis<'_> {
    pub fn stage_of(self, item: Item) -> Option<Stage> {
        match self.label(item).kind {
            ItemKind::Function if let Signature::Function(function) = &self.head(item).1.signature => function.stage,
            _ => None,
        }
    }

    /// In the order of the text. One with conditions comes once for each configuration.
    pub fn entry_points(self) -> impl Iterator<Item = Item> {
        let items = entry_points(self.db, self.source()).iter().flat_map(move |&decl| self.items_in(decl));
        items.filter(move |&item| self.stage_of(item).is_some())
    }

    /// These items, and all that they use at any distance.
    pub fn used_by(self, items: impl IntoIterator<Item = Item>) -> impl Iterator<Item = Item> {
        reachable(self.db, items).into_iter().map(|(item, _)| item)
    }

    /// That of these items, and of all that they use. Unless said otherwise, each list is in the order of the text.
    pub fn footprint(self, items: impl IntoIterator<Item = Item>) -> Footprint {
        let mut footprint = Footprint::default();
        let mut items: Vec<_> = match Vec::from_iter(items)[..] {
            [only] => NOTABLE.list(self.db, only),
            ref many => self.used_by(many.iter().copied()).collect(),
        };
        items.sort_by_cached_key(|&item| (self.source_of(item).as_id(), self.start_of(item)));
        for item in items {
            match self.head(item).1.signature {
                Signature::Override { .. } => footprint.overrides.push(item),
                Signature::Variable(it) if it.space == AddressSpace::Workgroup => footprint.workgroup.push((item, it)),
                Signature::Variable(it) if it.is_binding() => {
                    footprint.bindings.push((item, it));
                }
                _ => {}
            }
        }
        footprint.bindings.sort_by_key(|(_, variable)| (variable.slot.is_none(), variable.slot));
        footprint
    }
}
