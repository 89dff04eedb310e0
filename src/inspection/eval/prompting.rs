//! Gives a case's prompt to the model, and makes the calls that the referee admits.

use std::collections::HashSet;

use super::caller::CaseCaller;
use crate::base::i18n::Message;
use crate::judge::eval::{
    Attempt, AttemptRules, CasePrompt, Conversation, Grade, ModelTurn, OfferedTool, PromptCase,
    Referee, TokenUsage, ToolOffer, ToolResponse, ToolRound,
};
use crate::msg;
use crate::protocol::wire::Masker;
use crate::sources::model::{ModelClient, ModelFailure, ModelFailureKind, ModelProgress};
use crate::system::history::Call;

/// The model's side of a run.
pub struct Prompting {
    pub client: ModelClient,
    pub offer: ToolOffer,
    /// The served names of the tools that may run in any case.
    pub allowed: HashSet<String>,
    pub repeat: usize,
    pub masker: Masker,
    /// The failure that stopped the prompt cases, since every later request would meet it too.
    pub failure: Option<ModelFailure>,
}

pub enum EvalProgress<'a> {
    /// A run is starting. `number` counts from 1 over all the prompt cases.
    Starting {
        case: &'a str,
        number: usize,
        total: usize,
    },
    Waiting(Message),
}

pub(super) type ProgressListener<'a> = &'a (dyn Fn(EvalProgress) + Sync);

impl Prompting {
    /// Runs the prompt once, and adds to `calls` each call that is really made.
    pub(super) async fn attempt(
        &mut self,
        (case, prompt): (&PromptCase, &CasePrompt),
        caller: &mut CaseCaller,
        calls: &mut Vec<Call>,
        listener: ProgressListener<'_>,
    ) -> Attempt {
        let rules = AttemptRules {
            case,
            offer: &self.offer,
            allowed: &self.allowed,
            masker: &self.masker,
        };
        let mut referee = Referee::new(rules, prompt);
        let mut conversation = self.offer.conversation(&prompt.text);
        let max_turns = self.client.endpoint.max_turns;
        let answer = loop {
            if conversation.rounds.len() == max_turns {
                referee.fail(msg!("attempt-too-many-turns", limit = max_turns));
                break None;
            }
            let turn = match self.ask(&conversation, &self.offer.tools, listener).await {
                Ok(turn) => turn,
                Err(failure) => {
                    match failure.kind {
                        ModelFailureKind::SchemaRefused | ModelFailureKind::MalformedCall => {
                            referee.fail(failure.message.clone());
                        }
                        _ => referee.give_up(failure.message.clone()),
                    }
                    self.failure = lasting(failure);
                    break None;
                }
            };
            if !referee.hear(&turn) {
                break Some(turn.text);
            }
            match self.answer_calls(&turn, &mut referee, caller, calls).await {
                Ok(responses) => conversation.rounds.push(ToolRound { turn, responses }),
                Err(obstacle) => {
                    referee.give_up(obstacle);
                    break None;
                }
            }
        };
        let mut attempt = referee.finish();
        // Grading costs tokens, and could not save an attempt that has already failed the other checks.
        if let Some(answer) = answer.filter(|_| attempt.has_passed()) {
            self.grade(case, (&conversation, &answer), &mut attempt, listener)
                .await;
        }
        attempt
    }

    async fn answer_calls(
        &self,
        turn: &ModelTurn,
        referee: &mut Referee<'_>,
        caller: &mut CaseCaller,
        calls: &mut Vec<Call>,
    ) -> Result<Vec<ToolResponse>, Message> {
        let mut responses = Vec::new();
        for (index, proposed) in turn.calls.iter().enumerate() {
            responses.push(match referee.admit(index, proposed) {
                Ok(admitted) => {
                    let (answer, call) = caller
                        .call(&admitted.tool, admitted.arguments.clone())
                        .await?;
                    calls.push(call);
                    referee.see(index, &admitted, &answer);
                    let response = self.offer.response(&admitted.tool, &answer.into());
                    if let Some(refusal) = &response.refusal {
                        referee.fail(refusal.clone());
                    }
                    response
                }
                Err(refusal) => refusal,
            });
        }
        Ok(responses)
    }

    async fn grade(
        &mut self,
        case: &PromptCase,
        (conversation, answer): (&Conversation, &str),
        attempt: &mut Attempt,
        listener: ProgressListener<'_>,
    ) {
        for expectation in &case.expectations {
            let Some(prose) = expectation.prose() else {
                continue;
            };
            let question = Grade::question(expectation, conversation, answer);
            match self.ask(&question, &[], listener).await {
                Ok(reply) => {
                    attempt.grading_usage = TokenUsage::sum([attempt.grading_usage, reply.usage]);
                    attempt
                        .grades
                        .push(Grade::read(prose, &reply, &self.masker));
                }
                Err(failure) => {
                    attempt.gap = Some(failure.message.clone());
                    self.failure = lasting(failure);
                    return;
                }
            }
        }
    }

    async fn ask(
        &self,
        conversation: &Conversation,
        tools: &[OfferedTool],
        listener: ProgressListener<'_>,
    ) -> Result<ModelTurn, ModelFailure> {
        let mut relay = |progress: ModelProgress| {
            if let ModelProgress::Waiting(why) = progress {
                listener(EvalProgress::Waiting(why));
            }
        };
        self.client.reply(conversation, tools, &mut relay).await
    }
}

fn lasting(failure: ModelFailure) -> Option<ModelFailure> {
    let is_of_one_run = matches!(
        failure.kind,
        ModelFailureKind::ContextOverflow | ModelFailureKind::MalformedCall
    );
    (!is_of_one_run).then_some(failure)
}
