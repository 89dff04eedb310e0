//! What a tool or a server declares about itself under the standard.

use serde_json::{Map, Value};

use super::{Hint, Server, Tool};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::Lookup;

/// Where declarations are looked for, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationSource {
    Meta,
    Annotations,
    Top,
    /// The project's `mcp.json`.
    Manifest,
}

const SOURCES: [DeclarationSource; 4] = [
    DeclarationSource::Meta,
    DeclarationSource::Annotations,
    DeclarationSource::Top,
    DeclarationSource::Manifest,
];

/// A declaration as it was made, valid or not.
#[derive(Clone, Copy, Debug)]
pub struct Declared<'a> {
    pub value: &'a Value,
    pub source: DeclarationSource,
    /// The key as written, with its `prefix/` if it has one.
    key: &'a str,
    member: Option<&'static str>,
}

impl<'a> Declared<'a> {
    /// The declaration's pointer in the definition. `None` for one that is made in the manifest.
    pub fn pointer(&self) -> Option<String> {
        let parent = match self.source {
            DeclarationSource::Meta => "/_meta",
            DeclarationSource::Annotations => "/annotations",
            DeclarationSource::Top => "",
            DeclarationSource::Manifest => return None,
        };
        let key = self.key.replace('~', "~0").replace('/', "~1");
        Some(match self.member {
            Some(member) => format!("{parent}/{key}/{member}"),
            None => format!("{parent}/{key}"),
        })
    }

    pub fn text(&self) -> Option<&'a str> {
        self.value.as_str()
    }

    fn member(self, name: &'static str) -> Option<Self> {
        Some(Self {
            value: self.value.get(name)?,
            member: Some(name),
            ..self
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Declarations<'a> {
    /// The objects that may hold a declaration, in the order of [`SOURCES`].
    places: [Option<&'a Map<String, Value>>; SOURCES.len()],
}

impl<'a> Declarations<'a> {
    /// The declarations of any served object, such as a prompt or a subschema.
    pub fn of(served: &'a Value) -> Self {
        Self::with_manifest(served, None)
    }

    /// `manifest_entry` is this tool's entry in the project's `mcp.json`.
    pub fn of_tool(tool: &'a Tool, manifest_entry: Option<&'a Value>) -> Self {
        Self::with_manifest(tool.definition(), manifest_entry)
    }

    /// `manifest` is the project's whole `mcp.json`.
    pub fn of_server(server: &'a Server, manifest: Option<&'a Value>) -> Self {
        Self::with_manifest(&server.handshake, manifest)
    }

    fn with_manifest(served: &'a Value, manifest: Option<&'a Value>) -> Self {
        let (meta, annotations) = (served.member("_meta"), served.member("annotations"));
        let places = [meta, annotations, Some(served), manifest].map(|it| it?.as_object());
        Self { places }
    }

    pub fn get(&self, name: &str) -> Option<Declared<'a>> {
        for (&source, place) in SOURCES.iter().zip(&self.places) {
            let Some(members) = *place else {
                continue;
            };
            let is_named = |key: &str| match source {
                DeclarationSource::Meta => (key.strip_suffix(name))
                    .is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('/')),
                _ => key == name,
            };
            for (key, value) in members {
                if is_named(key) && !value.is_null() {
                    return Some(Declared {
                        value,
                        source,
                        key,
                        member: None,
                    });
                }
            }
        }
        None
    }

    pub fn has_key_ending(&self, ending: &str) -> bool {
        let has_one = |place: &&Map<_, _>| place.keys().any(|key: &String| key.ends_with(ending));
        self.places.iter().flatten().any(has_one)
    }

    pub fn read_authority(&self) -> Option<Declared<'a>> {
        let nested = || self.get("authority")?.member("read");
        self.get("authRead").or_else(nested)
    }

    pub fn write_authority(&self) -> Option<Declared<'a>> {
        let nested = || self.get("authority")?.member("write");
        self.get("authWrite").or_else(nested)
    }

    /// The declared verb, if it is in the set.
    pub fn verb(&self) -> Option<Verb> {
        Verb::parse(self.get("verb")?.text()?)
    }

    /// Whether the tool reads or writes, going by its verb, or else by its read-only hint.
    pub fn effect(&self, tool: &Tool) -> Option<SideEffect> {
        let hinted = |is_read_only| {
            if is_read_only {
                SideEffect::Reads
            } else {
                SideEffect::Writes
            }
        };
        self.verb()
            .map(Verb::effect)
            .or(tool.hint(Hint::ReadOnly).map(hinted))
    }

    /// The names declared under `tables` or `table`, sorted. `None` where neither is declared.
    pub fn tables(&self) -> Option<Vec<&'a str>> {
        let mut tables = match self.get("tables").or_else(|| self.get("table"))?.value {
            Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
            name => vec![name.as_str()?],
        };
        tables.sort_unstable();
        tables.dedup();
        Some(tables)
    }

    /// The tool's own estimate of its cost.
    pub fn estimated_tokens(&self) -> Option<usize> {
        count(self.get("tokens_estime_contexte")?.value)
    }

    /// The server's `contextCeiling`.
    pub fn ceiling(&self) -> Ceiling {
        let declared = self.get("contextCeiling");
        let part = |name| count(declared?.value.get(name)?);
        Ceiling {
            global: part("global"),
            per_tool: part("perTool"),
        }
    }
}

