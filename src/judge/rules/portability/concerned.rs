//! Which clients a finding is about.

use std::collections::BTreeMap;

use crate::judge::views::{Alteration, Ground, RealClient};

/// One alteration, with the names and versions of the clients that make it.
pub struct Concerned<'a> {
    pub alteration: &'a Alteration,
    pub clients: Vec<String>,
}

/// Groups the alterations of one kind at one place, so that each is reported once.
pub fn by_place<'a>(
    alterations: impl Iterator<Item = (RealClient, &'a Alteration)>,
) -> impl Iterator<Item = Concerned<'a>> {
    let mut places = BTreeMap::new();
    for (client, alteration) in alterations {
        let first = || Concerned {
            alteration,
            clients: Vec::new(),
        };
        let place = (&alteration.pointer, alteration.kind.id());
        let concerned = places.entry(place).or_insert_with(first);
        concerned.clients.push(client.label());
    }
    places.into_values()
}

/// The alterations that `ground` brought about, grouped by place.
pub fn on_ground<'a>(
    ground: Ground,
    alterations: impl Iterator<Item = (RealClient, &'a Alteration)>,
) -> impl Iterator<Item = Concerned<'a>> {
    by_place(alterations.filter(move |(_, it)| it.ground == ground))
}

/// The names and versions of the measured clients for which `holds`.
pub fn measured_where(holds: impl Fn(RealClient) -> bool) -> Vec<String> {
    let clients = RealClient::MEASURED.into_iter().filter(|it| holds(*it));
    clients.map(RealClient::label).collect()
}
