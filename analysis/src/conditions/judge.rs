//! What is wrong with a declaration, whatever the flags are.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use shaderd_syntax::Condition;

use super::suspects::Site;
use super::{Choice, Configuration, Flags, active_at, neighbours};
use crate::finding::Finding;
use crate::inputs::Db;
use crate::names::roots;
use crate::order::uses;
use crate::validate::{all_findings, typing_findings};
use crate::{Decl, Item, Rule, Severity, Source};

/// How many configurations one declaration is checked under, and how many more are tried for one error and for all.
const MAX_CONFIGURATIONS: usize = 48;
const MAX_ATTEMPTS_PER_ERROR: usize = 32;
const MAX_ATTEMPTS: usize = 256;
/// Judging one takes a pass over the declaration.
const MAX_FINDINGS: usize = 256;

#[derive(Default)]
pub(crate) struct Verdict {
    pub findings: Vec<Finding>,
    /// Between them they show every branch that can be active. The most useful come first.
    pub items: Vec<(Configuration, Item)>,
}

#[salsa::tracked(no_eq)]
pub(crate) fn verdict(db: &dyn Db, decl: Decl) -> Verdict {
    let source = decl.source(db);
    if is_plain(db, decl) {
        let item = Item::of(db, decl, Configuration::default());
        return Verdict { findings: all_findings(db, item), items: vec![(Configuration::default(), item)] };
    }
    let mut judge =
        Judge { db, decl, verdict: Verdict::default(), settled: FxHashSet::default(), attempts: MAX_ATTEMPTS };
    for &configuration in exact_configurations(db, source).iter().filter(|it| it.satisfies(decl.guard(db))) {
        judge.check_exactly(configuration);
    }
    let (checked, base) = (judge.verdict.items.len(), base(db, source, &Flags::new(), false));
    judge.cover(base);
    if source.options(db).defines.is_none() {
        judge.check_from(checked, base);
    }
    judge.verdict
}

/// Whether a declaration is the same under every configuration.
pub(crate) fn is_plain(db: &dyn Db, decl: Decl) -> bool {
    decl.reach(db).is_plain() && *decl.guard(db) == Condition::Always && decl.variants(db).is_none()
}

/// The configurations that the settings name. With `defines`, the first is that.
#[salsa::tracked(returns(deref))]
pub(crate) fn exact_configurations(db: &dyn Db, source: Source) -> Vec<Configuration> {
    let options = source.options(db);
    let on_top = options
        .configurations
        .iter()
        .map(|flags| options.defines.iter().chain([flags]).flat_map(Flags::clone).collect());
    options.defines.iter().cloned().chain(on_top).map(|flags| base(db, source, &flags, true)).collect()
}

/// `flags`, with what the source's own `#define`s then add.
fn base(db: &dyn Db, source: Source, flags: &Flags, is_exact: bool) -> Configuration {
    let mut flags = flags.clone();
    for define in &source.outline(db).macros {
        let value = |flag: &_| Some(flags.get(flag).copied().unwrap_or(shaderd_syntax::FlagValue::UNSET));
        if define.guard.evaluate(&value) == Ok(true) {
            flags.insert(define.value.0.clone(), define.value.1);
        }
    }
    Configuration::new(flags, is_exact, roots(db, source).first().copied())
}

struct Judge<'db> {
    db: &'db dyn Db,
    decl: Decl,
    verdict: Verdict,
    /// The findings that are reported or excused.
    settled: FxHashSet<(Rule, Decl, shaderd_syntax::TextRange)>,
    attempts: usize,
}

