//! References, and highlights of reads and writes.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, Decl, Label, Location, Source};
use shaderd_syntax::{Chunk, TextRange, TextSize};

use crate::Access;
use crate::alias::Alias;
use crate::occurrence::{EVERYWHERE, Occurrence, occurrence_at, occurrences_in};
use crate::paths::imported_names;
use crate::symbol::Symbol;
use crate::words::Macro;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub location: Location,
    pub access: Access,
}

/// Every mention in `modules` of the name at `offset`, once, however many of them share its source.
pub fn references(analysis: Analysis, offset: TextSize, modules: &[Analysis]) -> Option<Vec<Reference>> {
    let Some(name) = occurrence_at(analysis, offset) else {
        let (mentions, source) = (Alias::at(analysis, offset)?.0.mentions.into_iter(), analysis.source());
        return Some(
            mentions.map(|(range, access)| Reference { location: Location { source, range }, access }).collect(),
        );
    };
    let found = search(analysis, name.symbol, modules);
    let mut seen = FxHashSet::default();
    let references = found.iter().map(|it| Reference { location: it.location(), access: it.occurrence.access });
    Some(references.filter(|reference| seen.insert(reference.location)).collect())
}

/// Whether the name at `offset` is one that other sources could mention.
pub fn is_shared(analysis: Analysis, offset: TextSize) -> bool {
    occurrence_at(analysis, offset).is_some_and(|name| {
        let is_in = |it: &Macro| !it.mentions(&analysis.text()[name.range]).is_empty();
        !name.symbol.is_local() || Macro::known_in(analysis).iter().any(is_in)
    })
}

/// The mentions in this source.
pub fn highlights(analysis: Analysis, offset: TextSize) -> Option<Vec<(TextRange, Access)>> {
    let references = references(analysis, offset, &[analysis])?.into_iter();
    Some(
        references
            .filter(|it| it.location.source == analysis.source())
            .map(|it| (it.location.range, it.access))
            .collect(),
    )
}

pub(crate) struct Found<'a> {
    pub module: Analysis<'a>,
    pub occurrence: Occurrence,
}

impl<'a> Found<'a> {
    pub fn location(&self) -> Location {
        Location { source: self.module.source(), range: self.occurrence.range }
    }

    pub fn declaration(&self) -> Option<Location> {
        Some(self.occurrence.symbol.declared(self.module)?.name)
    }

    /// For a declaration that another branch may have its own version of, what the versions have in common.
    fn alternatives(&self) -> Option<(Source, &'a Label, bool)> {
        let (Occurrence { symbol, access, .. }, item, module) = (self.occurrence, self.occurrence.item?, self.module);
        let is_member = matches!(symbol, Symbol::Member(..));
        let has_versions = is_member || (symbol == Symbol::Item(item) && module.is_conditional(item));
        (access == Access::Declaration && has_versions).then(|| (module.source_of(item), module.label(item), is_member))
    }
}

/// Each configuration of a source has items of its own, so a symbol is known by where it is declared. Declarations in
/// different conditional branches count as one: outside a function always, and inside if some use can mean either.
pub(crate) fn search<'a>(analysis: Analysis, target: Symbol, modules: &[Analysis<'a>]) -> Vec<Found<'a>> {
    let mut found = namesakes(analysis, target, modules);
    let Some(declared) = target.declared(analysis) else { return found };
    let mut links: Vec<_> = found.iter().filter_map(|it| Some([it.location(), it.declaration()?])).collect();
    let mut first = FxHashMap::default();
    let alternatives = found.iter().filter_map(|it| Some((it.alternatives()?, it.location())));
    links.extend(alternatives.map(|(group, location)| [location, *first.entry(group).or_insert(location)]));
    let (mut linked, mut count) = (FxHashSet::from_iter([declared.name]), 0);
    while count < linked.len() {
        count = linked.len();
        for link in &links {
            if link.iter().any(|end| linked.contains(end)) {
                linked.extend(link);
            }
        }
    }
    found.retain(|it| linked.contains(&it.location()));
    found
}

/// The mentions of all that is declared with the target's name, in the items that could mention the target.
fn namesakes<'a>(analysis: Analysis, target: Symbol, modules: &[Analysis<'a>]) -> Vec<Found<'a>> {
    let (name, declared) = (target.name(analysis), target.declared(analysis));
    let mut found = Vec::new();
    for &module in modules {
        let is_namesake = |symbol: Symbol| if name.is_some() { symbol.name(module) == name } else { symbol == target };
        let links = module.links();
        let may_have_aliases = !(links.answers.is_empty() && links.preludes.is_empty() && links.contexts.is_empty());
        let could_mention = |&(decl, chunk): &(Decl, &Chunk)| {
            let spells = |name: &str| module.text()[chunk.range()].contains(name);
            let has_global = || {
                let mut globals = module.items_in(decl).flat_map(|it| module.codes(it)).flat_map(|it| &it.globals);
                globals.any(|global| Symbol::of_definition(global.definition).is_some_and(is_namesake))
            };
            match (target, declared) {
                (Symbol::Local(..) | Symbol::Parameter(..), Some(it)) => {
                    it.name.source == module.source() && chunk.range().contains_range(it.name.range)
                }
                (Symbol::Member(..), _) => name.is_some_and(|name| spells(name)),
                (Symbol::Item(_), _) => name.is_some_and(|name| spells(name)) || may_have_aliases && has_global(),
                (Symbol::Predeclared(it), _) => spells(&it.name),
                // Swizzles have nothing in common but a type.
                _ => !matches!(target, Symbol::Component(_)),
            }
        };
        let with_variations = |item| {
            let codes = (!module.is_same_everywhere(item)).then(|| module.codes(item)).into_iter().flatten();
            let words = codes.flat_map(|code| {
                let is_named = move |&id: &_| code.word(id).is_some_and(|(word, _)| Some(word) == name);
                code.expr_ids().filter(is_named).map(move |id| code[id].range)
            });
            [item].into_iter().chain(words.flat_map(move |range| module.variations(item, range)))
        };
        let mut seen = FxHashSet::default();
        let items = module.decls().filter(could_mention).flat_map(|(decl, _)| module.items_in(decl));
        let items = items.flat_map(with_variations).filter(|&item| seen.insert(item));
        let mentions = items.flat_map(|item| occurrences_in(module, item));
        let imported = matches!(target, Symbol::Item(_)).then(|| imported_names(module, EVERYWHERE));
        // Only an item can be spelt otherwise, and the text is quicker to read than a declaration.
        let is_spelt = |it: &Occurrence| {
            matches!(it.symbol, Symbol::Item(_)) || name.is_none_or(|name| module.text()[it.range] == **name)
        };
        let mut mentions: Vec<_> = mentions
            .filter(is_spelt)
            .chain(imported.into_iter().flatten())
            .filter(|it| is_namesake(it.symbol))
            .collect();
        mentions.sort_by_key(|it| it.range.start());
        found.extend(mentions.into_iter().map(|occurrence| Found { module, occurrence }));
    }
    found
}
