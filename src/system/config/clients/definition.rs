//! One server's entry as it is written, under whichever names its client uses.

use super::node::{ConfigNode, Problem};
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::protocol::catalog::Transport;
use crate::system::config::launch;

const COMMAND: &[&str] = &["command", "cmd"];
const ADDRESS: &[&str] = &["httpUrl", "url", "serverUrl", "uri"];

/// An entry as it is written, before any variable is replaced.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub(super) launch: Launch,
    pub(super) transport: Option<Transport>,
    pub(super) cwd: Option<String>,
    pub(super) env_file: Option<String>,
    /// The variables that the entry asks its client to pass on.
    pub(super) forwarded: Vec<String>,
    /// The variables that the entry sets to null.
    pub(super) removed: Vec<String>,
    /// Headers, each with the name of the variable that holds its value.
    pub(super) header_variables: Vec<(String, String)>,
    pub(super) bearer_variable: Option<String>,
    pub(super) login: DeclaredLogin,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct DeclaredLogin {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub scopes: Vec<String>,
    pub callback_port: Option<u16>,
    pub redirect_uri: Option<String>,
    pub resource: Option<String>,
}

/// Whether a table has a command or an address, which is what makes it a server's entry.
pub(super) fn has_destination(node: &ConfigNode) -> bool {
    let node = node
        .get("transport")
        .filter(|inner| inner.members().is_some())
        .unwrap_or(node);
    let is_one =
        |(_, value): (_, &ConfigNode)| value.members().is_none() || value.get("path").is_some();
    first(node, COMMAND)
        .or(first(node, ADDRESS))
        .is_some_and(is_one)
}

impl Definition {
    pub(super) fn read(entry: &ConfigNode) -> Result<Self, Problem> {
        if entry.members().is_none() {
            return Err((entry.line, msg!("clients-entry-not-a-table")));
        }
        let (entry, program) = body(entry);
        let mut transport = transport(entry)?;
        let mut command = command_line(entry, program)?;
        let mut url = text(entry, ADDRESS)?;
        if transport.is_none() && entry.says("type", "remote") {
            url.as_ref().ok_or_else(|| missing(entry, "url"))?;
            command.clear();
        }
        match (transport, command.first(), &url) {
            (Some(Transport::Stdio), Some(_), _) | (None, Some(_), None) => url = None,
            (Some(Transport::Http | Transport::Sse), _, Some(_)) | (None, None, Some(_)) => {
                command.clear()
            }
            (None, Some(_), Some(_)) => return Err((entry.line, msg!("clients-command-and-url"))),
            (None, None, None) => return Err((entry.line, msg!("clients-no-command-or-url"))),
            (Some(Transport::Stdio), None, _) => return Err(missing(entry, "command")),
            (Some(_), _, None) => return Err(missing(entry, "url")),
        }
        if entry.get("httpUrl").is_some() {
            transport.get_or_insert(Transport::Http);
        }
        let env = ["environment", "envs"]
            .into_iter()
            .find(|key| entry.get(key).is_some());
        let env = env.unwrap_or("env");
        let variables = entry
            .get(env)
            .and_then(ConfigNode::members)
            .unwrap_or_default();
        let removed = variables.iter().filter(|(_, value)| value.is_null());
        Ok(Self {
            launch: Launch {
                command,
                url,
                env: pairs(for_this_system(entry, env), env)?,
                headers: [pairs(entry, "headers")?, pairs(entry, "http_headers")?].concat(),
                ..Launch::default()
            },
            transport,
            cwd: text(entry, &["cwd"])?,
            env_file: text(entry, &["envFile"])?,
            forwarded: forwarded(entry)?,
            removed: removed.map(|(name, _)| name.clone()).collect(),
            header_variables: pairs(entry, "env_http_headers")?,
            bearer_variable: text(entry, &["bearer_token_env_var"])?,
            login: DeclaredLogin::read(entry)?,
        })
    }

