//! Sources that import each other by name.

use shaderd_analysis::{Diagnostic, Flags, Link, Links, Location, Options, Request, Source, Workspace};
use shaderd_compile::Module;
use shaderd_syntax::FlagValue;

pub struct Fixture {
    pub workspace: Workspace,
    /// The first is the root.
    pub sources: Vec<Source>,
}

impl Fixture {
    /// A module's name is the last segment of its path.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let mut workspace = Workspace::default();
        let sources: Vec<_> = files.iter().map(|file| workspace.add(file.1.into(), Options::default())).collect();
        let named = |name: &str| files.iter().position(|file| file.0 == name).map(|index| sources[index]);
        for &source in &sources {
            let answer = |request: &Request| {
                let link = match request {
                    Request::Module(path) => Link::Module(vec![named(path.last()?)?]),
                    Request::Include(path) => Link::Pasted(named(path)?),
                };
                Some((request.clone(), link))
            };
            let answers = workspace.requests(source).iter().filter_map(answer).collect();
            workspace.set_links(source, Links { answers, ..Links::default() });
        }
        Self { workspace, sources }
    }

    pub fn module(&mut self, flags: &[&str]) -> Result<Module<'_>, Vec<Diagnostic>> {
        let flag = |text: &&str| {
            let (name, value) = text.split_once('=').unwrap_or((text, "true"));
            (name.into(), FlagValue::parse(value).unwrap())
        };
        Module::new(self.workspace.analyze(self.sources[0]), &flags.iter().map(flag).collect::<Flags>())
    }

    /// The linked text; or each error, with the text of its place and of its related places.
    pub fn link(&mut self, flags: &[&str]) -> String {
        let errors = match self.module(flags) {
            Ok(module) => return module.linked.code.text().into(),
            Err(errors) => errors,
        };
        let describe = |error: &Diagnostic| {
            assert_eq!(error.location.source, self.sources[0]);
            let places = [error.location].into_iter().chain(error.related.iter().map(|related| related.location));
            format!("{:?}: {}\n", places.map(|place| self.text(place)).collect::<Vec<_>>(), error.message)
        };
        errors.iter().map(describe).collect()
    }

    pub fn text(&self, location: Location) -> &str {
        &self.workspace.text(location.source)[location.range]
    }
}
