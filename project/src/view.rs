//! Where a source lies in a file whose text is not quite its own: a host file, or a shader with placeholders.

use std::sync::Arc;

use shaderd_host::{Shader, Shape};
use shaderd_syntax::{HOLE, Text, TextLen, TextRange, TextSize};

#[derive(Clone, Debug)]
pub struct View {
    /// The whole file, as the user sees it.
    pub text: Arc<Text>,
    /// The part of it that the source stands for, byte for byte.
    pub range: TextRange,
    /// The source has this shape's wrapper around that part.
    pub(crate) shape: Shape,
    /// The characters that mean something to the host there.
    pub(crate) special: &'static [char],
}

impl View {
    pub(crate) fn whole(text: Arc<Text>) -> Self {
        Self { range: TextRange::up_to(text.text_len()), text, shape: Shape::Declarations, special: &[] }
    }

    pub(crate) fn of_string(text: Arc<Text>, shader: &Shader) -> Self {
        let range = TextRange::new(TextSize::new(shader.range.start as u32), TextSize::new(shader.range.end as u32));
        Self { text, range, shape: shader.shape, special: shader.special }
    }

    fn lead(&self) -> TextSize {
        self.shape.wrapper().0.text_len()
    }

    /// A range of the wrapper shrinks to the nearest end of the string.
    pub fn to_file(&self, range: TextRange) -> TextRange {
        let place = |at: TextSize| {
            let inside = at.checked_sub(self.lead()).unwrap_or_default().min(self.range.len());
            TextSize::new(self.text.floor_char_boundary((self.range.start() + inside).into()) as u32)
        };
        TextRange::new(place(range.start()), place(range.end()))
    }

    /// Of the part that lies in the source, if any does.
    pub fn to_source(&self, range: TextRange) -> Option<TextRange> {
        Some(self.range.intersect(range)? - self.range.start() + self.lead())
    }

    /// Whether the file has at a range of the source just what the source has: no hole, escape or wrapper.
    pub fn is_verbatim(&self, source: &str, range: TextRange) -> bool {
        let in_file = self.to_file(range);
        self.to_source(in_file) == Some(range) && source.get(std::ops::Range::from(range)) == Some(&self.text[in_file])
    }

    /// Whether a range of the source has the present value of a host's constant, where the file has its name.
    pub fn has_host_value(&self, source: &str, range: TextRange) -> bool {
        let in_file = self.to_file(range);
        let own = self.to_source(in_file).and_then(|it| source.as_bytes().get(std::ops::Range::<usize>::from(it)));
        // Holes and escapes leave only these.
        let is_filler = |byte: u8| byte.is_ascii_whitespace() || [HOLE, '{', '}', '"', '\''].contains(&byte.into());
        own.into_iter()
            .flatten()
            .zip(self.text[in_file].bytes())
            .any(|(&own, written)| own != written && !is_filler(own))
    }

    /// Whether this text means the same in the file as in the source.
    pub fn takes(&self, text: &str) -> bool {
        !text.contains(self.special) && !text.contains(HOLE)
    }
}

/// Text for the user to read, with `…` for each hole.
pub fn readable(text: &str) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    characters.dedup_by(|a, b| [*a, *b] == [HOLE; 2]);
    characters.into_iter().map(|character| if character == HOLE { '…' } else { character }).collect()
}
