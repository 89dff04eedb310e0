//! The cases of `evals/evals.json`, and whether an answer meets one.

mod attempt;
mod baseline;
mod case;
mod conversation;
mod expect;
mod grade;
mod judge;
mod offer;
mod prompt_case;
mod referee;
mod suite;

pub use attempt::{Attempt, ToolPick, tally};
pub use baseline::{CaseChange, CaseScore, CaseState, EvalBaseline, ScoreChange};
pub use case::Case;
pub use conversation::{
    Conversation, ModelTurn, ProposedCall, TokenUsage, ToolResponse, ToolRound,
};
pub use expect::Expect;
pub use grade::Grade;
pub use judge::{CaseVerdict, judge};
pub use offer::{OfferSource, OfferedTool, ResolvedCall, ToolOffer, UnusableCall};
pub use prompt_case::{CasePrompt, Expectation, PromptCase, WantedTool};
pub use referee::{AttemptRules, MOST_CALLS_IN_A_TURN, Referee};
pub use suite::{DEFAULT_PATH, LISTS, Suite};
