//! Conditions, imports, includes and macros are read and linked.

#![no_main]

use shaderd_analysis::{Flags, Options};
use shaderd_fuzz::{assert_placed, ring};
use shaderd_syntax::FlagValue;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut workspace, source) = ring(text, &Options::default());
    let flags = Flags::from_iter([("A".into(), FlagValue::Bool(true))]);
    if let Err(errors) = shaderd_compile::link(workspace.analyze(source), &flags) {
        assert_placed(&workspace, &errors);
    }
});
