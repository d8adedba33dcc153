//! A text that knows where its lines start. Lines end at `\n`, `\r\n` or `\r`, as in the Language Server Protocol.

use std::ops::{Deref, Range};
use std::sync::OnceLock;

use rowan::{TextLen, TextRange, TextSize};

#[derive(Clone, Debug, Eq)]
pub struct Text {
    string: String,
    /// The start of every line but the first.
    line_starts: Vec<TextSize>,
    /// For each encoding, the units before every multiple of [`STRIDE`] bytes. Only long lines need them.
    totals: [OnceLock<Vec<u32>>; 3],
}

const STRIDE: usize = 256;

/// A line and a column, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// What columns count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    /// Whole characters.
    Utf32,
}

impl Encoding {
    /// The units of the characters that start in `bytes`, which are UTF-8.
    fn count(self, bytes: &[u8]) -> u32 {
        let count = |is_counted: fn(u8) -> bool| bytes.iter().map(|&byte| u32::from(is_counted(byte))).sum::<u32>();
        let characters = || count(|byte| !matches!(byte, 0x80..0xC0));
        match self {
            _ if bytes.is_ascii() => bytes.len() as u32,
            Self::Utf8 => bytes.len() as u32,
            Self::Utf16 => characters() + count(|byte| byte >= 0xF0),
            Self::Utf32 => characters(),
        }
    }
}

impl Text {
    /// The string must be shorter than 4 GiB.
    pub fn new(string: String) -> Self {
        let line_starts = line_starts(&string, 0..string.len()).collect();
        Self { string, line_starts, totals: Default::default() }
    }

    pub fn replace(&mut self, range: TextRange, with: &str) {
        self.totals = Default::default();
        self.string.replace_range(Range::<usize>::from(range), with);
        let first = self.line_starts.partition_point(|&start| start < range.start());
        let kept = self.line_starts.partition_point(|&start| start <= range.end());
        let shift = u32::from(with.text_len()).wrapping_sub(range.len().into());
        for start in &mut self.line_starts[kept..] {
            *start = u32::from(*start).wrapping_add(shift).into();
        }
        // From one byte earlier, since the edit may join or split a `\r\n`.
        let start = usize::from(range.start());
        self.line_starts.splice(first..kept, line_starts(&self.string, start.saturating_sub(1)..start + with.len()));
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32 + 1
    }

    /// Past any byte-order mark, before which nothing may be inserted.
    pub fn start(&self) -> TextSize {
        self.string.text_len() - self.string.trim_start_matches('\u{feff}').text_len()
    }

    /// What new lines should end in: whatever the first does.
    pub fn line_ending(&self) -> &'static str {
        if self.string[self.line_range(0).end().into()..].starts_with("\r\n") { "\r\n" } else { "\n" }
    }

    /// A line without its ending. Past the last line, the empty range at the end of the text.
    pub fn line_range(&self, line: u32) -> TextRange {
        let start = self.line_start(line);
        let whole = &self.string[TextRange::new(start, self.line_start(line.saturating_add(1)))];
        TextRange::at(start, whole.trim_end_matches(['\n', '\r']).text_len())
    }

    fn line_start(&self, line: u32) -> TextSize {
        let Some(index) = line.checked_sub(1) else { return 0.into() };
        self.line_starts.get(index as usize).copied().unwrap_or(self.string.text_len())
    }

    pub fn position(&self, offset: TextSize, encoding: Encoding) -> Position {
        self.position_from(0, offset, encoding)
    }

    /// [`Self::position`], which is found sooner if it is on `line` or just below.
    pub fn position_from(&self, line: u32, offset: TextSize, encoding: Encoding) -> Position {
        const NEAR: u32 = 4;
        let offset = self.string.floor_char_boundary(offset.into());
        let has_begun = |start: &TextSize| usize::from(*start) <= offset;
        let near = (line..line + NEAR).find(|&it| !self.line_starts.get(it as usize).is_some_and(has_begun));
        let near = near.filter(|&it| it < self.line_count() && has_begun(&self.line_start(it)));
        let line = near.unwrap_or_else(|| self.line_starts.partition_point(has_begun) as u32);
        let start = usize::from(self.line_start(line));
        let column = match offset - start {
            ..=STRIDE => encoding.count(&self.string.as_bytes()[start..offset]),
            _ => self.count_before(offset, encoding) - self.count_before(start, encoding),
        };
        Position { line, column }
    }

    fn count_before(&self, offset: usize, encoding: Encoding) -> u32 {
        let bytes = self.string.as_bytes();
        let totals = self.totals[encoding as usize].get_or_init(|| {
            let strides = bytes.chunks(STRIDE).scan(0, |total, stride| {
                *total += encoding.count(stride);
                Some(*total)
            });
            [0].into_iter().chain(strides).collect()
        });
        totals[offset / STRIDE] + encoding.count(&bytes[offset - offset % STRIDE..offset])
    }

    /// A position past the end of its line is the end of that line, and one inside a character is its start.
    pub fn offset(&self, position: Position, encoding: Encoding) -> TextSize {
        let range = self.line_range(position.line);
        let (line, mut column) = (&self.string[range], 0);
        let is_past = |character: char| {
            column += encoding.count(character.encode_utf8(&mut [0; 4]).as_bytes());
            column > position.column
        };
        let plain = line.get(..position.column as usize).filter(|before| before.is_ascii());
        range.start() + TextSize::new(plain.map(str::len).or_else(|| line.find(is_past)).unwrap_or(line.len()) as u32)
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (&self.string, &self.line_starts) == (&other.string, &other.line_starts)
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new(String::new())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

/// The range of `old` that differs from `new`, and what takes its place: all but what the two share at either end.
pub fn difference<'a>(old: &str, new: &'a str) -> (TextRange, &'a str) {
    let start = new.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
    let shared = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    let end = new.ceil_char_boundary(new.len() - shared);
    (TextRange::new(new[..start].text_len(), old.text_len() - new[end..].text_len()), &new[start..end])
}

/// Makes spaces of some text, so that every offset and line stays as it is.
pub fn blank_out(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| !matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
}

/// The offsets that follow the line endings whose last byte is in `range`.
fn line_starts(text: &str, range: Range<usize>) -> impl Iterator<Item = TextSize> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', &bytes[range.clone()])
        .map(move |at| range.start + at)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .map(|at| TextSize::new(at as u32 + 1))
}
