//! The rules on everything that one entry point uses: what its stage may do, and which resources can go together.

use rustc_hash::FxHashMap;
use shaderd_syntax::TextRange;

use super::{Function, summary};
use crate::builtins::Builtin;
use crate::check::{Signature, Variable, check_head};
use crate::finding::{Finding, Report, Span};
use crate::footprint::NOTABLE;
use crate::hir::{Block, StmtKind};
use crate::inputs::{Db, ItemKind};
use crate::names::Definition;
use crate::order::reachable;

use crate::types::{Access, AddressSpace, Texture, TextureClass};
use crate::vocabulary::Stage;
use crate::words::{listed, standard};
use crate::{Item, Rule, Type, Word, lower};

/// Something that not every stage can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restricted {
    Call(Builtin),
    Discard,
}

pub fn restricted(function: &Function) -> Vec<Restricted> {
    let builtins = function.code.globals.iter().filter_map(|global| global.definition.builtin());
    let calls = builtins.filter(|builtin| builtin.family().stages.is_some()).map(Restricted::Call);
    calls.chain(first_discard(&function.body.block).map(|_| Restricted::Discard)).collect()
}

fn first_discard(block: &Block) -> Option<TextRange> {
    block.find(&|statement| statement.kind == StmtKind::Discard).map(|statement| statement.range)
}

#[salsa::tracked]
pub(crate) fn entry_point_findings(db: &dyn Db, entry: Item) -> Vec<Finding> {
    let Signature::Function(signature) = &check_head(db, entry).signature else { return Vec::new() };
    let Some(stage) = signature.stage else { return Vec::new() };
    let check = |used| findings(Shader { db, stage, used, report: Report::new(entry) });
    // Only a finding needs the calls that lead to it, and many entry points may share a long way.
    let directly = [(entry, None)].into_iter().chain(NOTABLE.list(db, entry).into_iter().map(|it| (it, Some(0))));
    if check(directly.collect()).is_empty() { Vec::new() } else { check(reachable(db, [entry])) }
}

fn findings(mut shader: Shader) -> Vec<Finding> {
    let db = shader.db;
    let mut slots = FxHashMap::default();
    for position in 0..shader.used.len() {
        let item = shader.used[position].0;
        if item.label(db).kind == ItemKind::Function {
            summary(db, item).restricted.iter().for_each(|&what| shader.check_action(position, what));
        } else if item.label(db).kind == ItemKind::Variable
            && let Signature::Variable(variable) = check_head(db, item).signature
        {
            shader.check_variable(position, variable);
            if (variable.slot.is_some() || variable.space == AddressSpace::Immediate)
                && let Some(first) = slots.insert(variable.slot, item)
            {
                shader.report_clash(first, item, variable);
            }
        }
    }
    shader.report.findings
}

struct Shader<'db> {
    db: &'db dyn Db,
    stage: Stage,
    /// Each item, with the position of the one that uses it.
    used: Vec<(Item, Option<usize>)>,
    report: Report,
}

impl Shader<'_> {
    fn check_action(&mut self, position: usize, what: Restricted) {
        let (db, function) = (self.db, self.used[position].0);
        let (name, allowed) = match what {
            Restricted::Call(builtin) => (builtin.word(), builtin.family().stages.unwrap_or(Stage::ALL)),
            Restricted::Discard => ("discard", &[Stage::Fragment][..]),
        };
        if allowed.contains(&self.stage) {
            return;
        }
        let span = match what {
            Restricted::Call(builtin) => mention(db, function, |it| it.builtin() == Some(builtin)),
            Restricted::Discard => {
                let range = lower::body_of(db, function).and_then(|body| first_discard(&body.block));
                Span { item: function, range: range.unwrap_or_default() }
            }
        };
        let (stage, others) = (self.stage, listed(standard(allowed), "and").replace('`', ""));
        let message = format!("`{name}` is only for {others} shaders, but a {stage} shader uses it");
        // wgpu has features that let vertex shaders use atomics and subgroups.
        let finding = self.report_use(position, span, message).naga_accepts_if(allowed == Stage::BUT_VERTEX);
        if what == Restricted::Call(Builtin::TextureSample) {
            finding.note("`textureSampleLevel` works in every stage");
        }
    }

    fn check_variable(&mut self, position: usize, variable: Variable) {
        let is_writable = match variable.ty.bound() {
            Type::Texture(Texture { class: TextureClass::Storage(_, access), .. }) => access != Access::Read,
            _ => variable.space == AddressSpace::Storage && variable.access != Access::Read,
        };
        let ((item, Some(user)), stage) = (self.used[position], self.stage) else { return };
        let name = item.name(self.db);
        let message = if variable.space == AddressSpace::Workgroup && !stage.has_workgroups() {
            format!("`{name}` is workgroup memory, which a {stage} shader does not have")
        } else if is_writable && stage == Stage::Vertex {
            format!("`{name}` is writable, so a vertex shader cannot use it")
        } else {
            return;
        };
        let span = mention(self.db, self.used[user].0, |definition| definition == Definition::Item(item));
        self.report_use(user, span, message).naga_accepts();
    }

    /// Reports something in the item at `position`, with the calls that lead there from the entry point.
    fn report_use(&mut self, mut position: usize, span: Span, message: String) -> &mut Finding {
        const MAX_CALLS_SHOWN: usize = 16;
        let finding = self.report.add_at(Rule::Stage, span, message);
        while let (callee, Some(user)) = self.used[position] {
            let caller = self.used[user].0;
            if finding.related.len() < MAX_CALLS_SHOWN || user == 0 {
                let call = mention(self.db, caller, |definition| definition == Definition::Item(callee));
                finding.related(call, format!("`{}` calls `{}` here", caller.name(self.db), callee.name(self.db)));
            }
            position = user;
        }
        let entry = self.used[0].0;
        finding.related(
            lower::name_span(self.db, entry),
            format!("`{}` is the {} entry point", entry.name(self.db), self.stage),
        )
    }

    fn report_clash(&mut self, first: Item, second: Item, variable: Variable) {
        let (db, entry) = (self.db, self.report.item);
        let what = match variable.slot {
            Some((group, binding)) => format!("at `@group({group}) @binding({binding})`"),
            None => "`immediate`".into(),
        };
        let [a, b, user] = [first, second, entry].map(|item| item.name(db));
        let message = format!("`{a}` and `{b}` are both {what}, and `{user}` uses both");
        let finding = self.report.add_at(Rule::Binding, lower::name_span(db, second), message);
        finding.related(lower::name_span(db, first), "the other is declared here");
        finding.related(lower::name_span(db, entry), "the entry point");
    }
}

/// Where an item first names something.
fn mention(db: &dyn Db, item: Item, is_it: impl Fn(Definition) -> bool) -> Span {
    let codes = lower::body_of(db, item).map(|body| &body.code).into_iter().chain([&lower::head(db, item).code]);
    let mut words = codes.flat_map(|code| {
        code.expr_ids().filter(|&id| code.definition(id).is_some_and(&is_it)).filter_map(|id| code.word(id))
    });
    words.next().map_or_else(|| lower::name_span(db, item), |(_, range)| Span { item, range })
}
