//! Host files, from the editor's buffers or the disk, and the shaders in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderd_host::{Files, HostFile, Language, Member, Reader, Shader};
use shaderd_syntax::Text;

use super::{Origin, Resolver};
use crate::View;

/// The tokens of larger files take much memory, so only the last few are kept.
const MOST_KEPT_BYTES: u64 = 256 << 10;
const LARGE_FILES_KEPT: usize = 8;

/// The text of a host file that is open.
#[derive(Clone)]
pub(crate) struct HostBuffer {
    pub language: Language,
    pub text: Arc<Text>,
}

/// The shaders of one host file.
pub(crate) struct Reading {
    text: Arc<Text>,
    pub shaders: Vec<Shader>,
}

/// A string of a host file, ready to become a source.
pub(crate) struct Embedded {
    pub view: View,
    pub text: String,
    pub preludes: Vec<Origin>,
}

impl Files for Resolver {
    fn host(&self, path: &Path) -> Option<Arc<HostFile>> {
        if let Some(HostBuffer { language, text }) = self.focus.hosts.get(path) {
            let scan = || Arc::new(HostFile::new(path.to_owned(), text.to_string(), *language));
            return Some(self.scanned_buffers.get(path, scan));
        }
        let language = Language::of(path)?;
        let scan = || Some(Arc::new(HostFile::new(path.to_owned(), self.disk.read(path)?, language)));
        if self.disk.length(path) <= MOST_KEPT_BYTES {
            return self.disk.hosts.get(path, scan);
        }
        if let Some(file) = self.large_hosts.lock().iter().find(|file| file.path == path) {
            return Some(file.clone());
        }
        let (file, mut kept) = (scan()?, self.large_hosts.lock());
        kept.truncate(LARGE_FILES_KEPT - 1);
        kept.push_front(file.clone());
        Some(file)
    }

    fn exists(&self, path: &Path) -> bool {
        self.shader(path).is_some()
    }
}

impl Resolver {
    /// Nothing for a file that cannot be read.
    pub fn reading(&self, host: &Path) -> Option<Arc<Reading>> {
        self.readings.get(host, || {
            let text = match self.focus.hosts.get(host) {
                Some(buffer) => buffer.text.clone(),
                None => Arc::new(Text::new(self.disk.read(host)?)),
            };
            Some(Arc::new(Reading { text, shaders: Reader::new(self).shaders(host) }))
        })
    }

    pub fn embedded(&self, host: &Path, number: usize) -> Option<Embedded> {
        let reading = self.reading(host)?;
        let shader = match reading.shaders.binary_search_by_key(&number, |shader| shader.number) {
            Ok(index) => reading.shaders[index].clone(),
            Err(_) => Reader::new(self).shader(host, number)?,
        };
        // The file may have changed between two reads.
        reading.text.get(shader.range.clone())?;
        let (before, after) = shader.shape.wrapper();
        Some(Embedded {
            view: View::of_string(reading.text.clone(), &shader),
            text: [before, &shader.text, after].concat(),
            preludes: shader.preludes.iter().filter_map(|member| self.origin(member)).collect(),
        })
    }

    /// The shaders in a folder's host files, other than in those large enough to be bundles.
    pub(super) fn strings_in(&self, folder: &Path) -> Vec<Origin> {
        let is_written = |host: &&PathBuf| self.disk.length(host) <= MOST_KEPT_BYTES && self.may_hold_shaders(host);
        let listing = self.listing(folder);
        let readings = listing.hosts.iter().filter(is_written).filter_map(|host| Some((host, self.reading(host)?)));
        let strings = |(host, reading): (&PathBuf, Arc<Reading>)| {
            reading.shaders.iter().map(|shader| Origin::String(host.clone(), shader.number)).collect::<Vec<_>>()
        };
        readings.flat_map(strings).collect()
    }

    pub(super) fn may_hold_shaders(&self, host: &Path) -> bool {
        let on_disk = || Some(Language::of(host)?.may_hold_shaders(&self.disk.read(host)?));
        self.focus.hosts.contains_key(host) || self.disk.marked.get(host, || on_disk().unwrap_or(false))
    }

    pub(super) fn origin(&self, member: &Member) -> Option<Origin> {
        match member {
            Member::File(path) => self.shader(path),
            Member::String(host, number) => Some(Origin::String(PathBuf::clone(host), *number)),
        }
    }
}
