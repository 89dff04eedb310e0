//! What needs a real terminal: the operator's editor, and the bytes of keys and of a paste.

use serde_json::json;

use crate::command::tool;
use crate::model::object;
use crate::support::binary::{BINARY, Sandbox};
use crate::support::mock::Mock;
use crate::support::terminal::Terminal;

const CTRL_E: &str = "\x05";
const CTRL_J: &str = "\n";
const CTRL_S: &str = "\x13";

fn open_form(sandbox: &Sandbox, mock: &Mock, editor: &str) -> Terminal {
    let words = ["env", &format!("VISUAL={editor}"), BINARY, "--"].map(str::to_owned);
    let words: Vec<_> = words.into_iter().chain(mock.command()).collect();
    let mut terminal = Terminal::start(sandbox, &words, (100, 30));
    terminal
        .wait_for("write_memo")
        .send("\r")
        .wait_for("Will send");
    terminal
}

fn memo() -> Mock {
    let schema = object(json!({"memo": {"type": "string"}}), &[]);
    Mock::new().tools([tool("write_memo", &schema)])
}

#[test]
fn keys_a_paste_and_the_editor_all_reach_the_server() {
    let (sandbox, mock) = (Sandbox::new(), memo());
    sandbox.write("edit.sh", "echo 'from the editor' >> \"$1\"");
    let mut terminal = open_form(&sandbox, &mock, "sh edit.sh");
    terminal
        .send("é雪")
        .send(CTRL_J)
        .send("\x1b[200~a\rb\x1b[201~")
        .wait_for(r#"\na\nb""#);
    terminal
        .send(CTRL_E)
        .wait_for(r#"from the editor"}"#)
        .send(CTRL_S)
        .wait_for("GOT");
    let sent = &mock.requests("tools/call")[0]["params"]["arguments"];
    assert_eq!(*sent, json!({"memo": "é雪\na\nb\nfrom the editor"}));
}

#[test]
fn an_editor_that_fails_leaves_the_field_alone() {
    for (editor, said) in [
        ("false", "ended with an error"),
        ("no-such-editor", "Set $EDITOR"),
    ] {
        let (sandbox, mock) = (Sandbox::new(), memo());
        let mut terminal = open_form(&sandbox, &mock, editor);
        terminal
            .send("kept")
            .wait_for(r#""kept""#)
            .send(CTRL_E)
            .wait_for(said);
        terminal.wait_for(r#"{"memo":"kept"}"#);
    }
}
