//! Removes statements that never run, or whose work nothing sees.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{Behavior, BindingKind, ExprId, ExprKind, LocalId, Stmt, StmtKind};
use shaderd_analysis::known::Iterations;
use shaderd_syntax::{Edit, Fix, TextRange};

use crate::effects::Memory;
use crate::splice::fix;
use crate::unit::{Site, Unit};

const TITLE: &str = "Remove the dead code";

pub fn remove(unit: &Unit, site: Site) -> Option<Fix> {
    let statement = site.statement;
    let edit = match &statement.kind {
        _ if site.previous().is_some_and(|it| !it.behavior.contains(Behavior::NEXT)) => {
            let rest = statement.range.cover(site.place?.0.statements.last()?.range);
            let returns = || unit.sites_within(rest).any(|it| matches!(it.statement.kind, StmtKind::Return(Some(_))));
            (!(site.previous()?.has_final_loop() && returns())).then(|| unit.remove(rest))?
        }
        StmtKind::Declare(local, binding) => {
            unit.all_uses((*local)?)?.is_empty().then(|| without_store(unit, statement.range, binding.initializer))?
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
    let dead = unit.program.analysis.locals(unit.item).dead_stores;
    dead.into_iter().filter_map(|store| Some(fix(TITLE, [removal(store)?]))).collect()
}

/// The locals that feed only themselves and each other, as `sum += x` does in a loop, with all that writes to them.
pub fn idle_locals(unit: &Unit) -> Vec<Fix> {
    // The statements that do nothing but give each local its value.
    let mut feeders: Vec<Vec<TextRange>> = vec![Vec::new(); unit.code.locals.len()];
    let mut is_feeding = vec![false; unit.code.exprs.len()];
    for statement in unit.sites.iter().map(|site| site.statement) {
        let (local, exprs) = (fed_by(unit, statement), || unit.code.exprs_within(statement.range));
        if let Some(local) = local.filter(|_| exprs().all(|id| unit.parent(id).is_some() || unit.is_droppable(id))) {
            feeders[local.index()].push(statement.range);
            exprs().for_each(|id| is_feeding[id.index()] = true);
        }
    }
    let is_used = |&local: &LocalId| {
        feeders[local.index()].first().is_none_or(|first| !first.contains_range(unit.code[local].name_range))
            || unit.uses(local).iter().any(|used| !is_feeding[used.index()])
    };
    let mut pending: Vec<LocalId> = unit.code.local_ids().filter(is_used).collect();
    while let Some(local) = pending.pop() {
        let exprs = std::mem::take(&mut feeders[local.index()]).into_iter().flat_map(|it| unit.code.exprs_within(it));
        pending
            .extend(exprs.filter_map(|id| if let ExprKind::Local(it) = unit.code[id].kind { Some(it) } else { None }));
    }
    // One fix, since they name each other.
    let edits: Vec<Edit> = feeders.into_iter().flatten().map(|range| unit.remove(range)).collect();
    if edits.is_empty() { Vec::new() } else { vec![fix(TITLE, edits)] }
}

/// The local that a statement declares, or assigns to by its name.
fn fed_by(unit: &Unit, statement: &Stmt) -> Option<LocalId> {
    match statement.kind {
        StmtKind::Declare(local, _) => local,
        StmtKind::Assign { target, .. } | StmtKind::Increment(target, _) => {
            let first = unit.code.subtree(target).next()?;
            let ExprKind::Local(local) = unit.code[first].kind else { return None };
            (unit.code[local].kind == BindingKind::Var).then_some(local)
        }
        _ => None,
    }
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
        && !unit.is_written_within(Memory::Outside, range)
        && unit.effects_within(range).writes.iter().all(is_own)
        && unit.sites_within(range).all(ends)
}
