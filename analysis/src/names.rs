//! Module scope: what a name means outside any function, and what the directives switch on.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::hir::{Declaration, Filter};
use crate::inputs::{Db, ItemKind, Profile};
use crate::predeclared::Predeclared;
use crate::vocabulary::{Extension, Gate};
use crate::{Item, Module, Name, lower};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Item(Item),
    Predeclared(&'static Predeclared),
    Unresolved,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The first item with each name.
    pub names: FxHashMap<Name, Item>,
    /// Each later item with a name that is taken, and the first.
    pub(crate) duplicates: Vec<(Item, Item)>,
    pub(crate) directives: Vec<Item>,
    /// The directives that follow a declaration.
    pub(crate) late_directives: Vec<Item>,
    pub(crate) overrides: Vec<Item>,
}

#[salsa::tracked(no_eq)]
pub fn scope(db: &dyn Db, module: Module) -> Scope {
    let mut scope = Scope::default();
    let mut declared = false;
    scope.names.reserve(module.items(db).len());
    for &item in module.items(db) {
        let label = item.label(db);
        match label.kind {
            ItemKind::Directive if declared => scope.late_directives.push(item),
            ItemKind::Directive => scope.directives.push(item),
            ItemKind::Override => scope.overrides.push(item),
            _ => {}
        }
        declared |= !matches!(label.kind, ItemKind::Directive | ItemKind::Junk);
        let first = label.name.as_ref().map(|name| *scope.names.entry(name.clone()).or_insert(item));
        scope.duplicates.extend(first.filter(|&first| first != item).map(|first| (item, first)));
    }
    scope.directives.extend(&scope.late_directives);
    scope
}

#[salsa::interned]
struct Symbol<'db> {
    #[returns(copy)]
    module: Module,
    name: Name,
}

/// A query for each name, so that a new declaration invalidates only the code that mentions it.
#[salsa::tracked(returns(copy))]
fn lookup<'db>(db: &'db dyn Db, symbol: Symbol<'db>) -> Option<Item> {
    scope(db, symbol.module(db)).names.get(symbol.name(db)).copied()
}

/// The predeclared names that a module declares again. There are seldom any, which spares the rest a query each.
#[salsa::tracked]
fn shadowed(db: &dyn Db, module: Module) -> FxHashSet<Name> {
    scope(db, module).names.keys().filter(|name| Predeclared::find(name).is_some()).cloned().collect()
}

#[derive(Clone, Copy)]
pub struct Resolver<'db> {
    db: &'db dyn Db,
    module: Module,
    shadowed: &'db FxHashSet<Name>,
}

impl<'db> Resolver<'db> {
    pub fn new(db: &'db dyn Db, module: Module) -> Self {
        Self { db, module, shadowed: shadowed(db, module) }
    }

    pub fn resolve(self, name: &Name) -> Definition {
        match Predeclared::find(name) {
            Some(predeclared) if !self.shadowed.contains(name) => Definition::Predeclared(predeclared),
            _ => lookup(self.db, Symbol::new(self.db, self.module, name))
                .map_or(Definition::Unresolved, Definition::Item),
        }
    }
}

/// What holds throughout a module.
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

#[salsa::tracked]
pub fn environment(db: &dyn Db, module: Module) -> Environment {
    let mut environment =
        Environment { profile: module.options(db).profile, extensions: Vec::new(), filters: Vec::new() };
    for &directive in &scope(db, module).directives {
        let head = lower::head(db, directive);
        environment.filters.extend(&head.code.filters);
        if let Declaration::Enable(extensions) = &head.declaration {
            environment.extensions.extend(extensions.iter().map(|&(extension, _)| extension));
        }
    }
    if environment.extensions.contains(&Extension::SubgroupSizeControl) {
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
