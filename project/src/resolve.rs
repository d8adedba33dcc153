//! What a shader's imports mean on disk. This works with paths alone, on any thread; each dialect has a file.

mod bundle;
mod cache;
mod catalog;
mod crates;
mod fragments;
mod hosts;
mod include;
mod includers;
mod joins;
mod lock;
mod needs;
mod npm;
mod oil;
mod wesl;

use std::collections::{BTreeMap, VecDeque};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use catalog::relative;
pub(crate) use hosts::HostBuffer;
use parking_lot::Mutex;
use rustc_hash::FxHashSet;
use shaderd_analysis::{Name, Request};
use shaderd_host::{HostFile, Join};

use crate::disk::Disk;
use crate::files::{has_extension, is_shader};
use crate::header::Header;
use crate::hosting::Usage;
use crate::listing::Listing;
use crate::manifest::{MANIFESTS, WESL_TOML};
use crate::memo::Memo;
use crate::{Config, SETTINGS_FILE};

/// Where a source's text comes from. Paths are real ones, so that one file is one source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Origin {
    File(PathBuf),
    /// A module in a `weslBundle.js`, at the path it would have if that file were a folder.
    Bundled(PathBuf),
    /// A string of a host file, by its number there.
    String(PathBuf, usize),
    /// What a host joins, which is never empty. It has no text of its own.
    Group(Vec<Origin>),
}

impl Origin {
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Bundled(path) | Self::String(path, _) => path,
            Self::Group(members) => members[0].path(),
        }
    }

    /// The file that holds it.
    pub fn file(&self) -> &Path {
        bundle::bundle_of(self.path()).unwrap_or(self.path())
    }
}

/// A [`shaderd_analysis::Link`] whose sources may not be loaded yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    Module(Vec<Origin>),
    Pasted(Origin),
    Missing,
    External,
}

impl Found {
    fn module(origin: Option<Origin>) -> Self {
        origin.map_or(Self::Missing, |origin| Self::Module(vec![origin]))
    }

    fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if self == Self::Missing { next() } else { self }
    }
}

/// What resolution needs to know of a source.
#[derive(Clone)]
pub(crate) struct Importer {
    /// A text that is no file has one in the first workspace folder.
    pub path: PathBuf,
    /// The path it was opened by, if that goes through a link.
    pub alias: Option<PathBuf>,
    /// Its number, if it is a string of the host file at `path`.
    pub string: Option<usize>,
    pub config: Arc<Config>,
    pub requests: Vec<Request>,
    /// Whether it has `#` directives, and so no WESL imports.
    pub has_directives: bool,
    /// Whether its host pastes other text into it.
    pub has_host_preludes: bool,
    /// Whether it has been seen to use a name that it does not declare.
    pub lacks_names: bool,
    /// Whether it has been seen to declare something that it does not use.
    pub has_spare_names: bool,
    pub wants_catalog: bool,
}

impl Importer {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn modules(&self) -> impl Iterator<Item = &[Name]> {
        self.requests.iter().filter_map(|request| match request {
            Request::Module(path) => Some(&path[..]),
            Request::Include(_) => None,
        })
    }
}

/// [`shaderd_analysis::Links`], before their sources are loaded.
#[derive(Default)]
pub(crate) struct Plan {
    pub answers: BTreeMap<Request, Found>,
    pub preludes: Vec<Origin>,
    pub contexts: Vec<Origin>,
    pub is_open: bool,
    pub has_users: bool,
    pub usage: Arc<Usage>,
    pub offer: catalog::Offer,
}

/// What the user has before them.
#[derive(Default)]
pub(crate) struct Focus {
    /// The opened folders.
    roots: Vec<PathBuf>,
    /// The folders of the shaders that are open, or to be checked.
    folders: Vec<PathBuf>,
    /// They win over the disk, and need not exist there.
    buffers: BTreeMap<PathBuf, Arc<Header>>,
    pub hosts: BTreeMap<PathBuf, HostBuffer>,
}

