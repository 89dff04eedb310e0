use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::sync::OnceLock;

use serde_json::Value;

use crate::protocol::json::{Parsed, Served};

/// One entry of `tools/list`, even a malformed one.
#[derive(Clone, Debug)]
pub struct Tool {
    definition: Parsed,
    /// Computed on first use, so that a long list reaches the screen sooner.
    fingerprint: OnceLock<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    ReadOnly,
    Destructive,
    Idempotent,
    OpenWorld,
}

impl Hint {
    pub const ALL: [Self; 4] = [
        Self::ReadOnly,
        Self::Destructive,
        Self::Idempotent,
        Self::OpenWorld,
    ];

    /// Its key in `annotations`.
    pub fn key(self) -> &'static str {
        match self {
            Self::ReadOnly => "readOnlyHint",
            Self::Destructive => "destructiveHint",
            Self::Idempotent => "idempotentHint",
            Self::OpenWorld => "openWorldHint",
        }
    }
}

impl Tool {
    pub fn new(definition: impl Into<Parsed>) -> Self {
        Self {
            definition: definition.into(),
            fingerprint: OnceLock::new(),
        }
    }

    pub fn served(&self) -> Served {
        self.definition.served()
    }

    /// The entry, with its members in served order.
    pub fn definition(&self) -> &Value {
        &self.definition
    }

    /// A hash of the definition, key order included, that is stable within one run. Every cache is keyed by it.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let mut hasher = HashWriter(DefaultHasher::new());
            // Neither a `Value` nor this writer can fail.
            let _ = serde_json::to_writer(&mut hasher, self.definition());
            hasher.0.finish()
        })
    }

    pub fn name(&self) -> Option<&str> {
        self.definition.get("name")?.as_str()
    }

    pub fn title(&self) -> Option<&str> {
        let own = self.definition.get("title").and_then(Value::as_str);
        own.or_else(|| self.definition.get("annotations")?.get("title")?.as_str())
    }

    pub fn description(&self) -> Option<&str> {
        self.definition.get("description")?.as_str()
    }

    pub fn input_schema(&self) -> Option<&Value> {
        self.definition.get("inputSchema")
    }

    pub fn output_schema(&self) -> Option<&Value> {
        self.definition.get("outputSchema")
    }

    /// The hint as stated. The protocol's defaults are not applied.
    pub fn hint(&self, hint: Hint) -> Option<bool> {
        let annotations = self.definition.get("annotations")?;
        annotations.get(hint.key())?.as_bool()
    }
}

impl PartialEq for Tool {
    /// The fingerprints make key order count, which comparing the JSON values alone would ignore.
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint() && self.definition == other.definition
    }
}

struct HashWriter(DefaultHasher);

impl io::Write for HashWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
