//! Gathers a module's findings: those of each item, and those that only show between items.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::{Signature, check_body, check_head};
use crate::effects::{effects, entry_point_findings};
use crate::finding::{Finding, Span};
use crate::hir::Declaration;
use crate::inputs::Db;
use crate::names::scope;
use crate::order::{plan, reachable};
use crate::vocabulary::AttributeKind;
use crate::words::listed;
use crate::{Item, Module, Rule, Severity, lower};

/// Not a query: each item's findings are, and asking for them costs less than recording that it did.
pub(crate) fn findings(db: &dyn Db, module: Module) -> Vec<Finding> {
    let plan = plan(db, module);
    let mut findings = between_items(db, module).clone();
    findings.extend(plan.order.iter().flat_map(|&item| item_findings(db, item)).cloned());
    findings.extend(plan.cycles.iter().map(|cycle| cycle_finding(db, module, cycle)));
    if findings.iter().any(|finding| finding.rule == Rule::Pipeline) {
        judge_pipelines(db, module, &mut findings);
    }
    findings
}

#[salsa::tracked(no_eq)]
pub(crate) fn item_findings(db: &dyn Db, item: Item) -> Vec<Finding> {
    let head = check_head(db, item);
    let mut findings = [&lower::head(db, item).code.findings[..], &head.checked.findings].concat();
    if let (Signature::Function(function), Some(body)) = (&head.signature, lower::body_of(db, item)) {
        findings.extend(
            [&body.code.findings, &check_body(db, item).findings, &effects(db, item).findings]
                .into_iter()
                .flatten()
                .cloned(),
        );
        findings.extend(function.stage.iter().flat_map(|_| entry_point_findings(db, item)).cloned());
    }
    findings
}

fn name_span(db: &dyn Db, item: Item) -> Span {
    Span { item, range: lower::head(db, item).name_range }
}

fn name(db: &dyn Db, item: Item) -> &str {
    item.label(db).name.as_deref().unwrap_or_default()
}

#[salsa::tracked(no_eq)]
fn between_items(db: &dyn Db, module: Module) -> Vec<Finding> {
    let scope = scope(db, module);
    let mut findings = Vec::new();
    for &(second, first) in &scope.duplicates {
        let finding = Finding::new(
            Rule::DuplicateName,
            name_span(db, second),
            format!("`{}` is already declared", name(db, second)),
        );
        findings.push_mut(finding).related(name_span(db, first), "first declared here");
    }
    for &directive in &scope.late_directives {
        findings.push(Finding::new(
            Rule::Directive,
            name_span(db, directive),
            "directives must come before every declaration",
        ));
    }
    let mut filters = FxHashMap::default();
    for &directive in &scope.directives {
        if let Declaration::Filter(rule, severity) = &lower::head(db, directive).declaration
            && let (first, earlier) = *filters.entry(rule).or_insert((directive, severity))
            && earlier != severity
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
    for &item in &scope.overrides {
        if let (Signature::Override { id: Some(id), .. }, Declaration::Binding(binding)) =
            (&check_head(db, item).signature, &lower::head(db, item).declaration)
            && let Some((first, attribute)) = ids.insert(id, item).zip(binding.attributes.get(AttributeKind::Id))
        {
            let message = format!("`{}` already has `@id({id})`", name(db, first));
            findings
                .push_mut(Finding::new(Rule::Attribute, Span { item, range: attribute.range }, message))
                .related(name_span(db, first), "declared here");
        }
    }
    findings
}

fn cycle_finding(db: &dyn Db, module: Module, cycle: &[Item]) -> Finding {
    const SHOWN: usize = 8;
    let mut members = cycle.to_vec();
    members.sort_by_key(|item| module.placement(db).chunk_of.get(item));
    let (first, others) = (members[0], &members[1..members.len().min(SHOWN)]);
    let is_function = matches!(check_head(db, first).signature, Signature::Function(_));
    let mut message =
        format!("`{}` {} itself", name(db, first), if is_function { "calls" } else { "is defined in terms of" });
    if !others.is_empty() {
        let more = if members.len() > SHOWN { ", among others" } else { "" };
        message += &format!(", by way of {}{more}", listed(others.iter().map(|&other| name(db, other)), "and"));
    }
    let mut finding = Finding::new(Rule::Cycle, name_span(db, first), message);
    if is_function {
        finding.note("WGSL has no recursion; use a loop, with an array as a stack if need be");
    }
    finding.related.extend(others.iter().map(|&other| (name_span(db, other), "part of the cycle".into())));
    finding
}

/// A pipeline evaluates only what its entry point uses, and is certain to fail only with values that the user chose.
fn judge_pipelines(db: &dyn Db, module: Module, findings: &mut Vec<Finding>) {
    let signature = |item| &check_head(db, item).signature;
    let entries = module
        .items(db)
        .iter()
        .copied()
        .filter(|&item| matches!(signature(item), Signature::Function(it) if it.stage.is_some()));
    let used: FxHashSet<Item> = reachable(db, entries).into_iter().map(|(item, _)| item).collect();
    let is_configured = scope(db, module)
        .overrides
        .iter()
        .any(|&item| matches!(signature(item), Signature::Override { is_configured: true, .. }));
    findings.retain(|finding| finding.rule != Rule::Pipeline || used.contains(&finding.span.item));
    for finding in findings.iter_mut().filter(|finding| finding.rule == Rule::Pipeline) {
        if is_configured {
            finding.note("creating a pipeline fails with the values given for the overrides").severity =
                Severity::Error;
        } else {
            finding.note("creating a pipeline fails unless the host sets the overrides to other values").severity =
                Severity::Warning;
        }
    }
}
