//! A call's arguments, one on each line, with what breaks the schema marked at its field.

use ratatui::text::{Line, Span};
use serde_json::Value;

use crate::base::text::{fit, visible};
use crate::protocol::schema::{Violation, pointer};
use crate::system::history::Call;
use crate::t;
use crate::tui::State;
use crate::tui::widgets::spans;

/// The faulty fields come first, since the pane may have no room for the others.
pub fn lines(state: &State, call: &Call, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut lines = Vec::new();
    for same in (call.violations).chunk_by(|one, next| one.pointer == next.pointer) {
        let at = &same[0].pointer;
        let name = match at.strip_prefix('/') {
            Some(path) => visible(path).into_owned(),
            None => t!(locale, "following-all-arguments"),
        };
        let mut field = vec![Span::styled(format!("✗ {name}"), theme.error.bold())];
        let value = call.arguments.pointer(at).filter(|_| !at.is_empty());
        field.extend(value.map(|it| Span::styled(format!("  {}", shown(it, columns)), theme.code)));
        lines.push(Line::from(field));
        for Violation { message, .. } in same {
            let indent = vec![Span::raw("  ")];
            lines.extend(spans::hanging(
                indent,
                &locale.say(message),
                theme.error,
                columns,
            ));
        }
    }
    for (name, value) in call.arguments.as_object().into_iter().flatten() {
        let at = pointer::join("", name);
        if call.violations.iter().all(|it| it.pointer != at) {
            let name = Span::styled(format!("  {}  ", visible(name)), theme.dim);
            let value = Span::styled(shown(value, columns), theme.code);
            lines.push(Line::from(vec![name, value]));
        }
    }
    lines
}

fn shown(value: &Value, columns: usize) -> String {
    visible(&fit(&value.to_string(), columns)).into_owned()
}
