//! A model's API that gives scripted replies in order, and keeps what it was sent.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub struct Endpoint {
    /// The API's base.
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
}

#[derive(Clone, Debug)]
pub struct Received {
    pub path: String,
    pub headers: HashMap<String, String>,
    pub text: String,
    pub body: Value,
}

#[derive(Clone, Debug)]
pub struct Reply {
    status: u16,
    headers: String,
    body: String,
    /// The connection stays open after the body.
    stalls: bool,
}

impl Endpoint {
    /// Past the end of the script, it refuses every request.
    pub fn new(script: impl IntoIterator<Item = Reply>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = Self {
            url: format!("http://{}/v1", listener.local_addr().unwrap()),
            received: Arc::default(),
        };
        let (received, script) = (Arc::clone(&endpoint.received), Vec::from_iter(script));
        let replies = script
            .into_iter()
            .chain(std::iter::repeat(refusal(400, "the script has ended")));
        thread::spawn(move || {
            let mut stalled = Vec::new();
            for (stream, reply) in listener.incoming().zip(replies) {
                let mut stream = stream.unwrap();
                let request = read(&stream);
                received.lock().unwrap().push(request);
                let Reply {
                    status,
                    headers,
                    body,
                    stalls,
                } = reply;
                write!(
                    stream,
                    "HTTP/1.1 {status} X\r\nconnection: close\r\n{headers}\r\n{body}"
                )
                .ok();
                stalled.extend(stalls.then_some(stream));
            }
        });
        endpoint
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    pub fn wait_for(&self, requests: usize) {
        let deadline = Instant::now() + Duration::from_secs(90);
        while self.received().len() < requests {
            assert!(Instant::now() < deadline, "request {requests} never came");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

fn read(stream: &TcpStream) -> Received {
    let mut reader = BufReader::new(stream);
    let head = (&mut reader).lines().map(Result::unwrap);
    let head: Vec<_> = head.take_while(|line| !line.is_empty()).collect();
    let headers = head.iter().filter_map(|line| line.split_once(": "));
    let headers: HashMap<_, _> = headers
        .map(|(name, it)| (name.to_owned(), it.to_owned()))
        .collect();
    let mut text = String::new();
    let length = headers["content-length"].parse().unwrap();
    reader.take(length).read_to_string(&mut text).unwrap();
    Received {
        path: head[0].split(' ').nth(1).unwrap().to_owned(),
        body: serde_json::from_str(&text).unwrap(),
        headers,
        text,
    }
}

impl Reply {
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub fn stalling(self) -> Self {
        Self {
            stalls: true,
            ..self
        }
    }
}

pub fn document(status: u16, body: Value) -> Reply {
    Reply {
        status,
        headers: "content-type: application/json\r\n".into(),
        body: body.to_string(),
        stalls: false,
    }
}

pub fn refusal(status: u16, message: &str) -> Reply {
    document(status, json!({"error": {"message": message}}))
}

/// An event with a `type` is named after it, as Anthropic's are.
pub fn events(events: impl IntoIterator<Item = Value>) -> Reply {
    let written = |event: Value| match event["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {event}\n\n"),
        None => format!("data: {event}\n\n"),
    };
    Reply {
        status: 200,
        headers: "content-type: text/event-stream\r\n".into(),
        body: events.into_iter().map(written).collect(),
        stalls: false,
    }
}

pub fn delta(delta: Value) -> Value {
    json!({"choices": [{"index": 0, "delta": delta, "finish_reason": null}], "usage": null})
}

/// OpenAI's stream: these deltas, why it stopped, then 100 tokens in and 10 out.
pub fn chunks(deltas: impl IntoIterator<Item = Value>, finish: &str) -> Reply {
    let end = [
        json!({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}),
        json!({"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}),
    ];
    let mut reply = events(deltas.into_iter().map(delta).chain(end));
    reply.body += "data: [DONE]\n\n";
    reply
}

pub fn says(text: &str) -> Reply {
    chunks(
        text.split_inclusive(' ')
            .map(|word| json!({"content": word})),
        "stop",
    )
}

/// Each call is a name and its arguments, which come in two pieces.
pub fn calls(calls: &[(&str, &str)]) -> Reply {
    let pieces = calls.iter().enumerate().flat_map(|(index, (name, arguments))| {
        let (start, end) = arguments.split_at(arguments.len() / 2);
        [
            json!({"index": index, "id": format!("id{index}"), "function": {"name": name, "arguments": start}}),
            json!({"index": index, "function": {"arguments": end}}),
        ]
    });
    chunks(
        pieces.map(|piece| json!({"tool_calls": [piece]})),
        "tool_calls",
    )
}

pub fn grades(is_met: bool, reason: &str) -> Reply {
    says(&json!({"reason": reason, "pass": is_met}).to_string())
}
