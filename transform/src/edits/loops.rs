//! Lowers a `for` or a `while` to a `loop` with a conditional `break`, and back.

use shaderd_analysis::hir::{BindingKind, Loop, Stmt, StmtKind};
use shaderd_syntax::{Fix, TextRange};

use crate::splice::{braced, dedented, fix};
use crate::unit::{Site, Unit};

fn is_plain(unit: &Unit, site: Site) -> bool {
    unit.text[site.statement.range].starts_with("loop")
}

fn without_semicolon<'a>(unit: &Unit<'a>, statement: &Stmt) -> &'a str {
    unit.text[statement.range].trim_end_matches(';')
}

/// Whether the update names something that the body declares, which `continuing` sees and a `for` does not.
fn is_entangled(unit: &Unit, repeat: &Loop, update: &Stmt) -> bool {
    let mut words = unit.code.exprs_within(update.range).filter_map(|id| unit.code.word(id));
    words.any(|(word, _)| {
        let declares =
            |it: &Stmt| matches!(it.kind, StmtKind::Declare(Some(local), _) if unit.code[local].name == *word);
        repeat.body.statements.iter().any(declares)
    })
}

pub fn lower(unit: &Unit, site: Site) -> Option<Fix> {
    let (repeat, range, step) = (site.as_loop()?, site.statement.range, unit.step());
    let header = TextRange::new(range.start(), repeat.body.range.start());
    if is_plain(unit, site) || unit.has_attribute(range) || unit.has_comment(header) {
        return None;
    }
    let mut lines = Vec::new();
    if let Some(condition) = repeat.condition {
        lines.push(format!("if {} {{ break; }}", unit.negated(condition)?));
    }
    lines.push(dedented(&unit.text[unit.inside(&repeat.body)?]));
    if let Some(update) = &repeat.continuing {
        if is_entangled(unit, repeat, update) {
            return None;
        }
        lines.push(format!("continuing {{ {}; }}", without_semicolon(unit, update)));
    }
    let mut text = format!("loop {}", braced(&lines.join("\n"), step));
    if let Some(init) = &repeat.init {
        text = braced(&format!("{};\n{text}", without_semicolon(unit, init)), step);
    }
    Some(fix("Change to `loop`", [unit.replace_lines(range, &text)]))
}

pub fn raise(unit: &Unit, site: Site) -> Option<Fix> {
    let (repeat, mut range) = (site.as_loop().filter(|_| is_plain(unit, site))?, site.statement.range);
    let (test, inside) = (repeat.body.statements.first()?, unit.inside(&repeat.body)?);
    let StmtKind::If { condition, then, otherwise: None } = &test.kind else { return None };
    let [Stmt { kind: StmtKind::Break, .. }] = then.statements[..] else { return None };
    if unit.has_comment(TextRange::new(range.start(), test.range.end())) || unit.has_attribute(test.range) {
        return None;
    }
    let (condition, mut end) = (unit.negated(*condition)?, inside.end());
    let (keyword, header) = match &repeat.continuing {
        None => ("while", condition),
        Some(continuing) => {
            let StmtKind::Block(block) = &continuing.kind else { return None };
            let [update] = &block.statements[..] else { return None };
            end = continuing.range.start();
            let is_simple =
                matches!(update.kind, StmtKind::Assign { .. } | StmtKind::Increment(..) | StmtKind::Call(_));
            if !is_simple || is_entangled(unit, repeat, update) || unit.has_comment(TextRange::new(end, range.end())) {
                return None;
            }
            let init = site.previous().filter(|previous| is_counter(unit, previous, range));
            range = init.map_or(range, |init| init.range.cover(range));
            let init = init.map_or("", |init| without_semicolon(unit, init));
            ("for", format!("({init}; {condition}; {})", without_semicolon(unit, update)))
        }
    };
    let body = braced(&dedented(&unit.text[TextRange::new(test.range.end(), end)]), unit.step());
    Some(fix(format!("Change to `{keyword}`"), [unit.replace_lines(range, &format!("{keyword} {header} {body}"))]))
}

/// Whether a statement declares a variable that only the loop after it uses.
fn is_counter(unit: &Unit, statement: &Stmt, repeat: TextRange) -> bool {
    let StmtKind::Declare(Some(local), binding) = &statement.kind else { return false };
    binding.kind == BindingKind::Var
        && unit.all_uses(*local).is_some_and(|uses| uses.iter().all(|&used| repeat.contains_range(unit.range(used))))
        && !unit.has_comment(TextRange::new(statement.range.start(), repeat.start()))
}
