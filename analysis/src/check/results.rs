//! Functions that return something other than they declare. That is reported in them, and not again where they are called.

use rustc_hash::FxHashSet;

use super::{Checker, Signature, check_head};
use crate::hir::{Block, ExprId, Stmt, StmtKind};
use crate::inputs::{Db, ItemKind};
use crate::{Definition, Item, lower};

#[salsa::tracked(returns(copy))]
fn is_misdeclared(db: &dyn Db, item: Item) -> bool {
    let (Some(body), Signature::Function(function)) = (lower::body_of(db, item), &check_head(db, item).signature)
    else {
        return false;
    };
    let mut checker = Checker::new(db, item, &body.code, Some(function));
    checker.body(&body.block);
    let differs = |value: ExprId| function.result.is_none_or(|ty| !checker[value].ty.converts_to(ty));
    body.block.find(&|it: &Stmt| matches!(it.kind, StmtKind::Return(Some(value)) if differs(value))).is_some()
}

impl Checker<'_> {
    /// Drops the findings that follow from the result of a misdeclared function.
    pub(super) fn doubt_results(&mut self, body: &Block) {
        if self.report.findings.is_empty() {
            return;
        }
        let doubted: Vec<Item> = (self.code.globals.iter())
            .filter_map(|global| if let Definition::Item(item) = global.definition { Some(item) } else { None })
            .filter(|&item| item.label(self.db).kind == ItemKind::Function && is_misdeclared(self.db, item))
            .collect();
        if !doubted.is_empty() {
            let mut trial = Checker { doubted, ..Checker::new(self.db, self.report.item, self.code, self.function) };
            trial.body(body);
            let remaining: FxHashSet<_> = trial.report.findings.iter().map(|finding| finding.span).collect();
            self.report.findings.retain(|finding| remaining.contains(&finding.span));
        }
    }
}
