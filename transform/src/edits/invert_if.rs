//! Negates the condition of an `if`, and exchanges its branches.

use shaderd_analysis::hir::StmtKind;
use shaderd_syntax::{Edit, Fix, TextRange};

use crate::splice::fix;
use crate::unit::{Site, Unit};

pub fn invert(unit: &Unit, site: Site) -> Option<Fix> {
    let StmtKind::If { condition, then, otherwise: Some(otherwise) } = &site.statement.kind else { return None };
    let StmtKind::Block(otherwise) = &otherwise.kind else { return None };
    let mut negated = unit.negated(*condition)?;
    if unit.source(*condition) != unit.source(unit.code.without_parentheses(*condition)) {
        negated = format!("({negated})");
    }
    let edits = [
        unit.replace(unit.range(*condition), &negated),
        Edit::replace(then.range, &unit.text[otherwise.range]),
        Edit::replace(otherwise.range, &unit.text[then.range]),
    ];
    Some(fix("Invert the `if`", edits))
}

/// For the optimizer: an `if` that does all its work in the `else`.
pub fn if_empty(unit: &Unit, site: Site) -> Option<Fix> {
    let StmtKind::If { then, otherwise: Some(otherwise), .. } = &site.statement.kind else { return None };
    let has_work = matches!(&otherwise.kind, StmtKind::Block(block) if !block.statements.is_empty());
    (then.statements.is_empty()
        && has_work
        && !unit.has_comment(TextRange::new(then.range.start(), otherwise.range.start())))
    .then(|| invert(unit, site))?
}
