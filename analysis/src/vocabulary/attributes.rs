//! Attributes, and where each can be put.

use std::ops::RangeInclusive;

use super::{Extension, Gate, Stage};
use crate::Word;
use crate::words::words;

words! {
    AttributeKind, "attribute" {
        /// Makes a member's offset a multiple of this many bytes.
        Align = "align",
        /// The resource's number within its bind group.
        Binding = "binding",
        /// Which of the two blend sources this fragment output is: 0 or 1.
        BlendSrc = "blend_src" if Extension::DualSourceBlending,
        /// Connects an input or output to a value that the pipeline defines.
        Builtin = "builtin",
        /// Makes the function the entry point of a compute shader.
        Compute = "compute",
        /// Changes the severity of a uniformity rule within this function or statement.
        Diagnostic = "diagnostic",
        /// Makes the function the entry point of a fragment shader.
        Fragment = "fragment",
        /// The bind group that holds the resource.
        Group = "group",
        /// The number by which the host sets this override, in place of its name.
        Id = "id",
        /// How a vertex output varies across the primitive on its way to the fragment shader.
        Interpolate = "interpolate",
        /// Makes the same computation of `position` give the same result in every pipeline.
        Invariant = "invariant",
        /// The slot of a vertex attribute, a value passed between stages, or a colour target.
        Location = "location",
        /// Makes it an error to call the function and drop its result.
        MustUse = "must_use",
        /// Pads a member to this many bytes.
        Size = "size",
        /// The number of invocations in each subgroup of a compute shader.
        SubgroupSize = "subgroup_size" if Extension::SubgroupSizeControl,
        /// Makes the function the entry point of a vertex shader.
        Vertex = "vertex",
        /// The number of invocations in a workgroup along x, y and z.
        WorkgroupSize = "workgroup_size",
        /// Runs the depth test before this fragment shader: always, or as far as its promise about `frag_depth` allows.
        EarlyDepthTest = "early_depth_test" if Gate::Wgpu,
        /// Makes writes to this storage buffer visible to other workgroups, bypassing the caches between them.
        Coherent = "coherent" if Gate::Wgpu,
        /// Keeps every read and write of this storage buffer, even those that look redundant.
        Volatile = "volatile" if Gate::Wgpu,
        /// Makes the function the entry point of a task shader, which decides how many mesh workgroups run.
        Task = "task" if Extension::MeshShader,
        /// Makes the function the entry point of a mesh shader, whose output is the workgroup variable named.
        Mesh = "mesh" if Extension::MeshShader,
        /// The `task_payload` variable that a task shader hands to its mesh shaders.
        Payload = "payload" if Extension::MeshShader,
        /// Marks a value that a mesh shader gives for each primitive, not for each vertex.
        PerPrimitive = "per_primitive" if Extension::MeshShader,
        /// Makes the function the entry point of a shader that starts rays.
        RayGeneration = "ray_generation" if Extension::RayTracingPipeline,
        /// Makes the function the entry point of a shader that runs for each possible hit of a ray.
        AnyHit = "any_hit" if Extension::RayTracingPipeline,
        /// Makes the function the entry point of a shader that runs for the nearest hit of a ray.
        ClosestHit = "closest_hit" if Extension::RayTracingPipeline,
        /// Makes the function the entry point of a shader that runs when a ray hits nothing.
        Miss = "miss" if Extension::RayTracingPipeline,
        /// The `incoming_ray_payload` variable that holds the data of the ray being shaded.
        IncomingPayload = "incoming_payload" if Extension::RayTracingPipeline,
    }
}

/// What an attribute can be attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Function,
    Parameter,
    Result,
    Member,
    /// A `var` at module scope.
    Variable,
    Override,
    /// A block, or a statement that has one.
    ControlFlow,
    /// Anything that takes no attributes.
    Other,
}

impl AttributeKind {
    pub fn places(self) -> &'static [Place] {
        use AttributeKind::*;
        match self {
            Align | Size | BlendSrc => &[Place::Member],
            Binding | Group | Coherent | Volatile => &[Place::Variable],
            Builtin | Interpolate | Invariant | Location | PerPrimitive => {
                &[Place::Member, Place::Parameter, Place::Result]
            }
            Diagnostic => &[Place::Function, Place::ControlFlow],
            Id => &[Place::Override],
            _ => &[Place::Function],
        }
    }

    /// How many arguments it takes.
    pub fn arity(self) -> RangeInclusive<usize> {
        use AttributeKind::*;
        match self {
            Align | Binding | BlendSrc | Group | Id | Location | Size | SubgroupSize => 1..=1,
            Mesh | Payload | IncomingPayload => 1..=1,
            EarlyDepthTest => 0..=1,
            Builtin | Interpolate => 1..=2,
            Diagnostic => 2..=2,
            WorkgroupSize => 1..=3,
            _ => 0..=0,
        }
    }

    /// The stage that it makes a function the entry point of.
    pub fn stage(self) -> Option<Stage> {
        Stage::from_word(self.word())
    }
}

words! {
    EarlyDepthTest, "early depth test" {
        /// Tests and writes the depth before the shader runs, whatever the shader does.
        Force = "force",
        /// Promises that `frag_depth` is at least the interpolated depth.
        GreaterEqual = "greater_equal",
        /// Promises that `frag_depth` is at most the interpolated depth.
        LessEqual = "less_equal",
        /// Promises that `frag_depth` is the interpolated depth.
        Unchanged = "unchanged",
    }
}
