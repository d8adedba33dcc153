//! Results by path, shared between threads.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// Each is computed once. A thread that needs one meanwhile waits for that one alone. The keys are plain bytes,
/// since hashing a path takes it apart.
pub(crate) struct Memo<T>(Mutex<FxHashMap<OsString, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self, path: &Path, compute: impl FnOnce() -> T) -> T {
        let known = self.0.lock().get(path.as_os_str()).cloned();
        known.unwrap_or_else(|| self.0.lock().entry(path.into()).or_default().clone()).get_or_init(compute).clone()
    }

    pub fn retain(&self, keep: impl Fn(&Path, &T) -> bool) {
        self.0.lock().retain(|path, cell| cell.get().is_none_or(|value| keep(path.as_ref(), value)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    pub fn entries(&self) -> Vec<(PathBuf, T)> {
        self.0.lock().iter().filter_map(|(path, cell)| Some((path.into(), cell.get()?.clone()))).collect()
    }
}
