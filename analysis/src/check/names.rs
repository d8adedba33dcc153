//! Names from outside the function, and what to say about a name that is wrong.

use shaderd_syntax::words::{closest, foreign_type};

use super::{Checker, Phase, Role, Signature, Typed};
use crate::eval::round_float;
use crate::finding::Span;
use crate::hir::{BindingKind, ExprId, ExprKind, GlobalId};
use crate::inputs::ItemKind;
use crate::names::{Definition, modules_at, similar_in_scope};
use crate::predeclared::{Enumerant, Meaning, Predeclared};

use crate::{Rule, Type, Value, foreign, lower};

const NAME: Typed = Typed::new(Type::Unknown, Role::Name, Phase::Const);

impl Checker<'_> {
    pub(super) fn global(&mut self, id: ExprId, global: GlobalId, template: &[ExprId]) -> Typed {
        let typed = match self.code[global].definition {
            Definition::Unresolved => {
                self.unresolved(id, global);
                return self.unknown(template);
            }
            Definition::Unknown => return self.unknown(template),
            Definition::Given(scalar, number) => {
                let value = if scalar.is_float() {
                    round_float(scalar, number as f64).map(Value::Float)
                } else {
                    Some(Value::Int(number))
                };
                Typed { value, ..Typed::new(Type::Scalar(scalar), Role::Value, Phase::Const) }
            }
            Definition::Predeclared(predeclared) => {
                self.require(predeclared.gate, &predeclared.name, self.range(id));
                match predeclared.meaning {
                    Meaning::Type(ty) => Typed::of_type(ty),
                    Meaning::Constant(value) => Typed::constant_of(Type::U32, Value::int(value.into())),
                    Meaning::Generator(generator) if let (Some(ty), []) = (generator.bare(), template) => {
                        Typed::of_type(ty)
                    }
                    Meaning::Generator(generator) if !template.is_empty() => {
                        return Typed::of_type(self.generate(id, generator, template));
                    }
                    // The call reads its template list.
                    Meaning::Function(_) => return NAME,
                    Meaning::Generator(_) | Meaning::Enumerant(_) => NAME,
                }
            }
            Definition::Item(item) => match self.signatures[global.index()] {
                Signature::Type(ty) => Typed::of_type(*ty),
                Signature::Const(typed) | Signature::Override { typed, .. } => typed.clone(),
                Signature::Variable(variable) => Typed::reference(variable.ty, variable.space, variable.access),
                Signature::Function(_) => NAME,
                Signature::Unknown if item.label(self.db).kind == ItemKind::Function => NAME,
                Signature::Unknown => Typed::UNKNOWN,
            },
        };
        if template.is_empty() {
            return typed;
        }
        self.error(Rule::InvalidType, id, format!("`{}` takes no template list", self.code[global].name));
        self.unknown(template)
    }

    /// Reports the first use of a name that means nothing, and relates the others to it.
    fn unresolved(&mut self, id: ExprId, global: GlobalId) {
        let Some((name, range)) = self.code.word(id).filter(|&(_, range)| !self.code.is_damaged(range)) else { return };
        if let Some(&first) = self.unresolved.get(&global) {
            let finding = &mut self.report.findings[first];
            finding.see(range, "also used here");
            if let Some(fix) = &mut finding.fix {
                fix.edits.push(shaderd_syntax::Edit::replace(range, fix.edits[0].text.clone()));
                fix.edits.sort_by_key(|edit| edit.range.start());
            }
            return;
        }
        self.unresolved.insert(global, self.report.findings.len());

        if let Some((qualifier, _)) = self.code[global].path.rsplit_once("::") {
            return self.unresolved_in_module(id, qualifier, name, range);
        }
        // Each search reads every name, so past a few of them only the error is worth its time.
        let searches = self.unresolved.len() <= 8;
        let out_of_scope = self.code.locals.iter().take_while(|_| searches).find(|local| local.name == *name);
        let translation = foreign_type(name).or_else(|| foreign::renamed(name).map(str::to_owned));
        let advice = foreign::advice(name);
        let searches = searches && out_of_scope.is_none() && advice.is_none();
        let suggestion = translation.or_else(|| searches.then(|| self.similar_name(name, id))?);
        let finding =
            self.report.add(Rule::UnresolvedName, range, format!("unknown name `{name}`")).suggest(suggestion);
        if let Some(local) = out_of_scope {
            let why = if local.range.end() > range.start() {
                "it can only be used after this declaration"
            } else {
                "declared here, in a block that has ended"
            };
            finding.see(local.name_range, why);
        } else if let Some(advice) = advice {
            finding.note(advice);
        }
    }

    fn unresolved_in_module(&mut self, id: ExprId, qualifier: &str, name: &str, range: shaderd_syntax::TextRange) {
        let segments: Vec<_> = qualifier.split("::").map(crate::Name::new).collect();
        let modules = modules_at(self.db, self.report.item.source(self.db), &segments);
        if modules.is_empty() {
            self.report.add(Rule::UnresolvedName, self.range(id), format!("cannot find the module `{qualifier}`"));
        } else {
            let names = modules.iter().flat_map(|&module| similar_in_scope(self.db, module, name));
            let suggestion = closest(name, names.map(|name| name.as_str()));
            self.report
                .add(Rule::UnresolvedName, range, format!("`{qualifier}` has no item `{name}`"))
                .suggest(suggestion);
        }
    }

    fn similar_name(&self, name: &str, at: ExprId) -> Option<String> {
        let locals = self
            .code
            .locals
            .iter()
            .filter(|local| local.scope.contains(self.range(at).start()))
            .map(|local| &local.name);
        let items = similar_in_scope(self.db, self.report.item.source(self.db), name);
        let predeclared =
            Predeclared::all().filter(|entry| entry.gate.is_none_or(|gate| self.environment.allows(gate)));
        let names = locals.chain(items).chain(predeclared.map(|entry| &entry.name));
        closest(name, names.map(|name| name.as_str()).chain(["true", "false"])).map(str::to_owned)
    }

    /// Where the name that an expression consists of is declared.
    pub(super) fn declaration_of(&self, id: ExprId) -> Option<Span> {
        match (self.code[id].kind, self.code.definition(id)) {
            (ExprKind::Local(local), _) => Some(Span { item: self.report.item, range: self.code[local].name_range }),
            (_, Some(Definition::Item(item))) => Some(lower::name_span(self.db, item)),
            _ => None,
        }
    }

    /// What kind of thing the name that an expression consists of is, such as "a `let`".
    pub(super) fn kind_of(&self, id: ExprId) -> Option<&'static str> {
        Some(match (self.code[id].kind, self.code.definition(id)) {
            (ExprKind::Local(local), _) => match self.code[local].kind {
                BindingKind::Const => "a `const`",
                BindingKind::Let | BindingKind::Override => "a `let`",
                BindingKind::Var => "a `var`",
                BindingKind::Parameter => "a parameter",
            },
            (_, Some(Definition::Item(item))) => match item.label(self.db).kind {
                ItemKind::Function => "a function",
                ItemKind::Const => "a `const`",
                ItemKind::Override => "an `override`",
                ItemKind::Variable => "a `var`",
                _ => "a type",
            },
            (_, Some(Definition::Predeclared(predeclared))) => match predeclared.meaning {
                Meaning::Type(_) | Meaning::Generator(_) => "a type",
                Meaning::Function(_) => "a function",
                Meaning::Enumerant(Enumerant::Space(_)) => "an address space",
                Meaning::Enumerant(Enumerant::Access(_)) => "an access mode",
                Meaning::Enumerant(Enumerant::Format(_)) => "a texel format",
                Meaning::Enumerant(Enumerant::VertexReturn) => "a flag of a ray tracing type",
                Meaning::Constant(_) => "a constant",
            },
            _ => return None,
        })
    }

    /// Reports a checked expression that is not `expected`, such as a type where a value belongs.
    pub(super) fn wrong_kind(&mut self, id: ExprId, expected: &str) {
        if self[id].is_unknown() {
            return;
        }
        let inner = self.code.without_parentheses(id);
        let message = match (self.code[inner].kind, self.code.word(inner), self.kind_of(inner)) {
            (ExprKind::Call(callee, _), ..) if self[id].role == Role::Nothing => {
                let name = self.code.name_of(callee);
                format!("expected {expected}, but `{name}` returns nothing")
            }
            (_, Some((name, _)), Some(kind)) => format!("expected {expected}, but `{name}` is {kind}"),
            _ => format!("expected {expected}, but this is a value"),
        };
        let declared = self.declaration_of(inner);
        let hides = self.code.word(inner).is_some_and(|(name, _)| Predeclared::find(name).is_some());
        let note = if hides { "this declaration hides the predeclared name" } else { "declared here" };
        self.error(Rule::WrongKind, id, message).related.extend(declared.map(|span| (span, note.into())));
        if declared.is_some() {
            self.report.merge_last();
        }
    }

    pub(super) fn why_not_constant(&self, id: ExprId) -> (String, Option<Span>) {
        match (self.code[id].kind, self.code.word(id), self.kind_of(id)) {
            (ExprKind::Call(callee, _), ..) => {
                (format!("`{}` runs only with the shader", self.code.name_of(callee)), None)
            }
            (_, Some((name, _)), Some(kind)) => (format!("`{name}` is {kind}"), self.declaration_of(id)),
            _ => ("this is not".into(), None),
        }
    }
}
