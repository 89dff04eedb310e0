//! `--json` and `--arg`, which fill the same form as the screen does.

use serde_json::Value;

use crate::base::i18n::Message;
use crate::cli::{CommandFailure, Context, Exit, exchange};
use crate::msg;
use crate::protocol::form::Form;
use crate::protocol::schema::{Violation, pointer};

/// The arguments from `--json` and `--arg`, checked as far as they can be before a server is started.
pub struct GivenArguments {
    json: Option<Value>,
    /// The JSON pointer and the text of each `--arg`.
    typed: Vec<(String, String)>,
}

impl GivenArguments {
    pub fn read(json: Option<&str>, assignments: &[String]) -> Result<Self, Message> {
        Ok(Self {
            json: json.map(exchange::read_json_flag).transpose()?,
            typed: assignments
                .iter()
                .map(|it| split(it))
                .collect::<Result<_, _>>()?,
        })
    }

    /// Gives the arguments to send. Arguments that have a problem are refused, unless `unchecked` is set.
    pub fn fill(
        &self,
        tool: &str,
        schema: Option<&Value>,
        unchecked: bool,
        context: &Context,
    ) -> Result<Value, CommandFailure> {
        let mut form = Form::new(schema);
        match &self.json {
            Some(json) if unchecked => form.load(json),
            Some(json) => form.start_from(json),
            None => {}
        }
        let refusal = |problems: &[Violation]| {
            let message = msg!("call-refused", tool = tool, count = problems.len());
            CommandFailure::new(Exit::Usage, message)
                .with_details(problems.iter().map(Violation::located))
        };
        let set = |(path, text): &(String, String)| form.set(path, text).err();
        let misplaced: Vec<_> = self.typed.iter().filter_map(set).collect();
        if !misplaced.is_empty() {
            return Err(refusal(&misplaced));
        }
        if !unchecked && !form.problems().is_empty() {
            return Err(refusal(form.problems()).with_details([msg!("call-try-unchecked")]));
        }
        for problem in form.problems() {
            context.warn(&problem.located());
        }
        if let Some(reason) = form.unchecked() {
            context.warn(&msg!("call-not-checked", reason = reason));
        }
        Ok(form.arguments().cloned().unwrap_or_default())
    }
}

/// The text of an assignment is never quoted back: it may be a secret.
fn split(assignment: &str) -> Result<(String, String), Message> {
    match assignment.split_once('=') {
        Some((path, text)) if path.starts_with('/') => Ok((path.to_owned(), text.to_owned())),
        Some((name, text)) if !name.is_empty() => Ok((pointer::join("", name), text.to_owned())),
        _ => Err(msg!("call-bad-assignment")),
    }
}
