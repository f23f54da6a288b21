//! A map, a fold and a sort that use threads only when there is enough work to pay for them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// Below this many items, starting threads costs more than it saves.
const WORTH_STARTING: usize = 96;
/// Below this many items, even waking the threads costs more than it saves.
const WORTH_WAKING: usize = 16;

/// The threads, or `None` if the system refuses them. The work is then done on the calling thread.
static POOL: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());
static VISITED: AtomicUsize = AtomicUsize::new(0);

pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    let counted = |numbered| work(count(numbered));
    let Some(pool) = pool_for(items.len()) else {
        return items.into_iter().enumerate().map(counted).collect();
    };
    // Allocated here, since memory that one thread has freed is of no use to another.
    let mut results = Vec::with_capacity(items.len());
    let numbered = items.into_par_iter().enumerate();
    pool.install(|| numbered.map(counted).collect_into_vec(&mut results));
    results
}

/// As [`map`], for items of which even two are worth a thread each.
pub fn map_heavy<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    let counted = |item| {
        VISITED.fetch_add(1, Ordering::Relaxed);
        work(item)
    };
    match (items.len() > 1).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.into_par_iter().with_max_len(1).map(counted).collect()),
        None => items.into_iter().map(counted).collect(),
    }
}

/// Gathers the items into a few partial sums with `add`, in order. How many there are depends on
/// the threads.
pub fn fold<T: Send, S: Default + Send>(
    items: Vec<T>,
    add: impl Fn(&mut S, T) + Sync + Send,
) -> Vec<S> {
    let counted = |mut sum, numbered| {
        add(&mut sum, count(numbered));
        sum
    };
    let Some(pool) = pool_for(items.len()) else {
        return vec![items.into_iter().enumerate().fold(S::default(), counted)];
    };
    let numbered = items.into_par_iter().enumerate();
    pool.install(|| numbered.fold(S::default, counted).collect())
}

/// Adds `more` to the end of `all`, with no copy if that is empty.
pub fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) {
    if all.is_empty() {
        *all = more;
    } else {
        all.append(&mut more);
    }
}

/// Counts progress in batches, so that the threads do not compete for the counter.
fn count<T>((index, item): (usize, T)) -> T {
    if index % 64 == 63 {
        VISITED.fetch_add(64, Ordering::Relaxed);
    }
    item
}

/// Sorts `items`. `order` must be total, or the result could depend on the number of threads.
pub fn sort<T: Send>(items: &mut [T], order: impl Fn(&T, &T) -> std::cmp::Ordering + Sync + Send) {
    match pool_for(items.len()) {
        Some(pool) => pool.install(|| items.par_sort_unstable_by(order)),
        None => items.sort_unstable_by(order),
    }
}

fn pool_for(items: usize) -> Option<&'static rayon::ThreadPool> {
    if items >= WORTH_STARTING {
        POOL.as_ref()
    } else if items >= WORTH_WAKING {
        LazyLock::get(&POOL)?.as_ref()
    } else {
        None
    }
}

/// Roughly how many files and folders have been worked on, for a progress line.
pub fn visited() -> usize {
    VISITED.load(Ordering::Relaxed)
}
