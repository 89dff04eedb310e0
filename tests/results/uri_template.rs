use mcp_inspect::protocol::catalog::uri_template::{expand, variables};
use serde_json::json;

#[test]
fn every_operator_expands() {
    let values = json!({"a": "x y/é", "b": "2", "empty": "", "coded": "%41%"});
    for (template, expected) in [
        ("s://{a}", "s://x%20y%2F%C3%A9"),
        ("file:///{+a}{+coded}", "file:///x%20y/%C3%A9%41%25"),
        ("s{#b,b}", "s#2,2"),
        ("s{/b,unset,b*}{.b}", "s/2/2.2"),
        ("s{;b,empty}", "s;b=2;empty"),
        ("s{?unset,b,empty}{&a:1}", "s?b=2&empty=&a=x"),
        ("s{?unset}", "s"),
        ("s}{{b}{b", "s}{2{b"),
    ] {
        assert_eq!(expand(template, &values), expected);
    }
}

#[test]
fn only_a_query_is_optional() {
    let found: Vec<_> = variables("s://{a}/{+b*}{}{?c:3,d}")
        .map(|it| (it.name, it.is_optional))
        .collect();
    assert_eq!(
        found,
        [("a", false), ("b", false), ("c", true), ("d", true)]
    );
}
