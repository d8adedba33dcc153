//! Inlay hints: folded values, inferred types and parameter names, each only where the code does not already say it.

use rustc_hash::FxHashSet;
use shaderd_analysis::check::{Phase, Role, Signature, Typed};
use shaderd_analysis::hir::{Binding, BindingKind, Declaration, ExprId, ExprKind, StmtKind, UnaryOp};
use shaderd_analysis::{Analysis, Type};
use shaderd_syntax::{TextRange, TextSize};

use crate::Documentation;
use crate::callee::Callee;
use crate::known;
use crate::matching::words;
use crate::symbol::Symbol;
use crate::unit::Unit;
use crate::value::{override_caveat, shortened, used_value};

/// Which inlay hints are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hints {
    pub values: bool,
    /// The values of expressions that are not constant.
    pub known_values: bool,
    pub iterations: bool,
    pub types: bool,
    pub parameters: bool,
    pub offsets: bool,
    /// In characters. A longer hint is shortened.
    pub max_length: usize,
}

pub struct Hint {
    pub offset: TextSize,
    pub kind: HintKind,
    pub label: String,
    pub tooltip: Option<Documentation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintKind {
    Type,
    Value,
    Parameter,
    Offset,
}

/// The hints in `range`, in the order of the text.
pub fn hints(analysis: Analysis, range: TextRange, settings: Hints) -> Vec<Hint> {
    let mut hints = Vec::new();
    for unit in analysis.items_touching(range).flat_map(|item| Unit::all(analysis, item)) {
        let first = hints.len();
        let mut hinter = Hinter { unit, range, settings, hints: &mut hints, valued: FxHashSet::default() };
        if settings.values {
            hinter.values();
        }
        if settings.types {
            unit.bindings().for_each(|binding| _ = hinter.inferred_type(binding));
        }
        if settings.parameters {
            unit.code.expr_ids().for_each(|id| _ = hinter.parameters(id));
        }
        let mut own = hints.split_off(first);
        known::add_hints(unit, range, settings, &mut own);
        hints.append(&mut own);
    }
    let offsets = analysis
        .items_touching(range)
        .filter(|_| settings.offsets)
        .flat_map(|item| crate::layout::offsets(analysis, item));
    let offsets = offsets.filter(|&(offset, _)| range.contains_inclusive(offset));
    hints.extend(offsets.map(|(offset, label)| Hint { offset, kind: HintKind::Offset, label, tooltip: None }));
    hints.sort_by_key(|hint| (hint.offset, hint.kind));
    // Code with conditions is seen once for each configuration.
    hints.dedup_by_key(|hint| (hint.offset, hint.kind));
    hints
}

struct Hinter<'a> {
    unit: Unit<'a>,
    range: TextRange,
    settings: Hints,
    hints: &'a mut Vec<Hint>,
    /// The expressions that have a value hint, in the range or not.
    valued: FxHashSet<ExprId>,
}

