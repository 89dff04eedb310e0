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
    thread::scope(|scope| {
        let start = |share| {
            (
                share,
                thread::Builder::new().spawn_scoped(scope, move || work(share)),
            )
        };
        let workers: Vec<_> = tools.chunks(size).map(start).collect();
        // If a thread could not start or panicked, its share is done on this one.
        let finished = workers.into_iter().flat_map(|(share, worker)| {
            let delivered = worker.ok().and_then(|worker| worker.join().ok());
            delivered.unwrap_or_else(|| work(share))
        });
        finished.collect()
    })
}
