//! Puts the body of a function in the place of a call.

use shaderd_analysis::check::{Phase, Signature};
use shaderd_analysis::hir::{ExprId, ExprKind, LocalId, Stmt, StmtKind};
use shaderd_analysis::types::Contents;
use shaderd_analysis::{Item, Type};
use shaderd_syntax::{Edit, Fix, TextRange};

use super::early_returns::Exits;
use crate::program::Program;
use crate::splice::{Snippet, dedented, fix, sorted};
use crate::unit::Unit;

/// The length of a body that costs about as much to write out as to call.
const SMALL: u32 = 100;
/// A longer expression reads better under a name.
const MAX_EXPRESSION_BYTES: usize = 240;
/// How deep the code may come to lie. The specification promises only 127 levels of braces.
const MAX_DEPTH: usize = 32;

struct Call<'a> {
    caller: &'a Unit<'a>,
    callee: Unit<'a>,
    id: ExprId,
    arguments: Vec<(LocalId, ExprId)>,
    result: Option<Type>,
}

pub fn inline<'a>(caller: &'a Unit<'a>, id: ExprId) -> Option<Fix> {
    let ((function, arguments), program) = (caller.call(id)?, caller.program);
    let (callee, Signature::Function(signature)) = (Unit::body(program, function)?, program.signature(function)) else {
        return None;
    };
    let depth = |unit: &Unit, site| unit.around(site).take(MAX_DEPTH).count();
    let inside = callee.sites.iter().map(|&site| depth(&callee, site)).max().unwrap_or(0);
    if !caller.is_steady(id)
        || program.analysis.is_virtual(function)
        || depth(caller, caller.owner(id)?) + inside.max(caller.ancestors(id).count()) > MAX_DEPTH
        || !callee.can_move_into(caller, caller.range(id).start())
        || caller.has_comment(caller.range(id))
        || callee.filters_at(callee.block?.range) != caller.filters_at(caller.range(id))
    {
        return None;
    }
    let arguments = callee.code.local_ids().zip(arguments.iter().copied()).collect();
    let call = Call { caller, callee, id, arguments, result: signature.result };
    Some(fix(format!("Inline `{}`", program.name(function)?), call.as_expression().or_else(|| call.as_statements())?))
}

/// Whether a function is one short statement that calls no other.
pub fn is_small(program: &Program, function: Item) -> bool {
    let analysis = program.analysis;
    analysis.body(function).is_some_and(|(body, _)| {
        matches!(&body.block.statements[..], [only] if only.range.len() <= SMALL.into())
            && body.code.globals.iter().filter_map(|it| it.definition.item()).all(|it| analysis.body(it).is_none())
    })
}

