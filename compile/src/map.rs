//! Text that is put together from pieces of sources, and knows where each came from.

use shaderd_analysis::{Location, Source};
use shaderd_syntax::{TextLen, TextRange, TextSize};

#[derive(Clone, Debug, Default)]
pub struct Mapped {
    text: String,
    /// In order. Each lasts until the next starts.
    segments: Vec<Segment>,
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    start: TextSize,
    origin: Location,
    /// Whether it is its origin byte for byte, rather than something that stands for it.
    is_copy: bool,
}

impl Mapped {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a range of the text came from. One that runs on into another source is cut short.
    pub fn origin(&self, range: TextRange) -> Option<Location> {
        let first = self.segment_at(range.start())?.origin_of(range);
        let last = self.segment_at(range.end().checked_sub(1.into()).unwrap_or_default().max(range.start()))?;
        let last = last.origin_of(range);
        Some(Location {
            range: if last.source == first.source { first.range.cover(last.range) } else { first.range },
            ..first
        })
    }

    fn segment_at(&self, offset: TextSize) -> Option<&Segment> {
        self.segments[..self.segments.partition_point(|segment| segment.start <= offset)].last()
    }

    /// Adds `range` of a source, whose whole text is `text`.
    pub(crate) fn copy(&mut self, source: Source, text: &str, range: TextRange) {
        self.add(&text[range], Location { source, range }, true);
    }

    /// Adds text that stands for `origin`.
    pub(crate) fn insert(&mut self, text: &str, origin: Location) {
        self.add(text, origin, false);
    }

    fn add(&mut self, text: &str, origin: Location, is_copy: bool) {
        if !text.is_empty() {
            self.segments.push(Segment { start: self.text.text_len(), origin, is_copy });
            self.text += text;
        }
    }

    /// Adds another text, with some ranges of it replaced. Of two that overlap, the one that starts first counts.
    pub(crate) fn append(&mut self, other: &Self, mut edits: Vec<(TextRange, String)>) {
        edits.sort_by_key(|(range, _)| (range.start(), !range.is_empty(), std::cmp::Reverse(range.end())));
        let mut done = TextSize::new(0);
        for (range, replacement) in edits {
            if let Some(origin) = other.origin(range).filter(|_| range.start() >= done) {
                self.append_part(other, TextRange::new(done, range.start()));
                self.insert(&replacement, origin);
                done = range.end();
            }
        }
        self.append_part(other, TextRange::new(done, other.text.text_len()));
    }

    fn append_part(&mut self, other: &Self, part: TextRange) {
        let first = other.segments.partition_point(|segment| segment.start <= part.start()).saturating_sub(1);
        for (index, segment) in other.segments.iter().enumerate().skip(first) {
            let end = other.segments.get(index + 1).map_or(other.text.text_len(), |next| next.start);
            let Some(shared) = part.intersect(TextRange::new(segment.start, end)) else { break };
            self.add(&other.text[shared], segment.origin_of(shared), segment.is_copy);
        }
    }
}

impl Segment {
    fn origin_of(&self, range: TextRange) -> Location {
        let whole = self.origin.range;
        let back =
            |offset: TextSize| whole.end().min(whole.start() + offset.checked_sub(self.start).unwrap_or_default());
        let range = if self.is_copy { TextRange::new(back(range.start()), back(range.end())) } else { whole };
        Location { range, ..self.origin }
    }
}
