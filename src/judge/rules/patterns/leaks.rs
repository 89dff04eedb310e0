//! What a log or an error should not carry. Secrets have their own table, in `wire`.

use std::net::{IpAddr, Ipv4Addr};

use crate::base::text::MASK;
use crate::base::text::Pattern;
use crate::pattern;

/// Each pattern is a frame or a header that only a runtime writes, never a word such as "error".
static STACK_TRACES: [(&str, &Pattern); 10] = [
    (
        "Python",
        pattern!(["Traceback"], r"Traceback \(most recent call last\)"),
    ),
    (
        "Python",
        pattern!([".py"], r#"File \\?"[^"\n]+\.py\\?", line [0-9]+, in "#),
    ),
    (
        "JavaScript",
        pattern!(
            ["at "],
            r"(?:\n|\\n|^)[ \t]+at [^\n]*?(?:\.[cm]?[jt]sx?|node:[a-z_/]+):[0-9]+:[0-9]+"
        ),
    ),
    (
        "JVM",
        pattern!(
            ["at "],
            r"(?-u)at [\w$./]+\.[\w$<>]+\([\w$]+\.(?:java|kt|scala):\d+\)"
        ),
    ),
    (
        "Go",
        pattern!(["goroutine"], r"goroutine [0-9]+ \[[a-zA-Z ,0-9]+\]:"),
    ),
    (
        "Rust",
        pattern!(
            ["panicked"],
            r"thread '[^'\n]*'(?: \([0-9]+\))? panicked at "
        ),
    ),
    (
        "Rust",
        pattern!(["backtrace"], r"[Ss]tack backtrace:(?:\n|\\n) +0: "),
    ),
    (
        ".NET",
        pattern!(
            [".cs:"],
            r"at [^ \n(]+\([^)\n]*\) in [^\n]+\.cs:line [0-9]+"
        ),
    ),
    ("Ruby", pattern!([".rb:"], r"\.rb:[0-9]+:in [`']")),
    (
        "PHP",
        pattern!([".php"], r"#[0-9]+ [^ \n]+\.php\([0-9]+\): "),
    ),
];

/// The runtime whose stack trace is in `text`.
pub fn stack_trace(text: &str) -> Option<&'static str> {
    let mut traces = STACK_TRACES.iter();
    let found = traces.find(|(_, it)| it.is_match(text));
    found.map(|(runtime, _)| *runtime)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Disclosure {
    Email,
    IpAddress,
    AbsolutePath,
    HostName,
}

/// Each pattern's first group is a candidate, which [`is_telling`] confirms.
static DISCLOSURES: [(Disclosure, &Pattern); 6] = [
    (
        Disclosure::Email,
        pattern!(
            ["@"],
            r#"(?-u)(?:^|[\s"'<(\[=,])([\w.%+-]+@(?:[\w-]+\.)+[A-Za-z]{2,})\b"#
        ),
    ),
    (
        Disclosure::IpAddress,
        pattern!(["."], r#"(?-u)(?:^|[\s"'(\[=,@]|//)(\d+(?:\.\d+){3,})"#),
    ),
    (
        Disclosure::IpAddress,
        pattern!(
            [":"],
            r#"(?-u)(?:^|[\s"'(\[=,])([23f][0-9a-f]{3}(?::[0-9a-f]{0,4}){2,7})"#
        ),
    ),
    (
        Disclosure::AbsolutePath,
        pattern!(
            ["/"],
            r#"(?:^|[ \t"'(\[=]|file://)(/(?:home|Users|root|var|usr|opt|srv|etc|mnt|tmp|app|work|workspace|private|Volumes)/[^\s"':,)]+)"#
        ),
    ),
    (
        Disclosure::AbsolutePath,
        pattern!(
            ["\\"],
            r#"(?:^|[ \t"'(\[=])([A-Z]:\\+[A-Za-z ]{3,}\\[^\s"':,)]+)"#
        ),
    ),
    (
        Disclosure::HostName,
        pattern!(
            ["."],
            r#"(?-u)(?:://|@|host["':= ]+| to )((?:[\w-]+\.)+(?:internal|local|lan|corp|svc))(?:[\s"':/,)]|$)"#
        ),
    ),
];

/// The first sighting of each kind of personal data or internal detail.
pub fn disclosures(text: &str) -> Vec<(Disclosure, &str)> {
    let mut found: Vec<(Disclosure, &str)> = Vec::new();
    for &(kind, pattern) in &DISCLOSURES {
        if found.iter().any(|(seen, _)| *seen == kind) {
            continue;
        }
        let mut candidates = pattern.captures_iter(text).filter_map(|it| it.get(1));
        let telling = candidates.find(|it| is_telling(kind, it.as_str(), &text[..it.start()]));
        found.extend(telling.map(|it| (kind, it.as_str())));
    }
    found
}

/// `text` with every e-mail and IP address masked, for a quote that will be passed around.
pub fn without_personal_data(text: &str) -> String {
    // Wider than what the rule looks for, since masking too much costs little here.
    let email = pattern!(["@"], r"((?-u:[\w.%+-])+@(?:(?-u:[\w-])+\.)+[A-Za-z]{2,})");
    let addresses = DISCLOSURES
        .iter()
        .filter(|it| it.0 == Disclosure::IpAddress);
    let mut masked = text.to_owned();
    for &(kind, pattern) in addresses.chain([&(Disclosure::Email, email)]) {
        let candidates = pattern.captures_iter(&masked).filter_map(|it| it.get(1));
        let (mut rebuilt, mut end) = (String::new(), 0);
        for found in candidates.filter(|it| is_telling(kind, it.as_str(), &masked[..it.start()])) {
            rebuilt.extend([&masked[end..found.start()], MASK]);
            end = found.end();
        }
        masked = rebuilt + &masked[end..];
    }
    masked
}

fn is_telling(kind: Disclosure, candidate: &str, before: &str) -> bool {
    match kind {
        Disclosure::Email => !candidate.starts_with("git@"),
        Disclosure::IpAddress => {
            !announces_version(before) && candidate.parse().is_ok_and(names_a_machine)
        }
        Disclosure::AbsolutePath => !announces_route(before),
        Disclosure::HostName => !candidate.starts_with("env."),
    }
}

fn names_a_machine(address: IpAddr) -> bool {
    !(address.is_loopback() || address.is_unspecified() || address == Ipv4Addr::BROADCAST)
}

/// Whether a version number comes next, since the one in `version 1.2.3.4` looks like an IP address.
fn announces_version(before: &str) -> bool {
    let word = last_word(before);
    ["version", "v", "build", "release"]
        .iter()
        .any(|it| word.eq_ignore_ascii_case(it))
}

/// Whether an HTTP route comes next, since the one in `GET /app/index.html` looks like a file's path.
fn announces_route(before: &str) -> bool {
    ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"].contains(&last_word(before))
}

fn last_word(text: &str) -> &str {
    let mut words = text.rsplit(|it: char| !it.is_alphanumeric());
    words.find(|word| !word.is_empty()).unwrap_or_default()
}
