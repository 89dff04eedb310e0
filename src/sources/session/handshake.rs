//! Finding out which transport and which era a server speaks.
//!
//! rmcp's own handshake cannot try the legacy and the modern revisions at once. Here both may be under
//! way, so that a late answer to `server/discover` still wins.

use std::borrow::Cow;
use std::time::Duration;

use serde_json::{Value, json};

use super::channel::{Channel, Exchange, OwnedChannel, client_info, envelope};
use super::options::{LATEST_LEGACY, era_of};
use super::ticket::Tracker;
use super::{Connector, REVISIONS, Request, answering};
use crate::msg;
use crate::protocol::answer::{Answer, Failure, Step, describe_error};
use crate::protocol::catalog::{Era, MODERN_REVISION, Server, Transport};
use crate::protocol::json::{Json, Node, Parsed};
use crate::system::target::Target;

/// After this much silence, `initialize` is sent beside the probe.
const PROBE_SILENCE: Duration = Duration::from_secs(2);
/// How long to wait for the second reply: a server that was only slow to start answers both, in either order.
const STRAGGLER: Duration = Duration::from_millis(300);
/// How long to wait for an `endpoint` event. Streamable HTTP has a GET stream too, which never sends one.
const ENDPOINT_SILENCE: Duration = Duration::from_secs(10);
const UNSUPPORTED_VERSION: i64 = -32022;

/// Why the handshake must start again on a fresh connection.
enum Restart {
    /// The probe killed the server.
    WithoutProbe,
    /// The server took both handshakes, and may now hold us to the legacy one.
    Modern,
}

pub(super) async fn open(connector: &Connector) -> Result<(OwnedChannel, Server), Failure> {
    let failure = match open_over(connector, first_transport(connector)).await {
        Ok(opened) => return Ok(opened),
        Err(failure) => failure,
    };
    let may_fall_back = matches!(connector.target(), Target::Http(it) if it.transport.is_none());
    if !may_fall_back
        || !matches!(
            failure,
            Failure::Status {
                status: 400 | 404 | 405,
                ..
            }
        )
    {
        return Err(failure);
    }
    // If HTTP+SSE fails too, the first refusal is reported, since it explains more.
    let opening = OwnedChannel::open(connector, Transport::Sse);
    let channel = match connector.clock.within(ENDPOINT_SILENCE, opening).await {
        Some(Ok(channel)) => channel,
        Some(Err(other)) if other.needs_login() => return Err(other),
        _ => return Err(failure),
    };
    shake(channel).await
}

pub(super) async fn open_silently(
    connector: &Connector,
) -> Result<(OwnedChannel, Server), Failure> {
    let channel = OwnedChannel::open(connector, first_transport(connector)).await?;
    let revision = connector
        .options()
        .protocol
        .revision()
        .unwrap_or(LATEST_LEGACY);
    let server = agree(&channel, revision, Parsed::default());
    Ok((channel, server))
}

fn first_transport(connector: &Connector) -> Transport {
    match connector.target() {
        Target::Stdio(_) => Transport::Stdio,
        Target::Http(it) if it.transport == Some(Transport::Sse) => Transport::Sse,
        Target::Http(_) => Transport::Http,
    }
}

async fn open_over(
    connector: &Connector,
    transport: Transport,
) -> Result<(OwnedChannel, Server), Failure> {
    shake(OwnedChannel::open(connector, transport).await?).await
}

async fn shake(mut channel: OwnedChannel) -> Result<(OwnedChannel, Server), Failure> {
    let connector = channel.connector().clone();
    let server = match connector.options().protocol.revision() {
        Some(revision) if era_of(revision) == Era::Modern => discover(&channel, revision).await?,
        Some(revision) => initialize(&channel, revision).await?,
        None => match detect(&channel).await? {
            Ok(server) => server,
            Err(restart) => {
                channel.link.close(crate::system::process::GRACE).await;
                channel = OwnedChannel::open(&connector, channel.link.transport()).await?;
                match restart {
                    Restart::Modern => discover(&channel, MODERN_REVISION).await?,
                    Restart::WithoutProbe => {
                        let answer = start_initialize(&channel, LATEST_LEGACY)
                            .await
                            .answer()
                            .await;
                        without_discovery(&channel, answer).await?
                    }
                }
            }
        },
    };
    Ok((channel, server))
}

