use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use super::caller::CaseCaller;
use super::prompting::{EvalProgress, ProgressListener, Prompting};
use crate::base::i18n::Message;
use crate::judge::eval::{Attempt, Case, CaseVerdict, PromptCase, judge};
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::schema::{Schema, Validation};
use crate::protocol::wire::Masker;
use crate::sources::model::ModelFailureKind;
use crate::system::history::Call;

type ToolsByName = HashMap<String, Arc<Tool>>;

/// An eval run. It can be reported at any moment: the cases that it has not reached count as not run.
pub struct EvalRun {
    pub cases: Vec<Judged>,
    pub caller: CaseCaller,
    /// `None` where no model is named.
    pub prompting: Option<Prompting>,
    tools: ToolsByName,
    masker: Masker,
}

#[derive(Debug)]
pub struct Judged {
    pub case: Case,
    /// For a prompt case, the verdict's messages add to those of the attempts.
    pub verdict: CaseVerdict,
    /// The calls that were really made, without their replies.
    pub calls: Vec<Call>,
    /// The finished runs of the case's prompt. `None` for a case that is called with its own input.
    pub attempts: Option<Vec<Attempt>>,
}

impl EvalRun {
    pub fn new(
        cases: Vec<Case>,
        catalog: &Catalog,
        caller: CaseCaller,
        prompting: Option<Prompting>,
        masker: Masker,
    ) -> Self {
        let named = |tool: &Arc<Tool>| Some((tool.name()?.to_owned(), Arc::clone(tool)));
        let tools = catalog
            .tools
            .entries
            .iter()
            .rev()
            .filter_map(named)
            .collect();
        let pending = |case: Case| {
            let needs_model = prompting.is_some() || !can_do_without_model(&case, &tools);
            Judged {
                attempts: (case.prompted.is_some() && needs_model).then(Vec::new),
                case,
                verdict: CaseVerdict::NotRun(msg!("eval-interrupted")),
                calls: Vec::new(),
            }
        };
        Self {
            cases: cases.into_iter().map(pending).collect(),
            caller,
            prompting,
            tools,
            masker,
        }
    }

    /// Runs the cases one at a time, in the file's order, so that a case may rely on those before it.
    pub async fn complete(&mut self, listener: ProgressListener<'_>) {
        let planned: Vec<_> = self
            .cases
            .iter()
            .map(|it| self.planned_runs(&it.case))
            .collect();
        let (mut before, total) = (0, planned.iter().sum());
        for (index, runs) in planned.into_iter().enumerate() {
            let judged = &self.cases[index];
            let verdict = match judged
                .case
                .prompted
                .clone()
                .filter(|_| judged.attempts.is_some())
            {
                None => self.call_directly(index).await,
                Some(Ok(case)) => self.prompt(index, &case, (before, total), listener).await,
                Some(Err(reason)) => Err(reason),
            };
            self.cases[index].verdict = verdict.unwrap_or_else(CaseVerdict::NotRun);
            before += runs;
        }
    }

    fn planned_runs(&self, case: &Case) -> usize {
        match (&case.prompted, &self.prompting) {
            (Some(Ok(case)), Some(prompting)) => case.prompts.len() * prompting.repeat,
            _ => 0,
        }
    }

    async fn call_directly(&mut self, index: usize) -> Result<CaseVerdict, Message> {
        let Judged { case, calls, .. } = &mut self.cases[index];
        let expect = case.expect.as_ref().map_err(Message::clone)?;
        self.caller.obstacle().map_or(Ok(()), Err)?;
        let name = case.tool.as_deref().unwrap_or_default();
        // Calling an unlisted tool would pass every case that expects an error.
        let Some(tool) = self.tools.get(name) else {
            return Ok(CaseVerdict::Failed(vec![msg!(
                "eval-no-such-tool",
                tool = name
            )]));
        };
        let arguments = case.input.clone().unwrap_or_else(|| json!({}));
        let (answer, call) = self.caller.call(tool, arguments).await?;
        calls.push(call);
        Ok(judge(expect, &answer, tool, &self.masker))
    }

    async fn prompt(
        &mut self,
        index: usize,
        case: &PromptCase,
        (before, total): (usize, usize),
        listener: ProgressListener<'_>,
    ) -> Result<CaseVerdict, Message> {
        let prompting = self
            .prompting
            .as_mut()
            .ok_or_else(|| msg!("eval-case-needs-model"))?;
        if let Some(name) = case.tool().filter(|name| !prompting.offer.offers(name)) {
            return Ok(CaseVerdict::Failed(vec![match self.tools.get(name) {
                Some(_) => msg!("eval-not-offered", tool = name),
                None => msg!("eval-no-such-tool", tool = name),
            }]));
        }
        if prompting.offer.tools.is_empty() {
            return Err(msg!("eval-nothing-offered"));
        }
        let judged = &mut self.cases[index];
        let attempts = judged.attempts.get_or_insert_default();
        let prompts = std::iter::repeat_n(&case.prompts, prompting.repeat).flatten();
        for (prompt, number) in prompts.zip(before + 1..) {
            let obstacle = match &prompting.failure {
                Some(failure)
                    if failure.kind == ModelFailureKind::SchemaRefused && attempts.is_empty() =>
                {
                    return Ok(CaseVerdict::Failed(vec![failure.message.clone()]));
                }
                Some(_) => Some(msg!("eval-model-gone")),
                None => self.caller.obstacle(),
            };
            match obstacle {
                Some(_) if attempts.iter().any(Attempt::has_failed) => break,
                Some(obstacle) => return Err(obstacle),
                None => {}
            }
            listener(EvalProgress::Starting {
                case: &judged.case.id,
                number,
                total,
            });
            let attempt = prompting
                .attempt(
                    (case, prompt),
                    &mut self.caller,
                    &mut judged.calls,
                    listener,
                )
                .await;
            if attempt.has_failed() {
                judged.verdict = CaseVerdict::Failed(Vec::new());
            }
            attempts.push(attempt);
        }
        match attempts
            .iter()
            .filter(|attempt| !attempt.has_passed())
            .count()
        {
            _ if attempts.iter().any(Attempt::has_failed) => Ok(CaseVerdict::Failed(Vec::new())),
            0 => Ok(CaseVerdict::Passed),
            count => Err(msg!("eval-runs-unjudged", count = count)),
        }
    }
}

/// A case with a prompt and no `input` counts on the model for the arguments that its tool requires.
fn can_do_without_model(case: &Case, tools: &ToolsByName) -> bool {
    let tool = case.tool.as_deref().and_then(|name| tools.get(name));
    let schema = tool.and_then(|tool| tool.input_schema());
    let needs_arguments = || {
        schema.is_some_and(|it| {
            matches!(Schema::new(it).validate(&json!({})), Validation::Invalid(_))
        })
    };
    (case.expect.as_ref())
        .is_ok_and(|expect| case.input.is_some() || expect.error || !needs_arguments())
}
