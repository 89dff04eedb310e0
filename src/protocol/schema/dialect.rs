//! Whether a schema is valid in its own dialect.
//!
//! This runs on every tool at start-up, so it is a table over the walk and compiles no
//! meta-schema. A property test holds it to the meta-schemas' answers.

use foldhash::HashSet;
use serde_json::{Number, Value};

use super::walk::has_subschema;
use super::{Breach, Schema, Subschema, Type, Violation, compare_numbers, is_integer, pointer};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::Lookup;

const MOST_FAULTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    Draft4,
    Draft6,
    Draft7,
    Draft2019,
    /// Also the protocol's default, where `$schema` is absent.
    Draft2020,
    /// `$schema` names something else. It is read as 2020-12.
    Unknown,
}

impl Dialect {
    pub(super) fn of(root: &Value) -> Self {
        let Some(address) = root.member("$schema").and_then(Value::as_str) else {
            return Self::Draft2020;
        };
        let path = address
            .split_once("//json-schema.org/")
            .map(|(_, path)| path);
        match path.map(|path| path.trim_end_matches('#')) {
            Some("draft-04/schema") => Self::Draft4,
            Some("draft-06/schema") => Self::Draft6,
            Some("draft-07/schema") => Self::Draft7,
            Some("draft/2019-09/schema") => Self::Draft2019,
            Some("draft/2020-12/schema" | "schema") => Self::Draft2020,
            _ => Self::Unknown,
        }
    }

    /// The name of the dialect that the schema is read in.
    pub fn name(self) -> &'static str {
        match self {
            Self::Draft4 => "draft-04",
            Self::Draft6 => "draft-06",
            Self::Draft7 => "draft-07",
            Self::Draft2019 => "2019-09",
            Self::Draft2020 | Self::Unknown => "2020-12",
        }
    }

    /// What the keyword's value must be. `None`: this dialect does not know it, or takes anything.
    fn expects(self, keyword: &str) -> Option<KeywordValue> {
        use Dialect::{Draft4, Draft6, Draft7, Draft2019, Draft2020};
        use KeywordValue as E;
        let (since, expected) = match keyword {
            "type" => (Draft4, E::Types),
            "title" | "description" | "format" | "pattern" | "$schema" | "$ref" => {
                (Draft4, E::Text)
            }
            "properties" | "patternProperties" | "definitions" => (Draft4, E::Object),
            "required" => (Draft4, E::Names),
            "enum" => (Draft4, E::List),
            "minimum" | "maximum" => (Draft4, E::Number),
            "exclusiveMinimum" | "exclusiveMaximum" if self == Draft4 => (Draft4, E::Boolean),
            "exclusiveMinimum" | "exclusiveMaximum" => (Draft6, E::Number),
            "multipleOf" => (Draft4, E::Positive),
            "minLength" | "maxLength" | "minItems" | "maxItems" => (Draft4, E::Count),
            "minProperties" | "maxProperties" => (Draft4, E::Count),
            "uniqueItems" => (Draft4, E::Boolean),
            "allOf" | "anyOf" | "oneOf" => (Draft4, E::Schemas),
            "items" if self < Draft2020 => (Draft4, E::SchemaOrSchemas),
            "items" => (Draft2020, E::SchemaNotTuple),
            "additionalItems" if self >= Draft2020 => return None,
            "additionalItems" | "additionalProperties" | "not" => (Draft4, E::Schema),
            "dependencies" => (Draft4, E::Dependencies),
            "$id" => (Draft6, E::Text),
            "examples" => (Draft6, E::List),
            "contains" | "propertyNames" => (Draft6, E::Schema),
            "if" | "then" | "else" => (Draft7, E::Schema),
            "$comment" | "contentMediaType" | "contentEncoding" => (Draft7, E::Text),
            "readOnly" => (Draft7, E::Boolean),
            "writeOnly" | "deprecated" => (Draft2019, E::Boolean),
            "$anchor" => (Draft2019, E::Text),
            "$defs" | "dependentSchemas" => (Draft2019, E::Object),
            "dependentRequired" => (Draft2019, E::NameLists),
            "minContains" | "maxContains" => (Draft2019, E::Count),
            "unevaluatedItems" | "unevaluatedProperties" | "contentSchema" => {
                (Draft2019, E::Schema)
            }
            "prefixItems" => (Draft2020, E::Schemas),
            "$dynamicRef" | "$dynamicAnchor" => (Draft2020, E::Text),
            _ => return None,
        };
        (self >= since).then_some(expected)
    }
}

#[derive(Clone, Copy)]
enum KeywordValue {
    Text,
    Boolean,
    Number,
    Positive,
    Count,
    List,
    Object,
    Types,
    Names,
    NameLists,
    Dependencies,
    Schema,
    Schemas,
    SchemaOrSchemas,
    SchemaNotTuple,
}

