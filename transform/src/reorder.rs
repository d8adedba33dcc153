//! Exchanges two parameters of a function, and the arguments of each call of it in any source.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::hir::{Declaration, ExprId, ExprKind, Field};
use shaderd_analysis::{Analysis, Definition, Item, Name, Source, Target};
use shaderd_syntax::{DirectiveKind, Edit, SyntaxKind, TextRange, TextSize, tokens};

use crate::effects::Effects;
use crate::program::Program;
use crate::splice::{Snippet, fix, sorted};
use crate::unit::Unit;

pub struct Reordering {
    pub title: String,
    pub function: Name,
    /// For each source that changes, its edits in order.
    pub edits: Vec<(Source, Vec<Edit>)>,
}

/// The function and its parameters, and the place of each that could change places with the next.
fn pairs_at(analysis: Analysis<'_>, selection: TextRange) -> Option<(Item, &[Field], Vec<usize>)> {
    let item = analysis.items_at(selection.start()).next_back()?;
    let Declaration::Function(function) = &analysis.head(item).0.declaration else { return None };
    let (parameters, start) = (&function.parameters[..], analysis.start_of(item));
    let index = parameters.iter().position(|it| (it.range + start).contains_range(selection))?;
    Some((item, parameters, (index.saturating_sub(1)..=index).filter(|first| first + 1 < parameters.len()).collect()))
}

/// Whether [`reorderings`] may find any, which it takes no search to tell.
pub fn may_reorder(analysis: Analysis, selection: TextRange) -> bool {
    pairs_at(analysis, selection).is_some_and(|(_, _, pairs)| !pairs.is_empty())
}

/// `modules` must hold every source that could call the function at `selection`.
pub fn reorderings(analysis: Analysis, selection: TextRange, modules: &[Analysis]) -> Vec<Reordering> {
    let Some((function, parameters, pairs)) = pairs_at(analysis, selection) else { return Vec::new() };
    let program = Program::new(analysis);
    let reordering = |index: usize| {
        let (head, [first, second]) = (Unit::head(&program, function)?, [index, index + 1].map(|it| &parameters[it]));
        // A condition before them could give them other places.
        let before = TextRange::new(analysis.head(function).0.name_range.start(), second.range.end());
        // Another branch may have another head for the same body.
        let whole = &head.text[..analysis.chunk_of(analysis.decl_of(function)).1.range().len().into()];
        let heads = tokens(whole).filter(|&(kind, _)| kind == SyntaxKind::FnKw).count();
        let is_fixed =
            heads > 1 || analysis.is_virtual(function) || whole[..before.end().into()].contains("override fn");
        if is_fixed || program.has_directive(function, before) || is_commented(&head, before) {
            return None;
        }
        let edit = |place: &Field, other: &Field| Edit::replace(place.range + head.start, &head.text[other.range]);
        let (mut edits, name) = (Vec::new(), program.name(function)?);
        for &module in modules {
            let mut own = Search { program: &Program::new(module), function, name, index }.edits()?;
            if module.source() == analysis.source() {
                own.extend([edit(first, second), edit(second, first)]);
            }
            if !own.is_empty() {
                edits.push((module.source(), sorted(own)));
            }
        }
        Some(Reordering {
            title: format!("Move `{}` after `{}`, in all calls too", first.name, second.name),
            function: name.clone(),
            edits,
        })
    };
    pairs.into_iter().filter_map(reordering).collect()
}

/// Whether a list has a comment up to, or just after, the element that ends `start`. It would stay on the wrong one.
fn is_commented(unit: &Unit, start: TextRange) -> bool {
    let rest = unit.text[start.end().into()..].trim_start_matches(|it: char| it == ',' || it.is_whitespace());
    unit.has_comment(start) || rest.starts_with("//") || rest.starts_with("/*")
}

/// The calls in one source.
struct Search<'a> {
    program: &'a Program<'a>,
    function: Item,
    name: &'a Name,
    index: usize,
}

