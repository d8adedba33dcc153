//! The types and attributes that wgpu adds. This is enough to type a shader; naga checks their finer rules.

use super::{Checker, Role, View};
use crate::hir::{Attributes, ExprId};
use crate::predeclared::{Enumerant, Generator};
use crate::types::{AddressSpace, Contents, CooperativeMatrix, CooperativeRole, Count, Scalar, Tracing};
use crate::vocabulary::{AttributeKind, Stage};
use crate::{Rule, Type, Word};

impl Checker<'_> {
    pub(super) fn binding_array(&mut self, element: ExprId, count: Option<ExprId>) -> Option<Type> {
        let ty = self.ty(element);
        let count = count.map_or(Count::Runtime, |count| self.count(count, "a `binding_array`'s length"));
        if matches!(ty, Type::Struct(_)) || ty.contents() == Contents::HANDLE {
            return Some(Type::binding_array(ty, count));
        } else if !ty.is_unknown() {
            let message = format!("a `binding_array` holds textures, samplers or structures, not `{ty}`");
            self.error(Rule::InvalidType, element, message);
        }
        None
    }

    pub(super) fn with_vertex_return(&mut self, generator: Generator, flag: ExprId) -> Option<Type> {
        self.enumerant(flag, "`vertex_return`", |it| (it == Enumerant::VertexReturn).then_some(()))?;
        Some(Type::Tracing(match generator {
            Generator::RayQuery => Tracing::Query { vertex_return: true },
            _ => Tracing::Scene { vertex_return: true },
        }))
    }

    pub(super) fn cooperative_matrix(&mut self, size: u8, scalar: ExprId, role: ExprId) -> Option<Type> {
        let is_allowed = |scalar| matches!(scalar, Scalar::F32 | Scalar::F16);
        let scalar = self.scalar(scalar, is_allowed, "a cooperative matrix holds `f32` or `f16`")?;
        let Some(role) = self.code.word(role).and_then(|(word, _)| CooperativeRole::from_word(word)) else {
            self.error(Rule::InvalidType, role, "a cooperative matrix's role is `A`, `B` or `C`");
            return None;
        };
        Some(Type::Cooperative(CooperativeMatrix { size, scalar, role }))
    }

    /// Checks the attributes that only some stages' entry points take, and the variables that they name.
    pub(super) fn check_stage_attributes(&mut self, attributes: &Attributes, stage: Option<Stage>) {
        use Stage::*;
        for attribute in &attributes.list {
            let (stages, space): (&[Stage], _) = match attribute.kind {
                AttributeKind::EarlyDepthTest => (&[Fragment], None),
                AttributeKind::Mesh => (&[Mesh], Some(AddressSpace::Workgroup)),
                AttributeKind::Payload => (&[Task, Mesh], Some(AddressSpace::TaskPayload)),
                AttributeKind::IncomingPayload => (&[AnyHit, ClosestHit, Miss], Some(AddressSpace::IncomingRayPayload)),
                _ => continue,
            };
            if let Some(stage) = stage.filter(|stage| !stages.contains(stage)) {
                let message = format!("a {stage} entry point takes no `@{}`", attribute.kind);
                self.report.add(Rule::EntryPoint, attribute.range, message);
            }
            if let (Some(expected), &[id]) = (space, self.attribute_arguments(attribute))
                && !self.place(id).is_unknown()
                && !matches!(self[id].role, Role::Reference(View { space, .. }) if space == expected)
            {
                self.error(Rule::EntryPoint, id, format!("`@{}` names a `var<{expected}>`", attribute.kind));
            }
        }
    }

    pub(super) fn check_decorations(&mut self, attributes: &Attributes, space: AddressSpace) {
        let mut decorations = [AttributeKind::Coherent, AttributeKind::Volatile].into_iter();
        if let Some(attribute) =
            decorations.find_map(|kind| attributes.get(kind).filter(|_| space != AddressSpace::Storage))
        {
            self.report.add(
                Rule::Attribute,
                attribute.range,
                format!("`@{}` is only for a storage buffer", attribute.kind),
            );
        }
    }
}

/// What a member of `RayIntersection` is called now, given its name before wgpu 25.
pub(super) fn renamed_member(name: &str) -> &str {
    match name {
        "instance_custom_index" => "instance_custom_data",
        "instance_id" => "instance_index",
        _ => name,
    }
}