impl Call<'_> {
    /// For a function that only returns an expression, with arguments that can take the places of its parameters.
    fn as_expression(&self) -> Option<Vec<Edit>> {
        let Self { caller, callee, id, .. } = self;
        let (block, offset) = (callee.block?, caller.range(*id).start());
        let [Stmt { kind: StmtKind::Return(Some(value)), .. }] = block.statements[..] else { return None };
        if caller.is_statement(*id)
            || callee.has_comment(block.range)
            || caller.is_indexed_with_effects(*id)
            || !callee.is_steady(value)
        {
            return None;
        }
        let (inside, mut phase, mut edits) = (callee.effects(value), callee.checked[value].phase, Vec::new());
        let mut whole = callee.snippet_as(value, self.result?, caller, offset)?;
        for &(parameter, argument) in &self.arguments {
            let (uses, effects, known) = (callee.uses(parameter), caller.effects(argument), &caller.checked[argument]);
            let is_cheap = uses.len() <= 1 || caller.code.subtree(argument).count() <= 2;
            let can_move = !effects.is_pinned() && (effects.reads.is_empty() || inside.writes.is_empty());
            if !(is_cheap && can_move && uses.iter().all(|&used| callee.accepts_phase(used, known.phase))) {
                return None;
            }
            phase = phase.min(known.phase);
            let snippet = caller.snippet_as(argument, callee.checked[parameter].ty, caller, offset)?;
            edits.extend(uses.iter().map(|&used| callee.substitute(used, &snippet)));
            if callee.code[value].kind == ExprKind::Local(parameter) {
                whole.shape = snippet.shape;
            }
        }
        if callee.checked[value].phase == Phase::Runtime {
            whole.text = callee.rewritten(callee.range(value), edits);
        }
        (whole.text.len() <= MAX_EXPRESSION_BYTES && caller.accepts_phase(*id, phase))
            .then(|| vec![caller.substitute(*id, &whole)])
    }

    /// Its statements go before the caller's, under fresh names.
    fn as_statements(&self) -> Option<Vec<Edit>> {
        let Self { caller, callee, id, .. } = self;
        let (block, statement) = (callee.block?, caller.owner(*id)?.statement);
        let last = block.statements.last().filter(|last| matches!(last.kind, StmtKind::Return(_)));
        let returns = callee.sites.iter().filter(|site| matches!(site.statement.kind, StmtKind::Return(_))).count();
        if !caller.can_hoist(*id) {
            return None;
        }
        let offset = statement.range.start();
        let annotation = |ty: Type, is_needed: bool| match is_needed {
            true => Some(format!(": {}", caller.spell(ty, offset)?)),
            false => Some(String::new()),
        };
        let (mut lines, mut edits) = (String::new(), Vec::new());
        for local in callee.code.local_ids() {
            let (declared, ty) = (&callee.code[local], callee.checked[local].ty);
            let name = match self.arguments.get(local.index()).map(|&(_, argument)| argument) {
                // A `let` cannot hold a texture or a sampler.
                Some(argument) if ty.holds(Contents::HANDLE) => {
                    (caller.code.subtree(argument).count() == 1).then(|| caller.source(argument).into())?
                }
                // naga would evaluate what follows from it when the pipeline is created.
                Some(argument) if caller.checked[argument].phase == Phase::Override => return None,
                Some(argument) => {
                    let (name, ty) =
                        (caller.fresh(&declared.name), annotation(ty, caller.checked[argument].ty.is_abstract())?);
                    lines += &format!("let {name}{ty} = {};\n", caller.source(argument));
                    name
                }
                None => {
                    let name = caller.fresh(&declared.name);
                    edits.push(Edit::replace(declared.name_range, name.as_str()));
                    name
                }
            };
            edits.extend(callee.uses(local).iter().map(|&used| Edit::replace(callee.range(used), name.as_str())));
        }
        let coin =
            |role: &str| caller.fresh(&format!("{}_{role}", caller.program.name(callee.item).map_or("", |it| it)));
        let result = self.result.map(|_| coin("result"));
        let plain = |edits: Vec<Edit>| Some(dedented(&callee.rewritten(callee.inside(block)?, edits)));
        let body = match last.map(|last| (last.range, &last.kind)) {
            _ if returns > usize::from(last.is_some()) => {
                // What follows a statement may move into it, and so under its filter.
                if !callee.code.filters.is_empty() {
                    return None;
                }
                if let Some((name, ty)) = result.as_ref().zip(self.result) {
                    lines += &format!("var {name}: {};\n", caller.spell(ty, offset)?);
                }
                Exits::new(callee, &sorted(edits), result.as_ref(), &|| coin("done")).lines(block, returns)?
            }
            Some((range, &StmtKind::Return(Some(value)))) => {
                let name = result.as_ref()?;
                let ty = annotation(self.result?, callee.checked[value].ty.is_abstract() || !callee.is_steady(value))?;
                let keyword = TextRange::new(range.start(), callee.range(value).start());
                if callee.has_comment(keyword) {
                    return None;
                }
                edits.push(Edit::replace(keyword, format!("let {name}{ty} = ")));
                plain(edits)?
            }
            Some((range, _)) => plain([edits, vec![Edit::replace(range, "")]].concat())?,
            None => plain(edits)?,
        };
        lines += &body;
        Some(match caller.is_statement(*id) {
            true if lines.lines().last().is_some_and(|last| last.contains("//")) => {
                vec![caller.replace_lines(statement.range, &(lines + "\n"))]
            }
            true => vec![caller.replace_lines(statement.range, &lines)],
            false => vec![caller.insert_before(offset, &lines), caller.substitute(*id, &Snippet::simple(result?))],
        })
    }
}
