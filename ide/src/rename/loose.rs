//! The mentions that analysis does not resolve: in macros, in branches that cannot be active, and after a value of an
//! unknown type. Each is followed if it can only mean what is being renamed, and else stops the rename.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, ItemKind, Link, Location, Name};
use shaderd_syntax::{HOLE, SyntaxKind as K, TextRange, TextSize, declarations};

use super::{Refusal, line};
use crate::cursor::token_before;
use crate::occurrence::occurrences_in;
use crate::symbol::{Symbol, fields};
use crate::unit::Unit;
use crate::words::{Macro, Word, reach, spelt};

pub(super) struct Loose<'a, 'db> {
    pub modules: &'a [Analysis<'db>],
    pub declarations: FxHashSet<Location>,
    /// The mentions that analysis has resolved.
    pub found: &'a FxHashSet<Location>,
    pub old: &'a Name,
    pub new: &'a str,
}

/// Those of the old name in one macro.
#[derive(Default)]
struct Mentions {
    words: Vec<Word>,
    /// Whether some use of the macro makes them mean the renamed, and whether some makes them mean anything else.
    is_meant: bool,
    is_other: bool,
    /// What decides it if nothing uses the macro.
    is_in_scope: bool,
}

impl Loose<'_, '_> {
    pub fn names(&self) -> Result<Vec<Location>, Refusal> {
        let mut places = self.in_macros()?;
        for &module in self.modules {
            let is_inactive = |it: &Word| {
                module.items_touching(it.range).next().is_none()
                    || token_before(module, it.range.end()).is_some_and(|(_, token)| token.kind() != K::Ident)
            };
            let is_field = |it: &Word| it.after == K::Colon && !it.before.is_keyword() && it.before != K::Greater;
            let words = unresolved(module, self.old, self.found).into_iter();
            for word in words.filter(|it| it.is_bare() && !it.is_in_macro && !is_field(it) && is_inactive(it)) {
                if self.is_meant(module, word.range.start()) {
                    places.push(Location { source: module.source(), range: word.range });
                }
            }
        }
        Ok(places)
    }

    pub fn members(&self) -> Result<Vec<Location>, Refusal> {
        let mut places = Vec::new();
        for &module in self.modules {
            let words: Vec<_> = unresolved(module, self.old, self.found).into_iter().filter(Word::is_member).collect();
            if !words.is_empty() || self.found.iter().any(|it| it.source == module.source()) {
                self.check_member_macros(module)?;
            }
            if words.is_empty() {
                continue;
            }
            let sources = reach(module, |_| true);
            // A package that is not at hand has structures of its own, and knows none of ours.
            let has_strangers = module.links().answers.values().any(|link| *link == Link::External);
            if has_strangers || !self.declarations.iter().any(|it| sources.contains(&it.source)) {
                continue;
            }
            if is_builtin_member(self.old) || sources.iter().any(|&it| self.may_have_namesake(module.of(it))) {
                let place = line(module, words[0].range.start());
                return Err(format!("Rename cannot tell which `{}` is meant {place}.", self.old));
            }
            places.extend(words.iter().map(|it| Location { source: module.source(), range: it.range }));
        }
        Ok(places)
    }

    /// A macro may replace the member's name, stand for it, or take it as an argument.
    fn check_member_macros(&self, module: Analysis) -> Result<(), Refusal> {
        let is_passed = || {
            spelt(module, self.old).iter().any(|it| matches!(it.before, K::LParen | K::Comma) && it.after != K::Colon)
        };
        let is_obstacle = |define: &&Macro| {
            let is_selected = || spelt(module, define.name).iter().any(Word::is_member);
            define.name == self.old
                || define.name == self.new
                || define.mentions(self.old).iter().any(|it| it.is_bare() && (it.after == K::Colon || is_selected()))
                || define.selects_parameter() && is_passed()
        };
        Macro::known_in(module).iter().find(is_obstacle).map_or(Ok(()), |it| Err(cannot_follow(it.module, it.range)))
    }

    fn may_have_namesake(&self, module: Analysis) -> bool {
        let members = module.items().flat_map(|item| {
            let named = fields(module, item).iter().enumerate().filter(|(_, field)| field.name == *self.old);
            let is_struct = module.label(item).kind == ItemKind::Struct;
            named.filter(move |_| is_struct).filter_map(move |(index, _)| Symbol::Member(item, index).declared(module))
        });
        module.links().is_open
            || module.text().contains(HOLE)
            || members.into_iter().any(|it| !self.declarations.contains(&it.name))
    }

