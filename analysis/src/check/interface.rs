//! The inputs and outputs of entry points.

use rustc_hash::FxHashMap;
use shaderd_syntax::{Edit, Fix};

use super::{Checker, Input};
use crate::finding::Span;
use crate::hir::{Arguments, Attribute, Declaration, Field, Function, Head};
use crate::types::{Contents, Count, Interface, Member, Origin, Scalar};
use crate::vocabulary::{AttributeKind, BuiltinValue, Interpolation, Stage};
use crate::words::listed;
use crate::{Item, Rule, Type, lower};

/// One input or output: a parameter, a result, or a member of either.
#[derive(Clone, Copy)]
struct Port<'a> {
    /// The function or structure that declares it.
    owner: Item,
    field: &'a Field,
    ty: Type,
    interface: Interface,
}

impl Port<'_> {
    fn span(&self, attribute: Option<AttributeKind>) -> Span {
        let attribute = attribute.and_then(|kind| self.field.attributes.get(kind));
        Span { item: self.owner, range: attribute.map_or(self.field.name_range, |attribute| attribute.range) }
    }
}

/// What no two inputs, and no two outputs, can share.
#[derive(PartialEq, Eq, Hash)]
enum Connection {
    Builtin(BuiltinValue),
    Location(u32, Option<u32>),
}

impl<'db> Checker<'db> {
    /// Checks the attributes that wire up a member, parameter or result, as far as they do not depend on the stage.
    pub(super) fn interface(&mut self, field: &Field, ty: Type) -> Interface {
        let attributes = &field.attributes;
        let mut interface = Interface { broken: attributes.broken || ty.is_unknown(), ..Interface::default() };
        if attributes.list.is_empty() {
            return interface;
        }
        let reported = self.report.findings.len();
        interface.location = self.attribute_value(attributes, AttributeKind::Location, 0);
        interface.blend_src = self.attribute_value(attributes, AttributeKind::BlendSrc, 0);
        interface.interpolated = attributes.get(AttributeKind::Interpolate).is_some();
        interface.broken |= interface.location.is_none() && attributes.get(AttributeKind::Location).is_some();
        if let Some(&Attribute { arguments: Arguments::Builtin(builtin), range, .. }) =
            attributes.get(AttributeKind::Builtin)
        {
            self.require(builtin.gate(), builtin, range);
            interface.builtin = Some(builtin);
        }
        if !interface.broken
            && let Some((attribute, problem)) =
                attributes.list.iter().find_map(|it| Some((it, misuse(it, ty, interface)?)))
        {
            self.report.add(Rule::Interface, attribute.range, problem);
        }
        interface.broken |= self.report.findings[reported..].iter().any(|finding| finding.rule != Rule::Extension);
        interface
    }

    /// Checks a structure's locations, whether or not an entry point uses it.
    pub(super) fn check_member_locations(&mut self, fields: &[Field], members: &[Member]) {
        let located = fields
            .iter()
            .zip(members)
            .filter(|(_, member)| member.interface.location.is_some() || member.interface.broken);
        let ports: Vec<_> = located
            .map(|(field, it)| Port { owner: self.report.item, field, ty: it.ty, interface: it.interface })
            .collect();
        let Some(blended) = ports.iter().find(|port| port.interface.blend_src.is_some()) else {
            let mut taken = FxHashMap::default();
            for port in &ports {
                port.interface
                    .location
                    .inspect(|&location| self.connect(&mut taken, Connection::Location(location, None), port));
            }
            return;
        };
        let is_pair = matches!(&ports[..], [a, b] if a.ty == b.ty && a.interface.blend_src.zip(b.interface.blend_src).is_some_and(|(a, b)| a != b));
        if !is_pair && ports.iter().all(|port| !port.interface.broken) {
            let message = "dual-source blending needs exactly two outputs of one type at `@location(0)`: `@blend_src(0)` and `@blend_src(1)`";
            self.report.add_at(Rule::Interface, blended.span(Some(AttributeKind::BlendSrc)), message);
        }
    }

