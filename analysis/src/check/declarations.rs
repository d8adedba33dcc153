//! Top-level declarations.

use super::{Checker, FunctionSignature, Input, Signature};
use crate::hir::{Arguments, Attribute, Attributes, BindingKind, Declaration, ExprId, Field, Function, Head};
use crate::types::{Contents, Member, Origin};
use crate::vocabulary::AttributeKind;
use crate::{Rule, Type, Word};

impl<'db> Checker<'db> {
    pub(super) fn declaration(&mut self, head: &Head) -> Signature {
        match &head.declaration {
            Declaration::Function(function) => Signature::Function(self.function(head, function)),
            Declaration::Struct(fields) => Signature::Type(self.structure(head, fields)),
            Declaration::Alias(ty) => Signature::Type(self.ty(*ty)),
            Declaration::Binding(binding) => match binding.kind {
                BindingKind::Const => Signature::Const(self.constant(binding)),
                BindingKind::Override => self.overridable(binding),
                _ => Signature::Variable(self.variable(binding)),
            },
            Declaration::ConstAssert(condition) => {
                self.const_assert(*condition);
                Signature::Unknown
            }
            Declaration::Enable(extensions) => {
                extensions.iter().for_each(|&(extension, range)| self.require(extension.gate(), extension, range));
                Signature::Unknown
            }
            Declaration::Filter(..) | Declaration::Nothing => Signature::Unknown,
        }
    }

    /// Reports the attributes, and the words in them, that the module has not enabled.
    pub(super) fn require_attributes(&mut self, attributes: &Attributes) {
        for &Attribute { kind, range, arguments } in &attributes.list {
            self.require(kind.gate(), format_args!("@{kind}"), range);
            match arguments {
                Arguments::Builtin(builtin) => self.require(builtin.gate(), builtin, range),
                Arguments::Interpolate(interpolation) => self.require(interpolation.gate(), interpolation, range),
                Arguments::Expressions(_) => {}
            }
        }
    }

    pub(super) fn attribute_arguments(&self, attribute: &Attribute) -> &'db [ExprId] {
        if let Arguments::Expressions(list) = attribute.arguments { &self.code[list] } else { &[] }
    }

    /// The constant of an attribute such as `@location`, if it is there and is at least `min`.
    pub(super) fn attribute_value(&mut self, attributes: &Attributes, kind: AttributeKind, min: u32) -> Option<u32> {
        let argument = *self.attribute_arguments(attributes.get(kind)?).first()?;
        self.constant_integer(argument, min, "an attribute's argument")
    }

    fn structure(&mut self, head: &Head, fields: &[Field]) -> Type {
        const MAX_MEMBERS: usize = 16_383;
        let is_last = |index| index + 1 == fields.len();
        let mut members: Vec<_> =
            fields.iter().enumerate().map(|(index, field)| self.struct_member(field, is_last(index))).collect();
        self.check_member_locations(fields, &members);
        if !self.code.damage.is_empty() || fields.iter().any(|field| shaderd_syntax::is_hole(&field.name)) {
            members.push(Member::new("", Type::Unknown));
        } else if members.is_empty() {
            self.report.add(Rule::InvalidDeclaration, head.name_range, "a structure needs at least one member");
        } else if members.len() > MAX_MEMBERS {
            let message = format!("a structure can have at most {MAX_MEMBERS} members");
            self.report.add(Rule::Limit, head.name_range, message);
            return Type::Unknown;
        }
        let name = self.report.item.label(self.db).name.clone().unwrap_or_default();
        self.within_limits(Type::structure(Origin::Declared(self.report.item), name, members), head.name_range)
    }

    fn struct_member(&mut self, field: &Field, is_last: bool) -> Member {
        let mut ty = self.ty(field.ty);
        let is_runtime_array = ty.is_runtime_array();
        if ty.holds(Contents::NOT_PLAIN | Contents::LATE_SIZE) && !(is_runtime_array && is_last) {
            let message = match ty.holds(Contents::NOT_PLAIN) {
                true => format!("a structure cannot hold `{ty}`"),
                false if is_runtime_array => "only the last member can be a runtime-sized array".into(),
                false => format!("a structure cannot hold `{ty}`, whose size is not constant"),
            };
            self.error(Rule::InvalidType, field.ty, message);
            ty = Type::Unknown;
        }
        let (interface, ty) = self.interface(field, ty);
        let mut member = Member { interface, ..Member::new(field.name.clone(), ty) };
        member.layout.align = self.layout_attribute(field, AttributeKind::Align, ty).unwrap_or(member.layout.align);
        member.layout.size = self.layout_attribute(field, AttributeKind::Size, ty).unwrap_or(member.layout.size);
        member
    }

    /// The value of a member's `@align` or `@size`, if it has a valid one.
    fn layout_attribute(&mut self, field: &Field, kind: AttributeKind, ty: Type) -> Option<u64> {
        let bytes = u64::from(self.attribute_value(&field.attributes, kind, 1)?);
        let is_align = kind == AttributeKind::Align;
        let natural = if is_align { ty.layout().align } else { ty.layout().size };
        let problem = if is_align && !bytes.is_power_of_two() {
            format!("an alignment must be a power of two, but this is {bytes}")
        } else if !is_align && ty.holds(Contents::LATE_SIZE) {
            "a runtime-sized array cannot have a `@size`".into()
        } else if bytes < natural {
            format!("`{ty}` needs `@{kind}({natural})` or more, but this is {bytes}")
        } else {
            return Some(bytes);
        };
        self.report.add(Rule::MemoryLayout, field.attributes.get(kind)?.range, problem);
        None
    }

    fn function(&mut self, head: &Head, function: &Function) -> FunctionSignature {
        const MAX_PARAMETERS: usize = 255;
        if function.parameters.len() > MAX_PARAMETERS {
            let message = format!("a function can have at most {MAX_PARAMETERS} parameters");
            self.report.add(Rule::Limit, head.name_range, message).naga_accepts();
        }
        let parameters: Vec<_> =
            function.parameters.iter().map(|field| self.input(field, Type::is_passable, "a parameter")).collect();
        let result =
            function.result.as_ref().map(|field| self.input(field, Type::is_constructible, "a function's result"));
        self.require_attributes(&function.attributes);
        let must_use = function.attributes.get(AttributeKind::MustUse);
        if let Some(attribute) = must_use.filter(|_| result.is_none()) {
            self.report.add(Rule::Attribute, attribute.range, "`@must_use` is for a function that returns a value");
        }
        let stage = self.stage(head, &function.attributes);
        let incomplete = !self.code.damage.is_empty();
        match stage {
            _ if incomplete => {}
            Some(stage) => self.check_entry_point(head, function, stage, &parameters, result.as_ref()),
            None => self.check_ordinary_function(function),
        }
        FunctionSignature {
            parameters,
            result: result.map(|result| result.ty),
            stage,
            must_use: must_use.is_some(),
            incomplete,
        }
    }

    fn input(&mut self, field: &Field, allows: fn(Type) -> bool, what: &str) -> Input {
        let mut ty = self.ty(field.ty);
        self.check_length(ty, self.range(field.ty));
        if !allows(ty) {
            let finding = self.error(Rule::InvalidType, field.ty, format!("{what} cannot be `{ty}`"));
            if !field.name.is_empty() {
                finding.note("pass a pointer to it");
            }
            ty = Type::Unknown;
        }
        let (interface, ty) = self.interface(field, ty);
        Input { name: field.name.clone(), ty, interface }
    }
}
