//! The `preludes` setting: files that the host joins in front of a shader.

use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;

/// One list of files, and the shaders that it is for.
#[derive(Clone, Debug)]
pub struct PreludeRule {
    pub(crate) pattern: String,
    pub(crate) matcher: Gitignore,
    pub(crate) files: Vec<String>,
}

impl PartialEq for PreludeRule {
    fn eq(&self, other: &Self) -> bool {
        (&self.pattern, &self.files) == (&other.pattern, &other.files)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preludes {
    /// The real path of what patterns and files are relative to.
    pub base: PathBuf,
    pub rules: Vec<PreludeRule>,
}

impl Preludes {
    /// Whether a file is in any list.
    pub fn names(&self, file: &Path) -> bool {
        self.rules.iter().flat_map(|rule| self.files(rule)).any(|it| it == file)
    }

    fn files(&self, rule: &PreludeRule) -> impl Iterator<Item = PathBuf> {
        rule.files.iter().map(|file| crate::disk::real_path(&self.base.join(file)))
    }

    /// In order. A file that is in a list has only those before it.
    pub fn of(&self, shader: Option<&Path>) -> Vec<PathBuf> {
        let relative = shader.and_then(|shader| shader.strip_prefix(&self.base).ok());
        let applies = |rule: &&PreludeRule| match relative {
            Some(relative) => rule.matcher.matched_path_or_any_parents(relative, false).is_ignore(),
            None => rule.pattern == "*",
        };
        let files = |rule| self.files(rule).take_while(|path| Some(&**path) != shader);
        self.rules.iter().filter(applies).flat_map(files).collect()
    }
}
