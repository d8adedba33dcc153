//! A file's syntax, and how it follows edits.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use rowan::{GreenNode, TextLen, TextRange, TextSize};

use crate::cache::Cache;
use crate::parser::Parser;
use crate::reuse::intact;
use crate::{Markup, Node, SyntaxError, SyntaxKind, in_parallel};

/// A top-level declaration, or the gap between two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub start: TextSize,
    /// How far past `start` the parser looked. An edit before that point may change the chunk.
    pub(crate) reach: TextSize,
    /// That of `green`, which a pass over all chunks would have to fetch from memory.
    pub(crate) length: TextSize,
    /// Whether it may have mistakes that `errors` does not show.
    pub(crate) hides_errors: bool,
    pub green: GreenNode,
    pub errors: Arc<[SyntaxError]>,
    pub markup: Option<Arc<Markup>>,
}

impl Chunk {
    pub fn range(&self) -> TextRange {
        TextRange::at(self.start, self.length)
    }

    pub fn kind(&self) -> SyntaxKind {
        self.green.kind().into()
    }

    /// The chunk's node, with ranges in the file.
    pub fn node(&self) -> Node<'_> {
        Node::new(&self.green, self.start)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    chunks: Vec<Chunk>,
}

/// Which chunks an edit replaced.
#[derive(Debug, PartialEq, Eq)]
pub struct Reparsed {
    /// Their indices before the edit.
    pub old: Range<usize>,
    /// The indices of those that took their place.
    pub new: Range<usize>,
}

impl Tree {
    pub fn parse(text: &str) -> Self {
        let mut tree = Self::default();
        tree.edit(text, TextRange::default(), text.text_len());
        tree
    }

    /// Catches up with `text`, in which `inserted` bytes have replaced the range `deleted`.
    /// The result equals a fresh parse.
    pub fn edit(&mut self, text: &str, deleted: TextRange, inserted: TextSize) -> Reparsed {
        let chunks = &mut self.chunks;
        let first = chunks.iter().position(|chunk| chunk.start + chunk.reach > deleted.start()).unwrap_or(chunks.len());
        let moved = |chunk: &Chunk| chunk.start + inserted - deleted.len();
        let mut offset = first.checked_sub(1).map_or(0.into(), |last| chunks[last].range().end());
        let mut kept = chunks.partition_point(|chunk| chunk.start < deleted.end());
        let mut fresh = Vec::new();
        let mut ahead = parse_ahead(text, TextRange::at(deleted.start(), inserted)).peekable();
        Cache::with(|cache| {
            let mut parser = Parser::new(cache);
            parser.intact = chunks.get(first).map(|chunk| intact(chunk, deleted, inserted)).unwrap_or_default();
            loop {
                kept += chunks[kept..].iter().take_while(|chunk| moved(chunk) < offset).count();
                if offset == chunks.get(kept).map_or(text.text_len(), moved) {
                    break;
                }
                while ahead.next_if(|chunk| chunk.start < offset).is_some() {}
                let chunk = ahead.next_if(|chunk| chunk.start == offset).unwrap_or_else(|| parser.chunk(text, offset));
                offset = chunk.range().end();
                fresh.push(chunk);
            }
        });
        chunks[kept..].iter_mut().for_each(|chunk| chunk.start = moved(chunk));
        let new = first..first + fresh.len();
        chunks.splice(first..kept, fresh);
        Reparsed { old: first..kept, new }
    }

    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    /// The indices of the chunks that overlap or touch `range`.
    pub fn chunks_touching(&self, range: TextRange) -> Range<usize> {
        let first = self.chunks.partition_point(|chunk| chunk.range().end() < range.start());
        first..self.chunks.partition_point(|chunk| chunk.start <= range.end())
    }
}

/// Parses a long range on all cores, cut where declarations seem to end. A chunk depends on no text before it, so one that
/// did not look past its cut is right if the real parse arrives at its start.
fn parse_ahead(text: &str, range: TextRange) -> impl Iterator<Item = Chunk> {
    const PIECE: usize = 16 << 10;
    let cut_after = |&last: &TextSize| {
        let earliest = usize::from(last) + PIECE;
        let rest = text.as_bytes().get(earliest..range.end().into())?;
        Some(TextSize::new((earliest + memchr::memmem::find(rest, b"\n}")? + 2) as u32))
    };
    let cuts: Vec<_> = successors(Some(range.start()), cut_after).collect();
    let pieces: Vec<_> = cuts.windows(2).map(|cuts| TextRange::new(cuts[0], cuts[1])).collect();
    let parse = |piece: &TextRange| {
        Cache::with(|cache| {
            let (mut parser, text) = (Parser::new(cache), &text[..piece.end().into()]);
            let mut chunk_at = |offset| (offset < piece.end()).then(|| parser.chunk(text, offset));
            let chunks = successors(chunk_at(piece.start()), |last| chunk_at(last.range().end()));
            chunks.filter(|chunk| chunk.start + chunk.reach <= piece.end()).collect::<Vec<_>>()
        })
    };
    in_parallel(&pieces, parse, || parse).into_iter().flatten()
}
