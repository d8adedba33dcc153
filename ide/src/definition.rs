//! Go to definition, and to the definition of the type.

use shaderd_analysis::hir::Declaration;
use shaderd_analysis::types::Origin;
use shaderd_analysis::{Analysis, Definition, Item, ItemKind, Location, Type};
use shaderd_syntax::{TextRange, TextSize};

use crate::Declared;
use crate::occurrence::occurrence_at;
use crate::paths::module_at;
use crate::symbol::{Symbol, fields};
use crate::unit::Unit;

pub struct Link {
    /// The name under the cursor.
    pub from: TextRange,
    pub to: Declared,
}

pub fn definition(analysis: Analysis, offset: TextSize) -> Option<Link> {
    let Some(name) = occurrence_at(analysis, offset) else {
        let module = module_at(analysis, offset)?;
        let start = Location { source: module.target, range: TextRange::default() };
        return Some(Link { from: module.range, to: Declared { name: start, whole: start } });
    };
    Some(Link { from: name.range, to: name.symbol.declared(analysis)? })
}

/// The structure that a value is, holds an array of, points to or returns; or else the alias that its type is written as.
pub fn type_definition(analysis: Analysis, offset: TextSize) -> Option<Link> {
    let name = occurrence_at(analysis, offset)?;
    let item = structure(name.symbol.ty(analysis)).or_else(|| alias(analysis, name.symbol))?;
    Some(Link { from: name.range, to: Symbol::Item(item).declared(analysis)? })
}

fn structure(ty: Type) -> Option<Item> {
    match ty {
        Type::Pointer(pointer) => structure(pointer.get().pointee),
        Type::Array(array) | Type::BindingArray(array) => structure(array.get().element),
        Type::Struct(it) if let Origin::Declared(item) = it.get().origin => Some(item),
        _ => None,
    }
}

fn alias(analysis: Analysis, symbol: Symbol) -> Option<Item> {
    let item = symbol.owner()?;
    let head = analysis.head(item).0;
    let written = match (symbol, &head.declaration) {
        (Symbol::Local(_, local), _) => {
            let body = Unit::body(analysis, item)?;
            body.code.definition(body.bindings().find(|it| it.name_range == body.code[local].name_range)?.ty?)
        }
        (Symbol::Member(_, index) | Symbol::Parameter(_, index), _) => {
            head.code.definition(fields(analysis, item).get(index)?.ty)
        }
        (_, Declaration::Binding(binding)) => head.code.definition(binding.ty?),
        (_, Declaration::Function(function)) => head.code.definition(function.result.as_ref()?.ty),
        _ => Some(Definition::Item(item)),
    };
    let Definition::Item(alias) = written? else { return None };
    (analysis.label(alias).kind == ItemKind::Alias).then_some(alias)
}
