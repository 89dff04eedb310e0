//! `taps`: the live and recent taps.

use std::path::Path;

use chrono::{DateTime, Local, Utc};
use serde::Serialize;

use crate::base::i18n::Message;
use crate::base::text::{fit, pad, visible, width};
use crate::cli::{CommandResult, Context, Exit, Format};
use crate::system::taps::{Tap, TapState, TapStore, TappedServer};
use crate::t;

const GUTTER: &str = "  ";

#[derive(Serialize)]
struct TapsOutput<'a> {
    format: u32,
    taps: Vec<TapEntry<'a>>,
}

/// A row of the list: the newest connection of one tap name.
#[derive(Serialize)]
struct TapEntry<'a> {
    name: &'a str,
    state: TapState,
    target: String,
    listen: Option<&'a str>,
    pid: u32,
    started: DateTime<Utc>,
    last_written: DateTime<Utc>,
    connections: usize,
    file: &'a Path,
    bytes: u64,
    /// The file of each of its connections, the newest first.
    files: Vec<&'a Path>,
}

pub fn run(context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let store = context.home.as_ref().map(TapStore::of);
    store.iter().for_each(TapStore::prune);
    let taps = store.as_ref().map(TapStore::by_name).unwrap_or_default();
    match format {
        Format::Json => {
            let all = store.as_ref().map(TapStore::list).unwrap_or_default();
            let taps = taps.iter().map(|(tap, count)| listed(tap, *count, &all));
            context.emit_json(&TapsOutput {
                format: 1,
                taps: taps.collect(),
            })?
        }
        _ if taps.is_empty() => context.emit(&t!(context.locale, "taps-none"))?,
        _ => context.emit(&text(&taps, context))?,
    }
    Ok(Exit::Done)
}

fn listed<'a>(tap: &'a Tap, connections: usize, all: &'a [Tap]) -> TapEntry<'a> {
    let own = all.iter().filter(|it| it.header.name == tap.header.name);
    TapEntry {
        name: &tap.header.name,
        state: tap.state,
        target: tap.header.server.label(),
        listen: match &tap.header.server {
            TappedServer::Url { listen, .. } => Some(listen),
            TappedServer::Command { .. } => None,
        },
        pid: tap.header.pid,
        started: tap.header.started,
        last_written: tap.last_written,
        connections,
        file: &tap.path,
        bytes: tap.bytes,
        files: own.map(|it| it.path.as_path()).collect(),
    }
}

fn text(taps: &[(Tap, usize)], context: &Context) -> String {
    let (locale, paint) = (&context.locale, context.paint());
    let cells = |(tap, connections): &(Tap, usize)| {
        let written = tap.last_written.with_timezone(&Local);
        [
            // A name is never cut, since it is what `--tap` takes.
            visible(&tap.header.name).into_owned(),
            format!(
                "{} {}",
                tap.state.symbol(),
                locale.say(&tap.state.message())
            ),
            written.format("%Y-%m-%d %H:%M").to_string(),
            locale.say(&Message::size(tap.bytes as usize)),
            t!(locale, "taps-connections", count = *connections),
        ]
    };
    let rows: Vec<_> = taps.iter().map(cells).collect();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max();
    let mut lines = Vec::new();
    for (row, (tap, _)) in rows.iter().zip(taps) {
        let [name, state, written, size] =
            [0, 1, 2, 3].map(|column| pad(&row[column], widest(column).unwrap_or(0)));
        let state = match tap.state {
            TapState::Live => paint.good(state),
            TapState::Ended => paint.dim(state),
            TapState::Killed => paint.warning(state),
        };
        let name = paint.strong(name);
        lines.push(format!(
            "{name}{GUTTER}{state}{GUTTER}{written}{GUTTER}{size}{GUTTER}{}",
            row[4]
        ));
        let (server, room) = (tap.header.server.label(), context.width() - GUTTER.len());
        lines.push(paint.dim(format!("{GUTTER}{}", fit(&visible(&server), room))));
    }
    lines.extend([String::new(), paint.dim(t!(locale, "taps-hint"))]);
    lines.join("\n")
}
