//! Any text gets diagnostics and known values, all placed within it.

#![no_main]

use shaderd_analysis::known::Trust;
use shaderd_analysis::{Options, Profile};
use shaderd_fuzz::{assert_placed, ring};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let profile = [Profile::WebGpu, Profile::Wgpu][text.len() % 2];
    let (mut workspace, source) = ring(text, &Options { profile, ..Options::default() });
    let analysis = workspace.analyze(source);
    let diagnostics = analysis.diagnostics();
    analysis.items().for_each(|item| _ = analysis.facts(item, Trust::Defaults));
    assert_placed(&workspace, &diagnostics);
});
