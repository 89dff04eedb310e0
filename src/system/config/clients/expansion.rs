//! From an entry as written to the server that its client would reach.

use std::env;
use std::path::{Path, PathBuf};

use url::Url;

use super::client::Habit;
use super::references::{Replacer, ValueSpot};
use super::tap_prefix::TapPrefix;
use super::{Answers, ConfigEntry, Definition, Surroundings, environment};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::mask_address;
use crate::protocol::wire::sandbox::Allowance;
use crate::system::config::env_file;
use crate::system::sandbox::settled;
use crate::system::target::{Command, Endpoint, OAuthClient, RedirectUri, Target};

const SHELLS: [&str; 8] = [
    "sh",
    "bash",
    "zsh",
    "dash",
    "ksh",
    "fish",
    "pwsh",
    "powershell",
];

/// A server that is ready to be started or reached.
#[derive(Clone, Debug, PartialEq)]
pub struct Resolved {
    pub target: Target,
    /// Warnings of what the client does that the entry's author is unlikely to expect.
    pub warnings: Vec<Message>,
    /// Secret values that may have landed where no name marks them as secret, such as in an argument.
    pub secrets: Vec<String>,
}

impl Resolved {
    /// Whether both are launched alike. Inherited variables are ignored, since they differ between any two clients.
    pub(super) fn has_the_words_of(&self, other: &Self) -> bool {
        match (&self.target, &other.target) {
            (Target::Stdio(own), Target::Stdio(other)) => {
                own.program == other.program
                    && own.arguments == other.arguments
                    && own.env == other.env
                    && own.sandbox == other.sandbox
            }
            (Target::Http(own), Target::Http(other)) => {
                own.url == other.url
                    && own.headers == other.headers
                    && own.oauth.client_id == other.oauth.client_id
                    && own.oauth.client_secret == other.oauth.client_secret
            }
            _ => false,
        }
    }
}

impl From<Target> for Resolved {
    fn from(target: Target) -> Self {
        Self {
            target,
            warnings: Vec::new(),
            secrets: Vec::new(),
        }
    }
}

pub(super) fn resolve(
    entry: &ConfigEntry,
    definition: &Definition,
    surroundings: &Surroundings,
    answers: &Answers,
) -> Result<Resolved, Message> {
    let mut replacer = Replacer {
        entry,
        client: entry.file.rules(),
        surroundings,
        answers,
        loaded: Vec::new(),
        warnings: Vec::new(),
        secrets: Vec::new(),
    };
    let dot_env = environment::dot_env(&entry.file, surroundings);
    if let Some(path) = &dot_env {
        let (variables, problems) = env_file::read_what_is_sound(path);
        (replacer.loaded, replacer.warnings) = (variables, problems);
    }
    let from_env_file = replacer.env_file(definition)?;
    replacer.look_for_forwarded(definition);
    let mut target = match &definition.launch.url {
        Some(address) => replacer.endpoint(address, definition)?.into(),
        None => Target::Stdio(Command {
            env: [from_env_file, replacer.variables(definition)?].concat(),
            inheritance: environment::inheritance(definition, &replacer, dot_env.as_deref()),
            ..replacer.command(definition)?
        }),
    };
    if let Target::Stdio(command) = &mut target
        && let Some(allowed) = command.sandbox.take()
    {
        command.confine(allowed);
    }
    Ok(Resolved {
        target,
        warnings: replacer.warnings,
        secrets: replacer.secrets,
    })
}

