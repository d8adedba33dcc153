//! The edits that keep a source's imports leading where they did, when files move.

use rustc_hash::FxHashMap;
use shaderd_analysis::{Analysis, Link, Name, Request};
use shaderd_syntax::{DirectiveKind, Edit, Import, SyntaxKind as K, TextRange, TextSize, tokens};

use crate::paths::{included_range, module_of, names};

/// `respell` gives what a request has to become, if it has to change. The edits are in the order of the text.
pub fn follow(analysis: Analysis, mut respell: impl FnMut(&Request, &Link) -> Option<Request>) -> Vec<Edit> {
    let answers = analysis.links().answers.iter();
    let changed: FxHashMap<_, _> =
        answers.filter_map(|(old, link)| Some((old, respell(old, link).filter(|new| new != old)?))).collect();
    let respelt = |request: Request| changed.get(&request).cloned();
    let moved = |path: &[Name]| match respelt(Request::Module(path.to_vec()))? {
        Request::Module(new) => Some(new),
        Request::Include(_) => None,
    };
    let moved_folder = |folder: &[Name]| new_folder(analysis, folder, &moved);
    let (mut edits, mut statements) = (Vec::new(), Vec::new());
    for (start, directive) in analysis.directives() {
        let range = directive.range + start;
        match &directive.kind {
            DirectiveKind::Include(path)
                if let Some(Request::Include(new)) = respelt(Request::Include(path.clone())) =>
            {
                edits.push(Edit::replace(included_range(analysis, range, path), new));
            }
            DirectiveKind::Import(imports) => {
                let moves: Vec<_> = imports
                    .iter()
                    .map(|import| Move::new(analysis, import, &moved, moved_folder(&names(&import.path))))
                    .collect();
                let in_place: Option<Vec<_>> = moves.iter().map(|it| it.in_place(analysis, start, &moves)).collect();
                edits.extend(
                    in_place.map_or_else(|| Vec::from_iter(rewritten(analysis, range, &moves)), |it| it.concat()),
                );
                statements.push(range);
            }
            _ => {}
        }
    }
    let in_code = qualifiers(analysis.text())
        .into_iter()
        .filter(|(range, _)| !statements.iter().any(|it| it.contains_range(*range)));
    for (range, written) in in_code {
        let path = match analysis.import_of(&written[0]) {
            // The import keeps its name.
            Some(imported) if written.len() == 1 || moved_folder(imported).is_some() => continue,
            Some(imported) => [imported, &written[1..]].concat(),
            None => written,
        };
        edits.extend(moved(&path).map(|new| Edit::replace(range, new.join("::"))));
    }
    edits.sort_by_key(|edit| edit.range.start());
    edits.dedup();
    edits
}

/// The new path of a folder, if all the modules that are used in it move together.
fn new_folder(analysis: Analysis, folder: &[Name], moved: &impl Fn(&[Name]) -> Option<Vec<Name>>) -> Option<Vec<Name>> {
    let from_here = analysis.links().answers.range(Request::Module(folder.to_vec())..);
    let inside = from_here.map_while(|(request, link)| match request {
        Request::Module(path) if path.starts_with(folder) => Some((path, link)),
        _ => None,
    });
    let mut places = inside.filter(|(_, link)| **link != Link::Missing).map(|(path, _)| {
        let rest = Some(&path[folder.len()..]).filter(|rest| !rest.is_empty())?;
        Some(moved(path)?.strip_suffix(rest)?.to_vec())
    });
    let first = places.next()?;
    first.clone().filter(|new| new.len() > 1 && places.all(|other| other == first))
}

/// The `a::b` of each `a::b::c`.
fn qualifiers(text: &str) -> Vec<(TextRange, Vec<Name>)> {
    let tokens: Vec<_> = tokens(text).collect();
    let paths = tokens.chunk_by(|a, b| matches!((a.0, b.0), (K::Ident, K::ColonColon) | (K::ColonColon, K::Ident)));
    let qualifier = |path: &[(K, TextRange)]| {
        let mut words: Vec<_> = path.iter().filter(|token| token.0 == K::Ident).map(|token| token.1).collect();
        words.pop();
        Some((words.first()?.cover(*words.last()?), words.iter().map(|&word| text[word].into()).collect()))
    };
    paths.filter_map(qualifier).collect()
}

