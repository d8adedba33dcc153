//! What can be folded: brackets and comments that span lines.

use shaderd_analysis::{Analysis, Db, Decl};
use shaderd_syntax::{Element, Node, SyntaxKind as K, TextRange, TextSize};

use crate::comment::line_breaks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// From the opening bracket to the last thing before the closing one, which stays in sight.
    pub range: TextRange,
    pub is_comment: bool,
}

/// By their starts.
pub fn folds(analysis: Analysis) -> Vec<Fold> {
    let mut folds = Vec::new();
    let gaps = analysis.tree().chunks().iter().map(|chunk| chunk.node()).filter(|node| node.kind() == K::Gap);
    gaps.for_each(|gap| visit(analysis.text(), gap, &mut folds));
    for (decl, chunk) in analysis.decls() {
        folds.extend(folds_in(analysis.db(), decl).iter().map(|it| Fold { range: it.range + chunk.start, ..*it }));
    }
    // Code with conditions is seen once for each configuration.
    folds.sort_by_key(|fold| fold.range.start());
    folds.dedup_by_key(|fold| fold.range.start());
    folds
}

#[salsa::tracked(no_eq, returns(deref))]
fn folds_in(db: &dyn Db, decl: Decl) -> Box<[Fold]> {
    let (analysis, mut folds) = (Analysis::in_query(db, decl), Vec::new());
    let text = decl.syntax(db).to_string();
    analysis.items_in(decl).for_each(|item| visit(&text, analysis.own_syntax(item), &mut folds));
    folds.into()
}

fn visit(text: &str, node: Node, folds: &mut Vec<Fold>) {
    if !text[node.range()].contains(['\n', '\r']) {
        return;
    }
    let mut add = |range: Option<TextRange>, is_comment| {
        folds.extend(range.filter(|&range| text[range].contains(['\n', '\r'])).map(|range| Fold { range, is_comment }));
    };
    add(bracketed(text, node), false);
    // A comment that ends a line of code belongs to that code, and not to the comments below it.
    let (mut run, mut starts_line) = (None::<TextRange>, node.range().start() == 0.into());
    for element in node.elements() {
        match element {
            Element::Token(token) if token.kind() == K::LineComment && starts_line => {
                run = Some(run.unwrap_or(token.range()).cover(token.range()));
            }
            Element::Token(token) if token.kind() == K::Whitespace => {
                let breaks = line_breaks(token.text());
                starts_line |= breaks > 0;
                add(run.take_if(|_| breaks > 1), true);
            }
            _ => {
                starts_line = false;
                add(run.take(), true);
                add(element.into_token().filter(|it| it.kind() == K::BlockComment).map(|it| it.range()), true);
            }
        }
    }
    add(run, true);
    node.children().for_each(|child| visit(text, child, folds));
}

fn bracketed(text: &str, node: Node) -> Option<TextRange> {
    let (open, close) = match node.kind() {
        K::Block | K::MemberList | K::SwitchBody => (K::LBrace, K::RBrace),
        K::ParameterList | K::Arguments => (K::LParen, K::RParen),
        _ => return None,
    };
    let start = node.token(open)?.range().start();
    let end = node.token(close).map_or(node.range().end(), |close| close.range().start());
    Some(TextRange::at(start, TextSize::of(text[TextRange::new(start, end)].trim_end())))
}
