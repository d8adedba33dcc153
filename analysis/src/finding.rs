//! Diagnostics as queries hold them: relative to a declaration, and before settings have had their say.

use shaderd_syntax::{Fix, TextRange};

use crate::vocabulary::Gate;
use crate::{Item, Rule, Severity};

/// A range relative to the start of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub item: Item,
    pub range: TextRange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<(Span, String)>,
    /// Relative to the item of `span`.
    pub fix: Option<Fix>,
    /// The `enable` or the profile that would repair it. A module reports each only once.
    pub lacks: Option<Gate>,
    /// The compiler that lets this pass, which makes it a warning under the `wgpu` profile.
    pub accepted_by: Option<&'static str>,
}

impl Finding {
    pub fn new(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (rule.severity(), message.into());
        Self { rule, severity, span, message, related: Vec::new(), fix: None, lacks: None, accepted_by: None }
    }

    /// Adds a line below the message.
    pub fn note(&mut self, note: impl AsRef<str>) -> &mut Self {
        self.message.extend(["\n", note.as_ref()]);
        self
    }

    pub fn advise(&mut self, advice: Option<impl AsRef<str>>) -> &mut Self {
        if let Some(advice) = advice {
            self.note(advice);
        }
        self
    }

    pub fn related(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.related.push((span, message.into()));
        self
    }

    /// Points to the declaration of what it is about.
    pub fn declared(&mut self, span: Option<Span>) -> &mut Self {
        self.related.extend(span.map(|span| (span, "declared here".into())));
        self
    }

    /// Points to another place in the same item.
    pub fn see(&mut self, range: TextRange, message: impl Into<String>) -> &mut Self {
        self.related(Span { range, ..self.span }, message)
    }

    pub fn fix(&mut self, fix: impl Into<Option<Fix>>) -> &mut Self {
        self.fix = fix.into();
        self
    }

    /// Offers `suggestion` in place of the word that the finding is on.
    pub fn suggest(&mut self, suggestion: Option<impl AsRef<str>>) -> &mut Self {
        if let Some(word) = suggestion {
            self.message.extend(["; did you mean `", word.as_ref(), "`?"]);
            self.fix = Some(Fix::replace(self.span.range, word.as_ref()));
        }
        self
    }

    /// Takes in a later finding with the same cause, and the edits that it needs in its own range.
    fn absorb(&mut self, other: Self) {
        let headline = other.message.lines().next().filter(|&line| !self.message.starts_with(line));
        self.related(other.span, headline.unwrap_or("also here"));
        if let (Some(fix), Some(more)) = (&mut self.fix, other.fix) {
            fix.edits.extend(more.edits.into_iter().filter(|edit| other.span.range.contains_range(edit.range)));
            fix.edits.sort_by_key(|edit| edit.range.start());
        }
    }

    pub fn naga_accepts(&mut self) -> &mut Self {
        self.naga_accepts_if(true)
    }

    pub fn naga_accepts_if(&mut self, accepts: bool) -> &mut Self {
        self.accepted_by = accepts.then_some("wgpu");
        self
    }

    /// For what only some versions or users of naga let pass.
    pub fn accepted_by(&mut self, compiler: &'static str) -> &mut Self {
        self.accepted_by = Some(compiler);
        self
    }
}

/// Collects the findings about one item.
pub(crate) struct Report {
    pub item: Item,
    pub findings: Vec<Finding>,
    /// In conditional code, other flags may excuse one finding and not its like, so they are not merged.
    pub keeps_apart: bool,
}

impl Report {
    pub fn new(item: Item) -> Self {
        Self { item, findings: Vec::new(), keeps_apart: false }
    }

    #[cold]
    pub fn add(&mut self, rule: Rule, range: TextRange, message: impl Into<String>) -> &mut Finding {
        self.add_at(rule, Span { item: self.item, range }, message)
    }

    pub fn add_at(&mut self, rule: Rule, span: Span, message: impl Into<String>) -> &mut Finding {
        self.findings.push_mut(Finding::new(rule, span, message))
    }

    /// The finding that has just been added.
    pub fn last(&mut self) -> &mut Finding {
        self.findings.last_mut().expect("a finding has been added")
    }

    /// Makes the last finding part of a recent one that says the same, since the two have one cause.
    pub fn merge_last(&mut self) {
        const SEARCHED: usize = 64;
        let Some(last) = self.findings.pop_if(|_| !self.keeps_apart) else { return };
        let is_same = |other: &&mut Finding| {
            other.message.lines().next() == last.message.lines().next()
                && last.related.first().is_none_or(|cause| other.related.first() == Some(cause))
        };
        match self.findings.iter_mut().rev().take(SEARCHED).find(is_same) {
            Some(first) => first.absorb(last),
            None => self.findings.push(last),
        }
    }

    /// Makes one finding of those after the first `kept`, with a fix only if each has one.
    pub fn merge_after(&mut self, kept: usize) {
        let others = self.findings.split_off((kept + 1).min(self.findings.len()));
        for other in others {
            let first = self.last();
            first.fix.take_if(|_| other.fix.is_none());
            first.absorb(other);
        }
    }

    /// The findings, without those that may only follow from a syntax error.
    pub fn finish(mut self, damage: &[TextRange]) -> Vec<Finding> {
        self.findings.retain(|finding| finding.span.item != self.item || !is_damaged(damage, finding.span.range));
        self.findings
    }
}

/// `damage` is in order.
pub(crate) fn is_damaged(damage: &[TextRange], range: TextRange) -> bool {
    let before = damage.partition_point(|damaged| damaged.start() <= range.start());
    damage[..before].last().is_some_and(|damaged| damaged.contains_range(range))
}
