//! Everything that a name may mean in a source, under any flags: through pasted sources, imports and wildcards.

use shaderd_syntax::{Condition, is_hole};

use super::{pasted, providers, scope};
use crate::inputs::Db;
use crate::outline::{Guarded, HOST_CONSTANTS};
use crate::types::Scalar;
use crate::{Decl, Link, Name, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub guard: Condition,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Decl(Decl),
    /// The value of a flag, as a number of this type.
    Flag(Name, Scalar),
    Unknown,
}

#[salsa::interned]
struct Symbol<'db> {
    #[returns(copy)]
    source: Source,
    path: Name,
}

/// The first whose guard holds is the one meant. `path` is a name, or several joined by `::`.
pub(crate) fn candidates<'db>(db: &'db dyn Db, source: Source, path: &Name) -> &'db [Candidate] {
    lookup(db, Symbol::new(db, source, path))
}

/// A query for each name, so that a new declaration invalidates only the code that mentions it.
#[salsa::tracked(returns(deref))]
fn lookup<'db>(db: &'db dyn Db, symbol: Symbol<'db>) -> Vec<Candidate> {
    let (source, path) = (symbol.source(db), symbol.path(db));
    if is_hole(path) {
        return vec![Candidate { guard: Condition::Always, target: substitution(path).unwrap_or(Target::Unknown) }];
    }
    let mut search = Search::new(db);
    match path.contains("::") {
        true => search.qualified(source, &path.split("::").map(Name::new).collect::<Vec<_>>()),
        false => search.name(source, path, &Condition::Always),
    }
    search.found
}

/// `#COUNT`, `#{COUNT}` or `#{COUNT}u`
fn substitution(text: &str) -> Option<Target> {
    let inside = text.strip_prefix('#')?;
    let (flag, suffix) = inside.strip_prefix('{').map_or(Some((inside, "")), |braced| braced.split_once('}'))?;
    let scalar = match suffix {
        "" => Scalar::AbstractInt,
        "." | ".0" => Scalar::AbstractFloat,
        "i" => Scalar::I32,
        "u" => Scalar::U32,
        "f" => Scalar::F32,
        _ => return None,
    };
    Some(Target::Flag(flag.into(), scalar))
}

struct Search<'db> {
    db: &'db dyn Db,
    pub found: Vec<Candidate>,
    /// The names that are being looked for, so that modules which import from each other end the search.
    open: Vec<(Source, Name)>,
    steps: u32,
}

impl<'db> Search<'db> {
    pub fn new(db: &'db dyn Db) -> Self {
        Self { db, found: Vec::with_capacity(1), open: Vec::new(), steps: 256 }
    }

    fn add(&mut self, guard: Condition, target: Target) {
        self.found.push(Candidate { guard, target });
    }

    fn name(&mut self, source: Source, name: &Name, outer: &Condition) {
        let (db, key) = (self.db, (source, name.clone()));
        if self.steps == 0 || self.open.contains(&key) {
            return;
        }
        self.steps -= 1;
        self.open.push(key);
        let providers = providers(db, source, name);
        let parts = || providers.iter().map(|part| (part.value, outer.and(&part.guard)));
        for (part, guard) in parts() {
            for &decl in scope(db, part).names.get(name).into_iter().flatten() {
                self.add(guard.and(decl.guard(db)), Target::Decl(decl));
            }
        }
        for (part, guard) in parts() {
            let outline = part.outline(db);
            for import in outline.imports.get(name).into_iter().flatten() {
                let guard = guard.and(&import.guard);
                // The import itself has the error, not each use.
                if !self.item(part, &import.value, &guard) && !part.links(db).leads_somewhere(&import.value) {
                    self.add(guard, Target::Unknown);
                }
            }
            for wildcard in outline.imports.get("*").into_iter().flatten() {
                let path = [&wildcard.value[..wildcard.value.len() - 1], std::slice::from_ref(name)].concat();
                if matches!(part.links(db).module(&path[..path.len() - 1]), Link::Module(_)) {
                    self.item(part, &path, &guard.and(&wildcard.guard));
                }
            }
            for &define in outline.defines.get(name).into_iter().flatten() {
                self.add(guard.and(&outline.macros[define].guard), Target::Unknown);
            }
        }
        self.open.pop();
    }

