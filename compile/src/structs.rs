//! The structures of a module.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use shaderd_analysis::check::Signature;
use shaderd_analysis::hir::{Declaration, Field};
use shaderd_analysis::types::{Contents, Origin, StructType};
use shaderd_analysis::{Analysis, Type};
use shaderd_syntax::TextSize;

/// In the order of the text.
pub(crate) fn declared(analysis: Analysis) -> impl Iterator<Item = Arc<StructType>> {
    analysis.items().filter_map(move |item| match analysis.head(item).1.signature {
        Signature::Type(ty) => ty.as_struct().filter(|it| it.origin == Origin::Declared(item)),
        _ => None,
    })
}

/// Its members as they are written, and what their ranges are relative to. A builtin structure has none.
pub(crate) fn fields<'db>(analysis: Analysis<'db>, structure: &StructType) -> (&'db [Field], TextSize) {
    if let Origin::Declared(item) = structure.origin
        && let Declaration::Struct(fields) = &analysis.head(item).0.declaration
    {
        (fields, analysis.start_of(item))
    } else {
        Default::default()
    }
}

/// Those in these types whose bytes the host can see, each after those that it holds.
pub(crate) fn held_by(types: impl IntoIterator<Item = Type>) -> Vec<Arc<StructType>> {
    let (mut structs, mut seen) = Default::default();
    types.into_iter().for_each(|ty| add(ty, &mut seen, &mut structs));
    structs
}

fn add(ty: Type, seen: &mut FxHashSet<Type>, structs: &mut Vec<Arc<StructType>>) {
    match ty {
        Type::Array(array) => add(array.get().element, seen, structs),
        Type::Struct(structure) if !ty.holds(Contents::BOOL | Contents::NOT_PLAIN) && seen.insert(ty) => {
            let structure = structure.get();
            structure.members.iter().for_each(|member| add(member.ty, seen, structs));
            structs.push(structure);
        }
        _ => {}
    }
}
