use crate::base::i18n::Message;
use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::{Ask, Asks, Observed, ObservedAnswer};
use crate::judge::rules::patterns::codes::METHOD_NOT_FOUND;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Era;
use crate::protocol::wire::{self, Direction, Note};

pub static RULE: Rule = Rule {
    id: "P-10",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::ask(check),
        Clause::watch(|| Box::new(EraProbe::default())),
    ])
    .also(Level::Error)],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    let unless_fatal = |ask: &Ask, otherwise: &dyn Fn() -> Outcome| match asks.get(ask) {
        Some(reply) => match &reply.answer {
            ObservedAnswer::Died(cause) => fatal(reply.finding(died(ask.what(), cause))),
            _ => otherwise(),
        },
        None => otherwise(),
    };
    let unknown = unless_fatal(&Ask::UnknownMethod, &|| {
        asks.expect_code(&Ask::UnknownMethod, METHOD_NOT_FOUND)
            .fix(msg!("rule-p-10-fix-method"))
    });
    if evidence.server().era == Era::Modern {
        return unknown;
    }
    unknown.and(unless_fatal(&Ask::Ping, &|| {
        asks.expect(&Ask::Ping, msg!("evidence-got-result"), |it| {
            it.result().is_some()
        })
        .fix(msg!("rule-p-10-fix-ping"))
    }))
}

fn died(what: Message, cause: &Message) -> Message {
    msg!("evidence-died", what = what, cause = cause)
}

fn fatal(finding: Finding) -> Outcome {
    finding
        .level(Level::Error)
        .fix(msg!("evidence-died-fix"))
        .into()
}

/// Every modern client opens with `server/discover`, which to a legacy server is an unknown method.
#[derive(Default)]
struct EraProbe {
    /// The connection on which `server/discover` is the only request so far.
    waiting: Option<u32>,
    /// A server that cannot start dies on any first request. The probe is to blame only if the
    /// next start, without it, succeeds.
    suspicion: Option<Finding>,
    death: Option<Finding>,
}

impl TrafficCheck for EraProbe {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        let frame = &observed.frame;
        match &frame.kind {
            _ if observed.is_provoked => {}
            wire::Kind::Request if frame.direction == Direction::Sent => {
                let is_probe = frame.method.as_deref() == Some("server/discover");
                self.waiting = is_probe.then_some(frame.connection);
                self.suspicion.take_if(|_| is_probe);
            }
            wire::Kind::Note(Note::Exited(exit)) if self.waiting == Some(frame.connection) => {
                let message = died(Message::verbatim("server/discover"), &exit.message());
                self.suspicion = Some(observed.finding(message));
            }
            wire::Kind::Result if frame.method.as_deref() == Some("initialize") => {
                self.death = self.suspicion.take().or(self.death.take());
            }
            wire::Kind::Result | wire::Kind::Error | wire::Kind::Note(Note::Closed) => {
                self.waiting = None
            }
            _ => {}
        }
    }

    fn outcome(&self, evidence: &Evidence) -> Outcome {
        // A modern server went on to answer `server/discover`, so it died of something else, such as a first start.
        match self
            .death
            .clone()
            .filter(|_| evidence.server().era == Era::Legacy)
        {
            Some(finding) => fatal(finding),
            None => Outcome::absent(msg!("rule-p-10-survived")),
        }
    }
}
