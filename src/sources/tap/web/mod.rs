//! Relays Streamable HTTP and HTTP+SSE from an address that we listen on to the server's own.

mod addresses;
mod bodies;
mod forward;
mod listening;

use std::convert::Infallible;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::sync::oneshot;
use url::Url;

use super::queue::CopyQueue;
use super::scribe::Scribe;
use super::signals::HeldSignals;
use crate::base::i18n::Message;
use crate::msg;
use forward::Forwarder;
pub use listening::ListenAddress;

/// Accepting fails while the process has no file to spare, and is tried again after this long.
const AFTER_A_REFUSAL: Duration = Duration::from_millis(50);

pub struct HttpRelay {
    listener: TcpListener,
    address: SocketAddr,
    forwarder: Arc<Forwarder>,
    held: HeldSignals,
}

impl HttpRelay {
    /// `word` puts into text the few replies that the tap gives by itself.
    pub fn bind(
        listen: &ListenAddress,
        server: Url,
        word: fn(&Message) -> String,
    ) -> Result<Self, Message> {
        let refused = |error: io::Error| listen.refusal(&error);
        let listener = listen.bind().map_err(refused)?;
        listener.set_nonblocking(true).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        if listening::leads_to(&server, address) {
            return Err(msg!("tap-listens-to-itself", address = address.to_string()));
        }
        Ok(Self {
            listener,
            address,
            forwarder: Arc::new(Forwarder::new(server, listen.clone(), address, word)?),
            held: HeldSignals::hold(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Relays until a signal comes, and gives its number.
    pub fn run(self, scribe: Scribe) -> io::Result<i32> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build()?;
        let (tell, signalled) = oneshot::channel();
        let held = self.held;
        thread::Builder::new().spawn(move || held.wait().map(|signal| tell.send(signal)))?;
        let queue = CopyQueue::default();
        let writing = scribe.start(&queue);
        let signal = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::select! {
                Ok(signal) = signalled => Ok(signal),
                never = accept(listener, self.forwarder, queue) => match never {},
            }
        });
        writing.finish();
        // A look-up of the server's name may still be running.
        runtime.shutdown_background();
        signal
    }
}

async fn accept(
    listener: tokio::net::TcpListener,
    forwarder: Arc<Forwarder>,
    queue: CopyQueue,
) -> Infallible {
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            tokio::time::sleep(AFTER_A_REFUSAL).await;
            continue;
        };
        // The error is ignored: without `TCP_NODELAY`, events would only be a little later.
        let _ = socket.set_nodelay(true);
        let (forwarder, queue) = (Arc::clone(&forwarder), queue.clone());
        let service = service_fn(move |request| {
            let (forwarder, queue) = (Arc::clone(&forwarder), queue.clone());
            async move { Ok::<_, Infallible>(forwarder.forward(request, queue).await) }
        });
        let mut http = http1::Builder::new();
        http.auto_date_header(false);
        tokio::spawn(http.serve_connection(TokioIo::new(socket), service));
    }
}
