//! GLSL has no `@size` and no `@align`, so the gaps that they leave in a buffer become members of their own.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::check::Role;
use shaderd_analysis::hir::ExprKind;
use shaderd_analysis::types::{AddressSpace, Contents, Layout, Origin, StructType};
use shaderd_analysis::vocabulary::AttributeKind;
use shaderd_analysis::{Analysis, Item, Type};
use shaderd_syntax::TextRange;

use crate::digest::Edits;
use crate::packing::STD140;
use crate::structs;

const VECTOR: u64 = 16;
const MOST_WORDS: u64 = 256;

/// The result is valid WGSL with the same layout. What cannot be padded stays, and `packing` refuses it.
pub(crate) fn for_glsl(analysis: Analysis, entry_points: &[Item]) -> Edits {
    let buffers = analysis.footprint(entry_points.iter().copied()).bindings;
    let mut padder =
        Padder { analysis, edits: Edits::new(), layouts: FxHashMap::default(), zeros: FxHashMap::default() };
    let mut seen = FxHashSet::default();
    for (space, least) in [(AddressSpace::Uniform, STD140), (AddressSpace::Storage, 1)] {
        let types = buffers.iter().filter(|(_, it)| it.space == space).map(|(_, it)| it.ty.bound());
        for structure in structs::held_by(types).into_iter().filter(|it| seen.insert(it.origin)) {
            padder.structure(&structure, least);
        }
    }
    padder.constructors();
    padder.edits
}

struct Padder<'db> {
    analysis: Analysis<'db>,
    edits: Edits,
    /// In GLSL, once padded.
    layouts: FxHashMap<Origin, Layout>,
    /// The arguments that a constructor now takes after each member's.
    zeros: FxHashMap<Origin, Vec<String>>,
}

impl Padder<'_> {
    fn layout(&self, ty: Type, least: u64) -> Layout {
        let Layout { size, align } = ty.layout();
        match ty {
            Type::Struct(structure) => self.layouts.get(&structure.get().origin).copied().unwrap_or(ty.layout()),
            Type::Array(array) => Layout { size, align: self.layout(array.get().element, least).align.max(least) },
            _ => Layout { size, align },
        }
    }

    fn structure(&mut self, structure: &StructType, least: u64) {
        let (members, (fields, start)) = (&structure.members, structs::fields(self.analysis, structure));
        let layouts: Vec<_> = members.iter().map(|member| self.layout(member.ty, least)).collect();
        let mut align = layouts.iter().fold(least, |greatest, layout| layout.align.max(greatest));
        let size = structure.layout().size.next_multiple_of(least);
        let taken: FxHashSet<_> = members.iter().map(|member| &*member.name).collect();
        let mut names = (0..).map(|number| format!("_pad{number}")).filter(|name| !taken.contains(&**name));
        let mut zeros = vec![String::new(); members.len()];
        for (index, (member, field)) in members.iter().zip(fields).enumerate() {
            let end = member.offset + layouts[index].size;
            let (next, alignment) =
                members.get(index + 1).map_or((size, align), |it| (it.offset, layouts[index + 1].align));
            let is_open = member.ty.holds(Contents::RUNTIME_SIZE);
            if end.next_multiple_of(alignment) >= next || is_open || structure.is_between_stages() {
                continue;
            }
            // A pad must not make WGSL align the structure further.
            let Some(pads) = pads(end, next.min(structure.layout().size), structure.layout().align >= VECTOR) else {
                continue;
            };
            if pads.iter().any(|pad| pad != "u32") {
                align = align.max(VECTOR);
            }
            let written = field.attributes.get(AttributeKind::Size).map(|attribute| attribute.range);
            let at = written.unwrap_or(TextRange::empty(field.range.start())) + start;
            self.edits.push((at, format!("@size({}) ", layouts[index].size)));
            let declarations = pads.iter().zip(&mut names).map(|(ty, name)| format!(", {name}: {ty}"));
            self.edits.push((TextRange::empty(field.range.end() + start), declarations.collect()));
            zeros[index] = pads.iter().map(|ty| format!(", {ty}()")).collect();
        }
        self.layouts.insert(structure.origin, Layout { size, align });
        self.zeros.insert(structure.origin, zeros);
    }

    fn constructors(&mut self) {
        for item in self.analysis.items() {
            let ((head, checked), start) = (self.analysis.head(item), self.analysis.start_of(item));
            let body = self.analysis.body(item).map(|(body, checked)| (&body.code, checked));
            for (code, checked) in [(&head.code, &checked.checked)].into_iter().chain(body) {
                for expr in &code.exprs {
                    if let ExprKind::Call(callee, arguments) = expr.kind
                        && let (Role::Type, Type::Struct(structure)) = (checked[callee].role, checked[callee].ty)
                        && let Some(zeros) = self.zeros.get(&structure.get().origin)
                    {
                        let ends = code[arguments].iter().map(|&id| TextRange::empty(code[id].range.end() + start));
                        self.edits.extend(ends.zip(zeros.iter().cloned()).filter(|(_, zeros)| !zeros.is_empty()));
                    }
                }
            }
        }
    }
}

/// The types of members that fill these bytes under any of GLSL's rules.
fn pads(start: u64, end: u64, takes_vectors: bool) -> Option<Vec<String>> {
    let (first, last) = (start.next_multiple_of(VECTOR), end / VECTOR * VECTOR);
    let words = |bytes: u64| vec!["u32".to_owned(); bytes as usize / 4];
    if takes_vectors && first < last {
        let vectors = vec![format!("array<vec4u, {}>", (last - first) / VECTOR)];
        Some([words(first - start), vectors, words(end - last)].concat())
    } else {
        (end.checked_sub(start)? / 4 <= MOST_WORDS).then(|| words(end - start))
    }
}
