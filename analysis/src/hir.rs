//! Declarations and bodies in the form that analysis reads: arenas, with every name resolved.
//!
//! All ranges are relative to the start of the declaration, so an edit above it changes nothing here.

mod statements;
mod walk;

use std::fmt;
use std::ops::Index;

use shaderd_syntax::TextRange;
pub use statements::{Behavior, Block, Case, Loop, Stmt, StmtKind};

use crate::finding::Finding;
use crate::names::Definition;
use crate::types::Scalar;
use crate::vocabulary::{AttributeKind, BuiltinValue, Extension, FilterRule, FilterSeverity, Interpolation};
use crate::{Name, Value};

/// The expressions and names of one head or one body.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Code {
    /// Each comes after its operands.
    pub exprs: Vec<Expr>,
    pub locals: Vec<Local>,
    /// Each name that is not a local's, once.
    pub globals: Vec<Global>,
    pub filters: Vec<Filter>,
    pub(crate) lists: Vec<ExprId>,
    pub(crate) members: Vec<Name>,
    pub(crate) literals: Vec<Value>,
    /// Code that may have been misread, in which nothing more is reported.
    pub(crate) damage: Vec<TextRange>,
    pub(crate) findings: Vec<Finding>,
}

macro_rules! ids {
    ($($id:ident -> $field:ident: $element:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Code {
            type Output = $element;

            fn index(&self, id: $id) -> &$element {
                &self.$field[id.index()]
            }
        }
    )*};
}

ids! {
    ExprId -> exprs: Expr,
    LocalId -> locals: Local,
    GlobalId -> globals: Global,
    MemberId -> members: Name,
    LiteralId -> literals: Value,
}

/// Arguments, or the contents of a template list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Index<List> for Code {
    type Output = [ExprId];

    fn index(&self, list: List) -> &[ExprId] {
        &self.lists[list.start as usize..list.end as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expr {
    pub kind: ExprKind,
    pub range: TextRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Absent or malformed, with whatever expressions were inside.
    Missing(List),
    Literal(Scalar, LiteralId),
    Local(LocalId),
    /// With its template list.
    Global(GlobalId, List),
    Paren(ExprId),
    Unary(UnaryOp, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    /// The callee and the arguments.
    Call(ExprId, List),
    /// The base and the index.
    Index(ExprId, ExprId),
    /// A member or a swizzle, whose name ends the expression.
    Member(ExprId, MemberId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    Complement,
    AddressOf,
    Dereference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    And,
    Or,
    Xor,
    LogicalAnd,
    LogicalOr,
}

impl BinaryOp {
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Remainder)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub fn short_circuits(self) -> bool {
        matches!(self, Self::LogicalAnd | Self::LogicalOr)
    }
}

impl fmt::Display for UnaryOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["-", "!", "~", "&", "*"][*self as usize])
    }
}

impl fmt::Display for BinaryOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols =
            ["+", "-", "*", "/", "%", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&", "|", "^", "&&", "||"];
        f.write_str(symbols[*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Global {
    pub name: Name,
    /// The name after any modules that qualify it, joined by `::`.
    pub path: Name,
    /// How far into the expression the name starts.
    pub(crate) name_offset: shaderd_syntax::TextSize,
    pub definition: Definition,
}

/// A parameter, or a name declared in a body. A body's first locals are its parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Local {
    pub name: Name,
    pub name_range: TextRange,
    pub kind: BindingKind,
    /// The whole declaration.
    pub range: TextRange,
    /// Where the name can be used, unless another shadows it.
    pub scope: TextRange,
    /// Whether its type is written down.
    pub has_type: bool,
    pub initializer: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingKind {
    Const,
    Override,
    Let,
    Var,
    Parameter,
}

impl fmt::Display for BindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["const", "override", "let", "var", "parameter"][*self as usize])
    }
}

/// A `const`, `override`, `let` or `var`.
#[derive(Debug, PartialEq, Eq)]
pub struct Binding {
    pub kind: BindingKind,
    pub attributes: Attributes,
    /// The address space and access mode of a `var`.
    pub template: List,
    pub keyword_range: TextRange,
    pub name_range: TextRange,
    pub ty: Option<ExprId>,
    pub initializer: Option<ExprId>,
    /// Whether a syntax error, other than a missing `;`, may have changed how it was read.
    pub is_malformed: bool,
}

