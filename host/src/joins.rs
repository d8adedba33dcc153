//! What a host joins a shader with before it compiles it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::flow::{Piece, Run, Site, Value};
use crate::shaders::Cooked;
use crate::tokens::Kind;
use crate::wgsl::{declaration_holes, declared_names, is_complete, words};
use crate::{HOLE, HostFile, Member, Reader};

/// How many imports away from a shader's loader it is still followed.
const IMPORT_STEPS: usize = 2;
const MAX_FILES: usize = 128;
const MAX_MEMBERS: usize = 256;

/// One text that the host builds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Join {
    /// The host file that builds it.
    pub host: PathBuf,
    /// The files, and the strings that are whole declarations, in order.
    pub members: Vec<Member>,
    /// The strings that are only parts of declarations.
    pub scraps: Vec<Member>,
    /// The names that the scraps declare.
    pub generated: Vec<String>,
    /// What the host replaces in it.
    pub placeholders: Vec<String>,
    /// Whether it also holds text that could declare anything.
    pub is_open: bool,
    /// Whether it is sure to reach WebGPU as it is.
    pub is_compiled: bool,
}

impl Reader<'_> {
    /// The texts that a file builds, and those that the files it imports build.
    pub fn joins(&mut self, host: &Path) -> Vec<Join> {
        let mut files = Vec::from_iter(self.open(host));
        for _ in 0..IMPORT_STEPS {
            for import in files.clone().into_iter().flat_map(|file| self.imports(file)) {
                if files.len() < MAX_FILES && !files.contains(&import) {
                    files.push(import);
                }
            }
        }
        files.into_iter().flat_map(|file| self.joins_of(file)).collect()
    }

    /// The shader files that a host names.
    pub fn shader_files(&mut self, host: &Path) -> Vec<PathBuf> {
        let Some(start) = self.open(host) else { return Vec::new() };
        self.files[start.file].quotes().filter_map(|quote| self.shader_file(start.to(quote))).collect()
    }

    fn joins_of(&mut self, start: Site) -> Vec<Join> {
        let file = self.file(start);
        let mut values: Vec<_> = self.compiled(start).into_iter().map(|value| (value, true)).collect();
        for token in (1..file.tokens.len()).filter(|&token| builds_text(&file, token)) {
            let value = match file.bindings().changes.contains_key(&token) {
                true => self.name(file.at(token), start.to(file.bindings().changes[&token][0])),
                false => self.value(start.to(token)),
            };
            values.push((value, false));
        }
        let mut joins = Vec::new();
        for (Value { runs, .. }, is_compiled) in values {
            for run in runs {
                let mut join = Join { host: file.path.clone(), ..Join::default() };
                join.is_compiled = is_compiled && !run.is_guess;
                self.add(&run, &mut join, &mut joins);
                joins.push(join);
            }
        }
        joins.retain(|join| !join.members.is_empty() || !join.scraps.is_empty());
        joins
    }

    fn add(&mut self, run: &Run, join: &mut Join, others: &mut Vec<Join>) {
        join.placeholders.extend(run.placeholders.iter().map(|placeholder| placeholder.to_string()));
        join.placeholders.dedup();
        let (are_modules, mut scraps) = (self.are_modules(&run.pieces), String::new());
        for piece in &run.pieces {
            let member = self.member(piece);
            if member.as_ref().is_some_and(|member| join.members.contains(member) || join.scraps.contains(member)) {
                continue;
            }
            let cooked = match *piece {
                Piece::String(site) if join.members.len() < MAX_MEMBERS => self.cook(site),
                _ => None,
            };
            let Some(cooked) = cooked else {
                match piece {
                    Piece::File(_) => join.members.extend(member),
                    _ => scraps.push(HOLE),
                }
                continue;
            };
            let stands_alone = are_modules || cooked.is_module && is_complete(&scraps);
            if !stands_alone {
                join.scraps.extend(member);
                scraps += &cooked.text;
            } else if words(&cooked.text).next().is_some() {
                join.members.extend(member);
                join.is_open |= declares_anything(&cooked.text);
            }
            let cost = 1 + (cooked.text.len() + scraps.len()) / 256;
            join.is_open |= self.nested(cost, |reader| reader.add_holes(&cooked, join, others)).is_none();
        }
        join.is_open |= declares_anything(&scraps);
        join.generated.extend(declared_names(&scraps).into_iter().map(String::from));
    }

    /// What may fill a hole that is left gets an open join of its own, among the `others`.
    fn add_holes(&mut self, cooked: &Cooked, join: &mut Join, others: &mut Vec<Join>) {
        self.add(&Run { pieces: cooked.preludes.clone(), ..Run::default() }, join, others);
        for piece in &cooked.fillers {
            let mut other = Join { host: join.host.clone(), is_open: true, ..Join::default() };
            self.add(&Run { pieces: vec![piece.clone(), Piece::Unknown], ..Run::default() }, &mut other, others);
            others.push(other);
        }
    }
}

impl Join {
    /// Those that hold a shader. If any is sure to be compiled, only those. One that is part of another is left out.
    pub fn around<'a>(shader: &Member, joins: impl IntoIterator<Item = &'a Self>) -> Vec<&'a Self> {
        let holds = |join: &&Self| join.members.contains(shader) || join.scraps.contains(shader);
        let mut joins: Vec<_> = joins.into_iter().filter(holds).take(MAX_MEMBERS).collect();
        if joins.iter().any(|join| join.is_compiled) {
            joins.retain(|join| join.is_compiled);
        }
        joins.sort_by_key(|join| Reverse((join.members.len(), join.placeholders.len(), join.is_open)));
        let mut kept: Vec<&Self> = Vec::new();
        for join in joins {
            if !kept.iter().any(|other| other.includes(join)) {
                kept.push(join);
            }
        }
        kept
    }

    fn includes(&self, other: &Self) -> bool {
        fn all<T: PartialEq>(some: &[T], all: &[T]) -> bool {
            some.iter().all(|item| all.contains(item))
        }
        // What is compiled on its own must hold on its own.
        (!other.is_compiled || self.members.len() == other.members.len())
            && all(&other.members, &self.members)
            && all(&other.scraps, &self.scraps)
            && all(&other.placeholders, &self.placeholders)
            && (self.is_open || !other.is_open)
    }
}

fn declares_anything(text: &str) -> bool {
    text.contains(HOLE)
        && (!declaration_holes(text).is_empty() || declared_names(text).iter().any(|name| name.contains(HOLE)))
}

/// Whether the token starts an expression that joins or changes text, or names a variable that grows.
fn builds_text(file: &HostFile, token: usize) -> bool {
    let joins = |token: usize| match file.at(token) {
        "`" => file.kind(token + 1) == Kind::Open,
        "+" | "join" | "concat" | "concatcp" | "replace" | "replaceAll" | "replacen" => true,
        word => crate::literal::is_format_macro(word),
    };
    let starts = matches!(file.before(token, 1), "=" | "(" | "[" | "{" | "," | ":" | ";" | "=>" | "return" | "default");
    file.bindings().changes.contains_key(&token)
        || starts && {
            let end = file.end_of_expression(token);
            file.siblings(token).take_while(|&token| token < end).any(joins)
        }
}