impl Search<'_> {
    /// Nothing if a call cannot be changed, or if something may be a call under flags that were not looked at.
    fn edits(&self) -> Option<Vec<Edit>> {
        let analysis = self.program.analysis;
        let (decl, mut names) = (analysis.decl_of(self.function), FxHashSet::from_iter([self.name]));
        let (mut edits, mut understood) = (FxHashMap::<TextSize, Edit>::default(), FxHashSet::default());
        let links = analysis.links();
        // Without the name, it could know the function only under another, from an import.
        let is_apart = !analysis.text().contains(self.name.as_str())
            && links.answers.is_empty()
            && links.preludes.is_empty()
            && links.contexts.is_empty();
        for item in analysis.items().filter(|_| !is_apart) {
            let Some(code) = analysis.codes(item).nth(1) else { continue };
            let mut is_caller = false;
            for global in &code.globals {
                let scopes = [analysis.source()].into_iter().chain(links.contexts.iter().copied());
                let mut meanings = scopes.flat_map(|scope| analysis.candidates(scope, &global.path));
                if meanings.clone().any(|it| it.target == Target::Decl(decl)) {
                    if meanings.any(|it| it.target != Target::Decl(decl)) {
                        return None;
                    }
                    names.insert(&global.name);
                    is_caller = true;
                }
            }
            let is_known =
                |&id: &ExprId| matches!(code.definition(id), Some(Definition::Item(_) | Definition::Predeclared(_)));
            let words = code.expr_ids().filter(is_known).filter_map(|id| code.word(id));
            let start = analysis.start_of(item);
            understood.extend(words.filter(|(word, _)| names.contains(word)).map(|(_, range)| range.start() + start));
            if is_caller {
                let unit = Unit::body(self.program, item)?;
                let own = fix("", self.in_caller(&unit)?).shifted(unit.start).edits;
                edits.extend(own.into_iter().map(|edit| (edit.range.start(), edit)));
            }
        }
        names.iter().all(|name| !self.may_hide_call(name, &understood)).then(|| edits.into_values().collect())
    }

    /// Whether a name is called where analysis has not looked, is in a macro, or is overridden.
    fn may_hide_call(&self, name: &str, understood: &FxHashSet<TextSize>) -> bool {
        let (analysis, text) = (self.program.analysis, self.program.analysis.text());
        let is_in_macro = |kind: &DirectiveKind| matches!(kind, DirectiveKind::Define(_, body) if tokens(body).any(|(_, word)| &body[word] == name));
        if !text.contains(name) {
            return false;
        }
        let words: Vec<_> = tokens(text).collect();
        let is_hidden = |three: &[(SyntaxKind, TextRange)]| {
            let [(before, _), (_, word), (after, _)] = *three else { return false };
            &text[word] == name
                && after == SyntaxKind::LParen
                && before != SyntaxKind::FnKw
                && !understood.contains(&word.start())
        };
        words.windows(3).any(is_hidden) || analysis.directives().any(|(_, directive)| is_in_macro(&directive.kind))
    }

    fn in_caller(&self, unit: &Unit) -> Option<Vec<Edit>> {
        let (analysis, mut edits) = (self.program.analysis, Vec::<Edit>::new());
        for id in unit.code.expr_ids() {
            let (ExprKind::Call(callee, _), Some((function, arguments))) = (unit.code[id].kind, unit.call(id)) else {
                continue;
            };
            if analysis.decl_of(function) != analysis.decl_of(self.function) {
                continue;
            }
            let &[left, right] = arguments.get(self.index..self.index + 2)? else { return None };
            let before = unit.range(callee).cover(unit.range(right));
            if !self.commute(unit, left, right)
                || self.program.has_directive(unit.item, before)
                || unit.hides_code(before)
                || is_commented(unit, before)
            {
                return None;
            }
            // A call may be among the arguments of another.
            let [first, second] = [left, right].map(|argument| {
                let inner = edits.extract_if(.., |edit| unit.range(argument).contains_range(edit.range));
                Snippet { text: unit.rewritten(unit.range(argument), inner), ..unit.snippet(argument) }
            });
            edits.extend([unit.substitute(left, &second), unit.substitute(right, &first)]);
        }
        Some(edits)
    }

    /// Among branches, a local may be another variable under other flags.
    fn commute(&self, unit: &Unit, left: ExprId, right: ExprId) -> bool {
        let [first, second] = [left, right].map(|argument| unit.effects(argument));
        let may_meet = |writer: &Effects, other: ExprId| {
            !writer.writes.is_empty()
                && unit.code.subtree(other).any(|it| matches!(unit.code[it].kind, ExprKind::Local(_)))
        };
        first.commutes_with(&second)
            && !(self.program.analysis.has_branches(unit.item) && (may_meet(&first, right) || may_meet(&second, left)))
    }
}
