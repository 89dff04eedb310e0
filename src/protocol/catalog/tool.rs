use std::hash::{DefaultHasher, Hasher};
use std::sync::OnceLock;

use serde_json::Value;

use crate::protocol::json::Lookup;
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
            let mut spelled = Vec::with_capacity(1 << 10);
            spell_out(self.definition(), &mut spelled);
            let mut hasher = DefaultHasher::new();
            hasher.write(&spelled);
            hasher.finish()
        })
    }

    pub fn name(&self) -> Option<&str> {
        self.definition.member("name")?.as_str()
    }

    pub fn title(&self) -> Option<&str> {
        let own = self.definition.member("title").and_then(Value::as_str);
        own.or_else(|| {
            self.definition
                .member("annotations")?
                .member("title")?
                .as_str()
        })
    }

    pub fn description(&self) -> Option<&str> {
        self.definition.member("description")?.as_str()
    }

    pub fn input_schema(&self) -> Option<&Value> {
        self.definition.member("inputSchema")
    }

    pub fn output_schema(&self) -> Option<&Value> {
        self.definition.member("outputSchema")
    }

    /// The hint as stated. The protocol's defaults are not applied.
    pub fn hint(&self, hint: Hint) -> Option<bool> {
        let annotations = self.definition.member("annotations")?;
        annotations.member(hint.key())?.as_bool()
    }
}

impl PartialEq for Tool {
    /// The fingerprints make key order count, which comparing the JSON values alone would ignore.
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint() && self.definition == other.definition
    }
}

/// Writes bytes that tell `value` from any other. That is quicker than JSON, since nothing needs escaping: the marks
/// between texts are bytes that UTF-8 never has.
fn spell_out(value: &Value, bytes: &mut Vec<u8>) {
    let mark = match value {
        Value::Null => 0xf8,
        Value::Bool(flag) => 0xf9 + u8::from(*flag),
        Value::Number(number) => {
            bytes.extend_from_slice(number.as_str().as_bytes());
            0xfb
        }
        Value::String(text) => {
            bytes.extend_from_slice(text.as_bytes());
            0xfc
        }
        Value::Array(items) => {
            bytes.push(0xfd);
            items.iter().for_each(|item| spell_out(item, bytes));
            0xff
        }
        Value::Object(members) => {
            bytes.push(0xfe);
            for (name, member) in members {
                bytes.extend_from_slice(name.as_bytes());
                bytes.push(0xfc);
                spell_out(member, bytes);
            }
            0xff
        }
    };
    bytes.push(mark);
}
