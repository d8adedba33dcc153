//! Applies the transformations that simplify until nothing changes.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::hir::ExprId;
use shaderd_analysis::{Item, Options, Source, Workspace};
use shaderd_syntax::{Edit, Fix, TextSize, format};

use crate::edits::declarations::{self, Layouts};
use crate::edits::{constant_condition, dead_code, fold, inline_function, inline_variable, tidy, tighten};
use crate::guard::Guard;
use crate::minify;
use crate::program::Program;
use crate::splice::fix;
use crate::unit::{Site, Unit};

/// Real shaders settle in far fewer.
const MAX_ROUNDS: usize = 64;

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
    let layouts = declarations::layouts(&Program::new(workspace.analyze(source)));
    let mut optimizer = Optimizer { workspace, source, refused: FxHashSet::default() };
    optimizer.insist(declarations::specialize).ok_or("the shader has errors once its overrides are constants")?;
    for _ in 0..MAX_ROUNDS {
        if !optimizer.round(&layouts) {
            break;
        }
    }
    let keep_layouts = |program: &Program| declarations::keep_layouts(program, &layouts);
    optimizer.insist(keep_layouts).ok_or("a binding that only dead code uses cannot be kept in the layout")?;
    if let Style::Minified = style {
        optimizer.pass(|program| vec![minify::rename(program)]);
    }
    let text = optimizer.workspace.text(source);
    Ok(match style {
        Style::Readable(options) => format::format(text, options).unwrap_or_else(|_| text.to_string()),
        Style::Minified => minify::squeeze(text),
    })
}

struct Optimizer {
    workspace: Workspace,
    source: Source,
    /// The fixes that the guard has turned down, each as the lines that it touches and its new text.
    refused: FxHashSet<String>,
}

impl Optimizer {
    /// The fixes of one pass do not rest on anything that another of them changes. Returns whether any was made.
    fn round(&mut self, layouts: &Layouts) -> bool {
        let changes = [
            self.pass(|program| declarations::remove_unused(program, layouts)),
            self.pass(|program| {
                let heads = program.analysis.items().filter_map(|item| Unit::head(program, item));
                let folds = heads.flat_map(|unit| fold::all(&unit).into_iter().map(move |it| it.shifted(unit.start)));
                folds.chain(in_bodies(program, fold::all)).collect()
            }),
            self.pass(|program| at_statements(program, constant_condition::decide)),
            self.pass(|program| at_expressions(program, constant_condition::drop_neutral_operand)),
            self.pass(|program| in_bodies(program, dead_code::stores)),
            self.pass(|program| at_statements(program, dead_code::remove)),
            self.pass(|program| at_statements(program, tidy::block)),
            self.pass(|program| at_statements(program, tighten::var_to_let)),
            self.pass(|program| at_statements(program, inline_variable::if_cheaper)),
            self.pass(|program| at_expressions(program, tidy::expression)),
        ];
        // Calls are counted, and bodies copied, once all else is gone.
        changes.contains(&true) || self.pass(|program| inline_calls(program, !layouts.is_empty()))
    }

    /// Makes all of the fixes, or fails.
    fn insist(&mut self, find: impl Fn(&Program) -> Vec<Fix>) -> Option<()> {
        let fixes = find(&Program::new(self.workspace.analyze(self.source)));
        (fixes.is_empty() || Guard::new(&mut self.workspace, self.source).accepts(&joined(&fixes))).then_some(())
    }

    /// Makes those fixes that neither overlap nor raise an error. Returns whether there were any to try.
    fn pass(&mut self, find: impl Fn(&Program) -> Vec<Fix>) -> bool {
        let mut fixes = find(&Program::new(self.workspace.analyze(self.source)));
        let text = self.workspace.text(self.source).to_string();
        let mut taken = BTreeMap::new();
        fixes.retain(|fix| !self.refused.contains(&identity(&text, fix)) && claim(&mut taken, fix));
        if fixes.is_empty() {
            return false;
        }
        let mut guard = Guard::new(&mut self.workspace, self.source);
        let (mut accepted, mut pending) = (Vec::new(), vec![&fixes[..]]);
        while let Some(batch) = pending.pop() {
            match batch {
                _ if guard.accepts(&joined(accepted.iter().copied().chain(batch))) => accepted.extend(batch),
                [only] => _ = self.refused.insert(identity(&text, only)),
                _ => pending.extend(batch.chunks(batch.len().div_ceil(2))),
            }
        }
        self.workspace.set_text(self.source, joined(accepted).apply(&text));
        true
    }
}

fn joined<'a>(fixes: impl IntoIterator<Item = &'a Fix>) -> Fix {
    fix("", fixes.into_iter().flat_map(|fix| fix.edits.iter().cloned()))
}

/// What tells a fix from others wherever its code has moved to.
fn identity(text: &str, fix: &Fix) -> String {
    const CONTEXT: usize = 40;
    let around = |edit: &Edit| {
        let start = text.floor_char_boundary(usize::from(edit.range.start()).saturating_sub(CONTEXT));
        [&text[start..text.ceil_char_boundary(usize::from(edit.range.end()) + CONTEXT)], &edit.text].concat()
    };
    fix.edits.iter().map(around).collect()
}

/// Reserves the ranges of a fix, unless another has some of them. An insertion takes the character after it.
fn claim(taken: &mut BTreeMap<TextSize, TextSize>, fix: &Fix) -> bool {
    let spans = fix.edits.iter().map(|it| (it.range.start(), it.range.end().max(it.range.start() + TextSize::new(1))));
    let is_free = spans.clone().all(|(start, end)| taken.range(..end).next_back().is_none_or(|last| *last.1 <= start));
    taken.extend(spans.filter(|_| is_free));
    is_free
}

fn in_bodies(program: &Program, find: impl Fn(&Unit) -> Vec<Fix>) -> Vec<Fix> {
    let units = program.analysis.items().filter_map(|item| Unit::body(program, item));
    units.flat_map(|unit| find(&unit).into_iter().map(move |fix| fix.shifted(unit.start))).collect()
}

fn at_statements(program: &Program, find: impl for<'a> Fn(&Unit<'a>, Site<'a>) -> Option<Fix>) -> Vec<Fix> {
    in_bodies(program, |unit| unit.sites.iter().filter_map(|&site| find(unit, site)).collect())
}

fn at_expressions(program: &Program, find: impl Fn(&Unit, ExprId) -> Option<Fix>) -> Vec<Fix> {
    in_bodies(program, |unit| unit.code.expr_ids().filter_map(|id| find(unit, id)).collect())
}

/// Small functions everywhere, and any other at its only call if it can then be removed.
fn inline_calls(program: &Program, can_remove: bool) -> Vec<Fix> {
    let mut mentions = FxHashMap::<Item, usize>::default();
    for code in program.analysis.items().flat_map(|item| program.analysis.codes(item)) {
        code.expr_ids()
            .filter_map(|id| code.definition(id)?.item())
            .for_each(|it| *mentions.entry(it).or_default() += 1);
    }
    at_expressions(program, |unit, id| {
        let (function, _) = unit.call(id)?;
        let is_worthwhile = (can_remove && mentions[&function] == 1) || inline_function::is_small(unit, function);
        is_worthwhile.then(|| inline_function::inline(unit, id))?
    })
}