/// An import, with where its module was and now is.
struct Move<'a> {
    import: &'a Import,
    old: &'a [(Name, TextRange)],
    new: Vec<Name>,
    /// The name that a renamed module has to keep in the importer.
    kept_name: Option<&'a Name>,
}

impl<'a> Move<'a> {
    fn new(
        analysis: Analysis,
        import: &'a Import,
        moved: &impl Fn(&[Name]) -> Option<Vec<Name>>,
        folder: Option<Vec<Name>>,
    ) -> Self {
        let old = if folder.is_some() { &import.path } else { module_of(analysis, import) };
        let new = folder.or_else(|| moved(&names(old))).unwrap_or_else(|| names(old));
        let is_renamed = old.len() == import.path.len() && old.len() > 1 && new.last() != Some(import.name());
        Self { import, old, new, kept_name: (is_renamed && import.alias.is_none()).then(|| import.name()) }
    }

    /// Nothing if the segments that change have a brace between them, or lead to another module too.
    fn in_place(&self, analysis: Analysis, start: TextSize, all: &[Self]) -> Option<Vec<Edit>> {
        if names(self.old) == self.new {
            return Some(Vec::new());
        }
        let shared = self.old.iter().zip(&self.new).take_while(|(old, new)| old.0 == **new).count();
        let kept = shared.min(self.old.len().min(self.new.len()) - 1);
        let range = self.old[kept].1.cover(self.old[self.old.len() - 1].1) + start;
        let mut sharers = all.iter().filter(|other| other.import.path.contains(&self.old[kept]));
        let is_free = sharers.all(|other| other.old == self.old) && !analysis.text()[range].contains('{');
        let alias = self.kept_name.map(|name| format!(" as {name}")).unwrap_or_default();
        is_free.then(|| vec![Edit::replace(range, self.new[kept..].join("::") + &alias)])
    }

    fn spelt(&self) -> String {
        let alias = self.import.alias.as_ref().map(|(name, _)| name).or(self.kept_name);
        let path = [self.new.clone(), names(&self.import.path[self.old.len()..])].concat().join("::");
        alias.map_or(path.clone(), |alias| format!("{path} as {alias}"))
    }
}

/// One statement for each name, with the attributes that the whole had. Its comments go first.
fn rewritten(analysis: Analysis, range: TextRange, moves: &[Move]) -> Option<Edit> {
    let text = &analysis.text()[range];
    let opening = text.split_inclusive("import").next().unwrap_or_default();
    let closing = if opening.starts_with('#') { "" } else { ";" };
    let (list, mut end) = (&text[opening.len()..], TextSize::new(0));
    let gaps = tokens(list)
        .map(|(_, token)| list[TextRange::new(std::mem::replace(&mut end, token.end()), token.start())].trim());
    let mut lines: Vec<_> = gaps.filter(|gap| !gap.is_empty()).map(String::from).collect();
    lines.extend(Some(list[end.into()..].trim()).filter(|gap| !gap.is_empty()).map(String::from));
    let mut paths: Vec<_> = moves.iter().map(Move::spelt).collect();
    // A second `@else` or `@elif` would be a branch of its own.
    if tokens(opening).any(|(_, token)| matches!(&opening[token], "else" | "elif")) {
        paths = vec![joined(&paths)?];
    }
    lines.extend(paths.iter().map(|path| format!("{opening} {path}{closing}")));
    Some(Edit::replace(range, lines.join("\n")))
}

/// As one list. Nothing if they start differently, since a list can hold no `super`.
fn joined(paths: &[String]) -> Option<String> {
    let rest = paths[0].trim_start_matches("super::");
    let start = Some(&paths[0][..paths[0].len() - rest.len()]).filter(|it| !it.is_empty());
    let start = start.or(paths[0].split_inclusive("::").next())?;
    let rests = paths.iter().map(|path| path.strip_prefix(start).filter(|rest| !rest.starts_with("super::")));
    Some(format!("{start}{{{}}}", rests.collect::<Option<Vec<_>>>()?.join(", ")))
}
