//! Which conditions an error may depend on, and whether it is gone under others.

use rustc_hash::FxHashSet;
use shaderd_syntax::{Condition, TextRange, declarations};

use super::Branch;
use crate::check::{Checked, Role, Signature, check_body, check_head};
use crate::finding::Finding;
use crate::hir::{Code, Declaration, ExprId, ExprKind, Global};
use crate::inputs::{Db, ItemKind};
use crate::names::{Definition, candidates};
use crate::types::Contents;
use crate::validate::{effect_findings, typing_findings};
use crate::{Decl, Item, Name, Rule, Severity, lower};

/// An error, and the code around it.
pub(super) struct Site<'db> {
    db: &'db dyn Db,
    item: Item,
    finding: Finding,
    /// The expression that it is in, or its own range if nothing around it bears on it. `None` if it is in another declaration.
    hull: Option<TextRange>,
    is_effect: bool,
}

fn codes(db: &dyn Db, item: Item) -> impl Iterator<Item = (&Code, &Checked)> {
    let body = lower::body_of(db, item).map(|body| (&body.code, check_body(db, item)));
    [(&lower::head(db, item).code, &check_head(db, item).checked)].into_iter().chain(body)
}

fn branches(db: &dyn Db, decl: Decl) -> impl Iterator<Item = (&Branch, &str)> {
    decl.variants(db)
        .iter()
        .flat_map(|variants| variants.branches.iter().map(|branch| (branch, &variants.text[branch.range])))
}

impl<'db> Site<'db> {
    pub fn new(db: &'db dyn Db, item: Item, finding: &Finding) -> Self {
        let range = finding.span.range;
        let hull = (finding.span.item.decl(db) == item.decl(db)).then(|| {
            if finding.rule == Rule::UnresolvedName {
                return range;
            }
            let statement = lower::body_of(db, item).and_then(|body| body.block.simple_statement_at(range));
            let around = codes(db, item)
                .flat_map(|(code, _)| &code.exprs)
                .map(|expr| expr.range)
                .filter(|it| it.contains_range(range));
            around.chain(statement).fold(range, TextRange::cover)
        });
        Self { db, item, finding: finding.clone(), hull, is_effect: !typing_findings(db, item).contains(finding) }
    }

    pub fn own_range(&self) -> Option<TextRange> {
        self.hull.map(|_| self.finding.span.range)
    }

    fn findings_here(&self, item: Item) -> impl Iterator<Item = Finding> {
        let findings = if self.is_effect { effect_findings(self.db, item) } else { typing_findings(self.db, item) };
        let (decl, range) = (self.finding.span.item.decl(self.db), self.finding.span.range);
        findings.into_iter().filter(move |other| {
            let is_comparable = other.rule == self.finding.rule || other.severity == Severity::Error;
            is_comparable && other.span.item.decl(self.db) == decl && other.span.range.intersect(range).is_some()
        })
    }

    pub fn persists_in(&self, item: Item) -> bool {
        self.findings_here(item).any(|other| other.message == self.finding.message)
    }

    /// An error also goes away when another makes its types unknown, or garbles its code. That is no cure.
    pub fn is_cured_in(&self, item: Item) -> bool {
        item != self.item
            && self.findings_here(item).next().is_none()
            && self.blindness(item) <= self.blindness(self.item)
    }

    /// How much of the code here cannot be judged.
    fn blindness(&self, item: Item) -> usize {
        let (db, hull) = (self.db, self.hull.unwrap_or_default());
        let unknowns = |item| match &check_head(db, item).signature {
            Signature::Function(it) => {
                it.parameters.iter().map(|input| input.ty).chain(it.result).filter(|ty| ty.is_unknown()).count()
            }
            _ => 0,
        };
        let in_code = |(code, checked): (&Code, &Checked)| {
            let in_expr = |id: ExprId| match (code.definition(id), checked[id].role) {
                (Some(Definition::Item(callee)), Role::Name) => unknowns(callee),
                (_, role) => usize::from(
                    !matches!(role, Role::Name | Role::Nothing) && checked[id].ty.contents() == Contents::UNKNOWN,
                ),
            };
            code.exprs_within(hull).map(in_expr).sum::<usize>() + code.damage.len()
        };
        let result = matches!(&check_head(db, item).signature, Signature::Function(it) if it.result.is_some_and(|ty| ty.is_unknown()));
        codes(db, item).map(in_code).sum::<usize>() + usize::from(result && self.finding.rule == Rule::TypeMismatch)
    }

