//! Spreads work on many tools over the cores.

use std::num::NonZero;
use std::thread;

/// For fewer tools than this, starting a thread takes longer than the work.
const TOOLS_WORTH_A_THREAD: usize = 200;

/// Splits `tools` among threads, runs `work` on each share, and joins the results in order.
pub fn in_shares<S: Sync, T: Send>(tools: &[S], work: impl Fn(&[S]) -> Vec<T> + Sync) -> Vec<T> {
    if tools.len() <= TOOLS_WORTH_A_THREAD {
        return work(tools);
    }
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let (size, work) = (tools.len().div_ceil(cores).max(TOOLS_WORTH_A_THREAD), &work);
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
