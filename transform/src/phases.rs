//! What changes when a value becomes known earlier than it was.

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{ExprId, ExprKind};

use crate::unit::Unit;

impl Unit<'_> {
    /// Whether a const-expression of the same type and value may take the place of an expression.
    pub fn may_become_constant(&self, id: ExprId) -> bool {
        // With an override it could form an override-expression, which fails for some values where run time does not.
        let whole = self.outermost(id);
        let meets_override = || {
            let first = self.code.subtree(whole).next().unwrap_or(whole);
            self.overridden.get(self.overridden.partition_point(|&it| it < first)).is_some_and(|&it| it <= whole)
        };
        let is_safe = || !meets_override() && !self.ancestors(id).any(|outer| self.is_concrete_by_phase(outer));
        (self.is_steady(id) && self.checked[id].phase == Phase::Const) || (self.is_steady(whole) && is_safe())
    }

    /// Whether a type is concrete only because some operand is not constant, as in `1 << n` or `select(1, 2, b)`.
    fn is_concrete_by_phase(&self, id: ExprId) -> bool {
        let is_abstract = |operand: ExprId| self.checked[operand].ty.is_abstract();
        match self.code[id].kind {
            ExprKind::Binary(operator, left, _) => operator.is_shift() && is_abstract(left),
            ExprKind::Index(base, _) => is_abstract(base),
            ExprKind::Call(_, arguments) if self.builtin(id).is_some_and(|it| it.family().is_const) => {
                let (arguments, scalar) = (&self.code[arguments], self.checked[id].ty.scalar());
                arguments.iter().any(|&it| is_abstract(it))
                    && arguments.iter().all(|&it| self.checked[it].ty.scalar() != scalar)
            }
            _ => false,
        }
    }

    /// Whether an expression of this phase may take the place of one that is evaluated at run time.
    pub fn accepts_phase(&self, id: ExprId, phase: Phase) -> bool {
        phase == Phase::Runtime || (phase == Phase::Const && self.may_become_constant(id))
    }
}