    /// The conditions that may be why the error shows in `item`, the likeliest first.
    pub fn suspects(&self, item: Item) -> Vec<Condition> {
        let (db, decl) = (self.db, item.decl(self.db));
        let mut search = Search::new(db);
        let own = || branches(db, decl);
        match (self.finding.rule, self.hull) {
            (Rule::Syntax, Some(hull)) => {
                let damage =
                    codes(db, item).flat_map(|(code, _)| &code.damage).filter(|it| it.intersect(hull).is_some());
                let damage = damage.fold(hull, |all, &range| all.cover(range));
                let is_unbalanced = |text: &str| text.matches('{').count() != text.matches('}').count();
                let involved =
                    own().filter(|(branch, text)| branch.range.intersect(damage).is_some() || is_unbalanced(text));
                search.found.extend(involved.map(|(branch, _)| branch.condition.clone()));
            }
            (_, Some(hull)) if !self.is_effect && is_about_an_expression(self.finding.rule) => {
                search.around(item, hull)
            }
            _ => {
                search.around(item, self.hull.unwrap_or_default());
                search.found.extend(
                    own().chain(branches(db, self.finding.span.item.decl(db))).map(|(it, _)| it.condition.clone()),
                );
                let flags = decl
                    .reach(db)
                    .flags
                    .iter()
                    .filter(|_| self.is_effect || self.hull.is_none_or(|hull| in_head(db, item, hull)));
                search.found.extend(flags.cloned().map(Condition::IsSet));
            }
        }
        let mut seen = FxHashSet::default();
        search.found.retain(|suspect| *suspect != Condition::Always && seen.insert(suspect.clone()));
        search.found
    }
}

/// An item's declaration under each other choice of flags, or of includer, that may change the code in `range`.
pub(crate) fn variations(db: &dyn Db, item: Item, range: TextRange) -> Vec<Item> {
    const MAX_VARIATIONS: usize = 32;
    let (decl, mut search) = (item.decl(db), Search::new(db));
    search.around(item, range);
    let others = super::neighbours(db, decl, item.configuration(db), super::active_at(db, decl, range), search.found);
    let mut seen = FxHashSet::from_iter([item]);
    others.map(|other| Item::of(db, decl, other)).filter(|&other| seen.insert(other)).take(MAX_VARIATIONS).collect()
}

fn in_head(db: &dyn Db, item: Item, range: TextRange) -> bool {
    lower::body_of(db, item).is_none_or(|body| range.start() < body.block.range.start())
}

/// Whether only the types and values that flow into a statement decide it.
fn is_about_an_expression(rule: Rule) -> bool {
    use Rule::*;
    !matches!(
        rule,
        DuplicateName | Cycle | ControlFlow | MissingReturn | InvalidSwitch | UnreachableCode | InvalidDeclaration
    ) && !matches!(rule, Attribute | Binding | EntryPoint | Interface | AddressSpace | InvalidType)
}

/// Follows what flows into some code, through locals and through the heads of other declarations.
struct Search<'db> {
    db: &'db dyn Db,
    /// The locals, members and globals that are named on the way.
    words: FxHashSet<&'db str>,
    found: Vec<Condition>,
}

impl<'db> Search<'db> {
    fn new(db: &'db dyn Db) -> Self {
        Self { db, words: FxHashSet::default(), found: Vec::new() }
    }

