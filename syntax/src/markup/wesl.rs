//! WESL's conditional attributes and imports.

use rowan::TextRange;

use super::{Directive, DirectiveKind, Style, imports};
use crate::ast::{self, AstNode};
use crate::{Condition, Node, SyntaxKind};

pub(super) fn directives(chunk: Node, text: &str) -> Vec<Directive> {
    let mut directives = Vec::new();

    let opening = start(ast::head_of(chunk), text);
    let is_closed =
        (opening.is_some() && chunk.kind() != SyntaxKind::GroupStart) || chunk.kind() == SyntaxKind::GroupEnd;
    directives.extend(opening);
    if let Some(keyword) = chunk.tokens().find(|token| chunk.kind() == SyntaxKind::Import && token.text() == "import") {
        directives.push(match imports::read(text, TextRange::new(keyword.range().end(), chunk.range().end())) {
            Ok(imports) => Directive { range: chunk.range(), kind: DirectiveKind::Import(imports) },
            Err((range, message)) => Directive { range, kind: DirectiveKind::Malformed(message.into()) },
        });
    }
    inside(chunk, text, &mut directives);
    if is_closed {
        directives.push(end(chunk.range()));
    }
    directives
}

/// Adds the start and the end of each conditional node below `parent`.
fn inside(parent: Node, text: &str, directives: &mut Vec<Directive>) {
    let mut elements =
        parent.elements().filter(|it| it.as_token().is_none_or(|token| !token.kind().is_trivia())).peekable();
    while let Some(element) = elements.next() {
        let Some(node) = element.into_node().filter(|node| !node.kind().is_expression()) else { continue };
        let opening = start(node, text).filter(|_| node.kind() != SyntaxKind::FunctionHeader);
        let is_conditional = opening.is_some();
        directives.extend(opening);
        inside(node, text, directives);
        if is_conditional {
            let comma =
                elements.peek().and_then(|next| next.as_token()).filter(|next| next.kind() == SyntaxKind::Comma);
            directives.push(end(comma.map_or(node.range(), |comma| comma.range())));
        }
    }
}

fn end(last: TextRange) -> Directive {
    Directive { range: TextRange::empty(last.end()), kind: DirectiveKind::End(Style::Attribute) }
}

fn start(node: Node, text: &str) -> Option<Directive> {
    let attribute = node.children().map_while(ast::Attribute::cast).find(|attribute| attribute.is_conditional())?;
    let written = attribute
        .node()
        .child(SyntaxKind::Arguments)
        .map(|arguments| Condition::parse(&text[arguments.range()], false));
    let kind = match attribute.word()?.text() {
        "if" => DirectiveKind::If(Style::Attribute, written.unwrap_or_default()),
        _ => DirectiveKind::Else(Style::Attribute, written.unwrap_or_default()),
    };
    Some(Directive { range: TextRange::new(node.range().start(), attribute.node().range().end()), kind })
}
