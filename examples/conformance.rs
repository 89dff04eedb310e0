//! The client that the official conformance suite drives: the product's own session code, with a
//! script in place of the operator. `.ci/conformance` runs it.

use std::env;
use std::process::ExitCode;

use mcp_inspect::base::i18n::{Locales, Message};
use mcp_inspect::protocol::schema::Schema;
use mcp_inspect::protocol::wire::WireLog;
use mcp_inspect::sources::session::{
    Connector, Events, Offers, Options, Protocol, Question, QuestionKind, Request, Session,
    SessionEvent,
};
use mcp_inspect::system::network::web_client;
use mcp_inspect::system::target::{Endpoint, Network, OAuthClient};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The document that the suite's authorization servers know.
const CLIENT_METADATA: &str = "https://conformance-test.local/client-metadata.json";

/// What the suite tells its client, in `MCP_CONFORMANCE_CONTEXT`.
#[derive(Default, Deserialize)]
struct Context {
    #[serde(default)]
    name: String,
    private_key_pem: Option<String>,
    client_id: Option<String>,
    client_secret: Option<String>,
    #[serde(rename = "toolCalls")]
    calls: Option<Vec<Call>>,
}

#[derive(Deserialize)]
struct Call {
    name: String,
    #[serde(default)]
    arguments: Map<String, Value>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(problem) = run().await else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{}", Locales::built_in().english().say(&problem));
    ExitCode::FAILURE
}

async fn run() -> Result<(), Message> {
    let url = env::args()
        .next_back()
        .unwrap_or_default()
        .parse()
        .map_err(verbatim)?;
    let context: Context = match env::var("MCP_CONFORMANCE_CONTEXT") {
        Ok(text) => serde_json::from_str(&text).map_err(verbatim)?,
        Err(_) => Context::default(),
    };
    let key = tempfile::NamedTempFile::new().map_err(verbatim)?;
    let pem = context.private_key_pem.as_deref().unwrap_or_default();
    std::fs::write(&key, pem).map_err(verbatim)?;
    let oauth = OAuthClient {
        uses_client_credentials: context.name.starts_with("auth/client-credentials"),
        client_key: (!pem.is_empty()).then(|| key.path().to_owned()),
        client_id: context.client_id,
        client_secret: context.client_secret,
        metadata_url: Some(CLIENT_METADATA.to_owned()),
        ..OAuthClient::default()
    };
    let revision = env::var("MCP_CONFORMANCE_PROTOCOL_VERSION");
    let options = Options {
        protocol: Protocol::parse(revision.as_deref().unwrap_or("auto"))?,
        offers: Offers {
            elicitation: true,
            sampling: true,
            roots: true,
        },
        answers_questions: true,
        logs_in: true,
        follows_changes: true,
        ..Options::default()
    };
    let endpoint = Endpoint {
        oauth,
        ..Endpoint::new(url)
    };
    let (connector, events) = Connector::new(endpoint.into(), options, WireLog::new());
    tokio::spawn(play_the_operator(events));

    let session = connector.connect().await.map_err(|error| error.message())?;
    let used = use_everything(&session, context.calls).await;
    session.close().await;
    used
}

/// Lists, then makes the given calls or else one of every tool, and reads what else is served.
async fn use_everything(session: &Session, calls: Option<Vec<Call>>) -> Result<(), Message> {
    let catalog = session
        .catalog()
        .await
        .map_err(|failure| failure.message())?;
    let mut requests: Vec<_> = match calls {
        Some(calls) => {
            let calls = calls.into_iter();
            calls
                .map(|call| Request::call(&call.name, call.arguments.into()))
                .collect()
        }
        None => {
            let calls = catalog.tools.entries.iter().filter_map(|tool| {
                let example = tool
                    .input_schema()
                    .and_then(|schema| Schema::new(schema).example());
                Some(Request::call(
                    tool.name()?,
                    example.unwrap_or_else(|| json!({})),
                ))
            });
            calls.collect()
        }
    };
    let uris = catalog
        .resources
        .entries
        .iter()
        .filter_map(|it| it["uri"].as_str());
    requests.extend(uris.map(Request::read));
    let names = catalog
        .prompts
        .entries
        .iter()
        .filter_map(|it| it["name"].as_str());
    requests.extend(names.map(|name| Request::prompt(name, json!({}))));

    // The suite judges what was sent. Some of these are meant to be refused, by it or by us.
    for request in requests {
        if let Err(refusal) = session.request(request).await.answer.into_result() {
            eprintln!("{}", Locales::built_in().english().say(&refusal));
        }
    }
    Ok(())
}

async fn play_the_operator(mut events: Events) {
    loop {
        match events.next().await {
            SessionEvent::Question(question) => agree(&question),
            SessionEvent::Login(prompt) => {
                // As a browser would, it follows the redirect to our callback.
                let browser = web_client(&Network::default())
                    .ok()
                    .and_then(|it| it.build().ok());
                let visited = match browser {
                    Some(browser) => browser.get(prompt.url.clone()).send().await.ok(),
                    None => None,
                };
                if !visited.is_some_and(|page| page.status().is_success()) {
                    prompt.cancel();
                }
            }
            _ => {}
        }
    }
}

/// Accepts a form with its defaults, and an example for what is required and has none.
fn agree(question: &Question) {
    match question.kind {
        QuestionKind::Sampling => question.say("OK"),
        QuestionKind::Url => question.accept(None),
        QuestionKind::Form => {
            let schema = &question.params["requestedSchema"];
            let mut content = Schema::new(schema).example().unwrap_or_else(|| json!({}));
            for (name, field) in schema["properties"].as_object().into_iter().flatten() {
                if let (Some(default), Some(content)) =
                    (field.get("default"), content.as_object_mut())
                {
                    content.insert(name.clone(), default.clone());
                }
            }
            question.accept(Some(content));
        }
    }
}

fn verbatim(error: impl ToString) -> Message {
    Message::verbatim(error.to_string())
}
