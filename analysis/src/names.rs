//! Module scope: what a name means outside any function, and what the directives switch on.

mod imports;
mod lookup;
mod pasted;

pub(crate) use imports::{ImportProblem, broken_imports};
pub use lookup::{Candidate, Target};
pub(crate) use lookup::{candidates, imported, modules_at, similar_in_scope, visible_names};
pub(crate) use pasted::{includes_too_deeply, pasted, providers};
use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_syntax::{FlagValue, is_hole};
use smallvec::SmallVec;

use crate::builtins::Builtin;
use crate::conditions::Configuration;
use crate::hir::{Declaration, Filter};
use crate::inputs::{Db, ItemKind, Profile};
use crate::predeclared::{Meaning, Predeclared};
use crate::types::Scalar;
use crate::vocabulary::{Extension, Gate};
use crate::{Decl, Item, Link, Name, Request, Source, Word, lower};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Item(Item),
    Predeclared(&'static Predeclared),
    /// A number that the host puts here, from a flag that the settings give.
    Given(Scalar, i64),
    /// It may well mean something, but we cannot see what.
    Unknown,
    Unresolved,
}

impl Definition {
    pub fn item(self) -> Option<Item> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    pub fn builtin(self) -> Option<Builtin> {
        if let Self::Predeclared(&Predeclared { meaning: Meaning::Function(builtin), .. }) = self {
            Some(builtin)
        } else {
            None
        }
    }
}

/// What one source declares.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub names: FxHashMap<Name, SmallVec<[Decl; 1]>>,
    pub directives: Vec<Decl>,
    /// The directives that follow a declaration.
    pub late_directives: Vec<Decl>,
    pub overrides: Vec<Decl>,
    /// Whether a hole may declare more.
    pub has_hole: bool,
}

#[salsa::tracked(no_eq)]
pub(crate) fn scope(db: &dyn Db, source: Source) -> Scope {
    let mut scope = Scope::default();
    let mut declared = false;
    scope.names.reserve(source.decls(db).len());
    for &decl in source.decls(db) {
        let label = decl.label(db);
        match label.kind {
            ItemKind::Directive if declared => scope.late_directives.push(decl),
            ItemKind::Directive => scope.directives.push(decl),
            ItemKind::Override => scope.overrides.push(decl),
            _ => {}
        }
        declared |= !matches!(label.kind, ItemKind::Directive | ItemKind::Junk | ItemKind::Hole);
        match &label.name {
            Some(name) if !is_hole(name) => scope.names.entry(name.clone()).or_default().push(decl),
            name => scope.has_hole |= name.is_some() || label.kind == ItemKind::Hole,
        }
    }
    scope.directives.extend(&scope.late_directives);
    scope
}

/// The sources in whose scope this one is checked, if it shares a namespace with any other.
#[salsa::tracked(returns(deref))]
pub(crate) fn roots(db: &dyn Db, source: Source) -> Vec<Source> {
    match &source.links(db).contexts[..] {
        [] if pasted(db, source).len() > 1 => vec![source],
        contexts => contexts.to_vec(),
    }
}

/// A source, and every other that may share its namespace.
fn neighbours(db: &dyn Db, source: Source) -> impl Iterator<Item = Source> {
    [source].into_iter().chain(roots(db, source).iter().flat_map(|&root| pasted(db, root)).map(|part| part.value))
}

/// What a source's resolver needs for every name.
#[derive(PartialEq, Eq)]
struct Surroundings {
    /// The predeclared names that may mean something else. There are seldom any, which spares the rest a query each.
    shadowed: FxHashSet<Name>,
    is_open: bool,
}

#[salsa::tracked]
fn surroundings(db: &dyn Db, source: Source) -> Surroundings {
    let hides_names = |part: Source| {
        let (outline, links) = (part.outline(db), part.links(db));
        let is_lost = |request: &Request| matches!(links.answer(request), Link::Missing | Link::External);
        let wildcards = outline
            .imports
            .get("*")
            .into_iter()
            .flatten()
            .map(|it| Request::Module(it.value[..it.value.len() - 1].to_vec()));
        let includes = outline.includes.iter().map(|include| include.value.clone()).filter(|request| match request {
            // A module is used through its name. If nothing is, this was meant as an include.
            Request::Module(path) => !outline
                .requests
                .iter()
                .any(|it| matches!(it, Request::Module(other) if other.len() > 1 && other[0] == path[0])),
            Request::Include(_) => true,
        });
        links.is_open || scope(db, part).has_hole || wildcards.chain(includes).any(|request| is_lost(&request))
    };
    let names =
        [source].into_iter().chain(source.links(db).contexts.iter().copied()).flat_map(|it| lookup::each_name(db, it));
    Surroundings {
        shadowed: names.filter(|name| Predeclared::find(name).is_some()).cloned().collect(),
        is_open: neighbours(db, source).any(hides_names) || includes_too_deeply(db, source),
    }
}

