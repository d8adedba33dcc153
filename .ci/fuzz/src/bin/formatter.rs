//! Formatting is idempotent, and its edits give the same text.

#![no_main]

use shaderd_syntax::Fix;
use shaderd_syntax::format::{Options, edits, format};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = Options { line_width: 40, ..Options::default() };
    if let Ok(formatted) = format(text, options) {
        assert_eq!(format(&formatted, options).as_ref(), Ok(&formatted));
        assert_eq!(Fix::new("", edits(text, options).unwrap()).apply(text), formatted);
    }
});
