//! Gathers a source's findings: those of each declaration, and those that only show between declarations.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_syntax::{Condition, SyntaxError, SyntaxErrorKind};

use crate::check::{Signature, check_body, check_head};
use crate::conditions::{Choice, Configuration, variant_of, verdict};
use crate::effects::{effects, entry_point_findings};
use crate::finding::{Finding, Span};
use crate::hir::Declaration;
use crate::inputs::{Db, ItemKind};
use crate::lower::name_span;
use crate::names::{pasted, providers, scope};
use crate::order::{MAX_CONDITIONAL_DEPTH, dependencies, reachable};
use crate::vocabulary::AttributeKind;
use crate::words::listed;
use crate::{Decl, Item, Rule, Severity, Source, lower};

/// Not a query: each declaration's verdict is, and asking for them costs less than recording that it did.
pub(crate) fn findings(db: &dyn Db, source: Source) -> Vec<Finding> {
    let mut findings = between_declarations(db, source).clone();
    findings.extend(source.decls(db).iter().flat_map(|&decl| &verdict(db, decl).findings).cloned());
    if findings.iter().any(|finding| finding.rule == Rule::Pipeline) {
        judge_pipelines(db, source, &mut findings);
    }
    findings
}

pub(crate) fn rule_of(error: &SyntaxError) -> Option<Rule> {
    match error.kind {
        SyntaxErrorKind::Grammar => Some(Rule::Syntax),
        SyntaxErrorKind::Encoding => Some(Rule::Encoding),
        SyntaxErrorKind::TooDeep => Some(Rule::Limit),
        SyntaxErrorKind::Hole => None,
    }
}

/// What shows in an item without looking into the bodies of others. It has syntax errors only if it has conditions.
pub(crate) fn typing_findings(db: &dyn Db, item: Item) -> Vec<Finding> {
    let errors = variant_of(db, item).into_iter().flat_map(|variant| &variant.errors).filter_map(|error| {
        Some(Finding {
            fix: error.fix.clone(),
            ..Finding::new(rule_of(error)?, Span { item, range: error.range }, &error.message)
        })
    });
    let in_head = [&lower::head(db, item).code.findings, &check_head(db, item).checked.findings];
    let in_body =
        lower::body_of(db, item).into_iter().flat_map(|body| [&body.code.findings, &check_body(db, item).findings]);
    errors.chain(in_head.into_iter().chain(in_body).flatten().cloned()).collect()
}

pub(crate) fn all_findings(db: &dyn Db, item: Item) -> Vec<Finding> {
    let mut findings = typing_findings(db, item);
    findings.extend(effect_findings(db, item));
    findings
}

pub(crate) fn effect_findings(db: &dyn Db, item: Item) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Signature::Function(function) = &check_head(db, item).signature {
        findings.extend(effects(db, item).findings.iter().cloned());
        findings.extend(function.stage.iter().flat_map(|_| entry_point_findings(db, item)).cloned());
    }
    let reach = item.decl(db).reach(db);
    if reach.is_too_deep {
        let message =
            format!("at most {MAX_CONDITIONAL_DEPTH} declarations that depend on flags can build on each other");
        findings.push(Finding::new(Rule::Limit, name_span(db, item), message));
    } else if reach.cycle == Some(item.decl(db)) {
        findings.extend(cycle_finding(db, item));
    }
    findings
}

/// A declaration under some flags that make it active.
pub(crate) fn any_item(db: &dyn Db, decl: Decl) -> Item {
    let mut choice = Choice::near(Configuration::default());
    choice.require(decl.guard(db));
    Item::of(db, decl, choice.configuration())
}

/// Whether one of two declarations is never there without the other, under the flags that are checked.
fn clash(db: &dyn Db, a: &Condition, b: &Condition, source: Source) -> bool {
    let implies = |a: &Condition, b: &Condition| Choice::is_possible(a) && !Choice::is_possible(&a.and(&b.negated()));
    let in_exact = crate::conditions::exact_configurations(db, source).iter().any(|exact| exact.satisfies(&a.and(b)));
    in_exact || (source.options(db).defines.is_none() && (implies(a, b) || implies(b, a)))
}

