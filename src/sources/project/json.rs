//! A JSON manifest, with the line of each of its members.

use std::collections::HashMap;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::tree::LineNumbers;
use crate::judge::eval::Suite;
use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{Broken, JsonFile};
use crate::msg;

/// Deeper members are placed at their ancestor's line.
const LOCATED_DEPTH: usize = 4;

/// Strict, as are the package managers and hosts that read these files.
pub fn parse(file: &str, text: &str) -> Result<JsonFile, Broken> {
    let value = crate::protocol::json::parse(text).map_err(|error| {
        let (line, column) = (error.line().to_string(), error.column().to_string());
        let cause = if text.trim().is_empty() {
            msg!("project-file-empty", file = file)
        } else if error.is_eof() {
            msg!("project-json-cut", file = file)
        } else {
            msg!(
                "project-json-bad",
                file = file,
                line = line,
                column = column
            )
        };
        Broken {
            at: FileLine::new(file, Some(error.line())),
            cause,
        }
    })?;
    Ok(located(file, text, value))
}

/// A client's config, in which editors allow comments and trailing commas.
pub fn parse_with_comments(file: &str, text: &str) -> Result<JsonFile, Broken> {
    match jsonc_parser::parse_to_serde_value(text, &Default::default()) {
        Ok(value) => Ok(located(file, text, value)),
        Err(_) => parse(file, text),
    }
}

pub fn parse_evals(file: &str, text: &str) -> Result<Suite, Broken> {
    parse(file, text)?;
    Suite::parse(text).map_err(|cause| Broken {
        at: FileLine::new(file, None),
        cause: msg!("project-file-unusable", file = file, cause = cause),
    })
}

fn located(file: &str, text: &str, value: Value) -> JsonFile {
    let mut lines = HashMap::new();
    let tree = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
    if let Some(root) = tree.ok().and_then(|tree| tree.value) {
        locate(&root, "", &LineNumbers::of(text), &mut lines);
    }
    JsonFile {
        file: file.to_owned(),
        value,
        lines,
    }
}

fn locate(
    node: &ast::Value,
    pointer: &str,
    lines: &LineNumbers,
    found: &mut HashMap<String, usize>,
) {
    if pointer.matches('/').count() == LOCATED_DEPTH {
        return;
    }
    let mut visit = |key: &str, start: usize, child: &ast::Value| {
        let pointer = crate::protocol::schema::pointer::join(pointer, key);
        locate(child, &pointer, lines, found);
        found.insert(pointer, lines.at(start));
    };
    match node {
        ast::Value::Object(object) => {
            for member in &object.properties {
                visit(member.name.as_str(), member.start(), &member.value);
            }
        }
        ast::Value::Array(array) => {
            for (index, item) in array.elements.iter().enumerate() {
                visit(&index.to_string(), item.start(), item);
            }
        }
        _ => {}
    }
}
