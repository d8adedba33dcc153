//! Exchanges the operands of an operator, and mirrors a comparison.

use shaderd_analysis::Type;
use shaderd_analysis::hir::BinaryOp::*;
use shaderd_analysis::hir::{ExprId, ExprKind};
use shaderd_syntax::{Fix, TextRange};

use crate::splice::fix;
use crate::unit::Unit;

pub fn swap(unit: &Unit, id: ExprId) -> Option<Fix> {
    let ExprKind::Binary(operator, left, right) = unit.code[id].kind else { return None };
    let types = [left, right].map(|operand| unit.checked[operand].ty);
    let is_linear_algebra = types.iter().any(|ty| matches!(ty, Type::Matrix { .. } | Type::Cooperative(_)))
        && !types.iter().any(|ty| matches!(ty, Type::Scalar(_)));
    // The left side of `i < n && a[i] > 0` protects the right.
    let may_need_guard = |id: ExprId| matches!(unit.code[id].kind, ExprKind::Index(..) | ExprKind::Call(..));
    let mirrored = match operator {
        Add | Equal | NotEqual | And | Or | Xor => operator,
        Multiply if !is_linear_algebra && unit.is_steady(id) => operator,
        LogicalAnd | LogicalOr if !unit.code.subtree(id).any(may_need_guard) => operator,
        Less => Greater,
        Greater => Less,
        LessEqual => GreaterEqual,
        GreaterEqual => LessEqual,
        _ => return None,
    };
    let between = TextRange::new(unit.range(left).end(), unit.range(right).start());
    if unit.has_comment(between) || !unit.effects(left).commutes_with(&unit.effects(right)) {
        return None;
    }
    let (first, second) = (unit.snippet(right).beside(mirrored, true), unit.snippet(left).beside(mirrored, false));
    let edit = unit.replace(unit.range(id), &format!("{first} {mirrored} {second}"));
    Some(fix(format!("Swap the operands of `{operator}`"), [edit]))
}
