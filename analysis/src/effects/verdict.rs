//! Reads a function's uniformity graph: what fails here, and what its callers have to know.

use rustc_hash::FxHashSet;

use super::graph::{Cause, Graph, Node, Source, Variance};
use super::{Function, effects};
use crate::builtins::{Builtin, Collective};
use crate::finding::{Finding, Report, Span};
use crate::hir::{ExprId, ExprKind};

use crate::{Item, Rule, Severity, lower};

/// What a function asks of its callers, and how its outputs depend on what they give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    pub needs: Vec<(Subject, Need)>,
    pub result: Sources,
    /// For each parameter that points into `function`, what it points to afterwards.
    pub contents: Vec<(usize, Sources)>,
}

/// An input of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Flow,
    Argument(usize),
    /// What a pointer argument points to.
    Contents(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// How it varies even if every input is uniform.
    pub variance: Option<Variance>,
    pub subjects: Vec<Subject>,
}

/// Why something has to be uniform: a call of `builtin` in the function `origin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub collective: Collective,
    pub severity: Severity,
    pub builtin: Builtin,
    pub origin: Item,
    /// Which of that function's collective calls it is.
    pub ordinal: usize,
}

pub struct Requirement {
    pub need: Need,
    /// The call in this function that has the need, directly or not.
    pub call: ExprId,
    pub subject: Subject,
    pub node: Node,
}

pub struct Outputs {
    pub result: Node,
    pub contents: Vec<(usize, Node)>,
}

pub fn judge(
    function: &Function,
    graph: &Graph,
    requirements: &[Requirement],
    outputs: &Outputs,
    collectives: &[ExprId],
    report: &mut Report,
) -> Tags {
    let forwards = graph.forwards();
    let sources = |reached: &[Option<Node>]| {
        let mut sources = Sources::default();
        for (_, cause) in graph.nodes().filter(|(node, _)| reached[node.index()].is_some()) {
            match cause {
                Cause::Source(variance, _) => sources.variance = sources.variance.max(Some(variance)),
                Cause::Parameter(index) => sources.subjects.push(Subject::Argument(index)),
                Cause::Contents(index) => sources.subjects.push(Subject::Contents(index)),
                _ => {}
            }
        }
        sources
    };
    let mut tags = Tags {
        needs: Vec::new(),
        result: sources(&forwards.search([outputs.result])),
        contents: outputs.contents.iter().map(|&(index, node)| (index, sources(&forwards.search([node])))).collect(),
    };

    // The most severe first, since only that need of each kind is passed on.
    let kind = |requirement: &Requirement| (requirement.need.collective, requirement.need.severity);
    let mut sorted: Vec<&Requirement> = requirements.iter().collect();
    sorted.sort_by_key(|requirement| kind(requirement));
    for group in sorted.chunk_by(|a, b| kind(a) == kind(b)) {
        let collective = group[0].need.collective;
        let reached = forwards.search(group.iter().map(|requirement| requirement.node));
        let tolerated = (collective == Collective::Subgroup).then_some(Variance::Subgroups);
        if sources(&reached).variance > tolerated {
            Explainer { function, graph, collectives }.report(group, tolerated, report);
            continue;
        }
        for (mut node, cause) in graph.nodes().filter(|(node, _)| reached[node.index()].is_some()) {
            let subject = match cause {
                Cause::Parameter(index) => Subject::Argument(index),
                Cause::Contents(index) => Subject::Contents(index),
                _ if node == Node::START => Subject::Flow,
                _ => continue,
            };
            while let Some(before) = reached[node.index()].filter(|&before| before != node) {
                node = before;
            }
            if !tags.needs.iter().any(|&(known, need)| known == subject && need.collective == collective) {
                tags.needs
                    .extend(group.iter().find(|it| it.node == node).map(|requirement| (subject, requirement.need)));
            }
        }
    }
    tags
}

struct Explainer<'a> {
    function: &'a Function<'a>,
    graph: &'a Graph,
    collectives: &'a [ExprId],
}

