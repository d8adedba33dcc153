//! One test in a process of its own, since any other workspace would keep the entries that it expects to go.

use std::panic::catch_unwind;

use shaderd_analysis::check::Signature;
use shaderd_analysis::predeclared::{Meaning, Predeclared};
use shaderd_analysis::{Options, Source, Type, Workspace, free_unused};

fn workspace(text: &str) -> (Workspace, Source, Vec<Type>) {
    let mut workspace = Workspace::default();
    let source = workspace.add(text.into(), Options::default());
    let analysis = workspace.analyze(source);
    let types = analysis.items().filter_map(|item| match analysis.head(item).1.signature {
        Signature::Type(ty) => Some(ty),
        _ => None,
    });
    let types = types.collect();
    (workspace, source, types)
}

/// Each that has been freed is a `-`.
fn shown(types: &[Type]) -> String {
    types.iter().map(|ty| catch_unwind(|| ty.to_string()).unwrap_or("-".into())).collect::<Vec<_>>().join("; ")
}

#[test]
fn types_last_as_long_as_a_workspace_that_uses_them() {
    let (mut old, source, old_types) = workspace(
        "alias Shared = array<f32, 7>; struct S { a: f32 } alias A = array<S, 2>; alias P = ptr<private, S>;",
    );
    let snapshot = old.analyze(source).snapshot();
    let (new, _, new_types) = workspace("alias Shared = array<f32, 7>; struct T { b: Shared }");

    drop(old);
    free_unused();
    assert_eq!(shown(&old_types), "array<f32, 7>; S; array<S, 2>; ptr<private, S>");

    drop(snapshot);
    free_unused();
    assert_eq!(shown(&old_types), "array<f32, 7>; -; -; -");
    assert_eq!(shown(&new_types), "array<f32, 7>; T");

    // Enough to take every slot that was freed.
    let many: String = (10..2000).map(|count| format!("alias A{count} = array<u32, {count}>;")).collect();
    let (last, _, last_types) = workspace(&many);
    assert_eq!(shown(&old_types), "array<f32, 7>; -; -; -");
    assert!(!last_types.iter().any(|ty| old_types.contains(ty)));

    drop((new, last));
    free_unused();
    assert_eq!(shown(&new_types), "-; -");
    let Meaning::Type(ray) = Predeclared::find("RayDesc").unwrap().meaning else { panic!("it is a type") };
    assert_eq!(shown(&[ray]), "RayDesc");
}
