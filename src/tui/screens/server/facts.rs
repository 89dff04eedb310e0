//! The server's identity, connection, capabilities and login, as labelled lines.

use chrono::Local;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde_json::Value;

use crate::base::i18n::Message;
use crate::base::text::{fit, pad, visible, width};
use crate::protocol::catalog::translation::{TextMember, TextOwner};
use crate::protocol::catalog::{Era, List, ListingEnd, Server, Transport};
use crate::protocol::wire::sandbox::confinement_message;
use crate::sources::session::LoginState;
use crate::tui::State;
use crate::tui::features::sandbox;
use crate::tui::widgets::spans;
use crate::{msg, t};

const KNOWN_CAPABILITIES: [&str; 5] = ["tools", "resources", "prompts", "completions", "logging"];
/// Only this many capabilities are listed. The handshake itself, a key away, has the rest.
const MOST_CAPABILITIES: usize = 32;
const LONGEST_VALUE: usize = 600;
const WIDEST_LABEL: usize = 16;

struct Fact {
    label: String,
    value: String,
    ink: Style,
}

/// Sections are set apart where `rows` leaves room for it.
pub fn lines(state: &State, server: &Server, columns: usize, rows: usize) -> Vec<Line<'static>> {
    let sections = [
        (msg!("server-identity"), identity(state, server)),
        (msg!("server-connection"), connection(state, server)),
        (msg!("server-login"), login(state, server)),
        (msg!("server-capabilities"), capabilities(state, server)),
    ];
    let labels = sections
        .iter()
        .flat_map(|(_, facts)| facts)
        .map(|fact| width(&fact.label));
    let label_columns = labels.max().unwrap_or(0).min(WIDEST_LABEL);
    let mut blocks = Vec::new();
    for (heading, facts) in sections.iter().filter(|(_, facts)| !facts.is_empty()) {
        let mut lines = vec![Line::styled(state.locale.say(heading), state.theme.heading)];
        for Fact { label, value, ink } in facts {
            let label = format!(" {}", pad(&fit(label, label_columns), label_columns + 2));
            let lead = vec![Span::styled(label, state.theme.dim)];
            lines.extend(spans::hanging(lead, value, *ink, columns));
        }
        blocks.push(lines);
    }
    let spaced = blocks.join(&Line::default());
    if spaced.len() <= rows {
        spaced
    } else {
        blocks.concat()
    }
}

fn fact(state: &State, label: Message, value: &str) -> Fact {
    let start: String = value.chars().take(LONGEST_VALUE + 1).collect();
    Fact {
        label: state.locale.say(&label),
        value: fit(&visible(&start), LONGEST_VALUE).into_owned(),
        ink: state.theme.text,
    }
}

fn identity(state: &State, server: &Server) -> Vec<Fact> {
    let members = [
        (msg!("server-name"), "name", true),
        (msg!("server-title"), "title", false),
        (msg!("server-version"), "version", true),
        (msg!("server-description"), "description", false),
        (msg!("server-website"), "websiteUrl", false),
    ];
    let member = |(label, key, is_expected): (Message, &str, bool)| match server
        .info()
        .and_then(|info| info.get(key))
    {
        Some(Value::String(text)) => Some(fact(
            state,
            label,
            &translated(state, server, key).unwrap_or_else(|| text.clone()),
        )),
        Some(other) => Some(fact(state, label, &other.to_string())),
        None => is_expected.then(|| Fact {
            ink: state.theme.dim,
            ..fact(state, label, &t!(state.locale, "server-not-given"))
        }),
    };
    members.into_iter().filter_map(member).collect()
}

/// The title or the description of the server, with its mark.
fn translated(state: &State, server: &Server, key: &str) -> Option<String> {
    let member = [TextMember::Title, TextMember::Description]
        .into_iter()
        .find(|it| it.key() == key)?;
    state.marked(&TextOwner::server(server).text(member))
}

