//! The things that a name can mean.

use shaderd_analysis::check::Signature;
use shaderd_analysis::hir::{BindingKind, Code, Declaration, ExprId, ExprKind, Field, LocalId};
use shaderd_analysis::predeclared::{Meaning, Predeclared};
use shaderd_analysis::types::Origin;
use shaderd_analysis::vocabulary::{AttributeKind, BuiltinValue, Gate};
use shaderd_analysis::{Analysis, Definition, Item, ItemKind, Location, Name, Type, Word};
use shaderd_syntax::TextSize;

use crate::unit::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Item(Item),
    /// By its index in the structure.
    Member(Item, usize),
    Parameter(Item, usize),
    Local(Item, LocalId),
    Predeclared(&'static Predeclared),
    Attribute(AttributeKind),
    BuiltinValue(BuiltinValue),
    /// Any other word of a closed set, such as an extension's name.
    Word {
        word: &'static str,
        noun: &'static str,
        description: &'static str,
        gate: Option<Gate>,
    },
    /// A swizzle, or a member of a builtin's result, which has this type.
    Component(Type),
}

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Struct,
    /// An alias, or a predeclared type.
    Type,
    Const,
    Override,
    /// A module's variable that the host provides.
    Resource,
    /// Any other `var`.
    Variable,
    Let,
    Parameter,
    Member,
    Enumerant,
    Attribute,
    /// Or a folder of modules, or a file to include.
    Module,
    Keyword,
    Snippet,
}

/// Where something is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Declared {
    pub name: Location,
    /// With its attributes and its body.
    pub whole: Location,
}

impl Declared {
    pub(crate) fn shifted(self, by: TextSize) -> Self {
        let [name, whole] = [self.name, self.whole].map(|it| Location { range: it.range + by, ..it });
        Self { name, whole }
    }
}

impl Symbol {
    pub fn of_word<W: Word>(word: W) -> Self {
        Self::Word { word: word.word(), noun: W::NOUN, description: word.description(), gate: word.gate() }
    }

    pub fn of_definition(definition: Definition) -> Option<Self> {
        match definition {
            Definition::Item(item) => Some(Self::Item(item)),
            Definition::Predeclared(predeclared) => Some(Self::Predeclared(predeclared)),
            _ => None,
        }
    }

    pub fn of_local(body: Unit, local: LocalId) -> Self {
        match body.code[local].kind {
            BindingKind::Parameter => Self::Parameter(body.item, local.index()),
            _ => Self::Local(body.item, local),
        }
    }

    /// What the word of a name or of a member access means.
    pub fn of_expr(unit: Unit, id: ExprId) -> Option<Self> {
        match unit.code[id].kind {
            ExprKind::Local(local) => Some(Self::of_local(unit, local)),
            ExprKind::Global(global, _) => Self::of_definition(unit.code[global].definition),
            ExprKind::Member(base, name) => match unit.checked[base].ty.without_pointer().as_struct() {
                Some(it) => Some(Self::of_member(it.origin, it.member(&unit.code[name])?)),
                None => Some(unit.checked[id].ty).filter(|ty| !ty.is_unknown()).map(Self::Component),
            },
            _ => None,
        }
    }

    pub fn of_member(origin: Origin, (index, member): (usize, &shaderd_analysis::types::Member)) -> Self {
        if let Origin::Declared(item) = origin { Self::Member(item, index) } else { Self::Component(member.ty) }
    }

    /// What `name` would mean if it were written at `offset`.
    pub fn lookup(unit: Unit, name: &str, offset: TextSize) -> Option<Self> {
        match innermost(unit.code, offset - unit.start, |local| unit.code[local].name == name) {
            Some(local) => Some(Self::of_local(unit, local)),
            None => Self::of_definition(unit.analysis.resolve(&name.into())),
        }
    }

