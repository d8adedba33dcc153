//! What `enable` and `requires` can name.

use crate::Word;
use crate::words::words;

/// What a module needs before it can use something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    Enable(Extension),
    /// The `wgpu` profile.
    Wgpu,
}

impl Gate {
    /// Whether only the `wgpu` profile can open it.
    pub fn is_wgpu(self) -> bool {
        match self {
            Self::Enable(extension) => extension.gate().is_some(),
            Self::Wgpu => true,
        }
    }
}

impl From<Extension> for Option<Gate> {
    fn from(extension: Extension) -> Self {
        Some(Gate::Enable(extension))
    }
}

words! {
    /// What `enable` can name.
    Extension, "extension" {
        /// The 16-bit floating-point type `f16`.
        F16 = "f16",
        /// The `clip_distances` output of a vertex shader.
        ClipDistances = "clip_distances",
        /// A second fragment output for the blend unit, marked with `@blend_src`.
        DualSourceBlending = "dual_source_blending",
        /// Functions and built-in values that work across a subgroup or a quad.
        Subgroups = "subgroups",
        /// The `primitive_index` input of a fragment shader.
        PrimitiveIndex = "primitive_index",
        /// The `@subgroup_size` attribute. It enables `subgroups` too.
        SubgroupSizeControl = "subgroup_size_control",
        /// `atomic<vec2u>` as a 64-bit integer, with `atomicStoreMin` and `atomicStoreMax`.
        AtomicVec2uMinMax = "atomic_vec2u_min_max",
        /// `binding_array`: many resources behind one binding.
        BindingArray = "wgpu_binding_array" if Gate::Wgpu,
        /// The 64-bit floating-point type `f64`.
        F64 = "wgpu_f64" if Gate::Wgpu,
        /// The 16-bit integer types `i16` and `u16`.
        Int16 = "wgpu_int16" if Gate::Wgpu,
        /// Tracing rays from any stage, with `ray_query`.
        RayQuery = "wgpu_ray_query" if Gate::Wgpu,
        /// Reading the corners of the triangle that a ray query has hit.
        RayQueryVertexReturn = "wgpu_ray_query_vertex_return" if Gate::Wgpu,
        /// The ray generation, hit and miss stages, and `traceRay`.
        RayTracingPipeline = "wgpu_ray_tracing_pipeline" if Gate::Wgpu,
        /// `hit_object` and `reorderThread`, which regroup invocations so that similar rays are shaded together.
        InvocationReorder = "wgpu_ray_tracing_invocation_reorder" if Gate::Wgpu,
        /// The task and mesh stages.
        MeshShader = "wgpu_mesh_shader" if Gate::Wgpu,
        /// Matrices that a whole subgroup holds and multiplies together.
        CooperativeMatrix = "wgpu_cooperative_matrix" if Gate::Wgpu,
        /// Fragment inputs that hold the value of each vertex, with `@interpolate(per_vertex)`.
        PerVertex = "wgpu_per_vertex" if Gate::Wgpu,
        /// The `draw_index` input.
        DrawIndex = "draw_index" if Gate::Wgpu,
        /// `debugPrintf`.
        DebugPrintf = "wgpu_debug_printf" if Gate::Wgpu,
    }
}

impl Extension {
    /// Those that older versions of wgpu have without an `enable`, which they would refuse. Where a project's own
    /// version needs one, naga says so.
    pub(crate) const IMPLICIT_IN_WGPU: [Self; 5] =
        [Self::BindingArray, Self::F64, Self::RayQuery, Self::RayQueryVertexReturn, Self::PerVertex];
}

words! {
    /// What `requires` can name. All of them are always available.
    LanguageExtension, "language extension" {
        /// Storage textures that can be read, and `textureBarrier`.
        ReadWriteStorageTextures = "readonly_and_readwrite_storage_textures",
        /// Dot products of, and packing into, four 8-bit integers.
        PackedDotProduct = "packed_4x8_integer_dot_product",
        /// Parameters that point into any address space, and to any part of a variable.
        UnrestrictedPointerParameters = "unrestricted_pointer_parameters",
        /// `p.member` and `p[i]` on a pointer, without `*`.
        PointerCompositeAccess = "pointer_composite_access",
        /// Uniform buffers laid out like storage buffers, without 16-byte strides.
        UniformBufferStandardLayout = "uniform_buffer_standard_layout",
        /// The built-in values `subgroup_id` and `num_subgroups`.
        SubgroupId = "subgroup_id",
        /// Subgroup functions need uniformity only within their subgroup.
        SubgroupUniformity = "subgroup_uniformity",
        /// A `let` can hold a texture or a sampler.
        TextureAndSamplerLet = "texture_and_sampler_let",
        /// More texel formats for storage textures.
        TextureFormatsTier1 = "texture_formats_tier1",
        /// The built-in values `global_invocation_index` and `workgroup_index`.
        LinearIndexing = "linear_indexing",
        /// `var<immediate>`.
        ImmediateAddressSpace = "immediate_address_space",
        /// A promise of `less` or `greater` on `frag_depth`.
        FragmentDepth = "fragment_depth",
        /// The `buffer` type, and the functions that view its bytes as another type.
        BufferView = "buffer_view",
        /// Assignment to several components at once, as in `v.xy = …`.
        SwizzleAssignment = "swizzle_assignment",
    }
}
