//! Types as they are written.

use shaderd_syntax::words::closest;

use super::{Checker, Phase, Role};
use crate::hir::{ExprId, ExprKind};
use crate::names::Definition;
use crate::predeclared::{Enumerant, Generator, Meaning, Predeclared};
use crate::types::{Contents, Count, Dimension, Scalar, Texture, TextureClass};
use crate::vocabulary::{Extension, Gate};
use crate::{Rule, Type, foreign};

impl Checker<'_> {
    pub(super) fn ty(&mut self, id: ExprId) -> Type {
        self.infer(id);
        match (self[id].role, self.meaning(id)) {
            (Role::Type, _) => return self[id].ty,
            (Role::Name, Some(Meaning::Generator(generator))) => self.missing_template(id, generator),
            _ => self.wrong_kind(id, "a type"),
        }
        Type::Unknown
    }

    pub(super) fn meaning(&self, id: ExprId) -> Option<Meaning> {
        match self.code.definition(self.code.without_parentheses(id))? {
            Definition::Predeclared(predeclared) => Some(predeclared.meaning),
            _ => None,
        }
    }

    /// Checks an enumerant of the kind that `select` accepts.
    pub(super) fn enumerant<T>(
        &mut self,
        id: ExprId,
        expected: &str,
        select: impl Fn(Enumerant) -> Option<T>,
    ) -> Option<T> {
        let select = |meaning| if let Meaning::Enumerant(enumerant) = meaning { select(enumerant) } else { None };
        if let (Some(Definition::Unresolved), Some((name, range))) = (self.code.definition(id), self.code.word(id)) {
            let options =
                Predeclared::all().filter(|entry| select(entry.meaning).is_some()).map(|entry| entry.name.as_str());
            let translation = foreign::enumerant(name)
                .filter(|word| Predeclared::find(word).is_some_and(|it| select(it.meaning).is_some()));
            let suggestion = translation.as_deref().or_else(|| closest(name, options));
            self.report.add(Rule::UnresolvedName, range, format!("`{name}` is not {expected}")).suggest(suggestion);
            return None;
        }
        self.infer(id);
        let selected = self.meaning(id).and_then(select);
        if selected.is_none() {
            self.wrong_kind(id, expected);
        }
        selected
    }

    pub(super) fn missing_template(&mut self, id: ExprId, generator: Generator) {
        let Some((name, range)) = self.code.word(self.code.without_parentheses(id)) else { return };
        let example = generator.example();
        let is_bare = range == self.range(id) && example == "f32";
        let fix = is_bare.then(|| shaderd_syntax::Fix::replace(range, &format!("{name}<f32>")));
        self.error(Rule::InvalidType, id, format!("`{name}` is written like `{name}<{example}>`")).fix(fix);
    }

    pub(super) fn generate(&mut self, id: ExprId, generator: Generator, arguments: &[ExprId]) -> Type {
        // A type is needed even where its value is not, so its counts are always evaluated.
        let evaluates = self.evaluates.replace(Phase::Override);
        let ty = self.generated(id, generator, arguments);
        self.evaluates = evaluates;
        ty.unwrap_or_default()
    }

    fn generated(&mut self, id: ExprId, generator: Generator, arguments: &[ExprId]) -> Option<Type> {
        let is_channel = |scalar| matches!(scalar, Scalar::F32 | Scalar::I32 | Scalar::U32);
        let channels = "a texture's channels must be `f32`, `i32` or `u32`";
        let texture = |dimension, class| Type::Texture(Texture { dimension, class });
        Some(match (generator, arguments) {
            (Generator::Vector(size), &[scalar]) => {
                Type::Vector(size, self.scalar(scalar, |_| true, "a vector's components must be scalars")?)
            }
            (Generator::Matrix { columns, rows }, &[scalar]) => Type::Matrix {
                columns,
                rows,
                scalar: self.scalar(scalar, Scalar::is_float, "a matrix's components must be `f32` or `f16`")?,
            },
            (Generator::Array, &[element] | &[element, _]) => self.array(id, element, arguments.get(1).copied())?,
            (Generator::Atomic, &[inner]) => self.atomic(inner)?,
            (Generator::Buffer, &[size]) => self.buffer(size),
            (Generator::Pointer, &[space, pointee] | &[space, pointee, _]) => {
                let (space, ty) = (self.address_space(space), self.ty(pointee));
                let (space, access) = (space?, self.access_in(space?, arguments.get(2).copied())?);
                self.check_storable(ty, space, access, true, self.range(pointee))
                    .then(|| Type::pointer(space, ty, access))?
            }
            (Generator::Sampled(dimension), &[scalar]) => {
                texture(dimension, TextureClass::Sampled(self.scalar(scalar, is_channel, channels)?))
            }
            (Generator::Multisampled, &[scalar]) => {
                texture(Dimension::D2, TextureClass::Multisampled(self.scalar(scalar, is_channel, channels)?))
            }
            (Generator::BindingArray, &[element] | &[element, _]) => {
                self.binding_array(element, arguments.get(1).copied())?
            }
            (Generator::AccelerationStructure | Generator::RayQuery, &[flag]) => {
                self.with_vertex_return(generator, flag)?
            }
            (Generator::Cooperative(size), &[scalar, role]) => self.cooperative_matrix(size, scalar, role)?,
            (Generator::Storage(dimension), &[format, access]) => {
                let format = self.enumerant(format, "a texel format", |it| {
                    if let Enumerant::Format(it) = it { Some(it) } else { None }
                });
                let access = self.access_mode(access);
                texture(dimension, TextureClass::Storage(format?, access?))
            }
            _ => {
                self.missing_template(id, generator);
                return None;
            }
        })
    }

    pub(super) fn scalar(&mut self, id: ExprId, allows: impl Fn(Scalar) -> bool, rule: &str) -> Option<Scalar> {
        match self.ty(id) {
            Type::Scalar(scalar) if allows(scalar) => return Some(scalar),
            Type::Unknown => {}
            ty => _ = self.error(Rule::InvalidType, id, format!("{rule}, not `{ty}`")),
        }
        None
    }

    fn atomic(&mut self, inner: ExprId) -> Option<Type> {
        let ty = self.ty(inner);
        let gate = match ty {
            Type::Unknown => return None,
            Type::Scalar(Scalar::I32 | Scalar::U32 | Scalar::I64 | Scalar::U64) => None,
            Type::F32 => Some(Gate::Wgpu),
            Type::Vector(2, Scalar::U32) => Some(Gate::Enable(Extension::AtomicVec2uMinMax)),
            _ => {
                self.error(Rule::InvalidType, inner, format!("an atomic holds `i32` or `u32`, not `{ty}`"));
                return None;
            }
        };
        self.require(gate, format_args!("atomic<{ty}>"), self.range(inner));
        ty.as_sized().map(|(size, scalar)| Type::Atomic(size, scalar))
    }

    fn array(&mut self, id: ExprId, element: ExprId, count: Option<ExprId>) -> Option<Type> {
        let ty = self.ty(element);
        if self[element].value.is_some() {
            self.report.last().note("the type of the elements comes first, as in `array<f32, 4>`");
            self.unknown(count.as_slice());
            return None;
        }
        let count = count.map_or(Count::Runtime, |count| self.count(count, "an array's length"));
        if ty.holds(Contents::NOT_PLAIN | Contents::LATE_SIZE) {
            let why = if ty.holds(Contents::NOT_PLAIN) { "" } else { ", whose size is not constant" };
            self.error(Rule::InvalidType, element, format!("an array cannot hold `{ty}`{why}"));
            return None;
        }
        Some(self.within_limits(Type::array(ty, count), self.range(id)))
    }

    fn buffer(&mut self, size: ExprId) -> Type {
        let count = self.count(size, "a buffer's size");
        let unit = if self.environment.allows(Gate::Enable(Extension::F16)) { 2 } else { 4 };
        if let Some(bytes) = count.value().filter(|bytes| bytes % unit != 0) {
            let problem = format!("a buffer's size must be a multiple of {unit}, but this is {bytes}");
            self.evaluated::<()>(Err(problem), Rule::InvalidArgument, self[size].phase, self.range(size));
        }
        Type::Buffer(count)
    }

    pub(super) fn count(&mut self, id: ExprId, what: &str) -> Count {
        let operand = self.integer(id, what);
        if !self.require_phase(id, Phase::Override, what) {
            return Count::Unknown;
        }
        let value = self.positive(&operand, what);
        if operand.phase == Phase::Const {
            return value.map_or(Count::Unknown, Count::Fixed);
        }
        let name = self.code.without_parentheses(id);
        match (self.code[name].kind, self.code.definition(name)) {
            (ExprKind::Global(global, _), Some(Definition::Item(item))) => {
                Count::of_override((item, None), self.code[global].name.clone(), value)
            }
            _ => Count::of_override((self.report.item, Some(self.range(id).start().into())), "…".into(), value),
        }
    }

    pub(super) fn positive(&mut self, operand: &super::Operand, what: &str) -> Option<u32> {
        let value = operand.int()?;
        let outcome =
            if value > 0 { Ok(value as u32) } else { Err(format!("{what} must be at least 1, but this is {value}")) };
        self.evaluated(outcome, Rule::InvalidArgument, operand.phase, self.range(operand.id))
    }
}
