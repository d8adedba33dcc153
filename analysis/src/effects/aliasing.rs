//! Alias analysis: a function must not reach one variable under two names if it writes through either.

use smallvec::{SmallVec, smallvec};

use super::{Callee, Function, Root, Summary, summary};
use crate::check::Usage;
use crate::finding::Report;
use crate::hir::{ExprId, ExprKind};
use crate::inputs::{Db, ItemKind};
use crate::item_set::{Gathering, ItemSet, Items};
use crate::{Item, Rule};

/// Returns what the function does through each parameter, and to each module-scope variable.
pub fn analyze(function: &Function, report: &mut Report) -> (SmallVec<[Usage; 8]>, Vec<(Item, Usage)>) {
    let mut parameters = smallvec![Usage::empty(); function.signature.parameters.len()];
    let mut variables: Vec<(Item, Usage)> = Vec::new();
    let mut record = |root, usage: Usage| match root {
        Root::Local(local) => {
            parameters.get_mut(local.index()).into_iter().for_each(|known: &mut Usage| *known |= usage)
        }
        Root::Global(item) => variables.push((item, usage)),
    };
    for id in function.code.expr_ids() {
        if let Some(place) = function.place(id).filter(|_| !function.checked[id].usage.is_empty()) {
            record(place.root, function.checked[id].usage);
        }
        if let ExprKind::Call(callee, arguments) = function.code[id].kind
            && let Callee::Function(item, summary) = function.callee(callee)
        {
            let pointers = function.pointer_arguments(&function.code[arguments]);
            let uses: SmallVec<[_; 4]> =
                pointers.map(|(index, id, place)| (id, place.root, usage_of(summary, index))).collect();
            uses.iter().for_each(|&(_, root, usage)| record(root, usage));
            check_call(function, item, &uses, report);
        }
    }
    variables.sort_unstable_by_key(|&(item, usage)| (salsa::plumbing::AsId::as_id(&item), usage.bits()));
    variables.dedup();
    (parameters, variables)
}

fn usage_of(summary: &Summary, parameter: usize) -> Usage {
    summary.parameters.get(parameter).copied().unwrap_or_default()
}

fn conflict(a: Usage, b: Usage) -> bool {
    !a.is_empty() && !b.is_empty() && (a | b).contains(Usage::WRITE)
}

fn check_call(function: &Function, callee: Item, pointers: &[(ExprId, Root, Usage)], report: &mut Report) {
    let db = function.db;
    for (position, &(argument, root, usage)) in pointers.iter().enumerate().filter(|(_, pointer)| !pointer.2.is_empty())
    {
        let (range, name, callee_name) = (function.code[argument].range, function.name_of(root), callee.name(db));
        if let Some(&(other, ..)) =
            pointers[..position].iter().find(|earlier| earlier.1 == root && conflict(earlier.2, usage))
        {
            let message = format!("two arguments point into `{name}`, and `{callee_name}` writes through one of them");
            report
                .add(Rule::Aliasing, range, message)
                .see(function.code[other].range, "the other is here")
                .naga_accepts();
            return;
        }
        // In a cycle, what the callee reaches may include this very function.
        let (Root::Global(variable), false) = (root, function.item.is_cyclic(db)) else { continue };
        let rivals = if usage.contains(Usage::WRITE) { VARIABLES_USED } else { VARIABLES_WRITTEN };
        if rivals.contains(db, callee, variable) {
            let message =
                format!("`{callee_name}` uses `{name}` both through this pointer and by name, and writes to it");
            report.add(Rule::Aliasing, range, message).naga_accepts();
            return;
        }
    }
}

/// The module-scope variables that a function reads or writes by name, itself or in the functions that it calls.
pub(crate) const VARIABLES_USED: Gathering =
    Gathering { own: |db, item| variables(db, item, Usage::all()), query: variables_used };
pub(crate) const VARIABLES_WRITTEN: Gathering =
    Gathering { own: |db, item| variables(db, item, Usage::WRITE), query: variables_written };

#[salsa::tracked]
fn variables_used(db: &dyn Db, item: Item) -> Option<ItemSet> {
    VARIABLES_USED.set(db, item)
}

#[salsa::tracked]
fn variables_written(db: &dyn Db, item: Item) -> Option<ItemSet> {
    VARIABLES_WRITTEN.set(db, item)
}

fn variables(db: &dyn Db, item: Item, wanted: Usage) -> Items {
    let all = (item.label(db).kind == ItemKind::Function).then(|| &summary(db, item).variables).into_iter().flatten();
    all.filter(|(_, usage)| usage.intersects(wanted)).map(|&(variable, _)| variable).collect()
}
