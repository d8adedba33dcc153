//! The graph of uniformity analysis. A node is a value or a point of control flow, and is uniform if all that it has an
//! edge to is.

use crate::hir::{ExprId, LocalId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(u32);

impl Node {
    /// What is the same everywhere, such as a constant. It has no edges, and none lead to it.
    pub const UNIFORM: Self = Self(0);
    /// Control flow at the start of the function.
    pub const START: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How far apart two invocations have to be before a value can differ between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variance {
    Subgroups,
    Invocations,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Nothing worth telling.
    Join,
    /// Control flow that depends on this condition.
    Branch(ExprId),
    /// A variable or a `let` gets its value from this.
    Store(LocalId, ExprId),
    /// The value of a parameter.
    Parameter(usize),
    /// What a pointer parameter points to when the function starts.
    Contents(usize),
    Source(Variance, Source),
}

/// Where non-uniformity comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// An input of the entry point.
    Input(LocalId),
    /// A read of memory that other code can write.
    Memory(ExprId),
    /// The result of a call, or what it writes through a pointer.
    Call(ExprId),
}

pub struct Graph {
    pub causes: Vec<Cause>,
    edges: Vec<(Node, Node)>,
}

impl Graph {
    pub fn new() -> Self {
        Self { causes: vec![Cause::Join; 2], edges: Vec::new() }
    }

    pub fn add(&mut self, cause: Cause, depends_on: impl IntoIterator<Item = Node>) -> Node {
        let node = Node(self.causes.len() as u32);
        self.causes.push(cause);
        depends_on.into_iter().for_each(|other| self.link(node, other));
        node
    }

    pub fn link(&mut self, node: Node, depends_on: Node) {
        if depends_on != Node::UNIFORM && depends_on != node {
            self.edges.push((node, depends_on));
        }
    }

    pub fn join(&mut self, a: Node, b: Node) -> Node {
        match (a, b) {
            _ if a == b => a,
            (Node::UNIFORM, other) | (other, Node::UNIFORM) => other,
            _ => self.add(Cause::Join, [a, b]),
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = (Node, Cause)> {
        self.causes.iter().enumerate().map(|(index, &cause)| (Node(index as u32), cause))
    }

    /// From each node to what it depends on.
    pub fn forwards(&self) -> Edges {
        Edges::new(self.causes.len(), self.edges.iter().copied())
    }

    /// From each node to what depends on it.
    pub fn backwards(&self) -> Edges {
        Edges::new(self.causes.len(), self.edges.iter().map(|&(from, to)| (to, from)))
    }
}

/// For each node, a linked list of its neighbours.
pub struct Edges {
    first: Vec<Option<u32>>,
    links: Vec<(Node, Option<u32>)>,
}

impl Edges {
    fn new(nodes: usize, edges: impl Iterator<Item = (Node, Node)>) -> Self {
        let mut first = vec![None; nodes];
        let links = (0..).zip(edges).map(|(index, (from, to))| (to, first[from.index()].replace(index))).collect();
        Self { first, links }
    }

    /// For each node that can be reached, the one before it on a shortest path. A start comes after itself.
    pub fn search(&self, starts: impl IntoIterator<Item = Node>) -> Vec<Option<Node>> {
        let mut before = vec![None; self.first.len()];
        let mut queue: std::collections::VecDeque<Node> = starts.into_iter().collect();
        queue.iter().for_each(|&start| before[start.index()] = Some(start));
        while let Some(node) = queue.pop_front() {
            let mut link = self.first[node.index()];
            while let Some((neighbour, next)) = link.map(|link| self.links[link as usize]) {
                if before[neighbour.index()].is_none() {
                    before[neighbour.index()] = Some(node);
                    queue.push_back(neighbour);
                }
                link = next;
            }
        }
        before
    }
}
