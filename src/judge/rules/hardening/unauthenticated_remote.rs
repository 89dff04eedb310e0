use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::patterns::network::NetworkScope;
use crate::judge::rules::prelude::*;
use crate::protocol::wire::{self, Direction, Http, Purpose};

pub static RULE: Rule = Rule {
    id: "H-1",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::watch(|| {
        Box::<Credentials>::default()
    })
    .unless(not_public)])],
};

/// The headers that the protocol and HTTP need. Any other may be a credential.
const PLAIN_HEADERS: [&str; 7] = [
    "accept",
    "content-",
    "host",
    "last-event-id",
    "mcp-",
    "origin",
    "user-agent",
];
/// A path segment this long is likely a key.
const SHORTEST_KEY: usize = 20;

fn not_public(evidence: &Evidence) -> Option<Outcome> {
    scope::not_http(evidence).or_else(|| {
        match evidence.server().address.as_ref().map(NetworkScope::of) {
            None => Some(Outcome::unjudged(msg!("verdict-no-address"))),
            Some(NetworkScope::Public) => None,
            Some(_) => Some(Outcome::absent(msg!("rule-h-1-not-public"))),
        }
    })
}

#[derive(Default)]
struct Credentials {
    were_demanded: bool,
    /// The frame of the latest request for the tools that carried no credential.
    anonymous_request: Option<u64>,
    had_session: bool,
    anonymous_listing: Option<u64>,
    were_offered: bool,
}

impl TrafficCheck for Credentials {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        let frame = &observed.frame;
        let http = frame
            .http
            .as_deref()
            .filter(|http| http.purpose == Purpose::Mcp);
        self.were_demanded |= http.is_some_and(|http| http.status == Some(401));
        if frame.method.as_deref() != Some("tools/list") {
            return;
        }
        match (frame.direction, http) {
            (Direction::Sent, Some(http)) if is_anonymous(http) => {
                self.anonymous_request = Some(frame.number);
                self.had_session |= http.header("mcp-session-id").is_some();
            }
            (Direction::Sent, _) => self.were_offered = true,
            (Direction::Received, _) => {
                let is_answer = frame
                    .answers
                    .is_some_and(|it| Some(it.request) == self.anonymous_request);
                let has_tools = || {
                    frame
                        .json()
                        .is_some_and(|it| it.pointer("/result/tools/0").is_some())
                };
                if is_answer && frame.kind == wire::Kind::Result && has_tools() {
                    self.anonymous_listing.get_or_insert(frame.number);
                }
            }
        }
    }

    fn outcome(&self, _: &Evidence) -> Outcome {
        match self.anonymous_listing {
            // A session that stands in for a login is S-18's finding.
            _ if self.were_demanded && self.had_session => Outcome::holds(),
            Some(frame) => Finding::new(msg!("rule-h-1-open")).in_frame(frame).into(),
            None if self.were_demanded => Outcome::holds(),
            None if self.were_offered => Outcome::unjudged(msg!("rule-h-1-offered")),
            None => Outcome::skip(),
        }
    }
}

fn is_anonymous(request: &Http) -> bool {
    let is_plain = |name: &str| PLAIN_HEADERS.iter().any(|plain| name.starts_with(plain));
    let has_key_in_address = request.url.contains(['?', '@'])
        || request
            .url
            .split('/')
            .skip(3)
            .any(|segment| segment.len() >= SHORTEST_KEY);
    !has_key_in_address && request.headers.iter().all(|(name, _)| is_plain(name))
}
