//! Refactorings in a function whose branches combine in too many ways to try them all.
//!
//! These look at nothing but their own statement, so they need only that its names mean the same in every branch.

use rustc_hash::FxHashSet;
use shaderd_analysis::hir::{ExprId, StmtKind};
use shaderd_analysis::{Analysis, Definition, Item, Name};
use shaderd_syntax::{Fix, TextRange, TextSize, declarations};

use crate::edits::{add_type, extract_variable, invert_if, swap_operands};
use crate::program::Program;
use crate::refactor::{Kind, statements_at};
use crate::unit::{Site, Unit};

/// `range` and the fixes are relative to the declaration.
pub fn refactorings<'a>(
    analysis: Analysis<'a>,
    item: Item,
    range: TextRange,
    modules: &'a [Analysis<'a>],
) -> Option<Vec<(Kind, Fix)>> {
    let contested = Some((item, contested_names(analysis, item)));
    let program = Program { contested, modules, ..Program::new(analysis) };
    let (unit, mut found) = (Unit::body(&program, item)?, Vec::new());
    let is_clear =
        |id: ExprId| unit.owner(id).is_some_and(|site| is_clear(&unit, site, unit.range(unit.outermost(id))));
    if let Some(id) = unit.code.expr_ids().find(|&id| unit.range(id).contains_range(range)).filter(|&id| is_clear(id)) {
        let extracted = (unit.range(id) == range).then(|| extract_variable::extract(&unit, id)).flatten();
        found.extend([(Kind::Rewrite, swap_operands::swap(&unit, id)), (Kind::Extract, extracted)]);
    }
    for site in statements_at(&unit, range) {
        found.push(match &site.statement.kind {
            &StmtKind::If { condition, .. } if is_clear(condition) => (Kind::Rewrite, invert_if::invert(&unit, site)),
            StmtKind::Declare(_, it) if it.initializer.is_some_and(is_clear) => {
                (Kind::Rewrite, add_type::add(&unit, site))
            }
            _ => continue,
        });
    }
    // A branch may hold one of the braces that an edit goes by.
    let is_whole =
        |fix: &Fix| fix.edits.iter().all(|it| !program.has_directive(item, it.range) && !unit.hides_code(it.range));
    Some(found.into_iter().filter_map(|(kind, fix)| Some((kind, fix.filter(is_whole)?))).collect())
}

/// Those that are declared twice, or that mean something outside the function too.
fn contested_names(analysis: Analysis, item: Item) -> FxHashSet<Name> {
    let (source, chunk) = analysis.chunk_of(analysis.decl_of(item));
    let text = &analysis.text_of(source)[chunk.range()];
    let mut seen = FxHashSet::default();
    let is_contested = |name: &Name| !seen.insert(name.clone()) || analysis.resolve(name) != Definition::Unresolved;
    declarations(text).map(Name::from).filter(is_contested).collect()
}

/// Whether a statement is the same under all flags, up to the `;` or `{` after one of its expressions.
fn is_clear(unit: &Unit, site: Site, expression: TextRange) -> bool {
    let rest = unit.text[expression.end().into()..].split([';', '{']).next().unwrap_or_default();
    let header = TextRange::new(site.statement.range.start(), expression.end() + TextSize::of(rest));
    !unit.program.has_directive(unit.item, header) && unit.code.exprs_within(header).all(|id| unit.is_steady(id))
}
