//! Declarations and bindings that no entry point uses.

use rustc_hash::FxHashSet;
use shaderd_syntax::{DirectiveKind, Edit, Fix, SyntaxKind, TextRange, tokens};

use super::is_excused;
use crate::borrowing::{parts_of, paths_in, shares_names};
use crate::check::{Signature, check_head};
use crate::inputs::{Db, ItemKind, Variants};
use crate::names::{is_open, pasted, scope};
use crate::order::uses;
use crate::validate::any_item;
use crate::vocabulary::Stage;
use crate::{Analysis, Decl, Diagnostic, Location, Rule, Source, Word, lower};

/// Whether a function has a stage under some flags.
#[salsa::tracked(returns(copy))]
fn is_entry_point(db: &dyn Db, decl: Decl) -> bool {
    match (decl.head(db), decl.variants(db)) {
        (None, Some(Variants { text, .. })) => {
            let is_stage = |&[(kind, _), (_, word)]: &[(_, TextRange); 2]| {
                kind == SyntaxKind::At && Stage::from_word(&text[word]).is_some()
            };
            Vec::from_iter(tokens(text)).array_windows().any(is_stage)
        }
        _ => lower::head(db, any_item(db, decl)).declaration.has_stage(),
    }
}

#[salsa::tracked(returns(deref))]
pub(crate) fn entry_points(db: &dyn Db, source: Source) -> Vec<Decl> {
    let functions = source.decls(db).iter().filter(|decl| decl.label(db).kind == ItemKind::Function);
    functions.copied().filter(|&decl| is_entry_point(db, decl)).collect()
}

#[derive(PartialEq, Eq)]
struct Unused {
    decl: Decl,
    rule: Rule,
    message: String,
    range: TextRange,
    is_removable: bool,
}

#[salsa::tracked(returns(deref))]
fn unused(db: &dyn Db, source: Source) -> Vec<Unused> {
    let (decls, entries, links) = (source.decls(db), entry_points(db, source), source.links(db));
    let has_macros = pasted(db, source).iter().any(|part| !part.value.outline(db).macros.is_empty());
    if entries.is_empty() || links.has_users || shares_names(db, source) || is_open(db, source) || has_macros {
        return Vec::new();
    }
    let is_root = |decl: &Decl| decl.label(db).name.as_ref().is_none_or(|name| is_excused(name));
    let mut pending: Vec<Decl> = decls.iter().copied().filter(is_root).chain(entries.iter().copied()).collect();
    // What is pasted in can use what is declared here.
    let names = paths_in(db, parts_of(db, source).skip(1));
    pending.extend(names.filter_map(|name| scope(db, source).names.get(name)).flatten());
    let mut used: FxHashSet<Decl> = pending.iter().copied().collect();
    while let Some(user) = pending.pop() {
        pending.extend(uses(db, user).decls.iter().filter(|&&decl| decl.source(db) == source && used.insert(decl)));
    }
    let unused = || decls.iter().copied().filter(|decl| !used.contains(decl));
    let mentioned: FxHashSet<Decl> = unused().flat_map(|decl| &uses(db, decl).decls).copied().collect();
    let describe = |decl: Decl| {
        let (label, item, is_mentioned) = (decl.label(db), any_item(db, decl), mentioned.contains(&decl));
        let name = label.name.as_deref().unwrap_or_default();
        let (rule, message) = match check_head(db, item).signature {
            Signature::Variable(it) if it.space.is_resource() => {
                (Rule::UnusedBinding, format!("no entry point uses `{name}`, so an automatic layout leaves it out"))
            }
            _ if is_mentioned => (Rule::UnusedDeclaration, format!("`{name}` is used only by unused code")),
            _ => (Rule::UnusedDeclaration, format!("`{name}` is never used")),
        };
        // It is an error for the host to set an override that is not declared.
        let is_removable = !is_mentioned && label.kind != ItemKind::Override && decl.variants(db).is_none();
        Unused { decl, rule, message, range: lower::head(db, item).name_range, is_removable }
    };
    let all = unused().filter(|decl| decl.label(db).kind != ItemKind::Directive).map(describe);
    let (bindings, others) = all.partition(|it| it.rule == Rule::UnusedBinding);
    [bindings, others].into_iter().flat_map(first_few).collect()
}

/// The editor is sent all of a file's diagnostics on every keystroke, and generated code can have thousands of these.
fn first_few(mut unused: Vec<Unused>) -> Vec<Unused> {
    const MOST: usize = 32;
    if unused.len() > MOST {
        let more = unused.drain(MOST..).count();
        unused[MOST - 1].message += &format!("\nthe same goes for {more} more below, which are not marked");
    }
    unused
}

impl Analysis<'_> {
    pub(super) fn unused_declarations(self) -> Vec<Diagnostic> {
        let (source, unused) = (self.source(), unused(self.db, self.source()));
        if unused.is_empty() || self.is_module() {
            return Vec::new();
        }
        let placement = source.placement(self.db);
        let present = |it: &Unused| {
            let (chunk, name) =
                (&placement.tree.chunks()[placement.chunk_of[&it.decl]], it.decl.label(self.db).name.as_ref());
            let fix = name.filter(|_| it.is_removable && chunk.markup.is_none());
            let fix = fix.map(|name| Fix::new(format!("Remove `{name}`"), [Edit::replace(chunk.range(), "")]));
            Diagnostic {
                fix,
                ..Diagnostic::new(it.rule, Location { source, range: it.range + chunk.start }, &it.message)
            }
        };
        unused.iter().map(present).collect()
    }

    /// Whether it gives itself a name for others to import it by.
    fn is_module(self) -> bool {
        self.directives().any(|(_, directive)| matches!(directive.kind, DirectiveKind::Module(_)))
    }
}
