//! Overloads and their patterns in words.

use super::pattern::{Class, Element, Overload, Parameter, Pattern, Size};
use super::resolve::Bindings;
use crate::types::{Component, Dimension, Scalar, ScalarSet};
use crate::words::listed;

impl Overload {
    /// Such as `mix(a: vecN<T>, b: vecN<T>, t: T) -> vecN<T>`.
    pub fn signature(&self, name: &str) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(|parameter| self.parameter_label(parameter)).collect();
        let result = self.result.map(|result| format!(" -> {}", Bindings::new(self).spell(result))).unwrap_or_default();
        format!("{name}({}){result}", parameters.join(", "))
    }

    /// One parameter, as [`Self::signature`] writes it.
    fn parameter_label(&self, parameter: &Parameter) -> String {
        let label = format!("{}: {}", parameter.name, Bindings::new(self).spell(parameter.pattern));
        if parameter.optional { format!("[{label}]") } else { label }
    }

    /// What the variables of the signature stand for, such as `T is f32 or f16`. Empty if that says nothing.
    pub fn constraints(&self) -> String {
        let described =
            ["T", "U"].into_iter().zip(self.variables).filter(|&(_, set)| set != ScalarSet::ANY && only(set).is_none());
        let clauses: Vec<_> =
            described.map(|(name, set)| format!("{name} is {}", spelled(set).replace('`', ""))).collect();
        clauses.join("; ")
    }
}

/// The one scalar of a set that an author can write, if there is just one.
fn only(set: ScalarSet) -> Option<Scalar> {
    let set = if set.iter().count() == 1 { set } else { set.and(ScalarSet::STANDARD).concrete() };
    set.best().filter(|_| set.iter().count() == 1)
}

fn spelled(set: ScalarSet) -> String {
    let standard = set.and(ScalarSet::STANDARD);
    listed(if standard.best().is_some() { standard } else { set }.concrete().iter(), "or")
}

impl Bindings {
    /// A pattern as a phrase of a message, as far as the arguments so far have decided it.
    pub(super) fn describe(&self, pattern: Pattern) -> String {
        let (size, element) = match pattern {
            Pattern::Sized(size, element) => (size, element),
            Pattern::AtomicPointer(1) => return "a pointer to a writable `atomic<i32>` or `atomic<u32>`".into(),
            Pattern::RuntimeArrayPointer => return "a pointer to a runtime-sized array".into(),
            Pattern::BufferPointer => return "a pointer to a `buffer`".into(),
            Pattern::WorkgroupPointer => {
                return "a pointer to a value of fixed size in the `workgroup` address space".into();
            }
            _ => return format!("`{}`", self.spell(pattern)),
        };
        let options = self.options(element);
        match self.size(size) {
            Some(_) if only(options).is_some() => format!("`{}`", self.spell(pattern)),
            Some(1) => spelled(options),
            Some(size) => format!("a `vec{size}` of {}", spelled(options)),
            None if size == Size::Each => format!("a scalar or vector of {}", spelled(options)),
            None => format!("a vector of {}", spelled(options)),
        }
    }

    pub(super) fn spell(&self, pattern: Pattern) -> String {
        let t = self.element(Element::T);
        match pattern {
            Pattern::Sized(size, element) => match self.size(size) {
                Some(1) => self.element(element),
                None if size == Size::Each => format!("{} | vecN{}", self.element(element), self.component(element)),
                _ => format!("vec{}{}", self.dimension(size), self.component(element)),
            },
            Pattern::Matrix(columns, rows, element) => {
                format!("mat{}x{}{}", self.dimension(columns), self.dimension(rows), self.component(element))
            }
            Pattern::Texture(kinds) => {
                let names = kinds.iter().flat_map(|&(class, dimensions)| dimensions.iter().map(move |&d| (class, d)));
                names.map(|(class, dimension)| texture(class, dimension, &t)).collect::<Vec<_>>().join(" | ")
            }
            Pattern::Sampler { comparison } => crate::Type::Sampler { comparison }.to_string(),
            Pattern::AtomicPointer(1) => format!("ptr<AS, atomic<{t}>, read_write>"),
            Pattern::AtomicPointer(_) => "ptr<storage, atomic<vec2u>, read_write>".into(),
            Pattern::RuntimeArrayPointer => "ptr<AS, array<E>, AM>".into(),
            Pattern::BufferPointer => "ptr<AS, buffer, AM>".into(),
            Pattern::WorkgroupPointer => "ptr<workgroup, T>".into(),
            Pattern::Cooperative => format!("coop_matNxN<{t}, R>"),
            Pattern::Wgpu(special) => special.spell(),
            Pattern::Pointee => "T".into(),
            Pattern::View => "ptr<AS, T, AM>".into(),
            Pattern::Frexp => "{ fract, exp }".into(),
            Pattern::Modf => "{ fract, whole }".into(),
            Pattern::ExchangeResult => "{ old_value, exchanged }".into(),
        }
    }

    fn dimension(&self, size: Size) -> String {
        self.size(size).map_or_else(|| format!("{size:?}"), |size| size.to_string())
    }

    fn element(&self, element: Element) -> String {
        match (only(self.options(element)), element) {
            (Some(scalar), _) => scalar.to_string(),
            (_, Element::Index) => "i32 | u32".into(),
            _ => format!("{element:?}"),
        }
    }

    fn component(&self, element: Element) -> String {
        only(self.options(element)).map_or_else(|| format!("<{}>", self.element(element)), |s| Component(s).to_string())
    }
}

fn texture(class: Class, dimension: Dimension, channel: &str) -> String {
    let dimension = dimension.suffix();
    match class {
        Class::Sampled => format!("texture_{dimension}<{channel}>"),
        Class::Multisampled => format!("texture_multisampled_{dimension}<{channel}>"),
        Class::Depth => format!("texture_depth_{dimension}"),
        Class::DepthMultisampled => format!("texture_depth_multisampled_{dimension}"),
        Class::External => "texture_external".into(),
        Class::Storage => format!("texture_storage_{dimension}<F, AM>"),
        Class::Atomic => format!("texture_storage_{dimension}<F, atomic>"),
        Class::Readable => format!("texture_storage_{dimension}<F, read | read_write>"),
        Class::Writable => format!("texture_storage_{dimension}<F, write | read_write>"),
    }
}
