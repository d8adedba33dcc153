//! The overloads that wgpu adds, and the patterns that only they need.

use super::Builtin;
use super::pattern::shorthand::*;
use super::pattern::{overloads, texture};
use crate::types::{AddressSpace, CooperativeRole, Count, Tracing, Type};

/// A pattern without variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Scene,
    Ray,
    Intersection,
    Corners,
    QueryPointer,
    HitPointer,
    PayloadPointer,
    /// A pointer to the first number of a matrix in memory.
    NumberPointer,
    Factor(CooperativeRole),
    /// A format string, which the parser checks.
    Format,
}

impl Special {
    pub(super) fn fits(self, ty: Type) -> bool {
        match (self, ty) {
            (Self::Scene, Type::Tracing(Tracing::Scene { .. })) => true,
            (Self::Factor(role), Type::Cooperative(matrix)) => matrix.role == role,
            (Self::QueryPointer, Type::Pointer(to)) => matches!(to.get().pointee, Type::Tracing(Tracing::Query { .. })),
            (Self::HitPointer, Type::Pointer(to)) => to.get().pointee == Type::Tracing(Tracing::HitObject),
            (Self::NumberPointer, Type::Pointer(to)) => to.get().pointee.scalar().is_some(),
            (Self::PayloadPointer, Type::Pointer(to)) => {
                matches!(to.get().space, AddressSpace::RayPayload | AddressSpace::IncomingRayPayload)
            }
            _ => self.ty() == Some(ty),
        }
    }

    pub(super) fn ty(self) -> Option<Type> {
        match self {
            Self::Ray => Some(Type::ray_description()),
            Self::Intersection => Some(Type::ray_intersection()),
            Self::Corners => Some(Type::array(Type::Vector(3, Scalar::F32), Count::Fixed(3))),
            _ => None,
        }
    }

    pub(super) fn spell(self) -> String {
        match self {
            Self::Scene => "acceleration_structure".into(),
            Self::QueryPointer => "ptr<function, ray_query>".into(),
            Self::HitPointer => "ptr<function, hit_object>".into(),
            Self::PayloadPointer => "ptr<ray_payload, P>".into(),
            Self::NumberPointer => "ptr<AS, T, AM>".into(),
            Self::Factor(role) => format!("coop_matNxN<U, {role}>"),
            Self::Format => "\"…\"".into(),
            Self::Ray | Self::Intersection | Self::Corners => self.ty().unwrap_or_default().to_string(),
        }
    }
}

const SCENE: Pattern = Wgpu(Special::Scene);
const RAY: Pattern = Wgpu(Special::Ray);
const QUERY: Pattern = Wgpu(Special::QueryPointer);
const HIT: Pattern = Wgpu(Special::HitPointer);
const PAYLOAD: Pattern = Wgpu(Special::PayloadPointer);
const NUMBERS: Pattern = Wgpu(Special::NumberPointer);
const STRIDE: Parameter = Parameter { optional: true, ..INDEX.parameter("") };

pub const PRINT: &[Overload] = overloads! { (format: Wgpu(Special::Format)); };

macro_rules! texture_atomic {
    ($($scalar:ident)*) => {{
        const TEXELS: ScalarSet = ScalarSet::of(&[$(Scalar::$scalar),*]);
        overloads! {
            [TEXELS](t: texture!(Atomic: D2), coords: INDEX2, value: T);
            [TEXELS](t: texture!(Atomic: D1), coords: INDEX, value: T);
            [TEXELS](t: texture!(Atomic: D2Array), coords: INDEX2, array_index: INDEX, value: T);
            [TEXELS](t: texture!(Atomic: D3), coords: INDEX3, value: T);
        }
    }};
}

pub const TEXTURE_ATOMIC: &[Overload] = texture_atomic!(I32 U32);
pub const TEXTURE_ATOMIC_64: &[Overload] = texture_atomic!(I32 U32 U64);

