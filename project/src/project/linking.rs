//! Answers the sources' requests, a step at a time: a [`Job`] searches the disk, and its [`Answers`] are applied.

use std::collections::VecDeque;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use shaderd_analysis::{Catalog, Link, Links, Source};
use shaderd_syntax::directive_lines;

use super::Project;
use crate::disk::Disk;
use crate::files::has_extension;
use crate::resolve::{Found, Importer, Origin, Plan, Resolver};

/// How many sources one step takes on, so that applying it is brief.
const STEP: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Queued,
    /// A job has it.
    Asked,
    Linked,
}

#[derive(Default)]
pub(super) struct Work {
    queue: VecDeque<Source>,
    asked: Vec<Source>,
    must_look: bool,
    is_looking: bool,
    must_list: bool,
    is_listing: bool,
    unloaded: Vec<Origin>,
}

pub struct Job(Task);

enum Task {
    Look(Arc<Disk>),
    Plan(Arc<Resolver>, Vec<Importer>),
    List(Arc<Resolver>),
}

pub struct Answers(Outcome);

enum Outcome {
    Changes(FxHashSet<PathBuf>),
    Plans(Vec<Plan>),
    Shaders(Vec<Origin>),
}

impl Job {
    pub fn run(self) -> Answers {
        Answers(match self.0 {
            Task::Look(disk) => Outcome::Changes(disk.changes()),
            Task::Plan(resolver, importers) => Outcome::Plans(importers.iter().map(|it| resolver.plan(it)).collect()),
            Task::List(resolver) => Outcome::Shaders(resolver.project_shaders()),
        })
    }
}

impl Project {
    /// Does all the work that is left, on this thread.
    pub fn link(&mut self) {
        while let Some(job) = self.job() {
            self.apply(job.run());
        }
    }

    pub fn has_work(&self) -> bool {
        let Work { queue, asked, must_look, is_looking, must_list, is_listing, unloaded } = &self.work;
        *must_look
            || *is_looking
            || *must_list
            || *is_listing
            || !(queue.is_empty() && asked.is_empty() && unloaded.is_empty())
    }

    /// Whether the work that is left has no bearing on a source.
    pub fn is_linked(&self, source: Source) -> bool {
        let is_done = |source: &Source| self.entries[source].stage == Stage::Linked;
        !self.has_work()
            || self.entries[&source].stands_alone() && !self.hosts.contains_key(&source)
            || !(self.work.must_look || self.work.is_looking) && self.reach([source]).iter().all(is_done)
    }

    /// The next step. A job whose answers were never applied is given up.
    pub fn job(&mut self) -> Option<Job> {
        self.take_asked();
        self.work.is_listing = false;
        self.work.is_looking = mem::take(&mut self.work.must_look);
        if self.work.is_looking {
            return Some(Job(Task::Look(self.disk.clone())));
        }
        if self.work.queue.is_empty() {
            self.work.is_listing = mem::take(&mut self.work.must_list);
            if self.work.is_listing {
                return Some(Job(Task::List(self.resolver())));
            }
            for origin in self.work.unloaded.split_off(self.work.unloaded.len().saturating_sub(STEP)) {
                if let Some(source) = self.load(&origin) {
                    self.entry(source).is_kept = true;
                }
            }
        }
        while let Some(source) = self.work.queue.pop_front_if(|_| self.work.asked.len() < STEP) {
            if let Some(entry) = self.entries.get_mut(&source).filter(|entry| entry.stage == Stage::Queued) {
                entry.stage = Stage::Asked;
                self.work.asked.push(source);
            }
        }
        let importers = self.work.asked.iter().map(|&source| self.importer(source)).collect();
        self.has_work().then(|| Job(Task::Plan(self.resolver(), importers)))
    }

    pub fn apply(&mut self, answers: Answers) {
        (self.work.is_looking, self.work.is_listing) = (false, false);
        match answers.0 {
            Outcome::Changes(changes) if changes.is_empty() => {}
            Outcome::Changes(changes) => {
                self.disk.forget(&changes);
                self.read_hosts();
                let is_changed = |origin: &Origin| changes.contains(origin.file());
                let loaded =
                    self.by_origin.iter().filter(|&(origin, &source)| is_changed(origin) && !self.is_open(source));
                for source in Vec::from_iter(loaded.map(|(_, &source)| source)) {
                    self.reload(source);
                }
            }
            Outcome::Plans(plans) => {
                for (source, plan) in self.take_asked().into_iter().zip(plans) {
                    if let Some(source) = source {
                        self.carry_out(source, &plan);
                    }
                }
            }
            Outcome::Shaders(shaders) => self.work.unloaded = shaders,
        }
    }

    /// Has the next job find out what has changed on the disk.
    pub fn look_again(&mut self) {
        self.work.must_look |= !self.disk.is_unread();
    }

    /// A test, for any thread, of whether [`Self::look_again`] would find anything.
    pub fn change_detector(&self) -> Option<impl FnOnce() -> bool + Send + use<>> {
        let disk = self.disk.clone();
        let has_strings = self.hosts.values().any(|host| !host.shaders.is_empty());
        (has_strings || self.entries.values().any(|entry| !entry.stands_alone()))
            .then_some(move || !disk.changes().is_empty())
    }

    pub fn has_sought_contexts(&self, source: Source) -> bool {
        self.entries[&source].lacks_names
    }

    pub fn has_sought_users(&self, source: Source) -> bool {
        self.entries[&source].has_spare_names
    }

