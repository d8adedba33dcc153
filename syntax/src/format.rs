//! The formatter. It changes only blank space and trailing commas.
//!
//! Each section of the text is read into one flat list of [`Piece`]s, from every conditional branch, each with what the
//! parser made of it. All later steps decide only the gaps between pieces. The author's line breaks stand wherever the
//! style allows one, and more are added until every line fits, so a formatted text is left as it is.

mod align;
mod breaks;
mod imports;
mod link;
mod piece;
mod read;
mod sections;
mod table;
mod variants;
mod wrap;
mod write;

use rowan::TextRange;

use crate::{Edit, Fix, in_parallel};
use piece::Piece;
use read::Reading;
use sections::Whole;

/// Each round breaks every long line once. Indentation uses up any usual width long before this.
const MAX_ROUNDS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indent {
    Spaces(u8),
    Tab,
}

impl Indent {
    pub const MOST_SPACES: u8 = 16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub indent: Indent,
    pub line_width: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { indent: Indent::Spaces(4), line_width: 100 }
    }
}

impl Options {
    fn columns(self, levels: u32) -> u32 {
        match self.indent {
            Indent::Spaces(spaces) => levels * u32::from(spaces),
            Indent::Tab => levels * piece::TAB_WIDTH,
        }
    }
}

/// Why a text is left alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub range: TextRange,
    pub message: String,
}

/// The formatted text, unless it does not parse.
pub fn format(text: &str, options: Options) -> Result<String, Refusal> {
    let sections = each_section(text, None, |section, whole| {
        let own = &text[section];
        Ok(Edit::replace(section, lay_out(own, read::read(own).parsed()?, whole, options, |_, _| {})?))
    });
    Ok(Fix::new("", sections?).apply(text))
}

/// The smallest edits that format the text, in order.
pub fn edits(text: &str, options: Options) -> Result<Vec<Edit>, Refusal> {
    edits_of(text, None, options)
}

/// Those edits that lie in `range`. A declaration that does not parse is left alone, and stops no other.
pub fn edits_within(text: &str, range: TextRange, options: Options) -> Result<Vec<Edit>, Refusal> {
    edits_of(text, Some(range), options)
}

fn edits_of(text: &str, within: Option<TextRange>, options: Options) -> Result<Vec<Edit>, Refusal> {
    let sections = each_section(text, within, |section, whole| {
        let (own, mut edits) = (&text[section], Vec::new());
        let reading = if within.is_some() { read::read(own) } else { read::read(own).parsed()? };
        let is_wanted = |range: TextRange| within.is_none_or(|within| within.contains_range(range));
        lay_out(own, reading, whole, options, |gap, new| {
            let placed = write::edits(own, gap, new).map(|edit| Edit { range: edit.range + section.start(), ..edit });
            edits.extend(placed.filter(|edit| is_wanted(edit.range)));
        })?;
        Ok(edits)
    });
    Ok(sections?.into_iter().flatten().collect())
}

/// A refusal from `work` has its range in the section.
fn each_section<T: Send>(
    text: &str,
    touching: Option<TextRange>,
    work: impl Fn(TextRange, &Whole) -> Result<T, Refusal> + Sync,
) -> Result<Vec<T>, Refusal> {
    let (mut sections, whole) = sections::cut(text);
    sections.retain(|&section| touching.is_none_or(|range| range.intersect(section).is_some()));
    let placed = |&section: &TextRange| {
        work(section, &whole).map_err(|refusal| Refusal { range: refusal.range + section.start(), ..refusal })
    };
    in_parallel(&sections, placed, || placed).into_iter().collect()
}

/// Calls `changed` with each gap that changes, and its new text.
fn lay_out(
    text: &str,
    Reading { mut pieces, .. }: Reading,
    whole: &Whole,
    options: Options,
    changed: impl FnMut(TextRange, &str),
) -> Result<String, Refusal> {
    link::link(text, &mut pieces);
    table::keep_tables(text, &mut pieces);
    breaks::join(text, &mut pieces);
    breaks::settle(&mut pieces, whole.has_macros);
    for _ in 0..MAX_ROUNDS {
        if !wrap::wrap(text, &mut pieces, options) {
            break;
        }
        breaks::settle(&mut pieces, whole.has_macros);
    }
    align::align(&mut pieces, options);
    let formatted = write::write(text, &pieces, whole, options, changed)?;
    if formatted != text {
        compare(text, &pieces, &formatted)?;
    }
    Ok(formatted)
}

/// The last guard: the result must read as the same tokens, comments and directives, in the same roles.
fn compare(text: &str, pieces: &[Piece], formatted: &str) -> Result<(), Refusal> {
    let is_same = |old: &Piece, new: &Piece| {
        (old.kind, old.parent) == (new.kind, new.parent)
            && (text[old.range] == formatted[new.range] || imports::parts(text, old).eq(imports::parts(formatted, new)))
    };
    // Both lists end in the same mark, so a longer one differs where the shorter ends.
    match pieces.iter().zip(&read::read(formatted).pieces).find(|(old, new)| !is_same(old, new)) {
        Some((old, _)) => Err(Refusal { range: old.range, message: "formatting would change this code".into() }),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guard_sees_every_kind_of_damage() {
        let text = "const A = f(a > b, - -c); // one\n#define B 1\nconst C = 2;";
        let pieces = read::read(text).pieces;
        assert_eq!(compare(text, &pieces, &text.replace("c)", "c,\n)")), Ok(()));
        let damages =
            [("b,", "b"), ("one\n", "one "), ("// one", ""), ("B 1", "B  1"), ("2;", "2;;"), ("const C = 2;", "")];
        for (old, new) in damages {
            assert!(compare(text, &pieces, &text.replace(old, new)).is_err(), "{old}");
        }
    }
}