impl Focus {
    pub fn on_files<'a>(roots: Vec<PathBuf>, files: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut folders: Vec<_> = files.into_iter().filter_map(Path::parent).collect();
        folders.dedup();
        Self { roots, folders: folders.into_iter().map(Path::to_owned).collect(), ..Self::default() }
    }

    pub fn on_buffers(roots: Vec<PathBuf>, buffers: BTreeMap<PathBuf, Arc<Header>>) -> Self {
        let of_files = Self::on_files(roots, buffers.keys().map(PathBuf::as_path));
        Self { buffers, ..of_files }
    }
}

/// Its answers depend only on the disk and the focus, so it is replaced when either changes.
#[derive(Default)]
pub(crate) struct Resolver {
    disk: Arc<Disk>,
    focus: Focus,
    crates: Memo<Option<Arc<crates::Crate>>>,
    focused_crates: OnceLock<Vec<Arc<crates::Crate>>>,
    locks: Memo<Arc<lock::Lock>>,
    /// Keyed by the folder of the importing crate, joined with the name.
    found_crates: Memo<crates::Lookup>,
    indices: Memo<Arc<oil::Index>>,
    bundles: Memo<Arc<bundle::Bundle>>,
    scanned_buffers: Memo<Arc<HostFile>>,
    large_hosts: Mutex<VecDeque<Arc<HostFile>>>,
    readings: Memo<Option<Arc<hosts::Reading>>>,
    joins: Memo<Arc<[Join]>>,
    /// These three are by project folder.
    users: Memo<Arc<includers::Users>>,
    mentions: Memo<Arc<joins::Mentions>>,
    declared: Memo<Arc<FxHashSet<String>>>,
}

impl Resolver {
    pub fn new(disk: Arc<Disk>, focus: Focus) -> Self {
        Self { disk, focus, ..Self::default() }
    }

    /// The one place that decides the text of a source that is not open.
    pub fn text(&self, origin: &Origin) -> Option<String> {
        match origin {
            Origin::File(path) => self.disk.read(path),
            Origin::Bundled(path) => self.bundled_text(path),
            Origin::String(..) | Origin::Group(_) => Some(String::new()),
        }
    }

    /// The one place that decides what a source is joined with.
    pub fn plan(&self, importer: &Importer) -> Plan {
        let mut answers = self.answers(importer);
        if let Some(alias) = &importer.alias {
            for (request, found) in self.answers(&Importer { path: alias.clone(), ..importer.clone() }) {
                answers.entry(request).and_modify(|known| *known = known.clone().or_else(|| found));
            }
        }
        let preludes = importer.config.preludes.of(Some(&importer.path));
        let preludes = preludes.iter().filter_map(|path| self.shader(path)).collect();
        let mut plan = Plan { answers, preludes, ..Plan::default() };
        if importer.wants_catalog && importer.string.is_none() {
            plan.offer = self.offer(importer);
        }
        plan.has_users = importer.has_spare_names && importer.string.is_none() && self.has_users(importer);
        if importer.lacks_names {
            if importer.string.is_none() {
                plan.contexts = self.outermost_includers(importer);
            }
            self.add_joins(importer, &mut plan);
        }
        plan
    }

    fn answers(&self, importer: &Importer) -> BTreeMap<Request, Found> {
        let mut modules: BTreeMap<_, _> = importer.modules().map(|path| (path, Found::Missing)).collect();
        if !importer.has_directives {
            self.find_wesl_modules(importer, &mut modules);
        }
        // A qualified path needs no import in either dialect.
        if importer.has_directives || !has_extension(&importer.path, &["wesl"]) {
            self.find_oil_modules(importer, &mut modules);
        }
        let answer = |request: &Request| match request {
            Request::Module(path) => modules[&path[..]].clone(),
            Request::Include(path) => self.find_include(importer, path),
        };
        importer.requests.iter().map(|request| (request.clone(), answer(request))).collect()
    }

