//! The types and constants that wgpu adds.

use super::{Enumerant, Generator, Meaning, Table};
use crate::types::{AddressSpace, Tracing, Type};
use crate::vocabulary::{Extension, Gate};

const RAY_CONSTANTS: &[(&str, u32, &str)] = &[
    ("RAY_FLAG_NONE", 0, "Traces the ray in the usual way."),
    ("RAY_FLAG_FORCE_OPAQUE", 0x1, "Treats all geometry as opaque."),
    ("RAY_FLAG_FORCE_NO_OPAQUE", 0x2, "Treats no geometry as opaque, so that each hit has to be confirmed."),
    ("RAY_FLAG_TERMINATE_ON_FIRST_HIT", 0x4, "Stops at any hit, which need not be the nearest. Shadows want this."),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8, "Does not run the closest-hit shader."),
    ("RAY_FLAG_CULL_BACK_FACING", 0x10, "Ignores triangles that face away from the ray."),
    ("RAY_FLAG_CULL_FRONT_FACING", 0x20, "Ignores triangles that face the ray."),
    ("RAY_FLAG_CULL_OPAQUE", 0x40, "Ignores opaque geometry."),
    ("RAY_FLAG_CULL_NO_OPAQUE", 0x80, "Ignores geometry that is not opaque."),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100, "Ignores triangles."),
    ("RAY_FLAG_SKIP_AABBS", 0x200, "Ignores the bounding boxes of procedural geometry."),
    ("RAY_QUERY_INTERSECTION_NONE", 0, "The `kind` of an intersection where nothing was hit."),
    ("RAY_QUERY_INTERSECTION_TRIANGLE", 1, "The `kind` of an intersection with a triangle."),
    ("RAY_QUERY_INTERSECTION_GENERATED", 2, "The `kind` of an intersection that the shader generated."),
    ("RAY_QUERY_INTERSECTION_AABB", 3, "The `kind` of a candidate intersection with a bounding box."),
];

impl Table {
    pub(super) fn wgpu(&mut self) {
        let immediate = Meaning::Enumerant(Enumerant::Space(AddressSpace::Immediate));
        self.add("push_constant", immediate, Some(Gate::Wgpu), "What wgpu called `immediate` before version 28.");

        let description = "`binding_array<T, N>` is `N` resources behind one binding. Without `N`, the host decides.";
        self.extension(
            Extension::BindingArray,
            "binding_array",
            Meaning::Generator(Generator::BindingArray),
            description,
        );

        for (name, size) in [("coop_mat8x8", 8), ("coop_mat16x16", 16)] {
            let description = "A matrix spread over a subgroup, given its scalar and its role: `A`, `B` or `C`.";
            let meaning = Meaning::Generator(Generator::Cooperative(size));
            self.extension(Extension::CooperativeMatrix, name, meaning, description);
        }
        self.ray_tracing();
    }

    fn ray_tracing(&mut self) {
        let mut add = |name, meaning, description| self.extension(Extension::RayQuery, name, meaning, description);
        let scene = Meaning::Generator(Generator::AccelerationStructure);
        add("acceleration_structure", scene, "The geometry that rays are traced against.");
        add("ray_query", Meaning::Generator(Generator::RayQuery), "The state of one ray as it is traced.");
        add("RayDesc", Meaning::Type(Type::ray_description()), "A ray, and the hits that count for it.");
        add("RayIntersection", Meaning::Type(Type::ray_intersection()), "What a ray has hit, and where.");
        for &(name, value, description) in RAY_CONSTANTS {
            add(name, Meaning::Constant(value), description);
        }
        let (meaning, description) = (Meaning::Enumerant(Enumerant::VertexReturn), "Keeps the corners of what is hit.");
        self.extension(Extension::RayQueryVertexReturn, "vertex_return", meaning, description);
        let (meaning, description) =
            (Meaning::Type(Type::Tracing(Tracing::HitObject)), "A hit or miss, not yet shaded.");
        self.extension(Extension::InvocationReorder, "hit_object", meaning, description);
    }

    fn extension(&mut self, extension: Extension, name: &str, meaning: Meaning, description: &'static str) {
        self.add(name, meaning, extension.into(), description);
    }
}
