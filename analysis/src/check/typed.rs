//! What type checking finds out.

use std::ops::Index;

use crate::eval::Constant;
use crate::finding::Finding;
use crate::hir::{ExprId, LocalId};
use crate::types::{Access, AddressSpace, Interface, Scalar};
use crate::vocabulary::Stage;
use crate::{Name, Type, Value};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Checked {
    pub(super) exprs: Vec<Typed>,
    pub(super) locals: Vec<Typed>,
    pub(crate) findings: Vec<Finding>,
}

impl Index<ExprId> for Checked {
    type Output = Typed;

    fn index(&self, id: ExprId) -> &Typed {
        &self.exprs[id.index()]
    }
}

impl Index<LocalId> for Checked {
    type Output = Typed;

    fn index(&self, id: LocalId) -> &Typed {
        &self.locals[id.index()]
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct CheckedHead {
    pub signature: Signature,
    pub checked: Checked,
}

/// An expression, or what naming a declaration gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed {
    /// For a reference, the type of what is stored.
    pub ty: Type,
    pub role: Role,
    pub phase: Phase,
    /// For an override-expression, under the configured values and else the defaults.
    pub value: Option<Value>,
    /// The scalar that an abstract value is converted to where it is used.
    pub converted: Option<Scalar>,
    /// What is done through this reference or pointer.
    pub usage: Usage,
    /// `u8::MAX` for none, since an `Option` would make every expression eight bytes larger.
    pub(super) overload: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    Reference(View),
    Type,
    /// A function, a type generator or an enumerant.
    Name,
    /// A call that returns nothing.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub space: AddressSpace,
    pub access: Access,
    pub part: Part,
}

/// Which part of a vector a reference is to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All of it, or something that is not a vector.
    Whole,
    Component,
    /// The components chosen, two bits each, the first lowest.
    Swizzle(u8),
}

/// When a value becomes known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Const,
    Override,
    Runtime,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Usage: u8 {
        const READ = 1;
        const WRITE = 1 << 1;
    }
}

impl Typed {
    /// It counts as constant, so that no second error says that it is not.
    pub const UNKNOWN: Self = Self::new(Type::Unknown, Role::Value, Phase::Const);

    pub(super) const NOTHING: Self = Self::new(Type::Unknown, Role::Nothing, Phase::Runtime);

    pub(super) const fn new(ty: Type, role: Role, phase: Phase) -> Self {
        Self { ty, role, phase, value: None, converted: None, usage: Usage::empty(), overload: u8::MAX }
    }

    pub(super) fn runtime(ty: Type) -> Self {
        Self::new(ty, Role::Value, Phase::Runtime)
    }

    pub(super) fn constant_of(ty: Type, value: Value) -> Self {
        Self { value: Some(value), ..Self::new(ty, Role::Value, Phase::Const) }
    }

    pub(super) fn of_type(ty: Type) -> Self {
        Self::new(ty, Role::Type, Phase::Const)
    }

    pub(super) fn reference(ty: Type, space: AddressSpace, access: Access) -> Self {
        Self::new(ty, Role::Reference(View { space, access, part: Part::Whole }), Phase::Runtime)
    }

    /// For a call of a builtin function or a constructor, the index of the overload chosen.
    pub fn overload(&self) -> Option<u8> {
        Some(self.overload).filter(|&index| index != u8::MAX)
    }

    pub fn constant(&self) -> Option<Constant<'_>> {
        self.value.as_ref().map(|value| Constant { ty: self.ty, value })
    }

    /// The type after any automatic conversion.
    pub fn used_type(&self) -> Type {
        self.converted.map_or(self.ty, |scalar| self.ty.with_scalar(scalar))
    }

    /// The value after any automatic conversion.
    pub fn used_value(&self) -> Option<Value> {
        crate::eval::convert(self.constant()?, self.used_type()).ok()
    }

    /// Whether there was an error here that leaves even the role unknown.
    pub(super) fn is_unknown(&self) -> bool {
        self.ty.is_unknown() && !matches!(self.role, Role::Name | Role::Nothing)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Signature {
    /// It declares nothing, or nothing can be known of it.
    Unknown,
    /// A structure or an alias.
    Type(Type),
    Const(Typed),
    Override {
        typed: Typed,
        id: Option<u32>,
        /// Whether the settings give its value.
        is_configured: bool,
    },
    Variable(Variable),
    Function(FunctionSignature),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub ty: Type,
    pub space: AddressSpace,
    pub access: Access,
    /// Its `@group` and `@binding`.
    pub slot: Option<(u32, u32)>,
}

impl Variable {
    /// Whether the host supplies it.
    pub fn is_binding(self) -> bool {
        self.space.is_resource() || self.space.is_host_shared()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct FunctionSignature {
    pub parameters: Vec<Input>,
    pub result: Option<Type>,
    pub stage: Option<Stage>,
    pub must_use: bool,
    /// Whether the header has a syntax error, so that parts of it may be lost.
    pub incomplete: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Input {
    pub name: Name,
    pub ty: Type,
    pub interface: Interface,
}