    fn connect<'a>(&mut self, taken: &mut FxHashMap<Connection, Port<'a>>, connection: Connection, port: &Port<'a>) {
        let (kind, what) = match connection {
            Connection::Builtin(builtin) => (AttributeKind::Builtin, builtin.to_string()),
            Connection::Location(location, _) => (AttributeKind::Location, location.to_string()),
        };
        let Some(first) = taken.insert(connection, *port) else { return };
        // Within a structure, its own check has reported it.
        let is_reported =
            kind == AttributeKind::Location && first.owner == port.owner && port.owner != self.report.item;
        if !is_reported || std::ptr::eq(first.field, port.field) {
            let finding =
                self.report.add_at(Rule::Interface, port.span(Some(kind)), format!("`@{kind}({what})` is used twice"));
            finding.related(first.span(Some(kind)), "first used here");
        }
    }

    pub(super) fn check_entry_point(
        &mut self,
        head: &Head,
        function: &Function,
        stage: Option<Stage>,
        inputs: &[Input],
        output: Option<&Input>,
    ) {
        let Some(stage) = stage else {
            let mut attributes =
                function.parameters.iter().chain(&function.result).flat_map(|field| &field.attributes.list);
            let is_reported =
                function.attributes.broken || function.attributes.get(AttributeKind::WorkgroupSize).is_some();
            if let Some(attribute) = attributes.next().filter(|_| !is_reported) {
                let message = format!(
                    "`@{}` is only for an entry point; mark the function `@vertex`, `@fragment` or `@compute`",
                    attribute.kind
                );
                self.report.add(Rule::Interface, attribute.range, message).naga_accepts();
            }
            return;
        };
        let inputs: Vec<_> =
            function.parameters.iter().zip(inputs).flat_map(|(field, input)| self.ports(field, input)).collect();
        self.check_ports(head, &inputs, stage, true);
        let outputs =
            function.result.as_ref().zip(output).map_or(Vec::new(), |(field, output)| self.ports(field, output));
        if let Some(result) = function.result.as_ref().filter(|_| stage == Stage::Compute) {
            self.report.add(Rule::EntryPoint, result.name_range, "a compute entry point cannot return a value");
        } else if self.check_ports(head, &outputs, stage, false)
            && stage == Stage::Vertex
            && outputs.iter().all(|port| port.interface.builtin != Some(BuiltinValue::Position))
        {
            self.report.add(
                Rule::EntryPoint,
                head.name_range,
                "a vertex entry point must return a `@builtin(position)`",
            );
        }
    }

    fn ports<'a>(&self, field: &'a Field, input: &Input) -> Vec<Port<'a>>
    where
        'db: 'a,
    {
        let whole = Port { owner: self.report.item, field, ty: input.ty, interface: input.interface };
        if let Type::Struct(structure) = input.ty
            && field.attributes.list.is_empty()
            && let Origin::Declared(owner) = structure.origin
            && let Declaration::Struct(fields) = &lower::head(self.db, owner).declaration
        {
            let members = fields.iter().zip(&structure.members);
            let mut ports: Vec<_> =
                members.map(|(field, it)| Port { owner, field, ty: it.ty, interface: it.interface }).collect();
            if structure.is_incomplete() {
                ports = vec![Port { interface: Interface { broken: true, ..whole.interface }, ..whole }];
            }
            return ports;
        }
        vec![whole]
    }

    /// Returns whether all is well with them.
    fn check_ports(&mut self, head: &Head, ports: &[Port], stage: Stage, is_input: bool) -> bool {
        let direction = if is_input { "input" } else { "output" };
        let is_varying = stage == if is_input { Stage::Fragment } else { Stage::Vertex };
        let (mut taken, reported) = (FxHashMap::default(), self.report.findings.len());
        for port in ports.iter().filter(|port| !port.interface.broken) {
            let Interface { builtin, location, blend_src, interpolated, .. } = port.interface;
            let (attribute, problem) = match (builtin, location) {
                (Some(_), Some(_)) => {
                    (Some(AttributeKind::Location), format!("an {direction} has `@builtin` or `@location`, not both"))
                }
                (None, None) if matches!(port.ty, Type::Struct(_)) => {
                    (None, format!("the structure of an entry point's {direction}s cannot hold another"))
                }
                (None, None) => (None, format!("each {direction} of an entry point needs `@location` or `@builtin`")),
                (Some(builtin), _)
                    if !if is_input { builtin.input_of() } else { builtin.output_of() }.contains(&stage) =>
                {
                    (
                        Some(AttributeKind::Builtin),
                        format!("`{builtin}` is not an {direction} of a {stage} shader\n{}", uses(builtin)),
                    )
                }
                (_, Some(_)) if stage == Stage::Compute => {
                    (Some(AttributeKind::Location), "a compute shader has only `@builtin` inputs".into())
                }
                _ if blend_src.is_some() && (is_input || stage != Stage::Fragment) => {
                    (Some(AttributeKind::BlendSrc), "`@blend_src` is only for the outputs of a fragment shader".into())
                }
                (_, Some(location)) => {
                    if is_varying && !interpolated && port.ty.scalar().is_some_and(Scalar::is_integer) {
                        let span = port.span(Some(AttributeKind::Location));
                        let fix = Fix::new(
                            "Add `@interpolate(flat)`",
                            [Edit::insert(span.range.end(), " @interpolate(flat)")],
                        );
                        let message = "an integer cannot be blended between vertices, so it needs `@interpolate(flat)`";
                        self.report.add_at(Rule::Interface, port.span(None), message).fix(fix).naga_accepts();
                    }
                    self.connect(&mut taken, Connection::Location(location, blend_src), port);
                    continue;
                }
                (Some(builtin), _) => {
                    self.connect(&mut taken, Connection::Builtin(builtin), port);
                    continue;
                }
            };
            let entry = Span { item: self.report.item, range: head.name_range };
            let finding = self.report.add_at(Rule::Interface, port.span(attribute), problem);
            if port.owner != entry.item {
                finding.related(entry, format!("it is an {direction} of this entry point"));
            }
        }
        self.report.findings.len() == reported && ports.iter().all(|port| !port.interface.broken)
    }
}

