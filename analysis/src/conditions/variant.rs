//! The syntax of a declaration under a configuration: its text with the inactive branches blanked out, parsed again.

use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Chunk, Node, SyntaxError, SyntaxErrorKind, SyntaxKind, TextRange, Tree};

use crate::inputs::{Db, Part};
use crate::{Decl, Item};

/// Its ranges are relative to the declaration.
pub(crate) struct Variant {
    pub chunk: Chunk,
    head: Part,
    body: Option<Part>,
    pub errors: Vec<SyntaxError>,
}

/// `None` for a declaration without conditions inside it, or with nothing left of it.
pub(crate) fn variant_of(db: &dyn Db, item: Item) -> Option<&Variant> {
    let (decl, configuration) = (item.decl(db), item.configuration(db));
    let active = decl.variants(db).as_ref()?.branches.iter().map(|branch| configuration.satisfies(&branch.condition));
    variant(db, decl, active.collect()).as_ref()
}

pub(crate) fn head_part(db: &dyn Db, item: Item) -> Option<&Part> {
    item.decl(db).head(db).as_ref().or_else(|| Some(&variant_of(db, item)?.head))
}

pub(crate) fn body_part(db: &dyn Db, item: Item) -> Option<&Part> {
    item.decl(db).body(db).as_ref().or_else(|| variant_of(db, item)?.body.as_ref())
}

/// Keyed by which branches are active, so that configurations which differ elsewhere share it.
#[salsa::tracked(no_eq)]
fn variant(db: &dyn Db, decl: Decl, active: Vec<bool>) -> Option<Variant> {
    let variants = decl.variants(db).as_ref()?;
    let inactive = variants.branches.iter().zip(active).filter(|(_, active)| !active).map(|(branch, _)| branch.range);
    let mut text = variants.text.clone().into_bytes();
    let mut blanked = TextRange::default();
    for range in inactive.chain(variants.directives.iter().copied()) {
        if !blanked.contains_range(range) {
            shaderd_syntax::blank_out(&mut text[std::ops::Range::<usize>::from(range)]);
            blanked = range;
        }
    }
    let tree = Tree::parse(&String::from_utf8_lossy(&text));
    // A branch may hold whole declarations before the one that runs on past it.
    let declarations = || tree.chunks().iter().filter(|chunk| chunk.kind() != SyntaxKind::Gap);
    let name = decl.label(db).name.as_deref();
    let is_named = |chunk: &&Chunk| ast::declared_name(chunk.node()).map(|it| it.text()) == name;
    let chunk = declarations().find(is_named).or_else(|| declarations().next())?.clone();
    let errors =
        tree.chunks().iter().flat_map(|chunk| chunk.errors.iter().map(|error| error.clone().shifted(chunk.start)));
    let (head, body) = parts(chunk.node(), &errors.clone().collect::<Vec<_>>());
    Some(Variant { head, body, errors: errors.collect(), chunk })
}

/// A declaration's head and body, each with the errors that reach into it.
pub(crate) fn parts(node: Node, errors: &[SyntaxError]) -> (Part, Option<Part>) {
    let part = |node: Node, is_damaged: &dyn Fn(TextRange) -> bool| {
        let errors = errors.iter().filter(|error| is_damaged(error.damage));
        let has_hole = errors.clone().any(|error| error.kind == SyntaxErrorKind::Hole);
        Part {
            start: node.range().start(),
            damage: errors.map(|it| it.damage).collect(),
            has_hole,
            green: node.green().to_owned(),
        }
    };
    let body = ast::Function::cast(node).and_then(ast::Function::body).map(AstNode::node);
    let body_start = body.map(|body| body.range().start());
    let head = part(ast::head_of(node), &|damage| body_start.is_none_or(|start| damage.start() < start));
    (head, body.map(|body| part(body, &|_| true)))
}
