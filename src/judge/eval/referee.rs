//! Decides which of a model's calls may be sent, and makes every check that needs no model.

use std::collections::HashSet;

use serde_json::Value;

use super::attempt::{Attempt, ToolPick};
use super::conversation::{ModelTurn, ProposedCall, TokenUsage, ToolResponse};
use super::expect::Expect;
use super::judge::{CaseVerdict, judge, quote};
use super::offer::{ResolvedCall, ToolOffer};
use super::prompt_case::{CasePrompt, Expectation, PromptCase, WantedTool};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::Answer;
use crate::protocol::content;
use crate::protocol::schema::{Schema, Validation, same_value};
use crate::protocol::wire::Masker;

/// A model that loops can propose hundreds of calls at once, and each would really run.
pub const MOST_CALLS_IN_A_TURN: usize = 16;

/// The terms by which a run is judged. Nothing that the model or the server says can change them.
#[derive(Clone, Copy)]
pub struct AttemptRules<'a> {
    pub case: &'a PromptCase,
    pub offer: &'a ToolOffer,
    /// The served names of the tools that may run beside the case's own.
    pub allowed: &'a HashSet<String>,
    pub masker: &'a Masker,
}

/// Follows one run, turn by turn.
pub struct Referee<'a> {
    rules: AttemptRules<'a>,
    attempt: Attempt,
    /// The index of this turn's first pick among the attempt's picks.
    turn_start: usize,
    has_picked_its_tool: bool,
    /// What each call of the case's tool left unmet. One call that meets everything is enough.
    unmet: Vec<Vec<Message>>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: AttemptRules<'a>, prompt: &CasePrompt) -> Self {
        Self {
            rules,
            attempt: Attempt {
                language: prompt.language.clone(),
                ..Attempt::default()
            },
            turn_start: 0,
            has_picked_its_tool: false,
            unmet: Vec::new(),
        }
    }

    /// Records the turn, and tells whether its calls are to be answered. If not, the run is over.
    pub fn hear(&mut self, turn: &ModelTurn) -> bool {
        let AttemptRules { case, offer, .. } = self.rules;
        self.attempt.usage = TokenUsage::sum([self.attempt.usage, turn.usage]);
        self.turn_start = self.attempt.picks.len();
        for call in &turn.calls {
            self.attempt.picks.push(self.pick(call));
        }
        if turn.calls.is_empty() {
            self.hear_answer(turn);
            return false;
        }
        if turn.is_cut {
            self.give_up(msg!("attempt-cut"));
            return false;
        }
        let is_its_tool = |call: &ProposedCall| Some(offer.served_name(&call.name)) == case.tool();
        self.has_picked_its_tool |= turn.calls.iter().any(is_its_tool);
        let picks = self.attempt.picks[self.turn_start..].iter();
        let is_stray = |tool: &&String| case.wanted == WantedTool::None || !self.may_run(tool);
        let mut strays: Vec<_> = picks
            .map(|pick| &pick.tool)
            .filter(is_stray)
            .cloned()
            .collect();
        strays.sort();
        strays.dedup();
        if strays.is_empty() || self.has_picked_its_tool {
            return true;
        }
        // The run ends here: refusing the pick and going on would hand the model the answer.
        match &case.wanted {
            WantedTool::Unstated => self.give_up(msg!("attempt-not-allowed", picked = strays)),
            _ => self.miss(strays),
        }
        false
    }

    /// The call to send for the turn's pick at `index`, or else what to tell the model.
    pub fn admit(
        &mut self,
        index: usize,
        call: &ProposedCall,
    ) -> Result<ResolvedCall, ToolResponse> {
        let offer = self.rules.offer;
        let name = offer.served_name(&call.name);
        let resolved = offer.resolve(call).map_err(|unusable| {
            self.fail(unusable.message(name));
            unusable.response()
        })?;
        if !self.may_run(name) {
            (self.attempt.remarks).push(msg!("attempt-withheld", tool = name));
            return Err(ToolResponse::declined());
        }
        if index >= MOST_CALLS_IN_A_TURN {
            self.fail(msg!("attempt-too-many-calls", limit = MOST_CALLS_IN_A_TURN));
            return Err(ToolResponse::declined());
        }
        // A case that expects an error may be testing the server's refusal of bad arguments, so they are not checked.
        let expect = self.rules.case.expect.as_ref();
        let expects_error = expect.is_some_and(|it| it.error) && self.is_its_tool(name);
        let schema = resolved.tool.input_schema().filter(|_| !expects_error);
        match schema.map(|schema| Schema::new(schema).validate(&resolved.arguments)) {
            Some(Validation::Invalid(violations)) => {
                for violation in &violations {
                    let fault = violation.located();
                    self.fail(msg!("attempt-bad-arguments", tool = name, fault = fault));
                }
                let text = "The arguments do not fit the tool's schema.";
                return Err(ToolResponse::new(text.to_owned(), true));
            }
            Some(Validation::Unchecked(cause)) => {
                self.give_up(msg!("attempt-arguments-unchecked", cause = cause));
            }
            Some(Validation::Valid) | None => {}
        }
        Ok(resolved)
    }

    /// Checks what the server answered to an admitted call.
    pub fn see(&mut self, index: usize, call: &ResolvedCall, answer: &Answer) {
        let AttemptRules { case, masker, .. } = self.rules;
        if let Some(pick) = self.attempt.picks.get_mut(self.turn_start + index) {
            pick.was_sent = true;
        }
        let well_formed = Expect {
            error: answer.result().is_none_or(content::is_error),
            ..Expect::default()
        };
        match judge(&well_formed, answer, &call.tool, masker) {
            CaseVerdict::Failed(faults) => faults.into_iter().for_each(|it| self.fail(it)),
            CaseVerdict::NotRun(gap) => self.give_up(gap),
            CaseVerdict::Passed => {}
        }
        if !call.tool.name().is_some_and(|name| self.is_its_tool(name)) {
            return;
        }
        let expect = match &case.expect {
            Some(expect) => expect,
            // A tool error is only a remark here, since the case's prose may say that the call should fail.
            None if case.has_prose() && well_formed.error => {
                self.attempt.remarks.push(msg!("attempt-tool-error"));
                &well_formed
            }
            None => &Expect::default(),
        };
        let mut unmet = self.unmet_arguments(call);
        if let CaseVerdict::Failed(faults) = judge(expect, answer, &call.tool, masker) {
            unmet.extend(faults);
        }
        self.unmet.push(unmet);
    }

    pub fn fail(&mut self, fault: Message) {
        if !self.attempt.faults.contains(&fault) {
            self.attempt.faults.push(fault);
        }
    }

    /// Whether the run has failed, or cannot be judged whole, whatever comes next.
    pub fn is_decided(&self) -> bool {
        !self.attempt.has_passed()
    }

    pub fn give_up(&mut self, gap: Message) {
        self.attempt.gap.get_or_insert(gap);
    }

    /// The attempt, with its prose still to be graded.
    pub fn finish(mut self) -> Attempt {
        if self.is_decided() && self.attempt.faults.is_empty() {
            return self.attempt;
        }
        if self.unmet.iter().all(|unmet| !unmet.is_empty()) {
            let unmet = self.unmet.pop().unwrap_or_default();
            unmet.into_iter().for_each(|fault| self.fail(fault));
        }
        let case = self.rules.case;
        for expectation in &case.expectations {
            let Expectation::Called { tool, should_be } = expectation else {
                continue;
            };
            let was_called = self.attempt.picks.iter().any(|pick| pick.tool == *tool);
            match (should_be, was_called) {
                // The model's failure to call the case's own tool has been reported already.
                (true, false) if self.is_its_tool(tool) && self.is_decided() => {}
                (true, false) => self.fail(msg!("attempt-not-called", tool = tool)),
                (false, true) => self.fail(msg!("attempt-called", tool = tool)),
                _ => {}
            }
        }
        self.attempt
    }

    fn hear_answer(&mut self, turn: &ModelTurn) {
        self.attempt.answer = self.rules.masker.text(&turn.text).into_owned();
        match (turn.is_cut, self.has_picked_its_tool) {
            (true, true) => self.attempt.remarks.push(msg!("attempt-cut")),
            // The turn was cut short, perhaps just before the model would have called the tool.
            (true, false) => self.give_up(msg!("attempt-cut")),
            (false, false) if self.rules.case.tool().is_some() => {
                let mut others: Vec<_> = self
                    .attempt
                    .picks
                    .iter()
                    .map(|it| it.tool.clone())
                    .collect();
                others.sort();
                others.dedup();
                self.miss(others);
            }
            (false, _) => {}
        }
    }

    fn miss(&mut self, picked: Vec<String>) {
        self.fail(match (self.rules.case.tool(), picked.is_empty()) {
            (Some(tool), true) => msg!("attempt-picked-nothing", tool = tool),
            (Some(tool), false) => {
                msg!("attempt-picked-other", picked = picked.clone(), tool = tool)
            }
            (None, _) => msg!("attempt-picked-needlessly", picked = picked.clone()),
        });
        self.attempt.instead = Some(picked);
    }

    fn is_its_tool(&self, name: &str) -> bool {
        self.rules.case.tool() == Some(name)
    }

    fn may_run(&self, name: &str) -> bool {
        self.is_its_tool(name) || self.rules.allowed.contains(name)
    }

    fn pick(&self, call: &ProposedCall) -> ToolPick {
        let AttemptRules { offer, masker, .. } = self.rules;
        let arguments = match offer.resolve(call) {
            Ok(resolved) => self.masked_arguments(&resolved),
            Err(_) => masker.text(&call.arguments).into(),
        };
        ToolPick {
            tool: masker
                .credentials(offer.served_name(&call.name))
                .into_owned(),
            arguments,
            was_sent: false,
        }
    }

    fn masked_arguments(&self, call: &ResolvedCall) -> Value {
        let mut arguments = call.arguments.clone();
        (self.rules.masker).value(&mut arguments, call.tool.input_schema());
        arguments
    }

    fn unmet_arguments(&self, call: &ResolvedCall) -> Vec<Message> {
        let masked = self.masked_arguments(call);
        let quoted = |value: &Value| quote(&value.to_string(), self.rules.masker);
        let unmet = |(name, wanted): (&String, &Value)| match call.arguments.get(name) {
            Some(found) if same_value(found, wanted) => None,
            Some(_) => Some(msg!(
                "attempt-argument-differs",
                argument = name,
                found = quoted(&masked[name]),
                wanted = quoted(wanted)
            )),
            None => Some(msg!(
                "attempt-argument-missing",
                argument = name,
                wanted = quoted(wanted)
            )),
        };
        self.rules.case.arguments.iter().filter_map(unmet).collect()
    }
}
