//! The type that the code around the cursor asks for.

use shaderd_analysis::types::{Access, AddressSpace};
use shaderd_analysis::vocabulary::BuiltinValue;
use shaderd_analysis::{Type, Word};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Node, SyntaxKind as K};

use super::context::attributed;
use crate::callee::Callee;
use crate::cursor::Cursor;

pub(super) enum Expected<'a> {
    Type(Type),
    Integer,
    /// An argument, after others of these types.
    Argument(Callee<'a>, Vec<Type>),
    /// What follows `&`, whose address has to fit.
    Pointee(Box<Self>),
}

impl<'a> Expected<'a> {
    /// For an operand that follows `cursor`.
    pub fn after(cursor: &Cursor<'a>) -> Option<Self> {
        let (parent, token) = (cursor.ancestor(0)?, cursor.token.kind());
        let type_of = |node: Node| Some(cursor.unit.typed(node)?.ty);
        let ty = match parent.kind() {
            K::Initializer => type_of(ast::declared_type(cursor.ancestor(1)?)?.node())?,
            K::Return => cursor.unit.function()?.result?,
            K::If | K::While | K::BreakIf | K::ConstAssert | K::For => Type::BOOL,
            K::Unary if token == K::Bang => Type::BOOL,
            K::Unary if token == K::Amp => return Some(Self::Pointee(Self::after(&cursor.previous()?)?.into())),
            K::Unary | K::Paren if matches!(token, K::Minus | K::Tilde | K::LParen) => {
                return Self::after(&cursor.previous()?);
            }
            K::Binary | K::Assignment if matches!(token, K::Shl | K::Shr | K::ShlEq | K::ShrEq) => Type::U32,
            K::Binary | K::Assignment => type_of(parent.children().next().filter(|it| it.range() != parent.range())?)?,
            K::Case => type_of(ast::Switch::cast(cursor.ancestor(2)?)?.selector()?.node())?,
            K::Index | K::Switch | K::TemplateList => return Some(Self::Integer),
            K::Arguments if cursor.ancestor_kind(1) == K::Attribute => return Some(Self::Integer),
            K::Arguments => {
                let open = cursor.open_brackets().pop()?;
                let call = cursor.call(&open)?;
                return Some(Self::Argument(call.callee, call.arguments[..open.index].into()));
            }
            K::TypeAnnotation => wired_type(cursor.ancestor(1)?)?,
            _ => wired_type(attributed(cursor)?)?,
        };
        (!ty.is_unknown()).then_some(Self::Type(ty))
    }

    pub fn fits(&self, ty: Type) -> bool {
        match self {
            _ if ty.is_unknown() => false,
            Self::Type(expected) => ty.converts_to(*expected) || expected.converts_to(ty),
            Self::Integer => matches!(ty, Type::Scalar(scalar) if scalar.is_integer()),
            Self::Argument(callee, before) => callee.takes(before, ty),
            Self::Pointee(pointer) => AddressSpace::ALL.iter().any(|&space| {
                [Access::Read, Access::ReadWrite].iter().any(|&access| pointer.fits(Type::pointer(space, ty, access)))
            }),
        }
    }
}

/// The type that the `@builtin` on a member, parameter or result must have.
fn wired_type(field: Node) -> Option<Type> {
    let mut attributes = field.children().filter_map(ast::Attribute::cast);
    let builtin = attributes.find(|attribute| attribute.word().is_some_and(|word| word.text() == "builtin"))?;
    Some(BuiltinValue::from_word(&builtin.arguments().next()?.node().to_string())?.ty())
}
