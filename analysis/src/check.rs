//! Type checking and constant folding, in one pass over a head or a body.

mod access;
mod arguments;
mod assignments;
mod bindings;
mod calls;
mod constructors;
mod declarations;
mod entry_points;
mod expressions;
mod interface;
mod memory;
mod misdeclared;
mod mismatch;
mod mixing;
mod names;
mod operators;
mod overrides;
mod repairs;

mod statements;
mod typed;
mod types;
mod untyped;
mod views;
mod wgpu;

use shaderd_syntax::{TextRange, TextSize};
pub use typed::{
    Checked, CheckedHead, FunctionSignature, Input, Part, Phase, Role, Signature, Typed, Usage, Variable, View,
};

pub(crate) use views::view_end;

use crate::eval::{self, Constant, Outcome};
use crate::finding::{Finding, Report};
use crate::hir::{Code, ExprId};
use crate::inputs::{Db, ItemKind};
use crate::names::{Definition, Environment, environment};
use crate::vocabulary::{Extension, Gate};
use crate::{Item, Rule, Type, Value, lower};

/// A declaration's signature, which is all that other declarations see of it.
#[salsa::tracked(cycle_result = unplanned_cycle)]
pub fn check_head(db: &dyn Db, item: Item) -> CheckedHead {
    let head = lower::head(db, item);
    let mut checker = Checker::new(db, item, &head.code, None);
    let signature = checker.declaration(head);
    CheckedHead { checked: checker.finish(), signature }
}

/// An editor may ask about a declaration that nothing uses, so that no plan has looked for its cycles.
fn unplanned_cycle(db: &dyn Db, _: salsa::Id, item: Item) -> CheckedHead {
    let exprs = vec![Typed::UNKNOWN; lower::head(db, item).code.exprs.len()];
    CheckedHead { signature: Signature::Unknown, checked: Checked { exprs, ..Checked::default() } }
}

/// Empty for an item without a body.
#[salsa::tracked(no_eq)]
pub fn check_body(db: &dyn Db, item: Item) -> Checked {
    let (Some(body), Signature::Function(function)) = (lower::body_of(db, item), &check_head(db, item).signature)
    else {
        return Checked::default();
    };
    let mut checker = Checker::new(db, item, &body.code, Some(function));
    checker.body(&body.block);
    checker.doubt_signatures(&body.block);
    checker.try_guesses(&body.block);
    checker.finish()
}

/// A query of its own, so that the checker does not depend on the text of other branches.
#[salsa::tracked(returns(copy))]
fn has_branches(db: &dyn Db, item: Item) -> bool {
    item.decl(db).variants(db).is_some()
}

struct Checker<'db> {
    db: &'db dyn Db,
    code: &'db Code,
    environment: &'db Environment,
    /// The function whose body this is.
    function: Option<&'db FunctionSignature>,
    body_start: TextSize,
    /// For each of the code's globals that is an item.
    signatures: Vec<&'db Signature>,
    exprs: Vec<Typed>,
    locals: Vec<Typed>,
    report: Report,
    /// The latest phase that is evaluated here. `&&` and `||` can guard their right side from either.
    evaluates: Option<Phase>,
    /// For each global that means nothing, the finding that says so.
    unresolved: rustc_hash::FxHashMap<crate::hir::GlobalId, usize>,
    guesses: Vec<untyped::Guess>,
    /// The guess that this run of the checker tries out.
    assumed: Option<untyped::Guess>,
    /// Whether an error would go away if a parameter had another type.
    blames_parameter: bool,
    /// The functions whose signatures this run takes as unknown.
    doubted: Vec<Item>,
}

impl<'db> Checker<'db> {
    fn new(db: &'db dyn Db, item: Item, code: &'db Code, function: Option<&'db FunctionSignature>) -> Self {
        let is_cyclic_head = function.is_none() && item.is_cyclic(db);
        // Fetched first, so that the queries below do not stack on top of a deep expression.
        let signature = |definition| match definition {
            Definition::Item(used) if function.is_none() && used.label(db).kind == ItemKind::Function => {
                &Signature::Unknown
            }
            Definition::Item(used) if !(is_cyclic_head && used.is_cyclic(db)) => &check_head(db, used).signature,
            _ => &Signature::Unknown,
        };
        Self {
            db,
            code,
            environment: environment(db, item.source(db)),
            function,
            body_start: TextSize::default(),
            signatures: code.globals.iter().map(|global| signature(global.definition)).collect(),
            exprs: vec![Typed::UNKNOWN; code.exprs.len()],
            locals: vec![Typed::UNKNOWN; code.locals.len()],
            report: Report { keeps_apart: function.is_some() && has_branches(db, item), ..Report::new(item) },
            evaluates: Some(Phase::Override),
            unresolved: Default::default(),
            guesses: Vec::new(),
            assumed: None,
            blames_parameter: false,
            doubted: Vec::new(),
        }
    }

