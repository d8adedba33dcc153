//! The refactorings for a cursor or a selection.

use shaderd_analysis::hir::{ExprId, ExprKind, StmtKind};
use shaderd_analysis::known::Variant;
use shaderd_analysis::{Analysis, Item, Location, Name};
use shaderd_syntax::{Edit, Fix, SyntaxKind as K, TextRange, TextSize, is_hole, tokens};

use crate::branches::{agreed, is_active, respects_directives};
use crate::edits::*;
use crate::many_branches;
use crate::program::Program;
use crate::unit::{Site, Unit};

/// It is safe only if the [`crate::Guard`] admits it.
#[derive(Clone, Debug)]
pub struct Refactoring {
    pub kind: Kind,
    pub fix: Fix,
    /// The name of the declaration at the cursor.
    pub declaration: Option<Name>,
    /// The other declaration that it takes text from, if any.
    pub copied: Option<Location>,
    /// The declarations whose present values it may write out or act on.
    pub rests_on: Vec<Location>,
}

impl Refactoring {
    /// Whether it makes up names, which depend on the `modules` that it was given.
    pub fn coins_names(&self) -> bool {
        let declares = |edit: &Edit| tokens(&edit.text).any(|it| matches!(it.0, K::LetKw | K::VarKw | K::ConstKw));
        self.kind == Kind::Extract || self.kind == Kind::Inline && self.fix.edits.iter().any(declares)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Extract,
    Inline,
    Rewrite,
    /// A rewrite that follows from known values.
    Evaluate,
}

type Found = Vec<(Kind, Option<Fix>)>;

/// No new name is one that one of `modules` declares or defines, since that may include this source.
pub fn refactorings<'a>(analysis: Analysis<'a>, selection: TextRange, modules: &'a [Analysis<'a>]) -> Vec<Refactoring> {
    let (program, selection) = (Program { modules, ..Program::new(analysis) }, trimmed(analysis.text(), selection));
    let Some(item) = analysis.items_at(selection.start()).next_back() else { return Vec::new() };
    let (start, declaration) = (analysis.start_of(item), program.name(item));
    // Statements in a string of their own share their locals with text that we cannot see.
    if declaration.is_some_and(|name| is_hole(name)) {
        return Vec::new();
    }
    let found = match analysis.variants(item) {
        Some(variants) => in_all_variants(&program, &variants, selection - start),
        None => many_branches::refactorings(analysis, item, selection - start, modules).unwrap_or_default(),
    };
    let is_safe = |edit: &Edit| respects_directives(edit, program.directives(item), &analysis.text()[start.into()..]);
    found
        .into_iter()
        .filter(|(_, fix)| fix.edits.iter().all(is_safe))
        .map(|(kind, fix)| {
            let copied = (kind == Kind::Inline).then(|| replaced_name(analysis, item, &fix)).flatten();
            // The type of an array is written with the value of its count.
            let uses_values = kind == Kind::Evaluate || fix.edits.iter().any(|edit| edit.text.contains("array<"));
            let roots = analysis.variants(item).into_iter().flatten().map(|it| it.item).chain([item]);
            let used = uses_values.then(|| analysis.used_by(roots)).into_iter().flatten();
            let rests_on = used.map(|it| place_of(analysis, it)).collect();
            Refactoring { kind, fix: fix.shifted(start), declaration: declaration.cloned(), copied, rests_on }
        })
        .collect()
}

/// The declaration of the name or the call that a fix ends by replacing.
fn replaced_name(analysis: Analysis, item: Item, fix: &Fix) -> Option<Location> {
    let range = fix.edits.last()?.range;
    let named = analysis.codes(item).find_map(|code| code.definition(code.exprs_within(range).next()?)?.item())?;
    Some(place_of(analysis, named))
}

fn place_of(analysis: Analysis, item: Item) -> Location {
    Location { source: analysis.source_of(item), range: analysis.syntax_of(item).0.range() }
}

fn in_all_variants(program: &Program, variants: &[Variant], range: TextRange) -> Vec<(Kind, Fix)> {
    let found: Vec<Option<Vec<(Kind, Fix)>>> =
        variants.iter().map(|it| is_active(it, range).then(|| in_variant(program, it.item, range))).collect();
    let everywhere = |(kind, wanted): &(Kind, Fix)| {
        let mut asked = Vec::new();
        for (variant, own) in variants.iter().zip(&found) {
            // Where the code is there, it must be possible.
            let fix = match own {
                Some(own) => Some(&own.iter().find(|(_, fix)| fix.title == wanted.title)?.1),
                None => None,
            };
            asked.push((variant, fix));
        }
        Some((*kind, agreed(&asked)?))
    };
    found.iter().flatten().next().into_iter().flatten().filter_map(everywhere).collect()
}

