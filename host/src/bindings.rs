//! What the names of a host file stand for, as far as its tokens tell.

use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::HostFile;
use crate::tokens::Kind;

/// How far a search goes: through scopes, through the definitions of a name in one, and past a type.
const REACH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// With the first token of its initial value.
    Variable(Option<usize>),
    /// With the first token of its parameters.
    Function(usize),
    /// With the token that names the function.
    Parameter { function: usize, index: usize },
    /// With the string that names the module, and the token of the exported name: `*`, or none for the default.
    Import { module: usize, name: Option<usize> },
    /// Bound by a pattern or a loop.
    Opaque,
}

#[derive(Clone)]
pub(crate) struct Definition {
    /// The token of its name.
    pub name: usize,
    pub meaning: Meaning,
    visible: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Bindings {
    /// By group and name.
    definitions: FxHashMap<(usize, Box<str>), Vec<Definition>>,
    /// The names that are assigned to or that receive more text, by the name of their definition.
    pub changes: FxHashMap<usize, Vec<usize>>,
    /// The first token of every value given to a field or property of this name.
    pub fields: FxHashMap<Box<str>, Vec<usize>>,
    /// The `(` of every call of a function or method of this name.
    pub calls: FxHashMap<Box<str>, Vec<usize>>,
    /// The `export` tokens.
    pub exports: Vec<usize>,
    /// The strings that name what is imported.
    pub modules: Vec<usize>,
}

impl Bindings {
    pub fn new(file: &HostFile) -> Self {
        let mut bindings = Self::default();
        for token in 1..file.tokens.len() {
            match (file.kind(token), file.at(token)) {
                (Kind::Word, _) => bindings.word(file, token),
                (Kind::Open, "(") => bindings.parenthesis(file, token),
                (_, "|") if file.is_rust() => bindings.closure(file, token),
                _ => {}
            }
        }
        for token in (1..file.tokens.len()).filter(|&token| is_changed(file, token)) {
            if let Some(name) = bindings.find(file, file.at(token), token).map(|it| it.name).filter(|&it| it != token) {
                bindings.changes.entry(name).or_default().push(token);
            }
        }
        bindings
    }

    /// What `name` means at a token.
    pub fn find(&self, file: &HostFile, name: &str, at: usize) -> Option<&Definition> {
        let mut key = (0, name.into());
        successors(Some(file.parent(at)), |&group| (group != 0).then(|| file.parent(group))).take(REACH).find_map(
            |group| {
                key.0 = group;
                let mut latest = self.definitions.get(&key)?.iter().rev().take(REACH);
                latest.find(|definition| definition.visible.contains(&at))
            },
        )
    }

    fn define(&mut self, file: &HostFile, name: usize, meaning: Meaning, group: usize, visible: Range<usize>) {
        self.definitions.entry((group, file.at(name).into())).or_default().push(Definition { name, meaning, visible });
    }

    /// Defines a name, or each name of a pattern.
    fn bind(&mut self, file: &HostFile, pattern: usize, meaning: Meaning, group: usize, visible: Range<usize>) {
        let meaning = if file.kind(pattern) == Kind::Word { meaning } else { Meaning::Opaque };
        for name in (pattern..file.next(pattern)).take(4 * REACH).filter(|&token| file.kind(token) == Kind::Word) {
            self.define(file, name, meaning, group, visible.clone());
        }
    }

    fn word(&mut self, file: &HostFile, token: usize) {
        let (before, after) = (file.before(token, 1), file.at(token + 1));
        match file.at(token) {
            _ if after == "=" && before == "." || after == ":" && matches!(before, "{" | ",") => {
                self.fields.entry(file.at(token).into()).or_default().push(token + 2);
            }
            _ if before == "." => {}
            "let" | "const" | "static" | "for" if file.is_rust() => self.rust_variable(file, token),
            _ if file.is_rust() => {}
            "let" | "const" | "var" => self.variables(file, token),
            "import" => self.import(file, token),
            "require" if after == "(" && file.kind(token + 2) == Kind::Quote => self.modules.push(token + 2),
            "export" => self.exports.push(token),
            "class" => self.class(file, token),
            _ if after == "=>" && before != ":" => self.parameters(file, token, [token].into_iter()),
            _ => {}
        }
    }

