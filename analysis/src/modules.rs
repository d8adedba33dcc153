//! The syntax, the names and the imports of any source, apart from any configuration.

use shaderd_syntax::{Chunk, FlagValue, TextRange, Tree};

use crate::conditions::{is_plain, variations};
use crate::names::{Candidate, Target, candidates, imported, modules_at, scope};
use crate::validate::any_item;
use crate::{Analysis, Decl, Flags, Item, Links, Name, Source};

impl<'db> Analysis<'db> {
    pub fn tree_of(self, source: Source) -> &'db Tree {
        &source.placement(self.db).tree
    }

    pub fn links_of(self, source: Source) -> &'db Links {
        source.links(self.db)
    }

    pub fn links(self) -> &'db Links {
        self.links_of(self.source())
    }

    /// The path that this source imports under a name. Of several, the first.
    pub fn import_of(self, name: &Name) -> Option<&'db [Name]> {
        Some(&self.source().outline(self.db).imports.get(name)?.first()?.value)
    }

    /// The declarations that an import of `path` in this source may mean.
    pub fn imported(self, path: &[Name]) -> Vec<Item> {
        let item = |candidate: Candidate| match candidate.target {
            Target::Decl(decl) => Some(any_item(self.db, decl)),
            _ => None,
        };
        imported(self.db, self.source(), path).into_iter().filter_map(item).collect()
    }

    /// The modules that a qualifier, such as `a::b` of `a::b::c`, means in this source.
    pub fn modules_at(self, qualifier: &[Name]) -> Vec<Source> {
        modules_at(self.db, self.source(), qualifier)
    }

    /// The names that a module itself declares and that pass `test`, each with its first declaration.
    pub fn declared_in(self, module: Source, test: impl Fn(&Name) -> bool) -> impl Iterator<Item = (&'db Name, Item)> {
        let names = scope(self.db, module).names.iter().filter(move |(name, _)| test(name));
        names.map(move |(name, decls)| (name, any_item(self.db, decls[0])))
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

    /// An item's declaration under the other flags and includers that may give the code in a range another meaning. The
    /// range is relative to the item.
    pub fn variations(self, item: Item, range: TextRange) -> Vec<Item> {
        if self.is_same_everywhere(item) { Vec::new() } else { variations(self.db, item, range) }
    }

    /// Whether no flag or includer has a say in an item.
    pub fn is_same_everywhere(self, item: Item) -> bool {
        is_plain(self.db, self.decl_of(item))
    }

    /// Those that are set in an item, of the flags that it depends on.
    pub fn flags_of(self, item: Item) -> impl Iterator<Item = (Name, FlagValue)> {
        item.configuration(self.db).flags()
    }

    /// The flags under which an item's declaration was checked, the most useful first.
    pub fn flags_tried(self, item: Item) -> impl Iterator<Item = Flags> {
        self.items_of(self.decl_of(item)).map(|(configuration, _)| configuration.flags().collect())
    }
}
