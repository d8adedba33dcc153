//! Builds a function's uniformity graph, as the specification describes it.
//!
//! There every value depends on the control flow around it. Here that edge is added only where a value is stored,
//! branched on or required to be uniform, which comes to the same with far fewer nodes.

mod expressions;

use smallvec::SmallVec;

use super::graph::{Cause, Graph, Node, Source, Variance};
use super::verdict::{self, Outputs, Requirement, Tags};
use super::{Function, Place, Root};
use crate::Type;
use crate::check::Usage;
use crate::finding::Report;
use crate::hir::{Behavior, BindingKind, Block, Case, ExprId, LocalId, Loop, Stmt, StmtKind};
use crate::types::{AddressSpace, Interface};
use crate::vocabulary::{BuiltinValue, Stage};

/// Returns the function's tags, and its calls of builtins that need uniformity.
pub fn analyze(function: &Function, report: &mut Report) -> (Tags, Vec<ExprId>) {
    let mut builder = Builder::new(function);
    builder.block(&function.body.block, Node::START);
    if function.body.block.behavior.contains(Behavior::NEXT) {
        builder.leave();
    }
    let tags =
        verdict::judge(function, &builder.graph, &builder.requirements, &builder.outputs, &builder.collectives, report);
    (tags, builder.collectives)
}

struct Builder<'a> {
    function: &'a Function<'a>,
    graph: Graph,
    /// What each local holds now. For a parameter that points into `function`, what it points to.
    values: Vec<Node>,
    /// The value that each parameter was given.
    parameters: Vec<Node>,
    outputs: Outputs,
    /// Every expression that may change a local, in order.
    writes: Vec<(ExprId, LocalId)>,
    /// The enclosing loops and `switch`es.
    targets: Vec<Target>,
    requirements: Vec<Requirement>,
    collectives: Vec<ExprId>,
}

/// Where paths meet: for each variable that may differ between them, a node that joins its values.
type Meeting = SmallVec<[(LocalId, Node); 4]>;

struct Target {
    after: Meeting,
    /// `None` for a `switch`.
    continuing: Option<Meeting>,
}

impl<'a> Builder<'a> {
    fn new(function: &'a Function<'a>) -> Self {
        let mut graph = Graph::new();
        let mut values = vec![Node::UNIFORM; function.code.locals.len()];
        let mut outputs: Outputs = Outputs { result: graph.add(Cause::Join, []), contents: Vec::new() };
        let mut parameters = Vec::new();
        for ((index, input), local) in function.signature.parameters.iter().enumerate().zip(function.code.local_ids()) {
            parameters.push(match function.signature.stage {
                Some(stage) => input_variance(input.ty, input.interface, stage)
                    .map_or(Node::UNIFORM, |variance| graph.add(Cause::Source(variance, Source::Input(local)), [])),
                None => graph.add(Cause::Parameter(index), []),
            });
            if matches!(input.ty, Type::Pointer(to) if to.get().space == AddressSpace::Function) {
                values[index] = graph.add(Cause::Contents(index), []);
                outputs.contents.push((index, graph.add(Cause::Join, [])));
            }
        }
        let may_write = |id: ExprId| {
            function.checked[id].usage.contains(Usage::WRITE) || matches!(function.checked[id].ty, Type::Pointer(_))
        };
        let writes = function.code.expr_ids().filter_map(|id| match function.place(id)?.root {
            Root::Local(local) if may_write(id) => Some((id, local)),
            _ => None,
        });

        Self {
            function,
            graph,
            values,
            parameters,
            outputs,
            writes: writes.collect(),
            targets: Vec::new(),
            requirements: Vec::new(),
            collectives: Vec::new(),
        }
    }

    /// The variables that a statement may change, with their values now.
    fn changed_by(&self, statement: &Stmt) -> Meeting {
        let [start, end] =
            [statement.exprs.start, statement.exprs.end].map(|id| self.writes.partition_point(|write| write.0 < id));
        let mut changed: Meeting =
            self.writes[start..end].iter().map(|&(_, local)| (local, self.values[local.index()])).collect();
        changed.sort_unstable_by_key(|&(local, _)| local);
        changed.dedup();
        changed
    }

