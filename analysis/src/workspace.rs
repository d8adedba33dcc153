//! The mutable side: takes texts and edits, reparses, and tells salsa only what has changed.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use salsa::{Durability, Setter};
use shaderd_syntax::{Text, TextLen, TextRange, TextSize};

use crate::inputs::Configuration;
use crate::items::Items;
use crate::order::plan;
use crate::{Analysis, Diagnostic, Item, Module, Options, Severity, Source, validate};

/// The largest text that is analysed.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The durability of everything but the bodies that are being typed in. Those alone are `LOW`, so salsa can vouch for the rest
/// of the file after a keystroke without looking at what it depends on.
pub(crate) const SETTLED: Durability = Durability::MEDIUM;

#[salsa::db]
#[derive(Clone, Default)]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
}

#[salsa::db]
impl salsa::Database for Database {}

#[derive(Default)]
pub struct Workspace {
    db: Database,
    modules: FxHashMap<Source, Entry>,
    /// Salsa never frees an input, so those of removed sources are used again.
    spare: Vec<Entry>,
}

struct Entry {
    module: Module,
    items: Items,
    cyclic: FxHashSet<Item>,
}

impl Workspace {
    /// A workspace that calls `observe` with the name of each query that it runs.
    pub fn observed(observe: impl Fn(String) + Send + Sync + 'static) -> Self {
        let storage = salsa::Storage::new(Some(Box::new(move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                observe(format!("{database_key:?}"));
            }
        })));
        Self { db: Database { storage }, ..Self::default() }
    }

    pub fn add(&mut self, text: String, options: Options) -> Source {
        let entry = self.spare.pop().unwrap_or_else(|| {
            let source = Source::new(&self.db, Arc::default());
            let module = Module::builder(source, Configuration::new(), options.clone(), Vec::new(), Arc::default());
            let module = module
                .durability(SETTLED)
                .source_durability(Durability::NEVER_CHANGE)
                .placement_durability(Durability::LOW)
                .new(&self.db);
            Entry { module, items: Items::default(), cyclic: FxHashSet::default() }
        });
        let source = entry.module.source(&self.db);
        self.modules.insert(source, entry);
        self.set_options(source, options);
        let length = text.text_len();
        source.set_text(&mut self.db).to(Arc::new(Text::new(text)));
        self.reparse(source, TextRange::default(), length);
        source
    }

    pub fn remove(&mut self, source: Source) {
        self.set_text(source, String::new());
        source.set_text(&mut self.db).to(Arc::default());
        self.spare.extend(self.modules.remove(&source));
    }

    pub fn text(&self, source: Source) -> &Text {
        source.text(&self.db)
    }

    pub fn set_options(&mut self, source: Source, options: Options) {
        let module = self.modules[&source].module;
        if *module.options(&self.db) != options {
            module.set_options(&mut self.db).to(options);
        }
    }

    /// `range` must be within the text, and on character boundaries.
    pub fn edit(&mut self, source: Source, range: TextRange, replacement: &str) {
        // Taken out of the database, so that it can be changed in place.
        let mut text = source.set_text(&mut self.db).to(Arc::default());
        Arc::make_mut(&mut text).replace(range, replacement);
        source.set_text(&mut self.db).to(text);
        self.reparse(source, range, replacement.text_len());
    }

    /// Costs as much as an edit of the part that differs.
    pub fn set_text(&mut self, source: Source, new: String) {
        let old = self.text(source);
        let start = new.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
        let shared = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
        let end = new.ceil_char_boundary(new.len() - shared);
        let range = TextRange::new(TextSize::new(start as u32), TextSize::new((old.len() - (new.len() - end)) as u32));
        if !range.is_empty() || start < end {
            self.edit(source, range, &new[start..end]);
        }
    }

    fn reparse(&mut self, source: Source, deleted: TextRange, inserted: TextSize) {
        let text = source.text(&self.db).clone();
        if let Some(entry) = self.modules.get_mut(&source) {
            entry.items.follow(&mut self.db, entry.module, &text, deleted, inserted);
        }
    }

    /// Brings a source's module up to date for reading.
    pub fn analyze(&mut self, source: Source) -> Analysis<'_> {
        /// Past this depth, queries are run from the bottom up before anything can ask for one at the top.
        const MAX_QUERY_DEPTH: usize = 64;
        let entry = self.modules.get_mut(&source).expect("the source is in this workspace");
        let cyclic: FxHashSet<Item> = plan(&self.db, entry.module).cycles.iter().flatten().copied().collect();
        for &item in cyclic.symmetric_difference(&entry.cyclic) {
            item.set_is_cyclic(&mut self.db).to(cyclic.contains(&item));
        }
        entry.cyclic = cyclic;
        let plan = plan(&self.db, entry.module);
        if plan.depth > MAX_QUERY_DEPTH {
            plan.order.iter().for_each(|&item| _ = validate::item_findings(&self.db, item));
        }
        Analysis::new(&self.db, entry.module)
    }

    /// Whether a diagnostic's fix removes it without bringing on another error. It finds out by trying.
    pub fn repairs(&mut self, diagnostic: &Diagnostic) -> bool {
        let (Some(fix), source) = (&diagnostic.fix, diagnostic.location.source) else { return false };
        let count = |workspace: &mut Self| {
            let diagnostics = workspace.analyze(source).diagnostics();
            diagnostics.iter().filter(|it| it.severity == Severity::Error || it.rule == diagnostic.rule).count()
        };
        let (original, before) = (self.text(source).to_string(), count(self));
        self.set_text(source, fix.apply(&original));
        let after = count(self);
        self.set_text(source, original);
        after < before
    }
}
