//! The comment that belongs to a declaration: the one straight above it, or else the one that ends its line.

use shaderd_analysis::Analysis;
use shaderd_syntax::{Element, Node, SyntaxKind as K, TextRange, Token};

use crate::symbol::Symbol;
use crate::value::shortened;

const MOST_CHARACTERS: usize = 4000;

pub(crate) fn comment(analysis: Analysis, symbol: Symbol) -> Option<String> {
    let whole = symbol.declared(analysis)?.whole;
    let (node, gap) = analysis.syntax_of(symbol.owner()?);
    let (trivia, starts_file) = match symbol {
        Symbol::Item(_) => {
            let gap = gap.map(|gap| (trivia_before(gap, whole.range), gap.range().start() == 0.into()));
            gap.unwrap_or_default()
        }
        _ => {
            let (path, _) = node.path_to(whole.range.start())?;
            let parent = path.into_iter().rfind(|node| node.range().start() < whole.range.start())?;
            (trivia_before(parent, whole.range), false)
        }
    };
    let lines = above(&trivia, starts_file).or_else(|| beside(analysis.text_of(whole.source), whole.range))?;
    joined(&lines)
}

/// The comment that a module starts with, unless it is that of a declaration.
pub(crate) fn heading(module: Analysis) -> Option<String> {
    let gap = module.tree().chunks().first().filter(|chunk| chunk.kind() == K::Gap)?.node();
    let tokens: Vec<_> =
        gap.elements().filter_map(Element::into_token).skip_while(|token| !token.kind().is_comment()).collect();
    let is_end = |it: &Token| !it.kind().is_comment() && (it.kind() != K::Whitespace || line_breaks(it.text()) > 1);
    let comments = tokens[..tokens.iter().position(is_end)?].iter().filter(|token| token.kind().is_comment());
    joined(&Vec::from_iter(comments.flat_map(|comment| lines(comment.text()))))
}

fn joined(lines: &[&str]) -> Option<String> {
    Some(shortened(lines.join("\n").trim(), MOST_CHARACTERS)).filter(|text| !text.is_empty())
}

/// The nearest first.
fn trivia_before(parent: Node<'_>, range: TextRange) -> Vec<Token<'_>> {
    let mut trivia = Vec::new();
    for element in parent.elements() {
        match element {
            Element::Token(token) if token.range().start() >= range.start() => break,
            Element::Node(node) if node.range().end() > range.start() => break,
            Element::Token(token) if token.kind().is_trivia() => trivia.push(token),
            _ => trivia.clear(),
        }
    }
    trivia.reverse();
    trivia
}

fn above<'a>(trivia: &[Token<'a>], starts_file: bool) -> Option<Vec<&'a str>> {
    let (mut comments, mut on_own_lines, mut is_cut_off) = (Vec::new(), 0, false);
    for token in trivia {
        match (token.kind(), line_breaks(token.text())) {
            (K::LineComment | K::BlockComment, _) => comments.push(token.text()),
            (K::Whitespace, 0) | (K::ByteOrderMark, _) => {}
            (K::Whitespace, 1) => on_own_lines = comments.len(),
            _ => {
                is_cut_off = true;
                break;
            }
        }
    }
    // Otherwise the furthest comments end the line of the code before them.
    if !is_cut_off && !starts_file {
        comments.truncate(on_own_lines);
    }
    (!comments.is_empty()).then(|| comments.into_iter().rev().flat_map(lines).collect())
}

fn beside(text: &str, declaration: TextRange) -> Option<Vec<&str>> {
    let rest = text[declaration.end().into()..].trim_start_matches([' ', '\t', ',']);
    let is_commented = rest.starts_with("//") && line_breaks(&text[declaration]) == 0;
    is_commented.then(|| lines(rest.split(['\n', '\r']).next().unwrap_or(rest)).collect())
}

pub(crate) fn line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// Without the comment's own punctuation, and without rules such as `------`.
fn lines(comment: &str) -> impl Iterator<Item = &str> {
    let (text, margin) = match comment.strip_prefix("/*") {
        Some(block) => (block.strip_suffix("*/").unwrap_or(block), '*'),
        None => (comment, '/'),
    };
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = lines.map(move |line| line.trim().trim_start_matches(margin).trim_start());
    lines.filter(|line| line.len() < 4 || !line.bytes().all(|byte| b"-=*/#~_".contains(&byte)))
}
