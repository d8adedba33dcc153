//! A module as it stands, for reading.

use std::panic::AssertUnwindSafe;

use salsa::Cancelled;
use shaderd_syntax::{Node, Text, TextRange, TextSize, Tree};

use crate::check::{Checked, CheckedHead, Signature};
use crate::finding::Span;
use crate::hir::{Body, Head};
use crate::inputs::{Db, Label};
use crate::names::{self, Environment, Resolver, Scope};
use crate::workspace::Database;
use crate::{Definition, Item, Location, Module, Name, Options, Source, check, lower};

#[derive(Clone, Copy)]
pub struct Analysis<'db> {
    pub(crate) db: &'db dyn Db,
    storage: &'db Database,
    pub(crate) module: Module,
}

/// An [`Analysis`] for another thread. Any change to the workspace cancels it, and waits until it is dropped.
pub struct Snapshot {
    storage: Database,
    module: Module,
}

impl Snapshot {
    /// Cancels this snapshot alone.
    pub fn cancellation_token(&self) -> salsa::CancellationToken {
        salsa::Database::cancellation_token(&self.storage)
    }

    pub fn run<T>(&self, read: impl FnOnce(Analysis) -> T) -> Result<T, Cancelled> {
        Cancelled::catch(AssertUnwindSafe(|| read(Analysis::new(&self.storage, self.module))))
    }
}

impl<'db> Analysis<'db> {
    pub(crate) fn new(storage: &'db Database, module: Module) -> Self {
        Self { db: storage, storage, module }
    }

    pub fn snapshot(self) -> Snapshot {
        Snapshot { storage: self.storage.clone(), module: self.module }
    }

    pub fn source(self) -> Source {
        self.module.source(self.db)
    }

    pub fn text(self) -> &'db Text {
        self.text_of(self.source())
    }

    pub fn text_of(self, source: Source) -> &'db Text {
        source.text(self.db)
    }

    pub fn options(self) -> &'db Options {
        self.module.options(self.db)
    }

    pub fn tree(self) -> &'db Tree {
        &self.module.placement(self.db).tree
    }

    pub fn environment(self) -> &'db Environment {
        names::environment(self.db, self.module)
    }

    pub fn scope(self) -> &'db Scope {
        names::scope(self.db, self.module)
    }

    /// What a name means outside any function.
    pub fn resolve(self, name: &Name) -> Definition {
        Resolver::new(self.db, self.module).resolve(name)
    }

    pub fn items(self) -> &'db [Item] {
        self.module.items(self.db)
    }

    /// The items that overlap or touch a range of the text.
    pub fn items_touching(self, range: TextRange) -> impl DoubleEndedIterator<Item = Item> {
        let placement = self.module.placement(self.db);
        placement.items[placement.tree.chunks_touching(range)].iter().flatten().copied()
    }

    /// An item's syntax, with ranges in its source, and the gap before it, which holds its comment.
    pub fn syntax_of(self, item: Item) -> (Node<'db>, Option<Node<'db>>) {
        let placement = item.module(self.db).placement(self.db);
        let (chunks, index) = (placement.tree.chunks(), placement.chunk_of[&item]);
        let gap = index.checked_sub(1).filter(|&before| placement.items[before].is_none());
        (chunks[index].node(), gap.map(|gap| chunks[gap].node()))
    }

    /// What the ranges in an item's [`Head`] and [`Body`] are relative to.
    pub fn start_of(self, item: Item) -> TextSize {
        self.syntax_of(item).0.range().start()
    }

    pub fn source_of(self, item: Item) -> Source {
        item.module(self.db).source(self.db)
    }

    pub fn locate(self, span: Span) -> Location {
        Location { source: self.source_of(span.item), range: span.range + self.start_of(span.item) }
    }

    pub fn label(self, item: Item) -> &'db Label {
        item.label(self.db)
    }

    pub fn head(self, item: Item) -> (&'db Head, &'db CheckedHead) {
        (lower::head(self.db, item), check::check_head(self.db, item))
    }

    pub fn body(self, item: Item) -> Option<(&'db Body, &'db Checked)> {
        Some((lower::body_of(self.db, item)?, check::check_body(self.db, item)))
    }

    /// The overrides that only the host can give a value, keyed as WebGPU keys them, each with a stand-in.
    pub fn unset_overrides(self) -> Vec<(String, f64)> {
        let unset = self.scope().overrides.iter().filter_map(|&item| match self.head(item) {
            (
                Head { declaration: crate::hir::Declaration::Binding(binding), .. },
                CheckedHead { signature: Signature::Override { id, is_configured: false, .. }, .. },
            ) if binding.initializer.is_none() => {
                id.map(|id| id.to_string()).or(self.label(item).name.as_ref().map(Name::to_string))
            }
            _ => None,
        });
        unset.map(|key| (key, 1.0)).collect()
    }
}
