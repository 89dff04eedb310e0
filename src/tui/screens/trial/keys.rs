use super::exchange::{PromptTrial, ProposalFate};
use super::{TrialJob, course, movement, proposal, request, trial};
use crate::base::i18n::Message;
use crate::inspection::eval::PromptDraft;
use crate::judge::eval::DEFAULT_PATH;
use crate::msg;
use crate::system::history::CallStatus;
use crate::tui::State;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::TextInput;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

pub(super) static KEYS: KeyGroup = KeyGroup {
    name: "try",
    bindings: &[
        bind("try-send", "enter", send)
            .when(|state| !is_reading(state))
            .footer(),
        bind("try-open", "enter", proposal::open)
            .when(is_waiting)
            .footer(),
        bind("try-decline", "n", course::decline)
            .when(is_waiting)
            .footer(),
        bind("try-stop", "ctrl+x", course::stop)
            .when(can_stop)
            .footer(),
        bind("try-edit", "enter e", edit).when(is_reading).footer(),
        bind("try-again", "a", course::try_again)
            .when(|state| trial(state).is_some())
            .footer(),
        bind("try-save", "v", ask_for_file)
            .when(|state| trial(state).and_then(movement::first_step).is_some())
            .footer(),
        bind("try-result", "o", show_result)
            .when(|state| trial(state).and_then(PromptTrial::last_call).is_some())
            .footer(),
        bind("try-clear", "x", clear).when(|state| trial(state).is_some()),
    ],
};

fn is_reading(state: &State) -> bool {
    state.screens.trial.is_reading
}

fn is_waiting(state: &State) -> bool {
    is_reading(state) && trial(state).and_then(PromptTrial::waiting).is_some()
}

/// Whether the stop key applies. While a call runs, the same key cancels the call, which stops the exchange too.
fn can_stop(state: &State) -> bool {
    trial(state).is_some_and(|trial| {
        let fate = trial.current().map(|proposal| &proposal.fate);
        trial.is_under_way() && !matches!(fate, Some(ProposalFate::Running(_)))
    })
}

fn send(state: &mut State) {
    let prompt = state.screens.trial.prompt.text().trim().to_owned();
    if !prompt.is_empty() && course::start(state, prompt) {
        state.screens.trial.is_reading = true;
    }
}

pub(super) fn edit(state: &mut State) {
    let model = &mut state.screens.trial;
    model.prompt = TextInput::suggesting(model.prompt.text());
    model.is_reading = false;
}

fn clear(state: &mut State) {
    course::stop(state);
    let model = &mut state.screens.trial;
    (model.trial, model.prompt, model.is_reading) = (None, TextInput::default(), false);
}

fn show_result(state: &mut State) {
    if let Some(call) = trial(state).and_then(PromptTrial::last_call).cloned()
        && let Some(viewer) = state.viewer_of_call(&call)
    {
        state.view(Message::verbatim(call.tool.clone()), viewer);
    }
}

fn ask_for_file(state: &mut State) {
    let draft = match draft(state) {
        Some(Ok(draft)) => draft,
        Some(Err(problem)) => return state.warn(problem),
        None => return,
    };
    let text = match &draft.tool {
        Some(tool) => msg!("try-save-text", tool = tool),
        None => msg!("try-save-text-no-tool"),
    };
    // The draft is kept now, since a save may start another try while the question is open.
    state.screens.trial.draft = Some(draft);
    state.ask_text(
        msg!("history-eval-title"),
        text,
        DEFAULT_PATH,
        |state, path| {
            if let Some(draft) = state.screens.trial.draft.take() {
                request(state, TrialJob::AddCase(path.into(), draft));
            }
        },
    );
}

/// A case that expects the first pick, with the arguments as the operator sent them.
fn draft(state: &State) -> Option<Result<PromptDraft, Message>> {
    let (trial, masker) = (trial(state)?, state.inspection.wire.masker());
    let draft = PromptDraft::new(&trial.prompt, masker);
    let Some(proposal) = movement::first_step(trial)?.proposals.first() else {
        return Some(Ok(draft));
    };
    let Some(tool) = &proposal.tool else {
        return Some(Err(msg!("try-save-unknown", tool = &proposal.name)));
    };
    let made = proposal.made();
    let sent = made.and_then(|call| call.replayable().ok());
    let is_error = made.is_some_and(|it| it.status.is_answered() && it.status != CallStatus::Ok);
    let arguments = sent.unwrap_or(&proposal.arguments);
    Some(Ok(draft.expecting(tool, arguments, is_error, masker)))
}
