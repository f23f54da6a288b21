//! Order-preserving maps that use threads only when there is enough work to pay for them.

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
    match (items.len() >= WORTH_THREADS).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.into_par_iter().enumerate().map(counted).collect()),
        None => items.into_iter().enumerate().map(counted).collect(),
    }
}

/// Roughly how many files and folders have been worked on, for a progress line.
pub fn visited() -> usize {
    VISITED.load(Ordering::Relaxed)
}
