//! Paths, and the names of other modules together with the import that they need.

use rustc_hash::FxHashSet;
use shaderd_analysis::{Analysis, HOST_CONSTANTS, Name, Source};
use shaderd_syntax::{DirectiveKind, Edit, Encoding, Style, SyntaxKind as K, TextRange, TextSize, tokens};

use super::candidates::{Collector, Nearness};
use crate::cursor::token_before;
use crate::matching::matches;
use crate::paths::{qualifier_before, word_start};
use crate::symbol::Symbol;
use crate::{Kind, supplied};

/// An import or an include that is being typed.
pub(super) enum Unfinished {
    /// With the segments before the cursor.
    Import(Vec<Name>),
    Include,
    /// Any other place in one, or in another directive.
    Nothing,
}

impl Unfinished {
    /// With where the text that a completion replaces starts.
    pub fn at(analysis: Analysis, offset: TextSize) -> Option<(Self, TextSize)> {
        let text = analysis.text();
        let (path, token) = token_before(analysis, TextSize::of(text[..offset.into()].trim_end()))?;
        let start = word_start(text, offset);
        let from = |begin: TextSize| text.get(begin.into()..start.into()).unwrap_or_default();
        let list = match (path[0].kind(), token.kind()) {
            (_, K::Directive) if offset <= token.range().end() => {
                let typed = &text[TextRange::new(token.range().start(), offset)];
                let word = typed.trim_start_matches(['#', ' ', '\t']);
                let opener = if word.starts_with("include") { &['"', '\'', '<'][..] } else { &['<'] };
                if let Some((_, file)) =
                    typed.split_once(opener).filter(|_| word.starts_with('i') && !word.starts_with("if"))
                {
                    let is_closed = file.contains(['"', '\'', '>']);
                    return Some((if is_closed { Self::Nothing } else { Self::Include }, offset - TextSize::of(file)));
                }
                from(offset - TextSize::of(word)).strip_prefix("import")
            }
            (K::Import, kind) if kind != K::Semicolon => Some(from(path[0].range().start()).split_once("import")?.1),
            _ => return None,
        };
        Some((list.and_then(open_path).map_or(Self::Nothing, Self::Import), start))
    }
}

/// The segments that the next name in an import list would follow, if a name can come there.
fn open_path(list: &str) -> Option<Vec<Name>> {
    let (mut path, mut braces, mut awaits_name) = (Vec::<Name>::new(), Vec::new(), true);
    let mut end = TextSize::new(0);
    for (kind, range) in tokens(list) {
        // A quoted path is one segment, whatever tokens it is made of.
        let quoted = list[range.start().into()..].strip_prefix('"').and_then(|rest| rest.find('"'));
        match kind {
            _ if range.start() < end => continue,
            K::LBrace => braces.push(path.len()),
            K::RBrace => _ = braces.pop(),
            K::Comma => path.truncate(braces.last().copied().unwrap_or(0)),
            K::ColonColon => {}
            _ => {
                end = quoted.map_or(range.end(), |length| range.start() + TextSize::new(length as u32 + 2));
                path.push(list[TextRange::new(range.start(), end)].into());
            }
        }
        awaits_name = matches!(kind, K::LBrace | K::Comma | K::ColonColon);
    }
    awaits_name.then_some(path)
}

