//! Shader stages, and the words that describe their inputs and outputs.

use super::{Extension, Gate};
use crate::types::{Count, Scalar, Type};
use crate::words::words;

words! {
    Stage, "shader stage" {
        /// Runs once for each vertex.
        Vertex = "vertex",
        /// Runs once for each fragment.
        Fragment = "fragment",
        /// Runs once for each point of a dispatched grid.
        Compute = "compute",
        /// Decides how many mesh workgroups run.
        Task = "task" if Extension::MeshShader,
        /// Makes a batch of vertices and primitives in each workgroup.
        Mesh = "mesh" if Extension::MeshShader,
        /// Starts rays.
        RayGeneration = "ray_generation" if Extension::RayTracingPipeline,
        /// Runs for each possible hit of a ray.
        AnyHit = "any_hit" if Extension::RayTracingPipeline,
        /// Runs for the nearest hit of a ray.
        ClosestHit = "closest_hit" if Extension::RayTracingPipeline,
        /// Runs when a ray hits nothing.
        Miss = "miss" if Extension::RayTracingPipeline,
    }
}

use Stage::*;

impl Stage {
    pub const WITH_WORKGROUPS: &[Self] = &[Compute, Task, Mesh];
    pub const BUT_VERTEX: &[Self] = &[Fragment, Compute, Task, Mesh, RayGeneration, AnyHit, ClosestHit, Miss];

    pub fn has_workgroups(self) -> bool {
        Self::WITH_WORKGROUPS.contains(&self)
    }
}