    /// A macro's names mean what they would where it is used.
    fn in_macros(&self) -> Result<Vec<Location>, Refusal> {
        let bare = |it: &Macro, name| Vec::from_iter(it.mentions(name).into_iter().filter(Word::is_bare));
        let mut macros = FxHashMap::<Location, Mentions>::default();
        for &module in self.modules {
            let known = Macro::known_in(module);
            for define in &known {
                let (olds, has_new) = (bare(define, self.old), !bare(define, self.new).is_empty());
                let is_namesake = define.name == self.old || define.name == self.new;
                if olds.is_empty() && !has_new && !is_namesake {
                    continue;
                }
                let sites = sites(module, define, &known);
                let (meant, others): (Vec<_>, Vec<_>) = sites.into_iter().partition(|&at| self.is_meant(module, at));
                let is_captured = meant.iter().any(|&at| lookup(module, self.new, at).is_some_and(Symbol::is_local));
                let is_opaque = define.body().contains("##") || declarations(define.body()).any(|it| it == self.old);
                let is_clash = has_new || is_captured || is_opaque || define.has_parameter(self.new);
                let is_here = || self.found.iter().any(|it| it.source == module.source());
                if is_namesake && is_here() || !meant.is_empty() && is_clash {
                    return Err(cannot_follow(define.module, define.range));
                }
                let key = Location { source: define.module.source(), range: define.range };
                let it = macros.entry(key).or_insert(Mentions { words: olds, ..Mentions::default() });
                it.is_meant |= !meant.is_empty();
                it.is_other |= !others.is_empty();
                it.is_in_scope |=
                    key.source == module.source() && !is_clash && self.is_declared(module, global(module, self.old));
            }
        }
        let mut places = Vec::new();
        for (Location { source, range }, Mentions { words, is_meant, is_other, is_in_scope }) in macros {
            if is_meant && (is_other || self.modules.iter().all(|it| it.source() != source)) {
                return Err(cannot_follow(self.modules[0].of(source), range));
            } else if is_meant || is_in_scope && !is_other {
                places.extend(words.iter().map(|it| Location { source, range: it.range }));
            }
        }
        Ok(places)
    }

    /// Whether the old name would mean the renamed at an offset.
    fn is_meant(&self, module: Analysis, offset: TextSize) -> bool {
        self.is_declared(module, lookup(module, self.old, offset))
    }

    fn is_declared(&self, module: Analysis, symbol: Option<Symbol>) -> bool {
        let declared = symbol.and_then(|it| it.declared(module));
        declared.is_some_and(|it| self.declarations.contains(&it.name))
    }
}

/// Where a name is written, and analysis does not say what it means.
pub(super) fn unresolved(module: Analysis, name: &str, found: &FxHashSet<Location>) -> Vec<Word> {
    let mut words = spelt(module, name);
    words.retain(|it| !found.contains(&Location { source: module.source(), range: it.range }));
    let items: FxHashSet<_> = words.iter().flat_map(|it| module.items_touching(it.range)).collect();
    let resolved: FxHashSet<_> =
        items.into_iter().flat_map(|it| occurrences_in(module, it)).map(|it| it.range).collect();
    words.retain(|it| !resolved.contains(&it.range));
    words
}

/// Where the code of a module expands a macro, through others too.
fn sites(module: Analysis, define: &Macro, known: &[Macro]) -> Vec<TextSize> {
    let (mut names, mut next) = (vec![define.name], 0);
    while let Some(&name) = names.get(next) {
        for outer in known.iter().filter(|it| it.body().contains(name.as_str()) && !it.mentions(name).is_empty()) {
            if !names.contains(&outer.name) {
                names.push(outer.name);
            }
        }
        next += 1;
    }
    names.iter().flat_map(|name| spelt(module, name)).filter(|it| !it.is_in_macro).map(|it| it.range.start()).collect()
}

fn lookup(module: Analysis, name: &str, offset: TextSize) -> Option<Symbol> {
    match module.items_at(offset).next_back().filter(|&item| module.start_of(item) <= offset) {
        Some(item) => Symbol::lookup(Unit::at(module, item, offset), name, offset),
        None => global(module, name),
    }
}

fn global(module: Analysis, name: &str) -> Option<Symbol> {
    Symbol::of_definition(module.resolve(&name.into()))
}

fn is_builtin_member(name: &str) -> bool {
    let is_swizzle = |letters: &str| name.len() <= 4 && name.chars().all(|it| letters.contains(it));
    is_swizzle("xyzw") || is_swizzle("rgba") || matches!(name, "fract" | "whole" | "exp" | "old_value" | "exchanged")
}

fn cannot_follow(module: Analysis, define: TextRange) -> Refusal {
    format!("Rename cannot keep the meaning of the macro {}.", line(module, define.start()))
}
