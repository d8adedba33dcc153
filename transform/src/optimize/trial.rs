//! Makes many fixes at once, and takes back those that raise an error.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shaderd_analysis::hir::ExprKind;
use shaderd_analysis::{Analysis, Item, Source, Workspace};
use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use crate::guard::Faults;
use crate::program::Program;
use crate::rewrite::{origin, rewrite};
use crate::splice::sorted;
use crate::unit::Unit;

/// Each at least halves the suspects of every fault.
const MAX_ATTEMPTS: usize = 32;

pub struct Trial {
    workspace: Workspace,
    source: Source,
    /// Those of the shader as it came.
    tolerated: Faults,
    refusals: Refusals,
}

/// The fixes that have raised an error, each as the lines that it touches and its new text.
#[derive(Default)]
pub struct Refusals(FxHashSet<String>);

impl Refusals {
    pub fn has(&self, text: &str, fix: &Fix) -> bool {
        !self.0.is_empty() && self.0.contains(&identity(text, fix))
    }
}

/// Where the cause of a fault may lie, from the likeliest place on.
type Leads = [Vec<TextRange>; 4];

impl Trial {
    pub fn new(mut workspace: Workspace, source: Source) -> Self {
        let items: Vec<Item> = workspace.analyze(source).items().collect();
        Self { tolerated: Faults::of(&mut workspace, source, &items), workspace, source, refusals: Refusals::default() }
    }

    pub fn analysis(&mut self) -> Analysis<'_> {
        self.state().0
    }

    pub fn state(&mut self) -> (Analysis<'_>, &Refusals) {
        (self.workspace.analyze(self.source), &self.refusals)
    }

    /// Makes all of the fixes, or none. They must not make any `let` constant.
    pub fn insist(&mut self, find: impl Fn(&Program) -> Vec<Fix>) -> Option<()> {
        let fixes = find(&Program::new(self.analysis()));
        (fixes.is_empty() || self.make(&fixes.iter().collect::<Vec<_>>(), &[]).is_ok()).then_some(())
    }

    /// Makes those fixes that neither overlap nor raise an error. Returns the declarations that they were all for.
    pub fn attempt(&mut self, mut fixes: Vec<(Item, Fix)>) -> Vec<Item> {
        let mut taken = BTreeMap::new();
        fixes.retain(|(_, fix)| claim(&mut taken, fix));
        let mut items: Vec<Item> = fixes.iter().map(|&(item, _)| item).collect();
        items.dedup();
        let mut fixes: Vec<&Fix> = fixes.iter().map(|(_, fix)| fix).collect();
        for _ in 0..MAX_ATTEMPTS {
            if fixes.is_empty() {
                break;
            }
            let Err(faults) = self.make(&fixes, &items) else { break };
            self.withdraw(&mut fixes, &faults);
        }
        items
    }

    /// Leaves the text as it was if there are new faults, and returns their leads in that.
    fn make(&mut self, fixes: &[&Fix], functions: &[Item]) -> Result<(), Vec<Leads>> {
        let edits = sorted(fixes.iter().flat_map(|fix| fix.edits.iter().cloned()));
        let undo = rewrite(&mut self.workspace, self.source, &edits);
        let faults = Faults::of(&mut self.workspace, self.source, functions).beyond(&self.tolerated);
        if faults.is_empty() {
            return Ok(());
        }
        let mut leads = leads(&Program::new(self.analysis()), faults);
        leads.iter_mut().flatten().flatten().for_each(|range| *range = origin(&edits, &undo, *range));
        rewrite(&mut self.workspace, self.source, &undo);
        Err(leads)
    }

    /// A fault's only suspect is refused for good. Of several, half are put off.
    fn withdraw(&mut self, fixes: &mut Vec<&Fix>, faults: &[Leads]) {
        let mut edits: Vec<(TextRange, usize)> = fixes
            .iter()
            .enumerate()
            .flat_map(|(index, fix)| fix.edits.iter().map(move |it| (it.range, index)))
            .collect();
        edits.sort_by_key(|(range, _)| range.start());
        let touching = |range: &TextRange| {
            let (first, end) = (edits.partition_point(|(edit, _)| edit.end() < range.start()), range.end());
            edits[first..].iter().take_while(move |(edit, _)| edit.start() <= end).map(|&(_, index)| index)
        };
        let (mut withdrawn, mut followed) = (FxHashSet::default(), FxHashSet::default());
        for leads in faults {
            let Some(lead) = leads.iter().find(|lead| lead.iter().flat_map(touching).next().is_some()) else {
                continue;
            };
            if !followed.insert(lead) {
                continue;
            }
            let mut suspects: Vec<usize> = lead.iter().flat_map(touching).collect();
            suspects.sort_unstable();
            suspects.dedup();
            if let [only] = suspects[..] {
                self.refusals.0.insert(identity(self.workspace.text(self.source), fixes[only]));
            }
            withdrawn.extend(suspects.split_off(suspects.len() / 2));
        }
        let mut indices = 0..;
        fixes.retain(|_| indices.next().is_some_and(|index| !withdrawn.contains(&index)));
    }
}

/// For each fault: its expression, the declarations of the locals in that, its own declaration, and everything.
fn leads(program: &Program, mut faults: Vec<TextRange>) -> Vec<Leads> {
    let (analysis, mut leads) = (program.analysis, Vec::new());
    let (everything, item_at) =
        (TextRange::up_to(TextSize::of(&**analysis.text())), |it| analysis.items_touching(it).next_back());
    faults.sort_by_key(|range| range.start());
    for faults in faults.chunk_by(|&a, &b| item_at(a) == item_at(b)) {
        let item = item_at(faults[0]);
        let (unit, declaration) =
            (item.and_then(|it| Unit::body(program, it)), item.map(|it| analysis.syntax_of(it).0.range()));
        leads.extend(faults.iter().map(|&fault| {
            let (expression, locals) =
                unit.as_ref().and_then(|unit| around(unit, fault)).unwrap_or((fault, Vec::new()));
            [vec![expression], locals, Vec::from_iter(declaration), vec![everything]]
        }));
    }
    leads
}

/// The whole expression that a fault is in, and the declarations of the locals that it names.
fn around(unit: &Unit, fault: TextRange) -> Option<(TextRange, Vec<TextRange>)> {
    let whole = unit.outermost(unit.code.exprs_within(fault.checked_sub(unit.start)?).next()?);
    let locals = unit.code.subtree(whole).filter_map(|id| match unit.code[id].kind {
        ExprKind::Local(local) => Some(unit.code[local].range + unit.start),
        _ => None,
    });
    Some((fault.cover(unit.range(whole) + unit.start), locals.collect()))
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
    if is_free {
        taken.extend(spans);
    }
    is_free
}