words! {
    BuiltinValue, "built-in value" {
        /// Which vertex of the draw this is, or its entry in the index buffer.
        VertexIndex = "vertex_index",
        /// Which instance of the draw this is.
        InstanceIndex = "instance_index",
        /// The vertex's distance to each clip plane. Where one is negative, the primitive is cut away.
        ClipDistances = "clip_distances" if Extension::ClipDistances,
        /// Out of a vertex shader, the position in clip space. Into a fragment shader, the position in pixels, with the depth in `z`.
        Position = "position",
        /// Whether the primitive faces the viewer.
        FrontFacing = "front_facing",
        /// The depth to test and write, in place of the interpolated one.
        FragDepth = "frag_depth",
        /// Which primitive of the instance the fragment belongs to.
        PrimitiveIndex = "primitive_index" if Extension::PrimitiveIndex,
        /// Which sample of the pixel is being shaded. Using it runs the shader once for each sample.
        SampleIndex = "sample_index",
        /// One bit for each sample of the pixel: those covered on the way in, those to keep on the way out.
        SampleMask = "sample_mask",
        /// The invocation's position within its workgroup.
        LocalInvocationId = "local_invocation_id",
        /// The invocation's position within its workgroup, as one number.
        LocalInvocationIndex = "local_invocation_index",
        /// The invocation's position within the whole dispatch.
        GlobalInvocationId = "global_invocation_id",
        /// The invocation's position within the whole dispatch, as one number.
        GlobalInvocationIndex = "global_invocation_index",
        /// The workgroup's position within the dispatch.
        WorkgroupId = "workgroup_id",
        /// The workgroup's position within the dispatch, as one number.
        WorkgroupIndex = "workgroup_index",
        /// How many workgroups were dispatched along each axis.
        NumWorkgroups = "num_workgroups",
        /// The invocation's position within its subgroup.
        SubgroupInvocationId = "subgroup_invocation_id" if Extension::Subgroups,
        /// How many invocations a subgroup has room for.
        SubgroupSize = "subgroup_size" if Extension::Subgroups,
        /// The subgroup's position within its workgroup.
        SubgroupId = "subgroup_id" if Extension::Subgroups,
        /// How many subgroups the workgroup has.
        NumSubgroups = "num_subgroups" if Extension::Subgroups,
        /// Which view of a multiview pass is being drawn.
        ViewIndex = "view_index" if Gate::Wgpu,
        /// The weight of each vertex of the triangle at this fragment, corrected for perspective.
        Barycentric = "barycentric" if Gate::Wgpu,
        /// The weight of each vertex of the triangle at this fragment, in screen space.
        BarycentricNoPerspective = "barycentric_no_perspective" if Gate::Wgpu,
        /// Which draw of a multi-draw command this is.
        DrawIndex = "draw_index" if Extension::DrawIndex,
        /// How many mesh workgroups a task shader starts along each axis.
        MeshTaskSize = "mesh_task_size" if Extension::MeshShader,
        /// The array of vertices that a mesh shader makes.
        Vertices = "vertices" if Extension::MeshShader,
        /// How many of its vertices a mesh shader has made.
        VertexCount = "vertex_count" if Extension::MeshShader,
        /// The array of primitives that a mesh shader makes.
        Primitives = "primitives" if Extension::MeshShader,
        /// How many of its primitives a mesh shader has made.
        PrimitiveCount = "primitive_count" if Extension::MeshShader,
        /// The vertex of a point that a mesh shader makes.
        PointIndex = "point_index" if Extension::MeshShader,
        /// The two vertices of a line that a mesh shader makes.
        LineIndices = "line_indices" if Extension::MeshShader,
        /// The three vertices of a triangle that a mesh shader makes.
        TriangleIndices = "triangle_indices" if Extension::MeshShader,
        /// Whether to drop a primitive that a mesh shader has made.
        CullPrimitive = "cull_primitive" if Extension::MeshShader,
        /// The invocation's position within the grid of rays.
        RayInvocationId = "ray_invocation_id" if Extension::RayTracingPipeline,
        /// The size of the grid of rays along each axis.
        NumRayInvocations = "num_ray_invocations" if Extension::RayTracingPipeline,
        /// The number that the host gave the instance that was hit.
        InstanceCustomData = "instance_custom_data" if Extension::RayTracingPipeline,
        /// Which geometry of the instance was hit.
        GeometryIndex = "geometry_index" if Extension::RayTracingPipeline,
        /// Where the ray starts, in world space.
        WorldRayOrigin = "world_ray_origin" if Extension::RayTracingPipeline,
        /// Where the ray points, in world space.
        WorldRayDirection = "world_ray_direction" if Extension::RayTracingPipeline,
        /// Where the ray starts, in the space of the instance that was hit.
        ObjectRayOrigin = "object_ray_origin" if Extension::RayTracingPipeline,
        /// Where the ray points, in the space of the instance that was hit.
        ObjectRayDirection = "object_ray_direction" if Extension::RayTracingPipeline,
        /// How far along the ray hits start to count.
        RayTMin = "ray_t_min" if Extension::RayTracingPipeline,
        /// How far along the ray the nearest hit so far is, or else its end.
        RayTCurrentMax = "ray_t_current_max" if Extension::RayTracingPipeline,
        /// The transform of the instance that was hit.
        ObjectToWorld = "object_to_world" if Extension::RayTracingPipeline,
        /// The inverse transform of the instance that was hit.
        WorldToObject = "world_to_object" if Extension::RayTracingPipeline,
        /// Which face of the triangle was hit.
        HitKind = "hit_kind" if Extension::RayTracingPipeline,
        /// The weights of the triangle's second and third vertices at the hit.
        HitBarycentrics = "hit_barycentrics" if Extension::RayTracingPipeline,
    }
}

impl BuiltinValue {
    /// For `clip_distances`, the longest array allowed. A mesh shader's `vertices` and `primitives` have no one type.
    pub fn ty(self) -> Type {
        use BuiltinValue::*;
        match self {
            ClipDistances => Type::array(Type::F32, Count::Fixed(8)),
            Vertices | Primitives => Type::Unknown,
            FrontFacing | CullPrimitive => Type::BOOL,
            FragDepth | RayTMin | RayTCurrentMax => Type::F32,
            HitBarycentrics => Type::Vector(2, Scalar::F32),
            Barycentric | BarycentricNoPerspective => Type::Vector(3, Scalar::F32),
            WorldRayOrigin | WorldRayDirection | ObjectRayOrigin | ObjectRayDirection => Type::Vector(3, Scalar::F32),
            Position => Type::Vector(4, Scalar::F32),
            LineIndices => Type::Vector(2, Scalar::U32),
            LocalInvocationId | GlobalInvocationId | WorkgroupId | NumWorkgroups => Type::Vector(3, Scalar::U32),
            MeshTaskSize | TriangleIndices | RayInvocationId | NumRayInvocations => Type::Vector(3, Scalar::U32),
            ObjectToWorld | WorldToObject => Type::RAY_TRANSFORM,
            _ => Type::U32,
        }
    }

