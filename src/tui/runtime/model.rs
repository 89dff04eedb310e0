//! The requests to the model that the operator named.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::OnceCell;
use tokio::task::{AbortHandle, spawn_blocking};

use super::Runtime;
use crate::base::i18n::Message;
use crate::inspection::{InspectionId, eval};
use crate::judge::eval::{Conversation, ModelTurn, OfferSource, ToolOffer};
use crate::msg;
use crate::sources::model::{ModelClient, ModelProgress};
use crate::tui::screens::cost::CountedByProvider;
use crate::tui::screens::trial::{self, TrialJob, TrialNews};
use crate::tui::{Event, State};

/// Each piece of news copies the turn so far, so a turn over this size is sent at intervals.
const SHORT_TURN: usize = 4 << 10;
const BETWEEN_PIECES: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct ModelLink {
    /// The model's client is built at the first request, since loading certificates would delay the first frame.
    client: Arc<OnceCell<Result<Arc<ModelClient>, Message>>>,
    requests: HashMap<InspectionId, AbortHandle>,
}

impl ModelLink {
    fn client(
        &self,
        state: &State,
    ) -> impl Future<Output = Result<Arc<ModelClient>, Message>> + use<> {
        let cell = Arc::clone(&self.client);
        let (endpoint, settings) = (state.model_endpoint.clone(), state.settings.clone());
        let build = async move || {
            let endpoint = endpoint.ok_or_else(|| msg!("model-no-name"))?;
            ModelClient::new(endpoint, &settings).map(Arc::new)
        };
        async move { cell.get_or_init(build).await.clone() }
    }
}

pub fn execute(
    runtime: &mut Runtime,
    state: &State,
    trial::TrialEffect { trial, job }: trial::TrialEffect,
) {
    let event = move |news| Event::Trial(trial::TrialEvent { trial, news });
    match job {
        TrialJob::Offer(source) => {
            let offer = offering(runtime, state, source);
            runtime.compute(move || event(TrialNews::Offered(Arc::new(offer()))));
        }
        TrialJob::Ask(offer, conversation) => {
            let (client, events) = (runtime.model.client(state), runtime.events.clone());
            let tell = move |news| drop(events.send(event(news)));
            let reply = async move {
                let turn = async { ask(&*client.await?, &offer, &conversation, tell).await };
                event(TrialNews::Replied(turn.await))
            };
            let request = runtime.spawn(reply);
            (runtime.model.requests).insert(runtime.events.inspection, request);
        }
        TrialJob::Stop => {
            if let Some(request) = runtime.model.requests.remove(&runtime.events.inspection) {
                request.abort();
            }
        }
        TrialJob::Respond(offer, tool, reply) => {
            runtime.compute(move || event(TrialNews::Responded(offer.response(&tool, &reply))));
        }
        TrialJob::AddCase(path, draft) => runtime.store(move || {
            let added = eval::append_prompt(&path, &draft);
            Event::Done(added.map(|id| msg!("history-eval-added", id = id, path = &path)))
        }),
    }
}

pub fn count(runtime: &mut Runtime, state: &State, source: OfferSource) {
    let (client, offer) = (
        runtime.model.client(state),
        offering(runtime, state, source.clone()),
    );
    runtime.spawn(async move {
        let count = async {
            let offer = spawn_blocking(offer).await;
            let offer = offer.map_err(|error| Message::verbatim(error.to_string()))?;
            let counted = client.await?.count(&offer.tools).await;
            counted.map_err(|failure| failure.message)
        };
        let count = count.await;
        Event::ProviderCounted(CountedByProvider { source, count })
    });
}

/// Gives a closure that builds the tool offer, since that is too slow for the drawing thread.
fn offering(
    runtime: &Runtime,
    state: &State,
    source: OfferSource,
) -> impl FnOnce() -> ToolOffer + use<> {
    let api = state.model_endpoint.as_ref().map(|endpoint| endpoint.api);
    let masker = runtime.wire.masker().clone();
    move || ToolOffer::new(source, api.unwrap_or_default().longest_name(), &masker)
}

async fn ask(
    client: &ModelClient,
    offer: &ToolOffer,
    conversation: &Conversation,
    tell: impl Fn(TrialNews) + Send,
) -> Result<ModelTurn, Message> {
    let mut last_told = Instant::now();
    let mut relay = move |progress: ModelProgress| match progress {
        ModelProgress::Waiting(why) => tell(TrialNews::Delayed(why)),
        ModelProgress::Streamed(turn) => {
            let arguments = turn.calls.iter().map(|call| call.arguments.len());
            let size = turn.text.len() + turn.reasoning.len() + arguments.sum::<usize>();
            if size < SHORT_TURN || last_told.elapsed() >= BETWEEN_PIECES {
                last_told = Instant::now();
                tell(TrialNews::Streamed(turn.clone()));
            }
        }
    };
    let reply = client.reply(conversation, &offer.tools, &mut relay).await;
    reply.map_err(|failure| failure.message)
}
