//! naga names variables in SPIR-V, but not `let`s. So each `let` is stored in a marked variable, and afterwards the
//! variable's name moves to the value, and the variable goes.

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::Analysis;
use shaderd_analysis::hir::BindingKind;
use shaderd_syntax::{SyntaxKind, TextRange};

use crate::digest::Edits;

/// The name of each variable is `prefix`, a number, `_` and its `let`'s name.
pub(crate) fn mark(analysis: Analysis, prefix: &str) -> Edits {
    let mut edits = Edits::new();
    for item in analysis.items() {
        let Some((body, checked)) = analysis.body(item) else { continue };
        let (code, start) = (&body.code, analysis.start_of(item));
        let nodes = analysis.syntax_of(item).0.descendants().filter_map(|element| element.into_node());
        // The header of a `for` has no room, so its body stands in.
        let headers: FxHashMap<_, _> = (nodes.filter(|node| node.kind() == SyntaxKind::For))
            .filter_map(|node| {
                let (first, body) =
                    (node.child(SyntaxKind::ForInit)?.child(SyntaxKind::Binding)?, node.child(SyntaxKind::Block)?);
                Some((first.range().start(), body.token(SyntaxKind::LBrace)?.range().end()))
            })
            .collect();
        for id in code.local_ids().filter(|&id| code[id].kind == BindingKind::Let && checked[id].ty.is_constructible())
        {
            let (name, range) = (&code[id].name, code[id].range + start);
            let place = headers.get(&range.start()).copied().unwrap_or(range.end());
            edits.push((TextRange::empty(place), format!("var {prefix}{}_{name} = {name};", edits.len())));
        }
    }
    edits
}

/// The id that an instruction's operand is.
pub(crate) fn id_at(instruction: &Instruction, index: usize) -> Option<u32> {
    instruction.operands.get(index)?.id_ref_any()
}

/// What an `OpName` says.
pub(crate) fn naming(instruction: &Instruction) -> Option<(u32, &str)> {
    if let [Operand::IdRef(id), Operand::LiteralString(name)] = &instruction.operands[..] {
        Some((*id, name))
    } else {
        None
    }
}

pub(super) fn name(module: &mut Module, prefix: &str) {
    let names = || module.debug_names.iter().filter_map(naming);
    let marked: FxHashSet<u32> = names().filter(|(_, name)| name.starts_with(prefix)).map(|(id, _)| id).collect();
    // A constant is shared, and what has a name keeps it. The name then goes to a copy.
    let globals = || module.types_global_values.iter();
    let mut taken: FxHashSet<u32> = names().map(|(id, _)| id).chain(globals().filter_map(|it| it.result_id)).collect();
    let pointees: FxHashMap<_, _> = globals().filter_map(|it| it.result_id.zip(id_at(it, 1))).collect();
    let (mut types, mut values) = (FxHashMap::default(), FxHashMap::default());
    for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
        block.instructions.retain_mut(|instruction| {
            if let Some(variable) = instruction.result_id.filter(|id| marked.contains(id)) {
                types.insert(variable, instruction.result_type.map(|pointer| pointees[&pointer]));
                return false;
            }
            let (Op::Store, &[Operand::IdRef(variable), Operand::IdRef(value)]) =
                (instruction.class.opcode, &instruction.operands[..])
            else {
                return true;
            };
            let Some(&ty) = types.get(&variable) else { return true };
            let is_copied = !taken.insert(value);
            values.insert(variable, if is_copied { variable } else { value });
            *instruction = Instruction::new(Op::CopyObject, ty, Some(variable), vec![Operand::IdRef(value)]);
            is_copied
        });
    }
    module.debug_names.retain_mut(|instruction| {
        let Some((id, name)) = naming(instruction).filter(|(id, _)| marked.contains(id)) else { return true };
        let Some(&value) = values.get(&id) else { return false };
        let name = name.split_once('_').map_or(name, |(_, name)| name);
        instruction.operands = vec![Operand::IdRef(value), Operand::LiteralString(name.into())];
        true
    });
}
