//! The sources that are being worked on, and all that they import.

mod batch;
mod hosts;
mod linking;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Link, Request, Source, Workspace};
use shaderd_syntax::{Encoding, TextLen, TextRange};

pub use batch::{Batch, Loader};
pub use linking::{Answers, Job};

use crate::disk::{Disk, real_path};
use crate::header::Header;
use crate::resolve::{Focus, Origin, Resolver};
use crate::{Config, Finder, Hosting, Settings, SettingsFile};

/// No change here waits for a search of the disk. It leaves that as a [`Job`], which any thread can run.
#[derive(Default)]
pub struct Project {
    /// For reading. Texts, options and links change through the project.
    pub workspace: Workspace,
    finder: Finder,
    /// The real path of each of the finder's roots.
    roots: Vec<PathBuf>,
    disk: Arc<Disk>,
    /// Made when it is needed, which for plain WGSL is never.
    resolver: Option<Arc<Resolver>>,
    entries: FxHashMap<Source, Entry>,
    by_origin: FxHashMap<Origin, Source>,
    paths: Arc<FxHashMap<Source, PathBuf>>,
    hosts: FxHashMap<Source, hosts::Host>,
    hostings: Arc<FxHashMap<Source, Hosting>>,
    /// Whether a host file has changed since all were last read.
    are_hosts_stale: bool,
    work: linking::Work,
    /// Since [`Self::take_affected`], the sources whose text has changed, and those whose links have.
    edited: FxHashSet<Source>,
    relinked: FxHashSet<Source>,
}

struct Entry {
    /// Nothing for a buffer that is no file.
    origin: Option<Origin>,
    config: Arc<Config>,
    /// Only while it is open.
    buffer: Option<Arc<Header>>,
    /// Those that were last queued for an answer.
    requests: Vec<Request>,
    /// Those that its host gives it.
    preludes: Vec<Origin>,
    stage: linking::Stage,
    lacks_names: bool,
    has_spare_names: bool,
    wants_catalog: bool,
    /// Whether [`Project::load_all`] asked for it.
    is_kept: bool,
}

impl Entry {
    /// Whether nothing on the disk bears on it.
    fn stands_alone(&self) -> bool {
        self.requests.is_empty()
            && self.preludes.is_empty()
            && !self.lacks_names
            && !self.has_spare_names
            && !self.wants_catalog
            && self.config.preludes.rules.is_empty()
    }
}

/// What [`Project::configure`] found.
pub struct Configured {
    /// The open sources that have a new [`Config`].
    pub changed: Vec<Source>,
    /// Those that the open sources take their settings from.
    pub settings_files: Vec<SettingsFile>,
}

impl Project {
    /// Takes the user's settings and the opened folders, and reads the settings files again.
    pub fn configure(&mut self, settings: Arc<Settings>, roots: &[PathBuf]) -> Configured {
        if roots != self.finder.roots() {
            self.roots = roots.iter().map(|root| real_path(root)).collect();
            self.refocus();
        }
        self.finder = Finder::new(settings, roots.to_vec());
        let (mut open, closed): (Vec<_>, Vec<_>) = self.entries.keys().partition(|&&source| self.is_open(source));
        open.retain(|&source| self.reconfigure(source));
        let settings_files = self.finder.settings_files().to_vec();
        closed.into_iter().for_each(|source| _ = self.reconfigure(source));
        Configured { changed: open, settings_files }
    }

    /// The text wins over the file's until it is closed. The path must be absolute, and need not exist.
    pub fn open(&mut self, path: Option<&Path>, text: String) -> Source {
        self.finder.forget();
        let (origin, header) = (path.map(|path| Origin::File(real_path(path))), Header::of(&text));
        let loaded = origin.as_ref().and_then(|origin| self.by_origin.get(origin).copied());
        // A file that is open under two names has two texts.
        let source = match loaded.filter(|&source| !self.is_open(source)) {
            Some(source) => {
                self.replace_text(source, text);
                Arc::make_mut(&mut self.paths).extend(path.map(|path| (source, path.to_owned())));
                self.reconfigure(source);
                source
            }
            None => {
                let config = self.finder.config(path);
                self.add(origin, path.map(Path::to_owned), text, config)
            }
        };
        self.entry(source).buffer = Some(Arc::new(header));
        self.refocus();
        source
    }