async fn detect(channel: &Channel) -> Result<Result<Server, Restart>, Failure> {
    let clock = &channel.connector().clock;
    let mut probe = start_discover(channel, MODERN_REVISION).await;
    let mut legacy = None;
    let probed = match clock.within(PROBE_SILENCE, probe.answer()).await {
        Some(probed) => probed,
        None => {
            let mut initialize = start_initialize(channel, LATEST_LEGACY).await;
            let (probed, initialized) = tokio::select! {
                biased;
                probed = probe.answer() => (Some(probed), None),
                answer = initialize.answer() => {
                    (clock.within(STRAGGLER, probe.answer()).await, Some(answer))
                }
            };
            let initialized = match initialized {
                None if probed.as_ref().is_some_and(is_discovery) => {
                    clock.within(STRAGGLER, initialize.answer()).await
                }
                None => Some(initialize.answer().await),
                answered => answered,
            };
            match (probed, initialized) {
                (None, Some(answer)) => return without_discovery(channel, answer).await.map(Ok),
                (probed, initialized) => {
                    legacy = initialized;
                    probed.unwrap_or(Answer::Failed(Failure::StreamEnded))
                }
            }
        }
    };
    match probed {
        Answer::Result(result) if is_modern(result.json()) => Ok(match legacy {
            Some(Answer::Result(_)) => Err(Restart::Modern),
            _ => Ok(agree(channel, MODERN_REVISION, result.into())),
        }),
        Answer::Failed(Failure::Died(_)) => Ok(Err(Restart::WithoutProbe)),
        Answer::Failed(failure) if has_no_bearing_on_the_era(&failure) => Err(failure),
        refusal if offers_modern(&refusal) => discover(channel, MODERN_REVISION).await.map(Ok),
        probed => {
            let was_dropped = matches!(probed, Answer::Failed(Failure::Unreachable { .. }));
            let answer = match legacy {
                Some(answer) => answer,
                None => {
                    start_initialize(channel, LATEST_LEGACY)
                        .await
                        .answer()
                        .await
                }
            };
            match answer {
                Answer::Failed(Failure::Unreachable {
                    step: Step::Connect,
                    ..
                }) if was_dropped => Err(Failure::Unreachable {
                    step: Step::Handshake,
                    cause: msg!("session-probe-killed"),
                    advice: msg!("session-try-without-probe"),
                }),
                // Some servers refuse the probe, and only then fall over.
                Answer::Failed(Failure::Died(_)) => Ok(Err(Restart::WithoutProbe)),
                answer => without_discovery(channel, answer).await.map(Ok),
            }
        }
    }
}

fn has_no_bearing_on_the_era(failure: &Failure) -> bool {
    use Failure::{Redirected, Settings, Status, Unreachable};
    match failure {
        // A server that drops the connection on the probe may still take `initialize`.
        Unreachable { step, .. } => *step != Step::Handshake,
        Status {
            status: 403 | 429, ..
        }
        | Redirected(_)
        | Settings(_) => true,
        other => other.needs_login(),
    }
}

/// What the answer to `initialize` means, once the probe has led nowhere.
async fn without_discovery(channel: &Channel, initialized: Answer) -> Result<Server, Failure> {
    if offers_modern(&initialized) {
        // The modern era needs no handshake, so we go on. The rules will report that discovery is broken.
        return Ok(agree(channel, MODERN_REVISION, Parsed::default()));
    }
    match supported(&initialized)
        .filter(|it| REVISIONS.contains(&it.as_ref()))
        .max()
    {
        Some(older) => initialize(channel, &older).await,
        None => finish_initialize(channel, LATEST_LEGACY, initialized).await,
    }
}

async fn discover(channel: &Channel, revision: &str) -> Result<Server, Failure> {
    let mut answer = start_discover(channel, revision).await.answer().await;
    if supported(&answer).any(|offered| offered == revision) {
        answer = start_discover(channel, revision).await.answer().await;
    }
    let result = result_of("server/discover", answer, channel)?;
    Ok(agree(channel, revision, result))
}

