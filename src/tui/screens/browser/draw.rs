use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::item::Item;
use super::{
    BrowserFocus, OpenedItem, collection, collection_mut, keys, listings, move_selection, open,
    select, subscriptions,
};
use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::inspection::Status;
use crate::protocol::catalog;
use crate::tui::widgets::canvas::{below, cells, row};
use crate::tui::widgets::{Panel, ScrollingList, Side, form, spans};
use crate::tui::{Canvas, Motion, Screen, State};
use crate::{msg, t};

/// More text than any pane shows. The raw definition has the rest.
const LONGEST_DESCRIPTION: usize = 8 << 10;
const BORDERS: usize = 2;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let collection = collection(state);
    let in_list = matches!(collection.focus, BrowserFocus::List | BrowserFocus::Filter);
    let title = match state.screens.shown {
        Screen::Prompts => t!(
            state.locale,
            "browser-prompts",
            count = collection.items.len()
        ),
        _ => t!(
            state.locale,
            "browser-resources",
            count = collection.items.len()
        ),
    };
    let panel = Panel::new(title).focused(in_list);
    let is_filtered =
        collection.focus == BrowserFocus::Filter || !collection.filter.text().is_empty();
    if collection.items.is_empty() && !is_filtered {
        let inside = canvas.panel(area, panel);
        return canvas.empty(inside, &state.locale.say(&why_empty(state)));
    }
    let side = if in_list { Side::Left } else { Side::Right };
    let [left, right] = canvas.split(state, area, (area.width * 3 / 8).min(52), side);
    let mut inside = canvas.panel(left, panel);
    canvas.on_wheel(left, move_selection);
    if is_filtered {
        canvas.line(inside, Line::styled("/", state.theme.accent));
        let field = Rect {
            x: inside.x + 2,
            width: inside.width.saturating_sub(2),
            ..row(inside, 0)
        };
        canvas.text_input(
            field,
            &collection.filter,
            "",
            collection.focus == BrowserFocus::Filter,
        );
        inside = below(inside, 1);
    }
    if let Some(problem) = problem(state) {
        let lead = vec![Span::styled("▲ ", state.theme.warning)];
        let text = state.locale.say(&problem);
        let mut lines = spans::hanging(lead, &text, state.theme.warning, inside.width.into());
        lines.truncate(usize::from(inside.height) / 2);
        canvas.lines(inside, lines.clone());
        inside = below(inside, lines.len());
    }
    let list = ScrollingList {
        cursor: &collection.cursor,
        rows: collection.items.len(),
        select,
    };
    canvas.list(inside, list, |index| {
        item_row(state, &collection.items[index], inside.width.into())
    });
    match collection.selected() {
        Some(item) => details(state, canvas, right, item),
        None => {
            let inside = canvas.panel(right, Panel::default());
            canvas.empty(
                inside,
                &t!(
                    state.locale,
                    "browser-no-match",
                    key = state.key_for("back")
                ),
            );
        }
    }
}

fn problem(state: &State) -> Option<Message> {
    let listings = listings(&state.inspection.catalog, state.screens.shown).into_iter();
    // A server with resources and no templates often does not know that method.
    let mut offered = listings.filter(|(list, listing)| {
        *list != catalog::List::Templates || !listing.end.is_unknown_method()
    });
    offered.find_map(|(list, listing)| listing.end.problem(list))
}

fn why_empty(state: &State) -> Message {
    let key = state.key_for("show-tools");
    let is_listed = state
        .inspection
        .listed
        .is_some_and(|listed| listed.is_whole);
    match (problem(state), &state.inspection.status) {
        (Some(problem), _) => problem,
        (None, Status::Connecting | Status::Connected) if !is_listed => msg!("viewer-waiting"),
        (None, Status::Idle | Status::Down(_)) if !is_listed => {
            msg!("connection-gone", key = state.key_for("reload"))
        }
        _ if state.screens.shown == Screen::Prompts => msg!("browser-no-prompts", key = key),
        _ => msg!("browser-no-resources", key = key),
    }
}

fn item_row(state: &State, item: &Item, columns: usize) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let name = match item.name() {
        Some(name) => Span::styled(visible(name).into_owned(), theme.text),
        None => Span::styled(t!(locale, "browser-unnamed"), theme.dim),
    };
    let updates = item
        .key()
        .and_then(|key| state.screens.browser.subscriptions.updates(key));
    let mark = match (item.list, updates) {
        _ if item.key().is_none() => Span::styled("✗", theme.error),
        (catalog::List::Templates, _) => Span::styled(t!(locale, "browser-template"), theme.dim),
        (catalog::List::Resources, Some(0)) => Span::styled("●", theme.good),
        (catalog::List::Resources, Some(count)) => {
            Span::styled(format!("● {}", locale.number(count)), theme.good)
        }
        _ => Span::default(),
    };
    spans::justify(name.into(), mark.into(), columns)
}

