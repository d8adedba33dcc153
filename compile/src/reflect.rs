//! What the host and the GPU see of a module: as JSON, or as the host's own declarations.

mod c;
mod host;
mod json;
mod rust;
mod typescript;

use rustc_hash::FxHashSet;
use shaderd_analysis::check::Signature;
use shaderd_analysis::types::{Contents, StructType};
use shaderd_analysis::vocabulary::Stage;
use shaderd_analysis::{Analysis, Footprint, Item, ItemKind, Type};

use crate::{Module, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Rust,
    TypeScript,
    C,
}

/// `compiled` is a target and the text for it of each entry point, or of all at once.
pub fn to_json(module: &mut Module, compiled: Option<(Target, &str)>) -> String {
    let (linked, analysis) = module.parts();
    format!("{:#}\n", json::describe(&Reflection::new(analysis), linked, compiled))
}

pub fn to_host(module: &mut Module, host: Host) -> String {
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
    structs: Vec<&'static StructType>,
}

impl<'db> Reflection<'db> {
    fn new(analysis: Analysis<'db>) -> Self {
        let declared = analysis.footprint(analysis.items());
        let entry_point = |item| Some((item, analysis.stage_of(item)?, analysis.footprint([item])));
        let written = analysis.items().filter(|&item| analysis.label(item).kind == ItemKind::Struct);
        let written = written.filter_map(|item| match analysis.head(item).1.signature {
            Signature::Type(ty @ Type::Struct(structure)) if !structure.is_between_stages() => Some(ty),
            _ => None,
        });
        let (mut structs, mut seen) = (Vec::new(), FxHashSet::default());
        for ty in written.chain(declared.bindings.iter().map(|(_, variable)| variable.ty.bound())) {
            add_structs(ty, &mut seen, &mut structs);
        }
        Self { analysis, declared, entry_points: analysis.entry_points().filter_map(entry_point).collect(), structs }
    }

    /// Those of the entry points that use a binding.
    fn stages_of(&self, binding: Item) -> Vec<Stage> {
        let users = self.entry_points.iter().filter(|(.., used)| used.bindings.iter().any(|it| it.0 == binding));
        let mut stages: Vec<_> = users.map(|&(_, stage, _)| stage).collect();
        stages.sort_by_key(|&stage| stage as u8);
        stages.dedup();
        stages
    }
}

fn add_structs(ty: Type, seen: &mut FxHashSet<Type>, structs: &mut Vec<&'static StructType>) {
    match ty {
        Type::Array(array) => add_structs(array.element, seen, structs),
        Type::Struct(structure) if !ty.holds(Contents::BOOL | Contents::NOT_PLAIN) && seen.insert(ty) => {
            structure.members.iter().for_each(|member| add_structs(member.ty, seen, structs));
            structs.push(structure.as_ref());
        }
        _ => {}
    }
}
