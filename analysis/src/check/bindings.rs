//! `const`, `let` and `var`.

use shaderd_syntax::{Edit, Fix, TextRange};

use super::{Checker, Operand, Phase, Role, Typed, Variable};
use crate::hir::{Binding, BindingKind};
use crate::types::{Access, AddressSpace, Contents};
use crate::vocabulary::AttributeKind;
use crate::{Rule, Type};

impl Checker<'_> {
    /// The type of a binding, and its initializer converted to that.
    pub(super) fn typed_initializer(&mut self, binding: &Binding) -> (Type, Option<Operand>) {
        let declared = binding.ty.map(|ty| self.ty(ty));
        let operand = binding.initializer.map(|initializer| match declared {
            Some(ty) => self.expect(initializer, ty, || format!("the value of this `{}`", binding.kind)),
            None if binding.kind == BindingKind::Const => {
                let ty = self.value(initializer);
                self.operand(initializer, ty)
            }
            None => self.concrete(initializer),
        });
        match (declared, operand) {
            (Some(ty), operand) => (ty, operand),
            // What was read of a broken initializer may have another type than the whole.
            (None, Some(operand)) if binding.is_malformed => (Type::Unknown, Some(Operand { value: None, ..operand })),
            (None, Some(operand)) => (operand.ty, Some(operand)),
            (None, None) => {
                let message = format!("a `{}` needs a type or a value", binding.kind);
                self.report.add(Rule::InvalidDeclaration, binding.name_range, message);
                (Type::Unknown, None)
            }
        }
    }

    /// Where an error about a binding's type belongs.
    pub(super) fn type_range(&self, binding: &Binding) -> TextRange {
        binding.ty.or(binding.initializer).map_or(binding.name_range, |id| self.range(id))
    }

    pub(super) fn constant(&mut self, binding: &Binding) -> Typed {
        let (ty, operand) = self.typed_initializer(binding);
        let Some(operand) = operand else { return Typed { ty, ..Typed::UNKNOWN } };
        if operand.phase != Phase::Const && !self.require_phase(operand.id, Phase::Const, "the value of a `const`") {
            let keyword = if self.function.is_some() { "let" } else { "override" };
            let fix = (self.function.is_some() || operand.phase == Phase::Override)
                .then(|| Fix::replace(binding.keyword_range, keyword));
            self.report.last().fix(fix);
            return Typed { ty, ..Typed::UNKNOWN };
        }
        self.check_length(ty, self.type_range(binding));
        if !ty.is_constructible() {
            self.report.add(Rule::InvalidDeclaration, self.type_range(binding), format!("a `const` cannot be `{ty}`"));
        }
        Typed { value: operand.value, ..Typed::new(ty, Role::Value, Phase::Const) }
    }

    pub(super) fn immutable(&mut self, binding: &Binding) -> Typed {
        let (ty, _) = self.typed_initializer(binding);
        if !ty.is_passable() && binding.initializer.is_none_or(|id| self[id].ty.is_unknown()) {
            self.report.add(Rule::InvalidDeclaration, self.type_range(binding), format!("a `let` cannot be `{ty}`"));
        }
        self.check_length(ty, self.type_range(binding));
        Typed::runtime(ty)
    }

    pub(super) fn variable(&mut self, binding: &Binding) -> Variable {
        self.require_attributes(&binding.attributes);
        let template = &self.code[binding.template];
        let written = template.first().map(|&space| self.address_space(space));
        let (ty, initializer) = self.typed_initializer(binding);
        let slot = [AttributeKind::Group, AttributeKind::Binding]
            .map(|kind| self.attribute_value(&binding.attributes, kind, 0));
        let space = written.unwrap_or_else(|| self.default_space(binding, ty));
        let access = space.and_then(|space| self.access_in(space, template.get(1).copied()));
        if let Some(&extra) = template.get(2) {
            self.error(Rule::InvalidDeclaration, extra, "a `var` takes at most an address space and an access mode");
        }
        let (Some(space), Some(access)) = (space, access) else {
            return Variable { ty: Type::Unknown, space: AddressSpace::Private, access: Access::ReadWrite, slot: None };
        };
        let mut variable = Variable { ty, space, access, slot: slot[0].zip(slot[1]) };
        if self.function.is_some() != (space == AddressSpace::Function) {
            let message = match self.function {
                Some(_) => format!("a `var<{space}>` can only be declared at module scope"),
                None => "a `var<function>` can only be in a function; at module scope, use `private`".into(),
            };
            self.error(Rule::AddressSpace, template[0], message);
            variable.ty = Type::Unknown;
        } else if !self.check_storable(ty, space, access, false, self.type_range(binding)) {
            if ty.holds(Contents::HANDLE) && !template.is_empty() && binding.keyword_range != binding.name_range {
                let list = TextRange::new(binding.keyword_range.end(), binding.name_range.start());
                self.report.last().fix(Fix::new("Remove the address space", [Edit::replace(list, " ")]));
            }
            variable.ty = Type::Unknown;
        } else if let Some(initializer) = initializer.filter(|_| space != AddressSpace::Function) {
            if space == AddressSpace::Private {
                self.require_phase(initializer.id, Phase::Override, "the initial value of a `var<private>`");
            } else if !ty.is_unknown() {
                let message = "only `private` and `function` variables can have an initial value";
                self.error(Rule::InvalidDeclaration, initializer.id, message);
            }
        }
        if ty.holds(Contents::ATOMIC) {
            // Anything else has been reported.
            variable.access = Access::ReadWrite;
        }
        if !variable.ty.is_unknown() {
            self.check_slot(binding, space);
            self.check_decorations(&binding.attributes, space);
        }
        variable
    }

    fn default_space(&mut self, binding: &Binding, ty: Type) -> Option<AddressSpace> {
        if self.function.is_some() {
            return Some(AddressSpace::Function);
        } else if ty.holds(Contents::HANDLE) {
            return Some(AddressSpace::Handle);
        } else if !ty.is_unknown() {
            let likely = match binding.attributes.list.is_empty() {
                true => "private",
                false if ty.is_constructible() => "uniform",
                false => "storage, read_write",
            };
            let edit = Edit::insert(binding.keyword_range.end(), format!("<{likely}>"));
            let fix = Fix::new(format!("Use `var<{likely}>`"), [edit]);
            let message = format!("a `var` at module scope needs an address space, as in `var<{likely}>`");
            self.report.add(Rule::AddressSpace, binding.keyword_range.cover(binding.name_range), message).fix(fix);
        }
        None
    }

    fn check_slot(&mut self, binding: &Binding, space: AddressSpace) {
        let given = [AttributeKind::Group, AttributeKind::Binding].map(|kind| binding.attributes.get(kind));
        if !space.is_resource() {
            if let Some(attribute) = given.into_iter().flatten().next() {
                let message = format!("the host does not bind a `var<{space}>`, so it takes no `@{}`", attribute.kind);
                self.report.add(Rule::Binding, attribute.range, message);
            }
        } else if !binding.attributes.broken && given.contains(&None) {
            let finding =
                self.report.add(Rule::Binding, binding.name_range, "a resource needs both `@group` and `@binding`");
            finding.accepted_by = (given == [None, None]).then_some("Blade, which binds by name,");
        }
    }
}
