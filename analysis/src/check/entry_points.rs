//! Entry points: their stage, and the inputs and outputs that it allows.

use shaderd_syntax::{Edit, Fix};

use super::interface::{Connection, Connections, Port};
use super::{Checker, Input};
use crate::finding::Span;
use crate::hir::{Attributes, Declaration, Field, Function, Head};
use crate::types::{Interface, Origin, Scalar};
use crate::vocabulary::{AttributeKind, BuiltinValue, Stage};
use crate::words::{listed, standard};
use crate::{Rule, Type, Word, lower};

/// The inputs or the outputs of a stage.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input(Stage),
    Output(Stage),
}

impl Side {
    fn noun(self) -> &'static str {
        if let Self::Input(_) = self { "input" } else { "output" }
    }
}

impl<'db> Checker<'db> {
    pub(super) fn stage(&mut self, head: &Head, attributes: &Attributes) -> Option<Stage> {
        let mut stages = attributes.list.iter().filter_map(|it| Some((it.kind.stage()?, it.range)));
        let (first, second) = (stages.next(), stages.next());
        let stage = first.map(|(stage, _)| stage);
        let [workgroup, subgroup] =
            [AttributeKind::WorkgroupSize, AttributeKind::SubgroupSize].map(|kind| attributes.get(kind));
        let width = workgroup.and_then(|attribute| self.workgroup_size(attribute));
        if let Some(attribute) = subgroup {
            self.subgroup_size(attribute, width);
        }
        self.check_stage_attributes(attributes, stage.filter(|_| second.is_none()));
        match (first, second, workgroup.or(subgroup)) {
            (_, Some((_, range)), _) => {
                self.report.add(Rule::EntryPoint, range, "a function can be the entry point of only one stage");
            }
            _ if attributes.broken => {}
            (Some((stage, range)), ..) if stage.has_workgroups() && workgroup.is_none() => {
                let message = format!("a {stage} entry point needs `@workgroup_size`");
                self.report.add(Rule::EntryPoint, head.name_range, message).see(range, "it is made one here");
            }
            (.., Some(size)) if !stage.is_some_and(Stage::has_workgroups) => {
                let message = format!("`@{}` is only for a `@compute` entry point", size.kind);
                self.report
                    .add(Rule::EntryPoint, size.range, message)
                    .naga_accepts_if(subgroup.is_none() && stage.is_none());
                // The stage is as likely to be the mistake.
                return None;
            }
            _ => {}
        }
        stage
    }

    /// For a function that has no stage.
    pub(super) fn check_ordinary_function(&mut self, function: &Function) {
        let mut attributes = function.parameters.iter().chain(&function.result).flat_map(|it| &it.attributes.list);
        let is_reported = function.attributes.broken || function.attributes.get(AttributeKind::WorkgroupSize).is_some();
        if let Some(attribute) = attributes.next().filter(|_| !is_reported) {
            let message = format!("`@{}` is only for an entry point", attribute.kind);
            let finding = self.report.add(Rule::Interface, attribute.range, message).accepted_by("an older wgpu");
            finding.note("mark the function `@vertex`, `@fragment` or `@compute`");
        }
    }

    pub(super) fn check_entry_point(
        &mut self,
        head: &Head,
        function: &Function,
        stage: Stage,
        inputs: &[Input],
        output: Option<&Input>,
    ) {
        let inputs: Vec<_> =
            function.parameters.iter().zip(inputs).flat_map(|(it, input)| self.ports(it, input)).collect();
        self.check_ports(head, &inputs, Side::Input(stage));
        let outputs = function.result.as_ref().zip(output).map_or(Vec::new(), |(it, output)| self.ports(it, output));
        let position = match stage {
            Stage::Vertex => Some(BuiltinValue::Position),
            Stage::Task => Some(BuiltinValue::MeshTaskSize),
            _ => None,
        };
        if let Some(result) = function.result.as_ref().filter(|_| matches!(stage, Stage::Compute | Stage::Mesh)) {
            self.report.add(
                Rule::EntryPoint,
                result.name_range,
                format!("a {stage} entry point cannot return a value"),
            );
        } else if self.check_ports(head, &outputs, Side::Output(stage))
            && let Some(needed) = position.filter(|_| outputs.iter().all(|port| port.interface.builtin != position))
        {
            let message = format!("a {stage} entry point must return a `@builtin({needed})`");
            self.report.add(Rule::EntryPoint, head.name_range, message);
        }
    }

