//! SPIR-V as text, with names in place of numbers.

use rspirv::binary::Disassemble;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lets::{id_at, naming};

pub(super) fn disassemble(module: &Module) -> String {
    let (mut names, mut text) = (Names::default(), String::new());
    module.debug_names.iter().filter_map(naming).for_each(|(id, name)| names.add(id, name));
    for global in &module.types_global_values {
        if let Some((id, name)) = global.result_id.zip(names.of_type(global)) {
            names.add(id, &name);
        }
    }
    for line in module.disassemble().lines() {
        let words = line.split(' ').filter(|word| !word.is_empty()).map(|word| names.applied(word));
        let line = words.collect::<Vec<_>>().join(" ");
        let gap = if line.contains(" = OpFunction ") { "\n" } else { "" };
        text += &format!("{gap}{line}\n");
    }
    text
}

#[derive(Default)]
struct Names {
    by_id: FxHashMap<u32, String>,
    taken: FxHashSet<String>,
}

impl Names {
    /// The assembler takes only ASCII in an id, and each once.
    fn add(&mut self, id: u32, name: &str) {
        let mut name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        while !self.taken.insert(name.clone()) {
            name = format!("{name}_{id}");
        }
        self.by_id.entry(id).or_insert(name);
    }

    fn of_type(&self, ty: &Instruction) -> Option<String> {
        let inner = |index| self.by_id.get(&id_at(ty, index)?);
        Some(match (ty.class.opcode, &ty.operands[..]) {
            (Op::TypeVoid, _) => "void".into(),
            (Op::TypeBool, _) => "bool".into(),
            (Op::TypeFloat, [bits, ..]) => format!("f{bits}"),
            (Op::TypeInt, [bits, Operand::LiteralBit32(0)]) => format!("u{bits}"),
            (Op::TypeInt, [bits, _]) => format!("i{bits}"),
            (Op::TypeVector, [_, size]) => format!("vec{size}_{}", inner(0)?),
            (Op::TypeMatrix, [_, columns]) => format!("mat{columns}x{}", inner(0)?.trim_start_matches("vec")),
            (Op::TypePointer, [space, _]) => format!("ptr_{space}_{}", inner(1)?),
            _ => return None,
        })
    }

    fn applied(&self, word: &str) -> String {
        let name = word.strip_prefix('%').and_then(|id| self.by_id.get(&id.parse().ok()?));
        name.map_or_else(|| word.into(), |name| format!("%{name}"))
    }
}
