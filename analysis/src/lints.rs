//! Lints: valid code that is of no use, or that probably does not do what its author meant.
//!
//! Those within a function are one query for each declaration. Those about a whole file read only what a keystroke
//! seldom changes, such as which declarations use which.

mod conditions;
mod declarations;
mod division;
mod imports;
mod locals;
mod pipeline;
mod removal;

pub(crate) use declarations::entry_points;
use shaderd_syntax::TextRange;

use crate::check::{Checked, check_body};
use crate::conditions::{active_at, verdict};
use crate::dialects::is_within;
use crate::finding::{Finding, Report};
use crate::hir::{Body, Code};
use crate::inputs::{Db, ItemKind};
use crate::known::{is_sound, variants};
use crate::{Analysis, Decl, Diagnostic, Item, Rule, Severity, lower};

impl Analysis<'_> {
    /// Adds the lints to a source's other diagnostics.
    pub(crate) fn lint(self, diagnostics: &mut Vec<Diagnostic>) {
        let (db, first) = (self.db, diagnostics.len());
        self.offer_removals(diagnostics);
        // A mistake anywhere may hide a use.
        if diagnostics.iter().all(|it| it.severity != Severity::Error && it.rule != Rule::UnresolvedImport) {
            diagnostics.extend(self.unused_declarations().into_iter().chain(self.unused_imports()));
        }
        let in_functions = self.source().decls(db).iter().filter(|decl| decl.label(db).kind == ItemKind::Function);
        let findings =
            in_functions.flat_map(|&decl| of_function(db, decl)).chain(pipeline::mismatches(db, self.source()));
        diagnostics.extend(findings.map(|finding| self.present(finding.clone(), self.options().profile)));

        let inactive = self.inactive_ranges();
        let mut lints = diagnostics.split_off(first);
        lints.retain(|lint| !is_within(&inactive, lint.location.range));
        for lint in lints.iter_mut().filter(|lint| lint.rule == Rule::ConstantCondition) {
            lint.fix.take_if(|fix| fix.edits.iter().any(|edit| borders_on_a_comment(&self.text()[edit.range])));
        }
        lints
            .iter_mut()
            .filter_map(|lint| lint.fix.as_mut())
            .for_each(|fix| removal::take_whole_lines(self.text(), fix));
        diagnostics.append(&mut lints);
    }
}

/// Works out all that a declaration has to report.
pub(crate) fn prepare(db: &dyn Db, decl: Decl) {
    match decl.label(db).kind {
        ItemKind::Function => _ = of_function(db, decl),
        _ => _ = verdict(db, decl),
    }
}

/// A function without errors, as the lints read it.
struct Linter<'db> {
    db: &'db dyn Db,
    item: Item,
    body: &'db Body,
    code: &'db Code,
    checked: &'db Checked,
    report: Report,
}

fn of_item(db: &dyn Db, item: Item) -> Vec<Finding> {
    let Some(body) = lower::body_of(db, item).filter(|_| is_sound(db, item)) else { return Vec::new() };
    let mut linter =
        Linter { db, item, body, code: &body.code, checked: check_body(db, item), report: Report::new(item) };
    linter.locals();
    linter.conditions();
    linter.divisions();
    linter.workgroup_limits();
    linter.report.findings
}

/// The lints that hold under all flags that make their code active.
#[salsa::tracked(no_eq, returns(deref))]
fn of_function(db: &dyn Db, decl: Decl) -> Vec<Finding> {
    let verdict = verdict(db, decl);
    if verdict.findings.iter().any(|finding| finding.severity == Severity::Error && finding.accepted_by.is_none()) {
        return Vec::new();
    }
    let Some(conditional) = decl.variants(db) else {
        return verdict.items.first().map_or(Vec::new(), |&(_, item)| of_item(db, item));
    };
    let is_same = |a: &Finding, b: &Finding| (a.rule, a.span.range, &a.message) == (b.rule, b.span.range, &b.message);
    let mut findings: Vec<_> = verdict.items.iter().flat_map(|&(_, item)| of_item(db, item)).collect();
    findings.sort_by_key(|it| (it.span.range.start(), it.rule));
    findings.dedup_by(|a, b| (a.rule, a.span.range) == (b.rule, b.span.range));

    // A name that no branch mentions is unused however many ways they combine.
    let mentioned: rustc_hash::FxHashSet<_> = shaderd_syntax::mentions(&conditional.text).flatten().collect();
    let (mut certain, mut findings): (Vec<_>, Vec<_>) = findings.into_iter().partition(|finding| {
        matches!(finding.rule, Rule::UnusedVariable | Rule::UnusedParameter)
            && !mentioned.contains(&conditional.text[finding.span.range])
    });
    let all = (!findings.is_empty()).then(|| variants(db, decl)).flatten();
    for &(configuration, item) in all.iter().flatten() {
        if findings.is_empty() {
            break;
        }
        let others = of_item(db, item);
        findings.retain_mut(|finding| {
            let other = others.iter().find(|other| is_same(finding, other));
            finding.fix.take_if(|fix| other.is_some_and(|other| other.fix.as_ref() != Some(fix)));
            other.is_some() || !configuration.satisfies(active_at(db, decl, finding.span.range))
        });
    }
    certain.extend(findings.into_iter().filter(|_| all.is_some()));
    for finding in &mut certain {
        finding.fix.take_if(|fix| fix.edits.iter().any(|edit| touches_a_condition(db, decl, edit.range)));
    }
    certain
}

/// Whether conditional code starts or ends within a range of a declaration.
fn touches_a_condition(db: &dyn Db, decl: Decl, range: TextRange) -> bool {
    decl.branches(db)
        .iter()
        .any(|it| range.contains_inclusive(it.range.start()) || range.contains_inclusive(it.range.end()))
}

/// Whether text that is cut from beside a branch has a comment of that branch.
fn borders_on_a_comment(cut: &str) -> bool {
    let (first, last) = (cut.trim_start(), cut.rsplit('}').next().unwrap_or_default());
    ["//", "/*"].iter().any(|opener| first.starts_with(opener) || last.contains(opener))
}

/// Whether a name says that it is meant to be unused.
fn is_excused(name: &str) -> bool {
    name.starts_with('_')
}
