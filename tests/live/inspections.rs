//! The core that the commands and the screen share, and each way in which its plan lets them differ.

use mcp_inspect::inspection::{
    DriverSetup, Headless, Inspection, InspectionPlan, Status, Translations,
};
use mcp_inspect::judge::rules::{Evidence, Level, Selection};
use mcp_inspect::protocol::catalog::translation::SubjectKind;
use mcp_inspect::protocol::wire::WireLog;
use mcp_inspect::system::config::Source;
use mcp_inspect::system::history::{Caller, Sent};
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::check;
use crate::support::mock::{Era, Fault, List, Mock, Step};
use crate::support::screen::Inspector;

fn inspect(mock: &Mock, plan: InspectionPlan) -> Headless {
    let mut inspection = Inspection::new(plan, Evidence::default(), WireLog::new());
    inspection.open(Source::Live(Target::command(mock.command())), None);
    Headless::new(inspection, DriverSetup::default())
}

async fn settle(headless: &mut Headless) {
    while headless.next().await.is_some() {}
}

fn names(inspection: &Inspection) -> Vec<&str> {
    let tools = inspection.catalog.tools.entries.iter();
    tools.filter_map(|tool| tool.name()).collect()
}

fn call(headless: &mut Headless, tool: &str) {
    headless.inspection.call(Sent {
        tool: tool.to_owned(),
        definition: None,
        arguments: json!({}),
        caller: Caller::Command,
    });
}

fn judging(ids: &[&str]) -> InspectionPlan {
    InspectionPlan {
        rules: Some(Selection::new(Level::Convention, ids, &[""; 0]).unwrap()),
        ..InspectionPlan::listing_everything()
    }
}

fn french_listings(mock: &Mock) -> usize {
    let is_french = |request: &&serde_json::Value| request.to_string().contains(r#":"fr""#);
    mock.requests("tools/list").iter().filter(is_french).count()
}

#[tokio::test(flavor = "multi_thread")]
async fn two_inspections_run_side_by_side_and_share_nothing() {
    let held = Mock::new().tool("slow");
    let hold = held.hold("list");
    let held = held.on("tools/list", [hold]);
    let noisy = Mock::new().tool("quick").fault(Fault::JunkText);
    let (mut first, mut second) = (
        inspect(&held, judging(&["P-1"])),
        inspect(&noisy, judging(&["P-1"])),
    );
    tokio::join!(settle(&mut first), async {
        // The first server answers only once the second is listed.
        settle(&mut second).await;
        held.release("list");
    });
    for headless in [&mut first, &mut second] {
        headless.inspection.judge();
        settle(headless).await;
    }
    assert_eq!(names(&first.inspection), ["slow"]);
    assert_eq!(names(&second.inspection), ["quick"]);
    let stray_lines = |it: &Headless| {
        it.inspection.verdicts().unwrap().rules[0]
            .findings()
            .count()
    };
    assert_eq!(stray_lines(&first), 0);
    assert!(stray_lines(&second) > 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_planned_lists_are_asked_for() {
    let mock = Mock::new()
        .tool("add")
        .with(|script| script.prompts = vec![json!({"name": "greet"})]);
    let prompts = [mcp_inspect::protocol::catalog::List::Prompts];
    let mut headless = inspect(&mock, InspectionPlan::listing(&prompts));
    settle(&mut headless).await;
    assert_eq!(headless.inspection.catalog.prompts.entries.len(), 1);
    assert_eq!(mock.requests("tools/list").len(), 0);
    assert!(headless.inspection.costs.is_none());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_translates_before_it_judges() {
    let mock = Mock::new().tool("add");
    let plan = InspectionPlan {
        translations: Translations::AtOnce {
            languages: vec!["fr".to_owned()],
            kinds: vec![SubjectKind::TOOLS],
        },
        ..judging(&["C-19"])
    };
    let mut headless = inspect(&mock, plan);
    settle(&mut headless).await;
    assert_eq!(french_listings(&mock), 1);
    assert!(headless.inspection.analysis.is_none());
}

#[test]
fn the_screen_shows_its_verdicts_before_a_translation_comes() {
    let mock = Mock::new().tool("add");
    let mock = mock.on_nth("tools/list", 2, [Step::Hang]);
    let inspector = Inspector::on(Target::command(mock.command()));
    assert!(inspector.state.inspection.is_settled());
    assert!(inspector.state.inspection.is_busy());
}

fn changing() -> Mock {
    let after = vec![json!({"name": "after", "inputSchema": {"type": "object"}})];
    let steps = [Step::Set(List::Tools, after), Step::Changed(List::Tools)];
    Mock::new()
        .era(Era::Legacy)
        .tool("before")
        .on_call("before", steps)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_keeps_its_first_list_when_the_server_announces_a_change() {
    let mock = changing();
    let mut headless = inspect(&mock, judging(&["P-1"]));
    settle(&mut headless).await;
    call(&mut headless, "before");
    settle(&mut headless).await;
    assert_eq!(mock.requests("tools/call").len(), 1);
    assert_eq!(names(&headless.inspection), ["before"]);
    assert_eq!(mock.requests("tools/list").len(), 1);
}

#[test]
fn the_screen_lists_again_when_the_server_announces_a_change() {
    let mock = changing();
    let mut inspector = Inspector::on(Target::command(mock.command()));
    (inspector.state).send_call("before", json!({}), Caller::Screen);
    inspector
        .press("1")
        .wait_until(|it| names(&it.state.inspection) == ["after"]);
}

#[test]
fn check_probes_before_it_asks() {
    let mock = Mock::new().tool("add");
    check::run(
        "--select P-10,T-5 --probe add",
        &check::stdio(mock.command()),
    );
    let methods: Vec<_> = (mock.received().iter())
        .filter_map(|it| Some(it.message()["method"].as_str()?.to_owned()))
        .collect();
    let known = [
        "tools/",
        "server/",
        "initialize",
        "notifications/",
        "subscriptions/",
    ];
    let is_ask = |method: &String| !known.iter().any(|it| method.starts_with(it));
    let first_ask = methods.iter().position(is_ask).unwrap();
    let last_probe = methods.iter().rposition(|it| it == "tools/call").unwrap();
    assert!(last_probe < first_ask, "{methods:?}");
}

#[test]
fn a_server_that_was_left_is_found_as_it_was() {
    let search = json!({
        "name": "search",
        "inputSchema": {"type": "object", "properties": {"query": {"type": "string"}}},
    });
    let (first, second) = (Mock::new().tools([search]), Mock::new().tool("other"));
    let mut inspector = Inspector::on(Target::command(first.command()));
    inspector
        .press("enter")
        .type_text("half typed")
        .press("esc");
    let choose = |inspector: &mut Inspector, mock: &Mock| {
        let line = shell_words::join(mock.command());
        inspector.press("O n").type_text(&line).press("enter");
        inspector.wait_until(|it| it.state.inspection.is_connected());
        inspector.settle();
    };

    choose(&mut inspector, &second);
    inspector.shows("other").hides("search");
    let statuses: Vec<_> = (inspector.state.inspections())
        .map(|it| it.status.clone())
        .collect();
    assert_eq!(statuses, [Status::Connected, Status::Idle]);

    choose(&mut inspector, &first);
    inspector.press("enter").shows("half typed");
    assert_eq!(inspector.state.inspections().count(), 2);
}