    /// Without a range, the text replaces the whole.
    pub fn edit(&mut self, source: Source, mut range: Option<TextRange>, mut text: String) {
        if self.hosts.contains_key(&source) {
            return self.edit_host(source, range, &text);
        }
        if let Some(range) = range.take_if(|_| self.has_placeholders(source)) {
            let old = self.text(source);
            text = [&old[..range.start().into()], &text, &old[range.end().into()..]].concat();
        }
        let is_header_touched = match range {
            Some(range) => {
                let was_touched = self.touches_header(source, range);
                self.workspace.edit(source, range, &text);
                self.follow_text(source);
                was_touched || self.touches_header(source, TextRange::at(range.start(), text.text_len()))
            }
            None => {
                self.replace_text(source, text);
                true
            }
        };
        if is_header_touched {
            self.follow_header(source);
        }
    }

    fn follow_header(&mut self, source: Source) {
        let new = Arc::new(Header::of(self.workspace.text(source)));
        let old = self.entry(source).buffer.replace(new.clone());
        // Paths are typed often, and only these shaders show whether others use them.
        let shown = self.entries.values().filter(|entry| entry.buffer.is_some() || entry.has_spare_names);
        if !old.is_some_and(|old| old.agrees(&new, shown.filter_map(|entry| Some(entry.origin.as_ref()?.path())))) {
            self.refocus();
        }
    }

    /// If it is still imported, it goes back to the file's text.
    pub fn close(&mut self, source: Source) {
        self.are_hosts_stale |= self.hosts.remove(&source).is_some();
        let entry = self.entry(source);
        (entry.buffer, entry.lacks_names, entry.wants_catalog) = (None, false, false);
        entry.has_spare_names = false;
        self.refocus();
        self.drop_unneeded();
        if self.entries.contains_key(&source) {
            self.queue(source);
            self.reload(source);
        }
    }

    pub fn config(&self, source: Source) -> &Arc<Config> {
        &self.entries[&source].config
    }

    /// The sources that are files, each by the path it was opened by, or else by one under an opened folder.
    pub fn paths(&self) -> &Arc<FxHashMap<Source, PathBuf>> {
        &self.paths
    }

    /// The open sources whose analysis may differ since the last call, other than by edits of their own.
    pub fn take_affected(&mut self) -> Vec<Source> {
        let (edited, relinked) = (std::mem::take(&mut self.edited), std::mem::take(&mut self.relinked));
        let is_affected = |&open: &Source| {
            let has_changed = |source: &Source| relinked.contains(source) || *source != open && edited.contains(source);
            self.reach([open]).iter().any(has_changed)
        };
        self.open_sources().filter(is_affected).collect()
    }

    /// Unloads what no open source leads to.
    pub fn drop_unneeded(&mut self) {
        let wanted = self.entries.iter().filter(|(_, entry)| entry.buffer.is_some() || entry.is_kept);
        let needed = self.reach(wanted.map(|(&source, _)| source));
        let unneeded: Vec<_> = self.entries.extract_if(|source, _| !needed.contains(source)).collect();
        unneeded.iter().for_each(|&(source, _)| self.workspace.set_links(source, Default::default()));
        for (source, entry) in unneeded {
            self.workspace.remove(source);
            Arc::make_mut(&mut self.paths).remove(&source);
            Arc::make_mut(&mut self.hostings).remove(&source);
            self.unregister(source, entry.origin);
        }
    }

    fn entry(&mut self, source: Source) -> &mut Entry {
        self.entries.get_mut(&source).expect("the source is in this project")
    }

    fn is_open(&self, source: Source) -> bool {
        self.entries[&source].buffer.is_some()
    }

    fn open_sources(&self) -> impl Iterator<Item = Source> {
        self.entries.keys().copied().filter(|&source| self.is_open(source))
    }

    /// These sources, and all that their links lead to.
    fn reach(&self, from: impl IntoIterator<Item = Source>) -> FxHashSet<Source> {
        let (mut reached, mut waiting) = (FxHashSet::default(), VecDeque::from_iter(from));
        while let Some(source) = waiting.pop_front() {
            if reached.insert(source) {
                let links = self.workspace.links(source);
                waiting.extend(self.hosts.get(&source).into_iter().flat_map(|host| &host.shaders));
                waiting.extend(links.preludes.iter().chain(&links.contexts));
                waiting.extend(links.answers.values().flat_map(Link::sources));
                waiting.extend(links.catalog.modules.iter().map(|(_, module)| module));
            }
        }
        reached
    }

    fn add(&mut self, origin: Option<Origin>, path: Option<PathBuf>, text: String, config: Config) -> Source {
        let source = self.workspace.add(text, config.options.clone());
        if let Some(origin) = &origin {
            self.by_origin.entry(origin.clone()).or_insert(source);
        }
        Arc::make_mut(&mut self.paths).extend(path.map(|path| (source, path)));
        let entry = Entry {
            origin,
            config: Arc::new(config),
            buffer: None,
            requests: self.workspace.requests(source).to_vec(),
            preludes: Vec::new(),
            stage: linking::Stage::Linked,
            lacks_names: false,
            has_spare_names: false,
            wants_catalog: false,
            is_kept: false,
        };
        self.entries.insert(source, entry);
        self.queue(source);
        self.relinked.remove(&source);
        source
    }

