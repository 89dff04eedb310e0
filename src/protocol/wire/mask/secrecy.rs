//! How secret a value that the operator gave is, wherever it was found.

use super::known_values::Secrecy;
use super::looks;
use super::names::{self, Naming};
use crate::protocol::wire::secrets::is_secret_setting;

pub struct GivenSecret<'a> {
    /// A slice of the text that was searched.
    pub value: &'a str,
    pub secrecy: Secrecy,
    /// The value with its context, such as `pin=1234`, by which a short value is recognised in an address.
    pub phrase: Option<&'a str>,
}

/// How secret the value of a header or a query parameter is. `None` if it is harmless.
pub fn of_sent(name: &str, value: &str) -> Option<Secrecy> {
    let is_distinctive = looks::is_distinctive(value);
    Some(match names::naming(name) {
        _ if looks::is_switch(value) && !is_secret_setting(name) => return None,
        _ if names::is_proof(name) && names::is_ambiguous(name) && looks::is_common_word(value) => {
            Secrecy::Private
        }
        _ if names::is_proof(name) => of_credential(value),
        Naming::Option if looks::is_random(value) => Secrecy::Private,
        Naming::Option => return None,
        Naming::Identifier if is_distinctive => Secrecy::Private,
        Naming::Identifier => Secrecy::InPlace,
        _ if is_distinctive => Secrecy::Credential,
        _ if looks::is_common_word(value) || looks::is_location(value) => Secrecy::InPlace,
        _ => Secrecy::Private,
    })
}

/// How far to mask a credential. A password such as `postgres` is also a word that definitions may rightly use.
pub fn of_credential(value: &str) -> Secrecy {
    match looks::is_stock_word(value) || looks::is_location(value) {
        true => Secrecy::Private,
        false => Secrecy::Credential,
    }
}