impl Replacer<'_> {
    fn env_file(&mut self, definition: &Definition) -> Result<Vec<(String, String)>, Message> {
        let Some(path) = &definition.env_file else {
            return Ok(Vec::new());
        };
        if !self.client.has(Habit::ReadsEnvFile) {
            self.warn(msg!("clients-env-file-ignored", client = self.client.name));
            return Ok(Vec::new());
        }
        let mut variables = env_file::read(&self.path(path)?)?;
        variables.retain(|(name, _)| !definition.removed.contains(name));
        if self.client.has(Habit::EnvFileVariables) {
            self.loaded.clone_from(&variables);
        }
        Ok(variables)
    }

    fn look_for_forwarded(&mut self, definition: &Definition) {
        for name in &definition.forwarded {
            match self.surroundings.variable(name) {
                Some(value) => self.loaded.push((name.clone(), value.to_owned())),
                None => self.warn(msg!("clients-forwarded-unset", name = name)),
            }
        }
        if self.client.has(Habit::OwnVariablesOnly) {
            self.loaded.extend(definition.launch.env.iter().cloned());
        }
    }

    fn variables(&mut self, definition: &Definition) -> Result<Vec<(String, String)>, Message> {
        let is_refused = environment::refusal(self.client);
        let mut variables = Vec::new();
        for (name, written) in &definition.launch.env {
            if is_refused(name) {
                self.warn(msg!(
                    "clients-variable-refused",
                    client = self.client.name,
                    name = name
                ));
                continue;
            }
            let mut value = self.text(written, ValueSpot::Variable)?;
            if self.client.has(Habit::AppendsPath)
                && name.eq_ignore_ascii_case("PATH")
                && let Some(inherited) = self.surroundings.variable(name)
            {
                value = [inherited, &value].join(if cfg!(windows) { ";" } else { ":" });
            }
            variables.push((name.clone(), value));
        }
        Ok(variables)
    }

    fn command(&mut self, definition: &Definition) -> Result<Command, Message> {
        let cwd = match &definition.cwd {
            Some(path) => self.path(path)?,
            None => self.entry.file.workspace.clone(),
        };
        let (mut words, mut spot) = (Vec::new(), ValueSpot::Word);
        for written in &definition.launch.command {
            let word = self.text(written, spot)?;
            if SHELLS
                .iter()
                .any(|shell| Path::new(&word).file_stem() == Some(shell.as_ref()))
            {
                spot = ValueSpot::Script;
            }
            let mut lists = self.entry.inputs.iter().filter(|input| input.is_list);
            if lists.any(|input| *written == format!("${{user_config.{}}}", input.id)) {
                let paths = env::split_paths(&word).map(|path| path.to_string_lossy().into_owned());
                words.extend(paths.filter(|path| !path.is_empty()));
            } else if self.client.has(Habit::HomeInArguments) {
                words.push(self.under_home(&word).to_string_lossy().into_owned());
            } else {
                words.push(word);
            }
        }
        // A whole command line may stand behind a tap, or hold one.
        let mut sandbox = take_confining_tap(&mut words, &cwd)?;
        if let [line] = words.as_slice()
            && line.contains(' ')
            && !line.contains('\\')
            && !cwd.join(self.under_home(line)).exists()
            && let Ok(split) = shell_words::split(line)
        {
            words = split;
            if !self.client.has(Habit::MaySplitCommand) {
                self.warn(msg!("clients-command-not-split", client = self.client.name));
            }
        }
        if sandbox.is_none() {
            sandbox = take_confining_tap(&mut words, &cwd)?;
        }
        Ok(Command {
            sandbox,
            has_foreign_cwd: self.leads_out(&cwd),
            program: self
                .under_home(words.first().map_or("", String::as_str))
                .into(),
            cwd: (cwd != self.surroundings.folder).then_some(cwd),
            ..Command::new(&words)
        })
    }

    /// Whether a file of the working folder, other than the operator's own, chose a folder outside it.
    fn leads_out(&self, cwd: &Path) -> bool {
        let (folder, home) = (&self.surroundings.folder, self.surroundings.home.as_ref());
        let is_inside = |path: &Path| {
            let (path, folder) = (folder.join(path).canonicalize(), folder.canonicalize());
            path.ok()
                .zip(folder.ok())
                .is_none_or(|(path, folder)| path.starts_with(folder))
        };
        folder.join(&self.entry.file.path).starts_with(folder)
            && home != Some(folder)
            && !is_inside(cwd)
    }

    fn endpoint(&mut self, address: &str, definition: &Definition) -> Result<Endpoint, Message> {
        let (url, _) = self.address(address)?;
        let mut headers = Vec::new();
        for (name, written) in &definition.launch.headers {
            headers.push((name.clone(), self.text(written, ValueSpot::Header)?));
        }
        for (name, variable) in &definition.header_variables {
            let value = self.surroundings.variable(variable).unwrap_or_default();
            headers.push((name.clone(), value.to_owned()));
        }
        if let Some(name) = &definition.bearer_variable {
            let token = self
                .surroundings
                .variable(name)
                .filter(|token| !token.is_empty());
            let token = token.ok_or_else(|| msg!("clients-unset-needed", name = name))?;
            headers.push(("Authorization".to_owned(), format!("Bearer {token}")));
        }
        headers.retain(|(_, value)| !value.is_empty());
        Ok(Endpoint {
            headers,
            transport: definition.transport,
            oauth: self.oauth(definition)?,
            ..Endpoint::new(url)
        })
    }

    fn oauth(&mut self, definition: &Definition) -> Result<OAuthClient, Message> {
        let login = &definition.login;
        let redirect_uri: Option<RedirectUri> = match &login.redirect_uri {
            Some(address) => self.address(address)?.1.parse().ok(),
            None => self.client.redirect.and_then(|usual| {
                let mut usual = usual.parse::<RedirectUri>().ok()?;
                // An entry with a client id was registered beforehand with the usual port, so that port is kept.
                let port = login
                    .callback_port
                    .or(usual.url().port().filter(|_| login.client_id.is_some()))?;
                usual.set_port(port);
                Some(usual)
            }),
        };
        let mut optional = |text: &Option<String>| {
            text.as_ref()
                .map(|text| self.text(text, ValueSpot::Remote))
                .transpose()
        };
        Ok(OAuthClient {
            client_id: optional(&login.client_id)?,
            client_secret: optional(&login.client_secret)?,
            resource: optional(&login.resource)?,
            scopes: login.scopes.clone(),
            callback_port: redirect_uri
                .as_ref()
                .and_then(|address| address.url().port())
                .or(login.callback_port),
            redirect_uri,
            ..OAuthClient::default()
        })
    }

    /// The address, and the text that it was read from.
    fn address(&mut self, written: &str) -> Result<(Url, String), Message> {
        let warned_before = self.warnings.len();
        let text = self.text(written, ValueSpot::Remote)?;
        // Where an empty variable leaves no host, the parser would take the path for one.
        let has_host = !text
            .split_once("://")
            .is_some_and(|(_, rest)| rest.starts_with('/'));
        let url = Url::parse(&text).ok().filter(|_| has_host);
        url.filter(|url| matches!(url.scheme(), "http" | "https"))
            .map(|url| (url, text))
            .ok_or_else(|| {
                let problem = msg!("clients-bad-url", address = mask_address(written));
                match self.warnings.get(warned_before) {
                    Some(cause) => msg!(
                        "clients-problem-with-cause",
                        problem = problem,
                        cause = cause
                    ),
                    None => problem,
                }
            })
    }

    fn path(&mut self, written: &str) -> Result<PathBuf, Message> {
        let path = self.text(written, ValueSpot::Word)?;
        Ok(self.entry.file.workspace.join(self.under_home(&path)))
    }
}

/// Takes a confining tap off `words`, and gives what it allows. We confine the server in its place, so as to see what it does.
fn take_confining_tap(
    words: &mut Vec<String>,
    cwd: &Path,
) -> Result<Option<Vec<Allowance>>, Message> {
    let Some((prefix, server)) = TapPrefix::split(words).filter(|it| it.0.is_sandboxed()) else {
        return Ok(None);
    };
    let allowed = prefix.allowances().map(|it| settled(it, cwd));
    let allowed = allowed.collect::<Result<_, _>>()?;
    *words = server.to_vec();
    Ok(Some(allowed))
}
