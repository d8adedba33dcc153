//! Completion: `context` works out what can come at the cursor, `candidates` lists it, and `expected` says which fit.

mod candidates;
mod context;
mod expected;
mod imports;
mod scope;
mod snippets;

use std::borrow::Cow;

use shaderd_analysis::{Analysis, Name};
use shaderd_syntax::{Edit, SyntaxKind as K, TextRange, TextSize};

use self::candidates::{Collector, Nearness};
use self::imports::Unfinished;
use crate::cursor::{Cursor, is_in_comment, token_before};
use crate::describe::{describe, detail};
use crate::symbol::Symbol;
use crate::{Documentation, Kind};

/// How many of the user's own names are listed. The language's are few enough to list in full.
const MOST_DECLARATIONS: usize = 200;

pub struct Completions {
    /// The letters typed so far, which a completion replaces.
    pub typed: TextRange,
    /// The best first.
    pub items: Vec<Completion>,
    /// Whether typing or deleting a letter could bring up others.
    pub is_incomplete: bool,
}

pub struct Completion {
    pub label: Name,
    pub kind: Kind,
    /// What to insert in place of the label, with tab stops such as `$1` and `${2:name}`.
    pub snippet: Option<Cow<'static, str>>,
    /// The module that it comes from, and the edit that imports it, unless it is in scope already.
    pub import: Option<(String, Edit)>,
    symbol: Option<Symbol>,
}

/// Nothing inside a comment or a number. Whole templates, such as a loop, are offered only `with_snippets`.
pub fn completions(analysis: Analysis, offset: TextSize, with_snippets: bool) -> Option<Completions> {
    let word = match token_before(analysis, offset).map(|(_, token)| token) {
        _ if is_in_comment(analysis, offset) => return None,
        _ if let Some((_, start)) = Unfinished::at(analysis, offset) => TextRange::new(start, offset),
        Some(token) if token.kind() == K::Number => return None,
        Some(token) if token.kind().is_keyword() || matches!(token.kind(), K::Ident | K::Underscore) => token.range(),
        _ => TextRange::empty(offset),
    };
    let typed = TextRange::new(word.start(), offset);
    let mut completions = collect(analysis, typed, &analysis.text()[typed], with_snippets);
    if analysis.text()[word.end().into()..].starts_with(['(', '<']) {
        completions.items.iter_mut().filter(|item| item.kind != Kind::Snippet).for_each(|item| item.snippet = None);
    }
    Some(completions)
}

/// The documentation of a completion that was offered for the word that starts at `start`.
pub fn resolve(analysis: Analysis, start: TextSize, label: &str) -> Option<Documentation> {
    let completions = collect(analysis, TextRange::empty(start), label, true);
    completions.items.iter().find(|item| item.label == label)?.documentation(analysis)
}

fn collect(analysis: Analysis, typed: TextRange, prefix: &str, with_snippets: bool) -> Completions {
    let mut collector = Collector::new(analysis, prefix, with_snippets);
    match Unfinished::at(analysis, typed.end()) {
        Some((unfinished, start)) => collector.continue_directive(&unfinished, start),
        None => collector.offer(Cursor::before(analysis, typed.start()).as_ref(), typed.start()),
    }
    let (mut found, mut is_incomplete) = (collector.found, collector.is_open_ended || !prefix.is_empty());
    found.sort_by(|(a, first), (b, second)| a.cmp(b).then_with(|| first.label.cmp(&second.label)));
    let mut declarations = 0;
    found.retain(|(rank, item)| {
        let is_declaration = !matches!(rank.nearness, Nearness::Language | Nearness::Snippet) && item.label != prefix;
        declarations += usize::from(is_declaration);
        !is_declaration || declarations <= MOST_DECLARATIONS
    });
    is_incomplete |= declarations > MOST_DECLARATIONS;
    Completions { typed, items: found.into_iter().map(|(_, item)| item).collect(), is_incomplete }
}

impl Completion {
    /// A few words to show beside the label, such as its type.
    pub fn detail(&self, analysis: Analysis) -> Option<String> {
        match &self.import {
            Some((module, _)) => Some(format!("from {module}")),
            None => detail(analysis, self.symbol?),
        }
    }

    pub fn documentation(&self, analysis: Analysis) -> Option<Documentation> {
        match self.symbol {
            Some(symbol) => Some(describe(analysis, symbol, &self.label)),
            None => Some(Documentation::of(snippets::preview(self.snippet.as_ref()?))),
        }
    }
}
