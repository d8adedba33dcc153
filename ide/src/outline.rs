//! The symbols of a document, and the search for one in the workspace.

use rustc_hash::FxHashSet;
use shaderd_analysis::{Analysis, Db, Decl, Item, Name};
use shaderd_syntax::TextSize;

use crate::describe::detail;
use crate::matching::{Match, matches};
use crate::symbol::{Symbol, fields};
use crate::{Declared, Kind};

pub struct Entry {
    pub name: Name,
    pub kind: Kind,
    pub declared: Declared,
    /// Its type, or its signature.
    pub detail: Option<String>,
    /// The members of a structure.
    pub children: Vec<Entry>,
}

/// A result of a search.
pub struct Hit {
    pub matched: Match,
    pub entry: Entry,
    /// The structure of a member.
    pub container: Option<Name>,
}

/// The declarations in this source, in the order of the text.
pub fn outline(analysis: Analysis) -> Vec<Entry> {
    analysis.decls().filter_map(|(decl, chunk)| Some(entry_of(analysis.db(), decl)?.shifted(chunk.start))).collect()
}

#[salsa::tracked(no_eq, returns(as_ref))]
fn entry_of(db: &dyn Db, decl: Decl) -> Option<Entry> {
    let analysis = Analysis::in_query(db, decl);
    // Each configuration of a structure may have other members.
    let members = analysis.items_in(decl).flat_map(|item| members(analysis, item));
    let mut children: Vec<_> = members.filter_map(|member| Entry::unplaced(analysis, member)).collect();
    children.sort_by_key(|child| child.declared.name.range.start());
    children.dedup_by_key(|child| child.declared.name);
    let mut entry = Entry { children, ..Entry::unplaced(analysis, Symbol::Item(analysis.items_in(decl).next()?))? };
    let whole = &mut entry.declared.whole.range;
    *whole = analysis.items_in(decl).fold(*whole, |whole, item| whole.cover(analysis.own_syntax(item).range()));
    Some(entry)
}

/// The module's declarations and members whose names match `query`.
pub fn search(analysis: Analysis, query: &str) -> Vec<Hit> {
    let symbols = analysis.items().flat_map(|item| {
        let container = analysis.label(item).name.as_ref();
        [(Symbol::Item(item), None)].into_iter().chain(members(analysis, item).map(move |member| (member, container)))
    });
    let hit = |(symbol, container): (Symbol, Option<&Name>)| {
        let matched = matches(query, symbol.name(analysis)?)?;
        Some(Hit { matched, entry: Entry::of(analysis, symbol)?, container: container.cloned() })
    };
    let mut seen = FxHashSet::default();
    symbols.filter_map(hit).filter(|hit| seen.insert(hit.entry.declared.name)).collect()
}

fn members(analysis: Analysis, item: Item) -> impl Iterator<Item = Symbol> {
    let count = if Symbol::Item(item).kind(analysis) == Kind::Struct { fields(analysis, item).len() } else { 0 };
    (0..count).map(move |index| Symbol::Member(item, index))
}

impl Entry {
    pub(crate) fn of(analysis: Analysis, symbol: Symbol) -> Option<Self> {
        Some(Self::unplaced(analysis, symbol)?.shifted(analysis.start_of(symbol.owner()?)))
    }

    fn shifted(&self, by: TextSize) -> Self {
        let children = self.children.iter().map(|child| child.shifted(by)).collect();
        Self {
            name: self.name.clone(),
            declared: self.declared.shifted(by),
            detail: self.detail.clone(),
            children,
            ..*self
        }
    }

    fn unplaced(analysis: Analysis, symbol: Symbol) -> Option<Self> {
        Some(Self {
            name: symbol.name(analysis)?.clone(),
            kind: symbol.kind(analysis),
            declared: symbol.declared_unplaced(analysis)?,
            detail: detail(analysis, symbol),
            children: Vec::new(),
        })
    }
}
