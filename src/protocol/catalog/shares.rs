//! Spreads work on many tools over the cores.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

/// For fewer tools than this, starting a thread takes longer than the work.
const TOOLS_WORTH_A_THREAD: usize = 200;

/// Splits `tools` among threads, runs `work` on each share, and joins the results in order.
pub fn in_shares<S: Sync, T: Send>(tools: &[S], work: impl Fn(&[S]) -> Vec<T> + Sync) -> Vec<T> {
    let threads = threads_for(tools.len());
    if threads == 1 {
        return work(tools);
    }
    let (size, work) = (tools.len().div_ceil(threads), &work);
    let (own, others) = tools.split_at(size);
    thread::scope(|scope| {
        let start = |share| {
            (
                share,
                thread::Builder::new().spawn_scoped(scope, move || work(share)),
            )
        };
        let workers: Vec<_> = others.chunks(size).map(start).collect();
        let mut results = work(own);
        for (share, worker) in workers {
            // If a thread could not start or panicked, its share is done on this one.
            let delivered = worker.ok().and_then(|worker| worker.join().ok());
            results.extend(delivered.unwrap_or_else(|| work(share)));
        }
        results
    })
}

/// Runs `work` on each of `jobs`. `tools` is the length of the list, all of which any job may read. A thread takes the
/// next job as soon as it is free, since the jobs are far from equal.
pub fn in_turns<J>(jobs: impl Iterator<Item = J> + Send, tools: usize, work: impl Fn(J) + Sync) {
    let jobs = Mutex::new(jobs);
    let take_turns = || {
        while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            work(job);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads_for(tools) {
            // If a thread cannot start, the others take its turns.
            let _ = thread::Builder::new().spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
}

fn threads_for(tools: usize) -> usize {
    match tools.div_ceil(TOOLS_WORTH_A_THREAD) {
        ..2 => 1,
        worth => worth.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}