    /// Every shader of the opened folders, and of the projects of the open files.
    pub fn project_shaders(&self) -> Vec<Origin> {
        let folders = self.focus.folders.iter().filter(|folder| !is_dependency(folder));
        let mut projects: Vec<_> = folders.map(|folder| self.project_folder(folder)).collect();
        projects.extend(self.focus.roots.iter().map(PathBuf::as_path));
        projects.sort();
        projects.dedup();
        let files = projects.iter().flat_map(|folder| self.shaders_in(folder)).filter_map(|path| self.shader(&path));
        files.chain(projects.iter().flat_map(|folder| self.strings_in(folder))).collect()
    }

    /// Nothing unless the path leads to a regular shader file, or to an open buffer.
    fn shader(&self, path: &Path) -> Option<Origin> {
        let is_file = self.disk.is_file(path);
        let may_be_unsaved = || self.focus.buffers.keys().any(|open| open.file_name() == path.file_name());
        let real = (is_file || may_be_unsaved()).then(|| self.disk.real_path(path))?;
        (is_shader(&real) && (is_file || self.focus.buffers.contains_key(&real))).then_some(Origin::File(real))
    }

    fn header(&self, path: &Path) -> Arc<Header> {
        self.focus.buffers.get(path).cloned().unwrap_or_else(|| self.disk.header(path))
    }

    /// Walks the folder the first time.
    fn listing(&self, folder: &Path) -> Arc<Listing> {
        self.disk.listing(folder, is_dependency(folder))
    }

    /// Those of the listing, and the open ones that it lacks.
    fn shaders_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut shaders = self.listing(folder).shaders.clone();
        let is_unlisted = |path: &&PathBuf| path.starts_with(folder) && shaders.binary_search(path).is_err();
        let unlisted: Vec<_> = self.focus.buffers.keys().filter(is_unlisted).cloned().collect();
        shaders.extend(unlisted);
        shaders
    }

    /// The nearest folder with a manifest.
    fn package_folder<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        let names = || MANIFESTS.iter().map(|&(name, _)| name).chain([WESL_TOML]);
        folder.ancestors().find(|folder| names().any(|name| self.disk.is_file(&folder.join(name))))
    }

    /// Where the files that belong with those of a folder are looked for first.
    fn project_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        let marked = || {
            let has = |path: PathBuf| self.disk.is_file(&path) || self.disk.is_folder(&path);
            // A repository of the home folder holds settings, and no project.
            let mut candidates = folder.ancestors().take_while(|above| Some(*above) != std::env::home_dir().as_deref());
            candidates.find(|above| [SETTINGS_FILE, ".git"].iter().any(|mark| has(above.join(mark))))
        };
        let root = || folder.ancestors().filter(|above| self.focus.roots.iter().any(|root| root == above)).last();
        self.package_folder(folder).or_else(root).or_else(marked).unwrap_or(folder)
    }

    /// A folder and those above it, up to that of its package if it is in one.
    fn folders_up<'a>(&self, folder: &'a Path) -> Vec<&'a Path> {
        let package = self.package_folder(folder);
        iter::successors(Some(folder), |&folder| folder.parent().filter(|_| Some(folder) != package)).collect()
    }
}

/// Whether a package manager put the file there, so that it is not the user's to change.
pub fn is_dependency(path: &Path) -> bool {
    cache::is_in_cache(path) || path.iter().any(|part| part == npm::NODE_MODULES)
}

/// How many folders must be left to get from one path to the other.
fn distance(from: &Path, to: &Path) -> usize {
    from.iter().count() - from.iter().zip(to).take_while(|(a, b)| a == b).count()
}

/// The string literal that a text starts with, if it has no escapes.
fn leading_string(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('"')?.split('"').next()
}
