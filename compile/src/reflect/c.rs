//! A header for C11, which C++ can include too.

use shaderd_analysis::types::{Scalar, StructType};

use super::Reflection;
use super::host::{Element, Field, Speller, is_among, tail};

const KEYWORDS: &str = "and and_eq assert bitand bitor bool char compl double errno float int linux long not not_eq NULL \
    offsetof or or_eq private short signed typeof_unqual unix unsigned void xor xor_eq _Alignas _Alignof _Atomic _BitInt \
    _Bool _Complex _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local";
const TYPES: &str = "char8_t char16_t char32_t max_align_t nullptr_t ptrdiff_t size_t wchar_t";

/// With the macros and the types of the headers, which C reserves by their patterns.
fn is_keyword(name: &str) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let is_limit = starts(&["INT", "UINT", "PTRDIFF_", "SIG_ATOMIC_", "SIZE_", "WCHAR_", "WINT_"])
        && ["_MAX", "_MIN", "_WIDTH"].iter().any(|end| name.ends_with(end));
    let is_type = starts(&["int", "uint"]) && name.ends_with("_t") || is_among(TYPES, name);
    is_limit || is_type || is_among(KEYWORDS, name)
}

pub(super) fn write(reflection: &Reflection) -> String {
    let speller = Speller::new(&reflection.structs, is_keyword, |_| false);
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
            Element::Struct(inner) => format!("struct {}", speller.name(&inner)),
        };
        // A flexible array cannot be the only member.
        let is_alone = member.offset == 0 && shape.lengths.first() == Some(&0);
        let flexible = if is_alone { "[1]" } else { "[]" };
        let lengths =
            shape.lengths.iter().map(|&length| if length == 0 { flexible.into() } else { format!("[{length}]") });
        let note = if is_alone { ", which runs on past the one element that C requires" } else { "" };
        members += &format!("    {element} {field}{}; // {}{note}\n", lengths.collect::<String>(), member.ty);
        members.extend(padding.map(|(padding, size)| format!("    uint8_t {padding}[{size}];\n")));
        checks += &format!("static_assert(offsetof({name}, {field}) == {}, \"offset\");\n", member.offset);
    }
    if tail(structure).is_none() {
        checks += &format!("static_assert(sizeof({name}) == {}, \"size\");\n", structure.layout().size);
    }
    format!("\ntypedef struct {name} {{\n{members}}} {name};\n{checks}")
}
