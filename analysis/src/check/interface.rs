//! The attributes that wire a member, parameter or result to the pipeline, as far as they do not depend on the stage.

use rustc_hash::FxHashMap;
use shaderd_syntax::Fix;

use super::Checker;
use crate::finding::{Finding, Span};
use crate::hir::{Arguments, Attribute, Attributes, Field};
use crate::types::{Contents, Count, Interface, Member, Scalar};
use crate::vocabulary::{AttributeKind, BuiltinValue, Interpolation};
use crate::{Item, Rule, Type};

/// One input or output: a parameter, a result, or a member of either.
#[derive(Clone, Copy)]
pub(super) struct Port<'a> {
    /// The function or structure that declares it.
    pub owner: Item,
    pub field: &'a Field,
    pub ty: Type,
    pub interface: Interface,
}

impl<'a> Port<'a> {
    pub fn members(owner: Item, fields: &'a [Field], members: &[Member]) -> impl Iterator<Item = Self> {
        fields.iter().zip(members).map(move |(field, it)| Self { owner, field, ty: it.ty, interface: it.interface })
    }

    /// That of one of its attributes, or else of its name.
    pub fn span(&self, attribute: impl Into<Option<AttributeKind>>) -> Span {
        let attribute = attribute.into().and_then(|kind| self.field.attributes.get(kind));
        Span { item: self.owner, range: attribute.map_or(self.field.name_range, |attribute| attribute.range) }
    }
}

/// What no two inputs, and no two outputs, can share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Connection {
    Builtin(BuiltinValue),
    /// With its `@blend_src`.
    Location(u32, Option<u32>),
}

pub(super) type Connections<'a> = FxHashMap<Connection, Port<'a>>;

impl Checker<'_> {
    /// Also returns the type, which is unknown if it is not that of the built-in value.
    pub(super) fn interface(&mut self, field: &Field, ty: Type) -> (Interface, Type) {
        let attributes = &field.attributes;
        let mut interface = Interface { broken: attributes.broken || ty.is_unknown(), ..Interface::default() };
        if attributes.list.is_empty() {
            return (interface, ty);
        }
        self.require_attributes(attributes);
        let reported = self.report.findings.len();
        interface.location = self.attribute_value(attributes, AttributeKind::Location, 0);
        interface.blend_src = self.attribute_value(attributes, AttributeKind::BlendSrc, 0);
        interface.interpolated = [AttributeKind::Interpolate, AttributeKind::PerPrimitive]
            .iter()
            .any(|&kind| attributes.get(kind).is_some());
        interface.broken |= interface.location.is_none() && attributes.get(AttributeKind::Location).is_some();
        if let Some(&Attribute { arguments: Arguments::Builtin(builtin), .. }) = attributes.get(AttributeKind::Builtin)
        {
            interface.builtin = Some(builtin);
        }
        interface.broken |= self.report.findings.len() > reported;
        let port = Port { owner: self.report.item, field, ty, interface };
        let type_range = self.range(field.ty);
        let Some(finding) = self.check_use(&port) else { return (interface, ty) };
        match interface.builtin.map(BuiltinValue::ty) {
            Some(expected) if !ty.converts_to(expected) && finding.accepted_by.is_none() => {
                finding.fix(Fix::replace(type_range, &expected.to_string()));
                return (Interface { broken: true, ..interface }, Type::Unknown);
            }
            // naga looks at a member only if an entry point uses it, and then `check_use` is called again.
            _ => _ = finding.accepted_by.get_or_insert("wgpu"),
        }
        (interface, ty)
    }

    /// Reports the first attribute of a port that is wrong in any stage.
    pub(super) fn check_use(&mut self, port: &Port) -> Option<&mut Finding> {
        let attributes = &port.field.attributes;
        let misused = |it: &Attribute| Some((it.kind, misuse(it, attributes, port.ty, port.interface)?));
        let (kind, problem) = attributes.list.iter().filter(|_| !port.interface.broken).find_map(misused)?;
        let finding = self.report.add_at(Rule::Interface, port.span(kind), problem);
        if (port.interface.builtin, port.ty) == (Some(BuiltinValue::ViewIndex), Type::I32) {
            finding.accepted_by("an older wgpu");
        }
        Some(finding)
    }

    /// Checks a structure's locations, whether or not an entry point uses it.
    pub(super) fn check_member_locations(&mut self, fields: &[Field], members: &[Member]) {
        let ports: Vec<_> = Port::members(self.report.item, fields, members)
            .filter(|port| port.interface.location.is_some() || port.interface.broken)
            .collect();
        if let Some(blended) = ports.iter().find(|port| port.interface.blend_src.is_some()) {
            let is_pair = |a: &Port, b: &Port| {
                a.ty == b.ty && a.interface.blend_src.zip(b.interface.blend_src).is_some_and(|(a, b)| a != b)
            };
            if !matches!(&ports[..], [a, b] if is_pair(a, b)) && ports.iter().all(|port| !port.interface.broken) {
                let message = "dual-source blending needs exactly two outputs, of one type";
                let finding = self.report.add_at(Rule::Interface, blended.span(AttributeKind::BlendSrc), message);
                finding.note("both are at `@location(0)`, with `@blend_src(0)` and `@blend_src(1)`");
            }
            return;
        }
        let mut taken = Connections::default();
        for port in ports.iter().filter(|port| !port.interface.broken) {
            if let Some(location) = port.interface.location
                && let Some(finding) = self.connect(&mut taken, Connection::Location(location, None), port)
            {
                finding.naga_accepts();
            }
        }
    }

    /// Reports a port whose connection is taken.
    pub(super) fn connect<'a>(
        &mut self,
        taken: &mut Connections<'a>,
        connection: Connection,
        port: &Port<'a>,
    ) -> Option<&mut Finding> {
        let first = taken.insert(connection, *port)?;
        let (kind, what) = match connection {
            Connection::Builtin(builtin) => (AttributeKind::Builtin, builtin.to_string()),
            Connection::Location(location, _) => (AttributeKind::Location, location.to_string()),
        };
        let message = format!("`@{kind}({what})` is used twice");
        Some(self.report.add_at(Rule::Interface, port.span(kind), message).related(first.span(kind), "first used here"))
    }
}

