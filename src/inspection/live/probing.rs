//! Runs probes, one call at a time: they have effects, and a death must have one cause.

use std::collections::HashSet;
use std::future::pending;
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::ask_plan::{handshake, list_tools};
use super::exchange::{self, Opened, open, reply_of, was_cut};
use super::{ProbePlan, probe_plan};
use crate::base::i18n::Message;
use crate::inspection::call::{Called, call_tool};
use crate::judge::rules::evidence::{
    Authentication, ObservedAnswer, ObservedReply, Probe, Probed, Probes, Trial, UNKNOWN_NAME,
};
use crate::judge::rules::patterns::records::{Records, body_of};
use crate::protocol::answer::{Failure, RequestOutcome};
use crate::protocol::catalog::{ListingEnd, Tool};
use crate::protocol::wire::{Activity, Origin};
use crate::sources::session::{Request, Session};
use crate::system::history::{Caller, HistoryRecorder, Sent};

pub struct Prober<'a> {
    /// The connection, which is replaced when a probe ends it.
    session: Session,
    on_call: &'a (dyn Fn(&Called) + Sync),
    recorder: HistoryRecorder,
    audit_failure: OnceLock<Message>,
    anonymous: Option<AnonymousCaller>,
    has_reconnected: bool,
}

/// The state of the connection once the probes have ended.
pub struct Probing {
    /// The session that was given, unless a probe ended it and another could be opened.
    pub session: Session,
    pub has_reconnected: bool,
}

/// A caller with no credentials, and the tools that it is shown.
struct AnonymousCaller {
    opened: Opened,
    listed: HashSet<String>,
}

impl<'a> Prober<'a> {
    /// `on_call` hears of every call of a listed tool.
    pub fn new(
        session: Session,
        recorder: HistoryRecorder,
        on_call: &'a (dyn Fn(&Called) + Sync),
    ) -> Self {
        Self {
            session,
            on_call,
            recorder,
            audit_failure: OnceLock::new(),
            anonymous: None,
            has_reconnected: false,
        }
    }

    /// Whether each hidden tool will also be called with no credentials.
    pub fn calls_anonymously(connector: &crate::sources::session::Connector) -> bool {
        exchange::authentication(connector) != Authentication::Anonymous
    }

    pub async fn probe(&mut self, plan: &ProbePlan) -> Probes {
        let mut trial = Trial {
            tool: Arc::clone(&plan.tool),
            calls: Vec::new(),
        };
        for (probe, arguments) in &plan.calls {
            let reply = self.call(&mut trial, probe.clone(), arguments).await;
            // If even the valid call gets neither a result nor a refusal, the others would hang or die in the same way.
            if *probe == Probe::Valid && reply.result().is_none() && !reply.is_refusal() {
                break;
            }
        }
        if let Some(arguments) = next_page(plan, &trial) {
            for _ in 0..2 {
                self.call(&mut trial, Probe::NextPage, &arguments).await;
            }
        }
        if let Some((_, valid)) = plan
            .calls
            .first()
            .filter(|_| Self::calls_anonymously(self.session.connector()))
        {
            self.call_anonymously(&mut trial, valid).await;
        }
        (self.session.connector().log()).add_activity(Activity::of_trial(&trial));
        let mut probes = Probes::default();
        probes.insert(trial);
        probes
    }

    /// Why the audit log could not be written, after which the probing must stop.
    pub fn audit_failure(&self) -> Option<&Message> {
        self.audit_failure.get()
    }

    pub async fn finish(self) -> Probing {
        if let Some(anonymous) = self.anonymous {
            anonymous.opened.close().await;
        }
        Probing {
            session: self.session,
            has_reconnected: self.has_reconnected,
        }
    }

