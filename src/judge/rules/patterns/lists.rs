//! One way to read all four lists.

use serde_json::Value;

use crate::protocol::catalog::{Catalog, ListPage, Listing, ListingEnd};
use crate::protocol::json::Parsed;

pub const METHODS: [&str; 4] = [
    "tools/list",
    "resources/list",
    "resources/templates/list",
    "prompts/list",
];

pub struct ServedList<'a> {
    pub method: &'static str,
    pub capability: &'static str,
    /// The member that identifies an entry.
    pub identity: &'static str,
    pub entries: Vec<&'a Value>,
    pub pages: &'a [ListPage],
    pub end: &'a ListingEnd,
}

pub fn all(catalog: &Catalog) -> [ServedList<'_>; 4] {
    let [list_tools, resources, templates, prompts] = METHODS;
    let tools = &catalog.tools;
    [
        ServedList {
            method: list_tools,
            capability: "tools",
            identity: "name",
            entries: tools.entries.iter().map(|tool| tool.definition()).collect(),
            pages: &tools.pages,
            end: &tools.end,
        },
        plain(resources, "resources", "uri", &catalog.resources),
        plain(templates, "resources", "uriTemplate", &catalog.templates),
        plain(prompts, "prompts", "name", &catalog.prompts),
    ]
}

fn plain<'a>(
    method: &'static str,
    capability: &'static str,
    identity: &'static str,
    listing: &'a Listing<Parsed>,
) -> ServedList<'a> {
    ServedList {
        method,
        capability,
        identity,
        entries: listing.entries.iter().map(|entry| &***entry).collect(),
        pages: &listing.pages,
        end: &listing.end,
    }
}

/// The number of the page that each entry came on, from 0.
pub fn page_numbers(pages: &[ListPage]) -> impl Iterator<Item = usize> {
    let numbered = pages.iter().enumerate();
    let numbers = numbered.flat_map(|(number, page)| std::iter::repeat_n(number, page.entry_count));
    numbers.chain(std::iter::repeat(pages.len()))
}
