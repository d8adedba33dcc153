//! Calls of types.

use std::fmt::Display;

use super::{Checker, Operands, Phase, Typed};
use crate::builtins::constructors;
use crate::hir::ExprId;
use crate::predeclared::Generator;
use crate::types::{Contents, Count};
use crate::words::counted;
use crate::{Rule, Type, Value};

impl Checker<'_> {
    pub(super) fn construct(&mut self, id: ExprId, ty: Type, arguments: &[ExprId]) -> Typed {
        if !ty.is_constructible() {
            let advice = ty
                .is_runtime_array()
                .then(|| format!("give its length, as in `array<{}, {}>`", ty.part(0), arguments.len().max(1)));
            self.error(Rule::InvalidType, id, format!("values of `{ty}` cannot be constructed")).advise(advice);
            return self.unknown(arguments);
        }

        if arguments.is_empty() {
            return Typed { value: Value::zero(ty), phase: Phase::Const, ..Typed::runtime(ty) };
        }
        let (count, noun) = match ty {
            Type::Struct(structure) => {
                (Some(structure.get().members.len()).filter(|_| !structure.get().is_incomplete()), "member")
            }
            Type::Array(array) => (array.get().count.value().map(|count| count as usize), "element"),
            _ => return self.construct_numeric(id, &ty, Generator::of(ty), Some(ty), arguments),
        };
        if count != Some(arguments.len()) {
            if let Some(count) = count {
                let message = format!("`{ty}` has {}, but is given {}", counted(count, noun), arguments.len());
                self.error(Rule::ArgumentCount, id, message);
            }
            return Typed { ty, ..self.unknown(arguments) };
        }
        self.places(arguments);
        let reported = self.report.findings.len();
        let operands = arguments.iter().enumerate().map(|(index, &argument)| {
            self.coerce(argument, ty.part(index), || match ty {
                Type::Struct(structure) => format!("the member `{}` of `{ty}`", structure.get().members[index].name),
                _ => format!("an element of `{ty}`"),
            })
        });
        let operands = operands.collect();
        self.report.merge_after(reported);
        self.composite(id, ty, operands)
    }

    /// A call of `vec3`, `mat2x2` or `array` without a template list.
    pub(super) fn construct_inferred(
        &mut self,
        id: ExprId,
        callee: ExprId,
        generator: Generator,
        arguments: &[ExprId],
    ) -> Typed {
        let name = self.code.name_of(callee);
        match generator {
            Generator::Vector(_) | Generator::Matrix { .. } => {
                self.construct_numeric(id, &name, Some(generator), None, arguments)
            }
            Generator::Array if !arguments.is_empty() => self.inferred_array(id, arguments),
            _ => {
                self.missing_template(callee, generator);
                self.unknown(arguments)
            }
        }
    }

    fn construct_numeric(
        &mut self,
        id: ExprId,
        name: &dyn Display,
        generator: Option<Generator>,
        explicit: Option<Type>,
        arguments: &[ExprId],
    ) -> Typed {
        self.places(arguments);
        let reported = self.report.findings.len();
        let adds_up = match generator {
            Some(Generator::Vector(size)) => self.check_components(id, name, size.into(), arguments),
            _ => true,
        };
        match adds_up.then(|| self.resolve(id, name, constructors(generator), explicit, true, arguments)).flatten() {
            Some((_, Some(ty), operands)) if operands.is_empty() => {
                Typed { ty, value: Value::zero(ty), ..Typed::UNKNOWN }
            }
            Some((overload, Some(ty), operands)) => Typed { overload, ..self.composite(id, ty, operands) },
            // The type that was named may be the mistake.
            _ if self.report.findings.len() > reported => Typed::UNKNOWN,
            _ => Typed { ty: explicit.unwrap_or_default(), ..Typed::UNKNOWN },
        }
    }

    fn inferred_array(&mut self, id: ExprId, arguments: &[ExprId]) -> Typed {
        let types: Vec<Type> = arguments.iter().map(|&argument| self.value(argument)).collect();
        if types.iter().any(|ty| ty.holds(Contents::UNKNOWN)) {
            return Typed::UNKNOWN;
        }
        let mut element = types.iter().fold(types[0], |common, &ty| common.common(ty).unwrap_or(common));
        if arguments.iter().any(|&argument| self[argument].phase != Phase::Const) {
            element = element.concrete();
        }
        if !element.is_constructible() {
            self.error(Rule::InvalidType, arguments[0], format!("an array cannot hold `{element}`"));
            return Typed::UNKNOWN;
        }
        let operands =
            arguments.iter().map(|&argument| self.coerce(argument, element, || "like the others, this element".into()));
        let operands = operands.collect();
        let ty = self.within_limits(Type::array(element, Count::Fixed(arguments.len() as u32)), self.range(id));
        self.composite(id, ty, operands)
    }

    fn composite(&mut self, id: ExprId, ty: Type, mut operands: Operands) -> Typed {
        if ty.is_unknown() || ty.layout().size > Value::MAX_BYTES {
            operands[0].value = None;
        }
        self.fold(id, ty, &operands, |values| Value::construct(ty, values))
    }

    /// Reports a vector's arguments that do not add up, which is clearer than any overload. Returns whether they do.
    fn check_components(&mut self, id: ExprId, name: &dyn Display, size: usize, arguments: &[ExprId]) -> bool {
        let sizes = arguments.iter().map(|&argument| self[argument].ty.as_sized().map(|(size, _)| usize::from(size)));
        let Some(given) = sizes.sum::<Option<usize>>().filter(|&given| given != size && given > 1) else { return true };
        let finding =
            self.error(Rule::ArgumentCount, id, format!("`{name}` has {size} components, but is given {given}"));
        if arguments.len() == 1 && given > size {
            finding.note(format!("take some of them with a swizzle, such as `.{}`", &"xyzw"[..size]));
        }
        false
    }
}
