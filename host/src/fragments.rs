//! The strings that may end up in one text with a shader, marked or not.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::flow::{Piece, Site};
use crate::wgsl::{declared_names, words};
use crate::{Member, Reader};

pub struct Fragment {
    pub host: PathBuf,
    /// Its [`crate::Shader::number`]. The text that a host searches a shader for has none.
    pub number: Option<usize>,
    text: String,
    is_module: bool,
}

impl Fragment {
    /// Whether it has a name that it does not declare for itself.
    pub fn uses(&self, name: &str) -> bool {
        words(&self.text).any(|(_, word)| word == name)
            && !(self.is_module && declared_names(&self.text).contains(&name))
    }
}

impl Reader<'_> {
    /// Those that a host joins with `shaders`. If some take in text that we cannot follow, also all that look like
    /// statements.
    pub fn fragments(&mut self, host: &Path, shaders: &[Member], mut is_open: bool) -> Vec<Fragment> {
        let (mut members, mut fragments) = (shaders.to_vec(), Vec::new());
        for join in self.joins(host) {
            if join.members.iter().chain(&join.scraps).any(|member| shaders.contains(member)) {
                is_open |= join.is_open || !join.placeholders.is_empty();
                let searched = |text| Fragment { host: join.host.clone(), number: None, text, is_module: false };
                fragments.extend(join.placeholders.into_iter().map(searched));
                members.extend(join.members.into_iter().chain(join.scraps));
            }
        }
        let mut pending: Vec<_> = members.iter().filter_map(|member| self.site(member)).collect();
        for start in if is_open { self.sources_of_text(host, shaders) } else { Vec::new() } {
            let file = &self.files[start.file];
            let quotes = file.quotes().filter(|&quote| file.string(quote).is_some_and(looks_like_statements));
            pending.extend(quotes.map(|quote| start.to(quote)));
        }
        let mut seen = FxHashSet::default();
        while let Some(site) = pending.pop() {
            let Some(cooked) = self.cook(site).filter(|_| seen.insert(site)) else { continue };
            pending.extend(cooked.fillers.iter().chain(&cooked.preludes).filter_map(Piece::site));
            let (file, text, is_module) = (&self.files[site.file], cooked.text.clone(), cooked.is_module);
            fragments.push(Fragment {
                host: file.path.clone(),
                number: Some(file.number(site.token)),
                text,
                is_module,
            });
        }
        fragments
    }

    /// The host, and what it imports if it holds or loads one of the shaders.
    fn sources_of_text(&mut self, host: &Path, shaders: &[Member]) -> Vec<Site> {
        let Some(start) = self.open(host) else { return Vec::new() };
        let is_here = |shader: &Member| match shader {
            Member::String(path, _) => path == host,
            Member::File(_) => self.files[start.file].text.contains(".wgsl"),
        };
        let imports = if shaders.iter().any(is_here) { self.imports(start) } else { Vec::new() };
        imports.into_iter().chain([start]).collect()
    }

    fn site(&mut self, member: &Member) -> Option<Site> {
        let Member::String(host, number) = member else { return None };
        self.quote(host, *number)
    }
}

/// Unlike CSS and GLSL.
fn looks_like_statements(text: &str) -> bool {
    text.contains(';') && (text.contains(['=', '(']) || text.contains("return")) && !text.contains("void ")
}
