//! A JSON manifest, with the line of each of its members.

use std::collections::HashMap;

use serde_json::Value;

use crate::judge::eval::Suite;
use crate::judge::rules::FileLine;
use crate::judge::rules::evidence::{Broken, JsonFile};
use crate::msg;
use crate::protocol::schema::pointer;
use crate::system::config::clients::{ConfigNode, parse};

/// Deeper members are placed at their ancestor's line.
const LOCATED_DEPTH: usize = 4;

/// Parses strictly, as do the package managers and hosts that read these files.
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
    if let Ok(root) = parse::json(text) {
        locate(&root, "", &mut lines);
    }
    JsonFile {
        file: file.to_owned(),
        value,
        lines,
    }
}

fn locate(node: &ConfigNode, at: &str, lines: &mut HashMap<String, usize>) {
    if at.matches('/').count() == LOCATED_DEPTH {
        return;
    }
    let mut visit = |key: &str, child: &ConfigNode| {
        let at = pointer::join(at, key);
        locate(child, &at, lines);
        lines.insert(at, child.line);
    };
    for (name, member) in node.members().unwrap_or_default() {
        visit(name, member);
    }
    for (index, item) in node.items().unwrap_or_default().iter().enumerate() {
        visit(&index.to_string(), item);
    }
}
