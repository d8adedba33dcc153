//! What the host has to know: where each member lies in memory, and what an entry point uses.

use std::sync::Arc;

use shaderd_analysis::check::{Signature, Variable};
use shaderd_analysis::hir::Declaration;
use shaderd_analysis::types::{Contents, StructType};
use shaderd_analysis::{Analysis, Item, Type};
use shaderd_syntax::TextSize;

use crate::symbol::Symbol;

const MOST_ROWS: usize = 64;

/// The first row names the columns.
pub(crate) type Table = Vec<Vec<String>>;

/// Whether the host can see the bytes of a type. Those that only pass between stages have no layout worth showing.
pub(crate) fn has_layout(ty: Type) -> bool {
    !ty.holds(Contents::BOOL | Contents::UNKNOWN | Contents::NOT_PLAIN | Contents::OVERRIDE_SIZE)
        && !matches!(ty, Type::Struct(it) if it.get().is_between_stages())
}

fn structure(analysis: Analysis, item: Item) -> Option<Arc<StructType>> {
    match analysis.head(item).1.signature {
        Signature::Type(ty) if has_layout(ty) => ty.as_struct(),
        _ => None,
    }
}

pub(crate) fn table(analysis: Analysis, symbol: Symbol) -> Option<Table> {
    match symbol {
        Symbol::Item(item) if analysis.stage_of(item).is_some() => uses(analysis, item),
        Symbol::Item(item) => structure(analysis, item).map(|it| members(&it, 0..it.members.len())),
        Symbol::Member(item, index) => {
            structure(analysis, item).filter(|it| index < it.members.len()).map(|it| members(&it, index..index + 1))
        }
        _ => None,
    }
}

fn members(structure: &StructType, indices: std::ops::Range<usize>) -> Table {
    let row = |index: usize| {
        let member = &structure.members[index];
        let size = Some(member.ty.layout().size).filter(|_| !member.ty.holds(Contents::RUNTIME_SIZE));
        let padding = Some(structure.padding_after(index)).filter(|&bytes| bytes > 0);
        let numbers = [Some(member.offset), size, Some(member.layout.align), padding, member.ty.stride()];
        let numbers = numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
        [format!("`{}`", member.name)].into_iter().chain(numbers).collect()
    };
    with_heading(&["Member", "Offset", "Size", "Alignment", "Padding", "Stride"], indices.map(row))
}

fn uses(analysis: Analysis, entry_point: Item) -> Option<Table> {
    let footprint = analysis.footprint([entry_point]);
    let row = |item: Item, what: String| {
        let name = analysis.label(item).name.as_deref().unwrap_or_default();
        vec![format!("`{name}`"), what, format!("`{}`", Symbol::Item(item).ty(analysis))]
    };
    let variable = |&(item, Variable { slot, space, ty, .. }): &_| match slot {
        Some((group, binding)) => row(item, format!("group {group}, binding {binding}")),
        None if ty.elements().is_some_and(|(_, count)| count.value().is_none()) => row(item, space.to_string()),
        None => row(item, format!("{space}, {} bytes", ty.layout().size)),
    };
    let overrides = footprint.overrides.iter().map(|&item| row(item, "override".into()));
    let total = footprint.workgroup_bytes().filter(|_| footprint.workgroup.len() > 1);
    let total = total.map(|bytes| vec![String::new(), format!("workgroup, {bytes} bytes in all"), String::new()]);
    let rows = footprint.bindings.iter().map(variable).chain(overrides).chain(footprint.workgroup.iter().map(variable));
    Some(with_heading(&["Uses", "As", "Type"], rows.chain(total))).filter(|table| table.len() > 1)
}

fn with_heading(heading: &[&str], mut rows: impl Iterator<Item = Vec<String>>) -> Table {
    let mut table = vec![heading.iter().map(|&title| title.into()).collect()];
    table.extend(rows.by_ref().take(MOST_ROWS));
    table.extend(rows.next().map(|_| vec!["…".into(); heading.len()]));
    table
}

/// A label for the end of each member, if the item is a structure.
pub(crate) fn offsets(analysis: Analysis, item: Item) -> Vec<(TextSize, String)> {
    let (Declaration::Struct(fields), Some(structure)) =
        (&analysis.head(item).0.declaration, structure(analysis, item))
    else {
        return Vec::new();
    };
    let label = |index: usize| match (structure.members[index].offset, structure.padding_after(index)) {
        (offset, 0) => format!("offset {offset}"),
        (offset, padding) => format!("offset {offset}, then {padding} bytes of padding"),
    };
    let ends = fields.iter().take(structure.members.len()).map(|field| field.range.end() + analysis.start_of(item));
    ends.enumerate().map(|(index, end)| (end, label(index))).collect()
}
