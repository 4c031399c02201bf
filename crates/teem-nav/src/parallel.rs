//! Work on every core with the feature `threads`, and in turn without it. Results never differ.

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "threads")]
    return items.par_iter().map(work).collect();
    #[cfg(not(feature = "threads"))]
    items.iter().map(work).collect()
}

pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    return rayon::join(a, b);
    #[cfg(not(feature = "threads"))]
    (a(), b())
}
