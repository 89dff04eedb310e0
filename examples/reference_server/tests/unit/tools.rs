use serde_json::{Value, json};

use crate::server::Server;

fn call(tool: &str, arguments: &Value) -> Value {
    let params = json!({"name": tool, "arguments": arguments});
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    Server::new().unwrap().answer(&request.to_string()).unwrap()
}

#[test]
fn a_book_is_found_by_its_number() {
    let reply = call("get_book", &json!({"id": 2}));
    assert_eq!(reply["result"]["structuredContent"]["title"], "Germinal");
    assert_eq!(
        call("get_book", &json!({"id": 0}))["result"]["isError"],
        true
    );
}

#[test]
fn the_last_page_has_no_cursor() {
    let reply = call("list_books", &json!({"cursor": "after-2"}));
    let page = &reply["result"]["structuredContent"];
    assert_eq!(page["books"][1]["id"], 4);
    assert_eq!(page.get("nextCursor"), None);
}
