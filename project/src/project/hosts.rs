//! Host files in a project. One that is open is a source without text, which leads to a source for each of its shaders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_analysis::{MAX_SOURCE_BYTES, Source};
use shaderd_host::{Language, mask};
use shaderd_syntax::{HOLE, Text, TextLen, TextRange, TextSize};

use super::Project;
use crate::hosting::Usage;
use crate::resolve::{HostBuffer, Origin};
use crate::{Hosting, View};

pub(super) struct Host {
    pub path: PathBuf,
    pub buffer: HostBuffer,
    /// In the order of the text.
    pub shaders: Vec<Source>,
}

impl Project {
    /// Like [`Self::open`]. A buffer that is no file needs a path all the same, which no other has.
    pub fn open_host(&mut self, path: &Path, language: Language, text: String) -> Source {
        let source = self.open(Some(path), String::new());
        let buffer = HostBuffer { language, text: Arc::new(Text::new(text)) };
        self.hosts.insert(source, Host { path: crate::real_path(path), buffer, shaders: Vec::new() });
        self.read_host(source);
        source
    }

    /// The text of a source's file, as the user sees it.
    pub fn text(&self, source: Source) -> &Text {
        let view = || Some(&self.hostings.get(&source)?.view.as_ref()?.text);
        let text = self.hosts.get(&source).map(|host| &host.buffer.text).or_else(view);
        text.map_or_else(|| self.workspace.text(source), Arc::as_ref)
    }

    /// Those of a host file, or else the source itself.
    pub fn shaders_of(&self, source: Source) -> Vec<Source> {
        self.hosts.get(&source).map_or(vec![source], |host| host.shaders.clone())
    }

    /// The one of [`Self::shaders_of`] that an offset of [`Self::text`] is in. Of nested strings, the innermost.
    pub fn shader_at(&self, source: Source, offset: TextSize) -> Option<Source> {
        let Some(host) = self.hosts.get(&source) else { return Some(source) };
        host.shaders
            .iter()
            .copied()
            .rfind(|&shader| self.view(shader).is_some_and(|it| it.range.contains_inclusive(offset)))
    }

    pub fn is_host(&self, source: Source) -> bool {
        self.hosts.contains_key(&source)
    }

    /// Only for the sources that a host has a part in.
    pub fn hostings(&self) -> &Arc<FxHashMap<Source, Hosting>> {
        &self.hostings
    }

    pub fn hosting(&self, source: Source) -> Hosting {
        self.hostings.get(&source).cloned().unwrap_or_default()
    }

    /// A search, for any thread, of the strings that hosts may join with these shaders and that are no whole shaders
    /// themselves. It gives a host file with one that uses one of the names, and that name.
    pub fn fragment_search(
        &mut self,
        shaders: &[Source],
        names: [String; 2],
    ) -> impl FnOnce() -> Option<(PathBuf, String)> + Send + use<> {
        let origin = |source: &Source| self.entries.get(source)?.origin.clone();
        let is_module = |source: &Source| self.hostings.get(source).is_none_or(Hosting::is_module);
        let is_open = |it: &Source| {
            !is_module(it) || self.workspace.links(*it).is_open || self.workspace.text(*it).contains(HOLE)
        };
        // Any other string may use what a piece declares.
        let are_modules = shaders.iter().all(is_module);
        let modules = self.hostings.keys().filter(|it| are_modules && is_module(it));
        let skipped = modules.chain(shaders).filter_map(origin).collect();
        let (origins, is_open) = (Vec::from_iter(shaders.iter().filter_map(origin)), shaders.iter().any(is_open));
        let resolver = self.resolver();
        move || resolver.fragment_using(&names, &origins, is_open, &skipped).map(|(host, name)| (host, name.into()))
    }

    /// Catches up with what edits of host files mean beyond the shader that was typed in.
    pub fn settle_hosts(&mut self) {
        if std::mem::take(&mut self.are_hosts_stale) {
            self.read_hosts();
        }
    }

    pub(super) fn read_hosts(&mut self) {
        self.refocus();
        for host in Vec::from_iter(self.hosts.keys().copied()) {
            self.list_shaders(host);
        }
        self.reload_strings(|_| true);
    }

    pub(super) fn has_placeholders(&self, source: Source) -> bool {
        self.hostings.get(&source).is_some_and(|hosting| hosting.usage.placeholders.is_some())
    }

    pub fn view(&self, source: Source) -> Option<&View> {
        self.hostings.get(&source)?.view.as_ref()
    }

    fn hosting_mut(&mut self, source: Source) -> &mut Hosting {
        Arc::make_mut(&mut self.hostings).entry(source).or_default()
    }

    /// A keystroke among plain WGSL goes straight to that shader. Any other has the file read again.
    pub(super) fn edit_host(&mut self, source: Source, range: Option<TextRange>, inserted: &str) {
        let old = self.text(source);
        let range = range.unwrap_or(TextRange::up_to(old.text_len()));
        // Some editors send whole lines or files.
        let (changed, inserted) = shaderd_syntax::difference(&old[range], inserted);
        let range = changed + range.start();
        let direct =
            self.shader_at(source, range.start()).and_then(|it| Some((it, self.plain_range(it, range, inserted)?)));
        let Some(host) = self.hosts.get_mut(&source) else { return };
        Arc::make_mut(&mut host.buffer.text).replace(range, inserted);
        let (path, text) = (host.path.clone(), host.buffer.text.clone());
        let Some((shader, within)) = direct else { return self.read_host(source) };
        (self.are_hosts_stale, self.resolver) = (true, None);
        let moved = |at: TextSize| at + inserted.text_len() - range.len();
        for string in self.strings(|host| host == path) {
            let Some(view) = &mut self.hosting_mut(string).view else { continue };
            view.text = text.clone();
            if view.range.start() > range.start() {
                view.range = TextRange::new(moved(view.range.start()), moved(view.range.end()));
            } else if view.range.end() >= range.end() {
                view.range = TextRange::new(view.range.start(), moved(view.range.end()));
            }
        }
        self.workspace.edit(shader, within, inserted);
        self.follow_text(shader);
    }

