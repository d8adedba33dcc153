//! Operators that cannot be mixed without parentheses. The parser has grouped them as C does, and so does naga.

use shaderd_syntax::{Edit, Fix, TextRange};

use super::Checker;
use crate::Rule;

use crate::finding::Finding;
use crate::hir::{BinaryOp, ExprId, ExprKind};

impl Checker<'_> {
    /// Reports checked operands that need parentheses. Returns whether their grouping still makes sense.
    pub(super) fn check_mixing(&mut self, outer: BinaryOp, left: ExprId, right: ExprId) -> bool {
        let [before, after] = [left, right].map(|operand| match self.code[operand].kind {
            ExprKind::Binary(inner, ..) if !can_hold(outer, inner) => Some(inner),
            _ => None,
        });
        let Some((first, second)) = before.map(|inner| (inner, outer)).or(after.map(|inner| (outer, inner))) else {
            return true;
        };
        let (types, whole) = ([self[left].ty, self[right].ty], self.range(left).cover(self.range(right)));
        let is_inside =
            |finding: &Finding| finding.rule == Rule::MixedOperators && whole.contains_range(finding.span.range);
        // Parentheses around that part may be all that this one needs too.
        if types.iter().any(|ty| ty.is_unknown()) && self.report.findings.last().is_some_and(is_inside) {
            return false;
        }
        let fits = outer.accepts(types[0], types[1]);
        let groups = match (self.code[left].kind, self.code[right].kind) {
            _ if fits => {
                [(before, left), (after, right)].iter().filter_map(|&(op, id)| op.map(|_| self.range(id))).collect()
            }
            // `flags & MASK == 0` means `(flags & MASK) == 0`.
            (_, ExprKind::Binary(inner, mask, _))
                if outer.is_bitwise() && inner.is_comparison() && before.is_none() =>
            {
                vec![self.range(left).cover(self.range(mask))]
            }
            _ => Vec::new(),
        };
        let wrap = |group: TextRange| [Edit::insert(group.start(), "("), Edit::insert(group.end(), ")")];
        let fix = (!groups.is_empty()).then(|| Fix::new("Add parentheses", groups.into_iter().flat_map(wrap)));
        let message = format!("`{first}` and `{second}` cannot be mixed without parentheses");
        let finding = self.report.add(Rule::MixedOperators, self.between(left, right), message).fix(fix);
        finding.naga_accepts_if(fits || types.iter().any(|ty| ty.is_unknown()));
        if !fits && first.is_comparison() && second.is_comparison() {
            finding.note("to test a range, write `low < x && x < high`");
        }
        fits
    }
}

/// Whether an operand of `outer` can be an `inner` operation without parentheses.
fn can_hold(outer: BinaryOp, inner: BinaryOp) -> bool {
    match outer {
        _ if outer.is_arithmetic() => true,
        _ if outer.is_shift() => false,
        _ if outer.is_bitwise() => inner == outer,
        _ if outer.is_comparison() => !inner.is_comparison(),
        _ => inner == outer || !(inner.is_bitwise() || inner.short_circuits()),
    }
}
