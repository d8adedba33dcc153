//! The tree is lossless, and an edit gives the same tree as a fresh parse.

#![no_main]

use shaderd_syntax::{TextLen, TextRange, Tree};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut tree = Tree::parse(text);
    assert_eq!(tree.chunks().iter().map(|chunk| chunk.node().to_string()).collect::<String>(), text);
    for chunk in tree.chunks() {
        for error in chunk.errors.iter().map(|error| error.clone().shifted(chunk.start)) {
            assert!(text.get(error.range.start().into()..error.range.end().into()).is_some());
            error.fix.inspect(|fix| _ = fix.apply(text));
        }
    }

    let (before, rest) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let (middle, after) = rest.split_at(rest.ceil_char_boundary(text.len() % 7));
    let shorter = [before, after].concat();
    let whole = tree.clone();
    tree.edit(&shorter, TextRange::at(before.text_len(), middle.text_len()), 0.into());
    assert!(tree == Tree::parse(&shorter));
    tree.edit(text, TextRange::empty(before.text_len()), middle.text_len());
    assert!(tree == whole);
});
