//! WGSL's types. A [`Type`] is small and `Copy`; arrays, structures and pointers are interned, and carry what is known
//! about their contents so that no question about a type has to walk it.

mod composite;
mod display;
mod memory;
mod scalar;
mod texture;
mod wgpu;

use std::sync::Arc;

pub use composite::{ArrayType, Count, Interface, Member, Origin, OverrideCount, StructType};
pub(crate) use display::Component;
pub use memory::{Access, AddressSpace, Layout, PointerType};
pub use scalar::{Scalar, ScalarSet};
pub use texture::{Dimension, TexelFormat, Texture, TextureClass};
pub use wgpu::{CooperativeMatrix, CooperativeRole, Tracing};

use crate::intern::Interned;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of code with an error. It fits anywhere, so that the error is reported once.
    #[default]
    Unknown,
    Scalar(Scalar),
    Vector(u8, Scalar),
    Matrix {
        columns: u8,
        rows: u8,
        scalar: Scalar,
    },
    /// An atomic scalar, or with a size of 2 the `vec2u` that stands for 64 bits.
    Atomic(u8, Scalar),
    Array(Interned<ArrayType>),
    Struct(Interned<Arc<StructType>>),
    Buffer(Count),
    Pointer(Interned<PointerType>),
    Texture(Texture),
    Sampler {
        comparison: bool,
    },
    /// Many resources behind one binding.
    BindingArray(Interned<ArrayType>),
    Cooperative(CooperativeMatrix),
    Tracing(Tracing),
}

bitflags::bitflags! {
    /// What a type is, or holds at any depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Contents: u16 {
        const BOOL = 1;
        const ATOMIC = 1 << 1;
        const VECTOR_ATOMIC = 1 << 2;
        const ARRAY = 1 << 3;
        /// An array that Chrome accepts only in a storage buffer.
        const LONG_ARRAY = 1 << 4;
        const RUNTIME_SIZE = 1 << 5;
        const OVERRIDE_SIZE = 1 << 6;
        const BUFFER = 1 << 7;
        const POINTER = 1 << 8;
        const HANDLE = 1 << 9;
        const UNKNOWN = 1 << 10;
        /// A `binding_array`.
        const BINDINGS = 1 << 11;

        const NOT_PLAIN = Self::BUFFER.bits() | Self::POINTER.bits() | Self::HANDLE.bits() | Self::BINDINGS.bits();
        const LATE_SIZE = Self::RUNTIME_SIZE.bits() | Self::OVERRIDE_SIZE.bits();
    }
}

impl Type {
    pub const BOOL: Self = Self::Scalar(Scalar::Bool);
    pub const I32: Self = Self::Scalar(Scalar::I32);
    pub const U32: Self = Self::Scalar(Scalar::U32);
    pub const F32: Self = Self::Scalar(Scalar::F32);

    /// A scalar if `size` is 1, else a vector.
    pub const fn sized(size: u8, scalar: Scalar) -> Self {
        if size == 1 { Self::Scalar(scalar) } else { Self::Vector(size, scalar) }
    }

    /// The inverse of [`Self::sized`].
    pub fn as_sized(self) -> Option<(u8, Scalar)> {
        match self {
            Self::Scalar(scalar) => Some((1, scalar)),
            Self::Vector(size, scalar) => Some((size, scalar)),
            _ => None,
        }
    }

    pub fn as_array(self) -> Option<ArrayType> {
        if let Self::Array(array) = self { Some(array.get()) } else { None }
    }

    pub(crate) fn is_runtime_array(self) -> bool {
        self.as_array().is_some_and(|array| array.count == Count::Runtime)
    }

    pub fn as_struct(self) -> Option<Arc<StructType>> {
        if let Self::Struct(structure) = self { Some(structure.get()) } else { None }
    }

    pub fn as_pointer(self) -> Option<PointerType> {
        if let Self::Pointer(pointer) = self { Some(pointer.get()) } else { None }
    }

    /// What a pointer points to. Any other type stays as it is.
    pub fn without_pointer(self) -> Self {
        self.as_pointer().map_or(self, |to| to.pointee)
    }

