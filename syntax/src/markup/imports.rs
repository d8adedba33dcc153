//! Import lists, which WESL and naga_oil write in nearly the same way.

use rowan::{TextRange, TextSize};

use crate::SyntaxKind::{self, *};
use crate::lexer::{Lexeme, lexeme_at};
use crate::{Name, TextLen};

/// One name that is imported, with any braces around it flattened away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// A quoted path keeps its quotes. A wildcard ends in `*`.
    pub path: Vec<(Name, TextRange)>,
    pub alias: Option<(Name, TextRange)>,
}

impl Import {
    /// What it is called in the importing module.
    pub fn name(&self) -> &Name {
        &self.alias.as_ref().unwrap_or(&self.path[self.path.len() - 1]).0
    }
}

/// Reads what follows `import` or `#import`, which is `range` of `text`. An error has the range of its cause.
pub(super) fn read(text: &str, range: TextRange) -> Result<Vec<Import>, (TextRange, &'static str)> {
    let mut reader = Reader { text: &text[..range.end().into()], at: range.start(), imports: Vec::new() };
    while !matches!(reader.peek().kind, Semicolon | Eof) {
        reader.tree(Vec::new(), 0)?;
        // naga_oil's older form: `#import module first, second`
        if reader.peek().kind == Ident && reader.imports.len() == 1 {
            let module = reader.imports.remove(0).path;
            reader.list(&module, 0)?;
        } else if reader.eat(Comma).is_none() {
            break;
        }
    }
    reader.eat(Semicolon);
    match reader.peek() {
        Lexeme { kind: Eof, range } if reader.imports.is_empty() => {
            Err((range, "expected a module or an item to import"))
        }
        Lexeme { kind: Eof, .. } => Ok(reader.imports),
        other => Err((other.range, "expected the end of the import")),
    }
}

struct Reader<'a> {
    text: &'a str,
    at: TextSize,
    imports: Vec<Import>,
}

type Path = Vec<(Name, TextRange)>;

impl Reader<'_> {
    /// A quoted string and a keyword are both identifiers here.
    fn peek(&self) -> Lexeme {
        let mut token = lexeme_at(self.text, self.at.into());
        while token.kind.is_trivia() {
            token = lexeme_at(self.text, token.range.end().into());
        }
        let rest = &self.text[token.range.start().into()..];
        match rest.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
            Some((inside, _)) => {
                Lexeme { kind: Ident, range: TextRange::at(token.range.start(), inside.text_len() + TextSize::new(2)) }
            }
            None => Lexeme { kind: if token.kind.is_keyword() { Ident } else { token.kind }, ..token },
        }
    }

    fn eat(&mut self, kind: SyntaxKind) -> Option<(Name, TextRange)> {
        let token = Some(self.peek()).filter(|token| token.kind == kind)?;
        self.at = token.range.end();
        Some((self.text[token.range].into(), token.range))
    }

    fn list(&mut self, prefix: &Path, depth: usize) -> Result<(), (TextRange, &'static str)> {
        while !matches!(self.peek().kind, RBrace | Semicolon | Eof) {
            self.tree(prefix.clone(), depth)?;
            if self.eat(Comma).is_none() && self.peek().kind != Ident {
                break;
            }
        }
        Ok(())
    }

    fn tree(&mut self, mut path: Path, depth: usize) -> Result<(), (TextRange, &'static str)> {
        const MAX_SEGMENTS: usize = 64;
        loop {
            let next = self.peek();
            if path.len().max(depth) >= MAX_SEGMENTS {
                return Err((next.range, "this path is too long"));
            } else if self.eat(LBrace).is_some() {
                self.list(&path, depth + 1)?;
                return self.eat(RBrace).map(drop).ok_or((self.peek().range, "expected `,` or `}`"));
            }
            let segment = self.eat(Ident).or_else(|| if path.is_empty() { None } else { self.eat(Star) });
            path.push(segment.ok_or((next.range, "expected a name"))?);
            if self.eat(ColonColon).is_none() {
                break;
            }
        }
        let alias = match self.peek() {
            next if &self.text[next.range] == "as" => {
                Some(self.eat(Ident).and(self.eat(Ident)).ok_or((next.range, "expected a name after `as`"))?)
            }
            _ => None,
        };
        self.imports.push(Import { path, alias });
        Ok(())
    }
}