    /// The name in its declaration, if the user wrote one. A use may be spelt otherwise.
    pub fn name<'a>(self, analysis: Analysis<'a>) -> Option<&'a Name> {
        match self {
            Self::Item(item) => analysis.label(item).name.as_ref(),
            Self::Member(item, index) | Self::Parameter(item, index) => Some(&fields(analysis, item).get(index)?.name),
            Self::Local(item, local) => Some(&analysis.body(item)?.0.code[local].name),
            _ => None,
        }
    }

    pub fn is_local(self) -> bool {
        matches!(self, Self::Local(..) | Self::Parameter(..))
    }

    pub fn gate(self) -> Option<Gate> {
        match self {
            Self::Predeclared(predeclared) => predeclared.gate,
            Self::Attribute(kind) => kind.gate(),
            Self::BuiltinValue(value) => value.gate(),
            Self::Word { gate, .. } => gate,
            _ => None,
        }
    }

    /// The item that is, or holds, its declaration.
    pub fn owner(self) -> Option<Item> {
        match self {
            Self::Item(item) | Self::Member(item, _) | Self::Parameter(item, _) | Self::Local(item, _) => Some(item),
            _ => None,
        }
    }

    pub fn declared(self, analysis: Analysis) -> Option<Declared> {
        Some(self.declared_unplaced(analysis)?.shifted(analysis.start_of(self.owner()?)))
    }

    /// With ranges that are relative to the declaration that it is in.
    pub fn declared_unplaced(self, analysis: Analysis) -> Option<Declared> {
        let item = self.owner()?;
        let (name, whole) = match self {
            Self::Member(_, index) | Self::Parameter(_, index) => {
                fields(analysis, item).get(index).map(|field| (field.name_range, field.range))?
            }
            Self::Local(_, local) => {
                analysis.body(item).map(|(it, _)| (it.code[local].name_range, it.code[local].range))?
            }
            _ => (analysis.head(item).0.name_range, analysis.own_syntax(item).range()),
        };
        let source = analysis.source_of(item);
        Some(Declared { name: Location { source, range: name }, whole: Location { source, range: whole } })
    }

    /// The type that it has, names or returns.
    pub fn ty(self, analysis: Analysis) -> Type {
        match (self, self.owner().map(|item| &analysis.head(item).1.signature)) {
            (Self::Local(item, local), _) => {
                analysis.body(item).map_or(Type::Unknown, |(_, checked)| checked[local].ty)
            }
            (Self::Member(_, index), Some(Signature::Type(ty @ Type::Struct(_)))) => ty.part(index),
            (Self::Parameter(_, index), Some(Signature::Function(function))) => function.parameters[index].ty,
            (Self::Item(_), Some(signature)) => match signature {
                Signature::Type(ty) => *ty,
                Signature::Const(typed) | Signature::Override { typed, .. } => typed.ty,
                Signature::Variable(variable) => variable.ty,
                Signature::Function(function) => function.result.unwrap_or_default(),
                Signature::Unknown => Type::Unknown,
            },
            (Self::Predeclared(&Predeclared { meaning: Meaning::Type(ty), .. }) | Self::Component(ty), _) => ty,
            (Self::Predeclared(Predeclared { meaning: Meaning::Constant(_), .. }), _) => Type::U32,
            (Self::BuiltinValue(value), _) => value.ty(),
            _ => Type::Unknown,
        }
    }

    pub fn kind(self, analysis: Analysis) -> Kind {
        match self {
            Self::Item(item) => match analysis.label(item).kind {
                ItemKind::Function => Kind::Function,
                ItemKind::Struct => Kind::Struct,
                ItemKind::Const => Kind::Const,
                ItemKind::Override => Kind::Override,
                ItemKind::Variable => match analysis.head(item).1.signature {
                    Signature::Variable(it) if it.is_binding() => Kind::Resource,
                    _ => Kind::Variable,
                },
                _ => Kind::Type,
            },
            Self::Local(item, local) => match analysis.body(item).map(|(body, _)| body.code[local].kind) {
                Some(BindingKind::Const) => Kind::Const,
                Some(BindingKind::Var) => Kind::Variable,
                _ => Kind::Let,
            },
            Self::Predeclared(predeclared) => match predeclared.meaning {
                Meaning::Function(_) => Kind::Function,
                Meaning::Enumerant(_) => Kind::Enumerant,
                Meaning::Constant(_) => Kind::Const,
                _ => Kind::Type,
            },
            Self::Member(..) | Self::Component(_) => Kind::Member,
            Self::Parameter(..) => Kind::Parameter,
            Self::Attribute(_) => Kind::Attribute,
            Self::BuiltinValue(_) | Self::Word { .. } => Kind::Enumerant,
        }
    }
}

/// A structure's members, or a function's parameters.
pub(crate) fn fields<'a>(analysis: Analysis<'a>, item: Item) -> &'a [Field] {
    match &analysis.head(item).0.declaration {
        Declaration::Struct(members) => members,
        Declaration::Function(function) => &function.parameters,
        _ => &[],
    }
}

/// Of the locals that pass `test` and are in scope at an offset relative to the item, the one that hides the others.
pub(crate) fn innermost(code: &Code, offset: TextSize, test: impl Fn(LocalId) -> bool) -> Option<LocalId> {
    code.local_ids().rfind(|&local| code[local].scope.contains(offset) && test(local))
}
