//! The names that every module starts with: types, type generators, enumerants and builtin functions.

mod wgpu;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::builtins::Builtin;
use crate::types::{Access, AddressSpace, Count, Dimension, Scalar, TexelFormat, Texture, TextureClass, Tracing, Type};
use crate::vocabulary::{Extension, Gate};
use crate::{Name, Word};

#[derive(Debug, PartialEq, Eq)]
pub struct Predeclared {
    pub name: Name,
    pub meaning: Meaning,
    pub gate: Option<Gate>,
    /// One line of Markdown.
    pub description: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Type(Type),
    Generator(Generator),
    Function(Builtin),
    Enumerant(Enumerant),
    /// A constant `u32`.
    Constant(u32),
}

/// A name that makes a type out of a template list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generator {
    Vector(u8),
    Matrix { columns: u8, rows: u8 },
    Array,
    Atomic,
    Buffer,
    Pointer,
    Sampled(Dimension),
    Multisampled,
    Storage(Dimension),
    BindingArray,
    AccelerationStructure,
    RayQuery,
    Cooperative(u8),
}

impl Generator {
    /// The generator of a vector or matrix type.
    pub fn of(ty: Type) -> Option<Self> {
        match ty {
            Type::Vector(size, _) => Some(Self::Vector(size)),
            Type::Matrix { columns, rows, .. } => Some(Self::Matrix { columns, rows }),
            _ => None,
        }
    }

    /// The type that its name alone stands for.
    pub fn bare(self) -> Option<Type> {
        match self {
            Self::Buffer => Some(Type::Buffer(Count::Runtime)),
            Self::AccelerationStructure => Some(Type::Tracing(Tracing::Scene { vertex_return: false })),
            Self::RayQuery => Some(Type::Tracing(Tracing::Query { vertex_return: false })),
            _ => None,
        }
    }

    /// What its template list might hold.
    pub fn example(self) -> &'static str {
        match self {
            Self::Vector(_) | Self::Matrix { .. } | Self::Sampled(_) | Self::Multisampled => "f32",
            Self::Array => "f32, 4",
            Self::Atomic => "u32",
            Self::Buffer => "256",
            Self::Pointer => "function, f32",
            Self::Storage(_) => "rgba8unorm, write",
            Self::BindingArray => "texture_2d<f32>, 16",
            Self::AccelerationStructure | Self::RayQuery => "vertex_return",
            Self::Cooperative(_) => "f32, A",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enumerant {
    Space(AddressSpace),
    Access(Access),
    Format(TexelFormat),
    VertexReturn,
}

static TABLE: LazyLock<FxHashMap<Name, Predeclared>> = LazyLock::new(|| {
    let mut table = Table(FxHashMap::with_capacity_and_hasher(400, Default::default()));
    table.numbers();
    table.textures();
    table.others();
    table.wgpu();
    table.0
});

impl Predeclared {
    pub fn find(name: &str) -> Option<&'static Self> {
        TABLE.get(name)
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        TABLE.values()
    }
}

impl Scalar {
    pub fn gate(self) -> Option<Gate> {
        match self {
            Self::F16 => Some(Gate::Enable(Extension::F16)),
            Self::F64 => Some(Gate::Enable(Extension::F64)),
            Self::I16 | Self::U16 => Some(Gate::Enable(Extension::Int16)),
            Self::I64 | Self::U64 => Some(Gate::Wgpu),
            _ => None,
        }
    }
}

struct Table(FxHashMap<Name, Predeclared>);

impl Table {
    fn add(&mut self, name: impl Into<Name>, meaning: Meaning, gate: Option<Gate>, description: &'static str) {
        let name = name.into();
        self.0.insert(name.clone(), Predeclared { name, meaning, gate, description });
    }

    fn word(&mut self, word: impl Word, meaning: Meaning) {
        self.add(Name::new_static(word.word()), meaning, word.gate(), word.description());
    }

    fn ty(&mut self, ty: Type, description: &'static str) {
        self.add(ty.to_string(), Meaning::Type(ty), ty.scalar().and_then(Scalar::gate), description);
    }

    fn generator(&mut self, name: impl Into<Name>, generator: Generator, description: &'static str) {
        self.add(name, Meaning::Generator(generator), None, description);
    }