    fn meeting(&mut self, variables: &Meeting) -> Meeting {
        variables.iter().map(|&(local, _)| (local, self.graph.add(Cause::Join, []))).collect()
    }

    fn arrive(graph: &mut Graph, values: &[Node], meeting: &Meeting) {
        meeting.iter().for_each(|&(local, node)| graph.link(node, values[local.index()]));
    }

    fn resume(&mut self, meeting: &Meeting) {
        meeting.iter().for_each(|&(local, node)| self.values[local.index()] = node);
    }

    fn break_out(&mut self) {
        if let Some(target) = self.targets.last() {
            Self::arrive(&mut self.graph, &self.values, &target.after);
        }
    }

    fn go_on(&mut self) {
        if let Some(continuing) = self.targets.iter().rev().find_map(|target| target.continuing.as_ref()) {
            Self::arrive(&mut self.graph, &self.values, continuing);
        }
    }

    fn leave(&mut self) {
        self.outputs.contents.iter().for_each(|&(index, node)| self.graph.link(node, self.values[index]));
    }

    /// Takes the control flow before the block, and returns that after it.
    fn block(&mut self, block: &Block, mut flow: Node) -> Node {
        for statement in &block.statements {
            flow = self.statement(statement, flow);
            if !statement.behavior.contains(Behavior::NEXT) {
                break;
            }
        }
        flow
    }

    fn statement(&mut self, statement: &Stmt, flow: Node) -> Node {
        self.function.db.unwind_if_revision_cancelled();
        match &statement.kind {
            StmtKind::Block(block) => return self.block(block, flow),
            StmtKind::If { condition, then, otherwise } => {
                return self.branch(statement, *condition, then, otherwise.as_deref(), flow);
            }
            StmtKind::Switch { selector, cases } => return self.switch(statement, *selector, cases, flow),
            StmtKind::Loop(repeat) => return self.repeat(statement, repeat, flow),
            StmtKind::Declare(local, binding) => {
                let value = binding.initializer.map_or(Node::UNIFORM, |initializer| self.value(initializer, flow));
                if let Some(local) = *local {
                    let flow = if binding.kind == BindingKind::Var { flow } else { Node::UNIFORM };
                    self.values[local.index()] = match binding.initializer {
                        Some(initializer) if value != Node::UNIFORM => {
                            self.graph.add(Cause::Store(local, initializer), [value, flow])
                        }
                        _ => flow,
                    };
                }
            }
            &StmtKind::Assign { target, operator, value } => self.assign(target, Some(value), operator.is_some(), flow),
            &StmtKind::Increment(target, _) => self.assign(target, None, true, flow),
            &StmtKind::Ignore(value) | &StmtKind::Call(value) => _ = self.value(value, flow),
            StmtKind::Break => self.break_out(),
            &StmtKind::BreakIf(condition) => {
                let flow = self.condition(condition, flow);
                self.break_out();
                return flow;
            }
            StmtKind::Continue => self.go_on(),
            StmtKind::Return(value) => {
                let value = value.map_or(Node::UNIFORM, |value| self.value(value, flow));
                [value, flow].into_iter().for_each(|node| self.graph.link(self.outputs.result, node));
                self.leave();
            }
            StmtKind::Discard | StmtKind::ConstAssert(_) => {}
        }
        flow
    }

    fn assign(&mut self, target: ExprId, value: Option<ExprId>, reads: bool, flow: Node) {
        let address = self.address(target, flow);
        let Some(Place { root: Root::Local(local), is_whole }) = self.function.place(target) else {
            if let Some(value) = value {
                self.value(value, flow);
            }
            return;
        };
        let read = if reads { self.values[local.index()] } else { Node::UNIFORM };
        let written = value.map_or(Node::UNIFORM, |value| self.value(value, flow));
        let kept = if is_whole { Node::UNIFORM } else { self.values[local.index()] };
        self.values[local.index()] = self.graph.add(Cause::Store(local, target), [written, address, read, kept, flow]);
    }