    /// For a source with [spare names](crate::is_spare_name): looks for a shader that imports or includes it.
    pub fn seek_users(&mut self, source: Source) {
        if self.entries.get_mut(&source).is_some_and(|entry| !mem::replace(&mut entry.has_spare_names, true)) {
            self.queue(source);
        }
    }

    /// For a source whose diagnostics [call for it](crate::Hosting::calls_for_context): looks for what it is joined to.
    pub fn seek_contexts(&mut self, source: Source) {
        if self.entries.get_mut(&source).is_some_and(|entry| !mem::replace(&mut entry.lacks_names, true)) {
            self.queue(source);
        }
    }

    /// For completion: looks for what a source could import, unless it is plain WGSL, which can import nothing.
    pub fn seek_catalog(&mut self, source: Source) {
        let (text, entry) = (self.workspace.text(source), &self.entries[&source]);
        let is_wesl = entry.origin.as_ref().is_some_and(|origin| has_extension(origin.path(), &["wesl"]));
        let has_dialect =
            is_wesl || !entry.requests.is_empty() || text.contains("#import") || text.contains("#include");
        if has_dialect && !mem::replace(&mut self.entry(source).wants_catalog, true) {
            self.queue(source);
        }
    }

    /// For a search: once there is no work left, [`Self::sources`] has every shader of the project.
    pub fn load_all(&mut self) {
        self.look_again();
        self.work.must_list = true;
    }

    /// All that are loaded.
    pub fn sources(&self) -> Vec<Source> {
        self.entries.keys().copied().collect()
    }

    /// Makes a source ready to be read along with others, if it is still loaded.
    pub fn prepare(&mut self, source: Source) {
        if self.entries.contains_key(&source) {
            self.workspace.analyze(source);
        }
    }

    /// The sources that may be parts of a larger text, and whose contexts have not been sought. Modules never are.
    pub fn possible_parts(&self) -> FxHashSet<Source> {
        let imports =
            |source| self.workspace.links(source).answers.values().any(|link| matches!(link, Link::Module(_)));
        self.entries.keys().copied().filter(|&source| !self.has_sought_contexts(source) && !imports(source)).collect()
    }

    /// Lets [`Self::drop_unneeded`] take what only a search needed.
    pub fn release_all(&mut self) {
        self.entries.values_mut().for_each(|entry| entry.is_kept = false);
    }

    pub(super) fn queue(&mut self, source: Source) {
        let entry = self.entry(source);
        if entry.stands_alone() {
            entry.stage = Stage::Linked;
            self.carry_out(source, &Plan::default());
        } else if mem::replace(&mut entry.stage, Stage::Queued) != Stage::Queued {
            self.work.queue.push_back(source);
        }
    }

    /// The last job's sources, with nothing for those that have changed since.
    fn take_asked(&mut self) -> Vec<Option<Source>> {
        let asked = mem::take(&mut self.work.asked);
        let finish = |source| {
            self.entries.get_mut(&source).filter(|entry| entry.stage == Stage::Asked)?.stage = Stage::Linked;
            Some(source)
        };
        asked.into_iter().map(finish).collect()
    }

    fn importer(&self, source: Source) -> Importer {
        let entry = &self.entries[&source];
        let unsaved = || self.roots.first().map(|root| root.join("untitled")).unwrap_or_default();
        let path = entry.origin.as_ref().map_or_else(unsaved, |origin| origin.path().to_owned());
        let text = self.workspace.text(source);
        Importer {
            alias: self.alias(source).cloned(),
            path,
            string: match entry.origin {
                Some(Origin::String(_, number)) => Some(number),
                _ => None,
            },
            config: entry.config.clone(),
            requests: entry.requests.clone(),
            has_directives: directive_lines(text).any(|line| line.starts_with("#import")),
            has_host_preludes: !entry.preludes.is_empty(),
            lacks_names: entry.lacks_names,
            has_spare_names: entry.has_spare_names,
            wants_catalog: entry.wants_catalog,
        }
    }

    fn carry_out(&mut self, source: Source, plan: &Plan) {
        // A file that cannot be read may declare anything.
        let mut link = |found: &Found| match found {
            Found::Module(origins) => match self.load_each(origins) {
                sources if sources.is_empty() => Link::External,
                sources => Link::Module(sources),
            },
            Found::Pasted(origin) => self.load(origin).map_or(Link::External, Link::Pasted),
            Found::Missing => Link::Missing,
            Found::External => Link::External,
        };
        let links = Links {
            answers: plan.answers.iter().map(|(request, found)| (request.clone(), link(found))).collect(),
            preludes: self.load_each(&[&plan.preludes[..], &self.entries[&source].preludes].concat()),
            contexts: self.load_each(&plan.contexts),
            is_open: plan.is_open,
            has_users: plan.has_users,
            catalog: Catalog {
                is_wesl: plan.offer.is_wesl,
                modules: plan
                    .offer
                    .modules
                    .iter()
                    .filter_map(|(path, it)| Some((path.clone(), self.load(it)?)))
                    .collect(),
                shared: plan.offer.shared.clone(),
                files: plan.offer.files.clone(),
            },
            keeps_block_scope: self.config(source).links_in_javascript,
        };
        self.set_usage(source, &plan.usage);
        if links != *self.workspace.links(source) {
            self.workspace.set_links(source, links);
            self.relinked.insert(source);
        }
    }

    fn load_each(&mut self, origins: &[Origin]) -> Vec<Source> {
        origins.iter().filter_map(|origin| self.load(origin)).collect()
    }
}
