//! Diagnostics as users see them: placed in the text, filtered by settings, and one for each mistake.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_syntax::{Chunk, Edit, Fix, SyntaxKind, TextRange, TextSize};

use crate::conditions::Choice;
use crate::dialects::is_within;
use crate::finding::{Finding, Span};
use crate::vocabulary::{Extension, Gate};
use crate::{Analysis, MAX_SOURCE_BYTES, Profile, Rule, Source, validate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Information,
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub source: Source,
    pub range: TextRange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub rule: Rule,
    pub severity: Severity,
    /// The first line says what is wrong. Any others are notes.
    pub message: String,
    pub location: Location,
    pub related: Vec<Related>,
    /// In the source of `location`. [`crate::Workspace::repairs`] tells whether it is safe to offer.
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub location: Location,
    pub message: String,
}

impl Diagnostic {
    pub fn new(rule: Rule, location: Location, message: impl Into<String>) -> Self {
        Self { rule, severity: rule.severity(), message: message.into(), location, related: Vec::new(), fix: None }
    }
}

/// Code that works under wgpu tends to repeat what browsers refuse, so the third such warning stands for the rest.
fn gather_habits(diagnostics: &mut Vec<Diagnostic>) {
    const SHOWN: usize = 3;
    let mut seen = FxHashMap::<String, Vec<Location>>::default();
    diagnostics.retain(|it| {
        if it.rule != Rule::Portability {
            return true;
        }
        let places = seen.entry(it.message.clone()).or_default();
        places.push(it.location);
        places.len() <= SHOWN
    });
    for diagnostic in diagnostics.iter_mut().filter(|it| it.rule == Rule::Portability) {
        if let Some([last, rest @ ..]) = seen[&diagnostic.message].get(SHOWN - 1..).filter(|it| it.len() > 1)
            && *last == diagnostic.location
        {
            diagnostic.related.extend(rest.iter().map(|&location| Related { location, message: "also here".into() }));
        }
    }
}