    /// Nothing if it cannot be read.
    fn load(&mut self, origin: &Origin) -> Option<Source> {
        if let Some(&source) = self.by_origin.get(origin) {
            return Some(source);
        }
        let (text, path) = (self.resolver().text(origin)?, self.spelled(origin.path()));
        let config = self.finder.config(Some(&path));
        let path = matches!(origin, Origin::File(_) | Origin::String(..)).then_some(path);
        let source = self.add(Some(origin.clone()), path, text, config);
        self.embed(source);
        Some(source)
    }

    /// Gives a closed source the text that it now has. One that is gone stays until its importers have noticed.
    fn reload(&mut self, source: Source) {
        let origin = self.entry(source).origin.clone();
        if matches!(origin, Some(Origin::String(..) | Origin::Group(_))) {
            return self.embed(source);
        }
        let is_open_elsewhere = self.open_sources().any(|open| self.entries[&open].origin == origin);
        match origin.as_ref().filter(|_| !is_open_elsewhere).and_then(|origin| self.resolver().text(origin)) {
            Some(text) => self.replace_text(source, text),
            None => {
                self.entry(source).is_kept = false;
                self.unregister(source, origin);
            }
        }
    }

    /// Another buffer of the same file takes its place.
    fn unregister(&mut self, source: Source, origin: Option<Origin>) {
        let Some(origin) = origin.filter(|origin| self.by_origin.get(origin) == Some(&source)) else { return };
        let twin = self.open_sources().find(|open| self.entries[open].origin.as_ref() == Some(&origin));
        match twin {
            Some(twin) => self.by_origin.insert(origin, twin),
            None => self.by_origin.remove(&origin),
        };
    }

    /// A real path as the user knows it, if an opened folder is behind a link.
    fn spelled(&self, path: &Path) -> PathBuf {
        let mut roots = self.roots.iter().zip(self.finder.roots());
        roots.find_map(|(real, root)| Some(root.join(path.strip_prefix(real).ok()?))).unwrap_or_else(|| path.to_owned())
    }

    /// The path that a source was opened by, if that goes through a link.
    fn alias(&self, source: Source) -> Option<&PathBuf> {
        let real = self.entries[&source].origin.as_ref()?.path();
        self.paths.get(&source).filter(|&opened| opened != real && *opened != self.spelled(real))
    }

    /// Tells whether its configuration has changed.
    fn reconfigure(&mut self, source: Source) -> bool {
        let bundled = self.entries[&source].origin.as_ref().map(Origin::path);
        let config = self.finder.config(self.paths.get(&source).map(PathBuf::as_path).or(bundled));
        let has_changed = config != **self.config(source);
        if has_changed {
            self.workspace.set_options(source, config.options.clone());
            self.entry(source).config = Arc::new(config);
            self.edited.insert(source);
            self.queue(source);
        }
        has_changed
    }

    fn replace_text(&mut self, source: Source, text: String) {
        let text = self.masked(source, text);
        if **self.workspace.text(source) != *text {
            self.workspace.set_text(source, text);
            self.follow_text(source);
        }
    }

    fn follow_text(&mut self, source: Source) {
        self.edited.insert(source);
        if self.workspace.requests(source) != self.entries[&source].requests {
            self.entry(source).requests = self.workspace.requests(source).to_vec();
            self.queue(source);
        }
    }

    fn touches_header(&self, source: Source, range: TextRange) -> bool {
        let text = self.workspace.text(source);
        let [first, last] =
            [range.start(), range.end()].map(|at| text.line_range(text.position(at, Encoding::Utf8).line));
        Header::is_in(&text[first.cover(last)])
    }

    /// Any import may now mean something else.
    fn refocus(&mut self) {
        self.resolver = None;
        let linked = self.entries.iter().filter(|(_, entry)| !entry.stands_alone());
        for source in Vec::from_iter(linked.map(|(&source, _)| source)) {
            self.queue(source);
        }
    }

    fn resolver(&mut self) -> Arc<Resolver> {
        let make = || {
            let registered = self.by_origin.iter().map(|(origin, source)| (origin.path(), &self.entries[source]));
            let buffers = registered.filter_map(|(path, entry)| Some((path.to_owned(), entry.buffer.clone()?)));
            let mut focus = Focus::on_buffers(self.roots.clone(), buffers.collect());
            focus.hosts.extend(self.hosts.values().map(|host| (host.path.clone(), host.buffer.clone())));
            Arc::new(Resolver::new(self.disk.clone(), focus))
        };
        self.resolver.get_or_insert_with(make).clone()
    }
}
