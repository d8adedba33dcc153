//! Turns a `var` that never changes into a `let`, and a `let` of a constant into a `const`.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{BindingKind, ExprId};
use shaderd_syntax::{Edit, Fix, TextRange};

use super::add_type;
use crate::splice::fix;
use crate::unit::{Site, Unit};

pub fn var_to_let(unit: &Unit, site: Site) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.kind == BindingKind::Var)?;
    let is_only_read = |&used: &_| unit.is_value(unit.whole_reference(used));
    let keyword = TextRange::new(binding.keyword_range.start(), binding.name_range.start());
    // naga takes a `let` for the phase of its value.
    let phase = unit.checked[binding.initializer.filter(|&value| unit.is_steady(value))?].phase;
    let is_safe = |used: &ExprId| is_only_read(used) && unit.accepts_phase(*used, phase);
    (!unit.has_comment(keyword) && unit.all_uses(local)?.iter().all(is_safe))
        .then(|| fix("Change `var` to `let`", [Edit::replace(keyword, "let ")]))
}

pub fn let_to_const(unit: &Unit, site: Site) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.kind == BindingKind::Let)?;
    let value = &unit.checked[binding.initializer.filter(|&value| unit.is_steady(value))?];
    if value.phase != Phase::Const || !unit.all_uses(local)?.iter().all(|&used| unit.may_become_constant(used)) {
        return None;
    }
    let mut edits = vec![Edit::replace(binding.keyword_range, "const")];
    // A `const` would stay abstract.
    if value.ty.is_abstract() && binding.ty.is_none() {
        edits.extend(add_type::add(unit, site)?.edits);
    }
    Some(fix("Change `let` to `const`", edits))
}