impl Explainer<'_> {
    /// Reports the requirements that depend on something that varies more than `tolerated`: one for each branch.
    fn report(&self, requirements: &[&Requirement], tolerated: Option<Variance>, report: &mut Report) {
        const MAX_REPORTED: usize = 100;
        let sources = self
            .graph
            .nodes()
            .filter(|(_, cause)| matches!(cause, Cause::Source(variance, _) if Some(*variance) > tolerated));
        let towards_source = self.graph.backwards().search(sources.map(|(node, _)| node));
        let mut explained = FxHashSet::default();
        for requirement in requirements.iter().filter(|it| towards_source[it.node.index()].is_some()) {
            let path = std::iter::successors(Some(requirement.node), |&node| {
                towards_source[node.index()].filter(|&next| next != node)
            });
            let mut steps = path.filter(|node| self.graph.causes[node.index()] != Cause::Join).peekable();
            if steps.peek().is_some_and(|first| explained.len() < MAX_REPORTED && explained.insert(first.index())) {
                let causes: Vec<Cause> = steps.map(|node| self.graph.causes[node.index()]).collect();
                self.explain(requirement, &causes, report);
            }
        }
    }

    fn explain(&self, requirement: &Requirement, causes: &[Cause], report: &mut Report) {
        const MAX_STEPS: usize = 6;
        let Function { db, item, code, .. } = *self.function;
        let Need { collective, severity, builtin, origin, ordinal } = requirement.need;
        let span = match lower::body_of(db, origin).filter(|_| origin != item) {
            Some(body) => {
                Span { item: origin, range: callee_range(&body.code, effects(db, origin).collectives[ordinal]) }
            }
            None => Span { item, range: callee_range(code, self.collectives[ordinal]) },
        };
        let rule = match collective {
            Collective::Barrier => Rule::BarrierUniformity,
            Collective::Derivative => Rule::DerivativeUniformity,
            Collective::Subgroup => Rule::SubgroupUniformity,
        };
        let is_argument =
            origin == item && requirement.subject != Subject::Flow && !matches!(causes.first(), Some(Cause::Branch(_)));
        let message = match requirement.subject {
            Subject::Argument(index) if is_argument => {
                format!("argument {} of `{builtin}` must be the same in all invocations", index + 1)
            }
            _ => format!("`{builtin}` must be called in uniform control flow, but some invocations may not reach it"),
        };
        let finding = report.add_at(rule, span, message).naga_accepts();
        finding.severity = severity;
        finding.advise(match builtin {
            _ if is_argument => None,
            Builtin::TextureSample | Builtin::TextureSampleBias => {
                Some("sample before the branch, or use `textureSampleLevel` or `textureSampleGrad`")
            }
            Builtin::TextureSampleCompare => Some("sample before the branch, or use `textureSampleCompareLevel`"),
            _ if collective == Collective::Barrier => Some("move it out of the branch, and do not `return` before it"),
            _ => None,
        });
        if let ExprKind::Call(callee, arguments) = code[requirement.call].kind
            && origin != item
        {
            let (name, caller) = (code.name_of(callee), item.name(db));
            match requirement.subject {
                Subject::Flow => {
                    self.step(finding, callee, format!("it is reached when `{caller}` calls `{name}` here"))
                }
                Subject::Argument(index) | Subject::Contents(index) => {
                    let argument = code[arguments].get(index).copied().unwrap_or(callee);
                    self.step(finding, argument, format!("whether it is reached depends on this argument of `{name}`"));
                }
            }
        }
        let (first, last) = causes.split_at(causes.len().min(MAX_STEPS));
        first.iter().chain(last.last()).for_each(|&cause| self.explain_cause(finding, cause));
    }

    fn explain_cause(&self, finding: &mut Finding, cause: Cause) {
        let code = self.function.code;
        match cause {
            Cause::Branch(condition) => self.step(finding, condition, "control flow depends on this condition".into()),
            Cause::Store(local, value) => {
                self.step(finding, value, format!("`{}` gets a value here that may not be uniform", code[local].name))
            }
            Cause::Source(_, Source::Input(local)) => {
                let span = Span { item: self.function.item, range: code[local].name_range };
                finding.related(span, format!("the input `{}` differs between invocations", code[local].name));
            }
            Cause::Source(_, Source::Memory(read)) => {
                let name = self.function.place(read).map_or("", |place| self.function.name_of(place.root));
                let message = format!("`{name}` is writable, so invocations may read different values from it");
                self.step(finding, read, message);
            }
            Cause::Source(_, Source::Call(call)) => {
                self.step(finding, call, "what this call gives may differ between invocations".into())
            }
            Cause::Join | Cause::Parameter(_) | Cause::Contents(_) => {}
        }
    }

    fn step(&self, finding: &mut Finding, at: ExprId, message: String) {
        finding.related(Span { item: self.function.item, range: self.function.code[at].range }, message);
    }
}

fn callee_range(code: &crate::hir::Code, call: ExprId) -> shaderd_syntax::TextRange {
    code[code.operands(call).next().unwrap_or(call)].range
}
