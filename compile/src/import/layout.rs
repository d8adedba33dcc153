//! naga's WGSL spells out no offsets. So that each part of a buffer stays where the source has it, members get a `@size`,
//! and the elements of an array that lie further apart than WGSL would put them get a structure around them.

use std::collections::BTreeMap;

use naga::{AddressSpace, ArraySize, GlobalVariable, Handle, Module, Span, TypeInner};
use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::check::Signature;
use shaderd_analysis::hir::ExprKind;
use shaderd_analysis::types::{Layout, Origin, StructType};
use shaderd_analysis::{Analysis, Profile, Rule, Severity, Type};
use shaderd_syntax::TextRange;

use super::wgsl::analyzed;
use crate::digest::Edits;
use crate::explain::Fault;
use crate::link::replaced;
use crate::packing::STD140;
use crate::structs;

pub(super) const WIDE_COLUMNS: &str =
    "has its columns further apart than WGSL can put them\ngive it four rows, or a member for each column";

/// Whether a GLSL block is std140, whose offsets naga gets wrong around structures.
pub(super) type IsStd140<'a> = &'a dyn Fn(&GlobalVariable) -> bool;

pub(super) fn keep(module: &Module, text: String, is_std140: IsStd140) -> Result<String, Fault> {
    let (edits, wrappers, reshaped) = analyzed(&text, Profile::Wgpu, |analysis| {
        let (fitted, edits, wrappers) = Default::default();
        let mut fitter = Fitter { module, analysis, fitted, edits, wrappers, buffer: Span::UNDEFINED, reshaped: None };
        let variables = analysis.items().filter_map(|item| match analysis.head(item).1.signature {
            Signature::Variable(variable) => Some(variable),
            _ => None,
        });
        for ((handle, global), variable) in module.global_variables.iter().zip(variables) {
            if matches!(global.space, AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Immediate) {
                fitter.buffer = module.global_variables.get_span(handle);
                fitter.fit(global.ty, variable.ty, is_std140(global))?;
            }
        }
        Ok((fitter.edits.into_values().flatten().collect(), fitter.wrappers, fitter.reshaped))
    })?;
    let mut text = edited(&text, edits);
    let Some(fault) = reshaped else { return Ok(text) };
    text = wrappers.values().cloned().collect::<String>() + &text;
    // Each round shows the types inside the elements that the one before has opened.
    loop {
        let (edits, is_typed) =
            analyzed(&text, Profile::Wgpu, |analysis| (openings(analysis, &wrappers), is_well_typed(analysis)));
        if edits.is_empty() {
            return if is_typed { Ok(text) } else { Err(fault) };
        }
        text = edited(&text, edits);
    }
}

fn edited(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(range, _)| range.start());
    replaced(text, edits)
}

fn is_well_typed(analysis: Analysis) -> bool {
    let may_stay =
        |rule| matches!(rule, Rule::DerivativeUniformity | Rule::BarrierUniformity | Rule::SubgroupUniformity);
    analysis.diagnostics().iter().all(|it| it.severity != Severity::Error || may_stay(it.rule))
}

/// Adds `.value` to each wrapped element that lacks it.
fn openings(analysis: Analysis, wrappers: &BTreeMap<String, String>) -> Edits {
    let mut edits = Edits::new();
    for (item, (body, checked)) in analysis.items().filter_map(|item| Some((item, analysis.body(item)?))) {
        for id in body.code.expr_ids().filter(|&id| matches!(body.code[id].kind, ExprKind::Index(..))) {
            let end = body.code[id].range.end() + analysis.start_of(item);
            if matches!(checked[id].ty, Type::Struct(it) if wrappers.contains_key(&*it.get().name))
                && !analysis.text()[end.into()..].starts_with(OPENING)
            {
                edits.push((TextRange::empty(end), OPENING.into()));
            }
        }
    }
    edits
}

/// The space tells it from a member of the element, and the formatter removes it.
const OPENING: &str = " .value";

struct Fitter<'a> {
    module: &'a Module,
    analysis: Analysis<'a>,
    fitted: FxHashMap<(Origin, bool), Fit>,
    edits: FxHashMap<Origin, Edits>,
    /// Their declarations, by name.
    wrappers: BTreeMap<String, String>,
    /// The one that is being fitted.
    buffer: Span,
    /// If a type has new members or elements, what to say should the code turn out to depend on the old ones.
    reshaped: Option<Fault>,
}

#[derive(Clone)]
struct Fit {
    /// As WGSL has them, once fitted.
    text: String,
    layout: Layout,
    /// As std140 has it.
    std140: Layout,
}

