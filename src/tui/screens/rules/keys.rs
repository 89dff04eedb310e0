use super::overlay::{self, Overlay};
use super::{amend, browser, browser_mut, matrix, place, refresh};
use crate::judge::rules::settings::Attested;
use crate::judge::rules::{Level, RuleState};
use crate::tui::features::evidence;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Side;
use crate::tui::{Motion, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[
    &RULE, &SCREEN, &FILTERS, &EVIDENCE, &MATRIX, &OVERLAY, &SEARCH,
];

pub static RULE: KeyGroup = KeyGroup {
    name: "rules",
    bindings: &[
        bind("rules-jump", "enter", place::jump)
            .when(|state| has_rule(state) || browser(state).selected_supply().is_some())
            .footer(),
        bind("rules-read", "right l", read)
            .when(|state| has_rule(state) && !is_reading(state))
            .footer(),
        bind("rules-list", "left h", |state| {
            browser_mut(state).focus = Side::Left
        })
        .when(is_reading),
        bind("rules-attest", "t", |state| {
            amend::attest(state, Attested::Holds)
        })
        .when(amend::can_attest)
        .footer(),
        bind("rules-attest-absent", "x", |state| {
            amend::attest(state, Attested::DoesNotApply)
        })
        .when(amend::can_attest),
        bind("rules-waive", "w", amend::waive).when(amend::can_waive),
        bind("rules-copy", "y", place::copy).when(has_rule),
    ],
};

pub static SCREEN: KeyGroup = KeyGroup {
    name: "rules-screen",
    bindings: &[bind("rules-matrix", "m", matrix::toggle)
        .when(is_judged)
        .footer()],
};

pub static FILTERS: KeyGroup = KeyGroup {
    name: "rules-filters",
    bindings: &[
        bind("rules-state", "f", next_state)
            .when(is_judged)
            .footer(),
        bind("rules-level", "e", next_level).when(is_judged),
        bind("rules-group", "s", regroup).when(is_judged),
        bind("rules-search", "/", search).when(is_judged),
    ],
};

/// The keys that gather more evidence.
pub static EVIDENCE: KeyGroup = KeyGroup {
    name: "rules-evidence",
    bindings: &[
        bind("rules-everything", "J", evidence::judge_everything)
            .when(is_judged)
            .footer(),
        bind("rules-ask", "a", evidence::open_asks).when(is_judged),
        bind("rules-probe", "p", evidence::open_checklist).when(is_judged),
    ],
};

pub static MATRIX: KeyGroup = KeyGroup {
    name: "rules-matrix",
    bindings: &[
        bind("rules-cell", "enter v", matrix::open_cell).footer(),
        bind("rules-next-column", "right l", |state| {
            matrix::move_across(state, Motion::Down(1))
        }),
        bind("rules-previous-column", "left h", |state| {
            matrix::move_across(state, Motion::Up(1))
        }),
    ],
};

pub static OVERLAY: KeyGroup = KeyGroup {
    name: "rules-overlay",
    bindings: &[
        bind("rules-next-tool", "n", |state| overlay::turn(state, true)).footer(),
        bind("rules-previous-tool", "N", |state| {
            overlay::turn(state, false)
        }),
        bind("rules-close", "v", |state| state.close(&Overlay)),
    ],
};

pub static SEARCH: KeyGroup = KeyGroup {
    name: "rules-search",
    bindings: &[bind("rules-keep-search", "enter tab", |state| {
        browser_mut(state).is_searching = false
    })
    .footer()],
};

fn is_judged(state: &State) -> bool {
    state.inspection.verdicts().is_some()
}

fn has_rule(state: &State) -> bool {
    browser(state).verdict(state).is_some()
}

fn is_reading(state: &State) -> bool {
    browser(state).focus == Side::Right
}

fn read(state: &mut State) {
    let browser = browser_mut(state);
    browser.keep_selection();
    browser.focus = Side::Right;
}

fn next_state(state: &mut State) {
    let filter = &mut browser_mut(state).filter;
    let mut states = RuleState::ALL.into_iter();
    filter.state = match filter.state {
        None => states.next(),
        Some(current) => states.skip_while(|it| *it != current).nth(1),
    };
    refresh(state);
}

fn next_level(state: &mut State) {
    let filter = &mut browser_mut(state).filter;
    filter.level = match filter.level {
        Level::Convention => Level::Warning,
        Level::Warning => Level::Error,
        Level::Error => Level::Convention,
    };
    refresh(state);
}

fn regroup(state: &mut State) {
    browser_mut(state).by_family ^= true;
    refresh(state);
}

fn search(state: &mut State) {
    let browser = browser_mut(state);
    (browser.is_searching, browser.focus) = (true, Side::Left);
}
