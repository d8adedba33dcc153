//! The names that a shader may need another file to declare, told from its text alone.

use rustc_hash::FxHashSet;
use shaderd_host::declared_names;
use shaderd_syntax::{DirectiveKind, Name, Tree, declarations, declared_module, mentions};

pub(super) struct Needs {
    pub wanted: FxHashSet<Name>,
    /// Those that it declares outside any function.
    pub own: FxHashSet<Name>,
}

impl Needs {
    /// A file that misses one gets a false error, so any word counts. But a module has a way to ask for names, and sharing
    /// its namespace with a neighbour would hide its mistakes. There only a name counts that nothing else explains.
    pub fn of(text: &str) -> Self {
        let (own, imported) = (declared_names(text).into_iter().map(Name::new).collect(), imported_names(text));
        if imported.is_empty() && declared_module(text).is_none() {
            let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
            return Self { wanted: words.map(Name::new).collect(), own };
        }
        let explained: FxHashSet<_> = declarations(text).map(Name::new).chain(imported).collect();
        let unqualified = mentions(text).filter(|path| path.len() == 1).flatten();
        Self { wanted: unqualified.filter(|name| !explained.contains(name)).collect(), own }
    }
}

fn imported_names(text: &str) -> Vec<Name> {
    let tree = Tree::parse(text);
    let directives = tree.chunks().iter().flat_map(|chunk| &chunk.markup).flat_map(|markup| &markup.directives);
    let imports =
        directives.flat_map(|it| if let DirectiveKind::Import(imports) = &it.kind { &imports[..] } else { &[] });
    // One name alone may be meant as an include.
    imports.filter(|import| import.path.len() > 1).map(|import| import.name().clone()).collect()
}