    fn qualified(&mut self, source: Source, path: &[Name]) {
        let Some(imports) = source.outline(self.db).imports.get(&path[0]) else {
            self.item(source, path, &Condition::Always);
            return;
        };
        for import in imports {
            let full = [&import.value[..], &path[1..]].concat();
            if !self.item(source, &full, &import.guard) && !source.links(self.db).leads_somewhere(&import.value) {
                self.add(import.guard.clone(), Target::Unknown);
            }
        }
    }

    /// Looks for the item at a path as `source` writes it. Returns whether there may be one.
    pub fn item(&mut self, source: Source, path: &[Name], guard: &Condition) -> bool {
        let (before, Some((name, module))) = (self.found.len(), path.split_last()) else { return false };
        match (module, source.links(self.db).module(module)) {
            ([package], _) if package == HOST_CONSTANTS => {
                self.add(guard.clone(), Target::Flag(name.clone(), Scalar::AbstractInt))
            }
            (_, Link::Module(claimants)) => {
                claimants.iter().for_each(|&module| self.name(module, name, guard));
                if self.found.len() == before && claimants.iter().any(|&module| scope(self.db, module).has_hole) {
                    self.add(guard.clone(), Target::Unknown);
                }
            }
            (_, &Link::Pasted(module)) => self.name(module, name, guard),
            (_, Link::External) => self.add(guard.clone(), Target::Unknown),
            (_, Link::Missing) => {}
        }
        self.found.len() > before
    }
}

/// Every name that a source declares, imports or has pasted in. Some come more than once.
pub(super) fn each_name(db: &dyn Db, source: Source) -> impl Iterator<Item = &Name> {
    pasted(db, source).iter().flat_map(move |&Guarded { value: part, .. }| {
        let outline = part.outline(db);
        let wildcards = outline.imports.get("*").into_iter().flatten().flat_map(move |wildcard| {
            match part.links(db).module(&wildcard.value[..wildcard.value.len() - 1]) {
                Link::Module(modules) => &modules[..],
                _ => &[],
            }
        });
        let declared =
            [part].into_iter().chain(wildcards.copied()).flat_map(move |module| scope(db, module).names.keys());
        declared.chain(outline.imports.keys().filter(|name| *name != "*")).chain(outline.defines.keys())
    })
}

/// In order. They include the names of imported modules.
#[salsa::tracked(returns(deref))]
pub(crate) fn visible_names(db: &dyn Db, source: Source) -> Vec<Name> {
    let scopes = [source].into_iter().chain(source.links(db).contexts.first().copied());
    let mut names: Vec<Name> = scopes.flat_map(|scope| each_name(db, scope)).cloned().collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The names that `name` is most likely a slip for. In a large scope, those are its neighbours in alphabetical order.
pub(crate) fn similar_in_scope<'db>(db: &'db dyn Db, source: Source, name: &str) -> &'db [Name] {
    const AROUND: usize = 256;
    let names = visible_names(db, source);
    let position = names.partition_point(|other| other.as_str() < name);
    &names[position.saturating_sub(AROUND)..names.len().min(position + AROUND)]
}

/// The modules that a qualifier, such as `a::b` of `a::b::c`, means in a source.
pub(crate) fn modules_at(db: &dyn Db, source: Source, qualifier: &[Name]) -> Vec<Source> {
    let imports = source.outline(db).imports.get(&qualifier[0]);
    let expanded =
        imports.map(|imports| imports.iter().map(|import| [&import.value[..], &qualifier[1..]].concat()).collect());
    let paths: Vec<Vec<Name>> = expanded.unwrap_or_else(|| vec![qualifier.to_vec()]);
    paths.iter().flat_map(|path| source.links(db).module(path).sources()).copied().collect()
}

/// What an import of `path` in a source may mean.
pub(crate) fn imported(db: &dyn Db, source: Source, path: &[Name]) -> Vec<Candidate> {
    let mut search = Search::new(db);
    search.item(source, path, &Condition::Always);
    search.found
}
