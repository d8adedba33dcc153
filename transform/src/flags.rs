//! What is the same under all flags of conditional code, and in every source that the code is pasted into.
//!
//! An expression is *steady* if its type and its phase are, and so is its value if it is constant. Nothing that analysis
//! says of any other may be relied on, since that holds under one choice of flags.

use std::rc::Rc;

use shaderd_analysis::check::{Checked, Phase, Role};
use shaderd_analysis::hir::{BindingKind, Code, Declaration, ExprId, ExprKind, Global, LocalId};
use shaderd_analysis::{Definition, Item, ItemKind, Name, Source, Target};
use shaderd_syntax::{Condition, Directive, TextRange, TextSize, declarations};

use crate::program::Program;

/// What a local's type follows from.
#[derive(Clone, Copy)]
pub enum Typing {
    Parameter(usize),
    Declared { ty: Option<ExprId> },
}

#[derive(Default)]
pub struct Steadiness {
    pub exprs: Vec<bool>,
    pub locals: Vec<bool>,
}

impl<'a> Program<'a> {
    /// The directives in a declaration, with ranges relative to it.
    pub fn directives(&self, item: Item) -> &'a [Directive] {
        let (_, chunk) = self.analysis.chunk_of(self.analysis.decl_of(item));
        chunk.markup.as_ref().map_or(&[], |markup| &markup.directives)
    }

    pub fn has_directive(&self, item: Item, range: TextRange) -> bool {
        self.directives(item).iter().any(|directive| directive.range.intersect(range).is_some())
    }

    /// Whether a name has but one meaning in a source, wherever it has any.
    pub fn is_unambiguous(&self, source: Source, path: &Name) -> bool {
        match self.analysis.candidates(source, path) {
            [] => false,
            [first, rest @ ..] => {
                first.guard == Condition::Always || rest.iter().all(|other| other.target == first.target)
            }
        }
    }

    /// Whether a name in `user` would mean the same in another source, whatever the flags are.
    pub fn means_the_same(&self, user: Item, global: &Global, other: Source) -> bool {
        let (analysis, own) = (self.analysis, self.analysis.source_of(user));
        let there = || analysis.candidates(other, &global.path).first();
        own == other
            || match global.definition {
                Definition::Item(item) => {
                    self.is_unambiguous(own, &global.path)
                        && there().is_some_and(|it| {
                            it.guard == Condition::Always && it.target == Target::Decl(analysis.decl_of(item))
                        })
                }
                Definition::Predeclared(_) => {
                    analysis.is_settled(user, global) && analysis.of(other).resolve(&global.path) == global.definition
                }
                _ => false,
            }
    }

    /// `typings` has one for each local.
    pub fn steadiness(&self, item: Item, code: &Code, checked: &Checked, typings: &[Typing]) -> Steadiness {
        let contested = self.contested.as_ref().filter(|(function, _)| *function == item).map(|(_, names)| names);
        let is_steady_name =
            |it: &Global| contested.is_none_or(|names| !names.contains(&it.path)) && self.is_steady_name(item, it);
        let globals: Vec<bool> = code.globals.iter().map(is_steady_name).collect();
        let is_steady_local = |exprs: &[bool], local: LocalId| {
            let is_steady = |id: ExprId| exprs.get(id.index()) == Some(&true);
            match (typings[local.index()], code[local].initializer) {
                _ if contested.is_some_and(|names| {
                    names.contains(&code[local].name) || self.has_directive(item, code[local].range)
                }) =>
                {
                    false
                }
                (Typing::Parameter(index), _) => self.has_steady_field(item, index),
                (Typing::Declared { ty: Some(ty) }, _) if code[local].kind != BindingKind::Const => is_steady(ty),
                (Typing::Declared { ty }, value) => ty.into_iter().chain(value).all(is_steady),
            }
        };
        let mut exprs = Vec::with_capacity(code.exprs.len());
        for id in code.expr_ids() {
            let typed = &checked[id];
            let is_steady = match code[id].kind {
                _ if typed.ty.is_unknown() && !matches!(typed.role, Role::Name | Role::Nothing) => false,
                ExprKind::Local(local) => is_steady_local(&exprs, local),
                ExprKind::Global(global, _) => globals[global.index()],
                ExprKind::Member(base, member) => {
                    checked[base].ty.declaration().is_none_or(|owner| self.has_steady_member(owner, &code[member]))
                }
                // A structure with conditional members has as many zero values.
                ExprKind::Call(callee, _) if typed.phase == Phase::Const => {
                    self.analysis.has_settled_names(item, code, callee)
                }
                _ => true,
            };
            exprs.push(is_steady && code.operands(id).all(|operand| exprs[operand.index()]));
        }
        Steadiness { locals: code.local_ids().map(|local| is_steady_local(&exprs, local)).collect(), exprs }
    }

    fn steadiness_of_head(&self, item: Item) -> Rc<Steadiness> {
        if let Some(known) = self.heads.borrow().get(&item) {
            return known.clone();
        }
        // This stands for one that depends on itself.
        self.heads.borrow_mut().insert(item, Rc::default());
        let (head, checked) = self.analysis.head(item);
        let found = Rc::new(self.steadiness(item, &head.code, &checked.checked, &[]));
        self.heads.borrow_mut().insert(item, found.clone());
        found
    }

    fn is_steady_in_head(&self, item: Item, id: ExprId) -> bool {
        self.steadiness_of_head(item).exprs.get(id.index()) == Some(&true)
    }

    /// A function's body may differ, and so may a structure's members.
    fn is_steady_name(&self, user: Item, global: &Global) -> bool {
        let analysis = self.analysis;
        let has_steady_type = |item: Item| {
            let is_steady = |id: ExprId| self.is_steady_in_head(item, id);
            let head = analysis.head(item).0;
            match &head.declaration {
                Declaration::Struct(_) => true,
                _ if !analysis.has_one_head(item) => false,
                Declaration::Alias(ty) => is_steady(*ty),
                Declaration::Function(it) => it.parameters.iter().chain(&it.result).all(|field| is_steady(field.ty)),
                Declaration::Binding(it) if analysis.label(item).kind == ItemKind::Variable => {
                    head.code[it.template].iter().copied().chain(it.ty.or(it.initializer)).all(is_steady)
                }
                _ => false,
            }
        };
        analysis.is_settled(user, global)
            || (self.is_unambiguous(analysis.source_of(user), &global.path)
                && global.definition.item().is_some_and(has_steady_type))
    }

    /// Of a function's parameter or a structure's member.
    fn has_steady_field(&self, item: Item, index: usize) -> bool {
        let field = match &self.analysis.head(item).0.declaration {
            Declaration::Function(function) => function.parameters.get(index),
            Declaration::Struct(members) => members.get(index),
            _ => None,
        };
        field.is_some_and(|field| self.is_steady_in_head(item, field.ty))
    }

    fn has_steady_member(&self, owner: Item, name: &Name) -> bool {
        let analysis = self.analysis;
        let Declaration::Struct(members) = &analysis.head(owner).0.declaration else { return false };
        let Some(index) = members.iter().position(|member| member.name == *name) else { return false };
        let has_one_version = || {
            let ((source, chunk), member) = (analysis.chunk_of(analysis.decl_of(owner)), &members[index]);
            let inside = TextRange::new(member.name_range.end(), member.range.end() - TextSize::new(1));
            declarations(&analysis.text_of(source)[chunk.range()]).filter(|it| *it == name.as_str()).count() == 1
                && !self.has_directive(owner, inside)
        };
        (!analysis.has_branches(owner) || has_one_version()) && self.has_steady_field(owner, index)
    }
}
