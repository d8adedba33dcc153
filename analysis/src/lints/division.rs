//! Integer division whose result is used as a float.

use super::Linter;
use crate::check::Role;
use crate::hir::{BinaryOp, ExprId, ExprKind};
use crate::known::has_settled_names;
use crate::types::Scalar;
use crate::{Constant, Definition, Rule, Severity, Value};

impl Linter<'_> {
    pub(super) fn divisions(&mut self) {
        let (code, checked) = (self.code, self.checked);
        let is =
            |id: ExprId, kind: fn(Scalar) -> bool| checked[id].ty.as_sized().is_some_and(|(_, scalar)| kind(scalar));
        for id in code.expr_ids() {
            match code[id].kind {
                _ if checked[id].converted.is_some_and(Scalar::is_float) && is(id, Scalar::is_integer) => {
                    self.used_as_float(id, false)
                }
                ExprKind::Call(callee, arguments) if let &[argument] = &code[arguments] => {
                    let converts = checked[callee].role == Role::Type
                        && is(id, Scalar::is_float)
                        && is(argument, Scalar::is_integer);
                    if converts && checked[argument].converted.is_none_or(|it| !it.is_float()) {
                        self.used_as_float(argument, true);
                    }
                }
                _ => {}
            }
        }
    }

    fn used_as_float(&mut self, id: ExprId, is_explicit: bool) {
        let (code, id) = (self.code, self.code.without_parentheses(id));
        let (left, right) = match code[id].kind {
            ExprKind::Binary(BinaryOp::Divide, left, right) => (left, right),
            // Nothing else says that `1 / 2 * 3` is of whole numbers.
            ExprKind::Binary(..) | ExprKind::Unary(..) if !is_explicit => {
                return code.operands(id).for_each(|operand| self.used_as_float(operand, false));
            }
            _ => return,
        };
        let is_sure = has_settled_names(self.db, self.item, code, id);
        let (typed, sides) =
            (&self.checked[id], self.checked[left].value.as_ref().zip(self.checked[right].value.as_ref()));
        let divides = |(a, b): (&Value, &Value)| {
            (0..4).all(|index| a.part(index).as_int().checked_rem(b.part(index).as_int()) == Some(0))
        };
        if !is_sure || sides.is_some_and(divides) || self.is_split(left) {
            return;
        }
        let result = typed.value.as_ref().map(|value| format!(", which gives `{}`", Constant { ty: typed.ty, value }));
        let message = format!("this divides integers{}, and only then becomes a float", result.unwrap_or_default());
        let finding = self.report.add(Rule::IntegerDivision, code[id].range, message);
        if is_explicit {
            finding.note("to keep the fraction, convert both sides first").severity = Severity::Information;
        } else {
            finding.note("to keep the fraction, make one side a float, as in `1.0 / 2`");
        }
    }

    /// Whether the function also takes a remainder of the same number, as when an index is split into row and column.
    fn is_split(&self, dividend: ExprId) -> bool {
        let code = self.code;
        let is_variable = |id: ExprId| {
            matches!(code[id].kind, ExprKind::Local(_)) || matches!(code.definition(id), Some(Definition::Item(_)))
        };
        let names: Vec<_> = code.subtree(dividend).filter(|&id| is_variable(id)).map(|id| code[id].kind).collect();
        code.exprs.iter().any(|expr| match expr.kind {
            ExprKind::Binary(BinaryOp::Remainder | BinaryOp::And, left, _) => {
                code.subtree(left).any(|id| names.contains(&code[id].kind))
            }
            _ => false,
        })
    }
}