impl Hinter<'_> {
    fn add(&mut self, offset: TextSize, kind: HintKind, whole: String) {
        let label = shortened(&whole, self.settings.max_length);
        let tooltip = (label != whole).then(|| Documentation::of(whole.trim_start_matches([':', '=', ' ']).into()));
        self.hints.push(Hint { offset, kind, label, tooltip });
    }

    fn values(&mut self) {
        let Unit { code, checked, analysis, item, .. } = self.unit;
        let mut is_taken = vec![false; code.exprs.len()];
        if let (head, checked) = analysis.head(item)
            && let Signature::Override { typed, is_configured: true, .. } = &checked.signature
            && let Declaration::Binding(binding) = &head.declaration
        {
            let end = binding.initializer.or(binding.ty).map_or(binding.name_range, |id| code[id].range).end();
            return self.value(self.unit.start + end, typed);
        }
        let (is_plain, verdicts) = (plain_expressions(self.unit), self.verdicts());
        let mut largest = Vec::new();
        for id in code.expr_ids().rev() {
            let has_value = checked[id].value.is_some() && checked[id].role == Role::Value && !verdicts.contains(&id);
            if has_value && !is_taken[id.index()] && !is_plain[id.index()] {
                largest.push(id);
            }
            let covers_operands = has_value || is_taken[id.index()];
            code.operands(id).for_each(|operand| is_taken[operand.index()] = covers_operands);
        }
        let mut named = FxHashSet::default();
        for id in largest.into_iter().rev() {
            // In a body, a bare name is explained once, and only if the whole value can be shown.
            let fits = || used_value(&checked[id]).is_some_and(|it| it.len() + "= ".len() <= self.settings.max_length);
            if let (Some(_), ExprKind::Local(_) | ExprKind::Global(..)) = (self.unit.block, code[id].kind)
                && !(checked[id].ty.as_sized().is_some() && named.insert(self.unit.text(id)) && fits())
            {
                continue;
            }
            self.valued.insert(id);
            let end = self.unit.range(id).end();
            if self.range.contains_inclusive(end) && self.unit.is_steady(id) {
                self.value(end, &checked[id]);
            }
        }
    }

    /// The conditions of assertions, and the comparisons in them. They are true or else an error, so it is the numbers
    /// being compared that are news.
    fn verdicts(&self) -> FxHashSet<ExprId> {
        let Unit { code, checked, analysis, item, .. } = self.unit;
        let nested = self.unit.statements().filter_map(|statement| match statement.kind {
            StmtKind::ConstAssert(condition) => Some(condition),
            _ => None,
        });
        let mut pending: Vec<_> = match analysis.head(item).0.declaration {
            Declaration::ConstAssert(condition) => vec![condition],
            _ => nested.collect(),
        };
        let mut verdicts = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if checked[id].ty.scalar() == Type::BOOL.scalar() && verdicts.insert(id) {
                pending.extend(code.operands(id));
            }
        }
        verdicts
    }

    fn value(&mut self, offset: TextSize, typed: &Typed) {
        let Some(value) = self.range.contains_inclusive(offset).then(|| used_value(typed)).flatten() else { return };
        self.add(offset, HintKind::Value, format!("= {value}"));
        if let (Phase::Override, Some(hint)) = (typed.phase, self.hints.last_mut()) {
            let (caveat, sentence) = override_caveat(self.unit.analysis);
            hint.label = format!("{} {caveat}", hint.label);
            hint.tooltip.get_or_insert_default().notes.push(sentence.into());
        }
    }

    fn inferred_type(&mut self, binding: &Binding) -> Option<()> {
        let Unit { code, checked, start, .. } = self.unit;
        let (offset, initializer) = (start + binding.name_range.end(), binding.initializer?);
        let ty = checked[initializer].used_type();
        let is_said = binding.ty.is_some()
            || (binding.kind == BindingKind::Const && self.valued.contains(&initializer))
            || spells_type(self.unit, code.without_parentheses(initializer));
        let is_sound = !binding.is_malformed && binding.name_range != binding.keyword_range;
        if self.range.contains_inclusive(offset) && is_sound && !is_said && !ty.is_unknown() && !ty.is_abstract() {
            self.add(offset, HintKind::Type, format!(": {ty}"));
        }
        Some(())
    }

    fn parameters(&mut self, call: ExprId) -> Option<()> {
        let unit = self.unit;
        let ExprKind::Call(name, arguments) = unit.code[call].kind else { return None };
        unit.range(call).intersect(self.range)?;
        let (callee, arguments) = (Callee::of(unit, name)?, &unit.code[arguments]);
        for (index, &argument) in arguments.iter().enumerate() {
            let parameter = &callee.parameter_name(index, unit.checked[call].overload())?;
            let is_news = match (callee, Symbol::of_expr(unit, name)?) {
                (Callee::Overloaded { .. }, Symbol::Predeclared(builtin)) => {
                    is_obscure(&builtin.name, index, parameter)
                }
                (Callee::Overloaded { .. }, _) => false,
                _ if arguments.len() == 1 && mentions(unit.text(name), parameter) => false,
                // A name says little if it is the only one or very short, but a bare number says less.
                _ => (arguments.len() > 1 && parameter.len() > 2) || unit.checked[argument].value.is_some(),
            };
            let offset = unit.range(argument).start();
            let is_written = !matches!(unit.code[argument].kind, ExprKind::Missing(_)) && !parameter.is_empty();
            if is_news && is_written && self.range.contains_inclusive(offset) && !names(unit, argument, parameter) {
                self.add(offset, HintKind::Parameter, format!("{parameter}:"));
            }
        }
        Some(())
    }
}

