//! The table of builtin functions. Each has its description, its spelling, its family and its overloads.

use super::pattern::overloads;
use super::pattern::shorthand::*;
use super::{Family, textures, wgpu};
use crate::words::words;

macro_rules! builtins {
    ($($(#[doc = $doc:literal])+ $variant:ident = $word:literal, $family:ident, $overloads:expr,)*) => {
        words! { Builtin, "builtin function" { $($(#[doc = $doc])+ $variant = $word if Family::$family.gate,)* } }

        impl Builtin {
            pub fn family(self) -> &'static Family {
                match self {
                    $(Self::$variant => &Family::$family,)*
                }
            }

            /// The first that fits a call is the one chosen.
            pub fn overloads(self) -> &'static [Overload] {
                match self {
                    $(Self::$variant => $overloads,)*
                }
            }
        }
    };
}

const EXPONENT: ScalarSet = ScalarSet::of(&[Scalar::AbstractInt, Scalar::I32]);
const BITS_16: ScalarSet = ScalarSet::of(&[Scalar::I16, Scalar::U16, Scalar::F16]);
const BITS_64: ScalarSet = ScalarSet::of(&[Scalar::I64, Scalar::U64, Scalar::F64]);

const ON_FLOATS: &[Overload] = overloads! { [FLOAT](x: EACH_T) -> EACH_T; };
const ON_BITS: &[Overload] = overloads! { [CONCRETE_INTEGER](x: EACH_T) -> EACH_T; };
const SLOPE: &[Overload] = overloads! { [ONLY_F32](x: EACH_T) -> EACH_T; };
const READ_MODIFY_WRITE: &[Overload] = overloads! { (atomic: AtomicPointer(1), value: T) -> T; };
const ON_ATOMIC_INTEGERS: &[Overload] = overloads! { [INTEGER](atomic: AtomicPointer(1), value: T) -> T; };
const ACROSS: &[Overload] = overloads! { [CONCRETE_NUMERIC](value: EACH_T) -> EACH_T; };

builtins! {
    // Logic and bits.
    /// Whether every component of `v` is true.
    All = "all", CONST, overloads! { (v: EACH_BOOL) -> BOOL; },
    /// Whether at least one component of `v` is true.
    Any = "any", CONST, overloads! { (v: EACH_BOOL) -> BOOL; },
    /// `if_true` where `condition` holds, else `if_false`. Both are evaluated.
    Select = "select", CONST, overloads! {
        (if_false: EACH_T, if_true: EACH_T, condition: BOOL) -> EACH_T;
        (if_false: VEC_T, if_true: VEC_T, condition: Sized(N, Is(Scalar::Bool))) -> VEC_T;
    },
    /// The bits of `value`, read as the type in the template list.
    Bitcast = "bitcast", CONST, overloads! {
        [ONLY_U32](value: each(Is(Scalar::AbstractInt))) -> EACH_T;
        [BITS_32, BITS_32](value: each(Element::U)) -> EACH_T;
        [ScalarSet::of(&[Scalar::F16])](value: EACH_T) -> EACH_T;
        [BITS_16, BITS_16](value: each(Element::U)) -> EACH_T;
        [BITS_64, BITS_64](value: each(Element::U)) -> EACH_T;
        [BITS_32](value: VEC2H) -> T;
        [BITS_32](value: VEC4H) -> VEC2_T;
        [BITS_32](value: T) -> VEC2H;
        [BITS_32](value: VEC2_T) -> VEC4H;
    },
    /// How many zero bits lie above the highest one bit.
    CountLeadingZeros = "countLeadingZeros", CONST, ON_BITS,
    /// How many bits are set.
    CountOneBits = "countOneBits", CONST, ON_BITS,
    /// How many zero bits lie below the lowest one bit.
    CountTrailingZeros = "countTrailingZeros", CONST, ON_BITS,
    /// Where the highest bit is that is set or, if signed, that differs from the sign. All ones if there is none.
    FirstLeadingBit = "firstLeadingBit", CONST, ON_BITS,
    /// The position of the lowest bit that is set. All ones if there is none.
    FirstTrailingBit = "firstTrailingBit", CONST, ON_BITS,
    /// `x` with its bits in the opposite order.
    ReverseBits = "reverseBits", CONST, ON_BITS,
    /// The `count` bits of `value` from `offset` up, sign-extended if it is signed.
    ExtractBits = "extractBits", CONST, overloads! {
        [CONCRETE_INTEGER](value: EACH_T, offset: U32, count: U32) -> EACH_T;
    },
    /// `value` with its `count` bits from `offset` up replaced by the low bits of `bits`.
    InsertBits = "insertBits", CONST, overloads! {
        [CONCRETE_INTEGER](value: EACH_T, bits: EACH_T, offset: U32, count: U32) -> EACH_T;
    },

    // Arithmetic.
    /// `x` without its sign.
    Abs = "abs", CONST, overloads! { [NUMERIC](x: EACH_T) -> EACH_T; },
    /// 1 if `x` is positive, -1 if it is negative, else 0.
    Sign = "sign", CONST, overloads! { [SIGNED](x: EACH_T) -> EACH_T; },
    /// The smaller of `a` and `b`.
    Min = "min", CONST, overloads! { [NUMERIC](a: EACH_T, b: EACH_T) -> EACH_T; },
    /// The larger of `a` and `b`.
    Max = "max", CONST, overloads! { [NUMERIC](a: EACH_T, b: EACH_T) -> EACH_T; },
    /// `x`, kept between `low` and `high`.
    Clamp = "clamp", CONST, overloads! { [NUMERIC](x: EACH_T, low: EACH_T, high: EACH_T) -> EACH_T; },
    /// `x`, kept between 0 and 1.
    Saturate = "saturate", CONST, ON_FLOATS,
    /// `x` rounded up to a whole number.
    Ceil = "ceil", CONST, ON_FLOATS,
    /// `x` rounded down to a whole number.
    Floor = "floor", CONST, ON_FLOATS,
    /// `x` rounded to the nearest whole number, halves going to the even one.
    Round = "round", CONST, ON_FLOATS,
    /// `x` rounded towards zero.
    Trunc = "trunc", CONST, ON_FLOATS,
    /// `x - floor(x)`, which is never negative.
    Fract = "fract", CONST, ON_FLOATS,
    /// The square root of `x`.
    Sqrt = "sqrt", CONST, ON_FLOATS,
    /// `1 / sqrt(x)`.
    InverseSqrt = "inverseSqrt", CONST, ON_FLOATS,
    /// e to the power `x`.
    Exp = "exp", CONST, ON_FLOATS,
    /// 2 to the power `x`.
    Exp2 = "exp2", CONST, ON_FLOATS,
    /// The logarithm of `x` to base e.
    Log = "log", CONST, ON_FLOATS,
    /// The logarithm of `x` to base 2.
    Log2 = "log2", CONST, ON_FLOATS,
    /// `base` to the power `exponent`. A negative base has no defined result.
    Pow = "pow", CONST, overloads! { [FLOAT](base: EACH_T, exponent: EACH_T) -> EACH_T; },
    /// `a * b + c`, which the device may round only once.
    Fma = "fma", CONST, overloads! { [FLOAT](a: EACH_T, b: EACH_T, c: EACH_T) -> EACH_T; },
    /// The blend that is `a` when `t` is 0 and `b` when `t` is 1.
    Mix = "mix", CONST, overloads! {
        [FLOAT](a: EACH_T, b: EACH_T, t: EACH_T) -> EACH_T;
        [FLOAT](a: VEC_T, b: VEC_T, t: T) -> VEC_T;
    },
    /// 0 where `x` is below `edge`, else 1.
    Step = "step", CONST, overloads! { [FLOAT](edge: EACH_T, x: EACH_T) -> EACH_T; },
    /// Eases from 0 to 1 as `x` goes from `edge0` to `edge1`.
    Smoothstep = "smoothstep", CONST, overloads! { [FLOAT](edge0: EACH_T, edge1: EACH_T, x: EACH_T) -> EACH_T; },
    /// Splits `x` into the members `fract` and `whole`, both with its sign.
    Modf = "modf", CONST, overloads! { [FLOAT](x: EACH_T) -> Modf; },
    /// Splits `x` into the members `fract`, from 0.5 up to 1 in size, and `exp`, a power of two.
    Frexp = "frexp", CONST, overloads! { [FLOAT](x: EACH_T) -> Frexp; },
    /// `x` times 2 to the power `exponent`.
    Ldexp = "ldexp", CONST, overloads! { [FLOAT, EXPONENT](x: EACH_T, exponent: each(Element::U)) -> EACH_T; },
    /// `x` with only the precision of an `f16`.
    QuantizeToF16 = "quantizeToF16", CONST, overloads! { [ONLY_F32](x: EACH_T) -> EACH_T; },

    // Angles.
    /// The angle `x`, given in radians, in degrees.
    Degrees = "degrees", CONST, ON_FLOATS,
    /// The angle `x`, given in degrees, in radians.
    Radians = "radians", CONST, ON_FLOATS,
    /// The sine of `x` radians.
    Sin = "sin", CONST, ON_FLOATS,
    /// The cosine of `x` radians.
    Cos = "cos", CONST, ON_FLOATS,
    /// The tangent of `x` radians.
    Tan = "tan", CONST, ON_FLOATS,
    /// The angle from -π/2 to π/2 whose sine is `x`.
    Asin = "asin", CONST, ON_FLOATS,
    /// The angle from 0 to π whose cosine is `x`.
    Acos = "acos", CONST, ON_FLOATS,
    /// The angle from -π/2 to π/2 whose tangent is `x`.
    Atan = "atan", CONST, ON_FLOATS,
    /// The hyperbolic sine of `x`.
    Sinh = "sinh", CONST, ON_FLOATS,
    /// The hyperbolic cosine of `x`.
    Cosh = "cosh", CONST, ON_FLOATS,
    /// The hyperbolic tangent of `x`.
    Tanh = "tanh", CONST, ON_FLOATS,
    /// The number whose hyperbolic sine is `x`.
    Asinh = "asinh", CONST, ON_FLOATS,
    /// The number whose hyperbolic cosine is `x`, which must be at least 1.
    Acosh = "acosh", CONST, ON_FLOATS,
    /// The number whose hyperbolic tangent is `x`, which must be between -1 and 1.
    Atanh = "atanh", CONST, ON_FLOATS,
    /// The angle from -π to π between the x axis and the point (`x`, `y`).
    Atan2 = "atan2", CONST, overloads! { [FLOAT](y: EACH_T, x: EACH_T) -> EACH_T; },

    // Vectors and matrices.
    /// The sum of the products of the components of `a` and `b`.
    Dot = "dot", CONST, overloads! { [NUMERIC](a: VEC_T, b: VEC_T) -> T; },
    /// The vector at right angles to `a` and `b`, as long as the area that they span.
    Cross = "cross", CONST, overloads! { [FLOAT](a: VEC3_T, b: VEC3_T) -> VEC3_T; },
    /// How long `v` is.
    Length = "length", CONST, overloads! { [FLOAT](v: EACH_T) -> T; },
    /// How far `a` is from `b`.
    Distance = "distance", CONST, overloads! { [FLOAT](a: EACH_T, b: EACH_T) -> T; },
    /// `v` scaled to length 1. It must not be zero.
    Normalize = "normalize", CONST, overloads! { [FLOAT](v: VEC_T) -> VEC_T; },
    /// `normal` if `incident` and `reference` point against each other, else `-normal`.
    FaceForward = "faceForward", CONST, overloads! {
        [FLOAT](normal: VEC_T, incident: VEC_T, reference: VEC_T) -> VEC_T;
    },
    /// The direction in which `incident` bounces off a surface with the unit vector `normal`.
    Reflect = "reflect", CONST, overloads! { [FLOAT](incident: VEC_T, normal: VEC_T) -> VEC_T; },
    /// The direction in which `incident` goes on through a surface, or zero if it is wholly reflected.
    Refract = "refract", CONST, overloads! { [FLOAT](incident: VEC_T, normal: VEC_T, index_ratio: T) -> VEC_T; },
    /// The factor by which `m` scales areas or volumes.
    Determinant = "determinant", CONST, overloads! { [FLOAT](m: mat(C, C)) -> T; },
    /// `m` with its rows and columns exchanged.
    Transpose = "transpose", CONST, overloads! { [FLOAT](m: mat(C, R)) -> mat(R, C); },

    // Packing. The first component has the lowest bits.
    /// Packs four values from -1 to 1, in 8 bits each, the first lowest.
    Pack4x8snorm = "pack4x8snorm", CONST, overloads! { (v: VEC4F) -> U32; },
    /// Unpacks four values from -1 to 1, in 8 bits each, the first lowest.
    Unpack4x8snorm = "unpack4x8snorm", CONST, overloads! { (packed: U32) -> VEC4F; },
    /// Packs four values from 0 to 1, in 8 bits each, the first lowest.
    Pack4x8unorm = "pack4x8unorm", CONST, overloads! { (v: VEC4F) -> U32; },
    /// Unpacks four values from 0 to 1, in 8 bits each, the first lowest.
    Unpack4x8unorm = "unpack4x8unorm", CONST, overloads! { (packed: U32) -> VEC4F; },
    /// Packs two values from -1 to 1, in 16 bits each, the first lowest.
    Pack2x16snorm = "pack2x16snorm", CONST, overloads! { (v: VEC2F) -> U32; },
    /// Unpacks two values from -1 to 1, in 16 bits each, the first lowest.
    Unpack2x16snorm = "unpack2x16snorm", CONST, overloads! { (packed: U32) -> VEC2F; },
    /// Packs two values from 0 to 1, in 16 bits each, the first lowest.
    Pack2x16unorm = "pack2x16unorm", CONST, overloads! { (v: VEC2F) -> U32; },
    /// Unpacks two values from 0 to 1, in 16 bits each, the first lowest.
    Unpack2x16unorm = "unpack2x16unorm", CONST, overloads! { (packed: U32) -> VEC2F; },
    /// Packs two 16-bit floats, the first lowest.
    Pack2x16float = "pack2x16float", CONST, overloads! { (v: VEC2F) -> U32; },
    /// Unpacks two 16-bit floats, the first lowest.
    Unpack2x16float = "unpack2x16float", CONST, overloads! { (packed: U32) -> VEC2F; },
    /// Packs four signed bytes, the first lowest.
    Pack4xI8 = "pack4xI8", CONST, overloads! { (v: VEC4I) -> U32; },
    /// Unpacks four signed bytes, the first lowest.
    Unpack4xI8 = "unpack4xI8", CONST, overloads! { (packed: U32) -> VEC4I; },
    /// Packs four unsigned bytes, the first lowest.
    Pack4xU8 = "pack4xU8", CONST, overloads! { (v: VEC4U) -> U32; },
    /// Unpacks four unsigned bytes, the first lowest.
    Unpack4xU8 = "unpack4xU8", CONST, overloads! { (packed: U32) -> VEC4U; },
    /// Packs four signed bytes, clamping each component to fit.
    Pack4xI8Clamp = "pack4xI8Clamp", CONST, overloads! { (v: VEC4I) -> U32; },
    /// Packs four unsigned bytes, clamping each component to fit.
    Pack4xU8Clamp = "pack4xU8Clamp", CONST, overloads! { (v: VEC4U) -> U32; },
    /// The dot product of two vectors of four signed bytes.
    Dot4I8Packed = "dot4I8Packed", CONST, overloads! { (a: U32, b: U32) -> I32; },
    /// The dot product of two vectors of four unsigned bytes.
    Dot4U8Packed = "dot4U8Packed", CONST, overloads! { (a: U32, b: U32) -> U32; },

    // Derivatives.
    /// How much `x` changes from one pixel to the next on the right.
    Dpdx = "dpdx", DERIVATIVE, SLOPE,
    /// `dpdx`, computed perhaps only once for each 2×2 block of pixels.
    DpdxCoarse = "dpdxCoarse", DERIVATIVE, SLOPE,
    /// `dpdx`, computed from the pixel's own neighbour.
    DpdxFine = "dpdxFine", DERIVATIVE, SLOPE,
    /// How much `x` changes from one pixel to the next below.
    Dpdy = "dpdy", DERIVATIVE, SLOPE,
    /// `dpdy`, computed perhaps only once for each 2×2 block of pixels.
    DpdyCoarse = "dpdyCoarse", DERIVATIVE, SLOPE,
    /// `dpdy`, computed from the pixel's own neighbour.
    DpdyFine = "dpdyFine", DERIVATIVE, SLOPE,
    /// The size of the change in `x` across, plus that of the change down.
    Fwidth = "fwidth", DERIVATIVE, SLOPE,
    /// `fwidth`, computed perhaps only once for each 2×2 block of pixels.
    FwidthCoarse = "fwidthCoarse", DERIVATIVE, SLOPE,
    /// `fwidth`, computed from the pixel's own neighbour.
    FwidthFine = "fwidthFine", DERIVATIVE, SLOPE,

    // Textures.
    /// The size in texels of the texture, or of one mip level.
    TextureDimensions = "textureDimensions", QUERY, textures::DIMENSIONS,
    /// How many layers, or cubes, an array texture has.
    TextureNumLayers = "textureNumLayers", QUERY, textures::NUM_LAYERS,
    /// How many mip levels the texture has.
    TextureNumLevels = "textureNumLevels", QUERY, textures::NUM_LEVELS,
    /// How many samples each texel has.
    TextureNumSamples = "textureNumSamples", QUERY, textures::NUM_SAMPLES,
    /// One texel, by its integer coordinates, without filtering.
    TextureLoad = "textureLoad", QUERY, textures::LOAD,
    /// Writes one texel of a storage texture.
    TextureStore = "textureStore", WRITE, textures::STORE,
    /// The filtered value at `coords`, from the mip level that suits their derivatives.
    TextureSample = "textureSample", DERIVATIVE, textures::SAMPLE,
    /// `textureSample`, with `bias` added to the mip level.
    TextureSampleBias = "textureSampleBias", DERIVATIVE, textures::SAMPLE_BIAS,
    /// The filtered value at `coords`, from the mip level given. It works in any stage and any branch.
    TextureSampleLevel = "textureSampleLevel", QUERY, textures::SAMPLE_LEVEL,
    /// The filtered value at `coords`, from the mip level that suits the derivatives given.
    TextureSampleGrad = "textureSampleGrad", QUERY, textures::SAMPLE_GRAD,
    /// How much of the area at `coords` passes the comparison with `depth_ref`, from 0 to 1.
    TextureSampleCompare = "textureSampleCompare", DERIVATIVE, textures::SAMPLE_COMPARE,
    /// `textureSampleCompare` on mip level 0. It works in any stage and any branch.
    TextureSampleCompareLevel = "textureSampleCompareLevel", QUERY, textures::SAMPLE_COMPARE,
    /// The filtered value at `coords` on mip level 0, never blending past the edge.
    TextureSampleBaseClampToEdge = "textureSampleBaseClampToEdge", QUERY, textures::SAMPLE_BASE_CLAMP_TO_EDGE,
    /// One channel of each of the four texels that filtering at `coords` would blend.
    TextureGather = "textureGather", QUERY, textures::GATHER,
    /// The comparison with `depth_ref` for each of the four texels around `coords`.
    TextureGatherCompare = "textureGatherCompare", QUERY, textures::GATHER_COMPARE,

    // Memory.
    /// How many elements of a runtime-sized array fit in the buffer that is bound.
    ArrayLength = "arrayLength", QUERY, overloads! { (array: RuntimeArrayPointer) -> U32; },
    /// The size of a buffer in bytes.
    BufferLength = "bufferLength", QUERY, overloads! { (buffer: BufferPointer) -> U32; },
    /// A pointer to the bytes from `offset` on, read as the type in the template list.
    BufferView = "bufferView", QUERY, overloads! { (buffer: BufferPointer, offset: INDEX) -> View; },
    /// A pointer to `size` bytes from `offset` on, read as the runtime-sized type in the template list.
    BufferArrayView = "bufferArrayView", QUERY, overloads! {
        (buffer: BufferPointer, offset: INDEX, size: INDEX) -> View;
    },
    /// Reads an atomic.
    AtomicLoad = "atomicLoad", ATOMIC, overloads! { (atomic: AtomicPointer(1)) -> T; },
    /// Writes an atomic.
    AtomicStore = "atomicStore", ATOMIC, overloads! { (atomic: AtomicPointer(1), value: T); },
    /// Adds `value` to an atomic, and returns what it held before.
    AtomicAdd = "atomicAdd", ATOMIC, READ_MODIFY_WRITE,
    /// Subtracts `value` from an atomic, and returns what it held before.
    AtomicSub = "atomicSub", ATOMIC, READ_MODIFY_WRITE,
    /// Raises an atomic to at least `value`, and returns what it held before.
    AtomicMax = "atomicMax", ATOMIC, ON_ATOMIC_INTEGERS,
    /// Lowers an atomic to at most `value`, and returns what it held before.
    AtomicMin = "atomicMin", ATOMIC, ON_ATOMIC_INTEGERS,
    /// Clears the bits of an atomic that `value` lacks, and returns what it held before.
    AtomicAnd = "atomicAnd", ATOMIC, ON_ATOMIC_INTEGERS,
    /// Sets the bits of an atomic that `value` has, and returns what it held before.
    AtomicOr = "atomicOr", ATOMIC, ON_ATOMIC_INTEGERS,
    /// Flips the bits of an atomic that `value` has, and returns what it held before.
    AtomicXor = "atomicXor", ATOMIC, ON_ATOMIC_INTEGERS,
    /// Writes `value` to an atomic, and returns what it held before.
    AtomicExchange = "atomicExchange", ATOMIC, READ_MODIFY_WRITE,
    /// Writes `value` if the atomic holds `expected`, and returns `old_value` and `exchanged`. It may fail by chance.
    AtomicCompareExchangeWeak = "atomicCompareExchangeWeak", ATOMIC, overloads! {
        [INTEGER](atomic: AtomicPointer(1), expected: T, value: T) -> ExchangeResult;
    },
    /// Raises a 64-bit atomic to at least `value`.
    AtomicStoreMax = "atomicStoreMax", VECTOR_ATOMIC, overloads! { (atomic: AtomicPointer(2), value: VEC2U); },
    /// Lowers a 64-bit atomic to at most `value`.
    AtomicStoreMin = "atomicStoreMin", VECTOR_ATOMIC, overloads! { (atomic: AtomicPointer(2), value: VEC2U); },
    /// Waits for the whole workgroup, and makes its writes to workgroup memory visible within it.
    WorkgroupBarrier = "workgroupBarrier", BARRIER, overloads! { (); },
    /// Waits for the whole workgroup, and makes its writes to storage buffers visible within it.
    StorageBarrier = "storageBarrier", BARRIER, overloads! { (); },
    /// Waits for the whole workgroup, and makes its writes to storage textures visible within it.
    TextureBarrier = "textureBarrier", BARRIER, overloads! { (); },
    /// Waits for the whole workgroup, and gives all of it the same value, which counts as uniform.
    WorkgroupUniformLoad = "workgroupUniformLoad", BARRIER, overloads! { (pointer: WorkgroupPointer) -> Pointee; },

    // Subgroups.
    /// The sum of `value` over the subgroup.
    SubgroupAdd = "subgroupAdd", SUBGROUP, ACROSS,
    /// The sum of `value` over the invocations before this one.
    SubgroupExclusiveAdd = "subgroupExclusiveAdd", SUBGROUP, ACROSS,
    /// The sum of `value` over this invocation and those before it.
    SubgroupInclusiveAdd = "subgroupInclusiveAdd", SUBGROUP, ACROSS,
    /// The product of `value` over the subgroup.
    SubgroupMul = "subgroupMul", SUBGROUP, ACROSS,
    /// The product of `value` over the invocations before this one.
    SubgroupExclusiveMul = "subgroupExclusiveMul", SUBGROUP, ACROSS,
    /// The product of `value` over this invocation and those before it.
    SubgroupInclusiveMul = "subgroupInclusiveMul", SUBGROUP, ACROSS,
    /// The largest `value` in the subgroup.
    SubgroupMax = "subgroupMax", SUBGROUP, ACROSS,
    /// The smallest `value` in the subgroup.
    SubgroupMin = "subgroupMin", SUBGROUP, ACROSS,
    /// The bits that every `x` in the subgroup has.
    SubgroupAnd = "subgroupAnd", SUBGROUP, ON_BITS,
    /// The bits that any `x` in the subgroup has.
    SubgroupOr = "subgroupOr", SUBGROUP, ON_BITS,
    /// The bits that an odd number of the `x` in the subgroup have.
    SubgroupXor = "subgroupXor", SUBGROUP, ON_BITS,
    /// Whether `condition` holds in the whole subgroup.
    SubgroupAll = "subgroupAll", SUBGROUP, overloads! { (condition: BOOL) -> BOOL; },
    /// Whether `condition` holds anywhere in the subgroup.
    SubgroupAny = "subgroupAny", SUBGROUP, overloads! { (condition: BOOL) -> BOOL; },
    /// One bit for each invocation of the subgroup, set where `condition` holds.
    SubgroupBallot = "subgroupBallot", SUBGROUP, overloads! { (condition: BOOL) -> VEC4U; },
    /// True in the first active invocation of the subgroup, and false in the others.
    SubgroupElect = "subgroupElect", SUBGROUP, overloads! { () -> BOOL; },
    /// The `value` of the first active invocation.
    SubgroupBroadcastFirst = "subgroupBroadcastFirst", SUBGROUP, ACROSS,
    /// The `value` of the invocation with a constant `id`.
    SubgroupBroadcast = "subgroupBroadcast", SUBGROUP, overloads! {
        [CONCRETE_NUMERIC](value: EACH_T, id: INDEX.const_up_to(127)) -> EACH_T;
    },
    /// The `value` of the invocation `id`, which each invocation chooses for itself.
    SubgroupShuffle = "subgroupShuffle", SUBGROUP, overloads! {
        [CONCRETE_NUMERIC](value: EACH_T, id: INDEX.up_to(127)) -> EACH_T;
    },
    /// The `value` of the invocation `delta` places after this one.
    SubgroupShuffleDown = "subgroupShuffleDown", SUBGROUP, overloads! {
        [CONCRETE_NUMERIC](value: EACH_T, delta: U32.up_to(127)) -> EACH_T;
    },
    /// The `value` of the invocation `delta` places before this one.
    SubgroupShuffleUp = "subgroupShuffleUp", SUBGROUP, overloads! {
        [CONCRETE_NUMERIC](value: EACH_T, delta: U32.up_to(127)) -> EACH_T;
    },
    /// The `value` of the invocation whose id is this one's with the bits of `mask` flipped.
    SubgroupShuffleXor = "subgroupShuffleXor", SUBGROUP, overloads! {
        [CONCRETE_NUMERIC](value: EACH_T, mask: U32.up_to(127)) -> EACH_T;
    },
    /// The `value` of the invocation with a constant `id` in the 2×2 quad.
    QuadBroadcast = "quadBroadcast", SUBGROUP, overloads! {
        [CONCRETE_NUMERIC](value: EACH_T, id: INDEX.const_up_to(3)) -> EACH_T;
    },
    /// The `value` of the invocation beside this one in the 2×2 quad.
    QuadSwapX = "quadSwapX", SUBGROUP, ACROSS,
    /// The `value` of the invocation above or below this one in the 2×2 quad.
    QuadSwapY = "quadSwapY", SUBGROUP, ACROSS,
    /// The `value` of the invocation opposite this one in the 2×2 quad.
    QuadSwapDiagonal = "quadSwapDiagonal", SUBGROUP, ACROSS,

    // What wgpu adds.
    /// Waits for the whole subgroup, and makes its writes visible within it.
    SubgroupBarrier = "subgroupBarrier", SUBGROUP_BARRIER, overloads! { (); },
    /// Prints a format string, and the values after it, through the Vulkan validation layers.
    DebugPrintf = "debugPrintf", PRINT, wgpu::PRINT,
    /// Adds `value` to a texel, atomically.
    TextureAtomicAdd = "textureAtomicAdd", WGPU_WRITE, wgpu::TEXTURE_ATOMIC,
    /// Raises a texel to at least `value`, atomically.
    TextureAtomicMax = "textureAtomicMax", WGPU_WRITE, wgpu::TEXTURE_ATOMIC_64,
    /// Lowers a texel to at most `value`, atomically.
    TextureAtomicMin = "textureAtomicMin", WGPU_WRITE, wgpu::TEXTURE_ATOMIC_64,
    /// Clears the bits of a texel that `value` lacks, atomically.
    TextureAtomicAnd = "textureAtomicAnd", WGPU_WRITE, wgpu::TEXTURE_ATOMIC,
    /// Sets the bits of a texel that `value` has, atomically.
    TextureAtomicOr = "textureAtomicOr", WGPU_WRITE, wgpu::TEXTURE_ATOMIC,
    /// Flips the bits of a texel that `value` has, atomically.
    TextureAtomicXor = "textureAtomicXor", WGPU_WRITE, wgpu::TEXTURE_ATOMIC,
    /// Starts a query for `ray` against `scene`.
    RayQueryInitialize = "rayQueryInitialize", RAY_QUERY, wgpu::INITIALIZE,
    /// Traces on. True if it has stopped at a candidate that the shader has to judge.
    RayQueryProceed = "rayQueryProceed", RAY_QUERY, wgpu::PROCEED,
    /// Makes the candidate triangle a hit.
    RayQueryConfirmIntersection = "rayQueryConfirmIntersection", RAY_QUERY, wgpu::ON_QUERY,
    /// Makes a hit in the candidate bounding box, at `t` along the ray.
    RayQueryGenerateIntersection = "rayQueryGenerateIntersection", RAY_QUERY, wgpu::GENERATE,
    /// Ends the query with the hit that it has.
    RayQueryTerminate = "rayQueryTerminate", RAY_QUERY, wgpu::ON_QUERY,
    /// The nearest hit so far.
    RayQueryGetCommittedIntersection = "rayQueryGetCommittedIntersection", RAY_QUERY, wgpu::INTERSECTION,
    /// The possible hit at which the query has stopped.
    RayQueryGetCandidateIntersection = "rayQueryGetCandidateIntersection", RAY_QUERY, wgpu::INTERSECTION,
    /// The corners of the nearest triangle hit so far, in object space.
    GetCommittedHitVertexPositions = "getCommittedHitVertexPositions", VERTEX_RETURN, wgpu::CORNERS,
    /// The corners of the candidate triangle, in object space.
    GetCandidateHitVertexPositions = "getCandidateHitVertexPositions", VERTEX_RETURN, wgpu::CORNERS,
    /// Traces `ray` against `scene`, and runs its hit or miss shaders with `payload`.
    TraceRay = "traceRay", TRACE, wgpu::TRACE,
    /// Traces `ray`, and records the outcome without shading it.
    HitObjectTraceRay = "hitObjectTraceRay", HIT_OBJECT, wgpu::TRACE_INTO,
    /// Records that `ray` has hit nothing.
    HitObjectRecordMiss = "hitObjectRecordMiss", HIT_OBJECT, wgpu::RECORD_MISS,
    /// Records a ray query's nearest hit.
    HitObjectRecordFromQuery = "hitObjectRecordFromQuery", HIT_OBJECT, wgpu::RECORD_QUERY,
    /// Records that there is nothing to shade.
    HitObjectRecordEmpty = "hitObjectRecordEmpty", HIT_OBJECT, wgpu::ON_HIT,
    /// Runs the closest-hit or miss shader for what is recorded.
    HitObjectExecuteShader = "hitObjectExecuteShader", HIT_OBJECT, wgpu::EXECUTE,
    /// Whether nothing is recorded.
    HitObjectIsEmpty = "hitObjectIsEmpty", HIT_OBJECT, wgpu::TEST_HIT,
    /// Whether a hit is recorded.
    HitObjectIsHit = "hitObjectIsHit", HIT_OBJECT, wgpu::TEST_HIT,
    /// Whether a miss is recorded.
    HitObjectIsMiss = "hitObjectIsMiss", HIT_OBJECT, wgpu::TEST_HIT,
    /// The hit that is recorded.
    HitObjectGetIntersection = "hitObjectGetIntersection", HIT_OBJECT, wgpu::RECORDED,
    /// Lets the device regroup invocations, by their hits and by the low `bits` of `hint`.
    ReorderThread = "reorderThread", REORDER, wgpu::REORDER,
    /// Reads the matrix in the template list from memory, column by column.
    CoopLoad = "coopLoad", COOPERATIVE, wgpu::LOAD,
    /// Reads the matrix in the template list from memory, row by row.
    CoopLoadT = "coopLoadT", COOPERATIVE, wgpu::LOAD,
    /// Writes a cooperative matrix to memory, column by column.
    CoopStore = "coopStore", COOPERATIVE, wgpu::STORE,
    /// Writes a cooperative matrix to memory, row by row.
    CoopStoreT = "coopStoreT", COOPERATIVE, wgpu::STORE,
    /// `a * b + c`, computed by the whole subgroup.
    CoopMultiplyAdd = "coopMultiplyAdd", COOPERATIVE, wgpu::MULTIPLY_ADD,
}
