//! The commands and addresses of a set-up, shown whole before any is started.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::starting;
use crate::base::text::{pad, visible, width};
use crate::system::config::clients::ConfigEntry;
use crate::t;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "setup-consent",
    bindings: &[bind("setup-start", "enter y o", starting::start_all).footer()],
};

const WIDEST_NAME: usize = 20;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (declared, theme, locale) = (&state.setup.declared, &state.theme, &state.locale);
    let title = t!(
        locale,
        "setup-consent-title",
        count = declared.members.len()
    );
    let inside = canvas.panel(area, Panel::new(title).focused(true));
    let columns = usize::from(inside.width);
    let introduction = t!(
        locale,
        "setup-consent",
        start = state.key_for("setup-start"),
        back = state.key_for("back")
    );
    let mut introduction = spans::paragraph(&introduction, theme.text, columns);
    if state.picker.confines {
        let confined = t!(locale, "setup-consent-confined");
        introduction.extend(spans::paragraph(&confined, theme.accent, columns));
        if let Some(others) = declared.beyond_a_sandbox() {
            let others = format!("▲ {}", locale.say(&others));
            introduction.extend(spans::paragraph(&others, theme.warning, columns));
        }
    }
    let rest = below(inside, introduction.len() + 1);
    canvas.lines(inside, introduction);

    let names = declared.members.iter().map(|it| width(&visible(&it.name)));
    let names = names.max().unwrap_or(0).min(WIDEST_NAME);
    let mut lines = Vec::new();
    for entries in declared.members.chunk_by(|one, next| one.file == next.file) {
        let file = entries[0].file.short_path.to_string_lossy();
        lines.extend(spans::paragraph(&visible(&file), theme.heading, columns));
        lines.extend(
            entries
                .iter()
                .flat_map(|entry| entry_lines(state, entry, names, columns)),
        );
    }
    if !declared.disabled.is_empty() {
        let servers: Vec<_> = declared.disabled.iter().map(|it| &it.name).collect();
        lines.push(Line::default());
        lines.extend(spans::paragraph(
            &t!(locale, "setup-disabled", servers = servers),
            theme.dim,
            columns,
        ));
    }
    canvas.scrolled(rest, &lines, &state.setup.consent);
}

fn entry_lines(
    state: &State,
    entry: &ConfigEntry,
    names: usize,
    columns: usize,
) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let lead = |name: &str| {
        vec![Span::styled(
            format!("  {}  ", pad(name, names)),
            theme.strong,
        )]
    };
    let name = lead(&visible(&entry.name));
    let definition = match &entry.definition {
        Ok(definition) => definition,
        Err(problem) => {
            return spans::hanging(
                name,
                &format!("✗ {}", locale.say(problem)),
                theme.error,
                columns,
            );
        }
    };
    let mut lines = spans::hanging(name, &visible(&definition.label()), theme.code, columns);
    // Variables and folders are shown too, since they can change what a command runs.
    let settings: Vec<_> = definition.setting_names().collect();
    let remarks = [
        (!settings.is_empty()).then(|| t!(locale, "picker-sets", names = settings)),
        entry
            .env_file()
            .map(|path| t!(locale, "picker-reads", path = path)),
        definition
            .cwd()
            .map(|path| t!(locale, "picker-runs-in", path = path)),
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    if !remarks.is_empty() {
        lines.extend(spans::hanging(
            lead(""),
            &remarks.join(" · "),
            theme.dim,
            columns,
        ));
    }
    lines
}
