//! The language that the overload tables are written in.

use super::Special;
use crate::types::{Dimension, Scalar, ScalarSet};

#[derive(Debug)]
pub struct Overload {
    /// The scalars that the variables `T` and `U` may stand for.
    pub(super) variables: [ScalarSet; 2],
    pub parameters: &'static [Parameter],
    pub result: Option<Pattern>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub pattern: Pattern,
    /// Only the last parameter can be optional.
    pub optional: bool,
    pub bounds: Option<Bounds>,
}

/// What an integer argument must be between, if its value is known.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: i8,
    pub max: i8,
    pub must_be_const: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// A scalar or a vector.
    Sized(Size, Element),
    Matrix(Size, Size, Element),
    /// Any texture that one of these matches.
    Texture(&'static [(Class, &'static [Dimension])]),
    Sampler {
        comparison: bool,
    },
    /// A writable pointer to an atomic of this size whose scalar is `T`.
    AtomicPointer(u8),
    RuntimeArrayPointer,
    BufferPointer,
    /// A pointer to something in the workgroup address space that can be loaded.
    WorkgroupPointer,
    /// What loading through the pointer argument gives.
    Pointee,
    /// A pointer like the pointer argument, to the type in the template list.
    View,
    Frexp,
    Modf,
    ExchangeResult,
    /// A cooperative matrix of `T`, the same one throughout the call.
    Cooperative,
    Wgpu(Special),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// 1 is a scalar.
    Fixed(u8),
    /// `N`, which here may also be 1.
    Each,
    N,
    C,
    R,
    K,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    T,
    U,
    Is(Scalar),
    /// `i32` or `u32`, whatever the other arguments are.
    Index,
}

/// A kind of texture. Those that have a channel type bind `T` to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Sampled,
    Multisampled,
    Depth,
    DepthMultisampled,
    External,
    Storage,
    Readable,
    Writable,
    Atomic,
}

impl Overload {
    pub fn arity(&self) -> std::ops::RangeInclusive<usize> {
        let optional = self.parameters.last().is_some_and(|last| last.optional);
        self.parameters.len() - usize::from(optional)..=self.parameters.len()
    }
}

/// Short names for the tables.
pub(super) mod shorthand {
    pub use super::Element::Is;
    pub use super::Pattern::*;
    pub use super::Size::{C, K, N, R};
    use super::*;
    pub use super::{Class, Element, Overload, Parameter, Pattern, Size};
    pub use crate::types::Dimension::*;
    pub use crate::types::{Scalar, ScalarSet};

    pub const ANY: ScalarSet = ScalarSet::ANY;
    pub const NUMERIC: ScalarSet = ScalarSet::NUMERIC;
    pub const SIGNED: ScalarSet = ScalarSet::SIGNED;
    pub const FLOAT: ScalarSet = ScalarSet::FLOAT;
    pub const INTEGER: ScalarSet = ScalarSet::INTEGER;
    pub const CONCRETE_NUMERIC: ScalarSet = NUMERIC.concrete();
    pub const CONCRETE_INTEGER: ScalarSet = INTEGER.concrete();
    pub const ONLY_F32: ScalarSet = ScalarSet::of(&[Scalar::F32]);
    pub const ONLY_U32: ScalarSet = ScalarSet::of(&[Scalar::U32]);
    pub const BITS_32: ScalarSet = ScalarSet::of(&[Scalar::I32, Scalar::U32, Scalar::F32]);

    pub const fn vec(size: u8, element: Element) -> Pattern {
        Sized(Size::Fixed(size), element)
    }

    /// A scalar, or a vector of the size that the call's other such patterns have.
    pub const fn each(element: Element) -> Pattern {
        Sized(Size::Each, element)
    }

    pub const fn mat(columns: Size, rows: Size) -> Pattern {
        Matrix(columns, rows, Element::T)
    }

