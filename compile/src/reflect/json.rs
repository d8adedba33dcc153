//! The form that `docs/compile.md` describes.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use shaderd_analysis::check::{Signature, Variable};
use shaderd_analysis::hir::{Arguments, Declaration};
use shaderd_analysis::types::{AddressSpace, Contents, Interface, StructType};
use shaderd_analysis::vocabulary::{AttributeKind, Stage};
use shaderd_analysis::{Analysis, Footprint, Item, Source, Type, Word};
use shaderd_syntax::tokens;

use super::Reflection;
use crate::build::name_of;
use crate::target::{Renamed, Slot, slots};
use crate::{Linked, Output};

pub(super) fn describe(reflection: &Reflection, renames: Vec<Value>) -> Value {
    let Reflection { analysis, declared, entry_points, structs, .. } = reflection;
    let slots = slots(*analysis);
    json!({
        "entry_points": Value::from_iter(entry_points.iter().map(|(item, stage, used)| entry_point(*analysis, *item, *stage, used))),
        "bindings": Value::from_iter(declared.bindings.iter().map(|(item, it)| binding(reflection, *item, it, &slots))),
        "overrides": Value::from_iter(declared.overrides.iter().filter_map(|&item| overridable(*analysis, item))),
        "structs": Value::from_iter(structs.iter().map(|it| structure(it))),
        "renames": renames,
    })
}

fn entry_point(analysis: Analysis, item: Item, stage: Stage, used: &Footprint) -> Option<Value> {
    let (head, checked) = analysis.head(item);
    let (Declaration::Function(function), Signature::Function(signature)) = (&head.declaration, &checked.signature)
    else {
        return None;
    };
    let numbers = |attribute: Option<&shaderd_analysis::hir::Attribute>| match attribute?.arguments {
        Arguments::Expressions(list) => {
            Some(head.code[list].iter().map(|&id| checked.checked[id].value.as_ref().map(|it| it.as_int() as u32)))
        }
        _ => None,
    };
    let size = numbers(function.attributes.get(AttributeKind::WorkgroupSize));
    let outputs = function.result.as_ref().zip(signature.result).map(|(field, ty)| {
        let builtin = field.attributes.get(AttributeKind::Builtin).and_then(|attribute| match attribute.arguments {
            Arguments::Builtin(builtin) => Some(builtin),
            _ => None,
        });
        let location = numbers(field.attributes.get(AttributeKind::Location)).and_then(|mut it| it.next()?);
        ports(None, ty, Interface { builtin, location, ..Interface::default() })
    });
    let inputs = signature.parameters.iter().flat_map(|it| ports(Some(&it.name), it.ty, it.interface));
    let names = |variables: &[(Item, Variable)]| Value::from_iter(variables.iter().map(|it| name_of(analysis, it.0)));
    Some(json!({
        "name": name_of(analysis, item),
        "stage": stage.word(),
        "workgroup_size": size.map(|size| Value::from_iter(size.chain([Some(1); 2]).take(3))),
        "inputs": Value::from_iter(inputs),
        "outputs": outputs.unwrap_or_default(),
        "bindings": names(&used.bindings),
        "overrides": Value::from_iter(used.overrides.iter().map(|&item| name_of(analysis, item))),
        "workgroup_variables": names(&used.workgroup),
        "workgroup_bytes": used.workgroup_bytes(),
    }))
}

fn ports(name: Option<&str>, ty: Type, interface: Interface) -> Vec<Value> {
    match (ty, interface.builtin.map(Word::word)) {
        (Type::Struct(it), None) => {
            it.get().members.iter().flat_map(|it| ports(Some(&it.name), it.ty, it.interface)).collect()
        }
        (_, builtin) => {
            vec![json!({"name": name, "type": ty.to_string(), "location": interface.location, "builtin": builtin})]
        }
    }
}

fn binding(reflection: &Reflection, item: Item, variable: &Variable, slots: &[Slot]) -> Value {
    let slot =
        Slot::of(variable).and_then(|slot| slots.binary_search_by_key(&slot.key(), Slot::key).ok()).map(|at| slots[at]);
    let is_memory = variable.space != AddressSpace::Handle;
    json!({
        "name": name_of(reflection.analysis, item),
        "group": slot.map(|slot| slot.group),
        "binding": slot.map(|slot| slot.binding),
        "space": variable.space.word(),
        "access": is_memory.then(|| variable.access.word()),
        "type": variable.ty.to_string(),
        "size": is_memory.then(|| variable.ty.bound().layout().size),
        "stride": variable.ty.stride(),
        "stages": Value::from_iter(reflection.stages_of(item).into_iter().map(Word::word)),
        "msl": slot.map(|slot| format!("{}({})", slot.msl_table(), slot.msl)),
        "glsl": slot.map(|slot| slot.glsl),
    })
}

fn overridable(analysis: Analysis, item: Item) -> Option<Value> {
    let (head, checked) = analysis.head(item);
    let (Declaration::Binding(binding), Signature::Override { typed, id, .. }) =
        (&head.declaration, &checked.signature)
    else {
        return None;
    };
    let value = typed.value.as_ref().map(|value| match *value {
        shaderd_analysis::Value::Bool(value) => json!(value),
        shaderd_analysis::Value::Float(value) => json!(value),
        _ => json!(value.as_int()),
    });
    let (name, required) = (name_of(analysis, item), binding.initializer.is_none());
    Some(json!({"name": name, "id": id, "type": typed.ty.to_string(), "value": value, "required": required}))
}

fn structure(structure: &StructType) -> Value {
    let members = structure.members.iter().enumerate().map(|(index, member)| {
        json!({
            "name": &*member.name,
            "type": member.ty.to_string(),
            "offset": member.offset,
            "size": (!member.ty.holds(Contents::RUNTIME_SIZE)).then_some(member.layout.size),
            "align": member.layout.align,
            "padding": structure.padding_after(index).saturating_sub(member.layout.size - member.ty.layout().size),
            "stride": member.ty.stride(),
        })
    });
    let layout = structure.layout();
    json!({"name": &*structure.name, "size": layout.size, "align": layout.align, "members": Value::from_iter(members)})
}

pub(super) fn renames(
    linked: &Linked,
    compiled: &[(Output, Vec<u8>)],
    path_of: &dyn Fn(Source) -> Option<String>,
) -> Vec<Value> {
    let by_linker = linked.renames.iter().map(|it| {
        let (within, file) = (it.within.as_deref(), path_of(it.declaration.source));
        json!({"from": &*it.from, "to": &*it.to, "target": "wgsl", "within": within, "file": file})
    });
    // Not the pads and temporaries that were added on the way.
    let text = linked.code.text();
    let written: FxHashSet<_> = tokens(text).map(|(_, range)| &text[range]).collect();
    let by_targets = compiled.iter().flat_map(|(Output { format, entry, .. }, list)| {
        let list: Vec<Renamed> = serde_json::from_slice(list).expect("the output lists renames");
        list.into_iter().filter(|it| written.contains(&*it.from)).map(move |Renamed { within, from, to }| {
            json!({"from": from, "to": to, "target": format.name(), "within": within, "entry": entry})
        })
    });
    by_linker.chain(by_targets).collect()
}
