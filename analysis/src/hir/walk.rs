//! Ways through a body.

use shaderd_syntax::TextRange;

use super::{Behavior, BindingKind, Block, Code, ExprId, ExprKind, Loop, Stmt, StmtKind, UnaryOp};

impl Block {
    /// Every statement at any depth, in no particular order.
    pub fn walk(&self) -> impl Iterator<Item = &Stmt> {
        let mut pending: Vec<&Stmt> = self.statements.iter().collect();
        std::iter::from_fn(move || {
            let statement = pending.pop()?;
            match &statement.kind {
                StmtKind::Block(block) => pending.extend(&block.statements),
                StmtKind::If { then, otherwise, .. } => {
                    pending.extend(then.statements.iter().chain(otherwise.as_deref()))
                }
                StmtKind::Switch { cases, .. } => pending.extend(cases.iter().flat_map(|case| &case.body.statements)),
                StmtKind::Loop(it) => pending.extend(it.body.statements.iter().chain(&it.init).chain(&it.continuing)),
                _ => {}
            }
            Some(statement)
        })
    }
}

impl Stmt {
    /// Whether it has a loop that only a `return` leaves. naga takes that for one that can end, and wants another after it.
    pub fn has_final_loop(&self) -> bool {
        self.find(&|it| matches!(it.kind, StmtKind::Loop(_)) && !it.behavior.contains(Behavior::NEXT)).is_some()
    }
}

/// Every expression in some statements that follow each other.
fn exprs_of(statements: &[Stmt]) -> impl ExactSizeIterator<Item = ExprId> + use<> {
    let ends = statements.first().zip(statements.last());
    ends.map_or(0..0, |(first, last)| first.exprs.start.0..last.exprs.end.0).map(ExprId)
}

impl Loop {
    pub fn exprs_of_body(&self) -> impl ExactSizeIterator<Item = ExprId> + use<> {
        exprs_of(&self.body.statements)
    }

    /// Those of the condition and of `continuing`.
    pub fn exprs_of_header(&self, code: &Code) -> impl Iterator<Item = ExprId> + use<> {
        self.condition
            .map(|condition| code.subtree(condition))
            .into_iter()
            .flatten()
            .chain(exprs_of(self.continuing.as_slice()))
    }
}

impl Code {
    pub fn exprs_within(&self, range: TextRange) -> impl Iterator<Item = ExprId> {
        let first = self.exprs.partition_point(|expr| expr.range.end() < range.start());
        let ending_inside = (first as u32..self.exprs.len() as u32)
            .map(ExprId)
            .take_while(move |&id| self[id].range.end() <= range.end());
        ending_inside.filter(move |&id| range.contains_range(self[id].range))
    }

    /// An expression, after all that is in it.
    pub fn subtree(&self, id: ExprId) -> impl Iterator<Item = ExprId> + use<> {
        let first = std::iter::successors(Some(id), |&outer| self.operands(outer).next()).last().unwrap_or(id);
        (first.0..=id.0).map(ExprId)
    }

    /// The name that a reference or a pointer starts from, past any `let` that holds a pointer.
    pub fn root_of(&self, mut id: ExprId) -> ExprId {
        loop {
            id = match self[id].kind {
                ExprKind::Paren(base)
                | ExprKind::Index(base, _)
                | ExprKind::Member(base, _)
                | ExprKind::Unary(UnaryOp::AddressOf | UnaryOp::Dereference, base) => base,
                ExprKind::Local(local)
                    if let (BindingKind::Let, Some(value)) = (self[local].kind, self[local].initializer) =>
                {
                    value
                }
                _ => return id,
            }
        }
    }
}
