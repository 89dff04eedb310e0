//! One prompt, and all that has come of it.

use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::eval::{
    Conversation, MOST_CALLS_IN_A_TURN, ModelTurn, OfferSource, ProposedCall, TokenUsage,
    ToolOffer, ToolResponse, ToolRound,
};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::schema::{Schema, Validation};
use crate::system::history::Call;

#[derive(Debug)]
pub(super) struct PromptTrial {
    pub prompt: String,
    pub source: OfferSource,
    pub offer: Option<Arc<ToolOffer>>,
    /// The model's whole turns, the answer included.
    pub steps: Vec<TrialStep>,
    pub stage: TrialStage,
    /// The last try of the same prompt.
    pub earlier: Option<EarlierTry>,
    /// What the server tells a model has changed since this try began.
    pub is_outdated: bool,
    /// A save started this try, so the operator may be at work elsewhere.
    pub is_unattended: bool,
    /// The next form does not open by itself before this time.
    pub quiet_until: Option<Instant>,
}

#[derive(Debug)]
pub(super) enum TrialStage {
    Asking {
        since: Instant,
        so_far: ModelTurn,
        delay: Option<Message>,
    },
    /// The calls of the last turn are dealt with, one after the other.
    Calling,
    Answered,
    Stopped,
    Failed(Message),
}

#[derive(Debug)]
pub(super) struct TrialStep {
    pub turn: ModelTurn,
    /// A proposal for each call in the turn.
    pub proposals: Vec<Proposal>,
}

#[derive(Debug)]
pub(super) struct Proposal {
    /// The tool's name as served, or as the model made it up.
    pub name: String,
    /// `None` where the model was given no such tool.
    pub tool: Option<Arc<Tool>>,
    /// The arguments, or their text if the model did not give a JSON object.
    pub arguments: Value,
    pub faults: Vec<Message>,
    pub fate: ProposalFate,
    /// What the model is told, once that is known.
    pub response: Option<ToolResponse>,
}

#[derive(Debug)]
pub(super) enum ProposalFate {
    /// The call waits for the operator, and its form has yet to open by itself.
    Unseen,
    Waiting,
    /// The call was sent, and has this number.
    Running(u64),
    Made(Arc<Call>),
    Declined,
    Unusable,
}

#[derive(Debug)]
pub(super) struct EarlierTry {
    /// The tools and arguments of the earlier try's first turn.
    pub picks: Vec<(String, Value)>,
    pub source: OfferSource,
    /// What the model is told differently this time.
    pub causes: Vec<Message>,
}

impl PromptTrial {
    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, TrialStage::Asking { .. } | TrialStage::Calling)
    }

    /// The first call of which the model has yet to be told.
    pub fn current(&self) -> Option<&Proposal> {
        let step = self.steps.last()?;
        let current = step.proposals.iter().find(|it| it.response.is_none());
        current.filter(|_| matches!(self.stage, TrialStage::Calling))
    }

    pub fn current_mut(&mut self) -> Option<&mut Proposal> {
        let step = self.steps.last_mut()?;
        let current = step.proposals.iter_mut().find(|it| it.response.is_none());
        current.filter(|_| matches!(self.stage, TrialStage::Calling))
    }

    pub fn waiting(&self) -> Option<&Proposal> {
        self.current().filter(|proposal| proposal.is_undecided())
    }

    pub fn last_call(&self) -> Option<&Arc<Call>> {
        let mut proposals = self.steps.iter().flat_map(|step| &step.proposals);
        proposals.rfind(|it| it.made().is_some())?.made()
    }

    pub fn usage(&self) -> Option<TokenUsage> {
        TokenUsage::sum(self.steps.iter().map(|step| step.turn.usage))
    }

    pub fn conversation(&self, offer: &ToolOffer) -> Conversation {
        let round = |step: &TrialStep| ToolRound {
            turn: step.turn.clone(),
            responses: (step.proposals.iter())
                .filter_map(|it| it.response.clone())
                .collect(),
        };
        Conversation {
            rounds: self.steps.iter().map(round).collect(),
            ..offer.conversation(&self.prompt)
        }
    }
}

impl TrialStage {
    pub fn asking(since: Instant) -> Self {
        Self::Asking {
            since,
            so_far: ModelTurn::default(),
            delay: None,
        }
    }
}

impl TrialStep {
    pub fn new(turn: ModelTurn, offer: &ToolOffer) -> Self {
        let mut proposals = Vec::new();
        for (index, call) in turn.calls.iter().enumerate() {
            let mut proposal = Proposal::new(call, offer);
            if index >= MOST_CALLS_IN_A_TURN {
                proposal.decline();
            }
            proposals.push(proposal);
        }
        Self { turn, proposals }
    }
}

impl Proposal {
    fn new(call: &ProposedCall, offer: &ToolOffer) -> Self {
        let name = offer.served_name(&call.name);
        let arguments = call.parsed_arguments();
        let mut proposal = Self {
            name: name.to_owned(),
            tool: offer.named(&call.name).map(|it| Arc::clone(&it.served)),
            arguments: arguments.unwrap_or_else(|| call.arguments.as_str().into()),
            faults: Vec::new(),
            fate: ProposalFate::Unseen,
            response: None,
        };
        match offer.resolve(call) {
            Ok(resolved) => {
                let schema = resolved.tool.input_schema().map(Schema::new);
                let validation = schema.map(|schema| schema.validate(&resolved.arguments));
                if let Some(Validation::Invalid(violations)) = validation {
                    let faults = violations.iter().map(|it| it.located());
                    let faults = faults.map(|fault| msg!("try-breaks-schema", fault = fault));
                    proposal.faults = faults.collect();
                }
            }
            Err(unusable) => {
                proposal.faults = vec![unusable.message(name)];
                proposal.fate = ProposalFate::Unusable;
                proposal.response = Some(unusable.response());
            }
        }
        proposal
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self.fate, ProposalFate::Unseen | ProposalFate::Waiting)
    }

    pub fn made(&self) -> Option<&Arc<Call>> {
        match &self.fate {
            ProposalFate::Made(call) => Some(call),
            _ => None,
        }
    }

    /// The masked arguments that were sent, if the operator changed them.
    pub fn amended(&self) -> Option<&Value> {
        let call = self.made()?;
        (call.replayable() != Ok(&self.arguments)).then_some(&call.arguments)
    }

    pub fn decline(&mut self) {
        self.fate = ProposalFate::Declined;
        self.response = Some(ToolResponse::declined());
    }
}
