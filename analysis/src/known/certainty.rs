//! What an edit that must keep meaning under all flags can rely on.

use shaderd_syntax::TextRange;

use super::trust::{has_settled_names, hides_code, is_legible, is_settled, is_virtual, variants_up_to};
use crate::hir::{Code, ExprId, Global};
use crate::validate::all_findings;
use crate::{Analysis, Item, Severity};

/// A declaration with one choice of its own branches.
pub struct Variant {
    pub item: Item,
    /// The branches that it leaves out, relative to the declaration.
    pub inactive: Vec<TextRange>,
}

impl Analysis<'_> {
    /// An item's declaration with every choice of its own branches, unless there are too many.
    pub fn variants(self, item: Item) -> Option<Vec<Variant>> {
        const MOST: usize = 64;
        let decl = item.decl(self.db);
        let Some(own) = decl.variants(self.db) else { return Some(vec![Variant { item, inactive: Vec::new() }]) };
        let variants = variants_up_to(self.db, decl, MOST)?.into_iter().map(|(configuration, item)| {
            let inactive = own.branches.iter().filter(|branch| !configuration.satisfies(&branch.condition));
            Variant { item, inactive: inactive.map(|branch| branch.range).collect() }
        });
        Some(variants.collect())
    }

    /// Whether there is conditional code inside a declaration.
    pub fn has_branches(self, item: Item) -> bool {
        item.decl(self.db).variants(self.db).is_some()
    }

    /// Whether a declaration is the same under all flags, its body aside.
    pub fn has_one_head(self, item: Item) -> bool {
        item.decl(self.db).head(self.db).is_some()
    }

    /// Whether it has no syntax error, and no statement that we cannot see.
    pub fn is_legible(self, item: Item) -> bool {
        is_legible(self.db, item)
    }

    /// Whether a name in `user` means the same under all flags, and in every source that this one is pasted into.
    pub fn is_settled(self, user: Item, global: &Global) -> bool {
        is_settled(self.db, user, global)
    }

    /// [`Self::is_settled`], for every name in an expression.
    pub fn has_settled_names(self, user: Item, code: &Code, id: ExprId) -> bool {
        has_settled_names(self.db, user, code, id)
    }

    /// Whether a name in `user` is a hole or a macro, which can name locals.
    pub fn hides_code(self, user: Item, global: &Global) -> bool {
        hides_code(self.db, user, global)
    }

    /// Whether an importer may give a function another body.
    pub fn is_virtual(self, function: Item) -> bool {
        is_virtual(self.db, function)
    }

    /// Under the item's own flags, whether or not others would excuse them.
    pub fn error_count(self, item: Item) -> usize {
        all_findings(self.db, item).iter().filter(|finding| finding.severity == Severity::Error).count()
    }
}
