use serde_json::json;

use crate::support::rules::Case;

#[test]
fn a_rule_takes_the_worst_state_of_its_parts() {
    Case::tool(json!({"name": "getBook"}))
        .fails("C-2")
        .at(&["/name"])
        .saying("getBook");
    Case::tool(json!({"name": "get_book"})).passes("C-2");
}
