//! What sort of thing can be typed at the cursor.

use shaderd_analysis::Word;
use shaderd_analysis::predeclared::{Generator, Meaning};
use shaderd_analysis::types::{Scalar, ScalarSet};
use shaderd_analysis::vocabulary::AttributeKind;
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Node, SyntaxKind as K, TextRange, TextSize};

use crate::comment::line_breaks;
use crate::cursor::{Cursor, Open};

pub(super) enum Context<'a> {
    /// A new name, or an operator.
    Nothing,
    Declaration,
    Statement,
    /// The first or the last part of a `for` header.
    ForClause,
    Keywords(&'static [&'static str]),
    Expression,
    /// An expression that is known before the shader runs.
    Constant,
    Type,
    /// What a vector, matrix, atomic or texture is made of.
    Scalar(ScalarSet),
    /// After the `.` that follows this expression.
    Member(Node<'a>),
    Attribute,
    /// In a list that takes words, with the argument's index and the first argument.
    Argument(AttributeKind, usize, Option<&'a str>),
    Extension,
    LanguageExtension,
    /// Of a variable, or else of a pointer.
    AddressSpace {
        of_variable: bool,
    },
    /// Of a storage texture, or else of a buffer.
    Access {
        of_texture: bool,
    },
    TexelFormat,
}

/// `start` is that of the word being typed, which follows `cursor`.
pub(super) fn context<'a>(cursor: &Cursor<'a>, start: TextSize) -> Context<'a> {
    let (token, parent) = (cursor.token.kind(), cursor.ancestor_kind(0));
    let brackets = cursor.open_brackets();
    let is_in_body = cursor.unit.block.is_some();
    let ends_attribute =
        (parent == K::Attribute && token != K::At) || (token == K::RParen && cursor.ancestor_kind(1) == K::Attribute);
    match token {
        _ if start < cursor.token.range().end() => Context::Nothing,
        K::At => Context::Attribute,
        K::Dot => cursor
            .ancestor(0)
            .and_then(ast::Field::cast)
            .and_then(ast::Field::base)
            .map_or(Context::Nothing, |base| Context::Member(base.node())),
        _ if ends_attribute => after_attribute(cursor),
        K::EnableKw | K::Comma if parent == K::Enable => Context::Extension,
        K::RequiresKw | K::Comma if parent == K::Requires => Context::LanguageExtension,
        K::LetKw | K::VarKw | K::ConstKw | K::OverrideKw | K::FnKw | K::StructKw | K::AliasKw => Context::Nothing,
        K::ForKw | K::LoopKw | K::ContinuingKw | K::DefaultKw | K::DiagnosticKw => Context::Nothing,
        K::ElseKw | K::BreakKw if !is_line_ended(cursor, start) => Context::Keywords(&["if"]),
        K::Colon if parent == K::Case => Context::Nothing,
        K::Colon | K::Arrow => Context::Type,
        K::Eq if parent == K::Alias => Context::Type,
        K::LParen | K::Semicolon if parent == K::For => {
            let semicolons = cursor.ancestor(0).into_iter().flat_map(Node::tokens);
            let passed = semicolons.filter(|it| it.kind() == K::Semicolon && it.range().start() < start).count();
            if passed == 1 { Context::Expression } else { Context::ForClause }
        }
        K::LParen | K::Comma if parent == K::ParameterList => Context::Nothing,
        K::LBrace | K::RBrace | K::Semicolon => between_statements(cursor),
        K::Comma if parent == K::MemberList => Context::Nothing,
        K::TemplateEnd if cursor.ancestor_kind(1) == K::Binding => Context::Nothing,
        _ if ends_operand(token) && brackets.is_empty() && is_line_ended(cursor, start) => between_statements(cursor),
        _ if ends_operand(token) => Context::Nothing,
        _ => brackets.last().and_then(|open| in_list(cursor, open)).unwrap_or_else(|| {
            let is_constant = |node: &Node| match node.kind() {
                K::Binding => node.token(K::ConstKw).is_some(),
                kind => matches!(kind, K::ConstAssert | K::TemplateList | K::Attribute),
            };
            let is_case =
                cursor.path.iter().rfind(|node| !node.kind().is_expression()).is_some_and(|it| it.kind() == K::Case);
            if !is_in_body || is_case || cursor.path.iter().any(is_constant) {
                Context::Constant
            } else {
                Context::Expression
            }
        }),
    }
}

