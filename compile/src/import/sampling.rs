//! naga forgets `centroid` and `sample` where no interpolation is written beside them.

use naga::{Binding, Interpolation, Module, Sampling, TypeInner};

/// An input or an output of a stage.
pub(super) struct Varying<'a> {
    pub entry: &'a str,
    pub name: Option<&'a str>,
    pub is_input: bool,
    pub location: u32,
}

pub(super) fn restore(module: &mut Module, written: impl Fn(Varying) -> Option<Sampling>) {
    for entry in &mut module.entry_points {
        let restore = |binding: &mut Option<Binding>, name: Option<&str>, is_input| {
            if let Some(Binding::Location {
                location, interpolation: Some(Interpolation::Perspective), sampling, ..
            }) = binding
            {
                *sampling = written(Varying { entry: &entry.name, name, is_input, location: *location }).or(*sampling);
            }
        };
        entry.function.arguments.iter_mut().for_each(|it| restore(&mut it.binding, it.name.as_deref(), true));
        let Some(result) = &entry.function.result else { continue };
        let mut outputs = module.types[result.ty].clone();
        if let TypeInner::Struct { members, .. } = &mut outputs.inner {
            members.iter_mut().for_each(|it| restore(&mut it.binding, it.name.as_deref(), false));
        }
        if outputs != module.types[result.ty] {
            module.types.replace(result.ty, outputs);
        }
    }
}
