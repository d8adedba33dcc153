//! Indexing, members and swizzles.

use shaderd_syntax::words::closest;
use shaderd_syntax::{Fix, TextRange};
use smallvec::SmallVec;

use super::wgpu::renamed_member;
use super::{Checker, Part, Phase, Role, Typed, View};
use crate::hir::ExprId;
use crate::types::{Count, Origin, Scalar, StructType};
use crate::words::{counted, listed};
use crate::{Rule, Type, Value};

impl Checker<'_> {
    /// Checks the base of an access. A pointer stands for what it points to.
    fn base(&mut self, base: ExprId) -> (Type, Option<View>) {
        match (self.place(base), self[base].role) {
            (ty, Role::Reference(view)) => (ty, Some(view)),
            (ty, _) if let Some(to) = ty.as_pointer() => {
                (to.pointee, Some(View { space: to.space, access: to.access, part: Part::Whole }))
            }
            (ty, _) => (ty, None),
        }
    }

    /// A part of `base`: a reference if there is a `view`, else a value that `select` takes from the base's.
    fn part(&self, base: ExprId, ty: Type, view: Option<View>, select: impl FnOnce(&Value) -> Value) -> Typed {
        match view {
            Some(view) => Typed::new(ty, Role::Reference(view), Phase::Runtime),
            None => {
                Typed { value: self[base].value.as_ref().map(select), ..Typed::new(ty, Role::Value, self[base].phase) }
            }
        }
    }

    pub(super) fn indexing(&mut self, id: ExprId, base: ExprId, index: ExprId) -> Typed {
        let (mut ty, view) = self.base(base);
        let mut index = self.integer(index, "an index");
        if index.phase != Phase::Const {
            ty = ty.concrete();
        }
        let Some((element, count)) = ty.elements() else {
            if !ty.is_unknown() {
                let message =
                    format!("only arrays, vectors and matrices can be indexed, but this is {}", self.described(base));
                self.error(Rule::InvalidIndex, base, message);
            }
            return Typed::UNKNOWN;
        };
        if let Some(position) =
            index.int().filter(|&at| at < 0 || count.value().is_some_and(|count| at >= count.into()))
        {
            let phase =
                if position >= 0 && matches!(count, Count::Override(_)) { Phase::Override } else { index.phase };
            let extent = count
                .value()
                .map_or(String::new(), |count| format!(", which has {}", counted(count as usize, "element")));
            let problem = format!("index {position} is outside `{}`{extent}", ty.concrete());
            index.value = self.evaluated(Err(problem), Rule::InvalidIndex, phase, self.range(index.id));
        }
        let Some(view) = view else {
            let operands = [self.operand(base, ty), index];
            return self.fold(id, element, &operands, |values| {
                Ok(values[0].value.part(values[1].value.as_int() as usize).clone())
            });
        };
        let part = match (ty, view.part) {
            (Type::Vector(..), Part::Whole) => Part::Component,
            (_, part) => part,
        };
        Typed::new(element, Role::Reference(View { part, ..view }), Phase::Runtime)
    }

    pub(super) fn member(&mut self, id: ExprId, base: ExprId, name: &str) -> Typed {
        let (ty, view) = self.base(base);
        let range = self.code.word(id).map_or(self.range(id), |(_, range)| range);
        match ty {
            Type::Unknown => {}
            _ if let Some(structure) = ty.as_struct() => match structure
                .member(if structure.origin == Origin::Predeclared { renamed_member(name) } else { name })
            {
                Some((index, member)) => return self.part(base, member.ty, view, |value| value.part(index).clone()),
                None => self.unknown_member(&structure, name, range),
            },
            Type::Vector(size, scalar) => {
                if let Some(indices) = self.swizzle(ty, size, name, range) {
                    return self.swizzled(base, scalar, view, &indices);
                }
            }
            Type::Matrix { columns, .. }
                if let Some(index) = ["x", "y", "z", "w"][..columns.into()].iter().position(|&it| it == name) =>
            {
                let message = format!("a matrix has no member `{name}`; select a column with `[{index}]`");
                let fix = Fix::replace(TextRange::new(self.range(base).end(), range.end()), &format!("[{index}]"));
                self.report.add(Rule::UnknownMember, range, message).fix(fix).accepted_by("an older wgpu");
                return self.part(base, ty.part(index), view, |value| value.part(index).clone());
            }
            _ => {
                let message = format!("{} has no member `{name}`", self.described(base));
                let advice = match ty {
                    _ if ty.is_runtime_array() && matches!(name, "length" | "len" | "size") => {
                        Some("a runtime-sized array's length is `arrayLength(&array)`")
                    }
                    Type::Array(_) => Some("select an element with `[…]` first"),
                    Type::Matrix { .. } => Some("select a column with `[…]`"),
                    Type::Scalar(_) if name.len() > 1 => {
                        Some("make a vector of a scalar with a constructor, such as `vec3(x)`")
                    }
                    _ => None,
                };
                // One wrong type is behind every member that is asked of this name.
                let declared = self.declaration_of(base);
                match self.report.findings.last_mut().filter(|it| it.rule == Rule::UnknownMember) {
                    Some(last) if declared.is_some() && last.related.first().map(|it| it.0) == declared => {
                        last.see(range, "also here")
                    }
                    _ => self.report.add(Rule::UnknownMember, range, message).advise(advice).declared(declared),
                };
            }
        }
        Typed::UNKNOWN
    }

    fn unknown_member(&mut self, structure: &StructType, name: &str, range: TextRange) {
        const LISTED: usize = 12;
        if structure.is_incomplete() {
            return;
        }
        let names = structure.members.iter().map(|member| member.name.as_str());
        let suggestion = closest(name, names.clone());
        let finding =
            self.report.add(Rule::UnknownMember, range, format!("`{}` has no member `{name}`", structure.name));
        finding.suggest(suggestion);
        if suggestion.is_none() && structure.members.len() <= LISTED {
            finding.note(format!("it has {}", listed(names, "and")));
        }
        self.report.merge_last();
    }

    /// The components that a swizzle's letters choose.
    fn swizzle(&mut self, ty: Type, size: u8, name: &str, range: TextRange) -> Option<SmallVec<[u8; 4]>> {
        let choose = |letters: &[&str]| -> Option<SmallVec<[u8; 4]>> {
            name.chars()
                .map(|letter| letters.iter().find_map(|set| set.find(letter)).map(|index| index as u8))
                .collect()
        };
        let ty = ty.concrete();
        let (message, fix) = match choose(&["xyzw"]).or_else(|| choose(&["rgba"])) {
            Some(indices) if indices.len() > 4 => ("a swizzle can have at most four letters".into(), None),
            Some(indices) => match indices.iter().position(|&index| index >= size) {
                Some(position) => (format!("`{ty}` has no component `{}`", &name[position..=position]), None),
                None => return Some(indices),
            },
            None => match choose(&["xyzw", "rgba", "stpq"]).filter(|indices| indices.len() <= 4) {
                Some(indices) => {
                    let letters: String =
                        indices.iter().map(|&index| char::from(b"xyzw"[usize::from(index)])).collect();
                    (
                        "a swizzle's letters must all come from `xyzw`, or all from `rgba`".into(),
                        Some(Fix::replace(range, &letters)),
                    )
                }
                None => {
                    (format!("`{ty}` has no member `{name}`; its components are `{}`", &"xyzw"[..size.into()]), None)
                }
            },
        };
        let finding = self.report.add(Rule::UnknownMember, range, message).fix(fix);
        let mixed = choose(&["xyzw", "rgba"]).filter(|it| it.len() <= 4 && it.iter().all(|&index| index < size))?;
        finding.accepted_by("an older wgpu");
        Some(mixed)
    }

    fn swizzled(&self, base: ExprId, scalar: Scalar, view: Option<View>, indices: &[u8]) -> Typed {
        let view = view.map(|view| {
            let component =
                |index: u8| if let Part::Swizzle(outer) = view.part { outer >> (2 * index) & 3 } else { index };
            let part = match (indices, view.part) {
                ([_], Part::Whole) => Part::Component,
                _ => Part::Swizzle(indices.iter().rev().fold(0, |packed, &index| packed << 2 | component(index))),
            };
            View { part, ..view }
        });
        self.part(base, Type::sized(indices.len() as u8, scalar), view, |value| match indices {
            [index] => value.part((*index).into()).clone(),
            _ => indices.iter().map(|&index| value.part(index.into()).clone()).collect(),
        })
    }
}
