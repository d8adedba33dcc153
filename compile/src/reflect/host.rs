//! A structure as languages without WGSL's alignment rules see it: numbers in arrays, with all padding spelled out.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::types::{Contents, Member, Scalar, StructType};
use shaderd_analysis::{Name, Type};

/// An element, and the lengths of the arrays around it, the outermost first.
pub(super) struct Shape {
    pub element: Element,
    /// That of a runtime-sized array is 0.
    pub lengths: Vec<u64>,
}

pub(super) enum Element {
    Number(Scalar),
    Struct(Arc<StructType>),
}

impl Shape {
    /// In an array or a matrix, a vector of three has a fourth component.
    pub fn of(mut ty: Type) -> Self {
        let mut lengths = Vec::new();
        let element = loop {
            let padded = |size: u8| u64::from(if lengths.is_empty() { size } else { size.next_power_of_two() });
            let (length, inner) = match ty {
                Type::Array(array) => (array.get().count.value().unwrap_or(0).into(), ty.part(0)),
                Type::Matrix { columns, rows, scalar } => (columns.into(), Type::Vector(rows, scalar)),
                Type::Vector(size, scalar) | Type::Atomic(size @ 2.., scalar) => (padded(size), Type::Scalar(scalar)),
                Type::Struct(structure) => break Element::Struct(structure.get()),
                Type::Scalar(scalar) | Type::Atomic(_, scalar) => break Element::Number(scalar),
                _ => unreachable!("the host cannot see a `{ty}`"),
            };
            lengths.push(length);
            ty = inner;
        };
        Self { element, lengths }
    }
}

pub(super) struct Field<'a> {
    pub member: &'a Member,
    pub name: String,
    pub shape: Shape,
    /// The name and the size of the padding after it.
    pub padding: Option<(String, u64)>,
}

/// Spells WGSL's names in a host language. One that is a keyword there gets `_` added until it is free.
pub(super) struct Speller {
    is_keyword: fn(&str) -> bool,
    types: FxHashMap<Name, String>,
}

/// Whether a name is one of some words with spaces between them.
pub(super) fn is_among(words: &str, name: &str) -> bool {
    words.split_whitespace().any(|word| word == name)
}

impl Speller {
    /// `is_in_use` holds for the names that only a type cannot have.
    pub fn new(structs: &[Arc<StructType>], is_keyword: fn(&str) -> bool, is_in_use: fn(&str) -> bool) -> Self {
        let mut taken = Taken::new(structs.iter().map(|it| &it.name));
        let spelled =
            |it: &Arc<StructType>| (it.name.clone(), taken.spell(&it.name, |it| is_keyword(it) || is_in_use(it)));
        Self { is_keyword, types: structs.iter().map(spelled).collect() }
    }

    pub fn name(&self, structure: &StructType) -> &str {
        &self.types[&structure.name]
    }

    pub fn fields<'a>(&self, structure: &'a StructType) -> Vec<Field<'a>> {
        let mut taken = Taken::new(structure.members.iter().map(|member| &member.name));
        let field = |(index, member): (usize, &'a Member)| {
            let size = Some(structure.padding_after(index)).filter(|&size| size > 0);
            let padding = size.map(|size| (taken.fresh(format!("_pad{index}")), size));
            Field { member, name: taken.spell(&member.name, self.is_keyword), shape: Shape::of(member.ty), padding }
        };
        structure.members.iter().enumerate().map(field).collect()
    }
}

struct Taken(FxHashSet<String>);

impl Taken {
    fn new<'a>(names: impl Iterator<Item = &'a Name>) -> Self {
        Self(names.map(Name::to_string).collect())
    }

    fn spell(&mut self, name: &str, is_reserved: impl Fn(&str) -> bool) -> String {
        if is_reserved(name) { self.fresh(name.into()) } else { name.into() }
    }

    fn fresh(&mut self, mut name: String) -> String {
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

/// The runtime-sized array that ends a structure.
pub(super) fn tail(structure: &StructType) -> Option<&Member> {
    structure.members.last().filter(|last| last.ty.holds(Contents::RUNTIME_SIZE))
}
