use std::path::Path;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::{ExpectedFile, JsonFile, Launch, Project};
use crate::judge::rules::prelude::*;
use crate::pattern;
use crate::protocol::schema::pointer;
use crate::protocol::wire::secrets::{self, SecretKind, is_secret_name};

/// A shorter value is taken for a switch, such as `none` or `oauth`.
const SHORTEST_CREDENTIAL: usize = 6;

pub static RULE: Rule = Rule {
    id: "H-3",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::warning(&[
        Clause::config(client_config),
        Clause::project(manifests),
    ])],
};

fn client_config(_: &Evidence, launch: &Launch) -> Outcome {
    match &launch.written_in {
        Some(at) => Outcome::checked(written_out(launch).map(|it| at.clone().finding(it))),
        None => Outcome::absent(msg!("rule-h-3-no-config")),
    }
}

fn written_out(launch: &Launch) -> impl Iterator<Item = Message> {
    let named = launch.env.iter().chain(&launch.headers);
    let named = named.map(|(name, value)| (name.as_str(), value.as_str()));
    let words: Vec<_> = launch.command.iter().map(String::as_str).collect();
    named
        .chain(launch.url.as_deref().map(|url| ("url", url)))
        .filter(|(name, value)| is_credential(name, value))
        .map(|(name, _)| name)
        .chain(in_arguments(&words).then_some("args"))
        .map(|place| msg!("rule-h-3-written", place = place))
}

/// The findings already made on the entry in use, if this file of the project is the one that holds it.
fn already_reported(evidence: &Evidence, project: &Project, json: &JsonFile) -> Vec<Message> {
    let path = project.root.join(&json.file);
    let is_this_file = |launch: &&Launch| {
        let written_in = launch.written_in.as_ref();
        written_in.is_some_and(|at| path.strip_prefix(".").unwrap_or(&path) == Path::new(&at.path))
    };
    let launch = evidence.launch.as_deref().filter(is_this_file);
    launch.into_iter().flat_map(written_out).collect()
}

fn manifests(evidence: &Evidence, project: &Project) -> Outcome {
    let own = [&project.server_manifest, &project.extension_manifest].into_iter();
    let judged = own
        .chain(&project.other_configs)
        .map(|document| match document {
            ExpectedFile::Missing => project
                .cut_short
                .iter()
                .cloned()
                .map(Outcome::unjudged)
                .collect(),
            ExpectedFile::Broken(broken) => Outcome::unjudged(broken.cause.clone()),
            ExpectedFile::Read(json) => {
                let mut found = Vec::new();
                search(json, &json.value, "", &mut found);
                for message in already_reported(evidence, project, json) {
                    if let Some(repeat) = found.iter().position(|it| it.message == message) {
                        found.remove(repeat);
                    }
                }
                Outcome::checked(found)
            }
        });
    judged
        .collect::<Outcome>()
        .or(|| Outcome::absent(msg!("rule-h-3-no-manifest")))
}

fn search(json: &JsonFile, value: &Value, at: &str, found: &mut Vec<Finding>) {
    let name = pointer::split(at).map(|(_, name)| name).unwrap_or_default();
    let is_written = match value {
        Value::String(text) => is_credential(&name, text),
        Value::Array(items) => {
            let nested = items
                .iter()
                .enumerate()
                .filter(|(_, item)| !item.is_string());
            for (index, item) in nested {
                search(json, item, &pointer::join(at, &index.to_string()), found);
            }
            in_arguments(&items.iter().filter_map(Value::as_str).collect::<Vec<_>>())
        }
        Value::Object(members) => {
            for (key, member) in members {
                search(json, member, &pointer::join(at, key), found);
            }
            false
        }
        _ => false,
    };
    if is_written {
        found.push(
            json.locate(at)
                .finding(msg!("rule-h-3-written", place = name)),
        );
    }
}

/// Whether the arguments hold a credential, in one word or as `--api-key VALUE`.
fn in_arguments(words: &[&str]) -> bool {
    let mut pairs = words.iter().zip(words.iter().skip(1));
    words.iter().any(|word| is_credential("", word))
        || pairs.any(|(flag, value)| {
            let takes_it = flag.starts_with("--") && !flag.contains('=') && !value.starts_with('-');
            takes_it && is_credential(flag, value)
        })
}

fn is_credential(name: &str, value: &str) -> bool {
    let by_shape = secrets::find(value)
        .into_iter()
        .any(|secret| secret.kind == SecretKind::PrivateKey || is_literal(&value[secret.range]));
    let bare = value.strip_prefix("Bearer ").unwrap_or(value);
    by_shape || (is_secret_name(name) && is_literal(bare))
}

/// Whether the value is written out: not a variable, a path, a sentence, or a stand-in for the reader to replace.
fn is_literal(value: &str) -> bool {
    let stands_for_one = pattern!(
        r"(?x) \s | \$\{ | \{\{ | ^[$%<{~/.] | ^(?:op|env|vault|keychain): | ^[A-Z]+(?:_[A-Z]+)+$
        | (?i: your | example | placeholder | change.?me | replace | xxx | \.\.\. | \*\*\*
             | ^(?:required|optional|string|bearer|oauth2?|api.?key)$ )"
    );
    value.len() >= SHORTEST_CREDENTIAL && !stands_for_one.is_match(value)
}
