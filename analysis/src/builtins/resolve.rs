//! Overload resolution.
//!
//! Shapes never convert, so they decide which overload applies. Within it, each scalar variable narrows to the types
//! that all of its arguments convert to, and takes the one of those with the lowest conversion rank.

use smallvec::SmallVec;

use super::pattern::{Class, Element, Overload, Pattern, Size};
use crate::types::{Access, AddressSpace, PointerType, Scalar, ScalarSet, Texture, TextureClass, Type};

const INDEX: ScalarSet = ScalarSet::of(&[Scalar::I32, Scalar::U32]);

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub arguments: &'a [Type],
    /// The type that is constructed, or named in the template list.
    pub explicit: Option<Type>,
    /// Abstract types survive only if every argument is a const-expression.
    pub all_const: bool,
}

pub struct Resolved {
    pub index: usize,
    /// What each argument is converted to.
    pub parameters: SmallVec<[Type; 4]>,
    pub result: Option<Type>,
}

/// How an overload fails to fit a call.
pub struct Mismatch {
    pub overload: &'static Overload,
    /// The arguments that do not fit with those before them, each with a description of what would.
    pub wrong: Vec<Wrong>,
}

pub struct Wrong {
    pub argument: usize,
    pub expected: String,
    /// The argument's type with another scalar, if that would fit.
    pub conversion: Option<Type>,
}

