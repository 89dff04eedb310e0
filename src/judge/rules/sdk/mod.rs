//! The SDK that a server is built on: what it does by default, and the lines that mend a finding.
//!
//! The tables name a kind of finding by the id of its fix, since each kind has its own.

mod files;
mod python;
mod typescript;

use serde::Serialize;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::json::Lookup;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Sdk {
    #[serde(rename = "fastmcp")]
    FastMcp,
    #[serde(rename = "python")]
    Python,
    #[serde(rename = "typescript-1")]
    TypeScript1,
    #[serde(rename = "typescript-2")]
    TypeScript2,
}

/// A few lines that carry out a fix. Tests paste each one into a server, and see the finding go.
#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    /// The ids of the fixes that it carries out.
    pub fixes: &'static [&'static str],
    /// The SDKs that the example suits. Empty for a file of the project, which suits any server.
    pub sdks: &'static [Sdk],
    pub place: ExamplePlace,
    pub code: &'static str,
}

/// Where the lines of an example go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExamplePlace {
    /// The statement that creates the server.
    Server,
    /// Between the server's creation and its tools.
    Setup,
    /// A tool's decorator, or the object that describes it.
    Options,
    Arguments,
    /// A whole tool.
    Tool,
    File(&'static str),
}

/// An example, as it is offered to one server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfferedExample {
    example: &'static Example,
    sdk: Option<Sdk>,
}

const ALL: &[Sdk] = &[
    Sdk::FastMcp,
    Sdk::Python,
    Sdk::TypeScript1,
    Sdk::TypeScript2,
];
const DROP_UNKNOWN_ARGUMENTS: &[Sdk] = &[Sdk::Python, Sdk::TypeScript1, Sdk::TypeScript2];

/// The findings that a server gets from its SDK, with no line of its own to blame.
pub const DEFAULTS: &[(&str, &[Sdk])] = &[
    (
        "rule-c-11-fix-code",
        &[Sdk::FastMcp, Sdk::TypeScript1, Sdk::TypeScript2],
    ),
    ("rule-s-7-missing-fix", &[Sdk::Python]),
    (
        "rule-s-11-tool-error-fix",
        &[Sdk::FastMcp, Sdk::Python, Sdk::TypeScript1],
    ),
    ("rule-s-12-ignored-fix", ALL),
    ("rule-s-14-unserved-fix", &[Sdk::TypeScript1]),
    ("rule-t-3-fix", DROP_UNKNOWN_ARGUMENTS),
    ("rule-t-4-fix", DROP_UNKNOWN_ARGUMENTS),
    ("rule-t-6-no-valid-names-fix", ALL),
    ("rule-t-8-sdk-refusal-fix", ALL),
    ("rule-x-5-tuple-fix", &[Sdk::TypeScript1]),
    ("rule-x-8-fix", &[Sdk::TypeScript1]),
];

impl Sdk {
    /// Guesses the server's SDK. No handshake names it, but each SDK leaves its mark on the tools that it describes.
    pub fn of(catalog: &Catalog) -> Option<Self> {
        // A gateway serves the tools of several servers, and is built on none of their SDKs.
        let mut marks = catalog.tools.entries.iter().filter_map(|it| mark_on(it));
        let first = marks.next()?;
        marks.all(|mark| mark == first).then_some(first)
    }

    pub fn name(self) -> Message {
        match self {
            Self::FastMcp => msg!("rules-sdk-fastmcp"),
            Self::Python => msg!("rules-sdk-python"),
            Self::TypeScript1 => msg!("rules-sdk-typescript-1"),
            Self::TypeScript2 => msg!("rules-sdk-typescript-2"),
        }
    }

    /// Whether its defaults are enough to cause the finding that has this fix.
    pub(super) fn causes(self, fix: &str) -> bool {
        DEFAULTS
            .iter()
            .any(|(id, sdks)| *id == fix && sdks.contains(&self))
    }
}

fn mark_on(tool: &Tool) -> Option<Sdk> {
    let definition = tool.definition();
    let (meta, schema) = (definition.at("_meta"), definition.at("inputSchema"));
    let title = schema.at("title").as_str().unwrap_or_default();
    let dialect = schema.at("$schema").as_str().unwrap_or_default();
    // Version 2 of the TypeScript SDK writes `type` first, then Zod's output, which starts with `$schema`.
    let keys = schema.as_object().into_iter().flat_map(|it| it.keys());
    let opens_like_version_2 = keys.take(2).eq(["type", "$schema"]);
    let is_given = |it: &Value| !it.is_null();
    if is_given(meta.at("fastmcp")) || is_given(meta.at("_fastmcp")) {
        Some(Sdk::FastMcp)
    } else if title.ends_with("Arguments") && dialect.is_empty() {
        Some(Sdk::Python)
    } else if definition.at("execution").at("taskSupport") == "forbidden"
        && !dialect.contains("2020")
    {
        Some(Sdk::TypeScript1)
    } else {
        (opens_like_version_2 && dialect.contains("2020-12")).then_some(Sdk::TypeScript2)
    }
}

impl Example {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [python::EXAMPLES, typescript::EXAMPLES, files::EXAMPLES]
            .into_iter()
            .flatten()
    }
}

impl OfferedExample {
    pub(super) fn find(fix: &str, sdk: Option<Sdk>) -> Option<Self> {
        let suits =
            |it: &Example| it.sdks.is_empty() || sdk.is_some_and(|sdk| it.sdks.contains(&sdk));
        let example = Example::all().find(|it| suits(it) && it.fixes.contains(&fix))?;
        Some(Self { example, sdk })
    }

    /// The words before the example, such as "With FastMCP, in the tool's options:".
    pub fn introduction(self) -> Message {
        let sdk = self.sdk.map_or_else(|| Message::verbatim(""), Sdk::name);
        match self.example.place {
            ExamplePlace::Server => msg!("rules-example-server", sdk = sdk),
            ExamplePlace::Setup => msg!("rules-example-setup", sdk = sdk),
            ExamplePlace::Options => msg!("rules-example-options", sdk = sdk),
            ExamplePlace::Arguments => msg!("rules-example-arguments", sdk = sdk),
            ExamplePlace::Tool => msg!("rules-example-tool", sdk = sdk),
            ExamplePlace::File(path) => msg!("rules-example-file", path = path),
        }
    }

    pub fn code(self) -> &'static str {
        self.example.code
    }

    /// The example's language, as a Markdown code block names it.
    pub fn language(self) -> &'static str {
        match self.example.sdks.first() {
            Some(Sdk::FastMcp | Sdk::Python) => "python",
            Some(Sdk::TypeScript1 | Sdk::TypeScript2) => "typescript",
            None => "json",
        }
    }
}
