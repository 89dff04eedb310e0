//! What the name of a header, a variable, a flag or a member says of its value.

use super::looks;
use crate::base::text::words;
use crate::protocol::wire::Personal;
use crate::protocol::wire::secrets::{is_secret_name, is_secret_setting};

/// A name that ends with one of these sets an option.
const OPTIONS: &str = "accept agent branch capabilities categories charset control count \
    debug dir directory egg encoding endpoint env environment features file folder format host \
    lang language level limit locale method mode model offset only origin page path port protocol \
    readonly referer region scope scopes sha size sslmode stage subdirectory tag timeout timezone \
    tools toolsets transport type tz uri url v verbose version zone";
/// A name that ends with one of these says whose data is meant, and grants no access to it.
const IDENTIFIERS: &str = "account app application archive blob channel commit customer database db email \
    id name namespace org organization owner profile project raw ref repo repository schema site \
    team tenant tree user username workspace";
/// Anywhere in a name, as in `API_KEY_PROD`, these hint at a credential.
const HINTS: &str = "apikey auth authentication bearer cookie credential credentials creds hmac key \
    keys pass passphrase passwd password pw pwd salt secret secrets sig signature token tokens";
/// A header or a query parameter that ends with one of these is how a caller proves who it is.
const PROOFS: &str = "auth authentication key sig signature";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Credential,
    Hint,
    Identifier,
    Option,
    Unknown,
}

/// Which of the values beneath a member are hidden, from the fewest to all of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HiddenValues {
    Webhook,
    Distinctive,
    Contact,
    Always,
}

impl HiddenValues {
    pub fn hides(self, value: &str) -> bool {
        match self {
            Self::Webhook => {
                value.contains("://") && value.split('/').skip(3).any(looks::is_distinctive)
            }
            Self::Distinctive => looks::is_distinctive(looks::split_scheme(value).1),
            Self::Contact => is_contact(value),
            Self::Always => true,
        }
    }
}

pub fn naming(name: &str) -> Naming {
    let words = words(name);
    let last = words.last().map_or("", String::as_str);
    if is_credential(name) {
        Naming::Credential
    } else if is_among(last, OPTIONS) {
        Naming::Option
    } else if is_among(last, IDENTIFIERS) || is_among(last.trim_end_matches('s'), IDENTIFIERS) {
        Naming::Identifier
    } else if words.iter().any(|word| is_among(word, HINTS)) {
        Naming::Hint
    } else {
        Naming::Unknown
    }
}

/// Whether a header or a query parameter of this name proves who the caller is.
pub fn is_proof(name: &str) -> bool {
    is_credential(name) || is_secret_setting(name) || ends_with(name, PROOFS)
}

/// Whether a variable or a flag of this name is a proof of identity: `--key` alone is, but `--sort-key` is not.
pub fn is_bare_proof(name: &str) -> bool {
    ends_with(name, PROOFS) && (words(name).len() == 1 || !is_ambiguous(name))
}

/// Whether the name may mean something harmless: a `key` may be a record's, and a `code` a country's.
pub fn is_ambiguous(name: &str) -> bool {
    ends_with(name, "key code") && !is_credential(name)
}

pub fn is_webhook(name: &str) -> bool {
    words(name).iter().any(|it| it == "webhook" || it == "hook")
}

/// Which values to hide under a member of this name. Contact details are hidden only in what the operator sends, since
/// in a result they are most often what was asked for.
pub fn member_test(name: &str, is_sent: bool) -> Option<HiddenValues> {
    let is_setting = name.contains('-') || !name.contains(char::is_lowercase);
    match Personal::named(name) {
        _ if is_credential(name) => Some(HiddenValues::Always),
        Some(Personal::Identifier) => Some(HiddenValues::Always),
        Some(Personal::Contact) if is_sent => Some(HiddenValues::Contact),
        _ if ends_with(name, "auth authentication") || (is_setting && is_secret_setting(name)) => {
            Some(HiddenValues::Distinctive)
        }
        _ if is_webhook(name) => Some(HiddenValues::Webhook),
        _ => None,
    }
}

/// Whether the value could be a contact detail. An `address` may also be a page's, a machine's or one in memory.
fn is_contact(value: &str) -> bool {
    let is_numeric = value
        .bytes()
        .all(|it| it.is_ascii_digit() || b".:".contains(&it));
    let is_technical = is_numeric && (value.len() < 7 || value.matches('.').count() == 3);
    !(is_technical || value.starts_with("0x") || value.contains("://"))
}

/// Whether the name or its singular names a credential, as `api_keys` does. Most `tokens` are a model's, so they count
/// only after a word such as `access`.
fn is_credential(name: &str) -> bool {
    let is_plural = |singular: &str| match words(singular).as_slice() {
        [.., before, last] if last == "token" => is_among(before, "access api auth bearer refresh"),
        [.., last] if is_among(last, "token pat") => false,
        _ => is_secret_name(singular),
    };
    is_secret_name(name) || name.strip_suffix(['s', 'S']).is_some_and(is_plural)
}

fn ends_with(name: &str, list: &str) -> bool {
    words(name).last().is_some_and(|last| is_among(last, list))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
