//! What naga would refuse for an obscure reason, or read wrongly.

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{BuiltIn, Decoration, Op};
use rustc_hash::{FxHashMap, FxHashSet};

use super::File;
use crate::target::lets::id_at;

/// The index of the instruction, and the reason.
type Found = Option<(usize, String)>;

pub(super) fn find(file: &File) -> Found {
    let definitions = file.instructions.iter().filter_map(|it| Some((it.result_id?, it))).collect();
    let finder = Finder { file, definitions };
    finder.combined_sampler().or_else(|| finder.decoration()).or_else(|| finder.row_major())
}

struct Finder<'a> {
    file: &'a File,
    definitions: FxHashMap<u32, &'a Instruction>,
}

impl Finder<'_> {
    fn kind(&self, id: Option<u32>) -> Option<Op> {
        Some(self.definitions.get(&id?)?.class.opcode)
    }

    /// These types, and the types that hold them or point to them. A type comes after those that it names.
    fn holders(&self, types: impl Iterator<Item = u32>) -> FxHashSet<u32> {
        let mut holders: FxHashSet<_> = types.collect();
        for instruction in &self.file.instructions {
            if matches!(
                instruction.class.opcode,
                Op::TypeArray | Op::TypeRuntimeArray | Op::TypeStruct | Op::TypePointer
            ) && instruction.operands.iter().filter_map(Operand::id_ref_any).any(|id| holders.contains(&id))
            {
                holders.extend(instruction.result_id);
            }
        }
        holders
    }

    fn combined_sampler(&self) -> Found {
        let types = self.holders(self.file.all(Op::TypeSampledImage).filter_map(|(_, it)| it.result_id));
        let (index, variable) =
            self.file.all(Op::Variable).find(|(_, it)| it.result_type.is_some_and(|ty| types.contains(&ty)))?;
        let reason = format!(
            "`{}` is a combined image sampler, and WGSL keeps textures and samplers apart\n\
             `spirv-opt --split-combined-image-sampler --resolve-binding-conflicts` parts them",
            self.file.name(variable.result_id?)
        );
        Some((index, reason))
    }

    fn decoration(&self) -> Found {
        let arrays = self.file.all(Op::TypeArray).chain(self.file.all(Op::TypeRuntimeArray));
        let elements: FxHashSet<_> = arrays.map(|(_, it)| id_at(it, 0)).collect();
        self.file.instructions.iter().enumerate().find_map(|(index, instruction)| {
            let target = id_at(instruction, 0);
            let reason = match instruction.operands[..] {
                [.., Operand::Decoration(Decoration::Component), Operand::LiteralBit32(1..)] => {
                    "WGSL has no `component`\ngive each input and output a location of its own"
                }
                [.., Operand::BuiltIn(BuiltIn::WorkgroupSize)] if self.kind(target) == Some(Op::SpecConstantComposite) => {
                    "it lacks workgroup sizes that are specialization constants\ngive the size as a number, as in `local_size_x = 64`"
                }
                [_, Operand::Decoration(Decoration::BufferBlock)] if elements.contains(&target) => {
                    "it would take an array of these buffers for uniforms\ncompile the shader for Vulkan 1.1"
                }
                _ => return None,
            };
            Some((index, reason.into()))
        })
    }

    /// naga transposes a square matrix that is loaded on its own, and gets every other use wrong.
    fn row_major(&self) -> Found {
        const ADVICE: &str = "declare the transposed type as column-major, and call `transpose`";
        let is_row_major = |it: &Instruction| it.operands.last() == Some(&Operand::Decoration(Decoration::RowMajor));
        let decorations: Vec<_> = self.file.all(Op::MemberDecorate).filter(|(_, it)| is_row_major(it)).collect();
        let shape = |it: &Instruction| Some((self.file.names.get(&it.result_id?), it.operands.len()));
        let mut shapes = FxHashMap::<_, u32>::default();
        self.file.all(Op::TypeStruct).for_each(|(_, it)| *shapes.entry(shape(it)).or_default() += 1);
        for &(index, decoration) in &decorations {
            let structure = self.definitions.get(&id_at(decoration, 0)?)?;
            if self.is_square(id_at(structure, decoration.operands[1].unwrap_literal_bit32() as usize)?) == Some(false)
            {
                return Some((index, format!("it reads a row-major matrix only if that is square\n{ADVICE}")));
            } else if shapes[&shape(structure)] > 1 {
                let name = self.file.name(structure.result_id?);
                return Some((
                    index,
                    format!("it confuses `{name}`, which has a row-major matrix, with its twin\n{ADVICE}"),
                ));
            }
        }
        let types = self.holders(decorations.iter().filter_map(|(_, it)| id_at(it, 0)));
        let members: FxHashSet<_> =
            decorations.iter().map(|(_, it)| (id_at(it, 0), it.operands[1].unwrap_literal_bit32())).collect();
        // A chain from a buffer into a member that has no such matrix.
        let leads_elsewhere = |chain: &Instruction| {
            let defined = |instruction: &Instruction, index| self.definitions.get(&id_at(instruction, index)?).copied();
            let buffer = defined(chain, 0).filter(|it| it.class.opcode == Op::Variable)?;
            let block = defined(self.definitions.get(&buffer.result_type?)?, 1)
                .filter(|it| it.class.opcode == Op::TypeStruct)?;
            let [Operand::LiteralBit32(member)] = defined(chain, 1)?.operands[..] else { return None };
            Some(!members.contains(&(block.result_id, member)) && !types.contains(&id_at(block, member as usize)?))
        };
        let mut pointers = FxHashSet::default();
        self.file.instructions.iter().enumerate().find_map(|(index, instruction)| {
            let is_inside = id_at(instruction, 0).is_some_and(|id| pointers.contains(&id));
            let problem = match (instruction.class.opcode, self.kind(instruction.result_type)) {
                (Op::Store | Op::CopyMemory, _) if is_inside => "write to",
                (Op::Load, Some(Op::TypeStruct | Op::TypeArray)) if is_inside => "load a structure or an array with",
                (op, _) => {
                    let is_root = op == Op::Variable && types.contains(&instruction.result_type?);
                    let is_part = is_inside && matches!(op, Op::AccessChain | Op::InBoundsAccessChain);
                    pointers.extend(
                        instruction
                            .result_id
                            .filter(|_| is_root || is_part && leads_elsewhere(instruction) != Some(true)),
                    );
                    return None;
                }
            };
            Some((index, format!("it cannot {problem} a row-major matrix\n{ADVICE}")))
        })
    }

    /// Nothing if the type is no matrix, and no array of them.
    fn is_square(&self, ty: u32) -> Option<bool> {
        let inner = |ty: &&Instruction| self.definitions.get(&id_at(ty, 0)?).copied();
        let mut nested = std::iter::successors(self.definitions.get(&ty).copied(), inner).take(self.definitions.len());
        let matrix = nested.find(|it| !matches!(it.class.opcode, Op::TypeArray | Op::TypeRuntimeArray))?;
        (matrix.class.opcode == Op::TypeMatrix).then_some(matrix.operands.get(1) == nested.next()?.operands.get(1))
    }
}