pub(super) async fn initialize(channel: &Channel, revision: &str) -> Result<Server, Failure> {
    let answer = start_initialize(channel, revision).await.answer().await;
    finish_initialize(channel, revision, answer).await
}

async fn start_discover(channel: &Channel, revision: &str) -> Exchange {
    let params = json!({"_meta": envelope(channel.connector(), revision, false)});
    start(channel, "server/discover", params).await
}

async fn start_initialize(channel: &Channel, revision: &str) -> Exchange {
    let params = json!({
        "protocolVersion": revision,
        "capabilities": answering::capabilities(channel.connector().options(), false),
        "clientInfo": client_info(),
    });
    start(channel, "initialize", params).await
}

async fn start(channel: &Channel, method: &str, params: Value) -> Exchange {
    let request = Request {
        envelope: false,
        ..Request::new(method, params)
    };
    channel.start(&request, &Tracker::default()).await
}

async fn finish_initialize(
    channel: &Channel,
    asked: &str,
    answer: Answer,
) -> Result<Server, Failure> {
    let result = result_of("initialize", answer, channel)?;
    // The revision must be fit for a header, and must be a legacy one, since the server took `initialize`.
    let is_usable =
        |it: &&str| it.bytes().all(|b| b.is_ascii_graphic()) && era_of(it) == Era::Legacy;
    let served = result["protocolVersion"]
        .as_str()
        .filter(|it| !it.is_empty());
    let revision = served.filter(is_usable).unwrap_or(asked).to_owned();
    let server = agree(channel, &revision, result);
    channel
        .notify(Request::new("notifications/initialized", Value::Null))
        .await?;
    Ok(server)
}

fn result_of(method: &str, answer: Answer, channel: &Channel) -> Result<Parsed, Failure> {
    let offered: Vec<_> = supported(&answer).map(String::from).collect();
    match answer {
        Answer::Result(result) => Ok(result.into()),
        Answer::Failed(failure) => Err(failure),
        Answer::Error(_) if !offered.is_empty() => Err(Failure::Protocol(msg!(
            "session-other-revisions",
            offered = offered
        ))),
        Answer::Error(error) => {
            let body = describe_error(&error);
            Err(match channel.link.last_status() {
                Some(status @ 400..) => Failure::Status { status, body },
                _ => Failure::Protocol(msg!(
                    "session-handshake-refused",
                    method = method,
                    error = body
                )),
            })
        }
    }
}

fn agree(channel: &Channel, revision: &str, handshake: Parsed) -> Server {
    channel.link.inbox.set_revision(revision);
    Server {
        handshake,
        era: era_of(revision),
        revision: revision.to_owned(),
        transport: channel.link.transport(),
        address: match channel.connector().target() {
            Target::Http(endpoint) => Some(endpoint.address()),
            Target::Stdio(_) => None,
        },
    }
}

fn is_discovery(answer: &Answer) -> bool {
    answer.result().is_some_and(is_modern)
}

/// Whether a reply to `server/discover` is really a modern one: some legacy servers answer `{}` to any method.
fn is_modern(result: Json) -> bool {
    let result = result.to_value();
    match result["supportedVersions"].as_array() {
        Some(versions) => versions.iter().any(|version| version == MODERN_REVISION),
        None => result["capabilities"].is_object() && result.get("protocolVersion").is_none(),
    }
}

fn offers_modern(answer: &Answer) -> bool {
    supported(answer).any(|revision| revision == MODERN_REVISION)
}

/// The revisions that an "unsupported version" error offers.
fn supported(answer: &Answer) -> impl Iterator<Item = Cow<'_, str>> {
    let offered = match answer {
        Answer::Error(error) if answer.error_code() == Some(UNSUPPORTED_VERSION) => {
            error.json().pointer("/data/supported")
        }
        _ => None,
    };
    let offered = offered.into_iter().flat_map(Json::items);
    offered.filter_map(Json::string).take(32)
}
