//! The expressions that make text, in JavaScript and Rust alike.

use std::ops::Range;

use super::{Piece, Reader, Site, Value};
use crate::HostFile;
use crate::literal::{is_format_macro, pattern};
use crate::tokens::Kind;

/// A longer expression is unknown.
const MAX_TOKENS: usize = 512;

/// Methods and functions whose result is the text that they are given.
const CONVERSIONS: [&str; 24] = [
    "Borrowed",
    "Owned",
    "Some",
    "as_ref",
    "as_str",
    "clone",
    "concat",
    "expect",
    "freeze",
    "from",
    "into",
    "into_owned",
    "join",
    "leak",
    "text",
    "then",
    "toString",
    "to_owned",
    "to_string",
    "trim",
    "trimEnd",
    "trimStart",
    "trim_start",
    "unwrap",
];

impl HostFile {
    pub(crate) fn end_of_expression(&self, start: usize) -> usize {
        let (mut end, mut questions) = (start, 0);
        for token in self.siblings(start).take(MAX_TOKENS) {
            let follows_operand = token > start && self.kind(token - 1) != Kind::Punctuation;
            match self.at(token) {
                "," | ";" | "" if self.kind(token) == Kind::Punctuation => break,
                "?" if !self.is_rust() => questions += 1,
                ":" if questions == 0 => break,
                ":" => questions -= 1,
                // JavaScript needs no semicolon at the end of a line.
                _ if follows_operand && self.kind(token) == Kind::Word && self.starts_line(token) => break,
                _ => {}
            }
            end = self.next(token);
        }
        end
    }
}

