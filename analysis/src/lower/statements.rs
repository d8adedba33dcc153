//! Statements, and the scopes of the names that they declare.

use shaderd_syntax::ast::{self, AstNode, Statement};
use shaderd_syntax::{Edit, Fix, SyntaxKind, TextRange, TextSize};

use super::expressions::binary_operator;
use super::{Lowerer, Meaning, flow};
use crate::Rule;
use crate::hir::{BinaryOp, BindingKind, Block, Case, ExprId, Function, Local, LocalId, Loop, Stmt, StmtKind};
use crate::vocabulary::Place;

impl<'db> Lowerer<'db> {
    pub(super) fn function_body(&mut self, function: &'db Function, body: ast::Block<'db>) -> Block {
        let scope = body.node().range();
        self.scope.1 = scope.end();
        for parameter in &function.parameters {
            let (name_range, range, kind) = (parameter.name_range, parameter.range, BindingKind::Parameter);
            let name = parameter.name.clone();
            self.declare(
                &parameter.name,
                Local { name, name_range, kind, range, scope, has_type: true, initializer: None },
            );
        }
        self.statements(body, body.statements())
    }

    fn declare(&mut self, name: &'db str, local: Local) -> LocalId {
        let id = LocalId(self.code.locals.len() as u32);
        let hidden = self.names.insert(name, Meaning::Local(id));
        if let Some(Meaning::Local(first)) = hidden
            && first >= self.scope.0
            && local.kind != BindingKind::Parameter
        {
            let message = format!("`{name}` is already declared in this scope");
            self.report
                .add(Rule::DuplicateName, local.name_range, message)
                .see(self.code[first].name_range, "first declared here");
        }
        self.hidden.push((name, hidden));
        self.code.locals.push(local);
        id
    }