/// No two have the same title, by which alone a user could tell them apart.
fn in_variant(program: &Program, item: Item, range: TextRange) -> Vec<(Kind, Fix)> {
    let mut found: Vec<(Kind, Fix)> = Vec::new();
    for unit in [Unit::head(program, item), Unit::body(program, item)].iter().flatten() {
        let own = [at_expression(unit, range), at_statement(unit, range), at_selection(unit, range)];
        for (kind, fix) in own.into_iter().flatten().filter_map(|(kind, fix)| Some((kind, fix?))) {
            if !fix.edits.iter().any(|edit| unit.hides_code(edit.range)) {
                found.retain(|(_, outer)| outer.title != fix.title);
                found.push((kind, fix));
            }
        }
    }
    found
}

fn trimmed(text: &str, range: TextRange) -> TextRange {
    let selected = text[range].trim_start();
    TextRange::at(range.end() - TextSize::of(selected), TextSize::of(selected.trim_end()))
}

fn at_expression<'a>(unit: &'a Unit<'a>, range: TextRange) -> Found {
    let Some(id) = unit.code.expr_ids().find(|&id| unit.range(id).contains_range(range)) else { return Vec::new() };
    let outwards = || [id].into_iter().chain(unit.ancestors(id));
    let is_callee = |&outer: &ExprId| matches!(unit.code[outer].kind, ExprKind::Call(callee, _) if callee == id);
    let call = unit.parent(id).filter(is_callee).unwrap_or(id);
    let folded = match range.is_empty() {
        true => outwards().filter_map(|id| fold::fold(unit, id)).last(),
        false => fold::fold(unit, id),
    };
    let declaration = match unit.code[id].kind {
        ExprKind::Local(local) => unit.sites_within(unit.code[local].range).next(),
        _ => None,
    };
    vec![
        (Kind::Evaluate, folded),
        (Kind::Inline, declaration.and_then(|site| inline_variable::inline(unit, site))),
        (Kind::Inline, inline_variable::constant(unit, id)),
        (Kind::Inline, inline_function::inline(unit, call)),
        (Kind::Rewrite, swap_operands::swap(unit, id)),
    ]
}

/// The cursor must be before any block of the statement, and before the value of a declaration.
pub fn statements_at<'a>(unit: &Unit<'a>, range: TextRange) -> impl Iterator<Item = Site<'a>> {
    let is_at = move |site: &&Site| {
        let end = match &site.statement.kind {
            StmtKind::If { then, .. } => then.range.start(),
            StmtKind::Loop(repeat) => repeat.body.range.start(),
            StmtKind::Switch { selector, .. } => unit.range(*selector).end(),
            StmtKind::Declare(_, binding) => binding.name_range.end(),
            StmtKind::Block(_) => site.statement.range.start(),
            _ => site.statement.range.end(),
        };
        TextRange::new(site.statement.range.start(), end).contains_range(range)
    };
    unit.sites.iter().filter(is_at).copied()
}

fn at_statement<'a>(unit: &Unit<'a>, range: TextRange) -> Found {
    let at = |site: Site<'a>| {
        let is_assertion = matches!(site.statement.kind, StmtKind::ConstAssert(_));
        let removal = constant_condition::decide(unit, site).or_else(|| dead_code::remove(unit, site));
        [
            (Kind::Inline, inline_variable::inline(unit, site)),
            (Kind::Rewrite, tighten::var_to_let(unit, site)),
            (Kind::Rewrite, tighten::let_to_const(unit, site)),
            (Kind::Rewrite, add_type::add(unit, site)),
            (Kind::Rewrite, invert_if::invert(unit, site)),
            (Kind::Rewrite, loops::lower(unit, site)),
            (Kind::Rewrite, loops::raise(unit, site)),
            (Kind::Evaluate, removal.filter(|_| !is_assertion)),
        ]
    };
    statements_at(unit, range).flat_map(at).collect()
}

/// The selection must be just one expression, or whole statements.
fn at_selection(unit: &Unit, range: TextRange) -> Found {
    if let Some(id) = unit.code.expr_ids().find(|&id| unit.range(id) == range && unit.owner(id).is_some()) {
        let fixes = [extract_variable::extract(unit, id), extract_function::expression(unit, id)];
        return fixes.map(|fix| (Kind::Extract, fix)).into();
    }
    let statements = unit.sites_within(range).next().and_then(|first| {
        let (block, start) = first.place.filter(|_| first.statement.range.start() == range.start())?;
        let end = block.statements.iter().position(|last| last.range.end() == range.end())?;
        block.statements.get(start..=end)
    });
    vec![(Kind::Extract, statements.and_then(|statements| extract_function::statements(unit, statements)))]
}
