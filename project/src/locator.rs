//! Positions of many offsets in one text.

use std::cell::OnceCell;

use shaderd_syntax::{Encoding, Position, Text, TextSize};

const STRIDE: usize = 256;

/// [`Text::position`] counts from the start of the line, which on minified code with many errors takes quadratic time.
pub struct Locator<'a> {
    pub text: &'a Text,
    encoding: Encoding,
    /// How many columns lie before each multiple of `STRIDE` bytes. Only a long line needs it.
    milestones: OnceCell<Vec<u32>>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a Text, encoding: Encoding) -> Self {
        Self { text, encoding, milestones: OnceCell::new() }
    }

    pub fn position(&self, offset: TextSize) -> Position {
        let Position { line, column: bytes } = self.text.position(offset, Encoding::Utf8);
        if bytes as usize <= STRIDE || self.encoding == Encoding::Utf8 {
            return self.text.position(offset, self.encoding);
        }
        let start = usize::from(self.text.line_range(line).start());
        Position { line, column: self.columns_before(start + bytes as usize) - self.columns_before(start) }
    }

    fn columns_before(&self, offset: usize) -> u32 {
        let bytes = self.text.as_bytes();
        let milestones = self.milestones.get_or_init(|| {
            let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += self.columns(chunk);
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        });
        milestones[offset / STRIDE] + self.columns(&bytes[offset - offset % STRIDE..offset])
    }

    /// A character counts at its first byte.
    fn columns(&self, bytes: &[u8]) -> u32 {
        let width = |&byte: &u8| match byte {
            0x80..0xC0 => 0,
            0xF0.. if self.encoding == Encoding::Utf16 => 2,
            _ => 1,
        };
        bytes.iter().map(width).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_give_the_positions_of_counting() {
        let text = Text::new(format!("é\r\n{0}\n{0}", "aé語😀 ".repeat(STRIDE / 2)));
        for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
            let locator = Locator::new(&text, encoding);
            for offset in (0..=text.len() as u32).map(TextSize::new) {
                assert_eq!(locator.position(offset), text.position(offset, encoding));
            }
        }
    }
}
