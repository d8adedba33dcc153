//! The value of an expression that is given on its own.

use shaderd_syntax::{TextLen, TextRange};

use crate::hir::{Stmt, StmtKind};
use crate::known::{Budget, Trust, survey};
use crate::{Constant, Diagnostic, Location, Rule, Severity, Source, Workspace};

#[derive(Debug, PartialEq, Eq)]
pub struct Evaluated {
    /// WGSL that reads back as the same value.
    pub text: String,
    /// Whether every GPU computes just this.
    pub is_exact: bool,
}

impl Workspace {
    /// Evaluates `expression` as if it were written at the end of `within`, with overrides at their configured or default
    /// values. The errors in the expression are located in a new source that holds just that.
    pub fn evaluate(&mut self, expression: &str, within: Option<Source>) -> Result<Evaluated, Vec<Diagnostic>> {
        let (context, options) = within
            .map(|source| (self.text(source).to_string(), self.analyze(source).options().clone()))
            .unwrap_or_default();
        let name =
            (0..).map(|n| format!("evaluated{n}")).find(|name| !context.contains(name) && !expression.contains(name));
        let before = format!("{context}\nfn {}() {{ _ = (", name.unwrap_or_default());
        let range = TextRange::at(before.text_len(), expression.text_len());
        let scratch =
            self.add(format!("{before}{expression}\n); }}"), crate::Options { rules: Default::default(), ..options });
        self.set_links(scratch, within.map(|source| self.links(source).clone()).unwrap_or_default());
        let outcome = self.value_at(scratch, range);
        let relocate = |location: &mut Location| match within {
            Some(source) if location.range.end() <= context.text_len() => location.source = source,
            _ => {
                let [start, end] =
                    [location.range.start(), location.range.end()].map(|at| at.clamp(range.start(), range.end()));
                location.range = TextRange::new(start, end) - range.start();
            }
        };
        outcome.map_err(|mut errors| {
            self.set_text(scratch, expression.into());
            for error in &mut errors {
                error.fix = None;
                std::iter::once(&mut error.location)
                    .chain(error.related.iter_mut().map(|it| &mut it.location))
                    .for_each(relocate);
            }
            errors
        })
    }

    fn value_at(&mut self, source: Source, range: TextRange) -> Result<Evaluated, Vec<Diagnostic>> {
        let analysis = self.analyze(source);
        let found = analysis.items_at(range.start()).next().and_then(|item| Some((item, analysis.body(item)?)));
        let value = found.and_then(|(item, (body, checked))| match &body.block.statements[..] {
            &[Stmt { kind: StmtKind::Ignore(id), .. }] if body.code.damage.is_empty() => {
                let is_whole = (body.code[id].range + analysis.start_of(item)).contains_range(range)
                    && body.code.without_parentheses(id) != id;
                let folded = checked[id].constant().map(|it| Evaluated { text: it.to_string(), is_exact: true });
                let run = || {
                    let known = survey(analysis.db, item, Trust::Defaults, Budget::COMMAND).value(id)?.clone();
                    let text = Constant { ty: checked[id].ty, value: &known.value }.to_string();
                    Some(Evaluated { text, is_exact: known.is_exact() })
                };
                is_whole.then(|| folded.or_else(run))?
            }
            _ => None,
        });
        // An `enable` would only be noise.
        value.ok_or_else(|| {
            let mut errors = analysis.diagnostics();
            errors.retain(|error| error.severity == Severity::Error && error.rule != Rule::Extension);
            if errors.iter().any(|error| error.location.range.end() >= range.start()) {
                errors.retain(|error| error.location.range.end() >= range.start());
            } else {
                errors.push(Diagnostic::new(
                    Rule::NotConstant,
                    Location { source, range },
                    "this has no value that is known before the shader runs",
                ));
            }
            errors
        })
    }
}
