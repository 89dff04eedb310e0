//! One server's entry as it is written, under whichever names its client uses.

use super::node::{Node, Problem};
use crate::catalog::Transport;
use crate::config::launch;
use crate::msg;
use crate::rules::evidence::Launch;

/// No variable is replaced yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub(super) launch: Launch,
    pub(super) transport: Option<Transport>,
    pub(super) cwd: Option<String>,
    pub(super) env_file: Option<String>,
    pub(super) client_id: Option<String>,
    pub(super) client_secret: Option<String>,
    pub(super) scopes: Vec<String>,
    pub(super) callback_port: Option<u16>,
}

impl Definition {
    pub(super) fn read(entry: &Node) -> Result<Self, Problem> {
        if entry.members().is_none() {
            return Err((entry.line, msg!("clients-entry-not-a-table")));
        }
        let mut transport = transport(entry)?;
        let mut command = text(entry, &["command"])?;
        let mut url = text(entry, &["httpUrl", "url", "serverUrl"])?;
        match (transport, &command, &url) {
            (Some(Transport::Stdio), Some(_), _) | (None, Some(_), None) => url = None,
            (Some(Transport::Http | Transport::Sse), _, Some(_)) | (None, None, Some(_)) => {
                command = None
            }
            (None, Some(_), Some(_)) => return Err((entry.line, msg!("clients-command-and-url"))),
            (None, None, None) => return Err((entry.line, msg!("clients-no-command-or-url"))),
            (Some(Transport::Stdio), None, _) => return Err(missing(entry, "command")),
            (Some(_), _, None) => return Err(missing(entry, "url")),
        }
        if entry.get("httpUrl").is_some() {
            transport.get_or_insert(Transport::Http);
        }
        let command = match command {
            Some(program) => [vec![program], list(entry, "args")?].concat(),
            None => Vec::new(),
        };
        let oauth = entry.get("oauth").or(entry.get("auth")).unwrap_or(entry);
        Ok(Self {
            launch: Launch {
                written_in: None,
                command,
                url,
                env: pairs(entry, "env")?,
                headers: headers(entry)?,
            },
            transport,
            cwd: text(entry, &["cwd"])?,
            env_file: text(entry, &["envFile"])?,
            client_id: text(oauth, &["clientId", "client_id", "CLIENT_ID"])?,
            client_secret: text(oauth, &["clientSecret", "client_secret", "CLIENT_SECRET"])?,
            scopes: match oauth.get("scopes").and_then(Node::text) {
                Some(scopes) => scopes.split_whitespace().map(str::to_owned).collect(),
                None => list(oauth, "scopes")?,
            },
            callback_port: oauth
                .get("callbackPort")
                .and_then(|port| port.text()?.parse().ok()),
        })
    }

    /// The command line or the address, with credentials masked.
    pub fn label(&self) -> String {
        launch::label(&self.launch)
    }

    /// The names of the variables and headers that it sets.
    pub fn setting_names(&self) -> impl Iterator<Item = &str> {
        let settings = self.launch.env.iter().chain(&self.launch.headers);
        settings.map(|(name, _)| name.as_str())
    }

    pub fn cwd(&self) -> Option<&str> {
        self.cwd.as_deref()
    }

    pub fn env_file(&self) -> Option<&str> {
        self.env_file.as_deref()
    }

    /// Every text in which a variable may stand.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let launch = &self.launch;
        let single = [
            &launch.url,
            &self.cwd,
            &self.env_file,
            &self.client_id,
            &self.client_secret,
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

fn transport(entry: &Node) -> Result<Option<Transport>, Problem> {
    let Some(node) = entry.get("type").or(entry.get("transport")) else {
        return Ok(None);
    };
    let Some(name) = node.text() else {
        return Err(misfit(node, "type", "text"));
    };
    match name.trim().to_lowercase().replace(['-', '_'], "").as_str() {
        "stdio" => Ok(Some(Transport::Stdio)),
        "http" | "streamablehttp" => Ok(Some(Transport::Http)),
        "sse" => Ok(Some(Transport::Sse)),
        _ => Err((node.line, msg!("clients-unknown-type", name = name))),
    }
}

/// Codex names the variables that hold a header's value, where the others write `${…}`.
fn headers(entry: &Node) -> Result<Vec<(String, String)>, Problem> {
    let mut headers = [pairs(entry, "headers")?, pairs(entry, "http_headers")?].concat();
    for (header, variable) in pairs(entry, "env_http_headers")? {
        headers.push((header, format!("${{env:{variable}:-}}")));
    }
    if let Some(variable) = text(entry, &["bearer_token_env_var"])? {
        headers.push((
            "Authorization".to_owned(),
            format!("Bearer ${{env:{variable}}}"),
        ));
    }
    Ok(headers)
}

/// The first of these members that is there, unless it is blank.
fn text(entry: &Node, keys: &[&str]) -> Result<Option<String>, Problem> {
    let Some((key, node)) = keys.iter().find_map(|key| Some((key, entry.get(key)?))) else {
        return Ok(None);
    };
    let text = node.text().ok_or_else(|| misfit(node, key, "text"))?.trim();
    Ok((!text.is_empty()).then(|| text.to_owned()))
}

fn list(entry: &Node, key: &str) -> Result<Vec<String>, Problem> {
    let Some(node) = entry.get(key) else {
        return Ok(Vec::new());
    };
    let items = node.items().ok_or_else(|| misfit(node, key, "list"))?;
    let word = |item: &Node| {
        item.text()
            .map(str::to_owned)
            .ok_or_else(|| misfit(item, key, "list"))
    };
    items.iter().map(word).collect()
}

fn pairs(entry: &Node, key: &str) -> Result<Vec<(String, String)>, Problem> {
    let Some(node) = entry.get(key) else {
        return Ok(Vec::new());
    };
    let members = node.members().ok_or_else(|| misfit(node, key, "table"))?;
    let pair = |(name, value): &(String, Node)| match value.text() {
        Some(text) => Ok((name.clone(), text.to_owned())),
        None => Err(misfit(value, name, "text")),
    };
    members
        .iter()
        .filter(|(_, value)| !value.is_null())
        .map(pair)
        .collect()
}

fn misfit(node: &Node, key: &str, kind: &str) -> Problem {
    (
        node.line,
        msg!("clients-wrong-kind", key = key, kind = kind),
    )
}

fn missing(entry: &Node, key: &str) -> Problem {
    (entry.line, msg!("clients-missing-key", key = key))
}
