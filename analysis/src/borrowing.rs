//! Whether a source has anything to do with the larger texts that it may be a part of.
//!
//! They are looked for at the first unknown name, which is often half typed, and stay linked. A source that has no name in
//! common with them must get the diagnostics that it had before.

use rustc_hash::FxHashSet;
use shaderd_syntax::Condition;

use crate::inputs::Db;
use crate::names::{Candidate, candidates, pasted};
use crate::order::mentioned_paths;
use crate::{Analysis, Name, Source};

pub(crate) fn paths_in(db: &dyn Db, sources: impl Iterator<Item = Source>) -> impl Iterator<Item = &Name> {
    sources.flat_map(move |source| source.decls(db)).flat_map(move |&decl| mentioned_paths(db, decl))
}

/// The source itself comes first.
pub(crate) fn parts_of(db: &dyn Db, source: Source) -> impl Iterator<Item = Source> {
    pasted(db, source).iter().map(|part| part.value)
}

/// Whether it, or what it pastes, uses a name that one of its contexts supplies.
#[salsa::tracked(returns(copy))]
fn borrows(db: &dyn Db, source: Source) -> bool {
    let contexts = &source.links(db).contexts;
    let is_borrowed = |path: &Name| {
        let own = candidates(db, source, path);
        let is_new =
            |theirs: &Candidate| own.iter().all(|it| it.guard != Condition::Always && it.target != theirs.target);
        contexts.iter().flat_map(|&context| candidates(db, context, path)).any(is_new)
    };
    !contexts.is_empty() && paths_in(db, parts_of(db, source)).any(is_borrowed)
}

/// Whether it takes a name from its contexts, or they may take one from it.
#[salsa::tracked(returns(copy))]
pub(crate) fn shares_names(db: &dyn Db, source: Source) -> bool {
    let around = source.links(db).contexts.iter().flat_map(|&context| parts_of(db, context));
    let own: FxHashSet<_> = parts_of(db, source).collect();
    let others = around.filter(|part| !own.contains(part));
    borrows(db, source) || paths_in(db, others).any(|path| !candidates(db, source, path).is_empty())
}

impl Analysis<'_> {
    pub fn borrows_names(self) -> bool {
        borrows(self.db, self.source())
    }
}
