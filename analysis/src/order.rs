//! Which declarations depend on which, and an order that visits each after those it depends on.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hir::Code;
use crate::inputs::{Db, ItemKind};
use crate::names::Definition;
use crate::{Item, Module, lower};

/// The items that an item mentions. It seldom changes with a keystroke, which spares whatever reads it.
#[salsa::tracked(returns(deref))]
pub fn dependencies(db: &dyn Db, item: Item) -> Vec<Item> {
    fn mentioned(code: &Code) -> impl Iterator<Item = Item> {
        code.globals
            .iter()
            .filter_map(|global| if let Definition::Item(item) = global.definition { Some(item) } else { None })
    }
    // A function cannot be called outside a body, and that error says more than a cycle would.
    let in_head = mentioned(&lower::head(db, item).code).filter(|item| item.label(db).kind != ItemKind::Function);
    in_head.chain(lower::body_of(db, item).into_iter().flat_map(|body| mentioned(&body.code))).collect()
}

/// Each item that `roots` use at any distance, with the item that first led to it. Users come before what they use.
pub(crate) fn reachable(db: &dyn Db, roots: impl IntoIterator<Item = Item>) -> Vec<(Item, Option<usize>)> {
    let mut found: Vec<_> = roots.into_iter().map(|root| (root, None)).collect();
    let mut seen: FxHashSet<Item> = found.iter().map(|&(root, _)| root).collect();
    let mut next = 0;
    while let Some(&(user, _)) = found.get(next) {
        found.extend(dependencies(db, user).iter().filter(|&&used| seen.insert(used)).map(|&used| (used, Some(next))));
        next += 1;
    }
    found
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Plan {
    pub order: Vec<Item>,
    /// The groups of items that all depend on each other.
    pub cycles: Vec<Vec<Item>>,
    /// The longest chain of dependencies.
    pub depth: usize,
}

struct Visit {
    /// The earliest position on the open stack that this item is known to reach, or `CLOSED`.
    reaches: usize,
    depth: usize,
}

const CLOSED: usize = usize::MAX;

/// Tarjan's algorithm, with its own stack, since chains can be far longer than the call stack allows.
#[salsa::tracked(no_eq)]
pub(crate) fn plan(db: &dyn Db, module: Module) -> Plan {
    let items = module.items(db);
    let mut plan = Plan::default();
    let mut visits: FxHashMap<Item, Visit> = FxHashMap::with_capacity_and_hasher(items.len(), Default::default());
    let mut open = Vec::new();
    let mut path: Vec<(Item, usize, &[Item], usize)> = Vec::new();
    for &root in items {
        let mut entering = Some(root).filter(|root| !visits.contains_key(root));
        loop {
            if let Some(item) = entering.take() {
                visits.insert(item, Visit { reaches: open.len(), depth: 0 });
                path.push((item, open.len(), dependencies(db, item), 0));
                open.push(item);
            }
            let Some((item, position, used, next)) = path.last_mut() else { break };
            if let Some(dependency) = used.get(*next) {
                let Some(&Visit { reaches, depth }) = visits.get(dependency) else {
                    entering = Some(*dependency);
                    continue;
                };
                *next += 1;
                visits.entry(*item).and_modify(|visit| {
                    *visit = Visit { reaches: visit.reaches.min(reaches), depth: visit.depth.max(depth + 1) };
                });
                continue;
            }
            if visits[item].reaches == *position {
                let (group, depth) = (&open[*position..], visits[item].depth);
                if group.len() > 1 || used.contains(item) {
                    plan.cycles.push(group.to_vec());
                }
                plan.depth = plan.depth.max(depth);
                visits.extend(group.iter().map(|&member| (member, Visit { reaches: CLOSED, depth })));
                plan.order.extend(open.drain(*position..));
            }
            path.pop();
        }
    }
    plan
}
