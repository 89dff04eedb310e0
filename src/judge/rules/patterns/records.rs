//! Reads a page of records out of a tool's result. No protocol fixes these names, so the tables hold
//! the usual ones, and what fits none of them is not read at all.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::protocol::content;

const ITEMS: [&str; 7] = [
    "items", "results", "data", "records", "entries", "rows", "hits",
];
const NEXT: [&str; 12] = [
    "nextcursor",
    "cursor",
    "next",
    "nextpagetoken",
    "nexttoken",
    "pagetoken",
    "continuationtoken",
    "continuecursor",
    "endcursor",
    "nextpage",
    "nextoffset",
    "after",
];
/// The names of a count of all records. A bare `total` may be a price, so [`Records::total`] treats it apart.
const COUNTS: [&str; 6] = [
    "totalcount",
    "totalitems",
    "totalresults",
    "totalrecords",
    "totalhits",
    "count",
];
const MORE: [&str; 5] = ["hasmore", "hasnextpage", "more", "truncated", "istruncated"];
const NOTES: [&str; 11] = [
    "note",
    "notice",
    "warning",
    "hint",
    "message",
    "page",
    "offset",
    "limit",
    "pagesize",
    "perpage",
    "incompleteresults",
];
/// The names of the objects beside the list that may hold its paging members.
const HOLDERS: [&str; 5] = ["pagination", "pageinfo", "meta", "metadata", "paging"];

#[derive(Clone, Copy, Debug)]
pub struct Records<'a> {
    pub items: &'a [Value],
    beside: Option<&'a Map<String, Value>>,
}

impl<'a> Records<'a> {
    pub fn read(body: &'a Value) -> Option<Self> {
        let members = match body {
            Value::Array(items) => return Some(Self::new(items, None)),
            Value::Object(members) => members,
            _ => return None,
        };
        let lists = || (members.iter()).filter_map(|(key, it)| Some((key, it.as_array()?)));
        let named = lists().find(|(key, _)| is_one_of(key, &ITEMS));
        match (named, lists().count()) {
            (Some((_, items)), _) => Some(Self::new(items, Some(members))),
            (None, 1) => (lists().next()).map(|(_, items)| Self::new(items, Some(members))),
            // Python's SDK wraps what a function returns in `result`.
            (None, 0) if members.len() == 1 => Self::read(members.values().next()?),
            _ => None,
        }
    }

    fn new(items: &'a [Value], beside: Option<&'a Map<String, Value>>) -> Self {
        Self { items, beside }
    }

    /// Whether the list is the point of the result, and not one of its details.
    pub fn are_clearly_records(&self) -> bool {
        self.members(&ITEMS).next().is_some() || self.items.iter().all(Value::is_object)
    }

    pub fn next_cursor(&self) -> Option<&'a Value> {
        let is_cursor =
            |it: &&Value| it.is_number() || it.as_str().is_some_and(|it| !it.is_empty());
        NEXT.iter()
            .find_map(|name| self.members(&[name]).find(is_cursor))
    }

    /// How many records there are in all. A bare `total` beside items that carry an amount is
    /// their sum, as in an order.
    pub fn total(&self) -> Option<usize> {
        const AMOUNTS: [&str; 8] = [
            "price",
            "unitprice",
            "amount",
            "cost",
            "quantity",
            "qty",
            "value",
            "count",
        ];
        let may_be_summed = self.items.iter().any(|item| match item {
            Value::Object(members) => members.keys().any(|key| is_one_of(key, &AMOUNTS)),
            other => other.is_number(),
        });
        let bare = self.members(&["total"]).filter(|_| !may_be_summed);
        let total = self.members(&COUNTS).chain(bare).find_map(Value::as_u64)?;
        total.try_into().ok()
    }

    pub fn says_there_is_more(&self) -> bool {
        self.members(&MORE).any(|it| it == &Value::Bool(true))
    }

    /// Whether anything beside the list tells a reader that this is one page of it.
    pub fn admits_being_a_page(&self) -> bool {
        // A cursor that is null still marks the last page of several.
        let mut signs = self.members(&NEXT).chain(self.members(&NOTES));
        signs.next().is_some() || self.members(&MORE).next().is_some()
    }

    fn members(&self, names: &[&str]) -> impl Iterator<Item = &'a Value> + use<'a> {
        let top = self.beside.into_iter().flatten();
        let holders = top.clone().filter(|(key, _)| is_one_of(key, &HOLDERS));
        let held = holders.filter_map(|(_, it)| it.as_object()).flatten();
        let named = top.chain(held).filter(|(key, _)| is_one_of(key, names));
        named.map(|(_, it)| it).collect::<Vec<_>>().into_iter()
    }
}

/// Whether `key` is one of `names`, reading `next_cursor`, `nextCursor` and `next-cursor` as one name.
pub fn is_one_of(key: &str, names: &[&str]) -> bool {
    let letters = || key.bytes().filter(u8::is_ascii_alphanumeric);
    let is_it = |name: &&str| letters().map(|it| it.to_ascii_lowercase()).eq(name.bytes());
    names.iter().any(is_it)
}

/// What a tool returned as data: its structured content, else the JSON of its texts. Python's SDK
/// sends a list as one text for each item.
pub fn body_of(result: &Value) -> Option<Cow<'_, Value>> {
    if let Some(structured) = result.get("structuredContent") {
        return Some(Cow::Borrowed(structured));
    }
    let mut bodies: Vec<_> = content::texts(result)
        .filter_map(content::json_in)
        .collect();
    match bodies.len() {
        0 | 1 => bodies.pop().map(Cow::Owned),
        _ => Some(Cow::Owned(bodies.into())),
    }
}

/// The member by which a body says that its call failed.
pub fn sign_of_failure(body: &Value) -> Option<&'static str> {
    let is_said = match &body["error"] {
        Value::String(text) => !text.trim().is_empty(),
        Value::Object(members) => !members.is_empty(),
        other => other == true,
    };
    if body["success"] == false {
        Some("\"success\": false")
    } else {
        (is_said && body["success"] != true).then_some("\"error\"")
    }
}
