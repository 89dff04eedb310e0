//! TARGET: which server a command talks to, and how.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use url::Url;

use super::Context;
use super::configured::{self, Configured};
use super::sandbox::SandboxFlags;
use crate::base::i18n::Message;
use crate::judge::rules::evidence::Launch;
use crate::msg;
use crate::protocol::catalog::Transport;
use crate::sources::session::{LogLevel, Offers, Options, Protocol};
use crate::system::config::{Source, TapSource, env_file, source};
use crate::system::target::{Command, Endpoint, Inheritance, MemberFlags, RedirectUri, Target};

/// The secret comes from a variable and not a flag, since any user of the machine can read a command line.
const CLIENT_SECRET: &str = "MCP_INSPECT_CLIENT_SECRET";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct TargetArgs {
    #[arg(value_name = "target")]
    words: Vec<OsString>,
    #[arg(last = true, value_name = "command")]
    command: Vec<OsString>,
    #[arg(long)]
    pub demo: bool,
    #[arg(long, value_name = "name")]
    pub server: Option<String>,
    #[arg(long, value_name = "file")]
    pub config: Option<PathBuf>,
    /// Kept, so that its inputs are asked once.
    #[arg(skip)]
    configured: OnceLock<Result<Option<Configured>, Message>>,
    #[arg(long, value_name = "file")]
    from: Option<PathBuf>,
    #[arg(long, value_name = "name", num_args = 0..=1, default_missing_value = "")]
    tap: Option<String>,

    #[arg(long, short, value_name = "variable")]
    env: Vec<String>,
    #[arg(long, value_name = "file")]
    env_file: Vec<PathBuf>,
    /// Kept, since a pipe can be read only once and every server of a set-up needs them.
    #[arg(skip)]
    file_variables: OnceLock<Vec<(String, String)>>,
    #[arg(long, value_name = "folder")]
    cwd: Option<PathBuf>,
    #[arg(long)]
    clean_env: bool,
    #[command(flatten)]
    pub sandbox: SandboxFlags,

    #[arg(long, short = 'H', value_name = "header")]
    header: Vec<String>,
    #[arg(long, value_name = "name", value_parser = ["auto", "stdio", "http", "sse"])]
    transport: Option<String>,
    #[arg(long, value_name = "file")]
    ca_cert: Vec<PathBuf>,
    #[arg(long, value_name = "url")]
    proxy: Option<Url>,
    #[arg(long, value_name = "id")]
    client_id: Option<String>,
    #[arg(long, value_name = "url")]
    client_metadata: Option<Url>,
    #[arg(long, value_name = "name")]
    scope: Vec<String>,
    #[arg(long, value_name = "number")]
    callback_port: Option<u16>,
    #[arg(long, value_name = "url")]
    redirect_uri: Option<RedirectUri>,
    #[arg(long)]
    client_credentials: bool,
    #[arg(long, value_name = "file")]
    client_key: Option<PathBuf>,

    #[arg(long, value_name = "name")]
    protocol: Option<String>,
    #[arg(long, value_name = "name", value_delimiter = ',', value_parser = ["elicitation", "sampling", "roots"])]
    offer: Vec<String>,
    #[arg(long, value_name = "folder")]
    root: Vec<PathBuf>,
    #[arg(long, value_name = "level", value_parser = LogLevel::ALL.map(LogLevel::id))]
    log_level: Option<String>,
}

impl TargetArgs {
    /// `None` where no target was given.
    pub fn source(&self, context: &Context) -> Result<Option<Source>, Message> {
        let given = [
            !self.words.is_empty(),
            !self.command.is_empty(),
            self.demo || self.tap.is_some(),
            self.server.is_some() || self.config.is_some(),
            self.from.is_some(),
        ];
        if given.into_iter().filter(|is_given| *is_given).count() > 1 {
            return Err(msg!("target-several"));
        }
        if let Some(flag) = self
            .sandbox
            .given()
            .filter(|_| self.from.is_some() || self.tap.is_some())
        {
            return Err(msg!("sandbox-starts-nothing", flag = flag));
        }
        let mut target = if let Some(path) = &self.from {
            return Ok(Some(Source::File(path.clone())));
        } else if let Some(name) = &self.tap {
            return self.tap_source(name).map(Some);
        } else if self.demo {
            source::demo()?
        } else if !self.command.is_empty() {
            Target::command(&self.command)
        } else if !self.words.is_empty() {
            source::target_of(&self.words)?
        } else if let Some(configured) = self.configured(context)? {
            configured.resolved.target.clone()
        } else if let Some(flag) = self.flag_for_address().or(self.flag_for_command()) {
            // The flag would apply to whichever server is picked next, and a header could hand that
            // server a credential.
            return Err(msg!("target-flag-alone", flag = flag));
        } else {
            return Ok(None);
        };
        match (
            &mut target,
            self.flag_for_address(),
            self.flag_for_command(),
        ) {
            (Target::Stdio(_), Some(flag), _) => return Err(msg!("target-http-only", flag = flag)),
            (Target::Http(_), _, Some(flag)) => return Err(msg!("target-stdio-only", flag = flag)),
            (Target::Stdio(command), ..) => self.apply_to_command(command)?,
            (Target::Http(endpoint), ..) => self.apply_to_endpoint(endpoint)?,
        }
        Ok(Some(Source::Live(target)))
    }

