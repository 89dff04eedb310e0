//! Sends a conversation and reads the reply as it streams, trying again where the provider allows.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, HeaderValue, header};
use reqwest::{Client, Response, redirect};
use serde_json::Value;
use tokio::time::{sleep, timeout};
use url::Url;

use super::dialect::{TurnReader, TurnRequest};
use super::failure::{ModelFailure, ModelFailureKind, ProviderError};
use super::{anthropic, openai};
use crate::base::i18n::Message;
use crate::judge::eval::{Conversation, ModelTurn, OfferedTool};
use crate::msg;
use crate::protocol::json;
use crate::protocol::wire::framing::{EventStream, Piece};
use crate::system::config::Settings;
use crate::system::config::model::{ModelApi, ModelEndpoint};
use crate::system::network::{asked_wait, web_client};
use crate::system::target::{Network, is_loopback};

const RETRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const LARGEST_REPLY: usize = 32 << 20;
const MOST_CALLS: usize = 1_000;

#[derive(Debug)]
pub struct ModelClient {
    pub endpoint: ModelEndpoint,
    http: Client,
    /// How long the provider may send nothing, and how long a whole reply may take.
    timeout: Duration,
    max_timeout: Duration,
    uses_newer_limit: AtomicBool,
}

pub enum ModelProgress<'a> {
    /// The turn so far.
    Streamed(&'a ModelTurn),
    /// Says why the client waits before it tries again, and for how long. The turn will start anew.
    Waiting(Message),
}

type ModelListener<'a> = &'a mut (dyn FnMut(ModelProgress) + Send);

impl ModelClient {
    /// Contacts nothing yet.
    pub fn new(endpoint: ModelEndpoint, settings: &Settings) -> Result<Self, Message> {
        let mut builder = web_client(&Network::default())?
            // A redirect would carry the key and the prompt to an address that nobody named.
            .redirect(redirect::Policy::none())
            .default_headers(headers(&endpoint)?);
        if is_loopback(&endpoint.url) {
            builder = builder.no_proxy();
        }
        if is_loopback(&endpoint.url) && endpoint.url.scheme() == "http" {
            builder = builder.tls_certs_only([]);
        }
        let http = builder.build();
        Ok(Self {
            http: http.map_err(|error| msg!("session-no-client", cause = error.to_string()))?,
            endpoint,
            timeout: settings.timeout,
            max_timeout: settings.max_timeout,
            uses_newer_limit: AtomicBool::new(false),
        })
    }

    /// The model's next turn. Each of its calls has an id of its own.
    pub async fn reply(
        &self,
        conversation: &Conversation,
        tools: &[OfferedTool],
        listener: ModelListener<'_>,
    ) -> Result<ModelTurn, ModelFailure> {
        let request = TurnRequest {
            model: &self.endpoint.name,
            conversation,
            tools,
            max_tokens: self.endpoint.max_tokens,
        };
        let mut turn = self.turn(request, listener).await?;
        let mut ids = HashSet::new();
        for (index, call) in turn.calls.iter_mut().enumerate() {
            if call.id.is_empty() || !ids.insert(call.id.clone()) {
                call.id = format!("call{:02}{index:03}", conversation.rounds.len());
            }
        }
        Ok(turn)
    }

    pub(super) async fn turn(
        &self,
        request: TurnRequest<'_>,
        listener: ModelListener<'_>,
    ) -> Result<ModelTurn, ModelFailure> {
        let mut failures = 0;
        loop {
            let late = || msg!("model-too-slow", limit = self.max_timeout);
            let tried = timeout(self.max_timeout, self.turn_once(request, listener)).await;
            match tried.map_err(|_| ModelFailure::other(late()))? {
                Ok(turn) => return Ok(turn),
                Err(failure) => self.recover(failure, &mut failures, listener).await?,
            }
        }
    }

