//! Arrays and structures.

use std::sync::Arc;

use super::{Contents, Layout, Scalar, Type};
use crate::intern::Interned;
use crate::vocabulary::BuiltinValue;
use crate::{Item, Name};

/// The length of an array, or the size of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Fixed(u32),
    Runtime,
    Override(Interned<OverrideCount>),
    /// It is written down, but its value is not known to us.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OverrideCount {
    /// The override that is the count; or, for a longer expression, where that is written, since no two are the same.
    identity: (Item, Option<u32>),
    pub label: Name,
    /// Under the configured and default values of overrides.
    pub value: Option<u32>,
}

impl Count {
    pub(crate) fn of_override(identity: (Item, Option<u32>), label: Name, value: Option<u32>) -> Self {
        Self::Override(Interned::new(OverrideCount { identity, label, value }))
    }

    /// The count once the pipeline is created, if we know it.
    pub fn value(self) -> Option<u32> {
        match self {
            Self::Fixed(count) => Some(count),
            Self::Override(count) => count.get().value,
            Self::Runtime | Self::Unknown => None,
        }
    }

    pub(super) fn may_equal(self, other: Self) -> bool {
        self == other || self == Self::Unknown || other == Self::Unknown
    }

    pub(super) fn contents(self) -> Contents {
        match self {
            Self::Fixed(_) => Contents::empty(),
            Self::Runtime => Contents::RUNTIME_SIZE,
            Self::Override(_) => Contents::OVERRIDE_SIZE,
            Self::Unknown => Contents::UNKNOWN,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    pub element: Type,
    pub count: Count,
    pub(super) contents: Contents,
    pub(super) layout: Layout,
    pub(super) depth: u16,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    pub origin: Origin,
    pub name: Name,
    pub members: Vec<Member>,
    pub(super) contents: Contents,
    pub(super) layout: Layout,
    pub(super) depth: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// Its members are in the order of that declaration's.
    Declared(Item),
    Frexp,
    Modf,
    /// Any other structure that the language provides.
    Predeclared,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: Name,
    pub ty: Type,
    pub offset: u64,
    /// That of its type, as `@size` and `@align` change it.
    pub layout: Layout,
    pub interface: Interface,
}

/// How a member, parameter or result is wired to the pipeline when an entry point uses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Interface {
    pub builtin: Option<BuiltinValue>,
    pub location: Option<u32>,
    pub blend_src: Option<u32>,
    pub interpolated: bool,
    /// Some attribute of it has an error, so the rest cannot be judged.
    pub broken: bool,
}

impl Member {
    pub fn new(name: impl Into<Name>, ty: Type) -> Self {
        Self { name: name.into(), ty, offset: 0, layout: ty.layout(), interface: Interface::default() }
    }
}

impl StructType {
    /// Lays the members out, in order.
    pub(super) fn new(origin: Origin, name: Name, mut members: Vec<Member>) -> Arc<Self> {
        let (mut layout, mut contents, mut depth) = (Layout { size: 0, align: 1 }, Contents::empty(), 0);
        for member in &mut members {
            member.offset = layout.size.next_multiple_of(member.layout.align);
            layout = Layout { size: member.offset + member.layout.size, align: layout.align.max(member.layout.align) };
            contents |= member.ty.contents();
            depth = depth.max(member.ty.depth() + 1);
        }
        layout.size = layout.stride();
        Arc::new(Self { origin, name, members, contents, layout, depth })
    }

    /// Whether a syntax error may have hidden some members. A last member without a name stands for them.
    pub fn is_incomplete(&self) -> bool {
        self.members.last().is_none_or(|last| last.name.is_empty())
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether it carries the inputs or outputs of a stage.
    pub fn is_between_stages(&self) -> bool {
        self.members.iter().any(|member| member.interface != Interface::default())
    }

    /// The bytes between the end of a member's value and what follows it. A runtime-sized array has none.
    pub fn padding_after(&self, index: usize) -> u64 {
        let (member, next) = (&self.members[index], self.members.get(index + 1));
        let end = member.offset + member.ty.layout().size;
        if member.ty.holds(Contents::RUNTIME_SIZE) {
            0
        } else {
            next.map_or(self.layout.size, |it| it.offset).saturating_sub(end)
        }
    }

    pub fn member(&self, name: &str) -> Option<(usize, &Member)> {
        self.members.iter().enumerate().find(|(_, member)| member.name == name)
    }
}

impl Type {
    /// Chrome refuses an array with this many elements outside a storage buffer.
    pub const LONG_ARRAY: u32 = 65_536;

    pub fn array(element: Type, count: Count) -> Self {
        let mut contents = element.contents() | count.contents() | Contents::ARRAY;
        if matches!(count, Count::Fixed(Self::LONG_ARRAY..)) {
            contents |= Contents::LONG_ARRAY;
        }
        let size = element.layout().stride().saturating_mul(count.value().unwrap_or(1).into());
        let layout = Layout { size, align: element.layout().align };
        Self::Array(Interned::new(ArrayType { element, count, contents, layout, depth: element.depth() + 1 }))
    }

    pub fn structure(origin: Origin, name: impl Into<Name>, members: Vec<Member>) -> Self {
        Self::Struct(Interned::new(StructType::new(origin, name.into(), members)))
    }

    /// The declaration of a structure, or of one that this points to.
    pub fn declaration(self) -> Option<Item> {
        match self {
            Self::Struct(structure) if let Origin::Declared(item) = structure.get().origin => Some(item),
            Self::Pointer(pointer) => pointer.get().pointee.declaration(),
            _ => None,
        }
    }

    pub(crate) fn frexp(fraction: Type) -> Self {
        let exponent = fraction.with_scalar(if fraction.is_abstract() { Scalar::AbstractInt } else { Scalar::I32 });
        let members = vec![Member::new("fract", fraction), Member::new("exp", exponent)];
        Self::structure(Origin::Frexp, format!("__frexp_result<{fraction}>"), members)
    }

    pub(crate) fn modf(part: Type) -> Self {
        let members = vec![Member::new("fract", part), Member::new("whole", part)];
        Self::structure(Origin::Modf, format!("__modf_result<{part}>"), members)
    }

    pub(crate) fn exchange_result(old: Type) -> Self {
        let members = vec![Member::new("old_value", old), Member::new("exchanged", Self::BOOL)];
        Self::structure(Origin::Predeclared, format!("__atomic_compare_exchange_result<{old}>"), members)
    }
}
