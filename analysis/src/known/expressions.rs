//! Expressions, from left to right and with their side effects.

use std::mem::replace;

use smallvec::SmallVec;

use super::data::{Data, part_count};
use super::machine::Machine;
use super::memory::{Place, Root, Step, is_followed};
use super::runtime::{self, Operand};
use super::{Trust, is_settled};
use crate::check::{Checked, Phase, Role, Signature, View, check_head};
use crate::hir::{BinaryOp, Code, ExprId, ExprKind, GlobalId, List, UnaryOp};
use crate::inputs::ItemKind;
use crate::predeclared::Meaning;
use crate::types::{AddressSpace, Count};
use crate::{Definition, Type};

impl Machine<'_> {
    /// An expression's value, in the type that it is used as.
    pub fn value(&mut self, id: ExprId) -> Data {
        let typed = &self.frame.checked[id];
        self.spend(1);
        self.depth += 1;
        let data = if typed.value.is_some() && self.trusts_expression(id) {
            self.spend(if typed.converted.is_some() { typed.ty.layout().size as usize / 16 } else { 0 });
            typed.used_value().filter(|_| !typed.used_type().is_abstract()).into()
        } else if let Role::Reference(_) = typed.role {
            self.place(id).map_or(Data::Unknown, |place| self.load(&place))
        } else {
            let data = self.compute(id);
            // What the compiler evaluates does not follow the rules of run time.
            if typed.phase == Phase::Runtime && !typed.ty.is_unknown() { data } else { Data::Unknown }
        };
        self.depth -= 1;
        if !self.is_trying && !data.is_unknown() {
            self.facts.values[id.index()] = data.known();
        }
        data
    }

    pub fn operand(&mut self, id: ExprId) -> Operand {
        Operand { ty: self.frame.checked[id].used_type(), data: self.value(id) }
    }

    pub fn trusts(&mut self, definition: Definition) -> bool {
        let Definition::Item(item) = definition else { return true };
        let needed = match &check_head(self.db, item).signature {
            Signature::Const(_) => Trust::Constants,
            Signature::Override { is_configured: true, .. } => Trust::Configured,
            Signature::Override { .. } => Trust::Defaults,
            _ => Trust::Literals,
        };
        self.facts.meets_override |= needed > Trust::Constants;
        self.trust >= needed
    }

    fn is_settled(&self, global: GlobalId) -> bool {
        self.frame.is_plain || is_settled(self.db, self.frame.item, &self.frame.code[global])
    }

    /// Whether every name in a type, or in an expression that the checker has folded, can be taken at its value.
    pub fn trusts_expression(&mut self, id: ExprId) -> bool {
        let (code, typed) = (self.frame.code, &self.frame.checked[id]);
        if self.frame.is_plain && self.trust > Trust::Literals && typed.phase == Phase::Const {
            return true;
        }
        let is_trusted = match code[id].kind {
            ExprKind::Local(local) => typed.phase == Phase::Runtime || !self.frame.locals[local.index()].is_unknown(),
            ExprKind::Global(global, _) => self.is_settled(global) && self.trusts(code[global].definition),
            _ => true,
        };
        is_trusted && code.operands(id).all(|operand| self.trusts_expression(operand))
    }

    fn compute(&mut self, id: ExprId) -> Data {
        let (code, checked) = (self.frame.code, self.frame.checked);
        match code[id].kind {
            ExprKind::Local(local) => self.frame.locals[local.index()].clone(),
            ExprKind::Paren(inner) => self.value(inner),
            ExprKind::Unary(UnaryOp::AddressOf, inner) => {
                self.place(inner).map_or(Data::Unknown, |it| Data::Pointer(it.into()))
            }
            ExprKind::Unary(operator, inner) => match self.operand(inner) {
                Operand { data: Data::Unknown | Data::Pointer(_), .. } => Data::Unknown,
                operand => runtime::unary(operator, operand),
            },
            ExprKind::Binary(operator, left, right) if operator.short_circuits() => {
                self.short_circuit(operator == BinaryOp::LogicalOr, left, right)
            }
            ExprKind::Binary(operator, left, right) => {
                runtime::binary(operator, [self.operand(left), self.operand(right)], checked[id].ty)
            }
            ExprKind::Index(base, _) | ExprKind::Member(base, _) => {
                let (base, step) = (self.value(base), self.step(id));
                base.get(&step)
            }
            ExprKind::Call(callee, arguments) => self.call_expression(id, callee, arguments),
            ExprKind::Missing(pieces) => {
                let pieces: Vec<_> = code[pieces].iter().map(|&piece| self.value(piece)).collect();
                self.call_blindly(&pieces)
            }
            ExprKind::Literal(..) | ExprKind::Global(..) => Data::Unknown,
        }
    }

    fn short_circuit(&mut self, decisive: bool, left: ExprId, right: ExprId) -> Data {
        match self.value(left).decision() {
            Some(outcome) if outcome == decisive => Data::boolean(decisive),
            Some(_) => self.value(right),
            None => {
                let skipped = self.fork();
                let right = self.value(right);
                let evaluated = replace(&mut self.memory, skipped);
                self.memory.join(evaluated);
                right.join(&Data::boolean(decisive))
            }
        }
    }

    fn call_expression(&mut self, id: ExprId, callee: ExprId, arguments: List) -> Data {
        let (code, checked, ty) = (self.frame.code, self.frame.checked, self.frame.checked[id].ty);
        let operands: SmallVec<[Operand; 4]> = code[arguments].iter().map(|&argument| self.operand(argument)).collect();
        let is_sure = !matches!(code[callee].kind, ExprKind::Global(global, _) if !self.is_settled(global));
        let is_informed = || is_followed(ty) && operands.iter().any(|operand| !operand.data.is_unknown());
        let function = match code.definition(callee) {
            _ if checked[callee].role == Role::Type => None,
            Some(Definition::Predeclared(predeclared)) if is_sure => match predeclared.meaning {
                Meaning::Function(builtin) if builtin.family().is_const && is_informed() => {
                    self.spend(4 * operands.len());
                    return runtime::call(builtin, &operands, ty);
                }
                Meaning::Function(_) => {
                    operands.iter().for_each(|operand| self.forget_target(&operand.data));
                    return Data::Unknown;
                }
                _ => None,
            },
            definition => Some(definition.and_then(Definition::item).filter(|_| is_sure)),
        };
        match function {
            None if is_informed() && (self.frame.is_plain || self.trusts_expression(callee)) => {
                runtime::construct(ty, &operands)
            }
            None => Data::Unknown,
            Some(function) => {
                let arguments: SmallVec<[Data; 4]> = operands.into_iter().map(|operand| operand.data).collect();
                let function = function.filter(|it| it.label(self.db).kind == ItemKind::Function);
                function.and_then(|it| self.call(it, &arguments)).unwrap_or_else(|| self.call_blindly(&arguments))
            }
        }
    }

    /// A function that is not run may write to all that it can reach.
    fn call_blindly(&mut self, arguments: &[Data]) -> Data {
        arguments.iter().for_each(|argument| self.forget_target(argument));
        self.memory.forget_privates();
        Data::Unknown
    }

    pub fn forget_target(&mut self, pointer: &Data) {
        if let Data::Pointer(place) = pointer {
            self.memory.set(place.root, Data::Unknown);
        }
    }

    /// Where a reference or a pointer leads, if that is memory which we follow.
    pub fn place(&mut self, id: ExprId) -> Option<Place> {
        let (code, typed) = (self.frame.code, &self.frame.checked[id]);
        let Role::Reference(View { space, .. }) = typed.role else {
            return if let Data::Pointer(place) = self.value(id) { Some(Place::clone(&place)) } else { None };
        };
        self.spend(1);
        match code[id].kind {
            ExprKind::Local(local) => Place::of(Root::Local(self.frame.level, local), typed.ty),
            ExprKind::Global(global, _) if space == AddressSpace::Private && self.is_settled(global) => {
                Place::of(Root::Private(code[global].definition.item()?), typed.ty)
            }
            ExprKind::Paren(inner) | ExprKind::Unary(_, inner) => self.place(inner),
            ExprKind::Index(base, _) | ExprKind::Member(base, _) => {
                let mut place = self.place(base);
                if place.is_some() || matches!(code[id].kind, ExprKind::Index(..)) {
                    let step = self.step(id);
                    place.as_mut()?.path.push(step);
                }
                place
            }
            _ => {
                self.compute(id);
                None
            }
        }
    }

    /// What an index or a member selects from its base.
    fn step(&mut self, id: ExprId) -> Step {
        let (code, checked) = (self.frame.code, self.frame.checked);
        let ExprKind::Index(base, index) = code[id].kind else { return member_step(code, checked, id) };
        let index = self.value(index).exact().and_then(|index| usize::try_from(index.as_int()).ok());
        index_step(stored_type(checked, base), index)
    }
}

/// The type of a value, or of what it points to.
pub(super) fn stored_type(checked: &Checked, id: ExprId) -> Type {
    checked[id].ty.without_pointer()
}

pub(super) fn index_step(ty: Type, index: Option<usize>) -> Step {
    let count = part_count(ty).filter(|_| matches!(ty.elements(), Some((_, Count::Fixed(_)))));
    index.filter(|&index| Some(index) < count).map_or(Step::Any, Step::Part)
}

pub(super) fn member_step(code: &Code, checked: &Checked, id: ExprId) -> Step {
    let ExprKind::Member(base, member) = code[id].kind else { return Step::Any };
    let component = |letter: u8| b"xyzwrgba".iter().position(|&it| it == letter).unwrap_or(0) % 4;
    match (stored_type(checked, base), code[member].as_bytes()) {
        (Type::Struct(structure), _) => {
            structure.get().member(&code[member]).map_or(Step::Any, |(index, _)| Step::Part(index))
        }
        (Type::Vector(..), &[letter]) => Step::Part(component(letter)),
        (Type::Vector(..), letters) => Step::Swizzle(letters.iter().map(|&letter| component(letter) as u8).collect()),
        _ => Step::Any,
    }
}
