//! The strings of a host file that are shaders.

use std::iter::successors;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::Reader;
use crate::flow::{Piece, Run, Site, Value};
use crate::literal::{Filler, Literal};
use crate::tokens::Kind;
use crate::wgsl::{self, Shape, declaration_holes, declared_names, has_entry_point, is_complete};

/// A text that a host joins with others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    File(PathBuf),
    /// The host file, and the [`Shader::number`].
    String(PathBuf, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    /// Its place among all the strings of its file, which typing in one does not change.
    pub number: usize,
    /// Between the quotes.
    pub range: Range<usize>,
    /// As long as the range, with each byte where the host has what it stands for.
    pub text: String,
    pub shape: Shape,
    /// The declarations that it takes in, each in place of a hole that is now blank.
    pub preludes: Vec<Member>,
    /// Whether typing one of these, or next to one, can change more than the text at that place.
    pub special: &'static [char],
}

/// A string with its holes resolved.
pub(crate) struct Cooked {
    pub text: String,
    pub shape: Shape,
    /// Whether it is whole declarations, which can stand beside others.
    pub is_module: bool,
    pub is_balanced: bool,
    /// Whether it declares a name, or takes in something that does.
    pub declares: bool,
    pub preludes: Vec<Piece>,
    /// The strings and files that may fill the holes that are left.
    pub fillers: Vec<Piece>,
}

