//! The names that pasted text leaves to its includers, and that this one does not supply.
//!
//! The pasted source has no error if any includer supplies them. Only what holds under all flags is looked at, or under
//! those of the settings if there are any.

use rustc_hash::FxHashSet;
use shaderd_syntax::{Condition, DirectiveKind, TextRange};

use crate::conditions::{Configuration, active_at, exact_configurations};
use crate::finding::Span;
use crate::hir::{Declaration, ExprKind};
use crate::inputs::{Db, ItemKind};
use crate::names::{Candidate, Target, candidates, is_open, pasted, roots};
use crate::predeclared::Predeclared;
use crate::{Analysis, Decl, Diagnostic, Item, Link, Location, Name, Related, Request, Rule, Source, lower};

/// The names that a declaration uses outside its branches.
fn certain_uses(db: &dyn Db, decl: Decl) -> impl Iterator<Item = (&Name, Span)> {
    let item = Item::of(db, decl, Configuration::default());
    let uses = lower::codes(db, item).flat_map(|code| {
        code.expr_ids().filter_map(move |id| match code[id].kind {
            ExprKind::Global(global, _) => Some((&code[global].path, code.word(id)?.1)),
            _ => None,
        })
    });
    let is_certain = move |range| active_at(db, decl, range) == decl.guard(db);
    uses.filter(move |&(_, range)| is_certain(range)).map(move |(path, range)| (path, Span { item, range }))
}

/// Each with whether it is surely no local. Without ranges, so that a keystroke seldom changes them.
#[salsa::tracked(returns(deref))]
fn certain_paths(db: &dyn Db, decl: Decl) -> Vec<(Name, bool)> {
    let mut seen = FxHashSet::default();
    let paths = certain_uses(db, decl).map(|(path, _)| path).filter(|&path| seen.insert(path));
    let paths = paths.filter(|path| Predeclared::find(path).is_none());
    paths.map(|path| (path.clone(), !is_in_a_branch(db, decl, path))).collect()
}

/// Whether the linker takes a pasted declaration that nothing names.
fn is_always_linked(db: &dyn Db, decl: Decl) -> bool {
    let declaration = &lower::head(db, Item::of(db, decl, Configuration::default())).declaration;
    declaration.has_stage()
        || matches!(declaration, Declaration::ConstAssert(_))
        || decl.label(db).kind == ItemKind::Override
}

/// Each name once, with a pasted declaration that `source` needs and that uses it.
#[salsa::tracked(returns(deref))]
fn unmet_names(db: &dyn Db, source: Source) -> Vec<(Name, Decl)> {
    let flags = exact_configurations(db, source).first().copied();
    let holds = |guard: &Condition| flags.map_or(*guard == Condition::Always, |flags| flags.satisfies(guard));
    let parts: FxHashSet<_> = pasted(db, source).iter().map(|part| part.value).collect();
    let active = pasted(db, source).iter().filter(|part| holds(&part.guard));
    let decls = active.flat_map(|part| part.value.decls(db)).copied().filter(|decl| holds(decl.guard(db)));
    let mut pending: Vec<_> = decls.filter(|&decl| decl.source(db) == source || is_always_linked(db, decl)).collect();
    let (mut seen, mut unmet) = (FxHashSet::from_iter(pending.iter().copied()), Vec::new());
    while let Some(decl) = pending.pop() {
        let scopes = || [decl.source(db), source].into_iter().chain(roots(db, source).iter().copied());
        let meanings = |path| scopes().map(|it| candidates(db, it, path)).find(|it| !it.is_empty()).unwrap_or_default();
        let paths = certain_paths(db, decl);
        // A macro may declare locals, or ignore its arguments.
        if paths.iter().flat_map(|(path, _)| meanings(path)).any(|it| it.target == Target::Unknown) {
            continue;
        }
        for (path, _) in paths.iter().filter(|(_, is_global)| *is_global) {
            match meanings(path) {
                [] if decl.source(db) != source => unmet.push((path.clone(), decl)),
                &[Candidate { target: Target::Decl(used), .. }] if holds(used.guard(db)) => {
                    pending.extend((parts.contains(&used.source(db)) && seen.insert(used)).then_some(used))
                }
                _ => {}
            }
        }
    }
    unmet.sort_by(|a, b| a.0.cmp(&b.0));
    unmet.dedup_by(|a, b| a.0 == b.0);
    unmet
}

/// If so, it may be a local that the branch declares.
fn is_in_a_branch(db: &dyn Db, decl: Decl, name: &str) -> bool {
    decl.variants(db).iter().any(|it| it.branches.iter().any(|branch| it.text[branch.range].contains(name)))
}

impl Analysis<'_> {
    /// Each is on the directive that brings the text in, and is related to the use of the name.
    pub(crate) fn unmet_name_diagnostics(self) -> Vec<Diagnostic> {
        let (db, source) = (self.db, self.source());
        let unmet = if pasted(db, source).len() > 1 && !is_open(db, source) { unmet_names(db, source) } else { &[] };
        // A declaration may have been lost to a syntax error.
        let is_damaged = |part: Source| self.tree_of(part).chunks().iter().any(|chunk| !chunk.errors.is_empty());
        if unmet.is_empty() || pasted(db, source).iter().any(|part| is_damaged(part.value)) {
            return Vec::new();
        }
        let diagnostic = |(name, decl): &(Name, Decl)| {
            let (_, span) = certain_uses(db, *decl).find(|(path, _)| *path == name)?;
            let location = Location { source, range: self.directive_pasting(decl.source(db)).unwrap_or_default() };
            let message = format!("the included code needs `{name}`, which this shader does not declare");
            let related = vec![Related { location: self.locate(span), message: "used here".into() }];
            Some(Diagnostic { related, ..Diagnostic::new(Rule::UnresolvedName, location, message) })
        };
        unmet.iter().filter_map(diagnostic).collect()
    }

    /// Nothing for a prelude.
    fn directive_pasting(self, part: Source) -> Option<TextRange> {
        let leads_there = |request: Request| match *self.links().answer(&request) {
            Link::Pasted(included) => pasted(self.db, included).iter().any(|it| it.value == part),
            _ => false,
        };
        let (start, directive) = self.directives().find(|(_, directive)| match &directive.kind {
            DirectiveKind::Include(path) => leads_there(Request::Include(path.clone())),
            DirectiveKind::Import(imports) => {
                imports.iter().any(|it| leads_there(Request::Module(it.path.iter().map(|it| it.0.clone()).collect())))
            }
            _ => false,
        })?;
        Some(directive.range + start)
    }
}

impl Diagnostic {
    /// For an unknown name that pasted text uses: that use.
    pub fn pasted_use(&self) -> Option<Location> {
        let used = self.related.first().filter(|_| self.rule == Rule::UnresolvedName)?.location;
        (used.source != self.location.source).then_some(used)
    }
}
