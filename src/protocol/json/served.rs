use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Json, Node};

/// The name under which `serde_json` reads and writes text untouched. Its own `RawValue` cannot be
/// used for this, since it refuses any text that has a member of that name.
const RAW: &str = "$serde_json::private::RawValue";

/// JSON as a server wrote it. Clones and parts share one text.
#[derive(Clone)]
pub struct Served {
    whole: Arc<String>,
    part: Range<usize>,
}

impl Served {
    /// Serializes one of our documents. Any served text in it stays as it is.
    pub fn of(document: &impl Serialize) -> serde_json::Result<Self> {
        serde_json::to_string(document).map(Self::of_valid)
    }

    pub fn json(&self) -> Json<'_> {
        Json(&self.whole[self.part.clone()])
    }

    pub fn to_value(&self) -> Value {
        self.json().to_value()
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.json().get(key).map(|member| self.share(member))
    }

    /// `part` as a text of its own, with no copy if it was found in [`Self::json`].
    pub fn share(&self, part: Json) -> Self {
        let start = (part.0.as_ptr().addr()).wrapping_sub(self.whole.as_ptr().addr());
        match self.part.contains(&start) {
            true => Self {
                whole: Arc::clone(&self.whole),
                part: start..start + part.0.len(),
            },
            false => part.into(),
        }
    }

    fn of_valid(text: String) -> Self {
        Self {
            part: 0..text.len(),
            whole: Arc::new(text),
        }
    }
}

impl From<Json<'_>> for Served {
    fn from(json: Json) -> Self {
        Self::of_valid(json.0.to_owned())
    }
}

impl From<&Value> for Served {
    fn from(value: &Value) -> Self {
        Self::of_valid(value.to_string())
    }
}

impl From<Value> for Served {
    fn from(value: Value) -> Self {
        Self::from(&value)
    }
}

impl Default for Served {
    fn default() -> Self {
        Value::Null.into()
    }
}

/// Spaces between tokens do not count.
impl PartialEq for Served {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json() || self.json().tokens().eq(other.json().tokens())
    }
}

/// Compact, or indented with `{:#}`.
impl fmt::Display for Served {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.json(), formatter)
    }
}

impl fmt::Debug for Served {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.json().text())
    }
}

impl Serialize for Served {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut raw = to.serialize_struct(RAW, 1)?;
        raw.serialize_field(RAW, self.json().text())?;
        raw.end()
    }
}

impl<'de> Deserialize<'de> for Served {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_newtype_struct(RAW, RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Served;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut raw: A) -> Result<Served, A::Error> {
        let entry = raw.next_entry::<IgnoredAny, String>()?;
        let text = entry.map(|(_, text)| text).unwrap_or_default();
        Json::new(&text).map_err(|_| de::Error::custom("recursion limit exceeded"))?;
        Ok(Served::of_valid(text))
    }
}
