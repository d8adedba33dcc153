//! One declaration on its way into the linked text, and the names in it.

use rustc_hash::FxHashMap;
use shaderd_analysis::vocabulary::AttributeKind;
use shaderd_analysis::{Location, Name, Word};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Node, SyntaxKind, TextRange, Token, Tree};

use super::PieceId;
use crate::Mapped;

pub(super) struct Piece {
    /// The ranges below are in this.
    pub code: Mapped,
    pub origin: Location,
    /// The place in the root that led to it.
    pub lead: TextRange,
    pub declared: Option<Declared>,
    /// Whether the host knows it by its name.
    pub is_interface: bool,
    pub locals: Vec<Local>,
    pub locals_by_name: FxHashMap<Name, Vec<usize>>,
    pub uses: Vec<Use>,
}

pub(super) struct Declared {
    /// As it is in the linked text.
    pub name: Name,
    pub range: TextRange,
}

pub(super) struct Local {
    pub declared: Declared,
    pub scope: TextRange,
}

pub(super) struct Use {
    pub path: Name,
    pub range: TextRange,
    pub referent: Referent,
}

pub(super) enum Referent {
    /// What stays so is predeclared.
    Unresolved,
    Local(usize),
    Piece(PieceId),
    Number(String),
}

impl Piece {
    pub fn new(code: Mapped, origin: Location, lead: TextRange) -> Self {
        let tree = Tree::parse(code.text());
        let (locals, locals_by_name, uses) = Default::default();
        let mut piece = Self { code, origin, lead, declared: None, is_interface: false, locals, locals_by_name, uses };
        for node in tree.chunks().iter().map(|chunk| chunk.node()) {
            let overriding = overridden_path(node).and_then(|path| Some((path.word()?, path.node().range())));
            if let Some((word, range)) = overriding.or(ast::declared_name(node).map(|word| (word, word.range()))) {
                piece.declared = Some(Declared { name: word.text().into(), range });
                piece.is_interface = is_interface(node);
            }
            piece.visit(node, node.child(SyntaxKind::Block).unwrap_or(node).range(), &mut FxHashMap::default());
        }
        piece
    }

    /// `scope` is that of the innermost block or `for`; for a function's header, that of its body. `open` has the
    /// locals that may still be in scope.
    fn visit(&mut self, parent: Node, scope: TextRange, open: &mut FxHashMap<Name, Vec<usize>>) {
        for node in parent.children().filter(|&node| !holds_only_words(node, parent)) {
            if let Some(path) = ast::Path::cast(node)
                && let Some(word) = path.word()
            {
                let (path, range) = (joined(path), TextRange::new(node.range().start(), word.range().end()));
                let local = open.get_mut(&path).and_then(|named| {
                    while named.pop_if(|local| self.locals[*local].scope.end() <= range.start()).is_some() {}
                    named.iter().copied().rfind(|&local| self.locals[local].scope.contains_range(range))
                });
                self.uses.push(Use { path, range, referent: local.map_or(Referent::Unresolved, Referent::Local) });
            }
            let opens_scope = matches!(node.kind(), SyntaxKind::Block | SyntaxKind::For);
            self.visit(node, if opens_scope { node.range() } else { scope }, open);
            let bound = ast::Binding::cast(node).and_then(AstNode::name);
            if let Some(word) = bound.or_else(|| ast::Parameter::cast(node)?.name()) {
                let start = node.range().end().clamp(scope.start(), scope.end());
                for named in [&mut self.locals_by_name, open] {
                    named.entry(word.text().into()).or_default().push(self.locals.len());
                }
                let declared = Declared { name: word.text().into(), range: word.range() };
                self.locals.push(Local { declared, scope: TextRange::new(start, scope.end()) });
            }
        }
    }

    /// The locals that were written with this name and are in scope at a range, the innermost first.
    pub fn locals_at(&self, name: &str, range: TextRange) -> impl Iterator<Item = usize> + use<'_> {
        let named = self.locals_by_name.get(name).into_iter().flatten().rev().copied();
        named.filter(move |&local| self.locals[local].scope.contains_range(range))
    }

    pub fn edits(&self, pieces: &[Self]) -> Vec<(TextRange, String)> {
        let uses = self.uses.iter().filter_map(|it| {
            let text = match &it.referent {
                Referent::Unresolved => return None,
                &Referent::Local(local) => &self.locals[local].declared.name,
                &Referent::Piece(id) => &pieces[id].declared.as_ref()?.name,
                Referent::Number(number) => number.as_str(),
            };
            Some((it.range, text))
        });
        let declared = self.declared.iter().chain(self.locals.iter().map(|local| &local.declared));
        let all = declared.map(|it| (it.range, it.name.as_str())).chain(uses);
        all.filter(|&(range, text)| self.code.text()[range] != *text)
            .map(|(range, text)| (range, text.into()))
            .collect()
    }
}

/// Whether what look like names in a node refer to nothing.
fn holds_only_words(node: Node, parent: Node) -> bool {
    use AttributeKind::*;
    matches!(
        (parent.kind(), node.kind()),
        (SyntaxKind::DiagnosticDirective, _) | (SyntaxKind::FunctionHeader, SyntaxKind::Path)
    ) || matches!(attribute_kind(node), Some(Builtin | Interpolate | Diagnostic | EarlyDepthTest))
}

fn attribute_kind(node: Node) -> Option<AttributeKind> {
    AttributeKind::from_word(ast::Attribute::cast(node)?.word()?.text())
}

/// Whether a declaration is an entry point or an override.
pub(super) fn is_interface(declaration: Node) -> bool {
    let mut attributes = ast::head_of(declaration).children().filter_map(attribute_kind);
    attributes.any(|kind| kind.stage().is_some()) || declaration.token(SyntaxKind::OverrideKw).is_some()
}

/// The `a::b` of naga_oil's `override fn a::b()`.
pub(super) fn overridden_path(declaration: Node<'_>) -> Option<ast::Path<'_>> {
    declaration.child(SyntaxKind::FunctionHeader)?.children().find_map(ast::Path::cast)
}

pub(super) fn joined(path: ast::Path) -> Name {
    path.segments().map(Token::text).collect::<Vec<_>>().join("::").into()
}
