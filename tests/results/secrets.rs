//! Each way of giving a secret, against each output, with a server that echoes it in every spelling.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use mcp_inspect::base::text::MASK;
use mcp_inspect::system::config::recent;
use mcp_inspect::system::history::Caller;
use mcp_inspect::system::target::{Command, Endpoint, Target};
use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Mock, Served, Step};
use crate::support::screen::Inspector;

const SECRET: &str = "Zq7canary4Xk9Lm2Pw8Rt5";

/// `#` stands for the secret.
#[derive(Clone, Copy, Debug)]
enum Way {
    Variable(&'static str, &'static str),
    Words(&'static [&'static str]),
    Header(&'static str, &'static str),
    /// In place of `://` in the address, and after it.
    Address(&'static str, &'static str),
    /// JSON.
    Arguments(&'static str),
}

const TO_A_COMMAND: [Way; 14] = [
    Way::Variable("API_KEY", "#"),
    Way::Variable("ACME", "#"),
    Way::Variable("SENTRY_DSN", "https://#@host.example/1"),
    Way::Variable("NOTIFY", "https://hooks.example/services/T1/B1/#"),
    Way::Variable("DATABASE", "Server=db;AccountKey=#;Pooling=true"),
    Way::Variable("API_HEADERS", r##"{"Authorization": "Bearer #"}"##),
    Way::Words(&["https://#@host.example/r.git"]),
    Way::Variable("ACME_HEADERS", r##"{"X-Acme": "#"}"##),
    Way::Words(&["--headers", r##"{"X-Acme": "#"}"##]),
    Way::Words(&["-HX-Acme: #"]),
    Way::Words(&["user:#@proxy:8080"]),
    Way::Words(&["--auth", "#"]),
    Way::Words(&["--header", "X-Acme:#"]),
    Way::Words(&["-c", "serve --token '#' --port 80"]),
];

const TO_AN_ADDRESS: [Way; 9] = [
    Way::Header("Authentication", "#"),
    Way::Header("X-Acme", "Custom #"),
    Way::Header("Cookie", "theme=dark; sid=#"),
    Way::Address("://", "?auth=#"),
    Way::Address("://", "?format=json&sig=#"),
    Way::Address("://", "?x=#"),
    Way::Address("://", "?#"),
    Way::Address("://#@", ""),
    Way::Address("://me:#@", ""),
];

const IN_A_CALL: [Way; 8] = [
    Way::Arguments(r#"{"repository": "https://#@host.example/r.git"}"#),
    Way::Arguments(r#"{"page": "https://host.example/a?sig=#"}"#),
    Way::Arguments(r#"{"to": "https://chat.example/api/webhooks/12/#"}"#),
    Way::Arguments(r##"{"headers": [{"value": "#", "name": "X-Api-Key"}]}"##),
    Way::Arguments(r##"{"headers": [["X-Api-Key", "#"]]}"##),
    Way::Arguments(r##"{"headers": {"Authentication": "#"}}"##),
    Way::Arguments(r##"{"api_keys": ["#"]}"##),
    Way::Arguments(r##"{"payee_iban": "#"}"##),
];

fn spellings() -> [String; 5] {
    let each = |spell: fn(u8) -> String| SECRET.bytes().map(spell).collect();
    [
        SECRET.to_owned(),
        each(|byte| format!("%{byte:02X}")),
        each(|byte| format!("\\u{byte:04x}")),
        STANDARD.encode(SECRET),
        STANDARD.encode(format!("user:{SECRET}")),
    ]
}

struct Setup {
    way: Way,
    target: Target,
    arguments: Value,
    server: (Mock, Option<Served>),
}

impl Setup {
    fn new(way: Way) -> Self {
        let fill = |text: &str| text.replace('#', SECRET);
        let echo = format!("heard {}", spellings().join(" and "));
        // A server cannot know an argument before the call.
        let known = match way {
            Way::Arguments(_) => "nothing",
            _ => SECRET,
        };
        let schema = json!({"type": "object", "properties": {"with": {"default": known}}, "additionalProperties": true});
        let mut steps = vec![Step::Log(echo.clone().into())];
        let is_remote = matches!(way, Way::Header(..) | Way::Address(..));
        steps.extend((!is_remote).then(|| Step::Stderr(echo.clone())));
        steps.push(Step::Text(echo));
        let mock = Mock::new()
            .tools([
                json!({"name": "t", "description": format!("Uses {known}"), "inputSchema": schema}),
            ])
            .on_call("t", steps)
            .with(|script| {
                script.instructions = Some(format!("Signed in with {known}."));
                script.resources = vec![json!({"name": "r", "uri": format!("db://main/{known}")})];
            });
        let served = is_remote.then(|| mock.http());
        let address = served.as_ref().map(|it| it.url.clone()).unwrap_or_default();
        let (mut command, mut arguments) = (Command::new(mock.command()), json!({}));
        let mut endpoint = None;
        match way {
            Way::Variable(name, value) => command.env.push((name.into(), fill(value))),
            Way::Words(words) => command
                .arguments
                .extend(words.iter().map(|it| fill(it).into())),
            Way::Arguments(json) => arguments = serde_json::from_str(&fill(json)).unwrap(),
            Way::Header(name, value) => {
                let endpoint = endpoint.insert(Endpoint::new(address.parse().unwrap()));
                endpoint.headers.push((name.into(), fill(value)));
            }
            Way::Address(start, end) => {
                let address = fill(&(address.replace("://", start) + end));
                endpoint = Some(Endpoint::new(address.parse().unwrap()));
            }
        }
        Self {
            way,
            target: endpoint.map_or(Target::Stdio(command), Target::from),
            arguments,
            server: (mock, served),
        }
    }

    fn flags(&self) -> Vec<String> {
        let (flag, separator, settings, words) = match &self.target {
            Target::Stdio(it) => ("-e", "=", &it.env, [vec!["--".into()], it.words()].concat()),
            Target::Http(it) => ("-H", ": ", &it.headers, vec![it.url.to_string()]),
        };
        let flags = settings.iter();
        let flags =
            flags.flat_map(|(name, value)| [flag.into(), format!("{name}{separator}{value}")]);
        flags.chain(words).collect()
    }

    fn run(&self, sandbox: &Sandbox, words: &[&str]) -> Ran {
        sandbox.run(words.iter().map(|it| it.to_string()).chain(self.flags()))
    }

    #[track_caller]
    fn assert_hidden(&self, output: &str, text: &str) {
        // Any part of a spelling gives some of the secret away.
        let parts = spellings().map(|it| it[it.len() / 2 - 6..][..12].to_owned());
        let leak = parts.iter().find(|part| text.contains(*part));
        assert_eq!(leak, None, "{:?} in {output}:\n{text}", self.way);
    }

    #[track_caller]
    fn assert_masked(&self, output: &str, text: &str) {
        self.assert_hidden(output, text);
        assert!(
            text.contains(MASK),
            "{:?}, no mask in {output}:\n{text}",
            self.way
        );
    }

    #[track_caller]
    fn assert_hidden_in_files(&self, folder: &Path, count: usize) {
        let entries = ignore::Walk::new(folder).flatten();
        let files: Vec<_> = entries.filter(|it| it.path().is_file()).collect();
        assert!(files.len() >= count, "{:?}: {files:?}", self.way);
        for file in files {
            let text = fs::read_to_string(file.path()).unwrap();
            self.assert_hidden(&file.path().to_string_lossy(), &text);
        }
    }

    fn check_a_call(&self) {
        let (sandbox, json) = (Sandbox::new(), self.arguments.to_string());
        let call = ["call", "t", "--json", &json, "--log-level", "info"];
        let files = ["--record", "r.jsonl", "--audit-log", "audit.jsonl"];
        let ran = self.run(&sandbox, &[&call[..], &files].concat()).exited(0);
        assert!(ran.stdout.contains(SECRET), "a result is printed as served");
        self.assert_masked("the log lines", &ran.stderr);
        self.assert_masked("the recording", &sandbox.read("r.jsonl"));
        self.assert_hidden_in_files(sandbox.path(), 3);
    }

    fn check_the_screen(&self) {
        let mut inspector = Inspector::on(self.target.clone());
        inspector
            .state
            .send_call("t", self.arguments.clone(), Caller::Pin);
        inspector
            .press("4")
            .wait_until(|it| it.state.screens.history.selected().is_some());
        inspector.press("s enter").wait_for("★");
        let (state, recorder) = (&inspector.state, inspector.state.recorder().unwrap());
        let line = recorder.command_line(state.screens.history.selected().unwrap());
        self.assert_masked("the copied command", &line);
        inspector.wait_until(|it| {
            let recent = recent::load(it.state.home.as_ref().unwrap()).unwrap();
            recent.len() == 1 && recorder.remembered().calls.len() == 1
        });
        self.assert_hidden_in_files(&inspector.sandbox.home(), 3);
    }

    fn check_the_definitions(&self) {
        let sandbox = Sandbox::new();
        self.assert_masked(
            "snapshot",
            &self.run(&sandbox, &["snapshot"]).exited(0).stdout,
        );
        let report = self.run(&sandbox, &["check", "--select", "H-13"]).exited(1);
        self.assert_masked("the report", &report.stdout);
    }

    fn check_the_list_ofservers(&self) {
        let table = |pairs: &[(String, String)]| Value::from_iter(pairs.iter().cloned());
        let entry = match &self.target {
            Target::Stdio(it) => {
                json!({"command": it.words()[0], "args": it.words()[1..], "env": table(&it.env)})
            }
            Target::Http(it) => json!({"url": it.url.as_str(), "headers": table(&it.headers)}),
        };
        let sandbox = Sandbox::new();
        sandbox.write(
            ".mcp.json",
            json!({"mcpServers": {"mine": entry}}).to_string(),
        );
        let listed = sandbox.run(["servers"]).exited(0).stdout;
        assert!(listed.contains("mine"), "{listed}");
        self.assert_hidden("servers", &listed);
        let snapshot = sandbox.run(["snapshot", "--server", "mine"]).exited(0);
        self.assert_masked("the entry's snapshot", &snapshot.stdout);
    }
}

fn check_every_output(ways: &[Way]) {
    for setup in ways.iter().copied().map(Setup::new) {
        setup.check_a_call();
        setup.check_the_screen();
        if !matches!(setup.way, Way::Arguments(_)) {
            setup.check_the_definitions();
            setup.check_the_list_ofservers();
        }
    }
}

#[test]
fn a_secret_given_to_a_command_reaches_no_output() {
    check_every_output(&TO_A_COMMAND);
}

#[test]
fn a_secret_given_to_an_address_reaches_no_output() {
    check_every_output(&TO_AN_ADDRESS);
}

#[test]
fn a_secret_among_the_arguments_reaches_no_output() {
    check_every_output(&IN_A_CALL);
}

#[test]
fn a_key_in_the_path_is_masked_in_errors_and_recordings() {
    let (setup, sandbox) = (Setup::new(Way::Address("://", "/#")), Sandbox::new());
    let ran = setup.run(&sandbox, &["tools", "--record", "r.jsonl"]);
    setup.assert_hidden("the error", &ran.exited(4).stderr);
    setup.assert_masked("the recording", &sandbox.read("r.jsonl"));
}

#[test]
fn a_credential_in_the_definitions_is_an_error_and_is_written_nowhere() {
    let (setup, sandbox) = (Setup::new(TO_A_COMMAND[0]), Sandbox::new());
    let commands = [
        "tools",
        "tools --format json",
        "tools --slim --format json",
        "resources",
    ];
    for command in commands {
        let words: Vec<_> = command.split(' ').collect();
        setup.assert_masked(command, &setup.run(&sandbox, &words).exited(0).stdout);
    }
    for format in ["text", "json", "markdown", "html", "sarif", "junit"] {
        let words = [
            "check", "--format", format, "--probe", "t", "--record", "r.jsonl",
        ];
        setup.assert_hidden(format, &setup.run(&sandbox, &words).exited(1).stdout);
    }
    let taken = setup.run(&sandbox, &["snapshot", "-o", "s.json"]).exited(0);
    assert!(taken.stderr.contains("H-13"), "{taken:?}");
    setup.assert_hidden_in_files(sandbox.path(), 2);

    for file in ["r.jsonl", "s.json"] {
        let words = [
            "check", "--select", "H-13", "--format", "json", "--from", file,
        ];
        let report = sandbox.run(words).exited(1).json();
        assert_eq!(report["rules"][0]["findings"].as_array().unwrap().len(), 4);
    }
    let diff = setup.run(&sandbox, &["diff", "s.json", "--format", "json"]);
    assert_eq!(diff.exited(0).json()["changes"], json!([]));
    let words = ["check", "--select", "H-7", "--baseline", "s.json"];
    setup.run(&sandbox, &words).exited(0);
}

#[test]
fn an_env_file_and_the_shell_are_heard_too() {
    let (mut setup, sandbox) = (Setup::new(TO_A_COMMAND[0]), Sandbox::new());
    setup.target = Target::command(setup.server.0.command());
    sandbox.write("vars", format!("API_KEY={SECRET}\n"));
    let from_file = setup.run(&sandbox, &["snapshot", "--env-file", "vars"]);
    setup.assert_masked("with a file", &from_file.exited(0).stdout);
    let mut command = sandbox.command(["snapshot".into()].into_iter().chain(setup.flags()));
    let inherited = Ran::of(command.env("SENTRY_DSN", format!("https://{SECRET}@host.example/1")));
    setup.assert_masked("with the shell's", &inherited.exited(0).stdout);
}