    /// The command line or the address, with credentials masked.
    pub fn label(&self) -> String {
        launch::label(&self.launch)
    }

    /// The names of the variables and headers that the entry sets.
    pub fn setting_names(&self) -> impl Iterator<Item = &str> {
        let settings = self.launch.env.iter().chain(&self.launch.headers);
        let names = settings
            .chain(&self.header_variables)
            .map(|(name, _)| name.as_str());
        names.chain(self.bearer_variable.as_ref().map(|_| "Authorization"))
    }

    /// The address as it is written, with any credential in it.
    pub fn address(&self) -> Option<&str> {
        self.launch.url.as_deref()
    }

    pub fn cwd(&self) -> Option<&str> {
        self.cwd.as_deref()
    }

    /// Every text in which a variable may stand.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let launch = &self.launch;
        let single = [
            &launch.url,
            &self.cwd,
            &self.env_file,
            &self.login.client_id,
            &self.login.client_secret,
            &self.login.redirect_uri,
            &self.login.resource,
        ];
        let values = launch
            .env
            .iter()
            .chain(&launch.headers)
            .map(|(_, value)| value);
        launch
            .command
            .iter()
            .chain(single.into_iter().flatten())
            .chain(values)
    }
}

impl DeclaredLogin {
    /// A setting may be in the entry's table for logins or, as Codex has some, beside it.
    fn read(entry: &ConfigNode) -> Result<Self, Problem> {
        let table = entry.get("oauth").or(entry.get("auth"));
        let holder = |keys| {
            table
                .filter(|table| first(table, keys).is_some())
                .unwrap_or(entry)
        };
        let setting = |keys| text(holder(keys), keys);
        let scopes = match first(holder(&["scopes", "scope"]), &["scopes", "scope"]) {
            None => Vec::new(),
            Some((key, node)) => match node.text() {
                Some(scopes) => scopes.split_whitespace().map(str::to_owned).collect(),
                None => words(node, key)?,
            },
        };
        let port = |(key, node): (&str, &ConfigNode)| {
            let port = node.text().and_then(|port| port.parse().ok());
            port.ok_or_else(|| misfit(node, key, "port"))
        };
        let port_keys = &["callbackPort", "callback_port"];
        Ok(Self {
            client_id: setting(&["clientId", "client_id", "CLIENT_ID"])?,
            client_secret: setting(&["clientSecret", "client_secret", "CLIENT_SECRET"])?,
            scopes,
            callback_port: first(holder(port_keys), port_keys).map(port).transpose()?,
            redirect_uri: setting(&["redirectUri"])?,
            resource: setting(&["oauth_resource"])?,
        })
    }
}

/// The table that has the entry's settings, and the names of its program there. Cline may put all of
/// them under `transport`, and Zed under `command`.
fn body(entry: &ConfigNode) -> (&ConfigNode, &'static [&'static str]) {
    let inner = |key| entry.get(key).filter(|node| node.members().is_some());
    match inner("command") {
        Some(command) => (command, &["path"]),
        None => (inner("transport").unwrap_or(entry), COMMAND),
    }
}

/// Where an entry has its program, and its arguments.
pub(super) fn command_nodes(entry: &ConfigNode) -> (Option<&ConfigNode>, Option<&ConfigNode>) {
    let (entry, program) = body(entry);
    let command = first(for_this_system(entry, "command"), program);
    let arguments = for_this_system(entry, "args").get("args");
    (command.map(|(_, node)| node), arguments)
}

/// Where an entry has its address.
pub(super) fn address_node(entry: &ConfigNode) -> Option<&ConfigNode> {
    first(body(entry).0, ADDRESS).map(|(_, node)| node)
}

/// The program and its arguments, or nothing. opencode has them in one list.
fn command_line(entry: &ConfigNode, program: &[&str]) -> Result<Vec<String>, Problem> {
    let holder = for_this_system(entry, "command");
    let mut line = match first(holder, program) {
        Some((key, node)) if node.items().is_some() => words(node, key)?,
        _ => Vec::from_iter(text(holder, program)?),
    };
    if let Some(arguments) = for_this_system(entry, "args")
        .get("args")
        .filter(|_| !line.is_empty())
    {
        line.extend(words(arguments, "args")?);
    }
    Ok(line)
}

