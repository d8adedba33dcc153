//! Which code can be reasoned about, given errors, holes and the flags of conditional code.

use shaderd_syntax::{Condition, HOLE, SyntaxKind, may_paste};

use crate::check::{check_body, check_head};
use crate::conditions::{Choice, Configuration, body_part, head_part, is_plain};
use crate::hir::{Code, ExprId, ExprKind, Global};
use crate::inputs::Db;
use crate::names::{Resolver, candidates, providers, roots};
use crate::order::uses;
use crate::{Analysis, Decl, Definition, Item, Name, Severity, Source, lower};

/// Whether a function has no errors of its own, and no code that we cannot see.
pub(crate) fn is_sound(db: &dyn Db, item: Item) -> bool {
    let (head, Some(body)) = (lower::head(db, item), lower::body_of(db, item)) else { return false };
    let findings = [
        &head.code.findings,
        &check_head(db, item).checked.findings,
        &body.code.findings,
        &check_body(db, item).findings,
    ];
    is_legible(db, item)
        && findings.into_iter().flatten().all(|finding| finding.severity != Severity::Error)
        && !body.code.globals.iter().any(|global| hides_code(db, item, global))
}

/// Whether all the statements of a declaration are there, and have been read as they were meant.
pub(super) fn is_legible(db: &dyn Db, item: Item) -> bool {
    let has_includes = !item.source(db).outline(db).includes.is_empty();
    lower::head(db, item).code.damage.is_empty()
        && lower::body_of(db, item).is_none_or(|body| body.code.damage.is_empty())
        && !(has_includes && includes_code(db, item))
}

#[salsa::tracked(returns(copy))]
fn includes_code(db: &dyn Db, item: Item) -> bool {
    let tokens = body_part(db, item).into_iter().flat_map(|part| part.node().descendants());
    tokens.filter_map(|it| it.into_token()).any(|it| it.kind() == SyntaxKind::Directive && may_paste(it.text()))
}

/// Whether a name is a hole or a macro, which can name locals.
pub(super) fn hides_code(db: &dyn Db, user: Item, global: &Global) -> bool {
    global.definition == Definition::Unknown
        && (global.path.contains(HOLE) || is_macro(db, user.source(db), &global.name))
}

fn is_macro(db: &dyn Db, source: Source, name: &Name) -> bool {
    providers(db, source, name).iter().any(|part| part.value.outline(db).defines.contains_key(name))
}

impl Analysis<'_> {
    /// Whether a `#define` has this name, here or in a source that this one is known to be pasted into.
    pub fn is_macro(self, name: &Name) -> bool {
        [self.source()].iter().chain(roots(self.db, self.source())).any(|&scope| is_macro(self.db, scope, name))
    }
}

/// Whether an importer may give a function another body, as naga_oil allows.
pub(super) fn is_virtual(db: &dyn Db, function: Item) -> bool {
    let modifier = head_part(db, function).and_then(|head| head.node().child(SyntaxKind::Modifier));
    modifier.is_some_and(|modifier| modifier.tokens().any(|word| word.text() == "virtual"))
}

/// Whether a name in `user` means the same under all flags, and in every source that this one is pasted into.
pub(crate) fn is_settled(db: &dyn Db, user: Item, global: &Global) -> bool {
    let source = user.source(db);
    match global.definition {
        Definition::Item(_) | Definition::Predeclared(_) if is_plain(db, user.decl(db)) => true,
        Definition::Item(used) => {
            let (decl, reach) = (used.decl(db), used.decl(db).reach(db));
            let mut found = candidates(db, source, &global.path).iter();
            let is_only = found.next().is_some_and(|first| first.guard == Condition::Always || found.next().is_none());
            is_only && reach.is_plain() && decl.variants(db).is_none()
        }
        Definition::Predeclared(_) => {
            Resolver::new(db, source, Configuration::default()).predeclared(&global.path).is_some()
        }
        Definition::Given(..) | Definition::Unknown | Definition::Unresolved => false,
    }
}

/// Whether every name in an expression of `user` is settled.
pub(crate) fn has_settled_names(db: &dyn Db, user: Item, code: &Code, id: ExprId) -> bool {
    code.subtree(id).all(|part| match code[part].kind {
        ExprKind::Global(global, _) => is_settled(db, user, &code[global]),
        _ => true,
    })
}

/// A declaration in every way that its own branches can be combined, unless there are too many. What holds in each of
/// these holds under all flags, as long as it rests only on settled names.
pub(crate) fn variants(db: &dyn Db, decl: Decl) -> Option<Vec<(Configuration, Item)>> {
    const MAX_VARIANTS: usize = 16;
    variants_up_to(db, decl, MAX_VARIANTS)
}

pub(super) fn variants_up_to(db: &dyn Db, decl: Decl, most: usize) -> Option<Vec<(Configuration, Item)>> {
    const MAX_BRANCHES: usize = 64;

    let mut goals = vec![decl.guard(db).clone()];
    for (index, branch) in decl.branches(db).iter().enumerate() {
        let sides = [branch.condition.clone(), branch.condition.negated()];
        goals =
            goals.iter().flat_map(|goal| sides.iter().map(|side| goal.and(side))).filter(Choice::is_possible).collect();
        if goals.len() > most || index == MAX_BRANCHES {
            return None;
        }
    }
    let base = Configuration::new([], false, roots(db, decl.source(db)).first().copied());
    let variant = |goal: &Condition| {
        let mut choice = Choice::near(base);
        if !choice.require(goal) {
            return None;
        }
        uses(db, decl).wanted.iter().for_each(|wanted| _ = choice.require(wanted));
        Some((choice.configuration(), Item::of(db, decl, choice.configuration())))
    };
    goals.iter().map(variant).collect()
}
