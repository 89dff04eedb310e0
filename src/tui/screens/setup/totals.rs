//! What the ticked servers cost together, as served and through a client.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::client;
use super::member::MemberModel;
use crate::base::text::{pad, width};
use crate::judge::cost::{Movement, percent};
use crate::judge::counted_view;
use crate::judge::offered::Bill;
use crate::protocol::catalog::List;
use crate::t;
use crate::tui::widgets::canvas::row;
use crate::tui::widgets::{Panel, spans, verdict};
use crate::tui::{Canvas, State};

pub const HEIGHT: u16 = 5;
const LONGEST_LABEL: usize = 24;

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, theme, locale) = (&state.setup, &state.theme, &state.locale);
    let served: Bill = model.members.iter().map(MemberModel::bill).sum();
    let counted = model
        .members
        .iter()
        .filter_map(MemberModel::offered)
        .count();
    let title = [
        t!(locale, "setup-servers", count = counted),
        t!(locale, "report-tools", count = served.tool_count),
    ];
    let window = t!(
        locale,
        "setup-window",
        window = state.settings.context_window
    );
    let inside = canvas.panel(area, Panel::new(title.join(" · ")).aside(window));

    let own = t!(locale, "setup-as-served");
    let through = client(state).map(|it| (it, locale.say(&counted_view::title(it))));
    let labels = through
        .as_ref()
        .map_or(0, |(_, label)| width(label))
        .max(width(&own))
        .min(LONGEST_LABEL);
    let gauge = (usize::from(inside.width) / 4).saturating_sub(7);
    let line = |label: &str, bill: Bill| bill_line(state, pad(label, labels), bill, gauge);
    canvas.ends(inside, line(&own, served), movement(state, served));
    let second = match &through {
        Some((client, label)) => line(
            label,
            model
                .members
                .iter()
                .filter_map(|it| model.judging.seen(it, *client))
                .sum(),
        ),
        None => Line::styled(
            t!(
                locale,
                "setup-choose-client",
                key = state.key_for("setup-client")
            ),
            theme.dim,
        ),
    };
    canvas.line(row(inside, 1), second);
    canvas.line(row(inside, 2), remarks(state, served));
}

fn bill_line(state: &State, label: String, bill: Bill, gauge: usize) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let share = bill.total() as f64 / state.settings.context_window.max(1) as f64;
    let style = verdict::share_style(share, theme);
    let mut line = Line::from(Span::styled(format!("{label} "), theme.text));
    line.extend(spans::gauge(share, gauge, style, theme));
    let percent = t!(locale, "unit-percent", value = share * 100.0);
    line.push_span(Span::styled(format!(" {percent:>6}  "), style));
    line.push_span(Span::styled(locale.say(&bill.message()), theme.strong));
    line
}

/// How far the ticks have moved the total from the config's.
fn movement(state: &State, served: Bill) -> Span<'static> {
    let listed = state.setup.members.iter().flat_map(|it| &it.listed);
    let moved = Movement {
        before: listed.map(|it| it.configured_total()).sum(),
        after: served.total(),
    };
    if moved.before == moved.after {
        return Span::default();
    }
    let style = if moved.after < moved.before {
        state.theme.good
    } else {
        state.theme.warning
    };
    Span::styled(state.locale.say(&moved.difference()), style.bold())
}

/// The remarks on the total, the gravest first, since the line may be cut.
fn remarks(state: &State, served: Bill) -> Line<'static> {
    let (model, theme, locale) = (&state.setup, &state.theme, &state.locale);
    let is_counted = |it: &MemberModel| {
        it.offered()
            .is_some_and(|it| it.catalog.is_whole(List::Tools))
    };
    let missing = model
        .members
        .iter()
        .filter(|it| it.is_on && !is_counted(it))
        .count();
    let uncalled: Vec<_> = model
        .members
        .iter()
        .filter_map(MemberModel::uncalled)
        .collect();
    let count: usize = uncalled.iter().map(|it| it.tools.len()).sum();
    let tokens: usize = uncalled.iter().map(|it| it.tokens).sum();
    let of_budget = |budget| {
        let share = t!(
            locale,
            "tools-of-budget",
            percent = percent(served.total(), budget),
            budget = budget
        );
        match served.total() > budget {
            true => Span::styled(format!("✗ {share}"), theme.error),
            false => Span::styled(share, theme.text),
        }
    };
    let remarks = [
        (missing > 0).then(|| {
            Span::styled(
                format!("? {}", t!(locale, "setup-not-counted", count = missing)),
                theme.warning,
            )
        }),
        model.budget.map(of_budget),
        (count > 0).then(|| {
            Span::styled(
                t!(locale, "setup-uncalled", count = count, tokens = tokens),
                theme.text,
            )
        }),
    ];
    let remarks = spans::flow(
        remarks.into_iter().flatten().collect(),
        &Span::styled(" · ", theme.dim),
        usize::MAX,
    );
    remarks.into_iter().next().unwrap_or_else(|| {
        let [tick, export] = ["setup-tick", "setup-export"].map(|it| state.key_for(it));
        Line::styled(
            t!(locale, "setup-hint", tick = tick, export = export),
            theme.dim,
        )
    })
}
