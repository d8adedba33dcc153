//! The file system, as resolution has seen it. Everything read here is stamped, so any change to it can be noticed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashSet;
use serde_json::Value;
use shaderd_host::HostFile;

use crate::files::{Contents, read};
use crate::header::Header;
use crate::listing::Listing;
use crate::memo::Memo;

/// Two writes this close together may leave the same modification time.
const CLOCK_TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(crate) struct Disk {
    stamps: Memo<Option<Stamp>>,
    real_paths: Memo<PathBuf>,
    children: Memo<Arc<[PathBuf]>>,
    texts: Memo<Option<Arc<str>>>,
    documents: Memo<Arc<Value>>,
    headers: Memo<Arc<Header>>,
    listings: Memo<Arc<Listing>>,
    pub hosts: Memo<Option<Arc<HostFile>>>,
    /// Whether a host file may hold shaders.
    pub marked: Memo<bool>,
    /// The files that a host file names.
    pub mentions: Memo<Arc<FxHashSet<String>>>,
    /// What the shaders in a file declare.
    pub declared: Memo<Arc<[String]>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    kind: fs::FileType,
    length: u64,
    /// Nothing if it is too recent to tell the next change by.
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let is_settled = |time: &SystemTime| time.elapsed().unwrap_or_else(|ahead| ahead.duration()) > CLOCK_TICK;
        Some(Self {
            kind: metadata.file_type(),
            length: metadata.len(),
            modified: metadata.modified().ok().filter(is_settled),
        })
    }
}

impl Disk {
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.stamps.get(path, || Stamp::of(path))
    }

    /// A regular file, or a link to one.
    pub fn is_file(&self, path: &Path) -> bool {
        self.stamp(path).is_some_and(|stamp| stamp.kind.is_file())
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.stamp(path).is_some_and(|stamp| stamp.kind.is_dir())
    }

    pub fn length(&self, path: &Path) -> u64 {
        self.stamp(path).map_or(0, |stamp| stamp.length)
    }

    pub fn real_path(&self, path: &Path) -> PathBuf {
        self.real_paths.get(path, || match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if !path.is_symlink() => self.real_path(folder).join(name),
            _ => real_path(path),
        })
    }

    /// In order of their names.
    pub fn children(&self, folder: &Path) -> Arc<[PathBuf]> {
        self.stamp(folder);
        self.children.get(folder, || {
            let mut children: Vec<_> =
                fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
            children.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            children.into()
        })
    }

    /// Reads a regular file anew. Bytes that are not UTF-8 are replaced, since checking that file reports them.
    pub fn read(&self, path: &Path) -> Option<String> {
        match self.is_file(path).then(|| read(path))?.ok()? {
            Contents::Text(text) => Some(text),
            Contents::Refused(text, _) => (!text.is_empty()).then(|| text.to_string()),
        }
    }

    /// For a file that is read many times.
    pub fn text(&self, path: &Path) -> Option<Arc<str>> {
        self.texts.get(path, || self.read(path).map(Arc::from))
    }

    /// A TOML or JSON file. Null if it is missing or broken.
    pub fn document(&self, path: &Path) -> Arc<Value> {
        let parse = |text: String| match path.extension().is_some_and(|extension| extension == "json") {
            true => serde_json::from_str(text.trim_start_matches('\u{feff}')).ok(),
            false => toml::from_str(&text).ok(),
        };
        self.documents.get(path, || Arc::new(self.read(path).and_then(parse).unwrap_or_default()))
    }

    pub fn header(&self, path: &Path) -> Arc<Header> {
        self.headers.get(path, || Arc::new(Header::of(&self.read(path).unwrap_or_default())))
    }

    pub fn listing(&self, folder: &Path, is_dependency: bool) -> Arc<Listing> {
        self.listings.get(folder, || {
            let listing = Listing::of(folder, is_dependency);
            listing.folders.iter().for_each(|folder| _ = self.stamp(folder));
            Arc::new(listing)
        })
    }

    pub fn is_unread(&self) -> bool {
        self.stamps.is_empty()
    }

    /// The paths that are no longer as they were seen.
    pub fn changes(&self) -> FxHashSet<PathBuf> {
        let differs = |(path, stamp): &(PathBuf, Option<Stamp>)| {
            stamp.is_some_and(|stamp| stamp.modified.is_none()) || *stamp != Stamp::of(path)
        };
        self.stamps.entries().into_iter().filter(differs).map(|(path, _)| path).collect()
    }

    pub fn forget(&self, changes: &FxHashSet<PathBuf>) {
        self.stamps.retain(|path, _| !changes.contains(path));
        self.real_paths.retain(|_, _| false);
        self.children.retain(|path, _| !changes.contains(path));
        self.texts.retain(|path, _| !changes.contains(path));
        self.documents.retain(|path, _| !changes.contains(path));
        self.headers.retain(|path, _| !changes.contains(path));
        self.hosts.retain(|path, _| !changes.contains(path));
        self.marked.retain(|path, _| !changes.contains(path));
        self.mentions.retain(|path, _| !changes.contains(path));
        self.declared.retain(|path, _| !changes.contains(path));
        self.listings.retain(|_, listing| !listing.folders.iter().any(|folder| changes.contains(folder)));
    }
}

/// The one path of a file, without links or `..`. Its end need not exist.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real_path(folder).join(name),
        _ => path.to_owned(),
    })
}
