//! Assignments and increments, and what to say when their target cannot be written to.

use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use super::{Checker, Part, Role, Usage, View};
use crate::hir::{BinaryOp, BindingKind, ExprId, ExprKind, UnaryOp};
use crate::types::{Access, AddressSpace, Contents, Scalar};
use crate::{Definition, Rule, Type};

impl Checker<'_> {
    pub(super) fn assignment(&mut self, target: ExprId, operator: Option<BinaryOp>, value: ExprId) {
        let reported = self.report.findings.len();
        let stored = self.target(target, if operator.is_some() { Usage::all() } else { Usage::WRITE });
        if operator.is_none()
            && self.code.definition(target) == Some(Definition::Unresolved)
            && self.report.findings.len() > reported
        {
            self.report.last().note("to declare it here, write `let` or `var` before it");
        }
        match (stored, operator) {
            (Type::Atomic(size, scalar), _) => {
                self.expect(value, Type::sized(size, scalar), || "the value assigned".into());
                self.atomic_assignment(target, operator, value);
            }
            (_, None) => {
                if !self.place(value).converts_to(stored) {
                    self.guess(target, self[value].ty.scalar());
                }
                self.coerce(value, stored, || "the value assigned".into());
            }
            (_, Some(operator)) => {
                let given = self.value(value);
                let result = self.apply(target, operator, [target, value], [stored, given]).ty;
                if !result.converts_to(stored) {
                    let given = given.concrete();
                    let message =
                        format!("`{stored} {operator} {given}` gives `{result}`, which cannot be stored back");
                    self.report.add(Rule::TypeMismatch, self.range(target).cover(self.range(value)), message);
                }
            }
        }
    }

    fn atomic_assignment(&mut self, target: ExprId, operator: Option<BinaryOp>, value: ExprId) {
        let function = match operator {
            None => Some("atomicStore"),
            Some(BinaryOp::Add) => Some("atomicAdd"),
            Some(BinaryOp::Subtract) => Some("atomicSub"),
            Some(BinaryOp::And) => Some("atomicAnd"),
            Some(BinaryOp::Or) => Some("atomicOr"),
            Some(BinaryOp::Xor) => Some("atomicXor"),
            Some(_) => None,
        };
        let (place, value) = (self.range(target), self.range(value));
        let separator = Edit::replace(TextRange::new(place.end(), value.start()), ", ");
        let fix = function.map(|function| call_on(function, place, [separator, Edit::insert(value.end(), ")")]));
        self.written_atomic(target, function.unwrap_or("atomicCompareExchangeWeak"), fix);
        self.report.last().naga_accepts_if(operator.is_none());
    }

    fn written_atomic(&mut self, target: ExprId, function: &str, fix: Option<Fix>) {
        self.error(Rule::TypeMismatch, target, format!("an atomic cannot be written directly; use `{function}`"))
            .fix(fix);
    }

    pub(super) fn increment(&mut self, target: ExprId, operator: BinaryOp) {
        let ty = self.target(target, Usage::all());
        let is_swizzle = matches!(self[target].role, Role::Reference(View { part: Part::Swizzle(_), .. }));
        let what = match ty {
            Type::Unknown => return,
            Type::Atomic(..) => {
                return self.written_atomic(
                    target,
                    if operator == BinaryOp::Add { "atomicAdd" } else { "atomicSub" },
                    None,
                );
            }
            _ if is_swizzle => "a swizzle".into(),
            Type::Scalar(scalar) if scalar.is_integer() => return,
            _ => format!("`{ty}`"),
        };
        self.guess(target, Some(Scalar::I32));
        let message = format!("`{operator}{operator}` is only for integers; for {what}, write `{operator}= 1`");
        self.error(Rule::TypeMismatch, target, message);
    }

    /// Checks what is written to, and returns its type, which may be an atomic.
    fn target(&mut self, target: ExprId, usage: Usage) -> Type {
        let ty = self.place(target);
        self.exprs[target.index()].usage = usage;
        let view = match self[target].role {
            _ if ty.is_unknown() => return ty,
            Role::Reference(view) => view,
            _ => {
                self.not_a_variable(target, Rule::Immutable, "assign to");
                return Type::Unknown;
            }
        };
        let Some((rule, problem)) = unwritable(ty, view) else { return ty };
        let declared = self.declaration_of(self.root(target));
        self.error(rule, target, problem).declared(declared);
        self.report.merge_last();
        Type::Unknown
    }

    /// The expression that a chain of accesses starts from.
    fn root(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Paren(base)
        | ExprKind::Index(base, _)
        | ExprKind::Member(base, _)
        | ExprKind::Unary(UnaryOp::Dereference, base) = self.code[id].kind
        {
            id = base;
        }
        id
    }

    /// Reports a checked value where `action` needs a variable.
    pub(super) fn not_a_variable(&mut self, id: ExprId, rule: Rule, action: &str) {
        let root = self.root(id);
        let (Some((name, _)), Some(kind), Some(declared)) =
            (self.code.word(root), self.kind_of(root), self.declaration_of(root))
        else {
            self.error(rule, id, format!("cannot {action} this, since it is a value and not a variable"));
            return;
        };
        let (advice, fix) = match (self.code[root].kind, self[id].ty) {
            (_, Type::Pointer(_)) if rule == Rule::Immutable => {
                let fix = Fix::new("Follow the pointer with `*`", [Edit::insert(self.range(id).start(), "*")]);
                (format!("to write through the pointer, use `*{name}`"), Some(fix))
            }
            (_, Type::Pointer(_)) => ("it is a pointer already".into(), None),
            (ExprKind::Local(local), _) if self.code[local].kind == BindingKind::Parameter => {
                (format!("copy it into a variable first, as in `var copy = {name};`, or take a pointer"), None)
            }
            (ExprKind::Local(local), _) => {
                let local = &self.code[local];
                let keyword = TextRange::at(local.range.start(), TextSize::of(&local.kind.to_string()));
                let fix = Fix::new(format!("Declare `{name}` with `var`"), [Edit::replace(keyword, "var")]);
                ("declare it with `var`".into(), Some(fix))
            }
            _ => ("only a `var` is a place in memory".into(), None),
        };
        // A `let` that should have been a `var` is one mistake, whatever is done to it.
        if let Some(first) = self.report.findings.last_mut().filter(|first| fix.is_some() && first.fix == fix) {
            first.see(self.code[id].range, "also here");
            return;
        }
        let finding = self.error(rule, id, format!("cannot {action} `{name}`, since it is {kind}"));
        finding.note(advice).fix(fix).declared(Some(declared));
        self.report.merge_last();
    }
}

