//! The overloads of the texture functions.

use super::pattern::shorthand::*;
use super::pattern::{overloads, texture};

pub const DIMENSIONS: &[Overload] = overloads! {
    (t: texture!(Sampled: D2 D2Array Cube CubeArray, Depth: D2 D2Array Cube CubeArray, Storage: D2 D2Array)) -> VEC2U;
    (t: texture!(Sampled: D2 D2Array Cube CubeArray, Depth: D2 D2Array Cube CubeArray), level: INDEX) -> VEC2U;
    (t: texture!(Multisampled: D2, DepthMultisampled: D2, External: D2)) -> VEC2U;
    (t: texture!(Sampled: D1, Storage: D1)) -> U32;
    (t: texture!(Sampled: D1), level: INDEX) -> U32;
    (t: texture!(Sampled: D3, Storage: D3)) -> VEC3U;
    (t: texture!(Sampled: D3), level: INDEX) -> VEC3U;
};

pub const NUM_LAYERS: &[Overload] = overloads! {
    (t: texture!(Sampled: D2Array CubeArray, Depth: D2Array CubeArray, Storage: D2Array)) -> U32;
};

pub const NUM_LEVELS: &[Overload] = overloads! {
    (t: texture!(Sampled: D1 D2 D2Array D3 Cube CubeArray, Depth: D2 D2Array Cube CubeArray)) -> U32;
};

pub const NUM_SAMPLES: &[Overload] = overloads! {
    (t: texture!(Multisampled: D2, DepthMultisampled: D2)) -> U32;
};

pub const LOAD: &[Overload] = overloads! {
    (t: texture!(Sampled: D2), coords: INDEX2, level: INDEX) -> VEC4_T;
    (t: texture!(Sampled: D1), coords: INDEX, level: INDEX) -> VEC4_T;
    (t: texture!(Sampled: D2Array), coords: INDEX2, array_index: INDEX, level: INDEX) -> VEC4_T;
    (t: texture!(Sampled: D3), coords: INDEX3, level: INDEX) -> VEC4_T;
    (t: texture!(Multisampled: D2), coords: INDEX2, sample_index: INDEX) -> VEC4_T;
    (t: texture!(Depth: D2), coords: INDEX2, level: INDEX) -> F32;
    (t: texture!(Depth: D2Array), coords: INDEX2, array_index: INDEX, level: INDEX) -> F32;
    (t: texture!(DepthMultisampled: D2), coords: INDEX2, sample_index: INDEX) -> F32;
    (t: texture!(External: D2), coords: INDEX2) -> VEC4F;
    (t: texture!(Readable: D1), coords: INDEX) -> VEC4_T;
    (t: texture!(Readable: D2), coords: INDEX2) -> VEC4_T;
    (t: texture!(Readable: D2Array), coords: INDEX2, array_index: INDEX) -> VEC4_T;
    (t: texture!(Readable: D3), coords: INDEX3) -> VEC4_T;
};

pub const STORE: &[Overload] = overloads! {
    (t: texture!(Writable: D2), coords: INDEX2, value: VEC4_T);
    (t: texture!(Writable: D1), coords: INDEX, value: VEC4_T);
    (t: texture!(Writable: D2Array), coords: INDEX2, array_index: INDEX, value: VEC4_T);
    (t: texture!(Writable: D3), coords: INDEX3, value: VEC4_T);
};