impl Collector<'_> {
    pub fn continue_directive(&mut self, unfinished: &Unfinished, start: TextSize) {
        match unfinished {
            Unfinished::Import(path) => {
                self.submodules(path, start);
                for (name, symbol) in self.declared_at(path) {
                    self.add(&name, symbol.kind(self.analysis), Some(symbol), Nearness::Module);
                }
            }
            Unfinished::Include => self
                .analysis
                .links()
                .catalog
                .files
                .iter()
                .for_each(|file| _ = self.add(file, Kind::Module, None, Nearness::Module)),
            Unfinished::Nothing => {}
        }
    }

    /// Offers what can follow the `::` before `start`, if there is one.
    pub fn continue_path(&mut self, start: TextSize) -> bool {
        let mut path = qualifier_before(self.analysis.text(), start);
        let Some(first) = path.first() else { return false };
        if let Some(imported) = self.analysis.import_of(first) {
            path.splice(..1, imported.iter().cloned());
        }
        self.submodules(&path, start);
        self.declared_at(&path).into_iter().for_each(|(name, symbol)| self.symbol(&name, symbol, Nearness::Module));
        true
    }

    /// What can follow a path, other than a declaration.
    fn submodules(&mut self, path: &[Name], start: TextSize) {
        if path == [HOST_CONSTANTS] {
            let names = supplied::names(self.analysis, start);
            names.iter().for_each(|name| _ = self.add(name, Kind::Const, None, Nearness::Module));
        }
        let catalog = &self.analysis.links().catalog;
        let mut next: FxHashSet<_> =
            catalog.modules.iter().filter_map(|(module, _)| module.strip_prefix(path)?.first()).collect();
        next.extend(catalog.shared.iter().filter(|_| path.is_empty()));
        next.into_iter().for_each(|name| _ = self.add(name, Kind::Module, None, Nearness::Module));
    }

    fn declared_at(&self, path: &[Name]) -> Vec<(Name, Symbol)> {
        let links = self.analysis.links();
        let listed = links.catalog.modules.iter().find(|(module, _)| module == path).map(|(_, source)| source);
        links.module(path).sources().first().or(listed).map_or_else(Vec::new, |&module| self.declared_in(module))
    }

    fn declared_in(&self, module: Source) -> Vec<(Name, Symbol)> {
        let matching = self.analysis.declared_in(module, |name| matches(self.prefix, name).is_some());
        matching.map(|(name, item)| (name.clone(), Symbol::Item(item))).collect()
    }

    /// The names of other modules that pass `test` and would hide nothing. They wait for a first letter.
    pub fn importable(&mut self, is_taken: impl Fn(&Name) -> bool, test: impl Fn(Symbol) -> bool) {
        let (analysis, mut seen) = (self.analysis, FxHashSet::default());
        let catalog = &analysis.links().catalog;
        self.is_open_ended |= !catalog.modules.is_empty();
        if self.prefix.is_empty() {
            return;
        }
        let place = std::cell::LazyCell::new(|| place_for_import(analysis));
        for (path, module) in catalog.modules.iter().filter(|(_, module)| seen.insert(*module)) {
            for (name, symbol) in self.declared_in(*module) {
                if is_taken(&name) || analysis.resolve(&name).item().is_some() || !test(symbol) {
                    continue;
                }
                let module = path.join("::");
                let line = if catalog.is_wesl {
                    format!("import {module}::{name};")
                } else {
                    format!("#import {module}::{name}")
                };
                let edit = Edit::insert(
                    *place,
                    if *place == analysis.text().start() { line + "\n" } else { format!("\n{line}") },
                );
                let first = self.found.len();
                self.symbol(&name, symbol, Nearness::Elsewhere);
                self.found[first..].iter_mut().for_each(|(_, it)| it.import = Some((module.clone(), edit.clone())));
            }
        }
    }
}

/// The end of the line of the last import that is under no condition, or of the module's name; or else the start.
fn place_for_import(analysis: Analysis) -> TextSize {
    let (text, mut depth, mut last) = (analysis.text(), 0, None);
    for (start, directive) in analysis.directives() {
        match directive.kind {
            DirectiveKind::If(..) | DirectiveKind::Else(Style::Attribute, _) => depth += 1,
            DirectiveKind::End(_) => depth -= 1,
            DirectiveKind::Import(_) if depth == 0 => last = Some(directive.range.end() + start),
            DirectiveKind::Module(_) => last = last.or(Some(directive.range.end() + start)),
            _ => {}
        }
    }
    last.map_or(text.start(), |end| {
        let line = text.line_range(text.position(end, Encoding::Utf8).line);
        let rest = text[TextRange::new(end, line.end().max(end))].trim_start();
        if rest.is_empty() || rest.starts_with("//") { line.end() } else { end }
    })
}