fn count(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

/// The ceiling of a connection that declares none: the standard's 2,200 words.
pub const DEFAULT_CEILING: usize = 3_000;

/// Limits on context cost, in tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ceiling {
    pub global: Option<usize>,
    pub per_tool: Option<usize>,
}

/// The tiers of authority, from the widest audience to the narrowest.
pub const AUTHORITY_TIERS: [&str; 5] = [
    "public",
    "org-member",
    "org-admin",
    "fleet-internal",
    "master",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    List,
    Get,
    Search,
    Aggregate,
    Create,
    Update,
    Delete,
    Upsert,
    Transition,
    BulkWrite,
    Pure,
    Introspect,
    ExternalEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideEffect {
    Reads,
    Writes,
    Neither,
    External,
}

impl SideEffect {
    pub fn label(self) -> Message {
        match self {
            Self::Reads => msg!("toolbox-reads"),
            Self::Writes => msg!("toolbox-writes"),
            Self::External => msg!("toolbox-external"),
            Self::Neither => msg!("toolbox-neither"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cardinality {
    One,
    Many,
}

impl Verb {
    pub const ALL: [Self; 13] = [
        Self::List,
        Self::Get,
        Self::Search,
        Self::Aggregate,
        Self::Create,
        Self::Update,
        Self::Delete,
        Self::Upsert,
        Self::Transition,
        Self::BulkWrite,
        Self::Pure,
        Self::Introspect,
        Self::ExternalEffect,
    ];

    pub fn parse(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verb| verb.word() == word)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::Get => "get",
            Self::Search => "search",
            Self::Aggregate => "aggregate",
            Self::Create => "create",
            Self::Update => "update",
            Self::Delete => "delete",
            Self::Upsert => "upsert",
            Self::Transition => "transition",
            Self::BulkWrite => "bulk-write",
            Self::Pure => "pure",
            Self::Introspect => "introspect",
            Self::ExternalEffect => "external-effect",
        }
    }

    pub fn effect(self) -> SideEffect {
        match self {
            Self::List | Self::Get | Self::Search | Self::Aggregate => SideEffect::Reads,
            Self::Pure | Self::Introspect => SideEffect::Neither,
            Self::ExternalEffect => SideEffect::External,
            Self::Create | Self::Update | Self::Delete | Self::Upsert => SideEffect::Writes,
            Self::Transition | Self::BulkWrite => SideEffect::Writes,
        }
    }

    /// How many records the verb works on. `None` for a verb that works on none.
    pub fn cardinality(self) -> Option<Cardinality> {
        match self {
            Self::List | Self::Search | Self::Aggregate | Self::BulkWrite => {
                Some(Cardinality::Many)
            }
            Self::Pure | Self::Introspect | Self::ExternalEffect => None,
            Self::Get | Self::Create | Self::Update => Some(Cardinality::One),
            Self::Delete | Self::Upsert | Self::Transition => Some(Cardinality::One),
        }
    }
}

impl Tool {
    /// Whether the tool's hint or its verb marks it as destructive. Either is enough, whatever the other says.
    pub fn says_it_is_destructive(&self) -> bool {
        let verb = Declarations::of_tool(self, None).verb();
        self.hint(Hint::Destructive) == Some(true)
            || matches!(verb, Some(Verb::Delete | Verb::BulkWrite))
    }
}
