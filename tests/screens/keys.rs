use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use mcp_inspect::system::config::Source;
use mcp_inspect::tui::keymap::Keymap;

use crate::support::screen::{Inspector, demo};
use crate::support::{english, french};
use mcp_inspect::tui::{Key, key_table};

fn changes(action: &str, keys: &str) -> BTreeMap<String, String> {
    BTreeMap::from([(action.to_owned(), keys.to_owned())])
}

#[test]
fn every_action_has_one_name_and_its_texts() {
    let mut names = HashSet::new();
    for (group, binding) in key_table()
        .groups
        .into_iter()
        .flat_map(|group| group.bindings.iter().map(move |it| (group, it)))
    {
        assert!(
            names.insert(binding.name),
            "{} is bound twice",
            binding.name
        );
        let short =
            (binding.in_footer && binding.name != "language").then(|| binding.short_description());
        for message in [group.heading(), binding.description()]
            .iter()
            .chain(&short)
        {
            assert!(
                french().try_say(message).is_some(),
                "{} is missing",
                message.id
            );
        }
    }
}

#[test]
fn a_rebound_key_acts_and_shows_in_the_footer() {
    let mut inspector = Inspector::start(Some(Source::Live(demo())), |start, _| {
        start.settings.keys = changes("tools-sort", "ctrl+o")
    });
    inspector
        .settle()
        .shows("Ctrl+O sort")
        .press("s")
        .shows("as served")
        .press("ctrl+o")
        .shows("by cost");
}

#[test]
fn a_wrong_binding_says_what_to_write() {
    let problem = |action, keys| {
        english().say(&Keymap::new(key_table(), &changes(action, keys)).unwrap_err())
    };
    assert!(problem("qiut", "x").contains("The nearest one is “quit”"));
    assert!(problem("quit", "hyper+x").contains("“hyper+x” is not a key"));
    assert!(problem("tools-sort", "q").contains("tools-sort and quit have the same key"));
}

#[test]
fn alt_gr_types_its_character() {
    let alt_gr = KeyEvent::new(
        KeyCode::Char('{'),
        KeyModifiers::CONTROL | KeyModifiers::ALT,
    );
    assert_eq!(Key::from(alt_gr), Key::parse("{").unwrap());
}

#[test]
fn the_generated_page_of_keys_is_current() {
    const START: &str = "<!-- Generated from the key table; `docs/update` rewrites it. -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let (locale, page) = (english(), std::fs::read_to_string(path).unwrap());
    let mut expected = format!("{}{START}", page.split_once(START).unwrap().0);
    for group in key_table().groups {
        write!(
            expected,
            "\n## {}\n\n| Keys | Action | Name |\n|---|---|---|\n",
            locale.say(&group.heading())
        )
        .unwrap();
        for binding in group.bindings {
            let keys: Vec<_> = binding
                .keys
                .split_whitespace()
                .map(|key| format!("`{key}`"))
                .collect();
            let action = locale.say(&binding.description());
            writeln!(
                expected,
                "| {} | {action} | `{}` |",
                keys.join(" ").replace('|', "\\|"),
                binding.name
            )
            .unwrap();
        }
    }
    crate::support::assert_generated("docs/keys.md", &expected);
}