    async fn call<'t>(
        &mut self,
        trial: &'t mut Trial,
        probe: Probe,
        arguments: &Value,
    ) -> &'t ObservedReply {
        let reply = match self.session.ended() {
            Some(failure) => ObservedAnswer::Failed(failure.message()).into(),
            None => {
                let outcome = self
                    .send(&self.session, &trial.tool, arguments, false)
                    .await;
                let was_cut = was_cut(&outcome);
                let mut reply = reply_of(outcome);
                if was_cut
                    && !self.reconnect().await
                    && let ObservedAnswer::Failed(cause) = reply.answer
                {
                    reply.answer = ObservedAnswer::Died(cause);
                }
                reply
            }
        };
        &trial.calls.push_mut(Probed { probe, reply }).reply
    }

    async fn send(
        &self,
        session: &Session,
        tool: &Arc<Tool>,
        arguments: &Value,
        once: bool,
    ) -> RequestOutcome {
        let name = tool.name().unwrap_or_default();
        let request = Request {
            origin: Origin::Probe,
            once,
            ..Request::call(name, arguments.clone())
        };
        session
            .connector()
            .log()
            .masker()
            .remember_call(tool, arguments);
        let sent = Sent {
            tool: name.to_owned(),
            definition: Some(Arc::clone(tool)),
            arguments: arguments.clone(),
            caller: Caller::Probe,
        };
        match call_tool(&self.recorder, sent, session.request(request)).await {
            Ok(mut called) => {
                if let Some(problem) = called.audit_problem.take() {
                    self.audit_failure.get_or_init(|| problem);
                }
                (self.on_call)(&called);
                called.outcome
            }
            Err(refusal) => {
                let refusal = self.audit_failure.get_or_init(|| refusal);
                RequestOutcome::unsent(Failure::Settings(refusal.clone()))
            }
        }
    }

    async fn reconnect(&mut self) -> bool {
        let Ok(session) = self.session.connector().connect().await else {
            return false;
        };
        // The list says how each tool wants to be called; without it, calls are still possible.
        let _ = session.tools_for(Origin::Probe).await;
        (self.session, self.has_reconnected) = (session, true);
        true
    }

    async fn call_anonymously(&mut self, trial: &mut Trial, arguments: &Value) {
        let anonymous = match self.anonymous.take() {
            Some(anonymous) => anonymous,
            None => AnonymousCaller::open(&self.session).await,
        };
        if !trial
            .tool
            .name()
            .is_some_and(|name| anonymous.listed.contains(name))
        {
            let (hidden, unknown) = match &anonymous.opened.session {
                Some(session) => {
                    let unknown =
                        Request::ask("tools/call", json!({"name": UNKNOWN_NAME, "arguments": {}}));
                    let hidden = self.send(session, &trial.tool, arguments, true).await;
                    (
                        reply_of(hidden),
                        reply_of(exchange::send(session, &unknown).await),
                    )
                }
                None => (
                    anonymous.opened.reply.clone(),
                    anonymous.opened.reply.clone(),
                ),
            };
            trial.calls.extend([
                Probed {
                    probe: Probe::Anonymous,
                    reply: hidden,
                },
                Probed {
                    probe: Probe::AnonymousUnknown,
                    reply: unknown,
                },
            ]);
        }
        self.anonymous = Some(anonymous);
    }
}

impl AnonymousCaller {
    async fn open(own: &Session) -> Self {
        let server = own.server();
        let connector = own.aside().over(server.transport).as_anonymous(None);
        let mut opened = open(&connector, handshake(&server.revision), pending()).await;
        let listing = match &opened.session {
            Some(session) => session.tools_with(list_tools()).await,
            None => {
                return Self {
                    opened,
                    listed: HashSet::new(),
                };
            }
        };
        // A listing that failed for any reason but a missing login does not show that a tool is hidden.
        let doubt = match &listing {
            Ok(listing) => match &listing.end {
                ListingEnd::Failed(cause) | ListingEnd::Limit(cause) => Some(cause.clone()),
                _ => None,
            },
            Err(Failure::Status { status: ..429, .. }) => None,
            Err(failure) => Some(failure.message()),
        };
        if let Some(cause) = doubt {
            (opened.session, opened.reply) = (None, ObservedAnswer::Failed(cause).into());
        }
        let tools = listing.map(|it| it.entries).unwrap_or_default();
        let listed = tools
            .iter()
            .filter_map(|tool| Some(tool.name()?.to_owned()))
            .collect();
        Self { opened, listed }
    }
}

/// The arguments that ask for the next page, with the first cursor that a reply gave.
fn next_page(plan: &ProbePlan, trial: &Trial) -> Option<Value> {
    let argument = plan.cursor_argument.as_ref()?;
    [Probe::SizeOne, Probe::Valid].iter().find_map(|probe| {
        let result = trial.get(probe)?.reply.success()?;
        let (_, arguments) = plan.calls.iter().find(|(planned, _)| planned == probe)?;
        let in_body = || Records::read(&*body_of(result)?)?.next_cursor().cloned();
        let cursor = in_body().or_else(|| {
            result
                .get("nextCursor")
                .filter(|it| it.is_string())
                .cloned()
        })?;
        Some(probe_plan::with(arguments.as_object()?, argument, cursor))
    })
}
