//! The one place where work is spread over threads. Without the `threads` feature, it is not.

/// How many jobs can run at once.
pub fn thread_count() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Runs a job on each item, side by side if there are threads, and gives the results in order.
pub fn map<T: Send, R: Send>(items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "threads")]
    {
        use std::sync::Mutex;

        // One copy of rayon's machinery serves every caller, which keeps the build short.
        fn for_each(count: usize, job: &(dyn Fn(usize) + Sync)) {
            use rayon::prelude::*;
            (0..count).into_par_iter().with_max_len(1).for_each(job);
        }
        let slots: Vec<_> = items.into_iter().map(|it| Mutex::new((Some(it), None))).collect();
        for_each(slots.len(), &|index| {
            let (item, result) = &mut *slots[index].lock().expect("one job has each slot");
            *result = item.take().map(&job);
        });
        slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
    }
    #[cfg(not(feature = "threads"))]
    items.into_iter().map(job).collect()
}

/// Runs two jobs, side by side if there are threads.
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    return rayon::join(first, second);
    #[cfg(not(feature = "threads"))]
    (first(), second())
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_come_in_the_order_of_the_items() {
        assert!(super::map((0..100).collect(), |it| 2 * it).into_iter().eq((0..200).step_by(2)));
    }
}
