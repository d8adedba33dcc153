//! Types as a shader author would write them.

use std::fmt::{self, Display, Formatter};

use super::{AddressSpace, ArrayType, Count, PointerType, Scalar, Texture, TextureClass, Type};

impl Display for Scalar {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unknown => write!(f, "unknown"),
            Self::Scalar(scalar) => write!(f, "{scalar}"),
            Self::Vector(size, scalar) => write!(f, "vec{size}{}", Component(scalar)),
            Self::Matrix { columns, rows, scalar } => write!(f, "mat{columns}x{rows}{}", Component(scalar)),
            Self::Atomic(size, scalar) => write!(f, "atomic<{}>", Self::sized(size, scalar)),
            Self::Array(array) => match array.get() {
                ArrayType { element, count: Count::Runtime, .. } => write!(f, "array<{element}>"),
                ArrayType { element, count, .. } => write!(f, "array<{element}, {count}>"),
            },
            Self::BindingArray(array) => write!(f, "binding_{}", Self::Array(array)),
            Self::Cooperative(matrix) => write!(f, "{matrix}"),
            Self::Tracing(tracing) => write!(f, "{tracing}"),
            Self::Struct(structure) => write!(f, "{}", structure.get().name),
            Self::Buffer(Count::Runtime) => write!(f, "buffer"),
            Self::Buffer(size) => write!(f, "buffer<{size}>"),
            Self::Pointer(to) => match to.get() {
                PointerType { space: AddressSpace::Storage, pointee, access } => {
                    write!(f, "ptr<storage, {pointee}, {access}>")
                }
                PointerType { space, pointee, .. } => write!(f, "ptr<{space}, {pointee}>"),
            },
            Self::Texture(texture) => write!(f, "{texture}"),
            Self::Sampler { comparison } => write!(f, "sampler{}", if comparison { "_comparison" } else { "" }),
        }
    }
}

/// What follows `vec3` or `mat4x4`: the letter of a predeclared alias, or else a template list.
pub(crate) struct Component(pub Scalar);

impl Display for Component {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.suffix() {
            Some(letter) if letter.len() == 1 => f.write_str(letter),
            _ => write!(f, "<{}>", self.0),
        }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(count) => write!(f, "{count}"),
            Self::Override(count) => write!(f, "{}", count.get().label),
            Self::Runtime | Self::Unknown => write!(f, "_"),
        }
    }
}

impl Display for Texture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let dimension = self.dimension.suffix();
        match self.class {
            TextureClass::Sampled(scalar) => write!(f, "texture_{dimension}<{scalar}>"),
            TextureClass::Multisampled(scalar) => write!(f, "texture_multisampled_{dimension}<{scalar}>"),
            TextureClass::Depth => write!(f, "texture_depth_{dimension}"),
            TextureClass::DepthMultisampled => write!(f, "texture_depth_multisampled_{dimension}"),
            TextureClass::External => write!(f, "texture_external"),
            TextureClass::Storage(format, access) => {
                write!(f, "texture_storage_{dimension}<{}, {access}>", format.word())
            }
        }
    }
}
