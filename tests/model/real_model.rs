//! Both APIs against llama.cpp and a real model, which `.ci/real-model` installs. The model is too
//! small to be good, so this checks the exchange and not its skill.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};

use crate::shop::{Shop, assert_says, case};
use crate::support::binary::Ran;

const TEMPLATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/model/real/tools.jinja");

struct LlamaServer {
    child: Child,
    address: String,
}

impl LlamaServer {
    fn start() -> Self {
        let folder = env::var_os("MCP_INSPECT_REAL_MODEL").expect("run .ci/real-model");
        let folder = PathBuf::from(folder);
        let free = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let child = Command::new(folder.join("llama/bin/llama-server"))
            .arg("--model")
            .arg(folder.join("model.gguf"))
            .args(["--host", "127.0.0.1", "--port", &free.port().to_string()])
            .args(["--jinja", "--chat-template-file", TEMPLATE])
            .args("--offline --threads 1 --parallel 1 --ctx-size 1024 --temp 0".split(' '))
            .stderr(Stdio::null())
            .spawn();
        let server = Self {
            child: child.unwrap(),
            address: free.to_string(),
        };
        let deadline = Instant::now() + Duration::from_secs(90);
        while !server.health().is_some_and(|it| it.contains("200 OK")) {
            assert!(Instant::now() < deadline, "llama-server did not start");
            thread::sleep(Duration::from_millis(100));
        }
        server
    }

    fn health(&self) -> Option<String> {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address).ok()?, String::new());
        stream.write_all(b"GET /health HTTP/1.0\r\n\r\n").ok()?;
        stream.read_to_string(&mut reply).ok().map(|_| reply)
    }
}

impl Drop for LlamaServer {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn shop(server: &LlamaServer, case: Value) -> Shop {
    let mut shop = Shop::new([case], []);
    shop.endpoint.url = format!("http://{}/v1", server.address);
    shop.mock.script.tools.truncate(1);
    shop
}

#[test]
#[ignore = "needs llama.cpp and a model: run .ci/real-model"]
fn both_apis_carry_a_call_its_result_a_count_and_an_overflow() {
    let server = LlamaServer::start();
    let mut counts = Vec::new();
    for (api, method) in [("openai", "usage"), ("anthropic", "count-tokens")] {
        let flags = ["--model-api", api, "--format", "json"];
        let limited = [&flags[..], &["--max-tokens", "48"]].concat();

        // The template's examples leave the model little to do but call the tool.
        let asked = shop(
            &server,
            case(json!({"expectations": "the author is named"})),
        );
        let report = asked.eval(&limited).json();
        let attempt = &report["cases"][0]["attempts"][0];
        println!("{api}: {attempt}");
        let sent = &asked.mock.requests("tools/call")[0]["params"]["arguments"];
        assert_eq!(
            attempt["calls"][0],
            json!({"tool": "get_book", "arguments": sent, "sent": true})
        );
        assert_ne!(attempt["answer"], "");
        assert_eq!(attempt["grades"][0]["basis"], "model-judged");
        assert!(report["usage"]["output"].as_u64().unwrap() > 0);

        let counted = Ran::of(&mut asked.command("tools", &flags))
            .exited(0)
            .json();
        assert_eq!(counted["provider"]["method"], method);
        counts.push(counted["provider"]["tools"].as_u64().unwrap());

        let long = shop(&server, case(json!({"prompt": "book ".repeat(2_000)})));
        let judged = &long.eval(&limited).exited(5).json()["cases"][0];
        assert_says(&judged["reasons"], "do not fit the model's context");
    }
    assert_eq!(counts[0], counts[1]);
}