    fn ports<'a>(&self, field: &'a Field, input: &Input) -> Vec<Port<'a>>
    where
        'db: 'a,
    {
        let mut whole = Port { owner: self.report.item, field, ty: input.ty, interface: input.interface };
        if let Some(structure) = input.ty.as_struct()
            && field.attributes.list.is_empty()
            && let Origin::Declared(owner) = structure.origin
            && let Declaration::Struct(fields) = &lower::head(self.db, owner).declaration
        {
            if !structure.is_incomplete() {
                return Port::members(owner, fields, &structure.members).collect();
            }
            whole.interface.broken = true;
        }
        vec![whole]
    }

    /// Returns whether all is well with them.
    fn check_ports(&mut self, head: &Head, ports: &[Port], side: Side) -> bool {
        let (mut taken, reported) = (Connections::default(), self.report.findings.len());
        let entry = Span { item: self.report.item, range: head.name_range };
        for port in ports.iter().filter(|port| !port.interface.broken) {
            if self.check_use(port).is_some() {
                continue;
            }
            match connection(port, side) {
                Ok(connection) => {
                    self.check_interpolation(port, side);
                    self.connect(&mut taken, connection, port);
                }
                Err((attribute, problem)) => {
                    let finding = self.report.add_at(Rule::Interface, port.span(attribute), problem);
                    if port.owner != entry.item {
                        finding.related(entry, format!("it is an {} of this entry point", side.noun()));
                    }
                }
            }
        }
        self.report.findings.len() == reported && ports.iter().all(|port| !port.interface.broken)
    }

    fn check_interpolation(&mut self, port: &Port, side: Side) {
        if matches!(side, Side::Output(Stage::Vertex) | Side::Input(Stage::Fragment))
            && port.interface.location.is_some()
            && !port.interface.interpolated
            && port.ty.scalar().is_some_and(Scalar::is_integer)
        {
            let after = port.span(AttributeKind::Location).range.end();
            let fix = Fix::new("Add `@interpolate(flat)`", [Edit::insert(after, " @interpolate(flat)")]);
            let message = "an integer cannot be blended between vertices, so it needs `@interpolate(flat)`";
            self.report
                .add_at(Rule::Interface, port.span(None), message)
                .fix(fix)
                .accepted_by("wgpu before version 30");
        }
    }
}

/// What a port is connected to; or what is wrong with it, and the attribute to blame.
fn connection(port: &Port, side: Side) -> Result<Connection, (Option<AttributeKind>, String)> {
    let Interface { builtin, location, blend_src, .. } = port.interface;
    let (noun, Side::Input(stage) | Side::Output(stage)) = (side.noun(), side);
    let stages = |it: BuiltinValue| if side == Side::Input(stage) { it.input_of() } else { it.output_of() };
    let (attribute, problem) = match (builtin, location) {
        (None, None) if matches!(port.ty, Type::Struct(_)) => {
            return Err((None, format!("the structure of an entry point's {noun}s cannot hold another")));
        }
        (None, None) => return Err((None, format!("each {noun} of an entry point needs `@location` or `@builtin`"))),
        (Some(_), Some(_)) => (AttributeKind::Location, format!("an {noun} has `@builtin` or `@location`, not both")),
        (Some(builtin), _) if stages(builtin).contains(&stage) => return Ok(Connection::Builtin(builtin)),
        (Some(builtin), _) => {
            (AttributeKind::Builtin, format!("`{builtin}` is not an {noun} of a {stage} shader\n{}", uses(builtin)))
        }
        _ if stage.has_workgroups() => {
            (AttributeKind::Location, format!("a {stage} shader has only `@builtin` {noun}s"))
        }
        _ if blend_src.is_some() && side != Side::Output(Stage::Fragment) => {
            (AttributeKind::BlendSrc, "`@blend_src` is only for the outputs of a fragment shader".into())
        }
        (_, Some(location)) => return Ok(Connection::Location(location, blend_src)),
    };
    Err((Some(attribute), problem))
}

fn uses(builtin: BuiltinValue) -> String {
    let is_relevant = |stages: &[Stage]| {
        stages.iter().any(|stage| stage.gate().is_none() || builtin.gate().is_some_and(|gate| gate.is_wgpu()))
    };
    let sides = [("input", builtin.input_of()), ("output", builtin.output_of())].into_iter();
    let sides: Vec<_> = sides
        .filter(|(_, stages)| is_relevant(stages))
        .map(|(side, stages)| format!("an {side} of {} shaders", listed(standard(stages), "and")))
        .collect();
    format!("it is {}", sides.join(", and "))
}
