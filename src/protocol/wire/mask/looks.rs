//! What a value looks like: a key, an ordinary word, a path or a stand-in.

use super::spans::ByteSpan;
use crate::base::text::MASK;
use crate::pattern;

/// What people put in place of a password that protects nothing, and the names of ways to log in.
const STOCK_WORDS: &str = "anonymous api-key api_key apikey authorization_code bearer changeme \
    client_credentials default development disabled elastic elasticsearch enabled example ignored \
    localhost minioadmin mongodb oauth2 ollama optional password placeholder postgres postgresql \
    production rabbitmq required secret service-account service_account testing undefined unused";

/// Whether the value is empty, a mask, or a variable that is yet to be filled in.
pub fn is_stand_in(value: &str) -> bool {
    let is_variable = |name: &str| {
        name.starts_with('{') || name.bytes().all(|it| it.is_ascii_uppercase() || it == b'_')
    };
    value.is_empty()
        || value.contains(MASK)
        || value.strip_prefix('$').is_some_and(is_variable)
        || (value.starts_with('{') && value.ends_with('}') && !value.contains('"'))
}

pub fn is_switch(value: &str) -> bool {
    let words = ["true", "false", "yes", "no", "on", "off"];
    words.iter().any(|word| word.eq_ignore_ascii_case(value))
        || (value.len() <= 3 && value.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether the value is a word that a server may well use with no secret in mind.
pub fn is_common_word(value: &str) -> bool {
    (value.len() <= 8 && value.bytes().all(|byte| byte.is_ascii_alphabetic()))
        || is_stock_word(value)
}

pub fn is_stock_word(value: &str) -> bool {
    (STOCK_WORDS.split(' ')).any(|word| word.eq_ignore_ascii_case(value))
}

pub fn is_file_name(value: &str) -> bool {
    (value.rsplit_once('.')).is_some_and(|(_, extension)| extension.len() <= 4)
}

/// Whether the value is too long or too mixed to turn up in a text by chance.
pub fn is_distinctive(value: &str) -> bool {
    let is_mixed = value.len() >= 8 && has_digit(value) && value.contains(char::is_alphabetic);
    (is_mixed || value.len() >= 16)
        && !is_stock_word(value)
        && !value.contains(char::is_whitespace)
        && !is_location(value)
}

/// Whether the value is a file's path or an address.
pub fn is_location(value: &str) -> bool {
    // A key in base64 may start with a slash.
    let is_base64 = !value.contains(['.', '-', '_']) && has_random_part(value);
    (value.starts_with('/') && !is_base64)
        || ["./", "../", "~/"].iter().any(|it| value.starts_with(it))
        || value.get(1..3) == Some(":\\")
        || value.contains("://")
}

/// Whether the whole value looks randomly generated.
pub fn is_random(value: &str) -> bool {
    let is_base64 = value.contains('+') || value.ends_with('=');
    let fits = |it: u8| it.is_ascii_alphanumeric() || b"-_.+=".contains(&it);
    value
        .bytes()
        .all(|it| fits(it) || (it == b'/' && is_base64))
        && !is_file_name(value)
        && has_random_part(value)
}

pub fn has_random_part(value: &str) -> bool {
    let is_long_run = |run: &str| {
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        (run.len() >= 16 && (3..run.len()).contains(&digits)) || (run.len() >= 28 && digits > 0)
    };
    let switches = value.as_bytes().windows(2).filter(|pair| {
        let is_step = pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
            || (pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        is_step && pair.iter().all(u8::is_ascii_alphanumeric)
    });
    let mut runs = value.split(|it: char| !it.is_ascii_alphanumeric());
    runs.any(is_long_run)
        || is_uuid(value)
        || (value.len() >= 20 && switches.count() * 10 >= value.len() * 3)
}

pub fn is_uuid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && value.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-')
}

pub fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}

/// The values after `Authentication:` or `auth=` in a text, other than ordinary words.
pub fn authentications(text: &str) -> Vec<ByteSpan> {
    let shape = pattern!(
        r#"(?i-u)\bauth(?:entication)?["']?(?:: ?|=)["']?(?:[a-z]{1,6} )?([\w.~+/=-]{8,})"#
    );
    if !text.contains("uth") && !text.contains("UTH") {
        return Vec::new();
    }
    let values = shape.captures_iter(text).filter_map(|it| it.get(1));
    let values = values.filter(|it| is_distinctive(it.as_str()) && has_digit(it.as_str()));
    values.map(|it| it.range()).collect()
}

/// Bank account numbers, whose check digits tell them from other codes.
pub fn ibans(text: &str) -> Vec<ByteSpan> {
    let opens_one = |it: &[u8]| {
        it[..2].iter().all(u8::is_ascii_uppercase) && it[2..].iter().all(u8::is_ascii_digit)
    };
    if text.len() < 15 || !text.as_bytes().windows(4).any(opens_one) {
        return Vec::new();
    }
    let shape = pattern!(r"(?-u)\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b");
    let found = shape.captures_iter(text).map(|it| it.get_match());
    let found = found.filter(|it| it.len() >= 15 && has_iban_checksum(it.as_str()));
    found.map(|it| it.range()).collect()
}

/// Checks an IBAN's check digits by ISO 7064, MOD 97-10.
fn has_iban_checksum(iban: &str) -> bool {
    let (start, account) = iban.split_at(4);
    let digits = (account.chars().chain(start.chars())).filter_map(|it| it.to_digit(36));
    digits.fold(0, |rest, it| {
        (rest * if it < 10 { 10 } else { 100 } + it) % 97
    }) == 1
}

/// Splits a scheme such as `Bearer ` from the credential after it. The scheme is no secret, and helps to debug.
pub fn split_scheme(value: &str) -> (&str, &str) {
    let schemes = [
        "Bearer", "Basic", "Token", "Digest", "DPoP", "ApiKey", "Bot", "OAuth",
    ];
    let is_scheme = |word: &str| schemes.iter().any(|it| it.eq_ignore_ascii_case(word));
    let scheme = value.split_once(' ').filter(|(word, _)| is_scheme(word));
    value.split_at(scheme.map_or(0, |(word, _)| word.len() + 1))
}
