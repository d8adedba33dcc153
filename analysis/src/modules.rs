//! What a linker reads: the syntax and the names of any source, apart from any configuration.

use shaderd_syntax::{Chunk, Tree};

use crate::names::{Candidate, candidates};
use crate::{Analysis, Decl, Flags, Item, Links, Name, Source};

impl<'db> Analysis<'db> {
    pub fn tree_of(self, source: Source) -> &'db Tree {
        &source.placement(self.db).tree
    }

    pub fn links_of(self, source: Source) -> &'db Links {
        source.links(self.db)
    }

    /// A declaration's source, and its syntax with every branch.
    pub fn chunk_of(self, decl: Decl) -> (Source, &'db Chunk) {
        let source = decl.source(self.db);
        let placement = source.placement(self.db);
        (source, &placement.tree.chunks()[placement.chunk_of[&decl]])
    }

    /// All that a name, or several joined by `::`, may mean in a source. The first whose guard holds is meant.
    pub fn candidates(self, source: Source, path: &Name) -> &'db [Candidate] {
        candidates(self.db, source, path)
    }

    /// The flags under which an item's declaration was checked, the most useful first.
    pub fn flags_tried(self, item: Item) -> impl Iterator<Item = Flags> {
        self.items_of(self.decl_of(item)).map(|(configuration, _)| configuration.flags().cloned().collect())
    }
}