/// Sampling a colour texture, with `$extra` parameters before the offset, and then the overloads `$more`.
macro_rules! sampling {
    (($($extra:tt)*), ($($extra_3d:tt)*), $($more:tt)*) => {
        overloads! {
            [ONLY_F32](t: texture!(Sampled: D2), s: SAMPLER, coords: VEC2F $($extra)*, offset: offset(2)) -> VEC4F;
            [ONLY_F32](t: texture!(Sampled: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX $($extra)*,
                offset: offset(2)) -> VEC4F;
            [ONLY_F32](t: texture!(Sampled: D3), s: SAMPLER, coords: VEC3F $($extra_3d)*, offset: offset(3)) -> VEC4F;
            [ONLY_F32](t: texture!(Sampled: Cube), s: SAMPLER, coords: VEC3F $($extra_3d)*) -> VEC4F;
            [ONLY_F32](t: texture!(Sampled: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX $($extra_3d)*)
                -> VEC4F;
            $($more)*
        }
    };
}

pub const SAMPLE: &[Overload] = sampling! { (), (),
    [ONLY_F32](t: texture!(Sampled: D1), s: SAMPLER, coords: F32) -> VEC4F;
    (t: texture!(Depth: D2), s: SAMPLER, coords: VEC2F, offset: offset(2)) -> F32;
    (t: texture!(Depth: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX, offset: offset(2)) -> F32;
    (t: texture!(Depth: Cube), s: SAMPLER, coords: VEC3F) -> F32;
    (t: texture!(Depth: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX) -> F32;
};

pub const SAMPLE_BIAS: &[Overload] = sampling! { (, bias: F32), (, bias: F32), };

pub const SAMPLE_GRAD: &[Overload] = sampling! { (, ddx: VEC2F, ddy: VEC2F), (, ddx: VEC3F, ddy: VEC3F), };

pub const SAMPLE_LEVEL: &[Overload] = sampling! { (, level: F32), (, level: F32),
    [ONLY_F32](t: texture!(Sampled: D1), s: SAMPLER, coords: F32, level: F32) -> VEC4F;
    (t: texture!(Depth: D2), s: SAMPLER, coords: VEC2F, level: INDEX, offset: offset(2)) -> F32;
    (t: texture!(Depth: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX, level: INDEX, offset: offset(2)) -> F32;
    (t: texture!(Depth: Cube), s: SAMPLER, coords: VEC3F, level: INDEX) -> F32;
    (t: texture!(Depth: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX, level: INDEX) -> F32;
};

pub const SAMPLE_BASE_CLAMP_TO_EDGE: &[Overload] = overloads! {
    [ONLY_F32](t: texture!(Sampled: D2, External: D2), s: SAMPLER, coords: VEC2F) -> VEC4F;
};

macro_rules! comparing {
    ($result:expr) => {
        overloads! {
            (t: texture!(Depth: D2), s: COMPARISON, coords: VEC2F, depth_ref: F32, offset: offset(2)) -> $result;
            (t: texture!(Depth: D2Array), s: COMPARISON, coords: VEC2F, array_index: INDEX, depth_ref: F32,
                offset: offset(2)) -> $result;
            (t: texture!(Depth: Cube), s: COMPARISON, coords: VEC3F, depth_ref: F32) -> $result;
            (t: texture!(Depth: CubeArray), s: COMPARISON, coords: VEC3F, array_index: INDEX, depth_ref: F32) -> $result;
        }
    };
}

pub const SAMPLE_COMPARE: &[Overload] = comparing!(F32);

pub const GATHER_COMPARE: &[Overload] = comparing!(VEC4F);

const CHANNEL: Parameter = INDEX.const_up_to(3);

pub const GATHER: &[Overload] = overloads! {
    (component: CHANNEL, t: texture!(Sampled: D2), s: SAMPLER, coords: VEC2F, offset: offset(2)) -> VEC4_T;
    (component: CHANNEL, t: texture!(Sampled: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX,
        offset: offset(2)) -> VEC4_T;
    (component: CHANNEL, t: texture!(Sampled: Cube), s: SAMPLER, coords: VEC3F) -> VEC4_T;
    (component: CHANNEL, t: texture!(Sampled: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX) -> VEC4_T;
    (t: texture!(Depth: D2), s: SAMPLER, coords: VEC2F, offset: offset(2)) -> VEC4F;
    (t: texture!(Depth: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX, offset: offset(2)) -> VEC4F;
    (t: texture!(Depth: Cube), s: SAMPLER, coords: VEC3F) -> VEC4F;
    (t: texture!(Depth: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX) -> VEC4F;
};
