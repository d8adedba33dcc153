//! Sets of items that share their memory, so that each link of a long chain can keep all that lies below it.

use std::sync::Arc;

use salsa::plumbing::AsId;

use crate::Item;
use crate::inputs::Db;
use crate::order::{dependencies, reachable};

/// A trie over the bits of the items' ids, lowest first. Equal sets have the same shape, and comparing two skips the
/// halves that they share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum ItemSet {
    #[default]
    Empty,
    One(Item),
    Halves(Arc<[ItemSet; 2]>),
}

impl ItemSet {
    /// The union of `own` over an item and all that it uses at any distance. `query` remembers this for each item.
    pub fn gather(
        db: &dyn Db,
        item: Item,
        own: impl Fn(Item) -> Self,
        query: for<'db> fn(&'db dyn Db, Item) -> &'db Self,
    ) -> Self {
        match item.is_cyclic(db) {
            true => reachable(db, [item]).into_iter().fold(Self::Empty, |all, (used, _)| all.union(&own(used), 0)),
            false => dependencies(db, item).iter().fold(own(item), |all, &used| all.union(query(db, used), 0)),
        }
    }

    pub fn contains(&self, item: Item) -> bool {
        let (mut set, mut bit) = (self, 0);
        while let Self::Halves(halves) = set {
            (set, bit) = (&halves[side(item, bit)], bit + 1);
        }
        *set == Self::One(item)
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = Item> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Self::Empty => {}
                    Self::One(item) => return Some(*item),
                    Self::Halves(halves) => pending.extend(halves.iter()),
                }
            }
        })
    }

    fn union(&self, other: &Self, bit: u32) -> Self {
        if *self == Self::Empty || self.is(other) {
            return other.clone();
        } else if *other == Self::Empty {
            return self.clone();
        }
        let halves = [0, 1].map(|side| self.half(side, bit).union(other.half(side, bit), bit + 1));
        let has_all = |set: &&Self| (0..2).all(|side| set.half(side, bit).is(&halves[side]));
        [other, self].into_iter().find(has_all).cloned().unwrap_or_else(|| Self::Halves(Arc::new(halves)))
    }

    fn half(&self, wanted: usize, bit: u32) -> &Self {
        match self {
            Self::Halves(halves) => &halves[wanted],
            Self::One(item) if side(*item, bit) == wanted => self,
            _ => &Self::Empty,
        }
    }

    /// Equality without looking inside.
    fn is(&self, other: &Self) -> bool {
        if let (Self::Halves(a), Self::Halves(b)) = (self, other) { Arc::ptr_eq(a, b) } else { self == other }
    }
}

impl FromIterator<Item> for ItemSet {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        items.into_iter().fold(Self::Empty, |set, item| set.union(&Self::One(item), 0))
    }
}

fn side(item: Item, bit: u32) -> usize {
    (item.as_id().as_bits() >> bit & 1) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Options, Workspace};

    #[test]
    fn a_union_has_the_items_of_both_and_no_others() {
        let mut workspace = Workspace::default();
        let source = workspace.add((0..200).map(|i| format!("const c{i} = 0;")).collect(), Options::default());
        let (items, mut random) = (Vec::from_iter(workspace.analyze(source).items()), fastrand::Rng::with_seed(1));
        for _ in 0..200 {
            let mut some = || Vec::from_iter((0..random.usize(..100)).map(|_| random.usize(..items.len())));
            let (a, b) = (some(), some());
            let set = |indices: &[usize]| ItemSet::from_iter(indices.iter().map(|&index| items[index]));
            let (union, expected) = (set(&a).union(&set(&b), 0), Vec::from_iter(BTreeSet::from_iter([a, b].concat())));
            assert_eq!(Vec::from_iter((0..items.len()).filter(|&index| union.contains(items[index]))), expected);
            assert_eq!(union.iter().count(), expected.len());
            assert_eq!(union, set(&expected));
        }
    }
}
