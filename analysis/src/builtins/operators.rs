//! The overloads of operators and of value constructors.

use super::Call;
use super::pattern::overloads;
use super::pattern::shorthand::*;
use crate::Type;
use crate::hir::{BinaryOp, UnaryOp};
use crate::predeclared::Generator;

const BITWISE: ScalarSet = INTEGER.or(ScalarSet::of(&[Scalar::Bool]));

impl UnaryOp {
    /// `&` and `*` have none, since they work on any type.
    pub fn overloads(self) -> &'static [Overload] {
        match self {
            Self::Negate => overloads! { [SIGNED](operand: EACH_T) -> EACH_T; },
            Self::Not => overloads! { (operand: EACH_BOOL) -> EACH_BOOL; },
            Self::Complement => overloads! { [INTEGER](operand: EACH_T) -> EACH_T; },
            Self::AddressOf | Self::Dereference => &[],
        }
    }
}

macro_rules! arithmetic {
    ($($more:tt)*) => {
        overloads! {
            [NUMERIC](left: EACH_T, right: EACH_T) -> EACH_T;
            [NUMERIC](left: VEC_T, right: T) -> VEC_T;
            [NUMERIC](left: T, right: VEC_T) -> VEC_T;
            $($more)*
        }
    };
}

impl BinaryOp {
    pub(crate) fn accepts(self, left: Type, right: Type) -> bool {
        Call { arguments: &[left, right], explicit: None, all_const: false }.resolve(self.overloads()).is_some()
    }

    pub fn overloads(self) -> &'static [Overload] {
        use BinaryOp::*;
        match self {
            Add | Subtract => arithmetic! {
                [FLOAT](left: mat(C, R), right: mat(C, R)) -> mat(C, R);
                (left: Cooperative, right: Cooperative) -> Cooperative;
            },
            Multiply => arithmetic! {
                [FLOAT](left: mat(C, R), right: Sized(C, Element::T)) -> Sized(R, Element::T);
                [FLOAT](left: Sized(R, Element::T), right: mat(C, R)) -> Sized(C, Element::T);
                [FLOAT](left: mat(K, R), right: mat(C, K)) -> mat(C, R);
                [FLOAT](left: mat(C, R), right: T) -> mat(C, R);
                [FLOAT](left: T, right: mat(C, R)) -> mat(C, R);
                (left: Cooperative, right: T) -> Cooperative;
                (left: T, right: Cooperative) -> Cooperative;
            },
            Divide | Remainder => arithmetic! {},
            Equal | NotEqual => overloads! { (left: EACH_T, right: EACH_T) -> EACH_BOOL; },
            Less | LessEqual | Greater | GreaterEqual => {
                overloads! { [NUMERIC](left: EACH_T, right: EACH_T) -> EACH_BOOL; }
            }
            And | Or => overloads! { [BITWISE](left: EACH_T, right: EACH_T) -> EACH_T; },
            Xor => overloads! { [INTEGER](left: EACH_T, right: EACH_T) -> EACH_T; },
            ShiftLeft | ShiftRight => overloads! { [INTEGER](left: EACH_T, right: each(Is(Scalar::U32))) -> EACH_T; },
            LogicalAnd | LogicalOr => overloads! { (left: BOOL, right: BOOL) -> BOOL; },
        }
    }
}

/// The constructors of a vector or matrix type, or with `None` those of a scalar type.
pub fn constructors(generator: Option<Generator>) -> &'static [Overload] {
    match generator {
        None => overloads! { (value: vec(1, Element::U)) -> T; },
        Some(Generator::Vector(2)) => overloads! {
            (x: T, y: T) -> VEC2_T;
            (all: T) -> VEC2_T;
            (value: VEC2_T) -> VEC2_T;
            (value: vec(2, Element::U)) -> VEC2_T;
            () -> VEC2_T;
        },
        Some(Generator::Vector(3)) => overloads! {
            (x: T, y: T, z: T) -> VEC3_T;
            (xy: VEC2_T, z: T) -> VEC3_T;
            (x: T, yz: VEC2_T) -> VEC3_T;
            (all: T) -> VEC3_T;
            (value: VEC3_T) -> VEC3_T;
            (value: vec(3, Element::U)) -> VEC3_T;
            () -> VEC3_T;
        },
        Some(Generator::Vector(_)) => overloads! {
            (x: T, y: T, z: T, w: T) -> VEC4_T;
            (xyz: VEC3_T, w: T) -> VEC4_T;
            (x: T, yzw: VEC3_T) -> VEC4_T;
            (xy: VEC2_T, zw: VEC2_T) -> VEC4_T;
            (xy: VEC2_T, z: T, w: T) -> VEC4_T;
            (x: T, yz: VEC2_T, w: T) -> VEC4_T;
            (x: T, y: T, zw: VEC2_T) -> VEC4_T;
            (all: T) -> VEC4_T;
            (value: VEC4_T) -> VEC4_T;
            (value: vec(4, Element::U)) -> VEC4_T;
            () -> VEC4_T;
        },
        Some(Generator::Matrix { columns, rows }) => MATRICES[usize::from(columns - 2)][usize::from(rows - 2)],
        Some(_) => &[],
    }
}

macro_rules! matrix {
    ($columns:literal, $rows:literal) => {{
        const MATRIX: Pattern = mat(Size::Fixed($columns), Size::Fixed($rows));
        const fn taking(parameters: &'static [Parameter]) -> Overload {
            Overload { variables: [FLOAT, FLOAT], parameters, result: Some(MATRIX) }
        }
        &[
            taking(&[vec($rows, Element::T).parameter("column"); $columns]),
            taking(&[T.parameter("element"); $columns * $rows]),
            taking(&[MATRIX.parameter("value")]),
            taking(&[Matrix(Size::Fixed($columns), Size::Fixed($rows), Element::U).parameter("value")]),
        ]
    }};
}

const MATRICES: [[&[Overload]; 3]; 3] = [
    [matrix!(2, 2), matrix!(2, 3), matrix!(2, 4)],
    [matrix!(3, 2), matrix!(3, 3), matrix!(3, 4)],
    [matrix!(4, 2), matrix!(4, 3), matrix!(4, 4)],
];
