//! Hover: what a name is, or the type and value of an expression.

use shaderd_analysis::check::{Phase, Role};
use shaderd_analysis::hir::{ExprId, ExprKind};
use shaderd_analysis::{Analysis, Constant, Source, Type};
use shaderd_syntax::{SyntaxKind as K, TextRange, TextSize, ast};

use crate::callee::Callee;
use crate::comment::heading;
use crate::cursor::is_in_comment;
use crate::describe::{describe, signature};
use crate::known::KnownValue;
use crate::occurrence::{Occurrence, occurrence_at};
use crate::paths::module_at;
use crate::symbol::Symbol;
use crate::unit::Unit;
use crate::value::{hexadecimal, override_caveat, used_value};
use crate::{Documentation, Kind, flags, supplied};

pub struct Hover {
    pub range: TextRange,
    pub documentation: Documentation,
    /// If it is about a module.
    pub module: Option<Source>,
}

pub fn hover(analysis: Analysis, offset: TextSize) -> Option<Hover> {
    let name = occurrence_at(analysis, offset);
    if name.is_none() && !is_in_comment(analysis, offset) {
        if let Some(module) = module_at(analysis, offset) {
            let documentation = of_module(analysis.of(module.target));
            return Some(Hover { range: module.range, documentation, module: Some(module.target) });
        } else if let Some((range, documentation)) = supplied::describe(analysis, offset) {
            return Some(Hover { range, documentation, module: None });
        }
    }
    let token = analysis.items_at(offset).find_map(|item| {
        let (_, token) = analysis.syntax_of(item).0.path_to(offset)?;
        Some((item, token))
    });
    match (name, token) {
        (Some(name), _) if name.range.contains(offset) => Some(of_name(analysis, name)),
        (_, Some((_, token))) if token.kind() == K::At => hover(analysis, token.range().end()),
        // Just past a name, only an operator is more interesting than the name.
        (Some(name), Some((_, token))) if !is_operator(token.kind()) => Some(of_name(analysis, name)),
        (_, Some((item, token))) if !token.kind().is_trivia() => {
            let unit = Unit::at(analysis, item, offset);
            let expression = unit.expr_around(token.range()).and_then(|id| of_expression(unit, id));
            expression.or_else(|| Some(of_name(analysis, name?)))
        }
        _ => Some(of_name(analysis, name?)),
    }
}

fn is_operator(kind: K) -> bool {
    !kind.is_trivia() && !matches!(kind, K::LParen | K::RParen | K::RBracket | K::Comma | K::Dot | K::TemplateEnd)
}

fn of_name(analysis: Analysis, name: Occurrence) -> Hover {
    let mut documentation = describe(analysis, name.symbol, &analysis.text()[name.range]);
    documentation.table = crate::layout::table(analysis, name.symbol);
    if let Some(unit) = name.item.map(|item| Unit::at(analysis, item, name.range.start()))
        && let Some(id) = unit.expr_around(name.range)
    {
        let (typed, mut leading) = (&unit.checked[id], Vec::new());
        match (name.symbol, name.symbol.kind(analysis)) {
            (Symbol::Predeclared(predeclared), _) => match call_of(unit, id) {
                Some(call) => {
                    documentation.code = chosen_overload(unit, call, &predeclared.name).unwrap_or(documentation.code);
                    leading = value_notes(unit, call);
                }
                None if typed.role == Role::Type && unit.range(id) != name.range && !typed.ty.is_unknown() => {
                    documentation.code = typed.ty.to_string();
                }
                None => {}
            },
            (_, Kind::Member) => leading = value_notes(unit, id),
            (_, Kind::Function) => leading = call_of(unit, id).map_or(Vec::new(), |call| value_notes(unit, call)),
            _ if matches!(typed.role, Role::Reference(_)) && unit.range(id) == name.range => {
                leading = KnownValue::of(unit, id).map_or(Vec::new(), |known| known.notes("Value here"));
            }
            (_, Kind::Const | Kind::Override | Kind::Let)
                if typed.value.is_some()
                    && let Some(versions) = flags::versions(unit, id) =>
            {
                documentation.code.truncate(documentation.code.find(" = ").unwrap_or(documentation.code.len()));
                documentation.notes = versions;
            }
            _ if typed.used_type() != typed.ty => {
                let value = used_value(typed).filter(|_| !matches!(typed.ty, Type::Array(_)));
                documentation.notes.push(format!("Used here as `{}`", value.unwrap_or(typed.used_type().to_string())));
            }
            _ => {}
        }
        documentation.notes.splice(..0, leading);
    }
    Hover { range: name.range, documentation, module: None }
}

/// The comment that it starts with, and what it declares. Only its syntax is read, since most of it may be unused.
fn of_module(module: Analysis) -> Documentation {
    const MOST_NAMES: usize = 24;
    let mut names: Vec<_> = Vec::from_iter(module.tree().chunks().iter().filter_map(|chunk| {
        let keyword = ast::head_of(chunk.node()).tokens().find(|token| token.kind().is_keyword())?;
        Some(format!("{} {}", keyword.text(), ast::declared_name(chunk.node())?.text()))
    }));
    names.dedup();
    if names.len() > MOST_NAMES {
        let more = names.drain(MOST_NAMES..).count();
        names.push(format!("// and {more} more"));
    }
    Documentation { comment: heading(module), ..Documentation::of(names.join("\n")) }
}

fn call_of(unit: Unit, callee: ExprId) -> Option<ExprId> {
    unit.code.expr_ids().find(|&id| matches!(unit.code[id].kind, ExprKind::Call(it, _) if it == callee))
}

/// With the types that it has in this call.
fn chosen_overload(unit: Unit, call: ExprId, name: &str) -> Option<String> {
    let (ExprKind::Call(callee, arguments), typed) = (unit.code[call].kind, &unit.checked[call]) else { return None };
    let (callee, overload) = (Callee::of(unit, callee)?, typed.overload()?);
    let parameters = unit.code[arguments].iter().enumerate().map(|(index, &argument)| {
        Some(format!("{}: {}", callee.parameter_name(index, Some(overload))?, unit.checked[argument].used_type()))
    });
    let result = if typed.role == Role::Nothing { String::new() } else { format!(" -> {}", typed.ty) };
    Some(signature(&format!("fn {name}"), &parameters.collect::<Option<Vec<_>>>()?, &result))
}

fn of_expression(unit: Unit, id: ExprId) -> Option<Hover> {
    let ty = Some(unit.checked[id].used_type()).filter(|ty| !ty.is_unknown())?;
    let documentation = Documentation { notes: value_notes(unit, id), ..Documentation::of(ty.to_string()) };
    Some(Hover { range: unit.range(id), documentation, module: None })
}

fn value_notes(unit: Unit, id: ExprId) -> Vec<String> {
    let typed = &unit.checked[id];
    let Some(value) = used_value(typed) else {
        return KnownValue::of(unit, id).map_or(Vec::new(), |known| known.notes("Value"));
    };
    if let Some(versions) = flags::versions(unit, id) {
        return versions;
    }
    let bits = typed.used_value().and_then(|value| hexadecimal(Constant { ty: typed.used_type(), value: &value }));
    let caveat = (typed.phase == Phase::Override).then(|| override_caveat(unit.analysis).1.into());
    [format!("Value: `{value}`")].into_iter().chain(bits).chain(caveat).collect()
}