    /// The edit's range in the shader, if the host's language has no say in what it does.
    fn plain_range(&self, shader: Source, range: TextRange, inserted: &str) -> Option<TextRange> {
        /// Covers the escape, or the `@binding(auto)`, that an edit could be part of.
        const MARGIN: usize = 16;
        /// One character can change what a shorter string is, or it may be a constant that another holds.
        const SHORTEST: usize = 128;
        let (hosting, text) = (self.hostings.get(&shader)?, self.workspace.text(shader));
        let view = hosting.view.as_ref().filter(|view| view.range.contains_range(range))?;
        let within = view.to_source(range)?;
        let start = text.floor_char_boundary(usize::from(within.start()).saturating_sub(MARGIN));
        let end = text.floor_char_boundary(usize::from(within.end()) + MARGIN);
        let around = TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32));
        let is_around = |other: &View| Arc::ptr_eq(&other.text, &view.text) && other.range.contains_range(view.range);
        let is_plain = hosting.is_module()
            && hosting.usage.placeholders.as_ref().is_none_or(Vec::is_empty)
            && text.len() >= SHORTEST + usize::from(range.len())
            && view.is_verbatim(text, around)
            && view.takes(&text[around])
            && view.takes(inserted)
            && !text[around].contains("@binding")
            && !inserted.contains("auto")
            && self.hostings.values().filter(|it| it.view.as_ref().is_some_and(is_around)).count() == 1;
        is_plain.then_some(within)
    }

    fn read_host(&mut self, source: Source) {
        let Host { path, buffer, shaders } = &self.hosts[&source];
        let path = path.clone();
        let matters = !shaders.is_empty() || buffer.language.may_hold_shaders(&buffer.text);
        (self.are_hosts_stale, self.resolver) = (true, None);
        if matters {
            self.list_shaders(source);
            self.reload_strings(|host| host == path);
            // Any of them may now be used in another way.
            self.shaders_of(source).into_iter().for_each(|shader| self.queue(shader));
        }
    }

    fn list_shaders(&mut self, source: Source) {
        let Host { path, buffer, .. } = &self.hosts[&source];
        let path = path.clone();
        let may_have_any = buffer.text.len() <= MAX_SOURCE_BYTES && buffer.language.may_hold_shaders(&buffer.text);
        let shaders = if may_have_any { self.load_shaders(&path) } else { Vec::new() };
        if let Some(host) = self.hosts.get_mut(&source).filter(|host| host.shaders != shaders) {
            host.shaders = shaders;
            self.relinked.insert(source);
        }
    }

    pub(super) fn load_shaders(&mut self, host: &Path) -> Vec<Source> {
        let reading = self.resolver().reading(host);
        let shaders = reading.iter().flat_map(|reading| &reading.shaders);
        shaders.filter_map(|shader| self.load(&Origin::String(host.to_owned(), shader.number))).collect()
    }

    fn strings(&self, of_host: impl Fn(&Path) -> bool) -> Vec<Source> {
        let is_wanted = |origin: &Origin| matches!(origin, Origin::String(host, _) if of_host(host));
        self.by_origin.iter().filter(|(origin, _)| is_wanted(origin)).map(|(_, &source)| source).collect()
    }

    fn reload_strings(&mut self, of_host: impl Fn(&Path) -> bool) {
        self.strings(of_host).into_iter().for_each(|source| self.reload(source));
    }

    /// Gives a string or a group what its origin says of it, other than a file's text.
    pub(super) fn embed(&mut self, source: Source) {
        let preludes = match self.entry(source).origin.clone() {
            Some(Origin::Group(members)) => members,
            Some(Origin::String(host, number)) => {
                let Some(embedded) = self.resolver().embedded(&host, number) else { return };
                let hosting = self.hosting_mut(source);
                (hosting.view, hosting.is_string) = (Some(embedded.view), true);
                self.replace_text(source, embedded.text);
                embedded.preludes
            }
            _ => return,
        };
        if self.entry(source).preludes != preludes {
            self.entry(source).preludes = preludes;
            self.queue(source);
        }
    }

    pub(super) fn set_usage(&mut self, source: Source, usage: &Arc<Usage>) {
        let old = self.hosting(source);
        if old.usage == *usage {
            return;
        }
        self.hosting_mut(source).usage = usage.clone();
        self.relinked.insert(source);
        if old.usage.placeholders != usage.placeholders {
            match old.is_string {
                true => self.embed(source),
                false => self.replace_text(source, self.text(source).to_string()),
            }
        }
    }

    /// The text with holes for the source's placeholders. A file that has any gets a view of its real text.
    pub(super) fn masked(&mut self, source: Source, text: String) -> String {
        let Some(hosting) = self.hostings.get(&source) else { return text };
        let masked = hosting.usage.placeholders.as_ref().map(|it| mask(&text, it)).filter(|masked| *masked != text);
        if !hosting.is_string {
            self.hosting_mut(source).view = masked.is_some().then(|| View::whole(Arc::new(Text::new(text.clone()))));
        }
        masked.unwrap_or(text)
    }
}
