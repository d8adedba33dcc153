//! Typed-array views of each structure, and the entries of each bind group's layout.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shaderd_analysis::check::Variable;
use shaderd_analysis::hir::{ExprId, ExprKind};
use shaderd_analysis::types::{Access, AddressSpace, Scalar, StructType, Texture, TextureClass};
use shaderd_analysis::vocabulary::Stage;
use shaderd_analysis::{Analysis, Definition, Item, Type};

use super::Reflection;
use super::host::{Element, Shape, Speller, is_among, tail};
use crate::build::name_of;

const IN_USE: &str = "arguments Array ArrayBufferLike BigInt64Array BigUint64Array bindGroupLayoutEntries bindings buffer count \
    eval Float32Array Float64Array function in Int16Array Int32Array Math Object offset private Uint16Array Uint32Array undefined void";

pub(super) fn write(reflection: &Reflection) -> String {
    let speller = Speller::new(&reflection.structs, |_| false, |name| is_among(IN_USE, name));
    let structs: String = reflection.structs.iter().map(|it| structure(it, &speller)).collect();
    structs + &layouts(reflection)
}

fn structure(structure: &StructType, speller: &Speller) -> String {
    let (name, layout, mut members) = (speller.name(structure), structure.layout(), String::new());
    for member in &structure.members {
        let view = view(member.ty, &format!("offset + {}", member.offset), 0, speller);
        members += &format!("    /** `{}` */\n    {}: {view},\n", member.ty, member.name);
    }
    let (mut size, mut count) = (layout.size.to_string(), String::new());
    if let Some((start, stride)) = tail(structure).and_then(|tail| Some((tail.offset, tail.ty.stride()?))) {
        size += &format!(
            ",\n  sizeFor: (count: number) => Math.ceil(({start} + count * {stride}) / {0}) * {0}",
            layout.align
        );
        count = format!(", count = Math.floor((buffer.byteLength - offset - {start}) / {stride})");
    }
    let views = format!("(buffer: ArrayBufferLike, offset = 0{count}) => ({{\n{members}  }})");
    format!("\nexport const {name} = {{\n  size: {size},\n  align: {},\n  views: {views},\n}};\n", layout.align)
}

/// Numbers share one flat view, however they are nested. Each structure has its own.
fn view(ty: Type, offset: &str, depth: usize, speller: &Speller) -> String {
    let Shape { element, lengths } = Shape::of(ty);
    let product = |lengths: &[u64]| match lengths {
        [0] => "count".into(),
        [0, rest @ ..] => format!("count * {}", rest.iter().product::<u64>()),
        _ => lengths.iter().product::<u64>().to_string(),
    };
    match (element, ty) {
        (Element::Number(scalar), _) => {
            format!("new {}Array(buffer, {offset}, {})", array_kind(scalar), product(&lengths))
        }
        (_, Type::Array(array)) => {
            let array = array.get();
            let offset = format!("{offset} + $i{depth} * {}", array.element.layout().stride());
            let element = view(array.element, &offset, depth + 1, speller);
            format!("Array.from({{ length: {} }}, (_, $i{depth}) => {element})", product(&lengths[..1]))
        }
        (Element::Struct(inner), _) => format!("{}.views(buffer, {offset})", speller.name(&inner)),
    }
}

fn array_kind(scalar: Scalar) -> String {
    let kind = match scalar {
        Scalar::F32 | Scalar::F64 => "Float",
        Scalar::I64 => "BigInt",
        Scalar::U64 => "BigUint",
        Scalar::I32 | Scalar::I16 => "Int",
        _ => "Uint",
    };
    format!("{kind}{}", scalar.bits())
}

fn layouts(reflection: &Reflection) -> String {
    let (mut entries, mut groups) = (String::new(), BTreeMap::<_, BTreeMap<_, Vec<_>>>::new());
    let (sampled, unfiltered) = (sampled_textures(reflection.analysis), beside_unfilterable(reflection.analysis));
    for &(item, variable) in &reflection.declared.bindings {
        let is_filtered = match variable.ty {
            Type::Sampler { .. } => !unfiltered.contains(&item),
            _ => sampled.contains(&item),
        };
        let Some(((group, binding), resource)) = variable.slot.zip(resource(&variable, is_filtered)) else {
            continue;
        };
        let bit = |stage| [Stage::Vertex, Stage::Fragment, Stage::Compute].iter().position(|&it| it == stage);
        let visibility: u32 = reflection.stages_of(item).into_iter().filter_map(bit).map(|bit| 1 << bit).sum();
        let name = name_of(reflection.analysis, item);
        entries += &format!("  {name}: {{ binding: {binding}, visibility: {visibility}, {resource} }},\n");
        groups.entry(group).or_default().entry(binding).or_default().push(name);
    }
    let group = |(group, slots): (&u32, &BTreeMap<u32, Vec<&str>>)| {
        let entry = |names: &Vec<&str>| match &names[..] {
            [name] => format!("    bindings.{name},\n"),
            names => format!("    // Several share a binding, so choose for each pipeline: {}.\n", names.join(", ")),
        };
        format!("  {group}: [\n{}  ],\n", slots.values().map(entry).collect::<String>())
    };
    format!(
        "\n/** `visibility` has the bits of `GPUShaderStage`. */\nexport const bindings = {{\n{entries}}} as const;\n\n\
         /** By group, for `createBindGroupLayout`. */\nexport const bindGroupLayoutEntries = {{\n{}}};\n",
        groups.iter().map(group).collect::<String>()
    )
}

