//! The statements of a body.

use std::ops::Range;

use shaderd_syntax::TextRange;

use super::{BinaryOp, Binding, ExprId, List, LocalId};

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    pub statements: Vec<Stmt>,
    pub range: TextRange,
    pub behavior: Behavior,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub range: TextRange,
    pub behavior: Behavior,
    /// Every expression in it, at any depth.
    pub exprs: Range<ExprId>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum StmtKind {
    Block(Block),
    /// Without a local if the name is missing.
    Declare(Option<LocalId>, Binding),
    Assign {
        target: ExprId,
        operator: Option<BinaryOp>,
        value: ExprId,
    },
    /// `++` or `--`, as `Add` or `Subtract`.
    Increment(ExprId, BinaryOp),
    /// `_ = value`
    Ignore(ExprId),
    Call(ExprId),
    If {
        condition: ExprId,
        then: Block,
        otherwise: Option<Box<Stmt>>,
    },
    Switch {
        selector: ExprId,
        cases: Vec<Case>,
    },
    Loop(Box<Loop>),
    Break,
    BreakIf(ExprId),
    Continue,
    Return(Option<ExprId>),
    Discard,
    ConstAssert(ExprId),
}

/// A `loop`, `for` or `while`.
#[derive(Debug, PartialEq, Eq)]
pub struct Loop {
    pub init: Option<Stmt>,
    pub condition: Option<ExprId>,
    pub body: Block,
    /// The `continuing` block, or the update of a `for`.
    pub continuing: Option<Stmt>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Case {
    pub values: List,
    pub is_default: bool,
    pub body: Block,
}

bitflags::bitflags! {
    /// The ways in which control can leave a statement.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Behavior: u8 {
        const NEXT = 1;
        const RETURN = 1 << 1;
        const BREAK = 1 << 2;
        const CONTINUE = 1 << 3;
    }
}

impl Block {
    /// The first statement, at any depth, that `is_it` holds for.
    pub fn find(&self, is_it: &impl Fn(&Stmt) -> bool) -> Option<&Stmt> {
        self.statements.iter().find_map(|statement| statement.find(is_it))
    }

    /// The range of the statement around `range`, unless that has a block of its own.
    pub(crate) fn simple_statement_at(&self, range: TextRange) -> Option<TextRange> {
        self.statements.iter().find_map(|statement| statement.simple_statement_at(range))
    }
}

impl Stmt {
    pub(super) fn find(&self, is_it: &impl Fn(&Stmt) -> bool) -> Option<&Stmt> {
        match &self.kind {
            _ if is_it(self) => Some(self),
            StmtKind::Block(block) => block.find(is_it),
            StmtKind::If { then, otherwise, .. } => then.find(is_it).or_else(|| otherwise.as_ref()?.find(is_it)),
            StmtKind::Switch { cases, .. } => cases.iter().find_map(|case| case.body.find(is_it)),
            StmtKind::Loop(repeat) => repeat.body.find(is_it).or_else(|| repeat.continuing.as_ref()?.find(is_it)),
            _ => None,
        }
    }

    fn simple_statement_at(&self, range: TextRange) -> Option<TextRange> {
        let inside = |statement: &Stmt| statement.simple_statement_at(range);
        match &self.kind {
            _ if !self.range.contains_range(range) => None,
            StmtKind::Block(block) => block.simple_statement_at(range),
            StmtKind::If { then, otherwise, .. } => {
                then.simple_statement_at(range).or_else(|| inside(otherwise.as_ref()?))
            }
            StmtKind::Switch { cases, .. } => cases.iter().find_map(|case| case.body.simple_statement_at(range)),
            StmtKind::Loop(it) => {
                it.init.iter().chain(&it.continuing).find_map(inside).or_else(|| it.body.simple_statement_at(range))
            }
            _ => Some(self.range),
        }
    }
}
