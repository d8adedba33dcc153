//! Builtin functions, operators and constructors, as data. Overload resolution, completion, hover and error messages
//! all read these tables.

mod display;
mod functions;
mod operators;
mod pattern;
mod resolve;
mod textures;

pub use functions::Builtin;
pub(crate) use operators::constructors;
pub use pattern::{Bounds, Overload, Parameter, Pattern};
pub(crate) use resolve::Call;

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
    const ATOMIC: Self = Self { stages: Some(&[Stage::Fragment, Stage::Compute]), ..Self::WRITE };
    const VECTOR_ATOMIC: Self = Self { gate: Some(Gate::Enable(Extension::AtomicVec2uMinMax)), ..Self::ATOMIC };
    const DERIVATIVE: Self =
        Self { stages: Some(&[Stage::Fragment]), collective: Some(Collective::Derivative), ..Self::QUERY };
    const BARRIER: Self =
        Self { stages: Some(&[Stage::Compute]), collective: Some(Collective::Barrier), ..Self::QUERY };
    const SUBGROUP: Self = Self {
        stages: Some(&[Stage::Fragment, Stage::Compute]),
        gate: Some(Gate::Enable(Extension::Subgroups)),
        collective: Some(Collective::Subgroup),
        ..Self::QUERY
    };
}
