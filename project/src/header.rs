//! What other files need to know of a shader, found without parsing it.

use std::collections::BTreeSet;
use std::path::Path;

use shaderd_analysis::{Name, Request};
use shaderd_syntax::{declared_module, directive_lines};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Header {
    /// From `#define_import_path`.
    pub module: Option<Vec<Name>>,
    /// The directives that may paste another file.
    pub includes: Vec<Request>,
    /// The words that may name a module that it uses: those beside a `::`, and those in a quoted import.
    pub modules: BTreeSet<Name>,
}

impl Header {
    pub fn of(text: &str) -> Self {
        let includes = directive_lines(text).filter_map(include).collect();
        Self { module: declared_module(text), includes, modules: modules(text) }
    }

    /// Whether an edit of these lines can change it.
    pub fn is_in(lines: &str) -> bool {
        lines.contains("::") || lines.contains("import \"") || directive_lines(lines).next().is_some()
    }

    /// Whether both say the same, if of the modules that they use only those in `files` count.
    pub fn agrees<'a>(&self, other: &Self, files: impl Iterator<Item = &'a Path>) -> bool {
        let is_used_alike = |name: String| self.modules.contains(&*name) == other.modules.contains(&*name);
        (&self.module, &self.includes) == (&other.module, &other.includes)
            && (self.modules == other.modules || files.flat_map(module_names).all(is_used_alike))
    }

    /// The names, without extension, of the files that it may import or paste.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        let pasted = self.includes.iter().flat_map(|request| {
            let written = match request {
                Request::Module(path) => path[0].as_str(),
                Request::Include(path) => path.rsplit(['/', '\\']).next().unwrap_or(path),
            };
            [written, written.rsplit_once('.').map_or(written, |(stem, _)| stem)]
        });
        pasted.chain(self.modules.iter().map(Name::as_str))
    }
}

/// The words by which a path may lead to the module in a file.
pub(crate) fn module_names(file: &Path) -> Vec<String> {
    let [stem, folder] = [file.file_stem(), file.parent().and_then(Path::file_name)]
        .map(|name| name.unwrap_or_default().to_string_lossy().into_owned());
    if matches!(&*stem, "mod" | "lib" | "package") { vec![folder, "package".into()] } else { vec![stem] }
}

fn modules(text: &str) -> BTreeSet<Name> {
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_' && c != '-';
    let find = |word| memchr::memmem::find_iter(text.as_bytes(), word);
    let in_paths =
        find("::").flat_map(|at| [text[..at].rsplit(ends_word).next(), text[at + 2..].split(ends_word).next()]);
    let quoted = find("import \"").filter_map(|at| text[at..].split('"').nth(1));
    in_paths.flatten().chain(quoted.flat_map(|path| path.split(ends_word))).map(Name::new).collect()
}

fn include(line: &str) -> Option<Request> {
    let directive = line.strip_prefix('#')?.trim_start();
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
