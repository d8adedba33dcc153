//! Typed views of nodes. Any part may be absent, since the code may be half typed.

use crate::SyntaxKind as K;
use crate::{Node, Token};

pub trait AstNode<'a>: Copy {
    fn cast(node: Node<'a>) -> Option<Self>;
    fn node(self) -> Node<'a>;

    fn attributes(self) -> impl Iterator<Item = Attribute<'a>> + Clone {
        self.node().children().map_while(Attribute::cast)
    }

    /// Whether it has WESL's `@if`, `@elif` or `@else`.
    fn is_conditional(self) -> bool {
        self.attributes().any(Attribute::is_conditional)
    }

    /// The name that this node declares.
    fn name(self) -> Option<Token<'a>> {
        self.node().child(K::Name)?.tokens().next()
    }
}

fn children<'a, T: AstNode<'a>>(node: Node<'a>) -> impl Iterator<Item = T> + Clone {
    node.children().filter_map(T::cast)
}

fn child<'a, T: AstNode<'a>>(node: Node<'a>) -> Option<T> {
    children(node).next()
}

/// The `T`s inside the child of kind `wrapper`.
fn inside<'a, T: AstNode<'a>>(node: Node<'a>, wrapper: K) -> impl Iterator<Item = T> + Clone {
    node.child(wrapper).into_iter().flat_map(children)
}

macro_rules! nodes {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub struct $name<'a>(Node<'a>);

        impl<'a> AstNode<'a> for $name<'a> {
            #[inline]
            fn cast(node: Node<'a>) -> Option<Self> {
                (node.kind() == K::$name).then_some(Self(node))
            }

            #[inline]
            fn node(self) -> Node<'a> {
                self.0
            }
        }
    )*};
}

macro_rules! one_of {
    ($(#[$meta:meta])* $name:ident: $($variant:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        pub enum $name<'a> {
            $($variant($variant<'a>),)*
        }

        impl<'a> AstNode<'a> for $name<'a> {
            #[inline]
            fn cast(node: Node<'a>) -> Option<Self> {
                match node.kind() {
                    $(K::$variant => Some(Self::$variant($variant(node))),)*
                    _ => None,
                }
            }

            #[inline]
            fn node(self) -> Node<'a> {
                match self {
                    $(Self::$variant(variant) => variant.0,)*
                }
            }
        }
    };
}

nodes! {
    Enable Requires DiagnosticDirective Function FunctionHeader Parameter ReturnType Struct Member Alias Binding
    ConstAssert Empty Error Attribute Block Assignment Increment ExprStatement If Switch SwitchBody Case Loop
    Continuing For While Break BreakIf Continue Return Discard Path Literal Paren Unary Binary Call Index Field Missing
}

one_of! {
    /// A top-level declaration, without the body if it is a function.
    Head: Enable Requires DiagnosticDirective FunctionHeader Struct Alias Binding ConstAssert Empty Error
}

one_of! {
    Statement: Block Binding Assignment Increment ExprStatement If Switch Loop Continuing For While Break BreakIf
    Continue Return Discard ConstAssert Empty Error
}

one_of! {
    Expr: Path Literal Paren Unary Binary Call Index Field Missing
}

/// Gives each node a method for its only child of some type.
macro_rules! parts {
    ($($name:ident.$method:ident: $part:ident,)*) => {$(
        impl<'a> $name<'a> {
            #[inline]
            pub fn $method(self) -> Option<$part<'a>> {
                child(self.0)
            }
        }
    )*};
}

parts! {
    Function.header: FunctionHeader,
    Function.body: Block,
    FunctionHeader.return_type: ReturnType,
    ReturnType.ty: Expr,
    Alias.ty: Expr,
    ConstAssert.condition: Expr,
    Increment.target: Expr,
    ExprStatement.expr: Expr,
    If.condition: Expr,
    If.then: Block,
    Switch.selector: Expr,
    Switch.body: SwitchBody,
    Case.body: Block,
    Loop.body: Block,
    Continuing.body: Block,
    For.condition: Expr,
    For.body: Block,
    While.condition: Expr,
    While.body: Block,
    BreakIf.condition: Expr,
    Return.value: Expr,
    Paren.inner: Expr,
    Unary.operand: Expr,
    Call.callee: Path,
    Field.base: Expr,
}

/// Gives each node a method for the children of one of its children.
macro_rules! lists {
    ($($name:ident.$method:ident: $wrapper:ident[$part:ident],)*) => {$(
        impl<'a> $name<'a> {
            #[inline]
            pub fn $method(self) -> impl Iterator<Item = $part<'a>> + Clone {
                inside(self.0, K::$wrapper)
            }
        }
    )*};
}

lists! {
    DiagnosticDirective.arguments: Arguments[Expr],
    Attribute.arguments: Arguments[Expr],
    Call.arguments: Arguments[Expr],
    FunctionHeader.parameters: ParameterList[Parameter],
    Struct.members: MemberList[Member],
    Binding.template_arguments: TemplateList[Expr],
    Path.template_arguments: TemplateList[Expr],
}

