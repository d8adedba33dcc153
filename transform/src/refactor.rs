//! The refactorings for a cursor or a selection.

use shaderd_analysis::hir::{Declaration, ExprId, ExprKind, StmtKind};
use shaderd_analysis::{Analysis, Item, Name};
use shaderd_syntax::{Fix, TextRange, TextSize};

use crate::edits::*;
use crate::program::Program;
use crate::unit::{Site, Unit};

/// It is safe only if the [`crate::Guard`] admits it.
#[derive(Clone, Debug)]
pub struct Refactoring {
    pub kind: Kind,
    pub fix: Fix,
    /// The name of the declaration at the cursor.
    pub declaration: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Extract,
    Inline,
    Rewrite,
    /// It changes how the function is called, so it is safe only if no other source names that.
    Signature,
}

type Found = Vec<(Kind, Option<Fix>)>;

pub fn refactorings(analysis: Analysis, selection: TextRange) -> Vec<Refactoring> {
    let (program, selection) = (Program::new(analysis), trimmed(analysis.text(), selection));
    let Some(item) = analysis.items_at(selection.start()).next_back() else { return Vec::new() };
    let mut found = in_signature(&program, item, selection);
    for unit in [Unit::head(&program, item), Unit::body(&program, item)].iter().flatten() {
        let Some(range) = selection.checked_sub(unit.start) else { continue };
        let own = [at_expression(unit, range), at_statement(unit, range), at_selection(unit, range)];
        found.extend(own.into_iter().flatten().map(|(kind, fix)| (kind, fix.map(|fix| fix.shifted(unit.start)))));
    }
    let declaration = program.name(item);
    found
        .into_iter()
        .filter_map(|(kind, fix)| Some(Refactoring { kind, fix: fix?, declaration: declaration.cloned() }))
        .collect()
}

fn trimmed(text: &str, range: TextRange) -> TextRange {
    let selected = text[range].trim_start();
    TextRange::at(range.end() - TextSize::of(selected), TextSize::of(selected.trim_end()))
}

fn in_signature(program: &Program, item: Item, selection: TextRange) -> Found {
    let Declaration::Function(function) = &program.analysis.head(item).0.declaration else { return Vec::new() };
    let start = program.analysis.start_of(item);
    let index = function.parameters.iter().position(|it| (it.range + start).contains_range(selection));
    let pairs = [index.and_then(|index| index.checked_sub(1)), index].into_iter().flatten();
    pairs.map(|index| (Kind::Signature, reorder_parameters::exchange(program, item, index))).collect()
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
        (Kind::Rewrite, folded),
        (Kind::Inline, declaration.and_then(|site| inline_variable::inline(unit, site))),
        (Kind::Inline, inline_variable::constant(unit, id)),
        (Kind::Inline, inline_function::inline(unit, call)),
        (Kind::Rewrite, swap_operands::swap(unit, id)),
    ]
}

/// The cursor must be before any block of the statement, and before the value of a declaration.
fn at_statement<'a>(unit: &Unit<'a>, range: TextRange) -> Found {
    let is_at = |site: &&Site| {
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
    let at = |&site: &Site<'a>| {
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
            (Kind::Rewrite, removal.filter(|_| !is_assertion)),
        ]
    };
    unit.sites.iter().filter(is_at).flat_map(at).collect()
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
