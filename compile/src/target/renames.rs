//! What a text target calls each name. naga keeps that to itself, so the module is written a second time with a marker
//! in place of every name, and the two texts are compared word by word.

use std::collections::BTreeSet;
use std::error::Error;

use naga::{Function, Module, ShaderStage, TypeInner};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Target, Written};

/// It has a capital, which tells it from the names that naga derives by lowering the case.
const MARKER: &str = "Marked";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Renamed {
    /// The function or the structure that declares it.
    pub within: Option<String>,
    pub from: String,
    pub to: String,
}

/// As JSON.
pub(super) fn list(module: &Module, target: Target, write: impl Fn(&Module) -> Written) -> Written {
    let (mut marker, mut marked) = (Marker::default(), module.clone());
    marker.module(&mut marked);
    let (real, marked) = (String::from_utf8(write(module)?)?, String::from_utf8(write(&marked)?)?);
    let mut renames = if target == Target::Glsl { glsl_interface(module, &real) } else { BTreeSet::new() };
    if words(&real).count() != words(&marked).count() {
        return Err(Box::<dyn Error>::from("what it writes depends on the names, so they cannot be traced"));
    }
    for (to, word) in words(&real).zip(words(&marked)) {
        if let Some((within, from)) = marker.original(word).filter(|(_, from)| from != to) {
            renames.insert(Renamed { within: within.clone(), from: from.clone(), to: to.into() });
        }
    }
    Ok(serde_json::to_vec(&renames)?)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// GLSL has its own names for the entry point and the resources.
fn glsl_interface(module: &Module, text: &str) -> BTreeSet<Renamed> {
    let (entry, written): (_, FxHashSet<_>) = (&module.entry_points[0], words(text).collect());
    let stage = match entry.stage {
        ShaderStage::Vertex => "vs",
        ShaderStage::Fragment => "fs",
        _ => "cs",
    };
    let resources = module.global_variables.iter().filter_map(|(_, global)| {
        let place = match global.binding {
            Some(slot) => format!("_group_{}_binding_{}", slot.group, slot.binding),
            None if global.space == naga::AddressSpace::Immediate => "_immediates_binding".into(),
            None => return None,
        };
        Some((global.name.clone()?, format!("{place}_{stage}")))
    });
    let names = resources.chain([(entry.name.clone(), "main".into())]);
    let changed = names.filter(|(from, to)| from != to && written.contains(&**to));
    changed.map(|(from, to)| Renamed { within: None, from, to }).collect()
}

/// The names that it has replaced, each after what declares it.
#[derive(Default)]
struct Marker(Vec<(Option<String>, String)>);

impl Marker {
    fn mark(&mut self, name: Option<&mut String>, within: Option<&String>) {
        if let Some(name) = name {
            let marker = format!("{MARKER}{}x", self.0.len());
            self.0.push((within.cloned(), std::mem::replace(name, marker)));
        }
    }

    /// naga numbers the copies that it makes of a stage's inputs and outputs.
    fn original(&self, word: &str) -> Option<&(Option<String>, String)> {
        let (index, suffix) = word.strip_prefix(MARKER)?.split_once('x')?;
        self.0.get(index.parse::<usize>().ok()?).filter(|_| suffix.chars().all(|it| it == '_' || it.is_ascii_digit()))
    }

    fn module(&mut self, module: &mut Module) {
        let declared = module.types.iter().filter(|(_, ty)| ty.name.as_ref().is_some_and(|it| !it.starts_with("__")));
        for (handle, mut ty) in declared.map(|(handle, ty)| (handle, ty.clone())).collect::<Vec<_>>() {
            if let TypeInner::Struct { members, .. } = &mut ty.inner {
                members.iter_mut().for_each(|member| self.mark(member.name.as_mut(), ty.name.as_ref()));
            }
            self.mark(ty.name.as_mut(), None);
            module.types.replace(handle, ty);
        }
        module.constants.iter_mut().for_each(|(_, constant)| self.mark(constant.name.as_mut(), None));
        module.global_variables.iter_mut().for_each(|(_, global)| self.mark(global.name.as_mut(), None));
        for (_, function) in module.functions.iter_mut() {
            self.locals(function);
            self.mark(function.name.as_mut(), None);
        }
        for entry in &mut module.entry_points {
            self.locals(&mut entry.function);
            self.mark(Some(&mut entry.name), None);
        }
    }

    fn locals(&mut self, function: &mut Function) {
        let parameters = function.arguments.iter_mut().map(|argument| argument.name.as_mut());
        let variables = function.local_variables.iter_mut().map(|(_, variable)| variable.name.as_mut());
        let names = parameters.chain(variables).chain(function.named_expressions.values_mut().map(Some));
        names.for_each(|name| self.mark(name, function.name.as_ref()));
    }
}
