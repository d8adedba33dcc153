//! What can be shown to a user: the facts that hold under all flags, and whether they rest on an override.

use shaderd_syntax::TextRange;

use super::{Facts, Iterations, Known, Trust, variants};
use crate::conditions::{Configuration, active_at};
use crate::hir::{Body, ExprId, Stmt};
use crate::{Analysis, Item, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Shown<T> {
    pub fact: T,
    /// Whether it holds only with the configured or default values of overrides.
    pub rests_on_override: bool,
}

/// What is known of one function.
pub struct Knowledge<'db> {
    analysis: Analysis<'db>,
    item: Item,
    /// The function as other flags make it. It is empty if there are too many ways.
    variants: Vec<(Configuration, Item)>,
}

impl<'db> Analysis<'db> {
    pub fn knowledge(self, item: Item) -> Knowledge<'db> {
        Knowledge { analysis: self, item, variants: variants(self.db, item.decl(self.db)).unwrap_or_default() }
    }
}

impl Knowledge<'_> {
    /// The value of an expression of the body, and its type.
    pub fn value(&self, id: ExprId) -> Option<Shown<(Type, Known)>> {
        let code = &self.analysis.body(self.item)?.0.code;
        let range = code[id].range;
        self.everywhere(range, |item, body, facts| {
            let mut ids = body.code.expr_ids();
            let id = if item == self.item { id } else { ids.rfind(|&it| body.code[it].range == range)? };
            let known = facts.value(id)?.clone();
            Some((self.analysis.body(item)?.1[id].used_type(), known))
        })
    }

    pub fn iterations(&self, repeat: &Stmt) -> Option<Shown<Iterations>> {
        self.everywhere(repeat.range, |_, _, facts| facts.iterations(repeat))
    }

    /// The answer that every variant gives in which the code at `range` is active.
    fn everywhere<T: PartialEq>(
        &self,
        range: TextRange,
        ask: impl Fn(Item, &Body, &Facts) -> Option<T>,
    ) -> Option<Shown<T>> {
        let (analysis, db) = (self.analysis, self.analysis.db);
        let active = active_at(db, self.item.decl(db), range);
        let mut answers = self.variants.iter().filter(|(it, _)| it.satisfies(active)).map(|&(_, item)| {
            let (body, certain) = (analysis.body(item)?.0, analysis.facts(item, Trust::Constants));
            let shown = |facts, rests_on_override| Some(Shown { fact: ask(item, body, facts)?, rests_on_override });
            shown(certain, false)
                .or_else(|| certain.meets_override.then(|| shown(analysis.facts(item, Trust::Defaults), true))?)
        });
        let first = answers.next()??;
        answers.all(|other| other.as_ref() == Some(&first)).then_some(first)
    }
}
