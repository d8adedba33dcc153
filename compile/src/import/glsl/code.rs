//! The tokens that naga's parser gets, which have been through its preprocessor.

use naga::Sampling;
use pp_rs::pp::Preprocessor;
use pp_rs::token::{Punct, Token, TokenValue};
use rustc_hash::FxHashSet;

pub(super) fn preprocessed(text: &str, defines: &[(String, String)]) -> Vec<Token> {
    let mut preprocessor = Preprocessor::new(text);
    // naga has taken the same text and macros without an error.
    defines.iter().for_each(|(name, value)| _ = preprocessor.add_define(name, value));
    preprocessor.map_while(Result::ok).collect()
}

pub(super) fn word(token: &Token) -> Option<&str> {
    if let TokenValue::Ident(word) = &token.value { Some(word) } else { None }
}

pub(super) fn mark(token: &Token) -> Option<Punct> {
    if let TokenValue::Punct(mark) = token.value { Some(mark) } else { None }
}

/// The blocks whose last layout is that, and the uniform blocks that name none.
pub(super) fn std140_blocks(tokens: &[Token]) -> FxHashSet<&str> {
    let is_end = |token: &Token| matches!(mark(token), Some(Punct::Semicolon | Punct::LeftBrace | Punct::RightBrace));
    let block = |head| {
        let words: Vec<_> = <[Token]>::iter(head).filter_map(word).collect();
        let is_std140 = match words.iter().rfind(|word| matches!(**word, "std140" | "std430")) {
            Some(&layout) => layout == "std140",
            None => words.contains(&"uniform") && !words.contains(&"push_constant"),
        };
        words.last().copied().filter(|_| is_std140)
    };
    tokens.split(is_end).filter_map(block).collect()
}

/// As the declaration of an input or an output has it.
pub(super) fn sampling_of(tokens: &[Token], name: &str) -> Option<Sampling> {
    tokens.split(|token| mark(token) == Some(Punct::Semicolon)).find_map(|declaration| {
        let mut words = declaration.iter().filter_map(word).skip_while(|word| !matches!(*word, "centroid" | "sample"));
        let sampling = if words.next()? == "sample" { Sampling::Sample } else { Sampling::Centroid };
        words.any(|word| word == name).then_some(sampling)
    })
}

/// Each token with the number of brackets around it, up to a bracket that closes an earlier one.
pub(super) fn nested(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    tokens.iter().scan(0usize, |depth, token| {
        let outside = match mark(token) {
            Some(Punct::RightParen | Punct::RightBracket | Punct::RightBrace) => depth.checked_sub(1)?,
            _ => *depth,
        };
        let opens = matches!(mark(token), Some(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace));
        *depth = outside + usize::from(opens);
        Some((outside, token))
    })
}

/// What comes before one of `ends`, or before the end of the brackets that `tokens` start in.
pub(super) fn up_to<'a>(tokens: &'a [Token], ends: &[Punct]) -> &'a [Token] {
    let is_end = |token| mark(token).is_some_and(|mark| ends.contains(&mark));
    &tokens[..nested(tokens).take_while(|&(depth, token)| depth > 0 || !is_end(token)).count()]
}
