//! Functions whose bodies disagree with their signatures. That is reported in them, and not again at each call.

use rustc_hash::FxHashSet;

use super::{Checker, Signature, check_head};
use crate::hir::{Block, ExprId, Global, Stmt, StmtKind};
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
    let is_wrong = |statement: &Stmt| matches!(statement.kind, StmtKind::Return(Some(value)) if differs(value));
    checker.blames_parameter || body.block.find(&is_wrong).is_some()
}

impl Checker<'_> {
    /// Drops the findings that follow from the signature of a misdeclared function in the same source.
    pub(super) fn doubt_signatures(&mut self, body: &Block) {
        if self.report.findings.is_empty() {
            return;
        }
        let (db, source) = (self.db, self.report.item.source(self.db));
        let misdeclared = |global: &Global| match global.definition {
            Definition::Item(item) if item.label(db).kind == ItemKind::Function && item.source(db) == source => {
                is_misdeclared(db, item).then_some(item)
            }
            _ => None,
        };
        let doubted: Vec<Item> = self.code.globals.iter().filter_map(misdeclared).collect();
        if !doubted.is_empty() {
            let mut trial = Checker { doubted, ..Checker::new(self.db, self.report.item, self.code, self.function) };
            trial.body(body);
            let remaining: FxHashSet<_> = trial.report.findings.iter().map(|finding| finding.span).collect();
            self.report.findings.retain(|finding| remaining.contains(&finding.span));
        }
    }
}
