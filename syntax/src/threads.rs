//! Threads with stacks that hold any tree.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Builder};

use crate::STACK_SIZE;

/// Analysis runs only on such threads.
pub fn large_stack() -> Builder {
    Builder::new().stack_size(STACK_SIZE)
}

/// Shared by the whole process, so that work within work starts no more threads than there are cores.
static SPARE_CORES: LazyLock<AtomicUsize> = LazyLock::new(|| {
    /// Each stack takes address space, which may be limited.
    const MOST: usize = 8;
    AtomicUsize::new(thread::available_parallelism().map_or(1, usize::from).min(MOST) - 1)
});

struct Core;

impl Core {
    fn claim() -> Option<Self> {
        SPARE_CORES.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).ok().map(|_| Self)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        SPARE_CORES.fetch_add(1, Relaxed);
    }
}

/// Maps `items` with `work` on this thread, and with what `fork` makes on each spare core. The results keep their order.
/// If one thread unwinds, the others stop after their current item.
pub fn in_parallel<'a, T: Sync, R: Send, F: FnMut(&'a T) -> R + Send>(
    items: &'a [T],
    mut work: impl FnMut(&'a T) -> R,
    fork: impl Fn() -> F,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = |work: &mut dyn FnMut(&'a T) -> R| {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let results = indices.map_while(|index| Some((index, work(items.get(index)?))));
        catch_unwind(AssertUnwindSafe(|| results.collect::<Vec<_>>())).inspect_err(|_| next.store(items.len(), Relaxed))
    };
    let shares = thread::scope(|scope| {
        let start = |_| {
            let (core, mut work) = (Core::claim()?, fork());
            let help = move || {
                let _held = core;
                take(&mut work)
            };
            large_stack().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = (1..items.len()).map_while(start).collect();
        let own = take(&mut work);
        [own].into_iter().chain(helpers.into_iter().map(|helper| helper.join().flatten())).collect::<Vec<_>>()
    });
    let shares = shares.into_iter().flat_map(|share| share.unwrap_or_else(|panic| resume_unwind(panic)));
    let mut results: Vec<_> = shares.collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