/// Passes the address of `place` to `function`. The edits in `rest` end the call.
fn call_on(function: &str, place: TextRange, rest: impl IntoIterator<Item = Edit>) -> Fix {
    let start = Edit::insert(place.start(), format!("{function}(&"));
    Fix::new(format!("Use `{function}`"), [start].into_iter().chain(rest))
}

/// Why a reference to a `ty` cannot be written through.
fn unwritable(ty: Type, view: View) -> Option<(Rule, String)> {
    let problem = match (view.access, view.space, view.part) {
        (Access::Read, AddressSpace::Storage, _) => {
            "this storage buffer is read-only; to write to it, declare it `<storage, read_write>`".into()
        }
        (Access::Read, AddressSpace::Handle, _) => "a texture or sampler cannot be assigned to".into(),
        (Access::Read, space, _) => format!("`{space}` memory is read-only; copy the value into a `var` to change it"),
        (.., Part::Swizzle(packed)) if repeats_a_component(ty, packed) => {
            "a swizzle that is assigned to cannot repeat a component".into()
        }
        _ if ty.is_constructible() || matches!(ty, Type::Atomic(..)) => return None,
        _ => {
            let why = if ty.holds(Contents::ATOMIC) { "holds an atomic" } else { "has no fixed size" };
            return Some((Rule::TypeMismatch, format!("`{ty}` {why}, so it cannot be assigned as a whole")));
        }
    };
    Some((Rule::Immutable, problem))
}

fn repeats_a_component(ty: Type, packed: u8) -> bool {
    let size = ty.as_sized().map_or(1, |(size, _)| size);
    (0..size).fold(0u8, |chosen, index| chosen | 1 << (packed >> (2 * index) & 3)).count_ones() < size.into()
}
