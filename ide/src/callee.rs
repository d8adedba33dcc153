//! What a call calls, and the parameters that it takes.

use shaderd_analysis::builtins::{Overload, PartialCall, constructors};
use shaderd_analysis::check::{FunctionSignature, Role, Signature};
use shaderd_analysis::hir::{ExprId, ExprKind};
use shaderd_analysis::predeclared::{Generator, Meaning};
use shaderd_analysis::{Definition, Name, Type};

use crate::unit::Unit;

#[derive(Clone, Copy)]
pub(crate) enum Callee<'a> {
    Function(&'a FunctionSignature),
    /// The constructor of a structure or an array.
    Composite(Type),
    /// A builtin function, or the constructor of a scalar, vector or matrix.
    Overloaded {
        overloads: &'static [Overload],
        explicit: Option<Type>,
    },
}

impl<'a> Callee<'a> {
    /// `id` is the name before the parentheses.
    pub fn of(unit: Unit<'a>, id: ExprId) -> Option<Self> {
        let (ExprKind::Global(global, template), typed) = (unit.code[id].kind, &unit.checked[id]) else { return None };
        let (overloads, explicit) = match (typed.role, typed.ty, unit.code[global].definition) {
            (Role::Type, Type::Struct(_) | Type::Array(_), _) => return Some(Self::Composite(typed.ty)),
            (Role::Type, ty @ (Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. }), _) => {
                (constructors(Generator::of(ty)), Some(ty))
            }
            (.., Definition::Item(item)) => match &unit.analysis.head(item).1.signature {
                Signature::Function(function) => return Some(Self::Function(function)),
                _ => return None,
            },
            (.., Definition::Predeclared(predeclared)) => match predeclared.meaning {
                Meaning::Function(builtin) => {
                    let explicit = unit.code[template].first().map(|&ty| unit.checked[ty].ty);
                    (builtin.overloads(), explicit.filter(|ty| !ty.is_unknown()))
                }
                Meaning::Generator(generator) => (constructors(Some(generator)), None),
                _ => return None,
            },
            _ => return None,
        };
        (!overloads.is_empty()).then_some(Self::Overloaded { overloads, explicit })
    }

    /// The name of a parameter in a call that is finished, in which analysis chose `overload`.
    pub fn parameter_name(self, index: usize, overload: Option<u8>) -> Option<Name> {
        match self {
            Self::Function(function) => Some(function.parameters.get(index)?.name.clone()),
            Self::Composite(ty) => Some(ty.as_struct()?.members.get(index)?.name.clone()),
            Self::Overloaded { overloads, .. } => {
                Some(Name::new_static(overloads[usize::from(overload?)].parameters.get(index)?.name))
            }
        }
    }

    /// Whether a value of type `ty` can follow arguments of the types `before`.
    pub fn takes(self, before: &[Type], ty: Type) -> bool {
        let expected = match self {
            Self::Function(function) => function.parameters.get(before.len()).map(|parameter| parameter.ty),
            Self::Composite(Type::Struct(structure)) => {
                structure.get().members.get(before.len()).map(|member| member.ty)
            }
            Self::Composite(array) => Some(array.part(0)),
            Self::Overloaded { overloads, explicit } => {
                let arguments = &[before, &[ty]].concat();
                return overloads.iter().any(|overload| PartialCall { arguments, explicit }.fits(overload));
            }
        };
        expected.is_some_and(|expected| !expected.is_unknown() && ty.converts_to(expected))
    }
}