    fn finish(self) -> Checked {
        Checked { exprs: self.exprs, locals: self.locals, findings: self.report.finish(&self.code.damage) }
    }

    fn range(&self, id: ExprId) -> TextRange {
        self.code[id].range
    }

    fn error(&mut self, rule: Rule, id: ExprId, message: impl Into<String>) -> &mut Finding {
        self.report.add(rule, self.code[id].range, message)
    }

    /// Reports a use of `what` that the module has not enabled.
    fn require(&mut self, gate: Option<Gate>, what: impl std::fmt::Display, range: TextRange) {
        let Some(gate) = gate.filter(|&gate| !self.environment.allows(gate)) else { return };
        let (gate, message) = match gate {
            Gate::Enable(extension) if !gate.is_wgpu() || self.environment.allows(Gate::Wgpu) => {
                (gate, format!("`{what}` needs `enable {extension};`"))
            }
            _ => (Gate::Wgpu, format!("`{what}` is an extension of wgpu, which only the `wgpu` profile has")),
        };
        let finding = self.report.add(Rule::Extension, range, message);
        finding.lacks = Some(gate);
        match gate {
            Gate::Wgpu => finding.note("if this shader is for wgpu, set `profile = \"wgpu\"` in `shaderd.toml`"),
            Gate::Enable(Extension::Subgroups) => finding.naga_accepts(),
            Gate::Enable(Extension::PrimitiveIndex) => finding.accepted_by("wgpu before version 29"),
            Gate::Enable(_) => finding,
        };
    }

    fn evaluates(&self, phase: Phase) -> bool {
        self.evaluates >= Some(phase)
    }

    /// Reports what evaluating an expression of `phase` ran into: at once if constant, else as a pipeline's error.
    fn evaluated<T>(&mut self, outcome: Outcome<T>, rule: Rule, phase: Phase, range: TextRange) -> Option<T> {
        let rule = if phase == Phase::Const { rule } else { Rule::Pipeline };
        match outcome {
            Ok(value) => return Some(value),
            Err(message) if self.evaluates(phase) => _ = self.report.add(rule, range, message),
            Err(_) => {}
        }
        None
    }

    /// An operation's result. It has a value if `operands` all do, once converted to the types beside them.
    fn fold(
        &mut self,
        id: ExprId,
        ty: Type,
        operands: &[Operand],
        evaluate: impl FnOnce(&[Constant]) -> Outcome,
    ) -> Typed {
        let phase = operands.iter().map(|operand| operand.phase).max().unwrap_or(Phase::Const);
        let mut typed = Typed { phase, ..Typed::runtime(ty) };
        if self.evaluates(phase)
            && let Some(constants) =
                operands.iter().map(Operand::constant).collect::<Option<smallvec::SmallVec<[_; 4]>>>()
        {
            typed.value = self.evaluated(evaluate(&constants), Rule::ConstantError, phase, self.range(id));
        }
        typed
    }

    /// Uses a checked expression as a `ty`, which it converts to automatically.
    fn operand(&mut self, id: ExprId, ty: Type) -> Operand {
        let typed = &mut self.exprs[id.index()];
        let phase = typed.phase;
        if typed.ty == ty {
            return Operand { id, ty, phase, value: typed.value.clone() };
        }
        typed.converted = ty.scalar();
        let converted = typed.constant().filter(|_| ty.scalar().is_some()).map(|constant| eval::convert(constant, ty));
        let is_rounded_up =
            matches!(converted, Some(Err(_))) && typed.value.as_ref().is_some_and(|it| eval::rounds_into(ty, it));
        let value = converted.and_then(|outcome| self.evaluated(outcome, Rule::ConstantError, phase, self.range(id)));
        if is_rounded_up && self.evaluates(phase) {
            self.report.last().note(eval::LARGEST_F32).naga_accepts();
        }
        Operand { id, ty, phase, value }
    }
}

/// An expression as an operation receives it.
struct Operand {
    id: ExprId,
    ty: Type,
    phase: Phase,
    value: Option<Value>,
}

type Operands = smallvec::SmallVec<[Operand; 4]>;

impl Operand {
    fn constant(&self) -> Option<Constant<'_>> {
        self.value.as_ref().map(|value| Constant { ty: self.ty, value })
    }

    fn int(&self) -> Option<i128> {
        self.value.as_ref().map(Value::as_int)
    }
}

impl std::ops::Index<ExprId> for Checker<'_> {
    type Output = Typed;

    fn index(&self, id: ExprId) -> &Typed {
        &self.exprs[id.index()]
    }
}
