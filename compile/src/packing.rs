//! naga's GLSL spells out no offsets, so GLSL packs a buffer by its own rules.

use rustc_hash::FxHashMap;
use shaderd_analysis::types::{AddressSpace, Layout, Origin, StructType};
use shaderd_analysis::{Analysis, Item, Type};

use crate::task::{Failure, Label};
use crate::{Target, structs};

/// GLSL's uniform blocks align arrays, structures and columns to this. All else packs as WGSL does by default.
pub(crate) const STD140: u64 = 16;

/// The first part of a buffer of these entry points that would lie elsewhere than WGSL has it.
pub(crate) fn failure(analysis: Analysis, entry_points: impl IntoIterator<Item = Item>) -> Option<Failure> {
    let mut packer = Packer { analysis, layouts: FxHashMap::default() };
    analysis.footprint(entry_points).bindings.into_iter().find_map(|(item, buffer)| {
        let least = match buffer.space {
            AddressSpace::Uniform => STD140,
            AddressSpace::Storage => 1,
            _ => return None,
        };
        let name = analysis.head(item).0.name_range + analysis.start_of(item);
        packer.pack(buffer.ty.bound(), least, &Label::at(name)).err()
    })
}

struct Packer<'db> {
    analysis: Analysis<'db>,
    layouts: FxHashMap<(Origin, u64), Layout>,
}

impl Packer<'_> {
    /// `owner` is the name of the member or the variable that has this type.
    fn pack(&mut self, ty: Type, least: u64, owner: &Label) -> Result<Layout, Failure> {
        let (part, parts, advice) = match ty {
            Type::Struct(structure) => return self.structure(&structure.get(), least),
            Type::Array(array) => {
                (self.pack(array.get().element, least, owner)?, "elements", "give them a size that fills it")
            }
            Type::Matrix { rows, scalar, .. } => {
                (Type::Vector(rows, scalar).layout(), "columns", "give it four rows, or a member for each column")
            }
            _ => return Ok(ty.layout()),
        };
        let align = part.align.max(least);
        match (ty.stride(), part.size.next_multiple_of(align)) {
            (Some(old), new) if old != new => {
                let problem = format!("the {parts} of this `{ty}` would be {new} bytes apart, not {old}\n{advice}");
                Err(refusal(&problem, owner))
            }
            _ => Ok(Layout { align, ..ty.layout() }),
        }
    }

    fn structure(&mut self, structure: &StructType, least: u64) -> Result<Layout, Failure> {
        if let Some(&known) = self.layouts.get(&(structure.origin, least)) {
            return Ok(known);
        }
        let ((fields, start), mut whole) =
            (structs::fields(self.analysis, structure), Layout { size: 0, align: least });
        for (member, field) in structure.members.iter().zip(fields) {
            let name = Label::at(field.name_range + start);
            let Layout { size, align } = self.pack(member.ty, least, &name)?;
            let offset = whole.size.next_multiple_of(align);
            if offset != member.offset {
                let advice = match offset < member.offset {
                    true => "GLSL has no `@size` or `@align`; fill the gap before it with a member",
                    false => "a uniform block gives a structure or an array a multiple of 16 bytes; add `@align(16)`",
                };
                let problem =
                    format!("`{}` would move from byte {} to byte {offset}\n{advice}", member.name, member.offset);
                return Err(refusal(&problem, &name));
            }
            whole = Layout { size: offset + size, align: whole.align.max(align) };
        }
        whole.size = whole.stride();
        Ok(*self.layouts.entry((structure.origin, least)).or_insert(whole))
    }
}

fn refusal(problem: &str, place: &Label) -> Failure {
    Failure::new(&[Target::Glsl], problem, vec![place.clone()])
}