pub(super) fn ends_operand(token: K) -> bool {
    matches!(token, K::Ident | K::Number | K::TrueKw | K::FalseKw | K::RParen | K::RBracket | K::TemplateEnd)
        || matches!(token, K::PlusPlus | K::MinusMinus | K::Underscore)
        || matches!(token, K::BreakKw | K::ContinueKw | K::DiscardKw | K::ElseKw)
}

fn is_line_ended(cursor: &Cursor, start: TextSize) -> bool {
    line_breaks(&cursor.unit.analysis.text()[TextRange::new(cursor.token.range().end(), start)]) > 0
}

fn between_statements<'a>(cursor: &Cursor) -> Context<'a> {
    let holder = cursor.open_nodes().iter().rfind(|it| matches!(it.kind(), K::Block | K::SwitchBody | K::MemberList));
    match holder.map(|holder| holder.kind()) {
        Some(K::Block) => Context::Statement,
        Some(K::SwitchBody) => Context::Keywords(&["case", "default"]),
        Some(_) => Context::Nothing,
        None => Context::Declaration,
    }
}

/// What the attribute at the cursor is on.
pub(super) fn attributed<'a>(cursor: &Cursor<'a>) -> Option<Node<'a>> {
    let attribute = cursor.path.iter().rposition(|node| node.kind() == K::Attribute)?;
    Some(cursor.path[attribute.checked_sub(1)?])
}

fn after_attribute<'a>(cursor: &Cursor) -> Context<'a> {
    let is_conditional =
        cursor.path.iter().rev().find_map(|&it| ast::Attribute::cast(it)).is_some_and(|it| it.is_conditional());
    match attributed(cursor).map(Node::kind) {
        Some(K::ReturnType) => Context::Type,
        Some(K::Member | K::Parameter) => Context::Nothing,
        _ if is_conditional => between_statements(cursor),
        _ if cursor.unit.block.is_some() => Context::Keywords(&["if", "switch", "loop", "for", "while"]),
        _ => Context::Keywords(&["fn", "var", "override"]),
    }
}

/// Nothing if the list takes ordinary expressions here.
fn in_list<'a>(cursor: &Cursor<'a>, open: &Open<'a>) -> Option<Context<'a>> {
    let (owner, index) = (open.owner?, open.index);
    if open.bracket.kind() == K::LParen {
        let (node, _) = cursor.list(open).filter(|(node, _)| node.kind() != K::Call)?;
        let kind = AttributeKind::from_word(owner.text()).filter(|_| node.kind() != K::Missing)?;
        return Some(Context::Argument(kind, index, open.first.map(|first| first.text())));
    } else if open.bracket.kind() == K::LBracket {
        return None;
    }
    let generator = match cursor.meaning(owner) {
        Some(Meaning::Generator(generator)) => generator,
        _ if owner.kind() != K::VarKw => return Some(Context::Type),
        _ if index == 0 => return Some(Context::AddressSpace { of_variable: true }),
        _ => return Some(Context::Access { of_texture: false }),
    };
    Some(match (generator, index) {
        (Generator::Array | Generator::BindingArray, 0) | (Generator::Pointer, 1) => Context::Type,
        (Generator::Array | Generator::BindingArray, 1) | (Generator::Buffer, 0) => Context::Constant,
        (Generator::Pointer, 0) => Context::AddressSpace { of_variable: false },
        (Generator::Pointer, 2) => Context::Access { of_texture: false },
        (Generator::Storage(_), 0) => Context::TexelFormat,
        (Generator::Storage(_), 1) => Context::Access { of_texture: true },
        (Generator::Vector(_), 0) => Context::Scalar(ScalarSet::ANY),
        (Generator::Matrix { .. } | Generator::Cooperative(_), 0) => Context::Scalar(ScalarSet::FLOAT),
        (Generator::Atomic, 0) => Context::Scalar(ScalarSet::INTEGER),
        (Generator::Sampled(_) | Generator::Multisampled, 0) => {
            Context::Scalar(ScalarSet::of(&[Scalar::F32, Scalar::I32, Scalar::U32]))
        }
        _ => Context::Nothing,
    })
}
