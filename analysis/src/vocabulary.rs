//! Words that have a meaning only in one place: attributes, built-in values, extensions and diagnostic filters.

use std::ops::RangeInclusive;

use crate::types::{Count, Scalar, Type};
use crate::words::words;

/// What a module needs before it can use something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    Enable(Extension),
    /// The `wgpu` profile.
    Wgpu,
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
    }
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

words! {
    AttributeKind, "attribute" {
        /// Makes a member's offset a multiple of this many bytes.
        Align = "align",
        /// The resource's number within its bind group.
        Binding = "binding",
        /// Which of the two blend sources this fragment output is: 0 or 1.
        BlendSrc = "blend_src",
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
        SubgroupSize = "subgroup_size",
        /// Makes the function the entry point of a vertex shader.
        Vertex = "vertex",
        /// The number of invocations in a workgroup along x, y and z.
        WorkgroupSize = "workgroup_size",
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
            Binding | Group => &[Place::Variable],
            Builtin | Interpolate | Invariant | Location => &[Place::Member, Place::Parameter, Place::Result],
            Compute | Fragment | Vertex | MustUse | SubgroupSize | WorkgroupSize => &[Place::Function],
            Diagnostic => &[Place::Function, Place::ControlFlow],
            Id => &[Place::Override],
        }
    }

    /// How many arguments it takes.
    pub fn arity(self) -> RangeInclusive<usize> {
        use AttributeKind::*;
        match self {
            Compute | Fragment | Vertex | Invariant | MustUse => 0..=0,
            Align | Binding | BlendSrc | Group | Id | Location | Size | SubgroupSize => 1..=1,
            Builtin | Interpolate => 1..=2,
            Diagnostic => 2..=2,
            WorkgroupSize => 1..=3,
        }
    }

    pub fn gate(self) -> Option<Gate> {
        match self {
            Self::BlendSrc => Some(Gate::Enable(Extension::DualSourceBlending)),
            Self::SubgroupSize => Some(Gate::Enable(Extension::SubgroupSizeControl)),
            _ => None,
        }
    }

    pub fn stage(self) -> Option<Stage> {
        match self {
            Self::Vertex => Some(Stage::Vertex),
            Self::Fragment => Some(Stage::Fragment),
            Self::Compute => Some(Stage::Compute),
            _ => None,
        }
    }
}

words! {
    Stage, "shader stage" {
        /// Runs once for each vertex.
        Vertex = "vertex",
        /// Runs once for each fragment.
        Fragment = "fragment",
        /// Runs once for each point of a dispatched grid.
        Compute = "compute",
    }
}

words! {
    BuiltinValue, "built-in value" {
        /// Which vertex of the draw this is, or its entry in the index buffer.
        VertexIndex = "vertex_index",
        /// Which instance of the draw this is.
        InstanceIndex = "instance_index",
        /// The vertex's distance to each clip plane. Where one is negative, the primitive is cut away.
        ClipDistances = "clip_distances",
        /// Out of a vertex shader, the position in clip space. Into a fragment shader, the position in pixels, with the depth in `z`.
        Position = "position",
        /// Whether the primitive faces the viewer.
        FrontFacing = "front_facing",
        /// The depth to test and write, in place of the interpolated one.
        FragDepth = "frag_depth",
        /// Which primitive of the instance the fragment belongs to.
        PrimitiveIndex = "primitive_index",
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
        SubgroupInvocationId = "subgroup_invocation_id",
        /// How many invocations a subgroup has room for.
        SubgroupSize = "subgroup_size",
        /// The subgroup's position within its workgroup.
        SubgroupId = "subgroup_id",
        /// How many subgroups the workgroup has.
        NumSubgroups = "num_subgroups",
    }
}

impl BuiltinValue {
    /// For `clip_distances`, the longest array allowed.
    pub fn ty(self) -> Type {
        use BuiltinValue::*;
        match self {
            ClipDistances => Type::array(Type::F32, Count::Fixed(8)),
            Position => Type::Vector(4, Scalar::F32),
            FrontFacing => Type::BOOL,
            FragDepth => Type::F32,
            LocalInvocationId | GlobalInvocationId | WorkgroupId | NumWorkgroups => Type::Vector(3, Scalar::U32),
            _ => Type::U32,
        }
    }

    pub fn input_of(self) -> &'static [Stage] {
        use BuiltinValue::*;
        match self {
            VertexIndex | InstanceIndex => &[Stage::Vertex],
            Position | FrontFacing | PrimitiveIndex | SampleIndex | SampleMask => &[Stage::Fragment],
            SubgroupInvocationId | SubgroupSize => &[Stage::Fragment, Stage::Compute],
            ClipDistances | FragDepth => &[],
            _ => &[Stage::Compute],
        }
    }

    pub fn output_of(self) -> &'static [Stage] {
        match self {
            Self::Position | Self::ClipDistances => &[Stage::Vertex],
            Self::FragDepth | Self::SampleMask => &[Stage::Fragment],
            _ => &[],
        }
    }

    pub fn gate(self) -> Option<Gate> {
        use BuiltinValue::*;
        Some(Gate::Enable(match self {
            ClipDistances => Extension::ClipDistances,
            PrimitiveIndex => Extension::PrimitiveIndex,
            SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups => Extension::Subgroups,
            _ => return None,
        }))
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
            _ => &[Sampling::Center, Sampling::Centroid, Sampling::Sample],
        }
    }
}

words! {
    FilterSeverity, "severity" {
        /// Refuses the shader.
        Error = "error",
        /// Reports a warning, and accepts the shader.
        Warning = "warning",
        /// Reports a note, and accepts the shader.
        Info = "info",
        /// Reports nothing.
        Off = "off",
    }
}

words! {
    FilterRule, "diagnostic rule" {
        /// Derivatives, and sampling that needs them, outside uniform control flow.
        DerivativeUniformity = "derivative_uniformity",
        /// Subgroup and quad functions outside uniform control flow.
        SubgroupUniformity = "subgroup_uniformity",
    }
}