impl Fitter<'_> {
    fn fault(&self, reason: String) -> Fault {
        Fault::new(reason, self.buffer)
    }

    /// `ty` is what naga wrote for `handle`.
    fn fit(&mut self, handle: Handle<naga::Type>, ty: Type, is_std140: bool) -> Result<Fit, Fault> {
        let natural = Fit { text: ty.to_string(), layout: ty.layout(), std140: ty.layout() };
        Ok(match (&self.module.types[handle].inner, ty) {
            (&TypeInner::BindingArray { base, .. }, _) => self.fit(base, ty.bound(), is_std140)?,
            (&TypeInner::Array { base, size, stride }, Type::Array(array)) => {
                let array = array.get();
                let element = self.fit(base, array.element, is_std140)?;
                let align = element.std140.align.max(STD140);
                let stride = if is_std140 { element.std140.size.next_multiple_of(align) } else { stride.into() };
                let (text, count) = (self.spread(&element, stride)?, array.count.value().unwrap_or(1));
                let text = if size == ArraySize::Dynamic {
                    format!("array<{text}>")
                } else {
                    format!("array<{text}, {count}>")
                };
                let (size, is_same) = (
                    stride * u64::from(count),
                    stride == element.layout.stride() && element.text == array.element.to_string(),
                );
                Fit {
                    text: if is_same { natural.text } else { text },
                    layout: Layout { size, ..element.layout },
                    std140: Layout { size, align },
                }
            }
            (TypeInner::Struct { members, .. }, Type::Struct(structure)) => {
                let structure = structure.get();
                let key = (structure.origin, is_std140);
                if !self.fitted.contains_key(&key) {
                    let fit = self.structure(members, &structure, is_std140)?;
                    self.fitted.insert(key, fit);
                }
                self.fitted[&key].clone()
            }
            _ => natural,
        })
    }

    /// The type of elements that lie this far apart.
    fn spread(&mut self, Fit { text, layout, .. }: &Fit, stride: u64) -> Result<String, Fault> {
        if stride == layout.stride() {
            return Ok(text.clone());
        }
        let problem = format!("the elements of an array of `{text}` are {stride} bytes apart");
        if stride < layout.size || !stride.is_multiple_of(layout.align) {
            return Err(self.fault(format!("{problem}, and WGSL cannot put them so")));
        }
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut name = format!("Stride{stride}_{}", Vec::from_iter(words).join("_"));
        let declaration = |name: &str| format!("struct {name} {{\n    @size({stride}) value: {text},\n}}\n\n");
        while self.analysis.text().contains(&name)
            || self.wrappers.get(&name).is_some_and(|it| *it != declaration(&name))
        {
            name.push('_');
        }
        self.wrappers.insert(name.clone(), declaration(&name));
        self.reshape(format!("{problem}, and the array is used as a whole\nuse its elements one by one"));
        Ok(name)
    }

    fn reshape(&mut self, reason: String) {
        self.reshaped.get_or_insert(Fault::new(reason, self.buffer));
    }

    fn structure(
        &mut self,
        sources: &[naga::StructMember],
        structure: &StructType,
        is_std140: bool,
    ) -> Result<Fit, Fault> {
        let ((fields, start), name) = (structs::fields(self.analysis, structure), &structure.name);
        let Origin::Declared(item) = structure.origin else { unreachable!("no buffer holds `{name}`") };
        let (mut edits, mut std140) = (Edits::new(), Layout { size: 0, align: STD140 });
        let (mut layout, mut before) = (Layout { size: 0, align: 1 }, None);
        for ((source, member), field) in sources.iter().zip(&structure.members).zip(fields) {
            let fit = self.fit(source.ty, member.ty, is_std140)?;
            let offset = if is_std140 { std140.size.next_multiple_of(fit.std140.align) } else { source.offset.into() };
            let here = TextRange::empty(field.range.start() + start);
            match before {
                _ if offset == layout.size.next_multiple_of(fit.layout.align) => {}
                _ if offset < layout.size.max(4) || !offset.is_multiple_of(fit.layout.align) => {
                    let (member, ty) = (&member.name, member.ty);
                    return Err(
                        self.fault(format!("`{name}` has `{member}` at byte {offset}, where WGSL cannot put a `{ty}`"))
                    );
                }
                Some((place, earlier)) => edits.push((place, format!("@size({}) ", offset - earlier))),
                None => {
                    let taken: FxHashSet<_> = structure.members.iter().map(|it| &*it.name).collect();
                    let pad = (0..).map(|number| format!("_pad{number}")).find(|it| !taken.contains(&**it));
                    edits.push((here, format!("@size({offset}) {}: u32,\n", pad.unwrap_or_default())));
                    self.reshape(format!("`{name}` starts at byte {offset}, and is built as a whole"));
                }
            }
            if fit.text != member.ty.to_string() {
                edits.push((self.analysis.head(item).0.code[field.ty].range + start, fit.text));
            }
            before = Some((here, offset));
            layout = Layout { size: offset + fit.layout.size, align: layout.align.max(fit.layout.align) };
            std140 = Layout { size: offset + fit.std140.size, align: std140.align.max(fit.std140.align) };
        }
        if *self.edits.entry(structure.origin).or_insert_with(|| edits.clone()) != edits {
            return Err(
                self.fault(format!("`{name}` has one layout in std140 and another in std430\ndeclare it twice"))
            );
        }
        let whole = |layout: Layout| Layout { size: layout.stride(), ..layout };
        Ok(Fit { text: name.to_string(), layout: whole(layout), std140: whole(std140) })
    }
}
