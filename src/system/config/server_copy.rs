//! How to start a separate copy of a tapped server.

use super::Source;
use super::clients::{ConfigEntry, DeclaredServers, Resolved, Surroundings};
use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::protocol::wire::Masker;
use crate::system::taps::TappedServer;
use crate::system::target::Target;

#[derive(Debug)]
pub struct ServerCopy {
    pub target: Target,
    /// The copy's command or address, with credentials masked.
    pub shown: String,
    /// The file and line of the config entry that gives the copy its variables or headers.
    pub entry: Option<String>,
    pub secrets: Vec<String>,
}

impl ServerCopy {
    /// Finds how to start the copy, and starts nothing. A tap stores no variable and no header,
    /// so a client's entry with the tap's name is preferred, if it is that very server.
    pub fn find(
        name: &str,
        server: &TappedServer,
        surroundings: &Surroundings,
    ) -> Result<Self, Message> {
        let entries = DeclaredServers::find(None, surroundings).entries;
        let declared = (entries.iter().filter(|entry| entry.name == name)).find_map(|entry| {
            let resolved = resolve(entry, surroundings)?;
            is_same_server(&resolved.target, server).then(|| (Some(entry.place()), resolved))
        });
        let (entry, mut resolved) = match declared {
            Some(declared) => declared,
            None => (None, Resolved::from(server.target()?)),
        };
        if let (
            Target::Stdio(command),
            TappedServer::Command {
                folder, sandbox, ..
            },
        ) = (&mut resolved.target, server)
        {
            command.cwd = folder.clone().or(command.cwd.take());
            sandbox
                .iter()
                .for_each(|allowed| command.confine(allowed.clone().into()));
        }
        let masker = Masker::default();
        resolved.secrets.iter().for_each(|it| masker.remember(it));
        let label = Source::Live(resolved.target.clone()).label();
        Ok(Self {
            shown: masker.text(&label).into_owned(),
            target: resolved.target,
            entry,
            secrets: resolved.secrets,
        })
    }
}

/// `None` for an entry that needs an answer from the operator.
fn resolve(entry: &ConfigEntry, surroundings: &Surroundings) -> Option<Resolved> {
    let inputs = entry.inputs.iter();
    let answers = inputs.map(|input| Some((input.id.clone(), input.preset(surroundings)?)));
    (entry.resolve(surroundings, &answers.collect::<Option<_>>()?)).ok()
}

fn is_same_server(target: &Target, server: &TappedServer) -> bool {
    let fits = |real: &str, tapped: &str| match tapped.split_once(MASK) {
        Some((start, _)) => real.starts_with(start),
        None => real == tapped,
    };
    match (target, server) {
        (Target::Stdio(command), TappedServer::Command { words, .. }) => {
            let real = command.words();
            real.len() == words.len() && real.iter().zip(words).all(|(real, it)| fits(real, it))
        }
        (Target::Http(endpoint), TappedServer::Url { address, .. }) => {
            fits(endpoint.url.as_str(), address)
        }
        _ => false,
    }
}
