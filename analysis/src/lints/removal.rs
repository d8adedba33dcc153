//! Fixes that remove code. They keep its side effects, and every use of a binding, which an automatic layout rests on.

use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use super::{Linter, touches_a_condition};
use crate::check::{Role, Signature, check_head};
use crate::footprint::NOTABLE;
use crate::hir::{Code, ExprId, ExprKind, Stmt, StmtKind};
use crate::inputs::Db;
use crate::known::is_settled;
use crate::predeclared::Meaning;
use crate::{Analysis, Definition, Diagnostic, Item, Rule, lower};

/// Whether the code at `range` may use a binding, itself or in a function that it calls.
pub(super) fn uses_a_binding(db: &dyn Db, item: Item, code: &Code, range: TextRange) -> bool {
    let is_binding = |item| matches!(check_head(db, item).signature, Signature::Variable(it) if it.is_binding());
    code.exprs_within(range).any(|id| match (code[id].kind, code.definition(id)) {
        (ExprKind::Global(global, _), _) if !is_settled(db, item, &code[global]) => true,
        (_, Some(Definition::Item(used))) => NOTABLE.list(db, used).into_iter().any(is_binding),
        _ => false,
    })
}

impl Linter<'_> {
    /// Whether nothing changes if an expression is not there to be evaluated.
    pub(super) fn is_dispensable(&self, id: ExprId) -> bool {
        let may_have_effects = |id: ExprId| match self.code.definition(id) {
            Some(Definition::Predeclared(it)) => {
                matches!(it.meaning, Meaning::Function(builtin) if !builtin.family().is_const)
            }
            _ => self.checked[id].role == Role::Name,
        };
        !self.code.subtree(id).any(may_have_effects)
            && !uses_a_binding(self.db, self.item, self.code, self.code[id].range)
    }

    /// Removes the statement at `range`, but for what evaluating `value`, with which it ends, does.
    pub(super) fn without_store(&self, range: TextRange, value: Option<ExprId>) -> Edit {
        match value.filter(|&value| !self.is_dispensable(value)) {
            Some(value) => Edit::replace(TextRange::new(range.start(), self.code[value].range.start()), "_ = "),
            None => Edit::replace(range, ""),
        }
    }
}

impl Analysis<'_> {
    /// Gives a fix to the code that follows a jump.
    pub(super) fn offer_removals(self, diagnostics: &mut [Diagnostic]) {
        for diagnostic in diagnostics.iter_mut().filter(|it| it.rule == Rule::UnreachableCode) {
            let (db, range) = (self.db, diagnostic.location.range);
            let is_removable = |&item: &Item| {
                let within = range.checked_sub(self.start_of(item)).zip(lower::body_of(db, item));
                within.is_some_and(|(range, body)| {
                    let is_for_naga =
                        |it: &Stmt| matches!(it.kind, StmtKind::Return(Some(_))) && range.contains_range(it.range);
                    let is_needed = body.block.statements.iter().any(Stmt::has_final_loop)
                        && body.block.find(&is_for_naga).is_some();
                    !(is_needed
                        || touches_a_condition(db, item.decl(db), range)
                        || uses_a_binding(db, item, &body.code, range))
                })
            };
            if self.items_at(range.start()).next().is_some_and(|item| is_removable(&item)) {
                let fix = Fix::new("Remove the unreachable code", [Edit::replace(range, "")]);
                take_whole_lines(self.text(), diagnostic.fix.insert(fix));
            }
        }
    }
}

/// Widens each removal that would leave a blank line.
pub(super) fn take_whole_lines(text: &str, fix: &mut Fix) {
    for edit in fix.edits.iter_mut().filter(|edit| edit.text.is_empty()) {
        let before = text[..edit.range.start().into()].trim_end_matches([' ', '\t']);
        let after = text[edit.range.end().into()..].trim_start_matches([' ', '\t', '\r']);
        if let Some(after) = after.strip_prefix('\n').filter(|_| before.is_empty() || before.ends_with('\n')) {
            edit.range = TextRange::new(TextSize::of(before), TextSize::of(text) - TextSize::of(after));
        }
    }
}