pub const INITIALIZE: &[Overload] = overloads! { (query: QUERY, scene: SCENE, ray: RAY); };
pub const PROCEED: &[Overload] = overloads! { (query: QUERY) -> BOOL; };
pub const ON_QUERY: &[Overload] = overloads! { (query: QUERY); };
pub const GENERATE: &[Overload] = overloads! { (query: QUERY, t: F32); };
pub const INTERSECTION: &[Overload] = overloads! { (query: QUERY) -> Wgpu(Special::Intersection); };
pub const CORNERS: &[Overload] = overloads! { (query: QUERY) -> Wgpu(Special::Corners); };

pub const TRACE: &[Overload] = overloads! { (scene: SCENE, ray: RAY, payload: PAYLOAD); };
pub const TRACE_INTO: &[Overload] = overloads! { (hit: HIT, scene: SCENE, ray: RAY, payload: PAYLOAD); };
pub const RECORD_MISS: &[Overload] = overloads! { (hit: HIT, ray: RAY); };
pub const RECORD_QUERY: &[Overload] = overloads! { (hit: HIT, query: QUERY); };
pub const ON_HIT: &[Overload] = overloads! { (hit: HIT); };
pub const EXECUTE: &[Overload] = overloads! { (hit: HIT, payload: PAYLOAD); };
pub const TEST_HIT: &[Overload] = overloads! { (hit: HIT) -> BOOL; };
pub const RECORDED: &[Overload] = overloads! { (hit: HIT) -> Wgpu(Special::Intersection); };
pub const REORDER: &[Overload] = overloads! {
    (hit: HIT);
    (hint: U32, bits: U32);
    (hit: HIT, hint: U32, bits: U32);
};

pub const LOAD: &[Overload] = overloads! { (first: NUMBERS, stride: STRIDE) -> Cooperative; };
pub const STORE: &[Overload] = overloads! { (matrix: Cooperative, first: NUMBERS, stride: STRIDE); };
pub const MULTIPLY_ADD: &[Overload] = overloads! {
    (a: Wgpu(Special::Factor(CooperativeRole::A)), b: Wgpu(Special::Factor(CooperativeRole::B)), c: Cooperative)
        -> Cooperative;
};

impl Builtin {
    /// Ways of calling a function of WGSL that only naga accepts.
    pub(crate) fn lenient_overloads(self) -> &'static [Overload] {
        match self {
            Self::SubgroupBallot => overloads! { () -> VEC4U; },
            Self::TextureGather => overloads! {
                (component: INDEX, t: texture!(Depth: D2), s: SAMPLER, coords: VEC2F, offset: offset(2)) -> VEC4F;
                (component: INDEX, t: texture!(Depth: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX,
                    offset: offset(2)) -> VEC4F;
                (component: INDEX, t: texture!(Depth: Cube), s: SAMPLER, coords: VEC3F) -> VEC4F;
                (component: INDEX, t: texture!(Depth: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX) -> VEC4F;
            },
            Self::TextureSampleLevel => overloads! {
                (t: texture!(Depth: D2), s: SAMPLER, coords: VEC2F, level: F32, offset: offset(2)) -> F32;
                (t: texture!(Depth: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX, level: F32,
                    offset: offset(2)) -> F32;
                (t: texture!(Depth: Cube), s: SAMPLER, coords: VEC3F, level: F32) -> F32;
                (t: texture!(Depth: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX, level: F32) -> F32;
            },
            Self::TextureSampleGrad => overloads! {
                (t: texture!(Depth: D2), s: SAMPLER, coords: VEC2F, ddx: VEC2F, ddy: VEC2F, offset: offset(2)) -> F32;
                (t: texture!(Depth: D2Array), s: SAMPLER, coords: VEC2F, array_index: INDEX, ddx: VEC2F, ddy: VEC2F,
                    offset: offset(2)) -> F32;
                (t: texture!(Depth: Cube), s: SAMPLER, coords: VEC3F, ddx: VEC3F, ddy: VEC3F) -> F32;
                (t: texture!(Depth: CubeArray), s: SAMPLER, coords: VEC3F, array_index: INDEX, ddx: VEC3F, ddy: VEC3F)
                    -> F32;
            },
            _ => &[],
        }
    }
}