    /// Waits until the request is worth sending again, or fails if it never will be.
    pub(super) async fn recover(
        &self,
        failure: ModelFailure,
        failures: &mut u32,
        listener: ModelListener<'_>,
    ) -> Result<(), ModelFailure> {
        let cause = &failure.message;
        let wait = match failure.kind {
            ModelFailureKind::LimitRefused
                if !self.uses_newer_limit.swap(true, Ordering::Relaxed) =>
            {
                return Ok(());
            }
            ModelFailureKind::Passing(asked) => asked.unwrap_or(FIRST_WAIT * (1 << *failures)),
            _ => return Err(failure),
        };
        *failures += 1;
        if wait > LONGEST_WAIT {
            return Err(ModelFailure::other(msg!(
                "model-wait-too-long",
                cause = cause,
                wait = wait
            )));
        }
        if *failures > RETRIES {
            return Err(ModelFailure::other(msg!(
                "model-gave-up",
                cause = cause,
                count = *failures
            )));
        }
        listener(ModelProgress::Waiting(msg!(
            "model-retrying",
            cause = cause,
            wait = wait
        )));
        sleep(wait).await;
        Ok(())
    }

    async fn turn_once(
        &self,
        request: TurnRequest<'_>,
        listener: ModelListener<'_>,
    ) -> Result<ModelTurn, ModelFailure> {
        let (path, body, mut reader): (_, _, Box<dyn TurnReader>) = match self.endpoint.api {
            ModelApi::Openai => (
                openai::PATH,
                openai::body(request, self.uses_newer_limit.load(Ordering::Relaxed)),
                Box::new(openai::ChunkReader::default()),
            ),
            ModelApi::Anthropic => (
                anthropic::PATH,
                anthropic::body(request),
                Box::new(anthropic::BlockReader::default()),
            ),
        };
        let mut response = self.post(path, body, request.tools).await?;
        let kind = response.headers().get(header::CONTENT_TYPE);
        if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream")) {
            return self
                .stream(&mut response, reader, request.tools, listener)
                .await;
        }
        reader.read(&self.document(&self.body(&mut response).await?, request.tools)?);
        match reader.has_ended() {
            true => Ok(reader.turn().clone()),
            false => Err(self.foreign()),
        }
    }

    async fn stream(
        &self,
        response: &mut Response,
        mut reader: Box<dyn TurnReader>,
        tools: &[OfferedTool],
        listener: ModelListener<'_>,
    ) -> Result<ModelTurn, ModelFailure> {
        let (mut stream, mut size, mut is_open) = (EventStream::new(LARGEST_REPLY), 0, true);
        while is_open {
            let chunk = self.chunk(response, &mut size).await?;
            is_open = chunk.is_some();
            // The last event may lack its blank line.
            for event in stream.feed(chunk.as_deref().unwrap_or(b"\n\n")) {
                let (Piece::Whole(data) | Piece::TooLarge(data)) = &event.data;
                let data = String::from_utf8_lossy(data);
                if data.trim() == "[DONE]"
                    && (reader.has_ended() || *reader.turn() != ModelTurn::default())
                {
                    return Ok(reader.turn().clone());
                }
                if event.name != "ping" {
                    reader.read(&self.document(&data, tools)?);
                }
                if reader.turn().calls.len() > MOST_CALLS {
                    return Err(ModelFailure::other(msg!(
                        "attempt-too-many-calls",
                        limit = MOST_CALLS
                    )));
                }
                if event.name == "message_stop" {
                    is_open = false;
                }
            }
            listener(ModelProgress::Streamed(reader.turn()));
        }
        match reader.has_ended() {
            true => Ok(reader.turn().clone()),
            false => Err(ModelFailure::broken(&self.endpoint)),
        }
    }

    /// Posts `body`. Only a reply with a successful status is returned, its body still unread.
    pub(super) async fn post(
        &self,
        path: &str,
        body: serde_json::Result<String>,
        tools: &[OfferedTool],
    ) -> Result<Response, ModelFailure> {
        let body =
            body.map_err(|error| ModelFailure::other(Message::verbatim(error.to_string())))?;
        let sending = self.http.post(self.address(path)).body(body).send();
        let mut response = self.patiently(sending).await?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        if status.is_redirection() {
            let location = response.headers().get(header::LOCATION);
            let to = location.and_then(|to| response.url().join(to.to_str().ok()?).ok());
            let to = to.map(|to| format!("{}{}", to.origin().ascii_serialization(), to.path()));
            let (origin, to) = (self.endpoint.origin(), to.unwrap_or_default());
            return Err(ModelFailure::other(msg!(
                "model-redirected",
                origin = origin,
                to = to
            )));
        }
        let error = ProviderError {
            status: Some(status.as_u16()),
            wait: asked_wait(|name| response.headers().get(name)?.to_str().ok()),
            body: &self.body(&mut response).await.unwrap_or_default(),
        };
        Err(error.explain(&self.endpoint, tools))
    }

    pub(super) async fn body(&self, response: &mut Response) -> Result<String, ModelFailure> {
        let (mut body, mut size) = (Vec::new(), 0);
        while let Some(chunk) = self.chunk(response, &mut size).await? {
            body.extend_from_slice(&chunk);
        }
        Ok(String::from_utf8_lossy(&body).into_owned())
    }

    /// Parses a body or an event. One that reports an error becomes a failure.
    pub(super) fn document(
        &self,
        text: &str,
        tools: &[OfferedTool],
    ) -> Result<Value, ModelFailure> {
        let document = json::parse(text).map_err(|_| self.foreign())?;
        if document["error"].is_null() {
            return Ok(document);
        }
        let error = ProviderError {
            status: None,
            wait: None,
            body: text,
        };
        Err(error.explain(&self.endpoint, tools))
    }

    pub(super) fn foreign(&self) -> ModelFailure {
        ModelFailure::other(msg!("model-foreign-reply", origin = self.endpoint.origin()))
    }

    async fn chunk(
        &self,
        response: &mut Response,
        size: &mut usize,
    ) -> Result<Option<Bytes>, ModelFailure> {
        let chunk = self.patiently(response.chunk()).await?;
        *size += chunk.as_ref().map_or(0, Bytes::len);
        match *size > LARGEST_REPLY {
            true => Err(ModelFailure::other(msg!(
                "model-too-large",
                limit = LARGEST_REPLY >> 20
            ))),
            false => Ok(chunk),
        }
    }

    async fn patiently<T>(
        &self,
        step: impl Future<Output = reqwest::Result<T>>,
    ) -> Result<T, ModelFailure> {
        let silent = || {
            msg!(
                "model-silent",
                origin = self.endpoint.origin(),
                limit = self.timeout
            )
        };
        let done = timeout(self.timeout, step).await;
        let done = done.map_err(|_| ModelFailure::other(silent()))?;
        done.map_err(|error| ModelFailure::unreachable(&self.endpoint, error))
    }

    fn address(&self, path: &str) -> Url {
        let mut address = self.endpoint.url.clone();
        let base = match self.endpoint.url.path().trim_end_matches('/') {
            // Anthropic's own libraries take the bare origin as the base.
            "" if self.endpoint.api == ModelApi::Anthropic => "/v1",
            base => base,
        };
        address.set_path(&format!("{base}/{path}"));
        address
    }
}

fn headers(endpoint: &ModelEndpoint) -> Result<HeaderMap, Message> {
    let mut headers = HeaderMap::new();
    headers.insert(
        header::CONTENT_TYPE,
        HeaderValue::from_static("application/json"),
    );
    if endpoint.api == ModelApi::Anthropic {
        headers.insert(
            "anthropic-version",
            HeaderValue::from_static(anthropic::VERSION),
        );
    }
    if let Some(key) = &endpoint.key {
        let (name, value) = match endpoint.api {
            ModelApi::Openai => ("authorization", format!("Bearer {}", key.secret)),
            ModelApi::Anthropic => ("x-api-key", key.secret.clone()),
        };
        let value = HeaderValue::try_from(value);
        let mut value = value.map_err(|_| msg!("model-bad-key", variable = key.variable))?;
        value.set_sensitive(true);
        headers.insert(name, value);
    }
    Ok(headers)
}
