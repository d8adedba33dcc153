//! Names by their spelling alone, for the text that analysis does not resolve.

use std::iter::once;

use rustc_hash::FxHashSet;
use shaderd_analysis::{Analysis, Link, Name, Source};
use shaderd_syntax::{DirectiveKind, SyntaxKind as K, TextRange, TextSize, tokens};

/// An identifier, with the kinds of the tokens on either side.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub range: TextRange,
    pub before: K,
    pub after: K,
    pub is_in_macro: bool,
}

impl Word {
    pub fn is_member(&self) -> bool {
        self.before == K::Dot
    }

    /// Whether it is looked up in the scopes around it.
    pub fn is_bare(&self) -> bool {
        !matches!(self.before, K::Dot | K::At | K::ColonColon) && self.after != K::ColonColon
    }

    pub fn starts_path(&self) -> bool {
        self.before != K::ColonColon && self.after == K::ColonColon
    }
}

/// A `#define`.
pub(crate) struct Macro<'a> {
    pub module: Analysis<'a>,
    pub name: &'a Name,
    pub range: TextRange,
    parameters: TextRange,
    body: TextRange,
}

impl<'a> Macro<'a> {
    pub fn all(module: Analysis<'a>) -> impl Iterator<Item = Self> {
        module.directives().filter_map(move |(start, directive)| {
            let (DirectiveKind::Define(name, _), range) = (&directive.kind, directive.range + start) else {
                return None;
            };
            let rest = module.text()[range].split_once("define")?.1.trim_start().strip_prefix(name.as_str())?;
            let body = rest.strip_prefix('(').and_then(|list| list.split_once(')')).map_or(rest, |(_, body)| body);
            let [list, body] = [rest, body].map(|tail| range.end() - TextSize::of(tail));
            let (parameters, body) = (TextRange::new(list, body), TextRange::new(body, range.end()));
            Some(Self { module, name, range, parameters, body })
        })
    }

    /// Those of a module and of the text that shares its namespace.
    pub fn known_in(module: Analysis<'a>) -> Vec<Self> {
        let sources = reach(module, |link| matches!(link, Link::Pasted(_)));
        sources.into_iter().flat_map(|source| Self::all(module.of(source))).collect()
    }

    pub fn body(&self) -> &'a str {
        &self.module.text()[self.body]
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        words(self.module.text(), self.parameters).any(|it| self.module.text()[it.range] == *name)
    }

    /// Whether it has a parameter after a `.`.
    pub fn selects_parameter(&self) -> bool {
        let text = self.module.text();
        words(text, self.body).any(|it| it.is_member() && self.has_parameter(&text[it.range]))
    }

    /// Where its body has a name, other than as a parameter.
    pub fn mentions(&self, name: &str) -> Vec<Word> {
        let text = self.module.text();
        let named = words(text, self.body).filter(|it| text[it.range] == *name && !self.has_parameter(name));
        named.map(|it| Word { is_in_macro: true, ..it }).collect()
    }
}

/// Outside directives.
pub(crate) fn words(text: &str, within: TextRange) -> impl Iterator<Item = Word> {
    let (mut tokens, mut before) = (tokens(&text[within]).peekable(), K::Eof);
    std::iter::from_fn(move || {
        loop {
            let (kind, range) = tokens.next()?;
            let (before, after) = (std::mem::replace(&mut before, kind), tokens.peek().map_or(K::Eof, |next| next.0));
            if kind == K::Ident {
                return Some(Word { range: range + within.start(), before, after, is_in_macro: false });
            }
        }
    })
}

/// In the code and the macros of a module, but not in its imports.
pub(crate) fn spelt(module: Analysis, name: &str) -> Vec<Word> {
    let text = module.text();
    let chunks = module.tree().chunks().iter().filter(|it| it.kind() != K::Import && text[it.range()].contains(name));
    let in_code = chunks.flat_map(|chunk| words(text, chunk.range())).filter(|it| text[it.range] == *name);
    in_code.chain(Macro::all(module).flat_map(|it| it.mentions(name))).collect()
}

/// A module, its preludes and includers, what those links lead to that pass `test`, and so on.
pub(crate) fn reach(module: Analysis, test: impl Fn(&Link) -> bool) -> Vec<Source> {
    let (mut reached, mut seen, mut next) = (vec![module.source()], FxHashSet::from_iter(once(module.source())), 0);
    while let Some(links) = reached.get(next).map(|&source| module.links_of(source)) {
        let linked = links.answers.values().filter(|link| test(link)).flat_map(Link::sources);
        reached.extend(linked.chain(&links.preludes).chain(&links.contexts).filter(|&&source| seen.insert(source)));
        next += 1;
    }
    reached
}
