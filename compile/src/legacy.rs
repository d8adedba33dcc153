//! Lets our naga read what was written for an older one.

use std::borrow::Cow;
use std::ops::Range;

use naga::{Binding, Interpolation, Module, ScalarKind, TypeInner};
use shaderd_syntax::{SyntaxKind, Tree};

/// Extensions that once worked without `enable`, with the first naga that asks for it.
const ONCE_IMPLICIT: &[(&str, u32)] = &[
    ("wgpu_ray_query", 28),
    ("wgpu_ray_query_vertex_return", 28),
    ("primitive_index", 29),
    ("wgpu_binding_array", 30),
    ("wgpu_per_vertex", 30),
    ("wgpu_f64", 31),
];
const FIRST_WITH_IMMEDIATE: u32 = 28;
const FIRST_WITHOUT_IMPLICIT_FLAT: u32 = 30;

/// The user's text after a preamble. Its spellings are replaced by others of the same length, so offsets only shift.
pub(crate) struct Translation<'a> {
    pub text: Cow<'a, str>,
    preamble: u32,
    version: u32,
}

impl<'a> Translation<'a> {
    pub fn new(original: &'a str, version: u32) -> Self {
        let implicit = ONCE_IMPLICIT.iter().filter(|&&(_, since)| version < since);
        let mut text: String = implicit.map(|(name, _)| format!("enable {name};\n")).collect();
        let preamble = text.len();
        if preamble == 0 {
            return Self { text: original.into(), preamble: 0, version };
        }
        text.push_str(original);
        if version < FIRST_WITH_IMMEDIATE && original.contains("push_constant") {
            for Range { start, end } in push_constants(original) {
                text.replace_range(preamble + start..preamble + end, "immediate    ");
            }
        }
        Self { text: text.into(), preamble: preamble as u32, version }
    }

    /// Where a span of the translation lies in the user's text.
    pub fn original(&self, span: naga::Span) -> Option<Range<u32>> {
        let range = span.to_range()?;
        Some((range.start as u32).checked_sub(self.preamble)?..(range.end as u32).checked_sub(self.preamble)?)
    }

    /// Fills in what the older naga assumed: that integers passed between stages are flat.
    pub fn complete(&self, module: &mut Module) {
        if self.version >= FIRST_WITHOUT_IMPLICIT_FLAT {
            return;
        }
        let is_integer =
            |(_, ty): (_, &naga::Type)| matches!(ty.inner.scalar_kind(), Some(ScalarKind::Sint | ScalarKind::Uint));
        let integers: Vec<bool> = module.types.iter().map(is_integer).collect();
        let flatten = |ty: naga::Handle<naga::Type>, binding: &mut Option<Binding>| {
            if let (true, Some(Binding::Location { interpolation, .. })) = (integers[ty.index()], binding) {
                interpolation.get_or_insert(Interpolation::Flat);
            }
        };
        for function in module.entry_points.iter_mut().map(|entry| &mut entry.function) {
            function.arguments.iter_mut().for_each(|argument| flatten(argument.ty, &mut argument.binding));
            function.result.iter_mut().for_each(|result| flatten(result.ty, &mut result.binding));
        }
        for (handle, mut ty) in module.types.iter().map(|(handle, ty)| (handle, ty.clone())).collect::<Vec<_>>() {
            if let TypeInner::Struct { members, .. } = &mut ty.inner {
                members.iter_mut().for_each(|member| flatten(member.ty, &mut member.binding));
            }
            if ty != module.types[handle] {
                module.types.replace(handle, ty);
            }
        }
    }
}

/// Where `push_constant` is an address space, rather than a name of the user's or a word in a comment.
fn push_constants(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for chunk in Tree::parse(text).chunks() {
        let tokens = chunk.node().descendants().filter_map(|element| element.into_token());
        let tokens: Vec<_> = tokens.filter(|token| !token.kind().is_trivia()).collect();
        for [keyword, open, space] in tokens.array_windows() {
            let opens_space = matches!(keyword.text(), "var" | "ptr") && open.kind() == SyntaxKind::TemplateStart;
            if opens_space && space.text() == "push_constant" {
                found.push(space.range().into());
            }
        }
    }
    found
}
