//! Removes the braces, parentheses and `*&` that other transformations leave behind.

use rustc_hash::FxHashSet;
use shaderd_analysis::hir::{ExprId, ExprKind, StmtKind, UnaryOp};
use shaderd_syntax::Fix;

use crate::splice::{Shape, dedented, fix};
use crate::unit::{Site, Unit};

/// Merges each block into the one around it, if nothing else in the function has the names that it declares.
pub fn blocks(unit: &Unit) -> Vec<Fix> {
    let globals = unit.code.globals.iter().map(|global| global.path.as_str()).collect();
    unit.sites.iter().filter_map(|&site| block(unit, site, &globals)).collect()
}

fn block(unit: &Unit, site: Site, globals: &FxHashSet<&str>) -> Option<Fix> {
    let (StmtKind::Block(block), Some(_)) = (&site.statement.kind, site.place) else { return None };
    let is_unique = |name: &str| {
        unit.locals_by_name[name].iter().all(|&local| block.range.contains_range(unit.code[local].range))
            && !globals.contains(name)
    };
    let can_merge = block.statements.iter().all(|statement| match statement.kind {
        StmtKind::Declare(Some(local), _) => is_unique(&unit.code[local].name),
        _ => true,
    });
    let mut lines = dedented(&unit.text[unit.inside(block).filter(|_| can_merge)?]);
    if lines.lines().last().is_some_and(|last| last.contains("//")) {
        lines.push('\n');
    }
    Some(fix("Remove the braces", [unit.replace_lines(block.range, &lines)]))
}

pub fn expression(unit: &Unit, id: ExprId) -> Option<Fix> {
    let inner = match unit.code[id].kind {
        ExprKind::Paren(inner) if unit.parent(id).is_some() && unit.snippet(inner).shape == Shape::Primary => inner,
        ExprKind::Unary(UnaryOp::Dereference, pointer) => {
            let ExprKind::Unary(UnaryOp::AddressOf, place) = unit.code[unit.code.without_parentheses(pointer)].kind
            else {
                return None;
            };
            place
        }
        _ => return None,
    };
    (!unit.has_comment(unit.range(id))).then(|| fix("Simplify", [unit.substitute(id, &unit.snippet(inner))]))
}
