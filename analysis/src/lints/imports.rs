//! Imports that nothing uses.

use rustc_hash::FxHashSet;
use shaderd_syntax::{Chunk, Directive, DirectiveKind, Edit, Fix, Import, SyntaxKind, TextRange, TextSize};

use super::is_excused;
use crate::borrowing::shares_names;
use crate::inputs::Db;
use crate::names::{is_open, pasted};
use crate::order::mentioned_paths;
use crate::{Analysis, Diagnostic, Link, Location, Name, Rule, Source};

/// By the names that they bind.
#[salsa::tracked(returns(deref))]
fn unused(db: &dyn Db, source: Source) -> Vec<Name> {
    let (outline, links) = (source.outline(db), source.links(db));
    // Text that shares the namespace may use them.
    let is_shared = || pasted(db, source).len() > 1 || shares_names(db, source) || is_open(db, source);
    if outline.imports.is_empty() || is_shared() || !outline.macros.is_empty() {
        return Vec::new();
    }
    let in_code = source.decls(db).iter().flat_map(|&decl| mentioned_paths(db, decl)).flat_map(|path| path.split("::"));
    let in_imports = outline.imports.values().flatten().filter(|it| it.value.len() > 1).map(|it| it.value[0].as_str());
    let used: FxHashSet<&str> = in_code.chain(in_imports).collect();
    let unused = outline.imports.iter().filter(|&(name, imports)| {
        // One name alone may be meant as an include.
        let binds_a_name =
            imports.iter().all(|it| it.value.len() > 1 && !matches!(links.module(&it.value), Link::Pasted(_)));
        binds_a_name && name != "*" && !is_excused(name) && !used.contains(name.as_str())
    });
    unused.map(|(name, _)| name.clone()).collect()
}

impl Analysis<'_> {
    pub(super) fn unused_imports(self) -> Vec<Diagnostic> {
        let (source, unused, mut diagnostics) = (self.source(), unused(self.db, self.source()), Vec::new());
        // A module that only imports is there to pass those names on.
        for chunk in self.tree().chunks().iter().filter(|_| !unused.is_empty() && !source.decls(self.db).is_empty()) {
            for directive in chunk.markup.iter().flat_map(|markup| &markup.directives) {
                let DirectiveKind::Import(imports) = &directive.kind else { continue };
                let written = &self.text()
                    [if chunk.kind() == SyntaxKind::Import { chunk.range() } else { directive.range + chunk.start }];
                if written.split("import").next().is_some_and(|before| before.contains("pub")) {
                    continue;
                }
                for import in imports.iter().filter(|import| unused.binary_search(import.name()).is_ok()) {
                    let last = import.path[import.path.len() - 1].1;
                    let range = import.alias.as_ref().map_or(last, |alias| last.cover(alias.1)) + chunk.start;
                    let removed = self.import_range(chunk, directive, imports, range);
                    let fix = removed.map(|it| {
                        Fix::new(format!("Remove the import of `{}`", import.name()), [Edit::replace(it, "")])
                    });
                    let message = format!("`{}` is imported, but never used", import.name());
                    diagnostics.push(Diagnostic {
                        fix,
                        ..Diagnostic::new(Rule::UnusedImport, Location { source, range }, message)
                    });
                }
            }
        }
        diagnostics
    }

    /// What has to go with the name at `range`, where that is plain to see.
    fn import_range(
        self,
        chunk: &Chunk,
        directive: &Directive,
        imports: &[Import],
        range: TextRange,
    ) -> Option<TextRange> {
        let (text, whole) = (self.text(), directive.range + chunk.start);
        if imports.len() == 1 {
            return match chunk.kind() {
                SyntaxKind::Import => (chunk.markup.as_ref()?.directives.len() == 1).then_some(chunk.range()),
                _ => Some(TextRange::at(whole.start(), TextSize::of(text[whole].trim_end()))),
            };
        }
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        let before = text[..range.start().into()].trim_end_matches(is_in_path);
        let (start, after) = (TextSize::of(before), text[range.end().into()..].trim_start());
        let offset = |rest: &str| TextSize::of(&**text) - TextSize::of(rest);
        match (before.trim_end().chars().next_back()?, after.strip_prefix(',')) {
            _ if !text[whole].contains('{') || text[whole].contains('/') => None,
            ('{' | ',', Some(rest)) => Some(TextRange::new(start, offset(rest.trim_start_matches(' ')))),
            (',', None) if after.starts_with('}') => {
                Some(TextRange::new(TextSize::of(before.trim_end()) - TextSize::of(','), range.end()))
            }
            _ => None,
        }
    }
}
