//! The call hierarchy of the user's functions.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, Item, Location};
use shaderd_syntax::{TextRange, TextSize};

use crate::occurrence::{occurrence_at, occurrences_in};
use crate::outline::Entry;
use crate::references::search;
use crate::symbol::Symbol;
use crate::{Access, Kind};

pub struct Calls {
    /// At the other end.
    pub function: Entry,
    /// The callee's name in each call, in the caller's source.
    pub sites: Vec<TextRange>,
}

/// The function whose name is at `offset`.
pub fn function(analysis: Analysis, offset: TextSize) -> Option<Entry> {
    Entry::of(analysis, Symbol::Item(function_at(analysis, offset)?))
}

/// Where the name of a function is, which was at `offset` before any number of edits.
pub fn find_again(analysis: Analysis, offset: TextSize, name: &str) -> Option<TextSize> {
    if function(analysis, offset).is_some_and(|it| it.name == name) {
        return Some(offset);
    }
    let declared = Symbol::of_definition(analysis.resolve(&name.into()))?.declared(analysis)?.name;
    (declared.source == analysis.source()).then(|| declared.range.start())
}

pub fn incoming(analysis: Analysis, offset: TextSize, modules: &[Analysis]) -> Option<Vec<Calls>> {
    let found = search(analysis, Symbol::Item(function_at(analysis, offset)?), modules);
    let mut seen = FxHashSet::default();
    let calls = found.iter().filter(|it| it.occurrence.access != Access::Declaration && seen.insert(it.location()));
    Some(grouped(calls.filter_map(|it| Some((it.module, it.occurrence.item?, it.occurrence.range)))))
}

pub fn outgoing(analysis: Analysis, offset: TextSize) -> Option<Vec<Calls>> {
    let names = occurrences_in(analysis, function_at(analysis, offset)?);
    Some(grouped(names.filter_map(|name| match name.symbol {
        Symbol::Item(callee) if name.access != Access::Declaration => Some((analysis, callee, name.range)),
        _ => None,
    })))
}

fn function_at(analysis: Analysis, offset: TextSize) -> Option<Item> {
    let symbol = occurrence_at(analysis, offset)?.symbol;
    symbol.owner().filter(|_| symbol.kind(analysis) == Kind::Function)
}

/// Gathers sites by the function at their other end, and drops those where that is no function.
fn grouped<'a>(sites: impl Iterator<Item = (Analysis<'a>, Item, TextRange)>) -> Vec<Calls> {
    let (mut groups, mut places) = (Vec::<Calls>::new(), FxHashMap::<Location, usize>::default());
    for (module, item, site) in sites {
        if let Some(function) = Entry::of(module, Symbol::Item(item)).filter(|entry| entry.kind == Kind::Function) {
            let place = *places.entry(function.declared.name).or_insert_with(|| {
                groups.push(Calls { function, sites: Vec::new() });
                groups.len() - 1
            });
            groups[place].sites.push(site);
        }
    }
    groups
}