impl Judge<'_> {
    fn item(&self, configuration: Configuration) -> Item {
        Item::of(self.db, self.decl, configuration)
    }

    fn add(&mut self, configuration: Configuration) {
        let item = self.item(configuration);
        if self.verdict.items.len() < MAX_CONFIGURATIONS && self.verdict.items.iter().all(|&(_, known)| known != item) {
            self.verdict.items.push((configuration, item));
        }
    }

    /// Whether a finding is met for the first time.
    fn settle(&mut self, finding: &Finding) -> bool {
        self.settled.insert((finding.rule, finding.span.item.decl(self.db), finding.span.range))
    }

    fn check_exactly(&mut self, configuration: Configuration) {
        self.add(configuration);
        for mut finding in all_findings(self.db, self.item(configuration)) {
            if self.settle(&finding) {
                self.explain(&mut finding, Some(configuration));
                self.verdict.findings.push(finding);
            }
        }
    }

    /// Adds configurations until every branch is active in one, each declaring as much of what the code uses as it can.
    fn cover(&mut self, base: Configuration) {
        let (db, guard) = (self.db, self.decl.guard(self.db));
        let branches = self.decl.branches(db).iter().map(|branch| &branch.condition);
        let mut goals: Vec<&Condition> = [guard].into_iter().chain(branches).collect();
        while !goals.is_empty() && self.verdict.items.len() < MAX_CONFIGURATIONS {
            let (mut choice, count) = (Choice::near(base), goals.len());
            goals.retain(|goal| !choice.require(goal));
            if goals.len() == count {
                return;
            }
            uses(db, self.decl).wanted.iter().for_each(|wanted| _ = choice.require(wanted));
            self.add(choice.configuration());
        }
    }

    /// Checks the configurations from the `first` on, and those that excuse their errors, since they may show others.
    fn check_from(&mut self, first: usize, base: Configuration) {
        // With as few flags as possible, a name that is used outside its condition shows.
        let mut bare = Choice::near(base);
        let bare = bare.require(self.decl.guard(self.db)).then(|| bare.configuration());
        let mut next = first;
        while let Some(&(configuration, item)) = self.verdict.items.get(next) {
            all_findings(self.db, item).into_iter().for_each(|finding| self.judge(finding, configuration));
            next += 1;
        }
        if let Some(bare) = bare {
            typing_findings(self.db, self.item(bare)).into_iter().for_each(|finding| self.judge(finding, bare));
        }
    }

    fn judge(&mut self, mut finding: Finding, configuration: Configuration) {
        if self.settled.len() > MAX_FINDINGS || !self.settle(&finding) {
            return;
        } else if self.settled.len() > MAX_FINDINGS {
            let message =
                format!("only the first {MAX_FINDINGS} problems of a conditional declaration are looked into");
            return self.verdict.findings.push(Finding::new(Rule::Limit, finding.span, message));
        }
        let site = Site::new(self.db, self.item(configuration), &finding);
        let needed = self.explain(&mut finding, None);
        match (self.excuse(&site, configuration), needed) {
            (None, _) => self.verdict.findings.push(finding),
            (Some(excuse), needed) => {
                self.add(excuse);
                self.verdict
                    .findings
                    .extend(needed.map(|message| Finding::new(Rule::ConditionalName, finding.span, message)));
            }
        }
    }

    /// Notes the flags that an error depends on. Returns the note if it is that a name is declared only under some.
    fn explain(&self, finding: &mut Finding, exact: Option<Configuration>) -> Option<String> {
        let needed = super::suspects::condition_of_name(self.db, finding);
        if let Some(needed) = &needed {
            // What was suggested for an unknown name is beside the point.
            finding.message.truncate(finding.message.find(['\n', ';']).unwrap_or(finding.message.len()));
            finding.fix(None).note(needed);
        }
        if let Some(exact) = exact.filter(|_| {
            finding.severity == Severity::Error && exact_configurations(self.db, self.decl.source(self.db)).len() > 1
        }) {
            let flags: Vec<_> = exact.flags().map(|(flag, _)| flag).collect();
            finding.note(format!("in the configuration [{}]", flags.join(", ")));
        }
        needed
    }

    /// A configuration that keeps the code at `site` active and has no error there.
    fn excuse(&mut self, site: &Site, failing: Configuration) -> Option<Configuration> {
        let active = site.own_range().map_or(self.decl.guard(self.db), |range| active_at(self.db, self.decl, range));
        let mut known = self.verdict.items.iter().filter(|(configuration, _)| configuration.satisfies(active));
        if let Some(&(known, _)) = known.find(|&&(_, item)| site.is_cured_in(item)) {
            return Some(known);
        }
        let mut tried = FxHashSet::from_iter([self.item(failing)]);
        let mut queue = VecDeque::from([failing]);
        while let Some(from) = queue.pop_front() {
            for candidate in neighbours(self.db, self.decl, from, active, site.suspects(self.item(from))) {
                let item = self.item(candidate);
                if !tried.insert(item) {
                    continue;
                } else if tried.len() > MAX_ATTEMPTS_PER_ERROR || self.attempts == 0 {
                    return None;
                } else if site.is_cured_in(item) {
                    return Some(candidate);
                }
                self.attempts -= 1;
                // Where the error has become another, we are on the way.
                if site.persists_in(item) { queue.push_back(candidate) } else { queue.push_front(candidate) }
            }
        }
        None
    }
}
