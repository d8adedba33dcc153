//! Closed sets of words, such as address spaces or attribute names, each with a description for the editor.

use crate::vocabulary::Gate;

/// An enum whose variants are spelled in WGSL source.
pub trait Word: Copy + 'static {
    const ALL: &'static [Self];
    /// What one of these is called in a message, such as "address space".
    const NOUN: &'static str;

    fn word(self) -> &'static str;
    /// One line of Markdown.
    fn description(self) -> &'static str;
    fn from_word(word: &str) -> Option<Self>;
    /// What a module needs before it can use this word.
    fn gate(self) -> Option<Gate>;
}

/// Declares a [`Word`] enum. The doc comment of a variant is its description, and `if` gives its gate.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident, $noun:literal {
        $($(#[doc = $doc:literal])+ $variant:ident = $word:literal $(if $gate:expr)?,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[doc = $doc])+ $variant,)*
        }

        impl $crate::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)*];
            const NOUN: &'static str = $noun;

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }

            fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($($doc),+).trim_ascii(),)*
                }
            }

            fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn gate(self) -> Option<$crate::vocabulary::Gate> {
                match self {
                    $(Self::$variant => None $(.or($gate.into()))?,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::Word::word(*self))
            }
        }
    };
}

pub(crate) use words;

/// Those of `words` that WGSL itself has, or all of them if it has none.
pub(crate) fn standard<W: Word>(words: &[W]) -> impl Iterator<Item = W> + Clone {
    let is_standard = |word: &W| !word.gate().is_some_and(Gate::is_wgpu);
    let has_none = !words.iter().any(is_standard);
    words.iter().copied().filter(move |word| has_none || is_standard(word))
}

/// "`a`, `b` or `c`", with `conjunction` before the last.
pub(crate) fn listed(items: impl IntoIterator<Item = impl std::fmt::Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| format!("`{item}`")).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1 argument", "2 arguments"
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
