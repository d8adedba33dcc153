//! Top-level declarations.

use super::{Checker, FunctionSignature, Input, Signature};
use crate::hir::{Arguments, Attribute, Attributes, BindingKind, Declaration, ExprId, Field, Function, Head};
use crate::types::{Contents, Count, Member, Origin};
use crate::vocabulary::{AttributeKind, Stage};
use crate::{Rule, Type};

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
            Declaration::Enable(_) | Declaration::Filter(..) | Declaration::Nothing => Signature::Unknown,
        }
    }

    pub(super) fn attribute_arguments(&mut self, attribute: &Attribute) -> &'db [ExprId] {
        self.require(attribute.kind.gate(), format_args!("@{}", attribute.kind), attribute.range);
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
        if !self.code.damage.is_empty() {
            members.push(Member::new("", Type::Unknown));
        } else if members.is_empty() {
            self.report.add(Rule::InvalidDeclaration, head.name_range, "a structure needs at least one member");
        } else if members.len() > MAX_MEMBERS {
            self.report.add(
                Rule::Limit,
                head.name_range,
                format!("a structure can have at most {MAX_MEMBERS} members"),
            );
            return Type::Unknown;
        }
        let name = self.report.item.label(self.db).name.clone().unwrap_or_default();
        self.within_limits(Type::structure(Origin::Declared(self.report.item), name, members), head.name_range)
    }

    fn struct_member(&mut self, field: &Field, is_last: bool) -> Member {
        let mut ty = self.ty(field.ty);
        let is_runtime_array = matches!(ty, Type::Array(array) if array.count == Count::Runtime);
        if ty.holds(Contents::NOT_PLAIN | Contents::LATE_SIZE) && !(is_runtime_array && is_last) {
            let message = match ty.holds(Contents::NOT_PLAIN) {
                true => format!("a structure cannot hold `{ty}`"),
                false if is_runtime_array => "only the last member can be a runtime-sized array".into(),
                false => format!("a structure cannot hold `{ty}`, whose size is not constant"),
            };
            self.error(Rule::InvalidType, field.ty, message);
            ty = Type::Unknown;
        }
        let mut member = Member { interface: self.interface(field, ty), ..Member::new(field.name.clone(), ty) };
        for (kind, natural) in [(AttributeKind::Align, member.layout.align), (AttributeKind::Size, member.layout.size)]
        {
            let Some(bytes) = self.attribute_value(&field.attributes, kind, 1).map(u64::from) else { continue };
            let problem = match kind {
                AttributeKind::Align if !bytes.is_power_of_two() => {
                    format!("an alignment must be a power of two, but this is {bytes}")
                }
                AttributeKind::Size if ty.holds(Contents::LATE_SIZE) => {
                    "a runtime-sized array cannot have a `@size`".into()
                }
                _ if bytes < natural => format!("`{ty}` needs `@{kind}({natural})` or more, but this is {bytes}"),
                _ => {
                    *if kind == AttributeKind::Align { &mut member.layout.align } else { &mut member.layout.size } =
                        bytes;
                    continue;
                }
            };
            self.report.add(Rule::MemoryLayout, field.attributes.get(kind).map_or(field.range, |it| it.range), problem);
        }
        member
    }

    fn function(&mut self, head: &Head, function: &Function) -> FunctionSignature {
        const MAX_PARAMETERS: usize = 255;
        if function.parameters.len() > MAX_PARAMETERS {
            self.report.add(
                Rule::Limit,
                head.name_range,
                format!("a function can have at most {MAX_PARAMETERS} parameters"),
            );
        }
        let parameters: Vec<_> =
            function.parameters.iter().map(|field| self.input(field, Type::is_passable, "a parameter")).collect();
        let result =
            function.result.as_ref().map(|field| self.input(field, Type::is_constructible, "a function's result"));
        let must_use = function.attributes.get(AttributeKind::MustUse);
        if let Some(attribute) = must_use.filter(|_| result.is_none()) {
            self.report.add(Rule::Attribute, attribute.range, "`@must_use` is for a function that returns a value");
        }
        let stage = self.stage(head, &function.attributes);
        let incomplete = !self.code.damage.is_empty();
        if !incomplete {
            self.check_entry_point(head, function, stage, &parameters, result.as_ref());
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
        Input { name: field.name.clone(), ty, interface: self.interface(field, ty) }
    }

    fn stage(&mut self, head: &Head, attributes: &Attributes) -> Option<Stage> {
        let mut stages =
            attributes.list.iter().filter_map(|attribute| Some((attribute.kind.stage()?, attribute.range)));
        let (stage, second) = (stages.next(), stages.next());
        let [workgroup, subgroup] =
            [AttributeKind::WorkgroupSize, AttributeKind::SubgroupSize].map(|kind| attributes.get(kind));
        let width = workgroup.and_then(|attribute| self.workgroup_size(attribute));
        subgroup.and_then(|attribute| self.subgroup_size(attribute, width));
        match (stage, second, workgroup.or(subgroup)) {
            (_, Some((_, range)), _) => {
                _ = self.report.add(Rule::EntryPoint, range, "a function can be the entry point of only one stage")
            }
            _ if attributes.broken => {}
            (Some((Stage::Compute, range)), ..) if workgroup.is_none() => {
                let finding =
                    self.report.add(Rule::EntryPoint, head.name_range, "a compute entry point needs `@workgroup_size`");
                finding.see(range, "it is made one here");
            }
            (None | Some((Stage::Vertex | Stage::Fragment, _)), _, Some(size)) => {
                self.report.add(
                    Rule::EntryPoint,
                    size.range,
                    format!("`@{}` is only for a `@compute` entry point", size.kind),
                );
            }
            _ => {}
        }
        stage.map(|(stage, _)| stage)
    }
}
