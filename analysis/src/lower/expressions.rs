//! Expressions.

use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{HOLE, SyntaxKind as K, TextRange, TextSize, Token, is_hole};

use super::{Lowerer, Meaning};
use crate::hir::{BinaryOp, Expr, ExprId, ExprKind, Global, GlobalId, List, LiteralId, MemberId, UnaryOp};
use crate::types::Scalar;
use crate::{Definition, Name, Rule, Severity, Value};

impl<'db> Lowerer<'db> {
    pub(super) fn next_expr(&self) -> ExprId {
        ExprId(self.code.exprs.len() as u32)
    }

    fn add(&mut self, kind: ExprKind, range: TextRange) -> ExprId {
        let id = self.next_expr();
        self.code.exprs.push(Expr { kind, range });
        id
    }

    /// An expression that the grammar requires in `parent`.
    pub(super) fn required(&mut self, expr: Option<ast::Expr<'db>>, parent: impl AstNode<'db>) -> ExprId {
        match expr {
            Some(expr) => self.expr(expr),
            None => self.add(ExprKind::Missing(List::default()), TextRange::empty(parent.node().range().end())),
        }
    }

    pub(super) fn list(&mut self, exprs: impl IntoIterator<Item = ast::Expr<'db>>) -> List {
        let outer = self.pending.len();
        for expr in exprs {
            let id = self.expr(expr);
            self.pending.push(id);
        }
        let start = self.code.lists.len() as u32;
        self.code.lists.extend(self.pending.drain(outer..));
        List { start, end: self.code.lists.len() as u32 }
    }

    pub(super) fn expr(&mut self, expr: ast::Expr<'db>) -> ExprId {
        const CHROME_DEPTH: u16 = 513;
        if self.depth == CHROME_DEPTH {
            let message = "Chrome refuses an expression more than 512 operations deep; name parts of it with `let`";
            self.report.add(Rule::Limit, expr.node().range(), message).severity = Severity::Warning;
            self.report.merge_last();
        }
        self.depth += 1;
        let kind = self.expr_kind(expr).unwrap_or(ExprKind::Missing(List::default()));
        self.depth -= 1;
        self.add(kind, expr.node().range())
    }

    fn expr_kind(&mut self, expr: ast::Expr<'db>) -> Option<ExprKind> {
        Some(match expr {
            ast::Expr::Path(path) => self.path(path)?,
            ast::Expr::Literal(literal) => self.literal(literal)?,
            ast::Expr::Paren(paren) => ExprKind::Paren(self.expr(paren.inner()?)),
            ast::Expr::Unary(unary) => {
                ExprKind::Unary(unary_operator(unary.operator()?.kind()), self.expr(unary.operand()?))
            }
            ast::Expr::Binary(binary) => {
                let (left, token, right) = binary.parts()?;
                ExprKind::Binary(binary_operator(token.kind())?, self.expr(left), self.expr(right))
            }
            // The hole may be any number of arguments.
            ast::Expr::Call(call) if call.arguments().any(is_lone_hole) => {
                ExprKind::Missing(self.list(call.callee().map(ast::Expr::Path).into_iter().chain(call.arguments())))
            }
            ast::Expr::Call(call) => {
                ExprKind::Call(self.expr(ast::Expr::Path(call.callee()?)), self.list(call.arguments()))
            }
            ast::Expr::Index(index) => {
                let (base, index) = index.parts()?;
                ExprKind::Index(self.expr(base), self.expr(index))
            }
            ast::Expr::Field(field) => match field.member().filter(|member| !is_hole(member.text())) {
                Some(member) => {
                    let base = self.expr(field.base()?);
                    self.code.members.push(member.text().into());
                    ExprKind::Member(base, MemberId(self.code.members.len() as u32 - 1))
                }
                None => ExprKind::Missing(self.list(field.base())),
            },
            ast::Expr::Missing(missing) => ExprKind::Missing(self.list(missing.pieces())),
        })
    }

