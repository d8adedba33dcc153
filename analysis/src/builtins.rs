//! Builtin functions, operators and constructors, as data. Overload resolution, completion, hover and error messages
//! all read these tables.

mod display;
mod functions;

mod operators;
mod partial;
mod pattern;
mod resolve;

mod textures;
mod wgpu;

pub use functions::Builtin;
pub use operators::constructors;
pub use partial::PartialCall;
pub use pattern::{Bounds, Overload, Parameter, Pattern};
pub(crate) use resolve::{Call, Mismatch};
pub use wgpu::Special;

use crate::vocabulary::{Extension, Gate, Stage};

/// What a group of builtin functions have in common.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// Whether a call with constant arguments is a const-expression.
    pub is_const: bool,
    /// Whether it is an error to drop the result.
    pub must_use: bool,
    /// The stages that can call it, if not all.
    pub stages: Option<&'static [Stage]>,
    pub gate: Option<Gate>,
    pub collective: Option<Collective>,
}

/// A kind of operation that several invocations perform together, so that it needs uniform control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collective {
    Barrier,
    Derivative,
    Subgroup,
}

impl Family {
    const QUERY: Self = Self { is_const: false, must_use: true, stages: None, gate: None, collective: None };
    const CONST: Self = Self { is_const: true, ..Self::QUERY };
    const WRITE: Self = Self { must_use: false, ..Self::QUERY };
    const ATOMIC: Self = Self { stages: Some(Stage::BUT_VERTEX), ..Self::WRITE };
    const VECTOR_ATOMIC: Self = Self::ATOMIC.with(Extension::AtomicVec2uMinMax);
    const DERIVATIVE: Self =
        Self { stages: Some(&[Stage::Fragment]), collective: Some(Collective::Derivative), ..Self::QUERY };
    const BARRIER: Self =
        Self { stages: Some(Stage::WITH_WORKGROUPS), collective: Some(Collective::Barrier), ..Self::QUERY };
    const SUBGROUP: Self = Self {
        stages: Some(Stage::BUT_VERTEX),
        gate: Some(Gate::Enable(Extension::Subgroups)),
        collective: Some(Collective::Subgroup),
        ..Self::QUERY
    };

    const WGPU_WRITE: Self = Self { gate: Some(Gate::Wgpu), ..Self::WRITE };
    const SUBGROUP_BARRIER: Self = Self { stages: Some(Stage::WITH_WORKGROUPS), ..Self::WGPU_WRITE };
    const PRINT: Self = Self::WRITE.with(Extension::DebugPrintf);
    const RAY_QUERY: Self = Self::WRITE.with(Extension::RayQuery);
    const VERTEX_RETURN: Self = Self::WRITE.with(Extension::RayQueryVertexReturn);
    const TRACE: Self = Self { stages: Some(&[Stage::RayGeneration, Stage::ClosestHit, Stage::Miss]), ..Self::WRITE }
        .with(Extension::RayTracingPipeline);
    const HIT_OBJECT: Self = Self::TRACE.with(Extension::InvocationReorder);
    const REORDER: Self = Self { stages: Some(&[Stage::RayGeneration]), ..Self::HIT_OBJECT };
    const COOPERATIVE: Self =
        Self { stages: Some(&[Stage::Compute]), ..Self::QUERY }.with(Extension::CooperativeMatrix);

    const fn with(self, extension: Extension) -> Self {
        Self { gate: Some(Gate::Enable(extension)), ..self }
    }
}

impl Builtin {
    /// Whether a call names a type in a template list.
    pub fn takes_type(self) -> bool {
        matches!(self, Self::Bitcast | Self::BufferView | Self::BufferArrayView | Self::CoopLoad | Self::CoopLoadT)
    }
}
