//! Which transformations the optimizer makes, and in what order.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::Item;
use shaderd_analysis::hir::ExprId;
use shaderd_syntax::Fix;

use crate::edits::{constant_condition, dead_code, fold, inline_function, inline_variable, invert_if, tidy, tighten};
use crate::program::Program;
use crate::unit::{Site, Unit};

/// A longer function keeps its name, though it is called only once.
const MAX_INLINED_BYTES: u32 = 8 << 10;

/// The fixes of one pass do not rest on anything that another of them changes.
const PASSES: [fn(&Unit) -> Vec<Fix>; 11] = [
    fold::all,
    |unit| at_statements(unit, constant_condition::decide),
    |unit| at_expressions(unit, constant_condition::drop_neutral_operand),
    dead_code::idle_locals,
    dead_code::stores,
    |unit| at_statements(unit, dead_code::remove),
    |unit| at_statements(unit, invert_if::if_empty),
    tidy::blocks,
    |unit| at_statements(unit, tighten::var_to_let),
    |unit| at_statements(unit, inline_variable::if_cheaper),
    |unit| at_expressions(unit, tidy::expression),
];

fn at_statements<'a>(unit: &Unit<'a>, find: impl Fn(&Unit<'a>, Site<'a>) -> Option<Fix>) -> Vec<Fix> {
    unit.sites.iter().filter_map(|&site| find(unit, site)).collect()
}

fn at_expressions(unit: &Unit, find: impl Fn(&Unit, ExprId) -> Option<Fix>) -> Vec<Fix> {
    unit.code.expr_ids().filter_map(|id| find(unit, id)).collect()
}

/// Goes round the passes from `next` on, and leaves that after the one whose fixes it returns.
pub fn first_that_applies(program: &Program, item: Item, next: &mut usize, is_new: impl Fn(&Fix) -> bool) -> Vec<Fix> {
    let run = |unit: &Unit, pass: fn(&Unit) -> Vec<Fix>| -> Vec<Fix> {
        pass(unit).into_iter().map(|fix| fix.shifted(unit.start)).filter(&is_new).collect()
    };
    let mut fixes = Unit::head(program, item).map(|head| run(&head, fold::all)).unwrap_or_default();
    if let Some(body) = Unit::body(program, item) {
        let mut found = (*next..).take(PASSES.len()).map(|turn| (turn, run(&body, PASSES[turn % PASSES.len()])));
        if let Some((turn, own)) = found.find(|(_, own)| !own.is_empty()) {
            fixes.extend(own);
            *next = turn + 1;
        }
    }
    fixes
}

/// Small functions everywhere, and any other at its only call if it can then be removed.
pub fn inline_calls(program: &Program, can_remove: bool, is_new: impl Fn(&Fix) -> bool) -> Vec<(Item, Fix)> {
    let (analysis, mut mentions) = (program.analysis, FxHashMap::<Item, usize>::default());
    for code in analysis.items().flat_map(|item| analysis.codes(item)) {
        let named = code.expr_ids().filter_map(|id| code.definition(id)?.item());
        named.for_each(|item| *mentions.entry(item).or_default() += 1);
    }
    let is_worthwhile = |function: Item| {
        let Some((body, _)) = analysis.body(function) else { return false };
        (can_remove && mentions[&function] == 1 && body.block.range.len() <= MAX_INLINED_BYTES.into())
            || inline_function::is_small(program, function)
    };
    // No function both gives its body and takes another's, since one of the two would be in vain.
    let (mut fixes, mut givers, mut takers) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for item in analysis.items().filter(|&item| program.named_by(item).any(is_worthwhile)) {
        let Some(unit) = Unit::body(program, item).filter(|_| !givers.contains(&item)) else { continue };
        // Only one body at a time can go before a statement.
        let mut preceded = FxHashSet::default();
        for (id, (function, _)) in unit.code.expr_ids().filter_map(|id| Some((id, unit.call(id)?))) {
            if !takers.contains(&function)
                && unit.owner(id).is_some_and(|site| !preceded.contains(&site.statement.range))
                && is_worthwhile(function)
                && let Some(fix) = inline_function::inline(&unit, id).map(|fix| fix.shifted(unit.start)).filter(&is_new)
            {
                preceded.extend(unit.owner(id).filter(|_| fix.edits.len() > 1).map(|site| site.statement.range));
                fixes.push((item, fix));
                givers.insert(function);
                takers.insert(item);
            }
        }
    }
    fixes
}
