//! The words inside a name, and how well a few typed letters match it.

/// `sample` and `Uv` in `sample_Uv`, or in `sampleUv`.
pub(crate) fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches('_');
        let mut previous = rest.chars().next()?;
        let end = rest.find(|next| starts_word(std::mem::replace(&mut previous, next), next) || next == '_');
        let word;
        (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(word)
    })
}

fn starts_word(previous: char, next: char) -> bool {
    previous == '_'
        || (next.is_uppercase() && !previous.is_uppercase())
        || (next.is_numeric() && !previous.is_numeric())
}

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    /// The name starts with the letters, in either case.
    Prefix,
    /// The letters come in order, from the start of one of its words.
    Scattered,
}

pub(crate) fn matches(typed: &str, name: &str) -> Option<Match> {
    if name.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed)) {
        return Some(Match::Prefix);
    }
    let (mut wanted, mut previous) = (typed.chars(), '_');
    let first = wanted.next()?;
    let mut letters = name.chars();
    letters.find(|&next| {
        let previous = std::mem::replace(&mut previous, next);
        next.eq_ignore_ascii_case(&first) && starts_word(previous, next)
    })?;
    wanted.all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted))).then_some(Match::Scattered)
}
