//! What other files need to know of a shader, found without parsing it.

use shaderd_analysis::{Name, Request};
use shaderd_syntax::declared_module;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Header {
    /// From `#define_import_path`.
    pub module: Option<Vec<Name>>,
    /// The directives that may paste another file.
    pub includes: Vec<Request>,
}

impl Header {
    pub fn of(text: &str) -> Self {
        if !text.contains('#') {
            return Self::default();
        }
        Self { module: declared_module(text), includes: text.lines().filter_map(include).collect() }
    }
}

fn include(line: &str) -> Option<Request> {
    let directive = line.trim_start_matches('\u{feff}').trim_start().strip_prefix('#')?.trim_start();
    let imported = directive.strip_prefix("import");
    let rest = imported.or(directive.strip_prefix("include"))?.trim_start();
    let target = match rest.strip_prefix(['<', '"', '\'']) {
        Some(delimited) => delimited.split(['>', '"', '\'']).next()?,
        None => rest.split([' ', '\t', ';']).next()?,
    };
    match imported {
        Some(_) if rest.starts_with('"') || target.contains(':') => None,
        Some(_) if !rest.starts_with('<') => Some(Request::Module(vec![target.into()])),
        _ => Some(Request::Include(target.into())),
    }
}
