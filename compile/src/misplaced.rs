//! naga ignores the `@align`s inside a member's type when it places the member, and says nothing.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_analysis::hir::Field;
use shaderd_analysis::types::StructType;
use shaderd_analysis::vocabulary::AttributeKind;
use shaderd_analysis::{Analysis, Type};
use shaderd_syntax::TextRange;

use crate::digest::Edits;
use crate::task::{Failure, Label};
use crate::{Target, structs};

/// Has each such member state its own alignment.
pub(crate) fn alignments(analysis: Analysis) -> Edits {
    let (mut edits, mut naga) = (Edits::new(), Alignments::default());
    for structure in structs::declared(analysis) {
        let (fields, start) = structs::fields(analysis, &structure);
        for (field, member) in fields.iter().zip(&structure.members) {
            if naga.of_member(field, member.ty, member.layout.align) != member.layout.align {
                edits
                    .push((TextRange::empty(field.range.start() + start), format!("@align({}) ", member.layout.align)));
            }
        }
    }
    edits
}

/// One for each structure in a buffer that naga lays out otherwise than WGSL does.
pub(crate) fn failures(analysis: Analysis, targets: &[Target]) -> Vec<Failure> {
    if alignments(analysis).is_empty() {
        return Vec::new();
    }
    let buffers = analysis.footprint(analysis.items()).bindings;
    let held = structs::held_by(buffers.iter().map(|(_, variable)| variable.ty.bound()));
    let mut naga = Alignments::default();
    let failure = |structure: Arc<StructType>| {
        let (fields, start) = structs::fields(analysis, &structure);
        let (mut end, mut greatest, mut culprit, mut problem) = (0u64, 1, None, None);
        for (field, member) in fields.iter().zip(&structure.members) {
            let alignment = naga.of_member(field, member.ty, member.layout.align);
            let offset = end.next_multiple_of(alignment);
            if offset != member.offset {
                culprit = Some((field, member));
                problem =
                    Some(format!("it puts `{}` at byte {offset}, and WGSL at byte {}", member.name, member.offset));
                break;
            } else if alignment != member.layout.align && member.layout.align == structure.layout().align {
                culprit.get_or_insert((field, member));
            }
            (end, greatest) = (offset + member.layout.size, greatest.max(alignment));
        }
        let (size, right) = (end.next_multiple_of(greatest), structure.layout().size);
        let resized =
            || (size != right).then(|| format!("it gives `{}` {size} bytes, and WGSL {right}", structure.name));
        let (problem, (field, member)) = problem.or_else(resized).zip(culprit)?;
        let (ty, align, name) = (member.ty, member.layout.align, &member.name);
        let reason =
            format!("{problem}\nit ignores the `@align` inside `{ty}`; write `@align({align})` on `{name}` too");
        Some(Failure::new(targets, &reason, vec![Label::at(field.name_range + start)]))
    };
    held.into_iter().filter_map(failure).collect()
}

/// As naga has them.
#[derive(Default)]
struct Alignments(FxHashMap<Type, u64>);

impl Alignments {
    fn of_member(&mut self, field: &Field, ty: Type, written: u64) -> u64 {
        if field.attributes.get(AttributeKind::Align).is_some() { written } else { self.of(ty) }
    }

    fn of(&mut self, ty: Type) -> u64 {
        match ty {
            Type::Array(array) => self.of(array.get().element),
            Type::Struct(structure) if !self.0.contains_key(&ty) => {
                let greatest = structure.get().members.iter().map(|member| self.of(member.ty)).max().unwrap_or(1);
                *self.0.entry(ty).or_insert(greatest)
            }
            Type::Struct(_) => self.0[&ty],
            _ => ty.layout().align,
        }
    }
}
