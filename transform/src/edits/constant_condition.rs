//! Keeps only the branch that a known condition takes.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{Behavior, BinaryOp, Case, ExprId, ExprKind, StmtKind};
use shaderd_syntax::{Fix, TextRange, TextSize, tokens};

use crate::splice::{dedented, fix, indented};
use crate::unit::{Site, Unit};

const TITLE: &str = "Remove the code that never runs";

pub fn decide(unit: &Unit, site: Site) -> Option<Fix> {
    let (range, facts) = (site.statement.range, unit.facts());
    let kept = match &site.statement.kind {
        _ if unit.has_attribute(range) => return None,
        StmtKind::If { condition, then, otherwise } => {
            let outcome = facts.decision(*condition).filter(|_| unit.is_droppable(*condition))?;
            let (from, kept) = match outcome {
                true => (range.start(), Some(then.range)),
                false => (then.range.end(), otherwise.as_ref().map(|it| it.range)),
            };
            kept.map(|kept| with_comments(unit, range, from, kept, &unit.text[kept]))
        }
        StmtKind::Switch { selector, cases } => Some(chosen_case(unit, range, *selector, cases)?),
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

fn chosen_case(unit: &Unit, whole: TextRange, selector: ExprId, cases: &[Case]) -> Option<String> {
    let chosen = unit.facts().value(selector).filter(|_| unit.is_droppable(selector))?.value.as_int();
    if !cases.iter().flat_map(|case| &unit.code[case.values]).all(|&id| unit.is_steady(id)) {
        return None;
    }
    let is_chosen = |&id: &ExprId| unit.checked[id].value.as_ref().is_some_and(|value| value.as_int() == chosen);
    let named = cases.iter().find(|case| unit.code[case.values].iter().any(is_chosen));
    let body = &named.or(cases.iter().find(|case| case.is_default))?.body;
    let (rest, last_break) = match &body.statements[..] {
        [rest @ .., last] if last.kind == StmtKind::Break => (rest, Some(unit.remove(last.range))),
        all => (all, None),
    };
    // The braces around the cases may have a filter.
    let can_stand_alone = rest.iter().all(|it| !it.behavior.contains(Behavior::BREAK))
        && unit.code.filters.iter().all(|it| {
            !(whole.contains_range(it.range) && it.range != body.range && it.range.contains_range(body.range))
        });
    let from = cases.iter().map(|case| case.body.range.end()).rfind(|&end| end <= body.range.start());
    let text = unit.rewritten(body.range, last_break);
    can_stand_alone.then(|| with_comments(unit, whole, from.unwrap_or(whole.start()), body.range, &text))
}

/// The `text` of a branch that replaces `whole`, with the comments between `from` and it, and those that end its line.
fn with_comments(unit: &Unit, whole: TextRange, from: TextSize, branch: TextRange, text: &str) -> String {
    let new_line = format!("\n{}", unit.indent(whole.start()));
    let leading = gaps(unit, TextRange::new(from, branch.start())).map(dedented).filter(|gap| !gap.is_empty());
    let lines: String = leading.map(|gap| indented(&gap, unit.indent(whole.start())) + &new_line).collect();
    let next = gaps(unit, TextRange::new(branch.end(), whole.end())).next().unwrap_or_default();
    let trailing = match next.lines().next().unwrap_or_default().trim() {
        "" => return lines + text,
        line if line.starts_with("//") => line,
        _ => next.trim(),
    };
    let ends_line = unit.text[whole.end().into()..].trim_start_matches([' ', '\t', '\r']).starts_with('\n');
    format!("{lines}{text} {trailing}{}", if trailing.contains("//") && !ends_line { &new_line } else { "" })
}

/// The blank space and comments around the tokens of a range. A gap with a directive counts as empty.
fn gaps<'a>(unit: &Unit<'a>, range: TextRange) -> impl Iterator<Item = &'a str> {
    let words = tokens(&unit.text[range]).map(move |(_, word)| word + range.start());
    let mut start = range.start();
    words.chain([TextRange::empty(range.end())]).map(move |word| {
        let gap = TextRange::new(std::mem::replace(&mut start, word.end()), word.start());
        if unit.program.has_directive(unit.item, gap) { "" } else { &unit.text[gap] }
    })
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
