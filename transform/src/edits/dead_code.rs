//! Removes statements that never run, or whose work nothing sees.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{Behavior, ExprId, LocalId, StmtKind};
use shaderd_analysis::known::{Iterations, Locals};
use shaderd_syntax::{Edit, Fix, TextRange};

use crate::effects::Memory;
use crate::splice::fix;
use crate::unit::{Site, Unit};

const TITLE: &str = "Remove the dead code";

pub fn remove(unit: &Unit, site: Site) -> Option<Fix> {
    let statement = site.statement;
    let edit = match &statement.kind {
        _ if site.previous().is_some_and(|it| !it.behavior.contains(Behavior::NEXT)) => {
            unit.remove(statement.range.cover(site.place?.0.statements.last()?.range))
        }
        StmtKind::Declare(local, binding) => {
            unit.uses((*local)?).is_empty().then(|| without_store(unit, statement.range, binding.initializer))?
        }
        _ if site.place.is_some() && is_idle(unit, site) => unit.remove(statement.range),
        StmtKind::If { then, otherwise: Some(otherwise), .. }
            if is_idle(unit, unit.sites_within(otherwise.range).next()?) =>
        {
            Edit::replace(TextRange::new(then.range.end(), otherwise.range.end()), "")
        }
        _ => return None,
    };
    Some(fix(TITLE, [edit]))
}

/// The assignments whose values are never read.
pub fn stores(unit: &Unit) -> Vec<Fix> {
    let removal = |(local, range): (LocalId, TextRange)| {
        Some(match &unit.sites_within(range).next()?.statement.kind {
            &StmtKind::Assign { target, value, .. } if unit.is_droppable(target) => {
                without_store(unit, range, Some(value))
            }
            &StmtKind::Increment(target, _) if unit.is_droppable(target) => unit.remove(range),
            StmtKind::Declare(_, binding) => {
                let is_needless = |&it: &ExprId| unit.checked[it].phase == Phase::Runtime && unit.is_droppable(it);
                let value = binding.initializer.filter(is_needless)?;
                let ty = unit.spell(unit.checked[local].ty, range.start())?;
                Edit::replace(TextRange::new(binding.name_range.end(), unit.range(value).end()), format!(": {ty}"))
            }
            _ => return None,
        })
    };
    let Locals { unused, dead_stores: mut dead } = unit.program.analysis.locals(unit.item);
    // In a loop, `sum += x` keeps itself alive.
    for (local, _) in unused {
        dead.extend(unit.uses(local).iter().filter_map(|&used| Some((local, unit.owner(used)?.statement.range))));
    }
    dead.into_iter().filter_map(|store| Some(fix(TITLE, [removal(store)?]))).collect()
}

/// Removes a statement, but for what evaluating the value that ends it does.
fn without_store(unit: &Unit, range: TextRange, value: Option<ExprId>) -> Edit {
    match value.filter(|&value| !unit.is_droppable(value)) {
        Some(value) => Edit::replace(TextRange::new(range.start(), unit.range(value).start()), "_ = "),
        None => unit.remove(range),
    }
}

/// Whether a statement surely ends, goes on to the next, and changes only its own variables.
fn is_idle(unit: &Unit, site: Site) -> bool {
    let range = site.statement.range;
    let is_own = |memory: &Memory| matches!(*memory, Memory::Variable(it) if range.contains_range(unit.code[it].range));
    let ends = |inner: Site| {
        inner.as_loop().is_none()
            || matches!(unit.facts().iterations(inner.statement), Some(Iterations::Exactly(_) | Iterations::AtMost(_)))
    };
    site.statement.behavior == Behavior::NEXT
        && unit.effects_within(range).writes.iter().all(is_own)
        && unit.sites_within(range).all(ends)
}
