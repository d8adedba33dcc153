//! The rules on the values of a builtin function's arguments, which apply even where the call itself is not constant.

use super::{Checker, Operand, Phase};
use crate::builtins::{Builtin, Overload};
use crate::eval::Outcome;
use crate::types::{Contents, Count};
use crate::{Rule, Type, Value, eval};

impl Checker<'_> {
    /// Takes the values away from arguments that break a rule, so that the call is not folded.
    pub(super) fn check_arguments(
        &mut self,
        builtin: Builtin,
        overload: &Overload,
        explicit: Option<Type>,
        operands: &mut [Operand],
    ) {
        for (parameter, operand) in overload.parameters.iter().zip(&*operands) {
            let Some(bounds) = parameter.bounds else { continue };
            let what = format!("the `{}` of `{builtin}`", parameter.name);
            let allowed = i128::from(bounds.min)..=bounds.max.into();
            let outside =
                operand.value.iter().flat_map(Value::parts).map(Value::as_int).find(|value| !allowed.contains(value));
            if (!bounds.must_be_const || self.require_phase(operand.id, Phase::Const, &what))
                && let Some(value) = outside
            {
                let problem = format!("{what} must be from {} to {}, but this is {value}", bounds.min, bounds.max);
                self.evaluated::<()>(Err(problem), Rule::InvalidArgument, operand.phase, self.range(operand.id));
            }
        }
        let Some(first) = operands.first().map(|first| first.ty) else { return };
        for phase in [Phase::Const, Phase::Override] {
            if phase == Phase::Override && operands.iter().all(|operand| operand.phase != phase) {
                break;
            }
            let known: smallvec::SmallVec<[_; 4]> =
                operands.iter().map(|it| it.value.as_ref().filter(|_| it.phase <= phase)).collect();
            let outcome = match (first, explicit) {
                (Type::Pointer(buffer), Some(viewed)) => buffer_view(builtin, buffer.pointee, viewed, &known, phase),
                _ => eval::call_precondition(builtin, first, &known),
            };
            if outcome.is_err() {
                let involved = operands
                    .iter()
                    .skip(usize::from(builtin != Builtin::Smoothstep))
                    .map(|operand| self.range(operand.id));
                let range = involved.reduce(|a, b| a.cover(b)).unwrap_or_default();
                drop(known);
                self.evaluated(outcome, Rule::InvalidArgument, phase, range);
                return operands.iter_mut().for_each(|operand| operand.value = None);
            }
        }
    }
}

/// Checks that a view of `buffer` as `viewed` fits, as far as its offset and size are `known` by `phase`.
fn buffer_view(builtin: Builtin, buffer: Type, viewed: Type, known: &[Option<&Value>], phase: Phase) -> Outcome<()> {
    let mut tail = (0, viewed);
    if let Type::Struct(structure) = viewed {
        tail = structure.members.last().map_or(tail, |last| (last.offset, last.ty));
    }
    let (array_offset, stride) = (i128::from(tail.0), i128::from(tail.1.layout().size));
    let is_sized = !viewed.holds(Contents::RUNTIME_SIZE);
    let least = if is_sized { viewed.layout().size.into() } else { array_offset + stride };
    let [offset, size] = [1, 2].map(|index| known.get(index).copied().flatten().map(Value::as_int));
    let end = offset.unwrap_or(0) + size.unwrap_or(least);
    let (align, capacity) = match buffer {
        Type::Buffer(count) if phase == Phase::Override || matches!(count, Count::Fixed(_)) => {
            (viewed.layout().align, count.value())
        }
        _ => (viewed.layout().align, None),
    };
    Err(match (offset, size, capacity) {
        _ if viewed.holds(Contents::NOT_PLAIN | Contents::ATOMIC | Contents::BOOL | Contents::OVERRIDE_SIZE) => {
            format!("a buffer can only be viewed as a host-shareable type without atomics, which `{viewed}` is not")
        }
        _ if viewed.holds(Contents::UNKNOWN) => return Ok(()),
        _ if builtin == Builtin::BufferArrayView && is_sized => {
            format!("`{builtin}` needs a runtime-sized type; for `{viewed}`, use `bufferView`")
        }
        (Some(..0), ..) | (_, Some(..0), _) => "the offset and size of a view cannot be negative".into(),
        (Some(offset), ..) if offset % i128::from(align) != 0 => {
            format!("the offset of `{viewed}` must be a multiple of {align}, but this is {offset}")
        }
        (_, Some(size), _) if size < least => {
            format!("`{viewed}` needs at least {least} bytes, but the size is {size}")
        }
        (_, Some(size), _) if (size - array_offset) % stride != 0 => {
            format!("{size} bytes do not hold a whole number of elements of {stride} bytes")
        }
        (.., Some(capacity)) if end > capacity.into() => {
            format!("the view ends at byte {end}, but the buffer has only {capacity}")
        }
        _ => return Ok(()),
    })
}
