//! A source as it stands, for reading.

use std::panic::AssertUnwindSafe;

use salsa::Cancelled;
use shaderd_syntax::{Chunk, Node, SyntaxKind, Text, TextRange, TextSize, Tree};

use crate::check::{Checked, CheckedHead, Signature};
use crate::conditions::{Configuration, active_at, is_plain, variant_of, verdict};
use crate::effects::{VARIABLES_USED, VARIABLES_WRITTEN};
use crate::finding::Span;
use crate::footprint::NOTABLE;
use crate::hir::{Body, Declaration, Head};
use crate::inputs::{Db, Label, Placement};
use crate::names::{self, Environment, Resolver, Target, candidates, roots};
use crate::order::plan;
use crate::validate::{any_item, typing_findings};
use crate::workspace::Database;
use crate::{Decl, Definition, Item, Location, Name, Options, Source, check, lower};

#[derive(Clone, Copy)]
pub struct Analysis<'db> {
    pub(crate) db: &'db dyn Db,
    source: Source,
}

/// An [`Analysis`] for another thread. Any change to the workspace cancels it, and waits until it is dropped.
pub struct Snapshot {
    storage: Database,
    source: Source,
}

impl Snapshot {
    /// Cancels this snapshot alone.
    pub fn cancellation_token(&self) -> salsa::CancellationToken {
        salsa::Database::cancellation_token(&self.storage)
    }

    pub fn run<T>(&self, read: impl FnOnce(Analysis) -> T) -> Result<T, Cancelled> {
        Cancelled::catch(AssertUnwindSafe(|| read(Analysis::new(&self.storage, self.source))))
    }
}

impl<'db> Analysis<'db> {
    pub(crate) fn new(db: &'db dyn Db, source: Source) -> Self {
        Self { db, source }
    }

    /// For another crate's query about a declaration. Its result outlasts edits elsewhere unless it reads the text, the
    /// tree or where an item starts.
    pub fn in_query(db: &'db dyn Db, decl: Decl) -> Self {
        Self::new(db, decl.source(db))
    }

