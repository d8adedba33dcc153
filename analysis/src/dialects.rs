//! The diagnostics on a source's markup: imports that lead nowhere, and code that the settings leave out.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_syntax::{
    Directive, DirectiveKind, Encoding, Fix, FlagValue, Import, MAX_DEPTH, TextRange, TextSize, tokens,
};

use crate::conditions::exact_configurations;
use crate::names::{ImportProblem, broken_imports, includes_too_deeply, pasted};
use crate::{Analysis, Diagnostic, Link, Location, Request, Rule, Severity};

impl<'db> Analysis<'db> {
    /// Each directive, with the offset that its ranges are relative to.
    pub fn directives(self) -> impl Iterator<Item = (TextSize, &'db Directive)> {
        let chunks = self.tree().chunks().iter().filter_map(|chunk| Some((chunk.start, chunk.markup.as_ref()?)));
        chunks.flat_map(|(start, markup)| markup.directives.iter().map(move |directive| (start, directive)))
    }

    fn at(self, rule: Rule, range: TextRange, message: String) -> Diagnostic {
        Diagnostic::new(rule, Location { source: self.source(), range }, message)
    }

    pub(crate) fn import_diagnostics(self) -> Vec<Diagnostic> {
        let (source, mut diagnostics) = (self.source(), Vec::new());
        if source.outline(self.db).requests.is_empty() {
            return diagnostics;
        }
        if includes_too_deeply(self.db, source) {
            let first = self.directives().find(|(_, it)| matches!(it.kind, DirectiveKind::Include(_)));
            let range = first.map_or(TextRange::default(), |(start, directive)| directive.range + start);
            diagnostics.push(self.at(Rule::Limit, range, format!("includes nest more than {MAX_DEPTH} levels deep")));
        }
        let problems = broken_imports(self.db, source).iter().rev().map(|problem| (&problem.path, problem));
        let (problems, inactive) = (FxHashMap::from_iter(problems), self.inactive_ranges());
        for (start, directive) in self.directives() {
            if is_within(&inactive, directive.range + start) {
                continue;
            }
            match &directive.kind {
                DirectiveKind::Include(path)
                    if *source.links(self.db).answer(&Request::Include(path.clone())) == Link::Missing =>
                {
                    let message = format!("cannot find the file `{path}`");
                    diagnostics.push(self.at(Rule::UnresolvedImport, directive.range + start, message));
                }
                DirectiveKind::Import(imports) if !problems.is_empty() => {
                    let first = diagnostics.len();
                    for import in imports {
                        let path: Vec<_> = import.path.iter().map(|it| it.0.clone()).collect();
                        let Some(problem) = problems.get(&path) else { continue };
                        let diagnostic = self.broken_import(start, import, problem);
                        // The names in one pair of braces share their missing module.
                        match diagnostics[first..].iter_mut().find(|earlier| earlier.message == diagnostic.message) {
                            Some(earlier) => earlier.severity = earlier.severity.min(diagnostic.severity),
                            None => diagnostics.push(diagnostic),
                        }
                    }
                }
                _ => {}
            }
        }
        diagnostics
    }

    fn broken_import(self, start: TextSize, import: &Import, problem: &ImportProblem) -> Diagnostic {
        let (last, module) = (&import.path[import.path.len() - 1], &problem.path[..problem.path.len() - 1]);
        let mut diagnostic = if problem.has_module {
            let hint = problem.suggestion.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            let message = format!("`{}` has no item or module `{}`{hint}", module.join("::"), last.0);
            let fix = problem.suggestion.as_ref().map(|name| Fix::replace(last.1 + start, name));
            Diagnostic { fix, ..self.at(Rule::UnresolvedImport, last.1 + start, message) }
        } else {
            // Only use tells whether the last name is a module, unless it is in a list.
            let before_last = &self.text()[TextRange::new(import.path[0].1.start(), last.1.start()) + start];
            let shares_prefix = before_last.contains('{') || !before_last.trim_end().ends_with("::");
            let shown = if shares_prefix && !module.is_empty() { module } else { &problem.path };
            let range =
                import.path[if shares_prefix { shown.len() - 1 } else { 0 }].1.cover(import.path[shown.len() - 1].1);
            self.at(Rule::UnresolvedImport, range + start, format!("cannot find `{}`", shown.join("::")))
        };
        if !problem.is_used {
            diagnostic.severity = Severity::Warning;
        }
        diagnostic
    }

