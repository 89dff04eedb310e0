use mcp_inspect::system::config::Source;
use mcp_inspect::tui::Start;
use mcp_inspect::tui::theme::{ColourDepth, Themes};
use ratatui::style::{Color, Modifier};

use crate::support::binary::Sandbox;
use crate::support::english;
use crate::support::screen::{Inspector, demo};

fn started(adjust: impl FnOnce(&mut Start)) -> Inspector {
    let mut inspector = Inspector::start(Some(Source::Live(demo())), |start, _| adjust(start));
    inspector.settle();
    inspector
}

/// WCAG's relative luminance.
fn luminance(colour: Option<Color>) -> Option<f64> {
    let Color::Rgb(red, green, blue) = colour? else {
        return None;
    };
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        low @ ..0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    Some(0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue))
}

#[test]
fn every_ink_stands_out_from_every_paper() {
    let themes = Themes::load(None).unwrap();
    for theme in themes.iter().filter(|theme| theme.name != "terminal") {
        let least = if theme.name == "high-contrast" {
            6.0
        } else {
            4.5
        };
        let inks = [
            theme.text,
            theme.dim,
            theme.accent,
            theme.error,
            theme.warning,
            theme.convention,
            theme.good,
            theme.unjudged,
            theme.code,
            theme.json_key,
            theme.json_string,
            theme.json_number,
            theme.json_literal,
        ];
        for (ink, paper) in inks
            .iter()
            .flat_map(|ink| [theme.base, theme.surface, theme.selected].map(|paper| (ink, paper)))
        {
            let (one, other) = (
                luminance(ink.fg).unwrap() + 0.05,
                luminance(paper.bg).unwrap() + 0.05,
            );
            let contrast = one.max(other) / one.min(other);
            assert!(
                contrast >= least,
                "{}: {:?} on {:?} is {contrast:.1}",
                theme.name,
                ink.fg,
                paper.bg
            );
        }
    }
}

#[test]
fn a_users_theme_is_a_patch() {
    let sandbox = Sandbox::new();
    let load = |text: &str| Themes::load(sandbox.write("themes/mine.toml", text).parent());
    let themes = load("base = 'light'\naccent = '#010203'").unwrap();
    let mine = themes
        .choose(Some("mine"), ColourDepth::True, false)
        .unwrap();
    assert_eq!(
        (mine.accent.fg, mine.base.bg),
        (Some(Color::Rgb(1, 2, 3)), Some(Color::Rgb(255, 255, 255)))
    );

    let problem = |text| english().say(&load(text).unwrap_err());
    assert!(
        problem("\nacent = 'red'")
            .contains("mine.toml:2: unknown key “acent”. The nearest valid key is “accent”")
    );
    assert!(problem("accent = 'reddish'").contains("Write a colour as"));
}

#[test]
fn the_theme_switches_live() {
    let mut inspector = started(|_| {});
    let before = inspector.buffer()[(0, 5)].bg;
    inspector.press("T").shows("Theme: high-contrast");
    assert_ne!(inspector.buffer()[(0, 5)].bg, before);
}

#[test]
fn without_colour_the_selection_still_shows() {
    let inspector = started(|start| start.depth = ColourDepth::None);
    let buffer = inspector.buffer();
    assert!(
        buffer
            .content
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
    assert!(
        buffer[inspector.find("▸")]
            .modifier
            .contains(Modifier::REVERSED)
    );
}

#[test]
fn a_poorer_terminal_is_sent_only_colours_that_it_has() {
    for depth in [ColourDepth::Sixteen, ColourDepth::Indexed] {
        let buffer =
            started(|start| (start.depth, start.settings.theme) = (depth, Some("dark".into())))
                .buffer();
        let is_allowed = |colour| match colour {
            Color::Rgb(..) => false,
            Color::Indexed(_) => depth == ColourDepth::Indexed,
            _ => true,
        };
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| is_allowed(cell.fg) && is_allowed(cell.bg))
        );
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| cell.symbol() == " " || cell.fg != cell.bg)
        );
    }
}

#[test]
fn ascii_mode_leaves_no_symbol_outside_ascii() {
    let mut inspector = started(|start| start.settings.ascii = true);
    for keys in [
        "1",
        "v",
        "esc enter",
        "esc 2",
        "3",
        "4",
        "5",
        "6",
        "7",
        "8",
        "P",
        "?",
    ] {
        let screen = inspector.press(keys).text();
        assert!(
            screen
                .chars()
                .all(|letter| letter.is_ascii() || letter.is_alphabetic()),
            "{screen}"
        );
    }
}