    fn scoped<T>(&mut self, end: TextSize, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, (LocalId(self.code.locals.len() as u32), end));
        let declared = self.hidden.len();
        let lowered = lower(self);
        for (name, hidden) in self.hidden.drain(declared..).rev() {
            match hidden {
                Some(meaning) => self.names.insert(name, meaning),
                None => self.names.remove(name),
            };
        }
        self.scope = outer;
        lowered
    }

    /// A block that the grammar requires in `parent`.
    fn block(&mut self, block: Option<ast::Block<'db>>, parent: impl AstNode<'db>) -> Block {
        match block {
            Some(block) => self.scoped(block.node().range().end(), |this| this.statements(block, block.statements())),
            None => flow::block(Vec::new(), TextRange::empty(parent.node().range().end())),
        }
    }

    fn statements(&mut self, block: ast::Block<'db>, statements: impl Iterator<Item = Statement<'db>>) -> Block {
        self.attributes(block, Place::ControlFlow);
        flow::block(statements.filter_map(|statement| self.statement(statement)).collect(), block.node().range())
    }

    fn statement(&mut self, statement: Statement<'db>) -> Option<Stmt> {
        self.resolver.db.unwind_if_revision_cancelled();
        let first = self.next_expr();
        match statement {
            Statement::Block(_) | Statement::Binding(_) | Statement::Error(_) => {}
            Statement::If(_) | Statement::Switch(_) | Statement::Loop(_) | Statement::For(_) | Statement::While(_) => {
                self.attributes(statement, Place::ControlFlow);
            }
            _ => _ = self.attributes(statement, Place::Other),
        }
        let kind = self.statement_kind(statement)?;
        Some(self.stmt(kind, statement.node().range(), first))
    }

    fn stmt(&self, kind: StmtKind, range: TextRange, first: ExprId) -> Stmt {
        Stmt { behavior: flow::behavior(&kind), kind, range, exprs: first..self.next_expr() }
    }

    fn statement_kind(&mut self, statement: Statement<'db>) -> Option<StmtKind> {
        let range = statement.node().range();
        Some(match statement {
            Statement::Block(block) if block.is_conditional() && !self.keeps_block_scope => {
                StmtKind::Block(self.statements(block, block.statements()))
            }
            Statement::Block(block) => StmtKind::Block(self.block(Some(block), block)),
            Statement::Binding(binding) => self.local_binding(binding),
            Statement::Assignment(assignment) => match assignment.sides() {
                (None, value) => StmtKind::Ignore(self.required(value, assignment)),
                (Some(target), value) => StmtKind::Assign {
                    target: self.expr(target),
                    operator: assignment.operator().and_then(|token| binary_operator(token.kind())),
                    value: self.required(value, assignment),
                },
            },
            Statement::Increment(increment) => {
                let operator = increment.operator().and_then(|token| binary_operator(token.kind()));
                StmtKind::Increment(self.required(increment.target(), increment), operator.unwrap_or(BinaryOp::Add))
            }
            Statement::ExprStatement(call) => StmtKind::Call(self.required(call.expr(), call)),
            Statement::If(branch) => StmtKind::If {
                condition: self.required(branch.condition(), branch),
                then: self.block(branch.then(), branch),
                otherwise: branch.otherwise().and_then(|otherwise| self.statement(otherwise)).map(Box::new),
            },
            Statement::Switch(switch) => self.switch(switch),
            Statement::Loop(repeat) => {
                StmtKind::Loop(Box::new(self.scoped(range.end(), |this| this.plain_loop(repeat.body()?))?))
            }
            Statement::While(repeat) => {
                let (condition, body) =
                    (Some(self.required(repeat.condition(), repeat)), self.block(repeat.body(), repeat));
                StmtKind::Loop(Box::new(Loop { init: None, condition, body, continuing: None }))
            }
            Statement::For(repeat) => StmtKind::Loop(Box::new(self.scoped(range.end(), |this| Loop {
                init: repeat.init().and_then(|init| this.statement(init)),
                condition: this.optional(repeat.condition()),
                continuing: repeat.update().and_then(|update| this.statement(update)),
                body: this.block(repeat.body(), repeat),
            }))),
            Statement::Continuing(continuing) => {
                let keyword = continuing.node().tokens().next()?.range();
                self.report.add(Rule::ControlFlow, keyword, "`continuing` can only be the last thing in a `loop`");
                StmtKind::Block(self.block(continuing.body(), continuing))
            }
            Statement::Break(_) => StmtKind::Break,
            Statement::BreakIf(exit) => StmtKind::BreakIf(self.required(exit.condition(), exit)),
            Statement::Continue(_) => StmtKind::Continue,
            Statement::Return(exit) => StmtKind::Return(self.optional(exit.value())),
            Statement::Discard(_) => StmtKind::Discard,
            Statement::ConstAssert(assertion) => StmtKind::ConstAssert(self.required(assertion.condition(), assertion)),
            Statement::Empty(_) | Statement::Error(_) => return None,
        })
    }

    fn local_binding(&mut self, syntax: ast::Binding<'db>) -> StmtKind {
        let (binding, range) = (self.binding(syntax, false), syntax.node().range());
        let local = self.declared_name(syntax.name()).map(|name| {
            let local = Local {
                name: name.text().into(),
                name_range: name.range(),
                kind: binding.kind,
                range,
                scope: TextRange::new(range.end(), self.scope.1),
                has_type: binding.ty.is_some(),
                initializer: binding.initializer,
            };
            self.declare(name.text(), local)
        });
        StmtKind::Declare(local, binding)
    }

    /// The `continuing` block is lowered inside the body's scope, since it sees the body's names.
    fn plain_loop(&mut self, block: ast::Block<'db>) -> Option<Loop> {
        let mut statements: Vec<_> = block.statements().collect();
        let last = statements.pop_if(|last| matches!(last, Statement::Continuing(_)));
        let body = self.statements(block, statements.into_iter());
        let continuing = last.and_then(|last| ast::Continuing::cast(last.node())).map(|continuing| {
            let first = self.next_expr();
            self.attributes(continuing, Place::Other);
            let block = self.block(continuing.body(), continuing);
            if let Some(Statement::Empty(stray)) = continuing.body().and_then(|body| body.statements().last())
                && block.statements.last().is_some_and(|last| matches!(last.kind, StmtKind::BreakIf(_)))
            {
                let message = "nothing can follow `break if`, not even a `;`";
                self.report.add(Rule::ControlFlow, stray.node().range(), message);
            }
            self.stmt(StmtKind::Block(block), continuing.node().range(), first)
        });
        Some(Loop { init: None, condition: None, body, continuing })
    }

    fn switch(&mut self, switch: ast::Switch<'db>) -> StmtKind {
        let selector = self.required(switch.selector(), switch);
        let Some(body) = switch.body() else { return StmtKind::Switch { selector, cases: Vec::new() } };
        self.attributes(body, Place::ControlFlow);
        let mut defaults = body.cases().flat_map(ast::Case::defaults).map(|token| token.range());
        match (defaults.next(), defaults.next()) {
            (Some(first), Some(second)) => {
                self.report
                    .add(Rule::InvalidSwitch, second, "a `switch` can have only one `default`")
                    .see(first, "the first is here");
            }
            (None, _) if self.code.damage.iter().all(|damage| damage.intersect(switch.node().range()).is_none()) => {
                let keyword = switch.node().tokens().next().map_or(switch.node().range(), |token| token.range());
                let fix = adding_default(body);
                self.report.add(Rule::InvalidSwitch, keyword, "a `switch` needs a `default` case").fix(fix);
            }
            _ => {}
        }
        let cases = body.cases().map(|case| {
            self.attributes(case, Place::Other);
            let is_default = case.defaults().next().is_some();
            Case { values: self.list(case.values()), is_default, body: self.block(case.body(), case) }
        });
        StmtKind::Switch { selector, cases: cases.collect() }
    }
}

/// Puts an empty `default` after the last case, with the same blank space before it.
fn adding_default(body: ast::SwitchBody) -> Option<Fix> {
    let last = body.cases().last()?.node().range();
    let before = body.node().elements().filter_map(|it| it.into_token()).find(|it| it.range().end() == last.start());
    let blank = before.filter(|token| token.kind() == SyntaxKind::Whitespace).map_or(" ", |token| token.text());
    Some(Fix::new("Add `default`", [Edit::insert(last.end(), format!("{blank}default {{}}"))]))
}
