//! The paths that lead to other sources: in imports, in includes, and before qualified names.

use shaderd_analysis::{Analysis, Link, Name, Request, Source};
use shaderd_syntax::{DirectiveKind, Import, TextRange, TextSize};

use crate::Access;
use crate::occurrence::Occurrence;
use crate::symbol::Symbol;

/// Text that names a source.
pub struct ModuleLink {
    pub range: TextRange,
    pub target: Source,
}

/// Those of the imports and includes, in the order of the text.
pub fn links(analysis: Analysis) -> Vec<ModuleLink> {
    let mut links = Vec::new();
    let mut add = |range, request| {
        let target = analysis.links().answer(&request).sources().first();
        links.extend(target.map(|&target| ModuleLink { range, target }));
    };
    for (start, directive) in analysis.directives() {
        match &directive.kind {
            DirectiveKind::Include(path) => {
                add(included_range(analysis, directive.range + start, path), Request::Include(path.clone()))
            }
            DirectiveKind::Import(imports) => {
                for import in imports {
                    let module = module_of(analysis, import);
                    let alias = import.alias.as_ref().filter(|_| module.len() == import.path.len());
                    for (_, range) in module.last().into_iter().chain(alias) {
                        add(*range + start, Request::Module(names(module)));
                    }
                }
            }
            _ => {}
        }
    }
    links.sort_by_key(|link| link.range.start());
    links.dedup_by_key(|link| link.range);
    links
}

pub(crate) fn included_range(analysis: Analysis, directive: TextRange, path: &str) -> TextRange {
    let text = &analysis.text()[directive];
    let keyword = text.find(['"', '\'', '<']).or_else(|| text.find("include").map(|at| at + "include".len()));
    let start = keyword.and_then(|after| Some(after + text[after..].find(path)?)).unwrap_or(0);
    TextRange::at(directive.start() + TextSize::of(&text[..start]), TextSize::of(path))
}

pub(crate) fn names(path: &[(Name, TextRange)]) -> Vec<Name> {
    path.iter().map(|(name, _)| name.clone()).collect()
}

/// The part of an import's path that is a module.
pub(crate) fn module_of<'a>(analysis: Analysis, import: &'a Import) -> &'a [(Name, TextRange)] {
    let path = names(&import.path);
    let is_module = *analysis.links().module(&path) != Link::Missing && analysis.imported(&path).is_empty();
    &import.path[..path.len() - usize::from(!is_module)]
}

/// The module whose name the cursor is in or next to.
pub(crate) fn module_at(analysis: Analysis, offset: TextSize) -> Option<ModuleLink> {
    links(analysis).into_iter().find(|link| link.range.contains_inclusive(offset)).or_else(|| {
        let text = analysis.text();
        let range = word_around(text, offset);
        let mut path = qualifier_before(text, range.start());
        path.push(text[range].into());
        let target = *analysis.modules_at(&path).first().filter(|_| text[range.end().into()..].starts_with("::"))?;
        Some(ModuleLink { range, target })
    })
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(crate) fn word_around(text: &str, offset: TextSize) -> TextRange {
    let rest = text[offset.into()..].trim_start_matches(is_in_word);
    TextRange::new(word_start(text, offset), TextSize::of(text) - TextSize::of(rest))
}

pub(crate) fn word_start(text: &str, offset: TextSize) -> TextSize {
    TextSize::of(text[..offset.into()].trim_end_matches(is_in_word))
}

/// `[a, b]`, if the text before `offset` ends in `a::b::`.
pub(crate) fn qualifier_before(text: &str, offset: TextSize) -> Vec<Name> {
    let (mut before, mut qualifier) = (&text[..offset.into()], Vec::new());
    while let Some(rest) = before.strip_suffix("::") {
        before = rest.trim_end_matches(is_in_word);
        qualifier.push(rest[before.len()..].into());
    }
    qualifier.reverse();
    qualifier
}

/// The imported names that touch a range, once for each declaration that they may mean. An alias declares its own name.
pub(crate) fn imported_names(analysis: Analysis, within: TextRange) -> Vec<Occurrence> {
    let mut found = Vec::new();
    for (start, import) in imports(analysis) {
        let written = import.path.last().map(|last| (last.1, Access::Read));
        let words = written.into_iter().chain(import.alias.iter().map(|alias| (alias.1, Access::Declaration)));
        for (range, access) in words.filter(|&(range, _)| within.intersect(range + start).is_some()) {
            let items = analysis.imported(&names(&import.path)).into_iter();
            found.extend(items.map(|it| Occurrence {
                item: None,
                range: range + start,
                symbol: Symbol::Item(it),
                access,
            }));
        }
    }
    found
}

/// Each with what its ranges are relative to.
pub(crate) fn imports<'a>(analysis: Analysis<'a>) -> impl Iterator<Item = (TextSize, &'a Import)> {
    analysis.directives().flat_map(|(start, directive)| {
        let imports = if let DirectiveKind::Import(imports) = &directive.kind { &imports[..] } else { &[] };
        imports.iter().map(move |import| (start, import))
    })
}
