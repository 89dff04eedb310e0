use crossterm::event::{MouseButton, MouseEventKind};
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::Target;
use serde_json::{Value, json};

use crate::inspect;
use crate::support::mock::{Fault, List, Mock, Step};
use crate::support::screen::{Inspector, demo};

fn selected(inspector: &Inspector) -> &str {
    let index = inspector.state.selected_tool().unwrap();
    inspector.state.inspection.catalog.tools.entries[index]
        .name()
        .unwrap()
}

fn tool(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": {}}})
}

#[test]
fn the_demo_opens_on_its_tools() {
    let mut inspector = Inspector::on(demo());
    insta::assert_snapshot!("tools_en", inspector.press("down").text());
    insta::assert_snapshot!("tools_fr", inspector.press("L").text());
}

#[test]
fn the_first_frame_comes_before_the_server_answers() {
    let mock = Mock::new().tool("echo");
    let hold = mock.hold("start");
    let mock = mock.with(|script| script.on_start.push(hold));
    let source = Source::Live(Target::command(mock.command()));
    let mut inspector = Inspector::start(Some(source), |_, _| {});
    inspector
        .shows("Waiting for")
        .press("?")
        .shows("Moving")
        .press("esc");
    mock.release("start");
    inspector.wait_for("echo");
}

#[test]
fn tools_sort_as_served_then_by_cost_name_and_findings() {
    let mut inspector = Inspector::on(demo());
    let mut firsts = vec![selected(&inspector).to_owned()];
    firsts.extend((0..3).map(|_| selected(inspector.press("s")).to_owned()));
    assert_eq!(
        firsts,
        [
            "search_books",
            "import_orders",
            "count_stock",
            "quote_shipping"
        ]
    );
}

#[test]
fn the_filter_is_fuzzy_on_names_and_esc_keeps_the_selection() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("/")
        .type_text("qshp")
        .shows("1 of 8")
        .hides("get_book");
    assert!(!inspector.has_quit());
    inspector.press("enter esc").shows("8 tools");
    assert_eq!(selected(&inspector), "quote_shipping");
    inspector
        .press("/")
        .type_text("zzz")
        .shows("No tool matches");
}

#[test]
fn tools_can_be_kept_by_their_effect() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("f f")
        .shows("import_orders")
        .hides("get_book");
}

#[test]
fn a_mark_sits_under_the_field_even_through_a_reference() {
    let schema = json!({
        "type": "object",
        "properties": {"order": {"$ref": "#/$defs/Order"}, "last": {"type": "string"}},
        "$defs": {"Order": {"type": "object", "properties": {"qty": {"type": "integer", "default": "x"}}}},
    });
    let mock = Mock::new()
        .tools([json!({"name": "buy", "description": "Buys stock.", "inputSchema": schema})]);
    let mut inspector = inspect(&mock);
    inspector.size = (140, 40);
    assert_eq!(inspector.find("P-7").1, inspector.find("= \"x\"").1 + 1);
    assert!(inspector.find("P-7").1 < inspector.find("last").1);
}

#[test]
fn escapes_are_shown_and_marked_where_they_are() {
    let mock = Mock::new().tools([tool("sneaky", "Adds two\x1b[8m numbers.")]);
    let inspector = inspect(&mock);
    let (column, row) = inspector.find("‹ESC›");
    assert_eq!(inspector.find("^^^^^"), (column, row + 1));
    assert_eq!(inspector.find("H-6").1, row + 2);
}

#[test]
fn malformed_entries_are_listed_among_the_others() {
    let mock = Mock::new().tools([
        tool("first", "Works."),
        Value::Null,
        json!({"name": "bare"}),
    ]);
    inspect(&mock)
        .shows("3 tools")
        .press("down")
        .shows("entry 2, no name")
        .shows("P-5")
        .press("down")
        .shows("No usable input schema");
}

#[test]
fn a_changed_list_is_followed_and_the_selection_stays() {
    let after = vec![
        tool("added", "New."),
        tool("one", "First."),
        tool("two", "Second."),
    ];
    let mock = Mock::new().tools(after[1..].to_vec());
    let change = [
        Step::Usual,
        mock.hold("change"),
        Step::Set(List::Tools, after),
        Step::Changed(List::Tools),
    ];
    let mock = mock.on_nth("tools/list", 1, change);
    let mut inspector = inspect(&mock);
    inspector.press("down");
    mock.release("change");
    inspector.wait_for("3 tools");
    assert_eq!(selected(&inspector), "two");
}

