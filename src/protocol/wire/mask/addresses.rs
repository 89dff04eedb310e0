//! The parts of an address that may carry a credential: user info, path segments and query values.

use std::collections::HashSet;

use super::known_values::Secrecy;
use super::looks;
use super::names::{self, Naming};
use super::secrecy::{self, GivenSecret};
use super::spans::{ByteSpan, span_of};

#[derive(Clone, Copy)]
enum AddressPart<'a> {
    /// The name of a database or a shell account.
    User,
    /// A name before a password in a web address, where many services want a key's id.
    WebUser,
    /// A user name with no password, which is then the credential, as in `https://TOKEN@host`.
    UserAlone,
    Password {
        user: &'a str,
    },
    Segment {
        after: &'a str,
        is_of_webhook: bool,
        is_last: bool,
    },
    Value {
        name: &'a str,
        pair: &'a str,
    },
}

/// The secrets in addresses that the operator gave: every part that is not known to be harmless.
pub fn given(text: &str) -> Vec<GivenSecret<'_>> {
    let mut found = Vec::new();
    visit(text, &mut |value, part| {
        let secrecy = match part {
            AddressPart::User | AddressPart::WebUser if looks::is_random(value) => {
                Some(Secrecy::Credential)
            }
            AddressPart::User | AddressPart::WebUser if looks::is_distinctive(value) => {
                Some(Secrecy::Private)
            }
            AddressPart::User => None,
            AddressPart::WebUser => (!looks::is_stock_word(value)).then_some(Secrecy::InPlace),
            AddressPart::Password { user } if user == value => Some(Secrecy::Private),
            AddressPart::UserAlone if looks::is_common_word(value) => Some(Secrecy::Private),
            AddressPart::UserAlone | AddressPart::Password { .. } => {
                Some(secrecy::of_credential(value))
            }
            AddressPart::Segment { .. } if part.is_webhook_key(value) => Some(Secrecy::Credential),
            AddressPart::Segment {
                is_of_webhook: true,
                is_last: true,
                ..
            } if value.len() > 8 => Some(Secrecy::Credential),
            AddressPart::Segment { after, .. } => {
                looks::has_random_part(value).then(|| match names::naming(after) {
                    Naming::Identifier => Secrecy::Private,
                    _ => Secrecy::Credential,
                })
            }
            AddressPart::Value { name, .. } => secrecy::of_sent(name, value),
        };
        found.extend(secrecy.map(|secrecy| GivenSecret {
            value,
            secrecy,
            phrase: part.phrase(value),
        }));
    });
    found
}

/// The secrets in addresses from any source: plain credentials, and repeats of one of the `given` phrases.
pub fn evident(text: &str, given: &HashSet<String>) -> Vec<ByteSpan> {
    let mut found = Vec::new();
    visit(text, &mut |value, part| {
        let is_evident = match part {
            AddressPart::User | AddressPart::WebUser => looks::is_random(value),
            AddressPart::UserAlone => !looks::is_common_word(value),
            AddressPart::Password { .. } => true,
            AddressPart::Segment { .. } => part.is_webhook_key(value),
            AddressPart::Value { name, .. } if names::is_ambiguous(name) => {
                looks::has_random_part(value)
            }
            AddressPart::Value { name, .. } => names::is_proof(name) && !looks::is_switch(value),
        };
        if is_evident || part.phrase(value).is_some_and(|it| given.contains(it)) {
            found.push(span_of(value, text));
        }
    });
    found
}