/// A top-level declaration without its body.
pub fn head_of(declaration: Node<'_>) -> Node<'_> {
    declaration.child(K::FunctionHeader).unwrap_or(declaration)
}

/// The name of a top-level declaration.
pub fn declared_name(declaration: Node<'_>) -> Option<Token<'_>> {
    Head::cast(head_of(declaration))?.name()
}

/// The type after the `:` of a binding, parameter or member.
pub fn declared_type(node: Node<'_>) -> Option<Expr<'_>> {
    inside(node, K::TypeAnnotation).next()
}

impl<'a> Attribute<'a> {
    /// The word after the `@`.
    pub fn word(self) -> Option<Token<'a>> {
        self.0.tokens().nth(1)
    }

    /// Whether it is WESL's `@if`, `@elif` or `@else`.
    pub fn is_conditional(self) -> bool {
        self.word().is_some_and(|word| matches!(word.text(), "if" | "elif" | "else"))
    }

    pub fn has_parentheses(self) -> bool {
        self.0.child(K::Arguments).is_some()
    }
}

impl<'a> Binding<'a> {
    /// `var`, `let`, `const` or `override`; or another word, if the declaration is not WGSL.
    pub fn keyword(self) -> Option<Token<'a>> {
        self.0.tokens().next()
    }

    pub fn initializer(self) -> Option<Expr<'a>> {
        inside(self.0, K::Initializer).next()
    }
}

impl<'a> Block<'a> {
    pub fn statements(self) -> impl Iterator<Item = Statement<'a>> + Clone {
        children(self.0)
    }
}

impl<'a> Assignment<'a> {
    /// The target, which is `None` for `_`, and the value.
    pub fn sides(self) -> (Option<Expr<'a>>, Option<Expr<'a>>) {
        let mut sides = children(self.0);
        (if self.0.token(K::Underscore).is_some() { None } else { sides.next() }, sides.next())
    }

    pub fn operator(self) -> Option<Token<'a>> {
        self.0.tokens().find(|token| token.kind() != K::Underscore)
    }
}

impl<'a> Increment<'a> {
    pub fn operator(self) -> Option<Token<'a>> {
        self.0.tokens().next()
    }
}

impl<'a> If<'a> {
    /// The block or the further `if` after `else`.
    pub fn otherwise(self) -> Option<Statement<'a>> {
        self.0.children().filter(|child| matches!(child.kind(), K::Block | K::If)).nth(1).and_then(Statement::cast)
    }
}

impl<'a> SwitchBody<'a> {
    pub fn cases(self) -> impl Iterator<Item = Case<'a>> {
        children(self.0)
    }
}

impl<'a> Case<'a> {
    pub fn values(self) -> impl Iterator<Item = Expr<'a>> {
        children(self.0)
    }

    pub fn defaults(self) -> impl Iterator<Item = Token<'a>> {
        self.0.tokens().filter(|token| token.kind() == K::DefaultKw)
    }
}

impl<'a> For<'a> {
    pub fn init(self) -> Option<Statement<'a>> {
        inside(self.0, K::ForInit).next()
    }

    pub fn update(self) -> Option<Statement<'a>> {
        inside(self.0, K::ForUpdate).next()
    }
}

impl<'a> Path<'a> {
    /// The name itself, after any modules.
    #[inline]
    pub fn word(self) -> Option<Token<'a>> {
        self.0.tokens().last().filter(|last| last.kind() == K::Ident)
    }

    pub fn segments(self) -> impl Iterator<Item = Token<'a>> {
        self.0.tokens().filter(|token| token.kind() == K::Ident)
    }
}

impl<'a> Literal<'a> {
    #[inline]
    pub fn token(self) -> Option<Token<'a>> {
        self.0.tokens().next()
    }
}

impl<'a> Unary<'a> {
    pub fn operator(self) -> Option<Token<'a>> {
        self.0.tokens().next()
    }
}

impl<'a> Binary<'a> {
    #[inline]
    pub fn parts(self) -> Option<(Expr<'a>, Token<'a>, Expr<'a>)> {
        let mut operands = children(self.0);
        Some((operands.next()?, self.0.tokens().next()?, operands.next()?))
    }
}

impl<'a> Index<'a> {
    /// The base and the index.
    pub fn parts(self) -> Option<(Expr<'a>, Expr<'a>)> {
        let mut parts = children(self.0);
        parts.next().zip(parts.next())
    }
}

impl<'a> Field<'a> {
    pub fn member(self) -> Option<Token<'a>> {
        self.0.token(K::Ident)
    }
}

impl<'a> Missing<'a> {
    /// The expressions inside one that is malformed as a whole.
    pub fn pieces(self) -> impl Iterator<Item = Expr<'a>> {
        children(self.0)
    }
}
