//! Puts the value of a `let` or a `const` where its name is used.

use shaderd_analysis::check::Signature;
use shaderd_analysis::hir::{BindingKind, Declaration, ExprId, ExprKind};
use shaderd_syntax::{Fix, TextRange};

use crate::effects::Effects;
use crate::splice::fix;
use crate::unit::{Site, Unit};

/// A longer value reads better under its name.
const MAX_LENGTH: usize = 120;

pub fn inline<'a>(unit: &Unit<'a>, site: Site<'a>) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.kind != BindingKind::Var)?;
    let (value, uses, range) = (binding.initializer?, unit.all_uses(local)?, site.statement.range);
    let effects = unit.effects(value);
    let is_steady = unit.is_steady(value) && unit.has_steady_type(local);
    if uses.is_empty() || !is_steady || unit.has_comment(range) || (effects.is_pinned() && uses.len() > 1) {
        return None;
    }
    let mut edits = vec![unit.remove(range)];
    for &used in uses {
        let offset = unit.range(used).start();
        let can_move = unit.reads_the_same(value, offset)
            && unit.accepts_phase(used, unit.checked[value].phase)
            && can_delay(unit, site, &effects, used)
            && (!effects.is_pinned() || unit.filters_at(range) == unit.filters_at(unit.range(used)))
            && !unit.is_indexed_with_effects(used);
        let snippet = unit.snippet_as(value, unit.checked[local].ty, unit, offset).filter(|_| can_move)?;
        edits.push(unit.substitute(used, &snippet));
    }
    Some(fix(format!("Inline `{}`", unit.code[local].name), edits))
}

/// For the optimizer: a `let` that is another name for a value, or that is used once and not in a further loop.
pub fn if_cheaper<'a>(unit: &Unit<'a>, site: Site<'a>) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.kind == BindingKind::Let)?;
    let value = binding.initializer?;
    let is_name = |id: ExprId| matches!(unit.code[id].kind, ExprKind::Local(_) | ExprKind::Global(..));
    let is_alias = unit.code.subtree(value).count() <= 2
        && unit.code.subtree(value).any(is_name)
        && !matches!(unit.code[value].kind, ExprKind::Call(..))
        && unit.effects(value).reads.is_empty();
    let is_single = matches!(*unit.uses(local), [only] if further_loop(unit, site, only).is_none());
    (is_alias || (is_single && unit.source(value).len() <= MAX_LENGTH)).then(|| inline(unit, site))?
}

/// One use of a constant from outside the function. The declaration stays, since other files may use it.
pub fn constant(unit: &Unit, id: ExprId) -> Option<Fix> {
    let (analysis, item) = (unit.program.analysis, unit.code.definition(id)?.item().filter(|_| unit.is_steady(id))?);
    let (Declaration::Binding(binding), Signature::Const(typed)) =
        (&analysis.head(item).0.declaration, unit.program.signature(item))
    else {
        return None;
    };
    let (head, value, offset) = (Unit::head(unit.program, item)?, binding.initializer?, unit.range(id).start());
    let snippet = head.snippet_as(value, typed.ty, unit, offset).filter(|_| head.can_move_into(unit, offset))?;
    Some(fix(format!("Inline `{}` here", unit.source(id)), [unit.substitute(id, &snippet)]))
}

/// The outermost loop that repeats a use, but not the declaration.
fn further_loop<'a>(unit: &Unit<'a>, declaration: Site, used: ExprId) -> Option<Site<'a>> {
    let end = declaration.statement.range.end();
    let repeats = |outer: &Site| outer.as_loop().is_some_and(|repeat| end <= repeat.body.range.start());
    unit.around(unit.owner(used)?).filter(repeats).last()
}

/// Whether the value comes out the same, and does the same, if it is evaluated at `used`.
fn can_delay(unit: &Unit, declaration: Site, effects: &Effects, used: ExprId) -> bool {
    let Some(user) = unit.owner(used).map(|site| site.statement) else { return false };
    if effects.is_pinned() && !(declaration.next().is_some_and(|next| next.range == user.range) && unit.runs_once(used))
    {
        return false;
    }
    if effects.reads.is_empty() && effects.writes.is_empty() {
        return true;
    }
    let start = declaration.statement.range.end();
    let end = further_loop(unit, declaration, used).map_or(user.range.start(), |it| it.statement.range.end());
    // A value that writes goes only into the next statement, so nothing lies between.
    !effects.reads.iter().any(|&memory| unit.is_written_within(memory, TextRange::new(start, end.max(start))))
        && unit.can_overtake(effects, used)
}