/// A member, a parameter, or a function's result, which has no name.
#[derive(Debug, PartialEq, Eq)]
pub struct Field {
    pub attributes: Attributes,
    pub name: Name,
    /// For a result, the range of its type.
    pub name_range: TextRange,
    pub ty: ExprId,
    pub range: TextRange,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Attributes {
    /// Those that are well formed and in their place.
    pub list: Vec<Attribute>,
    /// Whether there were others, so that a missing attribute should not be reported.
    pub broken: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Attribute {
    pub kind: AttributeKind,
    pub range: TextRange,
    pub arguments: Arguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    Expressions(List),
    Builtin(BuiltinValue),
    Interpolate(Interpolation),
}

impl Attributes {
    pub fn get(&self, kind: AttributeKind) -> Option<&Attribute> {
        self.list.iter().find(|attribute| attribute.kind == kind)
    }
}

/// A `diagnostic` directive or `@diagnostic` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub rule: FilterRule,
    pub severity: FilterSeverity,
    /// The statement that it applies to, if it is in a body.
    pub range: TextRange,
}

/// A top-level declaration or directive, without the body if it is a function.
#[derive(Debug, PartialEq, Eq)]
pub struct Head {
    pub code: Code,
    /// The whole range, for one that has no name.
    pub name_range: TextRange,
    pub declaration: Declaration,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Declaration {
    Enable(Vec<(Extension, TextRange)>),
    /// The rule as it is written, since unknown rules can conflict too.
    Filter(Name, FilterSeverity),
    Function(Function),
    Struct(Vec<Field>),
    Alias(ExprId),
    Binding(Binding),
    ConstAssert(ExprId),
    /// Anything that has no effect.
    Nothing,
}

impl Declaration {
    pub(crate) fn has_stage(&self) -> bool {
        matches!(self, Self::Function(it) if it.attributes.list.iter().any(|it| it.kind.stage().is_some()))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Function {
    pub attributes: Attributes,
    pub parameters: Vec<Field>,
    pub result: Option<Field>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Body {
    pub code: Code,
    pub block: Block,
}

impl Code {
    pub fn expr_ids(&self) -> impl DoubleEndedIterator<Item = ExprId> + use<> {
        (0..self.exprs.len() as u32).map(ExprId)
    }

    pub fn local_ids(&self) -> impl DoubleEndedIterator<Item = LocalId> + use<> {
        (0..self.locals.len() as u32).map(LocalId)
    }

    /// The expressions directly inside one, in the order of the text.
    pub fn operands(&self, id: ExprId) -> impl Iterator<Item = ExprId> {
        let (first, second, list) = match self[id].kind {
            ExprKind::Literal(..) | ExprKind::Local(_) => (None, None, List::default()),
            ExprKind::Missing(list) | ExprKind::Global(_, list) => (None, None, list),
            ExprKind::Paren(inner) | ExprKind::Unary(_, inner) | ExprKind::Member(inner, _) => {
                (Some(inner), None, List::default())
            }
            ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => {
                (Some(left), Some(right), List::default())
            }
            ExprKind::Call(callee, arguments) => (Some(callee), None, arguments),
        };
        first.into_iter().chain(second).chain(self[list].iter().copied())
    }

    pub fn without_parentheses(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Paren(inner) = self[id].kind {
            id = inner;
        }
        id
    }

    /// What an expression names, if it is a name from outside the function.
    pub fn definition(&self, id: ExprId) -> Option<Definition> {
        if let ExprKind::Global(global, _) = self[id].kind { Some(self[global].definition) } else { None }
    }

    /// The identifier that starts a name or ends a member access, and its range.
    pub fn word(&self, id: ExprId) -> Option<(&Name, TextRange)> {
        let range = self[id].range;
        let length = |name: &Name| shaderd_syntax::TextSize::of(name.as_str());
        Some(match self[id].kind {
            ExprKind::Local(local) => (&self[local].name, range),
            ExprKind::Global(global, _) => (
                &self[global].name,
                TextRange::at(range.start() + self[global].name_offset, length(&self[global].name)),
            ),
            ExprKind::Member(_, member) => {
                (&self[member], TextRange::new(range.end() - length(&self[member]), range.end()))
            }
            _ => return None,
        })
    }

    /// The text of [`Self::word`], which is empty if there is none.
    pub(crate) fn name_of(&self, id: ExprId) -> &str {
        self.word(id).map_or("", |(name, _)| name)
    }

    pub(crate) fn is_damaged(&self, range: TextRange) -> bool {
        crate::finding::is_damaged(&self.damage, range)
    }
}