    /// A macro may stand for any syntax, so nothing is known of a declaration that fails to parse on a line with one.
    /// Nor is it known what a macro names as a member, or what it does with its arguments.
    pub(crate) fn excuse_macros(self, diagnostics: &mut Vec<Diagnostic>) {
        let macros = pasted(self.db, self.source()).iter().flat_map(|part| &part.value.outline(self.db).macros);
        let names: FxHashSet<&str> =
            macros.filter(|it| it.value.1 == FlagValue::Bool(true)).map(|it| it.value.0.as_str()).collect();
        let (text, tree) = (self.text(), self.tree());
        diagnostics.retain(|it| {
            let is_about_a_word = !names.is_empty() && matches!(it.rule, Rule::UnknownMember | Rule::UnresolvedName);
            let mut words = callees_around(text, it.location.range.start()).chain([&text[it.location.range]]);
            !(is_about_a_word && words.any(|word| names.contains(word)))
        });
        let errors = diagnostics.iter().filter(|it| !names.is_empty() && it.rule == Rule::Syntax);
        let lines: FxHashSet<_> =
            errors.map(|it| text.position(it.location.range.start(), Encoding::Utf8).line).collect();
        let has_macro = |&line: &TextRange| {
            !text[line].trim_start().starts_with('#')
                && tokens(&text[line]).any(|(_, word)| names.contains(&text[line][word]))
        };
        let excused = lines.into_iter().map(|line| text.line_range(line)).filter(has_macro);
        let chunks: FxHashSet<usize> = excused.flat_map(|line| tree.chunks_touching(line)).collect();
        if !chunks.is_empty() {
            diagnostics.retain(|it| !tree.chunks_touching(it.location.range).any(|chunk| chunks.contains(&chunk)));
        }
    }

    /// The outermost branches that none of the configurations in the settings has, once `defines` is set.
    pub(crate) fn inactive_ranges(self) -> Vec<TextRange> {
        let mut ranges: Vec<TextRange> = Vec::new();
        let branches = self.source().placement(self.db).branches.iter().filter(|_| self.options().defines.is_some());
        for branch in branches {
            let is_active =
                exact_configurations(self.db, self.source()).iter().any(|it| it.satisfies(&branch.condition));
            if !is_active && ranges.last().is_none_or(|outer| !outer.contains_range(branch.range)) {
                ranges.push(branch.range);
            }
        }
        ranges
    }

    pub(crate) fn inactive_diagnostics(self) -> impl Iterator<Item = Diagnostic> {
        self.inactive_ranges().into_iter().map(move |range| {
            let trimmed = TextRange::at(range.start(), TextSize::of(self.text()[range].trim_end()));
            self.at(Rule::InactiveCode, trimmed, "this code is inactive with the flags in the settings".into())
        })
    }
}

/// `ranges` are in order, and do not overlap.
pub(crate) fn is_within(ranges: &[TextRange], range: TextRange) -> bool {
    ranges.get(ranges.partition_point(|it| it.end() < range.end())).is_some_and(|it| it.contains_range(range))
}

/// The word before each parenthesis that is open at `offset`, and near it.
fn callees_around(text: &str, offset: TextSize) -> impl Iterator<Item = &str> {
    const NEAR: usize = 512;
    let (before, mut closed) = (&text[..offset.into()], 0);
    let statement = before.bytes().enumerate().rev().take(NEAR).take_while(|(_, byte)| !b";{}".contains(byte));
    let open = statement.filter(move |&(_, byte)| {
        let is_open = byte == b'(' && closed == 0;
        closed = (closed + i32::from(byte == b')') - i32::from(byte == b'(')).max(0);
        is_open
    });
    open.filter_map(|(at, _)| before[..at].trim_end().rsplit(|it: char| !it.is_alphanumeric() && it != '_').next())
}
