//! Spreads numbered jobs over the cores, with the result that one core would give.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use relayc_logic::Cancel;

use crate::parallel;

/// Runs numbered jobs, and gives what they would if they were run in order, until one failed or their work together
/// passed `budget`. A job gives its result and its work. So does this, with fewer results than
/// `count` if the budget ran out. Each thread works on its own clone of `lockstep`.
///
/// Jobs are handed out in order, and none is dropped once begun, so those that have been run when
/// the threads stop always include the ones that count.
pub(crate) fn in_order<B: Clone + Sync, T: Send, E: Send>(
    lockstep: &B,
    cancel: &dyn Cancel,
    count: usize,
    budget: u64,
    job: impl Fn(&mut B, usize) -> (Result<T, E>, u64) + Sync,
) -> Result<(Vec<T>, u64), E> {
    let (next, spent, failed) = (AtomicUsize::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let worker = |_| {
        let (mut lockstep, mut done) = (lockstep.clone(), Vec::new());
        while spent.load(Relaxed) <= budget && !failed.load(Relaxed) && !cancel.is_cancelled() {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                break;
            }
            let (result, work) = job(&mut lockstep, index);
            spent.fetch_add(work, Relaxed);
            failed.fetch_or(result.is_err(), Relaxed);
            done.push((index, result, work));
        }
        done
    };
    // One job is not worth waking a thread for, and a small stage never has more.
    let mut done: Vec<_> = match count {
        0 | 1 => worker(0),
        _ => {
            let workers = (0..count.min(parallel::thread_count())).collect();
            parallel::map(workers, worker).into_iter().flatten().collect()
        }
    };
    done.sort_by_key(|&(index, ..)| index);

    let (mut results, mut spent) = (Vec::new(), 0);
    for (_, result, work) in done {
        if spent > budget {
            break;
        }
        results.push(result?);
        spent += work;
    }
    Ok((results, spent))
}
