//! Values of which all, some or nothing is known.

use std::rc::Rc;

use super::Known;
use super::memory::{Place, Step};
use crate::{Type, Value};

/// A longer array is forgotten when one of its elements is written.
const MAX_PARTS: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Data {
    #[default]
    Unknown,
    Known(Known),
    /// A composite whose parts are not all known equally well.
    Parts(Rc<[Data]>),
    Pointer(Rc<Place>),
}

impl From<Option<Value>> for Data {
    fn from(value: Option<Value>) -> Self {
        value.map_or(Self::Unknown, |value| Self::Known(Known { value, error: 0.0 }))
    }
}

impl Data {
    pub fn boolean(value: bool) -> Self {
        Some(Value::Bool(value)).into()
    }

    /// A value that may be so far off that showing it would mislead is not known.
    pub fn approximate(value: Value, error: f64) -> Self {
        const RELATIVE: f64 = 0.01;
        const ABSOLUTE: f64 = 0.001;
        fn magnitude(value: &Value) -> f64 {
            match value {
                Value::Composite(parts) => parts.iter().map(magnitude).fold(0.0, f64::max),
                _ => value.as_float().abs(),
            }
        }
        let is_close = error <= ABSOLUTE || error <= RELATIVE * magnitude(&value);
        if is_close { Self::Known(Known { value, error }) } else { Self::Unknown }
    }

    pub fn of_parts(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: smallvec::SmallVec<[Self; 4]> = parts.into_iter().collect();
        if parts.iter().all(Self::is_unknown) {
            Self::Unknown
        } else if parts.iter().all(|part| part.exact().is_some()) {
            Some(parts.iter().filter_map(Self::exact).cloned().collect()).into()
        } else {
            Self::Parts(parts.into_iter().collect())
        }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    pub fn exact(&self) -> Option<&Value> {
        match self {
            Self::Known(known) if known.is_exact() => Some(&known.value),
            _ => None,
        }
    }

    pub fn decision(&self) -> Option<bool> {
        self.exact().map(Value::as_bool)
    }

    /// The whole value, if every part of it is known.
    pub fn known(&self) -> Option<Known> {
        match self {
            Self::Known(known) => Some(known.clone()),
            Self::Parts(parts) => {
                let parts: Vec<Known> = parts.iter().map(Self::known).collect::<Option<_>>()?;
                let error = parts.iter().map(|part| part.error).fold(0.0, f64::max);
                Some(Known { value: parts.into_iter().map(|part| part.value).collect(), error })
            }
            Self::Unknown | Self::Pointer(_) => None,
        }
    }

    /// Every part of a scalar is that scalar.
    pub fn part(&self, index: usize) -> Self {
        match self {
            Self::Known(known) => Self::approximate(known.value.part(index).clone(), known.error),
            Self::Parts(parts) => parts.get(index).cloned().unwrap_or_default(),
            Self::Unknown | Self::Pointer(_) => Self::Unknown,
        }
    }

    pub fn get(&self, step: &Step) -> Self {
        match step {
            Step::Part(index) => self.part(*index),
            Step::Swizzle(indices) => Self::of_parts(indices.iter().map(|&index| self.part(index.into()))),
            Step::Any => Self::Unknown,
        }
    }

    /// This value of type `ty`, with `new` at the end of `path`.
    pub fn with(&self, ty: Type, path: &[Step], new: Self) -> Self {
        let [step, rest @ ..] = path else { return new };
        let count = part_count(ty).filter(|&count| count <= MAX_PARTS && !(self.is_unknown() && new.is_unknown()));
        let mut parts: Vec<Self> = (0..count.unwrap_or(0)).map(|index| self.part(index)).collect();
        match step {
            Step::Part(index) if *index < parts.len() => parts[*index] = parts[*index].with(ty.part(*index), rest, new),
            Step::Swizzle(indices) if rest.is_empty() && count.is_some() => {
                indices.iter().enumerate().for_each(|(from, &to)| parts[usize::from(to)] = new.part(from));
            }
            _ => return Self::Unknown,
        }
        Self::of_parts(parts)
    }

    /// What is known of a value that is either of two.
    pub fn join(&self, other: &Self) -> Self {
        let width = |data: &Self| match data {
            Self::Known(Known { value: Value::Composite(parts), .. }) => Some(parts.len()),
            Self::Parts(parts) => Some(parts.len()),
            _ => None,
        };
        match width(self).zip(width(other)) {
            _ if self == other => self.clone(),
            Some((a, b)) if a == b && a <= MAX_PARTS => {
                Self::of_parts((0..a).map(|index| self.part(index).join(&other.part(index))))
            }
            _ => Self::Unknown,
        }
    }
}

pub(super) fn part_count(ty: Type) -> Option<usize> {
    match ty {
        Type::Struct(structure) => Some(structure.get().members.len()),
        _ => Some(ty.elements()?.1.value()? as usize),
    }
}
