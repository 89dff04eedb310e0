//! The few places where a server names its own address, which must lead back through the tap.

use bytes::Bytes;
use serde_json::Value;
use url::{Position, Url};

use crate::pattern;

/// How many bytes may be held back. An `endpoint` event comes first, and is shorter than this.
const LONGEST_HELD: usize = 8 << 10;

/// The server's origin, and the tap's as one client spells it.
#[derive(Clone)]
pub(super) struct Origins {
    pub server: url::Origin,
    pub tap: String,
}

impl Origins {
    /// Rewrites an address of the server to lead through the tap. `None` for a relative or a foreign address.
    pub fn through_tap(&self, address: &str) -> Option<String> {
        let url = Url::parse(address).ok();
        let url = url.filter(|url| url.origin() == self.server)?;
        Some(format!("{}{}", self.tap, &url[Position::BeforePath..]))
    }

    /// The challenge with its `resource_metadata` on the tap, and that document's path.
    pub fn in_challenge(&self, challenge: &str) -> Option<(String, String)> {
        let found = pattern!(r#"resource_metadata *= *"?([^", ]+)"#).captures(challenge)?;
        let address = found.get(1)?;
        let mut changed = challenge.to_owned();
        changed.replace_range(address.range(), &self.through_tap(address.as_str())?);
        Some((
            changed,
            Url::parse(address.as_str()).ok()?.path().to_owned(),
        ))
    }

    /// Points the metadata's `resource` at the tap, since a client refuses any but the address that it was given.
    pub fn in_metadata(&self, document: &[u8]) -> Option<Vec<u8>> {
        let mut document: Value = serde_json::from_slice(document).ok()?;
        let resource = document.get_mut("resource")?;
        *resource = self.through_tap(resource.as_str()?)?.into();
        serde_json::to_vec(&document).ok()
    }
}

/// Turns an absolute `endpoint` event towards the tap. It holds back no more than a half line, and
/// nothing once the stream's first data has passed.
pub(super) struct EndpointEvent {
    /// `None` once there is nothing left to look for.
    origins: Option<Origins>,
    held: Vec<u8>,
}

impl EndpointEvent {
    pub fn new(origins: Option<Origins>) -> Self {
        Self {
            origins,
            held: Vec::new(),
        }
    }

    pub fn pass(&mut self, chunk: Bytes) -> Bytes {
        let Some(origins) = self.origins.clone() else {
            return chunk;
        };
        self.held.extend_from_slice(&chunk);
        let mut passed = Vec::new();
        while let Some(end) = memchr::memchr2(b'\n', b'\r', &self.held)
            && self.origins.is_some()
        {
            let line = str::from_utf8(&self.held[..end]).unwrap_or_default();
            let data = line.strip_prefix("data:");
            match data.and_then(|data| origins.through_tap(data.trim())) {
                Some(address) => passed.extend(format!("data: {address}").bytes()),
                None => passed.extend(&self.held[..end]),
            }
            self.origins.take_if(|_| data.is_some());
            passed.push(self.held[end]);
            self.held.drain(..=end);
        }
        if self.origins.is_none() || self.held.len() > LONGEST_HELD {
            passed.extend(self.rest());
        }
        passed.into()
    }

    pub fn rest(&mut self) -> Bytes {
        self.origins = None;
        std::mem::take(&mut self.held).into()
    }
}
