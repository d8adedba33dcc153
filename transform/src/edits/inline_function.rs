//! Puts the body of a function in the place of a call.

use shaderd_analysis::check::{Phase, Signature};
use shaderd_analysis::hir::{ExprId, ExprKind, LocalId, Stmt, StmtKind};
use shaderd_analysis::types::Contents;
use shaderd_analysis::{Item, Type};
use shaderd_syntax::{Edit, Fix, TextRange};

use crate::splice::{Snippet, dedented, fix};
use crate::unit::Unit;

/// The length of a body that costs about as much to write out as to call.
const SMALL: u32 = 100;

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
    if !callee.can_move_into(caller, caller.range(id).start()) || caller.has_comment(caller.range(id)) {
        return None;
    }
    let arguments = callee.code.local_ids().zip(arguments.iter().copied()).collect();
    let call = Call { caller, callee, id, arguments, result: signature.result };
    Some(fix(format!("Inline `{}`", program.name(function)?), call.as_expression().or_else(|| call.as_statements())?))
}

/// Whether a function is one short statement that calls no other.
pub fn is_small(caller: &Unit, function: Item) -> bool {
    let analysis = caller.program.analysis;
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
        if caller.is_statement(*id) || callee.has_comment(block.range) || caller.is_indexed_with_effects(*id) {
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
        caller.accepts_phase(*id, phase).then(|| vec![caller.substitute(*id, &whole)])
    }

    /// For a function that returns only at its end: its statements go before the caller's, under fresh names.
    fn as_statements(&self) -> Option<Vec<Edit>> {
        let Self { caller, callee, id, .. } = self;
        let (block, statement) = (callee.block?, caller.owner(*id)?.statement);
        let last = block.statements.last().filter(|last| matches!(last.kind, StmtKind::Return(_)));
        let returns = callee.sites.iter().filter(|site| matches!(site.statement.kind, StmtKind::Return(_)));
        if returns.count() > usize::from(last.is_some()) || !caller.can_hoist(*id) {
            return None;
        }
        let offset = statement.range.start();
        let annotation = |ty: Type, given: Type| match given.is_abstract() {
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
                    let (name, ty) = (caller.fresh(&declared.name), annotation(ty, caller.checked[argument].ty)?);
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
        let mut result = None;
        match last.map(|last| (last.range, &last.kind)) {
            Some((range, &StmtKind::Return(Some(value)))) => {
                let name = caller.fresh(&format!("{}_result", caller.program.name(callee.item)?));
                let ty = annotation(self.result?, callee.checked[value].ty)?;
                let keyword = TextRange::new(range.start(), callee.range(value).start());
                (!callee.has_comment(keyword)).then_some(())?;
                edits.push(Edit::replace(keyword, format!("let {name}{ty} = ")));
                result = Some(name);
            }
            Some((range, _)) => edits.push(Edit::replace(range, "")),
            None => {}
        }
        lines += &dedented(&callee.rewritten(callee.inside(block)?, edits));
        Some(match caller.is_statement(*id) {
            true if lines.lines().last().is_some_and(|last| last.contains("//")) => {
                vec![caller.replace_lines(statement.range, &(lines + "\n"))]
            }
            true => vec![caller.replace_lines(statement.range, &lines)],
            false => vec![caller.insert_before(offset, &lines), caller.substitute(*id, &Snippet::simple(result?))],
        })
    }
}
