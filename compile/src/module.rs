//! A linked text in which analysis finds no error.

use std::collections::BTreeSet;

use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Diagnostic, Flags, Options, Severity, Source, Workspace};

use crate::build::{entry_points, name_of};
use crate::{Linked, link};

pub struct Module<'db> {
    pub linked: Linked,
    checked: Checked<'db>,
}

enum Checked<'db> {
    /// A plain source is its own linked text.
    AsWritten(Analysis<'db>),
    Apart(Box<Workspace>, Source),
}

impl<'db> Module<'db> {
    /// Links a source under these flags. Each error is located in that source.
    pub fn new(analysis: Analysis<'db>, flags: &Flags) -> Result<Self, Vec<Diagnostic>> {
        let linked = link(analysis, flags)?;
        // The settings may have silenced an error.
        if analysis.is_plain() && analysis.mistakes().iter().all(|it| it.severity != Severity::Error) {
            return Ok(Self { linked, checked: Checked::AsWritten(analysis) });
        }
        Self::checked(linked, analysis.options())
    }

    pub(crate) fn checked(linked: Linked, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let Options { profile, overrides, .. } = options.clone();
        let mut workspace = Box::<Workspace>::default();
        let source = workspace.add(linked.code.text().into(), Options { profile, overrides, ..Options::default() });
        let mut errors = without_errors(workspace.analyze(source)).err().unwrap_or_default();
        for error in &mut errors {
            let locations = error.related.iter_mut().map(|related| &mut related.location).chain([&mut error.location]);
            locations.for_each(|location| *location = linked.origin(location.range));
            error.fix = None;
            linked.bring_home(error);
        }
        if errors.is_empty() { Ok(Self { linked, checked: Checked::Apart(workspace, source) }) } else { Err(errors) }
    }

    /// Under the flags in the settings, which may be none.
    pub fn configured(analysis: Analysis<'db>) -> Result<Self, Vec<Diagnostic>> {
        Self::new(analysis, &analysis.options().defines.clone().unwrap_or_default())
    }

    /// As [`Self::configured`], or else under the first other flags that work: the settings' configurations, and, without
    /// `defines`, those under which the entry points were checked.
    pub fn likeliest(analysis: Analysis<'db>) -> Result<Self, Vec<Diagnostic>> {
        const MAX_ATTEMPTS: usize = 6;
        Self::configured(analysis).or_else(|errors| {
            let Options { defines, configurations, .. } = analysis.options();
            let named =
                configurations.iter().map(|flags| defines.iter().chain([flags]).flat_map(Flags::clone).collect());
            let guessed =
                analysis.entry_points().filter(|_| defines.is_none()).flat_map(|item| analysis.flags_tried(item));
            let mut tried = BTreeSet::from([Flags::new()]);
            let others = named.chain(guessed).filter(|flags| tried.insert(flags.clone()));
            others.take(MAX_ATTEMPTS).find_map(|flags| Self::new(analysis, &flags).ok()).ok_or(errors)
        })
    }

    /// Of the linked text. [`Linked::origin`] leads from its ranges back to the sources.
    pub fn analysis(&self) -> Analysis<'_> {
        match &self.checked {
            Checked::AsWritten(analysis) => *analysis,
            Checked::Apart(workspace, source) => workspace.unprepared(*source),
        }
    }

    /// The names of all, or this one if there is such an entry point.
    pub fn entry_points(&self, entry: Option<&str>) -> Result<Vec<String>, String> {
        let analysis = self.analysis();
        Ok(entry_points(analysis, entry)?.into_iter().map(|item| name_of(analysis, item).into()).collect())
    }

    /// The name and the `@id` of each override.
    pub fn override_keys(&self) -> BTreeSet<String> {
        let analysis = self.analysis();
        let keys = |item| match analysis.head(item).1.signature {
            Signature::Override { id, .. } => [Some(name_of(analysis, item).into()), id.map(|id| id.to_string())],
            _ => [None, None],
        };
        analysis.items().flat_map(keys).flatten().collect()
    }
}

/// The analysis, or else its errors.
pub fn without_errors(analysis: Analysis) -> Result<Analysis, Vec<Diagnostic>> {
    let mut errors = analysis.diagnostics();
    errors.retain(|error| error.severity == Severity::Error);
    if errors.is_empty() { Ok(analysis) } else { Err(errors) }
}
