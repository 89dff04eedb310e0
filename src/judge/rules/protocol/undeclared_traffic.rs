use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::questions;
use crate::judge::rules::traffic_patterns::questions::AskedQuestion;
use crate::protocol::catalog::Era;
use crate::protocol::wire::{self, Direction, Id, LOG_LEVEL_KEY, LOG_METHOD};

const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";
const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";
/// The only methods that may answer `input_required`.
const WITH_ROUNDS: [&str; 3] = ["tools/call", "prompts/get", "resources/read"];
const MOST_CONNECTIONS: usize = 1024;
const MOST_FINDINGS: usize = 20;
const MOST_SUBSCRIPTIONS: usize = 4096;

pub static RULE: Rule = Rule {
    id: "P-13",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[Clause::watch(|| {
        Box::new(Negotiated::default())
    })])],
};

/// What the client has declared and asked for.
#[derive(Default)]
struct Negotiated {
    /// The capabilities that the client declared in `initialize`, by connection.
    capabilities: BTreeMap<u32, Value>,
    asked_for_logs: bool,
    subscriptions: HashMap<(u32, Id), Subscription>,
    findings: Vec<Finding>,
    saw_call: bool,
}

struct Subscription {
    filter: Value,
    is_acknowledged: bool,
}

impl Negotiated {
    fn sent(&mut self, observed: &Observed) {
        let (frame, params) = (&observed.frame, observed.params());
        self.asked_for_logs |= params["_meta"].get(LOG_LEVEL_KEY).is_some();
        match (frame.method.as_deref(), frame.id.clone()) {
            _ if frame.kind != wire::Kind::Request => {}
            (Some("initialize"), _) => {
                if self.capabilities.len() >= MOST_CONNECTIONS {
                    self.capabilities.pop_first();
                }
                let declared = params.get("capabilities").cloned();
                self.capabilities
                    .extend(declared.map(|it| (frame.connection, it)));
            }
            (Some("subscriptions/listen"), Some(id)) if !self.is_full() => {
                let filter = params["notifications"].clone();
                let subscription = Subscription {
                    filter,
                    is_acknowledged: false,
                };
                self.subscriptions
                    .insert((frame.connection, id), subscription);
            }
            _ => {}
        }
    }

    fn is_full(&self) -> bool {
        self.subscriptions.len() >= MOST_SUBSCRIPTIONS
    }

    fn fault(&mut self, evidence: &Evidence, observed: &Observed) -> Option<Message> {
        let is_modern = evidence.server().era == Era::Modern;
        let Some(method) = observed.announces() else {
            return input_required(observed).filter(|_| is_modern);
        };
        if observed.frame.kind == wire::Kind::Request {
            if is_modern {
                return Some(msg!("rule-p-13-request", method = method));
            }
            return undeclared(
                questions::of(observed).first()?,
                self.capabilities.get(&observed.frame.connection)?,
            );
        }
        let is_known = evidence.unseen_handshake().is_none();
        match method {
            LOG_METHOD if is_known && evidence.server().capability("logging").is_none() => {
                Some(msg!("rule-p-13-logs-undeclared"))
            }
            _ if !is_modern || observed.follows_gap => None,
            LOG_METHOD => (!self.asked_for_logs).then(|| msg!("rule-p-13-logs-unasked")),
            _ => self.event(method, observed),
        }
    }

    fn event(&mut self, method: &str, observed: &Observed) -> Option<Message> {
        let filter_key = match method {
            "notifications/tools/list_changed" => "toolsListChanged",
            "notifications/prompts/list_changed" => "promptsListChanged",
            "notifications/resources/list_changed" => "resourcesListChanged",
            "notifications/resources/updated" => "resourceSubscriptions",
            ACKNOWLEDGED => "",
            _ => return None,
        };
        let is_full = self.is_full();
        let id = Id::of(&observed.params()["_meta"][SUBSCRIPTION]);
        let key = id.map(|id| (observed.frame.connection, id));
        let Some(subscription) = key.and_then(|key| self.subscriptions.get_mut(&key)) else {
            return (!is_full).then(|| msg!("rule-p-13-no-subscription", method = method));
        };
        // An update may name a part of the resource that was subscribed to, so any URI will do.
        let asked = &subscription.filter[filter_key];
        let is_asked = *asked == true || asked.as_array().is_some_and(|uris| !uris.is_empty());
        if method == ACKNOWLEDGED {
            subscription.is_acknowledged = true;
            None
        } else if !subscription.is_acknowledged {
            Some(msg!("rule-p-13-unacknowledged", method = method))
        } else {
            (!is_asked).then(|| msg!("rule-p-13-unasked", method = method))
        }
    }
}

fn input_required(observed: &Observed) -> Option<Message> {
    let result = observed
        .result()
        .filter(|it| it["resultType"] == "input_required")?;
    let request = observed.request.as_ref()?;
    if !WITH_ROUNDS.contains(&request.method.as_str()) {
        return Some(msg!("rule-p-13-input-method", method = &request.method));
    }
    if result
        .get("inputRequests")
        .or(result.get("requestState"))
        .is_none()
    {
        return Some(msg!("rule-p-13-input-empty"));
    }
    let declared = request.params["_meta"].get(CAPABILITIES)?;
    questions::of(observed)
        .iter()
        .find_map(|question| undeclared(question, declared))
}

fn undeclared(question: &AskedQuestion, declared: &Value) -> Option<Message> {
    let capability = match question.method {
        "roots/list" => "roots",
        "sampling/createMessage" => "sampling",
        questions::ELICITATION => "elicitation",
        _ => return None,
    };
    let missing = match (declared.get(capability), question.elicitation_mode()) {
        (None, _) => capability.to_owned(),
        // A capability that names no mode means forms.
        (Some(modes), Some("form")) if modes.get("url").is_none() => return None,
        (Some(modes), Some(mode)) if modes.get(mode).is_none() => format!("{capability}.{mode}"),
        _ => return None,
    };
    Some(msg!(
        "rule-p-13-undeclared",
        method = question.method,
        capability = missing
    ))
}

impl TrafficCheck for Negotiated {
    fn see(&mut self, evidence: &Evidence, observed: &Observed) {
        if observed.is_provoked {
            return;
        }
        if observed.frame.direction == Direction::Sent {
            return self.sent(observed);
        }
        self.saw_call |= observed.call().is_some();
        let fault = self.fault(evidence, observed);
        let is_new = |message: &Message| self.findings.iter().all(|it| it.message != *message);
        if let Some(message) = fault.filter(|it| self.findings.len() < MOST_FINDINGS && is_new(it))
        {
            self.findings.push(observed.finding(message));
        }
    }

    fn outcome(&self, evidence: &Evidence) -> Outcome {
        if self.findings.is_empty() && !self.saw_call {
            return Outcome::skip();
        }
        Outcome::checked(self.findings.iter().cloned()).doubted(evidence.unseen_handshake())
    }
}
