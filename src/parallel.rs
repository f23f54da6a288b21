//! A map and a sort that use threads only when there is enough work to pay for them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// Below this many items, starting threads costs more than it saves.
const WORTH_THREADS: usize = 96;

/// `None` where the system refuses threads; the work is then done in line.
static POOL: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());
static VISITED: AtomicUsize = AtomicUsize::new(0);

pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    let counted = |(index, item)| {
        // Counted in batches, or the threads would fight over the counter.
        if index % 64 == 63 {
            VISITED.fetch_add(64, Ordering::Relaxed);
        }
        work(item)
    };
    match pool_for(items.len()) {
        Some(pool) => pool.install(|| items.into_par_iter().enumerate().map(counted).collect()),
        None => items.into_iter().enumerate().map(counted).collect(),
    }
}

/// `order` must be total, or the result could depend on the number of threads.
pub fn sort<T: Send>(items: &mut [T], order: impl Fn(&T, &T) -> std::cmp::Ordering + Sync + Send) {
    match pool_for(items.len()) {
        Some(pool) => pool.install(|| items.par_sort_unstable_by(order)),
        None => items.sort_unstable_by(order),
    }
}

fn pool_for(items: usize) -> Option<&'static rayon::ThreadPool> {
    if items < WORTH_THREADS {
        return None;
    }
    POOL.as_ref()
}

/// Roughly how many files and folders have been worked on, for a progress line.
pub fn visited() -> usize {
    VISITED.load(Ordering::Relaxed)
}
