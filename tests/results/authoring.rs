//! From an example in the form to an eval case, and tests among the calls of the history.

use mcp_inspect::protocol::schema::Schema;
use mcp_inspect::system::history::Caller;
use mcp_inspect::system::target::Target;
use serde_json::{Value, json};

use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;

fn invoice_schema() -> Value {
    let text = json!({"type": "string"});
    json!({
        "type": "object",
        "properties": {
            "customer_name": {"type": "string", "pii": true},
            "email": text,
            "iban": text,
            "note": text,
            "note_title": text,
            "start": {"type": "string", "format": "date"},
            "end": {"type": "string", "format": "date"},
            "amount": {"type": "number"},
            "width": {"type": "integer"},
            "height": {"type": "integer"},
        },
        "required": ["customer_name", "iban"],
    })
}

#[test]
fn each_field_gets_a_fitting_example_of_its_own() {
    let expected = json!({
        "customer_name": "Jane Doe",
        "email": "someone1@example.invalid",
        "iban": "FR7630006000011234567890189",
        "note": "example-note",
        "note_title": "example2-note-title",
        "start": "2025-01-11",
        "end": "2025-01-12",
        "amount": 120,
        "width": 1,
        "height": 2,
    });
    assert_eq!(
        Schema::new(&invoice_schema()).full_example(),
        Some(expected)
    );
}

#[test]
fn an_eval_made_from_an_example_passes() {
    let mock = Mock::new().tools([json!({"name": "bill", "inputSchema": invoice_schema()})]);
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector.press("enter ctrl+g ctrl+s");
    inspector.wait_until(|it| it.state.screens.history.calls().count() == 1);
    let call = inspector.state.screens.history.calls().next().unwrap();
    assert_eq!(call.withheld, ["/customer_name", "/email", "/iban"]);

    // What is typed replaces the suggested path.
    let path = inspector.sandbox.path().join("cases.json");
    inspector.press("esc esc 4 v").shows("evals/evals.json");
    inspector
        .type_text(path.to_str().unwrap())
        .press("enter")
        .wait_for("bill-1");
    let words = ["eval", "--file", "cases.json", "--"].map(String::from);
    inspector
        .sandbox
        .run(words.into_iter().chain(mock.command()))
        .exited(0);
    let calls = mock.requests("tools/call");
    assert_eq!(
        calls[1]["params"]["arguments"],
        calls[0]["params"]["arguments"]
    );
}

#[test]
fn a_suggestion_is_kept_once_the_cursor_has_moved() {
    let mock = Mock::new().tool("t");
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector.state.send_call("t", json!({}), Caller::Pin);
    inspector
        .press("4")
        .wait_until(|it| it.state.screens.history.selected().is_some());
    inspector.press("s m i n e enter").wait_for("★ mine");
    inspector.press("s end b enter").wait_for("★ t 1b");
}

#[test]
fn probes_and_evals_are_marked_and_count_only_on_request() {
    let refusal = Step::Reply(json!({"content": [], "isError": true}));
    let mock = Mock::new().tool("t").on_nth("tools/call", 1, [refusal]);
    let mut inspector = Inspector::on(Target::command(mock.command()));
    for (before, caller) in [Caller::Probe, Caller::Eval, Caller::Pin]
        .into_iter()
        .enumerate()
    {
        inspector.state.send_call("t", json!({}), caller);
        inspector
            .press("4")
            .wait_until(|it| it.state.screens.history.calls().count() > before);
    }
    inspector
        .shows("[probe] t")
        .shows("[eval] t")
        .shows("1 call, 0% failed");
    inspector.press("f").shows("None of your own calls failed");
    inspector
        .press("i")
        .shows("[probe] t")
        .shows("3 calls, 34% failed");
    inspector
        .press("t i")
        .shows("2 probes and eval cases are left out");
}
