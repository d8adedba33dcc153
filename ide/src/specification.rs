//! Links into the WGSL specification.

use shaderd_analysis::builtins::{Builtin, Collective};
use shaderd_analysis::predeclared::{Enumerant, Generator, Meaning};
use shaderd_analysis::types::{Scalar, TextureClass};
use shaderd_analysis::vocabulary::{BuiltinValue, Gate};
use shaderd_analysis::{Type, Word};

use crate::symbol::Symbol;

/// Nothing for what only wgpu has.
pub(crate) fn link(symbol: Symbol) -> Option<String> {
    let anchor = match symbol {
        _ if symbol.gate().is_some_and(Gate::is_wgpu) => return None,
        Symbol::Predeclared(predeclared) => match predeclared.meaning {
            Meaning::Function(builtin) => of_function(builtin),
            Meaning::Type(ty) => of_type(ty).into(),
            Meaning::Generator(generator) => of_generator(generator).into(),
            Meaning::Enumerant(Enumerant::Space(_)) => "address-space".into(),
            Meaning::Enumerant(Enumerant::Access(_)) => "memory-access-mode".into(),
            Meaning::Enumerant(Enumerant::Format(_)) => "texel-formats".into(),
            _ => return None,
        },
        Symbol::Attribute(kind) => format!("{}-attr", kind.word().replace('_', "-")),
        Symbol::BuiltinValue(BuiltinValue::NumWorkgroups) => "num-workgroups-index-builtin-value".into(),
        Symbol::BuiltinValue(value) => format!("{}-builtin-value", value.word().replace('_', "-")),
        _ => return None,
    };
    Some(format!("https://www.w3.org/TR/WGSL/#{anchor}"))
}

fn of_function(builtin: Builtin) -> String {
    let name = builtin.word();
    match name {
        "abs" | "max" | "min" | "saturate" => format!("{name}-float-builtin"),
        "extractBits" | "firstLeadingBit" => format!("{name}-signed-builtin"),
        "clamp" | "textureSampleBaseClampToEdge" => name.into(),
        "atomicCompareExchangeWeak" => "atomic-compare-exchange-weak".into(),
        "atomicStoreMin" | "atomicStoreMax" => "atomic-builtin-functions".into(),
        _ if name.starts_with("atomic") => name.replace("atomic", "atomic-").to_lowercase(),
        _ if name.starts_with("texture") && name != "textureBarrier" => name.to_lowercase(),
        _ if name.starts_with("buffer") || builtin.family().collective == Some(Collective::Subgroup) => {
            format!("{}-builtin", name.to_lowercase())
        }
        _ => format!("{name}-builtin"),
    }
}

fn of_type(ty: Type) -> &'static str {
    match ty {
        Type::Scalar(Scalar::Bool) => "bool-type",
        Type::Scalar(scalar) if scalar.is_float() => "floating-point-types",
        Type::Scalar(_) => "integer-types",
        Type::Texture(texture) if texture.class == TextureClass::External => "external-texture-type",
        Type::Texture(texture) if texture.class == TextureClass::Depth => "texture-depth",
        Type::Texture(_) => of_generator(Generator::Multisampled),
        Type::Sampler { .. } => "sampler-type",
        _ => Generator::of(ty).map_or("types", of_generator),
    }
}

fn of_generator(generator: Generator) -> &'static str {
    match generator {
        Generator::Vector(_) => "vector-types",
        Generator::Matrix { .. } => "matrix-types",
        Generator::Array => "array-types",
        Generator::Atomic => "atomic-types",
        Generator::Buffer => "buffer-types",
        Generator::Pointer => "ref-ptr-types",
        Generator::Sampled(_) => "sampled-texture-type",
        Generator::Multisampled => "multisampled-texture-type",
        Generator::Storage(_) => "texture-storage",
        _ => "types",
    }
}
