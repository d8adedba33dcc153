//! The shaders in a host file keep their offsets.

#![no_main]

use std::path::Path;
use std::sync::Arc;

use shaderd_host::{Dialect, Files, HostFile, Language, Reader};

/// Every file has this text.
struct Everywhere<'a>(&'a str);

impl Files for Everywhere<'_> {
    fn host(&self, path: &Path) -> Option<Arc<HostFile>> {
        Some(Arc::new(HostFile::new(path.to_owned(), self.0.to_owned(), Language::of(path)?)))
    }

    fn exists(&self, path: &Path) -> bool {
        path.components().count() < 3
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = Everywhere(text);
    for path in ["a.ts", "a.rs", "a.html"].map(Path::new) {
        for shader in Reader::new(&files).shaders(path) {
            assert_eq!(shader.text.len(), text[shader.range].len());
            Dialect::of(&shader.text);
        }
        Reader::new(&files).joins(path);
    }
});