    pub const T: Pattern = vec(1, Element::T);
    pub const EACH_T: Pattern = each(Element::T);
    pub const EACH_BOOL: Pattern = each(Is(Scalar::Bool));
    pub const VEC_T: Pattern = Sized(N, Element::T);
    pub const VEC2_T: Pattern = vec(2, Element::T);
    pub const VEC3_T: Pattern = vec(3, Element::T);
    pub const VEC4_T: Pattern = vec(4, Element::T);
    pub const BOOL: Pattern = vec(1, Is(Scalar::Bool));
    pub const I32: Pattern = vec(1, Is(Scalar::I32));
    pub const U32: Pattern = vec(1, Is(Scalar::U32));
    pub const F32: Pattern = vec(1, Is(Scalar::F32));
    pub const VEC2F: Pattern = vec(2, Is(Scalar::F32));
    pub const VEC3F: Pattern = vec(3, Is(Scalar::F32));
    pub const VEC4F: Pattern = vec(4, Is(Scalar::F32));
    pub const VEC2H: Pattern = vec(2, Is(Scalar::F16));
    pub const VEC4H: Pattern = vec(4, Is(Scalar::F16));
    pub const VEC4I: Pattern = vec(4, Is(Scalar::I32));
    pub const VEC2U: Pattern = vec(2, Is(Scalar::U32));
    pub const VEC3U: Pattern = vec(3, Is(Scalar::U32));
    pub const VEC4U: Pattern = vec(4, Is(Scalar::U32));
    pub const INDEX: Pattern = vec(1, Element::Index);
    pub const INDEX2: Pattern = vec(2, Element::Index);
    pub const INDEX3: Pattern = vec(3, Element::Index);
    pub const SAMPLER: Pattern = Sampler { comparison: false };
    pub const COMPARISON: Pattern = Sampler { comparison: true };

    impl Pattern {
        pub(in crate::builtins) const fn parameter(self, name: &'static str) -> Parameter {
            Parameter { name, pattern: self, optional: false, bounds: None }
        }

        pub(in crate::builtins) const fn up_to(self, max: i8) -> Parameter {
            Parameter { bounds: Some(Bounds { min: 0, max, must_be_const: false }), ..self.parameter("") }
        }

        pub(in crate::builtins) const fn const_up_to(self, max: i8) -> Parameter {
            Parameter { bounds: Some(Bounds { min: 0, max, must_be_const: true }), ..self.parameter("") }
        }
    }

    impl Parameter {
        pub(in crate::builtins) const fn parameter(self, name: &'static str) -> Parameter {
            Parameter { name, ..self }
        }
    }

    /// An optional, constant shift by a few texels.
    pub const fn offset(size: u8) -> Parameter {
        let bounds = Some(Bounds { min: -8, max: 7, must_be_const: true });
        Parameter { name: "", pattern: vec(size, Is(Scalar::I32)), optional: true, bounds }
    }

    pub const fn variables(sets: &[ScalarSet]) -> [ScalarSet; 2] {
        match *sets {
            [t, u] => [t, u],
            [t] => [t, ANY],
            _ => [ANY, ANY],
        }
    }
}

/// Overloads, each written `[scalars for T, scalars for U] (name: pattern, …) -> pattern;`.
macro_rules! overloads {
    ($($([$($set:expr),+])? ($($name:ident: $pattern:expr),*) $(-> $result:expr)?;)*) => {
        const { &[$(Overload {
            variables: variables(&[$($($set),+)?]),
            parameters: &[$($pattern.parameter(stringify!($name))),*],
            result: [$(Some($result),)? None][0],
        }),*] }
    };
}

/// `texture!(Sampled: D2 D3, Depth: D2)`
macro_rules! texture {
    ($($class:ident: $($dimension:ident)+),+) => {
        Texture(&[$((Class::$class, &[$($dimension),+])),+])
    };
}

pub(super) use {overloads, texture};