    /// The type of the value that an atomic holds. Any other type stays as it is.
    pub(crate) fn without_atomic(self) -> Self {
        if let Self::Atomic(1, scalar) = self { Self::Scalar(scalar) } else { self }
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Self::Unknown)
    }

    /// The scalar that automatic conversions of this type change.
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Vector(_, scalar) | Self::Matrix { scalar, .. } => Some(scalar),
            Self::Array(array) => array.get().element.scalar(),
            Self::Struct(result) if matches!(result.get().origin, Origin::Frexp | Origin::Modf) => {
                self.part(0).scalar()
            }
            _ => None,
        }
    }

    /// The same shape with another [`Self::scalar`].
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        match self {
            Self::Scalar(_) => Self::Scalar(scalar),
            Self::Vector(size, _) => Self::Vector(size, scalar),
            Self::Matrix { columns, rows, .. } => Self::Matrix { columns, rows, scalar },
            Self::Array(array) => Self::array(self.part(0).with_scalar(scalar), array.get().count),
            Self::Struct(result) if result.get().origin == Origin::Frexp => {
                Self::frexp(self.part(0).with_scalar(scalar))
            }
            Self::Struct(result) if result.get().origin == Origin::Modf => Self::modf(self.part(0).with_scalar(scalar)),
            _ => self,
        }
    }

    pub fn is_abstract(self) -> bool {
        self.scalar().is_some_and(Scalar::is_abstract)
    }

    /// What an abstract type becomes when nothing asks for another.
    pub fn concrete(self) -> Self {
        match self.scalar() {
            Some(scalar) if scalar.is_abstract() => self.with_scalar(scalar.concrete()),
            _ => self,
        }
    }

    /// Whether a value of this type can be used as a `target` without an explicit conversion.
    pub fn converts_to(self, target: Self) -> bool {
        match (self, target) {
            _ if self == target => true,
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Array(from), Self::Array(to)) => {
                let (from, to) = (from.get(), to.get());
                from.count.may_equal(to.count) && from.element.converts_to(to.element)
            }
            (Self::Buffer(from), Self::Buffer(to)) => from.may_equal(to),
            (Self::Pointer(from), Self::Pointer(to)) => {
                let (from, to) = (from.get(), to.get());
                (from.space, from.access) == (to.space, to.access) && from.pointee.converts_to(to.pointee)
            }
            _ => self
                .scalar()
                .zip(target.scalar())
                .is_some_and(|(from, to)| from.converts_to(to) && self.with_scalar(to) == target),
        }
    }

    /// The type that both convert to.
    pub fn common(self, other: Self) -> Option<Self> {
        if other.converts_to(self) { Some(self) } else { self.converts_to(other).then_some(other) }
    }

    /// The type and number of the parts that an index selects.
    pub fn elements(self) -> Option<(Type, Count)> {
        match self {
            Self::Vector(size, scalar) => Some((Self::Scalar(scalar), Count::Fixed(size.into()))),
            Self::Matrix { columns, rows, scalar } => Some((Self::Vector(rows, scalar), Count::Fixed(columns.into()))),
            Self::Array(array) | Self::BindingArray(array) => {
                let ArrayType { element, count, .. } = array.get();
                Some((element, count))
            }
            _ => None,
        }
    }

    /// The type of a composite's member or element.
    pub fn part(self, index: usize) -> Type {
        match self {
            Self::Struct(structure) => structure.get().members[index].ty,
            _ => self.elements().map_or(Self::Unknown, |(element, _)| element),
        }
    }

    pub fn contents(self) -> Contents {
        match self {
            Self::Unknown => Contents::UNKNOWN,
            Self::Scalar(Scalar::Bool) | Self::Vector(_, Scalar::Bool) => Contents::BOOL,
            Self::Scalar(_) | Self::Vector(..) | Self::Matrix { .. } => Contents::empty(),
            Self::Atomic(1, _) => Contents::ATOMIC,
            Self::Atomic(..) => Contents::ATOMIC | Contents::VECTOR_ATOMIC,
            Self::Array(array) | Self::BindingArray(array) => array.get().contents,
            Self::Struct(structure) => structure.get().contents,
            Self::Buffer(size) => Contents::BUFFER | size.contents(),
            Self::Pointer(_) => Contents::POINTER,
            Self::Texture(_) | Self::Sampler { .. } | Self::Tracing(Tracing::Scene { .. }) => Contents::HANDLE,
            Self::Cooperative(_) | Self::Tracing(_) => Contents::empty(),
        }
    }

    pub fn holds(self, contents: Contents) -> bool {
        self.contents().intersects(contents)
    }

    /// Whether values of this type can be made, loaded, stored, passed and returned.
    pub fn is_constructible(self) -> bool {
        !self.holds(Contents::NOT_PLAIN | Contents::LATE_SIZE | Contents::ATOMIC)
    }

    /// Whether a parameter or a `let` can have this type.
    pub fn is_passable(self) -> bool {
        self.is_constructible() || (self.holds(Contents::POINTER | Contents::HANDLE) && !self.holds(Contents::BINDINGS))
    }

    /// How many composites are nested, this one included.
    pub fn depth(self) -> u16 {
        match self {
            Self::Vector(..) => 1,
            Self::Matrix { .. } => 2,
            Self::Array(array) => array.get().depth,
            Self::Struct(structure) => structure.get().depth,
            _ => 0,
        }
    }
}
