//! Green nodes with positions. Unlike rowan's red nodes these are `Copy` and allocate nothing, but know no parent:
//! [`Node::path_to`] finds the ancestors of a position.

use std::fmt;

use rowan::{GreenNodeData, GreenTokenData, NodeOrToken, TextRange, TextSize};

use crate::SyntaxKind;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    green: &'a GreenNodeData,
    start: TextSize,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    green: &'a GreenTokenData,
    start: TextSize,
}

pub type Element<'a> = NodeOrToken<Node<'a>, Token<'a>>;

impl<'a> Node<'a> {
    pub fn new(green: &'a GreenNodeData, start: TextSize) -> Self {
        Self { green, start }
    }

    /// The same node, further on in the text.
    pub fn shifted(self, by: TextSize) -> Self {
        Self::new(self.green(), self.range().start() + by)
    }

    pub fn green(self) -> &'a GreenNodeData {
        self.green
    }

    #[inline]
    pub fn kind(self) -> SyntaxKind {
        self.green.kind().into()
    }

    #[inline]
    pub fn range(self) -> TextRange {
        TextRange::at(self.start, self.green.text_len())
    }

    #[inline]
    pub fn elements(self) -> impl Iterator<Item = Element<'a>> + Clone {
        let mut end = self.start;
        self.green.children().map(move |child| {
            let start = end;
            end += child.text_len();
            match child {
                NodeOrToken::Node(green) => NodeOrToken::Node(Node { green, start }),
                NodeOrToken::Token(green) => NodeOrToken::Token(Token { green, start }),
            }
        })
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.elements().filter_map(NodeOrToken::into_node)
    }

    pub fn child(self, kind: SyntaxKind) -> Option<Node<'a>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// The node's own tokens, without trivia.
    #[inline]
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> + Clone {
        self.elements().filter_map(NodeOrToken::into_token).filter(|token| !token.kind().is_trivia())
    }

    pub fn token(self, kind: SyntaxKind) -> Option<Token<'a>> {
        self.tokens().find(|token| token.kind() == kind)
    }

    /// Every node and token below this node, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Element<'a>> {
        let mut stack = vec![self.elements()];
        std::iter::from_fn(move || {
            loop {
                let Some(element) = stack.last_mut()?.next() else {
                    stack.pop();
                    continue;
                };
                stack.extend(element.as_node().map(|node| node.elements()));
                return Some(element);
            }
        })
    }

    /// The token that holds the byte at `offset`, and the nodes around it from this one inwards.
    pub fn path_to(self, offset: TextSize) -> Option<(Vec<Node<'a>>, Token<'a>)> {
        let mut path = vec![self];
        loop {
            let holds = |element: &Element| match element {
                NodeOrToken::Node(node) => node.range().contains(offset),
                NodeOrToken::Token(token) => token.range().contains(offset),
            };
            match path.last()?.elements().find(holds)? {
                NodeOrToken::Node(node) => path.push(node),
                NodeOrToken::Token(token) => return Some((path, token)),
            }
        }
    }

    fn outline(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}", self.kind())?;
        for element in self.elements() {
            match element {
                NodeOrToken::Node(node) => write!(f, " ").and_then(|()| node.outline(f))?,
                NodeOrToken::Token(token) if token.kind().is_trivia() => {}
                NodeOrToken::Token(token) => write!(f, " {}", token.text())?,
            }
        }
        write!(f, ")")
    }
}

impl<'a> Token<'a> {
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        self.green.kind().into()
    }

    #[inline]
    pub fn range(self) -> TextRange {
        TextRange::at(self.start, self.green.text_len())
    }

    #[inline]
    pub fn text(self) -> &'a str {
        self.green.text()
    }
}

/// The node's text.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.green.fmt(f)
    }
}

/// The node's structure, as nested lists without trivia.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outline(f)
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?} {:?}", self.kind(), self.range(), self.text())
    }
}