    fn around(&mut self, item: Item, hull: TextRange) {
        const MAX_ITEMS: usize = 64;
        let db = self.db;
        let mut ranges = vec![hull];
        if let Declaration::Function(function) = &lower::head(db, item).declaration {
            ranges.extend(function.result.as_ref().map(|result| result.range));
        }
        let (mut used, mut next, mut called) = (Vec::new(), 0, FxHashSet::default());
        while let Some(&range) = ranges.get(next) {
            for (code, id) in codes(db, item).flat_map(|(code, _)| code.exprs_within(range).map(move |id| (code, id))) {
                self.words.extend(code.word(id).map(|(word, _)| word.as_str()));
                match code[id].kind {
                    ExprKind::Local(local) if !ranges.contains(&code[local].range) => ranges.push(code[local].range),
                    ExprKind::Global(global, _) => self.global(item, &code[global], &mut used),
                    ExprKind::Call(callee, _) if next == 0 => {
                        called.extend(code.definition(callee).and_then(Definition::item))
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        let touches =
            |branch: &Branch| ranges.iter().any(|range| range.intersect(branch.range).is_some_and(|it| !it.is_empty()));
        let own = branches(db, item.decl(db)).filter(|(branch, text)| touches(branch) || self.declares_a_word(text));
        self.found.splice(0..0, own.map(|(branch, _)| branch.condition.clone()).collect::<Vec<_>>());

        for position in 0..MAX_ITEMS {
            let Some(&other) = used.get(position) else { break };
            let by_member = other.label(db).kind == ItemKind::Struct && !called.contains(&other);
            let in_head = branches(db, other.decl(db))
                .filter(|(branch, _)| other.decl(db).head(db).is_none() && in_head(db, other, branch.range));
            let involved: Vec<_> = in_head.filter(|(_, text)| !by_member || self.declares_a_word(text)).collect();
            self.found.extend(involved.into_iter().map(|(branch, _)| branch.condition.clone()));
            lower::head(db, other).code.globals.iter().for_each(|global| self.global(other, global, &mut used));
        }
    }

    fn declares_a_word(&self, text: &str) -> bool {
        declarations(text).any(|name| self.words.contains(name))
    }

    fn global(&mut self, user: Item, global: &Global, used: &mut Vec<Item>) {
        const MAX_RIVALS: usize = 32;
        let guards = guards(self.db, user, &global.path);
        // A declaration is meant only where none before it is there.
        let is_meant = |index: usize| {
            Condition::All(guards[..index].iter().map(Condition::negated).chain([guards[index].clone()]).collect())
        };
        self.found.extend(guards.first().cloned().into_iter().chain((1..guards.len().min(MAX_RIVALS)).map(is_meant)));
        used.extend(global.definition.item().filter(|item| !used.contains(item)));
    }
}

/// The conditions under which a path means something to `user`.
fn guards(db: &dyn Db, user: Item, path: &Name) -> Vec<Condition> {
    let scopes = [user.source(db)].into_iter().chain(user.configuration(db).root);
    scopes.flat_map(|source| candidates(db, source, path)).map(|candidate| candidate.guard.clone()).collect()
}

/// For a name or member that is unknown here, a note on where it is declared, if that is under a condition.
pub(super) fn condition_of_name(db: &dyn Db, finding: &Finding) -> Option<String> {
    const SHOWN: usize = 3;
    let (item, range) = (finding.span.item, finding.span.range);
    let is_it = |&(code, _, id): &(&Code, _, ExprId)| code.word(id).is_some_and(|(_, word)| word == range);
    let applies = matches!(finding.rule, Rule::UnresolvedName | Rule::UnknownMember);
    let exprs = codes(db, item)
        .filter(|_| applies)
        .flat_map(|(code, checked)| code.expr_ids().map(move |id| (code, checked, id)));
    let (code, checked, id) = exprs.into_iter().find(is_it)?;
    let (owner, mut conditions) = match code[id].kind {
        ExprKind::Global(global, _) => (item, guards(db, item, &code[global].path)),
        ExprKind::Member(base, _) => (checked[base].ty.declaration()?, Vec::new()),
        _ => return None,
    };
    let name = code.word(id)?.0;
    let declaring: Vec<_> =
        branches(db, owner.decl(db)).filter(|(_, text)| declarations(text).any(|it| it == name)).collect();
    let innermost = declaring.iter().enumerate().filter(|&(index, (outer, _))| {
        declaring.get(index + 1).is_none_or(|(next, _)| !outer.range.contains_range(next.range))
    });
    conditions.extend(innermost.map(|(_, (branch, _))| branch.condition.clone()));
    let known = super::active_at(db, item.decl(db), range).conjuncts();
    let news = |condition: &Condition| {
        let unknown = condition.conjuncts().into_iter().filter(|part| !known.contains(part));
        unknown.fold(Condition::Always, |all, part| all.and(part))
    };
    conditions = conditions.iter().map(news).filter(|it| *it != Condition::Always).collect();
    conditions.dedup();
    let shown: Vec<_> = conditions.iter().take(SHOWN).collect();
    (!shown.is_empty()).then(|| format!("`{name}` is declared only under {}", crate::words::listed(shown, "or")))
}