/// Whether text that we cannot see shares the namespace of a source.
pub(crate) fn is_open(db: &dyn Db, source: Source) -> bool {
    surroundings(db, source).is_open
}

#[derive(Clone, Copy)]
pub(crate) struct Resolver<'db> {
    pub db: &'db dyn Db,
    source: Source,
    configuration: Configuration,
    surroundings: &'db Surroundings,
}

impl<'db> Resolver<'db> {
    pub fn new(db: &'db dyn Db, source: Source, configuration: Configuration) -> Self {
        Self { db, source, configuration, surroundings: surroundings(db, source) }
    }

    /// What a name is if no source can have declared it.
    pub fn predeclared(self, name: &Name) -> Option<&'static Predeclared> {
        Predeclared::find(name).filter(|_| !self.surroundings.shadowed.contains(name))
    }

    /// `path` is a name, or several joined by `::`.
    pub fn resolve(self, path: &Name) -> Definition {
        if let Some(predeclared) = self.predeclared(path) {
            return Definition::Predeclared(predeclared);
        }
        let scopes = [self.source].into_iter().chain(self.configuration.root);
        let mut found = scopes.flat_map(|scope| candidates(self.db, scope, path));
        match found.find(|candidate| self.configuration.satisfies(&candidate.guard)).map(|candidate| &candidate.target)
        {
            Some(&Target::Decl(decl)) => Definition::Item(Item::of(self.db, decl, self.configuration)),
            Some(&Target::Flag(ref flag, scalar)) => match self.configuration.given(flag) {
                Some(FlagValue::Int(value)) if scalar.is_float() || scalar.range().contains(&value.into()) => {
                    Definition::Given(scalar, value)
                }
                _ => Definition::Unknown,
            },
            Some(Target::Unknown) => Definition::Unknown,
            None => match Predeclared::find(path) {
                Some(predeclared) => Definition::Predeclared(predeclared),
                None if self.surroundings.is_open => Definition::Unknown,
                None => Definition::Unresolved,
            },
        }
    }
}

/// What holds throughout a source.
#[derive(Debug, PartialEq, Eq)]
pub struct Environment {
    pub profile: Profile,
    pub extensions: Vec<Extension>,
    pub filters: Vec<Filter>,
}

impl Environment {
    pub fn allows(&self, gate: Gate) -> bool {
        match gate {
            Gate::Enable(extension) => self.extensions.contains(&extension),
            Gate::Wgpu => self.profile == Profile::Wgpu,
        }
    }
}

/// A directive under a condition counts as if it had none, since some choice of flags then makes it so.
#[salsa::tracked]
pub(crate) fn environment(db: &dyn Db, source: Source) -> Environment {
    let mut environment =
        Environment { profile: source.options(db).profile, extensions: Vec::new(), filters: Vec::new() };
    for part in neighbours(db, source) {
        environment.extensions.extend(part.outline(db).enables.iter().filter_map(|name| Extension::from_word(name)));
        for &directive in &scope(db, part).directives {
            let head = lower::head(db, Item::of(db, directive, Configuration::default()));
            environment.filters.extend(&head.code.filters);
            if let Declaration::Enable(extensions) = &head.declaration {
                environment.extensions.extend(extensions.iter().map(|&(extension, _)| extension));
            }
        }
    }
    if surroundings(db, source).is_open {
        environment.extensions.extend(Extension::ALL);
    } else if environment.extensions.contains(&Extension::SubgroupSizeControl) {
        environment.extensions.push(Extension::Subgroups);
    }
    match environment.profile {
        Profile::Wgpu => environment.extensions.extend(Extension::IMPLICIT_IN_WGPU),
        Profile::WebGpu => environment.extensions.retain(|&extension| !Gate::Enable(extension).is_wgpu()),
    }
    environment.extensions.sort();
    environment.extensions.dedup();
    environment
}