/// Nothing for what WebGPU does not have.
fn resource(variable: &Variable, is_filtered: bool) -> Option<String> {
    let buffer = |kind| format!("buffer: {{ type: \"{kind}\", minBindingSize: {} }}", variable.ty.layout().size);
    Some(match (variable.space, variable.ty) {
        (_, Type::BindingArray(_)) => return None,
        (AddressSpace::Uniform, _) => buffer("uniform"),
        (AddressSpace::Storage, _) => {
            buffer(if variable.access == Access::Read { "read-only-storage" } else { "storage" })
        }
        (_, Type::Sampler { comparison }) => {
            let plain = if is_filtered { "filtering" } else { "non-filtering" };
            format!("sampler: {{ type: \"{}\" }}", if comparison { "comparison" } else { plain })
        }
        (_, Type::Texture(it)) => texture(it, is_filtered),
        _ => return None,
    })
}

fn texture(Texture { dimension, class }: Texture, is_sampled: bool) -> String {
    use TextureClass::*;
    let view = format!("viewDimension: \"{}\"", dimension.suffix().replace('_', "-"));
    let sample = match class {
        External => return "externalTexture: {}".into(),
        Storage(format, access) => {
            let access = if access == Access::ReadWrite { "read-write".into() } else { format!("{access}-only") };
            return format!("storageTexture: {{ access: \"{access}\", format: \"{}\", {view} }}", format.word());
        }
        Depth | DepthMultisampled => "depth",
        Sampled(Scalar::I32) | Multisampled(Scalar::I32) => "sint",
        Sampled(Scalar::U32) | Multisampled(Scalar::U32) => "uint",
        Sampled(_) if is_sampled => "float",
        Sampled(_) | Multisampled(_) => "unfilterable-float",
    };
    let multisampled = matches!(class, Multisampled(_) | DepthMultisampled);
    format!("texture: {{ sampleType: \"{sample}\", {view}, multisampled: {multisampled} }}")
}

/// The variables that are passed to a call together with a texture of depths or integers, which cannot be filtered.
fn beside_unfilterable(analysis: Analysis) -> FxHashSet<Item> {
    let mut found = FxHashSet::default();
    for (body, checked) in analysis.items().filter_map(|item| analysis.body(item)) {
        let is_unfilterable = |&id: &ExprId| match checked[id].ty {
            Type::Texture(it) => {
                matches!(it.class, TextureClass::Depth | TextureClass::Sampled(Scalar::I32 | Scalar::U32))
            }
            _ => false,
        };
        for expr in &body.code.exprs {
            if let ExprKind::Call(_, arguments) = expr.kind
                && body.code[arguments].iter().any(is_unfilterable)
            {
                found.extend(body.code[arguments].iter().filter_map(|&id| body.code.definition(id)?.item()));
            }
        }
    }
    found
}

/// The variables that may meet a sampler: all that are used other than to load a texel or to ask for a size.
fn sampled_textures(analysis: Analysis) -> FxHashSet<Item> {
    let mut sampled = FxHashSet::default();
    for code in analysis.items().filter_map(|item| Some(&analysis.body(item)?.0.code)) {
        let unsampled = code.exprs.iter().filter_map(|expr| {
            let ExprKind::Call(callee, arguments) = expr.kind else { return None };
            let Definition::Predeclared(builtin) = code.definition(callee)? else { return None };
            let takes_sampler =
                builtin.name.contains("Sample") && !builtin.name.contains("Num") || builtin.name.contains("Gather");
            code[arguments].first().filter(|_| !takes_sampler).copied()
        });
        let unsampled: FxHashSet<ExprId> = unsampled.collect();
        sampled
            .extend(code.expr_ids().filter(|id| !unsampled.contains(id)).filter_map(|id| code.definition(id)?.item()));
    }
    sampled
}
