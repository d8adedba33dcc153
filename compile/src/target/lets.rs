//! naga names variables in SPIR-V, but not `let`s. So each `let` is stored in a marked variable, and afterwards the
//! variable's name moves to the value, and the variable goes.

use naga::proc::TypeResolution;
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Block, Expression, Function, LocalVariable, Module, Span, Statement, Type, TypeInner, UniqueArena};
use rspirv::dr::{self, Instruction, Operand};
use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

/// No name of the author's has a space.
const MARK: &str = "let ";

pub(super) fn mark(module: &Module, info: &ModuleInfo) -> Module {
    let mut module = module.clone();
    let functions = module.functions.iter_mut().map(|(handle, function)| (function, &info[handle]));
    let entry_points = module.entry_points.iter_mut().enumerate();
    for (function, info) in
        functions.chain(entry_points.map(|(index, it)| (&mut it.function, info.get_entry_point(index))))
    {
        let mut body = std::mem::take(&mut function.body);
        mark_block(&mut body, function, info, &mut module.types);
        function.body = body;
    }
    module
}

fn mark_block(block: &mut Block, function: &mut Function, info: &FunctionInfo, types: &mut UniqueArena<Type>) {
    for (mut statement, span) in std::mem::take(block).span_into_iter() {
        let (results, inner): (Vec<_>, Vec<_>) = match &mut statement {
            Statement::Emit(range) => (range.clone().collect(), Vec::new()),
            Statement::Call { result, .. } | Statement::Atomic { result, .. } => (Vec::from_iter(*result), Vec::new()),
            Statement::Block(block) => (Vec::new(), vec![block]),
            Statement::If { accept, reject, .. } => (Vec::new(), vec![accept, reject]),
            Statement::Loop { body, continuing, .. } => (Vec::new(), vec![body, continuing]),
            Statement::Switch { cases, .. } => (Vec::new(), cases.iter_mut().map(|case| &mut case.body).collect()),
            _ => Default::default(),
        };
        inner.into_iter().for_each(|block| mark_block(block, function, info, types));
        block.push(statement, span);
        for value in results {
            use TypeInner::*;
            let Some(name) = function.named_expressions.get(&value).filter(|name| *name != "phony") else { continue };
            let ty = match (&info[value].ty, info[value].ty.inner_with(types).clone()) {
                (&TypeResolution::Handle(ty), Struct { .. } | Array { .. }) => ty,
                (_, inner @ (Scalar(_) | Vector { .. } | Matrix { .. })) => {
                    types.insert(Type { name: None, inner }, span)
                }
                _ => continue,
            };
            let local = LocalVariable { name: Some(format!("{MARK}{name}")), ty, init: None };
            let local = function.local_variables.append(local, Span::UNDEFINED);
            let pointer = function.expressions.append(Expression::LocalVariable(local), Span::UNDEFINED);
            block.push(Statement::Store { pointer, value }, span);
        }
    }
}

/// The id that an instruction's operand is.
pub(super) fn id_at(instruction: &Instruction, index: usize) -> Option<u32> {
    instruction.operands.get(index)?.id_ref_any()
}

/// What an `OpName` says.
pub(super) fn naming(instruction: &Instruction) -> Option<(u32, &str)> {
    if let [Operand::IdRef(id), Operand::LiteralString(name)] = &instruction.operands[..] {
        Some((*id, name))
    } else {
        None
    }
}

pub(super) fn name(module: &mut dr::Module) {
    let marked = module.debug_names.iter().filter_map(naming).filter(|(_, name)| name.starts_with(MARK));
    let mut values: FxHashMap<u32, Option<u32>> = marked.map(|(variable, _)| (variable, None)).collect();
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        block.instructions.retain(|instruction| {
            let is_store = instruction.class.opcode == Op::Store;
            let variable = if is_store { id_at(instruction, 0) } else { instruction.result_id };
            let Some(value) = variable.and_then(|variable| values.get_mut(&variable)) else { return true };
            *value = id_at(instruction, 1).filter(|_| is_store);
            false
        });
    }
    // A constant is shared, and what has a name keeps it.
    let mut taken: FxHashSet<u32> = module.debug_names.iter().filter_map(naming).map(|(id, _)| id).collect();
    taken.extend(module.types_global_values.iter().filter_map(|global| global.result_id));
    module.debug_names.retain_mut(|instruction| {
        let Some((value, name)) = naming(instruction).and_then(|(id, name)| Some((*values.get(&id)?, name))) else {
            return true;
        };
        let Some(value) = value.filter(|&value| taken.insert(value)) else { return false };
        instruction.operands = vec![Operand::IdRef(value), Operand::LiteralString(name[MARK.len()..].into())];
        true
    });
}
