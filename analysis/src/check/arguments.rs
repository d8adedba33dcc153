//! The rules on the values of a builtin function's arguments, which apply even where the call itself is not constant.

use std::fmt::Display;

use shaderd_syntax::TextRange;
use smallvec::SmallVec;

use super::{Checker, Operand, Phase, views};
use crate::builtins::{Bounds, Builtin, Overload};

use crate::{Rule, Type, Value, eval};

impl Checker<'_> {
    /// Takes the values away from arguments that break a rule, so that the call is not folded.
    pub(super) fn check_arguments(
        &mut self,
        builtin: Builtin,
        overload: &Overload,
        explicit: Option<Type>,
        operands: &mut [Operand],
    ) {
        let reported = self.report.findings.len();
        for (parameter, operand) in overload.parameters.iter().zip(&*operands) {
            if let Some(bounds) = parameter.bounds {
                self.check_bounds(format_args!("the `{}` of `{builtin}`", parameter.name), bounds, operand);
            }
        }
        if let Some((phase, problem)) = precondition(builtin, explicit, operands) {
            let involved = operands.iter().skip(usize::from(builtin != Builtin::Smoothstep));
            let range = involved.map(|operand| self.range(operand.id)).reduce(TextRange::cover).unwrap_or_default();
            self.evaluated::<()>(Err(problem), Rule::InvalidArgument, phase, range);
            operands.iter_mut().for_each(|operand| operand.value = None);
        }
        // naga looks at most values only when it folds the whole call.
        let is_checked = matches!(builtin, Builtin::ExtractBits | Builtin::InsertBits)
            || explicit.is_some()
            || (builtin.family().is_const && operands.iter().all(|operand| operand.phase == Phase::Const));
        for finding in self.report.findings[reported..].iter_mut().filter(|it| it.rule == Rule::InvalidArgument) {
            finding.naga_accepts_if(!is_checked);
        }
    }

    fn check_bounds(&mut self, what: impl Display + Copy, bounds: Bounds, operand: &Operand) {
        let Bounds { min, max, must_be_const } = bounds;
        let mut values = operand.value.iter().flat_map(Value::parts).map(Value::as_int);
        if (!must_be_const || self.require_phase(operand.id, Phase::Const, what))
            && let Some(value) = values.find(|value| !(i128::from(min)..=max.into()).contains(value))
        {
            let problem = format!("{what} must be from {min} to {max}, but this is {value}");
            self.evaluated::<()>(Err(problem), Rule::InvalidArgument, operand.phase, self.range(operand.id));
        }
    }
}

/// What is wrong with the arguments taken together, and the first phase at which that shows.
fn precondition(builtin: Builtin, explicit: Option<Type>, operands: &[Operand]) -> Option<(Phase, String)> {
    let first = operands.first()?.ty;
    let problem_at = |phase| {
        let known: SmallVec<[_; 4]> =
            operands.iter().map(|it| it.value.as_ref().filter(|_| it.phase <= phase)).collect();
        let outcome = match (first, explicit) {
            (Type::Pointer(to), Some(viewed)) if let buffer @ Type::Buffer(_) = to.get().pointee => {
                views::check(builtin, buffer, viewed, &known, phase)
            }
            _ => eval::call_precondition(builtin, first, &known),
        };
        Some((phase, outcome.err()?))
    };
    let has_overrides = explicit.is_some() || operands.iter().any(|operand| operand.phase == Phase::Override);
    problem_at(Phase::Const).or_else(|| has_overrides.then(|| problem_at(Phase::Override))?)
}
