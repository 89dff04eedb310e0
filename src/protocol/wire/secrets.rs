//! What a credential looks like, by its name or by its shape.

use std::borrow::Cow;
use std::ops::Range;

use crate::base::i18n::Message;
use crate::base::text::{MASK, Pattern, words};
use crate::{msg, pattern};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    pub range: Range<usize>,
    pub kind: SecretKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SecretKind {
    /// A provider's key, known by its prefix.
    ApiKey,
    PrivateKey,
    Jwt,
    /// What follows `Bearer`, `Basic` or another scheme in a logged header, or a cookie.
    Authorization,
    /// The password in an address.
    AddressPassword,
    /// `password=…` and its like. The least sure kind: only the name says so.
    Assignment,
}

impl SecretKind {
    pub fn message(self) -> Message {
        match self {
            Self::ApiKey => msg!("secret-api-key"),
            Self::PrivateKey => msg!("secret-private-key"),
            Self::Jwt => msg!("secret-jwt"),
            Self::Authorization => msg!("secret-authorization"),
            Self::AddressPassword => msg!("secret-address-password"),
            Self::Assignment => msg!("secret-assignment"),
        }
    }
}

/// The secret is each pattern's last group. Word boundaries are ASCII, so that `regex` can use its fast engine.
static SHAPES: [(SecretKind, &Pattern); 6] = [
    (
        SecretKind::PrivateKey,
        pattern!(
            ["PRIVATE KEY"],
            r"(-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]{16,}(?:-----END [A-Z ]*PRIVATE KEY-----)?)"
        ),
    ),
    (
        SecretKind::ApiKey,
        pattern!(
            [
                "sk-",
                "k_live_",
                "k_test_",
                "gh",
                "github_pat_",
                "glpat-",
                "xox",
                "AKIA",
                "ASIA",
                "AIza",
                "npm_",
                "hf_",
                "ntn_"
            ],
            r"(?-u)\b(sk-(?:ant-|proj-)[\w-]{20,}|sk-[A-Za-z0-9]{20,}|[sr]k_(?:live|test)_\w{16,}",
            r"|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}",
            r"|(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}|(?:npm|hf|ntn)_[A-Za-z0-9]{30,})",
        ),
    ),
    (
        SecretKind::Jwt,
        pattern!(["eyJ"], r"(?-u)\b(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"),
    ),
    (
        SecretKind::Authorization,
        pattern!(
            ["earer ", "Basic ", "uthorization", "ookie"],
            r#"(?-u:\b(?:[Bb]earer|Basic|[Aa]uthorization["']?: ?["']?[A-Za-z]+) ([\w.~+/-]{12,}=*))"#,
            r#"|(?-u:\b)[Cc]ookie["']?: ?["']?([A-Za-z0-9_.-]+=[^$<\r\n"'\\][^\r\n"'\\]*)"#,
        ),
    ),
    (
        SecretKind::AddressPassword,
        pattern!(["@"], r#"://[^ \t\r\n/:@"]*:([^ \t\r\n/@"]+)@"#),
    ),
    (
        SecretKind::Assignment,
        pattern!(
            ["=", ":"],
            r"(?i-u:([\w-]*(?:password|passwd|pwd|passphrase|secret|token|key|credentials?)))",
            r#"\\?["']? ?[:=] ?(?:"((?:[^"\\\r\n]|\\.)+)"#,
            // A quoted value inside a JSON string, where each backslash is doubled.
            r#"|\\"((?:[^"\\\r\n]|\\[^"\\]|\\\\(?:\\.|[^"\\]))+)"#,
            r#"|'([^'\r\n]+)|((?:[^ \t\r\n"'\\,;&<>{}\[\]()]|\\[^ \r\n"'nrt])+))"#,
        ),
    ),
];

/// The secrets in `text`, in order and never overlapping.
pub fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    for (kind, pattern) in &SHAPES {
        for groups in pattern.captures_iter(text) {
            let Some(secret) = groups.iter().flatten().last() else {
                continue;
            };
            let value = secret.as_str();
            let believable = match kind {
                SecretKind::Assignment => {
                    // "Invalid token: the signature is wrong" assigns nothing.
                    let is_prose = text[..secret.start()].ends_with(": ") && is_word(value);
                    is_secret_name(&groups[1]) && !is_placeholder(value) && !is_prose
                }
                SecretKind::Authorization => !is_word(value),
                _ => !is_placeholder(value),
            };
            found.extend(believable.then(|| Secret {
                range: secret.range(),
                kind: *kind,
            }));
        }
    }
    // The sort is stable, so of two at one place the surer kind stays.
    found.sort_by_key(|secret| secret.range.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.range.start < earlier.range.end;
        if overlaps {
            earlier.range.end = earlier.range.end.max(later.range.end);
        }
        overlaps
    });
    found
}

