//! Values that are stored once behind a `Copy` handle, which is read without a database.
//!
//! A handle is good while the workspace that it came from lives, and must not be given to a later one. Each workspace
//! holds an [`Epoch`], and each entry is stamped with the newest epoch whenever it is interned. So an entry stamped
//! before the oldest living epoch belongs to no workspace, and [`free_unused`] takes it. Its handles panic from then on.

use std::fmt::{self, Debug, Formatter};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{Mutex, RwLock};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::conditions::SetFlags;
use crate::types::{ArrayType, OverrideCount, PointerType, StructType};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Interned<T> {
    place: Place,
    value: PhantomData<T>,
}

impl<T: Clone> Copy for Interned<T> {}

/// A slot is used again under its next generation, so that no old handle equals or reads the new value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    slot: u32,
    generation: NonZeroU32,
}

impl<T: Internable> Interned<T> {
    pub(crate) fn new(value: T) -> Self {
        Self::stamped(value, NEWEST.load(Ordering::Relaxed))
    }

    /// For a value that a static holds. It must hold no handle itself.
    pub(crate) fn permanent(value: T) -> Self {
        Self::stamped(value, u64::MAX)
    }

    fn stamped(value: T, epoch: u64) -> Self {
        let Table { slots, shards } = T::table();
        // A map tells its keys apart by the lowest and the highest bits.
        let Shard { entries, free } = &mut *shards[(FxBuildHasher.hash_one(&value) >> 32) as usize % SHARDS].lock();
        let (place, stamp) = entries.entry(value).or_insert_with_key(|value| {
            let fresh = || Place { slot: slots.push(RwLock::new(None)) as u32, generation: NonZeroU32::MIN };
            let place = free.pop().unwrap_or_else(fresh);
            *slots[place.slot as usize].write() = Some((place.generation, value.clone()));
            (place, epoch)
        });
        *stamp = epoch.max(*stamp);
        Self { place: *place, value: PhantomData }
    }

    pub fn get(self) -> T {
        match &*T::table().slots[self.place.slot as usize].read() {
            Some((generation, value)) if *generation == self.place.generation => value.clone(),
            _ => panic!("an interned value was read after its workspace was dropped"),
        }
    }
}

impl<T: Internable + Debug> Debug for Interned<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Each read clones the value, so a large one is in an `Arc`.
pub trait Internable: Clone + Eq + Hash + 'static {
    fn table() -> &'static Table<Self>;
}

const SHARDS: usize = 32;

/// No lock covers all of it, so threads seldom wait for each other.
pub struct Table<T> {
    slots: boxcar::Vec<RwLock<Option<(NonZeroU32, T)>>>,
    shards: [Mutex<Shard<T>>; SHARDS],
}

struct Shard<T> {
    /// With the stamp of each.
    entries: FxHashMap<T, (Place, u64)>,
    free: Vec<Place>,
}

impl<T> Table<T> {
    const fn new() -> Self {
        let shards =
            [const { Mutex::new(Shard { entries: FxHashMap::with_hasher(FxBuildHasher), free: Vec::new() }) }; SHARDS];
        Self { slots: boxcar::Vec::new(), shards }
    }

    fn free_before(&self, epoch: u64) {
        for shard in &self.shards {
            let Shard { entries, free } = &mut *shard.lock();
            for (_, (place, _)) in entries.extract_if(|_, (_, stamp)| *stamp < epoch) {
                *self.slots[place.slot as usize].write() = None;
                free.extend(place.generation.checked_add(1).map(|generation| Place { generation, ..place }));
            }
        }
    }
}

macro_rules! tables {
    ($($value:ty),*) => {
        $(impl Internable for $value {
            fn table() -> &'static Table<Self> {
                static TABLE: Table<$value> = Table::new();
                &TABLE
            }
        })*

        /// Frees the types and configurations that only dropped workspaces have used.
        pub fn free_unused() {
            let oldest = Epoch::oldest();
            $(<$value>::table().free_before(oldest);)*
        }
    };
}

tables!(ArrayType, PointerType, Arc<StructType>, OverrideCount, SetFlags);

static NEWEST: AtomicU64 = AtomicU64::new(0);
/// In order. `NEWEST` changes only under this lock.
static LIVING: Mutex<Vec<u64>> = Mutex::new(Vec::new());

/// Keeps all that is interned from now on, until it is dropped.
pub(crate) struct Epoch(u64);

impl Epoch {
    /// The next one, if none is living.
    fn oldest() -> u64 {
        let living = LIVING.lock();
        living.first().copied().unwrap_or(NEWEST.load(Ordering::Relaxed) + 1)
    }
}

impl Default for Epoch {
    fn default() -> Self {
        let mut living = LIVING.lock();
        let epoch = NEWEST.fetch_add(1, Ordering::Relaxed) + 1;
        living.push(epoch);
        Self(epoch)
    }
}

impl Drop for Epoch {
    fn drop(&mut self) {
        LIVING.lock().retain(|&epoch| epoch != self.0);
    }
}
