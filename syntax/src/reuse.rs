//! The statements that an edit leaves alone, which the parser takes over whole. That halves a keystroke in a long function.

use rowan::{GreenNode, TextRange, TextSize};

use crate::{Chunk, MAX_DEPTH, Node, SyntaxKind};

/// A statement cannot nest deeper than it is long, so one of this length may be moved into this many blocks.
pub(crate) const LONGEST: u16 = MAX_DEPTH / 2;

/// Each with its start in the edited text, in order.
pub(crate) type Intact = Vec<(TextSize, GreenNode)>;

/// Those of a chunk in which `inserted` bytes replace the range `deleted`.
pub(crate) fn intact(chunk: &Chunk, deleted: TextRange, inserted: TextSize) -> Intact {
    let mut found = Intact::new();
    if chunk.kind() == SyntaxKind::Function && chunk.markup.is_none() && !chunk.hides_errors {
        let errors = chunk.errors.iter().map(|error| error.damage.cover(error.range) + chunk.start);
        gather(chunk.node(), errors.fold(deleted, TextRange::cover), &mut found);
    }
    for (start, _) in found.iter_mut().filter(|(start, _)| *start > deleted.end()) {
        *start = *start - deleted.len() + inserted;
    }
    found
}

fn gather(node: Node, spoilt: TextRange, found: &mut Intact) {
    let mut children = node.children().filter(|child| !child.kind().is_expression()).peekable();
    while let Some(child) = children.next() {
        // The parser looks past the end of a statement, as for an `else`, but no further than the next one.
        let is_intact = |next: &Node| child.range().cover(next.range()).intersect(spoilt).is_none();
        if node.kind() == SyntaxKind::Block
            && child.kind() != SyntaxKind::Attribute
            && child.range().len() <= u32::from(LONGEST).into()
            && children.peek().is_some_and(is_intact)
        {
            found.push((child.range().start(), child.green().to_owned()));
        } else if !spoilt.contains_range(child.range()) {
            gather(child, spoilt, found);
        }
    }
}
