//! naga computes `OpSMod`, which is GLSL's `%` on `int`, in floats, so it is wrong above 2^24.

use naga::Expression::{self, As, Binary, Math, Select, Unary};
use naga::{Arena, BinaryOperator::*, Handle, MathFunction, Module, UnaryOperator};

/// `a - int(floor(float(a) / float(b))) * b` becomes `select(r, r + b, sign(r) == -sign(b))`, where `r` is `a % b`.
/// Both have seven expressions, so the new ones take the places of the old.
pub(super) fn mend(module: &mut Module) {
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|it| it.1).chain(entry_points) {
        let all = &mut function.expressions;
        let found: Vec<_> = all.iter().filter_map(|(handle, _)| parts(all, handle)).collect();
        for ([a, b], places) in found {
            let [remainder, own_sign, other_sign, opposite, is_opposite, sum, _] = places;
            let sign = |arg| Math { fun: MathFunction::Sign, arg, arg1: None, arg2: None, arg3: None };
            let exact = [
                Binary { op: Modulo, left: a, right: b },
                sign(remainder),
                sign(b),
                Unary { op: UnaryOperator::Negate, expr: other_sign },
                Binary { op: Equal, left: own_sign, right: opposite },
                Binary { op: Add, left: remainder, right: b },
                Select { condition: is_opposite, accept: sum, reject: remainder },
            ];
            places.into_iter().zip(exact).for_each(|(place, expression)| all[place] = expression);
        }
    }
}

type Id = Handle<Expression>;

/// The operands and the expressions, if one instruction gave them all.
fn parts(all: &Arena<Expression>, whole: Id) -> Option<([Id; 2], [Id; 7])> {
    let Binary { op: Subtract, left: a, right: product } = all[whole] else { return None };
    let Binary { op: Multiply, left: integer, right: b } = all[product] else { return None };
    let As { expr: floor, .. } = all[integer] else { return None };
    let Math { fun: MathFunction::Floor, arg: quotient, .. } = all[floor] else { return None };
    let Binary { op: Divide, left, right } = all[quotient] else { return None };
    let places = [left, right, quotient, floor, integer, product, whole];
    places.iter().all(|&it| all.get_span(it) == all.get_span(whole)).then_some(([a, b], places))
}