    /// Refuses the arguments that name one server, or that would hand one server's credentials to all.
    pub(super) fn check_for_setup(&self) -> Result<(), Message> {
        let named = [
            self.server.is_some(),
            self.demo,
            self.from.is_some(),
            self.tap.is_some(),
        ];
        if named.contains(&true) || !self.words.is_empty() || !self.command.is_empty() {
            return Err(msg!("setup-with-target"));
        }
        let others = Self {
            ca_cert: Vec::new(),
            proxy: None,
            ..self.clone()
        };
        match others
            .flag_for_address()
            .or(self.transport.as_ref().map(|_| "--transport"))
        {
            Some(flag) => Err(msg!("setup-flag-for-one", flag = flag)),
            None => self.apply_to_command(&mut Command::default()),
        }
    }

    fn tap_source(&self, name: &str) -> Result<Source, Message> {
        match name {
            _ if self.demo => Ok(Source::Tap(TapSource::scripted())),
            "" => Err(msg!("following-needs-name")),
            _ => Ok(Source::Tap(TapSource::named(name))),
        }
    }

    /// Puts a word, unless it is empty, before those of the command or the address.
    pub fn prepend(&mut self, word: String) {
        if !word.is_empty() {
            self.words.insert(0, word.into());
        }
    }

    pub fn required_source(&self, context: &Context) -> Result<Source, Message> {
        self.source(context)?.ok_or_else(|| match &self.config {
            Some(path) => msg!("clients-choose", path = path),
            None => msg!("target-missing"),
        })
    }

    /// How a live target is launched. A target from a config file is described as that file writes it.
    pub fn launch(&self, context: &Context) -> Result<Option<Arc<Launch>>, Message> {
        let launch = match self.configured(context)? {
            Some(configured) => configured.entry.launch(),
            None => self.source(context)?.as_ref().and_then(Source::launch),
        };
        Ok(launch.map(Arc::new))
    }

    pub fn configured(&self, context: &Context) -> Result<Option<&Configured>, Message> {
        let found = self
            .configured
            .get_or_init(|| match (&self.server, &self.config) {
                (None, None) => Ok(None),
                (name, file) => configured::find(name.as_deref(), file.as_deref(), context),
            });
        found.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// The server's name in its config file, which clients put in front of tool names.
    pub fn entry_name(&self, context: &Context) -> Result<Option<&str>, Message> {
        Ok(self.configured(context)?.map(|it| it.entry.name.as_str()))
    }

    /// The target, for a command that needs a running server. A file or a tap is refused.
    pub fn live(&self, context: &Context) -> Result<Target, Message> {
        match self.required_source(context)? {
            Source::Live(target) => Ok(target),
            Source::File(path) => Err(msg!("target-needs-server", path = &path)),
            Source::Tap(_) => Err(msg!("following-needs-server")),
        }
    }

    pub fn options(&self, context: &Context) -> Result<Options, Message> {
        let offers = |capability: &str| self.offer.iter().any(|offered| offered == capability);
        Ok(Options {
            protocol: self
                .protocol
                .as_deref()
                .map_or(Ok(Protocol::Auto), Protocol::parse)?,
            connect_timeout: context.settings.connect_timeout,
            timeout: context.settings.timeout,
            max_timeout: context.settings.max_timeout,
            offers: Offers {
                elicitation: offers("elicitation"),
                sampling: offers("sampling"),
                roots: offers("roots"),
            },
            roots: self.root.clone(),
            log_level: self.log_level.as_deref().and_then(LogLevel::from_id),
            logins: context.home.as_ref().map(|home| home.state.join("logins")),
            ..Options::default()
        })
    }

    fn flag_for_address(&self) -> Option<&'static str> {
        let transport = self.transport.as_deref();
        first_given(&[
            ("--header", !self.header.is_empty()),
            ("--transport", matches!(transport, Some("http" | "sse"))),
            ("--ca-cert", !self.ca_cert.is_empty()),
            ("--proxy", self.proxy.is_some()),
            ("--client-id", self.client_id.is_some()),
            ("--client-metadata", self.client_metadata.is_some()),
            ("--scope", !self.scope.is_empty()),
            ("--callback-port", self.callback_port.is_some()),
            ("--redirect-uri", self.redirect_uri.is_some()),
            ("--client-credentials", self.client_credentials),
            ("--client-key", self.client_key.is_some()),
        ])
    }