    pub fn db(self) -> &'db dyn Db {
        self.db
    }

    /// Another source, which [`crate::Workspace::analyze`] must have brought up to date since the last change.
    pub fn of(self, source: Source) -> Self {
        Self { source, ..self }
    }

    /// Whether [`crate::Workspace::follow_plan`] has nothing to do.
    pub fn is_planned(self) -> bool {
        self.lower_ahead();
        plan(self.db, self.source).updates.is_empty()
    }

    /// Runs their queries from the bottom up, before anything can ask for one at the top.
    pub fn check_long_chains(self) {
        const MAX_QUERY_DEPTH: usize = 64;
        let plan = plan(self.db, self.source);
        if plan.depth > MAX_QUERY_DEPTH {
            let items = plan.order.iter().flat_map(|&decl| &verdict(self.db, decl).items);
            for &(_, item) in items.filter(|(_, item)| !item.is_cyclic(self.db)) {
                _ = [NOTABLE, VARIABLES_USED, VARIABLES_WRITTEN].map(|it| (it.query)(self.db, item));
            }
        }
    }

    /// For long work that runs no query, and so would not notice.
    pub fn stop_if_cancelled(self) {
        self.db.unwind_if_revision_cancelled();
    }

    pub fn snapshot(self) -> Snapshot {
        Snapshot { storage: self.db.fork(), source: self.source }
    }

    pub fn source(self) -> Source {
        self.source
    }

    pub fn source_of(self, item: Item) -> Source {
        item.source(self.db)
    }

    pub fn text(self) -> &'db Text {
        self.text_of(self.source)
    }

    pub fn text_of(self, source: Source) -> &'db Text {
        source.text(self.db)
    }

    pub fn options(self) -> &'db Options {
        self.source.options(self.db)
    }

    pub fn tree(self) -> &'db Tree {
        self.tree_of(self.source)
    }

    pub fn environment(self) -> &'db Environment {
        names::environment(self.db, self.source)
    }

    /// Whether the source is WGSL as it stands, with no condition, import, hole or context.
    pub fn is_plain(self) -> bool {
        let (links, chunks) = (self.source.links(self.db), self.tree().chunks());
        links.preludes.is_empty()
            && links.contexts.is_empty()
            && !links.is_open
            && chunks.iter().all(|chunk| chunk.markup.is_none() && chunk.errors.is_empty())
            && !self.text().contains(shaderd_syntax::HOLE)
            && !self
                .items()
                .any(|item| self.codes(item).flat_map(|code| &code.globals).any(|it| shaderd_syntax::is_hole(&it.path)))
    }

    /// The head, and any body.
    pub fn codes(self, item: Item) -> impl Iterator<Item = &'db crate::hir::Code> {
        lower::codes(self.db, item)
    }

    /// Every name that the source declares or imports, in order. Those of imported modules are among them.
    pub fn names(self) -> &'db [Name] {
        names::visible_names(self.db, self.source)
    }

    /// What a name, or several joined by `::`, means outside any function, under some flags that declare it.
    pub fn resolve(self, path: &Name) -> Definition {
        let scopes = [self.source].into_iter().chain(roots(self.db, self.source).iter().copied());
        let declared =
            scopes.flat_map(|scope| candidates(self.db, scope, path)).find_map(|candidate| match candidate.target {
                Target::Decl(decl) => Some(Definition::Item(any_item(self.db, decl))),
                _ => None,
            });
        declared.unwrap_or_else(|| Resolver::new(self.db, self.source, Configuration::default()).resolve(path))
    }

    /// A declaration with conditions has an item for each configuration that it is checked under.
    pub(crate) fn items_of(self, decl: Decl) -> impl DoubleEndedIterator<Item = (Configuration, Item)> {
        let default = Configuration::default();
        let plain = is_plain(self.db, decl).then(|| (default, Item::of(self.db, decl, default)));
        let conditional = if plain.is_some() { &[][..] } else { &verdict(self.db, decl).items };
        plain.into_iter().chain(conditional.iter().copied())
    }

    /// Between them they show every conditional branch, so some code is in several.
    pub fn items_in(self, decl: Decl) -> impl DoubleEndedIterator<Item = Item> {
        self.items_of(decl).map(|(_, item)| item)
    }

    /// Those of each declaration, in the order of the text.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Item> {
        self.source.decls(self.db).iter().flat_map(move |&decl| self.items_in(decl))
    }

    /// In the order of the text.
    pub fn decls(self) -> impl DoubleEndedIterator<Item = (Decl, &'db Chunk)> {
        self.decls_touching(TextRange::up_to(u32::MAX.into()))
    }

    pub fn decls_touching(self, range: TextRange) -> impl DoubleEndedIterator<Item = (Decl, &'db Chunk)> {
        let Placement { tree, decls, .. } = &**self.source.placement(self.db);
        tree.chunks_touching(range).filter_map(|index| Some((decls[index]?, &tree.chunks()[index])))
    }

    /// Those of [`Self::items`] that overlap or touch a range of the text.
    pub fn items_touching(self, range: TextRange) -> impl DoubleEndedIterator<Item = Item> {
        self.decls_touching(range).flat_map(move |(decl, _)| self.items_in(decl))
    }

    /// For each declaration that touches `offset`, the item in which the code there is active and makes the most sense.
    pub fn items_at(self, offset: TextSize) -> impl DoubleEndedIterator<Item = Item> {
        self.decls_touching(TextRange::empty(offset)).filter_map(move |(decl, chunk)| {
            let at = TextRange::empty(offset - chunk.start);
            let active = active_at(self.db, decl, at);
            let items: Vec<_> =
                self.items_of(decl).filter(|(configuration, _)| configuration.satisfies(active)).collect();
            match items[..] {
                [] => self.items_of(decl).next(),
                [only] => Some(only),
                _ => items.into_iter().min_by_key(|&(_, item)| {
                    let findings = typing_findings(self.db, item);
                    (findings.iter().any(|finding| finding.span.range.contains_range(at)), findings.len())
                }),
            }
            .map(|(_, item)| item)
        })
    }

    /// The declaration that an item is one configuration of.
    pub fn decl_of(self, item: Item) -> Decl {
        item.decl(self.db)
    }

    /// Whether some flags leave the item's declaration out.
    pub fn is_conditional(self, item: Item) -> bool {
        item.decl(self.db).guard(self.db).evaluate(&|_| None) != Ok(true)
    }

    /// An item's syntax, with ranges in its source and without inactive branches, and the gap before it, which holds its
    /// comment.
    pub fn syntax_of(self, item: Item) -> (Node<'db>, Option<Node<'db>>) {
        let placement = item.source(self.db).placement(self.db);
        let (chunks, index) = (placement.tree.chunks(), placement.chunk_of[&item.decl(self.db)]);
        let gap =
            index.checked_sub(1).map(|before| chunks[before].node()).filter(|before| before.kind() == SyntaxKind::Gap);
        (self.own_syntax(item).shifted(chunks[index].start), gap)
    }

    /// An item's syntax, with ranges relative to its declaration and without inactive branches.
    pub fn own_syntax(self, item: Item) -> Node<'db> {
        let whole = || Node::new(item.decl(self.db).syntax(self.db), 0.into());
        variant_of(self.db, item).map_or_else(whole, |variant| variant.chunk.node())
    }

    /// What the ranges in an item's [`Head`] and [`Body`] are relative to.
    pub fn start_of(self, item: Item) -> TextSize {
        self.chunk_of(item.decl(self.db)).1.start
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
        let unset = names::scope(self.db, self.source).overrides.iter().filter_map(|&decl| {
            let (head, checked) = self.head(any_item(self.db, decl));
            let (Declaration::Binding(binding), Signature::Override { id, is_configured, .. }) =
                (&head.declaration, &checked.signature)
            else {
                return None;
            };
            let key = id.map(|id| id.to_string()).or(decl.label(self.db).name.as_ref().map(Name::to_string));
            key.filter(|_| binding.initializer.is_none() && !is_configured)
        });
        unset.map(|key| (key, 1.0)).collect()
    }
}
