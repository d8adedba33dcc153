//! The names in scope that suit a place: locals, the module's declarations, and what is predeclared.

use rustc_hash::FxHashSet;
use shaderd_analysis::hir::Local;
use shaderd_analysis::predeclared::{Generator, Meaning, Predeclared};
use shaderd_analysis::{Analysis, ItemKind};
use shaderd_syntax::SyntaxKind as K;

use super::candidates::{Collector, Nearness};
use super::context::ends_operand;
use crate::Kind;
use crate::cursor::Cursor;
use crate::matching::matches;
use crate::symbol::Symbol;
use crate::unit::Unit;

impl Collector<'_> {
    /// The names that can start a statement.
    pub fn targets(&mut self, cursor: &Cursor) {
        self.names(cursor, |symbol, kind, _| match symbol {
            Symbol::Predeclared(it) => matches!(it.meaning, Meaning::Function(_)),
            _ => !matches!(kind, Kind::Struct | Kind::Type),
        });
    }

    pub fn values(&mut self, cursor: &Cursor, is_constant: bool) {
        self.keywords(&["true", "false"]);
        let allows_overrides =
            cursor.unit.block.is_none() && self.analysis.label(cursor.unit.item).kind != ItemKind::Const;
        self.names(cursor, |symbol, kind, analysis| match (symbol, kind) {
            (Symbol::Predeclared(predeclared), _) => match predeclared.meaning {
                Meaning::Function(builtin) if is_constant => builtin.family().is_const,
                Meaning::Function(builtin) => builtin.overloads()[0].result.is_some(),
                Meaning::Type(ty) => ty.is_constructible(),
                Meaning::Generator(it) => {
                    matches!(it, Generator::Vector(_) | Generator::Matrix { .. } | Generator::Array)
                }
                Meaning::Constant(_) => true,
                Meaning::Enumerant(_) => false,
            },
            (_, Kind::Const | Kind::Struct | Kind::Type) => true,
            (_, Kind::Override) => allows_overrides || !is_constant,
            (Symbol::Item(item), Kind::Function) if !is_constant => {
                Unit::head(analysis, item).function().is_some_and(|function| function.result.is_some())
            }
            _ => !is_constant,
        });
    }

    pub fn types(&mut self, cursor: &Cursor) {
        self.names(cursor, |_, kind, _| matches!(kind, Kind::Struct | Kind::Type));
        for (_, completion) in self.found.iter_mut().filter(|_| self.with_snippets) {
            if let Some(Symbol::Predeclared(Predeclared { meaning: Meaning::Generator(it), name, .. })) =
                completion.symbol
                && it.bare().is_none()
            {
                completion.snippet = Some(format!("{name}<$0>").into());
            }
        }
    }

    /// The names in scope that pass `test`.
    pub fn names(&mut self, cursor: &Cursor, test: impl Fn(Symbol, Kind, Analysis) -> bool) {
        let (unit, analysis, prefix) = (cursor.unit, self.analysis, self.prefix);
        let locals = unit.code.local_ids().rev().filter(|&local| is_visible(cursor, &unit.code[local]));
        let locals = locals
            .enumerate()
            .map(|(place, local)| (&unit.code[local].name, Symbol::of_local(unit, local), Nearness::Near(place)));
        let items = analysis.names().iter().filter(|name| matches(prefix, name).is_some());
        let items =
            items.filter_map(|name| Some((name, Symbol::Item(analysis.resolve(name).item()?), Nearness::Module)));
        let predeclared = Predeclared::all().map(|it| (&it.name, Symbol::Predeclared(it), Nearness::Language));
        let (mut seen, stage) = (FxHashSet::default(), unit.function().and_then(|function| function.stage));
        let suits = |symbol: Symbol| {
            let is_usable = match symbol {
                // Nothing may refer to itself, or call an entry point.
                Symbol::Item(item) => {
                    analysis.decl_of(item) != analysis.decl_of(unit.item)
                        && Unit::head(analysis, item).function().is_none_or(|it| it.stage.is_none())
                }
                Symbol::Predeclared(Predeclared { meaning: Meaning::Function(builtin), .. }) => {
                    builtin.family().stages.zip(stage).is_none_or(|(stages, stage)| stages.contains(&stage))
                }
                _ => true,
            };
            is_usable && test(symbol, symbol.kind(analysis), analysis)
        };
        for (name, symbol, nearness) in locals.chain(items).chain(predeclared) {
            if matches(prefix, name).is_some() && seen.insert(name) && suits(symbol) {
                self.symbol(name, symbol, nearness);
            }
        }
        for name in analysis.names().iter().filter(|&name| !analysis.modules_at(std::slice::from_ref(name)).is_empty())
        {
            self.add(name, Kind::Module, None, Nearness::Module);
        }
        self.importable(|name| seen.contains(name), suits);
    }
}

/// Whether a local can be named after the cursor. Ranges alone do not tell, since unfinished code ends at the cursor.
fn is_visible(cursor: &Cursor, local: &Local) -> bool {
    let (token, start) = (cursor.token.range(), cursor.unit.start);
    let (scope, declaration) = (local.scope + start, local.range + start);
    let is_declared = declaration.end() < token.end() || declaration.end() == token.end() && !awaits_operand(cursor);
    let just_ended = cursor.path.get(cursor.open_nodes().len());
    is_declared
        && token.end() <= scope.end()
        && just_ended.is_none_or(|ended| !ended.range().contains_range(declaration))
}

fn awaits_operand(cursor: &Cursor) -> bool {
    cursor.token.kind() != K::Semicolon && !ends_operand(cursor.token.kind())
}
