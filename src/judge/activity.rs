//! Asks and probes as a recording stores them.

use super::rules::Selection;
use super::rules::evidence::{Answer, Ask, Asks, Identity, Parting, Probe, Reply, Trial};
use crate::base::i18n::Stored;
use crate::protocol::wire::activity::{
    AskRun, Citation, CitedAnswer, Observation, ProbeRun, StoredAsk, StoredAuthentication,
    StoredProbe, StoredShutdown,
};
use crate::protocol::wire::{Remark, WireLog, session_given};

impl Remark {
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

impl From<&Reply> for Citation {
    fn from(reply: &Reply) -> Self {
        let answer = match &reply.answer {
            Answer::Result(_) if reply.is_refusal() => CitedAnswer::Refusal,
            Answer::Result(_) => CitedAnswer::Result,
            Answer::Error(_) => CitedAnswer::Error,
            Answer::Status => CitedAnswer::Status,
            Answer::Died(cause) => CitedAnswer::Died(Stored(cause.clone())),
            Answer::Silent(wait) => CitedAnswer::Silent(*wait),
            Answer::Failed(cause) => CitedAnswer::Failed(Stored(cause.clone())),
        };
        Self {
            answer,
            frame: reply.frame,
        }
    }
}

/// Converts both ways between an enum and its stored form. A variant that only one of them has does not compile.
macro_rules! convert {
    ($own:ident, $stored:ident: { $($variant:ident $(($value:ident))?,)* }) => {
        impl From<$own> for $stored {
            fn from(own: $own) -> Self {
                match own {
                    $($own::$variant $(($value))? => Self::$variant $(($value))?,)*
                }
            }
        }

        impl From<$stored> for $own {
            fn from(stored: $stored) -> Self {
                match stored {
                    $($stored::$variant $(($value))? => Self::$variant $(($value))?,)*
                }
            }
        }
    };
}

convert!(Ask, StoredAsk: {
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

convert!(Probe, StoredProbe: {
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

convert!(Identity, StoredAuthentication: {
    Anonymous,
    Credentials,
    Headers,
});

convert!(Parting, StoredShutdown: {
    Left,
    Stayed(value),
});
