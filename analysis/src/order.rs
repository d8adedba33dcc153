//! Which declarations depend on which, and an order that visits each after those it depends on.

use rustc_hash::{FxHashMap, FxHashSet};
use salsa::plumbing::AsId;
use shaderd_syntax::Condition;

use crate::conditions::{Configuration, Reach};
use crate::hir::Code;
use crate::inputs::{Db, ItemKind};
use crate::names::{Candidate, Resolver, Target, candidates, roots};
use crate::{Decl, Item, Name, Source, lower};

/// The items that an item mentions. It seldom changes with a keystroke, which spares whatever reads it.
#[salsa::tracked(returns(deref))]
pub(crate) fn dependencies(db: &dyn Db, item: Item) -> Vec<Item> {
    fn mentioned(code: &Code) -> impl Iterator<Item = Item> {
        code.globals.iter().filter_map(|global| global.definition.item())
    }
    // A function cannot be called outside a body, and that error says more than a cycle would.
    let in_head = mentioned(&lower::head(db, item).code).filter(|item| item.label(db).kind != ItemKind::Function);
    in_head.chain(lower::body_of(db, item).into_iter().flat_map(|body| mentioned(&body.code))).collect()
}

/// Each item that `roots` use at any distance, with the position of the item that first led to it.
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

/// The paths that any branch of a declaration may use.
pub(crate) fn mentions(db: &dyn Db, decl: Decl) -> impl Iterator<Item = &Name> {
    let item = decl.variants(db).is_none().then(|| Item::of(db, decl, Configuration::default()));
    let codes = item.into_iter().flat_map(move |item| lower::codes(db, item));
    let exact = codes.flat_map(|code| code.globals.iter().map(|global| &global.path));
    exact.chain(if item.is_some() { &[][..] } else { mentions_in_text(db, decl) })
}

/// [`mentions`], for a query that a keystroke should not run again.
#[salsa::tracked(returns(deref))]
pub(crate) fn mentioned_paths(db: &dyn Db, decl: Decl) -> Vec<Name> {
    mentions(db, decl).cloned().collect()
}

/// Only a variant can be lowered, so these come from the tokens, and may include locals.
#[salsa::tracked(returns(deref))]
fn mentions_in_text(db: &dyn Db, decl: Decl) -> Vec<Name> {
    let paths = decl.variants(db).iter().flat_map(|variants| shaderd_syntax::mentions(&variants.text));
    let mut seen = FxHashSet::default();
    paths
        .map(|path| if let [name] = &path[..] { name.clone() } else { path.join("::").into() })
        .filter(|path| seen.insert(path.clone()))
        .collect()
}

/// What a declaration may use directly, under any flags.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Uses {
    pub decls: Vec<Decl>,
    /// Those that decide its own branches, and what its names mean.
    flags: Vec<Name>,
    /// For each name that is declared only under conditions, when it is.
    pub wanted: Vec<Condition>,
    /// Whether a name may have to be found in the source that it is pasted into.
    lacks_names: bool,
}

impl Uses {
    fn note(&mut self, condition: &Condition) {
        condition.each_flag(&mut |flag, _| {
            // One that stands for arithmetic depends on those in it.
            self.flags.extend(shaderd_syntax::mentions(flag).flatten().chain([flag.clone()]));
        });
    }

    fn add(&mut self, candidates: &[Candidate]) {
        for candidate in candidates {
            self.note(&candidate.guard);
            match &candidate.target {
                Target::Decl(decl) => self.decls.push(*decl),
                Target::Flag(flag, _) => self.flags.push(flag.clone()),
                Target::Unknown => {}
            }
            if candidate.guard == Condition::Always {
                return;
            }
        }
        self.lacks_names = true;
        if !candidates.is_empty() {
            self.wanted.push(Condition::Any(candidates.iter().map(|it| it.guard.clone()).collect()));
        }
    }

    fn of(db: &dyn Db, decl: Decl, scope: Source) -> Self {
        let (mut uses, resolver) = (Self::default(), Resolver::new(db, decl.source(db), Configuration::default()));
        decl.branches(db).iter().for_each(|branch| uses.note(&branch.condition));
        for path in mentions(db, decl).filter(|path| resolver.predeclared(path).is_none()) {
            uses.add(candidates(db, scope, path));
        }
        uses.flags.sort_unstable();
        uses.flags.dedup();
        uses
    }
}

#[salsa::tracked]
pub(crate) fn uses(db: &dyn Db, decl: Decl) -> Uses {
    Uses::of(db, decl, decl.source(db))
}

#[salsa::tracked]
fn uses_in_root(db: &dyn Db, decl: Decl, root: Source) -> Uses {
    Uses::of(db, decl, root)
}

/// The declarations that a source may use, its own included.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// Each after those that it uses.
    pub order: Vec<Decl>,
    /// Those whose [`Reach`] has to be set before any other query runs.
    pub updates: Vec<(Decl, Reach)>,
    /// The longest chain of dependencies.
    pub depth: usize,
}