/// The parameters of builtins are well known, but for the order of `select` and what follows a texture's coordinates.
fn is_obscure(builtin: &str, index: usize, parameter: &str) -> bool {
    match builtin {
        "select" => index < 2,
        _ => builtin.starts_with("texture") && index >= 2 && !matches!(parameter, "s" | "coords" | "value"),
    }
}

/// For each expression, whether it is its value written out: a literal, or a constructor that converts nothing.
fn plain_expressions(unit: Unit) -> Vec<bool> {
    let Unit { code, checked, .. } = unit;
    let mut is_plain = Vec::with_capacity(code.exprs.len());
    for id in code.expr_ids() {
        is_plain.push(match code[id].kind {
            ExprKind::Literal(..) => true,
            ExprKind::Paren(inner) => is_plain[inner.index()],
            ExprKind::Unary(UnaryOp::Negate, inner) => is_plain[inner.index()],
            ExprKind::Call(callee, arguments) if is_constructor(unit, callee) => {
                let keeps_value = |argument: ExprId| match checked[argument].ty.scalar().zip(checked[id].ty.scalar()) {
                    Some((from, to)) => from.converts_to(to),
                    None => true,
                };
                code[arguments].iter().all(|&argument| is_plain[argument.index()] && keeps_value(argument))
            }
            _ => false,
        });
    }
    is_plain
}

fn is_constructor(unit: Unit, callee: ExprId) -> bool {
    use crate::Kind::{Struct, Type};
    Symbol::of_expr(unit, callee).is_some_and(|symbol| matches!(symbol.kind(unit.analysis), Struct | Type))
}

/// As `1u`, `vec3f(x)` and `bitcast<u32>(x)` do.
fn spells_type(unit: Unit, id: ExprId) -> bool {
    match unit.code[id].kind {
        ExprKind::Literal(scalar, _) => !scalar.is_abstract(),
        ExprKind::Unary(UnaryOp::Negate, inner) => spells_type(unit, inner),
        ExprKind::Call(callee, _) => {
            let mut written = [callee].into_iter().chain(unit.code.operands(callee));
            written.any(|part| unit.checked[part].role == Role::Type && unit.checked[part].ty == unit.checked[id].ty)
        }
        _ => false,
    }
}

/// Whether an argument already says which parameter it is, as `&light.dir` does for `dir` and for `light_dir`.
fn names(unit: Unit, argument: ExprId, parameter: &str) -> bool {
    match unit.code[argument].kind {
        ExprKind::Paren(inner) | ExprKind::Unary(_, inner) | ExprKind::Index(inner, _) => names(unit, inner, parameter),
        ExprKind::Member(base, _)
            if matches!(unit.checked[base].ty, Type::Vector(..)) && names(unit, base, parameter) =>
        {
            true
        }
        ExprKind::Call(callee, arguments) => match unit.code[arguments] {
            [converted] if is_constructor(unit, callee) => names(unit, converted, parameter),
            _ => false,
        },
        _ => unit.code.word(argument).is_some_and(|(word, _)| mentions(word, parameter) || mentions(parameter, word)),
    }
}

/// Whether the words of `part` all come in `whole`.
fn mentions(whole: &str, part: &str) -> bool {
    words(part).all(|word| words(whole).any(|other| other.eq_ignore_ascii_case(word)))
}