    /// `const a = 1, { b } = c`.
    fn variables(&mut self, file: &HostFile, keyword: usize) {
        let (mut group, mut visible) = (file.parent(keyword), 0..usize::MAX);
        if file.at(group) == "(" {
            visible = keyword..file.end_of_body(file.next(group));
            group = file.parent(group);
        }
        let mut name = keyword + 1;
        while matches!(file.kind(name), Kind::Word | Kind::Open) {
            let value = initial_value(file, name);
            let is_loop = matches!(file.at(file.next(name)), "of" | "in");
            let meaning = if is_loop { Meaning::Opaque } else { Meaning::Variable(value) };
            self.bind(file, name, meaning, group, visible.clone());
            let end = value.map_or(file.next(name), |value| file.end_of_expression(value));
            if file.at(end) != "," {
                break;
            }
            name = end + 1;
        }
    }

    fn rust_variable(&mut self, file: &HostFile, keyword: usize) {
        let mut name = keyword + 1 + usize::from(file.at(keyword + 1) == "mut");
        if file.kind(name + 1) == Kind::Open {
            name += 1;
        }
        let value = initial_value(file, name);
        let start = match file.at(keyword) {
            "const" | "static" => 0,
            _ => value.map_or(keyword, |value| file.end_of_expression(value)),
        };
        let meaning = value.map_or(Meaning::Opaque, |_| Meaning::Variable(value));
        self.bind(file, name, meaning, file.parent(keyword), start..usize::MAX);
    }

    fn closure(&mut self, file: &HostFile, bar: usize) {
        let Some(end) = file.siblings(bar + 1).take(REACH).find(|&token| matches!(file.at(token), "|" | ";")) else {
            return;
        };
        if matches!(file.before(bar, 1), "(" | "," | "=" | "move") {
            for pattern in file.siblings(bar).take_while(|&token| token < end) {
                self.bind(file, pattern, Meaning::Opaque, file.parent(bar), end..file.end_of_body(end + 1));
            }
        }
    }

    /// `import a, * as b, { c, d as e } from "f"`.
    fn import(&mut self, file: &HostFile, keyword: usize) {
        let mut clause = file.siblings(keyword + 1).take(8);
        let Some(module) = clause.find(|&token| file.kind(token) == Kind::Quote && file.before(token, 1) == "from")
        else {
            return;
        };
        self.modules.push(module);
        for local in (keyword + 1..module - 1).filter(|&it| matches!(file.at(it + 1), "," | "}" | "from")) {
            let name = match file.before(local, 1) {
                "as" => Some(local - 2),
                _ => Some(local).filter(|_| file.parent(local) != file.parent(keyword)),
            };
            self.bind(file, local, Meaning::Import { module, name }, file.parent(keyword), 0..usize::MAX);
        }
    }

    fn class(&mut self, file: &HostFile, keyword: usize) {
        let Some(body) = file.siblings(keyword).take(REACH).find(|&token| file.at(token) == "{") else { return };
        for name in file.siblings(body + 1).filter(|&token| file.kind(token) == Kind::Word) {
            if let Some(value) = initial_value(file, name) {
                self.fields.entry(file.at(name).into()).or_default().push(value);
            }
        }
    }

