//! What holds only under some flags, in words.

use rustc_hash::FxHashSet;
use shaderd_analysis::hir::ExprId;
use shaderd_analysis::types::Origin;
use shaderd_analysis::{Analysis, Item, Type};
use shaderd_syntax::FlagValue;

use crate::Kind::{Member, Resource, Struct, Variable};
use crate::layout::has_layout;
use crate::symbol::Symbol;
use crate::unit::Unit;
use crate::value::{shortened, used_value};

const MOST_VERSIONS: usize = 8;
const LONGEST_VALUE: usize = 200;

/// For an expression whose value or type the flags decide, what it is under some of them.
pub(crate) fn versions(unit: Unit, id: ExprId) -> Option<Vec<String>> {
    if unit.is_steady(id) {
        return None;
    }
    let others = unit.versions(id).filter_map(|(item, typed)| Some((item, typed?)));
    let mut versions: Vec<_> = [(unit.item, &unit.checked[id])].into_iter().chain(others).collect();
    versions.retain(|(_, typed)| !typed.ty.is_unknown());
    versions.sort_by_key(|&(item, _)| unit.analysis.flags_of(item).count());
    let mut seen = FxHashSet::default();
    let notes = versions.into_iter().filter_map(|(item, typed)| {
        let shown = shortened(used_value(typed).unwrap_or_else(|| typed.used_type().to_string()), LONGEST_VALUE);
        let note = format!("{}: `{shown}`", setting(unit.analysis, item));
        seen.insert(shown).then_some(note)
    });
    Some(
        ["It depends on flags, or on the including file.".into()]
            .into_iter()
            .chain(notes.take(MOST_VERSIONS))
            .collect(),
    )
}

/// For sizes and offsets that other flags may change.
pub(crate) fn layout_caveat(analysis: Analysis, symbol: Symbol) -> Option<String> {
    let item = symbol.owner().filter(|_| matches!(symbol.kind(analysis), Struct | Member | Resource | Variable))?;
    let ty = Symbol::Item(item).ty(analysis);
    if matches!(symbol, Symbol::Local(..)) || !has_layout(ty) || analysis.options().defines.is_some() {
        return None;
    }
    let (mut items, mut types) = (FxHashSet::from_iter([item]), vec![ty]);
    while let Some(ty) = types.pop() {
        match ty {
            Type::Array(array) => types.push(array.get().element),
            Type::Struct(it)
                if let Origin::Declared(inner) = it.get().origin
                    && (items.insert(inner) || inner == item) =>
            {
                types.extend(it.get().members.iter().map(|member| member.ty))
            }
            _ => {}
        }
    }
    let note = format!("{}, the layout is as shown. Other flags may change it.", setting(analysis, item));
    items.into_iter().any(|it| has_other_layouts(analysis, it)).then_some(note)
}

fn has_other_layouts(analysis: Analysis, item: Item) -> bool {
    let layout = |item| {
        let ty = Some(Symbol::Item(item).ty(analysis)).filter(|&ty| has_layout(ty))?;
        let members = if let Type::Struct(it) = ty { &it.get().members[..] } else { &[] };
        Some((ty.layout().size, Vec::from_iter(members.iter().map(|member| member.offset))))
    };
    let (own, whole) = (layout(item), analysis.own_syntax(item).range());
    let others = analysis.variations(item, whole).into_iter().chain(analysis.items_in(analysis.decl_of(item)));
    others.map(layout).any(|other| other.is_some() && other != own)
}

fn setting(analysis: Analysis, item: Item) -> String {
    let spelt = analysis.flags_of(item).map(|(name, value)| match value {
        FlagValue::Int(number) => format!("`{name}={number}`"),
        FlagValue::Bool(_) => format!("`{name}`"),
    });
    match &spelt.collect::<Vec<_>>()[..] {
        [] => "With no flag set".into(),
        set => format!("With only {} set", set.join(", ")),
    }
}
