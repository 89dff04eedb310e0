//! How a listing says that it is paged: by a declaration, or by its arguments.

use serde_json::Value;

use super::records::is_one_of;
use crate::protocol::catalog::Tool;
use crate::protocol::catalog::declarations::Declarations;
use crate::protocol::schema::{Member, Schema};

const CURSORS: [&str; 8] = [
    "cursor",
    "pagecursor",
    "startcursor",
    "nextcursor",
    "pagetoken",
    "nexttoken",
    "continuationtoken",
    "after",
];
/// The names of page-size arguments, the likeliest first for a tool that has several.
const SIZES: [&str; 10] = [
    "limit",
    "pagesize",
    "perpage",
    "maxresults",
    "maxitems",
    "numitems",
    "first",
    "topk",
    "count",
    "size",
];

#[derive(Clone, Copy, Debug)]
pub struct Paging<'a> {
    pub has_cursor: bool,
    pub has_default: bool,
    pub maximum: Option<usize>,
    pub cursor_argument: Option<&'a str>,
    pub size_argument: Option<&'a str>,
}

impl<'a> Paging<'a> {
    pub fn of(tool: &'a Tool, declared: &Declarations<'a>) -> Self {
        let stated = declared
            .get("pagination")
            .map_or(&Value::Null, |it| it.value);
        let schema = Schema::new(tool.input_schema().unwrap_or(&Value::Null));
        let members = schema.view().members();
        let named = |names: &[&str]| {
            let find = |name: &&str| members.iter().find(|it| is_one_of(it.name, &[name]));
            names.iter().find_map(find)
        };
        let cursor = members.iter().find(|it| stated["cursor"] == it.name);
        // An argument such as `after` is often a date, so one that has a `format` is not taken for a cursor.
        let is_opaque = |it: &&Member| it.view().keyword("format").is_none();
        let cursor = cursor.or_else(|| named(&CURSORS).filter(is_opaque));
        let size = named(&SIZES);
        let keyword = |keyword| count(size?.view().keyword(keyword)?);
        let below = || keyword("exclusiveMaximum")?.checked_sub(1);
        // Zod writes the largest exact integer as the maximum of every whole number.
        let is_finite = |maximum: &usize| *maximum < i32::MAX as usize;
        let maximum = count(&stated["max"])
            .or_else(|| keyword("maximum"))
            .or_else(below);
        Self {
            has_cursor: cursor.is_some()
                || stated["cursor"] == true
                || stated["cursor"].is_string(),
            has_default: count(&stated["default"])
                .or_else(|| keyword("default"))
                .is_some(),
            maximum: maximum.filter(is_finite),
            cursor_argument: cursor.map(|it| it.name),
            size_argument: size.map(|it| it.name),
        }
    }

    /// Whether this error is the refusal of a cursor that C-11 asks for.
    pub fn refuses_cursor(&self, arguments: &Value, error: &Value) -> bool {
        let cursor = self.cursor_argument.and_then(|name| arguments.get(name));
        cursor.is_some() && error["code"] == super::codes::INVALID_PARAMS
    }
}

fn count(value: &Value) -> Option<usize> {
    value.as_f64().filter(|it| *it >= 1.0).map(|it| it as usize)
}