    fn flag_for_command(&self) -> Option<&'static str> {
        let transport = self.transport.as_deref();
        first_given(&[
            ("--env", !self.env.is_empty()),
            ("--env-file", !self.env_file.is_empty()),
            ("--cwd", self.cwd.is_some()),
            ("--clean-env", self.clean_env),
            ("--transport stdio", transport == Some("stdio")),
        ])
        .or(self.sandbox.given())
    }

    fn file_variables(&self) -> Result<&[(String, String)], Message> {
        if let Some(variables) = self.file_variables.get() {
            return Ok(variables);
        }
        let files = self.env_file.iter().map(|path| env_file::read(path));
        let files: Vec<_> = files.collect::<Result<_, _>>()?;
        Ok(self.file_variables.get_or_init(|| files.concat()))
    }

    fn apply_to_command(&self, command: &mut Command) -> Result<(), Message> {
        command.env.extend_from_slice(self.file_variables()?);
        for variable in &self.env {
            // A bare name passes on the value from our own environment, which keeps it off the command line.
            let own = env::var(variable).ok();
            let pair = variable
                .split_once('=')
                .or(own.as_deref().map(|own| (&**variable, own)));
            let pair = pair.filter(|(name, _)| !name.is_empty());
            let (name, value) = pair.ok_or_else(|| msg!("target-bad-variable"))?;
            command.env.push((name.to_owned(), value.to_owned()));
        }
        command.has_foreign_cwd &= self.cwd.is_none();
        command.cwd = self.cwd.clone().or(command.cwd.take());
        if self.clean_env {
            command.inheritance = Inheritance::short_list();
        }
        self.sandbox.apply(command)
    }

    fn apply_to_endpoint(&self, endpoint: &mut Endpoint) -> Result<(), Message> {
        let headers: Vec<_> = self
            .header
            .iter()
            .map(|line| header(line))
            .collect::<Result<_, _>>()?;
        let is_replaced = |name: &str| {
            headers
                .iter()
                .any(|(new, _)| new.eq_ignore_ascii_case(name))
        };
        endpoint.headers.retain(|(name, _)| !is_replaced(name));
        endpoint.headers.extend(headers);
        endpoint.transport = match self.transport.as_deref() {
            Some("http") => Some(Transport::Http),
            Some("sse") => Some(Transport::Sse),
            Some(_) => None,
            None => endpoint.transport,
        };
        endpoint
            .network
            .ca_certs
            .extend(self.ca_cert.iter().cloned());
        endpoint.network.proxy = self.proxy.clone();

        let oauth = &mut endpoint.oauth;
        oauth.client_id = self.client_id.clone().or(oauth.client_id.take());
        oauth.client_secret = env::var(CLIENT_SECRET).ok().or(oauth.client_secret.take());
        oauth.metadata_url = self.client_metadata.as_ref().map(Url::to_string);
        if !self.scope.is_empty() {
            oauth.scopes.clone_from(&self.scope);
        }
        oauth.callback_port = self.callback_port.or(oauth.callback_port);
        oauth.redirect_uri = self.redirect_uri.clone().or(oauth.redirect_uri.take());
        let on_this_machine =
            (oauth.redirect_uri.as_mut()).filter(|it| it.url().scheme() == "http");
        if let (Some(address), Some(port)) = (on_this_machine, self.callback_port) {
            address.set_port(port);
        }
        oauth.client_key = self.client_key.clone();
        oauth.uses_client_credentials = self.client_credentials;
        let has_proof = oauth.client_key.is_some()
            || oauth
                .client_secret
                .as_ref()
                .is_some_and(|it| !it.is_empty());
        if oauth.client_key.is_some() && oauth.client_id.is_none() {
            return Err(msg!("login-key-needs-id"));
        }
        if self.client_credentials && !(oauth.client_id.is_some() && has_proof) {
            return Err(msg!("login-client-credentials-needs"));
        }
        Ok(())
    }
}

impl MemberFlags for TargetArgs {
    fn apply(&self, target: &mut Target) -> Result<(), Message> {
        match target {
            Target::Stdio(command) => self.apply_to_command(command),
            Target::Http(endpoint) => {
                // Each member keeps its own client secret: the one in our environment is for a
                // single authorization server.
                let own = endpoint.oauth.client_secret.clone();
                self.apply_to_endpoint(endpoint)?;
                endpoint.oauth.client_secret = own;
                Ok(())
            }
        }
    }
}

fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags
        .iter()
        .find(|(_, is_given)| *is_given)
        .map(|(flag, _)| *flag)
}

/// The line is never quoted back: it may hold a credential.
fn header(line: &str) -> Result<(String, String), Message> {
    let pair = line
        .split_once(':')
        .map(|(name, value)| (name.trim(), value.trim()));
    let is_valid = |(name, value): &(&str, &str)| {
        http::HeaderName::try_from(*name).is_ok() && http::HeaderValue::try_from(*value).is_ok()
    };
    let (name, value) = pair
        .filter(is_valid)
        .ok_or_else(|| msg!("target-bad-header"))?;
    Ok((name.to_owned(), value.to_owned()))
}
