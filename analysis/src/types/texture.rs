//! Texture types and texel formats.

use super::{Access, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub dimension: Dimension,
    pub class: TextureClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D1,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureClass {
    Sampled(Scalar),
    Multisampled(Scalar),
    Depth,
    DepthMultisampled,
    External,
    Storage(TexelFormat, Access),
}

impl Dimension {
    pub const ALL: [Self; 6] = [Self::D1, Self::D2, Self::D2Array, Self::D3, Self::Cube, Self::CubeArray];

    /// As it ends a texture type's name.
    pub fn suffix(self) -> &'static str {
        ["1d", "2d", "2d_array", "3d", "cube", "cube_array"][self as usize]
    }
}

impl Texture {
    /// The type of the channels that a shader reads or writes.
    pub fn channel(self) -> Scalar {
        match self.class {
            TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => scalar,
            TextureClass::Storage(format, _) => format.channel(),
            _ => Scalar::F32,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TexelFormat(u8);

#[rustfmt::skip]
const FORMATS: &[&str] = &[
    "r8unorm", "r8snorm", "r8uint", "r8sint",
    "rg8unorm", "rg8snorm", "rg8uint", "rg8sint",
    "rgba8unorm", "rgba8snorm", "rgba8uint", "rgba8sint", "bgra8unorm",
    "r16unorm", "r16snorm", "r16uint", "r16sint", "r16float",
    "rg16unorm", "rg16snorm", "rg16uint", "rg16sint", "rg16float",
    "rgba16unorm", "rgba16snorm", "rgba16uint", "rgba16sint", "rgba16float",
    "r32uint", "r32sint", "r32float",
    "rg32uint", "rg32sint", "rg32float",
    "rgba32uint", "rgba32sint", "rgba32float",
    "rgb10a2unorm", "rgb10a2uint", "rg11b10ufloat",
    "r64uint",
];

impl TexelFormat {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FORMATS.len() as u8).map(Self)
    }

    pub fn word(self) -> &'static str {
        FORMATS[usize::from(self.0)]
    }

    pub fn channel(self) -> Scalar {
        match self.word() {
            "r64uint" => Scalar::U64,
            word if word.ends_with("uint") => Scalar::U32,
            word if word.ends_with("sint") => Scalar::I32,
            _ => Scalar::F32,
        }
    }
}
