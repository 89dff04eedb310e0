//! The signals that ask the program to end.

/// Listens from this call on; the future gives the signal's number.
#[cfg(unix)]
pub fn ending() -> impl Future<Output = u8> {
    use tokio::signal::unix::{SignalKind, signal};

    let kinds = [
        SignalKind::hangup(),
        SignalKind::interrupt(),
        SignalKind::quit(),
        SignalKind::terminate(),
    ];
    let mut listeners: Vec<_> = kinds
        .into_iter()
        .filter_map(|kind| Some((kind, signal(kind).ok()?)))
        .collect();
    std::future::poll_fn(move |context| {
        for (kind, listener) in &mut listeners {
            if listener.poll_recv(context).is_ready() {
                return u8::try_from(kind.as_raw_value()).unwrap_or_default().into();
            }
        }
        std::task::Poll::Pending
    })
}

#[cfg(not(unix))]
pub async fn ending() -> u8 {
    const INTERRUPT: u8 = 2;
    match tokio::signal::ctrl_c().await {
        Ok(()) => INTERRUPT,
        Err(_) => std::future::pending().await,
    }
}