    fn numbers(&mut self) {
        for (scalar, description) in [
            (Scalar::Bool, "`true` or `false`. It cannot be stored in a buffer."),
            (Scalar::I32, "A 32-bit signed integer, which wraps on overflow."),
            (Scalar::U32, "A 32-bit unsigned integer, which wraps on overflow."),
            (Scalar::F32, "A 32-bit floating-point number."),
            (Scalar::F16, "A 16-bit floating-point number, of at most 65504."),
            (Scalar::I16, "A 16-bit signed integer."),
            (Scalar::U16, "A 16-bit unsigned integer."),
            (Scalar::I64, "A 64-bit signed integer. Its literals end in `li`."),
            (Scalar::U64, "A 64-bit unsigned integer. Its literals end in `lu`."),
            (Scalar::F64, "A 64-bit floating-point number. Its literals end in `lf`."),
        ] {
            self.ty(Type::Scalar(scalar), description);
        }
        for size in 2..=4 {
            let description = "A vector of scalars, whose components are `xyzw` or `rgba`.";
            self.generator(format!("vec{size}"), Generator::Vector(size), description);
            for scalar in [Scalar::I32, Scalar::U32, Scalar::F32, Scalar::F16] {
                self.ty(Type::Vector(size, scalar), description);
            }
        }
        for (columns, rows) in (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))) {
            let description = "A matrix of floats, named by its columns and then its rows. An index selects a column.";
            self.generator(format!("mat{columns}x{rows}"), Generator::Matrix { columns, rows }, description);
            for scalar in [Scalar::F32, Scalar::F16] {
                self.ty(Type::Matrix { columns, rows, scalar }, description);
            }
        }
    }

    fn textures(&mut self) {
        let texture = |dimension, class| Type::Texture(Texture { dimension, class });
        for dimension in Dimension::ALL {
            let suffix = dimension.suffix();
            let description = "A texture to sample or load from, as `f32`, `i32` or `u32`.";
            self.generator(format!("texture_{suffix}"), Generator::Sampled(dimension), description);
            if !matches!(dimension, Dimension::Cube | Dimension::CubeArray) {
                let description =
                    "A texture whose texels are read or written one by one, given a format and an access mode.";
                self.generator(format!("texture_storage_{suffix}"), Generator::Storage(dimension), description);
            }
            if !matches!(dimension, Dimension::D1 | Dimension::D3) {
                self.ty(
                    texture(dimension, TextureClass::Depth),
                    "A texture of depths, which sampling can compare against.",
                );
            }
        }
        let description = "A texture with several samples in each texel. It is loaded from, not sampled.";
        self.generator("texture_multisampled_2d", Generator::Multisampled, description);
        self.ty(texture(Dimension::D2, TextureClass::DepthMultisampled), description);
        self.ty(texture(Dimension::D2, TextureClass::External), "A video frame, read as `f32` colours.");
        self.ty(Type::Sampler { comparison: false }, "How a texture is filtered, and what lies past its edges.");
        self.ty(Type::Sampler { comparison: true }, "A sampler that compares depths with a reference value.");
        for format in TexelFormat::all() {
            let description = match format.channel() {
                Scalar::F32 => "A storage texture format whose texels are `vec4f` in the shader.",
                Scalar::I32 => "A storage texture format whose texels are `vec4i` in the shader.",
                Scalar::U32 => "A storage texture format whose texels are `vec4u` in the shader.",
                _ => "A storage texture format with one 64-bit channel, for texture atomics.",
            };
            self.add(
                format.word(),
                Meaning::Enumerant(Enumerant::Format(format)),
                format.channel().gate(),
                description,
            );
        }
    }

    fn others(&mut self) {
        use Generator::*;
        for (name, generator, description) in [
            ("array", Array, "`array<T, N>` holds `N` elements. `array<T>` fills the storage buffer bound to it."),
            ("atomic", Atomic, "An integer that invocations share safely, through the atomic functions."),
            ("buffer", Buffer, "Untyped bytes, which `bufferView` reads as any host-shareable type."),
            ("ptr", Pointer, "`ptr<space, T>` points to a `T` in a variable. `&` makes one, `*` follows it."),
        ] {
            self.generator(name, generator, description);
        }
        for &space in AddressSpace::ALL.iter().filter(|&&space| space != AddressSpace::Handle) {
            self.word(space, Meaning::Enumerant(Enumerant::Space(space)));
        }
        // The name of wgpu's access mode is taken by the type.
        for &access in Access::ALL.iter().filter(|&&access| access != Access::Atomic) {
            self.word(access, Meaning::Enumerant(Enumerant::Access(access)));
        }
        for &builtin in Builtin::ALL {
            self.word(builtin, Meaning::Function(builtin));
        }
    }
}
