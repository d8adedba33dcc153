//! The values of expressions, and what calls require and give.

use smallvec::SmallVec;

use super::Builder;
use crate::builtins::{Builtin, Collective};
use crate::check::Role;
use crate::effects::graph::{Cause, Graph, Node, Source, Variance};
use crate::effects::verdict::{Need, Requirement, Sources, Subject};
use crate::effects::{Callee, Function, Root, Summary};
use crate::hir::{BindingKind, ExprId, ExprKind};
use crate::types::{Access, AddressSpace, Texture, TextureClass};
use crate::vocabulary::{FilterRule, FilterSeverity};
use crate::{Severity, Type, lower};

impl Builder<'_> {
    /// An expression's value, after any load.
    pub(super) fn value(&mut self, id: ExprId, flow: Node) -> Node {
        let typed = &self.function.checked[id];
        let address = self.address(id, flow);
        match typed.role {
            Role::Reference(view) => self.contents(id, address, view.space, view.access),
            _ => address,
        }
    }

    /// What is stored where a reference or pointer leads.
    fn contents(&mut self, id: ExprId, address: Node, space: AddressSpace, access: Access) -> Node {
        match self.function.place(id).map(|place| place.root) {
            Some(Root::Local(local)) if space == AddressSpace::Function => {
                self.graph.join(address, self.values[local.index()])
            }
            _ if access == Access::Read => address,
            _ => self.graph.add(Cause::Source(Variance::Invocations, Source::Memory(id)), []),
        }
    }

    /// An expression's value without any load: for a reference, where it leads.
    pub(super) fn address(&mut self, id: ExprId, flow: Node) -> Node {
        let code = self.function.code;
        match code[id].kind {
            ExprKind::Missing(_) | ExprKind::Literal(..) | ExprKind::Global(..) => Node::UNIFORM,
            ExprKind::Local(local) => match code[local].kind {
                BindingKind::Parameter => self.parameters[local.index()],
                BindingKind::Var => Node::UNIFORM,
                _ => self.values[local.index()],
            },
            ExprKind::Unary(_, operand) if self.function.place(id).is_none() => self.value(operand, flow),
            ExprKind::Paren(base) | ExprKind::Unary(_, base) | ExprKind::Member(base, _) => self.address(base, flow),
            ExprKind::Index(base, index) => {
                let (base, index) = (self.address(base, flow), self.value(index, flow));
                self.graph.join(base, index)
            }
            ExprKind::Binary(operator, left, right) => {
                let first = self.value(left, flow);
                let flow = if operator.short_circuits() { self.guarded(left, first, flow) } else { flow };
                let second = self.value(right, flow);
                self.graph.join(first, second)
            }
            ExprKind::Call(callee, arguments) => {
                let values: SmallVec<[Node; 6]> =
                    code[arguments].iter().map(|&argument| self.value(argument, flow)).collect();
                match self.function.callee(callee) {
                    Callee::Function(_, summary) => self.call_function(id, summary, &code[arguments], &values, flow),
                    Callee::Builtin(builtin) => self.call_builtin(id, builtin, &code[arguments], &values, flow),
                    Callee::Other => self.all_of(&values),
                }
            }
        }
    }

    fn all_of(&mut self, nodes: &[Node]) -> Node {
        nodes.iter().fold(Node::UNIFORM, |all, &node| self.graph.join(all, node))
    }

    fn require(&mut self, need: Need, call: ExprId, subject: Subject, node: Node, flow: Node) {
        let node = self.graph.join(node, flow);
        self.requirements.push(Requirement { need, call, subject, node });
    }

    fn call_function(
        &mut self,
        call: ExprId,
        summary: &Summary,
        arguments: &[ExprId],
        values: &[Node],
        flow: Node,
    ) -> Node {
        let tags = &summary.uniformity;
        let mut contents: SmallVec<[Node; 6]> = values.into();
        for (index, id, _) in self.function.pointer_arguments(arguments) {
            if let Some(to) = self.function.checked[id].ty.as_pointer() {
                contents[index] = self.contents(id, values[index], to.space, to.access);
            }
        }
        let node_of = |subject| match subject {
            Subject::Flow => Node::UNIFORM,
            Subject::Argument(index) => values.get(index).copied().unwrap_or(Node::UNIFORM),
            Subject::Contents(index) => contents.get(index).copied().unwrap_or(Node::UNIFORM),
        };
        tags.needs.iter().for_each(|&(subject, need)| self.require(need, call, subject, node_of(subject), flow));
        let outcome = |graph: &mut Graph, sources: &Sources| {
            let cause = sources.variance.map_or(Cause::Join, |variance| Cause::Source(variance, Source::Call(call)));
            graph.add(cause, sources.subjects.iter().map(|&subject| node_of(subject)))
        };
        for (index, id, place) in self.function.pointer_arguments(arguments) {
            if let (Root::Local(local), Some((_, sources))) =
                (place.root, tags.contents.iter().find(|output| output.0 == index))
            {
                let (written, kept) =
                    (outcome(&mut self.graph, sources), if place.is_whole { Node::UNIFORM } else { contents[index] });
                self.values[local.index()] = self.graph.add(Cause::Store(local, id), [written, kept, flow]);
            }
        }
        outcome(&mut self.graph, &tags.result)
    }

    fn call_builtin(
        &mut self,
        call: ExprId,
        builtin: Builtin,
        arguments: &[ExprId],
        values: &[Node],
        flow: Node,
    ) -> Node {
        use Builtin::*;
        let collective = builtin.family().collective;
        if let Some((collective, severity)) = collective.and_then(|it| Some((it, self.severity(it, call)?))) {
            let need =
                Need { collective, severity, builtin, origin: self.function.item, ordinal: self.collectives.len() };
            self.collectives.push(call);
            self.require(need, call, Subject::Flow, Node::UNIFORM, flow);
            let uniform_argument = match builtin {
                WorkgroupUniformLoad => Some(0),
                SubgroupShuffleUp | SubgroupShuffleDown | SubgroupShuffleXor => Some(1),
                _ => None,
            };
            if let Some((index, &node)) = uniform_argument.and_then(|index| Some((index, values.get(index)?))) {
                self.require(need, call, Subject::Argument(index), node, flow);
            }
        }
        let first = arguments.first().map(|&first| &self.function.checked[first]);
        let variance = match (builtin, collective, first.map(|first| first.ty)) {
            (_, Some(Collective::Barrier), _) => return Node::UNIFORM,
            (SubgroupAdd | SubgroupAll | SubgroupAnd | SubgroupAny | SubgroupBallot | SubgroupBroadcast, ..)
            | (SubgroupBroadcastFirst | SubgroupMax | SubgroupMin | SubgroupMul | SubgroupOr | SubgroupXor, ..) => {
                Variance::Subgroups
            }
            (_, Some(_), _) => Variance::Invocations,
            (
                TextureLoad,
                _,
                Some(Type::Texture(Texture {
                    class: TextureClass::Storage(_, Access::ReadWrite | Access::Atomic),
                    ..
                })),
            ) => Variance::Invocations,
            (_, _, Some(Type::Pointer(_))) if first.is_some_and(|first| !first.usage.is_empty()) => {
                Variance::Invocations
            }
            _ => return self.all_of(values),
        };
        self.graph.add(Cause::Source(variance, Source::Call(call)), values.iter().copied())
    }

    /// The severity that the nearest diagnostic filter gives a call, or `None` if it is off.
    fn severity(&self, collective: Collective, call: ExprId) -> Option<Severity> {
        let rule = match collective {
            Collective::Barrier => return Some(Severity::Error),
            Collective::Derivative => FilterRule::DerivativeUniformity,
            Collective::Subgroup => FilterRule::SubgroupUniformity,
        };
        let Function { db, item, code, .. } = *self.function;
        lower::filter_at(db, item, code, code[call].range, rule).map_or(Some(Severity::Error), FilterSeverity::severity)
    }
}
