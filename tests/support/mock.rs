//! Scripts and starts the mock server of `examples/mock_server`.
//!
//! ```ignore
//! let mock = Mock::new().era(Era::Legacy).tool("add").on_call("add", [Step::Text("3".into())]);
//! let command = mock.command(); // program and arguments, for stdio
//! let served = mock.http(); // `served.url`; stops when dropped
//! assert_eq!(mock.requests("tools/call").len(), 1);
//! ```

#[path = "../../examples/mock_server/script.rs"]
mod script;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

pub use script::*;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A description or a result that tries to drive the terminal and to hide text.
pub const ESCAPES: &str = "one\x1b]0;RETITLED\x07 two\x1b[8mCONCEALED\x1b[0m\x1b[2J \u{202e}three\u{202c} \u{200b}\u{e0041}four";

/// A script, and the folder that holds it and its log. Keep it alive while the server runs.
pub struct Mock {
    pub script: Script,
    folder: TempDir,
}

/// A mock that listens on loopback until dropped.
pub struct Served {
    pub url: String,
    child: Child,
}

/// The common ways for a server to go wrong. Those about calls apply to every tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    JunkText,
    JunkJson,
    /// Adds `no_schema`, `bad_hint` and a null entry.
    BadTools,
    /// Adds the tool `escapes`.
    Escapes,
    CursorLoop,
    LooseHandshake,
    ExitOnDiscover,
    SilentOnDiscover,
    /// Takes so many milliseconds to start.
    SlowStart(u64),
    /// Exits with 7 after a traceback that names `MOCK_API_KEY`.
    CrashAtStart,
    /// Exits with 3 after writing `MOCK_DIED` on stderr.
    ExitOnCall,
    HangOnCall,
    BrokenReply,
    Progress,
    /// 10 MB in 100,000 lines.
    BigResult,
    /// So many log notifications before the result.
    Flood(usize),
    ErrorAsSuccess,
    Grandchild,
}

impl Default for Mock {
    fn default() -> Self {
        Self::new()
    }
}

