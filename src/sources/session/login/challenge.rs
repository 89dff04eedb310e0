//! A refusal that a login may lift.

use rmcp::transport::auth::WWWAuthenticateParams;

use crate::protocol::wire::Http;

/// One request may cause a first login, and another with a wider scope.
const MOST_LOGINS: usize = 2;
const MOST_CHALLENGES: usize = 5;

pub(in crate::sources::session) struct Challenge {
    pub(super) header: Option<String>,
    /// The scopes that were lacking, where that is the complaint.
    pub(super) lacking: Option<String>,
    pub(super) refused_token: Option<String>,
}

/// What one request has tried so far, so that it tries nothing twice.
#[derive(Default)]
pub(in crate::sources::session) struct Attempts {
    challenges: usize,
    pub(super) refreshed: bool,
    pub(super) logins: usize,
}

impl Attempts {
    /// Counts a challenge, and tells whether it is worth meeting.
    pub(super) fn allow_another(&mut self) -> bool {
        self.challenges += 1;
        self.challenges <= MOST_CHALLENGES && self.logins < MOST_LOGINS
    }
}

impl Challenge {
    pub fn of(reply: &Http, refused_token: Option<String>) -> Option<Self> {
        let offered = reply
            .headers
            .iter()
            .filter(|(name, _)| name == "www-authenticate");
        let offered: Vec<_> = offered.map(|(_, value)| value.as_str()).collect();
        let header = (!offered.is_empty()).then(|| offered.join(", "));
        let is_bearer = header
            .as_ref()
            .is_none_or(|it| it.to_ascii_lowercase().contains("bearer"));
        let lacking = match reply.status? {
            401 if is_bearer => None,
            403 => {
                let said = WWWAuthenticateParams::parse(header.as_ref()?, &reply.url.parse().ok()?);
                Some(
                    said.is_insufficient_scope()
                        .then_some(said.scope)?
                        .unwrap_or_default(),
                )
            }
            _ => return None,
        };
        Some(Self {
            header,
            lacking,
            refused_token,
        })
    }
}
