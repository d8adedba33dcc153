//! The steps by which a selection grows.

use shaderd_analysis::Analysis;
use shaderd_syntax::{Node, SyntaxKind as K, TextRange, TextSize};

use crate::cursor::token_before;

/// From the word at `offset` to the whole text. Each holds the one before it.
pub fn selections(analysis: Analysis, offset: TextSize) -> Vec<TextRange> {
    let sides = [offset, offset + TextSize::new(1)].into_iter().filter_map(|end| token_before(analysis, end));
    let interest = |kind: K| (kind.is_keyword() || matches!(kind, K::Ident | K::Number), kind != K::Whitespace);
    let mut ranges = Vec::new();
    if let Some((path, token)) = sides.max_by_key(|(_, token)| interest(token.kind())) {
        if token.kind() != K::Whitespace {
            ranges.push(token.range());
        }
        for &node in
            path.iter().rev().filter(|node| !matches!(node.kind(), K::Gap | K::Initializer | K::TypeAnnotation))
        {
            ranges.extend(contents(node).filter(|contents| contents.contains_range(token.range())));
            ranges.push(node.range());
        }
    }
    ranges.push(TextRange::up_to(TextSize::of(&**analysis.text())));
    ranges.dedup();
    ranges
}

/// What is between the brackets of a block or a list.
fn contents(node: Node) -> Option<TextRange> {
    let is_list = matches!(node.kind(), K::Arguments | K::ParameterList | K::TemplateList);
    let parts = node.children().filter(|part| part.kind() != K::Attribute);
    let range = parts.map(Node::range).reduce(TextRange::cover);
    range.filter(|_| is_list || matches!(node.kind(), K::Block | K::MemberList | K::SwitchBody))
}