    fn parenthesis(&mut self, file: &HostFile, open: usize) {
        let is_named = file.kind(open - 1) == Kind::Word;
        if matches!(file.before(open, 1), "if" | "for" | "while" | "switch" | "match") {
            return;
        }
        if file.body(open).is_none() {
            if is_named {
                self.calls.entry(file.before(open, 1).into()).or_default().push(open);
            }
            return;
        }
        if is_named && matches!(file.before(open, 2), "function" | "fn") {
            self.define(file, open - 1, Meaning::Function(open), file.parent(open), 0..usize::MAX);
        }
        // A parameter's name is the last token before its type or default. A comma within `A<B, C>` starts none.
        let is_modifier = |token| {
            file.kind(token) != Kind::Open && file.kind(token + 1) == Kind::Word
                || matches!(file.at(token), "&" | "...")
        };
        let names = file.items(open).filter_map(|item| file.siblings(item).find(|&token| !is_modifier(token)));
        self.parameters(file, open, names.filter(|&name| file.at(name) != "self" && file.at(name + 1) != ">"));
    }

    fn parameters(&mut self, file: &HostFile, start: usize, names: impl Iterator<Item = usize>) {
        let Some(body) = file.body(start) else { return };
        let keywords = (1..3).take_while(|&steps| matches!(file.before(start, steps), "async" | "function")).count();
        let lead = start - 1 - keywords;
        let function = if matches!(file.at(lead), "=" | ":") { lead - 1 } else { lead };
        let (group, visible) = match file.at(body) {
            "{" => (body, 0..usize::MAX),
            _ => (file.parent(start), body..file.end_of_body(body)),
        };
        for (index, name) in names.enumerate() {
            self.bind(file, name, Meaning::Parameter { function, index }, group, visible.clone());
        }
    }
}

impl HostFile {
    /// The first token of the body of the function whose parameters start here, if they do.
    pub(crate) fn body(&self, parameters: usize) -> Option<usize> {
        let after = self.next(parameters);
        if self.is_rust() && self.before(parameters, 2) != "fn" && self.before(parameters, 1) != ">" {
            return None;
        }
        let ends_type = |&token: &usize| matches!(self.at(token), "{" | "=>" | ";" | "=" | "?" | "(");
        let mark = match self.at(after) {
            ":" | "->" | "where" => self.siblings(after).take(REACH / 4).find(ends_type)?,
            _ => after,
        };
        match self.at(mark) {
            "{" if self.before(mark, 1) != ":" => Some(mark),
            "=>" => Some(mark + 1),
            _ => None,
        }
    }

    fn end_of_body(&self, start: usize) -> usize {
        if self.at(start) == "{" { self.next(start) } else { self.end_of_expression(start) }
    }
}

/// The token after the `=` that follows a name and its type.
fn initial_value(file: &HostFile, name: usize) -> Option<usize> {
    let mut after = file.next(name);
    if file.at(after) == ":" {
        let ends = |&token: &usize| matches!(file.at(token), "=" | ";") || !file.is_rust() && file.starts_line(token);
        after = file.siblings(after).take(REACH / 4).find(ends)?;
    }
    (file.at(after) == "=").then_some(after + 1)
}

/// `[a, b] = …` or `({ a, b } = …)`.
fn is_assigned_pattern(file: &HostFile, open: usize) -> bool {
    open > 0
        && matches!(file.at(open), "[" | "{")
        && file.at(file.next(open)) == "="
        && matches!(file.before(open, 1), ";" | "(" | "{" | "}")
}

fn is_changed(file: &HostFile, token: usize) -> bool {
    file.kind(token) == Kind::Word
        && match [file.before(token, 3), file.before(token, 2), file.before(token, 1)] {
            [_, _, "." | ":" | "let" | "const"] | [_, "let", "mut"] => false,
            _ if is_assigned_pattern(file, file.parent(token)) => true,
            [_, "&", "mut"] | ["write" | "writeln", "!", "("] => true,
            _ => match [1, 2].map(|steps| file.at(token + steps)) {
                ["=" | "+=" | "++" | "--", _] | [".", "push" | "push_str" | "unshift" | "insert_str"] => true,
                ["-" | "*" | "/" | "|" | "&" | "^" | "%", "="] | ["<", "<="] | [">", ">="] => true,
                _ => matches!(file.before(token, 1), "++" | "--"),
            },
        }
}
