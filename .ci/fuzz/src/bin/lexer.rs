//! Tokens follow each other within the text, and each reads as one token on its own.

#![no_main]

use shaderd_syntax::{TextSize, declarations, mentions, tokens};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut end = TextSize::default();
    for (_, range) in tokens(text) {
        assert!(end <= range.start() && !range.is_empty());
        assert!(tokens(&text[range]).next().is_some());
        end = range.end();
    }
    assert!(mentions(text).flatten().all(|name| text.contains(&*name)));
    assert!(declarations(text).all(|name| !name.is_empty()));
});
