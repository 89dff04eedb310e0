//! A call as the `mcp-inspect call` line that repeats it, for a POSIX shell.

use std::borrow::Cow;

use super::Call;
use crate::base::text::{hidden_characters, inert_json};
use crate::protocol::wire::Masker;
pub(super) use crate::system::config::source::is_demo;
use crate::system::target::{Command, Endpoint, Target};

pub fn of(call: &Call, target: &Target, masker: &Masker) -> String {
    let mut words = vec!["mcp-inspect".to_owned(), "call".to_owned()];
    words.push(match call.tool.starts_with('-') {
        true => format!("--tool={}", call.tool),
        false => call.tool.clone(),
    });
    if call
        .arguments
        .as_object()
        .is_none_or(|members| !members.is_empty())
    {
        let json = call.arguments.to_string();
        words.extend(["--json".to_owned(), inert_json(&json).into_owned()]);
    }
    if let Target::Stdio(Command {
        sandbox: Some(allowed),
        ..
    }) = target
    {
        words.push("--sandbox".to_owned());
        words.extend(
            allowed
                .iter()
                .flat_map(|it| flag(it.flag(), it.value().to_owned())),
        );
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

/// The command or the address, with its credentials masked.
pub fn target_words(target: &Target, masker: &Masker) -> Vec<String> {
    match target {
        _ if is_demo(target) => vec!["--demo".to_owned()],
        Target::Stdio(command) => masker.command(&command.words()),
        Target::Http(endpoint) => vec![masker.given_address(endpoint.url.as_str())],
    }
}

fn command_flags(command: &Command, masker: &Masker) -> Vec<String> {
    let mut flags = Vec::new();
    for (name, value) in &command.env {
        flags.extend(flag(
            "-e",
            format!("{name}={}", masker.variable(name, value)),
        ));
    }
    if let Some(folder) = &command.cwd {
        flags.extend(flag("--cwd", folder.display().to_string()));
    }
    let is_clean = command.inheritance.is_limited() && command.sandbox.is_none();
    flags.extend(is_clean.then(|| "--clean-env".to_owned()));
    flags.push("--".to_owned());
    flags
}

fn endpoint_flags(endpoint: &Endpoint, masker: &Masker) -> Vec<String> {
    let headers = endpoint.headers.iter();
    let headers =
        headers.map(|(name, value)| ("-H", format!("{name}: {}", masker.header(name, value))));
    let authorities = endpoint.network.ca_certs.iter();
    let proxy = endpoint.network.proxy.as_ref();
    let (oauth, key) = (&endpoint.oauth, endpoint.oauth.client_key.as_ref());
    headers
        .chain(
            endpoint
                .transport
                .map(|it| ("--transport", it.id().to_owned())),
        )
        .chain(authorities.map(|path| ("--ca-cert", path.display().to_string())))
        .chain(proxy.map(|address| ("--proxy", masker.given_address(address.as_str()))))
        .chain(oauth.client_id.clone().map(|id| ("--client-id", id)))
        .chain(key.map(|path| ("--client-key", path.display().to_string())))
        .chain(oauth.scopes.iter().map(|scope| ("--scope", scope.clone())))
        .flat_map(|(name, value)| flag(name, value))
        .chain((oauth.uses_client_credentials).then(|| "--client-credentials".to_owned()))
        .collect()
}

/// A flag and its value. A value that starts with a dash is joined with `=`, or it would be read as another flag.
fn flag(name: &str, value: String) -> Vec<String> {
    match value.starts_with('-') {
        true => vec![format!("{name}={value}")],
        false => vec![name.to_owned(), value],
    }
}

/// Quotes more strictly than `shell_words`, which leaves `!`, braces and controls for an interactive shell to act on.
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
