use mcp_inspect::judge::views::RealClient;

use crate::support::screen::{Inspector, demo};

#[test]
fn the_overview_fits_the_smallest_screen_in_both_languages() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("P")
        .wait_until(|it| it.state.known_views().count() == RealClient::ALL.len());
    insta::assert_snapshot!("overview_en", inspector.text());
    insta::assert_snapshot!("overview_fr", inspector.press("L").text());
}

#[test]
fn slides_go_tool_by_tool_then_rule_by_rule_the_worst_first() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("P right")
        .shows("search_books")
        .shows("1/8");
    inspector
        .press("v")
        .shows("P-5")
        .shows("NON-CONFORMING")
        .press("left")
        .shows("What each client gives the model")
        .press("left")
        .shows("bookshop://stock")
        .press("i left")
        .shows("8/8");
    inspector
        .press("v b")
        .shows("NON-CONFORMING")
        .shows("NON CONFORME");
    inspector.press("esc").shows("8 tools");
}
