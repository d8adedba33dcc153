//! A linked text in which analysis finds no error.

use std::collections::BTreeSet;

use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Diagnostic, Flags, ItemKind, Options, Severity, Source, Workspace};

use crate::{Linked, link};

pub struct Module {
    pub linked: Linked,
    workspace: Workspace,
    source: Source,
}

impl Module {
    /// Links a source under these flags. Each error is located in that source.
    pub fn new(analysis: Analysis, flags: &Flags) -> Result<Self, Vec<Diagnostic>> {
        let linked = link(analysis, flags)?;
        let Options { profile, overrides, .. } = analysis.options().clone();
        let mut workspace = Workspace::default();
        let source = workspace.add(linked.code.text().into(), Options { profile, overrides, ..Options::default() });
        let mut errors = workspace.analyze(source).diagnostics();
        errors.retain(|error| error.severity == Severity::Error);
        for error in &mut errors {
            let locations = error.related.iter_mut().map(|related| &mut related.location).chain([&mut error.location]);
            locations.for_each(|location| *location = linked.origin(location.range));
            error.fix = None;
            linked.bring_home(error);
        }
        if errors.is_empty() { Ok(Self { linked, workspace, source }) } else { Err(errors) }
    }

    /// Under the flags in the settings, which may be none.
    pub fn configured(analysis: Analysis) -> Result<Self, Vec<Diagnostic>> {
        Self::new(analysis, &analysis.options().defines.clone().unwrap_or_default())
    }

    /// As [`Self::configured`], or else under the first other flags that work: the settings' configurations, and, without
    /// `defines`, those under which the entry points were checked.
    pub fn likeliest(analysis: Analysis) -> Result<Self, Vec<Diagnostic>> {
        const MAX_ATTEMPTS: usize = 6;
        Self::configured(analysis).or_else(|errors| {
            let Options { defines, configurations, .. } = analysis.options();
            let named =
                configurations.iter().map(|flags| defines.iter().chain([flags]).flat_map(Flags::clone).collect());
            let functions = analysis.items().filter(|&item| analysis.label(item).kind == ItemKind::Function);
            let entry_points = functions.filter(
                |&item| matches!(&analysis.head(item).1.signature, Signature::Function(it) if it.stage.is_some()),
            );
            let guessed = entry_points.filter(|_| defines.is_none()).flat_map(|item| analysis.flags_tried(item));
            let mut tried = BTreeSet::from([Flags::new()]);
            let others = named.chain(guessed).filter(|flags| tried.insert(flags.clone()));
            others.take(MAX_ATTEMPTS).find_map(|flags| Self::new(analysis, &flags).ok()).ok_or(errors)
        })
    }

    /// Of the linked text. [`Linked::origin`] leads from its ranges back to the sources.
    pub fn analysis(&mut self) -> Analysis<'_> {
        self.workspace.analyze(self.source)
    }
}
