//! Turns a `var` that never changes into a `let`, and a `let` of a constant into a `const`.

use shaderd_analysis::Name;
use shaderd_analysis::check::{Phase, Role};
use shaderd_analysis::hir::{BindingKind, ExprId, ExprKind, StmtKind};
use shaderd_syntax::{Edit, Fix, TextRange};

use super::add_type;
use crate::program::Program;
use crate::splice::fix;
use crate::unit::{Site, Unit};

pub fn var_to_let(unit: &Unit, site: Site) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.kind == BindingKind::Var)?;
    let is_only_read = |&used: &_| unit.is_value(unit.whole_reference(used));
    let keyword = TextRange::new(binding.keyword_range.start(), binding.name_range.start());
    // naga takes a `let` for the phase of its value.
    let phase = unit.checked[binding.initializer?].phase;
    let is_safe = |used: &ExprId| is_only_read(used) && unit.accepts_phase(*used, phase);
    (!unit.has_comment(keyword) && unit.uses(local).iter().all(is_safe))
        .then(|| fix("Change `var` to `let`", [Edit::replace(keyword, "let ")]))
}

pub fn let_to_const(unit: &Unit, site: Site) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.kind == BindingKind::Let)?;
    let value = &unit.checked[binding.initializer?];
    if value.phase != Phase::Const || !unit.uses(local).iter().all(|&used| unit.may_become_constant(used)) {
        return None;
    }
    let mut edits = vec![Edit::replace(binding.keyword_range, "const")];
    // A `const` would stay abstract.
    if value.ty.is_abstract() && binding.ty.is_none() {
        edits.extend(add_type::add(unit, site)?.edits);
    }
    Some(fix("Change `let` to `const`", edits))
}

/// Makes a `const` of each `let` that rests only on constants and other such `let`s, whatever that changes: in one
/// function, or else in all.
pub fn every_constant(program: &Program, function: Option<&Name>) -> Fix {
    let (analysis, mut edits) = (program.analysis, Vec::new());
    let has_let = |&item: &_| analysis.codes(item).flat_map(|code| &code.locals).any(|it| it.kind == BindingKind::Let);
    for unit in analysis
        .items()
        .filter(|&item| function.is_none() || program.name(item) == function)
        .filter(has_let)
        .filter_map(|item| Unit::body(program, item))
    {
        let mut is_folded = vec![false; unit.code.locals.len()];
        for site in &unit.sites {
            let StmtKind::Declare(Some(local), binding) = &site.statement.kind else { continue };
            let is_constant = |id: ExprId| match unit.code[id].kind {
                ExprKind::Local(named) if is_folded[named.index()] => true,
                ExprKind::Local(_) | ExprKind::Global(..) => {
                    unit.checked[id].phase == Phase::Const || unit.checked[id].role == Role::Name
                }
                ExprKind::Call(..) => unit.call(id).is_none() && unit.builtin(id).is_none_or(|it| it.family().is_const),
                _ => true,
            };
            let value = binding.initializer.filter(|_| binding.kind == BindingKind::Let);
            if value.is_some_and(|value| unit.code.subtree(value).all(is_constant)) {
                is_folded[local.index()] = true;
                edits.push(Edit::replace(binding.keyword_range + unit.start, "const"));
                edits.extend(add_type::add(&unit, *site).into_iter().flat_map(|it| it.shifted(unit.start).edits));
            }
        }
    }
    let mut all = fix("", edits);
    // Conditional code has the same declaration in several items.
    all.edits.dedup();
    all
}
