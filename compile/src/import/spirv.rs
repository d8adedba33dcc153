//! Reads SPIR-V. naga's errors have no place, but its place is the last word that it took.

mod modulo;
mod unsupported;

use std::cell::Cell;
use std::ops::Range;

use naga::front::spv::{Error, Frontend, Options};
use naga::{Sampling, Span};
use rspirv::binary::{Assemble, Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::{Decoration, MAGIC_NUMBER, Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sampling::{self, Varying};
use super::wgsl;
use crate::explain::Fault;
use crate::pipeline::caught;
use crate::target::lets::{id_at, naming};

const HEADER: usize = 5;

pub(super) fn translate(bytes: &[u8]) -> Result<String, String> {
    let file = File::read(bytes)?;
    if let Some((index, reason)) = unsupported::find(&file) {
        return Err(file.placed(&reason, index));
    }
    let (words, origins) = file.without_debugging();
    let taken = Cell::new(0usize);
    let options = Options { adjust_coordinate_space: false, ..Options::default() };
    let parsed =
        caught(|| Frontend::new(words.iter().copied().inspect(|_| taken.update(|it| it + 1)), &options).parse());
    // Past the last word it checks the module as a whole.
    let placed = |reason: &str, word: usize| match origins.get(word).filter(|_| word + 1 < words.len()) {
        Some(&Some(index)) => file.placed(reason, index),
        _ => reason.into(),
    };
    let last_taken = taken.get().saturating_sub(1);
    let mut module =
        parsed.and_then(|it| it.map_err(|error| reason(&error))).map_err(|reason| placed(&reason, last_taken))?;
    modulo::mend(&mut module);
    sampling::restore(&mut module, |varying| file.sampling_of(varying));
    let find = |name: &str| {
        let is_it = |operand: &Operand| matches!(operand, Operand::BuiltIn(it) if format!("gl_{it:?}") == name);
        let index = file
            .instructions
            .iter()
            .position(|it| it.operands.iter().any(is_it) || it.class.opname.eq_ignore_ascii_case(name));
        let word = index.and_then(|index| origins.iter().position(|&origin| origin == Some(index)));
        word.map_or(Span::UNDEFINED, |word| Span::from(word * 4..word * 4 + 4))
    };
    let written = wgsl::validate(&mut module, "").and_then(|info| wgsl::write(&module, &info, &|_| false, &find));
    written.map_err(|Fault { reason, span }| {
        placed(&reason, span.to_range().map_or(0, |range| range.end.saturating_sub(1) / 4))
    })
}

fn reason(error: &Error) -> String {
    const OLDER: &str = "compile the shader for Vulkan 1.1, where it has no need of that";
    let (name, advice) = match error {
        Error::UnsupportedCapability(capability) => (format!("the capability `{capability:?}`"), None),
        Error::UnsupportedInstruction(_, Op::SpecConstantOp) => (
            "arithmetic on specialization constants".into(),
            Some("`spirv-opt --freeze-spec-const --fold-spec-const-op-composite` puts in their defaults"),
        ),
        Error::UnsupportedInstruction(_, op) => (format!("`Op{op:?}`"), None),
        Error::UnsupportedExtension(name) | Error::UnsupportedExtSet(name) => (format!("the extension `{name}`"), None),
        Error::UnsupportedBuiltIn(number) => {
            let name = rspirv::spirv::BuiltIn::from_u32(*number).map(|builtin| format!("{builtin:?}"));
            (format!("the builtin `{}`", name.unwrap_or(number.to_string())), None)
        }
        Error::UnsupportedMatrixStride { .. } => {
            return format!("a matrix in this structure {}", super::layout::WIDE_COLUMNS);
        }
        _ => return error.to_string(),
    };
    let is_new = ["DemoteToHelperInvocation", "CopyLogical", "TerminateInvocation", "ExecutionModeId"]
        .iter()
        .any(|it| name.contains(it));
    let advice = advice.or(is_new.then_some(OLDER)).map(|advice| format!("\n{advice}"));
    format!("it lacks {name}{}", advice.unwrap_or_default())
}

/// glslang adds the types of the parameters to a function's name, and DXC joins words with dots.
fn plain(name: &str) -> String {
    name.split('(').next().unwrap_or_default().replace(|it: char| !it.is_alphanumeric(), "_")
}

fn with_plain_name(instruction: &Instruction) -> Option<Instruction> {
    let mut renamed = matches!(instruction.class.opcode, Op::Name | Op::MemberName).then(|| instruction.clone())?;
    let name = renamed.operands.last_mut()?;
    *name = Operand::LiteralString(plain(name.unwrap_literal_string()));
    Some(renamed)
}

#[derive(Default)]
struct File {
    words: Vec<u32>,
    instructions: Vec<Instruction>,
    /// The words of each instruction.
    extents: Vec<Range<usize>>,
    names: FxHashMap<u32, String>,
}

impl Consumer for File {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        let start = self.end();
        self.extents.push(start..start + (self.words[start] >> 16) as usize);
        self.names.extend(
            naming(&instruction)
                .filter(|it| instruction.class.opcode == Op::Name && !it.1.is_empty())
                .map(|(id, name)| (id, name.into())),
        );
        self.instructions.push(instruction);
        ParseAction::Continue
    }
}

impl File {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        let orders = [u32::from_le_bytes, u32::from_be_bytes];
        let (chunks, rest) = bytes.as_chunks();
        let order = orders.into_iter().find(|order| chunks.first().is_some_and(|&first| order(first) == MAGIC_NUMBER));
        let order = order.ok_or("it is not SPIR-V, which starts with the number 0x07230203")?;
        let words: Vec<u32> = chunks.iter().copied().map(order).collect();
        let mut file = Self { words: words.clone(), ..Self::default() };
        let is_parsed = caught(|| parse_words(&words, &mut file).is_ok()) == Ok(true);
        let next = words.get(file.end()).map(|word| file.end() + (word >> 16) as usize);
        let is_whole =
            file.instructions.last().is_some_and(|last| matches!(last.class.opcode, Op::FunctionEnd | Op::ExtInst));
        if !is_parsed && next.is_some_and(|end| end <= words.len()) {
            Err(format!("the instruction at byte {} is damaged, or newer than any that it knows", file.end() * 4))
        } else if !is_parsed || !is_whole || !rest.is_empty() || file.lacks_function() {
            let reason = format!("the file is cut short after {} bytes", bytes.len());
            Err(file
                .instructions
                .len()
                .checked_sub(1)
                .map_or(reason.clone(), |last| format!("{reason}\nits last instruction is {}", file.place(last))))
        } else {
            Ok(file)
        }
    }

    fn end(&self) -> usize {
        self.extents.last().map_or(HEADER, |last| last.end)
    }

    fn all(&self, op: Op) -> impl Iterator<Item = (usize, &Instruction)> {
        self.instructions.iter().enumerate().filter(move |(_, it)| it.class.opcode == op)
    }

    fn lacks_function(&self) -> bool {
        let defined: FxHashSet<_> = self.all(Op::Function).map(|(_, it)| it.result_id).collect();
        let entry_points = self.all(Op::EntryPoint).map(|(_, it)| id_at(it, 1));
        entry_points.chain(self.all(Op::FunctionCall).map(|(_, it)| id_at(it, 0))).any(|id| !defined.contains(&id))
    }

    fn sampling_of(&self, Varying { entry, is_input, location, .. }: Varying) -> Option<Sampling> {
        let has = |id, decoration: &[Operand]| {
            self.all(Op::Decorate).any(|(_, it)| id_at(it, 0) == Some(id) && it.operands[1..] == *decoration)
        };
        let class = if is_input { StorageClass::Input } else { StorageClass::Output };
        let is_it = |&id: &u32| {
            has(id, &[Decoration::Location.into(), Operand::LiteralBit32(location)])
                && self.all(Op::Variable).any(|(_, it)| it.result_id == Some(id) && it.operands[0] == class.into())
        };
        let (_, entry) = self.all(Op::EntryPoint).find(|(_, it)| it.operands[2].unwrap_literal_string() == entry)?;
        let variable = entry.operands[3..].iter().filter_map(Operand::id_ref_any).find(is_it)?;
        let samplings = [(Decoration::Centroid, Sampling::Centroid), (Decoration::Sample, Sampling::Sample)];
        samplings.into_iter().find(|&(decoration, _)| has(variable, &[decoration.into()])).map(|it| it.1)
    }

    /// The words, and the instruction that each is in. naga trips over much that only debuggers need.
    fn without_debugging(&self) -> (Vec<u32>, Vec<Option<usize>>) {
        let is_debugging = |it: &Instruction| it.operands[0].unwrap_literal_string().starts_with("NonSemantic.Shader.");
        let sets: Vec<_> =
            self.all(Op::ExtInstImport).filter(|(_, it)| is_debugging(it)).map(|it| it.1.result_id).collect();
        let (mut words, mut origins) = (self.words[..HEADER].to_vec(), vec![None; HEADER]);
        for (index, (instruction, extent)) in self.instructions.iter().zip(&self.extents).enumerate() {
            let is_kept = match instruction.class.opcode {
                Op::Line | Op::NoLine | Op::Source | Op::SourceContinued | Op::ModuleProcessed => false,
                Op::ExtInstImport => !sets.contains(&instruction.result_id),
                Op::ExtInst => !sets.contains(&id_at(instruction, 0)),
                _ => true,
            };
            if is_kept {
                match with_plain_name(instruction) {
                    Some(renamed) => renamed.assemble_into(&mut words),
                    None => words.extend(&self.words[extent.clone()]),
                }
                origins.resize(words.len(), Some(index));
            }
        }
        (words, origins)
    }

    /// Its name, or else its number.
    fn name(&self, id: u32) -> String {
        self.names.get(&id).map_or_else(|| format!("%{id}"), |name| plain(name))
    }

    fn placed(&self, reason: &str, index: usize) -> String {
        let (headline, advice) = reason.split_at(reason.find('\n').unwrap_or(reason.len()));
        format!("{headline}\n{}{advice}", self.place(index))
    }

    /// An instruction, its function, and its line in the source if the file has that.
    fn place(&self, index: usize) -> String {
        const MOST_WORDS: usize = 12;
        let named = |word: &str| match word.strip_prefix('%').and_then(|id| id.parse().ok()) {
            Some(id) if self.names.contains_key(&id) => format!("%{}", self.name(id)),
            _ => word.into(),
        };
        let code =
            Vec::from_iter(self.instructions[index].disassemble().split_whitespace().take(MOST_WORDS).map(named));
        let mut place = format!("at byte {}, `{}`", self.extents[index].start * 4, code.join(" "));
        let last = |ops: &[Op]| self.instructions[..=index].iter().rfind(|it| ops.contains(&it.class.opcode));
        let function = last(&[Op::Function, Op::FunctionEnd]).and_then(|it| it.result_id);
        if let Some(function) = function {
            place += &format!(", in the function `{}`", self.name(function));
        }
        if let Some([Operand::IdRef(file), Operand::LiteralBit32(line), _]) =
            last(&[Op::Line, Op::NoLine]).map(|it| &it.operands[..]).filter(|_| function.is_some())
            && let Some((_, path)) = self.all(Op::String).find(|(_, it)| it.result_id == Some(*file))
        {
            place += &format!(", from {}:{line}", path.operands[0].unwrap_literal_string());
        }
        place
    }
}
