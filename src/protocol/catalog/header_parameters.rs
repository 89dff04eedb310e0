//! The arguments that `x-mcp-header` mirrors into HTTP headers.

use std::collections::HashSet;

use super::Tool;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::schema::{Schema, Subschema, SubschemaRole};

const KEYWORD: &str = "x-mcp-header";

#[derive(Debug, Default)]
pub struct HeaderParameters<'a> {
    pub valid: Vec<HeaderParameter<'a>>,
    pub faults: Vec<HeaderFault>,
}

#[derive(Debug)]
pub struct HeaderParameter<'a> {
    /// The part of the header's name that follows `Mcp-Param-`.
    pub header: &'a str,
    /// The members that lead to the argument.
    pub path: Vec<&'a str>,
    pub schema: Subschema<'a>,
}

#[derive(Debug)]
pub struct HeaderFault {
    /// The pointer of the annotation, from the top of the tool's definition.
    pub pointer: String,
    pub message: Message,
}

impl<'a> HeaderParameters<'a> {
    pub fn of(tool: &'a Tool) -> Self {
        let (mut found, mut taken) = (Self::default(), HashSet::new());
        let input = tool.input_schema().map(Schema::new);
        let walk = (input.iter().filter(|it| it.uses_any(&[KEYWORD]))).flat_map(Schema::walk);
        for schema in walk.filter(|schema| schema.get(KEYWORD).is_some()) {
            match read(&schema, &mut taken) {
                Ok((header, path)) => found.valid.push(HeaderParameter {
                    header,
                    path,
                    schema,
                }),
                Err(message) => found.faults.push(HeaderFault {
                    pointer: format!("/inputSchema{}/{KEYWORD}", schema.pointer()),
                    message,
                }),
            }
        }
        found
    }
}

fn read<'a>(
    schema: &Subschema<'a>,
    taken: &mut HashSet<String>,
) -> Result<(&'a str, Vec<&'a str>), Message> {
    let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
    let header = schema.get(KEYWORD).and_then(|name| name.as_str());
    let header = header.filter(|name| !name.is_empty() && name.bytes().all(is_token));
    let header = header.ok_or_else(|| msg!("header-parameter-not-token"))?;

    let steps = schema
        .lineage()
        .filter(|step| step.role != SubschemaRole::Root)
        .map(|step| match step.role {
            SubschemaRole::Property(name) => Some(name),
            _ => None,
        });
    let path = steps
        .collect::<Option<Vec<_>>>()
        .filter(|path| !path.is_empty());
    let mut path = path.ok_or_else(|| msg!("header-parameter-misplaced"))?;
    path.reverse();

    let declared = schema.get("type").map(|it| {
        it.as_array()
            .map_or(std::slice::from_ref(it), Vec::as_slice)
    });
    let mut types = declared
        .unwrap_or_default()
        .iter()
        .filter(|it| *it != "null")
        .peekable();
    let is_primitive = types.peek().is_some()
        && types.all(|it| matches!(it.as_str(), Some("string" | "integer" | "boolean")));
    if !is_primitive {
        return Err(msg!("header-parameter-wrong-type"));
    }
    if !taken.insert(header.to_ascii_lowercase()) {
        return Err(msg!("header-parameter-repeated", header = header));
    }
    Ok((header, path))
}
