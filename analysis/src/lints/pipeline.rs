//! What a valid shader can still fail on when a pipeline is made of it.

use rustc_hash::FxHashSet;

use super::Linter;
use super::declarations::entry_points;
use crate::check::{FunctionSignature, Phase, Signature, check_head};
use crate::conditions::is_plain;
use crate::finding::{Finding, Span};
use crate::footprint::NOTABLE;
use crate::hir::{Arguments, Declaration, ExprId, Field};
use crate::inputs::{Db, ItemKind};
use crate::known::{has_settled_names, is_settled};
use crate::order::dependencies;
use crate::types::{AddressSpace, Contents, Interface};
use crate::validate::any_item;
use crate::vocabulary::{AttributeKind, Stage};
use crate::{Item, Name, Rule, Source, Type, lower};

/// WebGPU's default limits.
const MAX_SIZES: [i128; 3] = [256, 256, 64];
const MAX_INVOCATIONS: i128 = 256;
const MAX_MEMORY: u64 = 16_384;

impl Linter<'_> {
    pub(super) fn workgroup_limits(&mut self) {
        let (db, item) = (self.db, self.item);
        let (head, checked) = (lower::head(db, item), check_head(db, item));
        let (Declaration::Function(function), Some(Stage::Compute)) =
            (&head.declaration, signature(db, item).and_then(|it| it.stage))
        else {
            return;
        };
        let mut exceeds = |range, problem: String, limit: &str, by_default: bool| {
            let caveat = if by_default { ", unless the host changes an override" } else { "" };
            let finding = self.report.add(Rule::DefaultLimit, range, problem + caveat);
            finding.note(format!("the host has to ask for a higher `{limit}`, which not every device has"));
        };
        if let Some(attribute) = function.attributes.get(AttributeKind::WorkgroupSize)
            && let Arguments::Expressions(list) = attribute.arguments
        {
            let code = &head.code;

            // One that is not known is at least 1.
            let size = |&id: &ExprId| {
                checked.checked[id]
                    .value
                    .as_ref()
                    .filter(|_| has_settled_names(db, item, code, id))
                    .map_or(1, |it| it.as_int())
            };
            let sizes: Vec<i128> = code[list].iter().take(3).map(size).collect();
            let by_default = code[list].iter().any(|&id| checked.checked[id].phase == Phase::Override);
            let invocations: i128 = sizes.iter().product();
            if invocations > MAX_INVOCATIONS {
                let problem =
                    format!("a workgroup of {invocations} invocations is past the default limit of {MAX_INVOCATIONS}");
                exceeds(attribute.range, problem, "maxComputeInvocationsPerWorkgroup", by_default);
            } else if let Some(axis) = (0..sizes.len()).find(|&axis| sizes[axis] > MAX_SIZES[axis]) {
                let (size, limit, name) = (sizes[axis], MAX_SIZES[axis], ["X", "Y", "Z"][axis]);
                let problem =
                    format!("a size of {size} along {} is past the default limit of {limit}", name.to_lowercase());
                exceeds(attribute.range, problem, &format!("maxComputeWorkgroupSize{name}"), by_default);
            }
        }
        if let Some((bytes, by_default)) = excess_memory(db, item) {
            let problem =
                format!("this uses {bytes} bytes of workgroup memory, past the default limit of {MAX_MEMORY}");
            exceeds(head.name_range, problem, "maxComputeWorkgroupStorageSize", by_default);
        }
    }
}

fn signature(db: &dyn Db, item: Item) -> Option<&FunctionSignature> {
    if let Signature::Function(function) = &check_head(db, item).signature { Some(function) } else { None }
}

/// The bytes that an entry point uses under any flags, if they are too many, and whether an override has a say in that.
#[salsa::tracked(returns(copy))]
fn excess_memory(db: &dyn Db, entry: Item) -> Option<(u64, bool)> {
    if NOTABLE.list(db, entry).into_iter().map(|it| bytes_of(db, it).0).fold(0, u64::saturating_add) <= MAX_MEMORY {
        return None;
    }
    let (mut pending, mut seen, mut total) = (vec![entry], FxHashSet::default(), (0u64, false));
    while let Some(user) = pending.pop() {
        for &used in dependencies(db, user).iter().filter(|&&used| seen.insert(used)) {
            let decl = used.decl(db);
            let is_always_there = decl.variants(db).is_none() && *decl.guard(db) == Default::default();
            if decl.label(db).kind == ItemKind::Function && is_always_there {
                pending.push(used);
            }
            let (bytes, by_default) = bytes_of(db, used);
            total = (total.0.saturating_add(bytes), total.1 || by_default);
        }
    }
    (total.0 > MAX_MEMORY).then_some(total)
}

