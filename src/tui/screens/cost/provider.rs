//! The provider's own count of the definitions, asked for by a key.

use std::sync::Arc;

use ratatui::text::{Line, Span};

use crate::base::i18n::Message;
use crate::judge::cost::Costs;
use crate::judge::eval::OfferSource;
use crate::sources::model::ProviderCount;
use crate::tui::State;
use crate::tui::widgets::spans;
use crate::{msg, t};

#[derive(Debug)]
pub(super) struct ProviderFigure {
    source: OfferSource,
    /// `None` until the provider has answered.
    count: Option<ProviderCount>,
}

#[derive(Debug)]
pub struct CountedByProvider {
    pub source: OfferSource,
    pub count: Result<ProviderCount, Message>,
}

fn is_same(one: &OfferSource, other: &OfferSource) -> bool {
    Arc::ptr_eq(&one.catalog, &other.catalog) && one.client == other.client
}

/// A figure is shown only with the list and the client that it was counted for.
fn shown(state: &State) -> Option<&ProviderFigure> {
    let figure = state.screens.cost.provider.as_ref();
    figure.filter(|figure| is_same(&figure.source, &state.offer_source()))
}

pub(super) fn ask(state: &mut State) {
    if state.model_endpoint.is_none() {
        return state.warn(msg!("count-no-model", key = state.key_for("show-try")));
    }
    if shown(state).is_none_or(|figure| figure.count.is_some()) {
        let source = state.offer_source();
        state.request(source.clone());
        state.screens.cost.provider = Some(ProviderFigure {
            source,
            count: None,
        });
    }
}

pub fn take_provider_count(
    state: &mut State,
    CountedByProvider { source, count }: CountedByProvider,
) {
    let slot = &mut state.screens.cost.provider;
    if slot
        .take_if(|figure| is_same(&figure.source, &source))
        .is_none()
    {
        return;
    }
    match count {
        Ok(count) => {
            *slot = Some(ProviderFigure {
                source,
                count: Some(count),
            })
        }
        Err(problem) => state.warn(problem),
    }
}

pub(super) fn lines(state: &State, costs: &Costs, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let (symbol, text, style) = match shown(state).map(|figure| &figure.count) {
        None => return Vec::new(),
        Some(None) => ("◌ ", t!(locale, "count-asking"), theme.warning),
        Some(Some(count)) => ("● ", locale.say(&count.beside(costs)), theme.strong),
    };
    spans::hanging(vec![Span::styled(symbol, style)], &text, style, columns)
}