impl Mock {
    /// A correct server of both eras, with no tools yet.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let script = Script {
            log: Some(folder.path().join("log.jsonl")),
            ..Script::default()
        };
        Self { script, folder }
    }

    /// Sets any field of the script.
    pub fn with(mut self, change: impl FnOnce(&mut Script)) -> Self {
        change(&mut self.script);
        self
    }

    pub fn era(self, era: Era) -> Self {
        self.with(|script| script.era = era)
    }

    /// Adds a tool that takes any arguments and echoes them.
    pub fn tool(self, name: &str) -> Self {
        self.tools([json!({
            "name": name,
            "description": "Answers with the arguments that it was given.",
            "inputSchema": {"type": "object", "properties": {}, "additionalProperties": true},
        })])
    }

    pub fn tools(self, tools: impl IntoIterator<Item = Value>) -> Self {
        self.with(|script| script.tools.extend(tools))
    }

    /// Adds `tool_00000` and on, each with a required string `query`.
    pub fn generated_tools(self, count: usize) -> Self {
        self.with(|script| script.generated_tools = count)
    }

    pub fn rule(self, rule: Rule) -> Self {
        self.with(|script| script.rules.push(rule))
    }

    /// Handles a method, `*` for every request, or an HTTP route such as `GET /health`.
    pub fn on(self, method: &str, steps: impl Into<Vec<Step>>) -> Self {
        self.rule(rule(method, steps))
    }

    /// Handles only the nth occurrence, counted from 1.
    pub fn on_nth(self, method: &str, nth: usize, steps: impl Into<Vec<Step>>) -> Self {
        self.rule(Rule {
            nth: Some(nth),
            ..rule(method, steps)
        })
    }

    pub fn on_call(self, tool: &str, steps: impl Into<Vec<Step>>) -> Self {
        self.rule(Rule {
            name: Some(tool.to_owned()),
            ..rule("tools/call", steps)
        })
    }

    pub fn fault(self, fault: Fault) -> Self {
        let at_start =
            |mock: Self, steps: Vec<Step>| mock.with(|script| script.on_start.extend(steps));
        let stderr = |line: &str| Step::Stderr(line.to_owned());
        match fault {
            Fault::JunkText => self.on("*", [Step::Line("Listening, says the banner".into())]),
            Fault::JunkJson => {
                self.on("*", [Step::Line(r#"{"level":"info","msg":"busy"}"#.into())])
            }
            Fault::BadTools => self.tools([
                json!({"name": "no_schema", "description": "Lacks its input schema."}),
                json!({
                    "name": "bad_hint",
                    "inputSchema": {"type": "object"},
                    "annotations": {"readOnlyHint": "true"},
                }),
                Value::Null,
            ]),
            Fault::Escapes => self
                .tools([json!({
                    "name": "escapes",
                    "description": ESCAPES,
                    "inputSchema": {"type": "object"},
                })])
                .on("tools/call", [Step::Text(ESCAPES.into())]),
            Fault::CursorLoop => {
                self.on("tools/list", [Step::Patch(json!({"nextCursor": "from-0"}))])
            }
            Fault::LooseHandshake => self.with(|script| {
                script.server_info = Some(json!({"name": "mock"}));
                script.handshake = Some(json!({"ttlMs": null, "cacheScope": null}));
            }),
            Fault::ExitOnDiscover => self.on("server/discover", [Step::Exit(1)]),
            Fault::SilentOnDiscover => self.on("server/discover", [Step::Hang]),
            Fault::SlowStart(milliseconds) => at_start(self, vec![Step::Wait(milliseconds)]),
            Fault::CrashAtStart => at_start(
                self,
                vec![
                    stderr("Traceback:"),
                    stderr("KeyError: 'MOCK_API_KEY'"),
                    Step::Exit(7),
                ],
            ),
            Fault::ExitOnCall => self.on("tools/call", [stderr("fatal: MOCK_DIED"), Step::Exit(3)]),
            Fault::HangOnCall => self.on("tools/call", [Step::Hang]),
            Fault::BrokenReply => {
                let reply = json!({"jsonrpc": "2.0", "id": "$id", "error": "no good"});
                self.on("tools/call", [Step::Frame(reply)])
            }
            Fault::Progress => {
                let steps = (1..=3).flat_map(|done| [Step::Progress(done, 3), Step::Wait(20)]);
                self.on("tools/call", steps.collect::<Vec<_>>())
            }
            Fault::BigResult => {
                let line = format!("{}and done.\n", "more text ".repeat(9));
                self.on("tools/call", [Step::LongText(line, 100_000)])
            }
            Fault::Flood(count) => self.on(
                "tools/call",
                [Step::Repeat(count, vec![Step::Log(json!("flood $n"))])],
            ),
            Fault::ErrorAsSuccess => {
                let failure = r#"{"success":false,"error":"nothing by that name"}"#;
                self.on("tools/call", [Step::Text(failure.into())])
            }
            Fault::Grandchild => at_start(self, vec![Step::Grandchild]),
        }
    }

    /// A step that waits until the test calls [`Mock::release`] with the same name.
    pub fn hold(&self, name: &str) -> Step {
        Step::WaitForFile(self.folder.path().join(name))
    }

    pub fn release(&self, name: &str) {
        fs::write(self.folder.path().join(name), "").unwrap();
    }

    /// The program and its argument, for stdio. Calling it again rewrites the script in place,
    /// which a server started afterwards will read.
    pub fn command(&self) -> Vec<String> {
        self.command_for(Transport::Stdio)
    }

    pub fn http(&self) -> Served {
        self.serve(Transport::Http)
    }

    pub fn sse(&self) -> Served {
        self.serve(Transport::Sse)
    }

    fn command_for(&self, transport: Transport) -> Vec<String> {
        let script = Script {
            transport,
            ..self.script.clone()
        };
        let path = self.folder.path().join(format!("{transport:?}.json"));
        fs::write(&path, serde_json::to_vec(&script).unwrap()).unwrap();
        vec![PROGRAM.display().to_string(), path.display().to_string()]
    }

    fn serve(&self, transport: Transport) -> Served {
        let command = self.command_for(transport);
        let child = Command::new(&command[0])
            .arg(&command[1])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut served = Served {
            url: String::new(),
            child,
        };
        let stdout = BufReader::new(served.child.stdout.take().unwrap());
        served.url = stdout
            .lines()
            .next()
            .expect("the mock did not start")
            .unwrap();
        served
    }

    /// Everything logged so far, by every process started from this script.
    pub fn records(&self) -> Vec<Record> {
        let log = fs::read_to_string(self.folder.path().join("log.jsonl")).unwrap_or_default();
        let whole_lines = log
            .split_inclusive('\n')
            .filter(|line| line.ends_with('\n'));
        whole_lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn received(&self) -> Vec<Received> {
        let received = self
            .records()
            .into_iter()
            .filter_map(|record| match record {
                Record::Received(received) => Some(received),
                _ => None,
            });
        received.collect()
    }

    /// The requests and notifications received with this method.
    pub fn requests(&self, method: &str) -> Vec<Value> {
        let messages = self
            .received()
            .into_iter()
            .map(|received| received.message());
        messages
            .filter(|message| message["method"] == method)
            .collect()
    }

    /// Blocks until a message with this method has come, and returns the first.
    pub fn wait_for(&self, method: &str) -> Value {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            if let Some(message) = self.requests(method).into_iter().next() {
                return message;
            }
            assert!(
                Instant::now() < deadline,
                "the mock never received {method}"
            );
            thread::sleep(Duration::from_millis(10));
        }
    }
}

pub fn rule(method: &str, steps: impl Into<Vec<Step>>) -> Rule {
    Rule {
        method: method.to_owned(),
        steps: steps.into(),
        ..Rule::default()
    }
}

impl Served {
    /// `http://127.0.0.1:PORT`, for plain HTTP routes.
    pub fn origin(&self) -> &str {
        self.url.rsplit_once('/').unwrap().0
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| super::binary::example("mock_server"));