impl Call<'_> {
    pub fn resolve(self, overloads: &'static [Overload]) -> Option<Resolved> {
        overloads.iter().enumerate().find_map(|(index, overload)| {
            if !overload.arity().contains(&self.arguments.len()) {
                return None;
            }
            let mut bindings = self.start(overload)?;
            let pairs = overload.parameters.iter().zip(self.arguments);
            pairs.clone().all(|(parameter, &ty)| bindings.fit(parameter.pattern, ty)).then(|| Resolved {
                index,
                parameters: pairs.map(|(parameter, &ty)| bindings.converted(parameter.pattern, ty)).collect(),
                result: overload.result.and_then(|result| bindings.ty(result)),
            })
        })
    }

    /// The overloads that could give the explicit type, the closest to the call first.
    pub fn mismatches(self, overloads: &'static [Overload]) -> Vec<Mismatch> {
        let mut mismatches: Vec<_> = overloads.iter().filter_map(|overload| self.mismatch(overload)).collect();
        mismatches.sort_by_key(|Mismatch { overload, wrong }| {
            // Authors seldom pass the wrong texture, so it says which overload was meant.
            let cost = |wrong: &Wrong| match self.arguments[wrong.argument] {
                Type::Texture(_) => 10,
                _ => 2 + usize::from(wrong.conversion.is_none()),
            };
            let count = self.arguments.len();
            let miscount = count.abs_diff(count.clamp(*overload.arity().start(), *overload.arity().end()));
            wrong.iter().map(cost).sum::<usize>() + 4 * miscount
        });
        mismatches
    }

    fn mismatch(self, overload: &'static Overload) -> Option<Mismatch> {
        let mut bindings = self.start(overload)?;
        let mut wrong = Vec::new();
        for (argument, (parameter, &ty)) in overload.parameters.iter().zip(self.arguments).enumerate() {
            let before = bindings;
            if !bindings.fit(parameter.pattern, ty) {
                bindings = before;
                let mut others = ScalarSet::STANDARD.concrete().iter().map(|scalar| ty.with_scalar(scalar));
                let conversion = others.find(|&other| before.clone().fit(parameter.pattern, other));
                wrong.push(Wrong { argument, expected: bindings.describe(parameter.pattern), conversion });
            }
        }
        Some(Mismatch { overload, wrong })
    }

    pub(super) fn start(self, overload: &Overload) -> Option<Bindings> {
        let mut bindings = Bindings::new(overload);
        bindings.explicit = self.explicit;
        if !self.all_const {
            bindings.scalars = bindings.scalars.map(ScalarSet::concrete);
            bindings.allows_abstract = false;
        }
        match (self.explicit, overload.result) {
            (Some(ty), Some(result)) if result != Pattern::View => bindings.fit(result, ty).then_some(bindings),
            _ => Some(bindings),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bindings {
    /// What `T` and `U` can still be.
    pub scalars: [ScalarSet; 2],
    /// `N`, `C`, `R` and `K`, or 0 while they are free.
    sizes: [u8; 4],
    pointer: Option<PointerType>,
    explicit: Option<Type>,
    allows_abstract: bool,
}

impl Bindings {
    pub fn new(overload: &Overload) -> Self {
        Self { scalars: overload.variables, sizes: [0; 4], pointer: None, explicit: None, allows_abstract: true }
    }

    #[inline]
    pub(super) fn fit(&mut self, pattern: Pattern, ty: Type) -> bool {
        match (pattern, ty) {
            (Pattern::Sized(size, element), Type::Scalar(scalar)) => {
                self.fit_size(size, 1) && self.fit_element(element, scalar)
            }
            (Pattern::Sized(size, element), Type::Vector(count, scalar)) => {
                self.fit_size(size, count) && self.fit_element(element, scalar)
            }
            (Pattern::Matrix(width, height, element), Type::Matrix { columns, rows, scalar }) => {
                self.fit_size(width, columns) && self.fit_size(height, rows) && self.fit_element(element, scalar)
            }
            (Pattern::Texture(kinds), Type::Texture(texture)) => {
                kinds.iter().any(|(class, dimensions)| class.has(texture) && dimensions.contains(&texture.dimension))
                    && self.fit_element(Element::T, texture.channel())
            }
            (Pattern::Sampler { comparison }, _) => ty == Type::Sampler { comparison },
            (Pattern::Wgpu(special), _) => special.fits(ty),
            (Pattern::Cooperative, Type::Cooperative(matrix)) => {
                *self.explicit.get_or_insert(ty) == ty && self.fit_element(Element::T, matrix.scalar)
            }
            (_, Type::Pointer(pointer)) => self.fit_pointer(pattern, pointer.get()),
            _ => false,
        }
    }

    fn fit_pointer(&mut self, pattern: Pattern, pointer: PointerType) -> bool {
        self.pointer = Some(pointer);
        match (pattern, pointer.pointee) {
            (Pattern::AtomicPointer(wanted), Type::Atomic(size, scalar)) => {
                size == wanted && pointer.access == Access::ReadWrite && self.fit_element(Element::T, scalar)
            }
            (Pattern::RuntimeArrayPointer, pointee) => pointee.is_runtime_array(),
            (Pattern::BufferPointer, Type::Buffer(_)) => true,
            (Pattern::WorkgroupPointer, pointee) => {
                pointer.space == AddressSpace::Workgroup
                    && (pointee.is_constructible() || matches!(pointee, Type::Atomic(..)))
            }
            _ => false,
        }
    }

    fn fit_size(&mut self, size: Size, count: u8) -> bool {
        let variable = match size {
            Size::Fixed(fixed) => return fixed == count,
            _ if count == 1 && size != Size::Each => return false,
            _ => &mut self.sizes[size.variable()],
        };
        if *variable == 0 {
            *variable = count;
        }
        *variable == count
    }

    fn fit_element(&mut self, element: Element, scalar: Scalar) -> bool {
        let remaining = self.options(element).and(scalar.conversions());
        if let Element::T | Element::U = element {
            self.scalars[usize::from(element == Element::U)] = remaining;
        }
        remaining.best().is_some()
    }

    pub fn options(&self, element: Element) -> ScalarSet {
        match element {
            Element::T => self.scalars[0],
            Element::U => self.scalars[1],
            Element::Is(scalar) if self.allows_abstract => ScalarSet::of(&[scalar]),
            Element::Is(scalar) => ScalarSet::of(&[scalar]).concrete(),
            Element::Index => INDEX,
        }
    }

    pub fn size(&self, size: Size) -> Option<u8> {
        match size {
            Size::Fixed(fixed) => Some(fixed),
            _ => Some(self.sizes[size.variable()]).filter(|&size| size != 0),
        }
    }

    fn converted(&self, pattern: Pattern, argument: Type) -> Type {
        match (pattern, argument.scalar()) {
            (Pattern::Sized(_, element) | Pattern::Matrix(.., element), Some(scalar)) if scalar.is_abstract() => {
                self.options(element).best().map_or(argument, |scalar| argument.with_scalar(scalar))
            }
            _ => argument,
        }
    }

    fn ty(&self, pattern: Pattern) -> Option<Type> {
        let each = Pattern::Sized(Size::Each, Element::T);
        Some(match pattern {
            Pattern::Sized(size, element) => Type::sized(self.size(size)?, self.options(element).best()?),
            Pattern::Matrix(columns, rows, element) => Type::Matrix {
                columns: self.size(columns)?,
                rows: self.size(rows)?,
                scalar: self.options(element).best()?,
            },
            Pattern::Pointee => match self.pointer?.pointee {
                Type::Atomic(size, scalar) => Type::sized(size, scalar),
                pointee => pointee,
            },
            Pattern::View => Type::pointer(self.pointer?.space, self.explicit?, self.pointer?.access),
            Pattern::Cooperative => self.explicit?,
            Pattern::Wgpu(special) => special.ty()?,
            Pattern::Frexp => Type::frexp(self.ty(each)?),
            Pattern::Modf => Type::modf(self.ty(each)?),
            Pattern::ExchangeResult => Type::exchange_result(Type::Scalar(self.scalars[0].best()?)),
            _ => return None,
        })
    }
}

impl Size {
    fn variable(self) -> usize {
        match self {
            Self::C => 1,
            Self::R => 2,
            Self::K => 3,
            _ => 0,
        }
    }
}

impl Class {
    fn has(self, texture: Texture) -> bool {
        match texture.class {
            TextureClass::Sampled(_) => self == Self::Sampled,
            TextureClass::Multisampled(_) => self == Self::Multisampled,
            TextureClass::Depth => self == Self::Depth,
            TextureClass::DepthMultisampled => self == Self::DepthMultisampled,
            TextureClass::External => self == Self::External,
            TextureClass::Storage(_, access) => match self {
                Self::Readable => access != Access::Write,
                Self::Writable => access != Access::Read,
                Self::Atomic => access == Access::Atomic,
                _ => self == Self::Storage,
            },
        }
    }
}
