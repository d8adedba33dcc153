//! Whether a source needs the larger texts that it may be a part of.
//!
//! They are looked for at the first unknown name, which is often half typed, and stay linked. One that takes nothing from
//! them must get the diagnostics that it had before.

use shaderd_syntax::Condition;

use crate::inputs::Db;
use crate::names::{candidates, pasted};
use crate::order::mentioned_paths;
use crate::{Analysis, Name, Source};

/// Whether it, or what it pastes, uses a name that one of its contexts supplies.
#[salsa::tracked(returns(copy))]
pub(crate) fn borrows(db: &dyn Db, source: Source) -> bool {
    let contexts = &source.links(db).contexts;
    let is_borrowed = |path: &Name| {
        let own = candidates(db, source, path);
        let mut theirs = contexts.iter().flat_map(|&context| candidates(db, context, path));
        own.iter().all(|it| it.guard != Condition::Always)
            && theirs.any(|it| own.iter().all(|own| own.target != it.target))
    };
    let decls = pasted(db, source).iter().flat_map(|part| part.value.decls(db));
    !contexts.is_empty() && decls.flat_map(|&decl| mentioned_paths(db, decl)).any(is_borrowed)
}

impl Analysis<'_> {
    pub fn borrows_names(self) -> bool {
        borrows(self.db, self.source())
    }
}
