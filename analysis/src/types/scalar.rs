//! Scalar types, and sets of them.

/// In the order in which an abstract value prefers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    AbstractInt,
    I32,
    U32,
    I64,
    U64,
    I16,
    U16,
    AbstractFloat,
    F32,
    F64,
    F16,
    Bool,
}

use Scalar::*;

impl Scalar {
    const ALL: [Self; 12] = [AbstractInt, I32, U32, I64, U64, I16, U16, AbstractFloat, F32, F64, F16, Bool];

    pub fn name(self) -> &'static str {
        ["abstract-int", "i32", "u32", "i64", "u64", "i16", "u16", "abstract-float", "f32", "f64", "f16", "bool"]
            [self as usize]
    }

    /// What ends a literal of this type, for the types that have literals.
    pub fn suffix(self) -> Option<&'static str> {
        Some(match self {
            AbstractInt | AbstractFloat | Bool => "",
            I32 => "i",
            U32 => "u",
            F32 => "f",
            F16 => "h",
            I64 => "li",
            U64 => "lu",
            F64 => "lf",
            I16 | U16 => return None,
        })
    }

    pub fn is_abstract(self) -> bool {
        matches!(self, AbstractInt | AbstractFloat)
    }

    pub fn is_integer(self) -> bool {
        ScalarSet::INTEGER.contains(self)
    }

    pub fn is_float(self) -> bool {
        ScalarSet::FLOAT.contains(self)
    }

    pub fn is_signed(self) -> bool {
        ScalarSet::SIGNED.contains(self)
    }

    pub fn bits(self) -> u32 {
        match self {
            I16 | U16 | F16 => 16,
            I32 | U32 | F32 | Bool => 32,
            I64 | U64 | F64 | AbstractInt | AbstractFloat => 64,
        }
    }

    /// The values of an integer type.
    pub fn range(self) -> std::ops::RangeInclusive<i128> {
        let count = 1 << self.bits();
        if self.is_signed() { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    pub fn concrete(self) -> Self {
        match self {
            AbstractInt => I32,
            AbstractFloat => F32,
            _ => self,
        }
    }

    /// This type and those that it converts to automatically.
    pub fn conversions(self) -> ScalarSet {
        match self {
            AbstractInt => ScalarSet::NUMERIC,
            AbstractFloat => ScalarSet::FLOAT,
            _ => ScalarSet::of(&[self]),
        }
    }

    pub fn converts_to(self, target: Self) -> bool {
        self.conversions().contains(target)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScalarSet(u16);

impl ScalarSet {
    pub const INTEGER: Self = Self::of(&[AbstractInt, I32, U32, I64, U64, I16, U16]);
    pub const FLOAT: Self = Self::of(&[AbstractFloat, F32, F64, F16]);
    pub const SIGNED: Self = Self::of(&[AbstractInt, I32, I64, I16]).or(Self::FLOAT);
    pub const NUMERIC: Self = Self::INTEGER.or(Self::FLOAT);
    pub const ANY: Self = Self::of(&Scalar::ALL);
    /// Those that WGSL itself has, without wgpu's extensions.
    pub const STANDARD: Self = Self::of(&[AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool]);

    pub const fn of(scalars: &[Scalar]) -> Self {
        match scalars {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16).or(Self::of(rest)),
        }
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn concrete(self) -> Self {
        Self(self.0 & !Self::of(&[AbstractInt, AbstractFloat]).0)
    }

    pub fn contains(self, scalar: Scalar) -> bool {
        self.0 & 1 << scalar as u16 != 0
    }

    /// The member with the lowest conversion rank.
    pub fn best(self) -> Option<Scalar> {
        Scalar::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    pub fn iter(self) -> impl Iterator<Item = Scalar> {
        Scalar::ALL.into_iter().filter(move |&scalar| self.contains(scalar))
    }
}
