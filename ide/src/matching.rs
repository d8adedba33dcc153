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

/// Keeps the work on a very long name linear.
const MOST_STARTS: usize = 8;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    /// The name starts with the letters, in either case.
    Prefix,
    /// The letters are the starts of some of its words, in order.
    Scattered,
}

pub(crate) fn matches(typed: &str, name: &str) -> Option<Match> {
    if name.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed)) {
        return Some(Match::Prefix);
    }
    let tails =
        name.char_indices().filter(|&(_, letter)| typed.starts_with(|it: char| it.eq_ignore_ascii_case(&letter)));
    let tails = tails.filter(|&(at, letter)| starts_word(name[..at].chars().next_back().unwrap_or('_'), letter));
    // Each start is tried, or the `l` of `last` would hide the `light` in `last_light`.
    tails.take(MOST_STARTS).any(|(at, _)| abbreviates(typed, &name[at..])).then_some(Match::Scattered)
}

fn abbreviates(typed: &str, name: &str) -> bool {
    let (mut wanted, mut previous, mut is_in_run) = (typed.chars().peekable(), '_', false);
    for letter in name.chars() {
        let can_match = is_in_run || letter == '_' || starts_word(previous, letter);
        is_in_run = can_match && wanted.next_if(|wanted| wanted.eq_ignore_ascii_case(&letter)).is_some();
        previous = letter;
    }
    wanted.peek().is_none()
}