/// What is wrong with one of the attributes on something of type `ty`, in any stage.
fn misuse(attribute: &Attribute, all: &Attributes, ty: Type, interface: Interface) -> Option<String> {
    use AttributeKind::*;
    let is_numeric = |ty: Type| ty.as_sized().is_some() && !ty.holds(Contents::BOOL);
    let array = ty.as_array().map(|array| (array.element, array.count));
    let is_per_vertex = all.list.iter().any(|it| it.arguments == Arguments::Interpolate(Interpolation::PerVertex));
    Some(match (attribute.kind, attribute.arguments) {
        (_, Arguments::Builtin(BuiltinValue::ClipDistances)) => match array {
            Some((Type::F32, Count::Fixed(..=8) | Count::Unknown)) => return None,
            _ => format!("`clip_distances` must be an array of at most 8 `f32`, not `{ty}`"),
        },
        (_, Arguments::Builtin(builtin)) if !ty.converts_to(builtin.ty()) => {
            format!("`{builtin}` is `{}`, not `{ty}`", builtin.ty())
        }
        (Location, _) if is_per_vertex => match array {
            Some((element, Count::Fixed(3) | Count::Unknown)) if is_numeric(element) => return None,
            _ => format!("a `per_vertex` input is an array of three numbers or vectors, not `{ty}`"),
        },
        (Location, _) if !is_numeric(ty) => format!("`@location` is for numbers and vectors of numbers, not `{ty}`"),
        (Interpolate | PerPrimitive, _) if interface.location.is_none() => {
            format!("`@{}` goes with `@location`", attribute.kind)
        }
        (_, Arguments::Interpolate(Interpolation::Perspective | Interpolation::Linear))
            if ty.scalar().is_some_and(Scalar::is_integer) =>
        {
            "an integer cannot be blended between vertices, so its interpolation must be `flat`".into()
        }
        (Invariant, _) if interface.builtin != Some(BuiltinValue::Position) => {
            "`@invariant` goes with `@builtin(position)`".into()
        }
        (BlendSrc, _) if interface.location != Some(0) => "`@blend_src` goes with `@location(0)`".into(),
        (BlendSrc, _) if interface.blend_src > Some(1) => "`@blend_src` is 0 or 1".into(),
        _ => return None,
    })
}
