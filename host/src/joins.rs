//! What a host joins a shader with before it compiles it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use shaderd_syntax::HOLE;

use crate::flow::{Piece, Run, Site, Value};
use crate::shaders::Cooked;
use crate::tokens::Kind;
use crate::wgsl::{declaration_holes, declared_names, is_complete, words};
use crate::{HostFile, Member, Reader};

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
        // The others only pass text on, or make it for these.
        files.retain(|site| self.files[site.file].path == host || self.files[site.file].mentions_shaders());
        let mut joins: Vec<_> = files.into_iter().flat_map(|file| self.joins_of(file)).collect();
        // What may fill a hole is among text that we do not have.
        let fillers = self.cooked.values().flatten().flat_map(|cooked| &cooked.fillers);
        let fillers: FxHashMap<_, _> = fillers.filter_map(|piece| Some((self.member(piece)?, piece.clone()))).collect();
        for piece in fillers.into_values() {
            let join = self.join(&Run { pieces: vec![piece, Piece::Unknown], ..Run::default() }, host);
            joins.extend(join.map(|join| Join { is_open: true, ..join }));
        }
        joins
    }

    /// The shader files that a host names.
    pub fn shader_files(&mut self, host: &Path) -> Vec<PathBuf> {
        let Some(start) = self.open(host) else { return Vec::new() };
        self.files[start.file].quotes().filter_map(|quote| self.shader_file(start.to(quote))).collect()
    }

    fn joins_of(&mut self, start: Site) -> Vec<Join> {
        let file = self.file(start);
        let mut joins = Vec::new();
        let mut add = |reader: &mut Self, value: Value, is_compiled: bool| {
            for run in value.runs {
                let is_compiled = is_compiled && !run.is_guess;
                joins.extend(reader.join(&run, &file.path).map(|join| Join { is_compiled, ..join }));
            }
        };
        self.compiled(start).into_iter().for_each(|value| add(self, value, true));
        for token in (1..file.tokens.len()).filter(|&token| builds_text(&file, token)) {
            let value = match file.bindings().changes.get(&token) {
                Some(changes) => self.name(file.at(token), start.to(changes[0])),
                None => self.value(start.to(token)),
            };
            add(self, value, false);
        }
        joins
    }

    /// Nothing for text without a shader, as most is.
    fn join(&mut self, run: &Run, host: &Path) -> Option<Join> {
        if !self.holds_shader(run) {
            return None;
        }
        let mut join = Join { host: host.to_owned(), ..Join::default() };
        self.nested(8 * run.pieces.len(), |reader| reader.add(run, &mut join))?;
        Some(join)
    }

    /// Whether one of its holes opens or closes a bracket.
    fn is_torn(&mut self, cooked: &Cooked) -> bool {
        cooked.fillers.iter().any(|piece| match *piece {
            Piece::String(site) => self.cook(site).is_some_and(|filler| !filler.is_balanced),
            _ => false,
        }) && !cooked.is_balanced
    }

    fn add(&mut self, run: &Run, join: &mut Join) {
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
            let stands_alone = (are_modules || cooked.is_module && is_complete(&scraps)) && !self.is_torn(&cooked);
            if !stands_alone {
                join.scraps.extend(member);
                scraps += &cooked.text;
            } else if words(&cooked.text).next().is_some() {
                join.members.extend(member);
                join.is_open |= declares_anything(&cooked.text);
            }
            let preludes = Run { pieces: cooked.preludes.clone(), ..Run::default() };
            let cost = 1 + preludes.pieces.len() + (cooked.text.len() + scraps.len()) / 256;
            join.is_open |= self.nested(cost, |reader| reader.add(&preludes, join)).is_none();
        }
        join.is_open |= declares_anything(&scraps);
        join.generated.extend(declared_names(&scraps).into_iter().map(String::from));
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
