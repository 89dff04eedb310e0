//! The secrets among what the operator gives a server: headers, variables and a command's words.
//!
//! A header, a query value or user info is secret unless it is known to be harmless. Variables and
//! words are mostly harmless, so they need a name or a shape that says otherwise.

use std::collections::HashSet;

use super::known_values::Secrecy;
use super::looks::split_scheme;
use super::names::{self, Naming};
use super::secrecy::{GivenSecret, of_credential, of_sent};
use super::spans::{self, span_of};
use super::{KnownSecrets, addresses, looks};
use crate::pattern;
use crate::protocol::wire::identity::flag_and_value;
use crate::protocol::wire::secrets::is_secret_setting;

/// Each word of a command with its secrets masked.
pub fn mask_words(words: &[String]) -> Vec<String> {
    let masked = words.iter().zip(in_words(words));
    masked.map(|(word, found)| mask(word, &found)).collect()
}

/// An address that the operator gave, with its secrets masked.
pub fn mask_address(address: &str) -> String {
    // Text that failed to parse as an address comes here too, and may lack its scheme.
    let scheme = if address.contains("://") {
        ""
    } else {
        "http://"
    };
    let address = format!("{scheme}{address}");
    mask(&address, &within(&address)).split_off(scheme.len())
}

pub fn mask(text: &str, found: &[GivenSecret]) -> String {
    let spans = found.iter().map(|given| span_of(given.value, text));
    spans::masked(text, spans.collect()).into_owned()
}

pub fn in_header<'a>(name: &str, value: &'a str) -> Vec<GivenSecret<'a>> {
    let proof = split_scheme(value).1;
    let mut found = within(value);
    found.extend(given(proof, of_sent(name, proof)));
    // A service may have an authentication scheme of its own, so the last word is tried alone too.
    let last = proof
        .rsplit(' ')
        .next()
        .filter(|it| looks::is_distinctive(it));
    found.extend(last.and_then(|last| given(last, of_sent(name, last))));
    if name.eq_ignore_ascii_case("cookie") {
        let cookies = value.split(';').filter_map(|it| it.trim().split_once('='));
        found.extend(cookies.filter_map(|(name, value)| given(value, of_sent(name, value))));
    }
    found
}

pub fn in_variable<'a>(name: &str, value: &'a str) -> Vec<GivenSecret<'a>> {
    let mut found = within(value);
    found.extend(in_setting(name, value));
    found.extend(in_header_table(name, value));
    if names::naming(name) == Naming::Unknown && looks::is_random(value) {
        let secrecy = match looks::is_uuid(value) {
            true => Secrecy::Private,
            false => Secrecy::Credential,
        };
        found.extend(given(value, Some(secrecy)));
    }
    found
}

/// The secrets in an inherited variable. Most of a shell's are not meant for the server, so only sure signs count.
pub fn in_inherited<'a>(name: &str, value: &'a str) -> Vec<GivenSecret<'a>> {
    let evident = addresses::evident(value, &HashSet::new()).into_iter();
    let evident = evident.filter_map(|span| credential(&value[span]));
    evident.chain(in_setting(name, value)).collect()
}

/// The secrets in each word of a command.
pub fn in_words(words: &[String]) -> Vec<Vec<GivenSecret<'_>>> {
    let before = [""].into_iter().chain(words.iter().map(String::as_str));
    let found = words.iter().zip(before).map(|(word, before)| {
        let mut found = within(word);
        found.extend(in_word(before, word));
        // With no telling name, a random value could be a document's id just as well as a key.
        let unnamed = flag_and_value(before, word).filter(|(flag, value)| {
            !before.is_empty() && names::naming(flag) == Naming::Unknown && looks::is_random(value)
        });
        found.extend(unnamed.and_then(|(_, value)| given(value, Some(Secrecy::Private))));
        found
    });
    found.collect()
}

