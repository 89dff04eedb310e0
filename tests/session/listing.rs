use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::protocol::catalog::translation::SubjectKind;
use mcp_inspect::protocol::catalog::{Catalog, Listing, Tool};
use mcp_inspect::protocol::catalog::{ListingEnd, Transport};
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{Era, Fault, Mock, Step};

#[tokio::test]
async fn pages_are_followed_in_order() {
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new()
            .era(era)
            .generated_tools(5)
            .with(|it| it.page_size = Some(2));
        let rig = Rig::new(&mock, transport);
        let tools = rig.connect().await.tools().await.unwrap();
        assert_eq!(
            names(&tools),
            (0..5).map(|n| format!("tool_{n:05}")).collect::<Vec<_>>()
        );
        assert_eq!((tools.pages.len(), tools.end), (3, ListingEnd::Complete));
    }
}

#[tokio::test]
async fn an_empty_cursor_is_a_cursor() {
    let page = |name, next| Step::Reply(json!({"tools": [{"name": name}], "nextCursor": next}));
    let mock = Mock::new()
        .on_nth("tools/list", 1, [page("first", json!(""))])
        .on("tools/list", [page("second", json!(null))]);
    let tools = Rig::new(&mock, Transport::Stdio)
        .connect()
        .await
        .tools()
        .await
        .unwrap();
    assert_eq!(names(&tools), ["first", "second"]);
    assert_eq!(mock.requests("tools/list")[1]["params"]["cursor"], "");
}

#[tokio::test]
async fn a_repeating_cursor_stops_the_listing_and_keeps_each_tool_once() {
    for era in ERAS {
        let mock = Mock::new()
            .era(era)
            .generated_tools(3)
            .fault(Fault::CursorLoop);
        let tools = Rig::new(&mock, Transport::Stdio)
            .connect()
            .await
            .tools()
            .await
            .unwrap();
        assert_eq!(tools.entries.len(), 3);
        assert_eq!(tools.end, ListingEnd::RepeatedCursor("from-0".into()));
    }
}

#[tokio::test]
async fn bad_tools_unknown_fields_and_key_order_reach_the_catalog() {
    let odd = r#"{"zebra":1.10,"name":"odd","description_fr":"é","big":12345678901234567890123}"#;
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new()
            .era(era)
            .tools([odd.parse().unwrap()])
            .fault(Fault::BadTools);
        let rig = Rig::new(&mock, transport);
        let tools = rig.connect().await.tools().await.unwrap();
        assert_eq!(names(&tools), ["odd", "no_schema", "bad_hint", "?"]);
        assert_eq!(tools.entries[0].definition().to_string(), odd);
    }
}

#[tokio::test]
async fn half_an_emoji_does_not_lose_the_list() {
    let line = r#"{"jsonrpc":"2.0","id":$id,"result":{"tools":[{"name":"cut \ud83d"}]}}"#;
    let mock = Mock::new().on("tools/list", [Step::Line(line.into())]);
    let tools = Rig::new(&mock, Transport::Stdio)
        .connect()
        .await
        .tools()
        .await
        .unwrap();
    assert_eq!(names(&tools), ["cut \u{fffd}"]);
}

#[tokio::test]
async fn a_list_that_fails_says_how_and_keeps_its_earlier_pages() {
    let list = async |nth, step| {
        let mock = Mock::new()
            .generated_tools(4)
            .with(|it| it.page_size = Some(2));
        let mock = mock.on_nth("tools/list", nth, [step]);
        Rig::new(&mock, Transport::Stdio)
            .connect()
            .await
            .tools()
            .await
    };
    let error = json!({"code": -32603, "message": "no"});
    let refused = list(2, Step::Error(error.clone())).await.unwrap();
    assert_eq!(
        (refused.entries.len(), refused.end),
        (2, ListingEnd::Refused(error))
    );
    let cut = list(2, Step::Exit(9)).await.unwrap();
    assert!(matches!(&cut.end, ListingEnd::Failed(why) if said(why).contains("code 9")));
    let shapeless = list(1, Step::Reply(json!({"tools": {}}))).await.unwrap();
    assert!(matches!(shapeless.end, ListingEnd::Malformed(_)));
    assert!(matches!(
        list(1, Step::Exit(9)).await,
        Err(Failure::Died(_))
    ));
}

#[tokio::test]
async fn a_list_past_the_limit_is_cut_there_and_says_so() {
    let entries = vec!["0"; 100_001].join(",");
    let line = format!(r#"{{"jsonrpc":"2.0","id":$id,"result":{{"tools":[{entries}]}}}}"#);
    let mock = Mock::new().on("tools/list", [Step::Line(line)]);
    let tools = Rig::new(&mock, Transport::Stdio)
        .connect()
        .await
        .tools()
        .await
        .unwrap();
    assert_eq!(tools.entries.len(), 100_000);
    assert!(matches!(&tools.end, ListingEnd::Limit(why) if said(why).contains("100,000")));
}

#[tokio::test]
async fn only_declared_lists_are_asked_for() {
    let mock = Mock::new().with(|script| script.prompts = vec![json!({"name": "greet"})]);
    let catalog = Rig::new(&mock, Transport::Stdio)
        .connect()
        .await
        .catalog()
        .await
        .unwrap();
    assert_eq!(catalog.prompts.entries.len(), 1);
    assert_eq!(catalog.resources.end, ListingEnd::NotAsked);
    assert!(mock.requests("resources/list").is_empty());
}

#[tokio::test]
async fn a_language_is_asked_for_in_the_body_and_in_the_header_alike() {
    let mock = Mock::new().era(Era::Modern);
    let rig = Rig::new(&mock, Transport::Http);
    let described = Tool::new(json!({"name": "get_book", "description": "Returns a book."}));
    let first = Catalog {
        tools: Listing::complete([described]),
        ..Catalog::default()
    };
    let session = rig.connect().await;
    session
        .catalog_in("fr", &[SubjectKind::TOOLS], &first)
        .await;
    let asked = mock.received().pop().unwrap();
    assert_eq!(asked.header("accept-language"), Some("fr"));
    assert_eq!(
        asked.message()["params"]["_meta"]["io.modelcontextprotocol/acceptLanguage"],
        "fr"
    );
}
