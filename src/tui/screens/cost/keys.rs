use super::provider;
use super::rows::{self, CostRow};
use super::work::{self, CostEffect};
use crate::judge::cost::Tokenizer;
use crate::msg;
use crate::tui::State;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Side;

pub static KEYS: KeyGroup = KeyGroup {
    name: "cost",
    bindings: &[
        bind("cost-tick", "space", rows::toggle_selected)
            .when(can_tick)
            .footer(),
        bind("cost-diff", "d", toggle_diff).when(can_slim).footer(),
        bind("cost-export", "w", export).when(can_slim).footer(),
        bind("cost-tokenizer", "t", next_tokenizer).footer(),
        bind("cost-provider", "m", provider::ask).footer(),
        bind("cost-tick-all", "a", rows::toggle_all),
        bind("cost-open", "enter", open).when(is_on_a_tool),
        bind("cost-deeper", "+ =", |state| fold(state, 1))
            .when(is_on_a_tool)
            .footer(),
        bind("cost-shallower", "-", |state| fold(state, -1)).when(is_on_a_tool),
        bind("cost-window", "W", ask_window),
        bind("cost-detail", "right l", |state| {
            state.screens.cost.focus = Side::Right
        }),
        bind("cost-list", "left h", |state| {
            state.screens.cost.focus = Side::Left
        }),
    ],
};

fn is_on_a_tool(state: &State) -> bool {
    matches!(state.screens.cost.selected(), Some(CostRow::Tool(_)))
}

fn can_tick(state: &State) -> bool {
    matches!(
        state.screens.cost.selected(),
        Some(CostRow::Tool(_) | CostRow::Saving(_))
    )
}

fn can_slim(state: &State) -> bool {
    work::study(state).is_some_and(|study| !study.savings.is_empty())
}

/// Shows or hides the diff. On a saving, it ticks the saving and shows the diff of the tool that it helps most.
fn toggle_diff(state: &mut State) {
    let savings = work::study(state)
        .into_iter()
        .flat_map(|study| &study.savings);
    let mut selected =
        savings.filter(|it| state.screens.cost.selected() == Some(CostRow::Saving(it.cut)));
    let helped = selected.find_map(|it| Some((it.cut, it.by_tool.first()?.0)));
    let mut row = state.screens.cost.cursor.selected;
    if let Some((cut, tool)) = helped {
        if !state.screens.cost.cuts.contains(&cut) {
            rows::toggle_selected(state);
        }
        row = state
            .screens
            .cost
            .rows
            .iter()
            .position(|it| *it == CostRow::Tool(tool))
            .unwrap_or(row);
    }
    state.screens.cost.shows_diff = helped.is_some() || !state.screens.cost.shows_diff;
    rows::select(state, row);
}

fn export(state: &mut State) {
    match work::slim(state) {
        Some(slim) => state.request(CostEffect::Export(slim.catalog.clone().into())),
        None => state.tell(msg!("cost-counting")),
    }
}

fn next_tokenizer(state: &mut State) {
    let mut after = Tokenizer::ALL
        .into_iter()
        .skip_while(|it| *it != state.inspection.evidence.tokenizer);
    let next = after.nth(1).unwrap_or(Tokenizer::ALL[0]);
    (
        state.inspection.evidence.tokenizer,
        state.settings.tokenizer,
    ) = (next, next);
    state.inspection.analyse();
}

fn open(state: &mut State) {
    if let Some(CostRow::Tool(index)) = state.screens.cost.selected() {
        state.show_tool(index, None);
    }
}

fn fold(state: &mut State, by: isize) {
    let deepest = work::outline(state).map_or(1, |(_, outline)| outline.deepest());
    let depth = state
        .screens
        .cost
        .depth
        .min(deepest)
        .saturating_add_signed(by);
    state.screens.cost.depth = depth.clamp(1, deepest.max(state.screens.cost.depth));
}

fn ask_window(state: &mut State) {
    let present = state.settings.context_window.to_string();
    let (title, text) = (msg!("cost-window-title"), msg!("cost-window-text"));
    state.ask_text(title, text, &present, |state, typed| {
        match token_count(&typed) {
            Some(tokens) => state.settings.context_window = tokens,
            None => state.warn(msg!("cost-window-refused", typed = typed)),
        }
    });
}

/// `128000`, `128,000`, `128 000`, `128k` or `1M`.
fn token_count(typed: &str) -> Option<usize> {
    let typed = typed.trim().to_lowercase();
    let scaled = |suffix, scale| Some((typed.strip_suffix(suffix)?.trim(), scale));
    let (number, scale) = scaled('k', 1_000)
        .or(scaled('m', 1_000_000))
        .unwrap_or((&typed, 1));
    let groups: Vec<_> = number
        .split([',', ' ', '_', '\u{a0}', '\u{202f}'])
        .collect();
    // `1,5` is refused: in French, a comma before anything but three digits is a decimal point.
    let is_grouped = groups.iter().skip(1).all(|group| group.len() == 3);
    let count = groups.concat().parse::<usize>().ok()?.checked_mul(scale)?;
    (is_grouped && count > 0).then_some(count)
}
