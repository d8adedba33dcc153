//! Keeps only the branch that a known condition takes.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{Behavior, BinaryOp, Case, ExprId, ExprKind, StmtKind};
use shaderd_syntax::{Fix, TextRange};

use crate::splice::fix;
use crate::unit::{Site, Unit};

const TITLE: &str = "Remove the code that never runs";

pub fn decide(unit: &Unit, site: Site) -> Option<Fix> {
    let (range, facts) = (site.statement.range, unit.facts());
    let kept = match &site.statement.kind {
        _ if unit.has_attribute(range) => return None,
        StmtKind::If { condition, then, otherwise } => {
            let outcome = facts.decision(*condition).filter(|_| unit.is_droppable(*condition))?;
            let kept = if outcome { Some(then.range) } else { otherwise.as_ref().map(|it| it.range) };
            kept.map(|kept| unit.text[kept].to_owned())
        }
        StmtKind::Switch { selector, cases } => Some(chosen_case(unit, *selector, cases)?),
        StmtKind::Loop(repeat) => {
            let fails_at_once = facts.is_reachable(range) && !facts.is_reachable(repeat.body.range);
            repeat.condition.filter(|&it| fails_at_once && unit.is_droppable(it))?;
            repeat.init.as_ref().map(|init| format!("{{ {}; }}", unit.text[init.range].trim_end_matches(';')))
        }
        _ => return None,
    };
    let edit = match (kept, site.place) {
        (Some(kept), _) => unit.replace(range, &kept),
        (None, Some(_)) => unit.remove(range),
        (None, None) => {
            let StmtKind::If { then, .. } = &unit.around(site).nth(1)?.statement.kind else { return None };
            unit.replace(TextRange::new(then.range.end(), range.end()), "")
        }
    };
    Some(fix(TITLE, [edit]))
}

fn chosen_case(unit: &Unit, selector: ExprId, cases: &[Case]) -> Option<String> {
    let chosen = unit.facts().value(selector).filter(|_| unit.is_droppable(selector))?.value.as_int();
    cases.iter().flat_map(|case| &unit.code[case.values]).all(|&id| unit.is_steady(id)).then_some(())?;
    let is_chosen = |&id: &ExprId| unit.checked[id].value.as_ref().is_some_and(|value| value.as_int() == chosen);
    let named = cases.iter().find(|case| unit.code[case.values].iter().any(is_chosen));
    let body = &named.or(cases.iter().find(|case| case.is_default))?.body;
    let (rest, last_break) = match &body.statements[..] {
        [rest @ .., last] if last.kind == StmtKind::Break => (rest, Some(unit.remove(last.range))),
        all => (all, None),
    };
    rest.iter().all(|it| !it.behavior.contains(Behavior::BREAK)).then(|| unit.rewritten(body.range, last_break))
}

/// `true && x` and `x || false` are `x`.
pub fn drop_neutral_operand(unit: &Unit, id: ExprId) -> Option<Fix> {
    let ExprKind::Binary(operator, left, right) = unit.code[id].kind else { return None };
    if !operator.short_circuits() || unit.has_comment(unit.range(id)) {
        return None;
    }
    let is_neutral = |it| unit.facts().decision(it) == Some(operator == BinaryOp::LogicalAnd) && unit.is_droppable(it);
    let (_, kept) = [(left, right), (right, left)].into_iter().find(|&(other, _)| is_neutral(other))?;
    (unit.checked[kept].phase == Phase::Runtime).then(|| fix(TITLE, [unit.substitute(id, &unit.snippet(kept))]))
}
