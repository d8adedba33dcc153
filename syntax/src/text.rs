//! A text that knows where its lines start. Lines end at `\n`, `\r\n` or `\r`, as in the Language Server Protocol.

use std::ops::{Deref, Range};

use rowan::{TextLen, TextRange, TextSize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    string: String,
    /// The start of every line but the first.
    line_starts: Vec<TextSize>,
    /// Bytes less characters. Where it is 0, columns are computed without reading their line, which may be the whole file.
    extra_bytes: usize,
}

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
    fn width(self, character: char) -> u32 {
        match self {
            Self::Utf8 => character.len_utf8() as u32,
            Self::Utf16 => character.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }
}

impl Text {
    /// The string must be shorter than 4 GiB.
    pub fn new(string: String) -> Self {
        let line_starts = line_starts(&string, 0..string.len()).collect();
        Self { extra_bytes: extra_bytes(&string), string, line_starts }
    }

    pub fn replace(&mut self, range: TextRange, with: &str) {
        self.extra_bytes = self.extra_bytes + extra_bytes(with) - extra_bytes(&self.string[range]);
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
        let offset = TextSize::new(self.string.floor_char_boundary(offset.into()) as u32);
        let line = self.line_starts.partition_point(|&start| start <= offset) as u32;
        let before = &self.string[TextRange::new(self.line_start(line), offset)];
        let column = match self.counts_bytes(encoding) {
            true => before.len() as u32,
            false => before.chars().map(|character| encoding.width(character)).sum(),
        };
        Position { line, column }
    }

    /// A position past the end of its line is the end of that line, and one inside a character is its start.
    pub fn offset(&self, position: Position, encoding: Encoding) -> TextSize {
        let range = self.line_range(position.line);
        let line = &self.string[range];
        let bytes = if self.counts_bytes(encoding) {
            line.floor_char_boundary(position.column as usize)
        } else {
            let mut column = 0;
            let is_past = |character| {
                column += encoding.width(character);
                column > position.column
            };
            line.find(is_past).unwrap_or(line.len())
        };
        range.start() + TextSize::new(bytes as u32)
    }

    fn counts_bytes(&self, encoding: Encoding) -> bool {
        encoding == Encoding::Utf8 || self.extra_bytes == 0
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

fn extra_bytes(text: &str) -> usize {
    text.len() - text.chars().count()
}

/// The offsets that follow the line endings whose last byte is in `range`.
fn line_starts(text: &str, range: Range<usize>) -> impl Iterator<Item = TextSize> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', &bytes[range.clone()])
        .map(move |at| range.start + at)
        .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
        .map(|at| TextSize::new(at as u32 + 1))
}