impl Analysis<'_> {
    /// In the order of the text.
    pub fn diagnostics(self) -> Vec<Diagnostic> {
        let options = self.options();
        self.check_ahead();
        let mut diagnostics = self.mistakes();
        self.lint(&mut diagnostics);
        diagnostics.retain_mut(|it| {
            let Some(severity) = options.severity(it.rule, it.severity) else { return false };
            it.severity = severity;
            true
        });
        diagnostics.sort_by_key(|diagnostic| diagnostic.location.range.start());
        diagnostics
    }

    /// All but the lints, in no particular order, and whatever severities the settings give.
    pub fn mistakes(self) -> Vec<Diagnostic> {
        let mut diagnostics = self.syntax_errors();
        // What an editor makes of a binary file, or of UTF-16, is errors throughout.
        let mut damaged = self.tree().chunks().iter().filter(|chunk| !chunk.errors.is_empty());
        let null_in = |chunk: &Chunk| Some(chunk.start + TextSize::new(self.text()[chunk.range()].find('\0')? as u32));
        if !diagnostics.is_empty()
            && let Some(null) = damaged.find_map(null_in)
        {
            let location = Location { source: self.source(), range: TextRange::at(null, 1.into()) };
            let message = "WGSL does not allow a null character\nis this file binary, or saved as UTF-16?";
            return vec![Diagnostic::new(Rule::Encoding, location, message)];
        }
        let mut findings = validate::findings(self.db, self.source());
        findings.iter_mut().for_each(|finding| self.bring_home(finding));
        findings.retain(|finding| self.source_of(finding.span.item) == self.source());
        if !diagnostics.is_empty() && findings.iter().any(|finding| finding.rule == Rule::UnresolvedName) {
            // A declaration may have been lost to a syntax error.
            let lost = self.damaged_words();
            findings.retain(|finding| {
                finding.rule != Rule::UnresolvedName || !lost.contains(&self.text()[self.locate(finding.span).range])
            });
        }
        findings.sort_by_cached_key(|it| (self.locate(it.span).range.start(), it.accepted_by.is_some()));
        let (mut lacking, mut reported) = (FxHashSet::default(), FxHashSet::default());
        findings.retain(|finding| {
            finding.lacks.is_none_or(|gate| lacking.insert(gate))
                && reported.insert((finding.rule, self.locate(finding.span)))
        });
        diagnostics.extend(findings.into_iter().map(|finding| self.present(finding, self.options().profile)));
        self.excuse_macros(&mut diagnostics);
        respell_everywhere(&mut diagnostics);
        gather_habits(&mut diagnostics);
        diagnostics.extend(self.unmet_name_diagnostics());
        diagnostics.extend(self.import_diagnostics().into_iter().chain(self.inactive_diagnostics()));
        diagnostics
    }

    fn syntax_errors(self) -> Vec<Diagnostic> {
        let at = |range| Location { source: self.source(), range };
        if self.text().len() > MAX_SOURCE_BYTES {
            let message = format!("this file is larger than {} MiB, so it is not checked", MAX_SOURCE_BYTES >> 20);
            return vec![Diagnostic::new(Rule::Limit, at(TextRange::default()), message)];
        }
        let placement = self.source().placement(self.db);
        let inactive = self.inactive_ranges();
        let chunks = placement.tree.chunks().iter().zip(&placement.decls).filter(|(chunk, decl)| {
            // One with conditions inside it is judged by its variants.
            !chunk.errors.is_empty()
                && decl.is_none_or(|decl| decl.variants(self.db).is_none() && Choice::is_possible(decl.guard(self.db)))
                && !is_within(&inactive, chunk.range())
        });
        let errors = chunks.flat_map(|(chunk, _)| chunk.errors.iter().map(|error| error.clone().shifted(chunk.start)));
        let diagnostics = errors.chain(placement.errors.iter().cloned()).filter_map(|error| {
            let diagnostic = Diagnostic::new(validate::rule_of(&error)?, at(error.range), error.message);
            Some(Diagnostic { fix: error.fix, ..diagnostic })
        });
        diagnostics.collect()
    }

    /// Moves a finding that is in another source to the place in this one that leads to it.
    fn bring_home(self, finding: &mut Finding) {
        let is_here = |span: Span| self.source_of(span.item) == self.source();
        if !is_here(finding.span)
            && let Some(position) = finding.related.iter().position(|related| is_here(related.0))
        {
            let (here, why) = finding.related.remove(position);
            finding.related.insert(0, (std::mem::replace(&mut finding.span, here), "the cause is here".into()));
            finding.fix(None).note(why);
        }
    }

    fn damaged_words(&self) -> FxHashSet<&str> {
        let damage =
            self.tree().chunks().iter().flat_map(|chunk| chunk.errors.iter().map(|error| error.damage + chunk.start));
        damage.flat_map(|range| self.text()[range].split(|c: char| !c.is_alphanumeric() && c != '_')).collect()
    }

    pub(crate) fn present(self, finding: Finding, profile: Profile) -> Diagnostic {
        let Finding { rule, severity, span, message, related, fix, lacks, accepted_by } = finding;
        let accepted_by = accepted_by.filter(|_| profile == Profile::Wgpu && severity == Severity::Error);
        let fix = match lacks {
            // A naga that does without the directive refuses it.
            Some(Gate::Enable(extension)) if accepted_by.is_none() => Some(self.enabling(extension)),
            _ => fix.map(|fix| fix.shifted(self.start_of(span.item))),
        };
        let related =
            related.into_iter().map(|(span, message)| Related { location: self.locate(span), message }).collect();
        let mut diagnostic = Diagnostic { rule, severity, message, location: self.locate(span), related, fix };
        if let Some(compiler) = accepted_by {
            (diagnostic.rule, diagnostic.severity) = (Rule::Portability, Rule::Portability.severity());
            diagnostic.message += &format!("\n{compiler} accepts this, but browsers do not");
        }
        diagnostic
    }

    /// Adds an `enable` below any comments that head the file, unless they belong to the first declaration.
    fn enabling(self, extension: Extension) -> Fix {
        let text = self.text();
        let newline = text.line_ending();
        let heading = self.tree().chunks().first().filter(|chunk| chunk.kind() == SyntaxKind::Gap).map(Chunk::node);
        let blank_lines = heading.into_iter().flat_map(|gap| gap.elements().filter_map(|element| element.into_token()));
        let last = blank_lines
            .filter(|token| token.kind() == SyntaxKind::Whitespace && token.text().matches('\n').count() > 1)
            .last();
        let offset = last.map_or(text.start(), |token| token.range().end());
        Fix::new(format!("Add `enable {extension};`"), [Edit::insert(offset, format!("enable {extension};{newline}"))])
    }
}

/// Makes the fix for an unknown name repair every declaration that has the same mistake.
fn respell_everywhere(diagnostics: &mut [Diagnostic]) {
    const MAX_DECLARATIONS: usize = 64;
    let mut groups: FxHashMap<&str, Vec<&mut Fix>> = FxHashMap::default();
    for Diagnostic { rule, message, fix, .. } in diagnostics {
        if let (Rule::UnresolvedName, Some(fix)) = (rule, fix) {
            groups.entry(message).or_default().push(fix);
        }
    }
    for fixes in groups.values_mut().filter(|fixes| (2..=MAX_DECLARATIONS).contains(&fixes.len())) {
        let mut edits: Vec<Edit> = fixes.iter().flat_map(|fix| fix.edits.iter().cloned()).collect();
        edits.sort_by_key(|edit| edit.range.start());
        // Configurations of one declaration can overlap.
        edits.dedup();
        fixes.iter_mut().for_each(|fix| fix.edits.clone_from(&edits));
    }
}
