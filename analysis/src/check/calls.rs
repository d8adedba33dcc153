//! Calls of functions.

use super::{Checker, FunctionSignature, Input, Operands, Phase, Role, Signature, Typed, Usage};
use crate::builtins::{Builtin, Call, Overload};
use crate::hir::{ExprId, ExprKind};
use crate::names::Definition;
use crate::predeclared::Meaning;
use crate::types::Count;
use crate::words::counted;
use crate::{Rule, Type, eval};

impl Checker<'_> {
    pub(super) fn call(&mut self, id: ExprId, callee: ExprId, arguments: &[ExprId]) -> Typed {
        self.infer(callee);
        match (self[callee].role, self.code[callee].kind, self.code.definition(callee)) {
            (Role::Type, ..) if !self[callee].is_unknown() => return self.construct(id, self[callee].ty, arguments),
            (Role::Name, ExprKind::Global(_, template), Some(Definition::Predeclared(predeclared))) => {
                match predeclared.meaning {
                    Meaning::Function(builtin) => {
                        return self.call_builtin(id, builtin, &self.code[template], arguments);
                    }
                    Meaning::Generator(generator) => return self.construct_inferred(id, callee, generator, arguments),
                    _ => self.wrong_kind(callee, "a function or a type"),
                }
            }
            (Role::Name, ExprKind::Global(global, _), _) => match self.signatures[global.index()] {
                Signature::Function(function) => return self.call_function(id, callee, function, arguments),
                _ => {
                    let name = &self.code[global].name;
                    let message =
                        format!("`{name}` runs only with the shader, so it cannot be called outside a function");
                    self.error(Rule::NotConstant, id, message);
                }
            },
            _ => self.wrong_kind(callee, "a function or a type"),
        }
        self.unknown(arguments)
    }

    fn call_function(
        &mut self,
        id: ExprId,
        callee: ExprId,
        function: &FunctionSignature,
        arguments: &[ExprId],
    ) -> Typed {
        let name = self.code.name_of(callee);
        if matches!(self.code.definition(callee), Some(Definition::Item(item)) if self.doubted.contains(&item)) {
            self.unknown(arguments);
            return Typed::runtime(Type::Unknown);
        } else if function.incomplete {
            self.unknown(arguments);
            return Typed::runtime(function.result.unwrap_or_default());
        }
        if let Some(stage) = function.stage {
            self.error(Rule::EntryPoint, callee, format!("`{name}` is a {stage} entry point, so it cannot be called"));
        }
        if arguments.len() == function.parameters.len() {
            self.places(arguments);
            let reported = self.report.findings.len();
            for (index, (&argument, Input { name: parameter, ty, .. })) in
                arguments.iter().zip(&function.parameters).enumerate()
            {
                if !shrinks(self[argument].ty, *ty) {
                    self.coerce(argument, *ty, || format!("argument {} of `{name}` (`{parameter}`)", index + 1));
                }
            }
            self.report.merge_after(reported);
        } else {
            self.unknown(arguments);
            let parameters: Vec<_> =
                function.parameters.iter().map(|input| format!("{}: {}", input.name, input.ty)).collect();
            let message = format!("`{name}` takes {}, not {}", counted(parameters.len(), "argument"), arguments.len());
            let declared = self.declaration_of(callee);
            let finding = self.error(Rule::ArgumentCount, id, message);
            finding.note(format!("it is declared as:\n  {name}({})", parameters.join(", "))).declared(declared);
        }
        function.result.map_or(Typed::NOTHING, Typed::runtime)
    }

    fn call_builtin(&mut self, id: ExprId, builtin: Builtin, template: &[ExprId], arguments: &[ExprId]) -> Typed {
        let takes_type = builtin.takes_type();
        let explicit = match (template, takes_type) {
            ([], false) => None,
            (&[ty], true) => Some(self.ty(ty)),
            _ => {
                let needs = if takes_type {
                    format!("needs one type, as in `{builtin}<u32>(…)`")
                } else {
                    "takes no template list".into()
                };
                self.error(Rule::InvalidType, id, format!("`{builtin}` {needs}"));
                return self.unknown(arguments);
            }
        };
        self.places(arguments);
        if builtin == Builtin::DebugPrintf {
            arguments.iter().for_each(|&argument| _ = self.load(argument));
            return Typed::NOTHING;
        }
        let is_const = builtin.family().is_const;
        let Some((overload, result, mut operands)) =
            self.resolve(id, &builtin, builtin.overloads(), explicit, is_const, arguments)
        else {
            return self.call_leniently(id, builtin, arguments);
        };
        self.check_arguments(builtin, &builtin.overloads()[usize::from(overload)], explicit, &mut operands);
        let reported = self.report.findings.len();
        let typed = match result {
            Some(ty) if is_const => self.fold(id, ty, &operands, |values| eval::call(builtin, values, ty)),
            Some(ty) => Typed::runtime(ty),
            None => Typed::NOTHING,
        };
        if builtin == Builtin::Bitcast && self.report.findings.len() > reported {
            // naga leaves it to the GPU, which is how its users write an infinity.
            self.report.last().naga_accepts();
        }
        if let Some(pointer) = operands.first().filter(|first| matches!(first.ty, Type::Pointer(_))) {
            self.exprs[pointer.id.index()].usage = pointer_usage(builtin);
        }
        Typed { overload, ..typed }
    }

    /// Types a call that has just been reported as having no overload, if naga has one for it.
    fn call_leniently(&mut self, id: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Typed {
        let types: Vec<Type> = arguments.iter().map(|&argument| self[argument].ty).collect();
        let call = Call { arguments: &types, explicit: None, all_const: false };
        let Some(result) = call.resolve(builtin.lenient_overloads()).and_then(|resolved| resolved.result) else {
            return Typed::UNKNOWN;
        };
        let range = self.range(id);
        if let Some(finding) = self.report.findings.last_mut().filter(|it| range.contains_range(it.span.range)) {
            finding.accepted_by(if builtin == Builtin::TextureSampleLevel { "an older wgpu" } else { "wgpu" });
        }
        Typed::runtime(result)
    }

    /// Chooses an overload for checked arguments. Returns its index, its result, and the converted arguments.
    pub(super) fn resolve(
        &mut self,
        id: ExprId,
        name: &dyn std::fmt::Display,
        overloads: &'static [Overload],
        explicit: Option<Type>,
        is_const: bool,
        arguments: &[ExprId],
    ) -> Option<(u8, Option<Type>, Operands)> {
        let types: smallvec::SmallVec<[Type; 6]> = arguments.iter().map(|&argument| self[argument].ty).collect();
        if types.iter().chain(&explicit).any(|ty| ty.is_unknown()) {
            return None;
        }
        let all_const = is_const && arguments.iter().all(|&argument| self[argument].phase == Phase::Const);
        let call = Call { arguments: &types, explicit, all_const };
        // Loading then reports an atomic that stands for its value, which says more than a list of overloads.
        let with_values = || {
            let values: Vec<Type> = types.iter().map(|ty| ty.without_atomic()).collect();
            Call { arguments: &values, ..call }.resolve(overloads)
        };
        let Some(resolved) = call.resolve(overloads).or_else(with_values) else {
            self.call_mismatch(id, &name.to_string(), call, overloads, arguments);
            return None;
        };
        let operands = arguments.iter().zip(resolved.parameters).map(|(&argument, ty)| {
            self.load(argument);
            self.operand(argument, ty)
        });
        Some((resolved.index as u8, resolved.result, operands.collect()))
    }
}

/// Whether a pointer to a buffer can be passed as one to a smaller or runtime-sized buffer.
fn shrinks(argument: Type, parameter: Type) -> bool {
    let (Some(from), Some(to)) = (argument.as_pointer(), parameter.as_pointer()) else { return false };
    let is_smaller = match (from.pointee, to.pointee) {
        (Type::Buffer(Count::Fixed(from)), Type::Buffer(Count::Fixed(to))) => to < from,
        (Type::Buffer(_), Type::Buffer(to)) => to == Count::Runtime,
        _ => false,
    };
    is_smaller && (from.space, from.access) == (to.space, to.access)
}

/// What a builtin does through its pointer argument.
fn pointer_usage(builtin: Builtin) -> Usage {
    match builtin {
        Builtin::ArrayLength | Builtin::BufferLength | Builtin::BufferView | Builtin::BufferArrayView => Usage::empty(),
        Builtin::AtomicLoad | Builtin::WorkgroupUniformLoad => Usage::READ,
        Builtin::AtomicStore => Usage::WRITE,
        _ => Usage::READ | Usage::WRITE,
    }
}