/// The workgroup memory that an item is, and whether an override has a say in that.
fn bytes_of(db: &dyn Db, item: Item) -> (u64, bool) {
    match &check_head(db, item).signature {
        Signature::Variable(it) if it.space == AddressSpace::Workgroup && is_plain(db, item.decl(db)) => {
            (it.ty.layout().size.checked_next_multiple_of(16).unwrap_or(u64::MAX), it.ty.holds(Contents::OVERRIDE_SIZE))
        }
        _ => (0, false),
    }
}

/// A `@location` of an entry point, with the parameter or result that holds it.
struct Port<'db> {
    location: u32,
    ty: Type,
    name: Name,
    field: &'db Field,
}

/// `None` if flags or errors can change them.
fn ports(db: &dyn Db, item: Item, stage: Stage) -> Option<Vec<Port<'_>>> {
    let (head, checked, signature) = (lower::head(db, item), &check_head(db, item).checked, signature(db, item)?);
    let Declaration::Function(function) = &head.declaration else { return None };
    let is_sure =
        item.decl(db).head(db).is_some() && head.code.globals.iter().all(|global| is_settled(db, item, global));
    if !is_sure || signature.incomplete || !head.code.findings.is_empty() || !checked.findings.is_empty() {
        return None;
    }
    let mut ports = Vec::new();
    for field in if stage == Stage::Vertex { function.result.as_slice() } else { &function.parameters } {
        let own = field.attributes.get(AttributeKind::Location).and_then(|it| match it.arguments {
            Arguments::Expressions(list) => checked[*head.code[list].first()?].value.as_ref(),
            _ => None,
        });
        let own = Interface { location: own.map(|it| it.as_int() as u32), ..Interface::default() };
        let wired = match checked[field.ty].ty {
            ty if ty.holds(Contents::UNKNOWN) => return None,
            Type::Struct(it) => {
                it.get().members.iter().map(|member| (member.name.clone(), member.ty, member.interface)).collect()
            }
            ty => vec![(field.name.clone(), ty, own)],
        };
        if wired.iter().any(|(.., interface)| interface.broken) {
            return None;
        }
        ports.extend(
            wired.into_iter().filter_map(|(name, ty, it)| Some(Port { location: it.location?, ty, name, field })),
        );
    }
    Some(ports)
}

/// The inputs of fragment shaders that no vertex shader in the source gives, if it has any.
#[salsa::tracked(returns(deref))]
pub(super) fn mismatches(db: &dyn Db, source: Source) -> Vec<Finding> {
    let entries = || entry_points(db, source).iter().map(|&decl| any_item(db, decl));
    let of_stage = |stage| entries().filter(move |&item| signature(db, item).is_some_and(|it| it.stage == Some(stage)));
    // A mesh shader has outputs too, and a head with conditions may be that of a vertex shader.
    let is_clear = of_stage(Stage::Mesh).next().is_none() && entries().all(|item| item.decl(db).head(db).is_some());
    let outputs: Option<Vec<_>> = of_stage(Stage::Vertex).map(|item| ports(db, item, Stage::Vertex)).collect();
    let Some(outputs) = outputs.filter(|outputs| is_clear && !outputs.is_empty()) else { return Vec::new() };
    let mut findings = Vec::new();
    for item in of_stage(Stage::Fragment) {
        for Port { location, ty, name, field } in ports(db, item, Stage::Fragment).unwrap_or_default() {
            let mut there = outputs.iter().flatten().filter(|output| output.location == location);
            let problem = match there.clone().next() {
                _ if there.any(|output| output.ty == ty) => continue,
                Some(output) => format!("is `{ty}`, but the vertex shader's output there is `{}`", output.ty),
                None => "matches no output of a vertex shader in this file".into(),
            };
            let span = Span { item, range: field.name_range };
            findings.push(Finding::new(
                Rule::UnmatchedInput,
                span,
                format!("`{name}`, at `@location({location})`, {problem}"),
            ));
        }
    }
    findings
}
