//! No key, click or size of terminal may panic the screen.

use std::time::Duration;

use crossterm::event::{MouseButton, MouseEventKind};
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::keymap::active_bindings;
use mcp_inspect::tui::{self, Effect, Event, Input, Key, Screen};
use proptest::prelude::*;

use crate::support::mock::{Fault, Mock};
use crate::support::screen::{Inspector, demo};
use crate::support::seeded;

const SIZES: [(u16, u16); 9] = [
    (80, 24),
    (80, 24),
    (200, 50),
    (57, 12),
    (40, 10),
    (20, 5),
    (3, 30),
    (90, 3),
    (1, 1),
];
const TEXTS: [&str; 6] = ["é", "雪", "1", "{\"a\": [", "👩\u{200d}💻\n\u{1b}[2J", "-"];

/// Effects that would reach outside the test, such as saving a file or starting an editor, are not
/// executed: only the connection's and the calls' are.
fn step(inspector: &mut Inspector, event: Event) {
    inspector.buffer();
    for effect in tui::update(&mut inspector.state, event) {
        if matches!(effect, Effect::Inspection(_) | Effect::Call(_)) {
            inspector.execute(effect);
        }
    }
    // The picker could start whatever was typed into it.
    if inspector.state.screens.shown == Screen::Picker {
        inspector.buffer();
        inspector.state.screens.shown = Screen::Tools;
    }
    inspector.take_news(Duration::ZERO);
}

fn play(target: Target, moves: Vec<(u8, usize)>) {
    let mut inspector = Inspector::start(Some(Source::Live(target)), |start, _| start.home = None);
    inspector.settle();
    for (kind, pick) in moves {
        let place = ((pick % 83) as u16, (pick / 83 % 25) as u16);
        match kind {
            0 => inspector.size = SIZES[pick % SIZES.len()],
            1 => step(
                &mut inspector,
                Event::Input(Input::Paste(TEXTS[pick % TEXTS.len()].into())),
            ),
            2 => step(
                &mut inspector,
                Inspector::mouse_event(MouseEventKind::Down(MouseButton::Left), place),
            ),
            3 => step(
                &mut inspector,
                Inspector::mouse_event(MouseEventKind::ScrollDown, place),
            ),
            _ => {
                let bindings = active_bindings(&inspector.state);
                let keys: Vec<Key> = bindings
                    .filter_map(|(_, keys)| keys.first().copied())
                    .collect();
                // The pane's own keys come first, and are the ones worth pressing most.
                let among = if kind < 10 {
                    keys.len().min(14)
                } else {
                    keys.len()
                };
                step(&mut inspector, Event::Input(Input::Key(keys[pick % among])));
            }
        }
    }
    inspector.size = (80, 24);
    assert!(
        !inspector
            .text()
            .contains(|letter: char| letter.is_control() && letter != '\n')
    );
}

fn moves() -> impl Strategy<Value = Vec<(u8, usize)>> {
    prop::collection::vec((0..14u8, 0..100_000usize), 250).no_shrink()
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn on_the_demo(moves in moves()) {
        play(demo(), moves);
    }

    #[test]
    fn on_a_broken_server(moves in moves()) {
        let mock = Mock::new().tool("echo").fault(Fault::BadTools).fault(Fault::Escapes).fault(Fault::ExitOnCall);
        play(Target::command(mock.command()), moves);
    }
}
