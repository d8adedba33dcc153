//! What leads up to an offset. Only the text before it counts, since what follows half-typed code may be anything.

use shaderd_analysis::hir::{ExprId, ExprKind};
use shaderd_analysis::predeclared::Meaning;
use shaderd_analysis::{Analysis, Type};
use shaderd_syntax::{Element, Node, SyntaxKind as K, TextRange, TextSize, Token};

use crate::callee::Callee;
use crate::symbol::Symbol;
use crate::unit::Unit;

/// The last token before an offset, trivia aside.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    pub token: Token<'a>,
    /// The nodes around the token, from its declaration inwards.
    pub path: Vec<Node<'a>>,
    pub unit: Unit<'a>,
}

/// A bracket that is still open.
pub(crate) struct Open<'a> {
    pub bracket: Token<'a>,
    /// The token before it.
    pub owner: Option<Token<'a>>,
    /// The first token inside it.
    pub first: Option<Token<'a>>,
    /// How many of its commas have been passed.
    pub index: usize,
}

/// A call that is still open.
pub(crate) struct OpenCall<'a> {
    pub name: ExprId,
    pub callee: Callee<'a>,
    /// The types of all its arguments, as far as the cursor at least.
    pub arguments: Vec<Type>,
}

/// The token that holds the byte before `offset`.
pub(crate) fn token_before(analysis: Analysis<'_>, offset: TextSize) -> Option<(Vec<Node<'_>>, Token<'_>)> {
    let (tree, last) = (analysis.tree(), offset.checked_sub(1.into())?);
    // The tree does not look into every conditional branch, but the item that has this one active does.
    let active = analysis.items_at(last).map(|item| analysis.syntax_of(item).0);
    let chunks = tree.chunks()[tree.chunks_touching(TextRange::empty(last))].iter().map(|chunk| chunk.node());
    active.chain(chunks).find_map(|node| node.path_to(last))
}

/// Whether what is typed at `offset` would be part of a comment.
pub(crate) fn is_in_comment(analysis: Analysis, offset: TextSize) -> bool {
    token_before(analysis, offset).is_some_and(|(_, token)| match token.kind() {
        K::BlockComment => offset < token.range().end() || token.text().len() < 4 || !token.text().ends_with("*/"),
        kind => kind == K::LineComment,
    })
}

impl<'a> Cursor<'a> {
    pub fn before(analysis: Analysis<'a>, mut offset: TextSize) -> Option<Self> {
        loop {
            let (path, token) = token_before(analysis, offset)?;
            if !token.kind().is_trivia() {
                let start = token.range().start();
                let item = analysis.items_at(start).next_back()?;
                return Some(Self { token, path, unit: Unit::at(analysis, item, start) });
            }
            offset = if path[0].kind() == K::Gap { path[0].range().start() } else { token.range().start() };
        }
    }

    pub fn previous(&self) -> Option<Self> {
        Self::before(self.unit.analysis, self.token.range().start())
    }

    /// The token's parent for 0, that node's for 1, and so on.
    pub fn ancestor(&self, level: usize) -> Option<Node<'a>> {
        self.path.iter().rev().nth(level).copied()
    }

    pub fn ancestor_kind(&self, level: usize) -> K {
        self.ancestor(level).map_or(K::Root, Node::kind)
    }

    /// The nodes around the token that a closing brace has not ended.
    pub fn open_nodes(&self) -> &[Node<'a>] {
        if self.token.kind() != K::RBrace {
            return &self.path;
        }
        let outside = &self.path[..self.path.len() - 1];
        let braces = outside.iter().rposition(|node| matches!(node.kind(), K::Block | K::SwitchBody));
        &outside[..braces.map_or(0, |braces| braces + 1)]
    }

    /// The brackets of this statement or declaration that are open, the innermost last. They are found among the tokens,
    /// since the parser cannot tell an unfinished template list from a comparison.
    pub fn open_brackets(&self) -> Vec<Open<'a>> {
        let block = self.path.iter().rposition(|node| matches!(node.kind(), K::Block | K::MemberList));
        let Some(statement) = self.path.get(block.map_or(0, |block| block + 1)) else { return Vec::new() };
        let tokens = statement.descendants().filter_map(Element::into_token).filter(|token| !token.kind().is_trivia());
        let (mut open, mut owner) = (Vec::<Open>::new(), None);
        for token in tokens.take_while(|token| token.range().start() <= self.token.range().start()) {
            if let Some(innermost) = open.last_mut() {
                innermost.first.get_or_insert(token);
                innermost.index += usize::from(token.kind() == K::Comma);
            }
            let bracket = Open { bracket: token, owner, first: None, index: 0 };
            match token.kind() {
                K::LParen | K::LBracket | K::TemplateStart => open.push(bracket),
                K::Less if owner.is_some_and(|owner| self.takes_template(owner)) => open.push(bracket),
                K::RParen | K::RBracket | K::TemplateEnd => {
                    while open.pop().is_some_and(|closed| closed.bracket.kind() == K::Less) {}
                }
                K::LBrace | K::RBrace | K::Semicolon => open.clear(),
                _ => {}
            }
            owner = Some(token);
        }
        open
    }

    fn takes_template(&self, word: Token) -> bool {
        match self.meaning(word) {
            Some(Meaning::Generator(_)) => true,
            Some(Meaning::Function(builtin)) => builtin.takes_type(),
            _ => word.kind() == K::VarKw,
        }
    }

    /// What a word before the cursor means, if it is predeclared.
    pub fn meaning(&self, word: Token) -> Option<Meaning> {
        match Symbol::lookup(self.unit, word.text(), word.range().start())? {
            Symbol::Predeclared(predeclared) => Some(predeclared.meaning),
            _ => None,
        }
    }

    /// The node whose arguments or template list `open` starts, and that list.
    pub fn list(&self, open: &Open) -> Option<(Node<'a>, Node<'a>)> {
        match self.path[0].path_to(open.bracket.range().start())?.0[..] {
            [.., owner, list] if matches!(list.kind(), K::Arguments | K::TemplateList) => Some((owner, list)),
            _ => None,
        }
    }

    pub fn call(&self, open: &Open) -> Option<OpenCall<'a>> {
        let (call, _) = self.list(open).filter(|(owner, _)| owner.kind() == K::Call)?;
        let ExprKind::Call(name, list) = self.unit.code[self.unit.expr_of(call)?].kind else {
            return None;
        };
        let mut arguments: Vec<_> = self.unit.code[list].iter().map(|&id| self.unit.checked[id].ty).collect();
        arguments.resize(arguments.len().max(open.index + 1), Type::Unknown);
        Some(OpenCall { name, callee: Callee::of(self.unit, name)?, arguments })
    }
}
