//! The right pane: the selected tool's page, laid out once and scrolled.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use ratatui::layout::Rect;

use super::page::{self, Audience, ToolPage};
use crate::judge::analysis::Analysis;
use crate::judge::cost::Movement;
use crate::judge::counted_view::CountedView;
use crate::protocol::catalog::translation::OwnTranslations;
use crate::t;
use crate::tui::features::tap;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Panel, Scroll, Side};
use crate::tui::{Canvas, State};

#[derive(Default)]
pub struct ToolDetailModel {
    pub scroll: Scroll,
    /// A place to scroll to, whose line is known only once the page is laid out.
    wanted: Cell<Option<String>>,
    laid_out: RefCell<Option<(Inputs, ToolPage)>>,
}

/// All that a page depends on.
#[derive(PartialEq)]
struct Inputs {
    tool: (usize, u64),
    columns: u16,
    language: String,
    theme: String,
    has_costs: bool,
    seen: Option<ByAddress<CountedView>>,
    analysis: Option<ByAddress<Analysis>>,
    own_translations: ByAddress<OwnTranslations>,
}

/// Compares a value by its address. Holding the `Arc` keeps that address from being reused.
struct ByAddress<T>(Arc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl ToolDetailModel {
    pub fn at(pointer: Option<&str>) -> Self {
        Self {
            wanted: pointer.map(str::to_owned).into(),
            ..Self::default()
        }
    }
}

impl std::fmt::Debug for ToolDetailModel {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.scroll.fmt(formatter)
    }
}

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.screens.tools.detail, &state.locale);
    let Some(index) = state.selected_tool().filter(|_| !area.is_empty()) else {
        canvas.panel(area, Panel::default());
        return;
    };
    let served = state.inspection.costs.as_ref();
    let cost = state.shown_costs().zip(served).map(|(shown, served)| {
        let (before, after) = (served.tool(index), shown.tool(index));
        match state.client {
            Some(_) => locale.say(&Movement { before, after }.message()),
            None => t!(locale, "unit-tokens", count = after),
        }
    });
    let panel = Panel::new(page::name(state, index)).aside(cost.unwrap_or_default());
    let inside = canvas.panel(
        area,
        panel.focused(state.screens.tools.focus == Side::Right),
    );
    canvas.on_wheel(area, |state, motion| {
        state.screens.tools.detail.scroll.moved(motion)
    });
    canvas.on_press(inside, |state| state.screens.tools.focus = Side::Right);

    let tool = &state.inspection.catalog.tools.entries[index];
    let usage = tap::usage_line(state, tool, inside.width.into());
    let (above, inside) = (inside, below(inside, usage.len()));
    canvas.lines(above, usage);

    let inputs = Inputs {
        tool: (
            index,
            state.inspection.catalog.tools.entries[index].fingerprint(),
        ),
        columns: inside.width,
        language: locale.tag().to_owned(),
        theme: state.theme.name.clone(),
        has_costs: state.shown_costs().is_some(),
        seen: state.seen().cloned().map(ByAddress),
        analysis: state.inspection.analysis.clone().map(ByAddress),
        own_translations: ByAddress(Arc::clone(&state.inspection.own_translations)),
    };
    let mut laid_out = model.laid_out.borrow_mut();
    laid_out.take_if(|(old, _)| *old != inputs);
    let (_, page) = laid_out.get_or_insert_with(|| {
        (
            inputs,
            ToolPage::of(state, locale, index, inside.width.into(), Audience::Author),
        )
    });
    if let Some(line) = model
        .wanted
        .take()
        .and_then(|pointer| page.line_of(&pointer))
    {
        model
            .scroll
            .go_to(line.saturating_sub(usize::from(inside.height) / 2));
    }
    canvas.scrolled(inside, &page.lines, &model.scroll);
}