    /// The control flow inside something that a condition guards.
    fn condition(&mut self, condition: ExprId, flow: Node) -> Node {
        let value = self.value(condition, flow);
        self.guarded(condition, value, flow)
    }

    fn guarded(&mut self, condition: ExprId, value: Node, flow: Node) -> Node {
        if value == Node::UNIFORM {
            return flow;
        }
        let branch = self.graph.add(Cause::Branch(condition), [value]);
        self.graph.join(branch, flow)
    }

    fn branch(
        &mut self,
        statement: &Stmt,
        condition: ExprId,
        then: &Block,
        otherwise: Option<&Stmt>,
        flow: Node,
    ) -> Node {
        let inside = self.condition(condition, flow);
        let before = self.changed_by(statement);
        let after = self.meeting(&before);
        let then_end = self.block(then, inside);
        if then.behavior.contains(Behavior::NEXT) {
            Self::arrive(&mut self.graph, &self.values, &after);
        }
        self.resume(&before);
        let otherwise_end = otherwise.map_or(inside, |otherwise| self.statement(otherwise, inside));
        if otherwise.is_none_or(|otherwise| otherwise.behavior.contains(Behavior::NEXT)) {
            Self::arrive(&mut self.graph, &self.values, &after);
        }
        self.resume(&after);
        if statement.behavior == Behavior::NEXT { flow } else { self.graph.join(then_end, otherwise_end) }
    }

    fn switch(&mut self, statement: &Stmt, selector: ExprId, cases: &[Case], flow: Node) -> Node {
        let inside = self.condition(selector, flow);
        let before = self.changed_by(statement);
        let after = self.meeting(&before);
        self.targets.push(Target { after: after.clone(), continuing: None });
        let mut end = inside;
        for case in cases {
            self.resume(&before);
            let case_end = self.block(&case.body, inside);
            end = self.graph.join(end, case_end);
            if case.body.behavior.contains(Behavior::NEXT) {
                self.break_out();
            }
        }
        self.targets.pop();
        self.resume(&after);
        if statement.behavior == Behavior::NEXT { flow } else { end }
    }

    fn repeat(&mut self, statement: &Stmt, repeat: &Loop, flow: Node) -> Node {
        repeat.init.iter().for_each(|init| _ = self.statement(init, flow));
        let before = self.changed_by(statement);
        let [top, continuing, after] = [(); 3].map(|()| self.meeting(&before));
        Self::arrive(&mut self.graph, &self.values, &top);
        self.resume(&top);
        self.targets.push(Target { after: after.clone(), continuing: Some(continuing.clone()) });

        let iteration = self.graph.add(Cause::Join, [flow]);
        let inside = repeat.condition.map_or(iteration, |condition| {
            let inside = self.condition(condition, iteration);
            self.break_out();
            inside
        });
        let mut end = self.block(&repeat.body, inside);
        if repeat.repeats() {
            if repeat.body.behavior.contains(Behavior::NEXT) {
                self.go_on();
            }
            self.resume(&continuing);
            end = repeat.continuing.as_ref().map_or(end, |continuing| self.statement(continuing, end));
            self.graph.link(iteration, end);
            Self::arrive(&mut self.graph, &self.values, &top);
        }
        self.targets.pop();
        self.resume(&after);
        if statement.behavior == Behavior::NEXT { flow } else { end }
    }
}

/// A structure is only as uniform as its least uniform member.
fn input_variance(ty: Type, interface: Interface, stage: Stage) -> Option<Variance> {
    match ty {
        Type::Struct(structure) => {
            structure.get().members.iter().filter_map(|it| member_variance(it.interface, stage)).max()
        }
        _ => member_variance(interface, stage),
    }
}

fn member_variance(interface: Interface, stage: Stage) -> Option<Variance> {
    use BuiltinValue::*;
    match interface.builtin {
        _ if interface.broken => None,
        Some(WorkgroupId | NumWorkgroups | NumSubgroups | DrawIndex) => None,
        Some(SubgroupSize) if stage.has_workgroups() => None,
        Some(SubgroupId) => Some(Variance::Subgroups),
        _ => Some(Variance::Invocations),
    }
}