impl Reader<'_> {
    /// Of the expression that starts here.
    pub(crate) fn value(&mut self, start: Site) -> Value {
        self.span(start, self.files[start.file].end_of_expression(start.token))
    }

    fn span(&mut self, start: Site, end: usize) -> Value {
        let file = self.file(start);
        let tokens: Vec<_> = file.siblings(start.token).take_while(|&token| token < end).collect();
        let value = self.nested(1 + tokens.len(), |reader| reader.operators(start, &tokens, end));
        value.filter(|_| tokens.len() < MAX_TOKENS).unwrap_or_else(Value::unknown)
    }

    fn operators(&mut self, start: Site, tokens: &[usize], end: usize) -> Value {
        let file = self.file(start);
        let find = |operators: &[&str]| tokens.iter().copied().find(|&token| operators.contains(&file.at(token)));
        if find(&["=>", "function"]).is_some() {
            return Value::unknown();
        }
        if let Some(question) = find(&["?"]).filter(|_| !file.is_rust()) {
            let colon = file.end_of_expression(question + 1);
            return self.span(start.to(question + 1), colon).or(self.span(start.to(colon + 1), end));
        }
        if let Some(operator) = find(&["??", "||"]) {
            return self.span(start, operator).or(self.span(start.to(operator + 1), end));
        }
        if file.at(start.token) == "if" {
            let branches = tokens.iter().filter(|&&token| file.at(token) == "{");
            return self.any(branches.map(|&block| start.to(file.last_statement(block))));
        }
        let operands = tokens.split(|&token| file.at(token) == "+");
        let values: Vec<_> =
            operands.map(|operand| self.operand(start, operand).unwrap_or_else(Value::unknown)).collect();
        self.joined(values)
    }

    fn joined(&mut self, values: Vec<Value>) -> Value {
        let join = |all: Value, next| self.nested(all.size() / 8, |_| all.then(&next)).unwrap_or_else(Value::unknown);
        values.into_iter().reduce(join).unwrap_or_else(Value::empty_text)
    }

    /// Unknown if there are none.
    pub(super) fn any(&mut self, starts: impl Iterator<Item = Site>) -> Value {
        starts.map(|start| self.value(start)).reduce(Value::or).unwrap_or_else(Value::unknown)
    }

    /// The items of a list, one after the other.
    pub(super) fn list(&mut self, open: Site) -> Value {
        let file = self.file(open);
        let values = file.items(open.token).map(|item| self.value(open.to(item))).collect();
        self.joined(values)
    }

    fn operand(&mut self, site: Site, tokens: &[usize]) -> Option<Value> {
        let file = self.file(site);
        let start = *tokens.iter().find(|&&token| !matches!(file.at(token), "&" | "*" | "..." | "await"))?;
        let end = tokens.iter().find(|&&token| matches!(file.at(token), "as" | "satisfies"));
        let end = end.copied().unwrap_or(file.next(*tokens.last()?));
        let (mut value, mut at) = self.primary(site, start..end)?;
        while at < end {
            (value, at) = match [0, 1, 2].map(|steps| file.at(at + steps)) {
                ["!" | "?", ..] => (value, at + 1),
                [".", "await" | "default", _] => (value, at + 2),
                ["." | "?.", _, "("] => (self.method(value, site.to(at + 1))?, file.next(at + 2)),
                ["." | "?.", ..] => (self.field(site.to(at + 1)), at + 2),
                _ => return None,
            };
        }
        Some(value)
    }

    /// With the token after it.
    fn primary(&mut self, site: Site, tokens: Range<usize>) -> Option<(Value, usize)> {
        let (file, mut at) = (self.file(site), tokens.start);
        while file.at(at + 1) == "::" {
            at += 2;
        }
        let texts = [0, 1, 2].map(|steps| file.at(at + steps));
        let (value, last) = match (file.kind(at), texts) {
            (Kind::Quote, _) => (Piece::String(site.to(at)).into(), at),
            (Kind::Number, [number, ..]) => (Piece::Number(number_value(number)?).into(), at),
            (Kind::Open, ["(", ..]) => (self.value(site.to(file.items(at).last()?)), at),
            (Kind::Open, ["[", ..]) => (self.list(site.to(at)), at),
            (Kind::Open, ["{", ..]) if file.is_rust() => (self.value(site.to(file.last_statement(at))), at),
            (_, ["String", ".", "raw"]) => return self.primary(site, at + 3..tokens.end),
            (_, ["wgsl", "`", _]) => return self.primary(site, at + 1..tokens.end),
            (_, ["Object", ".", "freeze"]) => return self.primary(site, at + 2..tokens.end),
            (Kind::Word, [_, "!", "(" | "[" | "{"]) => (self.expansion(site.to(at))?, at + 2),
            (Kind::Word, [name, "(", _]) if CONVERSIONS.contains(&name) => (self.list(site.to(at + 1)), at + 1),
            (Kind::Word, ["new", "(", ")"]) if file.is_rust() => (Value::empty_text(), at + 1),
            (Kind::Word, [_, "(", _]) => (self.call(site.to(at)), at + 1),
            (Kind::Word, [_, ".", _]) if file.at(at + 3) != "(" && !matches!(texts[2], "await" | "default") => {
                (self.property(site.to(at)).unwrap_or_else(|| self.field(site.to(at + 2))), at + 2)
            }
            (Kind::Word, _) if at > tokens.start => (self.field(site.to(at)), at),
            (Kind::Word, [name, ..]) => (self.name(name, site.to(at)), at),
            _ => return None,
        };
        Some((value, file.next(last)))
    }

    fn expansion(&mut self, name: Site) -> Option<Value> {
        let (file, open) = (self.file(name), name.token + 2);
        match file.at(name.token) {
            "concat" | "concatcp" | "indoc" | "vec" => Some(self.list(name.to(open))),
            other if is_format_macro(other) => Some(self.value(name.to(open + 1))),
            _ => self.loaded(name.to(open)),
        }
    }

    /// The shader file that a call's arguments name: `include_str!`, `fetch`, `readFileSync` and the host's own.
    pub(super) fn loaded(&self, open: Site) -> Option<Value> {
        let mut arguments = (open.token..self.files[open.file].next(open.token)).take(16);
        let mut files = arguments.by_ref().filter_map(|token| self.shader_file(open.to(token)));
        files.next().filter(|_| files.next().is_none()).map(|path| Piece::File(path.into()).into())
    }

    fn method(&mut self, mut value: Value, name: Site) -> Option<Value> {
        let (file, open) = (self.file(name), name.token + 1);
        match file.at(name.token) {
            "concat" => {
                let rest = self.list(name.to(open));
                Some(value.then(&rest))
            }
            "replace" | "replaceAll" | "replacen" => {
                let named = match self.value(name.to(open + 1)).constant() {
                    Some(&Piece::String(string)) => string,
                    _ => name.to(open + 1),
                };
                // What replaces a pattern that we cannot read could declare anything.
                let Some(pattern) = pattern(&self.file(named), named.token) else {
                    return Some(value.then(&Value::unknown()));
                };
                value.runs.iter_mut().for_each(|run| run.placeholders.push(pattern.as_str().into()));
                let mut inserted = self.value(name.to(file.items(open).nth(1)?));
                inserted.runs.retain(|run| run.pieces.iter().any(|piece| matches!(piece, Piece::File(_))));
                Some(if inserted.runs.is_empty() { value } else { value.then(&inserted) })
            }
            other if CONVERSIONS.contains(&other) => Some(value),
            _ => self.loaded(name.to(open)),
        }
    }
}

impl HostFile {
    /// The first token after the last `;` of a block.
    pub(super) fn last_statement(&self, block: usize) -> usize {
        self.siblings(block + 1).filter(|&token| self.at(token) == ";").last().unwrap_or(block) + 1
    }
}

/// Only those that both JavaScript and Rust print in plain digits.
fn number_value(literal: &str) -> Option<f64> {
    let digits = literal.replace('_', "");
    let value = match digits.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?.into(),
        None => digits.split(['u', 'i', 'f']).next()?.parse().ok()?,
    };
    (value == 0.0 || (1e-6..1e15).contains(&value)).then_some(value)
}
