//! Prose that several tools repeat, which the instructions could say once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::{DefinitionEdit, place};
use crate::protocol::catalog::{Catalog, Server, Tool};
use crate::protocol::schema::{Schema, Subschema, SubschemaRole};

/// Shorter text saves less than it takes to say what it is about.
const SHORTEST_REPEAT: usize = 40;
const FEWEST_REPEATS: usize = 3;

/// A sentence of a tool's description, or the description of the argument of that name.
type DescribedPassage<'a> = (Option<&'a str>, &'a str);

/// The passages that several tools share, in the order that they first appear.
#[derive(Default)]
pub(super) struct RepeatedText<'a> {
    in_order: Vec<DescribedPassage<'a>>,
    all: HashSet<DescribedPassage<'a>>,
}

impl<'a> RepeatedText<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let (mut counts, mut in_order) = (HashMap::new(), Vec::new());
        for tool in &catalog.tools.entries {
            let sentences = sentences(tool).map(|sentence| (None, sentence.trim()));
            let arguments = described_arguments(tool).map(|(passage, _)| passage);
            let mut own = HashSet::new();
            let passages = sentences
                .chain(arguments)
                .filter(|it| it.1.len() >= SHORTEST_REPEAT);
            for passage in passages.filter(|it| own.insert(*it)) {
                let count = counts.entry(passage).or_insert(0);
                in_order.extend((*count == 0).then_some(passage));
                *count += 1;
            }
        }
        in_order.retain(|it| counts.get(it).is_some_and(|count| *count >= FEWEST_REPEATS));
        Self {
            all: in_order.iter().copied().collect(),
            in_order,
        }
    }

    pub fn edits(&self, tool: &Tool) -> Vec<DefinitionEdit> {
        let is_own = |sentence: &&str| !self.all.contains(&(None, sentence.trim()));
        let own: String = sentences(tool).filter(is_own).collect();
        let is_shorter = own.len() < tool.description().map_or(0, str::len);
        let description = is_shorter.then(|| match own.trim() {
            "" => DefinitionEdit::Remove("/description".to_owned()),
            own => DefinitionEdit::Replace("/description".to_owned(), own.into()),
        });
        let shared = described_arguments(tool).filter(|(passage, _)| self.all.contains(passage));
        let arguments = shared.map(|(_, it)| DefinitionEdit::Remove(place(&it) + "/description"));
        description.into_iter().chain(arguments).collect()
    }

    /// The server, with each passage once at the end of its instructions.
    pub fn said_once(&self, server: &Arc<Server>) -> Arc<Server> {
        if self.in_order.is_empty() {
            return Arc::clone(server);
        }
        let line = |(name, text): &DescribedPassage| match name {
            Some(name) => format!("{name}: {text}"),
            None => (*text).to_owned(),
        };
        let own = server.instructions().map(str::to_owned);
        let lines: Vec<_> = own
            .into_iter()
            .chain(self.in_order.iter().map(line))
            .collect();
        let mut handshake = server.handshake.as_object().cloned().unwrap_or_default();
        handshake.insert("instructions".to_owned(), lines.join("\n").into());
        Arc::new(Server {
            handshake: Value::from(handshake).into(),
            ..Server::clone(server)
        })
    }
}

fn sentences(tool: &Tool) -> impl Iterator<Item = &str> {
    tool.description()
        .unwrap_or_default()
        .split_sentence_bounds()
}

fn described_arguments(tool: &Tool) -> impl Iterator<Item = (DescribedPassage<'_>, Subschema<'_>)> {
    let schema = Schema::new(tool.input_schema().unwrap_or(&Value::Null));
    schema.walk_reachable().filter_map(|subschema| {
        let SubschemaRole::Property(name) = subschema.role else {
            return None;
        };
        let text = subschema.get("description")?.as_str()?;
        Some(((Some(name), text), subschema))
    })
}