fn details(state: &State, canvas: &mut Canvas, area: Rect, item: &Item) {
    let (collection, columns) = (collection(state), usize::from(area.width.saturating_sub(4)));
    let height = usize::from(area.height);
    if let (Some(reading), true) = (
        collection.shown(),
        state.zoomed && collection.focus == BrowserFocus::Reply,
    ) {
        return reply(state, canvas, area, reading);
    }
    let mut lines = about(state, item, columns);
    let form_rows = collection
        .editor()
        .map_or(0, |editor| form::height(editor, state, columns) + 1);
    let most = match (collection.shown(), collection.focus) {
        (None, _) => height,
        (Some(_), BrowserFocus::Form) => height * 2 / 3,
        (Some(_), _) => height * 2 / 5,
    };
    let wanted = if collection.shown().is_some() {
        lines.len() + form_rows + BORDERS
    } else {
        height
    };
    let top = Rect {
        height: cells(wanted.min(most)),
        ..area
    };

    let name = || visible(item.name().unwrap_or_default()).into_owned();
    let title = state.title_of(item.subject()).unwrap_or_else(name);
    let size = item.entry["size"]
        .as_u64()
        .and_then(|size| size.try_into().ok());
    let facts = item
        .text("mimeType")
        .map(Message::verbatim)
        .into_iter()
        .chain(size.map(Message::size));
    let panel = Panel::new(title).aside(state.locale.number(facts.collect::<Vec<_>>()));
    let inside = canvas.panel(top, panel.focused(collection.focus == BrowserFocus::Form));
    let room = usize::from(inside.height);
    let room = room - form_rows.min(room * 2 / 3);
    if lines.len() > room {
        lines.truncate(room);
        lines
            .iter_mut()
            .next_back()
            .into_iter()
            .for_each(|line| line.push_span(" …"));
    }
    let rest = below(inside, lines.len() + usize::from(!lines.is_empty()));
    canvas.lines(inside, lines);
    match collection.shown() {
        Some(reading) => reply(state, canvas, below(area, top.height.into()), reading),
        None if collection.editor().is_none() && item.key().is_some() => {
            canvas.empty(
                rest,
                &t!(
                    state.locale,
                    "browser-not-read",
                    key = state.key_for("browser-read")
                ),
            );
        }
        None => {}
    }
    if let Some(editor) = collection.editor() {
        canvas.form(
            rest,
            area,
            state,
            editor,
            collection.focus == BrowserFocus::Form,
        );
        if collection.focus != BrowserFocus::Form {
            canvas.on_press(inside, open);
        }
    }
}

/// The lines that describe an item: its address, then its description.
fn about(state: &State, item: &Item, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let mut lines = match item.key() {
        None => {
            let fault = t!(locale, "browser-malformed", member = item.key_member());
            spans::paragraph(&fault, theme.error, columns)
        }
        Some(_) if item.list == catalog::List::Prompts => Vec::new(),
        Some(key) => spans::paragraph(&visible(key), theme.code, columns),
    };
    let arguments = collection(state)
        .editor()
        .and_then(|editor| editor.shown_arguments());
    let typed = arguments.filter(|it| it.as_object().is_some_and(|members| !members.is_empty()));
    if let Some(uri) = typed.and_then(|arguments| item.uri(&arguments)) {
        let lead = vec![Span::styled("→ ", theme.accent)];
        lines = spans::hanging(lead, &visible(&uri), theme.code, columns);
    }
    if let Some(description) = state.translator(locale).description(item.subject()) {
        lines.extend(state.prose(&description, locale, LONGEST_DESCRIPTION, columns));
    }
    lines
}

fn reply(state: &State, canvas: &mut Canvas, area: Rect, reading: &OpenedItem) {
    let (locale, focused) = (
        &state.locale,
        collection(state).focus == BrowserFocus::Reply,
    );
    let updates = subscriptions::selected_uri(state)
        .and_then(|it| state.screens.browser.subscriptions.updates(it));
    let title = match (state.screens.shown, updates) {
        (Screen::Prompts, _) => t!(locale, "browser-messages"),
        (_, None) => t!(locale, "browser-contents"),
        (_, Some(count)) => t!(locale, "browser-contents-followed", count = count),
    };
    let measure = reading.viewer.measure().map(|measure| locale.say(&measure));
    let inside = canvas.panel(
        area,
        Panel::new(title)
            .aside(measure.unwrap_or_default())
            .focused(focused),
    );
    canvas.on_press(inside, keys::show_reply);
    canvas.on_wheel(area, scroll_reply);
    canvas.viewer(inside, state, &reading.viewer, focused);
}

fn scroll_reply(state: &mut State, motion: Motion) {
    let locale = state.locale.clone();
    if let Some(reading) = &mut collection_mut(state).reading {
        reading.viewer.moved(&locale, motion);
    }
}
