//! Hints and hover for code that runs with the shader: the values that are known, and how often loops repeat.

use shaderd_analysis::check::Role;
use shaderd_analysis::hir::{ExprId, ExprKind, StmtKind};
use shaderd_analysis::known::{Iterations, Known, Shown};
use shaderd_analysis::{Analysis, Constant, Definition, Type};
use shaderd_syntax::{TextRange, TextSize};

use crate::Documentation;
use crate::hints::{Hint, HintKind, Hints};
use crate::unit::Unit;
use crate::value::{MOST_CHARACTERS, hexadecimal, override_caveat, shortened};

/// A value that the compiler does not fold.
pub(crate) struct KnownValue {
    /// Such as `= 4i` or `≈ 0.1f`.
    pub equation: String,
    /// What qualifies it.
    pub caveats: Vec<String>,
    pub bits: Option<String>,
    rests_on_override: bool,
}

impl KnownValue {
    pub fn of(unit: Unit, id: ExprId) -> Option<Self> {
        if unit.block.is_none() || unit.checked[id].value.is_some() {
            return None;
        }
        Some(Self::new(unit.analysis, unit.analysis.knowledge(unit.item).value(id)?))
    }

    fn new(analysis: Analysis, Shown { fact: (ty, known), rests_on_override }: Shown<(Type, Known)>) -> Self {
        let constant = Constant { ty, value: &known.value };
        let rounding =
            (!known.is_exact()).then(|| format!("A GPU may round it differently, by up to {:.0e}.", known.error));
        let caveats =
            rounding.into_iter().chain(rests_on_override.then(|| override_caveat(analysis).1.into())).collect();
        let equation = format!("{} {}", if known.is_exact() { '=' } else { '≈' }, shortened(constant, MOST_CHARACTERS));
        Self { equation, caveats, bits: hexadecimal(constant), rests_on_override }
    }

    /// For a hover.
    pub fn notes(self, heading: &str) -> Vec<String> {
        let value = format!("{heading}: `{}`", self.equation.trim_start_matches("= "));
        [value].into_iter().chain(self.bits).chain(self.caveats).collect()
    }
}

/// Adds the hints of a body that are in `range`. A value replaces those of the constants that went into it.
pub(crate) fn add_hints(unit: Unit, range: TextRange, settings: Hints, hints: &mut Vec<Hint>) {
    let Unit { analysis, code, start, .. } = unit;
    if unit.block.is_none_or(|block| (block.range + start).intersect(range).is_none()) {
        return;
    }
    let (knowledge, mut added, mut covered) = (analysis.knowledge(unit.item), Vec::new(), Vec::<TextRange>::new());
    let mut add = |offset, whole: &str, rests_on_override: bool, notes: Vec<String>| {
        let mut label = shortened(whole, settings.max_length);
        let code = if label == whole { "" } else { whole.trim_start_matches("= ") };
        let tooltip =
            (!code.is_empty() || !notes.is_empty()).then(|| Documentation { notes, ..Documentation::of(code.into()) });
        if rests_on_override {
            label.extend([" ", override_caveat(analysis).0]);
        }
        added.push(Hint { offset, kind: HintKind::Value, label, tooltip });
    };
    let mut subjects = if settings.known_values { subjects(unit) } else { Vec::new() };
    subjects.retain(|&id| range.contains_inclusive(unit.range(id).end()) && unit.checked[id].value.is_none());
    subjects.sort_by_key(|&id| (code[id].range.start(), std::cmp::Reverse(id)));
    for id in subjects {
        if covered.last().is_none_or(|outer| !outer.contains_range(unit.range(id)))
            && let Some(value) = knowledge.value(id).map(|shown| KnownValue::new(analysis, shown))
        {
            covered.push(unit.range(id));
            add(unit.range(id).end(), &value.equation, value.rests_on_override, value.caveats);
        }
    }
    for statement in unit.statements().filter(|_| settings.iterations) {
        if let StmtKind::Loop(repeat) = &statement.kind
            && let offset = start + repeat.body.range.start() + TextSize::of('{')
            && range.contains_inclusive(offset)
            && let Some(Shown { fact, rests_on_override }) = knowledge.iterations(statement)
        {
            let label = match fact {
                Iterations::Exactly(1) => "1 iteration".into(),
                Iterations::AtMost(1) => "at most 1 iteration".into(),
                Iterations::Exactly(count) => format!("{count} iterations"),
                Iterations::AtMost(count) => format!("at most {count} iterations"),
                Iterations::Endless => "never ends".into(),
            };
            add(
                offset,
                &label,
                rests_on_override,
                rests_on_override.then(|| override_caveat(analysis).1.into()).into_iter().collect(),
            );
        }
    }
    hints.retain(|hint| {
        let outer = covered[..covered.partition_point(|it| it.start() < hint.offset)].last();
        hint.kind != HintKind::Value || outer.is_none_or(|outer| outer.end() < hint.offset)
    });
    hints.append(&mut added);
}

/// The expressions whose values are worth a hint: those that a statement is about, and calls of the user's functions.
fn subjects(unit: Unit) -> Vec<ExprId> {
    let Unit { code, checked, .. } = unit;
    let of_statements = unit.statements().filter_map(|statement| match statement.kind {
        StmtKind::Declare(_, ref binding) => binding.initializer,
        StmtKind::Return(value) => value,
        StmtKind::Assign { value, .. }
        | StmtKind::If { condition: value, .. }
        | StmtKind::Switch { selector: value, .. } => Some(value),
        _ => None,
    });
    let calls = code.expr_ids().filter(|&id| {
        matches!(code[id].kind, ExprKind::Call(callee, _)
            if checked[callee].role == Role::Name && matches!(code.definition(callee), Some(Definition::Item(_))))
    });
    of_statements.chain(calls).collect()
}