/// The secrets inside any text, which may hold addresses, JSON, a connection string or a whole command line.
pub fn within(text: &str) -> Vec<GivenSecret<'_>> {
    let mut found = addresses::given(text);
    let is_new = |value: &&str| found.iter().all(|known| known.value != *value);
    let evident = KnownSecrets::default().spans(text, 0).into_iter();
    let evident = evident.filter_map(|span| text.get(span)).filter(is_new);
    let evident: Vec<_> = evident.filter_map(credential).collect();
    found.extend(evident);
    // Go's MySQL driver takes `user:password@tcp(host)/database`.
    let login = text
        .split_once("@tcp(")
        .and_then(|(login, _)| login.split_once(':'));
    found.extend(login.and_then(|(_, password)| credential(password)));
    // Proxies are often given with no scheme. The port tells them from `npm:package@1.2`.
    let proxy = text
        .contains('@')
        .then(|| pattern!(r"^[\w.-]+:([^@\s]+)@[\w.-]+:\d{1,5}(?:/|$)"));
    let password = proxy.and_then(|it| it.captures(text)?.get(1));
    found.extend(
        password
            .filter(|_| !text.contains("://"))
            .and_then(|it| credential(it.as_str())),
    );
    // A value of a connection string may hold spaces.
    let settings = text.split(';').filter(|it| it.len() < text.len());
    let settings = settings.filter_map(|it| it.trim().split_once('='));
    let settings = settings.filter(|(name, _)| !name.contains(' '));
    found.extend(settings.filter_map(|(name, value)| in_setting(name, value)));
    let words = text
        .split([' ', ';'])
        .map(|it| it.trim_matches(['"', '\'']));
    let mut before = "";
    for word in words.filter(|word| !word.is_empty() && word.len() < text.len()) {
        found.extend(in_word(before, word));
        before = word;
    }
    found
}

/// The secrets in a word such as `--token VALUE`, `-e NAME=VALUE` or `--header 'Name: VALUE'`.
fn in_word<'a>(before: &str, word: &'a str) -> Vec<GivenSecret<'a>> {
    let attached = word.strip_prefix("-H").filter(|it| it.contains(':'));
    let attached = attached.map(|header| ("-H", header));
    let Some((flag, value)) = attached.or_else(|| flag_and_value(before, word)) else {
        return Vec::new();
    };
    let name_end = value.find(|it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it));
    let (name, rest) = value.split_at(name_end.unwrap_or(value.len()));
    let is_header = flag == "-H" || flag.contains("header");
    let mut found = match rest.split_at_checked(1) {
        Some((":" | "=", rest)) if is_header => in_header(name, rest.trim_start()),
        Some((":", rest)) if rest.starts_with(' ') => Vec::from_iter(in_setting(name, rest.trim())),
        // `docker run -u 1000:1000` has no password.
        Some((":", rest)) if ["-u", "--user"].contains(&flag) && rest.parse::<u32>().is_err() => {
            Vec::from_iter(credential(rest).filter(|_| rest != name))
        }
        Some(("=", rest)) => Vec::from_iter(in_setting(name, rest)),
        _ => Vec::new(),
    };
    found.extend(in_header_table(flag, value));
    if !is_header || found.is_empty() {
        found.extend(in_setting(flag, value));
    }
    found
}

/// The secrets in `--headers '{"Name": "VALUE"}'`, or in a variable of that form.
fn in_header_table<'a>(name: &str, value: &'a str) -> Vec<GivenSecret<'a>> {
    if !(value.starts_with('{') && name.to_ascii_lowercase().contains("header")) {
        return Vec::new();
    }
    let members = pattern!(r#""([\w.-]+)"\s*:\s*"((?:[^"\\]|\\.)+)""#).captures_iter(value);
    let headers = members.map(|member| member.extract::<2>().1);
    headers
        .flat_map(|[name, value]| in_header(name, value))
        .collect()
}

/// The value of a variable or a flag as a secret, if its name suggests one.
fn in_setting<'a>(name: &str, value: &'a str) -> Option<GivenSecret<'a>> {
    let value = split_scheme(value).1;
    let is_distinctive = looks::is_distinctive(value);
    let is_opaque = value.len() > 8
        && !(looks::is_stock_word(value)
            || looks::is_location(value)
            || looks::is_file_name(value));
    let secrecy = match names::naming(name) {
        Naming::Credential => Some(of_credential(value)),
        Naming::Hint if is_distinctive || (names::is_bare_proof(name) && is_opaque) => {
            Some(Secrecy::Credential)
        }
        _ if is_secret_setting(name) => Some(Secrecy::Private),
        _ if value.contains("://") && names::is_webhook(name) => Some(Secrecy::Credential),
        _ => None,
    };
    given(value, secrecy)
}

fn credential(value: &str) -> Option<GivenSecret<'_>> {
    let value = split_scheme(value).1;
    given(value, Some(of_credential(value)))
}

fn given(value: &str, secrecy: Option<Secrecy>) -> Option<GivenSecret<'_>> {
    let secrecy = secrecy.filter(|_| !looks::is_stand_in(value))?;
    Some(GivenSecret {
        value,
        secrecy,
        phrase: None,
    })
}
