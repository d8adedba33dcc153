//! Small host files, and what is read from them. In the expected texts a hole is written `§`.

mod dialects;
mod joins;
mod robustness;
mod strings;

use std::path::Path;
use std::sync::Arc;

use shaderd_host::{Files, HostFile, Language, Member, Reader, Shader};
use shaderd_syntax::HOLE;

/// Paths and texts.
struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Folder<'_> {
    fn text(&self, path: &Path) -> Option<&str> {
        self.0.iter().find(|(name, _)| Path::new(name) == path).map(|&(_, text)| text)
    }

    /// Those of the first file.
    fn shaders(&self) -> Vec<Shader> {
        let (name, text) = self.0[0];
        let shaders = Reader::new(self).shaders(Path::new(name));
        assert!(shaders.iter().all(|shader| shader.text.len() == text[shader.range.clone()].len()), "{text}");
        assert!(shaders.is_empty() || Language::of(Path::new(name)).unwrap().may_hold_shaders(text), "{text}");
        shaders
    }

    /// A file's name, or a string's text.
    fn show(&self, member: &Member) -> String {
        match member {
            Member::File(path) => path.display().to_string(),
            Member::String(path, number) => plain(&Reader::new(self).shader(path, *number).unwrap().text),
        }
    }
}

impl Files for Folder<'_> {
    fn host(&self, path: &Path) -> Option<Arc<HostFile>> {
        Some(Arc::new(HostFile::new(path.to_owned(), self.text(path)?.to_owned(), Language::of(path)?)))
    }

    fn exists(&self, path: &Path) -> bool {
        self.text(path).is_some()
    }
}

/// With each run of spaces or of holes as one character.
fn plain(text: &str) -> String {
    let mut characters: Vec<_> = text.trim().replace(HOLE, "§").chars().collect();
    characters.dedup_by(|a, b| a == b && matches!(a, ' ' | '§'));
    characters.into_iter().collect()
}
