//! Reads JSON with comments, TOML or YAML, and says on which line it is broken.

use std::ops::Range;

use jsonc_parser::ast::Value as Json;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{ConfigNode, NodeContent, Problem};
use super::yaml;
use crate::base::i18n::Message;
use crate::msg;

pub fn json(text: &str) -> Result<ConfigNode, Problem> {
    read_json(&ConfigText::new(text))
}

fn read_json(source: &ConfigText) -> Result<ConfigNode, Problem> {
    // What no client accepts is reported, rather than read in some way of our own.
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    match jsonc_parser::parse_to_ast(&source.text, &CollectOptions::default(), &options) {
        Ok(parsed) => Ok(parsed
            .value
            .map_or(ConfigNode::on_line(1, NodeContent::Null), |root| {
                source.json(root.start(), root)
            })),
        Err(error) => {
            let cause = match error.kind() {
                ParseErrorKind::ExpectedComma => "comma",
                ParseErrorKind::String(_) => "string",
                ParseErrorKind::UnterminatedArray
                | ParseErrorKind::UnterminatedObject
                | ParseErrorKind::UnterminatedCommentBlock => "unclosed",
                ParseErrorKind::NestingDepthExceeded => "depth",
                _ => "other",
            };
            let column = error.column_display().to_string();
            let problem = msg!("clients-bad-json", cause = cause, column = column);
            Err(source.refusal(error.range().start, problem))
        }
    }
}

pub fn toml(text: &str) -> Result<ConfigNode, Problem> {
    let source = ConfigText::new(text);
    match DeTable::parse(&source.text) {
        Ok(root) => Ok(source.toml(
            0,
            &Spanned::new(root.span(), DeValue::Table(root.into_inner())),
        )),
        Err(error) => {
            let offset = error.span().map_or(0, |span| span.start);
            Err(source.refusal(offset, msg!("clients-bad-toml")))
        }
    }
}

/// JSON, or some members of an object without its braces, as a README shows them.
pub fn json_excerpt(text: &str) -> Result<ConfigNode, Problem> {
    let key_after_comments =
        crate::pattern!(r#"^(?:\s|//[^\r\n]*[\r\n]|/\*(?:[^*]|\*+[^*/])*\*+/)*""#);
    match key_after_comments.is_match(text) {
        true => read_json(&ConfigText {
            added: 1,
            ..ConfigText::new(&format!("{{{}\n}}", text.trim_end()))
        }),
        false => json(text),
    }
}

pub fn yaml(text: &str) -> Result<ConfigNode, Problem> {
    let source = ConfigText::new(text);
    yaml::read(&source.text).map_err(|(line, problem)| {
        // The parser may report a mistake one line late, so the line before is checked too.
        let mut suspects = [line, line.saturating_sub(1)].into_iter();
        suspects
            .find_map(|line| source.left_by_pasting(line))
            .unwrap_or((line, problem))
    })
}

struct ConfigText {
    text: String,
    line_ends: Vec<usize>,
    /// The offsets of the line ends whose carriage return was removed from `text`.
    shortened: Vec<usize>,
    /// How many bytes were put before the file's own.
    added: usize,
}

// Both parsers bound their nesting, which bounds the recursion here.
impl ConfigText {
    fn new(text: &str) -> Self {
        let pairs = text.match_indices("\r\n").enumerate();
        let shortened = pairs.map(|(before, (at, _))| at - before).collect();
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self {
            text,
            line_ends,
            shortened,
            added: 0,
        }
    }

    fn node(&self, start: usize, span: Range<usize>, content: NodeContent) -> ConfigNode {
        let in_file = |offset: usize| {
            let removed = self.shortened.partition_point(|end| *end < offset);
            (offset + removed).saturating_sub(self.added)
        };
        ConfigNode {
            line: self.line_at(start),
            start: in_file(start),
            span: in_file(span.start)..in_file(span.end),
            content,
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    fn refusal(&self, offset: usize, otherwise: Message) -> Problem {
        let line = self.line_at(offset);
        self.left_by_pasting(line).unwrap_or((line, otherwise))
    }

    /// Names what pasting from a page or a chat left on a line, since it is hard to see:
    /// a fence, curly quotes, odd spaces.
    fn left_by_pasting(&self, line: usize) -> Option<Problem> {
        let text = self.text.lines().nth(line.checked_sub(1)?)?;
        let problem = if text.trim_start().starts_with("```") {
            msg!("clients-pasted-fence")
        } else if text.contains(['“', '”']) {
            msg!("clients-pasted-quotes")
        } else if text.contains(['\u{a0}', '\u{202f}', '\u{200b}']) {
            msg!("clients-pasted-space")
        } else {
            return None;
        };
        Some((line, problem))
    }

    fn json(&self, offset: usize, value: Json) -> ConfigNode {
        let span = value.start()..value.end();
        let content = match value {
            Json::NullKeyword(_) => NodeContent::Null,
            Json::StringLit(text) => NodeContent::Text(text.value.into_owned()),
            Json::NumberLit(number) => NodeContent::Text(number.value.to_owned()),
            Json::BooleanLit(flag) => NodeContent::Text(flag.value.to_string()),
            Json::Array(list) => {
                let items = list.elements.into_iter();
                NodeContent::List(items.map(|item| self.json(item.start(), item)).collect())
            }
            Json::Object(object) => {
                let members = object.properties.into_iter().map(|member| {
                    (
                        member.name.into_string(),
                        self.json(member.range.start, member.value),
                    )
                });
                NodeContent::table(members.collect())
            }
        };
        self.node(offset, span, content)
    }

    fn toml(&self, offset: usize, value: &Spanned<DeValue>) -> ConfigNode {
        let content = match value.get_ref() {
            DeValue::String(text) => NodeContent::Text(text.to_string()),
            DeValue::Array(items) => NodeContent::List(
                items
                    .iter()
                    .map(|item| self.toml(item.span().start, item))
                    .collect(),
            ),
            DeValue::Table(table) => {
                let members = table.iter().map(|(key, member)| {
                    (
                        key.get_ref().to_string(),
                        self.toml(key.span().start, member),
                    )
                });
                let mut members: Vec<_> = members.collect();
                members.sort_by_key(|(_, member)| member.line);
                NodeContent::Table(members)
            }
            _ => NodeContent::Text(self.text.get(value.span()).unwrap_or_default().to_owned()),
        };
        self.node(offset, value.span(), content)
    }
}
