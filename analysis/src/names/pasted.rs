//! The sources that share one namespace, because one includes the others.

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

#[salsa::tracked]
fn inclusion(db: &dyn Db, source: Source) -> Inclusion {
    let mut parts = vec![Guarded { guard: Condition::Always, value: source }];
    let mut positions = FxHashMap::from_iter([(source, 0)]);
    let mut level = 0..1;
    for _ in 0..=MAX_DEPTH {
        for next in level.clone() {
            let Guarded { guard: outer, value: part } = parts[next].clone();
            for (included, guard) in directly_pasted(db, part) {
                // Only the condition nearest the root is kept, so that a long chain of includes cannot make a deep one.
                let guard = if outer == Condition::Always { guard.clone() } else { outer.clone() };
                let position = *positions.entry(included).or_insert(parts.len());
                match parts.get_mut(position) {
                    Some(known) if known.guard != guard => known.guard = Condition::Always,
                    Some(_) => {}
                    None => parts.push(Guarded { guard, value: included }),
                }
            }
        }
        level = level.end..parts.len();
        if level.is_empty() {
            break;
        }
    }
    Inclusion { parts, is_too_deep: !level.is_empty() }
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
