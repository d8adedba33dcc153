//! Moves an expression, or statements that follow each other, into a new function after this one.

use std::collections::BTreeSet;

use shaderd_analysis::check::Phase;
use shaderd_analysis::hir::{Behavior, BindingKind, ExprId, ExprKind, LocalId, Stmt, StmtKind};
use shaderd_analysis::{Name, Type, Word};
use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use crate::effects::Memory;
use crate::splice::{Shape, Snippet, braced, dedented, fix};
use crate::unit::Unit;

const TITLE: &str = "Extract into a function";

pub fn expression(unit: &Unit, id: ExprId) -> Option<Fix> {
    let (typed, range) = (&unit.checked[id], unit.range(id));
    if typed.phase != Phase::Runtime
        || !typed.ty.is_constructible()
        || !unit.is_value(id)
        || unit.is_statement(id)
        || matches!(unit.code[id].kind, ExprKind::Local(_))
    {
        return None;
    }
    // A variable is read when its index is known, but a result at once.
    let extracted = Extracted::new(unit, range).filter(|_| !unit.is_indexed_with_effects(id))?;
    let function = extracted.function(unit, &format!("return {};", extracted.code), Some(typed.ty))?;
    Some(fix(TITLE, [unit.substitute(id, &Snippet::simple(extracted.call())), function]))
}

pub fn statements(unit: &Unit, statements: &[Stmt]) -> Option<Fix> {
    let range = statements.first()?.range.cover(statements.last()?.range);
    let needed_later = statements.iter().filter_map(|statement| match statement.kind {
        StmtKind::Declare(Some(local), _) => {
            let is_later = |&used: &ExprId| unit.range(used).end() > range.end();
            unit.all_uses(local).is_none_or(|uses| uses.last().is_some_and(is_later)).then_some(local)
        }
        _ => None,
    });
    let result = match needed_later.collect::<Vec<_>>()[..] {
        _ if statements.iter().any(|statement| statement.behavior != Behavior::NEXT) => return None,
        [] => None,
        [only] if unit.code[only].kind != BindingKind::Const && unit.has_steady_type(only) => {
            Some((&unit.code[only], unit.checked[only].ty))
        }
        _ => return None,
    };
    let extracted = Extracted::new(unit, range)?;
    let (mut body, mut call) =
        (dedented(&format!("\n{}{}", unit.indent(range.start()), extracted.code)), extracted.call());
    if let Some((local, _)) = result {
        body += &format!("\nreturn {};", local.name);
        call = format!("{} {} = {call}", local.kind, local.name);
    }
    Some(fix(TITLE, [Edit::replace(range, call + ";"), extracted.function(unit, &body, result.map(|it| it.1))?]))
}

struct Extracted {
    name: Name,
    parameters: Vec<String>,
    arguments: Vec<String>,
    code: String,
    /// The filters that held where the code was, a line each.
    attributes: String,
}

impl Extracted {
    /// Each local from outside becomes a parameter, and a variable that may change is passed by pointer.
    fn new(unit: &Unit, range: TextRange) -> Option<Self> {
        let local = |id: ExprId| if let ExprKind::Local(local) = unit.code[id].kind { Some(local) } else { None };
        let named = unit.code.exprs_within(range).filter_map(local);
        let free: BTreeSet<LocalId> = named.filter(|&it| !range.contains_range(unit.code[it].range)).collect();
        let written = unit.effects_within(range).writes;
        let (mut parameters, mut arguments, mut edits) = (Vec::new(), Vec::new(), Vec::new());
        for local in free {
            let (name, kind) = (&unit.code[local].name, unit.code[local].kind);
            let ty = unit
                .spell(unit.checked[local].ty, TextSize::default())
                .filter(|_| kind != BindingKind::Const && unit.has_steady_type(local))?;
            let uses = unit.uses(local).iter().copied().filter(|&used| range.contains_range(unit.range(used)));
            let is_place = |used| !unit.is_value(unit.whole_reference(used));
            if kind == BindingKind::Var && (written.contains(&Memory::Variable(local)) || uses.clone().any(is_place)) {
                let pointee = Snippet { text: format!("*{name}"), shape: Shape::Unary };
                edits.extend(uses.map(|used| unit.substitute(used, &pointee)));
                parameters.push(format!("{name}: ptr<function, {ty}>"));
                arguments.push(format!("&{name}"));
            } else {
                parameters.push(format!("{name}: {ty}"));
                arguments.push(name.to_string());
            }
        }
        let filters = unit.filters_at(range).into_iter();
        let attributes =
            filters.map(|(rule, severity)| format!("@diagnostic({}, {})\n", severity.word(), rule.word())).collect();
        let (name, code) = (unit.fresh("extracted"), unit.rewritten(range, edits));
        Some(Self { name, parameters, arguments, code, attributes })
    }

    fn call(&self) -> String {
        format!("{}({})", self.name, self.arguments.join(", "))
    }

    fn function(&self, unit: &Unit, body: &str, result: Option<Type>) -> Option<Edit> {
        let result = match result {
            Some(ty) => format!(" -> {}", unit.spell(ty, TextSize::default())?),
            None => String::new(),
        };
        let text = format!(
            "\n\n{}fn {}({}){result} {}",
            self.attributes,
            self.name,
            self.parameters.join(", "),
            braced(body, unit.step())
        );
        Some(Edit::insert(unit.block?.range.end(), text))
    }
}
