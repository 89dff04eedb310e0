//! Which fields of an elicitation form ask for a secret.
//!
//! What counts is the thing that a label names: "new password" is a password, and "password length"
//! or "name of the API key" is not.

use serde_json::Value;

use crate::base::text::words;

const ENGLISH: [&str; 29] = [
    "password",
    "passwd",
    "passphrase",
    "pass phrase",
    "secret",
    "apikey",
    "api key",
    "access key",
    "secret key",
    "private key",
    "api token",
    "access token",
    "auth token",
    "bearer token",
    "refresh token",
    "github token",
    "seed phrase",
    "recovery phrase",
    "card number",
    "credit card",
    "debit card",
    "card pin",
    "card security code",
    "cc number",
    "cvv",
    "cvc",
    "otp",
    "totp",
    "mfa code",
];

const FRENCH: [&str; 13] = [
    "mot de passe",
    "phrase secrète",
    "code secret",
    "clé api",
    "cle api",
    "clé d api",
    "clé privée",
    "clé secrète",
    "jeton d accès",
    "numéro de carte",
    "numero de carte",
    "numero carte",
    "cryptogramme",
];

/// In an English label, the thing asked for comes last, or just before one of these words.
const AFTER_THE_THING: [&str; 8] = [
    "for",
    "of",
    "to",
    "from",
    "used",
    "again",
    "confirm",
    "confirmation",
];
/// In a French label, the thing asked for comes first, or just after these words.
const BEFORE_THE_THING: [&str; 8] = [
    "votre",
    "le",
    "la",
    "nouveau",
    "ancien",
    "saisissez",
    "entrez",
    "confirmez",
];
/// Names that may or may not be a secret's: the description settles it.
const VAGUE: [&str; 6] = ["token", "key", "code", "pin", "value", "credential"];

pub fn asks_for_secret(name: &str, schema: &Value) -> bool {
    let text = |key| schema.get(key).and_then(Value::as_str);
    let is_choice = ["enum", "oneOf", "anyOf", "const"].map(|key| schema.get(key).is_some());
    if is_choice.contains(&true) || matches!(text("type"), Some("boolean" | "array")) {
        return false;
    }
    let is_vague = words(name).last().is_some_and(|it| VAGUE.contains(&&**it));
    text("format") == Some("password")
        || names_a_secret(name)
        || text("title").is_some_and(names_a_secret)
        || (is_vague && text("description").is_some_and(names_a_secret))
}

fn names_a_secret(label: &str) -> bool {
    let clause = label.split(['(', ',', '.', ':', ';']).next();
    let words = words(clause.unwrap_or_default());
    let is_in = |list: &[&str], word: &String| list.contains(&word.as_str());

    let rest = words.iter().skip(1);
    let end = 1 + rest.take_while(|it| !is_in(&AFTER_THE_THING, it)).count();
    let english = format!(" {}", words.get(..end).unwrap_or_default().join(" "));
    let start = words.iter().take_while(|it| is_in(&BEFORE_THE_THING, it));
    let french = format!("{} ", words[start.count()..].join(" "));

    (ENGLISH.iter()).any(|thing| english.ends_with(&format!(" {thing}")))
        || (FRENCH.iter()).any(|thing| french.starts_with(&format!("{thing} ")))
}