impl KeywordValue {
    /// Why `value` is not what the keyword expects. Subschemas are judged when the walk gets to them, not here.
    fn fault(self, value: &Value) -> Option<Message> {
        let unless = |sound: bool, message| (!sound).then_some(message);
        let sign = || Some(compare_numbers(value.as_number()?, &Number::from(0)));
        let entries = || value.as_object().into_iter().flat_map(|it| it.values());
        match self {
            Self::Text => unless(value.is_string(), msg!("schema-fault-text")),
            Self::Boolean => unless(value.is_boolean(), msg!("schema-fault-boolean")),
            Self::Number => unless(value.is_number(), msg!("schema-fault-number")),
            Self::Positive => unless(
                sign().is_some_and(|it| it.is_gt()),
                msg!("schema-fault-positive"),
            ),
            Self::Count => {
                let whole = value.as_number().is_some_and(is_integer);
                unless(
                    whole && sign().is_some_and(|it| it.is_ge()),
                    msg!("schema-fault-count"),
                )
            }
            Self::List => unless(value.is_array(), msg!("schema-fault-list")),
            Self::Object => unless(value.is_object(), msg!("schema-fault-object")),
            Self::Types => unless(is_types(value), msg!("schema-fault-types")),
            Self::Names => unless(is_names(value), msg!("schema-fault-names")),
            Self::NameLists => {
                let sound = value.is_object() && entries().all(is_names);
                unless(sound, msg!("schema-fault-name-lists"))
            }
            Self::Dependencies => {
                let sound = value.is_object() && entries().all(|it| !it.is_array() || is_names(it));
                unless(sound, msg!("schema-fault-name-lists"))
            }
            Self::Schema => None,
            Self::SchemaOrSchemas if !value.is_array() => None,
            Self::Schemas | Self::SchemaOrSchemas => {
                let filled = value.as_array().is_some_and(|it| !it.is_empty());
                unless(filled, msg!("schema-fault-schemas"))
            }
            Self::SchemaNotTuple => unless(!value.is_array(), msg!("schema-fault-tuple")),
        }
    }
}

fn is_types(value: &Value) -> bool {
    let is_type = |name: &Value| name.as_str().and_then(Type::named).is_some();
    match value {
        Value::Array(names) => !names.is_empty() && names.iter().all(is_type) && is_names(value),
        single => is_type(single),
    }
}

fn is_names(value: &Value) -> bool {
    let Some(names) = value.as_array() else {
        return false;
    };
    let mut seen = HashSet::default();
    let mut is_new = |name| names.len() == 1 || seen.insert(name);
    names
        .iter()
        .all(|name| name.as_str().is_some_and(&mut is_new))
}

impl Schema<'_> {
    /// Whether any validator would accept the schema: it has no fault, and no pattern or `$` keyword, whose syntax
    /// some validators check.
    pub fn is_plainly_valid(&self) -> bool {
        let is_doubtful = |(keyword, value): (&String, &Value)| {
            let fault = || self.dialect.expects(keyword)?.fault(value);
            keyword.starts_with('$') || keyword.starts_with("pattern") || fault().is_some()
        };
        !has_subschema(self.root, &|subschema| {
            (subschema.as_object()).is_none_or(|keywords| keywords.iter().any(is_doubtful))
        })
    }

    /// Where the schema is invalid in its dialect. The pointers are into the schema.
    pub fn faults(&self) -> Vec<Violation> {
        let mut faults = Vec::new();
        if self.is_plainly_valid() {
            return faults;
        }
        for subschema in self.walk() {
            if faults.len() >= MOST_FAULTS {
                break;
            }
            let mut found = self.own_faults(&subschema);
            // A keyword from another dialect holds plain data, whatever it looks like.
            let is_known = |it: &Subschema| {
                it.parent().is_none() || self.dialect.expects(it.keyword).is_some()
            };
            if !found.is_empty() && subschema.lineage().all(is_known) {
                faults.append(&mut found);
            }
        }
        faults
    }

    fn own_faults(&self, subschema: &Subschema) -> Vec<Violation> {
        let takes_boolean =
            self.dialect > Dialect::Draft4 || subschema.keyword.starts_with("additional");
        let fault = |(keyword, value): (&String, &Value)| {
            let message = self.dialect.expects(keyword)?.fault(value)?;
            let place = pointer::join(&subschema.pointer(), keyword);
            Some(Violation::new(place, Breach::Type, message))
        };
        match subschema.value {
            Value::Object(keywords) => keywords.iter().filter_map(fault).collect(),
            Value::Bool(_) if takes_boolean => Vec::new(),
            _ => {
                let message = msg!("schema-fault-schema");
                vec![Violation::new(subschema.pointer(), Breach::Type, message)]
            }
        }
    }
}
