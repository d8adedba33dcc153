//! The rules on the type, offset and size of a view of a `buffer`.

use super::Phase;
use crate::builtins::Builtin;
use crate::eval::Outcome;
use crate::types::{Contents, Count};
use crate::{Type, Value};

/// Where the runtime-sized array that ends a type starts, and its stride.
fn tail(viewed: Type) -> Option<(i128, i128)> {
    let (offset, array) = match viewed {
        _ if !viewed.holds(Contents::RUNTIME_SIZE) => return None,
        Type::Struct(structure) => structure.get().members.last().map(|last| (last.offset, last.ty))?,
        _ => (0, viewed),
    };
    Some((offset.into(), array.layout().size.into()))
}

fn least_size(viewed: Type) -> i128 {
    tail(viewed).map_or(viewed.layout().size.into(), |(offset, stride)| offset + stride)
}

/// How many bytes a buffer needs at least, given what is known of a view's offset and size.
pub(crate) fn view_end(viewed: Type, offset: Option<i128>, size: Option<i128>) -> i128 {
    offset.unwrap_or(0) + size.unwrap_or(least_size(viewed))
}

/// Checks that a view of `buffer` as `viewed` fits, as far as its arguments are `known` by `phase`.
pub(super) fn check(
    builtin: Builtin,
    buffer: Type,
    viewed: Type,
    known: &[Option<&Value>],
    phase: Phase,
) -> Outcome<()> {
    let [offset, size] = [1, 2].map(|index| known.get(index).copied().flatten().map(Value::as_int));
    let (least, end, align) = (least_size(viewed), view_end(viewed, offset, size), viewed.layout().align);
    let capacity = match buffer {
        Type::Buffer(count) if phase == Phase::Override || matches!(count, Count::Fixed(_)) => count.value(),
        _ => None,
    };
    Err(match (offset, size, tail(viewed)) {
        _ if viewed.holds(Contents::NOT_PLAIN | Contents::ATOMIC | Contents::BOOL | Contents::OVERRIDE_SIZE) => {
            format!("a buffer can only be viewed as a host-shareable type without atomics, which `{viewed}` is not")
        }
        _ if viewed.holds(Contents::UNKNOWN) => return Ok(()),
        (.., None) if builtin == Builtin::BufferArrayView => {
            format!("`{builtin}` needs a runtime-sized type; for `{viewed}`, use `bufferView`")
        }
        (Some(..0), ..) | (_, Some(..0), _) => "the offset and size of a view cannot be negative".into(),
        (Some(offset), ..) if offset % i128::from(align) != 0 => {
            format!("the offset of `{viewed}` must be a multiple of {align}, but this is {offset}")
        }
        (_, Some(size), _) if size < least => {
            format!("`{viewed}` needs at least {least} bytes, but the size is {size}")
        }
        (_, Some(size), Some((start, stride))) if (size - start) % stride != 0 => {
            format!("{size} bytes do not hold a whole number of elements of {stride} bytes")
        }
        _ if let Some(capacity) = capacity.filter(|&capacity| end > capacity.into()) => {
            format!("the view ends at byte {end}, but the buffer has only {capacity}")
        }
        // Chrome adds the type's size even where the view's is given.
        _ if offset.unwrap_or(0) + size.unwrap_or(0) + least > u32::MAX.into() => {
            "a view cannot reach 4 GiB into a buffer".into()
        }
        _ => return Ok(()),
    })
}
