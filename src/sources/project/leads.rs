//! The lines of source that whoever reviews a rule should read first. A pattern can only say where
//! to look, so a lead is never a finding, and their absence is never a pass.

use std::collections::HashMap;

use regex::{RegexSet, RegexSetBuilder};

use crate::base::i18n::Message;
use crate::judge::rules::{FileLine, Lead};

const MOST_FOR_A_PATTERN: usize = 10;

struct LeadPattern {
    rules: &'static [&'static str],
    /// The id of the message that says what the line seems to do.
    note: &'static str,
    /// Matched against one trimmed line, ignoring case and the spaces in the pattern.
    regex: &'static str,
}

const PATTERNS: &[LeadPattern] = &[
    LeadPattern {
        rules: &["C-6"],
        note: "lead-logs-input",
        regex: r"\b (console\.\w+ | log(ger|ging)?\.\w+ | e?print(ln!)? | (info|debug|warn|error)!)
            \( .* \b(args|arguments|params|body|headers|request|payload|token|password|secret)\b",
    },
    LeadPattern {
        rules: &["C-6"],
        note: "lead-redacts",
        regex: r"\b (redact | scrub | mask | saniti[sz]e) \w* \s* [(:] | \b SecretStr(ing)? \b",
    },
    LeadPattern {
        rules: &["C-15", "A-7"],
        note: "lead-trusts-hint",
        regex: r"\b if \b .* (read_?only | destructive) _?hint | auto_?approve",
    },
    LeadPattern {
        rules: &["A-7"],
        note: "lead-calls-tool",
        regex: r"\b call_?(server_?)?tool \s* \(",
    },
    LeadPattern {
        rules: &["C-16"],
        note: "lead-builds-prompt",
        regex: r#"\b (system_?prompt | instructions | prompt) \s* (\+= | [=:]) \s*
            (`.*\$\{ | f["'].*\{ | format! | .*["'] \s* \+)"#,
    },
    LeadPattern {
        rules: &["S-5", "S-8"],
        note: "lead-reads-token",
        regex: r"\b (jwt | jose | jsonwebtoken) (\.|::) (decode|verify) | \b jwtVerify \s* \(
            | \b verify_?(access_?)?token \s* \(",
    },
    LeadPattern {
        rules: &["S-5", "S-8"],
        note: "lead-skips-verification",
        regex: r#"(verify_(signature|aud|iss) | validate_aud) ["']? \s* [=:] \s* false
            | insecure_disable_signature | ignoreExpiration \s* : \s* true"#,
    },
    LeadPattern {
        rules: &["S-8"],
        note: "lead-forwards-token",
        regex: r#"authorization ["']? \]? \s* [=:,] .* \b (req|request|ctx|extra) \.
            .* (headers|auth)"#,
    },
    LeadPattern {
        rules: &["S-9"],
        note: "lead-handles-redirect",
        regex: r"\b redirect_?uris? \b | ProxyOAuthServerProvider | \b OAuthProxy \b",
    },
    LeadPattern {
        rules: &["S-10"],
        note: "lead-fetches-variable",
        regex: r"(\b fetch | \b axios(\.\w+)? | \b urlopen | (requests|httpx|reqwest) (\.|::) \w+
            | \b client \. (get|post)) \( \s* &? [\w.]* (url|uri|href|address|endpoint)",
    },
    LeadPattern {
        rules: &["S-15"],
        note: "lead-completes",
        regex: r"CompleteRequest | \b completable \s* \( | @\w+\.completion | fn \s+ complete \b",
    },
    LeadPattern {
        rules: &["S-16"],
        note: "lead-opens-path",
        regex: r"\b (readFile(Sync)? | createReadStream | open | read_to_string | fs::read)
            \( \s* &? [\w.]* (path|file)",
    },
    LeadPattern {
        rules: &["S-17"],
        note: "lead-oauth-client",
        regex: r#"OAuthClientProvider | exchange_?(authorization|code)
            | grant_type ["']? \s* [=:,] \s* ["'] authorization_code"#,
    },
    LeadPattern {
        rules: &["S-21"],
        note: "lead-starts-process",
        regex: r"\b (child_process | StdioClientTransport | create_subprocess_\w+ | stdio_client) \b
            | \b subprocess \. (run|popen|call) | \b Command::new \(",
    },
    LeadPattern {
        rules: &["S-24"],
        note: "lead-limits-rate",
        regex: r"\b (rate_?limit(er)? | throttle | token_?bucket) \w* \s* (\( | :: | \.)",
    },
    LeadPattern {
        rules: &["E-5"],
        note: "lead-changes-global",
        regex: r"\b (globalThis | global | builtins | process\.env | \w+\.prototype) \. \w+ \s* = [^=]
            | \b os\.environ \[ .* \] \s* = [^=] | ^ global \s+ \w+ | \b static \s+ mut \b",
    },
    LeadPattern {
        rules: &["E-6"],
        note: "lead-blocks",
        regex: r"\b (readFile|writeFile|exec|spawn) Sync \( | \b (time\.|thread::) sleep \(
            | Atomics\.wait \(",
    },
    LeadPattern {
        rules: &["A-3"],
        note: "lead-leaves-sandbox",
        regex: r"\b (local|session) Storage \b | \b window \. (parent|top) \b | document\.cookie",
    },
    LeadPattern {
        rules: &["A-4"],
        note: "lead-not-accessible",
        regex: r"< (div|span) \b [^>]* \b on:?click | \b outline \s* : \s* (none|0) \b",
    },
];

pub struct LeadSearch {
    patterns: RegexSet,
    counts: HashMap<usize, usize>,
    leads: HashMap<&'static str, Vec<Lead>>,
}

impl LeadSearch {
    pub fn new() -> Self {
        let patterns = RegexSetBuilder::new(PATTERNS.iter().map(|it| it.regex))
            .case_insensitive(true)
            .ignore_whitespace(true)
            .build();
        debug_assert!(patterns.is_ok(), "{patterns:?}");
        Self {
            patterns: patterns.unwrap_or_default(),
            counts: HashMap::new(),
            leads: HashMap::new(),
        }
    }

    pub fn look_at(&mut self, line: &str, here: impl Fn() -> FileLine) {
        for index in &self.patterns.matches(line) {
            let count = self.counts.entry(index).or_default();
            *count += 1;
            if *count <= MOST_FOR_A_PATTERN {
                let LeadPattern { rules, note, .. } = PATTERNS[index];
                for rule in rules {
                    self.leads.entry(rule).or_default().push(Lead {
                        message: Message::new(note),
                        file: Some(here()),
                    });
                }
            }
        }
    }

    pub fn finish(self) -> HashMap<&'static str, Vec<Lead>> {
        self.leads
    }
}
