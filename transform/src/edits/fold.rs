//! Replaces an expression by its value.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{ExprId, ExprKind, UnaryOp};
use shaderd_analysis::types::Origin;
use shaderd_analysis::{Constant, Type};
use shaderd_syntax::Fix;

use crate::splice::{Snippet, fix};
use crate::unit::Unit;

/// That of a `mat4x4f`. A larger value is better left to the code that builds it.
const MAX_BYTES: u64 = 64;
/// That of a `vec4f`, for a value that has a name already.
const MAX_NAMED_BYTES: u64 = 16;

pub fn fold(unit: &Unit, id: ExprId) -> Option<Fix> {
    if !unit.is_steady(id) {
        return None;
    }
    let typed = &unit.checked[id];
    let value = match typed.phase {
        Phase::Const => typed.value.as_ref()?,
        Phase::Override => return None,
        Phase::Runtime => &unit.block.and_then(|_| unit.facts().value(id)).filter(|known| known.is_exact())?.value,
    };
    let is_writable = !matches!(typed.ty, Type::Struct(it) if !matches!(it.get().origin, Origin::Declared(_)));
    if !(is_writable && typed.ty.concrete().layout().size <= MAX_BYTES && unit.is_value(id))
        || is_spelled_out(unit, id)
        || unit.is_statement(id)
        || unit.has_comment(unit.range(id))
        || !unit.is_droppable(id)
        || !unit.may_become_constant(id)
    {
        return None;
    }
    let text = unit.spell(Constant { ty: typed.ty, value }, unit.range(id).start())?;
    let title = format!("Replace with its value, `{text}`");
    (text != unit.source(unit.code.without_parentheses(id)))
        .then(|| fix(title, [unit.substitute(id, &Snippet::simple(text))]))
}

/// The outermost expressions that fold. Constants keep their names, and constructors their shape.
pub fn all(unit: &Unit) -> Vec<Fix> {
    let mut pending: Vec<ExprId> = unit.code.expr_ids().filter(|&id| unit.parent(id).is_none()).collect();
    let mut fixes = Vec::new();
    while let Some(id) = pending.pop() {
        let (inner, typed) = (unit.code.without_parentheses(id), &unit.checked[id]);
        let is_worthwhile = match unit.code[inner].kind {
            ExprKind::Local(_) | ExprKind::Global(..) => {
                typed.phase == Phase::Runtime && typed.ty.layout().size <= MAX_NAMED_BYTES
            }
            _ => !is_constructor(unit, inner),
        };
        match is_worthwhile.then(|| fold(unit, id)).flatten() {
            Some(fix) => fixes.push(fix),
            None => pending.extend(unit.code.operands(id)),
        }
    }
    fixes
}

fn is_constructor(unit: &Unit, id: ExprId) -> bool {
    matches!(unit.code[id].kind, ExprKind::Call(..))
        && unit.builtin(id).is_none()
        && unit.call(id).is_none()
        && !matches!(unit.checked[id].ty, Type::Scalar(_))
}

/// Whether it is a literal, or a composite of them.
fn is_spelled_out(unit: &Unit, id: ExprId) -> bool {
    match unit.code[id].kind {
        ExprKind::Literal(..) => true,
        ExprKind::Paren(inner) => is_spelled_out(unit, inner),
        ExprKind::Unary(UnaryOp::Negate, inner) => matches!(unit.code[inner].kind, ExprKind::Literal(..)),
        ExprKind::Call(_, arguments) => {
            is_constructor(unit, id) && unit.code[arguments].iter().all(|&it| is_spelled_out(unit, it))
        }
        _ => false,
    }
}