    pub fn input_of(self) -> &'static [Stage] {
        use BuiltinValue::*;
        match self {
            VertexIndex => &[Vertex],
            InstanceIndex => &[Vertex, AnyHit, ClosestHit],
            DrawIndex => &[Vertex, Task, Mesh],
            ViewIndex => &[Vertex, Fragment, Task, Mesh],
            Position | FrontFacing | SampleIndex | SampleMask | Barycentric | BarycentricNoPerspective => &[Fragment],
            PrimitiveIndex => &[Fragment, AnyHit, ClosestHit],
            SubgroupInvocationId | SubgroupSize => Stage::BUT_VERTEX,
            LocalInvocationId
            | LocalInvocationIndex
            | GlobalInvocationId
            | GlobalInvocationIndex
            | WorkgroupId
            | WorkgroupIndex
            | NumWorkgroups
            | SubgroupId
            | NumSubgroups => Stage::WITH_WORKGROUPS,
            RayInvocationId | NumRayInvocations => &[RayGeneration, AnyHit, ClosestHit, Miss],
            WorldRayOrigin | WorldRayDirection | RayTMin | RayTCurrentMax => &[AnyHit, ClosestHit, Miss],
            InstanceCustomData | GeometryIndex | ObjectRayOrigin | ObjectRayDirection | ObjectToWorld
            | WorldToObject | HitKind | HitBarycentrics => &[AnyHit, ClosestHit],
            _ => &[],
        }
    }

    pub fn output_of(self) -> &'static [Stage] {
        use BuiltinValue::*;
        match self {
            Position | ClipDistances => &[Vertex, Mesh],
            FragDepth | SampleMask => &[Fragment],
            MeshTaskSize => &[Task],
            Vertices | VertexCount | Primitives | PrimitiveCount => &[Mesh],
            PrimitiveIndex | PointIndex | LineIndices | TriangleIndices | CullPrimitive => &[Mesh],
            _ => &[],
        }
    }
}

words! {
    DepthMode, "depth mode" {
        /// Promises that the depth written is at most the interpolated one, so that early tests can stay on.
        Less = "less",
        /// Promises that the depth written is at least the interpolated one, so that early tests can stay on.
        Greater = "greater",
    }
}

words! {
    Interpolation, "interpolation" {
        /// Blends between the vertices, corrected for perspective. This is the default.
        Perspective = "perspective",
        /// Blends between the vertices in screen space.
        Linear = "linear",
        /// Takes the value of one vertex for the whole primitive. Integers need this.
        Flat = "flat",
        /// Gives a fragment shader the value of each of the three vertices, as an array.
        PerVertex = "per_vertex" if Extension::PerVertex,
    }
}

words! {
    Sampling, "interpolation sampling" {
        /// At the centre of the pixel. This is the default.
        Center = "center",
        /// At a point of the pixel that the primitive covers.
        Centroid = "centroid",
        /// At each sample, running the fragment shader once for each.
        Sample = "sample",
        /// From the primitive's first vertex. This is the default for `flat`.
        First = "first",
        /// From the first or the last vertex, whichever the device prefers.
        Either = "either",
    }
}

impl Interpolation {
    pub fn samplings(self) -> &'static [Sampling] {
        match self {
            Self::Flat => &[Sampling::First, Sampling::Either],
            Self::PerVertex => &[Sampling::Center],
            _ => &[Sampling::Center, Sampling::Centroid, Sampling::Sample],
        }
    }
}
