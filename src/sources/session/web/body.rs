//! Reading an HTTP body as it arrives, decompressed. reqwest could decompress it, but would then
//! remove `Content-Encoding` from the headers that the log shows.

use std::io::{self, Write};
use std::mem;

use flate2::write::{MultiGzDecoder, ZlibDecoder};

use super::HttpReply;
use crate::protocol::wire::framing::{Bounded, Piece};
use crate::protocol::wire::{Http, Misframing};

/// How far the reading of one body has come.
#[derive(Default)]
pub(in crate::sources::session) struct BodyReading {
    decoder: Option<Decoder>,
    /// Compressed bytes, and how many of them the decoder has taken.
    input: (Vec<u8>, usize),
    /// Bytes that were read ahead, and have yet to be handed out.
    peeked: Option<Vec<u8>>,
    /// The connection broke before the end that the head announced.
    pub was_cut: bool,
    /// What is wrong with the body as a whole, and so with each message in it.
    pub misframing: Option<Misframing>,
}

enum Decoder {
    Gzip(Box<MultiGzDecoder<Vec<u8>>>),
    Deflate(Box<ZlibDecoder<Vec<u8>>>),
}

impl BodyReading {
    pub fn new(head: &Http) -> Self {
        let encoding = head.header("content-encoding").unwrap_or_default();
        let mut reading = Self::default();
        match encoding.trim().to_ascii_lowercase().as_str() {
            "gzip" | "x-gzip" => {
                reading.decoder = Some(Decoder::Gzip(MultiGzDecoder::new(Vec::new()).into()));
            }
            "deflate" => {
                reading.decoder = Some(Decoder::Deflate(ZlibDecoder::new(Vec::new()).into()));
            }
            "" | "identity" => {}
            _ => reading.misframing = Some(Misframing::UnknownEncoding),
        }
        reading
    }

    /// The next bytes that the input gives. If it cannot be decoded, they are the input as it came.
    fn decode(&mut self) -> Option<Vec<u8>> {
        let (input, taken) = &mut self.input;
        while *taken < input.len() {
            match self.decoder.as_mut()?.step(&input[*taken..]) {
                Ok((0, output)) if output.is_empty() => *taken = input.len(),
                Ok((count, output)) if output.is_empty() => *taken += count,
                Ok((count, output)) => {
                    *taken += count;
                    return Some(output);
                }
                Err(_) => {
                    (self.decoder, self.misframing) = (None, Some(Misframing::WrongEncoding));
                    return Some(mem::take(input));
                }
            }
        }
        None
    }
}

impl Decoder {
    /// Decodes a few tens of kilobytes at most, however well the input is compressed.
    fn step(&mut self, input: &[u8]) -> io::Result<(usize, Vec<u8>)> {
        let writer: &mut dyn Write = match self {
            Self::Gzip(decoder) => decoder,
            Self::Deflate(decoder) => decoder,
        };
        let count = writer.write(input)?;
        writer.flush()?;
        let output = match self {
            Self::Gzip(decoder) => decoder.get_mut(),
            Self::Deflate(decoder) => decoder.get_mut(),
        };
        Ok((count, mem::take(output)))
    }
}

impl HttpReply {
    /// The next bytes of the body, or `None` at its end. Safe to use in `select!`.
    pub async fn chunk(&mut self) -> Option<Vec<u8>> {
        let reading = &mut self.reading;
        loop {
            if let Some(bytes) = reading.peeked.take().or_else(|| reading.decode()) {
                return Some(bytes);
            }
            match self.response.chunk().await {
                Ok(Some(bytes)) if reading.decoder.is_some() => reading.input = (bytes.into(), 0),
                Ok(bytes) => return bytes.map(Vec::from),
                Err(_) => {
                    reading.was_cut = true;
                    return None;
                }
            }
        }
    }

    /// Whether the body is to be read as events, by its content type or in spite of it.
    pub async fn holds_events(&mut self) -> bool {
        if self.reading.misframing.is_some() || !self.response.status().is_success() {
            return false;
        }
        if self.is_event_stream() {
            return true;
        }
        self.reading.peeked = self.chunk().await;
        let start = self.reading.peeked.as_deref().unwrap_or_default();
        let fields: [&[u8]; 5] = [b"data:", b"event:", b"id:", b"retry:", b": "];
        let is_event = fields.iter().any(|field| start.starts_with(field));
        if is_event {
            self.reading.misframing = Some(Misframing::EventsAsJson);
        }
        is_event
    }

    /// The whole body, or as much as came before the connection broke.
    pub async fn body(&mut self, limit: usize) -> Piece {
        let mut body = Bounded::new(limit);
        while let Some(chunk) = self.chunk().await {
            if let Some(too_large) = body.extend(&chunk) {
                return too_large;
            }
        }
        Piece::Whole(body.take().unwrap_or_default())
    }
}