impl<'a> AddressPart<'a> {
    fn phrase(self, value: &'a str) -> Option<&'a str> {
        match self {
            Self::Value { pair, .. } => Some(pair),
            Self::Segment { .. } => None,
            Self::User | Self::WebUser | Self::UserAlone | Self::Password { .. } => Some(value),
        }
    }

    fn is_webhook_key(self, value: &str) -> bool {
        // Chat services put the key last, after the id of the channel.
        let follows_id =
            matches!(self, Self::Segment { after, is_last: true, .. } if looks::has_digit(after));
        let is_key = looks::has_random_part(value)
            || (follows_id && value.len() > 8)
            || (looks::is_distinctive(value) && looks::has_digit(value))
            || (value.len() >= 12 && !value.contains(['-', '_']));
        matches!(
            self,
            Self::Segment {
                is_of_webhook: true,
                ..
            }
        ) && is_key
            && !value.contains('.')
    }
}

fn visit<'a>(text: &'a str, see: &mut impl FnMut(&'a str, AddressPart<'a>)) {
    let mut see = |value: &'a str, part| {
        if !looks::is_stand_in(value) {
            see(value, part);
        }
    };
    let is_of_scheme = |it: char| it.is_ascii_alphanumeric() || it == '+';
    let mut pieces = text.split("://").peekable();
    let mut before = pieces.next().unwrap_or_default();
    while let Some(piece) = pieces.next() {
        let own = match pieces.peek() {
            Some(_) => piece.trim_end_matches(is_of_scheme),
            None => piece,
        };
        let address = up_to_its_end(own, before);
        let is_web = ["http", "https", "ws", "wss"]
            .iter()
            .any(|it| before.ends_with(it));
        let rest = user_info(address, is_web, &mut see);
        let (path, query) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
        segments(path, &mut see);
        let fragment = rest.split_once('#').map_or("", |(_, fragment)| fragment);
        for pair in query.split(['&', '#', '?']) {
            match pair.split_once('=') {
                Some((name, value)) => see(value, AddressPart::Value { name, pair }),
                // A fragment is mostly a branch or a heading.
                None if pair == fragment && !looks::is_random(pair) => {}
                None => see(pair, AddressPart::Value { name: "", pair }),
            }
        }
        before = piece;
    }
}

/// The address at the start of `text`. A quote or a like delimiter ends it, except inside a
/// password where `before` holds no delimiter.
fn up_to_its_end<'a>(text: &'a str, before: &str) -> &'a str {
    const DELIMITERS: [char; 5] = ['"', '<', '>', '`', '\\'];
    let word = text.split(char::is_whitespace).next().unwrap_or_default();
    let first = word.split(DELIMITERS).next().unwrap_or_default();
    let is_in_password =
        first.contains(':') && !first.contains(['@', '/']) && !before.contains(DELIMITERS);
    let host = word.find('@').filter(|_| is_in_password).unwrap_or(0);
    let end = word[host..]
        .find(DELIMITERS)
        .map_or(word.len(), |it| host + it);
    word[..end].trim_end_matches([')', ',', '.', ';', '\''])
}

/// Passes the parts of the user info to `see`, and returns the rest of the address.
fn user_info<'a>(
    address: &'a str,
    is_web: bool,
    see: &mut impl FnMut(&'a str, AddressPart<'a>),
) -> &'a str {
    let authority = address.split(['/', '?', '#']).next().unwrap_or_default();
    // People leave a slash in a password unescaped, and an error then quotes the address. Only in a web address is an
    // `@` after a valid port more likely to be part of the path.
    let is_odd = |port: &str| port.parse::<u16>().is_err() || !(is_web || address.contains("/@"));
    let has_odd_port = (authority.split_once(':'))
        .is_some_and(|(_, port)| is_odd(port) && !authority.contains('['));
    let is_in_query = |at: usize| address[..at].contains('?') && address[..at].contains('=');
    let later = address
        .find('@')
        .filter(|at| has_odd_port && !is_in_query(*at));
    let Some(end) = authority.rfind('@').or(later) else {
        return address;
    };
    let (user, password) = (address[..end].split_once(':')).unwrap_or((&address[..end], ""));
    let proves_nothing = ["", "x", "X", "x-oauth-basic"].contains(&password);
    match user {
        "git" | "oauth2" | "x-access-token" | "x-token-auth" | "gitlab-ci-token" => {}
        _ if is_web && proves_nothing => see(user, AddressPart::UserAlone),
        _ if is_web => see(user, AddressPart::WebUser),
        _ => see(user, AddressPart::User),
    }
    if !proves_nothing {
        see(password, AddressPart::Password { user });
    }
    &address[end + 1..]
}

fn segments<'a>(host_and_path: &'a str, see: &mut impl FnMut(&'a str, AddressPart<'a>)) {
    let is_hook = |word: &str| ["hook", "hooks", "webhook", "webhooks"].contains(&word);
    let mut segments = host_and_path.split('/');
    let host = segments.next().unwrap_or_default();
    let (mut after, mut is_of_webhook) = ("", host.split('.').any(is_hook));
    for segment in segments {
        // A segment such as `bot123:TOKEN` holds a chat bot's token, so it is treated as a webhook's key.
        let is_bot = segment.starts_with("bot") && segment.contains(':');
        let part = AddressPart::Segment {
            after,
            is_of_webhook: is_of_webhook || is_bot,
            is_last: span_of(segment, host_and_path).end == host_and_path.len(),
        };
        see(segment, part);
        (after, is_of_webhook) = (segment, is_of_webhook || is_hook(segment));
    }
}
