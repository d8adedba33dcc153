//! The names that a shader may need another file to declare, told from its text alone.

use rustc_hash::FxHashSet;
use shaderd_analysis::{Name, Options, Request, Workspace};
use shaderd_host::declared_names;
use shaderd_syntax::declared_module;

pub(super) struct Needs {
    pub wanted: FxHashSet<Name>,
    /// Those that it declares outside any function.
    pub own: FxHashSet<Name>,
}

impl Needs {
    /// A file that misses one gets a false error, and may be a template that does not parse, so any word counts. But a
    /// module has a way to ask for names, and sharing its namespace with a neighbour would hide its mistakes.
    pub fn of(text: &str) -> Self {
        let words = || text.split(|it: char| !it.is_alphanumeric() && it != '_').map(Name::new).collect();
        let wanted = text.contains("import").then(|| free_in_module(text)).flatten().unwrap_or_else(words);
        Self { wanted, own: declared_names(text).into_iter().map(Name::new).collect() }
    }
}

/// Those that its code uses, and that are neither locals nor imported. Nothing if the text is no module.
fn free_in_module(text: &str) -> Option<FxHashSet<Name>> {
    let mut workspace = Workspace::default();
    let source = workspace.add(text.into(), Options::default());
    let is_import = |request: &Request| matches!(request, Request::Module(path) if path.len() > 1);
    (declared_module(text).is_some() || workspace.requests(source).iter().any(is_import)).then(|| {
        let analysis = workspace.analyze(source);
        let globals = analysis.items().flat_map(|item| analysis.codes(item)).flat_map(|code| &code.globals);
        globals.map(|global| global.path.clone()).filter(|path| analysis.import_of(path).is_none()).collect()
    })
}