/// What is wrong with an attribute on something of type `ty`, in any stage.
fn misuse(attribute: &Attribute, ty: Type, interface: Interface) -> Option<String> {
    let is_numeric = ty.as_sized().is_some() && !ty.holds(Contents::BOOL);
    Some(match (attribute.kind, attribute.arguments) {
        (_, Arguments::Builtin(BuiltinValue::ClipDistances)) => match ty.elements() {
            Some((Type::F32, Count::Fixed(..=8) | Count::Unknown)) if matches!(ty, Type::Array(_)) => return None,
            _ => format!("`clip_distances` must be an array of at most 8 `f32`, not `{ty}`"),
        },
        (_, Arguments::Builtin(builtin)) if ty != builtin.ty() => {
            format!("`{builtin}` is `{}`, not `{ty}`", builtin.ty())
        }
        (AttributeKind::Location, _) if !is_numeric => {
            format!("`@location` is for numbers and vectors of numbers, not `{ty}`")
        }
        (AttributeKind::Interpolate, _) if interface.location.is_none() => {
            "`@interpolate` goes with `@location`".into()
        }
        (_, Arguments::Interpolate(kind))
            if kind != Interpolation::Flat && ty.scalar().is_some_and(Scalar::is_integer) =>
        {
            "an integer cannot be blended between vertices, so its interpolation must be `flat`".into()
        }
        (AttributeKind::Invariant, _) if interface.builtin != Some(BuiltinValue::Position) => {
            "`@invariant` goes with `@builtin(position)`".into()
        }
        (AttributeKind::BlendSrc, _) if interface.location != Some(0) => "`@blend_src` goes with `@location(0)`".into(),
        (AttributeKind::BlendSrc, _) if interface.blend_src > Some(1) => "`@blend_src` is 0 or 1".into(),
        _ => return None,
    })
}

fn uses(builtin: BuiltinValue) -> String {
    let sides = [("input", builtin.input_of()), ("output", builtin.output_of())]
        .into_iter()
        .filter(|(_, stages)| !stages.is_empty());
    let sides: Vec<_> = sides.map(|(side, stages)| format!("an {side} of {} shaders", listed(stages, "and"))).collect();
    format!("it is {}", sides.join(", and "))
}
