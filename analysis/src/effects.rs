//! What crosses functions: uniformity, aliasing and what each stage may do. It travels as one summary a function, so
//! an edit that leaves the summary as it was goes no further.

mod aliasing;
mod graph;
mod stages;
mod uniformity;
mod verdict;
mod views;

pub(crate) use aliasing::{VARIABLES_USED, VARIABLES_WRITTEN};
use smallvec::SmallVec;
pub(crate) use stages::entry_point_findings;

use crate::builtins::Builtin;
use crate::check::{Checked, FunctionSignature, Role, Signature, Usage, check_body, check_head};
use crate::finding::{Finding, Report};
use crate::hir::{BindingKind, Body, Code, ExprId, ExprKind, LocalId};
use crate::inputs::{Db, ItemKind};
use crate::names::Definition;

use crate::{Item, Type, lower};

/// All that a caller needs to know of a function's body. It holds no ranges.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    /// What it does through each pointer parameter, itself or in the functions that it calls.
    parameters: SmallVec<[Usage; 8]>,
    /// The module-scope variables that it reads or writes by name.
    variables: Vec<(Item, Usage)>,
    /// What it does, itself, that some stage cannot.
    restricted: Vec<stages::Restricted>,
    uniformity: verdict::Tags,
    /// How many bytes it views of each parameter that points to a runtime-sized `buffer`.
    views: Vec<(usize, i128)>,
}

#[derive(Debug, Default)]
pub(crate) struct Effects {
    summary: Summary,
    /// The calls of builtins that need uniformity, in order.
    collectives: Vec<ExprId>,
    pub findings: Vec<Finding>,
}

#[salsa::tracked(no_eq)]
pub(crate) fn effects(db: &dyn Db, item: Item) -> Effects {
    let (Some(body), Signature::Function(signature)) = (lower::body_of(db, item), &check_head(db, item).signature)
    else {
        return Effects::default();
    };
    let function = Function::new(db, item, body, signature);
    let mut report = Report::new(item);
    let (parameters, variables) = aliasing::analyze(&function, &mut report);
    let (uniformity, collectives) = uniformity::analyze(&function, &mut report);
    let (restricted, views) = (stages::restricted(&function), views::analyze(&function, &mut report));
    let summary = Summary { parameters, variables, restricted, uniformity, views };
    Effects { summary, collectives, findings: report.finish(&body.code.damage) }
}

#[salsa::tracked]
fn summary(db: &dyn Db, item: Item) -> Summary {
    effects(db, item).summary.clone()
}

/// Whether a function does something, itself, that some stage cannot.
pub(crate) fn is_restricted(db: &dyn Db, function: Item) -> bool {
    !summary(db, function).restricted.is_empty()
}

/// A checked function, as the passes here read it.
struct Function<'db> {
    db: &'db dyn Db,
    item: Item,
    signature: &'db FunctionSignature,
    body: &'db Body,
    code: &'db Code,
    checked: &'db Checked,
    /// For each of the code's globals that is a function, unless calling it is recursion.
    summaries: Vec<Option<&'db Summary>>,
    /// For each expression that is a reference or a pointer.
    roots: Vec<Option<Place>>,
}

/// The memory that a reference or a pointer leads into.
#[derive(Clone, Copy)]
struct Place {
    root: Root,
    /// Whether it is all of that memory.
    is_whole: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    /// A variable, or a parameter that is a pointer.
    Local(LocalId),
    Global(Item),
}

#[derive(Clone, Copy)]
enum Callee<'db> {
    Builtin(Builtin),
    Function(Item, &'db Summary),
    /// A constructor, or something that is not known.
    Other,
}

impl<'db> Function<'db> {
    fn new(db: &'db dyn Db, item: Item, body: &'db Body, signature: &'db FunctionSignature) -> Self {
        let is_cyclic = item.is_cyclic(db);
        let summary_of = |definition| match definition {
            Definition::Item(used)
                if used.label(db).kind == ItemKind::Function && !(is_cyclic && used.is_cyclic(db)) =>
            {
                Some(summary(db, used))
            }
            _ => None,
        };
        let (code, checked) = (&body.code, check_body(db, item));
        let summaries = code.globals.iter().map(|global| summary_of(global.definition)).collect();
        let mut function =
            Self { db, item, signature, body, code, checked, summaries, roots: Vec::with_capacity(code.exprs.len()) };
        for id in code.expr_ids() {
            let is_view = matches!(checked[id].role, Role::Reference(_)) || matches!(checked[id].ty, Type::Pointer(_));
            function.roots.push(is_view.then(|| function.find_place(id)).flatten());
        }
        function
    }

    fn find_place(&self, id: ExprId) -> Option<Place> {
        let whole = |root| Some(Place { root, is_whole: true });
        let part_of = |base| self.place(base).map(|place| Place { is_whole: false, ..place });
        match self.code[id].kind {
            ExprKind::Local(local) if self.code[local].kind == BindingKind::Let => {
                self.place(self.code[local].initializer?)
            }
            ExprKind::Local(local) => whole(Root::Local(local)),
            ExprKind::Global(global, _) => match self.code[global].definition {
                Definition::Item(item) => whole(Root::Global(item)),
                _ => None,
            },
            ExprKind::Paren(inner) | ExprKind::Unary(_, inner) => self.place(inner),
            // A swizzle of every component is the whole vector.
            ExprKind::Member(base, _) if self.checked[id].ty == self.stored(base) => self.place(base),
            ExprKind::Index(base, _) | ExprKind::Member(base, _) => part_of(base),
            ExprKind::Call(_, arguments) => part_of(*self.code[arguments].first()?),
            _ => None,
        }
    }

    fn place(&self, id: ExprId) -> Option<Place> {
        self.roots[id.index()]
    }

    fn stored(&self, view: ExprId) -> Type {
        self.checked[view].ty.without_pointer()
    }

    fn callee(&self, callee: ExprId) -> Callee<'db> {
        let ExprKind::Global(global, _) = self.code[callee].kind else { return Callee::Other };
        match (self.code[global].definition, self.summaries[global.index()]) {
            (Definition::Item(item), Some(summary)) => Callee::Function(item, summary),
            (definition, _) => definition.builtin().map_or(Callee::Other, Callee::Builtin),
        }
    }

    /// The arguments of a call that are pointers, each with its position and where it leads.
    fn pointer_arguments(&self, arguments: &[ExprId]) -> impl Iterator<Item = (usize, ExprId, Place)> {
        let pointers =
            arguments.iter().copied().enumerate().filter(|&(_, id)| matches!(self.checked[id].ty, Type::Pointer(_)));
        pointers.filter_map(|(index, id)| Some((index, id, self.place(id)?)))
    }

    fn name_of(&self, root: Root) -> &'db str {
        match root {
            Root::Local(local) => &self.code[local].name,
            Root::Global(item) => item.name(self.db),
        }
    }
}
