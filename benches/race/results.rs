//! The time and the peak memory that one large result takes, at one size and at ten times it.

use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::contestants::{is_judged, launch};
use crate::figures::{milliseconds_since, print_row, rounded};
use crate::process::{cpu_milliseconds, peak_mebibytes};
use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::{Era, Mock, Step};

const MEBIBYTES: [usize; 2] = [6, 60];
const CTRL_S: &str = "\x13";
/// A screen that uses no CPU for this long has drawn, judged and recorded everything.
const QUIET: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
enum Shape {
    Rows,
    Zeros,
    OneLetter,
}

#[derive(Clone, Copy)]
enum Face {
    Call(&'static str),
    Screen,
}

struct Cost {
    milliseconds: f64,
    peak_mebibytes: f64,
}

pub fn run() {
    println!();
    print_row("", MEBIBYTES.map(|size| format!("{size} MiB")));
    println!("|---|{}", "--:|".repeat(MEBIBYTES.len()));
    let results = [
        ("Rows", Shape::Rows, false),
        ("Rows, with a schema", Shape::Rows, true),
        ("`[0,0,…]`", Shape::Zeros, false),
        ("`[0,0,…]`, with a schema", Shape::Zeros, true),
        ("One letter", Shape::OneLetter, false),
    ];
    let faces = [
        ("`call`", Face::Call("text")),
        ("`call --format json`", Face::Call("json")),
        ("on screen", Face::Screen),
    ];
    for (result, shape, has_schema) in results {
        for (place, face) in faces {
            let cell = |size: usize| {
                let cost = face.measure(&server(shape, size << 20, has_schema));
                let seconds = rounded(cost.milliseconds / 1e3);
                format!("{seconds} s, {} MiB", rounded(cost.peak_mebibytes))
            };
            print_row(&format!("{result}: {place}"), MEBIBYTES.map(cell));
        }
    }
}

fn server(shape: Shape, bytes: usize, has_schema: bool) -> Mock {
    let mut tool = json!({"name": "large", "inputSchema": {"type": "object"}});
    if has_schema {
        let rows = json!({"type": "array", "items": shape.item_schema()});
        tool["outputSchema"] = json!({"type": "object", "properties": {"rows": rows}});
    }
    let result = shape.result(bytes);
    let reply = format!(r#"{{"jsonrpc":"2.0","id":$id,"result":{result}}}"#);
    let mock = Mock::new().era(Era::Legacy).tools([tool]);
    mock.on_call("large", [Step::Line(reply)])
}

impl Shape {
    fn result(self, bytes: usize) -> String {
        let mut rows = String::new();
        match self {
            Self::OneLetter => {
                let text = "a".repeat(bytes);
                return format!(r#"{{"content":[{{"type":"text","text":"{text}"}}]}}"#);
            }
            Self::Zeros => rows = "0,".repeat(bytes / 2),
            Self::Rows => {
                while rows.len() < bytes {
                    let id = rows.len();
                    rows += &format!(r#"{{"id":{id},"name":"Item {id}","tags":["a","b"]}},"#);
                }
            }
        }
        rows.pop();
        format!(r#"{{"content":[],"structuredContent":{{"rows":[{rows}]}}}}"#)
    }

    fn item_schema(self) -> Value {
        match self {
            Self::Rows => json!({
                "type": "object",
                "properties": {"id": {"type": "integer"}, "name": {"type": "string"}},
                "required": ["id", "name"],
            }),
            Self::Zeros | Self::OneLetter => json!({"type": "integer"}),
        }
    }
}

impl Face {
    fn measure(self, mock: &Mock) -> Cost {
        match self {
            Self::Call(format) => call(mock, format),
            Self::Screen => on_screen(mock),
        }
    }
}

fn call(mock: &Mock, format: &str) -> Cost {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(["call", "large", "--format", format]);
    command.args(["--record", "frames.jsonl", "--"]);
    command.args(mock.command()).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    mock.wait_for("tools/call");
    let (start, mut peak) = (Instant::now(), 0.0);
    while let Some(so_far) = peak_mebibytes(child.id()) {
        peak = so_far;
        thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    Cost {
        milliseconds: milliseconds_since(start),
        peak_mebibytes: peak,
    }
}

fn on_screen(mock: &Mock) -> Cost {
    let sandbox = Sandbox::new();
    let program = [BINARY, "--record", "frames.jsonl", "--"];
    let mut terminal = launch(&sandbox, &program, &mock.command());
    terminal.wait_until(is_judged).send("\r");
    terminal.wait_for("Ctrl+S").send(CTRL_S);
    let start = Instant::now();
    terminal.wait_for("✓ Result");
    let mut used = 0.0;
    while cpu_milliseconds(terminal.pid()) != used {
        used = cpu_milliseconds(terminal.pid());
        thread::sleep(QUIET);
    }
    let cost = Cost {
        milliseconds: milliseconds_since(start + QUIET),
        peak_mebibytes: peak_mebibytes(terminal.pid()).unwrap(),
    };
    terminal.send("\x03").exit_code();
    cost
}
