//! The two tools, over a shelf that never changes.

use std::io;

use serde_json::{Map, Value, json};

use crate::translations::Translations;

const SCHEMAS: [&str; 2] = [
    include_str!("../schemas/get_book.json"),
    include_str!("../schemas/list_books.json"),
];
const TITLES: [&str; 4] = [
    "Candide",
    "Germinal",
    "Le Tour du monde en quatre-vingts jours",
    "Indiana",
];
const DEFAULT_LIMIT: usize = 2;

pub struct Tools {
    definitions: Vec<Value>,
    pub translations: Translations,
}

pub enum Refusal {
    UnknownTool,
    BadCursor,
    /// The model can mend this one, so it comes back as a result.
    Failed {
        kind: &'static str,
        message: String,
    },
}

impl Tools {
    pub fn load() -> io::Result<Self> {
        let translations = Translations::load()?;
        let locales: Vec<_> = translations.locales().collect();
        let mut definitions = Vec::new();
        for schema in SCHEMAS {
            let mut tool: Value = serde_json::from_str(schema)?;
            tool["inputSchema"]["properties"]["locale"]["enum"] = json!(locales);
            for locale in &locales {
                let description = translations.text(locale, name_of(&tool));
                tool["_meta"][format!("description@{locale}")] = description.into();
            }
            definitions.push(tool);
        }
        Ok(Self {
            definitions,
            translations,
        })
    }

    pub fn list(&self, locale: &str) -> Vec<Value> {
        let described = self.definitions.iter().cloned().map(|mut tool| {
            tool["description"] = self.translations.text(locale, name_of(&tool)).into();
            tool
        });
        described.collect()
    }

    pub fn call(&self, name: &str, arguments: &Map<String, Value>) -> Result<Value, Refusal> {
        let tool = self.definitions.iter().find(|tool| name_of(tool) == name);
        crate::arguments::check(&tool.ok_or(Refusal::UnknownTool)?["inputSchema"], arguments)
            .map_err(|message| Refusal::Failed {
                kind: "validation",
                message,
            })?;
        let text = |key| arguments.get(key).and_then(Value::as_str);
        let number = |key| usize::try_from(arguments.get(key)?.as_u64()?).ok();
        let locale = self.translations.choose(text("locale"));
        match number("id") {
            Some(id) => Ok(self.book(id, locale)),
            None => self.page(
                text("cursor"),
                number("limit").unwrap_or(DEFAULT_LIMIT),
                locale,
            ),
        }
    }

    fn book(&self, id: usize, locale: &str) -> Value {
        let summary = self.translations.text(locale, &format!("book-{id}"));
        json!({"id": id, "title": TITLES[id - 1], "summary": summary})
    }

    fn page(&self, cursor: Option<&str>, limit: usize, locale: &str) -> Result<Value, Refusal> {
        let seen = cursor.map_or(Some(0), |it| it.strip_prefix("after-")?.parse().ok());
        let seen = seen
            .filter(|seen| *seen < TITLES.len())
            .ok_or(Refusal::BadCursor)?;
        let last = TITLES.len().min(seen + limit);
        let books: Vec<_> = (seen + 1..=last).map(|id| self.book(id, locale)).collect();
        let mut page = json!({"books": books});
        if last < TITLES.len() {
            page["nextCursor"] = format!("after-{last}").into();
        }
        Ok(page)
    }
}

fn name_of(tool: &Value) -> &str {
    tool["name"].as_str().unwrap_or_default()
}
