//! With `--watch`, a changed description tries the prompt again.

use std::sync::Arc;

use mcp_inspect::system::watch::Watcher;
use mcp_inspect::tui::Event;
use mcp_inspect::tui::features::watch::WatchPlan;

use crate::endpoint::calls;
use crate::shop::{SEARCH, Shop, assert_says, right_call};
use crate::support::binary::Sandbox;

fn describe(shop: &mut Shop, description: &str) {
    shop.mock.script.tools[0]["description"] = description.into();
    shop.mock.command();
}

#[test]
fn only_a_save_that_changes_the_tools_asks_again_and_nothing_is_sent() {
    let (mut shop, project) = (
        Shop::asking([calls(&[SEARCH]), right_call()]),
        Sandbox::new(),
    );
    let mut inspector = shop.trying();
    let paths = vec![project.path().to_owned()];
    inspector.state.follow(WatchPlan {
        watcher: Some(Arc::new(Watcher::start(&paths, &[]).unwrap())),
        build: None,
        paths,
    });
    inspector.send(Event::Tick).wait_for("The model proposes");

    project.write("server.py", "1");
    inspector.wait_for("same definitions");
    inspector.wait_until(|it| it.state.screens.watch.is_idle());
    assert_eq!(shop.endpoint.received().len(), 1);

    describe(&mut shop, "Gives the author of a book.");
    project.write("server.py", "22");
    inspector.wait_for("The pick has changed");
    inspector
        .shows("Changed: get_book.")
        .shows("Before: search {}");
    inspector
        .shows(r#"◆ get_book {"isbn":"19"}"#)
        .shows("Not sent");
    assert_says(&shop.endpoint.received()[1].text, "Gives the author");
    assert_eq!(shop.called(), [""; 0]);
}

#[test]
fn without_watch_a_change_is_only_pointed_out() {
    let mut shop = Shop::asking([right_call(), right_call()]);
    let mut inspector = shop.trying();
    inspector.wait_for("The model proposes").press("esc");
    describe(&mut shop, "Gives the author of a book.");
    inspector
        .press("R")
        .wait_for("have changed since this try")
        .settle();
    assert_eq!(shop.endpoint.received().len(), 1);
    inspector
        .press("a")
        .wait_for("The model proposes")
        .press("esc");
    inspector.shows("Same pick as before");
}