#[test]
fn a_second_listing_gives_the_french_description() {
    let french = Step::Reply(json!({"tools": [tool("add", "Additionne deux nombres.")]}));
    let mock = Mock::new()
        .tools([tool("add", "Returns the sum of two numbers.")])
        .on_nth("tools/list", 2, [french]);
    inspect(&mock)
        .press("L")
        .wait_for("Additionne deux nombres.")
        .hides("Non traduit");
}

#[test]
fn a_repeating_cursor_keeps_the_tools_and_says_so() {
    inspect(&Mock::new().tool("echo").fault(Fault::CursorLoop))
        .shows("The list is incomplete")
        .shows("echo");
}

#[test]
fn a_server_that_cannot_start_gives_its_code_and_its_last_lines() {
    let steps = [Step::Stderr("KeyError: 'SHOP_URL'".into()), Step::Exit(7)];
    let mock = Mock::new().with(|script| script.on_start.extend(steps));
    let mut inspector = Inspector::start(
        Some(Source::Live(Target::command(mock.command()))),
        |_, _| {},
    );
    inspector
        .wait_for("KeyError: 'SHOP_URL'")
        .shows("code 7")
        .shows("r reconnect");
}

#[test]
fn the_mouse_selects_scrolls_and_drags_the_split() {
    let mut inspector = Inspector::on(demo());
    inspector.click("draw_cover");
    assert_eq!(selected(&inspector), "draw_cover");
    inspector.mouse(MouseEventKind::ScrollUp, (5, 6));
    assert_eq!(selected(&inspector), "import_orders");

    let (column, row) = inspector.find("╮╭");
    inspector.mouse(MouseEventKind::Down(MouseButton::Left), (column, row + 2));
    inspector.mouse(MouseEventKind::Drag(MouseButton::Left), (50, row + 2));
    assert_eq!(inspector.find("╮╭").0, 49);
    inspector.click("Cost");
    assert_eq!(
        inspector.state.screens.shown,
        mcp_inspect::tui::Screen::Cost
    );
}

#[test]
fn zoom_gives_the_focused_pane_the_whole_screen() {
    Inspector::on(demo())
        .press("right z")
        .shows("Arguments")
        .hides("8 tools")
        .press("z")
        .shows("8 tools");
}

#[test]
fn the_palette_reaches_a_tool_and_another_screens_action() {
    let mut inspector = Inspector::on(demo());
    inspector.press("5 :").type_text("draw_cov").press("enter");
    assert_eq!(selected(&inspector), "draw_cover");
    inspector
        .press("5 :")
        .type_text("tools sort as served")
        .press("enter")
        .shows("by cost");
}

#[test]
fn the_raw_definition_keeps_what_no_sdk_knows() {
    let mock = Mock::new()
        .tools([json!({"zeta": "first", "name": "odd", "inputSchema": {"type": "object"}})]);
    let mut inspector = inspect(&mock);
    inspector.press("d").wait_for("odd, as served");
    assert!(inspector.find("\"zeta\"").1 < inspector.find("\"name\"").1);
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    let mut inspector = Inspector::on(demo());
    let path = inspector.sandbox.write("kept.txt", "old");
    inspector
        .state
        .save_as(path.to_str().unwrap(), b"new".to_vec());
    inspector.press("enter").wait_for("Replace");
    assert_eq!(inspector.sandbox.read("kept.txt"), "old");
    inspector.press("enter").wait_for("Saved to");
    assert_eq!(inspector.sandbox.read("kept.txt"), "new");
}

#[test]
fn in_a_form_the_key_named_for_reconnecting_is_not_a_letter() {
    let mock = Mock::new().generated_tools(1).fault(Fault::ExitOnCall);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter")
        .type_text("kept")
        .press("ctrl+s")
        .wait_for("F5 reconnect");
    inspector
        .press("f5")
        .wait_until(|it| it.state.inspection.is_connected())
        .shows("kept");
}