#[salsa::tracked(no_eq)]
fn between_declarations(db: &dyn Db, source: Source) -> Vec<Finding> {
    let (scope, item) = (scope(db, source), |decl| any_item(db, decl));
    let mut findings = duplicates(db, source);
    for &directive in &scope.late_directives {
        let message = "directives must come before every declaration";
        findings.push(Finding::new(Rule::Directive, name_span(db, item(directive)), message));
    }
    let mut filters = FxHashMap::default();
    for directive in scope.directives.iter().map(|&decl| item(decl)) {
        if let Declaration::Filter(rule, severity) = &lower::head(db, directive).declaration
            && let (first, earlier) = *filters.entry(rule).or_insert((directive, severity))
            && earlier != severity
            && clash(db, first.decl(db).guard(db), directive.decl(db).guard(db), source)
        {
            let finding = Finding::new(
                Rule::Directive,
                name_span(db, directive),
                format!("`{rule}` is already set to `{earlier}`"),
            );
            findings.push_mut(finding).related(name_span(db, first), "set here");
        }
    }
    let mut ids = FxHashMap::default();
    for item in scope.overrides.iter().map(|&decl| item(decl)) {
        if let Signature::Override { id: Some(id), .. } = &check_head(db, item).signature
            && let Declaration::Binding(binding) = &lower::head(db, item).declaration
            && let Some((first, attribute)) = ids.insert(id, item).zip(binding.attributes.get(AttributeKind::Id))
            && clash(db, first.decl(db).guard(db), item.decl(db).guard(db), source)
        {
            let message = format!("`{}` already has `@id({id})`", first.name(db));
            let finding = Finding::new(Rule::Attribute, Span { item, range: attribute.range }, message);
            findings.push_mut(finding).related(name_span(db, first), "declared here");
        }
    }
    findings
}

fn duplicates(db: &dyn Db, source: Source) -> Vec<Finding> {
    /// A name declared more often than this under different conditions is compared only with its first declarations.
    const MAX_RIVALS: usize = 16;
    let (mut findings, has_others) = (Vec::new(), pasted(db, source).len() > 1);
    for (name, decls) in scope(db, source).names.iter().filter(|(_, decls)| decls.len() > 1 || has_others) {
        let others = providers(db, source, name).into_iter().filter(|part| part.value != source);
        let elsewhere = others.flat_map(|part| {
            scope(db, part.value)
                .names
                .get(name)
                .into_iter()
                .flatten()
                .map(|&decl| (decl, part.guard.and(decl.guard(db))))
        });
        let mut earlier: Vec<_> = elsewhere.collect();
        for &decl in decls {
            if let Some(&(first, _)) =
                earlier.iter().take(MAX_RIVALS).find(|(_, guard)| clash(db, guard, decl.guard(db), source))
            {
                let finding = Finding::new(
                    Rule::DuplicateName,
                    name_span(db, any_item(db, decl)),
                    format!("`{name}` is already declared"),
                );
                let advice = (decl.label(db).kind == ItemKind::Function)
                    .then_some("WGSL has no overloading of your own functions");
                findings
                    .push_mut(finding)
                    .related(name_span(db, any_item(db, first)), "first declared here")
                    .advise(advice);
            }
            earlier.push((decl, decl.guard(db).clone()));
        }
    }
    findings
}

/// Reports the shortest way from an item back to itself, if there is one under its flags.
fn cycle_finding(db: &dyn Db, item: Item) -> Option<Finding> {
    const SHOWN: usize = 8;
    let used = reachable(db, [item]);
    let last = used.iter().position(|&(user, _)| dependencies(db, user).contains(&item))?;
    let mut others: Vec<Item> = std::iter::successors(Some(last), |&at| used[at].1).map(|at| used[at].0).collect();
    others.pop();
    others.reverse();
    let more = if others.len() > SHOWN { ", among others" } else { "" };
    others.truncate(SHOWN);

    let is_function = item.label(db).kind == ItemKind::Function;
    let mut message =
        format!("`{}` {} itself", item.name(db), if is_function { "calls" } else { "is defined in terms of" });
    if !others.is_empty() {
        message += &format!(", by way of {}{more}", listed(others.iter().map(|&other| other.name(db)), "and"));
    }
    let mut finding = Finding::new(Rule::Cycle, name_span(db, item), message);
    if is_function {
        finding.note("WGSL has no recursion; use a loop, with an array as a stack if need be");
    }
    finding.related.extend(others.iter().map(|&other| (name_span(db, other), "part of the cycle".into())));
    Some(finding)
}

/// A pipeline evaluates only what its entry point uses, and is certain to fail only with values that the user chose.
fn judge_pipelines(db: &dyn Db, source: Source, findings: &mut Vec<Finding>) {
    let signature = |item| &check_head(db, item).signature;
    let items = || source.decls(db).iter().flat_map(|&decl| &verdict(db, decl).items).map(|&(_, item)| item);
    let used =
        reachable(db, items().filter(|&item| matches!(signature(item), Signature::Function(it) if it.stage.is_some())));
    let mut overrides = items().chain(used.iter().map(|&(item, _)| item));
    let is_configured =
        overrides.any(|item| matches!(signature(item), Signature::Override { is_configured: true, .. }));
    let used: FxHashSet<Decl> = used.iter().map(|(item, _)| item.decl(db)).collect();
    findings.retain(|finding| finding.rule != Rule::Pipeline || used.contains(&finding.span.item.decl(db)));
    for finding in findings.iter_mut().filter(|finding| finding.rule == Rule::Pipeline) {
        let (note, severity) = match is_configured {
            true => ("creating a pipeline fails with the values given for the overrides", Severity::Error),
            false => {
                ("creating a pipeline fails unless the host sets the overrides to other values", Severity::Warning)
            }
        };
        finding.note(note).severity = severity;
    }
}
