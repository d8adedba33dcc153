//! The mutable side: takes texts and edits, reparses, and tells salsa only what has changed.

mod trial;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use salsa::{Durability, Setter};
use shaderd_syntax::{Text, TextLen, TextRange, TextSize};

pub use self::trial::Mirror;
use crate::decls::Decls;
use crate::intern::Epoch;
use crate::order::plan;
use crate::{Analysis, Db, Diagnostic, Links, Options, Request, Severity, Source};

/// The largest text that is analysed.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The durability of everything but the heads and bodies that were typed in. Those alone are `LOW`, so salsa can vouch for the rest
/// of the file after a keystroke without looking at what it depends on.
pub(crate) const SETTLED: Durability = Durability::MEDIUM;

#[salsa::db]
#[derive(Clone, Default)]
pub struct Database {
    storage: salsa::Storage<Self>,
    _epoch: Arc<Epoch>,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn fork(&self) -> Self {
        self.clone()
    }
}

#[derive(Default)]
pub struct Workspace {
    db: Database,
    sources: FxHashMap<Source, Decls>,
    /// Salsa never frees an input, so those of removed sources are used again.
    spare: Vec<(Source, Decls)>,
}

impl Workspace {
    /// A workspace that calls `observe` with the name of each query that it runs.
    pub fn observed(observe: impl Fn(String) + Send + Sync + 'static) -> Self {
        let storage = salsa::Storage::new(Some(Box::new(move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                observe(format!("{database_key:?}"));
            }
        })));
        Self { db: Database { storage, _epoch: Arc::default() }, ..Self::default() }
    }

    pub fn add(&mut self, text: String, options: Options) -> Source {
        let (source, decls) = self.spare.pop().unwrap_or_else(|| {
            let (text, placement, links, outline) = Default::default();
            let source =
                Source::builder(text, placement, options.clone(), links, outline, Vec::new()).durability(SETTLED);
            (
                source.text_durability(Durability::LOW).placement_durability(Durability::LOW).new(&self.db),
                Decls::default(),
            )
        });
        self.sources.insert(source, decls);
        self.set_options(source, options);
        let length = text.text_len();
        source.set_text(&mut self.db).to(Arc::new(Text::new(text)));
        self.reparse(source, TextRange::default(), length);
        source
    }

    /// Nothing may link to it any more.
    pub fn remove(&mut self, source: Source) {
        self.set_text(source, String::new());
        source.set_text(&mut self.db).to(Arc::default());
        self.set_links(source, Links::default());
        self.spare.extend(self.sources.remove_entry(&source));
    }

    pub fn text(&self, source: Source) -> &Text {
        source.text(&self.db)
    }

    pub fn set_options(&mut self, source: Source, options: Options) {
        if *source.options(&self.db) != options {
            source.set_options(&mut self.db).to(options);
        }
    }

    /// The modules and files that a source asks for, in order. Each needs an answer in its [`Links`].
    pub fn requests(&self, source: Source) -> &[Request] {
        &source.outline(&self.db).requests
    }

    pub fn links(&self, source: Source) -> &Links {
        source.links(&self.db)
    }

    pub fn set_links(&mut self, source: Source, links: Links) {
        if *self.links(source) != links {
            source.set_links(&mut self.db).to(links);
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
        let (range, replacement) = shaderd_syntax::difference(self.text(source), &new);
        if !range.is_empty() || !replacement.is_empty() {
            self.edit(source, range, replacement);
        }
    }

    fn reparse(&mut self, source: Source, deleted: TextRange, inserted: TextSize) {
        let text = source.text(&self.db).clone();
        if let Some(decls) = self.sources.get_mut(&source) {
            decls.follow(&mut self.db, source, &text, deleted, inserted);
        }
    }

    /// Brings a source up to date for reading. Every source that it links to must have its requests answered.
    pub fn analyze(&mut self, source: Source) -> Analysis<'_> {
        self.follow_plan(source);
        let analysis = self.unprepared(source);
        analysis.check_long_chains();
        analysis
    }

    /// For a caller that takes the slow steps of [`Self::analyze`] where they can be cancelled: [`Analysis::is_planned`],
    /// [`Self::follow_plan`] if it is not, and [`Analysis::check_long_chains`].
    pub fn unprepared(&self, source: Source) -> Analysis<'_> {
        Analysis::new(&self.db, source)
    }

    /// Tells each declaration what it depends on.
    pub fn follow_plan(&mut self, source: Source) {
        self.unprepared(source).lower_ahead();
        for (decl, reach) in plan(&self.db, source).updates.clone() {
            decl.set_reach(&mut self.db).to(reach);
        }
    }

    /// Whether a diagnostic's fix removes it without bringing on another error. It finds out by trying.
    pub fn repairs(&mut self, diagnostic: &Diagnostic) -> bool {
        let (Some(fix), source) = (&diagnostic.fix, diagnostic.location.source) else { return false };
        let count = |workspace: &mut Self| {
            let diagnostics = workspace.analyze(source).diagnostics();
            let counts =
                |it: &&Diagnostic| !it.rule.is_lint() && (it.severity == Severity::Error || it.rule == diagnostic.rule);
            diagnostics.iter().filter(counts).count()
        };
        let (original, before) = (self.text(source).to_string(), count(self));
        self.set_text(source, fix.apply(&original));
        let after = count(self);
        self.set_text(source, original);
        // Removing unused code can leave more of it unused.
        after < before + usize::from(diagnostic.rule.is_lint())
    }
}
