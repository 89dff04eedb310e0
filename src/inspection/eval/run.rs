use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use crate::base::i18n::Message;
use crate::inspection::call::call_tool;
use crate::judge::eval::{Case, CaseVerdict, judge};
use crate::msg;
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::Tool;
use crate::protocol::wire::Masker;
use crate::sources::session::{Request, Session};
use crate::system::history::{Call, Caller, HistoryRecorder, Sent};

#[derive(Debug, Default)]
pub struct Run {
    pub cases: Vec<Judged>,
    /// The first call that got no answer.
    pub failure: Option<Failure>,
    /// Why the audit log stopped the run.
    pub refusal: Option<Message>,
    /// What could not be written to the history or to the audit log.
    pub problems: Vec<Message>,
}

#[derive(Debug)]
pub struct Judged {
    pub case: Case,
    pub verdict: CaseVerdict,
    /// Without its reply.
    pub call: Option<Call>,
}

/// One case after the other, in the file's order, so that a case may rely on those before it.
pub async fn run(
    cases: Vec<Case>,
    session: &Session,
    tools: &[Arc<Tool>],
    recorder: &HistoryRecorder,
    masker: &Masker,
) -> Run {
    let named = tools
        .iter()
        .rev()
        .filter_map(|tool| Some((tool.name()?, tool)));
    let tools: HashMap<_, _> = named.collect();
    let mut run = Run::default();
    for case in cases {
        let name = case.tool.as_deref().unwrap_or_default();
        let (verdict, call) = match (&case.expect, tools.get(name)) {
            (Err(reason), _) => (CaseVerdict::NotRun(reason.clone()), None),
            (Ok(_), _) if session.ended().is_some() => {
                (CaseVerdict::NotRun(msg!("eval-server-gone")), None)
            }
            (Ok(_), _) if run.refusal.is_some() => {
                (CaseVerdict::NotRun(msg!("eval-not-audited")), None)
            }
            // Calling it anyway would pass every case that expects an error.
            (Ok(_), None) => (
                CaseVerdict::Failed(vec![msg!("eval-no-such-tool", tool = name)]),
                None,
            ),
            (Ok(expect), Some(tool)) => 'called: {
                let arguments = case.input.clone().unwrap_or_else(|| json!({}));
                let request = Request::call(name, arguments.clone());
                let sent = Sent {
                    tool: name.to_owned(),
                    definition: Some(Arc::clone(tool)),
                    arguments,
                    caller: Caller::Eval,
                };
                let called = match call_tool(recorder, sent, session.request(request)).await {
                    Ok(called) => called,
                    Err(refusal) => {
                        run.refusal = Some(refusal);
                        break 'called (CaseVerdict::NotRun(msg!("eval-not-audited")), None);
                    }
                };
                if run.problems.is_empty() {
                    run.problems = called.problems().cloned().collect();
                }
                let outcome = &called.outcome;
                if let Answer::Failed(failure) = &outcome.answer {
                    run.failure.get_or_insert_with(|| failure.clone());
                }
                let verdict = judge(expect, &outcome.answer, tool, masker);
                (verdict, Some(called.call.without_reply()))
            }
        };
        run.cases.push(Judged {
            case,
            verdict,
            call,
        });
    }
    run
}