/// `text` with the mask in place of each secret.
pub fn mask(text: &str) -> Cow<'_, str> {
    let found = find(text);
    if found.is_empty() {
        return text.into();
    }
    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for secret in found {
        masked.extend([&text[copied..secret.range.start], MASK]);
        copied = secret.range.end;
    }
    (masked + &text[copied..]).into()
}

/// Whether the lines after this one are those of a private key.
pub fn opens_private_key(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    line.ends_with(b"PRIVATE KEY-----") && memchr::memmem::find(line, b"-----END").is_none()
}

/// Follows a log, in which a private key comes one line at a time.
#[derive(Default)]
pub struct KeyLines {
    is_open: bool,
}

impl KeyLines {
    /// Reads the next line, and returns the part of a private key that it holds, if any.
    pub fn part<'a>(&mut self, line: &'a [u8]) -> Option<&'a str> {
        let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
        let last_word = line.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next();
        let part = last_word.filter(|word| self.is_open && word.iter().all(is_base64));
        self.is_open = part.is_some() || opens_private_key(line);
        str::from_utf8(part?).ok()
    }
}

/// Whether a variable, header or field of this name holds a credential. `api_key` and `authToken`
/// do; `max_tokens`, `nextPageToken` and `token_type` do not.
pub fn is_secret_name(name: &str) -> bool {
    const SECRETS: [&str; 16] = [
        "password",
        "passwd",
        "passphrase",
        "secret",
        "apikey",
        "apitoken",
        "accesstoken",
        "credential",
        "credentials",
        "authorization",
        "cookie",
        "jwt",
        "pat",
        "cvv",
        "otp",
        "pgpassword",
    ];
    const KEYS: [&str; 11] = [
        "api",
        "private",
        "secret",
        "access",
        "signing",
        "encryption",
        "license",
        "auth",
        "master",
        "subscription",
        "role",
    ];
    const HARMLESS_TOKENS: [&str; 13] = [
        "page",
        "next",
        "progress",
        "continuation",
        "pagination",
        "sync",
        "cursor",
        "max",
        "per",
        "resume",
        "idempotency",
        "cancellation",
        "unexpected",
    ];
    let words = words(name);
    let mut backwards = words.iter().rev().map(String::as_str);
    match (backwards.next(), backwards.next()) {
        (Some("key"), before) => before.is_some_and(|word| KEYS.contains(&word)),
        (Some("token"), before) => before.is_none_or(|word| !HARMLESS_TOKENS.contains(&word)),
        // Alone, `pwd` is the working folder and `pass` a test's result.
        (Some("pwd" | "pass"), before) => {
            before.is_some_and(|word| !["old", "first"].contains(&word))
        }
        (Some("passe"), Some("de")) => true,
        (Some(last), _) => SECRETS.contains(&last),
        (None, _) => false,
    }
}

/// As [`is_secret_name`] for a header, a variable or a flag, where any key is likely to be a
/// credential: `OPENAI_KEY`, `X-Auth`.
pub fn is_secret_setting(name: &str) -> bool {
    let words = words(name);
    let is_likely = match words.as_slice() {
        [.., before, last] if last == "key" => {
            !["idempotency", "public"].contains(&before.as_str())
        }
        [_, .., last] => last == "auth",
        _ => false,
    };
    is_likely || is_secret_name(name)
}

/// Whether the value only stands where a secret would: a variable, a mask, a word about it, or an image's tag.
fn is_placeholder(value: &str) -> bool {
    const WORDS: [&str; 15] = [
        "latest",
        "null",
        "none",
        "true",
        "false",
        "undefined",
        "redacted",
        "[redacted]",
        "string",
        "required",
        "missing",
        "invalid",
        "expired",
        "bearer",
        "basic",
    ];
    value.contains(MASK)
        || value.starts_with(['$', '<'])
        || value.chars().all(|character| "*•xX.".contains(character))
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// Whether the value is an ordinary word, as in "Bearer authentication".
fn is_word(value: &str) -> bool {
    let mut rest = value.bytes().skip(1);
    rest.all(|byte| byte.is_ascii_lowercase() || b"_.".contains(&byte))
}
