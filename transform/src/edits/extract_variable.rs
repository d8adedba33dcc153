//! Gives an expression a name, just before its statement.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::ExprId;
use shaderd_syntax::Fix;

use crate::splice::{Snippet, fix};
use crate::unit::Unit;

pub fn extract(unit: &Unit, id: ExprId) -> Option<Fix> {
    // A `const` keeps an abstract type, and may be evaluated anywhere.
    let is_constant = unit.checked[id].phase == Phase::Const;
    let site = unit.around(unit.owner(id)?).find(|site| site.place.is_some())?;
    let offset = site.statement.range.start();
    let can_move = (is_constant || unit.can_hoist(id)) && unit.reads_the_same(id, offset);
    if !can_move || !unit.is_value(id) || unit.is_statement(id) {
        return None;
    }
    let (keyword, noun, name) = if is_constant { ("const", "constant", "VALUE") } else { ("let", "variable", "value") };
    let (name, inner) = (unit.fresh(name), unit.code.without_parentheses(id));
    let value = unit.source(if unit.has_comment(unit.range(id)) { id } else { inner });
    let declaration = unit.insert_before(offset, &format!("{keyword} {name} = {value};"));
    Some(fix(format!("Extract into a {noun}"), [declaration, unit.substitute(id, &Snippet::simple(name))]))
}
