//! Asks and probes as a recording stores them.

use super::rules::Selection;
use super::rules::evidence::{
    Ask, Asks, Authentication, ObservedAnswer, ObservedReply, Probe, Shutdown, Trial,
};
use crate::base::i18n::StoredMessage;
use crate::convert_enum;
use crate::protocol::wire::activity::{
    AskRun, Citation, CitedAnswer, Observation, ProbeRun, StoredAsk, StoredAuthentication,
    StoredProbe, StoredShutdown,
};
use crate::protocol::wire::{Activity, WireLog, session_given};

impl Activity {
    /// `selection` is the one that the asks were planned for.
    pub fn of_asks(asks: &Asks, selection: &Selection, log: &WireLog) -> Self {
        let sent = asks.replies.iter();
        let giver = |id: &String| {
            let mut frames = sent.clone().filter_map(|(_, reply)| log.get(reply.frame?));
            let found = frames.find(|frame| session_given(frame, log).as_ref() == Some(id));
            found.map(|frame| frame.number)
        };
        Self::Asks(AskRun {
            rules: selection.rules().map(|rule| rule.id.to_owned()).collect(),
            authentication: asks.authentication.into(),
            sessions: asks.session_ids.iter().filter_map(giver).collect(),
            sent: sent
                .map(|(ask, it)| (ask.clone().into(), it.into()))
                .collect(),
            shutdown: (asks.shutdown.clone()).map(|it| it.map(Into::into).into()),
            bound: asks.bound.clone().map(Observation::from),
        })
    }

    pub fn of_trial(trial: &Trial) -> Self {
        let calls = trial.calls.iter();
        Self::Probes(ProbeRun {
            tool: trial.tool.definition().to_string(),
            sent: (calls.map(|call| (call.probe.clone().into(), (&call.reply).into()))).collect(),
        })
    }
}

impl From<&ObservedReply> for Citation {
    fn from(reply: &ObservedReply) -> Self {
        let answer = match &reply.answer {
            ObservedAnswer::Result(_) if reply.is_refusal() => CitedAnswer::Refusal,
            ObservedAnswer::Result(_) => CitedAnswer::Result,
            ObservedAnswer::Error(_) => CitedAnswer::Error,
            ObservedAnswer::Status => CitedAnswer::Status,
            ObservedAnswer::Died(cause) => CitedAnswer::Died(StoredMessage(cause.clone())),
            ObservedAnswer::Silent(wait) => CitedAnswer::Silent(*wait),
            ObservedAnswer::Failed(cause) => CitedAnswer::Failed(StoredMessage(cause.clone())),
        };
        Self {
            answer,
            frame: reply.frame,
        }
    }
}

convert_enum!(Ask, StoredAsk: {
    ListAgain(value),
    ListElsewhere,
    ListIn(value),
    Ping,
    ReadUi(value),
    Complete(value),
    UnknownCompletion,
    UnknownMethod,
    UnknownTool,
    UnknownResource,
    BadCursor(value),
    UnknownEnvelope,
    MismatchedHeader,
    BadVersionHeader,
    ForeignOrigin,
    Handshake(value),
    NewSession,
    SessionAlone,
    AnonymousHandshake,
    AnonymousList,
    MadeUpToken,
    ResourceMetadata,
    AuthorizationServer,
    Health,
    CloseStdin,
    Sockets,
});

convert_enum!(Probe, StoredProbe: {
    Valid,
    Undeclared,
    Missing(value),
    Mistyped(value),
    BadCursor,
    SizeOne,
    SizeAbove(value),
    NextPage,
    Locale(value),
    Anonymous,
    AnonymousUnknown,
});

convert_enum!(Authentication, StoredAuthentication: {
    Anonymous,
    Credentials,
    Headers,
});

convert_enum!(Shutdown, StoredShutdown: {
    Left,
    Stayed(value),
});
