//! Which code can be reasoned about, given errors, holes and the flags of conditional code.

use shaderd_syntax::{Condition, HOLE, SyntaxKind};

use crate::check::{check_body, check_head};
use crate::conditions::{Choice, Configuration, body_part, is_plain};
use crate::hir::Global;
use crate::inputs::Db;
use crate::names::{Resolver, candidates, pasted, roots};
use crate::order::uses;
use crate::{Decl, Definition, Item, Request, Severity, lower};

/// Whether a function has no errors of its own, and no code that we cannot see.
pub(crate) fn is_sound(db: &dyn Db, item: Item) -> bool {
    let (head, Some(body)) = (lower::head(db, item), lower::body_of(db, item)) else { return false };
    let findings = [
        &head.code.findings,
        &check_head(db, item).checked.findings,
        &body.code.findings,
        &check_body(db, item).findings,
    ];
    let source = item.source(db);
    // A macro can name locals.
    let is_macro = |global: &Global| {
        let mut macros = pasted(db, source).iter().flat_map(|part| &part.value.outline(db).macros);
        macros.any(|it| it.value.0 == global.name)
    };
    let hides_code = |it: &Global| it.definition == Definition::Unknown && (it.path.contains(HOLE) || is_macro(it));
    let includes_code = || {
        let tokens = body_part(db, item).into_iter().flat_map(|part| part.node().descendants());
        tokens.filter_map(|it| it.into_token()).any(|it| it.kind() == SyntaxKind::Directive && it.text().contains('"'))
    };
    let has_includes = source.outline(db).includes.iter().any(|include| matches!(include.value, Request::Include(_)));
    head.code.damage.is_empty()
        && body.code.damage.is_empty()
        && findings.into_iter().flatten().all(|finding| finding.severity != Severity::Error)
        && !body.code.globals.iter().any(hides_code)
        && !(has_includes && includes_code())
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

/// A declaration in every way that its own branches can be combined, unless there are too many. What holds in each of
/// these holds under all flags, as long as it rests only on settled names.
pub(crate) fn variants(db: &dyn Db, decl: Decl) -> Option<Vec<(Configuration, Item)>> {
    const MAX_VARIANTS: usize = 16;
    const MAX_BRANCHES: usize = 64;
    let branches = decl.variants(db).as_ref().map_or(&[][..], |variants| &variants.branches);
    let mut goals = vec![decl.guard(db).clone()];
    for (index, branch) in branches.iter().enumerate() {
        let sides = [branch.condition.clone(), branch.condition.negated()];
        goals =
            goals.iter().flat_map(|goal| sides.iter().map(|side| goal.and(side))).filter(Choice::is_possible).collect();
        if goals.len() > MAX_VARIANTS || index == MAX_BRANCHES {
            return None;
        }
    }
    let base = Configuration::new([], false, roots(db, decl.source(db)).first().copied());
    let variant = |goal: &Condition| {
        let mut choice = Choice::near(base);
        choice.require(goal).then_some(())?;
        uses(db, decl).wanted.iter().for_each(|wanted| _ = choice.require(wanted));
        Some((choice.configuration(), Item::of(db, decl, choice.configuration())))
    };
    goals.iter().map(variant).collect()
}
