//! Text of which only parts are known.

use std::path::Path;
use std::rc::Rc;

use super::Site;

const MAX_RUNS: usize = 64;
const MAX_PIECES: usize = 128;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    /// At its opening quote.
    String(Site),
    File(Rc<Path>),
    Number(f64),
    Unknown,
}

impl Piece {
    pub fn site(&self) -> Option<Site> {
        if let Self::String(site) = *self { Some(site) } else { None }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::String(_) | Self::File(_))
    }
}

/// One text that an expression can produce.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub pieces: Vec<Piece>,
    /// What the host replaces in it.
    pub placeholders: Vec<Rc<str>>,
    /// Whether it was followed through a field or method by its name alone.
    pub is_guess: bool,
}

/// Every text that an expression can produce.
#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    pub runs: Vec<Run>,
    /// Whether it comes from a parameter or a variable that changes, so that there may be other runs.
    pub varies: bool,
}

impl From<Piece> for Value {
    fn from(piece: Piece) -> Self {
        Self { runs: vec![Run { pieces: vec![piece], ..Run::default() }], varies: false }
    }
}

impl Value {
    pub fn unknown() -> Self {
        Piece::Unknown.into()
    }

    pub fn empty_text() -> Self {
        Self { runs: vec![Run::default()], varies: false }
    }

    pub fn size(&self) -> usize {
        self.runs.iter().map(|run| 1 + run.pieces.len() + run.placeholders.len()).sum()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.runs.iter().flat_map(|run| &run.pieces)
    }

    /// The one piece that it always is.
    pub fn constant(&self) -> Option<&Piece> {
        let [Run { pieces, placeholders, is_guess: false }] = &self.runs[..] else { return None };
        pieces.first().filter(|_| pieces.len() == 1 && placeholders.is_empty() && !self.varies)
    }

    /// As most of a program's values are. Their combinations tell nothing, and would be many.
    fn is_textless(&self) -> bool {
        !self.pieces().any(Piece::is_text)
    }

    pub fn or(mut self, other: Self) -> Self {
        if self.is_textless() && other.is_textless() && !self.runs.is_empty() {
            return Self::unknown();
        }
        self.varies |= other.varies;
        for run in other.runs {
            if self.runs.len() < MAX_RUNS && !self.runs.contains(&run) {
                self.runs.push(run);
            }
        }
        self
    }

    /// Of too many combinations it keeps enough to hold each run of both sides.
    pub fn then(self, other: &Self) -> Self {
        if self.is_textless() && other.is_textless() && self.pieces().next().is_some() {
            return Self::unknown();
        }
        let (left, right) = (self.runs.len(), other.runs.len());
        let pairs: Vec<_> = match left * right {
            0..=MAX_RUNS => (0..left * right).map(|index| (index / right, index % right)).collect(),
            _ => (0..left.max(right)).map(|index| (index % left, index % right)).collect(),
        };
        let runs = pairs.into_iter().map(|(left, right)| self.runs[left].clone().then(&other.runs[right]));
        Self { runs: runs.collect(), varies: self.varies || other.varies }
    }
}

impl Run {
    fn then(mut self, other: &Self) -> Self {
        self.pieces.extend_from_slice(&other.pieces);
        self.pieces.dedup_by(|a, b| [&*a, &*b] == [&Piece::Unknown; 2]);
        self.placeholders.extend_from_slice(&other.placeholders);
        self.placeholders.truncate(MAX_PIECES);
        self.is_guess |= other.is_guess;
        if self.pieces.len() > MAX_PIECES {
            self.pieces.truncate(MAX_PIECES);
            self.pieces.push(Piece::Unknown);
        }
        self
    }
}
