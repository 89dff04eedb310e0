//! Each view equals what its client sent.

use std::collections::{BTreeMap, BTreeSet};

use mcp_inspect::judge::cost::{Costs, Tokenizer};
use mcp_inspect::judge::views::{
    AlterationKind, ClientView, RealClient, ResultView, SeenPart, ViewCosts,
};
use mcp_inspect::protocol::json::Json;
use serde_json::{Value, json};

use crate::fixtures::{SERVERS, ServedServer, measured, sent_tools};

pub fn view(client: RealClient, server: &ServedServer) -> ClientView {
    ClientView::of(client, &server.catalog, Some(&server.name))
}

/// Integers must agree digit for digit, and other numbers as doubles.
pub fn is_same(one: &Value, other: &Value) -> bool {
    let is_integer = |it: &serde_json::Number| !it.as_str().contains(['.', 'e']);
    match (one, other) {
        (Value::Number(a), Value::Number(b)) if !is_integer(a) || !is_integer(b) => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => one == other,
    }
}

/// Shows each pair around the place where its two sides part.
fn differences(
    client: RealClient,
    ours: &BTreeMap<String, Value>,
    sent: &BTreeMap<String, Value>,
) -> Vec<String> {
    let differs = |name: &&String| {
        !ours
            .get(*name)
            .zip(sent.get(*name))
            .is_some_and(|(a, b)| is_same(a, b))
    };
    let describe = |name: &String| {
        let sides = [ours, sent].map(|side| {
            let mut value = side.get(name).cloned().unwrap_or("nothing".into());
            value.sort_all_objects();
            value.to_string()
        });
        let shared = sides[0]
            .chars()
            .zip(sides[1].chars())
            .take_while(|(a, b)| a == b)
            .count();
        let [ours, sent] = sides.map(|it| {
            it.chars()
                .skip(shared.saturating_sub(60))
                .take(240)
                .collect::<String>()
        });
        format!("{}, {name}\n  view: {ours}\n  sent: {sent}", client.id())
    };
    let names: BTreeSet<&String> = ours.keys().chain(sent.keys()).collect();
    names.into_iter().filter(differs).map(describe).collect()
}

fn assert_each_client_agrees(sides: impl Fn(RealClient) -> [BTreeMap<String, Value>; 2]) {
    let compare = |client| {
        let [ours, sent] = sides(client);
        differences(client, &ours, &sent)
    };
    let faults = RealClient::MEASURED.map(compare).concat();
    assert!(
        faults.is_empty(),
        "{} differ:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn each_view_names_the_version_that_was_measured() {
    for client in RealClient::MEASURED {
        assert_eq!(
            measured(client, "client")[client.id()]["version"],
            client.version()
        );
    }
}

#[test]
fn the_model_gets_the_same_tools() {
    assert_each_client_agrees(|client| {
        let mut ours = BTreeMap::new();
        for server in SERVERS.iter() {
            // Codex's view has the name inside the namespace.
            let whole = client.tool_name(&server.name, "x");
            let namespace = if client == RealClient::Codex {
                whole.trim_end_matches('x')
            } else {
                ""
            };
            for (_, seen) in view(client, server).seen() {
                let tool = json!({"description": seen.description(), "inputSchema": seen.input_schema().to_value()});
                assert!(
                    ours.insert(format!("{namespace}{}", seen.name()), tool)
                        .is_none()
                );
            }
        }
        assert!(!ours.is_empty());
        [ours, sent_tools(client)]
    });
}

#[test]
fn the_model_gets_the_same_instructions() {
    assert_each_client_agrees(|client| {
        let seen = |server: &ServedServer| {
            Some((
                server.name.clone(),
                view(client, server).instructions.seen?.into(),
            ))
        };
        let sent = measured(client, "instructions")
            .into_iter()
            .map(|(name, line)| (name, line["text"].clone()));
        [SERVERS.iter().filter_map(seen).collect(), sent.collect()]
    });
}

/// Where Gemini CLI cuts a long result depends on the length of a path.
fn without_the_edge(parts: &mut Value) {
    if let Some(Value::String(text)) = parts.get_mut(0)
        && let Some(at) = text.find("\n... [Tool output truncated to conserve memory")
    {
        text.replace_range(65_000..at, "");
    }
}

#[test]
fn the_model_gets_the_same_results() {
    assert_each_client_agrees(|client| {
        let mut ours = BTreeMap::new();
        for (server, (name, result)) in SERVERS
            .iter()
            .flat_map(|it| it.results.iter().map(move |result| (it, result)))
        {
            let (tool, text) = (
                server.catalog.tool_named(name).unwrap().1,
                result.to_string(),
            );
            let view = ResultView::of(client, &server.name, Some(tool), Json::new(&text).unwrap());
            let part = |part: &SeenPart| match part {
                SeenPart::Text(text) => json!(text),
                SeenPart::Media { mime_type, .. } => json!({"media": mime_type}),
            };
            let is_refused = view
                .changes
                .iter()
                .any(|it| it.kind == AlterationKind::Dropped);
            ours.insert(
                name.clone(),
                json!((!is_refused).then(|| view.parts.iter().map(part).collect::<Vec<_>>())),
            );
        }
        let sent = measured(client, "result")
            .into_iter()
            .map(|(name, line)| (name, line["parts"].clone()));
        let mut sides = [ours, sent.collect()];
        sides
            .iter_mut()
            .flat_map(BTreeMap::values_mut)
            .for_each(without_the_edge);
        sides
    });
}

#[test]
fn claude_code_sends_names_at_first_and_the_tools_that_ask_for_it() {
    let (name, line) = measured(RealClient::ClaudeCode, "upfront")
        .pop_first()
        .unwrap();
    let server = SERVERS.iter().find(|it| it.name == name).unwrap();
    let (view, tokenizer) = (view(RealClient::ClaudeCode, server), Tokenizer::default());
    let costs = ViewCosts::of(&view, &Costs::of(&server.catalog, tokenizer));
    let indexes = |key: &str| -> BTreeSet<usize> {
        let names = line[key].as_array().unwrap().iter();
        names
            .map(|it| view.served_index(it.as_str().unwrap()).unwrap())
            .collect()
    };
    let name = |index: &usize| view.tools[*index].seen.as_ref().unwrap().name();
    let names: Vec<&str> = indexes("named").iter().map(name).collect();
    let whole: usize = indexes("whole")
        .iter()
        .map(|index| costs.tools[*index])
        .sum();
    assert_eq!(
        costs.upfront,
        tokenizer.count(&names.join("\n")) + whole + costs.instructions
    );
    assert!(costs.upfront < costs.total());
}