fn connection(state: &State, server: &Server) -> Vec<Fact> {
    let (locale, standing) = (&state.locale, &state.screens.server.standing);
    let revision = match server.era {
        Era::Modern => t!(locale, "server-modern", revision = &server.revision),
        Era::Legacy => t!(locale, "server-legacy", revision = &server.revision),
    };
    let transport = match (
        server.transport,
        standing.pid.filter(|_| state.inspection.is_connected()),
    ) {
        (Transport::Stdio, Some(pid)) => t!(locale, "server-process", pid = pid.to_string()),
        (Transport::Stdio, None) => "stdio".to_owned(),
        (Transport::Http, _) => "Streamable HTTP".to_owned(),
        (Transport::Sse, _) => "HTTP+SSE".to_owned(),
    };
    let mut facts = vec![
        fact(
            state,
            msg!("server-target"),
            &state.inspection.wire.masker().text(&state.inspection.label),
        ),
        fact(state, msg!("server-transport"), &transport),
        fact(state, msg!("server-revision"), &revision),
    ];
    if let Some(allowed) = sandbox::allowed(state) {
        let (confinement, key) = (confinement_message(allowed), state.key_for("sandbox-open"));
        let text = t!(locale, "sandbox-fact", confinement = confinement, key = key);
        facts.push(fact(state, msg!("sandbox-title"), &text));
    }
    if super::has_logs(state) {
        let unset = t!(locale, "server-level-unset");
        let level = standing
            .log_level
            .map_or(unset.as_str(), |level| level.id());
        facts.push(fact(state, msg!("server-log-level"), level));
    }
    facts
}

fn login(state: &State, server: &Server) -> Vec<Fact> {
    let (theme, locale) = (&state.theme, &state.locale);
    let status = |text: String, ink| Fact {
        ink,
        ..fact(state, msg!("server-login-state"), &text)
    };
    match &state.screens.server.standing.login {
        // No login is shown for a file, which does not record one, or for a process, which has none.
        LoginState::NotAsked
            if server.transport == Transport::Stdio || !state.inspection.is_connected() =>
        {
            Vec::new()
        }
        LoginState::NotAsked => vec![status(t!(locale, "server-login-not-asked"), theme.text)],
        LoginState::Needed => {
            let text = t!(locale, "server-login-needed", key = state.key_for("reload"));
            vec![status(format!("▲ {text}"), theme.warning)]
        }
        LoginState::LoggedIn {
            issuer,
            client_id,
            scopes,
            expires,
            unsaved,
        } => {
            let mut facts = vec![
                status(format!("✓ {}", t!(locale, "server-logged-in")), theme.good),
                fact(state, msg!("server-issuer"), issuer),
                fact(state, msg!("server-client-id"), client_id),
            ];
            facts.extend(
                (!scopes.is_empty()).then(|| fact(state, msg!("server-scopes"), &scopes.join(" "))),
            );
            facts.extend(expires.map(|date| {
                let date = date
                    .with_timezone(&Local)
                    .format("%Y-%m-%d %H:%M")
                    .to_string();
                fact(state, msg!("server-expires"), &date)
            }));
            facts.extend(unsaved.as_ref().map(|cause| Fact {
                ink: theme.warning,
                ..fact(state, msg!("server-unsaved"), &locale.say(cause))
            }));
            facts
        }
    }
}

fn capabilities(state: &State, server: &Server) -> Vec<Fact> {
    let declared = server.handshake["capabilities"]
        .as_object()
        .into_iter()
        .flatten();
    let others = declared
        .map(|(name, _)| name.as_str())
        .filter(|name| !KNOWN_CAPABILITIES.contains(name));
    let capability = |name: &str| {
        let label = Message::verbatim(name);
        let Some(declared) = server.capability(name) else {
            return Fact {
                ink: state.theme.dim,
                ..fact(state, label, "–")
            };
        };
        let options = declared.as_object().into_iter().flatten();
        let options = options
            .filter(|(_, value)| **value != false)
            .map(|(option, _)| option.clone());
        let words: Vec<_> = count(state, name).into_iter().chain(options).collect();
        fact(state, label, format!("✓ {}", words.join(" · ")).trim_end())
    };
    KNOWN_CAPABILITIES
        .into_iter()
        .chain(others)
        .take(MOST_CAPABILITIES)
        .map(capability)
        .collect()
}

fn count(state: &State, capability: &str) -> Option<String> {
    let catalog = &state.inspection.catalog;
    let (list, count) = match capability {
        "tools" => (List::Tools, catalog.tools.entries.len()),
        "resources" => (List::Resources, catalog.resources.entries.len()),
        "prompts" => (List::Prompts, catalog.prompts.entries.len()),
        _ => return None,
    };
    let is_listed = state.inspection.listed.is_some() && catalog.end(list) == &ListingEnd::Complete;
    is_listed.then(|| state.locale.number(count))
}
