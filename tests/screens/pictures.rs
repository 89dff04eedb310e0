//! The READMEs' moving pictures are the real screen on the real demo, written cell by cell as SVG.

use std::fmt::Write;

use mcp_inspect::judge::views::RealClient;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Modifier;

use crate::support::assert_generated;
use crate::support::screen::{Inspector, demo};

const WIDTH: usize = 9;
const HEIGHT: usize = 20;
const SECONDS_A_SCENE: usize = 4;
/// The keys that lead to each scene: a tool's page, Codex's view of it, the clients, the rules, the first slide.
const SCENES: [&str; 5] = ["down", "C C", "C C C C 9 left left left down", "2", "P"];

#[test]
fn the_generated_pictures_are_current() {
    for language in ["en", "fr"] {
        let mut inspector = Inspector::on(demo());
        inspector.size = (104, 28);
        inspector.press(if language == "fr" { "L 9" } else { "9" });
        inspector.wait_until(|it| it.state.known_views().count() == RealClient::ALL.len());
        inspector.press("1");
        let scenes = SCENES.map(|keys| inspector.press(keys).buffer());
        assert_generated(&format!("docs/images/tour.{language}.svg"), &film(&scenes));
    }
}

/// Each scene in turn, for ever. Where nothing may move, the first one stays.
fn film(scenes: &[Buffer]) -> String {
    let area = scenes[0].area;
    let (width, height) = (
        usize::from(area.width) * WIDTH,
        usize::from(area.height) * HEIGHT,
    );
    let (length, share) = (scenes.len() * SECONDS_A_SCENE, 100 / scenes.len());
    let mut film = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-size="15"
 font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace">
<style>
.later {{ visibility: hidden }}
@keyframes turn {{ 0% {{ visibility: visible }} {share}%, to {{ visibility: hidden }} }}
@media (prefers-reduced-motion: no-preference) {{ .later {{ animation: turn {length}s step-end infinite }} }}
</style>
"#
    );
    film += &scene(&scenes[0]);
    for (index, buffer) in scenes.iter().enumerate().skip(1) {
        let (delay, drawn) = (index * SECONDS_A_SCENE, scene(buffer));
        writeln!(
            film,
            r#"<g class="later" style="animation-delay: {delay}s">{drawn}</g>"#
        )
        .unwrap();
    }
    film + "</svg>\n"
}

/// Fonts disagree on how lines join, so these are strokes: a path within the cell, and its width.
fn stroke(symbol: &str) -> Option<(&'static str, u8)> {
    Some(match symbol {
        "─" => ("m0 10h9", 1),
        "│" => ("m4.5 0v20", 1),
        "╭" => ("m4.5 20v-6q0-4 4.5-4", 1),
        "╮" => ("m4.5 20v-6q0-4-4.5-4", 1),
        "╰" => ("m4.5 0v6q0 4 4.5 4", 1),
        "╯" => ("m4.5 0v6q0 4-4.5 4", 1),
        "├" => ("m4.5 0v20m0-10h4.5", 1),
        "━" => ("m0 10h9", 4),
        "╸" => ("m0 10h4.5", 4),
        "┃" => ("m4.5 0v20", 3),
        "█" => ("m0 10h9", 20),
        "▀" => ("m0 5h9", 10),
        "▄" => ("m0 15h9", 10),
        _ => return None,
    })
}

fn scene(buffer: &Buffer) -> String {
    let columns = usize::from(buffer.area.width);
    let (mut papers, mut inks) = (String::new(), String::new());
    for (row, cells) in buffer.content.chunks(columns).enumerate() {
        let (y, mut x) = (row * HEIGHT, 0);
        for run in cells.chunk_by(|one, next| one.bg == next.bg) {
            let (length, paper) = (run.len() * WIDTH, run[0].bg);
            writeln!(
                papers,
                r#"<path d="M{x} {y}h{length}v{HEIGHT}H{x}" fill="{paper}"/>"#
            )
            .unwrap();
            x += length;
        }
        let look = |cell: &Cell| {
            (
                cell.fg,
                cell.modifier,
                stroke(cell.symbol()).map(|(_, weight)| weight),
            )
        };
        let placed: Vec<_> = (0..)
            .step_by(WIDTH)
            .zip(cells)
            .filter(|(_, cell)| !cell.symbol().trim().is_empty())
            .collect();
        // A run ends with its word, since some viewers place only a text's first letter.
        let goes_on = |(x, one): &(usize, &Cell), (next_x, next): &(usize, &Cell)| {
            look(one) == look(next) && x + WIDTH == *next_x
        };
        for run in placed.chunk_by(goes_on) {
            writeln!(inks, "{}", ink(run, y)).unwrap();
        }
    }
    format!("<g shape-rendering=\"crispEdges\">\n{papers}</g>\n{inks}")
}

fn ink(run: &[(usize, &Cell)], y: usize) -> String {
    let first = run[0].1;
    if let Some((_, weight)) = stroke(first.symbol()) {
        let piece =
            |(x, cell): &(usize, &Cell)| Some(format!("M{x} {y}{}", stroke(cell.symbol())?.0));
        let path: String = run.iter().filter_map(piece).collect();
        return format!(
            r#"<path d="{path}" fill="none" stroke="{}" stroke-width="{weight}"/>"#,
            first.fg
        );
    }
    let places: Vec<_> = run.iter().map(|(x, _)| x.to_string()).collect();
    let text: String = run.iter().map(|(_, cell)| cell.symbol()).collect();
    let weight = if first.modifier.contains(Modifier::BOLD) {
        "bold"
    } else {
        "normal"
    };
    let (places, text) = (
        places.join(" "),
        text.replace('&', "&amp;").replace('<', "&lt;"),
    );
    format!(
        r#"<text x="{places}" y="{}" fill="{}" font-weight="{weight}">{text}</text>"#,
        y + 15,
        first.fg
    )
}
