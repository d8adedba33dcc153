//! Places for the refusals to which naga gives none.

use naga::valid::{ModuleInfo, ValidationError};
use naga::{Block, Function, Handle, Module, Scalar, Span, Type, TypeInner};
use rustc_hash::FxHashSet;
use shaderd_syntax::{SyntaxKind, Tree};

/// Types have no span, since naga keeps one of each, and neither have entry points.
pub(crate) fn of_error(error: &ValidationError, module: &Module, text: &str) -> Option<Span> {
    match error {
        ValidationError::Type { handle, .. } => first_use(*handle, module),
        ValidationError::Layouter(error) => first_use(error.ty, module),
        ValidationError::EntryPoint { name, .. } => function_name(name, text),
        _ => None,
    }
}

/// The first function whose body makes a back end fail, found by leaving out the bodies that follow it.
pub(crate) fn of_failure(module: &Module, text: &str, fails: impl Fn(&Module) -> bool) -> Option<Span> {
    let names: Vec<_> = functions(&mut module.clone()).map(|function| function.name.clone()).collect();
    let passes_with = |&bodies: &usize| {
        let mut module = module.clone();
        functions(&mut module).skip(bodies).for_each(|function| function.body = Block::new());
        !fails(&module)
    };
    let first_failing = Vec::from_iter(0..names.len()).partition_point(passes_with);
    function_name(names[first_failing.checked_sub(1)?].as_ref()?, text)
}

/// The first value of it in a function, or else the first variable that holds it.
pub(crate) fn of_scalar(scalar: Scalar, module: &Module, info: &ModuleInfo) -> Span {
    let entry_points = module.entry_points.iter().enumerate().map(|(at, it)| (&it.function, info.get_entry_point(at)));
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle])).chain(entry_points);
    let values = functions.flat_map(|(function, info)| {
        let is_of_it = move |&handle: &Handle<naga::Expression>| {
            info[handle].ty.inner_with(&module.types).scalar() == Some(scalar)
        };
        function.expressions.iter().map(|it| it.0).filter(is_of_it).map(|handle| function.expressions.get_span(handle))
    });
    let mut holders = FxHashSet::default();
    for (handle, ty) in module.types.iter() {
        let holds = match &ty.inner {
            TypeInner::Array { base, .. } => holders.contains(base),
            TypeInner::Struct { members, .. } => members.iter().any(|member| holders.contains(&member.ty)),
            inner => inner.scalar() == Some(scalar),
        };
        if holds {
            holders.insert(handle);
        }
    }
    let globals = module.global_variables.iter().filter(|(_, it)| holders.contains(&it.ty));
    values.chain(globals.map(|(it, _)| module.global_variables.get_span(it))).find(Span::is_defined).unwrap_or_default()
}

fn functions(module: &mut Module) -> impl Iterator<Item = &mut Function> {
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    module.functions.iter_mut().map(|(_, function)| function).chain(entry_points)
}

fn first_use(ty: Handle<Type>, module: &Module) -> Option<Span> {
    let uses = |user: Handle<Type>| match module.types[user].inner {
        TypeInner::Array { base, .. } | TypeInner::BindingArray { base, .. } => ty == user || ty == base,
        _ => ty == user,
    };
    let (globals, constants, functions) = (&module.global_variables, &module.constants, &module.functions);
    let global = globals.fetch_if(|it| uses(it.ty)).map(|it| globals.get_span(it));
    let constant = || constants.fetch_if(|it| uses(it.ty)).map(|it| constants.get_span(it));
    let taker = || functions.fetch_if(|it| it.arguments.iter().any(|it| uses(it.ty))).map(|it| functions.get_span(it));
    global.or_else(constant).or_else(taker)
}

pub(crate) fn function_name(name: &str, text: &str) -> Option<Span> {
    Tree::parse(text).chunks().iter().find_map(|chunk| {
        let found = chunk.node().child(SyntaxKind::FunctionHeader)?.child(SyntaxKind::Name)?.range();
        (&text[found] == name).then(|| Span::new(found.start().into(), found.end().into()))
    })
}
