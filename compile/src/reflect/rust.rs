//! Rust structures, for bytemuck.

use rustc_hash::FxHashMap;
use shaderd_analysis::types::{Origin, Scalar, StructType};

use super::Reflection;
use super::host::{Element, Field, Shape, Speller, is_among, tail};

const KEYWORDS: &str = "abstract as async await become box crate do dyn enum extern final gen impl in macro match mod move \
    mut priv pub ref self Self static super trait try type typeof unsafe unsized use virtual where yield";
const IN_USE: &str = "bytemuck core Default f32 f64 i16 i32 i64 u8 u16 u32 u64 usize";

pub(super) fn write(reflection: &Reflection) -> String {
    let speller = Speller::new(&reflection.structs, |name| is_among(KEYWORDS, name), |name| is_among(IN_USE, name));
    let mut widths = FxHashMap::default();
    reflection.structs.iter().map(|it| structure(it, &speller, &mut widths)).collect()
}

/// `widths` has the bytes of the widest number in each structure so far.
fn structure(structure: &StructType, speller: &Speller, widths: &mut FxHashMap<Origin, u64>) -> String {
    let (name, mut members, mut offsets) = (speller.name(structure), String::new(), String::new());
    let mut widest = 1;
    for Field { member, name: field, shape, padding } in speller.fields(structure) {
        members += &format!("    /// `{}`\n    pub {field}: {},\n", member.ty, ty(&shape, speller));
        members.extend(padding.map(|(padding, size)| format!("    pub {padding}: [u8; {size}],\n")));
        offsets += &format!("    assert!(core::mem::offset_of!({name}, {field}) == {});\n", member.offset);
        widest = widest.max(match shape.element {
            Element::Number(scalar) => (scalar.bits() / 8).into(),
            Element::Struct(inner) => widths[&inner.origin],
        });
    }
    widths.insert(structure.origin, widest);
    let size = tail(structure).map_or(structure.layout().size, |tail| tail.offset);
    let note = tail(structure).and_then(|tail| {
        Some(format!("/// The elements of `{}` follow this, one every {} bytes.\n", tail.name, tail.ty.stride()?))
    });
    // Where the array starts is where the structure must end.
    let packed =
        if size.is_multiple_of(widest) { String::new() } else { format!(", packed({})", 1 << size.trailing_zeros()) };
    format!(
        "
{}#[repr(C{packed})]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(non_camel_case_types, non_snake_case)]
pub struct {name} {{
{members}}}

const _: () = {{
    assert!(core::mem::size_of::<{name}>() == {size});
{offsets}}};

// SAFETY: it holds only numbers, and the assertions show that no byte lies between them.
unsafe impl bytemuck::Zeroable for {name} {{}}
unsafe impl bytemuck::Pod for {name} {{}}

impl Default for {name} {{
    fn default() -> Self {{
        bytemuck::Zeroable::zeroed()
    }}
}}
",
        note.unwrap_or_default()
    )
}

fn ty(shape: &Shape, speller: &Speller) -> String {
    let element = match shape.element {
        Element::Number(Scalar::F16) => "u16",
        Element::Number(scalar) => scalar.name(),
        Element::Struct(ref structure) => speller.name(structure),
    };
    shape.lengths.iter().rev().fold(element.into(), |inner, length| format!("[{inner}; {length}]"))
}
