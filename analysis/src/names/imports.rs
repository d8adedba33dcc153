//! Imports and includes that lead nowhere.

use rustc_hash::FxHashSet;
use shaderd_syntax::words::closest;

use super::{imported, scope};
use crate::inputs::Db;
use crate::order::mentions;
use crate::outline::HOST_CONSTANTS;
use crate::{Link, Name, Source};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ImportProblem {
    pub path: Vec<Name>,
    /// Whether the module is there, so that only the last segment is wrong.
    pub has_module: bool,
    pub suggestion: Option<Name>,
    /// A broken import that nothing uses does no harm.
    pub is_used: bool,
}

#[salsa::tracked(returns(deref))]
pub(crate) fn broken_imports(db: &dyn Db, source: Source) -> Vec<ImportProblem> {
    let links = source.links(db);
    let imports =
        source.outline(db).imports.iter().flat_map(|(name, imports)| imports.iter().map(move |it| (name, &it.value)));
    let mut broken = imports
        .filter(|&(name, path)| match &path[..] {
            [module @ .., _] if name == "*" => !links.leads_somewhere(module),
            _ => path[0] != HOST_CONSTANTS && !links.leads_somewhere(path) && imported(db, source, path).is_empty(),
        })
        .peekable();
    if broken.peek().is_none() {
        return Vec::new();
    }
    let paths = source.decls(db).iter().flat_map(|&decl| mentions(db, decl));
    let declared = &scope(db, source).names;
    let used: FxHashSet<&str> =
        paths.filter(|path| !declared.contains_key(*path)).filter_map(|path| path.split("::").next()).collect();
    let problem = |(name, path): (&Name, &Vec<Name>)| {
        let modules =
            if let Link::Module(modules) = links.module(&path[..path.len() - 1]) { &modules[..] } else { &[] };
        let names = modules.iter().flat_map(|&module| scope(db, module).names.keys().map(Name::as_str));
        ImportProblem {
            path: path.clone(),
            has_module: !modules.is_empty(),
            suggestion: closest(&path[path.len() - 1], names).map(Name::new),
            // One name alone may be meant as an include, whose uses do not name it.
            is_used: name == "*" || path.len() == 1 || used.contains(name.as_str()),
        }
    };
    broken.map(problem).collect()
}
