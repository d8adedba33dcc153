//! The sources that share one namespace, because one includes the others.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use shaderd_syntax::{Condition, MAX_DEPTH};
use smallvec::SmallVec;

use super::scope;
use crate::inputs::Db;
use crate::outline::Guarded;
use crate::{Link, Name, Source};

#[derive(PartialEq, Eq)]
struct Inclusion {
    parts: Vec<Guarded<Source>>,
    is_too_deep: bool,
}

/// A source and all that is pasted into it, each with the condition for that.
pub(crate) fn pasted(db: &dyn Db, source: Source) -> &[Guarded<Source>] {
    &inclusion(db, source).parts
}

/// Whether [`pasted`] stops short, at [`MAX_DEPTH`].
pub(crate) fn includes_too_deeply(db: &dyn Db, source: Source) -> bool {
    inclusion(db, source).is_too_deep
}

/// The conditions of the includes on one way to a source.
type Way<'db> = Vec<&'db Condition>;

/// Past this many ways to a source, or conditions on a way, the rest are taken to hold.
const MOST: usize = 32;

#[salsa::tracked]
fn inclusion(db: &dyn Db, source: Source) -> Inclusion {
    let (mut parts, mut positions) = (Vec::<(Source, Vec<Way>)>::new(), FxHashMap::default());
    let (mut queue, mut is_too_deep) = (VecDeque::from([(source, Way::new(), 0)]), false);
    while let Some((part, mut way, depth)) = queue.pop_front() {
        let position = *positions.entry(part).or_insert(parts.len());
        if position == parts.len() {
            is_too_deep |= depth > MAX_DEPTH;
            parts.push((part, Vec::new()));
        }
        let ways = &mut parts[position].1;
        let implies = |narrow: &Way, wide: &Way| wide.iter().all(|condition| narrow.contains(condition));
        if is_too_deep || ways.iter().any(|known| implies(&way, known)) {
            continue;
        }
        way.truncate(if ways.len() < MOST { MOST } else { 0 });
        for (included, guard) in directly_pasted(db, part) {
            let added = Some(guard).filter(|&guard| *guard != Condition::Always && !way.contains(&guard));
            queue.push_back((included, way.iter().copied().chain(added).collect(), depth.saturating_add(1)));
        }
        ways.retain(|known| !implies(known, &way));
        ways.push(way);
    }
    let all = |way: &Way| way.iter().fold(Condition::Always, |all, condition| all.and(condition));
    let guarded = |(value, ways): &(Source, Vec<Way>)| match &ways[..] {
        [only] => Guarded { guard: all(only), value: *value },
        ways => Guarded { guard: Condition::Any(ways.iter().map(all).collect()), value: *value },
    };
    Inclusion { parts: parts.iter().map(guarded).collect(), is_too_deep }
}

fn directly_pasted(db: &dyn Db, source: Source) -> impl Iterator<Item = (Source, &Condition)> {
    let links = source.links(db);
    let includes = source.outline(db).includes.iter().filter_map(|include| match links.answer(&include.value) {
        Link::Pasted(included) => Some((*included, &include.guard)),
        _ => None,
    });
    links.preludes.iter().map(|&prelude| (prelude, &Condition::Always)).chain(includes)
}

/// Those of [`pasted`] that may give a name a meaning.
pub(crate) fn providers<'db>(db: &'db dyn Db, source: Source, name: &str) -> SmallVec<[&'db Guarded<Source>; 2]> {
    let parts = pasted(db, source);
    if parts.len() == 1 {
        return parts.iter().collect();
    }
    let index = positions_by_name(db, source);
    let mut positions: SmallVec<[usize; 2]> =
        [name, "*"].iter().flat_map(|&it| index.get(it)).flatten().copied().collect();
    positions.sort_unstable();
    positions.dedup();
    positions.into_iter().map(|position| &parts[position]).collect()
}

#[salsa::tracked(no_eq)]
fn positions_by_name(db: &dyn Db, source: Source) -> FxHashMap<Name, SmallVec<[usize; 2]>> {
    let mut index = FxHashMap::<Name, SmallVec<_>>::default();
    for (position, &Guarded { value: part, .. }) in pasted(db, source).iter().enumerate() {
        let outline = part.outline(db);
        for name in scope(db, part).names.keys().chain(outline.imports.keys()).chain(outline.defines.keys()) {
            index.entry(name.clone()).or_default().push(position);
        }
    }
    index
}
