//! YAML as a [`ConfigNode`].

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use super::node::{ConfigNode, NodeContent, Problem};
use crate::msg;

const DEEPEST: usize = 64;
/// Anchors and aliases copy their nodes, so a few lines could otherwise fill the memory.
const MOST_COPIED_BYTES: usize = 4 << 20;

struct YamlReader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, ConfigNode>,
    copied_bytes: usize,
    line: usize,
}

/// Reads the first document of the text.
pub(super) fn read(text: &str) -> Result<ConfigNode, Problem> {
    let mut reader = YamlReader {
        parser: Parser::new_from_str(text),
        anchors: HashMap::new(),
        copied_bytes: 0,
        line: 1,
    };
    let root = reader.node(0)?;
    // Reading on reveals a mistake after the root, which may have cut it short.
    reader.node(0)?;
    Ok(root.unwrap_or(ConfigNode::on_line(1, NodeContent::Null)))
}

impl YamlReader<'_> {
    /// `None` at the end of the list, the table or the document.
    fn node(&mut self, depth: usize) -> Result<Option<ConfigNode>, Problem> {
        let Some(next) = self.parser.next_event() else {
            return Ok(None);
        };
        let (event, span) =
            next.map_err(|error| (error.marker().line(), msg!("clients-bad-yaml")))?;
        let line = span.start.line();
        self.line = line;
        let (content, anchor) = match event {
            _ if depth > DEEPEST => return Err(self.too_large()),
            Event::StreamStart | Event::DocumentStart(_) => return self.node(depth),
            Event::Scalar(text, ScalarStyle::Plain, anchor, _)
                if matches!(&*text, "" | "~" | "null" | "Null" | "NULL") =>
            {
                (NodeContent::Null, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (NodeContent::Text(text.into_owned()), anchor),
            Event::SequenceStart(anchor, _) => (NodeContent::List(self.items(depth + 1)?), anchor),
            Event::MappingStart(anchor, _) => {
                let mut items = self.items(depth + 1)?.into_iter();
                let mut members = Vec::new();
                while let (Some(key), Some(value)) = (items.next(), items.next()) {
                    let name = key.text().unwrap_or_default().to_owned();
                    members.push((
                        name,
                        ConfigNode {
                            line: key.line,
                            ..value
                        },
                    ));
                }
                (NodeContent::table(members), anchor)
            }
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).cloned();
                let node = node.ok_or_else(|| (line, msg!("clients-bad-yaml")))?;
                self.count_copy(&node, depth)?;
                (node.content, 0)
            }
            _ => return Ok(None),
        };
        let node = ConfigNode::on_line(line, content);
        if anchor != 0 {
            self.count_copy(&node, depth)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn items(&mut self, depth: usize) -> Result<Vec<ConfigNode>, Problem> {
        std::iter::from_fn(|| self.node(depth).transpose()).collect()
    }

    fn count_copy(&mut self, node: &ConfigNode, depth: usize) -> Result<(), Problem> {
        self.copied_bytes += size_of::<ConfigNode>() + node.text().map_or(0, str::len);
        if depth > DEEPEST || self.copied_bytes > MOST_COPIED_BYTES {
            return Err(self.too_large());
        }
        for item in node.items().unwrap_or_default() {
            self.count_copy(item, depth + 1)?;
        }
        for (name, member) in node.members().unwrap_or_default() {
            self.copied_bytes += name.len();
            self.count_copy(member, depth + 1)?;
        }
        Ok(())
    }

    fn too_large(&self) -> Problem {
        (self.line, msg!("clients-yaml-too-large"))
    }
}