/// The table to read a key from: a bundle may give it another value on each system.
fn for_this_system<'a>(entry: &'a ConfigNode, key: &str) -> &'a ConfigNode {
    let system = match std::env::consts::OS {
        "windows" => "win32",
        "macos" => "darwin",
        other => other,
    };
    let overrides = entry
        .get("platform_overrides")
        .and_then(|all| all.get(system));
    overrides
        .filter(|table| table.get(key).is_some())
        .unwrap_or(entry)
}

/// Codex's `env_vars`, where a name may be in a table, and Goose's `env_keys`.
fn forwarded(entry: &ConfigNode) -> Result<Vec<String>, Problem> {
    let Some((key, node)) = first(entry, &["env_vars", "env_keys"]) else {
        return Ok(Vec::new());
    };
    let items = node.items().ok_or_else(|| misfit(node, key, "list"))?;
    let local = items.iter().filter(|item| !item.says("source", "remote"));
    local
        .map(|item| word(item.get("name").unwrap_or(item), key))
        .collect()
}

fn transport(entry: &ConfigNode) -> Result<Option<Transport>, Problem> {
    let Some(node) = entry.get("type").or(entry.get("transport")) else {
        return Ok(None);
    };
    let Some(name) = node.text() else {
        return Err(misfit(node, "type", "text"));
    };
    match name.trim().to_lowercase().replace(['-', '_'], "").as_str() {
        "stdio" | "local" => Ok(Some(Transport::Stdio)),
        "remote" => Ok(None),
        "http" | "streamablehttp" => Ok(Some(Transport::Http)),
        "sse" => Ok(Some(Transport::Sse)),
        _ => Err((node.line, msg!("clients-unknown-type", name = name))),
    }
}

/// The first of these members that is there.
fn first<'a>(entry: &'a ConfigNode, keys: &[&'a str]) -> Option<(&'a str, &'a ConfigNode)> {
    keys.iter().find_map(|key| Some((*key, entry.get(key)?)))
}

/// The text of the first of these members that is there, unless it is blank.
fn text(entry: &ConfigNode, keys: &[&str]) -> Result<Option<String>, Problem> {
    let Some((key, node)) = first(entry, keys) else {
        return Ok(None);
    };
    let text = node.text().ok_or_else(|| misfit(node, key, "text"))?.trim();
    Ok((!text.is_empty()).then(|| text.to_owned()))
}

fn words(list: &ConfigNode, key: &str) -> Result<Vec<String>, Problem> {
    let items = list.items().ok_or_else(|| misfit(list, key, "list"))?;
    items.iter().map(|item| word(item, key)).collect()
}

fn word(item: &ConfigNode, key: &str) -> Result<String, Problem> {
    item.text()
        .map(str::to_owned)
        .ok_or_else(|| misfit(item, key, "list"))
}

fn pairs(entry: &ConfigNode, key: &str) -> Result<Vec<(String, String)>, Problem> {
    let Some(node) = entry.get(key) else {
        return Ok(Vec::new());
    };
    let members = node.members().ok_or_else(|| misfit(node, key, "table"))?;
    let pair = |(name, value): &(String, ConfigNode)| match value.text() {
        Some(text) => Ok((name.clone(), text.to_owned())),
        None => Err(misfit(value, name, "text")),
    };
    members
        .iter()
        .filter(|(_, value)| !value.is_null())
        .map(pair)
        .collect()
}

fn misfit(node: &ConfigNode, key: &str, kind: &str) -> Problem {
    (
        node.line,
        msg!("clients-wrong-kind", key = key, kind = kind),
    )
}

fn missing(entry: &ConfigNode, key: &str) -> Problem {
    (entry.line, msg!("clients-missing-key", key = key))
}
