//! Exchanges two parameters of a function, and the arguments of each call of it.

use shaderd_analysis::Item;
use shaderd_analysis::hir::Declaration;
use shaderd_syntax::{Edit, Fix, TextRange};

use crate::program::Program;
use crate::splice::fix;
use crate::unit::Unit;

/// Exchanges the parameter at `index` with the next. It sees only this source, and its ranges are in that.
pub fn exchange(program: &Program, function: Item, index: usize) -> Option<Fix> {
    let analysis = program.analysis;
    let Declaration::Function(declared) = &analysis.head(function).0.declaration else { return None };
    let (Some([first, second]), true) = (declared.parameters.get(index..index + 2), analysis.is_plain()) else {
        return None;
    };
    let mut edits = Vec::from(swapped(&Unit::head(program, function)?, first.range, second.range)?);
    let names_it = |&item: &Item| {
        program.analysis.codes(item).flat_map(|code| &code.globals).any(|it| it.definition.item() == Some(function))
    };
    for caller in analysis.items().filter(names_it) {
        let unit = Unit::body(program, caller)?;
        for (_, arguments) in unit.code.expr_ids().filter_map(|id| unit.call(id)).filter(|call| call.0 == function) {
            let &[left, right] = arguments.get(index..index + 2)? else { return None };
            unit.effects(left).commutes_with(&unit.effects(right)).then_some(())?;
            edits.extend(swapped(&unit, unit.range(left), unit.range(right))?);
        }
    }
    let fix = fix(format!("Move `{}` after `{}`, in all calls too", first.name, second.name), edits);
    // A call may be among the arguments of another.
    fix.edits.windows(2).all(|pair| pair[0].range.end() <= pair[1].range.start()).then_some(fix)
}

/// Nothing if a comment between them would come to describe the other.
fn swapped(unit: &Unit, first: TextRange, second: TextRange) -> Option<[Edit; 2]> {
    let edit = |place: TextRange, other: TextRange| Edit::replace(place + unit.start, &unit.text[other]);
    (!unit.has_comment(first.cover(second))).then(|| [edit(first, second), edit(second, first)])
}
