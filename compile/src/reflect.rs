//! What the host and the GPU see of a module: as JSON, or as the host's own declarations.

mod c;
mod host;
mod json;
mod rust;
mod typescript;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_analysis::check::Signature;
use shaderd_analysis::types::StructType;
use shaderd_analysis::vocabulary::Stage;
use shaderd_analysis::{Analysis, Footprint, Item, ItemKind, Source, Type};

use crate::{Module, Output, structs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Rust,
    TypeScript,
    C,
}

/// Each of `compiled` is an output that lists renames, and what its build gave. `path_of` names a source to the user.
pub fn to_json(module: &Module, compiled: &[(Output, Vec<u8>)], path_of: &dyn Fn(Source) -> Option<String>) -> String {
    let renames = json::renames(&module.linked, compiled, path_of);
    format!("{:#}\n", json::describe(&Reflection::new(module.analysis()), renames))
}

pub fn to_host(module: &Module, host: Host) -> String {
    let reflection = Reflection::new(module.analysis());
    let code = match host {
        Host::Rust => rust::write(&reflection),
        Host::TypeScript => typescript::write(&reflection),
        Host::C => c::write(&reflection),
    };
    format!("// Written by `shaderd reflect`.\n{code}")
}

struct Reflection<'db> {
    analysis: Analysis<'db>,
    /// Of the whole module.
    declared: Footprint,
    entry_points: Vec<(Item, Stage, Footprint)>,
    /// Those whose bytes the host can see, each after those that it holds.
    structs: Vec<Arc<StructType>>,
    /// For each binding, those of the entry points that use it.
    stages: FxHashMap<Item, Vec<Stage>>,
}

impl<'db> Reflection<'db> {
    fn new(analysis: Analysis<'db>) -> Self {
        let declared = analysis.footprint(analysis.items());
        let entry_point = |item| Some((item, analysis.stage_of(item)?, analysis.footprint([item])));
        let written = analysis.items().filter(|&item| analysis.label(item).kind == ItemKind::Struct);
        let written = written.filter_map(|item| match analysis.head(item).1.signature {
            Signature::Type(ty @ Type::Struct(structure)) if !structure.get().is_between_stages() => Some(ty),
            _ => None,
        });
        let structs = structs::held_by(written.chain(declared.bindings.iter().map(|(_, it)| it.ty.bound())));
        let entry_points: Vec<_> = analysis.entry_points().filter_map(entry_point).collect();
        let mut stages = FxHashMap::<_, Vec<_>>::default();
        for (_, stage, used) in &entry_points {
            for (binding, _) in &used.bindings {
                let known = stages.entry(*binding).or_default();
                if let Err(at) = known.binary_search_by_key(&(*stage as u8), |&stage| stage as u8) {
                    known.insert(at, *stage);
                }
            }
        }
        Self { analysis, declared, entry_points, structs, stages }
    }

    fn stages_of(&self, binding: Item) -> Vec<Stage> {
        self.stages.get(&binding).cloned().unwrap_or_default()
    }
}
