//! naga's GLSL and WGSL writers spell out no offsets, so each language packs a buffer by its own rules.

use naga::{AddressSpace, ArraySize, GlobalVariable, Handle, Module, Type, TypeInner, VectorSize};

/// GLSL's uniform blocks align arrays, structures and columns to this. All else packs as WGSL does by default.
const STD140: u32 = 16;

/// Fails with the first part of a buffer that would lie elsewhere than the module has it.
pub(crate) fn check(module: &Module, buffer: &GlobalVariable, is_glsl: bool) -> Result<(), String> {
    let least = match buffer.space {
        AddressSpace::Uniform if is_glsl => STD140,
        AddressSpace::Uniform | AddressSpace::Storage { .. } => 1,
        _ => return Ok(()),
    };
    let name = buffer.name.as_deref().or(module.types[buffer.ty].name.as_deref()).unwrap_or("buffer");
    let advice = "fill the gaps with members of their own, and use four-component elements and columns";
    pack(module, buffer.ty, name, least).map(drop).map_err(|problem| format!("{problem}\n{advice}"))
}

/// Returns the alignment and the size.
fn pack(module: &Module, ty: Handle<Type>, name: &str, least: u32) -> Result<(u32, u32), String> {
    let aligned = |size: VectorSize, width: u8| (size as u32).next_power_of_two() * u32::from(width);
    let keep = |what: &str, old: u32, new: u32| match old == new {
        true => Ok(new),
        false => Err(format!("the {what} of `{name}` would change from {old} to {new} bytes")),
    };
    Ok(match module.types[ty].inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => (scalar.width.into(), scalar.width.into()),
        TypeInner::Vector { size, scalar } => (aligned(size, scalar.width), size as u32 * u32::from(scalar.width)),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = aligned(rows, scalar.width);
            (keep("column stride", stride, stride.max(least))?, columns as u32 * stride)
        }
        TypeInner::Array { base, size, stride } => {
            let (alignment, element) = pack(module, base, name, least)?;
            let count = if let ArraySize::Constant(count) = size { count.get() } else { 1 };
            (alignment.max(least), count * keep("stride", stride, element.next_multiple_of(alignment.max(least)))?)
        }
        TypeInner::Struct { ref members, .. } => {
            let (mut greatest, mut end) = (least, 0u32);
            for member in members {
                let name = member.name.as_deref().unwrap_or(name);
                let (alignment, size) = pack(module, member.ty, name, least)?;
                let offset = end.next_multiple_of(alignment);
                if offset != member.offset {
                    return Err(format!("`{name}` would move from byte {} to byte {offset}", member.offset));
                }
                (greatest, end) = (greatest.max(alignment), offset + size);
            }
            (greatest, end.next_multiple_of(greatest))
        }
        _ => (1, 0),
    })
}
