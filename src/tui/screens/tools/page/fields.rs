//! The arguments and the output, a row for each field.

use std::collections::{HashMap, HashSet};
use std::ptr;

use ratatui::text::{Line, Span};
use serde_json::Value;

use super::ToolPageWriter;
use super::marks::{is_within, pointer_of};
use crate::base::i18n::Message;
use crate::base::text::{fit, pad, visible, width};
use crate::judge::cost::{self, CostPart};
use crate::protocol::catalog::translation::{self, Glossary, TextOwner};
use crate::protocol::schema::{MOST_FIELDS, Schema, SchemaField, View, pointer};
use crate::tui::widgets::spans;
use crate::{msg, t};

const INPUT: &str = "/inputSchema";
const OUTPUT: &str = "/outputSchema";
/// Splitting a counted tool among its fields is done as its page is laid out, so only for as many
/// tokens as take about a millisecond.
const MOST_TOKENS_SPLIT: usize = 20_000;

impl<'a> ToolPageWriter<'a> {
    pub(super) fn write_schemas(&mut self, index: usize) {
        let served = self.state.inspection.costs.as_ref();
        let costs = self.seen.map(|counted| &counted.costs).or(served);
        let costs = costs.filter(|costs| costs.tool(index) <= MOST_TOKENS_SPLIT);
        let parts = costs.and_then(|costs| match self.seen {
            Some(counted) => Some(cost::breakdown(&counted.tool(index)?, costs.tokenizer)),
            None => Some(cost::breakdown(self.tool, costs.tokenizer)),
        });
        let aside = parts.as_ref().map(|_| t!(self.locale, "toolbox-tokens"));
        self.heading(
            t!(self.locale, "toolbox-arguments"),
            aside.unwrap_or_default(),
        );
        match self.tool.input_schema().filter(|schema| schema.is_object()) {
            Some(schema) => self.write_fields(schema, INPUT, parts.as_ref()),
            None => self.remark(&t!(self.locale, "toolbox-no-schema")),
        }
        self.mark_changes(0, true, |_| true);
        self.mark(0, |found| is_within(found, INPUT));

        let schema = self.tool.output_schema();
        if schema.is_some() || self.findings.iter().any(|found| is_within(found, OUTPUT)) {
            self.heading(t!(self.locale, "toolbox-output"), String::new());
        }
        if let Some(schema) = schema {
            self.write_fields(schema, OUTPUT, None);
        }
        self.mark(0, |found| is_within(found, OUTPUT));
    }

    fn write_fields(&mut self, schema: &'a Value, place: &str, parts: Option<&CostPart>) {
        let schema = Schema::new(schema);
        let fields = schema.fields();
        if fields.is_empty() {
            let nothing = if place == INPUT {
                msg!("toolbox-no-arguments")
            } else {
                schema.view().label()
            };
            return self.remark(&self.locale.say(&nothing));
        }
        let declared: HashSet<_> = fields
            .iter()
            .filter_map(|field| field.declaration)
            .map(ptr::from_ref)
            .collect();
        let definition = self.tool.definition();
        let owners: Vec<_> = self
            .findings
            .iter()
            .map(|found| (*found, owner(pointer_of(found), definition, &declared)))
            .collect();
        let changed: HashMap<_, _> = (self.changes.iter())
            .filter_map(|it| {
                Some((
                    ptr::from_ref(*it),
                    owner(Some(&it.pointer), definition, &declared)?,
                ))
            })
            .collect();
        let longest = fields
            .iter()
            .map(|field| 2 * field.depth + width(field.name))
            .max();
        let name_columns = longest.unwrap_or(0).min(self.columns * 2 / 5);
        let part = if place == INPUT {
            translation::TextPart::Argument
        } else {
            translation::TextPart::Output
        };
        let glossary = self
            .state
            .translator(self.locale)
            .glossary(TextOwner::tool(self.tool), part);
        for field in &fields {
            let part = parts.filter(|_| field.depth == 0).and_then(|parts| {
                parts.find(&pointer::join("/inputSchema/properties", field.name))
            });
            self.write_field(field, name_columns, part.map(|part| part.tokens));
            self.write_note(field, &glossary);
            let declaration = field.declaration.map(ptr::from_ref);
            self.mark_changes(2 * field.depth + 1, false, |change| {
                declaration.is_some() && changed.get(&ptr::from_ref(change)).copied() == declaration
            });
            let own: Vec<_> = owners
                .iter()
                .filter(|(_, owner)| owner.is_some() && *owner == declaration)
                .collect();
            self.mark(2 * field.depth + 1, |found| {
                own.iter().any(|(own, _)| ptr::eq(*own, found))
            });
        }
        if glossary.has_own_translations() {
            self.remark(&t!(self.locale, "translation-own-fields"));
        }
        if fields.len() >= MOST_FIELDS {
            self.remark(&t!(
                self.locale,
                "toolbox-more",
                key = self.state.key_for("tools-definition")
            ));
        }
    }

    fn write_field(&mut self, field: &SchemaField, name_columns: usize, tokens: Option<usize>) {
        let theme = &self.state.theme;
        let name = format!("{}{}", "  ".repeat(field.depth), visible(field.name));
        // A name is never cut while there is room for it: the type makes way.
        let name = pad(
            &name,
            width(&name).clamp(name_columns, name_columns.max(self.columns * 2 / 3)),
        );
        let lead = vec![
            Span::styled(
                format!(" {name}"),
                if field.depth == 0 {
                    theme.strong
                } else {
                    theme.text
                },
            ),
            Span::styled(if field.required { " * " } else { "   " }, theme.warning),
        ];
        let tokens = tokens
            .map(|tokens| self.locale.number(tokens))
            .unwrap_or_default();
        let kind = self.locale.say(&kind(&field.view));
        let columns = self.columns.saturating_sub(width(&tokens) + 1);
        let mut lines = spans::hanging(lead, &kind, theme.json_key, columns)
            .into_iter()
            .take(3);
        let first = lines.next().unwrap_or_default();
        self.page.lines.push(spans::justify(
            first,
            Line::styled(tokens, theme.dim),
            self.columns,
        ));
        self.page.lines.extend(lines);
    }

    fn write_note(&mut self, field: &SchemaField, glossary: &Glossary) {
        if let Some(note) = glossary.shown(&field.pointer, field.view.text("description")) {
            let (style, indent) = (self.state.theme.dim, 2 * field.depth + 3);
            let lines = self
                .state
                .noted(&note, self.locale, style, indent, self.columns);
            self.page.lines.extend(lines);
        }
    }
}

fn kind(view: &View) -> Message {
    match view.keyword("default").filter(|default| !default.is_null()) {
        Some(default) => msg!(
            "toolbox-with-default",
            kind = view.label(),
            default = fit(&default.to_string(), 40)
        ),
        None => view.label(),
    }
}

/// The nearest listed field that encloses a place. Fields are compared by address, since one that
/// is reached through a reference is not where its name suggests.
fn owner(
    place: Option<&str>,
    definition: &Value,
    declared: &HashSet<*const Value>,
) -> Option<*const Value> {
    let places = std::iter::successors(place, |place| Some(pointer::split(place)?.0));
    let mut around = places
        .filter_map(|place| definition.pointer(place))
        .map(ptr::from_ref);
    around.find(|value| declared.contains(value))
}
