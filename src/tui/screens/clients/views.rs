//! The views of the list on screen. They are computed one at a time, away from the drawing thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::judge::cost::Costs;
use crate::judge::counted_view::CountedView;
use crate::judge::views::RealClient;
use crate::protocol::catalog::Catalog;
use crate::tui::{Notice, Screen, State};

#[derive(Debug, Default)]
pub(super) struct Views {
    /// What the views in `known` were made from.
    basis: Option<ViewBasis>,
    known: BTreeMap<RealClient, Arc<CountedView>>,
    is_busy: bool,
}

#[derive(Debug)]
struct ViewBasis {
    catalog: Arc<Catalog>,
    costs: Arc<Costs>,
    entry: Option<String>,
}

#[derive(Debug)]
pub struct ViewJob {
    client: RealClient,
    basis: ViewBasis,
}

#[derive(Debug)]
pub struct ComputedView {
    counted: Arc<CountedView>,
    basis: ViewBasis,
}

impl ViewBasis {
    /// Whether this is the basis of what is on screen. Catalogs and costs are compared by address.
    fn is_on_screen(&self, state: &State) -> bool {
        let inspection = &state.inspection;
        Arc::ptr_eq(&self.catalog, &inspection.catalog)
            && (inspection.costs.as_ref()).is_some_and(|costs| Arc::ptr_eq(costs, &self.costs))
            && self.entry.as_deref() == inspection.evidence.entry_name()
    }
}

impl ViewJob {
    /// Computes one client's view. It is slow, and does no I/O.
    pub fn compute(self) -> ComputedView {
        let Self { client, basis } = self;
        let counted = CountedView::of(client, &basis.catalog, basis.entry.as_deref(), &basis.costs);
        let counted = Arc::new(counted);
        ComputedView { counted, basis }
    }
}

impl State {
    /// A client's view of the catalog on screen. After a reload there is none until it is computed again.
    pub fn view_of(&self, client: RealClient) -> Option<&Arc<CountedView>> {
        let views = &self.screens.clients.views;
        views.basis.as_ref().filter(|it| it.is_on_screen(self))?;
        views.known.get(&client)
    }

    /// The view of the chosen client.
    pub fn seen(&self) -> Option<&Arc<CountedView>> {
        self.view_of(self.client?)
    }

    pub fn known_views(&self) -> impl Iterator<Item = &CountedView> {
        let clients = RealClient::ALL.into_iter();
        clients.filter_map(|client| self.view_of(client).map(Arc::as_ref))
    }

    /// The costs through the chosen client, or as served where none is chosen.
    pub fn shown_costs(&self) -> Option<&Arc<Costs>> {
        match self.client {
            Some(client) => self.view_of(client).map(|counted| &counted.costs),
            None => self.inspection.costs.as_ref(),
        }
    }

    pub fn choose_client(&mut self, client: Option<RealClient>) {
        self.client = client;
        let column = &mut self.screens.clients.column;
        *column = client.or(*column);
        self.announce(Notice::ViewChanged);
    }
}

/// Goes from the definitions as served through each client, and back.
pub fn next_client(state: &mut State) {
    let mut clients = RealClient::ALL.into_iter();
    state.choose_client(match state.client {
        Some(chosen) => clients.skip_while(|client| *client != chosen).nth(1),
        None => clients.next(),
    });
}

/// Starts the next view that is needed. Nothing is computed for an operator who never looks at a client.
pub(super) fn start_what_is_due(state: &mut State) {
    let shows_all = matches!(state.screens.shown, Screen::Clients | Screen::Presentation);
    // Once one client is chosen, the others are computed too, since the next is only a key away.
    let others = (shows_all || state.client.is_some()).then_some(RealClient::ALL);
    let first = [state.client, state.inspection.evidence.declaring_client()];
    let mut wanted = first
        .into_iter()
        .flatten()
        .chain(others.into_iter().flatten());
    let due = wanted.find(|client| state.view_of(*client).is_none());
    let (Some(client), Some(costs)) = (due, state.inspection.costs.clone()) else {
        return;
    };
    if !std::mem::replace(&mut state.screens.clients.views.is_busy, true) {
        let basis = ViewBasis {
            catalog: Arc::clone(&state.inspection.catalog),
            costs,
            entry: state.inspection.evidence.entry_name().map(str::to_owned),
        };
        state.request(ViewJob { client, basis });
    }
}

pub fn update(state: &mut State, ComputedView { counted, basis }: ComputedView) {
    let is_current = basis.is_on_screen(state);
    let earlier = state.screens.clients.views.basis.as_ref();
    let keeps_earlier = earlier.is_some_and(|it| it.is_on_screen(state));
    let views = &mut state.screens.clients.views;
    views.is_busy = false;
    if !keeps_earlier {
        *views = Views::default();
    }
    if is_current {
        views.basis = Some(basis);
        views.known.insert(counted.client(), counted);
    }
    state.announce(Notice::ViewChanged);
}
