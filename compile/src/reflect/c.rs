//! A header for C11, which C++ can include too.

use shaderd_analysis::types::{Scalar, StructType};

use super::Reflection;
use super::host::{Element, Field, Speller, tail};

const KEYWORDS: &str = "and and_eq assert bitand bitor bool char char8_t char16_t char32_t compl double errno float int \
    int16_t int32_t int64_t linux long not not_eq NULL offsetof or or_eq private short signed size_t uint8_t uint16_t uint32_t \
    uint64_t unix unsigned void wchar_t xor xor_eq _Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn";
const IN_USE: &str = "int8_t intptr_t max_align_t ptrdiff_t uintptr_t";

pub(super) fn write(reflection: &Reflection) -> String {
    let speller = Speller::new(&reflection.structs, KEYWORDS, IN_USE);
    let structs: String = reflection.structs.iter().map(|it| structure(it, &speller)).collect();
    format!("#pragma once\n\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n{structs}")
}

fn structure(structure: &StructType, speller: &Speller) -> String {
    let (name, mut members, mut checks) = (speller.name(structure), String::new(), String::new());
    for Field { member, name: field, shape, padding } in speller.fields(structure) {
        let element = match shape.element {
            Element::Number(Scalar::F32) => "float".into(),
            Element::Number(Scalar::F64) => "double".into(),
            Element::Number(scalar) if scalar.is_integer() && scalar.is_signed() => format!("int{}_t", scalar.bits()),
            Element::Number(scalar) => format!("uint{}_t", scalar.bits()),
            Element::Struct(inner) => format!("struct {}", speller.name(inner)),
        };
        // A flexible array cannot be the only member.
        let flexible = if member.offset == 0 { "[1]" } else { "[]" };
        let lengths =
            shape.lengths.iter().map(|&length| if length == 0 { flexible.into() } else { format!("[{length}]") });
        members += &format!("    {element} {field}{}; // {}\n", lengths.collect::<String>(), member.ty);
        members.extend(padding.map(|(padding, size)| format!("    uint8_t {padding}[{size}];\n")));
        checks += &format!("static_assert(offsetof({name}, {field}) == {}, \"offset\");\n", member.offset);
    }
    if tail(structure).is_none() {
        checks += &format!("static_assert(sizeof({name}) == {}, \"size\");\n", structure.layout().size);
    }
    format!("\ntypedef struct {name} {{\n{members}}} {name};\n{checks}")
}
