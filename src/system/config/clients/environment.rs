//! The variables that a client gives to a server beside those of its entry.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use regex::RegexBuilder;

use super::client::{Habit, Passes, Redaction};
use super::node::ConfigNode;
use super::references::Replacer;
use super::{Client, ConfigFile, Definition, Surroundings};
use crate::system::target::Inheritance;

/// The `.env` file that the entry's client loads as it starts.
pub(super) fn dot_env(file: &ConfigFile, surroundings: &Surroundings) -> Option<PathBuf> {
    let own_folder = file.rules().habits.iter().find_map(|habit| match habit {
        Habit::LoadsDotEnv(folder) => Some(*folder),
        _ => None,
    })?;
    (file
        .workspace
        .ancestors()
        .chain(surroundings.home.as_deref()))
    .flat_map(|folder| [folder.join(own_folder).join(".env"), folder.join(".env")])
    .find(|path| path.is_file())
}

/// Gives a test for the variables that the client does not let an entry set.
pub(super) fn refusal(client: &Client) -> impl Fn(&str) -> bool + use<> {
    matcher(client.refuses)
}

pub(super) fn inheritance(
    definition: &Definition,
    replacer: &Replacer,
    dot_env: Option<&Path>,
) -> Inheritance {
    let (client, surroundings, file) =
        (replacer.client, replacer.surroundings, &replacer.entry.file);
    let by_client = filter(client.passes, file, surroundings);
    let passes = |name: &String, value: &str| {
        definition.forwarded.contains(name)
            || (by_client(name, value) && !definition.removed.contains(name))
    };
    let passed = surroundings
        .variables
        .iter()
        .filter(|(name, value)| passes(name, value));
    let mut passed: Vec<_> = passed.map(|(name, _)| name.clone()).collect();
    passed.sort();
    let is_whole = matches!(client.passes, Passes::All | Passes::AllBut(_))
        && passed.len() == surroundings.variables.len();

    // A user's own server gets only a user's own `.env`:
    // that of a cloned project could make it load the project's code.
    let is_trusted = dot_env.is_some_and(|path| {
        !surroundings.is_users_file(&file.path) || surroundings.is_in_home_itself(path)
    });
    let loaded = replacer.loaded.iter().filter(|_| is_trusted);
    let loaded =
        loaded.filter(|(name, value)| surroundings.variable(name).is_none() && passes(name, value));
    let own = client
        .sets
        .iter()
        .map(|(name, value)| ((*name).to_owned(), replacer.builtin(*value)));
    Inheritance {
        only: (!is_whole).then_some(passed),
        client: (client.passes != Passes::Unknown).then_some(client.name),
        added: loaded.cloned().chain(own).collect(),
    }
}

type Filter = Box<dyn Fn(&str, &str) -> bool>;

/// Tells from its name and its value whether a variable is passed on.
fn filter(passes: Passes, file: &ConfigFile, surroundings: &Surroundings) -> Filter {
    match passes {
        Passes::All => Box::new(|_, _| true),
        Passes::Unknown => Box::new(|_, _| false),
        Passes::Only(names) => Box::new(move |name, _| names.contains(&name)),
        Passes::AllBut(redaction) => {
            let (is_secret, holds_secret) =
                (matcher(Some(redaction.names)), matcher(redaction.values));
            let (is_spared, blocked) = (
                matcher(redaction.spared),
                blocked(redaction, file, surroundings),
            );
            let is_strict = redaction
                .strict_with
                .is_some_and(|name| surroundings.variable(name).is_some());
            Box::new(move |name, value| {
                let by_name = is_spared(name) || !(is_strict || is_secret(name));
                by_name && !holds_secret(value) && !blocked.contains(&name.to_uppercase())
            })
        }
    }
}

/// The names that the client's own settings withhold, in this file or in any other of its files.
fn blocked(
    redaction: &Redaction,
    file: &ConfigFile,
    surroundings: &Surroundings,
) -> HashSet<String> {
    if redaction.setting.is_empty() {
        return HashSet::new();
    }
    let names_in = |file: &ConfigFile| {
        let (_, root) = file.read().ok()?;
        let list = redaction
            .setting
            .iter()
            .try_fold(&root, |node, key| node.get(key))?;
        Some(
            list.items()?
                .iter()
                .filter_map(ConfigNode::text)
                .map(str::to_uppercase)
                .collect::<Vec<_>>(),
        )
    };
    let usual = surroundings.usual_files();
    let files = usual
        .iter()
        .filter(|other| other.client == file.client)
        .chain([file]);
    files.filter_map(names_in).flatten().collect()
}

/// The roster's patterns are ASCII, in either case, and spaced out for reading.
fn matcher(pattern: Option<&str>) -> impl Fn(&str) -> bool + use<> {
    let compiled = pattern.map(|pattern| {
        let mut builder = RegexBuilder::new(pattern);
        builder
            .case_insensitive(true)
            .ignore_whitespace(true)
            .build()
    });
    // A pattern that does not compile matches everything, so that nothing leaks and a test fails.
    move |text| {
        compiled
            .as_ref()
            .is_some_and(|regex| regex.as_ref().map_or(true, |regex| regex.is_match(text)))
    }
}