    fn path(&mut self, path: ast::Path<'db>) -> Option<ExprKind> {
        let (word, range) = (path.word()?, path.node().range());
        let has_template = word.range().end() != range.end();
        let template = if has_template { self.list(path.template_arguments()) } else { List::default() };
        let meaning = if word.range().start() != range.start() {
            Meaning::Global(self.qualified(path, word))
        } else if let Some(&meaning) = self.names.get(word.text()) {
            meaning
        } else {
            let meaning = Meaning::Global(self.global(word.text().into(), word.text().into(), 0.into()));
            self.names.insert(word.text(), meaning);
            meaning
        };
        match meaning {
            Meaning::Global(global) => Some(ExprKind::Global(global, template)),
            Meaning::Local(local) if !has_template => Some(ExprKind::Local(local)),
            Meaning::Local(local) => {
                let message = format!("`{}` is a value here, so it takes no template list", word.text());
                self.report
                    .add(Rule::WrongKind, path.node().range(), message)
                    .see(self.code[local].name_range, "declared here");
                None
            }
        }
    }

    fn qualified(&mut self, path: ast::Path<'db>, word: Token) -> GlobalId {
        let offset = word.range().start() - path.node().range().start();
        let joined: Name = path.segments().map(Token::text).collect::<Vec<_>>().join("::").into();
        if let Some(&known) = self.paths.get(&(joined.clone(), offset)) {
            return known;
        }
        let global = self.global(word.text().into(), joined.clone(), offset);
        self.paths.insert((joined, offset), global);
        global
    }

    fn global(&mut self, name: Name, path: Name, name_offset: TextSize) -> GlobalId {
        let definition = match self.resolver.resolve(&path) {
            Definition::Unresolved if self.has_hole => Definition::Unknown,
            definition => definition,
        };
        self.code.globals.push(Global { name, path, name_offset, definition });
        GlobalId(self.code.globals.len() as u32 - 1)
    }

    fn literal(&mut self, literal: ast::Literal<'db>) -> Option<ExprKind> {
        let token = literal.token()?;
        let (scalar, value) = match token.kind() {
            K::Number => self.number(token)?,
            kind => (Scalar::Bool, Value::Bool(kind == K::TrueKw)),
        };
        self.code.literals.push(value);
        Some(ExprKind::Literal(scalar, LiteralId(self.code.literals.len() as u32 - 1)))
    }
}

fn is_lone_hole(expr: ast::Expr) -> bool {
    matches!(expr, ast::Expr::Path(path) if path.word().is_some_and(|word| word.text().starts_with(HOLE)))
}

fn unary_operator(token: K) -> UnaryOp {
    match token {
        K::Minus => UnaryOp::Negate,
        K::Bang => UnaryOp::Not,
        K::Tilde => UnaryOp::Complement,
        K::Amp => UnaryOp::AddressOf,
        _ => UnaryOp::Dereference,
    }
}

/// The operator of a binary expression, a compound assignment or an increment.
pub(super) fn binary_operator(token: K) -> Option<BinaryOp> {
    Some(match token {
        K::Plus | K::PlusEq | K::PlusPlus => BinaryOp::Add,
        K::Minus | K::MinusEq | K::MinusMinus => BinaryOp::Subtract,
        K::Star | K::StarEq => BinaryOp::Multiply,
        K::Slash | K::SlashEq => BinaryOp::Divide,
        K::Percent | K::PercentEq => BinaryOp::Remainder,
        K::Shl | K::ShlEq => BinaryOp::ShiftLeft,
        K::Shr | K::ShrEq => BinaryOp::ShiftRight,
        K::Amp | K::AmpEq => BinaryOp::And,
        K::Pipe | K::PipeEq => BinaryOp::Or,
        K::Caret | K::CaretEq => BinaryOp::Xor,
        K::EqEq => BinaryOp::Equal,
        K::BangEq => BinaryOp::NotEqual,
        K::Less => BinaryOp::Less,
        K::LessEq => BinaryOp::LessEqual,
        K::Greater => BinaryOp::Greater,
        K::GreaterEq => BinaryOp::GreaterEqual,
        K::AmpAmp => BinaryOp::LogicalAnd,
        K::PipePipe => BinaryOp::LogicalOr,
        _ => return None,
    })
}
