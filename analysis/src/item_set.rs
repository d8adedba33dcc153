//! Sets of items that share their memory, so that each link of a long chain can keep all that lies below it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use salsa::plumbing::AsId;
use smallvec::{SmallVec, smallvec};

use crate::Item;
use crate::inputs::Db;
use crate::order::{dependencies, reachable};

/// The steps that an item's set may cost for each name in its code, so that all sets together grow no faster than the text.
const STEPS_PER_NAME: usize = 512;
/// What a new node counts for, or a step within a cycle.
const STEPS_PER_NODE: usize = 16;

pub(crate) type Items = SmallVec<[Item; 4]>;

/// The union of `own` over an item and all that it uses at any distance. Where no set is affordable, it takes a walk.
pub(crate) struct Gathering {
    pub own: fn(&dyn Db, Item) -> Items,
    /// Remembers [`Self::set`].
    pub query: for<'db> fn(&'db dyn Db, Item) -> &'db Option<ItemSet>,
}

impl Gathering {
    /// Nothing above a large cycle, or where large sets meet that share little.
    pub fn set(&self, db: &dyn Db, item: Item) -> Option<ItemSet> {
        let steps = &mut (STEPS_PER_NAME * (1 + dependencies(db, item).len()));
        let (mut all, mut pending, mut seen): (_, Items, _) = (ItemSet::Empty, smallvec![item], FxHashSet::default());
        while let Some(user) = pending.pop() {
            for &used in dependencies(db, user) {
                if item.is_cyclic(db) && used.is_cyclic(db) {
                    *steps = steps.checked_sub(STEPS_PER_NODE)?;
                    pending.extend((used != item && seen.insert(used)).then_some(used));
                } else {
                    all = all.union((self.query)(db, used).as_ref()?, 0, steps)?;
                }
            }
            all = (self.own)(db, user).into_iter().try_fold(all, |all, own| all.union(&ItemSet::One(own), 0, steps))?;
        }
        Some(all)
    }

    pub fn contains(&self, db: &dyn Db, item: Item, wanted: Item) -> bool {
        let found_by_walk = || self.walk(db, item).any(|it| it == wanted);
        (self.query)(db, item).as_ref().map_or_else(found_by_walk, |set| set.contains(wanted))
    }

    /// In no particular order.
    pub fn list(&self, db: &dyn Db, item: Item) -> Vec<Item> {
        (self.query)(db, item).as_ref().map_or_else(|| self.walk(db, item).collect(), |set| set.iter().collect())
    }

    fn walk(&self, db: &dyn Db, item: Item) -> impl Iterator<Item = Item> {
        reachable(db, [item]).into_iter().flat_map(move |(used, _)| (self.own)(db, used))
    }
}

/// A trie over the bits of the items' ids, lowest first. Equal sets have the same shape, and comparing two skips the
/// halves that they share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ItemSet {
    Empty,
    One(Item),
    Halves(Arc<[ItemSet; 2]>),
}

impl ItemSet {
    fn contains(&self, item: Item) -> bool {
        let (mut set, mut bit) = (self, 0);
        while let Self::Halves(halves) = set {
            (set, bit) = (&halves[side(item, bit)], bit + 1);
        }
        *set == Self::One(item)
    }

    fn iter(&self) -> impl Iterator<Item = Item> {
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

    /// Nothing once `steps` run out.
    fn union(&self, other: &Self, bit: u32, steps: &mut usize) -> Option<Self> {
        *steps = steps.checked_sub(1)?;
        if *self == Self::Empty || self.is(other) {
            return Some(other.clone());
        } else if *other == Self::Empty {
            return Some(self.clone());
        }
        let mut half = |side| self.half(side, bit).union(other.half(side, bit), bit + 1, steps);
        let halves = [half(0)?, half(1)?];
        let has_all = |set: &&Self| (0..2).all(|side| set.half(side, bit).is(&halves[side]));
        [other, self].into_iter().find(has_all).cloned().or_else(|| {
            *steps = steps.checked_sub(STEPS_PER_NODE)?;
            Some(Self::Halves(Arc::new(halves)))
        })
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

fn side(item: Item, bit: u32) -> usize {
    (item.as_id().as_bits() >> bit & 1) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::footprint::NOTABLE;
    use crate::{Options, Workspace};

    #[test]
    fn a_union_has_the_items_of_both_and_no_others() {
        let mut workspace = Workspace::default();
        let source = workspace.add((0..200).map(|i| format!("const c{i} = 0;")).collect(), Options::default());
        let (items, mut random) = (Vec::from_iter(workspace.analyze(source).items()), fastrand::Rng::with_seed(1));
        for _ in 0..200 {
            let mut some = || Vec::from_iter((0..random.usize(..100)).map(|_| random.usize(..items.len())));
            let (a, b) = (some(), some());
            let join = |a: ItemSet, b: ItemSet| a.union(&b, 0, &mut { usize::MAX }).unwrap();
            let set = |indices: &[usize]| indices.iter().map(|&it| ItemSet::One(items[it])).fold(ItemSet::Empty, join);
            let (union, expected) = (join(set(&a), set(&b)), Vec::from_iter(BTreeSet::from_iter([a, b].concat())));
            assert_eq!(Vec::from_iter((0..items.len()).filter(|&index| union.contains(items[index]))), expected);
            assert_eq!(union.iter().count(), expected.len());
            assert_eq!(union, set(&expected));
        }
    }

    #[test]
    fn a_walk_stands_in_for_a_set_that_costs_too_much() {
        const LINKS: usize = 1000;
        // Ids follow the text, so in strict turns each chain would have a half of the trie to itself, and join for free.
        let mut random = fastrand::Rng::with_seed(1);
        let chains = String::from_iter((1..=LINKS).flat_map(|i| {
            let names = if i == 1 || random.bool() { ["a", "b"] } else { ["b", "a"] };
            names.map(|name| format!("override {name}{i} = {name}{};", i - 1))
        }));
        let cycle = String::from_iter((1..=LINKS).map(|i| format!("override a{i} = a{};", i % LINKS + 1)));
        let last = format!("override a0 = 0; override b0 = 0; override last = a{LINKS}");
        for (text, has_set, count) in [
            (format!("{chains} {last};"), true, LINKS + 2),
            (format!("{chains} {last} + b{LINKS};"), false, 2 * LINKS + 3),
            (format!("{cycle} {last};"), false, LINKS + 1),
            (format!("{chains} override a0 = a0 + b0; override b0 = 0; override last = a{LINKS};"), true, LINKS + 3),
        ] {
            let mut workspace = Workspace::default();
            let source = workspace.add(text, Options::default());
            let analysis = workspace.analyze(source);
            let (first, last) = (analysis.items().next().unwrap(), analysis.items().next_back().unwrap());
            assert_eq!((NOTABLE.query)(analysis.db, last).is_some(), has_set);
            assert_eq!(NOTABLE.list(analysis.db, last).len(), count);
            assert!(NOTABLE.contains(analysis.db, last, first) && !NOTABLE.contains(analysis.db, first, last));
        }
    }
}