#[salsa::tracked(no_eq)]
pub(crate) fn plan(db: &dyn Db, source: Source) -> Plan {
    let decls = source.decls(db);
    let visits = FxHashMap::with_capacity_and_hasher(decls.len(), Default::default());
    let mut planner = Planner { db, roots: roots(db, source), visits, open: Vec::new(), plan: Plan::default() };
    decls.iter().for_each(|&decl| planner.visit(decl));
    planner.plan
}

/// Tarjan's algorithm, with its own stack, since chains can be far longer than the call stack allows.
struct Planner<'db> {
    db: &'db dyn Db,
    roots: &'db [Source],
    visits: FxHashMap<Decl, Visit>,
    open: Vec<Decl>,
    plan: Plan,
}

/// A declaration on the way to the one being visited.
struct Frame {
    decl: Decl,
    /// On the open stack.
    position: usize,
    /// Those that are still to be visited.
    used: Vec<Decl>,
    is_recursive: bool,
}

struct Visit {
    /// The earliest position on the open stack that this declaration is known to reach, or `CLOSED`.
    reaches: usize,
    depth: usize,
    /// Counting only the declarations that depend on flags.
    conditional_depth: usize,
    reach: Reach,
}

/// A chain of plain declarations is checked from the bottom up, so it may have any length. One that depends on flags is
/// checked from the top, where they are chosen, and needs stack for each link.
pub(crate) const MAX_CONDITIONAL_DEPTH: usize = 1024;

const CLOSED: usize = usize::MAX;

impl Planner<'_> {
    fn visit(&mut self, start: Decl) {
        if self.visits.contains_key(&start) {
            return;
        }
        let mut path = vec![self.enter(start)];
        while let Some(Frame { decl, position, used, is_recursive }) = path.last_mut() {
            match used.last().copied() {
                Some(next) if !self.visits.contains_key(&next) => path.push(self.enter(next)),
                Some(next) => {
                    *is_recursive |= next == *decl;
                    used.pop();
                    self.absorb(*decl, next);
                }
                None => {
                    if self.visits[decl].reaches == *position {
                        self.close(*position, *is_recursive);
                    }
                    path.pop();
                }
            }
        }
    }

    fn enter(&mut self, decl: Decl) -> Frame {
        let (db, own) = (self.db, uses(self.db, decl));
        // What other sources have found to matter is kept, so that analysing one does not invalidate the next.
        let mut reach = Reach { cycle: None, is_cut_off: false, is_too_deep: false, ..decl.reach(db).clone() };
        reach.uses_root |= own.lacks_names && !self.roots.is_empty();
        let in_roots = self.roots.iter().filter(|_| own.lacks_names).map(|&root| uses_in_root(db, decl, root));
        let mut used = Vec::new();
        for uses in [own].into_iter().chain(in_roots) {
            reach.add_flags(&uses.flags);
            used.extend(&uses.decls);
        }
        self.visits.insert(decl, Visit { reaches: self.open.len(), depth: 0, conditional_depth: 0, reach });
        self.open.push(decl);
        Frame { decl, position: self.open.len() - 1, used, is_recursive: false }
    }

    fn absorb(&mut self, user: Decl, used: Decl) {
        if user != used
            && let [Some(user), Some(used)] = self.visits.get_disjoint_mut([&user, &used])
        {
            (user.reaches, user.depth) = (user.reaches.min(used.reaches), user.depth.max(used.depth + 1));
            user.reach.absorb(&used.reach);
            if !used.reach.is_plain() {
                user.conditional_depth = user.conditional_depth.max(used.conditional_depth + 1);
            }
        }
    }

    /// Closes the declarations from `position` on, which all depend on each other. The first has absorbed the rest.
    fn close(&mut self, position: usize, is_recursive: bool) {
        let (db, group) = (self.db, &self.open[position..]);
        let &Visit { depth, conditional_depth, ref reach, .. } = &self.visits[&group[0]];
        let place = |decl: &Decl| (decl.source(db).as_id(), decl.source(db).placement(db).chunk_of.get(decl).copied());
        let cycle = (group.len() > 1 || is_recursive).then(|| group.iter().copied().min_by_key(place)).flatten();
        let is_too_deep = conditional_depth == MAX_CONDITIONAL_DEPTH + 1;
        let is_cut_off = conditional_depth >= MAX_CONDITIONAL_DEPTH;
        let reach = Reach { cycle, is_cut_off, is_too_deep, ..reach.clone() };
        self.plan.depth = self.plan.depth.max(depth);
        for decl in self.open.drain(position..) {
            self.plan.order.push(decl);
            if *decl.reach(db) != reach {
                self.plan.updates.push((decl, reach.clone()));
            }
            self.visits.insert(decl, Visit { reaches: CLOSED, depth, conditional_depth, reach: reach.clone() });
        }
    }
}