impl Reader<'_> {
    /// In the order of the text: the strings that are marked or compiled, and those that they take in.
    pub fn shaders(&mut self, host: &Path) -> Vec<Shader> {
        let Some(start) = self.open(host) else { return Vec::new() };
        let file = self.file(start);
        // Each string's text covers those inside it, so deep nesting would cost the square of the file.
        let is_shallow = |quote| {
            let around = successors(Some(quote), |&group| (group != 0).then(|| file.parent(group))).take(1024);
            around.clone().last() == Some(0) && around.filter(|&it| file.kind(it) == Kind::Quote).count() <= 16
        };
        let marked = file.quotes().filter(|&it| file.is_marked(it) && is_shallow(it));
        let mut pending: Vec<_> = marked.map(|it| start.to(it)).collect();
        let mut alone = FxHashSet::default();
        for run in self.compiled(start).into_iter().flat_map(|value| value.runs) {
            let are_modules = self.are_modules(&run.pieces);
            for piece in &run.pieces {
                let &Piece::String(site) = piece else { continue };
                let Some(cooked) = self.cook(site) else { continue };
                if run.is_guess && !has_entry_point(&cooked.text) {
                    continue;
                }
                if run.pieces.len() == 1 {
                    alone.insert(site);
                    pending.push(site);
                } else if (cooked.is_module || are_modules) && cooked.declares {
                    pending.push(site);
                }
            }
        }
        let (mut shaders, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(site) = pending.pop() {
            let Some(cooked) = self.cook(site).filter(|_| seen.insert(site)) else { continue };
            pending.extend(cooked.preludes.iter().filter_map(Piece::site));
            let is_glue = cooked.preludes.is_empty() && cooked.text.trim().is_empty() && !alone.contains(&site);
            if site.file == start.file && (!is_glue || file.is_marked(site.token)) {
                let shape = if alone.contains(&site) { Shape::Declarations } else { cooked.shape };
                shaders.push(Shader { shape, ..self.present(site, &cooked) });
            }
        }
        shaders.sort_by_key(|shader| shader.range.start);
        shaders
    }

    /// The string of a [`Member::String`], whether or not its own file shows that it is a shader.
    pub fn shader(&mut self, host: &Path, number: usize) -> Option<Shader> {
        let site = self.quote(host, number)?;
        self.cook(site).map(|cooked| self.present(site, &cooked))
    }

    pub(crate) fn quote(&mut self, host: &Path, number: usize) -> Option<Site> {
        let start = self.open(host)?;
        Some(start.to(*self.files[start.file].quotes.get(number)?))
    }

    fn present(&self, site: Site, cooked: &Cooked) -> Shader {
        let file = &self.files[site.file];
        let special: &[char] = match (file.is_rust(), file.at(site.token)) {
            (true, _) if file.before(file.parent(site.token), 1) == "!" => &['"', '#', '\\', '{', '}'],
            (true, _) => &['"', '#', '\\'],
            (false, "`") => &['`', '$', '\\'],
            (false, "") => &['<'],
            _ => &['"', '\'', '\\', '\n', '\r'],
        };
        let preludes = cooked.preludes.iter().filter_map(|piece| self.member(piece)).collect();
        Shader {
            number: file.number(site.token),
            range: file.contents(site.token),
            text: cooked.text.clone(),
            shape: cooked.shape,
            preludes,
            special,
        }
    }

    pub(crate) fn member(&self, piece: &Piece) -> Option<Member> {
        match piece {
            Piece::File(path) => Some(Member::File(path.to_path_buf())),
            Piece::String(site) => {
                let file = &self.files[site.file];
                Some(Member::String(file.path.clone(), file.number(site.token)))
            }
            _ => None,
        }
    }

    pub(crate) fn holds_shader(&mut self, run: &Run) -> bool {
        run.pieces.iter().any(|piece| match *piece {
            Piece::String(site) => {
                self.files[site.file].is_marked(site.token) || self.cook(site).is_some_and(|cooked| cooked.declares)
            }
            _ => piece.is_text(),
        })
    }

    /// What a file hands to WebGPU.
    pub(crate) fn compiled(&mut self, start: Site) -> Vec<Value> {
        let file = self.file(start);
        let calls = (1..file.tokens.len()).filter(|&token| file.kind(token) == Kind::Open).filter_map(|open| {
            let value = match [3, 2, 1].map(|steps| file.before(open, steps)) {
                [_, _, "createShaderModule"] if !file.is_rust() => self.entry_of(start.to(open + 1), "code")?,
                ["ShaderSource", "::", "Wgsl"] => self.value(start.to(open + 1)),
                [_, "include_wgsl", "!"] => self.value(start.to(open - 2)),
                _ => return None,
            };
            Some(value)
        });
        calls.collect()
    }

    /// Nothing for a string that takes in itself.
    pub(crate) fn cook(&mut self, quote: Site) -> Option<Rc<Cooked>> {
        if let Some(cooked) = self.cooked.get(&quote) {
            return cooked.clone();
        }
        self.cooked.insert(quote, None);
        let cost = self.files[quote.file].contents(quote.token).len() / 4096;
        let cooked = self.nested(cost, |reader| Rc::new(reader.fill(quote)));
        self.cooked.insert(quote, cooked.clone());
        cooked
    }

    fn fill(&mut self, quote: Site) -> Cooked {
        let file = self.file(quote);
        let Literal { text, holes } = Literal::new(&file, quote.token);
        let mut text = wgsl::mask(&text, &[]);
        let places = if holes.is_empty() { Vec::new() } else { declaration_holes(&text) };
        let places: Vec<_> =
            places.iter().map(|it| (it.offset..it.offset + it.word.len(), it.is_conditional)).collect();
        let (mut preludes, mut fillers) = (Vec::new(), Vec::new());
        for hole in holes {
            let value = match hole.filler {
                Filler::Expression(start) => self.value(quote.to(start)),
                Filler::Name(name) => self.name(&name, quote),
                Filler::Unknown => Value::unknown(),
            };
            let place = places.get(places.partition_point(|(range, _)| range.end <= hole.range.start));
            let place = place.filter(|(range, _)| range.start <= hole.range.start);
            if place.is_some_and(|(_, is_conditional)| !is_conditional) && self.is_prelude(&value) {
                text.replace_range(hole.range.clone(), &" ".repeat(hole.range.len()));
                preludes.extend(value.pieces().cloned());
            } else if let Some(inlined) = self.inlined(&value, &text, &hole.range) {
                text.replace_range(hole.range, &inlined);
            } else {
                fillers.extend(value.pieces().filter(|piece| piece.is_text()).cloned());
            }
        }
        // A string that is never closed has swallowed the host's code.
        let is_closed = file.at(quote.token).is_empty() || !file.at(file.partner(quote.token)).is_empty();
        let shape = if is_closed { Shape::of(&text) } else { Shape::Other };
        let declares = !preludes.is_empty() || !declared_names(&text).is_empty();
        Cooked {
            is_balanced: wgsl::is_balanced(&text),
            shape,
            declares,
            is_module: shape == Shape::Declarations && is_complete(&text),
            text,
            preludes,
            fillers,
        }
    }

    fn is_prelude(&mut self, value: &Value) -> bool {
        let [run] = &value.runs[..] else { return false };
        let is_sure = |reader: &Self, piece: &Piece| match piece {
            Piece::String(site) => !value.varies && !run.is_guess || reader.files[site.file].is_marked(site.token),
            _ => true,
        };
        run.placeholders.is_empty() && run.pieces.iter().all(|it| is_sure(self, it)) && self.are_modules(&run.pieces)
    }

    /// Whether each piece is declarations. One may be unfinished, which is a mistake if no other can finish it.
    pub(crate) fn are_modules(&mut self, pieces: &[Piece]) -> bool {
        let mut unfinished = 0;
        pieces.iter().all(|piece| match *piece {
            Piece::File(_) => true,
            Piece::String(site) => self.cook(site).is_some_and(|cooked| {
                unfinished += usize::from(!cooked.is_module);
                cooked.shape == Shape::Declarations && unfinished < 2
            }),
            _ => false,
        })
    }

    /// A constant that fits its hole, with the blank space on a side where it splits no token.
    fn inlined(&mut self, value: &Value, text: &str, hole: &Range<usize>) -> Option<String> {
        let constant = match *value.constant()? {
            Piece::Number(number) => number.to_string(),
            Piece::String(site) => {
                self.cook(site).filter(|it| it.preludes.is_empty() && it.text.len() <= hole.len())?.text.clone()
            }
            _ => return None,
        };
        let padding = " ".repeat(hole.len().checked_sub(constant.len())?);
        let joins = |character: char| wgsl::is_name_part(character) || matches!(character, '.' | '=');
        let is_simple = wgsl::words(&constant).count() > 0 && !constant.contains(['/', '\n']);
        match (text[..hole.start].ends_with(joins), text[hole.end..].starts_with(joins)) {
            _ if !is_simple => None,
            (false, _) => Some(padding + &constant),
            (true, false) => Some(constant + &padding),
            (true, true) => None,
        }
    }
}
