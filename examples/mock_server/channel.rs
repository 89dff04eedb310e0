//! Where messages to the client go: stdout, or one HTTP response.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;

use crate::server::locked;

pub struct Channel(Option<Mutex<Response>>);

/// A body runs until the connection closes, so no length or chunking is needed.
struct Response {
    socket: TcpStream,
    status: Option<u16>,
    headers: Vec<(String, String)>,
    body: Body,
    /// An HTTP+SSE stream outlives each answer.
    lasting: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    NotBegun,
    Whole,
    Events,
}

impl Channel {
    pub fn stdout() -> Self {
        Self(None)
    }

    pub fn response(socket: TcpStream) -> Self {
        Self(Some(Mutex::new(Response {
            socket,
            status: None,
            headers: Vec::new(),
            body: Body::NotBegun,
            lasting: false,
        })))
    }

    /// The first status given stands, so that a script's wins over the usual one.
    pub fn status(&self, status: u16) {
        self.on_response(|response| {
            response.status.get_or_insert(status);
            Ok(())
        });
    }

    /// The first value given stands.
    pub fn header(&self, name: &str, value: &str) {
        self.on_response(|response| {
            response.header(name, value);
            Ok(())
        });
    }

    /// Sends a message that is not the answer.
    pub fn send(&self, text: &str) {
        match self.0 {
            None => self.bytes(format!("{text}\n").as_bytes()),
            Some(_) => self.event("message", text),
        }
    }

    pub fn answer(&self, text: &str) {
        match &self.0 {
            Some(response) if locked(response).body == Body::NotBegun => self.body(text),
            _ => self.send(text),
        }
    }

    pub fn body(&self, text: &str) {
        self.on_response(|response| {
            if !text.is_empty() {
                response.header("Content-Type", "application/json");
            }
            response.header("Content-Length", &text.len().to_string());
            response.begin(Body::Whole)?;
            response.socket.write_all(text.as_bytes())
        });
    }

    pub fn open_stream(&self) {
        self.on_response(|response| response.begin(Body::Events));
    }

    pub fn keep_open(&self) {
        self.on_response(|response| {
            response.lasting = true;
            response.begin(Body::Events)
        });
    }

    pub fn event(&self, name: &str, data: &str) {
        self.open_stream();
        self.bytes(format!("event: {name}\ndata: {data}\n\n").as_bytes());
    }

    pub fn bytes(&self, bytes: &[u8]) {
        if self.0.is_none() {
            let mut stdout = io::stdout().lock();
            if stdout.write_all(bytes).and(stdout.flush()).is_err() {
                std::process::exit(0);
            }
        }
        self.on_response(|response| {
            response.header("Content-Type", "application/json");
            response.begin(Body::Whole)?;
            response.socket.write_all(bytes)
        });
    }

    /// Ends the response to one request.
    pub fn finish(&self) {
        self.on_response(|response| match response.lasting {
            true => Ok(()),
            false => response.socket.shutdown(Shutdown::Both),
        });
    }

    /// A client that went away is no fault of the server's.
    fn on_response(&self, act: impl FnOnce(&mut Response) -> io::Result<()>) {
        if let Some(response) = &self.0 {
            act(&mut locked(response)).ok();
        }
    }
}

impl Response {
    fn header(&mut self, name: &str, value: &str) {
        let mut given = self.headers.iter();
        if !given.any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            self.headers.push((name.to_owned(), value.to_owned()));
        }
    }

    fn begin(&mut self, body: Body) -> io::Result<()> {
        if self.body != Body::NotBegun {
            return Ok(());
        }
        self.body = body;
        if body == Body::Events {
            self.header("Content-Type", "text/event-stream");
            self.header("X-Accel-Buffering", "no");
        }
        self.header("Connection", "close");
        let mut head = format!("HTTP/1.1 {} \r\n", self.status.unwrap_or(200));
        for (name, value) in &self.headers {
            head.push_str(&format!("{name}: {value}\r\n"));
        }
        head.push_str("\r\n");
        self.socket.write_all(head.as_bytes())
    }
}
