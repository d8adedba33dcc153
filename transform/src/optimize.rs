//! Applies the transformations that simplify until nothing changes.

mod passes;
mod trial;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, Item, Options, Workspace};
use shaderd_syntax::{Fix, format};

use crate::edits::declarations::{self, Layouts};
use crate::edits::eager;
use crate::minify;
use crate::program::{Program, Summaries};
use trial::Trial;

/// How many bytes may be looked at for each byte of the shader, and for any shader. Real ones settle well before that.
const WORK_PER_BYTE: usize = 16;
const LEAST_WORK: usize = 4 << 20;
/// What a declaration costs to look at besides its text, in bytes.
const WORK_PER_DECLARATION: usize = 128;
/// The steps for running calls and loops that the functions share, and the least that each one gets.
const STEPS: usize = 4_000_000;
const LEAST_STEPS: usize = 200;

#[derive(Clone, Copy)]
pub enum Style {
    Readable(format::Options),
    Minified,
}

/// `text` must be plain WGSL without errors. The overrides in `options` become constants.
///
/// It fails, with the reason, rather than give a shader that the host would have to use otherwise.
pub fn optimize(text: &str, options: &Options, style: Style) -> Result<String, &'static str> {
    let options = Options { profile: options.profile, overrides: options.overrides.clone(), ..Options::default() };
    let mut workspace = Workspace::default();
    let source = workspace.add(text.replace("\r\n", "\n"), options);
    let program = Program::new(workspace.analyze(source));
    let layouts = declarations::layouts(&program).ok_or("the entry points use over 250,000 bindings between them")?;
    let functions = program.analysis.items().filter(|&item| program.is_function(item)).count();
    let mut optimizer = Optimizer {
        trial: Trial::new(workspace, source),
        steps: LEAST_STEPS.max(STEPS / functions.max(1)),
        work: LEAST_WORK + WORK_PER_BYTE * text.len(),
    };
    let trial = &mut optimizer.trial;
    trial.insist(declarations::specialize).ok_or("the shader has errors once its overrides are constants")?;
    optimizer.run(&layouts);
    let trial = &mut optimizer.trial;
    trial.insist(eager::shield_lets);
    let keep_layouts = |program: &Program| declarations::keep_layouts(program, &layouts);
    trial.insist(keep_layouts).ok_or("a binding that only dead code uses cannot be kept in the layout")?;
    let program = Program::new(trial.analysis());
    let text = program.analysis.text();
    Ok(match style {
        Style::Readable(options) => format::format(text, options).unwrap_or_else(|_| text.to_string()),
        Style::Minified => minify::squeeze(&minify::rename(&program).apply(text)),
    })
}

fn size(analysis: Analysis) -> usize {
    analysis.text().len() + WORK_PER_DECLARATION * analysis.items().count()
}

struct Optimizer {
    trial: Trial,
    /// For each function.
    steps: usize,
    /// How many bytes may yet be looked at.
    work: usize,
}

impl Optimizer {
    fn run(&mut self, layouts: &Layouts) {
        let mut unsettled: FxHashSet<Item> = self.trial.analysis().items().collect();
        loop {
            self.trial.insist(|program| declarations::remove_unused(program, layouts));
            if unsettled.is_empty() || self.work == 0 {
                return;
            }
            let summaries = Rc::default();
            let mut changed = self.simplify(&unsettled, &summaries);
            // Calls are counted, and bodies copied, once all else is gone.
            self.trial.insist(|program| declarations::remove_unused(program, layouts));
            let (analysis, refusals) = self.trial.state();
            let program = Program { summaries, ..Program::new(analysis) };
            let fixes = passes::inline_calls(&program, !layouts.is_empty(), |fix| !refusals.has(analysis.text(), fix));
            changed.extend(self.trial.attempt(fixes));
            // A caller may know more of a function that has become simpler.
            let program = Program::new(self.trial.analysis());
            let is_affected =
                |item: &Item| changed.contains(item) || program.named_by(*item).any(|it| changed.contains(&it));
            unsettled = program.analysis.items().filter(is_affected).collect();
            self.work = self.work.saturating_sub(size(program.analysis));
        }
    }

    /// Takes each declaration through the passes at its own pace, until none applies. Returns those that changed.
    fn simplify(&mut self, items: &FxHashSet<Item>, summaries: &Rc<Summaries>) -> FxHashSet<Item> {
        let present = self.trial.analysis().items().filter(|item| items.contains(item));
        let mut next_pass: FxHashMap<Item, usize> = present.map(|item| (item, 0)).collect();
        let mut changed = FxHashSet::default();
        while !next_pass.is_empty() && self.work > 0 {
            let (analysis, refusals) = self.trial.state();
            let program = Program { steps: self.steps, summaries: summaries.clone(), ..Program::new(analysis) };
            // Vouching for the declarations that have not changed costs a little too.
            let (mut fixes, mut work): (Vec<(Item, Fix)>, _) = (Vec::new(), size(analysis) / 16);
            next_pass.retain(|&item, next| {
                let own = passes::first_that_applies(&program, item, next, |fix| !refusals.has(analysis.text(), fix));
                work += WORK_PER_DECLARATION + usize::from(analysis.syntax_of(item).0.range().len());
                let applies = !own.is_empty();
                fixes.extend(own.into_iter().map(|fix| (item, fix)));
                applies
            });
            self.work = self.work.saturating_sub(work);
            changed.extend(self.trial.attempt(fixes));
        }
        changed
    }
}
