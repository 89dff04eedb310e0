//! A small server, and `eval` run against it with a scripted model.

use std::process::Command;

use mcp_inspect::system::config::model::{ModelApi, ModelEndpoint};
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::{Event, Input};
use serde_json::{Value, json};

use crate::endpoint::{Endpoint, Reply, calls};
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;

pub const BOOK: (&str, &str) = ("get_book", r#"{"isbn":"19"}"#);
pub const SEARCH: (&str, &str) = ("search", "{}");
pub const DELETE: (&str, &str) = ("delete_all", "{}");

pub struct Shop {
    pub mock: Mock,
    pub endpoint: Endpoint,
    pub sandbox: Sandbox,
}

pub fn server() -> Mock {
    let get_book = json!({
        "name": "get_book",
        "description": "Gives one book.",
        "inputSchema": {"type": "object", "properties": {"isbn": {"type": "string", "maxLength": 13}}, "required": ["isbn"]},
    });
    let delete_all = json!({"name": "delete_all", "inputSchema": {"type": "object"}, "annotations": {"destructiveHint": true}});
    let mock = Mock::new().tools([get_book, delete_all]).tool("search");
    mock.on_call("get_book", [Step::Text("By Jules Verne".into())])
}

pub fn case(more: Value) -> Value {
    let mut case = json!({"id": "author", "tool": "get_book", "prompt": "Who wrote book 19?"});
    case.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    case
}

pub fn right_call() -> Reply {
    calls(&[BOOK])
}

impl Shop {
    pub fn new(
        cases: impl IntoIterator<Item = Value>,
        script: impl IntoIterator<Item = Reply>,
    ) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write(
            "evals/evals.json",
            json!({"evals": Vec::from_iter(cases)}).to_string(),
        );
        Self {
            mock: server(),
            endpoint: Endpoint::new(script),
            sandbox,
        }
    }

    /// With the one usual case.
    pub fn asking(script: impl IntoIterator<Item = Reply>) -> Self {
        Self::new([case(json!({}))], script)
    }

    pub fn serving(self, mock: Mock) -> Self {
        Self { mock, ..self }
    }

    pub fn command(&self, name: &str, flags: &[&str]) -> Command {
        let mut command =
            self.sandbox
                .command([name, "--model", "m", "--model-url", &self.endpoint.url]);
        command.args(flags).arg("--").args(self.mock.command());
        command.env_remove("MCP_INSPECT_MODEL_KEY");
        command
    }

    pub fn eval(&self, flags: &[&str]) -> Ran {
        Ran::of(&mut self.command("eval", flags))
    }

    /// The first case of the JSON report.
    #[track_caller]
    pub fn judged(&self, flags: &[&str], code: i32) -> Value {
        let ran = self.eval(&[flags, &["--format", "json"]].concat());
        ran.exited(code).json()["cases"][0].take()
    }

    /// The tools that really ran.
    pub fn called(&self) -> Vec<String> {
        let name = |call: &Value| call["params"]["name"].as_str().unwrap().to_owned();
        self.mock.requests("tools/call").iter().map(name).collect()
    }

    /// The screen on its server, with its model named.
    pub fn inspector(&self) -> Inspector {
        let mut inspector = Inspector::on(Target::command(self.mock.command()));
        inspector.state.model_endpoint = Some(ModelEndpoint {
            name: "m".into(),
            url: self.endpoint.url.parse().unwrap(),
            api: ModelApi::Openai,
            key: None,
            max_turns: 3,
            max_tokens: 100,
        });
        inspector
    }

    /// The Try screen, just after the prompt has left.
    pub fn trying(&self) -> Inspector {
        let mut inspector = self.inspector();
        inspector
            .press("0")
            .send(Event::Input(Input::Paste("Who wrote book 19?".into())));
        inspector.press("enter");
        inspector
    }

    /// The last message of the request at this index.
    pub fn last_told(&self, request: usize) -> Value {
        let messages = self.endpoint.received().remove(request).body["messages"].take();
        messages.as_array().unwrap().last().unwrap()["content"].clone()
    }
}

#[track_caller]
pub fn assert_says(text: &impl ToString, wanted: &str) {
    let text = text.to_string();
    assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
}
