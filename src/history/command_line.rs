//! A call as the `mcp-inspect call` line that repeats it, for a POSIX shell.

use std::borrow::Cow;

use super::Call;
use crate::config::source;
use crate::session::{Command, Endpoint, Target};
use crate::text::{hidden_characters, inert_json};
use crate::wire::command_words::mask_words;
use crate::wire::secrets::is_secret_setting;
use crate::wire::{MASK, Masker, mask_address};

pub fn of(call: &Call, target: &Target, masker: &Masker) -> String {
    let mut words = ["mcp-inspect", "call", &call.tool]
        .map(str::to_owned)
        .to_vec();
    if call
        .arguments
        .as_object()
        .is_none_or(|members| !members.is_empty())
    {
        let json = call.arguments.to_string();
        words.extend(["--json".to_owned(), inert_json(&json).into_owned()]);
    }
    match target {
        _ if is_demo(target) => {}
        Target::Stdio(command) => words.extend(command_flags(command, masker)),
        Target::Http(endpoint) => words.extend(endpoint_flags(endpoint, masker)),
    }
    words.extend(target_words(target, masker));
    words
        .iter()
        .map(|word| quote(word))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn is_demo(target: &Target) -> bool {
    source::demo().is_ok_and(|demo| demo == *target)
}

/// The command or the address, with its credentials masked.
pub fn target_words(target: &Target, masker: &Masker) -> Vec<String> {
    match target {
        _ if is_demo(target) => vec!["--demo".to_owned()],
        Target::Stdio(command) => {
            let words = mask_words(&command.words());
            words.iter().map(|it| masker.text(it).into()).collect()
        }
        Target::Http(_) => vec![masker.text(&target.label()).into_owned()],
    }
}

fn command_flags(command: &Command, masker: &Masker) -> Vec<String> {
    let mut flags = Vec::new();
    for (name, value) in &command.env {
        flags.extend([
            "-e".to_owned(),
            format!("{name}={}", masked(name, value, masker)),
        ]);
    }
    if let Some(folder) = &command.cwd {
        flags.extend(["--cwd".to_owned(), folder.display().to_string()]);
    }
    flags.extend(command.clean_env.then(|| "--clean-env".to_owned()));
    flags.push("--".to_owned());
    flags
}

fn endpoint_flags(endpoint: &Endpoint, masker: &Masker) -> Vec<String> {
    let headers = endpoint.headers.iter();
    let headers =
        headers.map(|(name, value)| ("-H", format!("{name}: {}", masked(name, value, masker))));
    let authorities = endpoint.network.ca_certs.iter();
    let proxy = endpoint.network.proxy.as_ref();
    headers
        .chain(
            endpoint
                .transport
                .map(|it| ("--transport", it.id().to_owned())),
        )
        .chain(authorities.map(|path| ("--ca-cert", path.display().to_string())))
        .chain(proxy.map(|address| ("--proxy", mask_address(address.as_str()))))
        .chain(
            endpoint
                .oauth
                .client_id
                .clone()
                .map(|id| ("--client-id", id)),
        )
        .flat_map(|(flag, value)| [flag.to_owned(), value])
        .collect()
}

fn masked(name: &str, value: &str, masker: &Masker) -> String {
    if is_secret_setting(name) {
        MASK.to_owned()
    } else {
        masker.text(value).into_owned()
    }
}

/// Stricter than `shell_words`, which leaves `!`, braces and controls to an interactive shell.
fn quote(word: &str) -> Cow<'_, str> {
    let is_plain = |it: u8| it.is_ascii_alphanumeric() || b"-_./:@,+".contains(&it);
    if !word.is_empty() && word.bytes().all(is_plain) {
        return word.into();
    }
    if hidden_characters(word).next().is_none() {
        return format!("'{}'", word.replace('\'', r"'\''")).into();
    }
    let escape = |byte: u8| match byte {
        _ if is_plain(byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("$'{}'", word.bytes().map(escape).collect::<String>()).into()
}
