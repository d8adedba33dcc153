//! What naga evaluates as it compiles, although WGSL leaves it for run time: the `let`s of constants, and the constant
//! components of vectors.

use rustc_hash::FxHashSet;
use shaderd_analysis::check::{Checked, Phase, Role};
use shaderd_analysis::hir::{BinaryOp, Binding, BindingKind, Body, Code, ExprId, ExprKind, LocalId, StmtKind};
use shaderd_analysis::types::Scalar;
use shaderd_analysis::{Constant, Item, ItemKind, Type};
use shaderd_syntax::{Edit, Fix, TextRange};

use super::add_type;
use crate::program::Program;
use crate::splice::fix;
use crate::unit::{Site, Unit};

/// Makes a `const` of each `let` in some functions that rests only on constants and other such `let`s, whatever that
/// changes.
pub fn lets_as_constants(program: &Program, functions: impl Iterator<Item = Item>) -> Fix {
    let (analysis, mut edits) = (program.analysis, Vec::new());
    // The first of them names no other local.
    let has_constant_let = |&item: &Item| {
        analysis.body(item).is_some_and(|(body, checked)| {
            let lets = body.code.locals.iter().filter(|local| local.kind == BindingKind::Let);
            lets.filter_map(|local| local.initializer).any(|value| checked[value].phase == Phase::Const)
        })
    };
    for unit in functions.filter(has_constant_let).filter_map(|item| Unit::body(program, item)) {
        for (site, binding) in constant_lets(&unit) {
            edits.push(Edit::replace(binding.keyword_range + unit.start, "const"));
            edits.extend(add_type::add(&unit, site).into_iter().flat_map(|it| it.shifted(unit.start).edits));
        }
    }
    let mut all = fix("", edits);
    // Conditional code has the same declaration in several items.
    all.edits.dedup_by_key(|edit| edit.range);
    all
}

/// Those that rest only on constants and on each other.
fn constant_lets<'a>(unit: &Unit<'a>) -> Vec<(Site<'a>, &'a Binding)> {
    let (mut is_folded, mut found) = (vec![false; unit.code.locals.len()], Vec::new());
    for (&site, (local, binding)) in unit.sites.iter().filter_map(|site| Some((site, site.as_declaration()?))) {
        let is_constant = |id: ExprId| match unit.code[id].kind {
            ExprKind::Local(named) if is_folded[named.index()] => true,
            ExprKind::Local(_) | ExprKind::Global(..) => {
                unit.checked[id].phase == Phase::Const || unit.checked[id].role == Role::Name
            }
            ExprKind::Call(..) => unit.call(id).is_none() && unit.builtin(id).is_none_or(|it| it.family().is_const),
            _ => true,
        };
        let value = binding.initializer.filter(|_| binding.kind == BindingKind::Let);
        if value.is_some_and(|value| unit.code.subtree(value).all(is_constant)) {
            is_folded[local.index()] = true;
            found.push((site, binding));
        }
    }
    found
}

/// As naga 31 fills in overrides, it can break a function that computes with a constant `let`. A `var` is safe from that.
pub fn shield_lets(program: &Program) -> Vec<Fix> {
    let analysis = program.analysis;
    let has_overrides = analysis.items().any(|item| analysis.label(item).kind == ItemKind::Override);
    let mut fixes = Vec::new();
    for unit in analysis.items().filter(|_| has_overrides).filter_map(|item| Unit::body(program, item)) {
        let is_used = |(local, _): (LocalId, _)| !unit.uses(local).is_empty();
        let exposed = constant_lets(&unit).into_iter().filter(|(site, _)| site.as_declaration().is_some_and(is_used));
        fixes.extend(exposed.map(|(_, binding)| fix("", [Edit::replace(binding.keyword_range + unit.start, "var")])));
    }
    fixes
}

/// The divisors and shift amounts of which one component is a constant that naga refuses, though the whole is not constant.
pub fn bad_components(body: &Body, checked: &Checked) -> Vec<TextRange> {
    let code = &body.code;
    let operations = code.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Binary(operator, _, right) => Some((operator, right)),
        _ => None,
    });
    let assignments = body.block.walk().filter_map(|statement| match statement.kind {
        StmtKind::Assign { operator, value, .. } => Some((operator?, value)),
        _ => None,
    });
    let has_bad_part = |&(operator, right): &(BinaryOp, ExprId)| {
        let is_bad = |part: i64| if operator.is_shift() { part >= 32 } else { part == 0 };
        let is_at_risk = (operator.is_shift() || matches!(operator, BinaryOp::Divide | BinaryOp::Remainder))
            && matches!(checked[right].ty, Type::Vector(_, scalar) if !scalar.is_float());
        let (mut pending, mut seen) = (Vec::from_iter(is_at_risk.then_some(right)), FxHashSet::default());
        while let Some(id) = pending.pop() {
            match (checked[id].constant().filter(|_| checked[id].phase == Phase::Const), code[id].kind) {
                (Some(constant), _) if components(constant).into_iter().any(is_bad) => return true,
                (Some(_), _) => {}
                (_, ExprKind::Paren(inner)) => pending.push(inner),
                (_, ExprKind::Local(it)) if code[it].kind == BindingKind::Let && seen.insert(it) => {
                    pending.extend(code[it].initializer)
                }
                (_, ExprKind::Call(callee, arguments)) if builds_vector(code, checked, id, callee) => {
                    pending.extend(&code[arguments])
                }
                _ => {}
            }
        }
        false
    };
    operations.chain(assignments).filter(has_bad_part).map(|(_, right)| code[right].range).collect()
}

fn builds_vector(code: &Code, checked: &Checked, call: ExprId, callee: ExprId) -> bool {
    let is_constructor =
        checked[callee].role == Role::Type || code.word(callee).is_some_and(|(word, _)| word.starts_with("vec"));
    is_constructor && matches!(checked[call].ty, Type::Vector(..))
}

fn components(constant: Constant) -> Vec<i64> {
    match constant.part_count() {
        0 if constant.ty.scalar().is_some_and(|scalar| !scalar.is_float() && scalar != Scalar::Bool) => {
            vec![constant.value.as_int() as i64]
        }
        count => (0..count).flat_map(|index| components(constant.part(index))).collect(),
    }
}
